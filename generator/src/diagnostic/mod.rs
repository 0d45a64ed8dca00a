//! Errors, warnings and notes, as data. They are rendered in one place, on request.

mod fault;
mod fix;
mod render;
mod spelling;

use std::fmt;

pub(crate) use fault::{Cause, Fault};
pub(crate) use fix::Fix;
pub(crate) use spelling::nearest;

pub use crate::text::Location;

/// One mistake in a class can give a message for each of its defs.
const MOST_OF_A_BACK_END: usize = 99;

/// How much a [`Diagnostic`] matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Severity {
    /// The spec cannot be used.
    Error,
    /// The spec can be used, but is probably not what its author meant.
    Warning,
    /// The output of a `dump` statement.
    Note,
}

/// One message about a spec. `Display` renders it in rustc's style, with excerpts and no colour.
#[derive(Clone)]
pub struct Diagnostic(Box<Parts>);

#[derive(Clone)]
struct Parts {
    severity: Severity,
    message: String,
    location: Option<Location>,
    related: Vec<(Location, String)>,
    notes: Vec<String>,
    help: Option<String>,
    fix: Option<Fix>,
    /// How many of `related`, from the first, are steps that led here.
    frame_count: usize,
}

impl Diagnostic {
    pub(crate) fn new(
        severity: Severity,
        location: Option<Location>,
        message: impl Into<String>,
    ) -> Self {
        let (related, notes) = (Vec::new(), Vec::new());
        Self(Box::new(Parts {
            severity,
            message: message.into(),
            location,
            related,
            notes,
            help: None,
            fix: None,
            frame_count: 0,
        }))
    }

    /// An error that is about no place in a spec, such as a file that cannot be opened.
    pub(crate) fn unlocated(message: impl Into<String>) -> Self {
        Self::new(Severity::Error, None, message)
    }

    /// Whether this is an error, a warning or a note.
    pub fn severity(&self) -> Severity {
        self.0.severity
    }

    /// What is wrong, without the position or the excerpt.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// Where it is wrong. An error that is about no place in a spec, such as a failure to write, has none.
    pub fn location(&self) -> Option<&Location> {
        self.0.location.as_ref()
    }

    /// Other places that bear on it, such as the classes, multiclasses and loops that led there.
    pub fn related(&self) -> impl Iterator<Item = (&Location, &str)> {
        self.0
            .related
            .iter()
            .map(|(location, text)| (location, text.as_str()))
    }

    /// Remarks without an excerpt, such as the chain of includes.
    pub fn notes(&self) -> impl Iterator<Item = &str> {
        self.0.notes.iter().map(String::as_str)
    }

    /// What to do about it.
    pub fn help(&self) -> Option<&str> {
        self.0.help.as_deref()
    }

    /// Adds another place that bears on it.
    #[must_use]
    pub fn with_related(mut self, location: Location, text: impl Into<String>) -> Self {
        self.0.related.push((location, text.into()));
        self
    }

    /// Adds a remark.
    #[must_use]
    pub fn with_note(mut self, text: impl Into<String>) -> Self {
        self.0.notes.push(text.into());
        self
    }

    /// Says what to do about it.
    #[must_use]
    pub fn with_help(mut self, text: impl Into<String>) -> Self {
        self.0.help = Some(text.into());
        self
    }

    /// Suggests the candidate nearest to `name`, if one is near.
    pub(crate) fn with_suggestion<'a>(
        mut self,
        name: &str,
        candidates: impl IntoIterator<Item = &'a str>,
    ) -> Self {
        if let Some(fix) = Fix::spelling(name, candidates) {
            (self.0.help, self.0.fix) = (fix.help(), Some(fix));
        }
        self
    }

    #[cfg(feature = "lsp")]
    pub(crate) fn fix(&self) -> Option<&Fix> {
        self.0.fix.as_ref()
    }

    /// The classes, defs, `defm`s and loops that led here, from the innermost.
    #[cfg(feature = "lsp")]
    pub(crate) fn frames(&self) -> impl Iterator<Item = (&Location, &str)> {
        self.related().take(self.0.frame_count)
    }

    /// Turns an error into a warning.
    pub(crate) fn allowed(mut self) -> Self {
        self.0.severity = Severity::Warning;
        self
    }

    /// Makes the message the reason for `consequence`.
    pub(crate) fn because(mut self, consequence: &str) -> Self {
        self.0.message = format!("{consequence}: {}", self.0.message);
        self
    }

    /// Turns a warning into an error.
    pub(crate) fn denied(mut self) -> Self {
        if self.0.severity != Severity::Warning {
            return self;
        }
        self.0.severity = Severity::Error;
        self.with_note("this is a warning, and warnings are denied")
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.render(false))
    }
}

/// The same as `Display`, so that `unwrap` and an error returned from `main` can be read.
impl fmt::Debug for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\n{self}")
    }
}

impl std::error::Error for Diagnostic {}

/// Keeps the first errors and the first warnings, and counts the rest in a last one of each.
pub(crate) fn capped(mut all: Vec<Diagnostic>) -> Vec<Diagnostic> {
    for (severity, noun) in [(Severity::Warning, "warnings"), (Severity::Error, "errors")] {
        let (mut count, mut last) = (0, None);
        all.retain(|each| {
            count += usize::from(each.severity() == severity);
            if each.severity() == severity && count == MOST_OF_A_BACK_END + 1 {
                last = Some(each.clone());
            }
            each.severity() != severity || count <= MOST_OF_A_BACK_END
        });
        all.extend(last.map(|last| match count - MOST_OF_A_BACK_END - 1 {
            0 => last,
            rest => last.with_note(format!("{rest} more {noun} are not shown")),
        }));
    }
    all
}

/// All the messages of a run that failed, in order. At least one is an error.
#[derive(Clone)]
pub struct Diagnostics(Vec<Diagnostic>);

impl Diagnostics {
    /// Gives the messages back if none is an error.
    pub(crate) fn check(all: Vec<Diagnostic>) -> Result<Vec<Diagnostic>, Self> {
        let has_error = all
            .iter()
            .any(|diagnostic| diagnostic.severity() == Severity::Error);
        if has_error { Err(Self(all)) } else { Ok(all) }
    }

    /// The errors, with the warnings and notes that came before and between them.
    pub fn iter(&self) -> impl Iterator<Item = &Diagnostic> {
        self.0.iter()
    }
}

impl From<Diagnostic> for Diagnostics {
    fn from(diagnostic: Diagnostic) -> Self {
        Self(vec![diagnostic])
    }
}

impl fmt::Display for Diagnostics {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(
            &self
                .iter()
                .map(Diagnostic::to_string)
                .collect::<Vec<_>>()
                .join("\n\n"),
        )
    }
}

/// The same as `Display`, so that `unwrap` and an error returned from `main` can be read.
impl fmt::Debug for Diagnostics {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\n{self}")
    }
}

impl std::error::Error for Diagnostics {}
