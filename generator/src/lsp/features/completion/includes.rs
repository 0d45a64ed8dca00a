//! Completes the name after `include`, a folder at a time.

use std::collections::BTreeSet;
use std::fs;
use std::path::PathBuf;

use crate::lsp::view::{Cursor, View};
use crate::source::prelude;

/// What has been typed of the name, if the cursor is in one.
pub(super) fn typed_name(at: Cursor<'_>) -> Option<&str> {
    let file = &at.document.file;
    let line = str::from_utf8(&file.text[file.line_at(at.offset).1.start..at.offset]).ok()?;
    let name = line
        .trim_start()
        .strip_prefix("include")?
        .trim_start()
        .strip_prefix('"')?;
    (!name.contains('"')).then_some(name)
}

/// The `.td` files and the folders in `folder`, wherever an `include` may look for that. A folder ends in `/`.
pub(super) fn entries(view: &View<'_>, at: Cursor<'_>, folder: &str) -> BTreeSet<String> {
    let (analysis, own) = (view.analysis, &at.document.file.path);
    let position = analysis.positions(own, 0).next().map(crate::text::Span::at);
    let includers = position
        .into_iter()
        .flat_map(|at| analysis.map().includes_of(at));
    let mut files = Vec::from_iter(includers.map(|span| view.locate(span).path().to_owned()));
    files.extend([own.clone(), analysis.root.path.clone()]);
    let beside = files.iter().filter_map(|file| file.parent());
    let places = beside.chain(analysis.include_dirs.iter().map(PathBuf::as_path));
    let listed = places.filter_map(|place| fs::read_dir(place.join(folder)).ok());
    let on_disk = listed.flatten().flatten().filter_map(|entry| {
        let (name, path) = (entry.file_name().into_string().ok()?, entry.path());
        match name.ends_with(".td") {
            true => (path != *own).then_some(name),
            false => (!name.starts_with('.') && path.is_dir()).then(|| name + "/"),
        }
    });
    let embedded = prelude::FILES.iter().filter_map(|file| {
        let mut parts = file.0.strip_prefix(folder)?.split_inclusive('/');
        parts.next().map(str::to_owned)
    });
    on_disk.chain(embedded).collect()
}
