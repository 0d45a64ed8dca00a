//! Operands as generated code and tdgen describe them.

use crate::intrinsics::ValueSet;
use crate::modifiers::condition::Condition;
use crate::targets::Requirement;

/// The most operands that an instruction can have. They are gathered on the stack.
pub const MAX_OPERANDS: usize = 16;
/// The most register types, and the most kinds of symbol, so that a set of them is one word.
pub const MAX_SORTS: usize = 64;

/// A register type, or a kind of symbol.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Sort<'a> {
    /// Its spelling.
    pub name: &'a str,
    /// An operand of this sort, in words.
    pub description: &'a str,
    /// `1 <<` its position among its like.
    pub bit: u64,
    /// The targets that have it.
    pub targets: Requirement<'a>,
}

/// Makes a [`Sort`].
pub const fn sort<'a>(
    name: &'a str,
    description: &'a str,
    position: u32,
    targets: Requirement<'a>,
) -> Sort<'a> {
    Sort {
        name,
        description,
        bit: 1 << position,
        targets,
    }
}

/// A register that exists without a declaration.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct NamedRegister<'a> {
    /// Its spelling.
    pub name: &'a str,
    /// Its type, or that of its elements.
    pub ty: &'a Sort<'a>,
    /// 0 unless it is a vector.
    pub length: u32,
    /// The targets that have it.
    pub targets: Requirement<'a>,
}

/// Makes a [`NamedRegister`].
pub const fn named_register<'a>(
    name: &'a str,
    ty: &'a Sort<'a>,
    length: u32,
    targets: Requirement<'a>,
) -> NamedRegister<'a> {
    NamedRegister {
        name,
        ty,
        length,
        targets,
    }
}

/// A set of operands, which may depend on the modifiers.
#[derive(Clone, Copy, Debug)]
pub enum Kind<'a> {
    /// A register whose type's bit is in the mask. All types are given, for their names.
    Register(u64, &'a [Sort<'a>]),
    /// One of these named registers, which are sorted by name, whose type's bit is in the mask.
    Named(u64, &'a [NamedRegister<'a>]),
    /// Exactly this named register.
    Exactly(&'a NamedRegister<'a>),
    /// A symbol whose kind's bit is in the mask.
    Symbol(u64, &'a [Sort<'a>]),
    /// An integer literal that is in all of these sets, each with the spec's reason.
    Integer(&'a [(ValueSet<'a>, &'a str)]),
    /// A floating-point literal of this width.
    Float(u32),
    /// `_`
    Sink,
    /// `{a, b}` of this length.
    Vector(&'a Kind<'a>, u32),
    /// `{a, b}`, with a kind for each position.
    Tuple(&'a [&'a Kind<'a>]),
    /// A vector of the first kind, with an element of the second.
    Containing(&'a Kind<'a>, &'a Kind<'a>),
    /// `(a, b)` of any length.
    List(&'a Kind<'a>),
    /// `[a, b]`
    Address(&'a [&'a Kind<'a>]),
    /// `a|b`
    Pair(&'a Kind<'a>, &'a Kind<'a>),
    /// A base and an offset.
    Displaced(&'a Kind<'a>, &'a Kind<'a>),
    /// `!a`
    Prefixed(char, &'a Kind<'a>),
    /// `a.low`, with a suffix that matches one of these patterns.
    Suffixed(&'a Kind<'a>, &'a [&'a str]),
    /// The first that fits, of those whose condition holds.
    Either(&'a [(Condition<'a>, &'a Kind<'a>)]),
    /// It needs these targets, for this reason.
    Gated(&'a Kind<'a>, &'a Requirement<'a>, &'a str),
    /// Messages call it this, or leave it out if the text is empty.
    Called(&'a Kind<'a>, &'a str),
}

/// One place in a list of operands.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Parameter<'a> {
    /// What the spec calls it.
    pub name: &'a str,
    /// What it takes.
    pub kind: &'a Kind<'a>,
    /// Whether the instruction reads it.
    pub is_read: bool,
    /// Whether the instruction writes it.
    pub is_written: bool,
}

/// Makes a [`Parameter`].
pub const fn parameter<'a>(
    name: &'a str,
    kind: &'a Kind<'a>,
    is_read: bool,
    is_written: bool,
) -> Parameter<'a> {
    Parameter {
        name,
        kind,
        is_read,
        is_written,
    }
}

/// A list of operands.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Signature<'a> {
    /// The modifiers with which the instruction takes it.
    pub when: Condition<'a>,
    /// In the order of the text.
    pub parameters: &'a [&'a Parameter<'a>],
}

/// Makes a [`Signature`].
pub const fn signature<'a>(
    when: Condition<'a>,
    parameters: &'a [&'a Parameter<'a>],
) -> Signature<'a> {
    Signature { when, parameters }
}
