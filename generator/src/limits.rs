//! The bounds past which a spec is refused instead of exhausting the machine.

/// How deep brackets, types, statements and comments may nest in the text.
pub(crate) const NESTING: u32 = 10_000;
/// How deep files may include one another.
pub(crate) const INCLUDE_DEPTH: usize = 200;
/// How many `include`s one run may follow.
pub(crate) const INCLUDES: usize = 100_000;
/// How many bytes one run may read, counting a file each time it is included.
pub(crate) const SOURCE_BYTES: u32 = 1 << 28;
/// How many errors one run reports of the text and its evaluation.
pub(crate) const ERRORS: usize = 100;
/// How many class instantiations may wait on one another.
pub(crate) const RECURSION: u32 = 10_000;
/// How deep a computed value may nest.
pub(crate) const VALUE_DEPTH: u32 = 50_000;
/// How deep evaluation may go, through values, fields, classes and loops together.
pub(crate) const EVALUATION_DEPTH: u32 = 200_000;

/// A limit on size, which [`Config::limit`](crate::Config::limit) can move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Limit {
    /// The number of defs.
    Defs,
    /// The elements of one list or dag, the bits of one `bits` value, the bytes of one string, or
    /// the tokens of one statement.
    Length,
    /// The memory that values and records take, in MiB.
    Memory,
    /// The work of evaluation, in millions of steps.
    Steps,
}

impl Limit {
    pub(crate) const fn default_value(self) -> u64 {
        match self {
            Self::Defs => 2_000_000,
            Self::Length => 1 << 24,
            Self::Memory => 1024,
            Self::Steps => 500,
        }
    }

    pub(crate) fn flag(self) -> &'static str {
        match self {
            Self::Defs => "--max-defs",
            Self::Length => "--max-length",
            Self::Memory => "--max-memory",
            Self::Steps => "--max-steps",
        }
    }
}

/// The value of each [`Limit`].
#[derive(Clone, Copy, Debug)]
pub(crate) struct Limits([u64; 4]);

impl Default for Limits {
    fn default() -> Self {
        Self([Limit::Defs, Limit::Length, Limit::Memory, Limit::Steps].map(Limit::default_value))
    }
}

impl Limits {
    pub(crate) fn get(&self, limit: Limit) -> u64 {
        self.0[limit as usize]
    }

    pub(crate) fn set(&mut self, limit: Limit, value: u64) {
        self.0[limit as usize] = value;
    }
}
