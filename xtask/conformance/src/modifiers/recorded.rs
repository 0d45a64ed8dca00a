//! Keeps a sample of the verdicts of ptxas for `cargo test`, which has no ptxas.

use std::collections::HashMap;
use std::fmt::Write;
use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use tdgen_nvptx::modifiers::{Instruction, VerifyError};
use tdgen_nvptx::targets::{Processor, Target, Version};

use super::opcode::{Opcode, groups};

const HEADER: &str = "\
# What ptxas 13.2 says of some opcodes: target, opcode, verdict.
# `cargo xtask conformance modifiers` checks this file, and with `--record` writes it.
";

/// An opcode, and whether ptxas assembles it.
pub(super) struct Row {
    pub(super) target: Target,
    pub(super) opcode: Opcode,
    pub(super) is_accepted: bool,
}

fn path() -> PathBuf {
    tdgen_tests::repository().join("tests/data/ptxas-verdicts.tsv")
}

pub(super) fn read() -> Result<Vec<Row>> {
    let text =
        fs::read_to_string(path()).with_context(|| format!("cannot read {}", path().display()))?;
    let row = |line: &str| match line.split('\t').collect::<Vec<_>>()[..] {
        [target, opcode, verdict] => Some(Row {
            target: target.parse().ok()?,
            opcode: Opcode::parse(opcode)?,
            is_accepted: verdict == "ok",
        }),
        _ => None,
    };
    let lines = text.lines().filter(|line| !line.starts_with('#'));
    let rows: Vec<Row> = lines
        .map(|line| row(line).with_context(|| format!("bad row {line:?}")))
        .collect::<Result<_>>()?;
    ensure!(!rows.is_empty(), "{} is empty", path().display());
    Ok(rows)
}

/// Writes the first few of `rows` of each kind, so that rare rules have their share.
pub(super) fn write<'r>(rows: impl Iterator<Item = &'r Row>) -> Result<()> {
    let mut seen = HashMap::<_, usize>::new();
    let mut text = HEADER.to_owned();
    for row in rows {
        let mut is_wanted = false;
        for (kind, share) in kinds(row) {
            let count = seen.entry((row.opcode.mnemonic, kind)).or_default();
            is_wanted |= *count < share;
            *count += 1;
        }
        if is_wanted {
            let verdict = if row.is_accepted { "ok" } else { "error" };
            writeln!(text, "{}\t{}\t{verdict}", row.target, row.opcode)?;
        }
    }
    Ok(fs::write(path(), text)?)
}

/// What a row is an example of, and how many examples of each are wanted.
fn kinds(row: &Row) -> Vec<(String, usize)> {
    let Ok(instruction) = row.opcode.to_string().parse::<Instruction>() else {
        return vec![("malformed".to_owned(), 20)];
    };
    match instruction.verify_for(row.target) {
        // The targets come oldest first, so this has each word on the first target that takes it.
        Ok(()) => {
            let words = row.opcode.words.iter().map(|&word| (word.to_owned(), 3));
            words.chain([(row.target.to_string(), 6)]).collect()
        }
        Err(VerifyError::Unavailable { needs, .. }) => match &needs.collect::<Vec<_>>()[..] {
            [only] => {
                let groups: Vec<&str> = only
                    .modifiers
                    .iter()
                    .map(|modifier| modifier.group())
                    .collect();
                vec![(format!("{groups:?} {} {}", only.expected, row.target), 1)]
            }
            _ => Vec::new(),
        },
        // The loss of a rule would not show in a form that breaks another too, or that an old target lacks.
        Err(error) => {
            let is_newest = row.target.processor() >= Some(Processor::Sm100)
                && row.target.version() >= Some(Version::Ptx91);
            vec![(
                format!("{:?} {:?} {is_newest}", error.reason(), culprits(row)),
                6,
            )]
        }
    }
}

/// The groups without any one of which the opcode would be legal, each by its first word.
fn culprits(row: &Row) -> Vec<&'static str> {
    let is_legal_without = |group: &&[&str]| {
        let mut rest = row.opcode.clone();
        rest.words.retain(|word| !group.contains(word));
        let parsed = rest.to_string().parse::<Instruction>();
        parsed.is_ok_and(|instruction| instruction.verify_for(row.target).is_ok())
    };
    groups()
        .filter(is_legal_without)
        .map(|group| group[0])
        .collect()
}
