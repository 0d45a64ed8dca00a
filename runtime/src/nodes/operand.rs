//! What a node takes.

use core::fmt;

use super::Type;

/// An operand of a node. It displays as `tdgen check` reads it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Operand<'a> {
    /// A value of this type, a chain or glue. `From<Type>` makes one.
    Value(Type<'a>),
    /// A register that holds this type.
    Register(Type<'a>),
    /// The set of registers that a call preserves. Its type is `Untyped`.
    RegisterMask,
    /// An operand that carries this type instead of a value. Its own type is `ch`.
    ValueType(Type<'a>),
}

impl<'a> Operand<'a> {
    pub(super) fn ty(self) -> Type<'a> {
        match self {
            Self::Value(ty) | Self::Register(ty) => ty,
            Self::RegisterMask => Type::Opaque("Untyped"),
            Self::ValueType(_) => Type::Chain,
        }
    }
}

impl<'a> From<Type<'a>> for Operand<'a> {
    fn from(ty: Type<'a>) -> Self {
        Self::Value(ty)
    }
}

impl fmt::Display for Operand<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Value(ty) => ty.fmt(f),
            Self::Register(ty) => write!(f, "reg:{ty}"),
            Self::RegisterMask => f.write_str("regmask"),
            Self::ValueType(ty) => write!(f, "vt:{ty}"),
        }
    }
}
