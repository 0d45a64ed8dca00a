//! Support for the end-to-end tests and the conformance suites: generate Rust, compile it and run it.

mod command;
pub mod editor;
mod files;
pub mod hostile_specs;
mod node_constraints;
mod node_program;
mod node_use;
pub mod ptx;
mod scratch;
pub mod surface;
pub mod tools;
pub mod workloads;

use std::path::Path;

use tdgen::{Config, Diagnostics, RustSource};

pub use command::{Run, answers, assert_answers, check, lines, tdgen};
pub use files::files_in;
pub use node_constraints::node_constraint_verdicts;
pub use node_use::NodeUse;
pub use scratch::{Scratch, output};

/// The root of the repository.
pub fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .parent()
        .expect("this crate is in a folder of the repository")
}

/// The Rust for the text of a spec, which diagnostics call `spec.td`.
pub fn generate(config: &Config, spec: &str) -> Result<RustSource, Diagnostics> {
    config.generate_rust(&config.read_source("spec.td", spec)?)
}

#[cfg(doctest)]
#[doc = include_str!("../../docs/nodes.md")]
struct NodesManual;

#[cfg(doctest)]
#[doc = include_str!("../../docs/modifiers.md")]
struct ModifiersManual;

#[cfg(doctest)]
#[doc = include_str!("../../docs/targets.md")]
struct TargetsManual;

#[cfg(doctest)]
#[doc = include_str!("../../docs/intrinsics.md")]
struct IntrinsicsManual;

#[cfg(doctest)]
#[doc = include_str!("../../docs/nvvm.md")]
struct NvvmManual;

#[cfg(doctest)]
#[doc = include_str!("../../docs/library.md")]
struct LibraryManual;

#[cfg(doctest)]
#[doc = include_str!("../../docs/ptx.md")]
struct PtxManual;
