//! Compiles and runs Rust in a temporary folder.
//!
//! It calls rustc directly: cargo would wait for the lock on the outer build, and start more slowly.

use std::env;
use std::ffi::OsString;
use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::{Mutex, PoisonError};

use anyhow::{Context, Result, ensure};
use tempfile::TempDir;

use crate::repository;

/// A folder in which code is built against `tdgen-runtime`. It is removed when dropped.
pub struct Scratch {
    dir: TempDir,
    runtime: PathBuf,
    opt_level: u8,
    edition: &'static str,
}

impl Scratch {
    /// Builds without optimisation, which is quickest for a test.
    pub fn new() -> Result<Self> {
        Self::with_opt_level(0)
    }

    /// Builds at rustc's `opt_level`, for programs that run long.
    pub fn with_opt_level(opt_level: u8) -> Result<Self> {
        Ok(Self {
            dir: TempDir::new()?,
            runtime: runtime(opt_level)?,
            opt_level,
            edition: "2024",
        })
    }

    /// Builds in another edition than 2024.
    pub fn edition(self, edition: &'static str) -> Self {
        Self { edition, ..self }
    }

    /// The folder.
    pub fn path(&self) -> &Path {
        self.dir.path()
    }

    /// Writes a file in the folder, such as a module for a later build.
    pub fn write(&self, name: &str, text: &str) -> Result<PathBuf> {
        let path = self.path().join(name);
        fs::write(&path, text).with_context(|| format!("cannot write {}", path.display()))?;
        Ok(path)
    }

    /// Builds `code` as the crate `generated`, which later programs can use. A warning is an error.
    pub fn library(&self, code: &str) -> Result<()> {
        output(
            self.library_command(rustc(), code)?
                .arg(format!("-Copt-level={}", self.opt_level)),
        )
        .map(drop)
    }

    /// Runs clippy on `code` as a library. A warning is an error.
    pub fn clippy(&self, code: &str) -> Result<()> {
        output(
            self.library_command("clippy-driver".into(), code)?
                .args(["--emit=metadata", "--out-dir=clippy"]),
        )
        .map(drop)
    }

    /// Runs rustdoc on `code` as a library, and returns the folder of its pages. A warning is an error.
    pub fn rustdoc(&self, code: &str) -> Result<PathBuf> {
        output(&mut self.library_command("rustdoc".into(), code)?)?;
        Ok(self.path().join("doc/generated"))
    }

    /// Builds the program `main`, and returns its path.
    pub fn program(&self, main: &str) -> Result<PathBuf> {
        self.write("main.rs", main)?;
        let mut command = self.command(rustc());
        command
            .arg("main.rs")
            .arg(format!("-Copt-level={}", self.opt_level));
        if self.path().join("libgenerated.rlib").exists() {
            command.arg("--extern=generated=libgenerated.rlib");
        }
        output(&mut command)?;
        Ok(self.path().join(format!("main{}", env::consts::EXE_SUFFIX)))
    }

    /// Builds and runs the program `main`, and returns what it prints.
    pub fn run(&self, main: &str) -> Result<String> {
        output(Command::new(self.program(main)?).current_dir(self.path()))
    }

    fn library_command(&self, tool: OsString, code: &str) -> Result<Command> {
        self.write("generated.rs", code)?;
        let mut command = self.command(tool);
        command.args(["generated.rs", "--crate-type=lib", "-Dwarnings"]);
        Ok(command)
    }

    fn command(&self, tool: OsString) -> Command {
        let mut command = Command::new(tool);
        command.current_dir(self.path()).args([
            "--edition",
            self.edition,
            "--extern=tdgen_runtime",
            "-L",
        ]);
        command.arg(&self.runtime);
        command
    }
}

fn rustc() -> OsString {
    env::var_os("RUSTC").unwrap_or_else(|| "rustc".into())
}

/// A folder that holds the compiled runtime. It is kept for as long as the sources and rustc stay the same.
fn runtime(opt_level: u8) -> Result<PathBuf> {
    static BUILDING: Mutex<()> = Mutex::new(());
    let _only_builder = BUILDING.lock().unwrap_or_else(PoisonError::into_inner);

    let sources = repository().join("runtime/src");
    let mut hasher = DefaultHasher::new();
    (opt_level, output(Command::new(rustc()).arg("-vV"))?).hash(&mut hasher);
    hash_tree(&sources, &mut hasher)?;

    let beside_executable = env::current_exe()?.with_file_name("scratch-runtime");
    let dir = beside_executable.join(format!("{:016x}", hasher.finish()));
    if !dir.exists() {
        fs::create_dir_all(&beside_executable)?;
        let staging = TempDir::new_in(&beside_executable)?;
        let mut command = Command::new(rustc());
        command.args([
            "--edition=2024",
            "--crate-type=lib",
            "--crate-name=tdgen_runtime",
        ]);
        command
            .arg(format!("-Copt-level={opt_level}"))
            .arg(sources.join("lib.rs"));
        output(command.arg("--out-dir").arg(staging.path()))?;
        // Another process may have got there first, which is as good.
        let renamed = fs::rename(staging.path(), &dir);
        ensure!(dir.exists(), "cannot create {}: {renamed:?}", dir.display());
    }
    Ok(dir)
}

fn hash_tree(path: &Path, hasher: &mut DefaultHasher) -> Result<()> {
    path.hash(hasher);
    if path.is_file() {
        fs::read(path)?.hash(hasher);
        return Ok(());
    }
    let mut entries = fs::read_dir(path)?
        .map(|entry| Ok(entry?.path()))
        .collect::<Result<Vec<_>>>()?;
    entries.sort();
    entries
        .iter()
        .try_for_each(|entry| hash_tree(entry, hasher))
}

/// Runs `command` and returns its standard output. If it fails, the error holds its standard error.
pub fn output(command: &mut Command) -> Result<String> {
    let output = command
        .output()
        .with_context(|| format!("cannot run {:?}", command.get_program()))?;
    ensure!(
        output.status.success(),
        "{command:?}: {}\n{}",
        output.status,
        String::from_utf8_lossy(&output.stderr)
    );
    Ok(String::from_utf8_lossy(&output.stdout).into_owned())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_program_calls_a_library_that_calls_the_runtime() -> Result<()> {
        let scratch = Scratch::new()?;
        scratch.library("pub const N: usize = tdgen_runtime::format1::names::slot_count(3);")?;
        assert_eq!(
            scratch.run(r#"fn main() { print!("{}", generated::N) }"#)?,
            "8"
        );
        Ok(())
    }

    #[test]
    fn a_warning_fails_the_build() -> Result<()> {
        let error = Scratch::new()?.library("fn unused() {}").unwrap_err();
        assert!(error.to_string().contains("never used"), "{error}");
        Ok(())
    }
}
