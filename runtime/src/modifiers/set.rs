//! Modifiers as errors and reports name them.

use core::fmt;

use super::descriptor::{Group, Instruction, MAX_SLOTS, Member};

/// A modifier of any group. It displays with its dot.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Modifier<'a> {
    group: &'a Group<'a>,
    member: &'a Member<'a>,
}

impl<'a> Modifier<'a> {
    pub(super) fn new(group: &'a Group<'a>, value: u8) -> Option<Self> {
        let member = group.members.get(usize::from(value).checked_sub(1)?)?;
        Some(Self { group, member })
    }

    /// Its spelling without the dot, which its group's `from_name` takes.
    pub const fn name(self) -> &'a str {
        self.member.name
    }

    /// The name of its group's def.
    pub const fn group(self) -> &'a str {
        self.group.name
    }

    /// What the spec calls the operand that an instruction has only with this modifier.
    pub const fn operand(self) -> Option<&'a str> {
        self.member.operand
    }
}

impl fmt::Display for Modifier<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, ".{}", self.name())
    }
}

impl fmt::Debug for Modifier<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// An instruction with a value for each slot.
#[derive(Clone, Copy)]
pub(super) struct Written<'a> {
    pub(super) instruction: &'a Instruction<'a>,
    pub(super) values: [u8; MAX_SLOTS],
}

impl<'a> Written<'a> {
    #[inline]
    pub(super) fn new(instruction: &'a Instruction<'a>, given: &[u8]) -> Self {
        let mut values = [0; MAX_SLOTS];
        values[..given.len()].copy_from_slice(given);
        Self {
            instruction,
            values,
        }
    }

    /// Whether the value of `slot` is in `mask`.
    #[inline]
    pub(super) fn has(&self, slot: u8, mask: u64) -> bool {
        mask >> self.values[usize::from(slot)] & 1 == 1
    }

    pub(super) fn modifier(&self, slot: usize) -> Option<Modifier<'a>> {
        Modifier::new(self.instruction.slots[slot].group, self.values[slot])
    }

    /// The part of the instruction in `slots`, a mask of positions.
    pub(super) fn select(mut self, slots: u32) -> ModifierSet<'a> {
        for slot in (0..MAX_SLOTS).filter(|slot| slots >> slot & 1 == 0) {
            self.values[slot] = 0;
        }
        ModifierSet {
            written: self,
            slots,
        }
    }
}

impl PartialEq for Written<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.instruction.name == other.instruction.name && self.values == other.values
    }
}

impl Eq for Written<'_> {}

/// The part of an instruction that makes a rule apply.
///
/// It displays as its modifiers, followed by the groups whose absence counts: `.add.f32 without a
/// vector size`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct ModifierSet<'a> {
    written: Written<'a>,
    slots: u32,
}

impl<'a> ModifierSet<'a> {
    /// The name of the instruction.
    pub const fn instruction(&self) -> &'a str {
        self.written.instruction.name
    }

    /// The modifiers, in the spec's order.
    pub fn iter(&self) -> impl Iterator<Item = Modifier<'a>> + use<'a> {
        let written = self.written;
        (0..written.instruction.slots.len()).filter_map(move |slot| written.modifier(slot))
    }
}

impl fmt::Display for ModifierSet<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.iter().next().is_none() {
            f.write_str(self.instruction())?;
        }
        self.iter()
            .try_for_each(|modifier| write!(f, "{modifier}"))?;
        let mut joint = "without";
        for (position, slot) in self.written.instruction.slots.iter().enumerate() {
            if self.slots >> position & 1 == 1 && self.written.values[position] == 0 {
                write!(f, " {joint} {}", slot.group.description)?;
                joint = "or";
            }
        }
        Ok(())
    }
}

impl fmt::Debug for ModifierSet<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
