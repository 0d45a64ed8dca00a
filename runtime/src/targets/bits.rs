//! A set of processors, of versions or of features.

use core::ops::{BitAnd, BitOr, Sub};

/// The most processors that a spec can have.
pub const MAX_PROCESSORS: usize = 1024;
/// The most versions that a spec can have.
pub const MAX_VERSIONS: usize = 256;
/// The most features that a spec can have.
pub const MAX_FEATURES: usize = 1024;

pub(super) const FEATURE_WORDS: usize = MAX_FEATURES / 64;

pub(super) type Versions = Bits<{ MAX_VERSIONS / 64 }>;

/// A set with room for the features of any spec.
pub type FeatureBits = Bits<FEATURE_WORDS>;

/// One bit for each position in a list of the spec.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Bits<const WORDS: usize>(pub [u64; WORDS]);

impl<const WORDS: usize> Bits<WORDS> {
    /// The empty set.
    pub const NONE: Self = Self([0; WORDS]);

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
        ranges.iter().fold(Self::NONE, |bits, &(low, high)| {
            bits | (Self::below(usize::from(high) + 1) - Self::below(low.into()))
        })
    }

    /// The position that a target gives, or all if it leaves the part out.
    #[inline]
    pub(super) fn matching(part: Option<u16>) -> Self {
        part.map_or(Self([u64::MAX; WORDS]), |part| {
            Self::in_ranges(&[(part, part)])
        })
    }

    /// As many of `words` as fit.
    #[inline]
    pub fn from_words(words: &[u64]) -> Self {
        Self(core::array::from_fn(|word| {
            words.get(word).copied().unwrap_or(0)
        }))
    }

    /// Whether it has no position.
    #[inline]
    pub fn is_empty(&self) -> bool {
        *self == Self::NONE
    }

    /// Whether it has `position`.
    #[inline]
    pub fn contains(&self, position: usize) -> bool {
        has_bit(&self.0, position)
    }

    /// Adds `position` or takes it out.
    #[inline]
    pub const fn set(&mut self, position: usize, is_in: bool) {
        let word = &mut self.0[position / 64];
        *word = *word & !(1 << (position % 64)) | (is_in as u64) << (position % 64);
    }

    /// In ascending order.
    #[inline]
    pub fn positions(self) -> Positions<WORDS> {
        Positions {
            left: self,
            word: 0,
        }
    }

    #[inline]
    fn combine(self, other: Self, operation: impl Fn(u64, u64) -> u64) -> Self {
        Self(core::array::from_fn(|word| {
            operation(self.0[word], other.0[word])
        }))
    }
}

#[inline]
pub(super) fn has_bit(words: &[u64], position: usize) -> bool {
    (words.get(position / 64)).is_some_and(|word| word >> (position % 64) & 1 == 1)
}

/// An iterator over a set.
#[derive(Clone, Debug)]
pub struct Positions<const WORDS: usize> {
    left: Bits<WORDS>,
    word: usize,
}

impl<const WORDS: usize> Iterator for Positions<WORDS> {
    type Item = usize;

    #[inline]
    fn next(&mut self) -> Option<usize> {
        while *self.left.0.get(self.word)? == 0 {
            self.word += 1;
        }
        let word = &mut self.left.0[self.word];
        let position = self.word * 64 + word.trailing_zeros() as usize;
        *word &= *word - 1;
        Some(position)
    }
}

impl<const WORDS: usize> Default for Bits<WORDS> {
    fn default() -> Self {
        Self::NONE
    }
}

impl<const WORDS: usize> FromIterator<usize> for Bits<WORDS> {
    fn from_iter<I: IntoIterator<Item = usize>>(positions: I) -> Self {
        let mut bits = Self::NONE;
        for position in positions {
            bits.set(position, true);
        }
        bits
    }
}

impl<const WORDS: usize> BitAnd for Bits<WORDS> {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        self.combine(other, u64::bitand)
    }
}

impl<const WORDS: usize> BitOr for Bits<WORDS> {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        self.combine(other, u64::bitor)
    }
}

impl<const WORDS: usize> Sub for Bits<WORDS> {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        self.combine(other, |kept, dropped| kept & !dropped)
    }
}
