//! Turns tokens into trees, a batch of whole statements at a time. The only user of pest.

pub(crate) mod ast;
mod brackets;
mod errors;
mod extent;
mod grammar;
mod known_defs;
#[cfg(feature = "cli")]
pub(crate) mod outline;
mod reader;
mod recovery;
mod tree;

pub(crate) use reader::{Batch, read};
