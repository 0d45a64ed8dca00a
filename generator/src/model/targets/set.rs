//! A set of targets, as one bit for each pair of a processor and a version.

use indexmap::IndexMap;
use tdgen_runtime::format2::targets::{row_length, set_length};

/// The words are laid out as the runtime's `Catalog` reads them: a row for each processor, and one
/// for those to come.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct TargetSet {
    versions: usize,
    pub(super) words: Vec<u64>,
}

/// Every pair of one of some processors and one of some versions, both as ascending positions.
pub(super) struct Block {
    pub(super) processors: Vec<usize>,
    pub(super) versions: Vec<usize>,
}

impl TargetSet {
    /// Every pair of a processor and a version that are both chosen, of so many of each.
    pub(super) fn product(
        (processors, has_processor): (usize, impl Fn(usize) -> bool),
        (versions, has_version): (usize, impl Fn(usize) -> bool),
    ) -> Self {
        let mut row = vec![0; row_length(versions)];
        for version in (0..versions.max(1)).filter(|&version| has_version(version)) {
            row[version / 64] |= 1 << (version % 64);
        }
        let mut words = vec![0; set_length(processors, versions)];
        for (processor, ours) in words.chunks_mut(row.len()).enumerate() {
            if has_processor(processor) {
                ours.copy_from_slice(&row);
            }
        }
        Self { versions, words }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.words.iter().all(|&word| word == 0)
    }

    /// What one operation on the set costs.
    pub(crate) fn word_count(&self) -> usize {
        self.words.len()
    }

    pub(crate) fn intersect(&mut self, other: &Self) {
        self.combine(other, |ours, theirs| ours & theirs);
    }

    pub(super) fn unite(&mut self, other: &Self) {
        self.combine(other, |ours, theirs| ours | theirs);
    }

    pub(super) fn remove(&mut self, other: &Self) {
        self.combine(other, |ours, theirs| ours & !theirs);
    }

    pub(super) fn includes(&self, other: &Self) -> bool {
        (self.words.iter().zip(&other.words)).all(|(ours, theirs)| theirs & !ours == 0)
    }

    fn combine(&mut self, other: &Self, operation: impl Fn(u64, u64) -> u64) {
        for (ours, &theirs) in self.words.iter_mut().zip(&other.words) {
            *ours = operation(*ours, theirs);
        }
    }

    /// Splits the set by gathering the processors that have the same versions.
    pub(super) fn blocks(&self) -> Vec<Block> {
        let mut blocks = IndexMap::<&[u64], Vec<usize>>::new();
        for (processor, row) in self.words.chunks(row_length(self.versions)).enumerate() {
            if row.iter().any(|&word| word != 0) {
                blocks.entry(row).or_default().push(processor);
            }
        }
        let block = |(row, processors): (&[u64], _)| {
            let has = |version: &usize| row[version / 64] >> (version % 64) & 1 == 1;
            let versions = (0..self.versions.max(1)).filter(has).collect();
            Block {
                processors,
                versions,
            }
        };
        blocks.into_iter().map(block).collect()
    }
}
