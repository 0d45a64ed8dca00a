//! Asks ptxas about one module.

use std::collections::BTreeSet;
use std::fmt;
use std::fs;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result};
use tdgen_nvptx::targets::Processor;
use tdgen_ptx::{Report, Severity};

use crate::targets::host_for;
use crate::tools;

/// Its back end hangs on some odd operands.
const MOST_SECONDS: &str = "20";

pub(super) struct Assembler(PathBuf);

/// What ptxas says of a module.
pub(super) struct Verdict {
    pub(super) outcome: Outcome,
    /// The lines with an error.
    pub(super) lines: BTreeSet<usize>,
    /// The line at which it gave up.
    last_line: Option<usize>,
    pub(super) log: String,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Outcome {
    Accepts,
    Refuses,
    /// It crashed or hung, and so gave no verdict.
    Fails,
}

impl Assembler {
    pub(super) fn find() -> Result<Self> {
        tools::ptxas().map(Self)
    }

    pub(super) fn front_end(&self, module: &str) -> Result<Verdict> {
        let host = host_of(module).name().replace("sm_", "compute_");
        self.run(module, &["--gpu-name", &host])
    }

    /// The front end, and if it accepts, the back end.
    pub(super) fn assemble(&self, module: &str) -> Result<Verdict> {
        self.run(module, &["--gpu-name", host_of(module).name(), "-O0"])
    }

    fn run(&self, module: &str, arguments: &[&str]) -> Result<Verdict> {
        let folder = tempfile::tempdir()?;
        let path = folder.path().join("m.ptx");
        fs::write(&path, module)?;
        let output = Command::new("timeout")
            .arg(MOST_SECONDS)
            .arg(&self.0)
            .args(arguments)
            .args(["--compile-only", "--output-file"])
            .args([&path.with_extension("o"), &path])
            .output()
            .context("cannot run ptxas")?;
        let log =
            String::from_utf8_lossy(&output.stderr).replace(&*path.to_string_lossy(), "m.ptx");
        // It also names lines of its own macros, such as `<builtin>`.
        let about_module = || log.lines().filter(|line| !line.starts_with("ptxas <"));
        let last_line = about_module().find_map(fatal_line);
        let errors = about_module().filter_map(tools::ptxas_error);
        Ok(Verdict {
            outcome: match output.status.code() {
                Some(0) => Outcome::Accepts,
                Some(255) => Outcome::Refuses,
                _ => Outcome::Fails,
            },
            lines: errors.map(|(line, _)| line).chain(last_line).collect(),
            last_line,
            log,
        })
    }
}

/// Reads `ptxas FILE, line 12; fatal   : MESSAGE`.
fn fatal_line(log_line: &str) -> Option<usize> {
    let (line, _) = log_line.split_once(", line ")?.1.split_once("; fatal")?;
    line.parse().ok()
}

/// The processor to compile for, which runs the code of the highest `.target`.
fn host_of(module: &str) -> Processor {
    let directives = module
        .lines()
        .filter_map(|line| line.split("//").next()?.split_once(".target"));
    let names = directives.flat_map(|(_, names)| names.split([' ', '\t', ',', '\r']));
    let highest = names
        .filter_map(|name| name.parse::<Processor>().ok())
        .max();
    host_for(highest.unwrap_or(Processor::ALL[0]))
}

impl Verdict {
    /// The lines with an error in `report`, as far as ptxas has read.
    pub(super) fn comparable_lines(&self, report: &Report) -> BTreeSet<usize> {
        let errors = report
            .findings
            .iter()
            .filter(|finding| finding.severity == Severity::Error);
        let lines = errors.map(|error| error.location.line);
        lines
            .filter(|&line| self.last_line.is_none_or(|last| line <= last))
            .collect()
    }

    pub(super) fn has_lines_of(&self, report: &Report) -> bool {
        (self.outcome == Outcome::Accepts) == report.is_legal()
            && self.comparable_lines(report) == self.lines
    }
}

/// As the files of cases have it.
impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.outcome {
            Outcome::Accepts => f.write_str("accepts"),
            Outcome::Fails => f.write_str("crashes"),
            Outcome::Refuses if self.lines.is_empty() => f.write_str("refuses without a line"),
            Outcome::Refuses => write!(f, "lines {:?}", Vec::from_iter(&self.lines)),
        }
    }
}
