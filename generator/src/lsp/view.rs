//! An analysis in the editor's terms. If the text has changed since, places move with it.

use std::borrow::Cow;
use std::path::Path;

use lsp_types::Range;
use rustc_hash::FxHashMap;

use super::analysis::Analysis;
use super::documents::{Document, Documents};
use super::positions::{self, Change};
use crate::store::Type;
use crate::store::glossary::{Entry, Mention, Role, Target};
use crate::text::{Location, Span};

pub(super) struct View<'a> {
    pub(super) analysis: &'a Analysis,
    pub(super) documents: &'a Documents,
    /// By real path.
    pub(super) changes: FxHashMap<&'a Path, Change>,
}

/// A place in the present text of an open file.
#[derive(Clone, Copy)]
pub(super) struct Cursor<'a> {
    pub(super) document: &'a Document,
    pub(super) offset: usize,
}

impl<'a> View<'a> {
    pub(super) fn new(analysis: &'a Analysis, documents: &'a Documents) -> Self {
        let changes = documents.iter().filter_map(|document| {
            let (path, new) = (document.file.path.as_path(), &document.file.text);
            Some((path, Change::between(&analysis.text(path)?.text, new)?))
        });
        Self {
            analysis,
            documents,
            changes: changes.collect(),
        }
    }

    /// One for each inclusion of the file, and none in text that is newer than the analysis.
    pub(super) fn positions(&self, at: Cursor<'a>) -> impl Iterator<Item = u32> + use<'a> {
        let (analysis, path) = (self.analysis, at.document.file.path.as_path());
        let offset = match self.changes.get(path) {
            Some(change) => change.back(at.offset),
            None => Some(at.offset),
        };
        (offset.into_iter()).flat_map(move |offset| analysis.positions(path, offset))
    }

    pub(super) fn mention(&self, at: Cursor<'a>) -> Option<Mention> {
        let glossary = self.analysis.glossary();
        let mut positions = self.positions(at);
        positions.find_map(|position| glossary.mentions_at(position).first().copied())
    }

    /// The statement, field or variable whose keyword or name the cursor is on.
    pub(super) fn heading(&self, at: Cursor<'a>) -> Option<&'a Entry> {
        let entries = &self.analysis.glossary().entries;
        self.positions(at).find_map(|position| {
            let next = entries.partition_point(|entry| entry.name.end < position);
            (entries.get(next)).filter(|entry| entry.extent.start <= position)
        })
    }

    /// The innermost class, multiclass, `def`, `defm` or `defset` that holds the place.
    pub(super) fn statement_around(&self, place: &Location) -> Option<&'a Entry> {
        let (analysis, offset) = (self.analysis, place.bytes().start);
        analysis
            .positions(self.path(place), offset)
            .find_map(|position| {
                let (start, end) = (position - offset as u32, position + 1);
                let mut before = analysis.glossary().entries_in(Span { start, end }).iter();
                let is_statement = |role| {
                    matches!(
                        role,
                        Role::Class | Role::Multiclass | Role::Def | Role::Defm | Role::Defset
                    )
                };
                before.rfind(|entry| is_statement(entry.role) && position < entry.extent.end)
            })
    }

    /// Where the name of `target` is declared. For a pasted name, that is where the pasting starts.
    pub(super) fn declaration(&self, target: Target) -> Option<u32> {
        let store = self.analysis.store();
        let record = match target {
            Target::Declared(position) => return Some(position),
            Target::Class(name) => {
                (store.class_names.get(&name)).map(|&id| store.classes[id].record)
            }
            Target::Def(name) => store.def(name),
        };
        // One with an error may have left no record.
        let first = || {
            let glossary = self.analysis.glossary();
            let mut own = glossary
                .mentions
                .iter()
                .filter(|each| each.target == target);
            own.find_map(|each| Some(glossary.entry_at(each.span.start)?.name.start))
        };
        record.map(|id| store.records[id].position).or_else(first)
    }

    pub(super) fn locate(&self, span: Span) -> Location {
        self.analysis.map().locate(span)
    }

    /// On one line, and cut short.
    pub(super) fn quote(&self, span: Span) -> String {
        self.locate(span).quote()
    }

    pub(super) fn name(&self, entry: &Entry) -> Cow<'a, str> {
        match entry.symbol {
            Some(symbol) => self.analysis.store().symbols.text(symbol),
            None => self.quote(entry.name).into(),
        }
    }

    /// A class or a multiclass with its parameters as they are written, and each of these.
    pub(super) fn signature(&self, template: &Entry) -> (String, Vec<&'a Entry>) {
        let inside = self.analysis.glossary().entries_in(template.extent).iter();
        let parameters = Vec::from_iter(inside.filter(|entry| entry.role == Role::Parameter));
        let written = Vec::from_iter(parameters.iter().map(|entry| self.quote(entry.extent)));
        let mut text = self.name(template).into_owned();
        text.extend((!written.is_empty()).then(|| format!("<{}>", written.join(", "))));
        (text, parameters)
    }

    pub(super) fn type_name(&self, ty: Type) -> Option<String> {
        let shown = || self.analysis.store().show_type(ty).replace('`', "");
        (ty != Type::UNSET).then(shown)
    }

    pub(super) fn path<'l>(&self, location: &'l Location) -> &'l Path
    where
        'a: 'l,
    {
        self.analysis.real_path(location.file())
    }

    pub(super) fn range(&self, location: &Location) -> Range {
        let (path, bytes) = (self.path(location), location.bytes());
        match (self.documents.get(path), self.changes.get(path)) {
            (Some(document), None) => document.range(bytes),
            (Some(document), Some(change)) => {
                // What is typed just after a name is no part of it.
                let end = Some(bytes.end).filter(|&end| end <= change.start);
                let start = change.forward(bytes.start);
                document.range(start..end.unwrap_or(change.forward(bytes.end)).max(start))
            }
            (None, _) => {
                let position = |offset| positions::position(location.file(), offset);
                Range::new(position(bytes.start), position(bytes.end))
            }
        }
    }

    pub(super) fn span_range(&self, span: Span) -> Range {
        self.range(&self.locate(span))
    }

    pub(super) fn link(&self, location: &Location) -> Option<lsp_types::Location> {
        let uri = self.documents.uri(self.path(location))?;
        Some(lsp_types::Location::new(uri, self.range(location)))
    }
}
