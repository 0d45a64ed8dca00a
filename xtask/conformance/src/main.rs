//! Compares tdgen and its generated code with the reference tools.

mod build_tools;
mod editor;
mod features;
mod format;
mod instructions;
mod intrinsics;
mod ir;
mod llvm_interface;
mod llvm_source;
mod modules;
mod nodes;
mod not_run;
mod nvvm;
mod parallel;
mod tablegen;
mod tables;
mod targets;

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Instant;

use anyhow::{Result, ensure};
use clap::Parser;
use clap::builder::{PossibleValue, PossibleValuesParser};
use tdgen_tests::tools;

use not_run::{not_run, optional};

/// Prints its figures, and fails on a disagreement or a missing tool. Without the outside files that it
/// needs, it returns [`not_run()`].
type Suite = fn(&Options) -> Result<()>;

#[rustfmt::skip]
const SUITES: &[(&str, Suite)] = &[
    ("headers", tablegen::headers),
    ("language", tablegen::language),
    ("random", tablegen::random_programs),
    ("mistakes", tablegen::mistakes),
    ("back-ends", tablegen::back_ends),
    ("build-tools", build_tools::run),
    ("format", format::run),
    ("editor", editor::run),

    ("intrinsics", intrinsics::run),
    ("intrinsics-23", intrinsics::run_newest),
    ("ir", ir::run),

    ("targets", targets::run),
    ("features", features::run),
    ("nvvm", nvvm::run),

    ("nodes", nodes::run),

    ("tables", tables::run),

    ("instructions", instructions::run),
    ("modules", modules::run),
];

/// Compares tdgen and its generated code with the reference tools.
#[derive(Parser)]
#[command(bin_name = "cargo xtask conformance")]
struct Options {
    /// The suites to run [default: all]
    #[arg(value_name = "SUITE", value_parser = PossibleValuesParser::new(SUITES.iter().map(suite_name)))]
    suites: Vec<String>,

    /// The folder of outside test data [default: ../shared, beside the repository]
    #[arg(long, value_name = "DIR")]
    shared: Option<PathBuf>,

    /// The `llvm` folder of LLVM 21's sources, to check whole back ends too
    #[arg(long, value_name = "DIR")]
    llvm_source: Option<PathBuf>,

    /// How many random programs to compare
    #[arg(long, value_name = "N", default_value_t = 500)]
    programs: usize,

    /// Folders of outside `.ptx` files for the modules suite, in place of its own kernels
    #[arg(long, value_name = "DIR", num_args = 1..)]
    modules: Vec<PathBuf>,

    /// For how many NVVM intrinsics the modules suite adds a module
    #[arg(long, value_name = "N", default_value_t = 40)]
    intrinsic_modules: usize,

    /// How many modules with a slip to compare
    #[arg(long, value_name = "N", default_value_t = 600)]
    slips: usize,

    /// Try every case, not a sample
    #[arg(long)]
    full: bool,

    /// The seed of all random choices
    #[arg(long, default_value_t = 1)]
    seed: u64,

    /// Rewrite the samples of verdicts that `cargo test` uses
    #[arg(long)]
    record: bool,

    #[command(flatten)]
    instructions: instructions::Options,
}

fn suite_name(&(name, _): &(&'static str, Suite)) -> PossibleValue {
    PossibleValue::new(name).aliases((name == "instructions").then_some("modifiers"))
}

impl Options {
    /// The file or folder `relative` of the outside test data. Only a folder that was named must have it.
    fn shared(&self, relative: &str) -> Result<PathBuf> {
        let default = || tdgen_tests::repository().join("../shared");
        let path = self.shared.clone().unwrap_or_else(default).join(relative);
        if self.shared.is_none() && !path.exists() {
            return Err(not_run(format!("it needs {relative} from --shared")));
        }
        ensure!(path.exists(), "{} is missing", path.display());
        Ok(path)
    }

    fn llvm_source(&self) -> Result<&Path> {
        (self.llvm_source.as_deref()).ok_or_else(|| not_run("it needs --llvm-source"))
    }
}

fn main() -> ExitCode {
    // An editor starts this program as its server, which saves a build of the command.
    if std::env::args_os()
        .nth(1)
        .is_some_and(|first| first == "lsp")
    {
        return tdgen::cli::main();
    }
    let options = Options::parse();
    println!("seed {}", options.seed);
    let mut failed = Vec::new();
    for suite @ &(name, run) in SUITES {
        let is_named = options
            .suites
            .iter()
            .any(|wanted| suite_name(suite).matches(wanted, false));
        if !is_named && !options.suites.is_empty() {
            continue;
        }
        println!("== {name}");
        let start = Instant::now();
        let outcome = run(&options)
            .map(|()| println!("{name}: ok in {:.1} s", start.elapsed().as_secs_f64()));
        let outcome = if is_named {
            outcome
        } else {
            optional(name, outcome)
        };
        if let Err(error) = outcome {
            eprintln!("{name}: FAILED: {error:#}");
            failed.push(name);
        }
    }
    not_run::summarize();
    if failed.is_empty() {
        return ExitCode::SUCCESS;
    }
    eprintln!("failed suites: {}", failed.join(", "));
    ExitCode::FAILURE
}
