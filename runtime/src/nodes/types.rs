//! The types of the values in a SelectionDAG.

use core::fmt;

use crate::intrinsics;

/// A type that a vector can hold. It displays as LLVM's DAG dumps spell it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Scalar<'a> {
    /// An integer of this many bits.
    Int(u32),
    /// `f16`
    F16,
    /// `bf16`
    BF16,
    /// `f32`
    F32,
    /// `f64`
    F64,
    /// `f80`
    F80,
    /// `f128`
    F128,
    /// `ppcf128`
    PpcF128,
    /// A floating-point format that the spec declares, by name and width in bits.
    OtherFloat(&'a str, u32),
}

impl<'a> Scalar<'a> {
    const FLOATS: [(Scalar<'static>, &'static str); 7] = [
        (Scalar::F16, "f16"),
        (Scalar::BF16, "bf16"),
        (Scalar::F32, "f32"),
        (Scalar::F64, "f64"),
        (Scalar::F80, "f80"),
        (Scalar::F128, "f128"),
        (Scalar::PpcF128, "ppcf128"),
    ];

    /// The width in bits.
    pub const fn bits(self) -> u32 {
        match self {
            Self::Int(bits) | Self::OtherFloat(_, bits) => bits,
            Self::F16 | Self::BF16 => 16,
            Self::F32 => 32,
            Self::F64 => 64,
            Self::F80 => 80,
            Self::F128 | Self::PpcF128 => 128,
        }
    }

    pub(super) fn is_integer(self) -> bool {
        matches!(self, Self::Int(_))
    }

    fn from_name(name: &str) -> Option<Self> {
        match name.strip_prefix('i') {
            Some(bits) => positive(bits).map(Self::Int),
            None => Self::FLOATS
                .iter()
                .find(|float| float.1 == name)
                .map(|float| float.0),
        }
    }
}

impl fmt::Display for Scalar<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Int(bits) => write!(f, "i{bits}"),
            Self::OtherFloat(name, _) => f.write_str(name),
            standard => (Self::FLOATS.iter().filter(|float| float.0 == standard))
                .try_for_each(|float| f.write_str(float.1)),
        }
    }
}

/// The type of a result or an operand. It displays as LLVM's DAG dumps spell it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Type<'a> {
    /// An integer or a float.
    Scalar(Scalar<'a>),
    /// `v4f32`
    Vector(u32, Scalar<'a>),
    /// `nxv4f32`
    ScalableVector(u32, Scalar<'a>),
    /// `ch`, which a spec calls `OtherVT`. Blocks and condition codes have this type too.
    Chain,
    /// `glue`
    Glue,
    /// Any other type, by the `LLVMName` of its record: `Untyped`, `x86mmx`.
    Opaque(&'a str),
}

impl<'a> Type<'a> {
    /// `i1`
    pub const I1: Self = Self::int(1);
    /// `i8`
    pub const I8: Self = Self::int(8);
    /// `i16`
    pub const I16: Self = Self::int(16);
    /// `i32`
    pub const I32: Self = Self::int(32);
    /// `i64`
    pub const I64: Self = Self::int(64);
    /// `f16`
    pub const F16: Self = Self::Scalar(Scalar::F16);
    /// `bf16`
    pub const BF16: Self = Self::Scalar(Scalar::BF16);
    /// `f32`
    pub const F32: Self = Self::Scalar(Scalar::F32);
    /// `f64`
    pub const F64: Self = Self::Scalar(Scalar::F64);

    /// An integer of this many bits.
    pub const fn int(bits: u32) -> Self {
        Self::Scalar(Scalar::Int(bits))
    }

    /// What a value of an IR type is in a DAG, where a pointer is an integer of `pointer_width` bits.
    ///
    /// An array or a struct becomes several values, so it has no type here; nor has what is no value.
    pub fn from_ir(ty: intrinsics::Type<'_>, pointer_width: u32) -> Option<Self> {
        use intrinsics::{Scalar as Ir, Type as IrType};
        let scalar = |scalar| match scalar {
            Ir::Int(bits) => Scalar::Int(bits),
            Ir::Pointer(_) => Scalar::Int(pointer_width),
            Ir::F16 => Scalar::F16,
            Ir::BF16 => Scalar::BF16,
            Ir::F32 => Scalar::F32,
            Ir::F64 => Scalar::F64,
            Ir::F80 => Scalar::F80,
            Ir::F128 => Scalar::F128,
            Ir::PpcF128 => Scalar::PpcF128,
        };
        Some(match ty {
            IrType::Scalar(element) => Self::Scalar(scalar(element)),
            IrType::Vector(lanes, element) => Self::Vector(lanes, scalar(element)),
            IrType::ScalableVector(lanes, element) => Self::ScalableVector(lanes, scalar(element)),
            IrType::X86Amx => Self::Opaque("x86amx"),
            IrType::X86Mmx => Self::Opaque("x86mmx"),
            _ => return None,
        })
    }

    /// The type that displays as `name`, unless only a spec knows it.
    pub fn from_name(name: &str) -> Option<Self> {
        let vector = |rest: &str| {
            let (count, element) = rest.split_at(rest.find(|c: char| !c.is_ascii_digit())?);
            Some((positive(count)?, Scalar::from_name(element)?))
        };
        if let Some(rest) = name.strip_prefix("nxv") {
            return vector(rest).map(|(count, element)| Self::ScalableVector(count, element));
        }
        if let Some(rest) = name.strip_prefix('v') {
            return vector(rest).map(|(count, element)| Self::Vector(count, element));
        }
        match name {
            "ch" => Some(Self::Chain),
            "glue" => Some(Self::Glue),
            _ => Scalar::from_name(name).map(Self::Scalar),
        }
    }

    /// A scalar itself, or the element of a vector.
    pub const fn scalar(self) -> Option<Scalar<'a>> {
        match self {
            Self::Scalar(scalar) | Self::Vector(_, scalar) | Self::ScalableVector(_, scalar) => {
                Some(scalar)
            }
            Self::Chain | Self::Glue | Self::Opaque(_) => None,
        }
    }

    /// The number of elements, if this is a vector.
    pub(super) fn count(self) -> Option<Quantity> {
        match self {
            Self::Vector(count, _) => Some(Quantity {
                minimum: count.into(),
                scalable: false,
            }),
            Self::ScalableVector(count, _) => Some(Quantity {
                minimum: count.into(),
                scalable: true,
            }),
            _ => None,
        }
    }

    /// The element, if this is a vector.
    pub(super) fn element(self) -> Option<Self> {
        self.count().and(self.scalar()).map(Self::Scalar)
    }
}

impl fmt::Display for Type<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Scalar(scalar) => scalar.fmt(f),
            Self::Vector(count, element) => write!(f, "v{count}{element}"),
            Self::ScalableVector(count, element) => write!(f, "nxv{count}{element}"),
            Self::Chain => f.write_str("ch"),
            Self::Glue => f.write_str("glue"),
            Self::Opaque(name) => f.write_str(name),
        }
    }
}

/// A number of elements or of bits, which the hardware multiplies if it is scalable.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Quantity {
    pub(super) minimum: u64,
    pub(super) scalable: bool,
}

/// Takes no sign and no leading zero, so that a type has one name.
fn positive(digits: &str) -> Option<u32> {
    digits
        .parse()
        .ok()
        .filter(|_| !digits.starts_with(['0', '+']))
}

#[cfg(test)]
mod tests {
    extern crate std;
    use std::string::ToString;

    use super::*;

    #[test]
    fn a_name_is_read_back() {
        for name in [
            "i1",
            "i24",
            "bf16",
            "ppcf128",
            "v1i32",
            "v3f80",
            "nxv16bf16",
            "ch",
            "glue",
        ] {
            assert_eq!(Type::from_name(name).unwrap().to_string(), name);
        }
        assert_eq!(
            Type::from_name("nxv2f32"),
            Some(Type::ScalableVector(2, Scalar::F32))
        );
    }

    #[test]
    fn a_malformed_name_is_no_type() {
        for name in [
            "",
            "i",
            "i0",
            "i08",
            "i+8",
            "i4294967296",
            "f8",
            "v4",
            "vi8",
            "v0i8",
            "v2v2i8",
            "v2ch",
            "v2é",
        ] {
            assert_eq!(Type::from_name(name), None, "{name}");
        }
    }
}
