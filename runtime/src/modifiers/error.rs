//! Why an instruction is illegal.

use core::fmt;

use super::descriptor::Gate;
use super::written::Written;
use super::{Modifier, ModifierSet};
use crate::excerpt::Excerpt;
use crate::operands::{Parameter, Signatures};
use crate::targets::descriptor::TargetId;
use crate::targets::{ImpossibleTarget, Requirement};
use crate::words::write_separated;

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
    /// The parts of the target do not go together.
    #[non_exhaustive]
    ImpossibleTarget {
        /// Which they are.
        target: ImpossibleTarget,
    },
    /// The instruction, with these modifiers, takes another number of operands.
    #[non_exhaustive]
    OperandCount {
        /// The instruction's name.
        instruction: &'a str,
        /// The lists that it takes; none if the spec does not describe its operands.
        expected: Signatures<'a>,
        /// How many it has.
        found: usize,
    },
    /// An operand is not of the kind that its place takes.
    #[non_exhaustive]
    OperandMismatch {
        /// Its position, from 0.
        position: usize,
        /// The place.
        expected: Parameter<'a>,
        /// The operand, in words.
        found: Excerpt,
    },
    /// The operands are right, but the target does not take one of them.
    #[non_exhaustive]
    OperandUnavailable {
        /// Its position, from 0.
        position: usize,
        /// The name of its place.
        name: &'a str,
        /// The operand, in words.
        found: Excerpt,
        /// The targets that would do.
        expected: Requirement<'a>,
        /// The spec's text, which may be empty.
        reason: &'a str,
    },
}

impl<'a> VerifyError<'a> {
    /// The spec's text for the rule, if it gives one.
    pub fn reason(&self) -> Option<&'a str> {
        match self {
            Self::NotTaken { .. }
            | Self::ImpossibleTarget { .. }
            | Self::OperandCount { .. }
            | Self::OperandMismatch { .. } => None,
            Self::OperandUnavailable { reason, .. } => {
                Some(*reason).filter(|text| !text.is_empty())
            }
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
                write!(f, "{instruction} does not take {modifier}")?;
                let role = modifier.role_description();
                role.map_or(Ok(()), |role| write!(f, " as {role}"))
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
                )?;
                let change = modifiers.nearest_row(reason);
                change.map_or(Ok(()), |change| write!(f, "; {change}"))
            }
            Self::Unavailable { needs } => write_separated(f, needs.clone(), "; "),
            Self::ImpossibleTarget { target } => target.fmt(f),
            Self::OperandCount {
                instruction,
                expected,
                ..
            } if expected.clone().next().is_none() => {
                write!(
                    f,
                    "the spec describes no operands for {instruction} with these modifiers"
                )
            }
            Self::OperandCount {
                instruction,
                expected,
                found,
            } => {
                let plural = if *found == 1 { "" } else { "s" };
                write!(
                    f,
                    "{instruction} takes {expected} here, not {found} operand{plural}"
                )
            }
            Self::OperandMismatch {
                expected, found, ..
            } => {
                let (name, kind) = (expected.name(), expected.kind());
                write!(f, "the operand `{name}` must be {kind}, not {found}")
            }
            Self::OperandUnavailable {
                name,
                found,
                expected,
                ..
            } => {
                write!(f, "{found} as the operand `{name}` needs {expected}")?;
                self.reason()
                    .map_or(Ok(()), |reason| write!(f, ": {reason}"))
            }
        }
    }
}

impl core::error::Error for VerifyError<'_> {}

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
    /// The [bits](gates_that_bind) of the gates that are left to list.
    unmet: u64,
    next_gate: usize,
}

/// Each with its position and a bit. From the 64th on they share one, which can only list too much.
fn gates_that_bind<'a>(
    written: &Written<'a>,
) -> impl Iterator<Item = (u64, (usize, &'a Gate<'a>))> {
    let gates = written.instruction.gates.iter().enumerate();
    let bits = (0_u32..).map(|index| 1 << index.min(63));
    bits.zip(gates.filter(|(_, gate)| written.holds(&gate.when)))
}

impl<'a> TargetNeeds<'a> {
    /// If `target` can meet each need, but not all together, every one is listed.
    pub(super) fn new(written: Written<'a>, target: &TargetId) -> Self {
        let unmet = gates_that_bind(&written)
            .filter(|(_, (_, gate))| !target.meets_one(gate.targets))
            .fold(0, |bits, (bit, _)| bits | bit);
        Self {
            written,
            unmet: if unmet == 0 { u64::MAX } else { unmet },
            next_gate: 0,
        }
    }
}

impl<'a> Iterator for TargetNeeds<'a> {
    type Item = TargetNeed<'a>;

    fn next(&mut self) -> Option<TargetNeed<'a>> {
        let written = &self.written;
        let (_, (position, gate)) = gates_that_bind(written)
            .find(|&(bit, (position, _))| position >= self.next_gate && self.unmet & bit != 0)?;
        self.next_gate = position + 1;
        Some(TargetNeed {
            modifiers: written.select(written.cause(&gate.when)),
            expected: gate.targets,
            reason: Some(gate.reason).filter(|reason| !reason.is_empty()),
        })
    }
}

impl fmt::Debug for TargetNeeds<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.clone()).finish()
    }
}
