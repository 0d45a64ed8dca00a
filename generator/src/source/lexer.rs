//! Splits one file into tokens.

use std::sync::Arc;

use super::token::{self, KEYWORDS, Token};
use crate::diagnostic::{Cause, Fault};
use crate::limits;
use crate::symbols::Symbols;
use crate::text::{SourceFile, Span};

/// What the lexer stopped at.
pub(super) enum Lexeme {
    Token(Token),
    /// A `#` that starts its line. The lexer is past it.
    LeadingHash(Token),
    End,
}

/// A place in one inclusion of a file.
pub(super) struct Lexer {
    pub(super) file: Arc<SourceFile>,
    /// The position of the file's first byte.
    base: u32,
    pub(super) offset: usize,
}

static IS_WORD_BYTE: [bool; 256] = {
    let mut table = [false; 256];
    let mut byte = 0;
    while byte < 256 {
        table[byte] = (byte as u8).is_ascii_alphanumeric() || byte as u8 == b'_';
        byte += 1;
    }
    table
};

pub(crate) fn is_word_byte(byte: u8) -> bool {
    IS_WORD_BYTE[usize::from(byte)]
}

pub(super) fn starts_word(byte: u8) -> bool {
    byte.is_ascii_alphabetic() || byte == b'_'
}

/// A table for [`Lexer::next`], which tells a keyword by its symbol's number.
pub(super) fn keyword_table() -> Symbols {
    let mut words = Symbols::default();
    for (keyword, _) in KEYWORDS {
        words.intern(keyword.as_bytes());
    }
    words
}

impl Lexer {
    pub(super) fn new(file: Arc<SourceFile>, base: u32) -> Self {
        Self {
            file,
            base,
            offset: 0,
        }
    }

    pub(super) fn span_from(&self, start: usize) -> Span {
        Span {
            start: self.base + start as u32,
            end: self.base + self.offset as u32,
        }
    }

    pub(super) fn fault(&self, offset: usize, message: impl Into<String>) -> Fault {
        Fault::new(Span::at(self.base + offset as u32), message)
    }

    /// An error here, after which lexing can go on `length` bytes later.
    #[cold]
    fn bad_token(&mut self, length: usize, message: impl Into<String>) -> Fault {
        self.offset += length;
        self.fault(self.offset - length, message)
            .because(Cause::BadToken)
    }

    pub(super) fn rest(&self) -> &[u8] {
        &self.file.text[self.offset..]
    }

    /// Moves past the bytes that satisfy `belongs`, and returns them.
    #[inline]
    pub(super) fn take_while(&mut self, belongs: impl Fn(u8) -> bool) -> &[u8] {
        let rest = &self.file.text[self.offset..];
        let length = rest
            .iter()
            .position(|&byte| !belongs(byte))
            .unwrap_or(rest.len());
        self.offset += length;
        &rest[..length]
    }

    /// Stops before the newline.
    pub(super) fn skip_line(&mut self) {
        self.offset += memchr::memchr(b'\n', self.rest()).unwrap_or(self.rest().len());
    }

    pub(super) fn skip_block_comment(&mut self) -> Result<(), Fault> {
        let start = self.offset;
        let mut depth = 0;
        loop {
            let Some(found) = memchr::memchr2(b'/', b'*', self.rest()) else {
                return Err(self
                    .fault(start, "unterminated comment")
                    .with_help("comments nest, so each `/*` inside it needs a `*/` too"));
            };
            self.offset += found;
            match self.rest() {
                [b'/', b'*', ..] if depth == limits::NESTING => {
                    let message = format!("comments nest more than {} deep", limits::NESTING);
                    return Err(self.fault(self.offset, message));
                }
                [b'/', b'*', ..] => (depth, self.offset) = (depth + 1, self.offset + 2),
                [b'*', b'/', ..] => (depth, self.offset) = (depth - 1, self.offset + 2),
                _ => self.offset += 1,
            }
            if depth == 0 {
                return Ok(());
            }
        }
    }

    /// Skips spaces and comments, and tells whether what follows is first on its line.
    #[inline(always)]
    pub(super) fn skip_trivia(&mut self) -> Result<bool, Fault> {
        let mut starts_line = self.offset == 0;
        loop {
            match self.rest() {
                [b' ' | b'\t' | b'\x0C', ..] => {
                    _ = self.take_while(|byte| matches!(byte, b' ' | b'\t' | b'\x0C'))
                }
                [b'\n', ..] => (starts_line, self.offset) = (true, self.offset + 1),
                [b'/', b'/', ..] => self.skip_line(),
                [b'/', b'*', ..] => self.skip_block_comment()?,
                _ => return Ok(starts_line),
            }
        }
    }

    #[inline]
    pub(super) fn next(&mut self, words: &mut Symbols) -> Result<Lexeme, Fault> {
        let starts_line = self.skip_trivia()?;
        let start = self.offset;
        let (kind, payload) = match *self.rest() {
            [] => return Ok(Lexeme::End),
            [b'a'..=b'z' | b'A'..=b'Z' | b'_', ..] => self.word(words),
            [b'[', b'{', ..] => (token::CODE, self.code(words)?),
            [b'.', b'.', b'.', ..] => self.punctuation(token::ELLIPSIS, 3),
            [b'.', b'.', ..] => return Err(self.bad_token(2, "expected `...`, found `..`")),
            [b'0'..=b'9', ..] if self.digits_start_word() => self.word(words),
            [b'0'..=b'9', ..] | [b'-' | b'+', b'0'..=b'9', ..] => self.number()?,
            [
                byte @ (b',' | b'<' | b'>' | b'[' | b']' | b'(' | b')' | b'{' | b'}' | b':' | b';'
                | b'=' | b'.' | b'?' | b'#' | b'-' | b'+'),
                ..,
            ] => self.punctuation(byte, 1),
            [b'"', ..] => (token::STRING, self.string(words)?),
            [b'$', first, ..] if starts_word(first) => {
                self.offset += 1;
                (
                    token::LABEL,
                    words.intern(self.take_while(is_word_byte)).0.into(),
                )
            }
            [b'!', first, ..] if first.is_ascii_alphabetic() => {
                self.offset += 1;
                match self.take_while(is_word_byte) {
                    b"cond" => (token::COND, 0),
                    b"switch" => (token::SWITCH, 0),
                    name => (token::OPERATOR, words.intern(name).0.into()),
                }
            }
            [b'$', ..] => return Err(self.bad_token(1, "expected a name after `$`")),
            [b'!', ..] => return Err(self.bad_token(1, "expected an operator's name after `!`")),
            _ => return Err(self.stray_character()),
        };
        let token = Token {
            kind,
            span: self.span_from(start),
            payload,
        };
        Ok(if kind == b'#' && starts_line {
            Lexeme::LeadingHash(token)
        } else {
            Lexeme::Token(token)
        })
    }

    fn punctuation(&mut self, kind: u8, length: usize) -> (u8, i64) {
        self.offset += length;
        (kind, 0)
    }

    #[inline]
    fn word(&mut self, words: &mut Symbols) -> (u8, i64) {
        let symbol = words.intern(self.take_while(is_word_byte)).0;
        (
            KEYWORDS
                .get(symbol as usize)
                .map_or(token::NAME, |keyword| keyword.1),
            symbol.into(),
        )
    }

    /// `1a` and `0x` are names, but `0x1` is not, nor is `2b1`.
    fn digits_start_word(&self) -> bool {
        let rest = self.rest();
        match rest[rest.iter().take_while(|byte| byte.is_ascii_digit()).count()..] {
            [b'x', digit, ..] if digit.is_ascii_hexdigit() => false,
            [b'b', b'0' | b'1', ..] | [] => false,
            [next, ..] => starts_word(next),
        }
    }

    fn number(&mut self) -> Result<(u8, i64), Fault> {
        let start = self.offset;
        let (kind, radix, prefix) = match self.rest() {
            [b'0', b'x', ..] => (token::INTEGER, 16, 2),
            [b'0', b'b', ..] => (token::BINARY, 2, 2),
            [b'-' | b'+', ..] => (token::INTEGER, 10, 1),
            _ => (token::INTEGER, 10, 0),
        };
        let is_negative = self.rest()[0] == b'-';
        self.offset += prefix;
        let digits = self.take_while(|byte| char::from(byte).is_digit(radix));
        let magnitude = str::from_utf8(digits)
            .ok()
            .and_then(|text| u64::from_str_radix(text, radix).ok());
        let value = match magnitude {
            Some(magnitude) if is_negative => 0i64.checked_sub_unsigned(magnitude),
            _ => magnitude.map(|magnitude| magnitude as i64),
        };
        let too_big = || {
            Fault::new(self.span_from(start), "this number does not fit in 64 bits")
                .because(Cause::BadToken)
        };
        Ok((kind, value.ok_or_else(too_big)?))
    }

    fn string(&mut self, words: &mut Symbols) -> Result<i64, Fault> {
        let start = self.offset;
        self.offset += 1;
        let mut unescaped = Vec::new();
        loop {
            let run = self.offset;
            self.take_while(|byte| !matches!(byte, b'"' | b'\\' | b'\n'));
            let run = &self.file.text[run..self.offset];
            let escaped = match *self.rest() {
                [b'"', ..] => {
                    self.offset += 1;
                    if unescaped.is_empty() {
                        return Ok(words.intern(run).0.into());
                    }
                    unescaped.extend_from_slice(run);
                    return Ok(words.intern(&unescaped).0.into());
                }
                [b'\\', byte @ (b'\\' | b'\'' | b'"'), ..] => byte,
                [b'\\', b't', ..] => b'\t',
                [b'\\', b'n', ..] => b'\n',
                [b'\\', byte, ..] if byte != b'\n' => {
                    let fault = self.bad_token(2, "unknown escape in a string");
                    self.skip_string();
                    return Err(fault.with_help(r#"the escapes are \\, \', \", \t and \n"#));
                }
                _ => {
                    // What follows the quote may hold the `;` or the `}` that ends the statement.
                    self.offset = start;
                    let fault = self.bad_token(1, "unterminated string");
                    return Err(fault.with_help("text of several lines goes between `[{` and `}]`"));
                }
            };
            unescaped.extend_from_slice(run);
            unescaped.push(escaped);
            self.offset += 2;
        }
    }

    /// Moves to the end of a string, or else of its line.
    fn skip_string(&mut self) {
        loop {
            match self.rest() {
                [] | [b'\n', ..] => return,
                [b'"', ..] => return self.offset += 1,
                [b'\\', b'"' | b'\\', ..] => self.offset += 2,
                _ => self.offset += 1,
            }
        }
    }

    fn code(&mut self, words: &mut Symbols) -> Result<i64, Fault> {
        let body = &self.rest()[2..];
        let end = memchr::memchr_iter(b'}', body).find(|&at| body.get(at + 1) == Some(&b']'));
        let Some(length) = end else {
            return Err(self.fault(self.offset, "unterminated code literal: expected `}]`"));
        };
        if let Some(nul) = memchr::memchr(0, &body[..length]) {
            return Err(self.fault(self.offset + 2 + nul, "unexpected character U+0000"));
        }
        let symbol = words.intern(&body[..length]);
        self.offset += length + 4;
        Ok(symbol.0.into())
    }

    #[cold]
    fn stray_character(&mut self) -> Fault {
        let rest = self.rest();
        let first = rest[..rest.len().min(4)].utf8_chunks().next();
        let what = match first.and_then(|chunk| chunk.valid().chars().next()) {
            Some(character) if character.is_ascii_graphic() => format!("character `{character}`"),
            Some(character) => format!("character U+{:04X}", u32::from(character)),
            None => format!("byte 0x{:02X}", rest[0]),
        };
        self.bad_token(1, format!("unexpected {what}"))
    }
}
