//! A diagnostic of the front end, before its positions are turned into files and lines.

use super::{Diagnostic, Fix, Severity};
use crate::limits::Limit;
use crate::symbols::Symbol;
use crate::text::{SourceMap, Span};

/// A chain that is longer keeps this many links at each end.
const LINKS_AT_EACH_END: usize = 4;
/// An error quotes names and values, which can be of any length.
const LONGEST_MESSAGE: usize = 1000;

/// Boxed, so that a `Result` of a value fits in registers.
pub(crate) struct Fault(Box<Parts>);

/// What kind of trouble it is, as far as going on after it is concerned.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Cause {
    Other,
    /// Nothing can be read or evaluated after it.
    Fatal,
    /// It may follow from an earlier error, and is not shown.
    Consequence,
    /// Characters that make no token. The lexer is past them.
    BadToken,
    Syntax,
    UnknownName,
    /// The search for a near name waits until the error is known to be shown.
    UnknownDef(Symbol),
    /// What including a file twice leads to.
    Redefinition,
    Assertion,
}

struct Parts {
    severity: Severity,
    message: String,
    span: Option<Span>,
    help: Option<String>,
    fix: Option<Fix>,
    /// What led here, innermost first.
    frames: Vec<(Span, String)>,
    aside: Option<(Span, String)>,
    cause: Cause,
    /// How many more errors it stands for.
    repeats: usize,
    is_last: bool,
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
            fix: None,
            frames: Vec::new(),
            aside: None,
            cause: Cause::Other,
            repeats: 0,
            is_last: false,
        }))
    }

    #[cold]
    pub(crate) fn over(limit: Limit, message: String) -> Self {
        let help = format!("if this is meant, raise the limit with `{}`", limit.flag());
        Self::unplaced(message)
            .with_help(help)
            .because(Cause::Fatal)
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

    /// An error that is not shown, for what depends on something broken.
    #[cold]
    pub(crate) fn consequence() -> Self {
        Self::unplaced(String::new()).because(Cause::Consequence)
    }

    pub(crate) fn into_consequence(self) -> Self {
        match self.cause() {
            Cause::Fatal => self,
            _ => self.because(Cause::Consequence),
        }
    }

    pub(crate) fn because(mut self, cause: Cause) -> Self {
        self.0.cause = cause;
        self
    }

    pub(crate) fn cause(&self) -> Cause {
        self.0.cause
    }

    /// Makes it end a run that has too many errors.
    pub(crate) fn into_last(mut self) -> Self {
        self.0.is_last = true;
        self.because(Cause::Fatal)
    }

    pub(crate) fn count_repeat(&mut self) {
        self.0.repeats += 1;
    }

    pub(crate) fn position(&self) -> u32 {
        self.0.span.unwrap_or_default().start
    }

    pub(crate) fn frame_count(&self) -> usize {
        self.0.frames.len()
    }

    /// Whether it comes of including a file twice, as most errors after it then do.
    pub(crate) fn is_of_repeated_include(&self, map: &SourceMap) -> bool {
        self.cause() == Cause::Redefinition
            && (self.outermost_span()).is_some_and(|span| map.repeated_include(span).is_some())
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
        (Fix::spelling(name, candidates).into_iter()).fold(self, Self::with_fix)
    }

    pub(crate) fn with_fix(mut self, fix: Fix) -> Self {
        (self.0.help, self.0.fix) = (fix.help(), Some(fix));
        self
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
            fix,
            frames,
            aside,
            cause,
            repeats,
            is_last,
        } = *self.0;
        let span = span.unwrap_or_default();
        let outermost = frames.last().map_or(span, |frame| frame.0);
        if cause == Cause::Redefinition
            && let Some((first, second)) = map.repeated_include(outermost)
        {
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
        (diagnostic.0.help, diagnostic.0.fix) = (help.map(shortened), fix);

        let mut includes: Vec<Span> = map.includes_of(span).collect();
        if includes.is_empty() {
            includes.extend(map.includes_of(outermost));
        }
        for (include, elided) in ends(includes) {
            diagnostic =
                diagnostic.with_note(format!("included from {}{elided}", map.locate(include)));
        }
        if repeats > 0 {
            let more = if repeats == 1 {
                "once more".to_owned()
            } else {
                format!("{repeats} more times")
            };
            diagnostic = diagnostic.with_note(format!("this fails {more}, which is not shown"));
        }
        if is_last {
            diagnostic = diagnostic.with_note("there are too many errors to go on");
        }
        for ((span, text), elided) in ends(frames) {
            diagnostic = diagnostic.with_related(map.locate(span), shortened(text) + &elided);
        }
        diagnostic.0.frame_count = diagnostic.0.related.len();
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
