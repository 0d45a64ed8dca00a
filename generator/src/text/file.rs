//! The text of one file, and its lines.

use std::ops::Range;
use std::path::PathBuf;

/// The bytes from one of a file's `character_counts` to the next.
const STRIDE: usize = 256;

/// A file's bytes, without a byte-order mark and with `\n` ending every line.
#[derive(Clone)]
pub(crate) struct SourceFile {
    pub(crate) path: PathBuf,
    pub(crate) text: Vec<u8>,
    /// False for the prelude and for text that the caller gave, which a build cannot depend on.
    pub(crate) is_on_disk: bool,
    line_starts: Vec<u32>,
    /// How many characters start before each stride, so that a column costs the same on any line.
    character_counts: Vec<u32>,
}

impl SourceFile {
    pub(crate) fn new(path: PathBuf, mut text: Vec<u8>, is_on_disk: bool) -> Self {
        if text.starts_with(b"\xEF\xBB\xBF") {
            text.drain(..3);
        }
        if memchr::memchr(b'\r', &text).is_some() {
            let mut after_return = false;
            text.retain_mut(|byte| {
                let ends_pair = after_return && *byte == b'\n';
                after_return = *byte == b'\r';
                if after_return {
                    *byte = b'\n';
                }
                !ends_pair
            });
        }
        let later = memchr::memchr_iter(b'\n', &text).map(|newline| newline as u32 + 1);
        let line_starts = std::iter::once(0).chain(later).collect();
        let mut character_counts = vec![0];
        for stride in 0..text.len() / STRIDE {
            let count = characters(&text, stride * STRIDE..(stride + 1) * STRIDE);
            character_counts.push(character_counts[stride] + count as u32);
        }
        Self {
            path,
            text,
            is_on_disk,
            line_starts,
            character_counts,
        }
    }

    /// How many characters start before `offset`.
    pub(crate) fn characters_before(&self, offset: usize) -> usize {
        let rest = characters(&self.text, offset - offset % STRIDE..offset);
        self.character_counts[offset / STRIDE] as usize + rest
    }

    /// The number, from 1, of the line that holds `offset`, and its bytes without the newline.
    pub(crate) fn line_at(&self, offset: usize) -> (usize, Range<usize>) {
        let starts = &self.line_starts;
        let line = starts.partition_point(|&start| start as usize <= offset);
        let end = starts
            .get(line)
            .map_or(self.text.len(), |&next| next as usize - 1);
        (line, starts[line - 1] as usize..end)
    }
}

/// How many characters start in `part` of `text`.
fn characters(text: &[u8], part: Range<usize>) -> usize {
    if text[part.clone()].is_ascii() {
        return part.len();
    }
    // After ASCII, a byte that looks like a continuation is a character of some older encoding.
    let starts_one = |&at: &usize| text[at] & 0xC0 != 0x80 || text[at.saturating_sub(1)].is_ascii();
    part.filter(starts_one).count()
}

/// The name of the encoding, if `text` starts like one with more than a byte to a letter.
pub(crate) fn wide_encoding(text: &[u8]) -> Option<&'static str> {
    match text {
        [0xFF, 0xFE, 0, 0, ..] | [0, 0, 0xFE, 0xFF, ..] => Some("UTF-32"),
        [0xFF, 0xFE, ..]
        | [0xFE, 0xFF, ..]
        | [1..=255, 0, 1..=255, 0, ..]
        | [0, 1..=255, 0, 1..=255, ..] => Some("UTF-16"),
        _ => None,
    }
}
