//! A finding while the module is still being read: its places are bytes, not yet lines.

use crate::finding::Severity;
use crate::source::{Source, Span};
use crate::syntax::Position;

/// What a `.loc` says that the statements after it were compiled from.
#[derive(Clone, Copy)]
pub(crate) struct Origin {
    pub(crate) position: Position,
    /// The outermost call, if they were inlined.
    pub(crate) call: Option<Position>,
}

pub(crate) struct Fault {
    pub(crate) severity: Severity,
    pub(crate) span: Span,
    pub(crate) message: String,
    pub(crate) help: Option<String>,
    pub(crate) related: Vec<(Span, &'static str)>,
    /// What the last `.loc` says.
    pub(crate) origin: Option<Origin>,
    /// A later version of PTX may know the word.
    pub(crate) is_unknown_word: bool,
}

impl Fault {
    pub(crate) fn error(span: Span, message: impl Into<String>) -> Self {
        Self {
            severity: Severity::Error,
            span,
            message: message.into(),
            help: None,
            related: Vec::new(),
            origin: None,
            is_unknown_word: false,
        }
    }

    pub(crate) fn warning(span: Span, message: impl Into<String>) -> Self {
        Self {
            severity: Severity::Warning,
            ..Self::error(span, message)
        }
    }

    /// An error that a later version of PTX may not have.
    pub(crate) fn unknown_word(span: Span, message: impl Into<String>) -> Self {
        Self {
            is_unknown_word: true,
            ..Self::error(span, message)
        }
    }

    pub(crate) fn with_help(self, help: Option<String>) -> Self {
        Self { help, ..self }
    }

    pub(crate) fn with_related(mut self, span: Span, text: &'static str) -> Self {
        self.related.push((span, text));
        self
    }

    /// Keeps the fault on the line of `anchor`, which is the one that ptxas names for a statement
    /// of several lines.
    pub(crate) fn anchored(mut self, anchor: Span, source: Source<'_>) -> Self {
        let starts = [anchor.start, self.span.start];
        if source.has_line_break(starts[0].min(starts[1]), starts[0].max(starts[1])) {
            self.related.insert(0, (self.span, "the fault is here"));
            self.span = anchor;
        }
        self
    }
}
