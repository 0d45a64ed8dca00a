//! Runs the `tdgen` command in this process.

use std::ffi::OsString;
use std::path::Path;

use crate::repository;

/// What a run of the command left.
#[derive(Debug)]
pub struct Run {
    /// Its exit status.
    pub status: u8,
    /// Its standard output.
    pub stdout: String,
    /// Its standard error.
    pub stderr: String,
}

/// Runs `tdgen` with `arguments`, and `stdin` as its standard input.
pub fn tdgen(arguments: &[&str], stdin: &str) -> Run {
    let (mut stdout, mut stderr) = (Vec::new(), Vec::new());
    let arguments = arguments.iter().map(OsString::from);
    let status = tdgen::cli::run(arguments, &mut stdin.as_bytes(), &mut stdout, &mut stderr);
    let [stdout, stderr] =
        [stdout, stderr].map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
    Run {
        status,
        stdout,
        stderr,
    }
}

/// The answers of `tdgen check spec/nvptx.td`. Panics unless there is one for each query.
pub fn check(flags: &[&str], queries: &[impl AsRef<str>]) -> Vec<String> {
    answers(&repository().join("spec/nvptx.td"), flags, queries)
}

/// The answers of `tdgen check` about `spec`. Panics unless there is one for each query.
pub fn answers(spec: &Path, flags: &[&str], queries: &[impl AsRef<str>]) -> Vec<String> {
    let run = tdgen(
        &[&["check", &spec.to_string_lossy()], flags].concat(),
        &lines(queries),
    );
    assert_eq!(run.stdout.lines().count(), queries.len(), "{}", run.stderr);
    run.stdout.lines().map(str::to_owned).collect()
}

/// Asserts a transcript, in which each query is followed by a line with its answer. `spec` is a path
/// from the root of the repository.
#[track_caller]
pub fn assert_answers(spec: &str, flags: &[&str], transcript: &str) {
    let lines: Vec<&str> = transcript.trim().lines().map(str::trim).collect();
    let queries: Vec<&str> = lines.iter().copied().step_by(2).collect();
    for (pair, answer) in lines
        .chunks(2)
        .zip(answers(&repository().join(spec), flags, &queries))
    {
        assert_eq!(answer, pair[1], "{}", pair[0]);
    }
}

/// A text with each of `items` on a line.
pub fn lines(items: &[impl AsRef<str>]) -> String {
    items
        .iter()
        .flat_map(|item| [item.as_ref(), "\n"])
        .collect()
}
