//! The tasks of this repository. Nothing here depends on `generated/`, so codegen can always mend it.

mod codegen;

use std::env;
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};

use anyhow::{Context, Result};

// Read by hand, since clap would add a tenth to the build that a new user's first command waits for.
const USAGE: &str = "\
Usage: cargo xtask TASK

  codegen       Write generated/ from spec/
    --check       Write nothing; name stale and leftover files, and fail if there are any
    --root DIR    The folder that holds spec/ and generated/ [default: this repository]
  conformance   Compare tdgen and its generated code with the reference tools (see its --help)
  bench         Measure them against the reference tools (see its --help)
  record-api    Record the public API that later releases must keep";

fn main() -> ExitCode {
    let mut arguments = env::args_os().skip(1);
    let task = arguments.next().unwrap_or_default();
    let arguments: Vec<OsString> = arguments.collect();
    let outcome = match task.to_str().unwrap_or_default() {
        "codegen" => run_codegen(&arguments),
        "conformance" => run_package("tdgen-conformance", "test", &arguments),
        "bench" => run_package("tdgen-bench", "release", &arguments),
        "record-api" if arguments.is_empty() => run_package("tdgen-api", "dev", &[]),
        "record-api" => Ok(usage(&arguments[0])),
        _ => Ok(usage(&task)),
    };
    outcome.unwrap_or_else(|error| {
        eprintln!("error: {error:#}");
        ExitCode::FAILURE
    })
}

/// Answers an argument that is not understood, or asks for help.
fn usage(argument: &OsStr) -> ExitCode {
    if argument == "--help" || argument == "-h" || argument == "help" {
        println!("{USAGE}");
        return ExitCode::SUCCESS;
    }
    if !argument.is_empty() {
        eprintln!("error: cannot use `{}` here\n", argument.display());
    }
    eprintln!("{USAGE}");
    ExitCode::from(2)
}

fn run_codegen(mut arguments: &[OsString]) -> Result<ExitCode> {
    let (mut root, mut check) = (repository(), false);
    loop {
        match arguments {
            [] => break,
            [flag, rest @ ..] if flag == "--check" => (check, arguments) = (true, rest),
            [flag, dir, rest @ ..] if flag == "--root" => (root, arguments) = (dir.into(), rest),
            [other, ..] => return Ok(usage(other)),
        }
    }
    // `include` searches the current folder, so the output could otherwise depend on it.
    env::set_current_dir(&root).with_context(|| format!("cannot enter {}", root.display()))?;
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
