//! Instructions as generated code and tdgen describe them.

use super::condition::{Condition, Values};
use crate::operands::descriptor::Signature;
use crate::targets::Requirement;
use crate::targets::descriptor::TargetId;

/// The target to check gates for, if any.
pub type Target = Option<TargetId>;

/// The most groups that an instruction can take.
pub const MAX_SLOTS: usize = 24;
/// The most of those that can be hints. `legalize` may try every subset of them.
pub const MAX_HINTS: usize = 12;
/// The most of those that can be [large](Group::is_large). Errors have room for no more.
pub const MAX_LARGE_SLOTS: usize = 12;
/// The most modifiers that a group can have.
pub const MAX_MEMBERS: usize = u16::MAX as usize;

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
    /// If this is a role, the name of the group whose modifiers fill it.
    pub role_of: Option<&'a str>,
}

impl Group<'_> {
    /// Whether its values need two bytes.
    pub const fn is_large(&self) -> bool {
        self.members.len() > u8::MAX as usize
    }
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
        role_of: None,
    }
}

/// Makes a [`Group`] that is a role of another.
pub const fn role<'a>(
    name: &'a str,
    description: &'a str,
    members: &'a [Member<'a>],
    of: &'a str,
) -> Group<'a> {
    Group {
        role_of: Some(of),
        ..group(name, description, members)
    }
}

/// A group as one instruction takes it.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Slot<'a> {
    /// The whole group.
    pub group: &'a Group<'a>,
    /// The values that the instruction allows; without 0 if the group is mandatory.
    pub values: Values<'a>,
    /// The other slots that are roles of the same group, as a mask of positions.
    pub siblings: u32,
}

/// Makes a [`Slot`].
pub const fn slot<'a>(group: &'a Group<'a>, values: Values<'a>, siblings: u32) -> Slot<'a> {
    Slot {
        group,
        values,
        siblings,
    }
}

impl<'a> Slot<'a> {
    /// Whether the instruction always has a modifier here.
    pub fn is_mandatory(&self) -> bool {
        !self.values.contains(0)
    }

    /// The modifiers of the group that the instruction allows.
    pub fn taken(&self) -> impl Iterator<Item = &'a Member<'a>> + use<'a> {
        let members = self.group.members;
        let values = self.values.iter();
        values.filter_map(|value| members.get(usize::from(value).checked_sub(1)?))
    }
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
        /// A mask for each column. The masks of the values from 64 on follow, and so on.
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

/// Words that the parser drops only in some instructions, or in some places.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Tolerance<'a> {
    /// What must hold of the whole instruction.
    pub when: Condition<'a>,
    /// The words.
    pub words: &'a [&'a str],
    /// What must hold of the modifiers that are written before the word.
    pub after: Condition<'a>,
}

/// Makes a [`Tolerance`].
pub const fn tolerance<'a>(
    when: Condition<'a>,
    words: &'a [&'a str],
    after: Condition<'a>,
) -> Tolerance<'a> {
    Tolerance { when, words, after }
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
    /// The slots that must agree throughout a function, each with the spec's reason.
    pub uniform: &'a [(u8, &'a str)],
    /// Words that the parser drops where no slot has room for them.
    pub ignored: &'a [&'a str],
    /// More such words, each list with its conditions.
    pub tolerances: &'a [Tolerance<'a>],
    /// Modifiers that may be written again.
    pub repeatable: &'a [&'a str],
    /// Its lists of operands; none if the spec does not describe them.
    pub signatures: &'a [Signature<'a>],
}

/// Makes an [`Instruction`] without operands.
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
        uniform: &[],
        ignored: &[],
        tolerances: &[],
        repeatable: &[],
        signatures: &[],
    }
}

impl<'a> Instruction<'a> {
    /// This instruction with the words that its parser drops.
    pub const fn dropping(self, ignored: &'a [&'a str], repeatable: &'a [&'a str]) -> Self {
        Self {
            ignored,
            repeatable,
            ..self
        }
    }

    /// This instruction with the words that its parser drops under conditions.
    pub const fn tolerating(self, tolerances: &'a [Tolerance<'a>]) -> Self {
        Self { tolerances, ..self }
    }

    /// This instruction with what only a form has.
    pub const fn with_operands(
        self,
        uniform: &'a [(u8, &'a str)],
        signatures: &'a [Signature<'a>],
    ) -> Self {
        Self {
            uniform,
            signatures,
            ..self
        }
    }
}

/// The variant that `value` stands for, given all of a group's.
#[inline]
pub fn variant<T: Copy>(all: &[T], value: u16) -> Option<T> {
    all.get(usize::from(value).checked_sub(1)?).copied()
}
