//! Small caches, in which a new entry takes the place of whatever has its hash.

use std::hash::{BuildHasher, Hash};

use rustc_hash::FxBuildHasher;

const SLOTS: usize = 1 << 12;

pub(super) struct Recall<K, V>(Box<[Option<(K, V)>; SLOTS]>);

impl<K: Copy + Hash + PartialEq, V: Copy> Recall<K, V> {
    pub(super) fn new() -> Self {
        Self(Box::new([None; SLOTS]))
    }

    #[inline]
    fn slot(key: K) -> usize {
        FxBuildHasher.hash_one(key) as usize % SLOTS
    }

    #[inline]
    pub(super) fn get(&self, key: K) -> Option<V> {
        self.0[Self::slot(key)]
            .filter(|entry| entry.0 == key)
            .map(|entry| entry.1)
    }

    #[inline]
    pub(super) fn put(&mut self, key: K, value: V) {
        self.0[Self::slot(key)] = Some((key, value));
    }

    pub(super) fn clear(&mut self) {
        self.0.fill(None);
    }
}
