//! The outline of a file, and the search for a name in the workspace.

use lsp_types::{DocumentSymbol, OneOf, SymbolKind, WorkspaceSymbol};
use rustc_hash::FxHashSet;

use super::Fit;
use crate::lsp::survey::{MOST_SEARCHED_ROOTS, Survey};
use crate::lsp::view::{Cursor, View};
use crate::store::glossary::{Entry, Role};
use crate::text::Span;

/// Editors ask again as more is typed.
const MOST_FOUND: usize = 1000;
/// Statements nest far deeper than a reader of JSON follows.
const DEEPEST: usize = 24;

fn kind(role: Role) -> SymbolKind {
    match role {
        Role::Class => SymbolKind::CLASS,
        Role::Multiclass => SymbolKind::MODULE,
        Role::Def | Role::Defm => SymbolKind::STRUCT,
        Role::Defset => SymbolKind::ARRAY,
        Role::Deftype => SymbolKind::TYPE_PARAMETER,
        Role::Field => SymbolKind::FIELD,
        Role::Global | Role::Local | Role::Loop | Role::Bound | Role::Parameter => {
            SymbolKind::VARIABLE
        }
    }
}

pub(in crate::lsp) fn outline(view: &View<'_>, at: Cursor<'_>) -> Vec<DocumentSymbol> {
    let (file, glossary) = (&at.document.file, view.analysis.glossary());
    let inclusions = view.analysis.positions(&file.path, 0).map(|start| {
        let end = start + file.text.len() as u32;
        glossary.entries_in(Span { start, end })
    });
    // A guard leaves all inclusions but one empty.
    let mut entries = inclusions
        .max_by_key(|entries| entries.len())
        .unwrap_or_default();
    symbols_before(view, &mut entries, u32::MAX, 0)
}

/// Takes the entries that start before `end`.
fn symbols_before(
    view: &View<'_>,
    entries: &mut &[Entry],
    end: u32,
    depth: usize,
) -> Vec<DocumentSymbol> {
    let mut symbols = Vec::new();
    while let [entry, rest @ ..] = *entries
        && entry.name.start < end
    {
        *entries = rest;
        let is_anonymous = entry.name.start == entry.extent.start && entry.symbol.is_none();
        if is_anonymous || matches!(entry.role, Role::Loop | Role::Bound | Role::Parameter) {
            continue;
        }
        let inside =
            (depth < DEEPEST).then(|| symbols_before(view, entries, entry.extent.end, depth + 1));
        let (name, mut range) = (view.span_range(entry.name), view.span_range(entry.extent));
        // An `include` may stand in the middle of a statement, and editors refuse a name outside its range.
        (range.start, range.end) = (range.start.min(name.start), range.end.max(name.end));
        #[allow(deprecated, reason = "the type has no other constructor")]
        symbols.push(DocumentSymbol {
            name: view.name(entry).into_owned(),
            detail: view.type_name(entry.ty),
            kind: kind(entry.role),
            tags: None,
            deprecated: None,
            range,
            selection_range: name,
            children: inside.filter(|inside| !inside.is_empty()),
        });
    }
    symbols
}

/// Classes, multiclasses and globals, and the defs under the names that they come to have.
pub(in crate::lsp) fn search(survey: &Survey, query: &str) -> Vec<WorkspaceSymbol> {
    let (mut found, mut seen) = (Vec::new(), FxHashSet::default());
    let roots = survey.roots(None, MOST_SEARCHED_ROOTS);
    for analysis in roots.iter().filter_map(|root| survey.analysis(root)) {
        let (view, store) = (View::new(&analysis, &survey.documents), analysis.store());
        let is_global = |entry: &&Entry| {
            matches!(
                entry.role,
                Role::Class | Role::Multiclass | Role::Defset | Role::Deftype | Role::Global
            )
        };
        let declared = analysis.glossary().entries.iter().filter(is_global);
        let declared = declared.filter_map(|entry| {
            Some((
                store.symbols.bytes(entry.symbol?),
                entry.role,
                entry.name.start,
            ))
        });
        let defs = store
            .defs
            .iter()
            .filter(|&&id| !store.records[id].is_anonymous);
        let defs = defs.map(|&id| (store.name_of(id), Role::Def, store.records[id].position));
        let mut fitting = Vec::from_iter(
            (declared.chain(defs))
                .filter_map(|each| Some((Fit::of(each.0, query.as_bytes())?, each))),
        );
        let in_prelude = |position| !view.locate(Span::at(position)).file().is_on_disk;
        fitting.sort_by_cached_key(|&(fit, (.., position))| (fit, in_prelude(position)));
        for (fit, (name, role, position)) in fitting.into_iter().take(MOST_FOUND) {
            let (name, place) = (
                String::from_utf8_lossy(name).into_owned(),
                view.locate(Span::at(position)),
            );
            if seen.insert((
                name.clone(),
                view.path(&place).to_owned(),
                place.bytes().start,
            )) && let Some(link) = view.link(&place)
            {
                let symbol = WorkspaceSymbol {
                    name,
                    kind: kind(role),
                    tags: None,
                    container_name: None,
                    location: OneOf::Left(link),
                    data: None,
                };
                found.push((fit, symbol));
            }
        }
    }
    found.sort_by_key(|each| each.0);
    found
        .into_iter()
        .take(MOST_FOUND)
        .map(|each| each.1)
        .collect()
}
