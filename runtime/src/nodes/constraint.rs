//! What the type constraints mean for concrete types.

use core::fmt;

use super::Type;
use super::descriptor::OpaqueSize;
use super::types::Quantity;

/// The type that a result, an operand or an element should have.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ExpectedType<'a> {
    /// This type.
    Exactly(Type<'a>),
    /// One of these types.
    OneOf(&'a [Type<'a>]),
    /// A scalar integer, of the width of a pointer if the caller gave one.
    Pointer(Option<u32>),
    /// An integer, or a vector of integers.
    Integer,
    /// A float, or a vector of floats.
    Float,
    /// A fixed or scalable vector.
    Vector,
}

impl ExpectedType<'_> {
    /// Whether `ty` is such a type.
    #[inline]
    pub fn admits(self, ty: Type) -> bool {
        match self {
            Self::Exactly(expected) => ty == expected,
            Self::OneOf(types) => types.contains(&ty),
            Self::Pointer(Some(bits)) => ty == Type::int(bits),
            Self::Pointer(None) => matches!(ty, Type::Scalar(scalar) if scalar.is_integer()),
            Self::Integer => ty.scalar().is_some_and(|scalar| scalar.is_integer()),
            Self::Float => ty.scalar().is_some_and(|scalar| !scalar.is_integer()),
            Self::Vector => ty.count().is_some(),
        }
    }

    /// Whether it displays as the names of types, and not as an adjective.
    pub(super) fn is_named(self) -> bool {
        matches!(
            self,
            Self::Exactly(_) | Self::OneOf(_) | Self::Pointer(Some(_))
        )
    }
}

impl fmt::Display for ExpectedType<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Exactly(ty) => ty.fmt(f),
            Self::OneOf(types) => types.iter().enumerate().try_for_each(|(index, ty)| {
                write!(f, "{}{ty}", if index == 0 { "" } else { " or " })
            }),
            Self::Pointer(Some(bits)) => write!(f, "i{bits} (iPTR)"),
            Self::Pointer(None) => f.write_str("scalar integer (iPTR)"),
            Self::Integer => f.write_str("integer"),
            Self::Float => f.write_str("floating-point"),
            Self::Vector => f.write_str("vector"),
        }
    }
}

/// How one type should stand to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Relation {
    /// They are identical (`SDTCisSameAs`).
    SameAs,
    /// The first is smaller (`SDTCisOpSmallerThanOp`).
    ///
    /// Both are integers or both floats, and both scalars or both vectors. Vectors are ordered by
    /// the width of an element, then by length; a fixed and a scalable one pass in either order.
    SmallerThan,
    /// The first is an operand that carries a type, and that is smaller (`SDTCisVTSmallerThanOp`).
    CarriesSmallerThan,
    /// The first is the element of the second, a vector (`SDTCisEltOfVec`).
    ElementOf,
    /// They are vectors that differ only in that the first is shorter (`SDTCisSubVecOfVec`).
    SubvectorOf,
    /// Neither is a vector, or they are equally long and equally scalable (`SDTCisSameNumEltsAs`).
    SameLengthAs,
    /// They have as many bits, and are equally scalable (`SDTCisSameSizeAs`).
    SameSizeAs,
}

impl Relation {
    pub(super) fn holds(self, first: Type, second: Type, sizes: &[OpaqueSize]) -> bool {
        match self {
            Self::SameAs => first == second,
            Self::SmallerThan | Self::CarriesSmallerThan => is_smaller(first, second),
            Self::ElementOf => second.element() == Some(first),
            Self::SubvectorOf => {
                let is_shorter = |(a, b): (Quantity, Quantity)| {
                    a.scalable == b.scalable && a.minimum < b.minimum
                };
                first.scalar() == second.scalar()
                    && first.count().zip(second.count()).is_some_and(is_shorter)
            }
            Self::SameLengthAs => first.count() == second.count(),
            Self::SameSizeAs => {
                first == second
                    || size(first, sizes).is_some_and(|bits| Some(bits) == size(second, sizes))
            }
        }
    }
}

/// The words between "the first must" and "the second".
pub const fn demand(relation: Relation) -> &'static str {
    match relation {
        Relation::SameAs => "have the same type as",
        Relation::SmallerThan => "have a smaller type of the same kind than",
        Relation::CarriesSmallerThan => "carry a smaller type of the same kind than",
        Relation::ElementOf => "have the element type of a vector at",
        Relation::SubvectorOf => "be a shorter vector of the same kind as",
        Relation::SameLengthAs => "have the same number of elements as",
        Relation::SameSizeAs => "have the same size as",
    }
}

fn is_smaller(first: Type, second: Type) -> bool {
    let (Some(a), Some(b)) = (first.scalar(), second.scalar()) else {
        return false;
    };
    a.is_integer() == b.is_integer()
        && match (first.count(), second.count()) {
            (None, None) => a.bits() < b.bits(),
            // LLVM does not compare a fixed vector with a scalable one, and back ends may rely on it.
            (Some(m), Some(n)) => {
                m.scalable != n.scalable || (a.bits(), m.minimum) < (b.bits(), n.minimum)
            }
            _ => false,
        }
}

fn size(ty: Type, sizes: &[OpaqueSize]) -> Option<Quantity> {
    if let Type::Opaque(name) = ty {
        let size = sizes.iter().find(|size| size.name == name)?;
        return Some(Quantity {
            minimum: size.bits.into(),
            scalable: size.scalable,
        });
    }
    let count = ty.count().unwrap_or(Quantity {
        minimum: 1,
        scalable: false,
    });
    Some(Quantity {
        minimum: count.minimum * u64::from(ty.scalar()?.bits()),
        ..count
    })
}
