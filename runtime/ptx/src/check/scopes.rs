//! The names that are visible, block by block. `%r<100>` is one entry.

use foldhash::HashMap;

use super::symbol::Symbol;
use crate::source::Span;

struct Entry<'s, T> {
    key: &'s [u8],
    depth: usize,
    /// The entry of the same key that this one hides.
    hidden: Option<usize>,
    value: T,
}

/// A map whose entries hide earlier ones until their block ends.
struct Layered<'s, T> {
    newest: HashMap<&'s [u8], usize>,
    entries: Vec<Entry<'s, T>>,
}

impl<T> Default for Layered<'_, T> {
    fn default() -> Self {
        Self {
            newest: HashMap::default(),
            entries: Vec::new(),
        }
    }
}

impl<'s, T> Layered<'s, T> {
    /// From the innermost block outwards.
    #[inline]
    fn all(&self, key: &[u8]) -> impl Iterator<Item = &Entry<'s, T>> + use<'_, 's, T> {
        let entry = |index: Option<usize>| index.map(|index| &self.entries[index]);
        let newest = entry(self.newest.get(key).copied());
        std::iter::successors(newest, move |last| entry(last.hidden))
    }

    fn at(&self, key: &[u8], depth: usize) -> Option<&T> {
        let entry = self.all(key).next().filter(|entry| entry.depth == depth);
        entry.map(|entry| &entry.value)
    }

    /// Replaces an entry of the same block.
    fn insert(&mut self, key: &'s [u8], depth: usize, value: T) {
        let hidden = self.newest.get(key).copied();
        if let Some(index) = hidden.filter(|&index| self.entries[index].depth == depth) {
            self.entries[index].value = value;
            return;
        }
        self.newest.insert(key, self.entries.len());
        self.entries.push(Entry {
            key,
            depth,
            hidden,
            value,
        });
    }

    fn leave(&mut self, depth: usize) {
        while let Some(entry) = self.entries.pop_if(|entry| entry.depth == depth) {
            match entry.hidden {
                Some(hidden) => self.newest.insert(entry.key, hidden),
                None => self.newest.remove(entry.key),
            };
        }
    }
}

#[derive(Default)]
pub(super) struct Scopes<'s> {
    /// The opening brace of each block. A function's parameters belong to its body.
    blocks: Vec<Span>,
    names: Layered<'s, Symbol>,
    /// `prefix<count>`, by prefix.
    runs: Layered<'s, (u32, Symbol)>,
    /// For each prefix, the lowest number among the single variables, such as 5 for `%r5`.
    numbered: Layered<'s, (u32, Span)>,
}

/// `%r12` as `%r` and 12. ptxas takes all the digits, so `a1<3>` declares nothing that can be used.
#[inline]
fn split_number(name: &[u8]) -> Option<(&[u8], u32)> {
    let (prefix, digits) = name.split_at(name.iter().rposition(|byte| !byte.is_ascii_digit())? + 1);
    let add = |number: u32, digit: &u8| number.checked_mul(10)?.checked_add((digit - b'0').into());
    let number = digits.iter().try_fold(0, add)?;
    (!digits.is_empty()).then_some((prefix, number))
}

impl<'s> Scopes<'s> {
    /// 0 outside functions.
    pub(super) fn depth(&self) -> usize {
        self.blocks.len()
    }

    /// The brace of the innermost block.
    pub(super) fn opening(&self) -> Span {
        self.blocks.last().copied().unwrap_or_default()
    }

    pub(super) fn open(&mut self, brace: Span) {
        self.blocks.push(brace);
    }

    pub(super) fn close(&mut self) {
        let depth = self.depth();
        self.names.leave(depth);
        self.runs.leave(depth);
        self.numbered.leave(depth);
        self.blocks.pop();
    }

    #[inline]
    pub(super) fn find(&self, name: &[u8]) -> Option<&Symbol> {
        let in_run = split_number(name)
            .and_then(|(prefix, number)| self.runs.all(prefix).find(|run| number < run.value.0));
        if let Some(run) = in_run.filter(|run| run.depth == self.depth()) {
            return Some(&run.value.1);
        }
        match (self.names.all(name).next(), in_run) {
            (Some(single), Some(run)) if single.depth > run.depth => Some(&single.value),
            (_, Some(run)) => Some(&run.value.1),
            (single, None) => single.map(|single| &single.value),
        }
    }

    /// The single names that are visible or hidden, the last to be declared first.
    pub(super) fn single_names(&self) -> impl Iterator<Item = &'s [u8]> {
        self.names.entries.iter().rev().map(|entry| entry.key)
    }

    /// The innermost `prefix<count>` that `name` has the prefix of.
    pub(super) fn run_like(&self, name: &[u8]) -> Option<(u32, Span)> {
        let prefix = split_number(name).map_or(name, |(prefix, _)| prefix);
        let (count, symbol) = &self.runs.all(prefix).next()?.value;
        Some((*count, symbol.declared))
    }

    /// The single name of the innermost block.
    pub(super) fn single_here(&self, name: &[u8]) -> Option<&Symbol> {
        self.names.at(name, self.depth())
    }

    /// The run of the innermost block that has `name`.
    pub(super) fn run_here_with(&self, name: &[u8]) -> Option<&Symbol> {
        let (prefix, number) = split_number(name)?;
        let (count, symbol) = self.runs.at(prefix, self.depth())?;
        (number < *count).then_some(symbol)
    }

    /// The run of the innermost block with this prefix.
    pub(super) fn run_here(&self, prefix: &[u8]) -> Option<&Symbol> {
        self.runs.at(prefix, self.depth()).map(|(_, symbol)| symbol)
    }

    /// A variable of the innermost block that `prefix<count>` would declare again.
    pub(super) fn numbered_here(&self, prefix: &[u8], count: u32) -> Option<Span> {
        let &(lowest, span) = self.numbered.at(prefix, self.depth())?;
        (lowest < count).then_some(span)
    }

    pub(super) fn insert(&mut self, name: &'s [u8], symbol: Symbol) {
        if let Some((prefix, number)) = split_number(name)
            && symbol.shape.scalar.bytes > 0
            && self.numbered_here(prefix, number).is_none()
        {
            let lowest = (number, symbol.declared);
            self.numbered.insert(prefix, self.depth(), lowest);
        }
        self.names.insert(name, self.depth(), symbol);
    }

    pub(super) fn insert_run(&mut self, prefix: &'s [u8], count: u32, symbol: Symbol) {
        self.runs.insert(prefix, self.depth(), (count, symbol));
    }
}
