//! Compares the lines that are reported for modules with one slip each.

use std::collections::BTreeSet;

use anyhow::{Result, ensure};
use fastrand::Rng;
use tdgen_ptx::Report;

use super::Module;
use super::assembler::{Assembler, Outcome, Verdict};
use super::slips::Slips;
use crate::parallel;

const LEAST_AGREEMENT: f64 = 0.999;
/// A small sample may hold this many by chance, where the rate is met.
const CHANCE_DISAGREEMENTS: usize = 5;
/// How many lines of a case are each put to the back end.
const MOST_CONFIRMED: usize = 3;

#[derive(PartialEq)]
enum Comparison {
    BothAccept,
    SameLines,
    /// Both refuse, and `legalize` makes a module that ptxas takes.
    Repaired,
    /// Beside ptxas's lines, `tdgen-ptx` has some that ptxas refuses without naming a line.
    Unnamed,
    NoVerdict,
    Differs(String),
}

pub(super) fn compare(
    ptxas: &Assembler,
    modules: &[Module],
    count: usize,
    rng: &mut Rng,
) -> Result<()> {
    let slips = Slips::new(modules.iter().map(|module| &*module.text));
    let seeds: Vec<u64> = (0..count).map(|_| rng.u64(..)).collect();
    let comparisons = parallel::map(&seeds, |&seed| {
        let mut rng = Rng::with_seed(seed);
        let module = &modules[rng.usize(..modules.len())];
        let (text, change) = slips.make(&module.text, &mut rng);
        let comparison = compare_one(ptxas, &text)?;
        if let Comparison::Differs(how) = &comparison {
            println!("  {}:{change}{how}", module.name);
        }
        Ok(comparison)
    });
    let comparisons = comparisons.into_iter().collect::<Result<Vec<_>>>()?;
    let tally = |kind: Comparison| comparisons.iter().filter(|&each| *each == kind).count();
    let [accepted, same, repaired, unnamed, crashes] = [
        Comparison::BothAccept,
        Comparison::SameLines,
        Comparison::Repaired,
        Comparison::Unnamed,
        Comparison::NoVerdict,
    ]
    .map(tally);
    let (agreeing, judged) = (accepted + same + repaired + unnamed, count - crashes);
    let rate = agreeing as f64 / judged as f64;
    println!(
        "slips: {agreeing} of {judged} agree ({:.3}%); ptxas crashes on {crashes} more",
        100.0 * rate
    );
    println!(
        "  {} have exactly ptxas's lines, and legalize repairs {repaired} of them",
        same + repaired
    );
    println!("  {unnamed} have its lines and others, which it refuses without naming a line");
    println!("  {accepted} pass both tdgen-ptx and ptxas's front end");
    ensure!(same > 0, "no slip is an error");
    ensure!(
        rate >= LEAST_AGREEMENT || judged - agreeing <= CHANCE_DISAGREEMENTS,
        "fewer than 99.9% of the slips agree"
    );
    Ok(())
}

fn compare_one(ptxas: &Assembler, text: &str) -> Result<Comparison> {
    let (report, verdict) = (tdgen_ptx::check(text), ptxas.front_end(text)?);
    if verdict.outcome == Outcome::Fails {
        return Ok(Comparison::NoVerdict);
    }
    if !verdict.has_lines_of(&report) {
        return ask_back_end(ptxas, text, &report, &verdict);
    }
    if report.is_legal() {
        return Ok(Comparison::BothAccept);
    }
    let Ok(repaired) = tdgen_ptx::legalize(text) else {
        return Ok(Comparison::SameLines);
    };
    let verdict = ptxas.front_end(&String::from_utf8(repaired.module)?)?;
    Ok(match verdict.outcome {
        Outcome::Accepts => Comparison::Repaired,
        _ => Comparison::Differs(format!("\n    after legalize: {}", verdict.log)),
    })
}

/// ptxas finds some faults only once nothing else is wrong. So each line that only `tdgen-ptx` has is
/// tried without the other illegal statements.
fn ask_back_end(
    ptxas: &Assembler,
    text: &str,
    report: &Report,
    verdict: &Verdict,
) -> Result<Comparison> {
    let ours = verdict.comparable_lines(report);
    if ours.is_empty() || !ours.is_superset(&verdict.lines) {
        return Ok(difference(report, verdict));
    }
    for &line in ours.difference(&verdict.lines).take(MOST_CONFIRMED) {
        let others = BTreeSet::from_iter(ours.iter().copied().filter(|&other| other != line));
        let alone = header_alone(text, line).unwrap_or_else(|| without_statements(text, &others));
        let alone = ptxas.assemble(&alone)?;
        match alone.outcome {
            Outcome::Fails => return Ok(Comparison::NoVerdict),
            Outcome::Refuses if alone.lines.iter().all(|&named| named == line) => {}
            _ => return Ok(difference(report, verdict)),
        }
    }
    Ok(Comparison::Unnamed)
}

/// If `line` is the `.target`, a module with that header and an empty kernel.
fn header_alone(text: &str, line: usize) -> Option<String> {
    let header = Vec::from_iter(text.lines().take(line));
    let is_target = header.last()?.trim_start().starts_with(".target");
    is_target.then(|| {
        header.join("\n").replace(", debug", "") + "\n.address_size 64 .entry empty { ret; }"
    })
}

/// Blanks each of `lines`, and those after it up to a semicolon.
fn without_statements(text: &str, lines: &BTreeSet<usize>) -> String {
    let mut is_open = false;
    let kept = (1..).zip(text.split('\n')).map(|(number, line)| {
        let is_blanked = is_open || lines.contains(&number);
        is_open = is_blanked && !line.contains(';');
        if is_blanked { "" } else { line }
    });
    Vec::from_iter(kept).join("\n")
}

/// What each says of the first line that only one of them has.
fn difference(report: &Report, verdict: &Verdict) -> Comparison {
    let ours = verdict.comparable_lines(report);
    let line = ours.symmetric_difference(&verdict.lines).next();
    let findings = report
        .findings
        .iter()
        .filter(|finding| Some(&finding.location.line) == line);
    let mark = line.map_or(String::new(), |line| format!("line {line};"));
    let theirs = verdict
        .log
        .lines()
        .filter(|message| message.contains(&mark));
    let messages = findings
        .map(ToString::to_string)
        .chain(theirs.map(str::to_owned));
    Comparison::Differs(
        messages
            .take(3)
            .map(|message| format!("\n    {message}"))
            .collect(),
    )
}
