//! `tdgen check --file`.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use clap::ValueEnum;

use super::messages::MessageFormat;
use super::{Console, REJECTED, SUCCESS, Stop};
use crate::check::{Checker, Report};
use crate::config::Config;
use crate::diagnostic::{Diagnostic, Severity};
use crate::limits::SOURCE_BYTES;
use crate::records::Records;
use crate::source::read_bounded;
use crate::text::SourceFile;

/// How many findings of one file are drawn with their excerpts.
const MOST_DRAWN: usize = 1000;

/// For the fuzzer, which cannot afford to read a spec for each input: the status and the standard error
/// of `--file -`, in the format with the number `format`. `None` if the spec has an error.
pub fn check_module(spec: &Records, mut module: &[u8], format: usize) -> Option<(u8, Vec<u8>)> {
    let (formats, mut findings) = (MessageFormat::value_variants(), Vec::new());
    let mut console = Console {
        stdin: &mut module,
        stdout: &mut io::sink(),
        stderr: &mut findings,
        has_colour: false,
        message_format: formats[format % formats.len()],
        ends_process: false,
    };
    let status = Config::new().with_model(spec, |model, _| {
        let checker = Checker::new(model, None, false).ok()?;
        console.check_modules(&checker, &["-".into()], false).ok()
    });
    Some((status.ok()??, findings))
}

impl Console<'_> {
    pub(super) fn check_modules(
        &mut self,
        checker: &Checker,
        paths: &[PathBuf],
        denies_warnings: bool,
    ) -> Result<u8, Stop> {
        checker.verify_target().map_err(Diagnostic::unlocated)?;
        let mut status = SUCCESS;
        for path in paths {
            let mut report = match self.read_module(path) {
                Ok(module) => checker.check_module(module),
                Err(error) => {
                    self.report([&error]);
                    status = REJECTED;
                    continue;
                }
            };
            if denies_warnings {
                report.findings = report
                    .findings
                    .into_iter()
                    .map(Diagnostic::denied)
                    .collect();
            }
            if report.count(Severity::Error) > 0 {
                status = REJECTED;
            }
            self.print_report(&report);
        }
        Ok(status)
    }

    fn read_module(&mut self, path: &Path) -> Result<SourceFile, Diagnostic> {
        let (path, text) = if path.as_os_str() == "-" {
            (Path::new("<stdin>"), read_bounded(&mut self.stdin, 0))
        } else {
            (
                path,
                File::open(path).and_then(|file| read_bounded(&file, file.metadata()?.len())),
            )
        };
        let why = match text {
            Ok(text) if text.len() < SOURCE_BYTES as usize => {
                return Ok(SourceFile::new(path.to_owned(), text, false));
            }
            Ok(_) => format!("a module must be smaller than {} MiB", SOURCE_BYTES >> 20),
            Err(error) => error.to_string(),
        };
        Err(Diagnostic::unlocated(format!(
            "cannot read `{}`: {why}",
            path.display()
        )))
    }

    fn print_report(&mut self, report: &Report) {
        if self.message_format == MessageFormat::Human {
            self.report(report.findings.iter().take(MOST_DRAWN));
            if let Some(summary) = summary(report) {
                _ = writeln!(self.stderr, "{summary}");
            }
            return;
        }
        let note = report.not_covered.first().map(|first| {
            let calls = counted(report.not_covered.len(), "call");
            let message = format!("{calls} not covered, from here on");
            Diagnostic::new(Severity::Note, Some(first.clone()), message)
        });
        self.report(report.findings.iter().chain(&note));
    }
}

/// A line of counts, unless all is well.
fn summary(report: &Report) -> Option<String> {
    let mut parts = Vec::new();
    for (severity, noun) in [(Severity::Error, "error"), (Severity::Warning, "warning")] {
        let count = report.count(severity);
        parts.extend((count > 0).then(|| counted(count, noun)));
    }
    if report.findings.len() > MOST_DRAWN {
        parts.push(format!(
            "of which {MOST_DRAWN} are shown (`--message-format short` lists all)"
        ));
    }
    parts.extend(report.not_covered.first().map(|first| {
        let count = report.not_covered.len();
        format!("{count} not covered (the first on line {})", first.line())
    }));
    let mut places = report
        .findings
        .iter()
        .filter_map(Diagnostic::location)
        .chain(&report.not_covered);
    let (path, calls) = (
        places.next()?.path(),
        counted(report.calls, "intrinsic call"),
    );
    Some(format!("{}: {calls}, {}", path.display(), parts.join(", ")))
}

fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
