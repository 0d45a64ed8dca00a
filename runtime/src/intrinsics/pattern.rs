//! The types of a signature, before a call has chosen the overloads.

use core::fmt;

use super::{Scalar, Type};

/// What a signature says about the type of one result or operand.
///
/// Overloads are numbered in the order in which they appear in a mangled name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum TypePattern<'a> {
    /// This type.
    Fixed(Type<'a>),
    /// The next overload: any type of this kind.
    Any(TypeKind),
    /// The next overload: any vector of pointers that is as long as the overload with this number.
    AnyPointersLike(usize),
    /// A type computed from the overload with this number.
    Derived(usize, Derivation),
    /// A vector of this element if the overload with this number is a vector, and as long as that;
    /// otherwise the element alone.
    SameLength(usize, &'a TypePattern<'a>),
}

impl<'a> TypePattern<'a> {
    pub(super) fn is_overload(self) -> bool {
        matches!(self, Self::Any(_) | Self::AnyPointersLike(_))
    }

    /// The type that the overloads give it. The error is an overload that cannot give one.
    pub(super) fn resolve(self, overloads: &[Type<'a>]) -> Result<Option<Type<'a>>, usize> {
        match self {
            Self::Fixed(ty) => Ok(Some(ty)),
            Self::Any(_) | Self::AnyPointersLike(_) => Ok(None),
            Self::Derived(overload, derivation) => derivation
                .apply(overloads[overload])
                .map(Some)
                .ok_or(overload),
            Self::SameLength(overload, element) => match element.resolve(overloads)? {
                Some(Type::Scalar(element)) => Ok(Some(overloads[overload].with_element(element))),
                Some(other) if other.lanes().is_none() && overloads[overload].lanes().is_none() => {
                    Ok(Some(other))
                }
                _ => match *element {
                    Self::Derived(source, _) => Err(source),
                    _ => Err(overload),
                },
            },
        }
    }
}

/// The types that an overload can be.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum TypeKind {
    /// Every type that a name can spell, which is all but `token` and `label`.
    Any,
    /// An integer or a vector of integers.
    Int,
    /// A float or a vector of floats.
    Float,
    /// A vector, fixed or scalable.
    Vector,
    /// A pointer, in any address space.
    Pointer,
    /// An integer, and no vector.
    ScalarInt,
    /// A float, and no vector.
    ScalarFloat,
    /// A vector of integers.
    IntVector,
    /// A vector of floats.
    FloatVector,
    /// A vector of pointers.
    PointerVector,
}

impl TypeKind {
    /// Whether `ty` is of this kind.
    pub fn contains(self, ty: Type<'_>) -> bool {
        match self {
            Self::Any => !matches!(ty, Type::Token | Type::Label),
            Self::Int => matches!(ty.element(), Some(Scalar::Int(_))),
            Self::Float => !matches!(
                ty.element(),
                None | Some(Scalar::Int(_) | Scalar::Pointer(_))
            ),
            Self::Vector => ty.lanes().is_some(),
            Self::Pointer => matches!(ty, Type::Scalar(Scalar::Pointer(_))),
            Self::ScalarInt => ty.lanes().is_none() && Self::Int.contains(ty),
            Self::ScalarFloat => ty.lanes().is_none() && Self::Float.contains(ty),
            Self::IntVector => ty.lanes().is_some() && Self::Int.contains(ty),
            Self::FloatVector => ty.lanes().is_some() && Self::Float.contains(ty),
            Self::PointerVector => {
                ty.lanes().is_some() && matches!(ty.element(), Some(Scalar::Pointer(_)))
            }
        }
    }
}

/// A way to compute one type from another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Derivation {
    /// The type itself.
    Same,
    /// An integer, or a vector of integers, with twice the bits.
    Extended,
    /// An integer, or a vector's elements, with half the bits.
    Truncated,
    /// The element of a vector.
    Element,
    /// A vector with its length divided by this, and rounded down as in LLVM.
    OneNth(u32),
    /// A vector of the same size with each element split in this many, a power of two.
    Subdivided(u32),
    /// A vector of integers as wide as the elements.
    BitcastToInt,
    /// `Truncated` as it is from LLVM 23 on, for integers only.
    TruncatedInt,
    /// `OneNth` as it is from LLVM 23 on, for lengths that are a multiple of this.
    ExactNth(u32),
}

impl Derivation {
    /// The type that this makes of `ty`, if it applies to it.
    pub fn apply(self, ty: Type<'_>) -> Option<Type<'_>> {
        match self {
            Self::Same => Some(ty),
            Self::Extended => match ty.element()? {
                Scalar::Int(bits) => Some(ty.with_element(Scalar::Int(bits.checked_mul(2)?))),
                _ => None,
            },
            Self::Truncated => match (ty.element()?, ty.lanes()) {
                (Scalar::Int(bits @ 2..), _) => Some(ty.with_element(Scalar::Int(bits / 2))),
                (Scalar::F64, Some(_)) => Some(ty.with_element(Scalar::F32)),
                (Scalar::F32, Some(_)) => Some(ty.with_element(Scalar::F16)),
                _ => None,
            },
            Self::Element => ty.lanes().and(ty.element()).map(Type::Scalar),
            Self::OneNth(divisor) => ty.with_lanes(
                ty.lanes()?
                    .checked_div(divisor)
                    .filter(|&lanes| lanes > 0)?,
            ),
            Self::Subdivided(parts) => (0..parts.checked_ilog2()?).try_fold(ty, |ty, _| {
                Self::Truncated.apply(ty.with_lanes(ty.lanes()?.checked_mul(2)?)?)
            }),
            Self::TruncatedInt => Self::Truncated
                .apply(ty)
                .filter(|_| TypeKind::Int.contains(ty)),
            Self::ExactNth(divisor) if ty.lanes()?.checked_rem(divisor)? != 0 => None,
            Self::ExactNth(divisor) => Self::OneNth(divisor).apply(ty),
            Self::BitcastToInt => {
                let bits = ty.lanes().and(ty.element())?.bits()?;
                Some(ty.with_element(Scalar::Int(bits)))
            }
        }
    }
}

impl fmt::Display for TypeKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Any => "any type but token and label",
            Self::Int => "an integer or a vector of integers",
            Self::Float => "a float or a vector of floats",
            Self::Vector => "a vector",
            Self::Pointer => "a pointer",
            Self::ScalarInt => "an integer",
            Self::ScalarFloat => "a float",
            Self::IntVector => "a vector of integers",
            Self::FloatVector => "a vector of floats",
            Self::PointerVector => "a vector of pointers",
        })
    }
}

/// A fixed type displays as in LLVM IR, and the others in short, with `#N` for an overload:
/// `anyint`, `extended(#0)`.
impl fmt::Display for TypePattern<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Fixed(ty) => ty.fmt(f),
            Self::Any(kind) => f.write_str(match kind {
                TypeKind::Any => "any",
                TypeKind::Int => "anyint",
                TypeKind::Float => "anyfloat",
                TypeKind::Vector => "anyvector",
                TypeKind::Pointer => "anyptr",
                TypeKind::ScalarInt => "any_scalar_int",
                TypeKind::ScalarFloat => "any_scalar_float",
                TypeKind::IntVector => "any_vector_int",
                TypeKind::FloatVector => "any_vector_float",
                TypeKind::PointerVector => "any_vector_ptr",
            }),
            Self::AnyPointersLike(overload) => write!(f, "anyptrs(#{overload})"),
            Self::Derived(overload, derivation) => match derivation {
                Derivation::Same => write!(f, "#{overload}"),
                Derivation::Extended => write!(f, "extended(#{overload})"),
                Derivation::Truncated | Derivation::TruncatedInt => {
                    write!(f, "truncated(#{overload})")
                }
                Derivation::Element => write!(f, "element(#{overload})"),
                Derivation::OneNth(divisor) | Derivation::ExactNth(divisor) => {
                    write!(f, "one_nth(#{overload}, {divisor})")
                }
                Derivation::Subdivided(parts) => write!(f, "subdivided(#{overload}, {parts})"),
                Derivation::BitcastToInt => write!(f, "bitcast_to_int(#{overload})"),
            },
            Self::SameLength(overload, element) => write!(f, "same_length(#{overload}, {element})"),
        }
    }
}
