//! What a generated `TargetSet` holds.

use super::Requirement;
use super::catalog::Catalog;

/// A set of the targets of one [`Catalog`], for which `LENGTH` is the length of a set.
#[derive(Clone, Copy)]
pub struct Set<const LENGTH: usize>(pub [u64; LENGTH]);

impl<const LENGTH: usize> Set<LENGTH> {
    /// Every target.
    pub const ALL: Self = Self([u64::MAX; LENGTH]);

    /// The targets that meet `requirement`.
    #[inline]
    pub fn of(catalog: &Catalog<'_>, requirement: Requirement<'_>) -> Self {
        let mut words = [0; LENGTH];
        catalog.add(&mut words, requirement);
        Self(words)
    }

    /// Keeps what `other` has too.
    #[inline]
    pub fn intersect(&mut self, other: &Self) {
        for (ours, theirs) in self.0.iter_mut().zip(&other.0) {
            *ours &= theirs;
        }
    }
}
