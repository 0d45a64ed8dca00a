//! Cuts bytes into tokens.

use super::number;
use crate::source::Span;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Name,
    /// A word with its leading dot: a directive, a type or a suffix.
    Dotted,
    /// [`number::value`] gives its value.
    Number,
    Text,
    Mark(u8),
    /// An operator of two characters.
    Marks([u8; 2]),
    Invalid(Flaw),
    End,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Flaw {
    OpenComment,
    OpenText,
    NotAscii,
    Nul,
    Control,
}

impl Flaw {
    pub(super) fn message(self) -> &'static str {
        match self {
            Self::OpenComment => "this comment has no `*/`",
            Self::OpenText => "this string has no closing quote",
            Self::NotAscii => "only a comment may hold a character that is not ASCII",
            Self::Nul => "a NUL byte may only end a module",
            Self::Control => "only a comment or a string may hold a control character",
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Token {
    pub(super) kind: Kind,
    pub(super) span: Span,
}

const WORD_BYTES: [bool; 256] = {
    let (mut table, mut byte) = ([false; 256], 0u8);
    while byte < 128 {
        table[byte as usize] = byte.is_ascii_alphanumeric() || byte == b'_' || byte == b'$';
        byte += 1;
    }
    table
};

/// Whether a name can go on with `byte`.
pub(crate) fn is_word_byte(byte: u8) -> bool {
    WORD_BYTES[byte as usize]
}

#[derive(Clone, Copy)]
pub(super) struct Lexer<'s> {
    bytes: &'s [u8],
    pub(super) position: usize,
}

impl<'s> Lexer<'s> {
    pub(super) fn new(bytes: &'s [u8], position: usize) -> Self {
        Self { bytes, position }
    }

    /// The byte at `position`, or NUL beyond the end.
    fn byte(&self, position: usize) -> u8 {
        self.bytes.get(position).copied().unwrap_or(0)
    }

    fn end_of_word(&self, mut position: usize) -> usize {
        while is_word_byte(self.byte(position)) {
            position += 1;
        }
        position
    }

    /// The end of a word that may have `::` in it.
    fn end_of_dotted(&self, start: usize) -> usize {
        let mut end = self.end_of_word(start);
        while self.byte(end) == b':' && self.byte(end + 1) == b':' {
            end = self.end_of_word(end + 2);
        }
        end
    }

    pub(super) fn end_of_line(&self, position: usize) -> usize {
        memchr::memchr(b'\n', &self.bytes[position..]).map_or(self.bytes.len(), |n| position + n)
    }

    /// Passes white space, comments and line markers. It stops at a comment that does not end.
    #[inline]
    fn skip_blanks(&mut self) {
        let mut position = self.position;
        loop {
            position = match self.byte(position) {
                b' ' if self.byte(position + 1) == b' ' => self.past_spaces(position),
                b' ' | b'\t' | b'\n' | b'\r' | b'\x0C' => position + 1,
                b'/' | b'#' => match self.end_of_comment(position) {
                    Some(end) => end,
                    None => break,
                },
                _ => break,
            };
        }
        self.position = position;
    }

    /// Passes up to eight spaces at once, since compilers align their comments with long runs of them.
    #[inline]
    fn past_spaces(&self, start: usize) -> usize {
        let others = |chunk: &[u8; 8]| u64::from_le_bytes(*chunk) ^ u64::from_le_bytes([b' '; 8]);
        let chunk = self.bytes[start..].first_chunk();
        start + chunk.map_or(1, |chunk| others(chunk).trailing_zeros() as usize / 8)
    }

    #[inline(never)]
    fn end_of_comment(&self, start: usize) -> Option<usize> {
        match &self.bytes[start..] {
            [b'/', b'/', ..] => Some(self.end_of_line(start)),
            [b'/', b'*', rest @ ..] => {
                memchr::memmem::find(rest, b"*/").map(|length| start + length + 4)
            }
            [b'#', rest @ ..] if is_line_marker(rest) => Some(self.end_of_line(start)),
            _ => None,
        }
    }

    /// Passes any bytes before `marker`. If there is none, it passes all and returns false.
    pub(super) fn skip_to(&mut self, marker: &[u8]) -> bool {
        let rest = &self.bytes[self.position..];
        let length = memchr::memmem::find(rest, marker);
        self.position += length.unwrap_or(rest.len());
        length.is_some()
    }

    /// Takes the words that directly follow, each after a dot.
    pub(super) fn skip_joined_words(&mut self) {
        while self.byte(self.position) == b'.' && is_word_byte(self.byte(self.position + 1)) {
            self.position = self.end_of_dotted(self.position + 1);
        }
    }

    /// Takes one blank and a short decimal number, if a blank follows that too.
    #[inline]
    pub(super) fn plain_number(&mut self) -> Option<u32> {
        const MOST_DIGITS: usize = 9;
        let start = self.position + 1;
        let (mut end, mut number) = (start, 0);
        while end < start + MOST_DIGITS && self.byte(end).is_ascii_digit() {
            (end, number) = (end + 1, number * 10 + u32::from(self.byte(end) - b'0'));
        }
        let is_decimal = end == start + 1 || end > start && self.byte(start) != b'0';
        let is_apart = [self.position, end].map(|at| self.byte(at).is_ascii_whitespace());
        self.position = end;
        (is_decimal && is_apart == [true; 2]).then_some(number)
    }

    #[inline]
    pub(super) fn next(&mut self) -> Token {
        self.skip_blanks();
        let start = self.position;
        let (first, second) = (self.byte(start), self.byte(start + 1));
        let (kind, end) = match first {
            b',' | b';' | b'[' | b']' | b'{' | b'}' => (Kind::Mark(first), start + 1),
            b'a'..=b'z' | b'A'..=b'Z' => (Kind::Name, self.end_of_word(start + 1)),
            b'%' | b'_' | b'$' if is_word_byte(second) => (Kind::Name, self.end_of_word(start + 2)),
            b'0'..=b'9' => (Kind::Number, start + number::length(&self.bytes[start..])),
            b'.' if second.is_ascii_lowercase() => (Kind::Dotted, self.end_of_dotted(start + 2)),
            _ => self.rarer_token(start, first, second),
        };
        self.position = end;
        Token {
            kind,
            span: Span::new(start, end),
        }
    }

    #[inline(never)]
    fn rarer_token(&self, start: usize, first: u8, second: u8) -> (Kind, usize) {
        let rest = &self.bytes[start..];
        match (first, second) {
            (b'.', b'0'..=b'9') => (Kind::Number, start + number::length(rest)),
            (b'.', _) if is_word_byte(second) => (Kind::Dotted, self.end_of_dotted(start + 1)),
            (b'"', _) => self.text(start),
            (b'/', b'*') => (Kind::Invalid(Flaw::OpenComment), self.bytes.len()),
            (b'<', b'<' | b'=')
            | (b'>', b'>' | b'=')
            | (b'=' | b'!', b'=')
            | (b'&', b'&')
            | (b'|', b'|') => (Kind::Marks([first, second]), start + 2),
            _ if rest.is_empty() => (Kind::End, start),
            (0, _) => (Kind::Invalid(Flaw::Nul), start + 1),
            (128.., _) => {
                let length = rest.iter().take_while(|byte| !byte.is_ascii()).count();
                (Kind::Invalid(Flaw::NotAscii), start + length)
            }
            _ if first.is_ascii_control() => (Kind::Invalid(Flaw::Control), start + 1),
            _ => (Kind::Mark(first), start + 1),
        }
    }

    /// A string has no escapes, and may span lines.
    fn text(&self, start: usize) -> (Kind, usize) {
        match memchr::memchr(b'"', &self.bytes[start + 1..]).map(|length| start + length + 2) {
            Some(end) if self.bytes[start..end].is_ascii() => (Kind::Text, end),
            Some(end) => (Kind::Invalid(Flaw::NotAscii), end),
            None => (Kind::Invalid(Flaw::OpenText), self.end_of_line(start)),
        }
    }
}

/// What a C preprocessor leaves after `#`: `12 "file"` or `line 12 "file"`.
fn is_line_marker(text: &[u8]) -> bool {
    let is_blank = |byte: &&u8| matches!(byte, b' ' | b'\t');
    let text = &text[text.iter().take_while(is_blank).count()..];
    let text = text.strip_prefix(b"line").unwrap_or(text);
    let text = &text[text.iter().take_while(is_blank).count()..];
    let digits = text.iter().take_while(|byte| byte.is_ascii_digit()).count();
    digits > 0 && text[digits..].iter().find(|byte| !is_blank(byte)) == Some(&b'"')
}
