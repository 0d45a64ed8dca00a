//! The files that the editor has open. A clone is a snapshot.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use lsp_types::{Position, TextDocumentContentChangeEvent, Uri};

use super::workspace::{Includes, included_names};
use super::{paths, positions};
use crate::source::prelude;
use crate::text::SourceFile;

pub(super) struct Document {
    /// As the editor spells it.
    uri: String,
    pub(super) version: i32,
    /// As the editor sent it, with its line ends and its byte-order mark.
    sent: Vec<u8>,
    /// Has the real path.
    pub(super) file: SourceFile,
    includes: Vec<String>,
}

impl Document {
    fn new(uri: &Uri, path: PathBuf, version: i32, sent: Vec<u8>) -> Self {
        let file = SourceFile::new(path, sent.clone(), true);
        Self {
            uri: uri.as_str().to_owned(),
            version,
            sent,
            includes: included_names(&file.text),
            file,
        }
    }

    /// The editor counts a byte-order mark if it sends one.
    fn hidden_columns(&self, position: Position) -> u32 {
        u32::from(position.line == 0 && self.sent.starts_with("\u{FEFF}".as_bytes()))
    }

    pub(super) fn offset(&self, mut position: Position) -> usize {
        position.character = (position.character).saturating_sub(self.hidden_columns(position));
        positions::offset(&self.file.text, position)
    }

    pub(super) fn position(&self, offset: usize) -> Position {
        let mut position = positions::position(&self.file, offset);
        position.character += self.hidden_columns(position);
        position
    }

    pub(super) fn range(&self, bytes: std::ops::Range<usize>) -> lsp_types::Range {
        lsp_types::Range::new(self.position(bytes.start), self.position(bytes.end))
    }
}

#[derive(Clone, Default)]
pub(super) struct Documents {
    /// By real path.
    open: BTreeMap<PathBuf, Arc<Document>>,
    /// The workspace's folders, each by its real path and as the editor knows it.
    pub(super) folders: BTreeMap<PathBuf, PathBuf>,
}

impl Documents {
    pub(super) fn get(&self, path: &Path) -> Option<&Arc<Document>> {
        self.open.get(path)
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = &Arc<Document>> {
        self.open.values()
    }

    pub(super) fn includes(&self) -> Includes {
        let each = self.open.iter();
        each.map(|(path, document)| (path.clone(), document.includes.clone()))
            .collect()
    }

    /// An open file keeps its path, even if a link that led to it is gone.
    pub(super) fn path(&self, uri: &str) -> PathBuf {
        match self.iter().find(|document| document.uri == uri) {
            Some(document) => document.file.path.clone(),
            None => paths::real(&paths::from_uri(uri)),
        }
    }

    /// How the editor knows the file with this real path. For the prelude, this makes the file.
    pub(super) fn uri(&self, path: &Path) -> Option<Uri> {
        if let Some(document) = self.get(path) {
            return document.uri.parse().ok();
        }
        if path.starts_with(&*paths::PRELUDE_FOLDER) && !path.exists() {
            prelude::write(&paths::PRELUDE_FOLDER).ok()?;
        }
        let in_folder = (self.folders.iter().rev())
            .find_map(|(real, known)| Some(known.join(path.strip_prefix(real).ok()?)));
        paths::to_uri(in_folder.as_deref().unwrap_or(path))
            .parse()
            .ok()
    }

    pub(super) fn add_folder(&mut self, uri: &str) {
        let known = paths::from_uri(uri);
        if known.is_absolute() {
            self.folders.insert(paths::real(&known), known);
        }
    }

    pub(super) fn open(&mut self, uri: &Uri, version: i32, text: Vec<u8>) {
        let path = self.path(uri.as_str());
        let document = Document::new(uri, path.clone(), version, text);
        self.open.insert(path, Arc::new(document));
    }

    pub(super) fn change(
        &mut self,
        uri: &Uri,
        version: i32,
        changes: Vec<TextDocumentContentChangeEvent>,
    ) {
        let Some(document) = self.get(&self.path(uri.as_str())) else {
            return;
        };
        let mut text = document.sent.clone();
        for change in changes {
            let [start, end] = change.range.map_or([0, text.len()], |range| {
                [range.start, range.end].map(|end| positions::offset(&text, end))
            });
            text.splice(start.min(end)..end.max(start), change.text.into_bytes());
        }
        self.open(uri, version, text);
    }

    pub(super) fn close(&mut self, uri: &Uri) {
        self.open.remove(&self.path(uri.as_str()));
    }
}
