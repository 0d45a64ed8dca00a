//! The types of LLVM IR.

use core::fmt;

/// A type that a vector can hold. It displays as LLVM IR spells it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Scalar {
    /// An integer of this many bits.
    Int(u32),
    /// `half`
    F16,
    /// `bfloat`
    BF16,
    /// `float`
    F32,
    /// `double`
    F64,
    /// `x86_fp80`
    F80,
    /// `fp128`
    F128,
    /// `ppc_fp128`
    PpcF128,
    /// A pointer into this address space.
    Pointer(u32),
}

impl Scalar {
    /// The width in bits. A pointer has none, since that depends on the data layout.
    pub(super) fn bits(self) -> Option<u32> {
        match self {
            Self::Int(bits) => Some(bits),
            Self::F16 | Self::BF16 => Some(16),
            Self::F32 => Some(32),
            Self::F64 => Some(64),
            Self::F80 => Some(80),
            Self::F128 | Self::PpcF128 => Some(128),
            Self::Pointer(_) => None,
        }
    }
}

/// The type of a result or an operand. It displays as LLVM IR spells it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Type<'a> {
    /// An integer, a float or a pointer.
    Scalar(Scalar),
    /// `<N x T>`
    Vector(u32, Scalar),
    /// `<vscale x N x T>`
    ScalableVector(u32, Scalar),
    /// `[N x T]`
    Array(u64, &'a Type<'a>),
    /// `{ T, U }`
    Struct(&'a [Type<'a>]),
    /// `<{ T, U }>`
    PackedStruct(&'a [Type<'a>]),
    /// `%name`, given without the `%`.
    NamedStruct(&'a str),
    /// `target("name", T, 1)`
    Target(&'a TargetType<'a>),
    /// `void`, which is what an overloaded result is in a call that has no result.
    Void,
    /// `token`
    Token,
    /// `metadata`
    Metadata,
    /// `label`
    Label,
    /// `x86_amx`
    X86Amx,
    /// `x86_mmx`, which LLVM 20 replaced with `<1 x i64>`.
    X86Mmx,
}

/// A type that only one target understands, such as `target("aarch64.svcount")`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TargetType<'a> {
    /// The name between the quotes.
    pub name: &'a str,
    /// The types after the name.
    pub types: &'a [Type<'a>],
    /// The numbers after the types.
    pub numbers: &'a [u32],
}

impl Type<'_> {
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
    /// `half`
    pub const F16: Self = Self::Scalar(Scalar::F16);
    /// `bfloat`
    pub const BF16: Self = Self::Scalar(Scalar::BF16);
    /// `float`
    pub const F32: Self = Self::Scalar(Scalar::F32);
    /// `double`
    pub const F64: Self = Self::Scalar(Scalar::F64);
    /// `ptr`, in address space 0.
    pub const PTR: Self = Self::pointer(0);

    /// An integer of this many bits.
    pub const fn int(bits: u32) -> Self {
        Self::Scalar(Scalar::Int(bits))
    }

    /// `ptr addrspace(N)`
    pub const fn pointer(address_space: u32) -> Self {
        Self::Scalar(Scalar::Pointer(address_space))
    }

    /// A scalar itself, or what a vector holds.
    pub(super) fn element(self) -> Option<Scalar> {
        match self {
            Self::Scalar(element) | Self::Vector(_, element) | Self::ScalableVector(_, element) => {
                Some(element)
            }
            _ => None,
        }
    }

    /// The length of a vector, which is the minimum if it is scalable.
    pub(super) fn lanes(self) -> Option<u32> {
        match self {
            Self::Vector(lanes, _) | Self::ScalableVector(lanes, _) => Some(lanes),
            _ => None,
        }
    }

    /// A vector as long as `self` if that is one, and otherwise `element` alone.
    pub(super) fn with_element(self, element: Scalar) -> Self {
        match self {
            Self::Vector(lanes, _) => Self::Vector(lanes, element),
            Self::ScalableVector(lanes, _) => Self::ScalableVector(lanes, element),
            _ => Self::Scalar(element),
        }
    }

    /// The vector `self` at another length.
    pub(super) fn with_lanes(self, lanes: u32) -> Option<Self> {
        match self {
            Self::Vector(_, element) => Some(Self::Vector(lanes, element)),
            Self::ScalableVector(_, element) => Some(Self::ScalableVector(lanes, element)),
            _ => None,
        }
    }
}

impl From<Scalar> for Type<'_> {
    fn from(scalar: Scalar) -> Self {
        Self::Scalar(scalar)
    }
}

impl fmt::Display for Scalar {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Int(bits) => return write!(f, "i{bits}"),
            Self::F16 => "half",
            Self::BF16 => "bfloat",
            Self::F32 => "float",
            Self::F64 => "double",
            Self::F80 => "x86_fp80",
            Self::F128 => "fp128",
            Self::PpcF128 => "ppc_fp128",
            Self::Pointer(0) => "ptr",
            Self::Pointer(space) => return write!(f, "ptr addrspace({space})"),
        })
    }
}

impl fmt::Display for Type<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Scalar(scalar) => scalar.fmt(f),
            Self::Vector(lanes, element) => write!(f, "<{lanes} x {element}>"),
            Self::ScalableVector(lanes, element) => write!(f, "<vscale x {lanes} x {element}>"),
            Self::Array(length, element) => write!(f, "[{length} x {element}]"),
            Self::Struct([]) => f.write_str("{}"),
            Self::Struct([first, rest @ ..]) => {
                write!(f, "{{ {first}")?;
                rest.iter().try_for_each(|member| write!(f, ", {member}"))?;
                f.write_str(" }")
            }
            Self::PackedStruct(members) => write!(f, "<{}>", Self::Struct(members)),
            Self::NamedStruct(name) => {
                let is_plain = |c: char| c.is_ascii_alphanumeric() || "-$._".contains(c);
                if name.chars().all(is_plain) {
                    write!(f, "%{name}")
                } else {
                    write!(f, "%{name:?}")
                }
            }
            Self::Target(target) => {
                write!(f, "target({:?}", target.name)?;
                target.types.iter().try_for_each(|ty| write!(f, ", {ty}"))?;
                target
                    .numbers
                    .iter()
                    .try_for_each(|number| write!(f, ", {number}"))?;
                f.write_str(")")
            }
            Self::Void => f.write_str("void"),
            Self::Token => f.write_str("token"),
            Self::Metadata => f.write_str("metadata"),
            Self::Label => f.write_str("label"),
            Self::X86Amx => f.write_str("x86_amx"),
            Self::X86Mmx => f.write_str("x86_mmx"),
        }
    }
}
