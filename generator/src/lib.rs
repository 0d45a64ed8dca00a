//! A TableGen compiler that generates Rust: enums, name tables and verifiers for a compiler's
//! intrinsics, SelectionDAG nodes and instruction modifiers. It reads all of TableGen, and needs no LLVM.
//!
//! In a `build.rs`, this writes `$OUT_DIR/gpu.rs`, which needs only the crate `tdgen-runtime`:
//!
//! ```no_run
//! fn main() -> Result<(), tdgen::Diagnostics> {
//!     tdgen::Config::new().include_dir("spec").compile("spec/gpu.td")
//! }
//! ```
//!
//! To write a back end of your own, see [`records`].
//!
//! Bad input gives [`Diagnostics`], never a panic, on any size of stack. Nothing here prints, except
//! that [`Config::compile`] talks to cargo.

mod build_script;
#[cfg_attr(not(feature = "cli"), allow(dead_code))]
mod check;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
mod config;
mod diagnostic;
mod emit;
mod eval;
#[cfg(feature = "cli")]
mod format;
mod index;
mod instruction_set;
mod limits;
#[cfg(feature = "lsp")]
mod lsp;
mod model;
pub mod naming;
mod output;
mod pages;
pub mod records;
mod source;
mod stack;
mod store;
mod symbols;
mod syntax;
mod text;

pub use config::{Config, RustSource};
pub use diagnostic::{Diagnostic, Diagnostics, Location, Severity};
#[doc(hidden)]
pub use instruction_set::InstructionSet;
pub use limits::Limit;
#[doc(hidden)]
pub use output::replace_files;
