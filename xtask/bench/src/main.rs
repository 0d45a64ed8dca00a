//! Measures tdgen and its generated code against the reference tools.

mod command;
mod generated_code;
mod hostile;
mod lsp;
mod modules;
mod usage;

use std::env;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Result, ensure};
use clap::Parser;
use clap::builder::PossibleValuesParser;

/// Prints its figures, and fails on a missing tool.
type Part = fn(&Options) -> Result<()>;

const PARTS: &[(&str, Part)] = &[
    ("read", command::read),
    ("write", command::write),
    ("scale", command::scale),
    ("hostile", hostile::run),
    ("rustc", generated_code::compile),
    ("build", |_| generated_code::build()),
    ("lookup", |_| generated_code::look_up()),
    ("tables", |_| generated_code::look_up_in_tables()),
    ("verify", |_| generated_code::verify()),
    ("modules", modules::check),
    ("lsp", lsp::run),
];

/// Measures tdgen and its generated code against the reference tools.
#[derive(Parser)]
#[command(bin_name = "cargo xtask bench")]
struct Options {
    /// The parts to run [default: all]
    #[arg(value_name = "PART", value_parser = PossibleValuesParser::new(PARTS.iter().map(|part| part.0)))]
    parts: Vec<String>,

    /// The `llvm` folder of LLVM 21's sources, to measure whole back ends too
    #[arg(long, value_name = "DIR")]
    llvm_source: Option<PathBuf>,

    /// How many times each command runs
    #[arg(long, value_name = "N", default_value = "5")]
    runs: std::num::NonZeroUsize,

    /// After how many edits the language server's memory is measured again
    #[arg(long, value_name = "N", default_value_t = 1000)]
    edits: usize,
}

fn main() -> Result<()> {
    let options = Options::parse();
    if let Some((name, run)) = PARTS.iter().find(|part| options.parts == [part.0]) {
        println!("== {name}");
        return run(&options);
    }
    for &(name, _) in PARTS {
        if options.parts.is_empty() || options.parts.iter().any(|wanted| wanted == name) {
            run_apart(name, &options)?;
        }
    }
    Ok(())
}

/// A child's peak memory starts at that of its parent, so no part may follow another in one process.
fn run_apart(part: &str, options: &Options) -> Result<()> {
    let mut command = Command::new(env::current_exe()?);
    command.arg(part).arg(format!("--runs={}", options.runs));
    command.arg(format!("--edits={}", options.edits));
    if let Some(source) = &options.llvm_source {
        command.arg("--llvm-source").arg(source);
    }
    ensure!(command.status()?.success(), "the part `{part}` failed");
    Ok(())
}
