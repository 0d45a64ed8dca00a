//! Checks an instruction against its rules.

use super::condition::Condition;
use super::descriptor::{Rule, Target};
use super::written::Written;
use super::{TargetNeeds, VerifyError};
use crate::targets::Requirement;

impl<'a> Written<'a> {
    /// Reports the first check that fails. With no `target`, gates are not checked.
    pub fn verify(&self, target: Target) -> Result<(), VerifyError<'a>> {
        self.verify_slots()?;
        if let Some(rule) = self.instruction.rules.iter().find(|rule| self.breaks(rule)) {
            return Err(self.explain(rule));
        }
        self.verify_gates(&target)
    }

    /// What the instruction and its modifiers need of the target.
    #[inline]
    pub fn needs(&self) -> impl Iterator<Item = Requirement<'a>> + Clone {
        let gates = self.instruction.gates.iter();
        gates.filter_map(move |gate| self.holds(&gate.when).then_some(gate.targets))
    }

    pub(super) fn verify_slots(&self) -> Result<(), VerifyError<'a>> {
        for (position, (slot, &value)) in
            self.instruction.slots.iter().zip(&self.values).enumerate()
        {
            if !slot.values.contains(value) {
                // Neither the generated types nor the parser can leave out a mandatory group.
                if let Some(modifier) = self.modifier(position) {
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

    pub(crate) fn verify_gates(&self, target: &Target) -> Result<(), VerifyError<'a>> {
        let Some(target) = target else { return Ok(()) };
        if target.meets(self.needs()) {
            return Ok(());
        }
        Err(match target.verify() {
            Err(target) => VerifyError::ImpossibleTarget { target },
            Ok(()) => VerifyError::Unavailable {
                needs: TargetNeeds::new(*self, target),
            },
        })
    }

    #[inline]
    pub(super) fn breaks(&self, rule: &Rule) -> bool {
        match rule {
            Rule::Excludes { first, second, .. } => self.holds(first) && self.holds(second),
            Rule::Needs { when, needed, .. } => self.holds(when) && !self.holds(needed),
            Rule::Table { columns, rows, .. } => !rows.iter().any(|row| {
                columns.iter().enumerate().all(|(column, &slot)| {
                    let value = usize::from(self.values[usize::from(slot)]);
                    let mask = row.get(value / 64 * columns.len() + column);
                    mask.is_some_and(|mask| mask >> (value % 64) & 1 == 1)
                })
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
