//! Offsets in a [`SourceFile`] as the protocol's lines and UTF-16 columns, and across an edit.

use lsp_types::Position;

use crate::text::SourceFile;

pub(super) fn position(file: &SourceFile, offset: usize) -> Position {
    let offset = offset.min(file.text.len());
    let (number, line) = file.line_at(offset);
    let characters = file.characters_before(offset) - file.characters_before(line.start);
    let column = if characters == offset - line.start {
        characters
    } else {
        let before = String::from_utf8_lossy(&file.text[line.start..offset]);
        before.encode_utf16().count()
    };
    Position::new(number as u32 - 1, column as u32)
}

/// A position past the end of its line, or of the text, stands for that end.
pub(super) fn offset(text: &[u8], position: Position) -> usize {
    let is_end = |&at: &usize| !text[at..].starts_with(b"\r\n");
    let ends = memchr::memchr2_iter(b'\n', b'\r', text).filter(is_end);
    let mut starts = std::iter::once(0).chain(ends.map(|end| end + 1));
    let start = starts.nth(position.line as usize).unwrap_or(text.len());
    let rest = &text[start..];
    let line = &rest[..memchr::memchr2(b'\n', b'\r', rest).unwrap_or(rest.len())];
    let mut column = 0;
    let is_reached = |&byte: &u8| {
        let units = match byte {
            0x80..0xC0 => return false,
            0xF0.. => 2,
            _ => 1,
        };
        column += units;
        column > position.character
    };
    start + line.iter().position(is_reached).unwrap_or(line.len())
}

/// The one stretch outside which two versions of a text are the same.
#[derive(Clone, Copy)]
pub(super) struct Change {
    pub(super) start: usize,
    pub(super) old_end: usize,
    pub(super) new_end: usize,
}

impl Change {
    pub(super) fn between(old: &[u8], new: &[u8]) -> Option<Self> {
        if old == new {
            return None;
        }
        let is_same = |(a, b): &(&u8, &u8)| a == b;
        let start = old.iter().zip(new).take_while(is_same).count();
        let from_the_end = old[start..].iter().rev().zip(new[start..].iter().rev());
        let after = from_the_end.take_while(is_same).count();
        Some(Self {
            start,
            old_end: old.len() - after,
            new_end: new.len() - after,
        })
    }

    /// What was replaced goes to the start of its replacement.
    pub(super) fn forward(self, old: usize) -> usize {
        match old.checked_sub(self.old_end) {
            Some(after) => self.new_end + after,
            None => old.min(self.start),
        }
    }

    /// New text has no old offset.
    pub(super) fn back(self, new: usize) -> Option<usize> {
        match new.checked_sub(self.new_end) {
            Some(after) => Some(self.old_end + after),
            None => (new < self.start).then_some(new),
        }
    }
}
