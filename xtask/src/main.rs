//! The tasks of this repository. Nothing here depends on `generated/`, so codegen can always mend it.

mod codegen;

use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};

use anyhow::{Context, Result};
use clap::Parser;

/// The tasks of this repository.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Write generated/ from spec/
    Codegen {
        /// Write nothing; name stale and leftover files, and fail if there are any
        #[arg(long)]
        check: bool,
        /// The folder that holds spec/ and generated/ [default: this repository]
        #[arg(long, value_name = "DIR")]
        root: Option<PathBuf>,
    },
    /// Compare tdgen and its generated code with the reference tools
    #[command(disable_help_flag = true)]
    Conformance {
        #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
        arguments: Vec<OsString>,
    },
    /// Measure tdgen and its generated code against the reference tools
    #[command(disable_help_flag = true)]
    Bench {
        #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
        arguments: Vec<OsString>,
    },
}

fn main() -> ExitCode {
    let outcome = match Task::parse() {
        Task::Codegen { check, root } => run_codegen(&root.unwrap_or_else(repository), check),
        Task::Conformance { arguments } => run_package("tdgen-conformance", "dev", &arguments),
        Task::Bench { arguments } => run_package("tdgen-bench", "release", &arguments),
    };
    outcome.unwrap_or_else(|error| {
        eprintln!("error: {error:#}");
        ExitCode::FAILURE
    })
}

fn run_codegen(root: &Path, check: bool) -> Result<ExitCode> {
    // `include` searches the current folder, so the output could otherwise depend on it.
    env::set_current_dir(root).with_context(|| format!("cannot enter {}", root.display()))?;
    codegen::run(check)?;
    Ok(ExitCode::SUCCESS)
}

/// Cargo's word at run time comes first: a copied checkout may reuse a binary that was built in the original.
fn repository() -> PathBuf {
    let xtask =
        env::var_os("CARGO_MANIFEST_DIR").unwrap_or_else(|| env!("CARGO_MANIFEST_DIR").into());
    Path::new(&xtask)
        .ancestors()
        .nth(1)
        .unwrap_or(Path::new("."))
        .to_owned()
}

/// Builds and runs a package of the workspace, and passes on its exit status.
fn run_package(package: &str, profile: &str, arguments: &[OsString]) -> Result<ExitCode> {
    let status = Command::new(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()))
        .args([
            "run",
            "--quiet",
            "--package",
            package,
            "--profile",
            profile,
            "--manifest-path",
        ])
        .arg(repository().join("Cargo.toml"))
        .arg("--")
        .args(arguments)
        .status()
        .context("cannot run cargo")?;
    Ok(status
        .code()
        .and_then(|code| u8::try_from(code).ok())
        .map_or(ExitCode::FAILURE, ExitCode::from))
}
