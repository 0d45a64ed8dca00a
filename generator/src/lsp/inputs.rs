//! Gives an evaluation its files, and remembers them, to tell when its result is out of date.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::{fmt, io};

use super::documents::{Document, Documents};
use super::paths::{self, Stamp};
use crate::source::{Loader, Provider};
use crate::text::SourceFile;

pub(super) struct Inputs {
    documents: Documents,
    readings: Mutex<Vec<Reading>>,
}

/// A path that was tried.
struct Reading {
    path: PathBuf,
    real: PathBuf,
    file: Option<Arc<SourceFile>>,
    /// From before the file was read, so that no write goes unnoticed.
    stamp: Option<Stamp>,
}

impl Inputs {
    pub(super) fn new(documents: &Documents) -> Arc<Self> {
        Arc::new(Self {
            documents: documents.clone(),
            readings: Mutex::default(),
        })
    }

    fn readings(&self) -> MutexGuard<'_, Vec<Reading>> {
        self.readings.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The real path of each file that was read, by the path under which it was found.
    pub(super) fn real_paths<C: FromIterator<(PathBuf, PathBuf)>>(&self) -> C {
        let readings = self.readings();
        let found = readings.iter().filter(|reading| reading.file.is_some());
        (found.map(|reading| (reading.path.clone(), reading.real.clone()))).collect()
    }

    /// Whether this text is what has been read, or will be.
    pub(super) fn has(&self, document: &Arc<Document>) -> bool {
        (self.documents.get(&document.file.path))
            .is_none_or(|own| Arc::ptr_eq(own, document) || own.file.text == document.file.text)
    }

    /// Whether what has been read so far agrees with the editor's text.
    pub(super) fn agree_with(&self, documents: &Documents) -> bool {
        self.readings().iter().all(
            |reading| match (documents.get(&reading.real), &reading.file) {
                (Some(document), Some(file)) => document.file.text == file.text,
                (Some(_), None) => false,
                (None, _) => self.documents.get(&reading.real).is_none(),
            },
        )
    }

    /// Whether the files that are not open are on disk as they were.
    pub(super) fn agree_with_disk(&self, documents: &Documents) -> bool {
        self.readings().iter().all(|reading| {
            documents.get(&reading.real).is_some() || paths::stamp(&reading.path) == reading.stamp
        })
    }
}

impl Provider for Inputs {
    fn read(&self, path: &Path) -> io::Result<Arc<SourceFile>> {
        let real = paths::real(path);
        let document = self.documents.get(&real);
        // The folder that the editor was started in has nothing to do with the spec.
        if document.is_none() && path.is_relative() {
            return Err(io::ErrorKind::NotFound.into());
        }
        let stamp = paths::stamp(path);
        let file = match document {
            Some(document) => {
                let mut file = document.file.clone();
                file.path = path.to_owned();
                Ok(file)
            }
            // A pipe may never end, and standard input carries the protocol.
            None if stamp.is_none() && path.exists() => {
                Err(io::Error::other("it is not a regular file"))
            }
            None => Loader::read(path),
        }
        .map(Arc::new);
        self.readings().push(Reading {
            path: path.to_owned(),
            real,
            file: file.as_ref().ok().cloned(),
            stamp,
        });
        file
    }
}

impl fmt::Debug for Inputs {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Inputs").finish_non_exhaustive()
    }
}
