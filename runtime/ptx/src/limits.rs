//! Bounds on what a module may ask for. docs/ptx.md lists them.

/// The size of the largest module that is read: 1 GiB.
pub const MAX_MODULE_BYTES: usize = 1 << 30;

/// A run ends after this many, since each takes far more memory than the text that causes it.
pub(crate) const MOST_FINDINGS: usize = 1_000_000;

/// Blocks within blocks. Finding a parameterised name may visit each.
pub(crate) const DEEPEST_BLOCK: usize = 1000;

/// Parentheses and operators in a constant, or braces in an initialiser, which are read by recursion.
pub(crate) const DEEPEST_EXPRESSION: u32 = 200;
