//! Definition and references.

use lsp_types::{GotoDefinitionResponse, Location, Range};

use super::uses::Uses;
use crate::lsp::analysis::Analysis;
use crate::lsp::survey::{MOST_SEARCHED_ROOTS, Survey};
use crate::lsp::view::{Cursor, View};
use crate::text::Span;

pub(in crate::lsp) fn definition(
    view: &View<'_>,
    at: Cursor<'_>,
) -> Option<GotoDefinitionResponse> {
    let Some(mention) = view.mention(at) else {
        return included_file(view, at).map(|file| vec![file].into());
    };
    // A `let` around unlike records sets several fields.
    let mentions = view.analysis.glossary().mentions_at(mention.span.start);
    let declarations = mentions
        .iter()
        .filter_map(|each| view.declaration(each.target));
    let links = declarations.filter_map(|position| view.link(&view.locate(Span::at(position))));
    Some(Vec::from_iter(links).into())
}

fn included_file(view: &View<'_>, at: Cursor<'_>) -> Option<Location> {
    let is_meant = |name: Span| {
        view.positions(at)
            .any(|position| name.contains(Span::at(position)))
    };
    let mut inclusions = view.analysis.map().inclusions();
    let (_, file, _) = inclusions.find(|inclusion| inclusion.2.is_some_and(is_meant))?;
    let uri = view.documents.uri(view.analysis.real_path(file))?;
    Some(Location::new(uri, Range::default()))
}

pub(in crate::lsp) fn references(
    survey: &Survey,
    analysis: &Analysis,
    at: Cursor<'_>,
    with_declarations: bool,
) -> Option<Vec<Location>> {
    let view = View::new(analysis, &survey.documents);
    let mut uses = Uses::of(&view, view.mention(at)?);
    for root in survey.roots(Some(&uses.home), MOST_SEARCHED_ROOTS) {
        if root != analysis.root {
            uses.extend(&View::new(&*survey.analysis(&root)?, &survey.documents));
        }
    }
    let wanted =
        (uses.found.iter()).filter(|(_, found)| with_declarations || !found.is_declaration);
    let links = wanted.filter_map(|((path, _), found)| {
        Some(Location::new(survey.documents.uri(path)?, found.range))
    });
    Some(links.collect())
}
