//! Targets as generated code and tdgen describe them.

use core::fmt;

use super::Requirement;
use super::catalog::Catalog;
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
}

/// Makes a [`TargetId`].
pub const fn target(processor: Option<u16>, version: Option<u16>) -> TargetId {
    TargetId {
        processor,
        version,
        catalog: None,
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
}

/// Makes an [`Alternative`].
pub const fn alternative<'a>(
    processors: &'a [(u16, u16)],
    versions: &'a [(u16, u16)],
) -> Alternative<'a> {
    Alternative {
        processors,
        versions,
    }
}

impl Alternative<'_> {
    pub(super) const EVERY_TARGET: Alternative<'static> = Alternative {
        processors: &[(0, u16::MAX)],
        versions: &[(0, u16::MAX)],
    };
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
