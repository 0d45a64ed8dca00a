//! `tdgen fmt`, as edits that leave the editor's marks and line ends alone.

use lsp_types::TextEdit;

use crate::format::format;
use crate::lsp::documents::Document;

/// One for each line that changes. There are none for text that does not parse, whose error is shown already.
pub(in crate::lsp) fn edits(document: &Document) -> Option<Vec<TextEdit>> {
    let old = &document.file.text;
    let new = format(&document.file.path, old).ok()?;
    let is_newline = |&byte: &u8| byte == b'\n';
    let (mut start, mut edits) = (0, Vec::new());
    for (old, new) in old.split(is_newline).zip(new.split(is_newline)) {
        if old != new {
            let range = document.range(start..start + old.len());
            edits.push(TextEdit::new(
                range,
                String::from_utf8_lossy(new).into_owned(),
            ));
        }
        start += old.len() + 1;
    }
    Some(edits)
}
