//! Why a call is rejected.

use core::fmt;

use super::number::Number;
use super::rules::write_grounds;
use super::{
    CallRequirement, Constraint, Derivation, Position, Relation, Type, TypeKind, TypePattern,
    Value, ValueSet,
};
use crate::targets::{ImpossibleTarget, Requirement};
use crate::words::write_list;

/// Why a call to `intrinsic`, or a choice of its overloads, is not valid.
///
/// It borrows only from aggregate and target types of the call, so it is usually `'static`. In the
/// variants that report a rule, `premises` are what made the rule bind, and `reason` is the spec's
/// text; either may be empty.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the fields are documented with their variants")]
pub enum VerifyError<'a> {
    /// The call has `found` results instead of `expected`.
    #[non_exhaustive]
    ResultCount {
        intrinsic: &'a str,
        expected: usize,
        found: usize,
    },
    /// The call has `found` operands instead of `expected`, which is a minimum if `variadic`.
    #[non_exhaustive]
    OperandCount {
        intrinsic: &'a str,
        expected: usize,
        variadic: bool,
        found: usize,
    },
    /// `instantiate` was given `found` overloads instead of `expected`.
    #[non_exhaustive]
    OverloadCount {
        intrinsic: &'a str,
        expected: usize,
        found: usize,
    },
    /// The result or operand at `position` has the wrong type.
    #[non_exhaustive]
    Type {
        intrinsic: &'a str,
        position: Position,
        expected: ExpectedType<'a>,
        found: Type<'a>,
    },
    /// The signature computes the type at `position` from that at `source`, as `expected` says,
    /// which is impossible for the type `found` there.
    #[non_exhaustive]
    UnderivableType {
        intrinsic: &'a str,
        position: Position,
        expected: TypePattern<'a>,
        source: Position,
        found: Type<'a>,
    },
    /// The overload at `position` is none of the types that a rule admits.
    #[non_exhaustive]
    Overload {
        intrinsic: &'a str,
        position: Position,
        expected: &'a [TypePattern<'a>],
        found: Type<'a>,
        premises: &'a [Constraint<'a>],
        reason: &'a str,
    },
    /// The overload at `position` is a type that a rule excludes.
    #[non_exhaustive]
    ExcludedOverload {
        intrinsic: &'a str,
        position: Position,
        found: Type<'a>,
        premises: &'a [Constraint<'a>],
        reason: &'a str,
    },
    /// The operand with the index `operand` must be a constant, though not an immediate.
    #[non_exhaustive]
    NotConstant {
        intrinsic: &'a str,
        operand: usize,
        found: Value,
        premises: &'a [Constraint<'a>],
        reason: &'a str,
    },
    /// The operand with the index `operand` must be an immediate.
    #[non_exhaustive]
    NotImmediate {
        intrinsic: &'a str,
        operand: usize,
        found: Value,
    },
    /// The operand with the index `operand` is a constant that a rule forbids. Unless it must be
    /// `immediate`, a value computed at run time would pass.
    #[non_exhaustive]
    Value {
        intrinsic: &'a str,
        operand: usize,
        immediate: bool,
        expected: ValueSet<'a>,
        found: i128,
        premises: &'a [Constraint<'a>],
        reason: &'a str,
    },
    /// The constants `found` at the two indices `operands` are not related as a rule demands.
    #[non_exhaustive]
    Pair {
        intrinsic: &'a str,
        // With `usize` the error would be large enough for clippy to warn those who return it.
        operands: [u32; 2],
        expected: Relation,
        found: [i128; 2],
        premises: &'a [Constraint<'a>],
        reason: &'a str,
    },
    /// The target is not among those `expected`.
    #[non_exhaustive]
    Unavailable {
        intrinsic: &'a str,
        expected: Requirement<'a>,
        premises: &'a [Constraint<'a>],
        reason: &'a str,
    },
    /// The target leaves out a part, and no one choice for it meets all of `expected`.
    #[non_exhaustive]
    UnavailableTogether {
        intrinsic: &'a str,
        expected: CallRequirement<'a>,
    },
    /// The version of the `target` does not know its processor.
    #[non_exhaustive]
    ImpossibleTarget {
        intrinsic: &'a str,
        target: ImpossibleTarget,
    },
    /// The overload at `position`, or its element, has `found` bits, which a rule does not admit.
    #[non_exhaustive]
    Width {
        intrinsic: &'a str,
        position: Position,
        expected: ValueSet<'a>,
        found: u32,
        premises: &'a [Constraint<'a>],
        reason: &'a str,
    },
}

impl<'a> VerifyError<'a> {
    /// The name of the intrinsic, without a suffix.
    pub const fn intrinsic(&self) -> &'a str {
        match self {
            Self::ResultCount { intrinsic, .. }
            | Self::OperandCount { intrinsic, .. }
            | Self::OverloadCount { intrinsic, .. }
            | Self::Type { intrinsic, .. }
            | Self::UnderivableType { intrinsic, .. }
            | Self::Overload { intrinsic, .. }
            | Self::ExcludedOverload { intrinsic, .. }
            | Self::Width { intrinsic, .. }
            | Self::NotConstant { intrinsic, .. }
            | Self::NotImmediate { intrinsic, .. }
            | Self::Value { intrinsic, .. }
            | Self::Pair { intrinsic, .. }
            | Self::Unavailable { intrinsic, .. }
            | Self::UnavailableTogether { intrinsic, .. }
            | Self::ImpossibleTarget { intrinsic, .. } => intrinsic,
        }
    }
}

/// The type that a result or an operand should have had.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ExpectedType<'a> {
    /// This type, which the signature fixes.
    Fixed(Type<'a>),
    /// This type, which follows from that at the position.
    Derived(Type<'a>, Position),
    /// Any type of this kind.
    Kind(TypeKind),
    /// A vector of pointers as long as the vector at this position.
    PointersLike(Position),
}

impl fmt::Display for ExpectedType<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Fixed(ty) => ty.fmt(f),
            Self::Derived(ty, source) => write!(f, "{ty} (from the type of {source})"),
            Self::Kind(kind) => kind.fmt(f),
            Self::PointersLike(source) => write!(f, "a vector of pointers as long as {source}"),
        }
    }
}

impl fmt::Display for VerifyError<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: ", self.intrinsic())?;
        match *self {
            Self::ResultCount {
                expected, found, ..
            } => {
                write!(
                    f,
                    "invalid number of results; expected {expected}, got {found}"
                )
            }
            Self::OperandCount {
                expected,
                variadic,
                found,
                ..
            } => {
                let bound = if variadic { "at least " } else { "" };
                write!(
                    f,
                    "invalid number of operands; expected {bound}{expected}, got {found}"
                )
            }
            Self::OverloadCount {
                expected, found, ..
            } => {
                write!(
                    f,
                    "invalid number of overloads; expected {expected}, got {found}"
                )
            }
            Self::Type {
                position,
                expected,
                found,
                ..
            } => {
                write!(f, "{position}: expected {expected}, got {found}")
            }
            Self::UnderivableType {
                position,
                expected,
                source,
                found,
                ..
            } => {
                write!(f, "{source}: expected ")?;
                write_source(f, expected)?;
                write!(f, ", got {found}; the type of {position} follows from it")
            }
            Self::Overload {
                position,
                expected,
                found,
                premises,
                reason,
                ..
            } => {
                write!(f, "{position}: expected ")?;
                write_list(f, expected, "or", |f, ty| match ty {
                    TypePattern::Any(kind) => kind.fmt(f),
                    _ => ty.fmt(f),
                })?;
                write_grounds(f, premises, "")?;
                write!(f, ", got {found}")?;
                write_grounds(f, &[], reason)
            }
            Self::ExcludedOverload {
                position,
                found,
                premises,
                reason,
                ..
            } => {
                write!(f, "{position}: type {found} is not allowed")?;
                write_grounds(f, premises, reason)
            }
            Self::Width {
                position,
                expected,
                found,
                premises,
                reason,
                ..
            } => {
                write!(f, "{position}: expected a width that is {expected}")?;
                write_grounds(f, premises, "")?;
                write!(f, ", got {found}")?;
                write_grounds(f, &[], reason)
            }
            Self::NotConstant {
                operand,
                found,
                premises,
                reason,
                ..
            } => {
                write!(f, "operand #{operand}: expected a constant")?;
                write_grounds(f, premises, "")?;
                write!(f, ", got {found}")?;
                write_grounds(f, &[], reason)
            }
            Self::NotImmediate { operand, found, .. } => write!(
                f,
                "operand #{operand}: immarg operand has non-immediate parameter; \
                 expected an integer or floating-point constant, got {found}"
            ),
            Self::Value {
                operand,
                immediate,
                expected,
                found,
                premises,
                reason,
                ..
            } => {
                let noun = if immediate { "immarg" } else { "constant" };
                write!(f, "operand #{operand}: {noun} value {found} ")?;
                match expected {
                    ValueSet::Range { lower, upper } => {
                        write!(f, "out of range [{lower}, {upper})")
                    }
                    ValueSet::NoneOf(_) => f.write_str("is not allowed"),
                    _ => write!(f, "is not {expected}"),
                }?;
                write_grounds(f, premises, reason)
            }
            Self::Pair {
                operands: [left, right],
                expected,
                found,
                premises,
                reason,
                ..
            } => {
                let pair = Constraint::Pair(left as usize, expected, right as usize);
                write!(f, "expected {pair}")?;
                write_grounds(f, premises, "")?;
                write!(f, ", got {} and {}", found[0], found[1])?;
                // An unsigned number beyond `i128` is given by its signed reading.
                if expected.holds(Number::new(found[0]), Number::new(found[1])) {
                    f.write_str(", taken as unsigned")?;
                }
                write_grounds(f, &[], reason)
            }
            Self::Unavailable {
                expected,
                premises,
                reason,
                ..
            } => {
                if expected == Requirement::NEVER {
                    f.write_str("not available on any target")?;
                } else {
                    write!(f, "not available on this target; needs {expected}")?;
                }
                write_grounds(f, premises, reason)
            }
            Self::UnavailableTogether { expected, .. } => {
                f.write_str("not available on this target; ")?;
                expected.write_rules(f)
            }
            Self::ImpossibleTarget { target, .. } => target.fmt(f),
        }
    }
}

/// Names the types from which `pattern` can be computed.
fn write_source(f: &mut fmt::Formatter<'_>, pattern: TypePattern<'_>) -> fmt::Result {
    f.write_str(match pattern {
        TypePattern::Derived(_, Derivation::Extended) => "an integer or a vector of integers",
        TypePattern::Derived(_, Derivation::Truncated) => {
            "an integer or a vector whose elements can be half as wide"
        }
        TypePattern::Derived(_, Derivation::TruncatedInt) => {
            "an integer or a vector of integers, of at least 2 bits"
        }
        TypePattern::Derived(_, Derivation::ExactNth(divisor)) => {
            return write!(f, "a vector whose length is a multiple of {divisor}");
        }
        TypePattern::Derived(_, Derivation::OneNth(divisor)) => {
            return write!(f, "a vector of at least {divisor} elements");
        }
        TypePattern::Derived(_, Derivation::Subdivided(parts)) => {
            return write!(f, "a vector whose elements can be split in {parts}");
        }
        TypePattern::Derived(_, Derivation::BitcastToInt) => "a vector of integers or floats",
        TypePattern::Derived(_, Derivation::Element) | TypePattern::AnyPointersLike(_) => {
            "a vector"
        }
        TypePattern::SameLength(_, &element @ TypePattern::Derived(..)) => {
            return write_source(f, element);
        }
        _ => "a type that is not a vector",
    })
}

impl core::error::Error for VerifyError<'_> {}
