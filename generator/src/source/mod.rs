//! Turns files into one stream of tokens: finds and reads them, follows `include`, and obeys `#ifdef`.

mod lexer;
mod loader;
pub(crate) mod prelude;
mod preprocessor;
pub(crate) mod token;
#[cfg(feature = "cli")]
pub(crate) mod written;

pub(crate) use loader::Loader;
#[cfg(feature = "cli")]
pub(crate) use loader::read_bounded;
pub(crate) use preprocessor::Preprocessor;
#[cfg(feature = "cli")]
pub(crate) use preprocessor::is_macro_name;
