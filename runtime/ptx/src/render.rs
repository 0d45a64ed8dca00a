//! Draws a finding in rustc's style.

use std::ops::Range;

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};

use crate::finding::{Finding, Location, Severity};

/// How many bytes of a line are shown before a fault, of it, and after it.
const REACH: usize = 120;
/// Wider than any excerpt, so that the renderer never cuts one a second time.
const WIDTH: usize = 2000;

impl Finding {
    /// The finding in rustc's style, with an excerpt of `module`, whose name is `file`.
    pub fn render(&self, file: &str, module: impl AsRef<[u8]>) -> String {
        self.render_with(Renderer::plain(), file, module.as_ref())
    }

    /// Like [`render`](Self::render), with a terminal's colours.
    pub fn render_styled(&self, file: &str, module: impl AsRef<[u8]>) -> String {
        self.render_with(Renderer::styled(), file, module.as_ref())
    }

    fn render_with(&self, renderer: Renderer, file: &str, module: &[u8]) -> String {
        let level = match self.severity {
            Severity::Error => Level::ERROR,
            Severity::Warning => Level::WARNING,
            Severity::Note => Level::NOTE,
        };
        let source_line = self
            .origin()
            .map(|origin| format!("compiled from {origin}"));
        let title = Group::with_title(level.primary_title(&self.message));
        let main = with_excerpt(title, file, module, &self.location)
            .elements(source_line.map(|text| Level::NOTE.message(text)))
            .elements(self.help.as_ref().map(|help| Level::HELP.message(help)));
        let related = self.related.iter().map(|related| {
            let title = Group::with_title(Level::NOTE.secondary_title(&related.message));
            with_excerpt(title, file, module, &related.location)
        });
        let groups: Vec<_> = std::iter::once(main).chain(related).collect();
        renderer.term_width(WIDTH).render(&groups)
    }
}

fn with_excerpt<'a>(group: Group<'a>, file: &'a str, module: &[u8], at: &Location) -> Group<'a> {
    let (text, marked) = excerpt(module, &at.bytes);
    let starts_line = text[..marked.start].chars().count() + 1 == at.column;
    let snippet = Snippet::source(text)
        .line_start(at.line)
        .annotation(AnnotationKind::Primary.span(marked));
    if starts_line {
        return group.element(snippet.path(file));
    }
    // The renderer would count the column from the cut.
    let origin = Origin::path(file).line(at.line).char_column(at.column);
    group.element(origin).element(snippet)
}

/// The part of a line around `bytes`, and where they are in it. Its cost has a bound, since all
/// of a module may be one line.
fn excerpt(module: &[u8], bytes: &Range<usize>) -> (String, Range<usize>) {
    let (before, rest) = module.split_at(bytes.start.min(module.len()));
    let before = &before[before.len().saturating_sub(REACH)..];
    let before = before.rsplit(|&byte| byte == b'\n').next().unwrap_or(&[]);
    let length = bytes.len().min(REACH);
    let rest = &rest[..rest.len().min(length + REACH)];
    let mut line_ends = rest.split(|&byte| matches!(byte, b'\n' | b'\r'));
    let rest = line_ends.next().unwrap_or(&[]);
    let (marked, after) = rest.split_at(length.min(rest.len()));
    let [before, marked, after] = [before, marked, after].map(String::from_utf8_lossy);
    let before = before.trim_start_matches('\u{feff}');
    let range = before.len()..before.len() + marked.len();
    (format!("{before}{marked}{after}"), range)
}
