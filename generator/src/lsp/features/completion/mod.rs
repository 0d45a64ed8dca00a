//! Completion, and the parameters of the class whose arguments are being typed.
//!
//! The present text tells what is wanted, and the analysis what there is. So an analysis from before the typing will do.

mod context;
mod expectation;
mod includes;
mod offers;
mod reader;

use context::{Context, Holds};
use lsp_types::{
    CompletionItem, CompletionItemKind, CompletionList, Documentation, ParameterInformation,
    ParameterLabel, SignatureHelp, SignatureInformation, TextEdit,
};
use offers::{Detail, Offers};
use reader::Reader;
use rustc_hash::FxHashSet;

use super::{comments, markdown};
use crate::lsp::view::{Cursor, View};
use crate::source::is_word_byte;
use crate::store::Op;

/// Editors ask again as more is typed.
const MOST_ITEMS: usize = 1000;

/// Whether all that has changed since the analysis is at the cursor, and ends no statement.
pub(in crate::lsp) fn lacks_only_typing(view: &View<'_>, at: Cursor<'_>) -> bool {
    let file = &at.document.file;
    let Some(change) = view
        .changes
        .get(file.path.as_path())
        .filter(|_| view.changes.len() == 1)
    else {
        return false;
    };
    let line = file.line_at(at.offset).1;
    // The closing brackets that an editor adds come after the cursor.
    let typed = &file.text[change.start..at.offset.clamp(change.start, change.new_end)];
    (change.start <= line.end && line.start <= change.new_end && change.new_end <= line.end + 1)
        && !typed.iter().any(|byte| b";}\"".contains(byte))
        // Only evaluation tells the type of a new variable.
        && memchr::memmem::find(typed, b"foreach").is_none()
}

pub(in crate::lsp) fn complete(view: &View<'_>, at: Cursor<'_>) -> CompletionList {
    let before = &at.document.file.text[..at.offset];
    let name = includes::typed_name(at)
        .map(|name| name.split_at(name.rfind('/').map_or(0, |slash| slash + 1)));
    let word = before
        .iter()
        .rev()
        .take_while(|&&byte| is_word_byte(byte))
        .count();
    let start = at.offset - name.map_or(word, |(_, last)| last.len());
    let mut offers = Offers {
        typed: &before[start..],
        all: Vec::new(),
    };
    let context = Context::at_end_of(&before[..start]);
    let reader = context.as_ref().map(|context| Reader { view, context, at });
    match (name, &reader, before[..start].last()) {
        (Some((folder, _)), ..) => {
            for entry in includes::entries(view, at, folder) {
                let kind = match entry.ends_with('/') {
                    true => CompletionItemKind::FOLDER,
                    false => CompletionItemKind::FILE,
                };
                offers.add(entry.into_bytes(), kind, Detail::None);
            }
        }
        (_, None, _) | (.., Some(b'$' | b'"' | b'/')) => {}
        (.., Some(b'!')) => {
            for name in Op::OPERATORS.iter().map(|each| each.1).chain(["switch"]) {
                offers.add(name.as_bytes(), CompletionItemKind::OPERATOR, Detail::None);
            }
        }
        (_, Some(reader), _) => offers.meet(reader),
    }

    offers.all.sort_by_key(|offer| offer.fit);
    let (range, mut names) = (at.document.range(start..at.offset), FxHashSet::default());
    let distinct = offers.all.iter().filter(|offer| names.insert(&offer.name));
    let items = distinct.take(MOST_ITEMS).enumerate().map(|(rank, offer)| {
        let name = String::from_utf8_lossy(&offer.name).into_owned();
        let is_operator = offer.kind == CompletionItemKind::OPERATOR;
        CompletionItem {
            label: if is_operator {
                format!("!{name}")
            } else {
                name.clone()
            },
            kind: Some(offer.kind),
            detail: match offer.detail {
                Detail::None => None,
                Detail::Type(ty) => view.type_name(ty),
                Detail::Template(entry) => Some(view.signature(entry).0),
            },
            sort_text: Some(format!("{rank:04}")),
            filter_text: is_operator.then(|| name.clone()),
            // Editors disagree on where a name starts that has more than letters.
            text_edit: (is_operator || !name.bytes().all(is_word_byte))
                .then(|| TextEdit::new(range, name).into()),
            ..CompletionItem::default()
        }
    });
    CompletionList {
        is_incomplete: offers.all.len() > MOST_ITEMS,
        items: items.collect(),
    }
}

pub(in crate::lsp) fn signature(view: &View<'_>, at: Cursor<'_>) -> Option<SignatureHelp> {
    let before = &at.document.file.text[..at.offset];
    // The argument may be a string that is not finished.
    let context = &Context::at_end_of(before).or_else(|| {
        let line = at.document.file.line_at(at.offset).1.start;
        Context::at_end_of(&before[..line + memchr::memrchr(b'"', &before[line..])?])
    })?;
    let frame = context
        .frames
        .iter()
        .rfind(|frame| frame.holds == Holds::Arguments)?;
    let (template, parameters, current) = Reader { view, context, at }.call(frame)?;
    let parameters = parameters.iter().map(|parameter| ParameterInformation {
        label: ParameterLabel::Simple(view.quote(parameter.extent)),
        documentation: None,
    });
    let comment = comments::about(&view.locate(template.extent));
    let signature = SignatureInformation {
        label: view.signature(template).0,
        documentation: comment.map(|text| Documentation::MarkupContent(markdown(text))),
        parameters: Some(parameters.collect()),
        active_parameter: None,
    };
    Some(SignatureHelp {
        signatures: vec![signature],
        active_signature: Some(0),
        active_parameter: Some(current as u32),
    })
}
