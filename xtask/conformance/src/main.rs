//! Compares tdgen and its generated code with the reference tools.

mod intrinsics;
mod llvm_interface;
mod modifiers;
mod nodes;
mod nvvm;
mod parallel;
mod tablegen;

use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Instant;

use anyhow::{Result, ensure};
use clap::Parser;
use clap::builder::PossibleValuesParser;
use tdgen_tests::tools;

/// Prints its figures, and fails on a disagreement or a missing tool.
type Suite = fn(&Options) -> Result<()>;

#[rustfmt::skip]
const SUITES: &[(&str, Suite)] = &[
    ("headers", tablegen::headers),
    ("language", tablegen::language),
    ("random", tablegen::random_programs),
    ("back-ends", tablegen::back_ends),

    ("intrinsics", intrinsics::run),

    ("nvvm", nvvm::run),

    ("nodes", nodes::run),

    ("modifiers", modifiers::run),
];

/// Compares tdgen and its generated code with the reference tools.
#[derive(Parser)]
#[command(bin_name = "cargo xtask conformance")]
struct Options {
    /// The suites to run [default: all]
    #[arg(value_name = "SUITE", value_parser = PossibleValuesParser::new(SUITES.iter().map(|suite| suite.0)))]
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

    /// Try every case in the nvvm suite, not a sample
    #[arg(long)]
    full: bool,

    /// The seed of all random choices
    #[arg(long, default_value_t = 1)]
    seed: u64,

    /// Rewrite the samples of verdicts that `cargo test` uses
    #[arg(long)]
    record: bool,
}

impl Options {
    /// The file or folder `relative` of the outside test data, which must exist.
    fn shared(&self, relative: &str) -> Result<PathBuf> {
        let default = || tdgen_tests::repository().join("../shared");
        let path = self.shared.clone().unwrap_or_else(default).join(relative);
        ensure!(
            path.exists(),
            "{} is missing; name its folder with --shared",
            path.display()
        );
        Ok(path)
    }
}

fn main() -> ExitCode {
    let options = Options::parse();
    let mut failed = Vec::new();
    for &(name, run) in SUITES {
        if !options.suites.is_empty() && !options.suites.iter().any(|wanted| wanted == name) {
            continue;
        }
        println!("== {name}");
        if name == "back-ends" && options.suites.is_empty() && options.llvm_source.is_none() {
            println!("{name}: not run, for lack of --llvm-source");
            continue;
        }
        let start = Instant::now();
        match run(&options) {
            Ok(()) => println!("{name}: ok in {:.1} s", start.elapsed().as_secs_f64()),
            Err(error) => {
                eprintln!("{name}: FAILED: {error:#}");
                failed.push(name);
            }
        }
    }
    if failed.is_empty() {
        return ExitCode::SUCCESS;
    }
    eprintln!("failed suites: {}", failed.join(", "));
    ExitCode::FAILURE
}
