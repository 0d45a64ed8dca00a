//! Spells a type as it appears in the name of an overloaded intrinsic.

use core::fmt::{self, Write};

use super::{Scalar, Type};

pub(super) fn write(out: &mut dyn Write, ty: Type<'_>) -> fmt::Result {
    match ty {
        Type::Scalar(scalar) => write_scalar(out, scalar),
        Type::Vector(lanes, element) => {
            write!(out, "v{lanes}")?;
            write_scalar(out, element)
        }
        Type::ScalableVector(lanes, element) => {
            write!(out, "nxv{lanes}")?;
            write_scalar(out, element)
        }
        Type::Array(length, element) => {
            write!(out, "a{length}")?;
            write(out, *element)
        }
        Type::Struct(members) | Type::PackedStruct(members) => {
            out.write_str("sl_")?;
            members.iter().try_for_each(|&member| write(out, member))?;
            out.write_str("s")
        }
        Type::NamedStruct(name) => write!(out, "s_{name}s"),
        Type::Target(target) => {
            write!(out, "t{}", target.name)?;
            for &ty in target.types {
                out.write_str("_")?;
                write(out, ty)?;
            }
            target
                .numbers
                .iter()
                .try_for_each(|number| write!(out, "_{number}"))?;
            out.write_str("t")
        }
        Type::Void => out.write_str("isVoid"),
        Type::Metadata => out.write_str("Metadata"),
        Type::X86Amx => out.write_str("x86amx"),
        Type::X86Mmx => out.write_str("x86mmx"),
        // No overload admits these two, for LLVM has no spelling for them.
        Type::Token | Type::Label => write!(out, "{ty}"),
    }
}

fn write_scalar(out: &mut dyn Write, scalar: Scalar) -> fmt::Result {
    out.write_str(match scalar {
        Scalar::Int(bits) => return write!(out, "i{bits}"),
        Scalar::Pointer(space) => return write!(out, "p{space}"),
        Scalar::F16 => "f16",
        Scalar::BF16 => "bf16",
        Scalar::F32 => "f32",
        Scalar::F64 => "f64",
        Scalar::F80 => "f80",
        Scalar::F128 => "f128",
        Scalar::PpcF128 => "ppcf128",
    })
}
