//! Makes one mistake in the operands of a statement. Each function gives `None` where it has no place.

use fastrand::Rng;

use super::operands::{NUMBERS, OFFSETS, expand};
use super::{pick, pick_weighted};
use crate::instructions::statement::Term;

/// What PTX can declare, whatever the spec does.
#[rustfmt::skip]
const REGISTER_TYPES: &[&str] = &[
    "pred", "b8", "u8", "s8", "b16", "u16", "s16", "f16", "b32", "u32", "s32", "f32", "f16x2",
    "b64", "u64", "s64", "f64", "b128",
];
#[rustfmt::skip]
const SYMBOL_KINDS: &[&str] = &[
    "global", "global", "shared", "shared", "const", "local", "kernel_param", "input_param",
    "return_param", "param", "function", "kernel", "label", "texref", "samplerref", "surfref",
    "branchtargets", "calltargets", "callprototype",
];
const SUFFIXES: &[&str] = &[
    "b[0-4]",
    "h[0-2]",
    "h[0-3][0-3]",
    "b[0-7][0-7][0-7][0-7]",
    "b[1-3]0",
    "b210",
];

/// Turns a register, a literal or a name into another. In a vector, it mostly turns all elements.
pub(super) fn retype(operands: &mut [Term], named: &[String], rng: &mut Rng) -> Option<()> {
    let mut term = pick_mut(operands, rng)?;
    let other = other_leaf(named, rng)?;
    while !term.parts().is_empty() {
        if matches!(term, Term::Vector(_)) && rng.u8(..4) > 0 {
            term.parts_mut().fill(other);
            return Some(());
        }
        term = pick_mut(term.parts_mut(), rng)?;
    }
    *term = other;
    Some(())
}

fn other_leaf(named: &[String], rng: &mut Rng) -> Option<Term> {
    let choices = [
        (24, Term::register(pick(REGISTER_TYPES, rng)?)),
        (5, Term::Integer(*pick(NUMBERS, rng)?)),
        (2, Term::Float(32)),
        (2, Term::Float(64)),
        (3, Term::Symbol((*pick(SYMBOL_KINDS, rng)?).to_owned())),
        (
            2,
            pick(named, rng).map_or(Term::Sink, |name| Term::Named(name.clone())),
        ),
        (1, Term::Sink),
    ];
    pick_weighted(&choices, rng).cloned()
}

/// Adds or removes brackets, braces, a mark or an element.
pub(super) fn reshape(operands: &mut [Term], rng: &mut Rng) -> Option<()> {
    let position = rng.usize(..operands.len().max(1));
    let mut term = operands.get_mut(position)?;
    let is_inner = matches!(term, Term::Address(_)) && rng.bool();
    if is_inner {
        term = pick_mut(term.parts_mut(), rng)?;
    }
    let (old, first) = (term.clone(), term.parts().first().cloned());
    let boxed = || Box::new(old.clone());
    let with_predicate = || Term::Pair(Box::new([old.clone(), Term::register("pred")]));
    // A shape that the grammar has no room for costs a run of ptxas, and tests no rule.
    let outer = |share| if is_inner { 0 } else { share };
    let leading = |share| if position == 0 { outer(share) } else { 0 };
    let choices = match &old {
        Term::Vector(all) => vec![
            (2, first.clone()?),
            (2, Term::Vector(all[..all.len().div_ceil(2)].to_vec())),
            (2, Term::Vector([&all[..], all].concat())),
            (1, Term::Vector(all[1.min(all.len() - 1)..].to_vec())),
            (1, Term::Vector([all, &all[..1]].concat())),
            (leading(1), with_predicate()),
        ],
        Term::Address(all) => vec![
            (4, first.clone()?),
            (2, Term::Address([all, &all[..1]].concat())),
            (2, Term::Address(vec![first?])),
            (
                1,
                Term::Address(vec![all.first()?.clone(), all.last()?.clone()]),
            ),
            (1, Term::Suffixed(boxed(), "unified".to_owned())),
        ],
        Term::Suffixed(inner, _) => vec![
            (1, first?),
            (
                3,
                Term::Suffixed(inner.clone(), expand(pick(SUFFIXES, rng)?, rng)),
            ),
        ],
        _ if first.is_some() => vec![(1, first?)],
        _ => vec![
            (3, Term::Vector(vec![old.clone()])),
            (2, Term::Vector(vec![old.clone(); 2])),
            (outer(3), Term::Address(vec![old.clone()])),
            (3, Term::Displaced(boxed(), *pick(OFFSETS, rng)?)),
            (outer(2), Term::Prefixed('!', boxed())),
            (outer(2), Term::Prefixed('-', boxed())),
            (
                outer(2),
                Term::Suffixed(boxed(), expand(pick(SUFFIXES, rng)?, rng)),
            ),
            (leading(3), with_predicate()),
            (leading(2), Term::Sink),
        ],
    };
    *term = pick_weighted(&choices, rng)?.clone();
    Some(())
}

/// Drops an operand or adds one, mostly at the end, where the optional ones are.
pub(super) fn recount(operands: &mut Vec<Term>, rng: &mut Rng) -> Option<()> {
    if rng.bool() {
        append(operands, rng)?;
        let position = rng.usize(..operands.len());
        if rng.u8(..4) == 0 {
            operands[position..].rotate_right(1);
        }
    } else {
        let last = operands.len().checked_sub(1)?;
        operands.remove(if rng.bool() { last } else { rng.usize(..=last) });
    }
    Some(())
}

pub(super) fn append(operands: &mut Vec<Term>, rng: &mut Rng) -> Option<()> {
    let choices = [
        (3, operands.last().cloned().unwrap_or(Term::Integer(0))),
        (
            4,
            Term::register(pick(&["pred", "b16", "b32", "b32", "b64"], rng)?),
        ),
        (1, Term::Integer(*pick(NUMBERS, rng)?)),
    ];
    operands.push(pick_weighted(&choices, rng)?.clone());
    Some(())
}

/// Changes an integer or an offset, often to one of `edges`.
pub(super) fn revalue(operands: &mut [Term], edges: &[i64], rng: &mut Rng) -> Option<()> {
    let has_number =
        |term: &Term| term.has(|part| matches!(part, Term::Integer(_) | Term::Displaced(..)));
    let mut terms = operands;
    let number = loop {
        let mut holders: Vec<&mut Term> =
            terms.iter_mut().filter(|term| has_number(term)).collect();
        rng.shuffle(&mut holders);
        match holders.pop()? {
            Term::Integer(number) | Term::Displaced(_, number) => break number,
            term => terms = term.parts_mut(),
        }
    };
    let edge = pick(edges, rng).filter(|_| rng.bool());
    *number = *edge.or(pick(NUMBERS, rng))?;
    Some(())
}

/// After the type `old` of an opcode became `new`, gives registers of the old size the new size.
/// The spec cannot say what operands a type takes that it lacks.
pub(super) fn resize(operands: &mut [Term], old: u32, new: u32) {
    for term in operands {
        match term {
            Term::Register(ty) if register_bits(ty) == Some(old) => *ty = format!("b{new}"),
            Term::Address(_) => {}
            _ => resize(term.parts_mut(), old, new),
        }
    }
}

/// The size of the register that holds a type such as `u8`, `f16x2` or `e4m3x2`.
pub(super) fn register_bits(ty: &str) -> Option<u32> {
    let (element, lanes) = ty.split_once('x').unwrap_or((ty, "1"));
    let bits = match element.split_at_checked(element.find(|c: char| c.is_ascii_digit())?)? {
        ("e" | "ue", _) => 8,
        ("b" | "u" | "s" | "f" | "bf" | "tf", bits) => bits.parse().ok()?,
        _ => return None,
    };
    Some(
        (bits * lanes.parse::<u32>().ok()?)
            .next_power_of_two()
            .clamp(16, 128),
    )
}

fn pick_mut<'c, T>(choices: &'c mut [T], rng: &mut Rng) -> Option<&'c mut T> {
    choices.get_mut(rng.usize(..choices.len().max(1)))
}
