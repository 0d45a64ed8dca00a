//! The text of a module, and places in it.

use std::borrow::Cow;
use std::ops::Range;

use crate::limits::MAX_MODULE_BYTES;

const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

/// How much of a name or a statement a message quotes.
pub(crate) const LONGEST_QUOTE: usize = 160;

/// A range of bytes. [`MAX_MODULE_BYTES`] keeps offsets within 32 bits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Span {
    pub(crate) start: u32,
    pub(crate) end: u32,
}

impl Span {
    pub(crate) fn new(start: usize, end: usize) -> Self {
        Self {
            start: start as u32,
            end: end as u32,
        }
    }

    pub(crate) fn to(self, last: Self) -> Self {
        Self {
            start: self.start,
            end: last.end,
        }
    }

    pub(crate) fn last_byte(self) -> Self {
        Self {
            start: self.end - 1,
            end: self.end,
        }
    }

    pub(crate) fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

/// The bytes of a module. Comments may hold any bytes, so it is not a `str`.
#[derive(Clone, Copy)]
pub(crate) struct Source<'s>(pub(crate) &'s [u8]);

impl<'s> Source<'s> {
    /// Leaves out the NULs that end a module that was embedded in a program.
    pub(crate) fn new(bytes: &'s [u8]) -> Self {
        let is_text = |byte: &u8| *byte != 0 && !byte.is_ascii_whitespace();
        let end_of_text = bytes.iter().rposition(is_text).map_or(0, |last| last + 1);
        let blanks = bytes[end_of_text..].iter().take_while(|&&byte| byte != 0);
        Self(&bytes[..end_of_text + blanks.count()])
    }

    /// The offset after any byte-order mark.
    pub(crate) fn start(self) -> usize {
        if self.0.starts_with(BYTE_ORDER_MARK) {
            BYTE_ORDER_MARK.len()
        } else {
            0
        }
    }

    /// Why the bytes cannot be read as PTX at all.
    pub(crate) fn refusal(self) -> Option<&'static str> {
        Some(match self.0 {
            bytes if bytes.len() > MAX_MODULE_BYTES => {
                "the module is larger than the limit of 1 GiB"
            }
            [0xff, 0xfe, ..]
            | [0xfe, 0xff, ..]
            | [1..128, 0, 1..128, 0, ..]
            | [0, 1..128, 0, ..] => "the text is in UTF-16 or UTF-32; save it as ASCII or UTF-8",
            [0x7f, b'E', b'L', b'F', ..] | [0x50, 0xed, 0x55, 0xba, ..] => {
                "this is compiled code; `cuobjdump -ptx` extracts the PTX in it"
            }
            bytes if !bytes.contains(&b'\n') && bytes.trim_ascii().contains(&b'\r') => {
                "the lines end in CR alone; save the text with LF or CRLF"
            }
            _ => return None,
        })
    }

    pub(crate) fn bytes(self, span: Span) -> &'s [u8] {
        &self.0[span.range()]
    }

    /// The text of a token, which is ASCII.
    pub(crate) fn word(self, span: Span) -> &'s str {
        str::from_utf8(self.bytes(span)).unwrap_or_default()
    }

    /// The text for a message: short, on one line, and safe to print.
    pub(crate) fn quote(self, span: Span) -> String {
        quote(self.bytes(span), LONGEST_QUOTE)
    }

    /// The bytes that are in none of `cuts`.
    pub(crate) fn without(self, mut cuts: Vec<Span>) -> Vec<u8> {
        cuts.sort_by_key(|cut| cut.start);
        let (mut kept, mut passed) = (Vec::with_capacity(self.0.len()), 0);
        for cut in cuts.into_iter().map(Span::range) {
            kept.extend(&self.0[passed..cut.start.max(passed)]);
            passed = cut.end.max(passed);
        }
        kept.extend(&self.0[passed..]);
        kept
    }

    /// Whether a line ends from `start` on and before `end`.
    pub(crate) fn has_line_break(self, start: u32, end: u32) -> bool {
        start < end && memchr::memchr(b'\n', self.bytes(Span { start, end })).is_some()
    }
}

pub(crate) fn quote(bytes: &[u8], longest: usize) -> String {
    let text = String::from_utf8_lossy(&bytes[..bytes.len().min(longest)]);
    let words: Vec<Cow<'_, str>> = text.split_ascii_whitespace().map(printable).collect();
    words.join(" ") + if bytes.len() > longest { "..." } else { "" }
}

fn printable(word: &str) -> Cow<'_, str> {
    if word.contains(char::is_control) {
        word.escape_debug().to_string().into()
    } else {
        word.into()
    }
}
