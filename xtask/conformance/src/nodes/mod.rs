//! Compares the verification of SelectionDAG nodes with LLVM's descriptions and verdicts.

mod back_ends;
mod constraints;
mod nvptx;
mod reports;

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use tdgen::{Config, RustSource};
use tdgen_tests::{Scratch, lines, tdgen};

use crate::Options;
use crate::tools::{LLVM, llvm_include_dir};

pub(crate) fn run(options: &Options) -> Result<()> {
    constraints::run(options)?;
    nvptx::run(options)?;
    reports::run(options)?;
    match &options.llvm_source {
        Some(source) => back_ends::run(source)?,
        None => {
            println!("whole back ends: not compared; name LLVM 21's sources with --llvm-source")
        }
    }
    Ok(())
}

/// The rows of a table with `N` columns, without its heading.
fn read_table<const N: usize>(path: &Path) -> Result<Vec<[String; N]>> {
    let row = |line: &str| {
        let cells: Vec<String> = line.split('\t').map(str::to_owned).collect();
        cells
            .try_into()
            .ok()
            .with_context(|| format!("{}: expected {N} columns in `{line}`", path.display()))
    };
    fs::read_to_string(path)?.lines().skip(1).map(row).collect()
}

/// The Rust for a spec that may include LLVM's files.
fn generate(spec: &Path) -> Result<RustSource> {
    let config = Config::new().include_dir(llvm_include_dir(LLVM)?);
    Ok(config.generate_rust(&config.read(spec)?)?)
}

/// Whether each use of a node is valid. Compiled code and `tdgen check` must agree.
fn verdicts(spec: &Path, queries: &[impl AsRef<str>]) -> Result<Vec<bool>> {
    let scratch = Scratch::new()?;
    scratch.library(generate(spec)?.code())?;
    let compiled = scratch.verify_nodes(queries)?;

    let include = llvm_include_dir(LLVM)?;
    let run = tdgen(
        &[
            "check",
            &spec.to_string_lossy(),
            "-I",
            &include.to_string_lossy(),
        ],
        &lines(queries),
    );
    let checked: Vec<&str> = run.stdout.lines().collect();
    ensure!(
        checked.len() == queries.len() && compiled.len() == queries.len(),
        "answers are missing\n{}",
        run.stderr
    );
    for (checked, compiled) in checked.iter().zip(&compiled) {
        ensure!(
            checked.starts_with(compiled),
            "`tdgen check` says `{checked}`, compiled code `{compiled}`"
        );
    }
    Ok(compiled
        .iter()
        .map(|answer| answer.starts_with("ok "))
        .collect())
}
