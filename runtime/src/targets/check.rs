//! Checks a target against all the requirements of one call or instruction.

use core::fmt;
use core::ops::Range;

use super::Requirement;
use super::bits::Versions;
use super::catalog::Catalog;
use super::descriptor::{Alternative, TargetId, within};

/// The most that a spec of format 1 has, which does not say how many.
const FORMAT_1_PROCESSORS: usize = 256;

/// Why a target will not do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Unmet {
    Impossible(ImpossibleTarget),
    /// It does not meet one of the requirements.
    Some,
    /// It leaves out a part. Each requirement is met by some choice for that, but none meets all.
    Together,
}

/// A target whose version does not know its processor, or that has two features that exclude each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ImpossibleTarget {
    processor: Option<u16>,
    version: Option<u16>,
    clash: Option<[u16; 2]>,
    catalog: Option<&'static Catalog<'static>>,
}

/// Fails if no possible target has the parts of `target`.
#[inline]
pub fn verify(target: TargetId) -> Result<(), ImpossibleTarget> {
    target.verify()
}

impl TargetId {
    #[inline]
    pub(crate) fn verify(&self) -> Result<(), ImpossibleTarget> {
        if self.meets(core::iter::empty()) {
            return Ok(());
        }
        let clash = || {
            let (catalog, changes) = (self.catalog?, self.changes.as_ref()?);
            let is_known = |&processor: &usize| {
                !(catalog.known_in(processor) & Versions::matching(self.version)).is_empty()
            };
            let processor = self.processors().find(is_known)?;
            catalog.features.clash_on(Some(processor), changes)
        };
        Err(ImpossibleTarget {
            processor: self.processor,
            version: self.version,
            clash: clash(),
            catalog: self.catalog,
        })
    }

    /// Fails unless one possible target with the parts of this one meets all of `requirements`.
    #[inline]
    pub(crate) fn check<'a>(
        &self,
        mut requirements: impl Iterator<Item = Requirement<'a>> + Clone,
    ) -> Result<(), Unmet> {
        if self.meets(requirements.clone()) {
            return Ok(());
        }
        self.verify().map_err(Unmet::Impossible)?;
        if requirements.all(|requirement| self.meets_one(requirement)) {
            Err(Unmet::Together)
        } else {
            Err(Unmet::Some)
        }
    }

    #[inline]
    pub(crate) fn meets_one(&self, requirement: Requirement<'_>) -> bool {
        self.meets(core::iter::once(requirement))
    }

    #[inline]
    pub(crate) fn meets<'a>(
        &self,
        mut requirements: impl Iterator<Item = Requirement<'a>> + Clone,
    ) -> bool {
        let (Some(processor), Some(version)) = (self.processor, self.version) else {
            return self.some_choice_meets(requirements);
        };
        let has_it = |alternative: &Alternative| {
            within(alternative.versions, version) && self.suits(processor, alternative)
        };
        (self.catalog).is_none_or(|catalog| catalog.is_possible(processor, version))
            && !self.has_clash_on(processor.into())
            && requirements.all(|requirement| requirement.alternatives.iter().any(has_it))
    }

    fn some_choice_meets<'a>(
        &self,
        requirements: impl Iterator<Item = Requirement<'a>> + Clone,
    ) -> bool {
        let mut processors = self.processors();
        if self.processor.is_none() {
            // Usually the first processor that passes this sieve will do.
            for requirement in requirements.clone() {
                let first = requirement.first_processor_with(self.version);
                processors.start = processors.start.max(first);
            }
        }
        processors.any(|processor| !self.versions_on(processor, requirements.clone()).is_empty())
    }

    /// The positions that its processor may have.
    #[inline]
    pub(super) fn processors(&self) -> Range<usize> {
        match (self.processor, self.catalog) {
            (Some(processor), _) => processor.into()..usize::from(processor) + 1,
            (None, Some(catalog)) => 0..catalog.processors.len().max(1),
            (None, None) => 0..FORMAT_1_PROCESSORS,
        }
    }

    /// The versions with which, on `processor`, it is possible and meets all of `requirements`.
    #[inline]
    pub(super) fn versions_on<'a>(
        &self,
        processor: usize,
        requirements: impl Iterator<Item = Requirement<'a>>,
    ) -> Versions {
        if self.has_clash_on(processor) {
            return Versions::NONE;
        }
        let mut versions = Versions::matching(self.version);
        if let Some(catalog) = self.catalog {
            versions = versions & catalog.known_in(processor);
        }
        requirements.fold(versions, |versions, requirement| {
            let suited = (requirement.alternatives.iter())
                .filter(|each| self.suits(processor as u16, each))
                .map(|each| Versions::in_ranges(each.versions));
            versions & suited.fold(Versions::NONE, |all, more| all | more)
        })
    }

    /// Whether, on `processor`, it is in `alternative` but for its version.
    #[inline]
    fn suits(&self, processor: u16, alternative: &Alternative) -> bool {
        within(alternative.processors, processor)
            && (alternative.features.is_empty() || self.has_features(processor, alternative))
    }

    fn has_features(&self, processor: u16, alternative: &Alternative) -> bool {
        let changes = self.changes.as_ref();
        // A target that names neither a processor nor a feature leaves out the features too.
        let catalog = (self.catalog).filter(|_| self.processor.is_some() || changes.is_some());
        catalog.is_none_or(|catalog| {
            (alternative.features.iter()).all(|&(feature, is_on)| {
                catalog.features.has(processor.into(), changes, feature) == is_on
            })
        })
    }

    /// A spec is refused if a processor has a clash of its own.
    #[inline]
    fn has_clash_on(&self, processor: usize) -> bool {
        (self.changes.as_ref().zip(self.catalog)).is_some_and(|(changes, catalog)| {
            (catalog.features.clash_on(Some(processor), changes)).is_some()
        })
    }
}

impl Requirement<'_> {
    fn first_processor_with(self, version: Option<u16>) -> usize {
        (self.alternatives.iter())
            .filter(|each| version.is_none_or(|version| within(each.versions, version)))
            .flat_map(|each| each.processors)
            .fold(usize::MAX, |first, range| first.min(range.0.into()))
    }
}

impl fmt::Display for ImpossibleTarget {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some((catalog, clash)) = self.catalog.zip(self.clash) {
            let [first, second] = clash.map(|feature| catalog.features.names[usize::from(feature)]);
            return write!(f, "the features {first} and {second} exclude each other");
        }
        let names = (self.catalog).map(|catalog| catalog.names(self.processor, self.version));
        match names.unwrap_or_default() {
            (Some(processor), Some(version)) => write!(f, "{version} does not know {processor}")?,
            (Some(processor), None) => return write!(f, "no version knows {processor}"),
            (None, Some(version)) => return write!(f, "{version} knows no processor"),
            (None, None) => return f.write_str("no version knows any processor"),
        }
        if let Some((catalog, processor)) = self.catalog.zip(self.processor)
            && let versions = catalog.known_in(processor.into())
            && !versions.is_empty()
        {
            f.write_str(", which needs ")?;
            catalog.write_versions(versions, f)?;
        }
        Ok(())
    }
}

impl core::error::Error for ImpossibleTarget {}
