//! Compiles the Rust for LLVM's own `Intrinsics.td`, and holds it against LLVM's library.

mod isolation;
mod judge;
mod llvm;
// The probe runs against another generated crate. It is built here too, so that lints see it.
#[expect(dead_code)]
mod probe;

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Result, ensure};
use tdgen::Config;
use tdgen_nvptx as generated;
use tdgen_tests::{Scratch, answers, output, repository};

use crate::optional;
use crate::{Options, tools};
use judge::{AGREES, APART};
use llvm::Llvm;

const MIN_AGREEING_CALLS: usize = 80_000;
const OLDER_LLVM: u32 = 19;
const SHOWN_DIFFERENCES: usize = 20;
const SPEC: &str = "llvm/IR/Intrinsics.td";

pub(crate) fn run(options: &Options) -> Result<()> {
    compare_calls(tools::LLVM, options)?;
    let scratch = Scratch::new()?;

    // Its parser treats a wrong call differently, so only what it declares is compared.
    let code = generate(&tools::llvm_include_dir(OLDER_LLVM)?)?;
    let report = run_probe(&scratch, &code, &[])?;
    compare_with_llvm(&Llvm::load(&tools::llvm_library_of(OLDER_LLVM)?)?, &report)?;

    let lint = |source: &Path| scratch.clippy(&generate(&source.join("include"))?);
    optional(
        "intrinsics of LLVM 21",
        options.llvm_source().and_then(lint),
    )
}

pub(crate) fn run_newest(options: &Options) -> Result<()> {
    compare_calls(tools::NEWEST_LLVM, options)
}

fn compare_calls(version: u32, options: &Options) -> Result<()> {
    let include_dir = tools::llvm_include_dir(version)?;
    let llvm = Llvm::load(&tools::llvm_library_of(version)?)?;
    let scratch = Scratch::new()?;
    let code = generate(&include_dir)?;
    let report = run_probe(&scratch, &code, &[options.seed.to_string()])?;
    let agreeing_calls = compare_with_llvm(&llvm, &report)?;
    ensure!(
        agreeing_calls >= MIN_AGREEING_CALLS,
        "only {agreeing_calls} calls were compared"
    );
    compare_with_check(&include_dir, &report)?;
    // LLVM 23 has some of the overlay's rules itself, and so gives other messages.
    if version == tools::LLVM {
        compare_overlay(&llvm, &include_dir)?;
        scratch.clippy(&code)?;
    }
    Ok(())
}

/// The Rust for the `Intrinsics.td` in `include_dir`.
fn generate(include_dir: &Path) -> Result<String> {
    let config = Config::new().include_dir(include_dir).deny_warnings(true);
    let spec = include_dir.join(SPEC);
    let records = config.read(&spec)?;
    let count = records.defs_of("Intrinsic").count();
    println!("{}: {count} intrinsics", spec.display());
    let code = config.generate_rust(&records)?.code().to_owned();
    ensure!(
        code.contains(&format!("[Intrinsic; {count}]")),
        "the generated code lacks some"
    );
    Ok(code)
}

fn run_probe(scratch: &Scratch, code: &str, arguments: &[String]) -> Result<String> {
    scratch.library(code)?;
    let probe = repository().join("xtask/conformance/src/intrinsics/probe/mod.rs");
    let main = format!(
        "use generated; #[path = {probe:?}] mod probe; fn main() -> std::io::Result<()> {{ probe::main() }}"
    );
    output(Command::new(scratch.program(&main)?).args(arguments))
}

/// Returns the number of calls on which the two agree.
fn compare_with_llvm(llvm: &Llvm, report: &str) -> Result<usize> {
    let lines: Vec<&str> = report.lines().collect();
    let verdicts = isolation::map(&lines, |line| judge::judge(llvm, line))?;
    let (mut classes, mut differences) = (BTreeMap::<_, usize>::new(), Vec::new());
    for (line, verdict) in lines.iter().zip(verdicts) {
        let kind = if line.starts_with("call") {
            "calls"
        } else {
            "declarations"
        };
        let verdict = verdict.unwrap_or_else(|| format!("{APART}: {kind} on which LLVM aborts"));
        if verdict.starts_with(AGREES) || verdict.starts_with(APART) {
            *classes.entry(verdict).or_default() += 1;
        } else {
            differences.push(format!("{line}\n    {verdict}"));
        }
    }
    for (class, count) in &classes {
        println!("{count:>8} {class}");
    }
    expect_none(&differences, "LLVM")?;
    // Those that are counted apart must not become a place for faults to hide.
    let apart: usize = classes
        .iter()
        .filter(|(class, _)| class.starts_with(APART))
        .map(|(_, count)| count)
        .sum();
    ensure!(apart * 50 < lines.len(), "more than 2% are counted apart");
    classes.retain(|class, _| class.starts_with(&format!("{AGREES}: calls")));
    Ok(classes.values().sum())
}

/// `tdgen check` reads the same calls as text, and must give the generated code's answers.
fn compare_with_check(include_dir: &Path, report: &str) -> Result<()> {
    let calls: Vec<_> = report.lines().filter_map(judge::Call::from_line).collect();
    let queries: Vec<&str> = calls.iter().map(|call| call.text).collect();
    let answers = answers(
        &include_dir.join(SPEC),
        &["-I", &include_dir.to_string_lossy()],
        &queries,
    );
    let differences = calls.iter().zip(answers).filter_map(|(call, answer)| {
        let is_same = match call.answer {
            Ok(name) => answer.split(' ').take(2).eq(["ok", name]),
            Err(message) => answer.starts_with("error: ") && answer.contains(message),
        };
        (!is_same).then(|| format!("{}\n    {answer}", call.text))
    });
    expect_none(&differences.collect::<Vec<_>>(), "`tdgen check`")
}

/// The example overlay must give its tests' answers on LLVM's real file too, and LLVM's own where it has the rule.
fn compare_overlay(llvm: &Llvm, include_dir: &Path) -> Result<()> {
    let transcript = fs::read_to_string(repository().join("tests/specs/intrinsics/overlay.txt"))?;
    let queries: Vec<&str> = transcript.lines().step_by(2).collect();
    let overlay = repository().join("generator/examples/llvm-overlay.td");
    let answers = answers(&overlay, &["-I", &include_dir.to_string_lossy()], &queries);
    ensure!(
        transcript.lines().skip(1).step_by(2).eq(&answers),
        "the example overlay answers {answers:#?}"
    );
    for (query, answer) in queries
        .iter()
        .zip(&answers)
        .filter(|(query, _)| !query.contains("riscv"))
    {
        let verdict = llvm
            .parse(&judge::module("ptr %p", query))
            .and_then(|module| module.verify());
        ensure!(
            verdict.is_ok() == answer.starts_with("ok"),
            "{query}: {answer}, but LLVM says {verdict:?}"
        );
    }
    println!(
        "{:>8} calls answered as expected with the example overlay",
        queries.len()
    );
    Ok(())
}

fn expect_none(differences: &[String], judge: &str) -> Result<()> {
    println!("{:>8} differences from {judge}", differences.len());
    let shown = &differences[..differences.len().min(SHOWN_DIFFERENCES)];
    ensure!(
        differences.is_empty(),
        "the generated code differs from {judge}:\n{}",
        shown.join("\n")
    );
    Ok(())
}
