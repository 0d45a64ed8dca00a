//! Instructions as generated code and tdgen describe them.
//!
//! An instruction is given as one *value* for each slot: 0 if the group is absent, or else the
//! modifier's position in the group plus one. A set of values is a mask with the bit `1 << value`.

use core::fmt;

pub use self::Condition::{All, Any, In};
pub use super::legalize::legalize;
pub use super::parse::{parse, select};
use super::set::Written;
pub use super::verify::verify;
use crate::targets::Requirement;
use crate::targets::descriptor::TargetId;

/// The target to check gates for, if any.
pub type Target = Option<TargetId>;

/// The most groups that an instruction can take.
pub const MAX_SLOTS: usize = 24;
/// The most of those that can be hints. `legalize` may try every subset of them.
pub const MAX_HINTS: usize = 12;
/// The most modifiers that a group can have.
pub const MAX_MEMBERS: usize = 63;

/// A modifier of a group.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Member<'a> {
    /// Without the dot.
    pub name: &'a str,
    /// The operand that comes and goes with it.
    pub operand: Option<&'a str>,
}

/// Makes a [`Member`].
pub const fn member<'a>(name: &'a str, operand: Option<&'a str>) -> Member<'a> {
    Member { name, operand }
}

/// Modifiers of which at most one is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Group<'a> {
    /// The def's name.
    pub name: &'a str,
    /// A phrase for messages.
    pub description: &'a str,
    /// Its modifiers.
    pub members: &'a [Member<'a>],
}

/// Makes a [`Group`].
pub const fn group<'a>(
    name: &'a str,
    description: &'a str,
    members: &'a [Member<'a>],
) -> Group<'a> {
    Group {
        name,
        description,
        members,
    }
}

/// A group as one instruction takes it.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Slot<'a> {
    /// The whole group.
    pub group: &'a Group<'a>,
    /// The values that the instruction allows; without 0 if the group is mandatory.
    pub values: u64,
}

/// Makes a [`Slot`].
pub const fn slot<'a>(group: &'a Group<'a>, values: u64) -> Slot<'a> {
    Slot { group, values }
}

impl<'a> Slot<'a> {
    /// The modifiers of the group that the instruction allows.
    pub fn taken(&self) -> impl Iterator<Item = &'a Member<'a>> + use<'a> {
        let (values, members) = (self.values, (1..).zip(self.group.members));
        members
            .filter(move |(value, _)| values >> value & 1 == 1)
            .map(|(_, member)| member)
    }
}

/// A test of an instruction's values. Negations are folded into the masks.
#[derive(Clone, Copy, Debug)]
pub enum Condition<'a> {
    /// The slot at this position has one of these values.
    In(u8, u64),
    /// Every one holds.
    All(&'a [Condition<'a>]),
    /// At least one holds.
    Any(&'a [Condition<'a>]),
}

/// What an instruction's modifiers must satisfy on every target.
#[derive(Clone, Copy, Debug)]
pub enum Rule<'a> {
    /// The two never hold together.
    Excludes {
        /// One side.
        first: Condition<'a>,
        /// The other.
        second: Condition<'a>,
        /// The spec's text.
        reason: &'a str,
    },
    /// One implies the other.
    Needs {
        /// When the rule applies.
        when: Condition<'a>,
        /// What must then hold.
        needed: Condition<'a>,
        /// `needed` in words.
        expected: &'a str,
        /// The spec's text.
        reason: &'a str,
    },
    /// Some slots match a row.
    Table {
        /// The positions of the slots.
        columns: &'a [u8],
        /// A mask for each column.
        rows: &'a [&'a [u64]],
        /// The spec's text.
        reason: &'a str,
    },
}

/// Makes a [`Rule::Excludes`].
pub const fn excludes<'a>(
    first: Condition<'a>,
    second: Condition<'a>,
    reason: &'a str,
) -> Rule<'a> {
    Rule::Excludes {
        first,
        second,
        reason,
    }
}

/// Makes a [`Rule::Needs`].
pub const fn needs<'a>(
    when: Condition<'a>,
    needed: Condition<'a>,
    expected: &'a str,
    reason: &'a str,
) -> Rule<'a> {
    Rule::Needs {
        when,
        needed,
        expected,
        reason,
    }
}

/// Makes a [`Rule::Table`].
pub const fn table<'a>(columns: &'a [u8], rows: &'a [&'a [u64]], reason: &'a str) -> Rule<'a> {
    Rule::Table {
        columns,
        rows,
        reason,
    }
}

/// What some modifiers need of the target.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Gate<'a> {
    /// When the gate applies.
    pub when: Condition<'a>,
    /// The targets that pass it.
    pub targets: Requirement<'a>,
    /// The spec's text, which may be empty.
    pub reason: &'a str,
}

/// Makes a [`Gate`].
pub const fn gate<'a>(when: Condition<'a>, targets: Requirement<'a>, reason: &'a str) -> Gate<'a> {
    Gate {
        when,
        targets,
        reason,
    }
}

/// An instruction and its rules.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Instruction<'a> {
    /// What stands before the modifiers.
    pub name: &'a str,
    /// In the order of printing.
    pub slots: &'a [Slot<'a>],
    /// The positions of the slots that may be dropped, from the least preferred.
    pub hints: &'a [u8],
    /// In the order of checking.
    pub rules: &'a [Rule<'a>],
    /// Checked after the rules.
    pub gates: &'a [Gate<'a>],
}

/// Makes an [`Instruction`].
pub const fn instruction<'a>(
    name: &'a str,
    slots: &'a [Slot<'a>],
    hints: &'a [u8],
    rules: &'a [Rule<'a>],
    gates: &'a [Gate<'a>],
) -> Instruction<'a> {
    Instruction {
        name,
        slots,
        hints,
        rules,
        gates,
    }
}

/// Writes the instruction with its modifiers in the spec's order.
pub fn display(
    instruction: &Instruction,
    values: &[u8],
    f: &mut fmt::Formatter<'_>,
) -> fmt::Result {
    f.write_str(instruction.name)?;
    let all = Written::new(instruction, values).select(u32::MAX);
    all.iter()
        .try_for_each(|modifier| write!(f, ".{}", modifier.name()))
}

/// The variant that `value` stands for, given all of a group's.
#[inline]
pub fn variant<T: Copy>(all: &[T], value: u8) -> Option<T> {
    all.get(usize::from(value).checked_sub(1)?).copied()
}
