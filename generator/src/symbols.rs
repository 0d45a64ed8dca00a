//! Interned byte strings. TableGen's strings are bytes, and need not be UTF-8.

use std::borrow::Cow;
use std::hash::Hasher;

use hashbrown::HashTable;
use hashbrown::hash_table::Entry;
use rustc_hash::FxHasher;

/// A string in a [`Symbols`]. Symbols count up from zero in the order of first use.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Symbol(pub(crate) u32);

/// A set of strings, stored end to end.
pub(crate) struct Symbols {
    bytes: Vec<u8>,
    /// Symbol `n` is `bytes[bounds[n]..bounds[n + 1]]`.
    bounds: Vec<usize>,
    /// Each entry keeps its hash, so that growing the table does not read the strings again.
    table: HashTable<(u32, Symbol)>,
}

impl Default for Symbols {
    fn default() -> Self {
        Self {
            bytes: Vec::new(),
            bounds: vec![0],
            table: HashTable::new(),
        }
    }
}

/// Widens a stored hash to the 64 bits that the table reads from both ends of.
#[inline]
pub(crate) fn spread(hash: u32) -> u64 {
    u64::from(hash) << 32 | u64::from(hash)
}

fn hash(text: &[u8]) -> u32 {
    let mut hasher = FxHasher::default();
    hasher.write(text);
    hasher.finish() as u32
}

impl Symbols {
    pub(crate) fn intern(&mut self, text: &[u8]) -> Symbol {
        let hash = hash(text);
        let Self {
            bytes,
            bounds,
            table,
        } = self;
        let is_text = |&(other, Symbol(n)): &(u32, Symbol)| {
            other == hash && &bytes[bounds[n as usize]..bounds[n as usize + 1]] == text
        };
        match table.entry(spread(hash), is_text, |entry| spread(entry.0)) {
            Entry::Occupied(entry) => entry.get().1,
            Entry::Vacant(entry) => {
                let symbol = Symbol(bounds.len() as u32 - 1);
                bytes.extend_from_slice(text);
                bounds.push(bytes.len());
                entry.insert((hash, symbol));
                symbol
            }
        }
    }

    pub(crate) fn find(&self, text: &[u8]) -> Option<Symbol> {
        let hash = hash(text);
        let is_text =
            |&(other, symbol): &(u32, Symbol)| other == hash && self.bytes(symbol) == text;
        self.table.find(spread(hash), is_text).map(|entry| entry.1)
    }

    #[inline]
    pub(crate) fn bytes(&self, Symbol(n): Symbol) -> &[u8] {
        &self.bytes[self.bounds[n as usize]..self.bounds[n as usize + 1]]
    }

    pub(crate) fn text(&self, symbol: Symbol) -> Cow<'_, str> {
        String::from_utf8_lossy(self.bytes(symbol))
    }

    pub(crate) fn len(&self) -> usize {
        self.bounds.len() - 1
    }

    pub(crate) fn memory(&self) -> usize {
        self.bytes.len() + self.len() * size_of::<usize>() + self.table.allocation_size()
    }
}
