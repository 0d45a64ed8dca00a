//! Splits LLVM IR into its words and punctuation, as the grammar asks for them.

use std::ops::Range;
use std::str::FromStr;

use bumpalo::Bump;
use rustc_hash::FxHashSet;

use super::types::Definitions;

/// The error is a message for the user, about the place at which the parser then stands.
pub(super) type Parsed<T> = Result<T, String>;

/// Bounds the stack that parsing and printing a type take.
const MAX_DEPTH: usize = 64;

/// Bounds how often looking ahead can pass over the same text.
const MAX_SKIPPED_DEPTH: usize = 256;

pub(super) struct Parser<'a> {
    text: &'a str,
    /// The end of the part of `text` that is being read.
    limit: usize,
    /// What is left of that part. It never starts with white space or a comment.
    rest: &'a str,
    /// Where the last token ended.
    end: usize,
    depth: usize,
    pub(super) definitions: Definitions<'a>,
    /// An integer was read that `i128` holds only the low bits of.
    pub(super) has_lost_bits: bool,
    /// The function that is being read, as the outline numbers them.
    pub(super) function: Option<usize>,
    /// The locals of each function that only cast or offset the address of a global.
    pub(super) fixed_addresses: FxHashSet<(Option<usize>, &'a str)>,
    pub(super) arena: &'a Bump,
}

impl<'a> Parser<'a> {
    pub(super) fn new(text: &'a str, arena: &'a Bump) -> Self {
        let mut parser = Self {
            text,
            limit: 0,
            rest: "",
            end: 0,
            depth: 0,
            definitions: Definitions::default(),
            has_lost_bits: false,
            function: None,
            fixed_addresses: FxHashSet::default(),
            arena,
        };
        parser.read(0..text.len());
        parser
    }

    /// Starts afresh on a part of the text.
    pub(super) fn read(&mut self, part: Range<usize>) {
        self.limit = part.end;
        self.rewind(part.start);
    }

    pub(super) fn rewind(&mut self, offset: usize) {
        self.rest = &self.text[offset..self.limit];
        self.advance(0);
    }

    /// Where the next token starts.
    pub(super) fn offset(&self) -> usize {
        self.limit - self.rest.len()
    }

    /// From `start` to the end of the last token.
    pub(super) fn since(&self, start: usize) -> Range<usize> {
        start..self.end.max(start)
    }

    /// Fails with a message about an earlier place.
    pub(super) fn fail_at<T>(&mut self, offset: usize, message: String) -> Parsed<T> {
        self.rewind(offset);
        Err(message)
    }

    pub(super) fn advance(&mut self, bytes: usize) -> &'a str {
        self.end = self.offset() + bytes;
        let (taken, mut rest) = self.rest.split_at(bytes);
        loop {
            rest = rest.trim_start_matches(|c: char| c.is_whitespace() || c == '\0');
            rest = match rest.as_bytes() {
                [b';', ..] => rest.split_once('\n').map_or("", |(_, after)| after),
                [b'/', b'*', ..] => match rest[2..].split_once("*/") {
                    Some((_, after)) => after,
                    None => break,
                },
                _ => break,
            };
        }
        self.rest = rest;
        taken
    }

    pub(super) fn skip_line(&mut self) {
        self.advance(self.rest.find('\n').unwrap_or(self.rest.len()));
    }

    /// A comment that is closed is never met, and going on would search the rest again at each other one.
    pub(super) fn refuse_open_comment(&self) -> Parsed<()> {
        if self.is_at("/*") {
            return Err("this comment is never closed".to_owned());
        }
        Ok(())
    }

    pub(super) fn peek(&self) -> Option<char> {
        self.rest.chars().next()
    }

    /// Whether a line ends between the last token and the next.
    pub(super) fn starts_line(&self) -> bool {
        self.text[self.end..self.offset()].contains('\n')
    }

    /// Whether the next word or string names a block.
    pub(super) fn is_at_label(&self) -> bool {
        let after = match self.rest.strip_prefix('"') {
            Some(rest) => rest.split_once('"').map_or("", |(_, after)| after),
            None => &self.rest[self.peek_word().len()..],
        };
        after.starts_with(':')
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
        let is_in_word = |byte: &u8| matches!(byte, b'a'..=b'z' | b'A'..=b'Z' | b'0'..=b'9' | b'-' | b'+' | b'$' | b'.' | b'_');
        &self.rest[..self.rest.bytes().take_while(is_in_word).count()]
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
        // As in `<4x float>`.
        let digits = self.peek_word().trim_end_matches('x');
        let number = digits.parse().or_else(|_| self.expected(what))?;
        self.advance(digits.len());
        Ok(number)
    }

    /// What stands between two quotes.
    pub(super) fn quoted(&mut self) -> Parsed<&'a str> {
        let Some((text, _)) = self
            .rest
            .strip_prefix('"')
            .and_then(|rest| rest.split_once('"'))
        else {
            return self.expected("a string in quotes");
        };
        self.advance(text.len() + 2);
        Ok(text)
    }

    /// A string in quotes, in which `\41` and `\\` are escapes.
    pub(super) fn string(&mut self) -> Parsed<&'a [u8]> {
        let (mut rest, mut bytes) = (self.quoted()?.as_bytes(), Vec::new());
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
        let digits = self.rest.bytes().take_while(u8::is_ascii_digit).count();
        if digits > 0 {
            return Ok(self.advance(digits));
        }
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
            return Err(format!("brackets nest more than {MAX_DEPTH} deep"));
        }
        let mut items = Vec::new();
        while !self.eat(close) {
            if !items.is_empty() && !self.eat(",") {
                return self.expected(&format!("`,` or `{close}`"));
            }
            self.depth += 1;
            let parsed = item(self);
            self.depth -= 1;
            items.push(parsed?);
        }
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
            self.refuse_open_comment()?;
            if depth > MAX_SKIPPED_DEPTH {
                return Err(format!("brackets nest more than {MAX_SKIPPED_DEPTH} deep"));
            }
            match self.peek() {
                None => return self.expected(&format!("`{close}`")),
                Some('"') => drop(self.quoted()?),
                Some(next) => {
                    let taken = self.advance(next.len_utf8());
                    depth = depth + usize::from(taken == open) - usize::from(taken == close);
                }
            }
        }
        Ok(())
    }

    pub(super) fn expected<T>(&self, what: &str) -> Parsed<T> {
        Err(match (self.peek_word(), self.peek()) {
            (_, None) => format!("expected {what}, found the end of the call"),
            ("", Some(next)) => format!("expected {what}, found `{next}`"),
            (word, _) => format!("expected {what}, found `{word}`"),
        })
    }
}
