//! Finds a change of one modifier that makes an instruction legal.

use core::fmt;

use super::descriptor::{Rule, Target};
use super::written::Written;
use super::{Modifier, ModifierSet, VerifyError};
use crate::words::write_alternatives;

/// A longer list helps nobody.
const MOST_LISTED: usize = 12;

impl<'a> Written<'a> {
    /// What would be legal, if the instruction breaks a rule and one slot can mend that. The error
    /// about a table says so itself.
    pub fn suggestion(self, target: Target) -> Option<impl fmt::Display + use<'a>> {
        let slots_where = |test: &dyn Fn(usize) -> bool| -> u32 {
            let slots = (0..self.instruction.slots.len()).filter(|&slot| test(slot));
            slots.map(|slot| 1 << slot).sum()
        };
        let likeliest = match self.verify(None).err()? {
            VerifyError::NotTaken { modifier, .. } => {
                slots_where(&|slot| self.modifier(slot) == Some(modifier))
            }
            VerifyError::Excluded { first, second, .. } => first.slots | second.slots,
            VerifyError::NotInTable { .. } => return None,
            _ => slots_where(&|slot| self.values[slot] == 0),
        };
        let is_legal = move |changed: &Written| changed.verify(target).is_ok();
        self.change_among(likeliest, is_legal)
            .or_else(|| self.change_among(!likeliest, is_legal))
    }

    /// Types come last, and are what a writer most often gets wrong, so the search starts there.
    fn change_among<F: Fn(&Written) -> bool + Copy>(
        self,
        slots: u32,
        is_legal: F,
    ) -> Option<Change<'a, F>> {
        let slots = (0..self.instruction.slots.len()).filter(|slot| slots >> slot & 1 == 1);
        let mut changes = slots.rev().map(|slot| Change {
            written: self,
            slot,
            is_legal,
        });
        changes.find(|change| change.legal_values().next().is_some())
    }
}

impl<'a> ModifierSet<'a> {
    /// How these modifiers could match the table that has `reason`, if one change does it.
    pub(super) fn nearest_row(&self, reason: &str) -> Option<impl fmt::Display + use<'a>> {
        let written = self.unpacked();
        let table = written.instruction.rules.iter().find(|rule| {
            matches!(rule, Rule::Table { reason: its, .. } if *its == reason)
                && written.breaks(rule)
        })?;
        written.change_among(self.slots, move |changed| !changed.breaks(table))
    }
}

struct Change<'a, F> {
    written: Written<'a>,
    slot: usize,
    is_legal: F,
}

impl<F: Fn(&Written) -> bool> Change<'_, F> {
    fn legal_values(&self) -> impl Iterator<Item = u16> + Clone {
        let values = self.written.instruction.slots[self.slot].values.iter();
        values.filter(|&value| {
            let mut changed = self.written;
            changed.values[self.slot] = value;
            (self.is_legal)(&changed)
        })
    }
}

impl<F: Fn(&Written) -> bool> fmt::Display for Change<'_, F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let present = self.written.modifier(self.slot);
        if let (Some(present), Some(0)) = (present, self.legal_values().next()) {
            return write!(f, "drop {present}");
        }
        let group = self.written.instruction.slots[self.slot].group;
        let modifiers = self
            .legal_values()
            .filter_map(|value| Modifier::new(group, value));
        f.write_str(if present.is_some() { "use " } else { "add " })?;
        if modifiers.clone().nth(MOST_LISTED).is_some() {
            f.write_str("for example ")?;
        }
        write_alternatives(f, modifiers.take(MOST_LISTED))?;
        present.map_or(Ok(()), |present| write!(f, " in place of {present}"))
    }
}
