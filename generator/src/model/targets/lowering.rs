//! Makes a requirement, with its words, of the value of a condition.

use tdgen_runtime::format1::targets::{alternative, requirement};
use tdgen_runtime::format2::targets::{Changes, Setting, with_settings};
use tdgen_runtime::targets::Requirement;

use super::terms::{Term, Terms};
use super::{Targets, ranges};

impl<'a> Targets<'a> {
    pub(super) fn lower(&self, terms: &Terms) -> Requirement<'a> {
        if let Some(&known) = self.requirements.borrow().get(terms) {
            return known;
        }
        let is_possible = |term: &&Term| {
            self.catalog
                .essence(&term.pairs.words)
                .any(|word| word != 0)
        };
        let possible = Vec::from_iter(terms.0.iter().filter(is_possible));
        let is_free = |term: &&Term| term.features == Changes::NONE && self.has_every_pair(term);
        let requirement = if possible.is_empty() {
            Requirement::NEVER
        } else if possible.iter().any(is_free) {
            Requirement::ALWAYS
        } else {
            self.union(&possible)
        };
        (self.requirements.borrow_mut()).insert(terms.clone(), requirement);
        requirement
    }

    fn has_every_pair(&self, term: &Term) -> bool {
        let declared = self.on_processors(|processor| processor < self.processors.len().max(1));
        term.pairs.includes(&declared)
    }

    fn union(&self, terms: &[&Term]) -> Requirement<'a> {
        let (mut phrases, mut alternatives) = (Vec::new(), Vec::new());
        for term in terms {
            let settings = Vec::from_iter(self.catalog.features().settings(&term.features));
            let settings = &*self.bump.alloc_slice_copy(&settings);
            phrases.push(self.phrase(term, settings));
            alternatives.extend(term.pairs.blocks().iter().map(|block| {
                let [processors, versions] = [&block.processors, &block.versions]
                    .map(|positions| &*self.bump.alloc_slice_copy(&ranges(positions)));
                with_settings(alternative(processors, versions), settings)
            }));
        }
        let is_nested = phrases.iter().any(|phrase| phrase.contains(", or "));
        let description = phrases.join(if is_nested { "; or " } else { ", or " });
        self.enrol(requirement(
            self.bump.alloc_str(&description),
            self.bump.alloc_slice_copy(&alternatives),
        ))
    }

    /// Such as `the features dsp and fpu on k2 or later`.
    fn phrase(&self, term: &Term, settings: &[Setting]) -> String {
        let named = |wanted: bool| {
            let chosen = settings.iter().filter(|setting| setting.1 == wanted);
            let names = Vec::from_iter(chosen.map(|setting| self.features.name(setting.0.into())));
            Some(match names.split_last()? {
                (only, []) => format!("the feature {only}"),
                (last, others) => format!("the features {} and {last}", others.join(", ")),
            })
        };
        let mut phrase = match (named(true), named(false)) {
            (Some(on), Some(off)) => format!("{on} without {off}"),
            (Some(on), None) => on,
            (None, Some(off)) => format!("a target without {off}"),
            (None, None) => String::new(),
        };
        if !self.has_every_pair(term) {
            phrase += if phrase.is_empty() { "" } else { " on " };
            // Writing to a string cannot fail.
            let _ = self.catalog.describe(&term.pairs.words, &mut phrase);
        }
        phrase
    }
}
