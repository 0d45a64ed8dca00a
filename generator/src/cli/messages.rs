//! Prints diagnostics on standard error, as `--message-format` asks.

use std::io::{BufWriter, Write};

use clap::{Args, ValueEnum};
use serde_json::{Value, json};

use super::Console;
use crate::check::one_line;
use crate::diagnostic::{Diagnostic, Location, Severity};

#[derive(Clone, Copy, Default, PartialEq, Eq, ValueEnum)]
pub(super) enum MessageFormat {
    /// In rustc's style
    #[default]
    Human,
    /// One line each
    Short,
    /// One object a line
    Json,
}

#[derive(Args)]
pub(super) struct Reporting {
    /// How to print errors and warnings
    #[arg(long, value_name = "FORMAT", value_enum, default_value_t)]
    pub(super) message_format: MessageFormat,

    /// Whether messages have colour [default: on a terminal]
    #[arg(long, value_name = "BOOL", num_args = 0..=1, require_equals = true, default_missing_value = "true")]
    #[arg(value_parser = clap::builder::BoolishValueParser::new(), hide_possible_values = true)]
    pub(super) color: Option<bool>,
}

impl Console<'_> {
    pub(super) fn report<'d>(&mut self, diagnostics: impl IntoIterator<Item = &'d Diagnostic>) {
        let mut out = BufWriter::new(&mut self.stderr);
        let print = |diagnostic: &Diagnostic| match self.message_format {
            MessageFormat::Human => writeln!(out, "{}\n", diagnostic.render(self.has_colour)),
            MessageFormat::Short => writeln!(out, "{}", line(diagnostic)),
            MessageFormat::Json => writeln!(out, "{}", object(diagnostic)),
        };
        // If standard error fails, there is nowhere left to say so.
        _ = diagnostics.into_iter().try_for_each(print);
    }
}

fn severity(diagnostic: &Diagnostic) -> &'static str {
    match diagnostic.severity() {
        Severity::Error => "error",
        Severity::Warning => "warning",
        Severity::Note => "note",
    }
}

fn line(diagnostic: &Diagnostic) -> String {
    let place = (diagnostic.location()).map_or_else(String::new, |place| format!("{place}: "));
    let help = (diagnostic.help()).map_or_else(String::new, |help| format!("; {help}"));
    let (severity, message) = (severity(diagnostic), diagnostic.message());
    one_line(format!("{place}{severity}: {message}{help}"))
}

fn object(diagnostic: &Diagnostic) -> Value {
    let mut object = placed(diagnostic.location(), diagnostic.message());
    let related = diagnostic.related();
    object["related"] = related.map(|(at, text)| placed(Some(at), text)).collect();
    object["severity"] = severity(diagnostic).into();
    object["help"] = diagnostic.help().into();
    object["notes"] = diagnostic.notes().collect();
    object
}

fn placed(location: Option<&Location>, message: &str) -> Value {
    let end = location.map(Location::end);
    json!({
        "file": location.map(|location| location.path().to_string_lossy()),
        "line": location.map(Location::line),
        "column": location.map(Location::column),
        "end_line": end.as_ref().map(Location::line),
        "end_column": end.as_ref().map(Location::column),
        "message": message,
    })
}
