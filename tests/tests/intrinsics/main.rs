//! Intrinsics, from the spec to the compiled code and to `tdgen check`.

mod instances;
mod integers;
mod llvm_23;
mod modules;
mod nvptx;
mod spec_checks;
mod toy;

use std::path::PathBuf;

fn data(name: &str) -> PathBuf {
    tdgen_tests::repository()
        .join("tests/specs/intrinsics")
        .join(name)
}
