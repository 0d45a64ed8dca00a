//! Compares the verification of SelectionDAG nodes with LLVM's descriptions and verdicts.

mod back_ends;
mod constraints;
mod llvm_classes;
mod nvptx;
mod reports;

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use tdgen::{Config, RustSource};
use tdgen_tests::{Scratch, lines, tdgen};

use crate::tools::{LLVM, llvm_include_dir};
use crate::{Options, optional};

/// LLVM's `Target.td` brings the intrinsics of all targets, which would take most of the time.
const FEW_INTRINSICS: &str = "bpf";

pub(crate) fn run(options: &Options) -> Result<()> {
    constraints::run()?;
    llvm_classes::run()?;
    optional("LLVM's NVPTX nodes", nvptx::run(options))?;
    optional("reported faults of nodes", reports::run(options))?;
    optional(
        "nodes of whole back ends",
        options.llvm_source().and_then(back_ends::run),
    )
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

/// The Rust for a spec that may include LLVM's files, and whether each use of a node is valid.
///
/// Compiled code and `tdgen check` must agree.
fn try_spec(spec: &Path, queries: &[impl AsRef<str>]) -> Result<(RustSource, Vec<bool>)> {
    let include = llvm_include_dir(LLVM)?;
    let (spec_name, include_name) = (spec.to_string_lossy(), include.to_string_lossy());
    let mut config = Config::new().include_dir(&include);
    let mut arguments = vec!["check", &spec_name, "-I", &include_name];
    if fs::read_to_string(spec)?.contains("llvm/Target/Target.td") {
        config = config.intrinsic_prefix(FEW_INTRINSICS);
        arguments.extend(["--intrinsic-prefix", FEW_INTRINSICS]);
    }
    let rust = config.generate_rust(&config.read(spec)?)?;
    let scratch = Scratch::new()?;
    scratch.library(rust.code())?;
    let compiled = scratch.verify_nodes(queries)?;

    let run = tdgen(&arguments, &lines(queries));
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
    Ok((
        rust,
        compiled
            .iter()
            .map(|answer| answer.starts_with("ok "))
            .collect(),
    ))
}
