//! Asks ptxas about many functions in one run.

use std::collections::BTreeMap;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result};
use tdgen_nvptx::targets::{Processor, Version};

use super::llc::FUNCTION;
use super::tool_chain::Verdict;
use crate::targets::{header, host_for};
use crate::tools::ptxas_error;

/// How far ptxas takes a file.
#[derive(Clone, Copy)]
pub(super) enum Stage {
    /// It checks the text against the file's target, which costs little.
    FrontEnd,
    MachineCode,
}

/// The verdict on each of `bodies`, which are modules without their header. One that passes was part of
/// a file that ptxas took through `stage`.
pub(super) fn judge(
    ptxas: &Path,
    stage: Stage,
    (processor, version): (Processor, Version),
    bodies: &[&str],
) -> Result<Vec<Verdict>> {
    let (folder, host) = (tempfile::tempdir()?, host_for(processor).name());
    let assembler = Assembler {
        ptxas,
        header: header(processor, version),
        architecture: match stage {
            Stage::FrontEnd => host.replace("sm_", "compute_"),
            Stage::MachineCode => host.to_owned(),
        },
        folder: folder.path(),
    };
    let mut verdicts = vec![Ok(()); bodies.len()];
    assembler.settle(bodies, &mut verdicts)?;
    Ok(verdicts)
}

struct Assembler<'a> {
    ptxas: &'a Path,
    header: String,
    architecture: String,
    folder: &'a Path,
}

impl Assembler<'_> {
    /// Drops the functions that ptxas blames until it accepts the rest. Where it blames no line,
    /// as when it crashes, halving finds the culprit.
    fn settle(&self, bodies: &[&str], verdicts: &mut [Verdict]) -> Result<()> {
        loop {
            let (text, first_lines) = self.join(bodies, verdicts);
            let Some(&last) = first_lines.values().last() else {
                return Ok(());
            };
            let Err(log) = self.run(&text)? else {
                return Ok(());
            };
            let mut blamed = false;
            for (line, message) in log.lines().filter_map(ptxas_error) {
                if let Some((_, &index)) = first_lines.range(..=line).next_back()
                    && verdicts[index].is_ok()
                {
                    verdicts[index] = Err(format!("ptxas: {message}"));
                    blamed = true;
                }
            }
            if blamed {
                continue;
            }
            if first_lines.len() == 1 {
                let error = log.lines().find(|line| !line.contains("warning"));
                verdicts[last] = Err(format!("ptxas: {}", error.unwrap_or("crashed")));
                return Ok(());
            }
            let half = bodies.len() / 2;
            self.settle(&bodies[..half], &mut verdicts[..half])?;
            return self.settle(&bodies[half..], &mut verdicts[half..]);
        }
    }

    fn run(&self, text: &str) -> Result<Result<(), String>> {
        std::fs::write(self.folder.join("calls.ptx"), text)?;
        // Without `--compile-only`, a function that no kernel calls need not be compiled.
        let output = Command::new(self.ptxas)
            .current_dir(self.folder)
            .args([
                "--compile-only",
                "--gpu-name",
                &self.architecture,
                "calls.ptx",
            ])
            .output()
            .with_context(|| format!("cannot run {}", self.ptxas.display()))?;
        let log = String::from_utf8_lossy(&output.stderr).into_owned();
        Ok(if output.status.success() {
            Ok(())
        } else {
            Err(log)
        })
    }

    /// One file of the bodies not yet refused, and their indices by the line on which each starts.
    fn join(&self, bodies: &[&str], verdicts: &[Verdict]) -> (String, BTreeMap<usize, usize>) {
        let (mut text, mut first_lines) = (self.header.clone(), BTreeMap::new());
        let mut line = 1 + text.matches('\n').count();
        for (index, body) in bodies
            .iter()
            .enumerate()
            .filter(|&(index, _)| verdicts[index].is_ok())
        {
            first_lines.insert(line, index);
            line += body.matches('\n').count();
            text += &body.replace(FUNCTION, &format!("f{index}"));
        }
        (text, first_lines)
    }
}
