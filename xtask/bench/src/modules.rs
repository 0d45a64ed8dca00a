//! Runs the `tdgen-ptx` command and ptxas's front end in turn on the same modules.

use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result};
use tdgen_tests::{Scratch, ptx, tools};

use crate::Options;
use crate::command::{build, compare, print_header};

const MEGABYTE: usize = 1_000_000;

/// Writes a module of at least `size` bytes, which repeats the kernels of `module` under new names.
fn repeat(module: &str, size: usize, path: PathBuf) -> Result<PathBuf> {
    let (header, rest) = module
        .split_once(".address_size 64")
        .context("llc wrote no header")?;
    let (kernels, debug_data) = rest.split_at(rest.find("\t.file").unwrap_or(rest.len()));
    // The text is never in memory, since a child's peak memory starts at that of its parent.
    let mut file = BufWriter::new(File::create(&path)?);
    write!(file, "{}.address_size 64", header.replace(", debug", ""))?;
    for copy in 0..size.div_ceil(kernels.len()) {
        file.write_all(kernels.replace("_COPY", &format!("_{copy}")).as_bytes())?;
    }
    writeln!(file, "{}", debug_data.lines().next().unwrap_or_default())?;
    file.flush()?;
    Ok(path)
}

pub(crate) fn check(options: &Options) -> Result<()> {
    let (program, ptxas, scratch) = (build("tdgen-ptx")?, tools::ptxas()?, Scratch::new()?);
    let kernels = ptx::kernels()?;
    let module = |name: &str, has_lines: bool, size: usize| {
        let text = ptx::compile(
            &Vec::from_iter(&kernels),
            "sm_100a,ptx88".parse()?,
            "-O2",
            has_lines,
        )?;
        repeat(&text, size, scratch.path().join(name))
    };
    let ours = |path: &Path, flags: &[&str]| {
        let mut command = Command::new(&program);
        command.arg(path).args(flags).stdout(Stdio::null());
        command
    };
    let (plain, with_lines) = (
        module("plain.ptx", false, MEGABYTE)?,
        module("lines.ptx", true, MEGABYTE)?,
    );
    print_header("tdgen-ptx / ptxas");
    for (label, path, flags) in [
        ("1 MB", &plain, &[][..]),
        ("1 MB with `.loc` lines", &with_lines, &[]),
        ("1 MB, `--lowest-target`", &plain, &["--lowest-target"]),
    ] {
        let mut theirs = Command::new(&ptxas);
        theirs
            .arg("-arch=compute_100a")
            .arg(path)
            .current_dir(scratch.path());
        compare(options, label, [ours(path, flags), theirs])?;
    }
    print_header("tdgen-ptx alone");
    let [ten, hundred] =
        [10, 100].map(|times| module(&format!("{times}.ptx"), false, times * MEGABYTE));
    let (ten, hundred) = (ten?, hundred?);
    compare(
        options,
        "1 MB / 10 MB",
        [ours(&plain, &[]), ours(&ten, &[])],
    )?;
    compare(
        options,
        "10 MB / 100 MB",
        [ours(&ten, &[]), ours(&hundred, &[])],
    )?;
    Ok(())
}
