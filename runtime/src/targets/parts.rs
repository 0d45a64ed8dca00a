//! A set of processors, or of versions.

use core::ops::{BitAnd, BitOr};

/// The most processors, and the most versions, that a spec can have.
pub const MAX_PARTS: usize = 256;

/// One bit for each position in the spec's list.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Parts(pub(super) [u64; MAX_PARTS / 64]);

impl Parts {
    pub(super) const NONE: Self = Self([0; MAX_PARTS / 64]);

    /// The positions below `end`.
    #[inline]
    pub(super) fn below(end: usize) -> Self {
        Self(core::array::from_fn(|word| {
            match end.saturating_sub(word * 64) {
                bits @ 0..64 => (1 << bits) - 1,
                _ => u64::MAX,
            }
        }))
    }

    /// The positions in some inclusive ranges.
    #[inline]
    pub(super) fn in_ranges(ranges: &[(u16, u16)]) -> Self {
        ranges.iter().fold(Self::NONE, |parts, &(low, high)| {
            let (to_high, before_low) =
                (Self::below(usize::from(high) + 1), Self::below(low.into()));
            parts | to_high.combine(before_low, |kept, dropped| kept & !dropped)
        })
    }

    /// The position that a target gives, or all if it leaves the part out.
    #[inline]
    pub(super) fn matching(part: Option<u16>) -> Self {
        part.map_or(Self::below(MAX_PARTS), |part| {
            Self::in_ranges(&[(part, part)])
        })
    }

    #[inline]
    pub(super) fn from_words(words: &[u64]) -> Self {
        Self(core::array::from_fn(|word| {
            words.get(word).copied().unwrap_or(0)
        }))
    }

    #[inline]
    pub(super) fn is_empty(self) -> bool {
        self == Self::NONE
    }

    pub(super) fn contains(self, position: usize) -> bool {
        (self.0.get(position / 64)).is_some_and(|word| word >> (position % 64) & 1 == 1)
    }

    /// In ascending order.
    #[inline]
    pub(super) fn positions(self) -> impl Iterator<Item = usize> + Clone {
        self.0.into_iter().enumerate().flat_map(|(index, word)| {
            let nonzero = |word: u64| (word != 0).then_some(word);
            core::iter::successors(nonzero(word), move |word| nonzero(word & (word - 1)))
                .map(move |word| index * 64 + word.trailing_zeros() as usize)
        })
    }

    #[inline]
    fn combine(self, other: Self, operation: impl Fn(u64, u64) -> u64) -> Self {
        Self(core::array::from_fn(|word| {
            operation(self.0[word], other.0[word])
        }))
    }
}

impl FromIterator<usize> for Parts {
    fn from_iter<I: IntoIterator<Item = usize>>(positions: I) -> Self {
        let mut parts = Self::NONE;
        for position in positions {
            parts.0[position / 64] |= 1 << (position % 64);
        }
        parts
    }
}

impl BitAnd for Parts {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        self.combine(other, u64::bitand)
    }
}

impl BitOr for Parts {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        self.combine(other, u64::bitor)
    }
}
