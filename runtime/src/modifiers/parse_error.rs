//! Why a text is not an instruction.

use core::fmt;

use super::Modifier;
use crate::excerpt::Excerpt;

/// Why a text is not an instruction.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ParseError<'a> {
    /// The text does not start with the name of an instruction, or of the one that was asked for.
    #[non_exhaustive]
    UnknownInstruction {
        /// The instruction that was asked for, if not any would do.
        expected: Option<&'a str>,
        /// The text up to its first dot.
        found: Excerpt,
    },
    /// A word is in none of the instruction's groups.
    #[non_exhaustive]
    UnknownModifier {
        /// The instruction's name.
        instruction: &'a str,
        /// The word, without its dot.
        found: Excerpt,
    },
    /// Two modifiers are of one group, or one is written twice.
    #[non_exhaustive]
    SameGroup {
        /// The earlier in the text.
        first: Modifier<'a>,
        /// The later.
        second: Modifier<'a>,
    },
    /// A mandatory group is absent.
    #[non_exhaustive]
    Missing {
        /// The instruction's name.
        instruction: &'a str,
        /// The group, in words.
        expected: &'a str,
    },
    /// Every role that a modifier could fill is filled, or comes before one that is.
    #[non_exhaustive]
    Surplus {
        /// The instruction's name.
        instruction: &'a str,
        /// The modifier.
        modifier: Modifier<'a>,
    },
    /// Two modifiers belong to different forms of the instruction.
    #[non_exhaustive]
    MixedForms {
        /// The instruction's name.
        instruction: &'a str,
        /// One that the nearest form does not take.
        stray: Modifier<'a>,
        /// One that the nearest form with `stray` does not take.
        other: Modifier<'a>,
    },
}

impl fmt::Display for ParseError<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::UnknownInstruction {
                expected: None,
                found,
            } => {
                write!(f, "unknown instruction `{found}`")
            }
            Self::UnknownInstruction {
                expected: Some(expected),
                found,
            } => {
                write!(f, "expected the instruction `{expected}`, found `{found}`")
            }
            Self::UnknownModifier { found, .. } if found.as_str().is_empty() => {
                f.write_str("expected a modifier after the dot")
            }
            Self::UnknownModifier { instruction, found } => {
                write!(f, "{instruction} does not take .{found}")
            }
            Self::SameGroup { first, second } if first == second => {
                write!(f, "{first} is written twice")
            }
            Self::SameGroup { first, second } => {
                write!(
                    f,
                    "{first} cannot go with {second}: both are of the group {}",
                    first.group()
                )
            }
            Self::Missing {
                instruction,
                expected,
            } => write!(f, "{instruction} needs {expected}"),
            Self::Surplus {
                instruction,
                modifier,
            } => {
                write!(
                    f,
                    "{instruction} has no place for {modifier} after the modifiers before it"
                )
            }
            Self::MixedForms {
                instruction,
                stray,
                other,
            } => {
                write!(
                    f,
                    "{stray} cannot go with {other} here: they belong to different forms of {instruction}"
                )
            }
        }
    }
}

impl core::error::Error for ParseError<'_> {}
