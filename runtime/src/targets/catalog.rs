//! The targets of one spec, and the operations on sets of them.
//!
//! A set is a slice of words: a row of bits for each processor, with a bit for each version. One more
//! row stands for the processors that the spec may gain, which tells "this one or later" from "this
//! one". A spec without processors, or without versions, counts as having one.
//!
//! A set may hold pairs that cannot go together. They keep its words short, and no query sees them.

use core::fmt;

use super::Requirement;
use super::bits::Versions;
use super::descriptor::TargetId;
use super::features::Features;

/// The processors, versions and features of a spec, and which of them go together.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Catalog<'a> {
    pub(super) processors: &'a [&'a str],
    pub(super) ranks: &'a [i64],
    pub(super) versions: &'a [&'a str],
    pub(super) possible: &'a [u64],
    pub(super) features: &'a Features<'a>,
}

/// The length of a set of targets.
pub const fn set_length(processors: usize, versions: usize) -> usize {
    (processors + 1) * row_length(versions)
}

/// The words that a set of targets has for each processor.
pub const fn row_length(versions: usize) -> usize {
    versions.saturating_sub(1) / 64 + 1
}

impl<'a> Catalog<'a> {
    /// `ranks` are those of `processors`, and `possible` is the set of pairs that go together.
    pub const fn new(
        processors: &'a [&'a str],
        ranks: &'a [i64],
        versions: &'a [&'a str],
        possible: &'a [u64],
        features: &'a Features<'a>,
    ) -> Self {
        Self {
            processors,
            ranks,
            versions,
            possible,
            features,
        }
    }

    /// Its features.
    pub const fn features(&self) -> &'a Features<'a> {
        self.features
    }

    /// Adds to `set` the pairs that meet `requirement`, given the right features.
    #[inline]
    pub fn add(&self, set: &mut [u64], requirement: Requirement<'_>) {
        let length = row_length(self.versions.len());
        for alternative in requirement.alternatives {
            let versions = Versions::in_ranges(alternative.versions) & self.every_version();
            for &(low, high) in alternative.processors {
                let end = set.len().min((usize::from(high) + 1) * length);
                let rows = set.get_mut(usize::from(low) * length..end);
                for row in rows.unwrap_or_default().chunks_exact_mut(length) {
                    for (word, added) in row.iter_mut().zip(versions.0) {
                        *word |= added;
                    }
                }
            }
        }
    }

    /// The words of `set` without the impossible pairs. Sets are equal if these are.
    pub fn essence(&self, set: &[u64]) -> impl Iterator<Item = u64> {
        (set.iter().zip(self.possible)).map(|(word, possible)| word & possible)
    }

    pub(super) fn names(
        &self,
        processor: Option<u16>,
        version: Option<u16>,
    ) -> (Option<&'a str>, Option<&'a str>) {
        let name = |names: &[&'a str], part: Option<u16>| names.get(usize::from(part?)).copied();
        (
            name(self.processors, processor),
            name(self.versions, version),
        )
    }

    #[inline]
    pub(super) fn row(&self, set: &[u64], processor: usize) -> Versions {
        let length = row_length(self.versions.len());
        let row = set.get(processor * length..(processor + 1) * length);
        Versions::from_words(row.unwrap_or_default())
    }

    #[inline]
    pub(super) fn known_in(&self, processor: usize) -> Versions {
        self.row(self.possible, processor)
    }

    #[inline]
    pub(super) fn is_possible(&self, processor: u16, version: u16) -> bool {
        let word =
            usize::from(processor) * row_length(self.versions.len()) + usize::from(version / 64);
        (self.possible.get(word)).is_some_and(|word| word >> (version % 64) & 1 == 1)
    }

    #[inline]
    pub(super) fn every_version(&self) -> Versions {
        Versions::below(self.versions.len().max(1))
    }
}

impl Catalog<'static> {
    /// A target that the verifiers check against this catalog.
    #[inline]
    pub const fn target(&'static self, processor: Option<u16>, version: Option<u16>) -> TargetId {
        TargetId {
            processor,
            version,
            catalog: Some(self),
            changes: None,
        }
    }
}

impl fmt::Debug for Catalog<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Catalog").finish_non_exhaustive()
    }
}
