//! The names that broken statements may have been meant to define. Missing one of them is no new mistake.

use memchr::memmem;
use rustc_hash::FxHashSet;

use crate::store::{Op, Store, Value};
use crate::symbols::Symbol;

/// The known parts of a name. Anything may stand between two of them.
type Pattern = Vec<Vec<u8>>;

#[derive(Default)]
pub(super) struct Damage {
    /// How many errors there have been, reported or not.
    pub(super) count: usize,
    /// The text may have been misread, so that any name may be missing.
    pub(super) doubts_all: bool,
    words: FxHashSet<Symbol>,
    patterns: FxHashSet<Pattern>,
}

impl Damage {
    pub(super) fn doubt(&mut self, word: Symbol) {
        self.words.insert(word);
    }

    /// For a class, a multiclass, a type or a field.
    pub(super) fn doubts(&self, word: Symbol) -> bool {
        self.doubts_all || self.words.contains(&word)
    }

    /// Notes a def that will not exist. What is open in its name can be anything. Returns the bytes that this takes.
    pub(super) fn lose(&mut self, name: Value, store: &Store) -> usize {
        let (mut pattern, mut piece, mut pending) = (Vec::new(), Vec::new(), vec![name]);
        while let Some(part) = pending.pop() {
            let part = store.heap.as_anonymous_name(part).unwrap_or(part);
            if let Some(halves) = store.heap.children_if(part, Op::StrConcat) {
                pending.extend(halves.iter().rev());
            } else if let Some(text) = store.bytes(part) {
                piece.extend_from_slice(text);
            } else if !piece.is_empty() || pattern.is_empty() {
                pattern.push(std::mem::take(&mut piece));
            }
        }
        pattern.push(piece);
        let bytes = pattern.iter().map(|piece| 64 + piece.len()).sum();
        self.patterns.insert(pattern);
        bytes
    }

    /// Whether a def of this name may be missing through an earlier error.
    pub(super) fn has_lost(&self, name: Symbol, store: &Store) -> bool {
        let text = store.symbols.bytes(name);
        self.doubts(name) || self.patterns.iter().any(|pattern| fits(pattern, text))
    }

    /// The steps that [`Damage::has_lost`] takes.
    pub(super) fn search_cost(&self) -> usize {
        self.patterns.len()
    }
}

fn fits(pattern: &Pattern, text: &[u8]) -> bool {
    let [first, middle @ .., last] = &pattern[..] else {
        return pattern.concat() == text;
    };
    let inside = (text.strip_prefix(&first[..])).and_then(|rest| rest.strip_suffix(&last[..]));
    let after = |rest: &'_ [u8], piece: &Vec<u8>| Some(memmem::find(rest, piece)? + piece.len());
    inside.is_some_and(|inside| {
        (middle.iter())
            .try_fold(inside, |rest, piece| Some(&rest[after(rest, piece)?..]))
            .is_some()
    })
}
