//! A set of targets, as one bit for each pair of a processor and a version.

use indexmap::IndexMap;

/// A spec with no processors, or no versions, counts as having one, so that no set is empty by default.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct TargetSet {
    processors: usize,
    versions: usize,
    words: Vec<u64>,
}

/// Every pair of one of some processors and one of some versions, both as ascending positions.
pub(super) struct Block {
    pub(super) processors: Vec<usize>,
    pub(super) versions: Vec<usize>,
}

impl TargetSet {
    pub(super) fn from_fn(
        processors: usize,
        versions: usize,
        contains: impl Fn(usize, usize) -> bool,
    ) -> Self {
        let (processors, versions) = (processors.max(1), versions.max(1));
        let mut words = vec![0; (processors * versions).div_ceil(64)];
        for bit in (0..processors * versions).filter(|bit| contains(bit / versions, bit % versions))
        {
            words[bit / 64] |= 1 << (bit % 64);
        }
        Self {
            processors,
            versions,
            words,
        }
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

    fn combine(&mut self, other: &Self, operation: impl Fn(u64, u64) -> u64) {
        for (ours, &theirs) in self.words.iter_mut().zip(&other.words) {
            *ours = operation(*ours, theirs);
        }
    }

    /// Splits the set by gathering the processors that have the same versions.
    pub(super) fn blocks(&self) -> Vec<Block> {
        let mut blocks = IndexMap::<Vec<usize>, Vec<usize>>::new();
        for processor in 0..self.processors {
            let versions = (0..self.versions).filter(|version| {
                let bit = processor * self.versions + version;
                self.words[bit / 64] >> (bit % 64) & 1 == 1
            });
            blocks
                .entry(versions.collect())
                .or_default()
                .push(processor);
        }
        let blocks = blocks
            .into_iter()
            .filter(|(versions, _)| !versions.is_empty());
        blocks
            .map(|(versions, processors)| Block {
                processors,
                versions,
            })
            .collect()
    }
}
