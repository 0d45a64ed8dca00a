//! Turns files into one stream of tokens: finds and reads them, follows `include`, and obeys `#ifdef`.

mod lexer;
mod loader;
pub(crate) mod prelude;
mod preprocessor;
pub(crate) mod token;
#[cfg(feature = "cli")]
pub(crate) mod written;

#[cfg(feature = "lsp")]
pub(crate) use lexer::is_word_byte;
#[cfg(feature = "cli")]
pub(crate) use loader::read_bounded;
pub(crate) use loader::{Loader, Provider};
pub(crate) use preprocessor::Preprocessor;
#[cfg(feature = "cli")]
pub(crate) use preprocessor::is_macro_name;
