//! What a check reports, as data.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

/// How much a [`Finding`] matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Severity {
    /// ptxas would refuse the module.
    Error,
    /// The module is probably not what its author meant, or has been changed.
    Warning,
    /// Nothing is wrong.
    Note,
}

impl fmt::Display for Severity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Error => "error",
            Self::Warning => "warning",
            Self::Note => "note",
        })
    }
}

/// A stretch of a module. Lines and columns count from 1, and a column counts characters.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Location {
    /// Its offsets in the module.
    pub bytes: Range<usize>,
    /// The line that it starts on.
    pub line: usize,
    /// The column that it starts at.
    pub column: usize,
    /// The line that it ends on.
    pub end_line: usize,
    /// The column after its last character.
    pub end_column: usize,
}

/// The place in the compiled program that a `.loc` gives for a statement. It displays as
/// `kernel.cu:12:5`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SourceLine {
    /// The name from the `.file` directive.
    pub file: Arc<str>,
    /// The line, from 1.
    pub line: u32,
    /// The column, or 0 if the compiler gave none.
    pub column: u32,
}

impl fmt::Display for SourceLine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.file, self.line)?;
        match self.column {
            0 => Ok(()),
            column => write!(f, ":{column}"),
        }
    }
}

/// Another place that bears on a [`Finding`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Related {
    /// The place.
    pub location: Location,
    /// What is there.
    pub message: String,
}

/// One message about a module. It displays on one line, as `LINE:COLUMN: error: MESSAGE`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Finding {
    /// How much it matters.
    pub severity: Severity,
    /// What is wrong.
    pub message: String,
    /// The modifier, operand or directive at fault.
    pub location: Location,
    /// What would be legal.
    pub help: Option<String>,
    /// Other places that bear on it, such as an earlier declaration.
    pub related: Vec<Related>,
    /// What the statement was compiled from, if the module has `.loc` lines.
    pub source_line: Option<SourceLine>,
    /// If that line was inlined, the outermost call, which is in the function that was compiled.
    pub inlined_at: Option<SourceLine>,
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Location { line, column, .. } = self.location;
        write!(f, "{line}:{column}: {}: {}", self.severity, self.message)?;
        self.origin()
            .map_or(Ok(()), |origin| write!(f, " (from {origin})"))
    }
}

impl Finding {
    /// The source lines, in words.
    pub(crate) fn origin(&self) -> Option<String> {
        let line = self.source_line.as_ref()?;
        Some(match &self.inlined_at {
            Some(call) => format!("{line}, inlined at {call}"),
            None => line.to_string(),
        })
    }
}

/// The outcome of a check. It displays as its findings, one on each line.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[must_use]
pub struct Report {
    /// The errors and warnings, in the order of the text.
    pub findings: Vec<Finding>,
    /// How many instruction statements were read.
    pub instructions: usize,
    /// The places that the spec cannot judge, one for each statement. They are no errors.
    pub not_covered: Vec<Location>,
}

impl Report {
    /// Whether no finding is an error.
    pub fn is_legal(&self) -> bool {
        let mut severities = self.findings.iter().map(|finding| finding.severity);
        severities.all(|severity| severity != Severity::Error)
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, finding) in self.findings.iter().enumerate() {
            write!(f, "{}{finding}", if index == 0 { "" } else { "\n" })?;
        }
        Ok(())
    }
}

impl std::error::Error for Report {}
