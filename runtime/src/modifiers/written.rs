//! One instruction with its modifiers, whatever its Rust type.

use core::fmt;

use super::condition::Condition;
use super::descriptor::{Instruction, MAX_SLOTS};

/// An instruction with a value for each slot. It displays with its modifiers in the spec's order.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct Written<'a> {
    /// The instruction.
    pub instruction: &'a Instruction<'a>,
    /// Zero past its slots.
    pub values: [u16; MAX_SLOTS],
}

impl<'a> Written<'a> {
    /// The instruction with no modifier.
    #[inline]
    pub const fn new(instruction: &'a Instruction<'a>) -> Self {
        Self {
            instruction,
            values: [0; MAX_SLOTS],
        }
    }

    /// Most conditions are one test, which this keeps out of the recursive call.
    #[inline(always)]
    pub(crate) fn holds(&self, condition: &Condition) -> bool {
        match *condition {
            Condition::In(slot, values) => values.contains(self.values[usize::from(slot)]),
            Condition::All([]) => true,
            Condition::All(parts) => !self.some_part_is(false, parts),
            Condition::Any(parts) => self.some_part_is(true, parts),
        }
    }

    #[inline(never)]
    fn some_part_is(&self, wanted: bool, parts: &[Condition]) -> bool {
        parts.iter().any(|part| self.holds(part) == wanted)
    }
}

impl fmt::Display for Written<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.instruction.name)?;
        for (slot, &value) in self.instruction.slots.iter().zip(&self.values) {
            if let Some(index) = usize::from(value).checked_sub(1) {
                write!(f, ".{}", slot.group.members[index].name)?;
            }
        }
        Ok(())
    }
}

impl fmt::Debug for Written<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl PartialEq for Written<'_> {
    fn eq(&self, other: &Self) -> bool {
        core::ptr::eq(self.instruction, other.instruction) && self.values == other.values
    }
}

impl Eq for Written<'_> {}
