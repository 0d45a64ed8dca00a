//! What a call passes to an intrinsic.

use core::fmt;

use super::number::Integer;
use super::{Scalar, Type};

/// An operand of a call.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Operand<'a> {
    /// Its type.
    pub ty: Type<'a>,
    /// What is known of its value.
    pub value: Value,
}

impl<'a> Operand<'a> {
    /// An operand of which this much is known.
    pub const fn new(ty: Type<'a>, value: Value) -> Self {
        Self { ty, value }
    }

    /// An operand that is computed at run time.
    pub const fn variable(ty: Type<'a>) -> Self {
        Self::new(ty, Value::Variable)
    }

    /// An integer constant of this many bits.
    pub const fn int(bits: u32, value: i128) -> Self {
        Self::new(Type::int(bits), Value::Int(value))
    }

    /// Whether it can stand where the spec says `ImmArg`.
    pub(super) fn is_immediate(self) -> bool {
        matches!(self.ty, Type::Scalar(scalar) if !matches!(scalar, Scalar::Pointer(_)))
            && matches!(self.value, Value::Int(_) | Value::Float)
    }

    pub(super) fn integer(self) -> Option<Integer> {
        let (Type::Scalar(Scalar::Int(bits)), Value::Int(given)) = (self.ty, self.value) else {
            return None;
        };
        Some(Integer::new(bits, given))
    }
}

/// What is known of an operand's value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Value {
    /// It is computed at run time.
    Variable,
    /// An integer constant. Only the bits that fit its type count, so -1 and 255 are the same `i8`.
    /// In a type of more than 128 bits, it is extended with its sign.
    Int(i128),
    /// A floating-point constant.
    Float,
    /// A constant that is no immediate: a vector, an address, a constant expression.
    OtherConstant,
    /// `undef`
    Undef,
    /// `poison`
    Poison,
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Variable => "a non-constant value",
            Self::Int(value) => return value.fmt(f),
            Self::Float => "a floating-point constant",
            Self::OtherConstant => "a constant that is not a plain number",
            Self::Undef => "undef",
            Self::Poison => "poison",
        })
    }
}

/// A place in a signature.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Position {
    /// The result with this index.
    Result(usize),
    /// The operand with this index.
    Operand(usize),
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Result(index) => write!(f, "result #{index}"),
            Self::Operand(index) => write!(f, "operand #{index}"),
        }
    }
}
