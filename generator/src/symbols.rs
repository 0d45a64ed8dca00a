//! Interned byte strings. TableGen's strings are bytes, and need not be UTF-8.

use std::borrow::Cow;
use std::hash::Hasher;
use std::ops::Range;

use rustc_hash::FxHasher;

use crate::index::Index;
use crate::pages;

const ANONYMOUS: &[u8] = b"anonymous_";

/// A string in a [`Symbols`]. Symbols count up from zero in the order of first use.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Symbol(pub(crate) u32);

/// A set of strings, stored end to end.
pub(crate) struct Symbols {
    bytes: Vec<u8>,
    /// Symbol `n` is `bytes[bounds[n]..bounds[n + 1]]`.
    bounds: Vec<usize>,
    index: Index,
    /// The symbol of `anonymous_N`, by N. Most strings of a large spec are these, so they stay out of the index.
    anonymous: Vec<Symbol>,
    /// Whether the index has such a name, which the spec spelled before its turn.
    has_foreseen: bool,
}

impl Default for Symbols {
    fn default() -> Self {
        Self {
            bytes: Vec::new(),
            bounds: vec![0],
            index: Index::default(),
            anonymous: Vec::new(),
            has_foreseen: false,
        }
    }
}

#[inline]
fn hash(text: &[u8]) -> u32 {
    let mut hasher = FxHasher::default();
    hasher.write(text);
    hasher.finish() as u32
}

impl Symbols {
    /// Fails with the hash.
    #[inline]
    fn search(&self, text: &[u8]) -> Result<Symbol, u32> {
        if let Some(digits) = text.strip_prefix(ANONYMOUS)
            && let Some(known) = self.find_anonymous(digits, text)
        {
            return Ok(known);
        }
        let hash = hash(text);
        self.index
            .find(hash, |number| self.bytes(Symbol(number)) == text)
            .map(Symbol)
            .ok_or(hash)
    }

    #[cold]
    fn find_anonymous(&self, digits: &[u8], text: &[u8]) -> Option<Symbol> {
        let number: usize = str::from_utf8(digits).ok()?.parse().ok()?;
        (self.anonymous.get(number).copied()).filter(|&known| self.bytes(known) == text)
    }

    /// Makes a symbol of the bytes after the last one.
    #[inline]
    fn close(&mut self) -> Symbol {
        self.bounds.push(self.bytes.len());
        Symbol(self.len() as u32 - 1)
    }

    #[inline]
    fn add(&mut self, hash: u32) -> Symbol {
        let symbol = self.close();
        self.index.insert(hash, symbol.0);
        if let Some(digits) = self.bytes(symbol).strip_prefix(ANONYMOUS) {
            self.has_foreseen |= digits.iter().all(u8::is_ascii_digit);
        }
        symbol
    }

    /// `anonymous_0`, and at each call the next.
    pub(crate) fn next_anonymous(&mut self) -> Symbol {
        let (start, mut digits) = (self.bytes.len(), itoa::Buffer::new());
        let digits = digits.format(self.anonymous.len()).as_bytes();
        pages::reserve(&mut self.bytes, ANONYMOUS.len() + digits.len());
        self.bytes.extend_from_slice(ANONYMOUS);
        self.bytes.extend_from_slice(digits);
        let known = (self.has_foreseen).then(|| self.find(&self.bytes[start..]));
        let symbol = match known.flatten() {
            Some(known) => {
                self.bytes.truncate(start);
                known
            }
            None => self.close(),
        };
        self.anonymous.push(symbol);
        symbol
    }

    #[inline]
    pub(crate) fn intern(&mut self, text: &[u8]) -> Symbol {
        self.search(text).unwrap_or_else(|hash| {
            pages::reserve(&mut self.bytes, text.len());
            self.bytes.extend_from_slice(text);
            self.add(hash)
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
            Err(hash) => self.add(hash),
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
        self.bytes.len()
            + size_of_val(&self.bounds[..])
            + size_of_val(&self.anonymous[..])
            + self.index.memory()
    }
}
