//! Checks an instruction against its rules.

use super::descriptor::{Condition, Instruction, Rule};
use super::set::Written;
use super::{TargetNeeds, VerifyError};
use crate::targets::descriptor::TargetId;

/// Reports the first check that fails. With no `target`, gates are not checked.
pub fn verify<'a>(
    instruction: &'a Instruction<'a>,
    values: &[u8],
    target: Option<TargetId>,
) -> Result<(), VerifyError<'a>> {
    Written::new(instruction, values).verify(target)
}

impl<'a> Written<'a> {
    pub(super) fn verify(&self, target: Option<TargetId>) -> Result<(), VerifyError<'a>> {
        self.verify_slots()?;
        if let Some(rule) = self.instruction.rules.iter().find(|rule| self.breaks(rule)) {
            return Err(self.explain(rule));
        }
        self.verify_gates(target)
    }

    pub(super) fn verify_slots(&self) -> Result<(), VerifyError<'a>> {
        for (position, slot) in (0..).zip(self.instruction.slots) {
            if !self.has(position, slot.values) {
                // Neither the generated types nor the parser can leave out a mandatory group.
                if let Some(modifier) = self.modifier(position.into()) {
                    let instruction = self.instruction.name;
                    return Err(VerifyError::NotTaken {
                        instruction,
                        modifier,
                    });
                }
            }
        }
        Ok(())
    }

    pub(super) fn verify_gates(&self, target: Option<TargetId>) -> Result<(), VerifyError<'a>> {
        match target.map(|target| TargetNeeds::new(*self, target)) {
            Some(needs) if needs.clone().next().is_some() => {
                Err(VerifyError::Unavailable { needs })
            }
            _ => Ok(()),
        }
    }

    #[inline]
    pub(super) fn breaks(&self, rule: &Rule) -> bool {
        match rule {
            Rule::Excludes { first, second, .. } => self.holds(first) && self.holds(second),
            Rule::Needs { when, needed, .. } => self.holds(when) && !self.holds(needed),
            Rule::Table { columns, rows, .. } => !rows.iter().any(|row| {
                columns
                    .iter()
                    .zip(*row)
                    .all(|(&slot, &mask)| self.has(slot, mask))
            }),
        }
    }

    #[cold]
    pub(super) fn explain(&self, broken: &Rule<'a>) -> VerifyError<'a> {
        match *broken {
            Rule::Excludes {
                first,
                second,
                reason,
            } => VerifyError::Excluded {
                first: self.select(self.cause(&first)),
                second: self.select(self.cause(&second)),
                reason,
            },
            Rule::Needs {
                when,
                expected,
                reason,
                ..
            } => VerifyError::Lacking {
                modifiers: self.select(self.cause(&when)),
                expected,
                reason,
            },
            Rule::Table {
                columns, reason, ..
            } => VerifyError::NotInTable {
                modifiers: self.select(columns.iter().fold(0, |slots, slot| slots | 1 << slot)),
                reason,
            },
        }
    }

    /// Most conditions are one test, which this keeps out of the recursive call.
    #[inline]
    pub(super) fn holds(&self, condition: &Condition) -> bool {
        match *condition {
            Condition::In(slot, mask) => self.has(slot, mask),
            Condition::All(parts) => !self.some_part_is(false, parts),
            Condition::Any(parts) => self.some_part_is(true, parts),
        }
    }

    fn some_part_is(&self, wanted: bool, parts: &[Condition]) -> bool {
        parts.iter().any(|part| self.holds(part) == wanted)
    }

    /// The slots that make `condition` hold, as a mask of positions.
    pub(super) fn cause(&self, condition: &Condition) -> u32 {
        match *condition {
            Condition::In(slot, _) => 1 << slot,
            Condition::All(parts) => parts.iter().fold(0, |slots, part| slots | self.cause(part)),
            Condition::Any(parts) => parts
                .iter()
                .find(|part| self.holds(part))
                .map_or(0, |part| self.cause(part)),
        }
    }
}
