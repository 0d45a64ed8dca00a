//! The hash table of an interner, whose items lie elsewhere.

use hashbrown::HashTable;

/// Numbers, each with the hash of what it stands for, so that growing reads none of that.
#[derive(Default)]
pub(crate) struct Index(HashTable<(u32, u32)>);

/// The table reads both ends of a hash.
#[inline]
fn widened(hash: u32) -> u64 {
    u64::from(hash) << 32 | u64::from(hash)
}

impl Index {
    #[inline]
    pub(crate) fn find(&self, hash: u32, mut is_it: impl FnMut(u32) -> bool) -> Option<u32> {
        let is_entry = |&(other, number): &(u32, u32)| other == hash && is_it(number);
        self.0.find(widened(hash), is_entry).map(|entry| entry.1)
    }

    #[inline]
    pub(crate) fn insert(&mut self, hash: u32, number: u32) {
        (self.0).insert_unique(widened(hash), (hash, number), |entry| widened(entry.0));
    }

    pub(crate) fn memory(&self) -> usize {
        self.0.allocation_size()
    }
}
