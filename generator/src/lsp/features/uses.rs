//! Finds all mentions of one thing, in one root after another.

use std::collections::BTreeMap;
use std::path::PathBuf;

use rustc_hash::FxHashSet;

use crate::lsp::view::View;
use crate::store::glossary::{Mention, Target};
use crate::text::{Location, Span};

/// Roots number their positions differently, so a place is a real path and an offset.
pub(super) type Place = (PathBuf, usize);

pub(super) struct Use {
    pub(super) location: Location,
    pub(super) range: lsp_types::Range,
    pub(super) is_declaration: bool,
}

pub(super) struct Uses {
    pub(super) name: String,
    /// The file that declares it, whose roots are all that can use it.
    pub(super) home: PathBuf,
    /// Where a def is declared. A pasted one has no mention there to be known by.
    def: Option<Place>,
    pub(super) found: BTreeMap<Place, Use>,
}

impl Uses {
    /// Those in the root of `view`.
    pub(super) fn of(view: &View<'_>, mention: Mention) -> Self {
        let declared = view.declaration(mention.target).map(Span::at);
        let home = place(view, &view.locate(declared.unwrap_or(mention.span)));
        let mut uses = Self {
            name: view.quote(mention.span),
            def: matches!(mention.target, Target::Def(_)).then(|| home.clone()),
            home: home.0,
            found: BTreeMap::new(),
        };
        uses.add(view, mention.span);
        uses.extend(view);
        uses
    }

    fn add(&mut self, view: &View<'_>, span: Span) {
        let location = view.locate(span);
        let found = Use {
            range: view.range(&location),
            is_declaration: view.analysis.glossary().entry_at(span.start).is_some(),
            location,
        };
        self.found.insert(place(view, &found.location), found);
    }

    /// Adds the mentions of all that the places so far stand for in this root, until there are no more.
    pub(super) fn extend(&mut self, view: &View<'_>) {
        let (analysis, glossary) = (view.analysis, view.analysis.glossary());
        let def = analysis
            .store()
            .symbols
            .find(self.name.as_bytes())
            .map(Target::Def);
        let is_same_def = |&def: &Target| {
            let declared = view
                .declaration(def)
                .map(|at| place(view, &view.locate(Span::at(at))));
            self.def.is_some() && declared == self.def
        };
        let mut targets = FxHashSet::from_iter(def.filter(is_same_def));
        let mut searched = 0;
        loop {
            let positions =
                (self.found.keys()).flat_map(|(path, offset)| analysis.positions(path, *offset));
            let mentions = positions.flat_map(|position| glossary.mentions_at(position));
            targets.extend(mentions.map(|mention| mention.target));
            if std::mem::replace(&mut searched, targets.len()) == targets.len() {
                return;
            }
            let own = glossary
                .mentions
                .iter()
                .filter(|each| targets.contains(&each.target));
            own.for_each(|mention| self.add(view, mention.span));
        }
    }
}

fn place(view: &View<'_>, location: &Location) -> Place {
    (view.path(location).to_owned(), location.bytes().start)
}
