//! Support for the end-to-end tests and the conformance suites: generate Rust, compile it and run it.

mod scratch;

use std::path::Path;

pub use scratch::{Scratch, output};

/// The root of the repository.
pub fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .parent()
        .expect("this crate is in a folder of the repository")
}
