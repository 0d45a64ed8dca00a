//! A diagnostic of the front end, before its positions are turned into files and lines.

use super::{Diagnostic, Severity, nearest};
use crate::limits::Limit;
use crate::text::{SourceMap, Span};

/// A chain that is longer keeps this many links at each end.
const LINKS_AT_EACH_END: usize = 4;
/// An error quotes names and values, which can be of any length.
const LONGEST_MESSAGE: usize = 1000;

/// Boxed, so that a `Result` of a value fits in registers.
pub(crate) struct Fault(Box<Parts>);

struct Parts {
    severity: Severity,
    message: String,
    span: Option<Span>,
    help: Option<String>,
    /// What led here, innermost first.
    frames: Vec<(Span, String)>,
    aside: Option<(Span, String)>,
    is_redefinition: bool,
}

impl Fault {
    #[cold]
    pub(crate) fn new(span: Span, message: impl Into<String>) -> Self {
        Self::unplaced(message).or_at(span)
    }

    /// A fault from code that knows no position. Its callers give it one with [`Fault::or_at`].
    #[cold]
    pub(crate) fn unplaced(message: impl Into<String>) -> Self {
        let (severity, message) = (Severity::Error, message.into());
        Self(Box::new(Parts {
            severity,
            message,
            span: None,
            help: None,
            frames: Vec::new(),
            aside: None,
            is_redefinition: false,
        }))
    }

    #[cold]
    pub(crate) fn over(limit: Limit, message: String) -> Self {
        let help = format!("if this is meant, raise the limit with `{}`", limit.flag());
        Self::unplaced(message).with_help(help)
    }

    #[cold]
    pub(crate) fn or_at(mut self, span: Span) -> Self {
        self.0.span.get_or_insert(span);
        self
    }

    #[cold]
    pub(crate) fn or_at_position(self, position: u32) -> Self {
        self.or_at(Span::at(position))
    }

    pub(crate) fn severity(&self) -> Severity {
        self.0.severity
    }

    pub(crate) fn message(&self) -> &str {
        &self.0.message
    }

    /// The position of the last frame, or of the fault itself if it has none.
    pub(crate) fn outermost_span(&self) -> Option<Span> {
        self.0.frames.last().map(|frame| frame.0).or(self.0.span)
    }

    /// Marks it as what including a file twice leads to.
    pub(crate) fn into_redefinition(mut self) -> Self {
        self.0.is_redefinition = true;
        self
    }

    pub(crate) fn with_severity(mut self, severity: Severity) -> Self {
        self.0.severity = severity;
        self
    }

    pub(crate) fn with_help(mut self, help: impl Into<String>) -> Self {
        self.0.help = Some(help.into());
        self
    }

    /// Suggests the candidate nearest to `name`, if one is near.
    pub(crate) fn with_suggestion<'a>(
        self,
        name: &str,
        candidates: impl IntoIterator<Item = &'a str>,
    ) -> Self {
        match nearest(name, candidates) {
            Some(candidate) => self.with_help(format!("did you mean `{candidate}`?")),
            None => self,
        }
    }

    /// Points at another place, which is no part of the chain that led here.
    pub(crate) fn with_aside(mut self, span: Span, text: impl Into<String>) -> Self {
        self.0.aside = Some((span, text.into()));
        self
    }

    /// Adds the next step outwards of the chain that led here. It places a fault that has no position.
    #[cold]
    pub(crate) fn with_frame(mut self, span: Span, text: impl Into<String>) -> Self {
        self.0.frames.push((span, text.into()));
        self.or_at(span)
    }

    pub(crate) fn locate(self, map: &SourceMap) -> Diagnostic {
        let Parts {
            severity,
            mut message,
            span,
            help,
            frames,
            aside,
            is_redefinition,
        } = *self.0;
        let span = span.unwrap_or_default();
        let outermost = frames.last().map_or(span, |frame| frame.0);
        if is_redefinition && let Some((first, second)) = map.repeated_include(outermost) {
            let message = format!("{}: its file is included twice", shortened(message));
            return Diagnostic::new(severity, Some(map.locate(span)), message)
                .with_related(map.locate(first), "it is first included here")
                .with_related(map.locate(second), "and again here")
                .with_help("include it once, or guard it with `#ifndef`, `#define` and `#endif`");
        }
        if severity != Severity::Note {
            message = shortened(message);
        }
        let mut diagnostic = Diagnostic::new(severity, Some(map.locate(span)), message);
        diagnostic.0.help = help.map(shortened);

        let mut includes: Vec<Span> = map.includes_of(span).collect();
        if includes.is_empty() {
            includes.extend(map.includes_of(outermost));
        }
        for (include, elided) in ends(includes) {
            diagnostic =
                diagnostic.with_note(format!("included from {}{elided}", map.locate(include)));
        }
        for ((span, text), elided) in ends(frames) {
            diagnostic = diagnostic.with_related(map.locate(span), shortened(text) + &elided);
        }
        aside
            .into_iter()
            .fold(diagnostic, |diagnostic, (span, text)| {
                diagnostic.with_related(map.locate(span), text)
            })
    }
}

/// The two ends of a long chain. The link before the gap comes with a remark on what is left out.
fn ends<T>(mut chain: Vec<T>) -> impl Iterator<Item = (T, String)> {
    let elided = chain.len().saturating_sub(2 * LINKS_AT_EACH_END);
    if elided > 0 {
        chain.drain(LINKS_AT_EACH_END..LINKS_AT_EACH_END + elided);
    }
    chain.into_iter().enumerate().map(move |(index, link)| {
        let is_before_gap = elided > 0 && index + 1 == LINKS_AT_EACH_END;
        (
            link,
            if is_before_gap {
                format!(" (and {elided} more, not shown)")
            } else {
                String::new()
            },
        )
    })
}

fn shortened(mut text: String) -> String {
    if let Some((cut, _)) = text.char_indices().nth(LONGEST_MESSAGE) {
        text.replace_range(cut.., "...");
    }
    text
}
