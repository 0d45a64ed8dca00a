//! Stores each distinct type, attribute, rule and list once.

use std::hash::Hash;

use bumpalo::Bump;
use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};
use tdgen_runtime::intrinsics::{Attribute, Position, Rule, TypePattern};

#[derive(Default)]
pub(super) struct Pool<'a> {
    pub(super) numbers: Vec<u32>,
    starts: FxHashMap<Vec<u32>, u32>,
    pub(super) patterns: Distinct<TypePattern<'a>>,
    pub(super) attributes: Distinct<(Position, Attribute<'a>)>,
    pub(super) rules: Distinct<Rule<'a>>,
    pub(super) prefixes: Distinct<&'a str>,
}

impl Pool<'_> {
    /// Where `run` starts in `numbers`.
    pub(super) fn start_of(&mut self, run: Vec<u32>) -> u32 {
        *self.starts.entry(run).or_insert_with_key(|run| {
            let start = self.numbers.len() as u32;
            self.numbers.extend(run);
            start
        })
    }
}

/// Values in the order of their first use.
pub(super) struct Distinct<T>(IndexSet<T, FxBuildHasher>);

impl<T> Default for Distinct<T> {
    fn default() -> Self {
        Self(IndexSet::default())
    }
}

impl<T: Copy + Eq + Hash> Distinct<T> {
    pub(super) fn index(&mut self, value: T) -> u32 {
        self.0.insert_full(value).0 as u32
    }

    /// A list as the table stores it: its length, then the index of each value.
    pub(super) fn list(&mut self, values: &[T]) -> Vec<u32> {
        let indices = values.iter().map(|&value| self.index(value));
        [values.len() as u32].into_iter().chain(indices).collect()
    }

    pub(super) fn into_slice(self, arena: &Bump) -> &[T] {
        arena.alloc_slice_fill_iter(self.0)
    }
}
