//! Draws a diagnostic in rustc's style.

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};

use super::{Diagnostic, Location, Severity};

/// Wider than any excerpt, so that the renderer never cuts one a second time.
const WIDTH: usize = 1000;

impl Diagnostic {
    pub(crate) fn render(&self, with_colour: bool) -> String {
        let level = match self.severity() {
            Severity::Error => Level::ERROR,
            Severity::Warning => Level::WARNING,
            Severity::Note => Level::NOTE,
        };
        let mut group = Group::with_title(level.primary_title(self.message()));
        if let Some(location) = self.location() {
            group = with_excerpt(group, location);
        }
        group = group.elements(self.notes().map(|note| Level::NOTE.message(note)));
        group = group.elements(self.help().map(|help| Level::HELP.message(help)));
        let related = self.related().map(|(location, text)| {
            with_excerpt(
                Group::with_title(Level::NOTE.secondary_title(text)),
                location,
            )
        });
        let report: Vec<_> = std::iter::once(group).chain(related).collect();
        let renderer = if with_colour {
            Renderer::styled()
        } else {
            Renderer::plain()
        };
        renderer.term_width(WIDTH).render(&report)
    }
}

fn with_excerpt<'a>(group: Group<'a>, location: &'a Location) -> Group<'a> {
    let (path, (excerpt, underlined)) = (location.path().to_string_lossy(), location.excerpt());
    let is_whole_start = excerpt[..underlined.start].chars().count() + 1 == location.column();
    let snippet = Snippet::source(excerpt)
        .line_start(location.line())
        .annotation(AnnotationKind::Primary.span(underlined));
    if is_whole_start {
        return group.element(snippet.path(path));
    }
    // The renderer would count the column from the cut.
    group
        .element(
            Origin::path(path)
                .line(location.line())
                .char_column(location.column()),
        )
        .element(snippet)
}
