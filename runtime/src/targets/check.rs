//! Checks a target against all the requirements of one call or instruction.

use core::fmt;

use super::Requirement;
use super::descriptor::{Alternative, TargetId, within};
use super::parts::Parts;

/// Why a target will not do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Unmet {
    Impossible(ImpossibleTarget),
    /// It does not meet one of the requirements.
    Some,
    /// It leaves out a part. Each requirement is met by some choice for that, but none meets all.
    Together,
}

/// A target whose version does not know its processor.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ImpossibleTarget(TargetId);

/// Fails if no pair that goes together has the parts of `target`.
#[inline]
pub fn verify(target: TargetId) -> Result<(), ImpossibleTarget> {
    if target.meets(core::iter::empty()) {
        Ok(())
    } else {
        Err(ImpossibleTarget(target))
    }
}

impl TargetId {
    /// Fails unless one possible pair with the parts of this target meets all of `requirements`.
    #[inline]
    pub(crate) fn check<'a>(
        self,
        mut requirements: impl Iterator<Item = Requirement<'a>> + Clone,
    ) -> Result<(), Unmet> {
        if self.meets(requirements.clone()) {
            return Ok(());
        }
        verify(self).map_err(Unmet::Impossible)?;
        if requirements.all(|requirement| requirement.is_met_by(self)) {
            Err(Unmet::Together)
        } else {
            Err(Unmet::Some)
        }
    }

    #[inline]
    pub(crate) fn meets<'a>(
        self,
        mut requirements: impl Iterator<Item = Requirement<'a>> + Clone,
    ) -> bool {
        let (Some(processor), Some(version)) = (self.processor, self.version) else {
            return self.some_choice_meets(requirements);
        };
        let has_it = |alternative: &Alternative| {
            within(alternative.processors, processor) && within(alternative.versions, version)
        };
        (self.catalog).is_none_or(|catalog| catalog.is_possible(processor, version))
            && requirements.all(|requirement| requirement.alternatives.iter().any(has_it))
    }

    fn some_choice_meets<'a>(
        self,
        requirements: impl Iterator<Item = Requirement<'a>> + Clone,
    ) -> bool {
        let mut processors = Parts::matching(self.processor);
        if self.processor.is_none() {
            // Usually the first processor that passes this sieve will do.
            for requirement in requirements.clone() {
                processors = processors & requirement.processors_with(self.version);
            }
        }
        processors.positions().any(|processor| {
            let mut versions = Parts::matching(self.version);
            if let Some(catalog) = self.catalog {
                versions = versions & catalog.known_in(processor);
            }
            for requirement in requirements.clone() {
                versions = versions & requirement.versions_with(processor as u16);
            }
            !versions.is_empty()
        })
    }
}

impl Requirement<'_> {
    fn processors_with(self, version: Option<u16>) -> Parts {
        (self.alternatives.iter())
            .filter(|each| version.is_none_or(|version| within(each.versions, version)))
            .fold(Parts::NONE, |all, each| {
                all | Parts::in_ranges(each.processors)
            })
    }

    fn versions_with(self, processor: u16) -> Parts {
        (self.alternatives.iter())
            .filter(|each| within(each.processors, processor))
            .fold(Parts::NONE, |all, each| {
                all | Parts::in_ranges(each.versions)
            })
    }
}

impl fmt::Display for ImpossibleTarget {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self(target) = *self;
        let name =
            |names: &[&'static str], part: Option<u16>| names.get(usize::from(part?)).copied();
        let (processor, version) = target.catalog.map_or((None, None), |catalog| {
            (
                name(catalog.processors, target.processor),
                name(catalog.versions, target.version),
            )
        });
        match (processor, version) {
            (Some(processor), Some(version)) => write!(f, "{version} does not know {processor}")?,
            (Some(processor), None) => return write!(f, "no version knows {processor}"),
            (None, Some(version)) => return write!(f, "{version} knows no processor"),
            (None, None) => return f.write_str("no version knows any processor"),
        }
        if let Some((catalog, processor)) = target.catalog.zip(target.processor)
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
