//! Files, and places in them.

mod file;
mod location;
mod map;

pub(crate) use file::{SourceFile, wide_encoding};
pub use location::Location;
pub(crate) use map::{SourceMap, Span};
