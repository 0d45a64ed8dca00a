//! Rename. Each root is evaluated again with the new name, which must change the meaning of no name.

use std::collections::BTreeMap;
use std::path::Path;

use lsp_server::ErrorCode;
use lsp_types::{PrepareRenameResponse, TextEdit, WorkspaceEdit};
use rustc_hash::FxHashMap;

use super::find_word;
use super::uses::{Use, Uses};
use crate::diagnostic::{Diagnostic, Diagnostics, Severity};
use crate::lsp::analysis::Analysis;
use crate::lsp::documents::Documents;
use crate::lsp::handlers::Refusal;
use crate::lsp::paths::PRELUDE_FOLDER;
use crate::lsp::survey::Survey;
use crate::lsp::view::{Cursor, View};
use crate::source::token;
use crate::source::written::tokens_so_far;
use crate::store::glossary::{Mention, Role};
use crate::text::Span;

fn refuse<T>(why: impl Into<String>) -> Result<T, Refusal> {
    Err((ErrorCode::RequestFailed, why.into()))
}

pub(in crate::lsp) fn prepare(
    view: &View<'_>,
    at: Cursor<'_>,
) -> Result<PrepareRenameResponse, Refusal> {
    let (mention, _) = subject(view, at)?;
    Ok(PrepareRenameResponse::Range(view.span_range(mention.span)))
}

/// The name at the cursor and its uses in this root, if it can be renamed.
fn subject(view: &View<'_>, at: Cursor<'_>) -> Result<(Mention, Uses), Refusal> {
    let Some(mention) = view.mention(at) else {
        let is_pasted = |role| matches!(role, Role::Def | Role::Defm);
        return match view
            .heading(at)
            .filter(|entry| entry.symbol.is_none() && is_pasted(entry.role))
        {
            Some(_) => refuse("the names of these defs are made by pasting, and cannot be renamed"),
            None => refuse("there is no name here that can be renamed"),
        };
    };
    let uses = Uses::of(view, mention);
    check(&uses)?;
    Ok((mention, uses))
}

fn check(Uses { name, found, .. }: &Uses) -> Result<(), Refusal> {
    if found
        .keys()
        .any(|place| place.0.starts_with(&*PRELUDE_FOLDER))
    {
        refuse(format!(
            "`{name}` belongs to the prelude, and cannot be renamed"
        ))
    } else if !found.values().any(|found| found.is_declaration) {
        refuse(format!(
            "the name `{name}` is made by pasting, and cannot be renamed"
        ))
    } else {
        Ok(())
    }
}

fn is_name(text: &str) -> bool {
    let whole = Span {
        start: 0,
        end: text.len() as u32,
    };
    let tokens = tokens_so_far(text.as_bytes()).unwrap_or_default();
    text != "NAME" && matches!(tokens[..], [only] if only.kind == token::NAME && only.span == whole)
}

pub(in crate::lsp) fn rename(
    survey: &Survey,
    analysis: &Analysis,
    at: Cursor<'_>,
    new_name: &str,
) -> Result<WorkspaceEdit, Refusal> {
    let documents = &survey.documents;
    let (_, mut uses) = subject(&View::new(analysis, documents), at)?;
    if !is_name(new_name) {
        return refuse(format!("`{new_name}` is not a valid name"));
    }
    let cancelled = || (ErrorCode::RequestCanceled, String::new());
    let (roots, mut meanings) = (survey.roots(Some(&uses.home), usize::MAX), Vec::new());
    for root in &roots {
        let before = survey.analysis(root).ok_or_else(cancelled)?;
        let view = View::new(&before, documents);
        uses.extend(&view);
        require_no_lost_use(&view, &uses.name)?;
        meanings.push((bindings(&before), errors(&before).count()));
    }
    check(&uses)?;

    let mut by_file = BTreeMap::<&Path, Vec<&Use>>::new();
    (uses.found.iter()).for_each(|(place, found)| by_file.entry(&place.0).or_default().push(found));
    let renamed = with_edits(documents.clone(), &by_file, new_name);
    for (root, (old_bindings, error_count)) in roots.iter().zip(meanings) {
        let after = survey.evaluate(root, &renamed).ok_or_else(cancelled)?;
        if let Some(error) = errors(&after).nth(error_count) {
            let place = error.location().map(|place| format!("{place}: "));
            let (place, message) = (place.unwrap_or_default(), error.message());
            return refuse(format!("renaming would give an error: {place}{message}"));
        } else if bindings(&after) != old_bindings {
            return refuse(format!(
                "`{new_name}` is in use, and a name would change its meaning"
            ));
        }
    }
    let changes = by_file.into_iter().filter_map(|(path, uses)| {
        let edits = uses
            .iter()
            .map(|found| TextEdit::new(found.range, new_name.to_owned()));
        Some((documents.uri(path)?, edits.collect()))
    });
    Ok(WorkspaceEdit::new(changes.collect()))
}

fn with_edits(
    mut documents: Documents,
    by_file: &BTreeMap<&Path, Vec<&Use>>,
    new_name: &str,
) -> Documents {
    for (path, uses) in by_file {
        let (old, mut new, mut copied) = (&uses[0].location.file().text, Vec::new(), 0);
        for bytes in uses.iter().map(|found| found.location.bytes()) {
            new.extend(old.get(copied..bytes.start).unwrap_or_default());
            new.extend(new_name.as_bytes());
            copied = bytes.end;
        }
        new.extend(old.get(copied..).unwrap_or_default());
        if let Some(uri) = documents.uri(path) {
            documents.open(&uri, 0, new);
        }
    }
    documents
}

fn errors(analysis: &Analysis) -> impl Iterator<Item = &Diagnostic> {
    let all = analysis
        .records
        .errors()
        .into_iter()
        .flat_map(Diagnostics::iter);
    all.filter(|each| each.severity() == Severity::Error)
}

/// For each mention, the number of the first that stands for the same thing.
fn bindings(analysis: &Analysis) -> Vec<u32> {
    let mut first = FxHashMap::default();
    let mentions = analysis.glossary().mentions.iter().zip(0..);
    Vec::from_iter(mentions.map(|(mention, number)| *first.entry(mention.target).or_insert(number)))
}

/// An error hides the uses in the text that it makes the evaluator skip.
fn require_no_lost_use(view: &View<'_>, name: &str) -> Result<(), Refusal> {
    let analysis = view.analysis;
    let files = analysis.map().inclusions().map(|inclusion| inclusion.1);
    for file in files.filter(|file| file.is_on_disk && analysis.records.errors().is_some()) {
        let is_lost = |&offset: &usize| {
            let mut positions = analysis.positions(analysis.real_path(file), offset);
            positions.all(|position| analysis.glossary().mentions_at(position).is_empty())
                && tokens_so_far(&file.text[..offset]).is_some()
        };
        if let Some(offset) = find_word(&file.text, name.as_bytes()).find(is_lost) {
            let place = crate::Location::new(file.clone(), offset..offset);
            return refuse(format!(
                "the spec has errors, so what `{name}` means at {place} is not known"
            ));
        }
    }
    Ok(())
}
