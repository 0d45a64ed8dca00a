//! Runs both tools with the same command line.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};

use anyhow::{Context, Result, ensure};

use crate::tools;

/// How many differences a failed suite prints.
const SHOWN: usize = 10;

/// LLVM has no limits, and reads past the end of an empty list. Only a generated program may meet these.
const DOCUMENTED_REFUSALS: [&str; 2] = ["raise the limit with", "`!head` of an empty list"];

pub(super) const BOTH_DUMPS: &[&str] = &["--print-records", "--dump-json"];

/// The TableGen programs to ask. The second decides only if it accepts what the first refuses.
pub(super) type Judges = Vec<PathBuf>;

/// tdgen follows the newest LLVM, and accepts all that the one before does.
pub(super) fn newest_judges() -> Result<Judges> {
    Ok(vec![
        tools::newest_tblgen()?,
        tools::llvm_tool("llvm-tblgen")?,
    ])
}

/// A command line without its action.
#[derive(Default)]
pub(super) struct Case {
    pub(super) arguments: Vec<String>,
    pub(super) stdin: String,
}

#[derive(PartialEq)]
pub(super) enum Verdict {
    Identical,
    BothRefuse,
    /// There is nothing to compare with, and tdgen did not crash.
    LlvmCrashes,
    /// tdgen refuses it for one of [`DOCUMENTED_REFUSALS`].
    RefusedOnPurpose,
    Differs(String),
}

impl Case {
    pub(super) fn file(file: &Path, include_dirs: &[&Path]) -> Self {
        let includes = include_dirs
            .iter()
            .map(|dir| format!("-I{}", dir.display()));
        Self {
            arguments: includes.chain([file.display().to_string()]).collect(),
            ..Self::default()
        }
    }

    fn run(&self, llvm_tblgen: &Path, action: &str) -> Result<Output> {
        // LLVM does not end on some small programs, which count with its crashes.
        let seconds = if self.stdin.is_empty() {
            "--cpu=600"
        } else {
            "--cpu=2"
        };
        let mut llvm = Command::new("prlimit")
            .args([seconds, "--core=0"])
            .arg(llvm_tblgen)
            .args(&self.arguments)
            .arg(action)
            .env("LLVM_DISABLE_SYMBOLIZATION", "1")
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .context("cannot run llvm-tblgen under prlimit")?;
        llvm.stdin
            .take()
            .context("no pipe")?
            .write_all(self.stdin.as_bytes())?;
        Ok(llvm.wait_with_output()?)
    }

    pub(super) fn compare(&self, judges: &Judges, actions: &[&str]) -> Result<Verdict> {
        for action in actions {
            let arguments = || self.arguments.iter().map(String::as_str).chain([*action]);
            let mut llvm = self.run(&judges[0], action)?;
            if let Some(older) = judges.get(1).filter(|_| llvm.status.code() == Some(1)) {
                let older = self.run(older, action)?;
                llvm = if older.status.success() { older } else { llvm };
            }
            let (mut stdout, mut stderr) = (Vec::new(), Vec::new());
            let status = tdgen::cli::run(
                arguments().map(Into::into),
                &mut self.stdin.as_bytes(),
                &mut stdout,
                &mut stderr,
            );
            let difference = match (llvm.status.code(), status) {
                (None, _) => return Ok(Verdict::LlvmCrashes),
                (Some(0), 0) if llvm.stdout == stdout => continue,
                (Some(0), 0) => first_difference(&llvm.stdout, &stdout),
                (Some(0), _)
                    if !self.stdin.is_empty()
                        && DOCUMENTED_REFUSALS
                            .iter()
                            .any(|text| String::from_utf8_lossy(&stderr).contains(text)) =>
                {
                    return Ok(Verdict::RefusedOnPurpose);
                }
                (Some(0), _) => format!(
                    "only tdgen refuses it:\n{}",
                    String::from_utf8_lossy(&stderr)
                ),
                (_, 0) => format!(
                    "only LLVM refuses it:\n{}",
                    String::from_utf8_lossy(&llvm.stderr)
                ),
                _ => return Ok(Verdict::BothRefuse),
            };
            let command = arguments().collect::<Vec<_>>().join(" ");
            return Ok(Verdict::Differs(format!(
                "{command}\n{}{difference}",
                self.stdin
            )));
        }
        Ok(Verdict::Identical)
    }
}

fn first_difference(llvm: &[u8], ours: &[u8]) -> String {
    let offset = llvm.iter().zip(ours).take_while(|(a, b)| a == b).count();
    let around = |text: &[u8]| {
        text[offset.saturating_sub(80)..text.len().min(offset + 80)]
            .escape_ascii()
            .to_string()
    };
    format!(
        "at byte {offset}\n  LLVM:  {}\n  tdgen: {}",
        around(llvm),
        around(ours)
    )
}

/// Prints the counts, and fails on a difference, or if nothing was compared.
pub(super) fn summarize(what: &str, verdicts: &[Verdict]) -> Result<()> {
    let count = |wanted: Verdict| {
        verdicts
            .iter()
            .filter(|&verdict| *verdict == wanted)
            .count()
    };
    let differences: Vec<_> = verdicts
        .iter()
        .filter_map(|verdict| {
            if let Verdict::Differs(text) = verdict {
                Some(text)
            } else {
                None
            }
        })
        .collect();
    println!(
        "{} {what}: {} identical, {} refused by both, {} crash or hang LLVM, {} refused on purpose, {} differ",
        verdicts.len(),
        count(Verdict::Identical),
        count(Verdict::BothRefuse),
        count(Verdict::LlvmCrashes),
        count(Verdict::RefusedOnPurpose),
        differences.len()
    );
    differences
        .iter()
        .take(SHOWN)
        .for_each(|difference| eprintln!("--- {difference}"));
    ensure!(
        differences.is_empty(),
        "tdgen and llvm-tblgen differ on {what}"
    );
    ensure!(
        count(Verdict::Identical) > 0,
        "no output of {what} was compared"
    );
    Ok(())
}
