//! One operand of a statement, as far as its legality goes.

use core::fmt;

use super::descriptor::{NamedRegister, Sort};
use crate::words::write_separated;

/// An operand: its shape and types, and its value if it is an integer literal.
///
/// A register, a named register or a symbol comes from its generated enum, through `From`. It
/// displays as `tdgen check` reads it: `b32`, `[b64+4]`, `{f32, f32}`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Operand<'a> {
    pub(super) core: Core<'a>,
    pub(super) marks: Marks,
    pub(super) prefix: char,
    pub(super) suffix: &'a str,
    pub(super) offset: i64,
}

/// What stands around an operand's core. As bits, they are cheap to take off while matching.
pub(super) type Marks = u8;
pub(super) const PREFIX: Marks = 1;
pub(super) const SUFFIX: Marks = 2;
pub(super) const BRACKETS: Marks = 4;
pub(super) const OFFSET: Marks = 8;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Core<'a> {
    Register(&'a Sort<'a>),
    VectorRegister(&'a Sort<'a>, u32),
    Named(&'a NamedRegister<'a>),
    Symbol(&'a Sort<'a>),
    Integer(i64),
    Float(u32),
    Sink,
    Vector(&'a [Operand<'a>]),
    List(&'a [Operand<'a>]),
    Address(&'a [Operand<'a>]),
    Pair(&'a [Operand<'a>; 2]),
}

/// A register of the type `ty`.
pub const fn register_operand<'a>(ty: &'a Sort<'a>) -> Operand<'a> {
    Operand::new(Core::Register(ty))
}

/// A vector of `length` registers of the type `ty`.
pub const fn vector_register_operand<'a>(ty: &'a Sort<'a>, length: u32) -> Operand<'a> {
    Operand::new(Core::VectorRegister(ty, length))
}

/// That named register.
pub const fn named_operand<'a>(register: &'a NamedRegister<'a>) -> Operand<'a> {
    Operand::new(Core::Named(register))
}

/// A symbol of that kind.
pub const fn symbol_operand<'a>(kind: &'a Sort<'a>) -> Operand<'a> {
    Operand::new(Core::Symbol(kind))
}

impl<'a> Operand<'a> {
    /// `_`, which discards a result.
    pub const SINK: Self = Self::new(Core::Sink);

    #[inline]
    const fn new(core: Core<'a>) -> Self {
        Self {
            core,
            marks: 0,
            prefix: ' ',
            suffix: "",
            offset: 0,
        }
    }

    /// An integer literal. One above `i64::MAX` is given by its bits.
    #[inline]
    pub const fn integer(value: i64) -> Self {
        Self::new(Core::Integer(value))
    }

    /// A floating-point literal that is written with `width` bits.
    #[inline]
    pub const fn float(width: u32) -> Self {
        Self::new(Core::Float(width))
    }

    /// `{a, b}`. For registers of one type, the type's `vector` needs no slice.
    #[inline]
    pub const fn vector(elements: &'a [Self]) -> Self {
        Self::new(Core::Vector(elements))
    }

    /// `(a, b)`.
    #[inline]
    pub const fn list(elements: &'a [Self]) -> Self {
        Self::new(Core::List(elements))
    }

    /// `[a, b]`. For one part, [`in_brackets`](Self::in_brackets) needs no slice.
    #[inline]
    pub const fn address(parts: &'a [Self]) -> Self {
        Self::new(Core::Address(parts))
    }

    /// `a|b`.
    #[inline]
    pub const fn pair(parts: &'a [Self; 2]) -> Self {
        Self::new(Core::Pair(parts))
    }

    /// `self+offset`. The offset stands inside any brackets.
    #[inline]
    #[must_use]
    pub const fn with_offset(self, offset: i64) -> Self {
        Self {
            marks: self.marks | OFFSET,
            offset,
            ..self
        }
    }

    /// `[self]`, an address.
    #[inline]
    #[must_use]
    pub const fn in_brackets(self) -> Self {
        Self {
            marks: self.marks | BRACKETS,
            ..self
        }
    }

    /// `!self`, or another mark before it and any brackets.
    #[inline]
    #[must_use]
    pub const fn with_prefix(self, prefix: char) -> Self {
        Self {
            marks: self.marks | PREFIX,
            prefix,
            ..self
        }
    }

    /// `self.suffix`. The suffix has no dot, and stands after any brackets.
    #[inline]
    #[must_use]
    pub const fn with_suffix(self, suffix: &'a str) -> Self {
        Self {
            marks: self.marks | SUFFIX,
            suffix,
            ..self
        }
    }

    /// The operand for a message.
    pub(super) fn in_words(&self) -> impl fmt::Display {
        InWords(self)
    }

    /// Whether it is an address, a vector, a list or a pair.
    pub(super) fn has_parts(&self) -> bool {
        use Core::{Address, List, Pair, Vector, VectorRegister};
        self.marks & BRACKETS != 0
            || matches!(
                self.core,
                Address(_) | Vector(_) | VectorRegister(..) | List(_) | Pair(_)
            )
    }
}

struct InWords<'o, 'a>(&'o Operand<'a>);

impl fmt::Display for InWords<'_, '_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.0.marks, self.0.core) {
            (0, Core::Register(sort) | Core::Symbol(sort)) => f.write_str(sort.description),
            (0, Core::Integer(value)) => write!(f, "the integer {value}"),
            (0, Core::Float(width)) => write!(f, "a {width}-bit float literal"),
            _ => write!(f, "`{}`", self.0),
        }
    }
}

impl fmt::Display for Operand<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mark = |mark: Marks, f: &mut fmt::Formatter<'_>, text: fmt::Arguments| {
            if self.marks & mark == 0 {
                Ok(())
            } else {
                f.write_fmt(text)
            }
        };
        mark(PREFIX, f, format_args!("{}", self.prefix))?;
        mark(BRACKETS, f, format_args!("["))?;
        self.core.fmt(f)?;
        mark(OFFSET, f, format_args!("{:+}", self.offset))?;
        mark(BRACKETS, f, format_args!("]"))?;
        mark(SUFFIX, f, format_args!(".{}", self.suffix))
    }
}

impl fmt::Debug for Operand<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl fmt::Display for Core<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (open, parts, close) = match *self {
            Self::Register(sort) | Self::Symbol(sort) => return f.write_str(sort.name),
            Self::VectorRegister(ty, length) => return write!(f, "{{{length} x {}}}", ty.name),
            Self::Named(register) => return f.write_str(register.name),
            Self::Integer(value) => return write!(f, "{value}"),
            Self::Float(width) => return write!(f, "0.0f{width}"),
            Self::Sink => return f.write_str("_"),
            Self::Pair([first, second]) => return write!(f, "{first}|{second}"),
            Self::Vector(all @ [first, _, _, _, _, ..]) if all.iter().all(|each| each == first) => {
                return write!(f, "{{{} x {first}}}", all.len());
            }
            Self::Vector(elements) => ("{", elements, "}"),
            Self::List(elements) => ("(", elements, ")"),
            Self::Address(parts) => ("[", parts, "]"),
        };
        f.write_str(open)?;
        write_separated(f, parts, ", ")?;
        f.write_str(close)
    }
}
