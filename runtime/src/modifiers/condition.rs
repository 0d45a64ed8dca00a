//! Tests of an instruction's modifiers.
//!
//! An instruction is given as one *value* for each slot: 0 if the group is absent, or else the
//! modifier's position in the group plus one.

/// A set of values, as a mask with the bit `1 << value`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Values<'a> {
    /// All are below 64.
    Small(u64),
    /// From the lowest word.
    Large(&'a [u64]),
}

impl<'a> Values<'a> {
    /// The word that has the values from `64 * index` on.
    #[inline]
    pub fn word(self, index: usize) -> u64 {
        match self {
            Self::Small(mask) if index == 0 => mask,
            Self::Small(_) => 0,
            Self::Large(words) => words.get(index).copied().unwrap_or(0),
        }
    }

    /// The words from this one on are zero.
    pub const fn word_count(self) -> usize {
        match self {
            Self::Small(_) => 1,
            Self::Large(words) => words.len(),
        }
    }

    /// Whether `value` is one of them.
    #[inline]
    pub fn contains(self, value: u16) -> bool {
        self.word(usize::from(value / 64)) >> (value % 64) & 1 == 1
    }

    /// The values, ascending.
    pub fn iter(self) -> impl Iterator<Item = u16> + Clone + use<'a> {
        (0..self.word_count()).flat_map(move |index| {
            let without_lowest = |&word: &u64| Some(word & word.wrapping_sub(1));
            core::iter::successors(Some(self.word(index)), without_lowest)
                .take_while(|&word| word != 0)
                .map(move |word| (index * 64) as u16 + word.trailing_zeros() as u16)
        })
    }
}

/// A test of an instruction's values. Negations are folded into the masks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Condition<'a> {
    /// The slot at this position has one of these values.
    In(u8, Values<'a>),
    /// Every one holds.
    All(&'a [Condition<'a>]),
    /// At least one holds.
    Any(&'a [Condition<'a>]),
}

// Generated code calls these, since importing the variants would take their names from a spec's types.

/// Makes a [`Values::Small`].
pub const fn small<'a>(mask: u64) -> Values<'a> {
    Values::Small(mask)
}

/// Makes a [`Values::Large`].
pub const fn large(words: &[u64]) -> Values<'_> {
    Values::Large(words)
}

/// Makes a [`Condition::In`].
pub const fn is(slot: u8, values: Values<'_>) -> Condition<'_> {
    Condition::In(slot, values)
}

/// Makes a [`Condition::All`].
pub const fn all<'a>(parts: &'a [Condition<'a>]) -> Condition<'a> {
    Condition::All(parts)
}

/// Makes a [`Condition::Any`].
pub const fn any<'a>(parts: &'a [Condition<'a>]) -> Condition<'a> {
    Condition::Any(parts)
}
