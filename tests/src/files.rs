//! Finds input files.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

/// The files in `dir` and below it whose extension is `wanted`, sorted.
pub fn files_in(dir: &Path, wanted: &str) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for entry in fs::read_dir(dir).with_context(|| format!("cannot list {}", dir.display()))? {
        let path = entry?.path();
        if path.is_dir() {
            files.extend(files_in(&path, wanted)?);
        } else if path
            .extension()
            .is_some_and(|extension| extension == wanted)
        {
            files.push(path);
        }
    }
    files.sort();
    Ok(files)
}
