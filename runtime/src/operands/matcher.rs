//! Decides whether an operand is of a kind, and what that needs of the target.

use super::descriptor::{Kind, NamedRegister};
use super::operand::{BRACKETS, Core, Marks, OFFSET, Operand, PREFIX, SUFFIX, register_operand};
use crate::intrinsics::number::Number;
use crate::modifiers::written::Written;
use crate::targets::Requirement;

/// Takes a need, and the spec's reason for it.
pub(super) type Report<'r, 'a> = &'r mut dyn FnMut(Requirement<'a>, &'a str);

pub(super) struct Matcher<'r, 'a> {
    written: &'r Written<'a>,
    /// Whether an operand may need something of the target. Few do, so needs take a second walk.
    pub(super) saw_need: bool,
    report: Option<Report<'r, 'a>>,
}

impl<'r, 'a> Matcher<'r, 'a> {
    pub(super) fn new(written: &'r Written<'a>) -> Self {
        Self {
            written,
            saw_need: false,
            report: None,
        }
    }

    /// A matcher for operands that are known to fit.
    pub(super) fn reporting(written: &'r Written<'a>, report: Report<'r, 'a>) -> Self {
        Self {
            report: Some(report),
            ..Self::new(written)
        }
    }

    #[inline]
    pub(super) fn accepts(&mut self, kind: &Kind<'a>, operand: &Operand) -> bool {
        self.fits(kind, operand, operand.marks)
    }

    /// `marks` are those of the operand that no kind has accounted for yet. Plain registers, which
    /// most operands are, stay out of the recursive call.
    #[inline]
    fn fits(&mut self, kind: &Kind<'a>, operand: &Operand, marks: Marks) -> bool {
        match (kind, operand.core) {
            (Kind::Register(types, _), Core::Register(ty)) => marks == 0 && types & ty.bit != 0,
            (Kind::Register(..), _) => false,
            _ => self.fits_marked(kind, operand, marks),
        }
    }

    fn fits_marked(&mut self, kind: &Kind<'a>, operand: &Operand, marks: Marks) -> bool {
        match *kind {
            Kind::Either(choices) => choices.iter().any(|(when, kind)| {
                self.written.holds(when) && self.fits_or_leaves_no_need(kind, operand, marks)
            }),
            Kind::Called(kind, _) => self.fits(kind, operand, marks),
            Kind::Containing(kind, element) => {
                self.contains(element, operand) && self.fits(kind, operand, marks)
            }
            Kind::Gated(kind, targets, reason) => {
                self.fits(kind, operand, marks) && self.need(*targets, reason)
            }
            Kind::Prefixed(prefix, kind) => {
                marks & PREFIX != 0
                    && operand.prefix == prefix
                    && self.fits(kind, operand, marks & !PREFIX)
            }
            Kind::Suffixed(kind, patterns) => {
                marks & SUFFIX != 0
                    && patterns
                        .iter()
                        .any(|pattern| is_match(pattern, operand.suffix))
                    && self.fits(kind, operand, marks & !SUFFIX)
            }
            Kind::Address([only]) if marks & !OFFSET == BRACKETS => {
                self.fits(only, operand, marks & OFFSET)
            }
            Kind::Displaced(base, offset) => {
                marks == OFFSET
                    && self.fits(base, operand, 0)
                    && self.accepts(offset, &Operand::integer(operand.offset))
            }
            _ => marks == 0 && self.fits_core(kind, operand.core),
        }
    }

    fn fits_or_leaves_no_need(&mut self, kind: &Kind<'a>, operand: &Operand, marks: Marks) -> bool {
        (self.report.is_none() || Matcher::new(self.written).fits(kind, operand, marks))
            && self.fits(kind, operand, marks)
    }

    fn contains(&self, element: &Kind<'a>, vector: &Operand) -> bool {
        let mut quiet = Matcher::new(self.written);
        match vector.core {
            Core::Vector(elements) => elements.iter().any(|each| quiet.accepts(element, each)),
            Core::VectorRegister(ty, _) => quiet.accepts(element, &register_operand(ty)),
            _ => false,
        }
    }

    fn fits_core(&mut self, kind: &Kind<'a>, core: Core) -> bool {
        match (*kind, core) {
            (Kind::Symbol(kinds, _), Core::Symbol(kind)) => kinds & kind.bit != 0,
            (Kind::Named(types, all), Core::Named(register)) => {
                register.length == 0 && types & register.ty.bit != 0 && self.need_of(all, register)
            }
            (Kind::Exactly(only), Core::Named(register)) => {
                self.need_of(core::slice::from_ref(only), register)
            }
            (Kind::Integer(rules), Core::Integer(value)) => rules.iter().all(|(values, _)| {
                let readings = [Number::new(value), Number::new(value as u64)];
                values.admits(readings, || Some(readings[0])) == Some(true)
            }),
            (Kind::Float(width), Core::Float(found)) => width == found,
            (Kind::Sink, Core::Sink) => true,
            (Kind::Vector(element, length), Core::Vector(elements)) => {
                elements.len() == length as usize
                    && elements.iter().all(|each| self.accepts(element, each))
            }
            (Kind::Vector(element, length), Core::VectorRegister(ty, found)) => {
                length == found && self.accepts(element, &register_operand(ty))
            }
            (Kind::Vector(element, length), Core::Named(register)) => {
                let scalar = NamedRegister {
                    length: 0,
                    ..*register
                };
                length == register.length
                    && self.accepts(element, &super::operand::named_operand(&scalar))
            }
            (Kind::List(element), Core::List(elements)) => {
                elements.iter().all(|each| self.accepts(element, each))
            }
            (Kind::Tuple(kinds), Core::VectorRegister(ty, length)) => {
                kinds.len() == length as usize
                    && kinds
                        .iter()
                        .all(|kind| self.accepts(kind, &register_operand(ty)))
            }
            (Kind::Address(kinds), Core::Address(parts))
            | (Kind::Tuple(kinds), Core::Vector(parts)) => {
                kinds.len() == parts.len()
                    && kinds
                        .iter()
                        .zip(parts)
                        .all(|(kind, part)| self.accepts(kind, part))
            }
            (Kind::Pair(first, second), Core::Pair([left, right])) => {
                self.accepts(first, left) && self.accepts(second, right)
            }
            _ => false,
        }
    }

    /// The need comes from the instruction's own table, since an error may outlive the operand.
    fn need_of(&mut self, all: &'a [NamedRegister<'a>], register: &NamedRegister) -> bool {
        let found = all.binary_search_by_key(&register.name, |each| each.name);
        found.is_ok_and(|position| self.need(all[position].targets, ""))
    }

    /// Always true, to end a chain of tests.
    fn need(&mut self, targets: Requirement<'a>, reason: &'a str) -> bool {
        self.saw_need = true;
        if let Some(report) = &mut self.report {
            report(targets, reason);
        }
        true
    }
}

/// In `pattern`, `[0-3]` stands for one character of that range.
fn is_match(pattern: &str, suffix: &str) -> bool {
    let mut pattern = pattern.as_bytes();
    for byte in suffix.bytes() {
        pattern = match pattern {
            [b'[', low, b'-', high, b']', rest @ ..] if (*low..=*high).contains(&byte) => rest,
            [same, rest @ ..] if *same == byte && byte != b'[' => rest,
            _ => return false,
        };
    }
    pattern.is_empty()
}
