//! Why an instruction is illegal.

use core::fmt;

use super::set::Written;
use super::{Modifier, ModifierSet};
use crate::targets::Requirement;
use crate::targets::descriptor::TargetId;

/// Why an instruction is illegal.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum VerifyError<'a> {
    /// The instruction takes other modifiers of this group, but not this one.
    #[non_exhaustive]
    NotTaken {
        /// The instruction's name.
        instruction: &'a str,
        /// What it does not take.
        modifier: Modifier<'a>,
    },
    /// Some modifiers exclude others.
    #[non_exhaustive]
    Excluded {
        /// Those on the first side of the rule.
        first: ModifierSet<'a>,
        /// Those on the second side.
        second: ModifierSet<'a>,
        /// The spec's text.
        reason: &'a str,
    },
    /// Some modifiers need others.
    #[non_exhaustive]
    Lacking {
        /// Those that are there.
        modifiers: ModifierSet<'a>,
        /// What they need, in words.
        expected: &'a str,
        /// The spec's text.
        reason: &'a str,
    },
    /// Some modifiers match no row of a table.
    #[non_exhaustive]
    NotInTable {
        /// Those in the table's columns.
        modifiers: ModifierSet<'a>,
        /// The spec's text.
        reason: &'a str,
    },
    /// The instruction breaks no rule, but the target lacks it.
    #[non_exhaustive]
    Unavailable {
        /// Everything that the target falls short of; never empty.
        needs: TargetNeeds<'a>,
    },
}

impl<'a> VerifyError<'a> {
    /// The spec's text for the rule, if it gives one.
    pub fn reason(&self) -> Option<&'a str> {
        match self {
            Self::NotTaken { .. } => None,
            Self::Excluded { reason, .. }
            | Self::Lacking { reason, .. }
            | Self::NotInTable { reason, .. } => Some(reason),
            Self::Unavailable { needs } => needs.clone().find_map(|need| need.reason),
        }
    }
}

impl fmt::Display for VerifyError<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NotTaken {
                instruction,
                modifier,
            } => {
                write!(f, "{instruction} does not take {modifier}")
            }
            Self::Excluded {
                first,
                second,
                reason,
            } => {
                write!(f, "{first} cannot go with {second}: {reason}")
            }
            Self::Lacking {
                modifiers,
                expected,
                reason,
            } => {
                write!(f, "{modifiers} needs {expected}: {reason}")
            }
            Self::NotInTable { modifiers, reason } => {
                write!(
                    f,
                    "{modifiers} is not a form of {}: {reason}",
                    modifiers.instruction()
                )
            }
            Self::Unavailable { needs } => write_separated(needs.clone(), f),
        }
    }
}

impl core::error::Error for VerifyError<'_> {}

pub(super) fn write_separated(
    items: impl Iterator<Item: fmt::Display>,
    f: &mut fmt::Formatter<'_>,
) -> fmt::Result {
    for (index, item) in items.enumerate() {
        write!(f, "{}{item}", if index == 0 { "" } else { "; " })?;
    }
    Ok(())
}

/// What some modifiers need of a target that falls short of it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TargetNeed<'a> {
    /// The modifiers; none if it is the instruction itself that has the need.
    pub modifiers: ModifierSet<'a>,
    /// The targets that would do.
    pub expected: Requirement<'a>,
    /// The spec's text, if it gives one.
    pub reason: Option<&'a str>,
}

impl fmt::Display for TargetNeed<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} needs {}", self.modifiers, self.expected)?;
        self.reason.map_or(Ok(()), |reason| write!(f, ": {reason}"))
    }
}

/// An iterator over the needs of one instruction that one target does not meet.
#[derive(Clone, PartialEq, Eq)]
pub struct TargetNeeds<'a> {
    written: Written<'a>,
    target: TargetId,
    next_gate: usize,
}

impl<'a> TargetNeeds<'a> {
    pub(super) fn new(written: Written<'a>, target: TargetId) -> Self {
        Self {
            written,
            target,
            next_gate: 0,
        }
    }
}

impl<'a> Iterator for TargetNeeds<'a> {
    type Item = TargetNeed<'a>;

    fn next(&mut self) -> Option<TargetNeed<'a>> {
        let written = &self.written;
        while let Some(gate) = written.instruction.gates.get(self.next_gate) {
            self.next_gate += 1;
            if written.holds(&gate.when) && !gate.targets.is_met_by(self.target) {
                return Some(TargetNeed {
                    modifiers: written.select(written.cause(&gate.when)),
                    expected: gate.targets,
                    reason: Some(gate.reason).filter(|reason| !reason.is_empty()),
                });
            }
        }
        None
    }
}

impl fmt::Debug for TargetNeeds<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.clone()).finish()
    }
}
