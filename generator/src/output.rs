//! Writes files so that a run that fails or is killed leaves the old ones whole.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use crate::diagnostic::Diagnostic;

/// How many symbolic links are followed to the file that is meant.
const MOST_LINKS: usize = 40;

pub(crate) fn write_if_changed(path: &Path, contents: &[u8]) -> Result<(), Diagnostic> {
    Staged::new(path, |out| out.write_all(contents))?.commit(true)
}

/// For `cargo xtask codegen`: writes all of `files` in `staging`, and only then moves each into place.
pub fn replace_files(files: &[(PathBuf, String)], staging: &Path) -> Result<(), Diagnostic> {
    let mut staged = Vec::new();
    for (path, text) in files {
        let new = Staged::new_in(Some(staging), path, |out| out.write_all(text.as_bytes()));
        staged.push(new?);
    }
    staged.into_iter().try_for_each(|file| file.commit(false))
}

/// A file's new contents, written beside it.
pub(crate) struct Staged<'p> {
    path: &'p Path,
    /// The new file and the one to replace, unless `path` is a device or a pipe, which is written at once.
    replacement: Option<(NamedTempFile, PathBuf)>,
}

impl<'p> Staged<'p> {
    pub(crate) fn new(
        path: &'p Path,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<Self, Diagnostic> {
        Self::new_in(None, path, write)
    }

    fn new_in(
        staging: Option<&Path>,
        path: &'p Path,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<Self, Diagnostic> {
        Ok(Self {
            path,
            replacement: stage(staging, path, write).map_err(|error| cannot_write(path, &error))?,
        })
    }

    /// Puts the new file in place. With `only_if_changed`, an equal one stays, and keeps its time.
    pub(crate) fn commit(self, only_if_changed: bool) -> Result<(), Diagnostic> {
        match self.replacement {
            Some((new, target))
                if !(only_if_changed && are_equal(new.path(), &target).unwrap_or(false)) =>
            {
                new.persist(target)
                    .map(drop)
                    .map_err(|failure| cannot_write(self.path, &failure.error))
            }
            _ => Ok(()),
        }
    }
}

fn stage(
    staging: Option<&Path>,
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<Option<(NamedTempFile, PathBuf)>> {
    let old = fs::metadata(path).ok();
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        return write(&mut File::create(path)?).map(|()| None);
    }
    let links = std::iter::successors(Some(path.to_owned()), |link| {
        Some(link.parent()?.join(fs::read_link(link).ok()?))
    });
    let target = links.take(MOST_LINKS).last().unwrap_or_default();
    // A file made this way has the usual permissions, where a temporary one is private.
    let create = |path: &Path| File::create_new(path);
    let mut new = tempfile::Builder::new()
        .prefix(".tdgen-")
        .make_in(staging.or(target.parent()).unwrap_or(Path::new("")), create)?;
    if let Some(old) = old {
        new.as_file().set_permissions(old.permissions())?;
    }
    write(new.as_file_mut())?;
    Ok(Some((new, target)))
}

fn are_equal(a: &Path, b: &Path) -> io::Result<bool> {
    let (mut a, mut b) = (
        BufReader::new(File::open(a)?),
        BufReader::new(File::open(b)?),
    );
    loop {
        let (from_a, from_b) = (a.fill_buf()?, b.fill_buf()?);
        let length = from_a.len().min(from_b.len());
        if length == 0 || from_a[..length] != from_b[..length] {
            return Ok(from_a == from_b);
        }
        a.consume(length);
        b.consume(length);
    }
}

pub(crate) fn cannot_write(path: &Path, error: &io::Error) -> Diagnostic {
    Diagnostic::unlocated(format!("cannot write `{}`: {error}", path.display()))
}
