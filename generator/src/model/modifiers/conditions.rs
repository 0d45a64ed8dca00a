//! Builds the runtime's conditions and sets of values, folding what is constant.

use bumpalo::Bump;
use tdgen_runtime::format2::modifiers::{Condition, Values};

pub(super) const ALWAYS: Condition = Condition::All(&[]);
pub(super) const NEVER: Condition = Condition::Any(&[]);

/// Equal sets come out equal, since no zero word is kept at the end.
fn values_of<'a>(word_count: usize, word: impl Fn(usize) -> u64, arena: &'a Bump) -> Values<'a> {
    match (1..word_count).rfind(|&index| word(index) != 0) {
        None => Values::Small(word(0)),
        Some(last) => Values::Large(arena.alloc_slice_fill_with(last + 1, word)),
    }
}

pub(super) fn values<'a>(all: impl IntoIterator<Item = u16>, arena: &'a Bump) -> Values<'a> {
    let mut words = vec![0];
    for value in all.into_iter().map(usize::from) {
        words.resize(words.len().max(value / 64 + 1), 0);
        words[value / 64] |= 1 << (value % 64);
    }
    values_of(words.len(), |index| words[index], arena)
}

/// Applies `operation` word by word.
pub(super) fn combine<'a>(
    a: Values,
    b: Values,
    operation: fn(u64, u64) -> u64,
    arena: &'a Bump,
) -> Values<'a> {
    let word_count = a.word_count().max(b.word_count());
    values_of(
        word_count,
        |index| operation(a.word(index), b.word(index)),
        arena,
    )
}

pub(super) fn without<'a>(all: Values, some: Values, arena: &'a Bump) -> Values<'a> {
    combine(all, some, |all, some| all & !some, arena)
}

pub(super) fn test(slot: u8, values: Values<'_>) -> Condition<'_> {
    if values == Values::Small(0) {
        NEVER
    } else {
        Condition::In(slot, values)
    }
}

/// All of `parts`, or any of them. Tests of one slot become one test.
pub(super) fn join<'a>(
    is_all: bool,
    parts: impl IntoIterator<Item = Condition<'a>>,
    arena: &'a Bump,
) -> Condition<'a> {
    let merge: fn(u64, u64) -> u64 = if is_all { |a, b| a & b } else { |a, b| a | b };
    // There are few slots, so a search beats a map.
    let mut tests = Vec::<(u8, Values)>::new();
    let mut others = Vec::new();
    for part in parts {
        let flattened = match (&part, is_all) {
            (Condition::All(inner), true) | (Condition::Any(inner), false) => *inner,
            (Condition::All([]) | Condition::Any([]), _) => return part,
            _ => std::slice::from_ref(&part),
        };
        for &part in flattened {
            let Condition::In(slot, values) = part else {
                others.push(part);
                continue;
            };
            match tests.iter_mut().find(|test| test.0 == slot) {
                Some((_, merged)) => *merged = combine(*merged, values, merge, arena),
                None => tests.push((slot, values)),
            }
        }
    }
    if tests.iter().any(|test| test.1 == Values::Small(0)) {
        return NEVER;
    }
    let tests = tests
        .into_iter()
        .map(|(slot, values)| Condition::In(slot, values));
    match tests.chain(others).collect::<Vec<_>>()[..] {
        [only] => only,
        ref parts if is_all => Condition::All(arena.alloc_slice_copy(parts)),
        ref parts => Condition::Any(arena.alloc_slice_copy(parts)),
    }
}
