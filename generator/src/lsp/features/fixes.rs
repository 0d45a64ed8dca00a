//! Quick fixes, for the diagnostics that suggest something.

use lsp_types::{CodeAction, CodeActionKind, CodeActionOrCommand, Range, TextEdit, WorkspaceEdit};

use super::{diagnostics, find_word};
use crate::diagnostic::{Diagnostic, Fix, Location};
use crate::lsp::documents::Document;
use crate::lsp::view::View;

/// The fixes for what is on the lines of `range`.
pub(in crate::lsp) fn actions(
    view: &View<'_>,
    document: &Document,
    range: Range,
) -> Vec<CodeActionOrCommand> {
    let is_meant = |place: &&Location| {
        let own = view.range(place);
        view.path(place) == document.file.path
            && own.start.line <= range.end.line
            && range.start.line <= own.end.line
    };
    let action = |diagnostic: &Diagnostic| {
        let frames = || diagnostic.frames().map(|frame| frame.0);
        let shown = diagnostic
            .location()
            .into_iter()
            .chain(frames())
            .find(is_meant)?;
        let mut places = diagnostic.location().into_iter().chain(frames());
        let fix = diagnostic.fix()?;
        let (title, place, new_text) = places.find_map(|place| edit(view, fix, place))?;
        let link = view.link(&place)?;
        let range = match fix {
            Fix::Replace { .. } => link.range,
            Fix::Insert(_) | Fix::Include(_) => Range::new(link.range.start, link.range.start),
        };
        Some(CodeActionOrCommand::CodeAction(CodeAction {
            title,
            kind: Some(CodeActionKind::QUICKFIX),
            diagnostics: Some(vec![diagnostics::convert(view, diagnostic, Some(shown))]),
            edit: Some(WorkspaceEdit::new(
                [(link.uri, vec![TextEdit { range, new_text }])].into(),
            )),
            is_preferred: Some(true),
            ..CodeAction::default()
        }))
    };
    view.analysis.diagnostics().filter_map(action).collect()
}

/// A title, and the new text for a place.
fn edit(view: &View<'_>, fix: &Fix, place: &Location) -> Option<(String, Location, String)> {
    let (file, own) = (place.file(), place.bytes());
    let at = |bytes| Location::new(file.clone(), bytes);
    match fix {
        _ if !file.is_on_disk => None,
        Fix::Insert(text) => Some((
            format!("Insert `{text}`"),
            place.clone(),
            (*text).to_owned(),
        )),
        Fix::Include(name) => {
            let (line, start) = (format!("include \"{name}\""), end_of_preamble(&file.text));
            Some((format!("Add `{line}`"), at(start..start), line + "\n"))
        }
        Fix::Replace { wrong, right } => {
            // A back end points at a def, and the word is in one of its strings.
            let statement = view
                .statement_around(place)
                .map(|entry| view.locate(entry.extent).bytes());
            let rest_of_line = own.start..file.line_at(own.start).1.end;
            let start = [own, rest_of_line]
                .into_iter()
                .chain(statement)
                .find_map(|part| {
                    Some(part.start + find_word(file.text.get(part)?, wrong.as_bytes()).next()?)
                })?;
            Some((
                format!("Change `{wrong}` to `{right}`"),
                at(start..start + wrong.len()),
                right.clone(),
            ))
        }
    }
}

/// The start of the line after the leading comment, guard and includes.
fn end_of_preamble(text: &[u8]) -> usize {
    let (mut offset, mut end) = (0, 0);
    for line in text.split_inclusive(|&byte| byte == b'\n') {
        offset += line.len();
        match line.trim_ascii() {
            [] | [b'#', ..] if !line.starts_with(b"#define") => {
                // A comment that a blank line follows is about the file, not about the first statement.
                end = if end == 0 && line == b"\n" {
                    offset
                } else {
                    end
                };
            }
            [b'/', b'/', ..] => {}
            line if line.starts_with(b"include") || line.starts_with(b"#") => end = offset,
            _ => break,
        }
    }
    end
}
