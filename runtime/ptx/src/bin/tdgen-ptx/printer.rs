//! Prints findings on standard error, in one of three formats.

use std::env;
use std::io::{self, BufWriter, IsTerminal, Stderr, Write};

use clap::ValueEnum;
use serde_json::{Value, json};
use tdgen_ptx::{Finding, Location, LowestTarget, Report, Severity};

/// How many findings of one file are drawn with their excerpts.
const MOST_DRAWN: usize = 1000;

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub(crate) enum Format {
    /// In rustc's style
    Human,
    /// One line each
    Short,
    /// One object a line
    Json,
}

pub(crate) struct Printer {
    format: Format,
    has_colour: bool,
    out: BufWriter<Stderr>,
}

impl Printer {
    pub(crate) fn new(format: Format) -> Self {
        let may_colour = env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
            && env::var_os("TERM").is_none_or(|term| term != "dumb");
        Self {
            format,
            has_colour: may_colour && io::stderr().is_terminal(),
            out: BufWriter::new(io::stderr()),
        }
    }

    /// If standard error fails, there is nowhere left to say so.
    fn print(&mut self, lines: impl IntoIterator<Item = String>) {
        let mut lines = lines.into_iter();
        _ = (lines.try_for_each(|line| writeln!(self.out, "{line}")))
            .and_then(|()| self.out.flush());
    }

    /// An error that is about no place in the module.
    pub(crate) fn failure(&mut self, file: &str, message: &str) {
        self.print([match self.format {
            Format::Human | Format::Short => format!("error: {message}"),
            Format::Json => object(file, None, Severity::Error, message).to_string(),
        }]);
    }

    pub(crate) fn report(&mut self, file: &str, module: &[u8], report: &Report) {
        let findings = report.findings.iter();
        let note = report.not_covered.first().map(|first| {
            let count = counted(report.not_covered.len(), "statement");
            (first, format!("{count} not covered, from here on"))
        });
        match self.format {
            Format::Human => {
                let has_colour = self.has_colour;
                self.print(findings.take(MOST_DRAWN).map(|finding| match has_colour {
                    true => finding.render_styled(file, module) + "\n",
                    false => finding.render(file, module) + "\n",
                }));
                self.print(summary(file, report));
            }
            Format::Short => {
                self.print(findings.map(|finding| format!("{file}:{finding}")));
                self.print(
                    note.map(|(at, text)| {
                        format!("{file}:{}:{}: note: {text}", at.line, at.column)
                    }),
                );
            }
            Format::Json => {
                self.print(findings.map(|finding| finding_object(file, finding).to_string()));
                self.print(
                    note.map(|(at, text)| {
                        object(file, Some(at), Severity::Note, &text).to_string()
                    }),
                );
            }
        }
    }

    /// The statements that set the processor and the version.
    pub(crate) fn bounds(&mut self, file: &str, module: &[u8], lowest: &LowestTarget) {
        if self.format != Format::Json {
            return;
        }
        let bounds = [
            (
                "processor",
                lowest.processor.name(),
                &lowest.processor_bound,
            ),
            ("version", lowest.version.name(), &lowest.version_bound),
        ];
        self.print(bounds.into_iter().filter_map(|(part, name, note)| {
            let note = note.as_ref()?;
            let mut object = finding_object(file, note);
            object[part] = name.into();
            object["statement"] =
                String::from_utf8_lossy(&module[note.location.bytes.clone()]).into();
            Some(object.to_string())
        }));
    }
}

fn placed(file: &str, at: Option<&Location>, message: &str) -> Value {
    json!({
        "file": file,
        "line": at.map(|at| at.line),
        "column": at.map(|at| at.column),
        "end_line": at.map(|at| at.end_line),
        "end_column": at.map(|at| at.end_column),
        "message": message,
    })
}

fn object(file: &str, at: Option<&Location>, severity: Severity, message: &str) -> Value {
    let mut object = placed(file, at, message);
    object["severity"] = severity.to_string().into();
    (object["help"], object["related"]) = (Value::Null, json!([]));
    object
}

fn finding_object(file: &str, finding: &Finding) -> Value {
    let mut object = object(
        file,
        Some(&finding.location),
        finding.severity,
        &finding.message,
    );
    object["help"] = finding.help.as_deref().into();
    let related = finding
        .related
        .iter()
        .map(|related| placed(file, Some(&related.location), &related.message));
    object["related"] = related.collect();
    for (key, source) in [
        ("source", &finding.source_line),
        ("inlined_at", &finding.inlined_at),
    ] {
        if let Some(source) = source {
            object[key] =
                json!({"file": *source.file, "line": source.line, "column": source.column});
        }
    }
    object
}

fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// A line of counts, unless all is well.
fn summary(file: &str, report: &Report) -> Option<String> {
    let mut parts = Vec::new();
    for severity in [Severity::Error, Severity::Warning] {
        let findings = report.findings.iter();
        let count = findings
            .filter(|finding| finding.severity == severity)
            .count();
        parts.extend((count > 0).then(|| counted(count, &severity.to_string())));
    }
    if report.findings.len() > MOST_DRAWN {
        parts.push(format!(
            "of which {MOST_DRAWN} are shown (`--message-format short` lists all)"
        ));
    }
    parts.extend(report.not_covered.first().map(|first| {
        let count = counted(report.not_covered.len(), "statement");
        format!("{count} not covered (the first on line {})", first.line)
    }));
    let instructions = counted(report.instructions, "instruction");
    (!parts.is_empty()).then(|| format!("{file}: {instructions}, {}", parts.join(", ")))
}
