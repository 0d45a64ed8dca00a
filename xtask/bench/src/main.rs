//! Measures tdgen and its generated code against the reference tools.

mod generated_code;
mod usage;

use anyhow::Result;
use clap::Parser;
use clap::builder::PossibleValuesParser;

/// Prints its figures, and fails on a missing tool.
type Part = fn() -> Result<()>;

const PARTS: &[(&str, Part)] = &[
    ("rustc", generated_code::compile),
    ("lookup", generated_code::look_up),
    ("verify", generated_code::verify),
];

/// Measures tdgen and its generated code against the reference tools.
#[derive(Parser)]
#[command(bin_name = "cargo xtask bench")]
struct Options {
    /// The parts to run [default: all]
    #[arg(value_name = "PART", value_parser = PossibleValuesParser::new(PARTS.iter().map(|part| part.0)))]
    parts: Vec<String>,
}

fn main() -> Result<()> {
    let options = Options::parse();
    for &(name, run) in PARTS {
        if options.parts.is_empty() || options.parts.iter().any(|wanted| wanted == name) {
            println!("== {name}");
            run()?;
        }
    }
    Ok(())
}
