//! The value of a condition: pairs of a processor and a version, each with what it demands of features.

use tdgen_runtime::format2::targets::{Changes, Setting};
use tdgen_runtime::targets::Requirement;
use tdgen_runtime::{format1, format2};

use super::condition::Connective;
use super::{TargetSet, Targets};
use crate::diagnostic::Diagnostic;
use crate::records::Record;

/// The words of sets that all the conditions of a spec may read and write. It bounds time and memory.
const MAX_WORK: usize = 1 << 26;
const MAX_TERMS: usize = 256;

/// The targets that are in one of the terms. A condition that tests no feature has at most one.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub(super) struct Terms(pub(super) Vec<Term>);

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Term {
    /// No other term of its union has the same.
    pub(super) features: Changes,
    /// Never empty.
    pub(super) pairs: TargetSet,
}

/// The limit that conditions have passed.
#[derive(Clone, Copy)]
pub(crate) enum TooLarge {
    Work,
    Terms,
}

impl TooLarge {
    pub(crate) fn at(self, user: Record) -> Diagnostic {
        match self {
            Self::Work => user
                .error("the conditions on targets are too many for so many targets")
                .with_help("give a condition that repeats a name, and use that"),
            Self::Terms => user.error(format!(
                "a condition can be met by at most {MAX_TERMS} different choices of features"
            )),
        }
    }
}

impl Term {
    pub(super) fn includes(&self, other: &Self) -> bool {
        other.features.includes(&self.features) && self.pairs.includes(&other.pairs)
    }
}

impl Terms {
    pub(super) fn new(features: Changes, pairs: TargetSet) -> Self {
        Self(Vec::from_iter(
            (!pairs.is_empty()).then_some(Term { features, pairs }),
        ))
    }

    pub(super) fn tests_features(&self) -> bool {
        self.0.iter().any(|term| term.features != Changes::NONE)
    }
}

impl From<TargetSet> for Terms {
    fn from(pairs: TargetSet) -> Self {
        Self::new(Changes::NONE, pairs)
    }
}

impl Targets<'_> {
    /// Counts `sets` operations on sets.
    pub(super) fn spend(&self, sets: usize, words: usize) -> Result<(), TooLarge> {
        self.work.set(self.work.get() + sets * words);
        if self.work.get() > MAX_WORK {
            return Err(TooLarge::Work);
        }
        Ok(())
    }

    /// Those of `pairs` whose features are as `settings` say.
    pub(super) fn with_settings(&self, settings: &[Setting], pairs: TargetSet) -> Terms {
        let features = self.catalog.features().demanded_by(settings);
        features.map_or_else(Terms::default, |features| Terms::new(features, pairs))
    }

    /// The terms that `requirement` was lowered from.
    pub(super) fn terms_of(&self, requirement: Requirement) -> Result<Terms, TooLarge> {
        let mut terms = Terms::default();
        for alternative in format1::targets::alternatives(requirement) {
            let alone = format1::targets::requirement("", std::slice::from_ref(alternative));
            let settings = format2::targets::settings_of(alternative);
            self.spend_on_terms(settings.len())?;
            self.unite(
                &mut terms,
                self.with_settings(settings, self.written(alone)),
            )?;
        }
        Ok(terms)
    }

    pub(super) fn join<'t>(
        &self,
        connective: Connective,
        operands: impl IntoIterator<Item = &'t Terms>,
    ) -> Result<Terms, TooLarge> {
        let mut terms = Terms::from(self.on_processors(|_| connective != Connective::Any));
        for operand in operands {
            match connective {
                Connective::All => terms = self.intersection(&terms, operand)?,
                Connective::Any => self.unite(&mut terms, operand.clone())?,
                Connective::Not => {
                    for term in &operand.0 {
                        terms = self.intersection(&terms, &self.complement(term)?)?;
                    }
                }
            }
        }
        Ok(terms)
    }

    fn complement(&self, term: &Term) -> Result<Terms, TooLarge> {
        let (every_pair, mut others) = (self.on_processors(|_| true), self.on_processors(|_| true));
        others.remove(&term.pairs);
        let mut terms = Terms::from(others);
        for (feature, is_on) in self.catalog.features().settings(&term.features) {
            let opposite = self.with_settings(&[(feature, !is_on)], every_pair.clone());
            self.unite(&mut terms, opposite)?;
        }
        Ok(terms)
    }

    fn intersection(&self, first: &Terms, second: &Terms) -> Result<Terms, TooLarge> {
        let mut terms = Terms::default();
        self.spend_on_terms(first.0.len() * second.0.len())?;
        for ours in &first.0 {
            for theirs in &second.0 {
                if let Some(features) =
                    (self.catalog.features()).join(&ours.features, &theirs.features)
                {
                    let mut pairs = ours.pairs.clone();
                    pairs.intersect(&theirs.pairs);
                    self.unite(&mut terms, Terms::new(features, pairs))?;
                }
            }
        }
        Ok(terms)
    }

    fn unite(&self, Terms(terms): &mut Terms, Terms(added): Terms) -> Result<(), TooLarge> {
        for mut term in added {
            self.spend_on_terms(terms.len())?;
            if terms.iter().any(|known| known.includes(&term)) {
                continue;
            }
            if let Some(twin) = terms.iter().find(|known| known.features == term.features) {
                term.pairs.unite(&twin.pairs);
            }
            terms.retain(|known| !term.includes(known));
            terms.push(term);
            if terms.len() > MAX_TERMS {
                return Err(TooLarge::Terms);
            }
        }
        Ok(())
    }

    /// The first is paid for by the condition.
    fn spend_on_terms(&self, terms: usize) -> Result<(), TooLarge> {
        let words = self.possible.word_count() + size_of::<Changes>() / size_of::<u64>();
        self.spend(terms.saturating_sub(1), words + self.features.rival_count)
    }
}
