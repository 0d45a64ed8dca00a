//! Turns files into one stream of tokens: finds and reads them, follows `include`, obeys `#ifdef`,
//! and maps positions back to files and lines.

mod file;
mod lexer;
mod loader;
mod map;
pub(crate) mod prelude;
mod preprocessor;
pub(crate) mod token;
#[cfg(feature = "cli")]
pub(crate) mod written;

pub(crate) use file::{SourceFile, wide_encoding};
pub(crate) use loader::Loader;
#[cfg(feature = "cli")]
pub(crate) use loader::read_bounded;
pub(crate) use map::{SourceMap, Span};
pub(crate) use preprocessor::Preprocessor;
#[cfg(feature = "cli")]
pub(crate) use preprocessor::is_macro_name;
