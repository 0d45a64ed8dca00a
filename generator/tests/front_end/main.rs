//! Tests of the front end and the command line, through what users have.

mod command;
mod diagnostics;
mod format;
mod language;
mod limits;
mod origins;
mod records;
mod saved_files;
mod show;

use std::fs;
use std::path::{Path, PathBuf};
use std::thread;

use tdgen::{Config, Diagnostic, Diagnostics};

/// The files with this extension in a folder of `tests/`, sorted.
fn files(folder: &str, extension: &str) -> Vec<PathBuf> {
    let entries = fs::read_dir(
        Path::new(env!("CARGO_MANIFEST_DIR"))
            .join("tests")
            .join(folder),
    )
    .unwrap();
    let mut paths: Vec<_> = entries.map(|entry| entry.unwrap().path()).collect();
    paths.retain(|path| path.extension().is_some_and(|own| own == extension));
    paths.sort();
    assert!(!paths.is_empty());
    paths
}

/// What `--print-records` prints.
fn printed(config: &Config, spec: impl Into<Vec<u8>>) -> Result<Vec<u8>, Diagnostics> {
    let mut text = Vec::new();
    config
        .read_source("spec.td", spec)?
        .write_text(&mut text)
        .unwrap();
    Ok(text)
}

/// `line:column: message`
fn headline(diagnostic: &Diagnostic) -> String {
    let location = diagnostic
        .location()
        .expect("every diagnostic of a spec has a position");
    format!(
        "{}:{}: {}",
        location.line(),
        location.column(),
        diagnostic.message()
    )
}

/// Runs `work` on a stack much smaller than any that users give the library.
fn on_small_stack<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    thread::scope(|scope| {
        thread::Builder::new()
            .stack_size(256 << 10)
            .spawn_scoped(scope, work)
            .unwrap()
            .join()
            .unwrap()
    })
}
