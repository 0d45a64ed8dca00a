//! The `.td` files around, and what each includes.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use super::compile_commands;
use crate::lsp::paths::{self, Stamp};
use crate::source::Loader;

/// A workspace may be a whole home folder. LLVM's repository has under half as many.
const MOST_ENTRIES: usize = 500_000;

/// The names that each file includes, by its real path.
pub(in crate::lsp) type Includes = BTreeMap<PathBuf, Vec<String>>;

/// A guess that costs a small part of lexing, and takes no notice of `#ifdef` or `/* */`.
pub(in crate::lsp) fn included_names(text: &[u8]) -> Vec<String> {
    const KEYWORD: &[u8] = b"include";
    let name_at = |at: usize| {
        let quoted = text[at + KEYWORD.len()..].trim_ascii_start();
        let rest = quoted.strip_prefix(b"\"")?;
        let name = &rest[..memchr::memchr2(b'"', b'\n', rest)?];
        let before = text[..at].rsplit(|&byte| byte == b'\n').next()?;
        let is_live = !before.ends_with(b"#") && memchr::memmem::find(before, b"//").is_none();
        is_live.then(|| String::from_utf8_lossy(name).into_owned())
    };
    (memchr::memmem::find_iter(text, KEYWORD).filter_map(name_at)).collect()
}

/// What a walk finds. Two that are equal lead to the same roots.
#[derive(Default, PartialEq)]
pub(super) struct Listing {
    pub(super) sources: BTreeMap<PathBuf, Stamp>,
    pub(super) compile_commands: BTreeMap<PathBuf, Stamp>,
}

impl Listing {
    /// All that is in `folders`, and what is directly in the folders above the `open` files.
    pub(super) fn of<'p>(
        folders: impl Iterator<Item = &'p PathBuf>,
        open: impl Iterator<Item = &'p PathBuf>,
    ) -> Self {
        let absolute = open.filter(|file| file.is_absolute());
        let above: BTreeSet<&Path> = absolute.flat_map(|file| file.ancestors().skip(1)).collect();
        let shallow = above.iter().map(|folder| WalkDir::new(folder).max_depth(1));
        let entries = (shallow.chain(folders.map(WalkDir::new)))
            .flat_map(|walk| walk.into_iter().filter_entry(is_wanted).take(MOST_ENTRIES));
        let mut listing = Self::default();
        for entry in entries.flatten() {
            let path = entry.path();
            if path.extension().is_some_and(|extension| extension == "td") {
                let stamped = paths::stamp(path).map(|stamp| (paths::real(path), stamp));
                listing.sources.extend(stamped);
            } else if entry.file_name() == compile_commands::FILE_NAME {
                listing.add_compile_commands(path);
            }
        }
        for folder in above {
            listing.add_compile_commands(&folder.join("build").join(compile_commands::FILE_NAME));
        }
        listing
    }

    pub(super) fn add_compile_commands(&mut self, path: &Path) {
        (self.compile_commands).extend(paths::stamp(path).map(|stamp| (path.to_owned(), stamp)));
    }
}

/// Leaves out hidden folders, and those that say that they are caches, as cargo's does.
fn is_wanted(entry: &DirEntry) -> bool {
    let name = entry.file_name().as_encoded_bytes();
    entry.depth() == 0
        || !entry.file_type().is_dir()
        || !(name.starts_with(b".")
            || name == b"node_modules"
            || entry.path().join("CACHEDIR.TAG").exists())
}

/// Reads a file again only if it has changed.
#[derive(Default)]
pub(super) struct Index(BTreeMap<PathBuf, (Option<Stamp>, Vec<String>)>);

impl Index {
    pub(super) fn names(&mut self, path: &Path) -> &[String] {
        let (known, names) = self.0.entry(path.to_owned()).or_default();
        let stamp = paths::stamp(path);
        if std::mem::replace(known, stamp) != stamp {
            let file = stamp.and_then(|_| Loader::read(path).ok());
            *names = file.map_or_else(Vec::new, |file| included_names(&file.text));
        }
        names
    }

    /// Forgets the files that have changed, and tells whether there were any.
    pub(super) fn prune(&mut self) -> bool {
        let count = self.0.len();
        (self.0).retain(|path, (stamp, _)| paths::stamp(path) == *stamp);
        self.0.len() < count
    }
}
