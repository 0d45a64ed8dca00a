//! Gives both verdicts on statements that someone wrote down.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::assembler::{Assembler, Verdict};
use super::statement::Statement;
use super::targets::Target;
use super::verifier::Verifier;

/// Prints a line for each: `=` or `!` for whether we agree, the statement, and the verdicts.
pub(super) fn compare(path: &Path, verifier: &dyn Verifier, assembler: &Assembler) -> Result<()> {
    let text =
        fs::read_to_string(path).with_context(|| format!("cannot read {}", path.display()))?;
    let mut statements = Vec::new();
    for (number, line) in (1..).zip(text.lines()) {
        if !line.trim().is_empty() {
            statements.push(read(line).with_context(|| {
                let path = path.display();
                format!("{path}:{number}: expected a line like `neg.s32 b32, 1 @ sm_90,ptx80`")
            })?);
        }
    }
    let mut differences = 0;
    let verdicts = assembler.verdicts(&Vec::from_iter(&statements))?;
    for (statement, theirs) in statements.iter().zip(&verdicts) {
        let ours = verifier.verdict(statement).map_err(|why| why.message);
        let (agrees, theirs) = match theirs {
            Verdict::Accepted => (ours.is_ok(), "ok".to_owned()),
            Verdict::Refused(why) => (ours.is_err(), why.clone()),
            Verdict::Crashed(how) => (true, format!("crash: {how}")),
        };
        differences += usize::from(!agrees);
        println!(
            "{}\t{statement} @ {}\tptxas: {theirs}\ttdgen: {}",
            if agrees { '=' } else { '!' },
            statement.target,
            ours.err().as_deref().unwrap_or("ok")
        );
    }
    ensure!(differences == 0, "{differences} verdicts differ");
    Ok(())
}

fn read(line: &str) -> Option<Statement> {
    let (statement, target) = line.split_once('@')?;
    Statement::read(statement.trim(), Target::read(target.trim())?)
}
