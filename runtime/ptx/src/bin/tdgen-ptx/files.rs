//! Reads modules, and replaces files in one step.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::Path;

use tdgen_ptx::MAX_MODULE_BYTES;

fn is_standard_input(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// Replacing what these names lead to would lose what others write there afterwards.
pub(crate) fn is_standard_output(path: &Path) -> bool {
    ["-", "/dev/stdout", "/dev/fd/1", "/proc/self/fd/1"]
        .map(Path::new)
        .contains(&path)
}

pub(crate) fn display_name(path: &Path) -> String {
    if is_standard_input(path) {
        return "<stdin>".to_owned();
    }
    path.display().to_string()
}

pub(crate) fn read(path: &Path) -> io::Result<Vec<u8>> {
    let (input, size): (Box<dyn Read>, u64) = if is_standard_input(path) {
        (Box::new(io::stdin().lock()), 0)
    } else {
        (Box::new(File::open(path)?), fs::metadata(path)?.len())
    };
    let (most, mut bytes) = (MAX_MODULE_BYTES as u64, Vec::new());
    if size <= most {
        bytes.try_reserve_exact(size as usize)?;
        if input.take(most + 1).read_to_end(&mut bytes)? <= MAX_MODULE_BYTES {
            return Ok(bytes);
        }
    }
    Err(io::Error::other("it is larger than the limit of 1 GiB"))
}

/// A run that fails or is killed leaves the old file whole.
pub(crate) fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let old = fs::metadata(path).ok();
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        return fs::write(path, bytes);
    }
    // A symbolic link stays one.
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let folder = path.parent().unwrap_or(Path::new(""));
    // A file made this way has the usual permissions, where a temporary one is private.
    let mut new = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
    if let Some(old) = old {
        new.as_file().set_permissions(old.permissions())?;
    }
    new.write_all(bytes)?;
    new.persist(&path)?;
    Ok(())
}
