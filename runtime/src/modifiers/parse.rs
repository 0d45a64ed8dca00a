//! Reads an instruction whose modifiers are in any order.

use core::fmt;

use super::Modifier;
use super::descriptor::Instruction;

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
        }
    }
}

impl core::error::Error for ParseError<'_> {}

/// A copy of a word from a parsed text, cut short if it is long: `FromStr` errors cannot borrow.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Excerpt {
    bytes: [u8; Self::CAPACITY],
    length: u8,
    is_cut: bool,
}

impl Excerpt {
    const CAPACITY: usize = 46;

    fn new(word: &str) -> Self {
        let length = (0..=Self::CAPACITY)
            .rfind(|&end| word.is_char_boundary(end))
            .unwrap_or(0);
        let mut bytes = [0; Self::CAPACITY];
        bytes[..length].copy_from_slice(&word.as_bytes()[..length]);
        Self {
            bytes,
            length: length as u8,
            is_cut: length < word.len(),
        }
    }

    /// The word, or as much of its start as was kept.
    pub fn as_str(&self) -> &str {
        core::str::from_utf8(&self.bytes[..self.length.into()]).unwrap_or_default()
    }
}

impl fmt::Display for Excerpt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{}{}",
            self.as_str().escape_debug(),
            if self.is_cut { "..." } else { "" }
        )
    }
}

impl fmt::Debug for Excerpt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\"{self}\"")
    }
}

/// The position of the instruction that `text` starts with. Names may hold dots; the longest wins.
pub fn select<'i>(
    instructions: impl IntoIterator<Item = &'i Instruction<'i>>,
    text: &str,
) -> Result<usize, ParseError<'static>> {
    let matches = instructions
        .into_iter()
        .enumerate()
        .filter(|(_, each)| modifiers(each, text).is_some());
    let longest = matches.max_by_key(|(_, each)| each.name.len());
    longest
        .map(|(position, _)| position)
        .ok_or_else(|| unknown(None, text))
}

/// Fills `values`, which has a zero for each slot. No rule is checked.
pub fn parse<'a>(
    instruction: &'a Instruction<'a>,
    text: &str,
    values: &mut [u8],
) -> Result<(), ParseError<'a>> {
    let name = instruction.name;
    for word in modifiers(instruction, text).ok_or_else(|| unknown(Some(name), text))? {
        let Some((slot, value)) = find(instruction, word) else {
            return Err(ParseError::UnknownModifier {
                instruction: name,
                found: Excerpt::new(word),
            });
        };
        let modifier = |value| Modifier::new(instruction.slots[slot].group, value);
        if let (Some(first), Some(second)) = (modifier(values[slot]), modifier(value)) {
            return Err(ParseError::SameGroup { first, second });
        }
        values[slot] = value;
    }
    let mut slots = instruction.slots.iter().zip(values);
    match slots.find(|(slot, value)| **value == 0 && slot.values & 1 == 0) {
        Some((slot, _)) => Err(ParseError::Missing {
            instruction: name,
            expected: slot.group.description,
        }),
        None => Ok(()),
    }
}

/// The words after the instruction's name, if `text` starts with it.
fn modifiers<'t>(
    instruction: &Instruction,
    text: &'t str,
) -> Option<impl Iterator<Item = &'t str> + use<'t>> {
    let mut words = text.strip_prefix(instruction.name)?.split('.');
    words.next()?.is_empty().then_some(words)
}

/// A modifier that the instruction does not take is still found, so that whatever `Display` writes
/// can be read back. One that it takes comes first, in case two groups share the spelling.
fn find(instruction: &Instruction, word: &str) -> Option<(usize, u8)> {
    let mut not_taken = None;
    for (position, slot) in instruction.slots.iter().enumerate() {
        if let Some(index) = slot
            .group
            .members
            .iter()
            .position(|member| member.name == word)
        {
            let found = (position, index as u8 + 1);
            if slot.values >> found.1 & 1 == 1 {
                return Some(found);
            }
            not_taken.get_or_insert(found);
        }
    }
    not_taken
}

fn unknown<'a>(expected: Option<&'a str>, text: &str) -> ParseError<'a> {
    let word = text
        .split('.')
        .next()
        .filter(|word| !word.is_empty())
        .unwrap_or(text);
    ParseError::UnknownInstruction {
        expected,
        found: Excerpt::new(word),
    }
}
