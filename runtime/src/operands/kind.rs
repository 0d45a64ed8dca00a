//! The operands that fit one place, as data and in words.

use core::fmt;

use super::Operand;
use super::descriptor::{Kind, Sort};
use super::matcher::Matcher;
use super::operand::{BRACKETS, Core};
use crate::intrinsics::ValueSet;
use crate::modifiers::written::Written;
use crate::words::{write_list, write_separated};

/// The operands that fit one place of an instruction with its modifiers. It displays in words.
#[derive(Clone, Copy)]
pub struct OperandKind<'a> {
    written: Written<'a>,
    kind: &'a Kind<'a>,
}

/// One way to write an operand of an [`OperandKind`]. Names are what the generated `from_name` takes.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Shape<'a> {
    /// A register of the type with this name.
    Register(&'a str),
    /// The named register with this name.
    NamedRegister(&'a str),
    /// A symbol of the kind with this name.
    Symbol(&'a str),
    /// An integer literal that is in all of these sets, each with the spec's reason or nothing.
    Integer(&'a [(ValueSet<'a>, &'a str)]),
    /// A floating-point literal of this width.
    Float(u32),
    /// `_`
    Sink,
    /// `{a, b}`, with this many elements.
    Vector(OperandKind<'a>, u32),
    /// `{a, b}`, with a kind for each position.
    Tuple(OperandKinds<'a>),
    /// `(a, b)`, with any number of elements.
    List(OperandKind<'a>),
    /// `[a, b]`
    Address(OperandKinds<'a>),
    /// `a|b`
    Pair(OperandKind<'a>, OperandKind<'a>),
    /// A base and its offset.
    Displaced(OperandKind<'a>, OperandKind<'a>),
    /// `!a`
    Prefixed(char, OperandKind<'a>),
    /// `a.low`, with one of these suffixes, in which `[0-3]` stands for one character of that range.
    Suffixed(OperandKind<'a>, &'a [&'a str]),
}

/// An iterator over what stands between the brackets of an address or a tuple.
#[derive(Clone, Debug)]
pub struct OperandKinds<'a> {
    written: Written<'a>,
    parts: &'a [&'a Kind<'a>],
}

impl<'a> Iterator for OperandKinds<'a> {
    type Item = OperandKind<'a>;

    fn next(&mut self) -> Option<OperandKind<'a>> {
        Some(OperandKind::new(
            self.written,
            self.parts.split_off_first()?,
        ))
    }
}

impl<'a> OperandKind<'a> {
    pub(super) fn new(written: Written<'a>, kind: &'a Kind<'a>) -> Self {
        Self { written, kind }
    }

    /// Whether `operand` fits, on some target.
    pub fn accepts(&self, operand: &Operand<'_>) -> bool {
        Matcher::new(&self.written).accepts(self.kind, operand)
    }

    /// The ways to write an operand that fits, in the spec's order. One may come twice, and the
    /// elements of a vector may have to agree in ways that only [`accepts`](Self::accepts) knows.
    pub fn shapes(self) -> impl Iterator<Item = Shape<'a>> + Clone {
        self.choices(false)
            .flat_map(move |kind| (0..).map_while(move |index| self.shape(kind, index)))
    }

    /// Whether something that fits is, like `operand`, a vector, a list, an address or a pair.
    pub(super) fn resembles(self, operand: &Operand) -> bool {
        self.choices(false).any(|kind| match (kind, operand.core) {
            (Kind::Address(_), core) => {
                operand.marks & BRACKETS != 0 || matches!(core, Core::Address(_))
            }
            (Kind::Vector(..) | Kind::Tuple(_), Core::Vector(_) | Core::VectorRegister(..))
            | (Kind::List(_), Core::List(_))
            | (Kind::Pair(..), Core::Pair(_)) => true,
            _ => false,
        })
    }

    fn with(self, kind: &'a Kind<'a>) -> Self {
        Self { kind, ..self }
    }

    /// The kinds under the choices that the modifiers allow. For a message, a kind that has words
    /// of its own stays whole. With no stack to keep, each step walks from the top.
    fn choices(self, for_message: bool) -> impl Iterator<Item = &'a Kind<'a>> + Clone {
        (0..).map_while(move |mut skipped| self.choice(self.kind, for_message, &mut skipped))
    }

    fn choice(
        &self,
        kind: &'a Kind<'a>,
        for_message: bool,
        to_skip: &mut usize,
    ) -> Option<&'a Kind<'a>> {
        match *kind {
            Kind::Either(choices) => {
                let mut allowed = choices.iter().filter(|(when, _)| self.written.holds(when));
                allowed.find_map(|(_, kind)| self.choice(kind, for_message, to_skip))
            }
            Kind::Gated(inner, ..) => self.choice(inner, for_message, to_skip),
            Kind::Called(inner, _) | Kind::Containing(inner, _) if !for_message => {
                self.choice(inner, for_message, to_skip)
            }
            Kind::Called(inner, words)
                if words.is_empty() || self.choice(inner, false, &mut 0).is_none() =>
            {
                None
            }
            _ if *to_skip == 0 => Some(kind),
            _ => {
                *to_skip -= 1;
                None
            }
        }
    }

    /// A kind of registers or symbols has a shape for each; any other has one.
    fn shape(self, kind: &'a Kind<'a>, index: usize) -> Option<Shape<'a>> {
        Some(match *kind {
            Kind::Register(mask, all) => Shape::Register(sorts(mask, all).nth(index)?.name),
            Kind::Symbol(mask, all) => Shape::Symbol(sorts(mask, all).nth(index)?.name),
            Kind::Named(mask, all) => {
                let mut fitting = all
                    .iter()
                    .filter(|each| each.length == 0 && each.ty.bit & mask != 0);
                Shape::NamedRegister(fitting.nth(index)?.name)
            }
            _ if index > 0 => return None,
            Kind::Exactly(register) => Shape::NamedRegister(register.name),
            Kind::Integer(rules) => Shape::Integer(rules),
            Kind::Float(width) => Shape::Float(width),
            Kind::Sink => Shape::Sink,
            Kind::Vector(element, length) => Shape::Vector(self.with(element), length),
            Kind::Tuple(parts) => Shape::Tuple(OperandKinds {
                written: self.written,
                parts,
            }),
            Kind::List(element) => Shape::List(self.with(element)),
            Kind::Address(parts) => Shape::Address(OperandKinds {
                written: self.written,
                parts,
            }),
            Kind::Pair(first, second) => Shape::Pair(self.with(first), self.with(second)),
            Kind::Displaced(base, offset) => Shape::Displaced(self.with(base), self.with(offset)),
            Kind::Prefixed(prefix, inner) => Shape::Prefixed(prefix, self.with(inner)),
            Kind::Suffixed(inner, suffixes) => Shape::Suffixed(self.with(inner), suffixes),
            Kind::Either(_) | Kind::Gated(..) | Kind::Called(..) | Kind::Containing(..) => {
                return None;
            }
        })
    }

    fn describe(self, kind: &'a Kind<'a>, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *kind {
            Kind::Register(mask, all) => {
                f.write_str("a ")?;
                write_list(f, sorts(mask, all), "or", |f, ty| write!(f, ".{}", ty.name))?;
                f.write_str(" register")
            }
            Kind::Symbol(mask, all) => write_list(f, sorts(mask, all), "or", |f, kind| {
                f.write_str(kind.description)
            }),
            Kind::Named(..) => f.write_str("a named register of a fitting type"),
            Kind::Exactly(register) => write!(f, "`{}`", register.name),
            Kind::Integer(rules) => {
                f.write_str(match rules {
                    [] => "an integer",
                    [(ValueSet::OneOf(_), _)] => "",
                    _ => "an integer that is ",
                })?;
                write_list(f, rules, "and", |f, (values, reason)| match *reason {
                    "" => write!(f, "{values}"),
                    reason => write!(f, "{values} ({reason})"),
                })
            }
            Kind::Float(width) => write!(f, "a {width}-bit float literal"),
            Kind::Sink => f.write_str("`_`"),
            Kind::Vector(element, length) => {
                write!(f, "a vector of {length} (each {})", self.with(element))
            }
            Kind::List(element) => write!(f, "a list in parentheses (each {})", self.with(element)),
            Kind::Address(parts) | Kind::Tuple(parts) => {
                let is_address = matches!(kind, Kind::Address(_));
                f.write_str(if is_address {
                    "an address ["
                } else {
                    "a vector {"
                })?;
                write_separated(f, parts.iter().map(|part| self.with(part)), "; ")?;
                f.write_str(if is_address { "]" } else { "}" })
            }
            Kind::Pair(first, second) => {
                write!(f, "a pair ({} | {})", self.with(first), self.with(second))
            }
            Kind::Displaced(base, Kind::Integer([])) => {
                write!(f, "{} with an offset", self.with(base))
            }
            Kind::Displaced(base, offset) => {
                write!(f, "{} plus {}", self.with(base), self.with(offset))
            }
            Kind::Prefixed(prefix, inner) => write!(f, "`{prefix}` before {}", self.with(inner)),
            Kind::Suffixed(inner, suffixes) => {
                write!(f, "{} with the suffix ", self.with(inner))?;
                write_list(f, suffixes, "or", |f, suffix| write!(f, ".{suffix}"))
            }
            Kind::Containing(inner, element) => {
                write!(f, "{} that holds {}", self.with(inner), self.with(element))
            }
            Kind::Called(_, words) => f.write_str(words),
            Kind::Either(_) | Kind::Gated(..) => write!(f, "{}", self.with(kind)),
        }
    }
}

fn sorts<'a>(mask: u64, all: &'a [Sort<'a>]) -> impl Iterator<Item = &'a Sort<'a>> {
    all.iter().filter(move |sort| sort.bit & mask != 0)
}

impl fmt::Display for OperandKind<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // If all are unlisted, they are still better than silence.
        let for_message = self.choices(true).next().is_some();
        if !for_message && self.choices(false).next().is_none() {
            return f.write_str("something that these modifiers do not allow");
        }
        write_list(f, self.choices(for_message), "or", |f, kind| {
            self.describe(kind, f)
        })
    }
}

impl fmt::Debug for OperandKind<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
