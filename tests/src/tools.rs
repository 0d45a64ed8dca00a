//! Finds the reference tools. One that is missing is an error, so that no comparison passes without it.

use std::env;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::output;

/// The version of LLVM that is the judge.
pub const LLVM: u32 = 22;

/// The newest version of LLVM, which Debian lacks. Its TableGen, library and files are in `$LLVM_23`.
pub const NEWEST_LLVM: u32 = 23;

/// The TableGen of [`NEWEST_LLVM`].
pub fn newest_tblgen() -> Result<PathBuf> {
    of_newest_llvm("tblgen-23")
}

/// A program of the judging LLVM, such as `llvm-tblgen` or `llc`.
pub fn llvm_tool(name: &str) -> Result<PathBuf> {
    existing(llvm_config(LLVM, "--bindir")?.join(name))
}

/// The folder that holds `llvm/IR/Intrinsics.td` of LLVM `version`.
pub fn llvm_include_dir(version: u32) -> Result<PathBuf> {
    if version == NEWEST_LLVM {
        return of_newest_llvm("llvm-23/include");
    }
    let dir = llvm_config(version, "--includedir")?;
    existing(dir.join("llvm/IR/Intrinsics.td"))
        .with_context(|| format!("install llvm-{version}-dev"))?;
    Ok(dir)
}

/// The shared library of the judging LLVM.
pub fn llvm_library() -> Result<PathBuf> {
    llvm_library_of(LLVM)
}

/// The shared library of LLVM `version`.
pub fn llvm_library_of(version: u32) -> Result<PathBuf> {
    if version == NEWEST_LLVM {
        return of_newest_llvm("llvm-23/lib/libLLVM.so.23.1");
    }
    existing(llvm_config(version, "--libdir")?.join(format!("libLLVM-{version}.so")))
}

/// NVIDIA's assembler: `$PTXAS`, or else `ptxas` on the `PATH`.
pub fn ptxas() -> Result<PathBuf> {
    let ptxas = PathBuf::from(env::var_os("PTXAS").unwrap_or_else(|| "ptxas".into()));
    output(Command::new(&ptxas).arg("--version"))
        .context("put ptxas on the PATH, or name it in $PTXAS")?;
    Ok(ptxas)
}

/// Reads `ptxas FILE, line 12; error   : MESSAGE`.
pub fn ptxas_error(log_line: &str) -> Option<(usize, &str)> {
    let (line, rest) = log_line.split_once(", line ")?.1.split_once("; ")?;
    let message = rest.strip_prefix("error")?.trim_start_matches([' ', ':']);
    Some((line.parse().ok()?, message))
}

fn of_newest_llvm(relative: &str) -> Result<PathBuf> {
    let dir = env::var_os("LLVM_23")
        .context("name in $LLVM_23 the folder that .ci/install-tools fills")?;
    existing(PathBuf::from(dir).join(relative))
}

fn llvm_config(version: u32, flag: &str) -> Result<PathBuf> {
    let answer = output(Command::new(format!("llvm-config-{version}")).arg(flag));
    Ok(answer
        .with_context(|| format!("install LLVM {version}"))?
        .trim_end()
        .into())
}

fn existing(path: PathBuf) -> Result<PathBuf> {
    ensure!(path.exists(), "{} is missing", path.display());
    Ok(path)
}
