//! Small caches, in which a new entry takes the place of whatever has its hash.

use std::hash::{BuildHasher, Hash};

use rustc_hash::FxBuildHasher;

use super::Options;

const SLOTS: usize = 1 << 12;

/// It has no slots if caches are off.
pub(super) struct Recall<K, V>(Vec<Option<(K, V)>>);

impl<K: Copy + Hash + PartialEq, V: Copy> Recall<K, V> {
    pub(super) fn new(options: &Options) -> Self {
        Self(vec![None; if options.uses_caches { SLOTS } else { 0 }])
    }

    #[inline]
    fn slot(key: K) -> usize {
        FxBuildHasher.hash_one(key) as usize % SLOTS
    }

    #[inline]
    pub(super) fn get(&self, key: K) -> Option<V> {
        let (known, value) = (*self.0.get(Self::slot(key))?)?;
        (known == key).then_some(value)
    }

    #[inline]
    pub(super) fn put(&mut self, key: K, value: V) {
        if let Some(slot) = self.0.get_mut(Self::slot(key)) {
            *slot = Some((key, value));
        }
    }

    pub(super) fn clear(&mut self) {
        self.0.fill(None);
    }
}
