//! Why a use of a node is rejected.

use core::fmt;

use super::{ExpectedType, Operand, Position, Relation, Type};
use crate::targets::{ImpossibleTarget, Requirement};

/// Why a use of the node named `node` is not valid.
///
/// Counts and positions include chain and glue. Where LLVM makes the same check, the message has
/// its words.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the fields are documented with their variants")]
pub enum VerifyError<'a> {
    /// It has `found` results instead of `expected`.
    #[non_exhaustive]
    ResultCount {
        node: &'a str,
        expected: usize,
        found: usize,
    },
    /// It has `found` operands instead of from `min` to `max`, which a variadic node lacks.
    #[non_exhaustive]
    OperandCount {
        node: &'a str,
        min: usize,
        max: Option<usize>,
        found: usize,
    },
    /// A chain or glue is `expected` at `position`.
    #[non_exhaustive]
    ChainOrGlue {
        node: &'a str,
        position: Position,
        expected: Type<'a>,
        found: Operand<'a>,
    },
    /// There is glue at `position`, where a value belongs.
    #[non_exhaustive]
    StrayGlue { node: &'a str, position: Position },
    /// The variadic operand with the index `operand` is no register and no register mask.
    #[non_exhaustive]
    NotRegister {
        node: &'a str,
        operand: usize,
        found: Operand<'a>,
    },
    /// The result or operand at `position` has the wrong type.
    #[non_exhaustive]
    Type {
        node: &'a str,
        position: Position,
        expected: ExpectedType<'a>,
        found: Type<'a>,
    },
    /// The vector at `position` has the wrong element.
    #[non_exhaustive]
    ElementType {
        node: &'a str,
        position: Position,
        expected: ExpectedType<'a>,
        found: Type<'a>,
    },
    /// The operand at `position` must carry a type.
    #[non_exhaustive]
    NotValueType {
        node: &'a str,
        position: Position,
        found: Operand<'a>,
    },
    /// The types `found` at the two `positions` are not related as `expected`.
    #[non_exhaustive]
    Pair {
        node: &'a str,
        positions: [Position; 2],
        expected: Relation,
        found: [Type<'a>; 2],
    },
    /// It lacks the memory operand that is `expected`, or has one that is not.
    #[non_exhaustive]
    MemoryOperand { node: &'a str, expected: bool },
    /// One of its types has no meaning in the hardware mode.
    #[non_exhaustive]
    Unavailable { node: &'a str },
    /// The target is not one of those `expected`. The spec's `reason` may be empty.
    #[non_exhaustive]
    NotOnTarget {
        node: &'a str,
        expected: Requirement<'a>,
        reason: &'a str,
    },
    /// The parts of `target` do not go together.
    #[non_exhaustive]
    ImpossibleTarget {
        node: &'a str,
        target: ImpossibleTarget,
    },
}

impl<'a> VerifyError<'a> {
    /// The name of the node.
    pub const fn node(&self) -> &'a str {
        match self {
            Self::ResultCount { node, .. }
            | Self::OperandCount { node, .. }
            | Self::ChainOrGlue { node, .. }
            | Self::StrayGlue { node, .. }
            | Self::NotRegister { node, .. }
            | Self::Type { node, .. }
            | Self::ElementType { node, .. }
            | Self::NotValueType { node, .. }
            | Self::Pair { node, .. }
            | Self::MemoryOperand { node, .. }
            | Self::NotOnTarget { node, .. }
            | Self::ImpossibleTarget { node, .. }
            | Self::Unavailable { node } => node,
        }
    }
}

impl fmt::Display for VerifyError<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: ", self.node())?;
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
                min, max, found, ..
            } => {
                let (bound, expected) = match max {
                    None => ("at least ", min),
                    Some(max) if found > max && max > min => ("at most ", max),
                    Some(_) => ("", min),
                };
                write!(
                    f,
                    "invalid number of operands; expected {bound}{expected}, got {found}"
                )
            }
            Self::ChainOrGlue {
                position,
                expected,
                found,
                ..
            } => {
                write!(
                    f,
                    "{position} has invalid type; expected {expected}, got {found}"
                )
            }
            Self::StrayGlue { position, .. } => {
                write!(f, "{position} has invalid type; expected a value, got glue")
            }
            Self::NotRegister { operand, found, .. } => {
                write!(
                    f,
                    "variadic operand #{operand} must be Register or RegisterMask, but is {found}"
                )
            }
            Self::Type {
                position,
                expected,
                found,
                ..
            } if expected.is_named() => {
                write!(
                    f,
                    "{position} must have type {expected}, but has type {found}"
                )
            }
            Self::Type {
                position,
                expected,
                found,
                ..
            } => {
                write!(
                    f,
                    "{position} must have {expected} type, but has type {found}"
                )
            }
            Self::ElementType {
                position,
                expected,
                found,
                ..
            } => {
                write!(
                    f,
                    "{position} must have {expected} element type, but has {found} element type"
                )
            }
            Self::NotValueType {
                position, found, ..
            } => {
                write!(
                    f,
                    "{position} must be a VT operand, which carries a type, but is {found}"
                )
            }
            Self::Pair {
                positions: [position, other],
                expected,
                found: [found, other_type],
                ..
            } => {
                let demand = super::constraint::demand(expected);
                let verb = match expected {
                    Relation::CarriesSmallerThan => "carries",
                    _ => "has",
                };
                write!(
                    f,
                    "{position} must {demand} {other} ({other_type}), but {verb} type {found}"
                )
            }
            Self::MemoryOperand { expected: true, .. } => {
                f.write_str("must have a memory operand, but has none")
            }
            Self::MemoryOperand {
                expected: false, ..
            } => f.write_str("must not have a memory operand, but has one"),
            Self::Unavailable { .. } => f.write_str("does not exist in this hardware mode"),
            Self::NotOnTarget {
                expected, reason, ..
            } => {
                let colon = if reason.is_empty() { "" } else { ": " };
                write!(
                    f,
                    "not available on this target; needs {expected}{colon}{reason}"
                )
            }
            Self::ImpossibleTarget { target, .. } => target.fmt(f),
        }
    }
}

impl core::error::Error for VerifyError<'_> {}
