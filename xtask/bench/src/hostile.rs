//! Times the specs that ask most of the stages after the front end.

use std::process::Command;

use anyhow::{Result, ensure};
use tdgen_tests::{Scratch, hostile_specs};

use crate::Options;
use crate::command::tdgen;
use crate::usage::Usage;

pub(crate) fn run(_: &Options) -> Result<()> {
    let (tdgen, scratch) = (tdgen()?, Scratch::new()?);
    println!(
        "| With 4 GiB of address space | Count | CPU, s | MB | A tenth: CPU, s | Outcome |\n|---|---|---|---|---|---|"
    );
    for (what, spec, count) in hostile_specs::ALL {
        let run = |count| -> Result<_> {
            let mut shell = Command::new("sh");
            shell.args([
                "-c",
                "ulimit -v 4194304; \"$@\" > /dev/null 2> errors; echo $? > status",
                "sh",
            ]);
            shell
                .arg(&tdgen)
                .arg(scratch.write("spec.td", &spec(count))?)
                .arg("--gen-rust");
            Usage::of(shell.current_dir(scratch.path()))
        };
        let (tenth, whole) = (run(count / 10)?, run(count)?);
        let read = |name| std::fs::read_to_string(scratch.path().join(name));
        let (status, errors) = (read("status")?, read("errors")?);
        let error = errors.lines().find(|line| line.starts_with("error"));
        ensure!(
            status.trim() == "0" || status.trim() == "1",
            "{what}: {errors}"
        );
        println!(
            "| {what} | {count} | {:.2} | {:.0} | {:.2} | {} |",
            whole.cpu_seconds,
            whole.peak_megabytes,
            tenth.cpu_seconds,
            error.unwrap_or("Rust")
        );
    }
    Ok(())
}
