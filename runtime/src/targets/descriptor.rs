//! Targets as generated code and tdgen describe them.

use core::fmt;

use super::Requirement;
use super::catalog::Catalog;
use super::features::{Changes, Setting};
pub use super::parse::parse;

/// A target, as positions in the spec's lists of processors and versions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub struct TargetId {
    /// `None` leaves the processor unchecked.
    pub processor: Option<u16>,
    /// `None` leaves the version unchecked.
    pub version: Option<u16>,
    /// Which pairs go together. Code of format 1 does not say, so for it all do.
    pub(super) catalog: Option<&'static Catalog<'static>>,
    /// What `+` and `-` do to the processor's features, unless that is nothing. It is large, so
    /// verifiers pass a target by reference and errors keep none.
    pub(super) changes: Option<Changes>,
}

impl TargetId {
    /// This target with other changes to its processor's features.
    #[inline]
    pub fn with_changes<const WORDS: usize>(mut self, changes: &Changes<WORDS>) -> Self {
        self.changes = (*changes != Changes::NONE).then(|| changes.resized());
        self
    }

    /// Its changes to its processor's features.
    #[inline]
    pub fn changes<const WORDS: usize>(&self) -> Changes<WORDS> {
        (self.changes.as_ref()).map_or(Changes::NONE, Changes::resized)
    }
}

/// Writes what [`Catalog::parse`] reads. A target of format 1 knows no names.
impl fmt::Display for TargetId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(catalog) = self.catalog else {
            return Ok(());
        };
        let (processor, version) = catalog.names(self.processor, self.version);
        display(processor, version, f)?;
        let mut separator = processor.or(version).map_or("", |_| ",");
        for (feature, is_on) in catalog.features.settings(&self.changes()) {
            let name = catalog.features.names[usize::from(feature)];
            write!(f, "{separator}{}{name}", if is_on { '+' } else { '-' })?;
            separator = ",";
        }
        Ok(())
    }
}

/// Makes a [`TargetId`].
pub const fn target(processor: Option<u16>, version: Option<u16>) -> TargetId {
    TargetId {
        processor,
        version,
        catalog: None,
        changes: None,
    }
}

/// Every pair of one of some processors and one of some versions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Alternative<'a> {
    /// Inclusive ranges of positions; never empty.
    pub processors: &'a [(u16, u16)],
    /// Inclusive ranges of positions; never empty.
    pub versions: &'a [(u16, u16)],
    /// What must all be so of the target's features.
    pub(super) features: &'a [Setting],
}

/// Makes an [`Alternative`].
pub const fn alternative<'a>(
    processors: &'a [(u16, u16)],
    versions: &'a [(u16, u16)],
) -> Alternative<'a> {
    Alternative {
        processors,
        versions,
        features: &[],
    }
}

/// The targets of `alternative` whose features are as `features` say.
pub const fn with_settings<'a>(
    alternative: Alternative<'a>,
    features: &'a [Setting],
) -> Alternative<'a> {
    Alternative {
        features,
        ..alternative
    }
}

/// What [`with_settings`] has given it.
pub const fn settings_of<'a>(alternative: &Alternative<'a>) -> &'a [Setting] {
    alternative.features
}

impl Alternative<'_> {
    pub(super) const EVERY_TARGET: Alternative<'static> =
        alternative(&[(0, u16::MAX)], &[(0, u16::MAX)]);
}

#[inline]
pub(super) fn within(ranges: &[(u16, u16)], part: u16) -> bool {
    ranges
        .iter()
        .any(|&(low, high)| low <= part && part <= high)
}

/// The union of `alternatives`, which displays as `description`.
pub const fn requirement<'a>(
    description: &'a str,
    alternatives: &'a [Alternative<'a>],
) -> Requirement<'a> {
    Requirement {
        description,
        alternatives,
    }
}

/// The alternatives that `requirement` was made from.
pub const fn alternatives(requirement: Requirement<'_>) -> &[Alternative<'_>] {
    requirement.alternatives
}

/// Writes the parts of a target in the form that [`parse`] reads.
pub fn display(
    processor: Option<&str>,
    version: Option<&str>,
    f: &mut fmt::Formatter<'_>,
) -> fmt::Result {
    match (processor, version) {
        (Some(processor), Some(version)) => write!(f, "{processor},{version}"),
        (Some(part), None) | (None, Some(part)) => f.write_str(part),
        (None, None) => Ok(()),
    }
}
