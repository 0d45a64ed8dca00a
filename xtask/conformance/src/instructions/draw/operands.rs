//! Draws operands that fit an instruction with its modifiers.

use fastrand::Rng;
use tdgen_runtime::format2::modifiers::Written;
use tdgen_runtime::format2::operands::{Kind, Sort};
use tdgen_runtime::intrinsics::ValueSet;

use super::modifiers::holds;
use super::{pick, pick_weighted};
use crate::instructions::statement::Term;

/// Where a rule that the spec lacks is likely to have its bound.
#[rustfmt::skip]
pub(super) const NUMBERS: &[i64] = &[
    0, 0, 1, 1, 2, 3, 4, 5, 7, 8, 12, 15, 16, 17, 24, 31, 32, 33, 63, 64, 96, 127, 128, 255, 256, 257,
    1024, 65_535, 65_536, 0x7FFF_FFFF, 0xFFFF_FFFF, 0x1_0000_0000, -1, -2, -16,
];
pub(super) const OFFSETS: &[i64] = &[0, 16, 32, 32, 64, -32];

const NAMED_FOR_EACH_SHARE: u32 = 8;

pub(super) struct Fitter<'r, 'a> {
    pub(super) written: Written<'a>,
    pub(super) rng: &'r mut Rng,
    /// Whether to draw only what messages list, and none of what an assembler merely lets pass.
    pub(super) is_plain: bool,
    /// Gathers the numbers on both sides of the bounds of the integers that are drawn.
    pub(super) edges: &'r mut Vec<i64>,
}

impl<'a> Fitter<'_, 'a> {
    /// `None` if nothing fits the modifiers.
    pub(super) fn operands(&mut self) -> Option<Vec<Term>> {
        let signatures = self.written.instruction.signatures.iter();
        let offered: Vec<_> = signatures
            .filter(|each| holds(&self.written, &each.when))
            .collect();
        let parameters = pick(&offered, self.rng)?.parameters.iter();
        let draw = parameters.map(|parameter| {
            let mut term =
                (0..4).find_map(|_| self.term(parameter.kind).filter(|term| !term.is_misread()))?;
            // How many results a function can have is a matter of its declaration.
            if let (Term::List(results), true) = (&mut term, parameter.is_written) {
                results.truncate(1);
            }
            Some(term)
        });
        draw.collect()
    }

    /// Gathers the kinds under the choices that the modifiers allow, each with its share of the draws.
    fn choices(&self, kind: &'a Kind<'a>, is_listed: bool, found: &mut Vec<(u32, &'a Kind<'a>)>) {
        let share = match *kind {
            Kind::Either(choices) => {
                let allowed = choices
                    .iter()
                    .filter(|(when, _)| holds(&self.written, when));
                return allowed.for_each(|(_, kind)| self.choices(kind, is_listed, found));
            }
            Kind::Gated(inner, ..) | Kind::Containing(inner, _) => {
                return self.choices(inner, is_listed, found);
            }
            Kind::Called(_, "") if self.is_plain => return,
            Kind::Called(inner, words) => {
                return self.choices(inner, is_listed && !words.is_empty(), found);
            }
            Kind::Register(..) | Kind::Address(_) | Kind::Tuple(_) | Kind::Vector(_, 2..) => 6,
            Kind::Named(..) | Kind::Sink | Kind::Vector(..) => 1,
            _ => 2,
        };
        // A long list of named registers counts as a few, and a kind that comes again as one.
        let share = match kind {
            Kind::Exactly(_) => 1,
            _ => share * NAMED_FOR_EACH_SHARE,
        };
        if !found.iter().any(|known| std::ptr::eq(known.1, kind)) {
            found.push((if is_listed { share * 4 } else { share }, kind));
        }
    }

    fn term(&mut self, kind: &'a Kind<'a>) -> Option<Term> {
        let mut choices = Vec::new();
        self.choices(kind, true, &mut choices);
        Some(match **pick_weighted(&choices, self.rng)? {
            Kind::Register(mask, all) => Term::Register(self.sort(mask, all)?),
            Kind::Symbol(mask, all) => Term::Symbol(self.sort(mask, all)?),
            Kind::Named(mask, all) => {
                let fitting = all
                    .iter()
                    .filter(|each| each.length == 0 && each.ty.bit & mask != 0);
                Term::Named(pick(&Vec::from_iter(fitting), self.rng)?.name.to_owned())
            }
            Kind::Exactly(register) => Term::Named(register.name.to_owned()),
            Kind::Integer(rules) => Term::Integer(self.integer(rules)?),
            Kind::Float(width) => Term::Float(width),
            Kind::Sink => Term::Sink,
            Kind::Vector(element, length) => Term::Vector(self.elements(element, length as usize)?),
            Kind::List(element) => {
                let length = self.rng.usize(1..4);
                Term::List(
                    (0..length)
                        .map(|_| self.term(element))
                        .collect::<Option<_>>()?,
                )
            }
            Kind::Address(parts) => Term::Address(self.terms(parts)?),
            Kind::Tuple(parts) => Term::Vector(self.terms(parts)?),
            Kind::Pair(first, second) => {
                Term::Pair(Box::new([self.term(first)?, self.term(second)?]))
            }
            Kind::Displaced(base, offset) => {
                let offset = match (offset, self.term(offset)?) {
                    (Kind::Integer([_, ..]), Term::Integer(value)) => value,
                    _ => *pick(OFFSETS, self.rng)?,
                };
                Term::Displaced(Box::new(self.term(base)?), offset)
            }
            Kind::Prefixed(prefix, inner) => Term::Prefixed(prefix, Box::new(self.term(inner)?)),
            Kind::Suffixed(inner, patterns) => {
                let suffix = expand(pick(patterns, self.rng)?, self.rng);
                Term::Suffixed(Box::new(self.term(inner)?), suffix)
            }
            Kind::Either(_) | Kind::Gated(..) | Kind::Called(..) | Kind::Containing(..) => {
                return None;
            }
        })
    }

    fn terms(&mut self, kinds: &[&'a Kind<'a>]) -> Option<Vec<Term>> {
        kinds.iter().map(|kind| self.term(kind)).collect()
    }

    /// As compilers write them: of one type, and now and then with a literal or a sink among them.
    fn elements(&mut self, kind: &'a Kind<'a>, length: usize) -> Option<Vec<Term>> {
        let mut draws = (0..8)
            .map(|_| self.term(kind))
            .collect::<Option<Vec<_>>>()?;
        draws.sort_by_key(|term| !matches!(term, Term::Register(_)));
        let mut elements = vec![draws[0].clone(); length];
        let other = draws
            .pop()
            .filter(|term| !matches!(term, Term::Register(_)) && !self.is_plain);
        if let Some(other) = other.filter(|_| length > 0 && self.rng.u8(..6) == 0) {
            elements[self.rng.usize(..length)] = other;
        }
        Some(elements)
    }

    fn sort(&mut self, mask: u64, all: &[Sort]) -> Option<String> {
        let fitting: Vec<&Sort> = all.iter().filter(|sort| sort.bit & mask != 0).collect();
        Some(pick(&fitting, self.rng)?.name.to_owned())
    }

    fn integer(&mut self, rules: &[(ValueSet, &str)]) -> Option<i64> {
        let mut numbers = Vec::new();
        for (values, _) in rules {
            match *values {
                ValueSet::Range { lower, upper } => numbers.extend([lower, upper]),
                ValueSet::Ranges(ranges) => {
                    numbers.extend(ranges.iter().flat_map(|&(low, high)| [low, high]))
                }
                ValueSet::OneOf(all) | ValueSet::NoneOf(all) => numbers.extend(all),
                ValueSet::Named(all) => numbers.extend(all.iter().map(|named| named.1)),
                ValueSet::MultipleOf(step) => numbers.push(step as i64),
                _ => {}
            }
        }
        let around = |&number: &i64| [number.saturating_sub(1), number, number.saturating_add(1)];
        let mut numbers: Vec<i64> = numbers.iter().flat_map(around).collect();
        self.edges.extend(&numbers);
        numbers.extend(NUMBERS);
        numbers.retain(|&number| rules.iter().all(|(values, _)| contains(values, number)));
        pick(&numbers, self.rng).copied()
    }
}

fn contains(values: &ValueSet, number: i64) -> bool {
    match *values {
        ValueSet::Range { lower, upper } => (lower..upper).contains(&number),
        ValueSet::Ranges(ranges) => ranges
            .iter()
            .any(|&(low, high)| (low..high).contains(&number)),
        ValueSet::OneOf(all) => all.contains(&number),
        ValueSet::NoneOf(all) => !all.contains(&number),
        ValueSet::Named(all) => all.iter().any(|named| named.1 == number),
        ValueSet::MultipleOf(step) => number.unsigned_abs().checked_rem(step) == Some(0),
        _ => number > 0 && number.count_ones() == 1,
    }
}

/// Puts a character of its range for each `[0-3]`.
pub(super) fn expand(pattern: &str, rng: &mut Rng) -> String {
    let (mut rest, mut text) = (pattern.as_bytes(), String::new());
    loop {
        let (byte, after) = match rest {
            [b'[', low, b'-', high, b']', after @ ..] => (rng.u8(low..=high), after),
            [byte, after @ ..] => (*byte, after),
            [] => return text,
        };
        text.push(byte.into());
        rest = after;
    }
}
