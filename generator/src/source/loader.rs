//! Finds and reads the file that an `include` names.

use std::fmt::Debug;
use std::fs::File;
use std::io::{self, Read};
use std::panic::RefUnwindSafe;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::prelude;
use crate::diagnostic::Fault;
use crate::limits;
use crate::text::{SourceFile, Span};

/// Reads to the end, or to just past the limit on source size: a device may have no end.
pub(crate) fn read_bounded(reader: impl Read, expected_length: u64) -> io::Result<Vec<u8>> {
    let limit = u64::from(limits::SOURCE_BYTES);
    let mut text = Vec::with_capacity(expected_length.min(limit) as usize);
    reader.take(limit).read_to_end(&mut text)?;
    Ok(text)
}

/// Stands between a run and the disk, as an editor with unsaved text must.
pub(crate) trait Provider: Debug + Send + Sync + RefUnwindSafe {
    fn read(&self, path: &Path) -> io::Result<Arc<SourceFile>>;
}

/// The search path, and the files read so far.
pub(crate) struct Loader<'a> {
    include_dirs: &'a [PathBuf],
    /// Whether to look, last, beside the files that led to the `include`. LLVM does not.
    looks_beside: bool,
    provider: Option<&'a dyn Provider>,
    files: FxHashMap<PathBuf, Arc<SourceFile>>,
    /// The paths that were tried in vain.
    pub(super) absent: FxHashSet<PathBuf>,
}

impl<'a> Loader<'a> {
    pub(crate) fn new(include_dirs: &'a [PathBuf], looks_beside: bool) -> Self {
        Self {
            include_dirs,
            looks_beside,
            provider: None,
            files: FxHashMap::default(),
            absent: FxHashSet::default(),
        }
    }

    pub(crate) fn through(self, provider: Option<&'a dyn Provider>) -> Self {
        Self { provider, ..self }
    }

    pub(crate) fn load(&self, path: &Path) -> io::Result<Arc<SourceFile>> {
        match self.provider {
            Some(provider) => provider.read(path),
            None => Self::read(path).map(Arc::new),
        }
    }

    pub(crate) fn read(path: &Path) -> io::Result<SourceFile> {
        let file = File::open(path)?;
        let text = read_bounded(&file, file.metadata()?.len())?;
        Ok(SourceFile::new(path.to_owned(), text, true))
    }

    /// `includers` are the files being read, innermost first.
    pub(super) fn include<'p>(
        &mut self,
        name: &str,
        span: Span,
        includers: impl Iterator<Item = &'p Path>,
    ) -> Result<Arc<SourceFile>, Fault> {
        let embedded = prelude::FILES.iter().find(|file| file.0 == name);
        // A spec that uses the prelude is written for tdgen, whatever is asked of it.
        self.looks_beside |= embedded.is_some();
        // The embedded prelude comes first, since a copy on disk may be of another release.
        if let Some((name, text)) = embedded {
            let new = || {
                Arc::new(SourceFile::new(
                    name.into(),
                    text.as_bytes().to_vec(),
                    false,
                ))
            };
            return Ok(Arc::clone(
                self.files.entry(name.into()).or_insert_with(new),
            ));
        }
        let beside: Vec<&Path> = includers.filter_map(Path::parent).collect();
        let folders = std::iter::once(Path::new(""))
            .chain(self.include_dirs.iter().map(PathBuf::as_path))
            .chain(beside.iter().copied().filter(|_| self.looks_beside));
        let mut unreadable = None;
        for path in folders.map(|folder| folder.join(name)) {
            if let Some(file) = self.files.get(&path) {
                return Ok(Arc::clone(file));
            }
            match self.load(&path) {
                Ok(file) => return Ok(Arc::clone(self.files.entry(path).or_insert(file))),
                Err(error) if error.kind() == io::ErrorKind::NotFound => {
                    _ = self.absent.insert(path)
                }
                Err(error) => unreadable = unreadable.or(Some((path, error))),
            }
        }
        Err(match unreadable {
            Some((path, error)) => {
                Fault::new(span, format!("cannot read `{}`: {error}", path.display()))
            }
            None => not_found(name, &beside).or_at(span),
        })
    }
}

fn not_found(name: &str, beside: &[&Path]) -> Fault {
    let fault = Fault::unplaced(format!("cannot find include file `{name}`"));
    match beside.iter().find(|folder| folder.join(name).is_file()) {
        Some(folder) => fault.with_help(format!("pass `-I {}`", folder.display())),
        None => (fault.with_help("name the folder that holds it with `-I`"))
            .with_suggestion(name, prelude::FILES.iter().map(|file| file.0)),
    }
}
