//! Keeps the editor's diagnostics the same as those of the analyses.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use lsp_types::{
    DiagnosticRelatedInformation, DiagnosticSeverity, PublishDiagnosticsParams, Range, Uri,
};

use crate::diagnostic::{Diagnostic, Location, Severity};
use crate::lsp::documents::Documents;
use crate::lsp::paths::PRELUDE_FOLDER;
use crate::lsp::specs::Specs;
use crate::lsp::view::View;
use crate::store::glossary::Role;

/// A loop may `dump` without end.
const MOST_OF_A_SPEC: usize = 1000;

/// What the editor has been told, by real path.
#[derive(Default)]
pub(in crate::lsp) struct Board(BTreeMap<PathBuf, PublishDiagnosticsParams>);

impl Board {
    /// A file is left as it is while a run that bears on it is under way.
    pub(in crate::lsp) fn changes(
        &mut self,
        specs: &Specs,
        documents: &Documents,
    ) -> Vec<PublishDiagnosticsParams> {
        let open = documents.iter().map(|document| document.file.path.clone());
        let mut wanted = BTreeMap::from_iter(open.map(|path| (path, Vec::new())));
        for analysis in specs.iter().filter_map(|spec| spec.1) {
            let view = View::new(analysis, documents);
            let all = analysis.diagnostics().take(MOST_OF_A_SPEC);
            for (path, shown) in all.flat_map(|diagnostic| showings(&view, diagnostic)) {
                let others: &mut Vec<lsp_types::Diagnostic> = wanted.entry(path).or_default();
                // Several roots may find it in a file that they share.
                if !others
                    .iter()
                    .any(|other| other.range == shown.range && other.message == shown.message)
                {
                    others.push(shown);
                }
            }
        }
        let mut changes = Vec::new();
        let paths = BTreeSet::from_iter(self.0.keys().chain(wanted.keys()).cloned());
        for path in paths.into_iter().filter(|path| specs.is_settled(path)) {
            let new = wanted.remove(&path).and_then(|diagnostics| {
                let version = documents.get(&path).map(|document| document.version);
                Some(PublishDiagnosticsParams::new(
                    documents.uri(&path)?,
                    diagnostics,
                    version,
                ))
            });
            let old = self.0.remove(&path);
            let is_cleared = |uri: &Uri| new.as_ref().is_none_or(|new| new.uri != *uri);
            if old != new {
                let old = old.filter(|old| !old.diagnostics.is_empty() && is_cleared(&old.uri));
                changes.extend(
                    old.map(|old| PublishDiagnosticsParams::new(old.uri, Vec::new(), None)),
                );
                changes.extend(new.clone());
            }
            self.0.extend(new.map(|new| (path, new)));
        }
        changes
    }

    /// An editor that opens a file waits to hear of it, even if there is nothing new.
    pub(in crate::lsp) fn forget_version(&mut self, path: &Path) {
        if let Some(told) = self.0.get_mut(path) {
            told.version = None;
        }
    }
}

/// The diagnostic at its own place, and at each `def` and `defm` that led there.
fn showings(view: &View<'_>, diagnostic: &Diagnostic) -> Vec<(PathBuf, lsp_types::Diagnostic)> {
    let Some(own) = diagnostic.location() else {
        return vec![(
            view.analysis.root.path.clone(),
            convert(view, diagnostic, None),
        )];
    };
    let is_editable = |place: &&Location| !view.path(place).starts_with(&*PRELUDE_FOLDER);
    let frames = || diagnostic.frames().map(|frame| frame.0).filter(is_editable);
    let mut places = Vec::from_iter(Some(own).filter(is_editable));
    let mut statements = Vec::from_iter(def_around(view, own));
    for frame in frames() {
        if let Some(def) = def_around(view, frame).filter(|def| !statements.contains(def)) {
            statements.push(def);
            places.push(frame);
        }
    }
    if places.is_empty() {
        places.push(frames().next().unwrap_or(own));
    }
    let shown = |place| {
        (
            view.path(place).to_owned(),
            convert(view, diagnostic, Some(place)),
        )
    };
    places.into_iter().map(shown).collect()
}

/// Where the `def` or `defm` that holds the place starts.
fn def_around(view: &View<'_>, place: &Location) -> Option<u32> {
    let entry = view.statement_around(place)?;
    matches!(entry.role, Role::Def | Role::Defm).then_some(entry.extent.start)
}

pub(super) fn convert(
    view: &View<'_>,
    diagnostic: &Diagnostic,
    at: Option<&Location>,
) -> lsp_types::Diagnostic {
    let mut message = diagnostic.message().to_owned();
    // The editor shows the file, and which root includes it is no news.
    let notes = (diagnostic.notes()).filter(|note| !note.starts_with("included from"));
    message.extend(notes.map(|note| format!("\nnote: {note}")));
    message.extend(diagnostic.help().map(|help| format!("\nhelp: {help}")));
    let source = diagnostic.location().map(|own| (own, "it fails here"));
    let others = (source.into_iter().chain(diagnostic.related()))
        .filter(|other| at.is_none_or(|at| !std::ptr::eq(at, other.0)));
    let related = Vec::from_iter(others.filter_map(|(place, text)| {
        Some(DiagnosticRelatedInformation {
            location: view.link(place)?,
            message: text.to_owned(),
        })
    }));
    lsp_types::Diagnostic {
        range: at.map_or(Range::default(), |at| view.range(at)),
        severity: Some(match diagnostic.severity() {
            Severity::Error => DiagnosticSeverity::ERROR,
            Severity::Warning => DiagnosticSeverity::WARNING,
            Severity::Note => DiagnosticSeverity::INFORMATION,
        }),
        source: Some("tdgen".to_owned()),
        message,
        related_information: (!related.is_empty()).then_some(related),
        ..lsp_types::Diagnostic::default()
    }
}
