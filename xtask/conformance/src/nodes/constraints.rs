//! The recorded verdicts on each kind of constraint, with LLVM's classes. `cargo test` tries ours.

use anyhow::{Result, ensure};
use tdgen_tests::{Scratch, node_constraint_verdicts};

use super::try_spec;

pub(super) fn run() -> Result<()> {
    let (defs, verdicts) = node_constraint_verdicts();
    let queries: Vec<&String> = verdicts.iter().map(|verdict| &verdict.0).collect();
    let scratch = Scratch::new()?;
    let spec = scratch.write(
        "spec.td",
        &format!("include \"llvm/Target/Target.td\"\n{defs}"),
    )?;
    let wrong: Vec<_> = (verdicts.iter().zip(try_spec(&spec, &queries)?.1))
        .filter(|((_, holds), is_valid)| is_valid != holds)
        .collect();
    let count = verdicts.len();
    println!("constraints: {} of {count} verdicts", count - wrong.len());
    ensure!(wrong.is_empty(), "wrong verdicts on {wrong:#?}");
    Ok(())
}
