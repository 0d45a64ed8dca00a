//! Interned byte strings. TableGen's strings are bytes, and need not be UTF-8.

use std::borrow::Cow;
use std::hash::Hasher;
use std::ops::Range;

use rustc_hash::FxHasher;

use crate::index::{Index, Vacancy};
use crate::pages;

/// A string in a [`Symbols`]. Symbols count up from zero in the order of first use.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Symbol(pub(crate) u32);

/// A set of strings, stored end to end.
pub(crate) struct Symbols {
    bytes: Vec<u8>,
    /// Symbol `n` is `bytes[bounds[n]..bounds[n + 1]]`.
    bounds: Vec<usize>,
    index: Index,
}

impl Default for Symbols {
    fn default() -> Self {
        Self {
            bytes: Vec::new(),
            bounds: vec![0],
            index: Index::default(),
        }
    }
}

impl Symbols {
    #[inline]
    fn search(&self, text: &[u8]) -> Result<Symbol, Vacancy> {
        let mut hasher = FxHasher::default();
        hasher.write(text);
        self.index
            .find(hasher.finish() as u32, |number| {
                self.bytes(Symbol(number)) == text
            })
            .map(Symbol)
    }

    /// Makes a symbol of the bytes after the last one.
    #[inline]
    fn add(&mut self, vacancy: Vacancy) -> Symbol {
        let symbol = Symbol(self.len() as u32);
        self.bounds.push(self.bytes.len());
        self.index.insert(vacancy, symbol.0);
        symbol
    }

    #[inline]
    pub(crate) fn intern(&mut self, text: &[u8]) -> Symbol {
        self.search(text).unwrap_or_else(|vacancy| {
            pages::reserve(&mut self.bytes, text.len());
            self.bytes.extend_from_slice(text);
            self.add(vacancy)
        })
    }

    /// Interns the `length` bytes that `parts` have together.
    pub(crate) fn intern_joined(
        &mut self,
        parts: impl Iterator<Item = Symbol>,
        length: usize,
    ) -> Symbol {
        let start = self.bytes.len();
        pages::reserve(&mut self.bytes, length);
        for part in parts {
            self.bytes.extend_from_within(self.range(part));
        }
        match self.search(&self.bytes[start..]) {
            Ok(known) => {
                self.bytes.truncate(start);
                known
            }
            Err(vacancy) => self.add(vacancy),
        }
    }

    pub(crate) fn find(&self, text: &[u8]) -> Option<Symbol> {
        self.search(text).ok()
    }

    #[inline]
    pub(crate) fn range(&self, Symbol(number): Symbol) -> Range<usize> {
        let bounds = &self.bounds[number as usize..number as usize + 2];
        bounds[0]..bounds[1]
    }

    #[inline]
    pub(crate) fn bytes(&self, symbol: Symbol) -> &[u8] {
        &self.bytes[self.range(symbol)]
    }

    pub(crate) fn text(&self, symbol: Symbol) -> Cow<'_, str> {
        String::from_utf8_lossy(self.bytes(symbol))
    }

    pub(crate) fn len(&self) -> usize {
        self.bounds.len() - 1
    }

    pub(crate) fn memory(&self) -> usize {
        self.bytes.len() + size_of_val(&self.bounds[..]) + self.index.memory()
    }
}
