//! Keeps a sample of the verdicts of ptxas for `cargo test`, which has no ptxas.

use std::collections::{BTreeMap, HashSet};
use std::fmt::Write;
use std::fs;
use std::path::PathBuf;

use anyhow::Result;

use super::assembler::Verdict;
use super::draw::Slip;
use super::report::{Case, cause};

const HEADER: &str = "\
# What ptxas 13.5 says of some statements: `+` if it accepts one, and `-` if not. A target stands above
# its statements. It guards against regressions, so it has none on which the spec differs.
# `cargo xtask conformance instructions --record` writes it.
";

fn path() -> PathBuf {
    tdgen_tests::repository().join("tests/data/ptxas-statements.txt")
}

/// Writes the first case of each kind, so that rare forms and rules have their share.
pub(super) fn write(cases: &[Case]) -> Result<()> {
    let (mut seen, mut by_target) = (HashSet::new(), BTreeMap::<_, Vec<&Case>>::new());
    for case in cases.iter().filter(|case| case.agrees()) {
        let kinds: Vec<String> = match &case.ours {
            Ok(()) => case
                .statement
                .opcode
                .split('.')
                .map(str::to_owned)
                .collect(),
            Err(message) if case.slip == Slip::Target => {
                vec![format!("target: {}", cause(message))]
            }
            // What follows the colon is a rule's reason.
            Err(message) => vec![
                message
                    .split_once(": ")
                    .map_or_else(|| format!("{:?}", case.slip), |parts| cause(parts.1)),
            ],
        };
        let new = kinds
            .into_iter()
            .map(|kind| seen.insert((&case.instruction, kind)));
        if new.filter(|&is_new| is_new).count() > 0 {
            by_target
                .entry(case.statement.target)
                .or_default()
                .push(case);
        }
    }
    let mut text = HEADER.to_owned();
    for (target, mut cases) in by_target {
        cases.sort_by_key(|case| &case.statement.opcode);
        writeln!(text, "{target}")?;
        for case in cases {
            let sign = if case.theirs == Verdict::Accepted {
                '+'
            } else {
                '-'
            };
            writeln!(text, "{sign} {}", case.statement)?;
        }
    }
    Ok(fs::write(path(), text)?)
}

#[cfg(test)]
mod tests {
    use tdgen_nvptx::modifiers::Instruction;

    use super::*;
    use crate::instructions::compiled::Compiled;
    use crate::instructions::statement::Statement;
    use crate::instructions::targets::Target;
    use crate::instructions::verifier::Verifier;

    /// `tdgen check` reads the spec again for each target, so it gets those with the most statements.
    const TARGETS_TO_QUERY: usize = 3;

    /// Each statement, and whether ptxas accepts it.
    fn recorded() -> Vec<(Statement, bool)> {
        let oddities = path().with_file_name("ptxas-oddities.txt");
        [path(), oddities].into_iter().flat_map(rows_of).collect()
    }

    fn rows_of(path: PathBuf) -> Vec<(Statement, bool)> {
        let (mut target, mut rows) = (Target::LAST, Vec::new());
        for line in fs::read_to_string(path)
            .unwrap()
            .lines()
            .filter(|line| !line.starts_with('#'))
        {
            let Some((sign, text)) = line.split_once(' ') else {
                target = Target::read(line).expect(line);
                continue;
            };
            let statement = Statement::read(text, target).expect(line);
            assert_eq!(statement.to_string(), text);
            rows.push((statement, sign == "+"));
        }
        rows
    }

    #[test]
    fn the_compiled_crate_agrees_with_ptxas() {
        let (rows, mut names) = (recorded(), HashSet::new());
        for (statement, is_accepted) in &rows {
            let ours = <dyn Verifier>::verdict(&Compiled, statement).map_err(|why| why.message);
            assert_eq!(
                ours.is_ok(),
                *is_accepted,
                "{statement} on {}: {ours:?}",
                statement.target
            );
            if *is_accepted {
                names.insert(statement.opcode.parse::<Instruction>().unwrap().name());
            }
        }
        let unrecorded: Vec<&str> = Instruction::names()
            .filter(|name| !names.contains(name))
            .collect();
        assert!(
            unrecorded.is_empty(),
            "record the sample again, for {unrecorded:?}"
        );
        assert!(rows.iter().filter(|row| !row.1).count() >= 1_000);
    }

    #[test]
    fn tdgen_check_agrees_with_ptxas() {
        let rows = recorded();
        let mut by_target: Vec<_> = rows.chunk_by(|a, b| a.0.target == b.0.target).collect();
        by_target.sort_by_key(|rows| rows.len());
        for rows in by_target.iter().rev().take(TARGETS_TO_QUERY) {
            let target = rows[0].0.target.to_string();
            // Without operands, a query is about its opcode alone.
            let rows: Vec<_> = rows
                .iter()
                .filter(|row| !row.0.operands.is_empty())
                .collect();
            let queries: Vec<String> = rows.iter().map(|row| row.0.to_string()).collect();
            for ((statement, is_accepted), answer) in rows
                .iter()
                .zip(tdgen_tests::check(&["--target", &target], &queries))
            {
                assert_eq!(
                    answer.starts_with("ok"),
                    *is_accepted,
                    "{statement} on {target}: {answer}"
                );
            }
        }
    }
}
