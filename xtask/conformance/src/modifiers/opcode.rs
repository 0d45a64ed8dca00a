//! The words of PTX's memory instructions. They are listed apart from the spec, which is on trial.

use std::fmt;

pub(super) const MNEMONICS: [&str; 4] = ["ld", "st", "atom", "red"];

type Words = &'static [&'static str];

const SEMANTICS: Words = &[
    "weak", "volatile", "relaxed", "acquire", "release", "acq_rel",
];
const SCOPES: Words = &["cta", "cluster", "gpu", "sys"];
const SPACES: Words = &[
    "global",
    "shared",
    "shared::cta",
    "shared::cluster",
    "local",
    "const",
];
const VECTORS: Words = &["v2", "v4", "v8"];
const OPERATIONS: Words = &[
    "and", "or", "xor", "cas", "exch", "inc", "dec", "add", "min", "max",
];
#[rustfmt::skip]
const TYPES: Words = &[
    "b8", "b16", "b32", "b64", "b128", "u8", "u16", "u32", "u64", "s8", "s16", "s32", "s64",
    "f16", "f16x2", "bf16", "bf16x2", "f32", "f64",
];

/// The groups that decide what an instruction means.
pub(super) const MEANINGS: &[Words] = &[
    &["mmio"],
    SEMANTICS,
    SCOPES,
    SPACES,
    &["nc"],
    OPERATIONS,
    &["noftz"],
    VECTORS,
    TYPES,
];

/// The groups that `legalize` may drop.
#[rustfmt::skip]
pub(super) const HINTS: &[Words] = &[
    &["ca", "cg", "cs", "lu", "cv", "wb", "wt"],
    &["L1::evict_normal", "L1::evict_unchanged", "L1::evict_first", "L1::evict_last", "L1::no_allocate"],
    &["L2::evict_normal", "L2::evict_first", "L2::evict_last"],
    &["L2::cache_hint"],
    &["L2::64B", "L2::128B", "L2::256B"],
];

pub(super) fn groups() -> impl Iterator<Item = Words> + Clone {
    MEANINGS.iter().chain(HINTS).copied()
}

/// An instruction without its operands, whether legal or not.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Opcode {
    pub(super) mnemonic: &'static str,
    pub(super) words: Vec<&'static str>,
}

impl Opcode {
    pub(super) fn parse(text: &str) -> Option<Self> {
        let mut words = text.split('.');
        let mnemonic = words.next()?;
        let known = |word| groups().flatten().copied().find(|&known| known == word);
        Some(Self {
            mnemonic: MNEMONICS.into_iter().find(|&known| known == mnemonic)?,
            words: words.map(known).collect::<Option<_>>()?,
        })
    }

    /// The same for every order of the same words.
    pub(super) fn sorted(&self) -> Self {
        let mut sorted = self.clone();
        sorted.words.sort_unstable();
        sorted
    }

    pub(super) fn without_hints(&self) -> Self {
        let mut bare = self.clone();
        bare.words
            .retain(|word| !HINTS.iter().any(|group| group.contains(word)));
        bare
    }

    pub(super) fn has(&self, word: &str) -> bool {
        self.words.contains(&word)
    }

    pub(super) fn is_atomic(&self) -> bool {
        matches!(self.mnemonic, "atom" | "red")
    }

    /// Whether it makes sense to try `group` with this mnemonic more often than by accident.
    pub(super) fn is_at_home(&self, group: Words) -> bool {
        match group[0] {
            "and" | "noftz" => self.is_atomic(),
            "b8" | "v2" | "weak" | "cta" | "global" | "L2::cache_hint" => true,
            _ => !self.is_atomic(),
        }
    }

    /// The width of the first type.
    pub(super) fn element_bits(&self) -> Option<usize> {
        let name = self.words.iter().find(|word| TYPES.contains(word))?;
        match name.trim_start_matches(char::is_alphabetic) {
            "16x2" => Some(32),
            digits => digits.parse().ok(),
        }
    }

    pub(super) fn lanes(&self) -> usize {
        let vector = self.words.iter().find(|word| VECTORS.contains(word));
        vector.and_then(|word| word[1..].parse().ok()).unwrap_or(1)
    }

    /// The spec forbids these on purpose: ptxas lets them through its front end, and may then crash.
    pub(super) fn is_narrow_v8(&self) -> bool {
        !self.is_atomic() && self.has("v8") && self.element_bits().is_some_and(|bits| bits < 32)
    }
}

impl fmt::Display for Opcode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.mnemonic)?;
        self.words.iter().try_for_each(|word| write!(f, ".{word}"))
    }
}
