//! A place in a file.

use std::fmt;
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use super::{SourceFile, wide_encoding};

/// How many bytes of a long line an excerpt shows on each side of the place.
const CONTEXT: usize = 160;

/// A place in a file. `Display` prints `path:line:column`.
#[derive(Clone)]
pub struct Location {
    file: Arc<SourceFile>,
    bytes: Range<usize>,
}

impl Location {
    pub(crate) fn new(file: Arc<SourceFile>, bytes: Range<usize>) -> Self {
        Self { file, bytes }
    }

    /// The file's path, as it was found.
    pub fn path(&self) -> &Path {
        &self.file.path
    }

    /// The line, counted from 1.
    pub fn line(&self) -> usize {
        self.file.line_at(self.bytes.start).0
    }

    /// The column, counted in characters from 1.
    pub fn column(&self) -> usize {
        let line_start = self.file.line_at(self.bytes.start).1.start;
        self.file.characters_before(self.bytes.start) - self.file.characters_before(line_start) + 1
    }

    /// The place just after this one.
    #[cfg(feature = "cli")]
    pub(crate) fn end(&self) -> Self {
        let end = self.file.text.len().min(self.bytes.start + self.length());
        Self::new(self.file.clone(), end..end)
    }

    #[cfg(feature = "lsp")]
    pub(crate) fn file(&self) -> &Arc<SourceFile> {
        &self.file
    }

    #[cfg(feature = "lsp")]
    pub(crate) fn bytes(&self) -> Range<usize> {
        self.bytes.start..self.end().bytes.end
    }

    /// A place without an extent stands for the word that starts there.
    fn length(&self) -> usize {
        let start = self.bytes.start;
        match self.bytes.len() {
            0 => word_length(
                &self.file.text[start..self.file.line_at(start).1.end.min(start + CONTEXT)],
            ),
            length => length,
        }
    }

    /// The text of the place, on one line and cut short.
    pub(crate) fn quote(&self) -> String {
        let end = self.bytes.end.min(self.bytes.start + 4 * CONTEXT);
        let text = String::from_utf8_lossy(&self.file.text[self.bytes.start..end]);
        let mut line = Vec::from_iter(text.split_whitespace()).join(" ");
        let cut = line.char_indices().nth(CONTEXT).map(|(cut, _)| cut);
        if let Some(cut) = cut.or((end < self.bytes.end).then_some(line.len())) {
            line.replace_range(cut.., "...");
        }
        line
    }

    /// The line, cut short if it is long, and the part of it to underline.
    pub(crate) fn excerpt(&self) -> (String, Range<usize>) {
        if wide_encoding(&self.file.text).is_some() {
            return (String::new(), 0..0);
        }
        let (text, start) = (&self.file.text, self.bytes.start);
        let line = self.file.line_at(start).1;
        let shown = line.start.max(start.saturating_sub(CONTEXT))..line.end.min(start + CONTEXT);
        let end = shown.end.min(start + self.length());

        let mut excerpt = if shown.start > line.start { "..." } else { "" }.to_owned();
        let mut append = |part: Range<usize>| {
            excerpt.push_str(&String::from_utf8_lossy(&text[part]));
            excerpt.len()
        };
        let underlined = append(shown.start..start)..append(start..end);
        append(end..shown.end);
        if shown.end < line.end {
            excerpt.push_str("...");
        }
        (excerpt, underlined)
    }
}

/// One character, and the word that it starts, if any.
fn word_length(text: &[u8]) -> usize {
    let is_word = |byte: &u8| byte.is_ascii_alphanumeric() || *byte == b'_';
    match text {
        [] => 0,
        [first, rest @ ..] if is_word(first) || b"!$.".contains(first) => {
            1 + rest.iter().take_while(|byte| is_word(byte)).count()
        }
        [_, rest @ ..] => 1 + rest.iter().take_while(|&byte| byte & 0xC0 == 0x80).count(),
    }
}

impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{}:{}:{}",
            self.path().display(),
            self.line(),
            self.column()
        )
    }
}

impl fmt::Debug for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
