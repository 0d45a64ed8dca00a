//! The entry points of format 1, in which a slot's value is a byte and a set of values one word.

use core::fmt;

use super::condition::{Condition, Values};
use super::descriptor::{self, Group, Instruction, Slot, Target};
use super::written::Written;
use super::{DroppedHints, ParseError, VerifyError};

/// The most modifiers that a group can have.
pub const MAX_MEMBERS: usize = 63;

/// Makes a [`Slot`].
pub const fn slot<'a>(group: &'a Group<'a>, values: u64) -> Slot<'a> {
    descriptor::slot(group, Values::Small(values), 0)
}

/// Makes a [`Condition::In`].
#[allow(non_snake_case, reason = "in format 1 it is the variant itself")]
pub const fn In<'a>(slot: u8, values: u64) -> Condition<'a> {
    Condition::In(slot, Values::Small(values))
}

/// Reports the first check that fails. With no `target`, gates are not checked.
pub fn verify<'a>(
    instruction: &'a Instruction<'a>,
    values: &[u8],
    target: Target,
) -> Result<(), VerifyError<'a>> {
    widen(instruction, values).verify(target)
}

/// Clears the fewest hints in `values` that make the instruction legal, or leaves them as they are.
pub fn legalize<'a>(
    instruction: &'a Instruction<'a>,
    values: &mut [u8],
    target: Target,
) -> Result<DroppedHints<'a>, VerifyError<'a>> {
    let (legal, dropped) = widen(instruction, values).legalize(target)?;
    narrow(legal, values);
    Ok(dropped)
}

/// Writes the instruction with its modifiers in the spec's order.
pub fn display(
    instruction: &Instruction,
    values: &[u8],
    f: &mut fmt::Formatter<'_>,
) -> fmt::Result {
    fmt::Display::fmt(&widen(instruction, values), f)
}

/// Fills `values`, which has a zero for each slot. No rule is checked.
pub fn parse<'a>(
    instruction: &'a Instruction<'a>,
    text: &str,
    values: &mut [u8],
) -> Result<(), ParseError<'a>> {
    super::parse::parse(instruction, text).map(|written| narrow(written, values))
}

/// The position of the instruction that `text` starts with. Names may hold dots; the longest wins.
pub fn select<'i>(
    instructions: impl IntoIterator<Item = &'i Instruction<'i>>,
    text: &str,
) -> Result<usize, ParseError<'static>> {
    let starts = |name| {
        text.strip_prefix(name)
            .is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
    };
    let matches = instructions
        .into_iter()
        .enumerate()
        .filter(|(_, each)| starts(each.name));
    let longest = matches.max_by_key(|(_, each)| each.name.len());
    longest
        .map(|(position, _)| position)
        .ok_or_else(|| super::parse::unknown(None, text))
}

/// The variant that `value` stands for, given all of a group's.
#[inline]
pub fn variant<T: Copy>(all: &[T], value: u8) -> Option<T> {
    descriptor::variant(all, value.into())
}

fn widen<'a>(instruction: &'a Instruction<'a>, values: &[u8]) -> Written<'a> {
    let mut written = Written::new(instruction);
    for (wide, &value) in written.values.iter_mut().zip(values) {
        *wide = value.into();
    }
    written
}

fn narrow(written: Written, values: &mut [u8]) {
    for (value, wide) in values.iter_mut().zip(written.values) {
        *value = wide as u8;
    }
}
