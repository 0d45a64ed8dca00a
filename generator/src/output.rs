//! Writes files so that a run that fails or is killed leaves the old ones whole.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use crate::diagnostic::Diagnostic;

/// How many symbolic links are followed to the file that is meant.
const MOST_LINKS: usize = 40;

pub(crate) fn write_if_changed(path: &Path, contents: &[u8]) -> Result<(), Diagnostic> {
    let write = |out: &mut dyn Write| out.write_all(contents);
    if holds(path, write) {
        return Ok(());
    }
    Staged::new(path, write)?.commit()
}

/// For `cargo xtask codegen`: writes all of `files` in `staging`, and only then moves each into place.
pub fn replace_files(files: &[(PathBuf, String)], staging: &Path) -> Result<(), Diagnostic> {
    let mut staged = Vec::new();
    for (path, text) in files {
        let new = Staged::new_in(Some(staging), path, |out| out.write_all(text.as_bytes()));
        staged.push(new?);
    }
    staged.into_iter().try_for_each(Staged::commit)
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

    /// Puts the new file in place.
    pub(crate) fn commit(self) -> Result<(), Diagnostic> {
        let Some((new, target)) = self.replacement else {
            return Ok(());
        };
        (new.persist(target).map(drop)).map_err(|failure| cannot_write(self.path, &failure.error))
    }
}

fn stage(
    staging: Option<&Path>,
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<Option<(NamedTempFile, PathBuf)>> {
    if let Some(mut stream) = open_stream(path)? {
        return write(&mut stream).and_then(|()| stream.flush().map(|()| None));
    }
    let target = destination(path);
    // A file made this way has the usual permissions, where a temporary one is private.
    let create = |path: &Path| File::create_new(path);
    let mut new = tempfile::Builder::new()
        .prefix(".tdgen-")
        .make_in(staging.or(target.parent()).unwrap_or(Path::new("")), create)?;
    if let Ok(old) = fs::metadata(path) {
        new.as_file().set_permissions(old.permissions())?;
    }
    write(new.as_file_mut())?;
    Ok(Some((new, target)))
}

/// What `path` names if that cannot be replaced: a device, a pipe, or a file that this process was
/// given open, such as `/dev/stdout`, to which others go on writing.
fn open_stream(path: &Path) -> io::Result<Option<Box<dyn Write>>> {
    let descriptors = fs::canonicalize("/dev/fd").ok();
    let descriptor = links(path).find(|link| link.parent() == descriptors.as_deref());
    let is_special = fs::metadata(path).is_ok_and(|old| !old.is_file());
    Ok(match descriptor {
        Some(link) if link.ends_with("1") => Some(Box::new(io::stdout())),
        Some(link) if link.ends_with("2") => Some(Box::new(io::stderr())),
        None if !is_special => None,
        _ => Some(Box::new(File::options().append(true).open(path)?)),
    })
}

/// The one name of the file that writing to `path` replaces or makes.
pub(crate) fn destination(path: &Path) -> PathBuf {
    links(path).last().unwrap_or_default()
}

/// `path` and each link that it leads through, with the folders resolved.
fn links(path: &Path) -> impl Iterator<Item = PathBuf> {
    let resolved = |path: PathBuf| {
        let folder = fs::canonicalize(Path::new(".").join(path.parent()?)).ok()?;
        Some(folder.join(path.file_name()?))
    };
    let resolved = move |path: PathBuf| resolved(path.clone()).unwrap_or(path);
    let next = move |link: &PathBuf| Some(resolved(link.parent()?.join(fs::read_link(link).ok()?)));
    std::iter::successors(Some(resolved(path.to_owned())), next).take(MOST_LINKS)
}

/// Whether `path` is a file with just what `write` writes. Nothing on disk is touched.
pub(crate) fn holds(path: &Path, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> bool {
    let compare = || {
        let mut rest = Comparison(BufReader::with_capacity(1 << 16, File::open(path)?));
        write(&mut rest)?;
        io::Result::Ok(rest.0.fill_buf()?.is_empty())
    };
    path.is_file() && compare().unwrap_or(false)
}

/// Takes only the bytes that its file goes on with.
struct Comparison(BufReader<File>);

impl Write for Comparison {
    fn write(&mut self, new: &[u8]) -> io::Result<usize> {
        let old = self.0.fill_buf()?;
        let length = old.len().min(new.len());
        let taken = if old[..length] == new[..length] {
            length
        } else {
            0
        };
        self.0.consume(taken);
        Ok(taken)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Makes `link` a symbolic link to `file`, which need not exist.
pub(crate) fn replace_link(link: &Path, file: &Path) -> io::Result<()> {
    if link.is_symlink() {
        fs::remove_file(link)?;
    }
    #[cfg(unix)]
    return std::os::unix::fs::symlink(file, link);
    #[cfg(not(unix))]
    Err(io::Error::other(format!(
        "cannot link to `{}`",
        file.display()
    )))
}

pub(crate) fn cannot_write(path: &Path, error: &io::Error) -> Diagnostic {
    Diagnostic::unlocated(format!("cannot write `{}`: {error}", path.display()))
}
