//! What an intrinsic or an instruction needs of its target.
//!
//! The `Target`, `TargetSet`, `Processor`, `Version` and `Feature` types are generated, since a spec declares them.

pub(crate) mod bits;
pub(crate) mod catalog;
pub(crate) mod check;
pub(crate) mod descriptor;
pub(crate) mod features;
pub(crate) mod parse;
pub(crate) mod set;
mod words;

use core::fmt;

pub use check::ImpossibleTarget;
pub(crate) use check::Unmet;
use descriptor::{Alternative, TargetId};
pub use parse::{ParseTargetError, QuotedName};

/// A set of targets.
///
/// It displays as what a target must be, to follow the word "needs":
/// `sm_90 or later with ptx80 or later`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Requirement<'a> {
    description: &'a str,
    alternatives: &'a [Alternative<'a>],
}

impl Requirement<'_> {
    /// What every target meets.
    pub const ALWAYS: Requirement<'static> =
        descriptor::requirement("any target", &[Alternative::EVERY_TARGET]);

    /// What no target meets.
    pub const NEVER: Requirement<'static> =
        descriptor::requirement("a target that the spec does not declare", &[]);

    /// Whether `target` is in the set. An [impossible one](ImpossibleTarget) is in no set.
    ///
    /// A target that leaves out its processor or its version is in it if some possible choice for
    /// that part would be.
    #[inline]
    pub fn is_met_by(self, target: impl Into<TargetId>) -> bool {
        target.into().meets(core::iter::once(self))
    }
}

impl fmt::Display for Requirement<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.description)
    }
}

impl fmt::Debug for Requirement<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Requirement")
            .field(&self.description)
            .finish()
    }
}
