//! Modifiers as errors and reports name them.

use core::fmt;

use super::descriptor::{Group, Instruction, MAX_LARGE_SLOTS, MAX_SLOTS, Member};
use super::written::Written;

/// A modifier of any group. It displays with its dot.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Modifier<'a> {
    group: &'a Group<'a>,
    member: &'a Member<'a>,
}

impl<'a> Modifier<'a> {
    pub(super) fn new(group: &'a Group<'a>, value: u16) -> Option<Self> {
        let member = group.members.get(usize::from(value).checked_sub(1)?)?;
        Some(Self { group, member })
    }

    /// Its spelling without the dot, which its group's `from_name` takes.
    pub const fn name(self) -> &'a str {
        self.member.name
    }

    /// The name of its group's def.
    pub const fn group(self) -> &'a str {
        match self.group.role_of {
            Some(group) => group,
            None => self.group.name,
        }
    }

    /// The name of the def of the role that it fills, if it fills one.
    pub const fn role(self) -> Option<&'a str> {
        match self.group.role_of {
            Some(_) => Some(self.group.name),
            None => None,
        }
    }

    /// Its role in words.
    pub(super) fn role_description(self) -> Option<&'a str> {
        self.role().map(|_| self.group.description)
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

impl<'a> Written<'a> {
    pub(super) fn modifier(&self, slot: usize) -> Option<Modifier<'a>> {
        Modifier::new(self.instruction.slots[slot].group, self.values[slot])
    }

    /// Its modifiers, in the spec's order.
    pub fn modifiers(self) -> impl Iterator<Item = Modifier<'a>> {
        (0..self.instruction.slots.len()).filter_map(move |slot| self.modifier(slot))
    }

    /// Those that must agree throughout a function, each with the spec's reason.
    pub fn uniform_modifiers(self) -> impl Iterator<Item = (Modifier<'a>, &'a str)> {
        let uniform = self.instruction.uniform.iter();
        uniform.filter_map(move |&(slot, reason)| Some((self.modifier(slot.into())?, reason)))
    }

    /// The part of the instruction in `slots`, a mask of positions.
    pub(crate) fn select(&self, slots: u32) -> ModifierSet<'a> {
        let mut packed = [0; MAX_SLOTS + MAX_LARGE_SLOTS];
        let bytes = selected(self.instruction, slots)
            .flat_map(|(slot, width)| self.values[slot].to_le_bytes().into_iter().take(width));
        packed
            .iter_mut()
            .zip(bytes)
            .for_each(|(to, byte)| *to = byte);
        ModifierSet {
            instruction: self.instruction,
            slots,
            packed,
        }
    }
}

/// The positions in `slots`, each with the bytes that its value takes.
fn selected<'a>(
    instruction: &'a Instruction<'a>,
    slots: u32,
) -> impl Iterator<Item = (usize, usize)> {
    let all = instruction.slots.iter().enumerate();
    all.filter(move |(position, _)| slots >> position & 1 == 1)
        .map(|(position, slot)| (position, 1 + usize::from(slot.group.is_large())))
}

/// The part of an instruction that makes a rule apply.
///
/// It displays as its modifiers, followed by the groups whose absence counts: `.add.f32 without a
/// vector size`.
#[derive(Clone, Copy)]
pub struct ModifierSet<'a> {
    instruction: &'a Instruction<'a>,
    pub(super) slots: u32,
    /// The values of those slots. Unpacked, two sets would make an error that clippy finds too large.
    packed: [u8; MAX_SLOTS + MAX_LARGE_SLOTS],
}

impl<'a> ModifierSet<'a> {
    /// The name of the instruction.
    pub const fn instruction(&self) -> &'a str {
        self.instruction.name
    }

    /// The modifiers, in the spec's order.
    pub fn iter(&self) -> impl Iterator<Item = Modifier<'a>> + use<'a> {
        self.unpacked().modifiers()
    }

    pub(crate) fn unpacked(&self) -> Written<'a> {
        let (mut written, mut bytes) = (Written::new(self.instruction), self.packed.iter());
        for (slot, width) in selected(self.instruction, self.slots) {
            let shifted = bytes.by_ref().take(width).zip([0, 8]);
            written.values[slot] = shifted.map(|(&byte, shift)| u16::from(byte) << shift).sum();
        }
        written
    }
}

impl PartialEq for ModifierSet<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.slots == other.slots && self.unpacked() == other.unpacked()
    }
}

impl Eq for ModifierSet<'_> {}

impl fmt::Display for ModifierSet<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.iter().next().is_none() {
            f.write_str(self.instruction())?;
        }
        self.iter()
            .try_for_each(|modifier| write!(f, "{modifier}"))?;
        let (mut joint, written) = ("without", self.unpacked());
        for (position, slot) in self.instruction.slots.iter().enumerate() {
            if self.slots >> position & 1 == 1 && written.values[position] == 0 {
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
