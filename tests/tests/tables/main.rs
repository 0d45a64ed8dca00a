//! Enums, tables and lookups, from a spec to running Rust.

mod diagnostics;
mod enum_of;
mod names;
mod queries;
mod searchable;

use anyhow::Result;
use tdgen::Config;
use tdgen_tests::{Scratch, generate};

const INCLUDES: &str =
    r#"include "tdgen/Tables.td" include "tdgen/SearchableTable.td" include "tdgen/RustNames.td" "#;

/// Compiles the Rust of `spec` in a strict crate without `std`, and runs the statements `main` against it.
fn run(spec: &str, main: &str) -> Result<()> {
    let rust = generate(
        &Config::new().deny_warnings(true),
        &[INCLUDES, spec].concat(),
    )?;
    let header = "//! Tables.\n#![no_std]\n#![forbid(unsafe_code)]\n#![deny(missing_docs)]\n";
    let scratch = Scratch::new()?.edition("2018");
    scratch.library(&[header, rust.code()].concat())?;
    scratch.run(&format!("use generated::tables::*; fn main() {{ {main} }}"))?;
    Ok(())
}

#[test]
fn a_spec_without_tables_leaves_the_name_of_the_module_free() -> Result<()> {
    // These classes only share their names with ours.
    let spec = "class EnumOf; def a : EnumOf; class GenericTable; def b : GenericTable;
        class SearchableTable; class C : SearchableTable;";
    let rust = generate(&Config::new().deny_warnings(true), spec)?;
    Scratch::new()?.library(&[rust.code(), "pub mod tables {}"].concat())
}
