//! Splits one line of LLVM IR into its words and punctuation, as the grammar asks for them.

use std::str::FromStr;

use bumpalo::Bump;

/// The error is a message for the user.
pub(super) type Parsed<T> = Result<T, String>;

/// Bounds the stack that parsing and printing a type take.
const MAX_DEPTH: usize = 64;

pub(super) struct Parser<'a> {
    /// It never starts with white space or a comment.
    rest: &'a str,
    depth: usize,
    pub(super) arena: &'a Bump,
}

impl<'a> Parser<'a> {
    pub(super) fn new(text: &'a str, arena: &'a Bump) -> Self {
        let mut parser = Self {
            rest: text,
            depth: 0,
            arena,
        };
        parser.advance(0);
        parser
    }

    fn advance(&mut self, bytes: usize) -> &'a str {
        let (taken, rest) = self.rest.split_at(bytes);
        let rest = rest.trim_start();
        self.rest = if rest.starts_with(';') { "" } else { rest };
        taken
    }

    pub(super) fn is_at_end(&self) -> bool {
        self.rest.is_empty()
    }

    pub(super) fn is_at(&self, punctuation: &str) -> bool {
        self.rest.starts_with(punctuation)
    }

    pub(super) fn eat(&mut self, punctuation: &str) -> bool {
        self.is_at(punctuation) && !self.advance(punctuation.len()).is_empty()
    }

    pub(super) fn expect(&mut self, punctuation: &str) -> Parsed<()> {
        if self.eat(punctuation) {
            Ok(())
        } else {
            self.expected(&format!("`{punctuation}`"))
        }
    }

    /// The keyword, name or number that comes next, or "".
    pub(super) fn peek_word(&self) -> &'a str {
        let is_in_word = |c: char| c.is_ascii_alphanumeric() || "-+$._".contains(c);
        &self.rest[..self
            .rest
            .find(|c| !is_in_word(c))
            .unwrap_or(self.rest.len())]
    }

    pub(super) fn word(&mut self) -> &'a str {
        self.advance(self.peek_word().len())
    }

    pub(super) fn eat_word(&mut self, word: &str) -> bool {
        self.peek_word() == word && self.eat(word)
    }

    pub(super) fn expect_word(&mut self, word: &str) -> Parsed<()> {
        if self.eat_word(word) {
            Ok(())
        } else {
            self.expected(&format!("`{word}`"))
        }
    }

    pub(super) fn number<T: FromStr>(&mut self, what: &str) -> Parsed<T> {
        let number = self.peek_word().parse().or_else(|_| self.expected(what))?;
        self.word();
        Ok(number)
    }

    /// A string in quotes, in which `\41` and `\\` are escapes.
    pub(super) fn string(&mut self) -> Parsed<&'a [u8]> {
        let Some((text, _)) = self
            .rest
            .strip_prefix('"')
            .and_then(|rest| rest.split_once('"'))
        else {
            return self.expected("a string in quotes");
        };
        self.advance(text.len() + 2);
        let (mut rest, mut bytes) = (text.as_bytes(), Vec::new());
        while let [first, after @ ..] = rest {
            let digit = |index: usize| char::from(*after.get(index)?).to_digit(16);
            let (byte, length) = match (first, digit(0), digit(1)) {
                (b'\\', Some(high), Some(low)) => ((high * 16 + low) as u8, 3),
                (b'\\', ..) if after.starts_with(b"\\") => (b'\\', 2),
                _ => (*first, 1),
            };
            bytes.push(byte);
            rest = &rest[length..];
        }
        Ok(self.arena.alloc_slice_copy(&bytes))
    }

    pub(super) fn text(&mut self) -> Parsed<&'a str> {
        Ok(self
            .arena
            .alloc_str(&String::from_utf8_lossy(self.string()?)))
    }

    /// What follows `%` or `@`.
    pub(super) fn name(&mut self) -> Parsed<&'a str> {
        match self.word() {
            "" if self.is_at("\"") => self.text(),
            "" => self.expected("a name"),
            name => Ok(name),
        }
    }

    /// Items with commas between them, up to and including `close`.
    pub(super) fn list<T>(
        &mut self,
        close: &str,
        mut item: impl FnMut(&mut Self) -> Parsed<T>,
    ) -> Parsed<Vec<T>> {
        if self.depth == MAX_DEPTH {
            return Err(format!("the query nests more than {MAX_DEPTH} deep"));
        }
        self.depth += 1;
        let mut items = Vec::new();
        while !self.eat(close) {
            if !items.is_empty() && !self.eat(",") {
                return self.expected(&format!("`,` or `{close}`"));
            }
            items.push(item(self)?);
        }
        self.depth -= 1;
        Ok(items)
    }

    /// A [`list`](Self::list) of exactly one item.
    pub(super) fn enclosed<T>(
        &mut self,
        close: &str,
        item: impl Fn(&mut Self) -> Parsed<T>,
    ) -> Parsed<T> {
        let only = |parser: &mut Self| {
            let only = item(parser)?;
            if parser.is_at(close) {
                Ok(only)
            } else {
                parser.expected(&format!("`{close}`"))
            }
        };
        self.list(close, only)?
            .pop()
            .ok_or_else(|| format!("expected something before `{close}`"))
    }

    /// Passes over a pair of brackets whose content has no bearing on the verdict.
    pub(super) fn skip_brackets(&mut self, open: &str, close: &str) -> Parsed<()> {
        self.expect(open)?;
        let mut depth = 1usize;
        while depth > 0 {
            match self.rest.chars().next() {
                None => return self.expected(&format!("`{close}`")),
                Some('"') => drop(self.string()?),
                Some(next) => {
                    let taken = self.advance(next.len_utf8());
                    depth = depth + usize::from(taken == open) - usize::from(taken == close);
                }
            }
        }
        Ok(())
    }

    pub(super) fn expected<T>(&self, what: &str) -> Parsed<T> {
        Err(match (self.peek_word(), self.rest.chars().next()) {
            (_, None) => format!("expected {what}, found the end of the call"),
            ("", Some(next)) => format!("expected {what}, found `{next}`"),
            (word, _) => format!("expected {what}, found `{word}`"),
        })
    }
}
