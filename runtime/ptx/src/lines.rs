//! Turns offsets into lines and columns, in one pass however many there are.

use crate::finding::Location;
use crate::source::{Source, Span};

pub(crate) struct Lines {
    /// In ascending order.
    offsets: Vec<u32>,
    /// The line and the column of each.
    places: Vec<(usize, usize)>,
}

impl Lines {
    pub(crate) fn new(source: Source<'_>, spans: impl Iterator<Item = Span>) -> Self {
        let mut offsets: Vec<u32> = spans.flat_map(|span| [span.start, span.end]).collect();
        offsets.sort();
        let (mut passed, mut line, mut column) = (source.start(), 1, 1);
        let places = offsets.iter().map(|&offset| {
            let mut text = &source.0[passed..passed.max(offset as usize)];
            passed += text.len();
            if let Some(last_break) = memchr::memrchr(b'\n', text) {
                line += memchr::memchr_iter(b'\n', text).count();
                (text, column) = (&text[last_break + 1..], 1);
            }
            column += text.iter().filter(|&&byte| starts_character(byte)).count();
            (line, column)
        });
        Self {
            places: places.collect(),
            offsets,
        }
    }

    /// `span` must be one of those that this was made for.
    pub(crate) fn locate(&self, span: Span) -> Location {
        let place = |offset| self.places[self.offsets.partition_point(|&known| known < offset)];
        let ((line, column), (end_line, end_column)) = (place(span.start), place(span.end));
        Location {
            bytes: span.range(),
            line,
            column,
            end_line,
            end_column,
        }
    }
}

/// Whether `byte` is not the continuation of a character in UTF-8.
fn starts_character(byte: u8) -> bool {
    byte & 0xc0 != 0x80
}
