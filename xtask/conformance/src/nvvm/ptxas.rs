//! Asks ptxas about many functions in one run.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result};

use super::llc::{Compiled, FUNCTION};
use crate::tools::ptxas_error;

/// Turns each entry that ptxas refuses into its message. One that stays was part of a file that
/// ptxas turned into machine code.
pub(super) fn assemble(ptxas: &Path, processor: &str, modules: &mut [Compiled]) -> Result<()> {
    let folder = tempfile::tempdir()?;
    // The command line knows this processor only by its later name.
    let processor = &processor.replace("sm_101", "sm_110");
    Assembler {
        ptxas,
        processor,
        folder: folder.path(),
    }
    .settle(modules)
}

struct Assembler<'a> {
    ptxas: &'a Path,
    processor: &'a str,
    folder: &'a Path,
}

impl Assembler<'_> {
    /// Drops the functions that ptxas blames until it accepts the rest. Where it blames no line,
    /// as when it crashes, halving finds the culprit.
    fn settle(&self, modules: &mut [Compiled]) -> Result<()> {
        loop {
            let (text, first_lines) = join(modules);
            let Some(&last) = first_lines.values().last() else {
                return Ok(());
            };
            let Err(log) = self.run(&text)? else {
                return Ok(());
            };
            let mut blamed = false;
            for (line, message) in log.lines().filter_map(ptxas_error) {
                if let Some((_, &index)) = first_lines.range(..=line).next_back()
                    && modules[index].is_ok()
                {
                    modules[index] = Err(format!("ptxas: {message}"));
                    blamed = true;
                }
            }
            if blamed {
                continue;
            }
            if first_lines.len() == 1 {
                let error = log.lines().find(|line| !line.contains("warning"));
                modules[last] = Err(format!("ptxas: {}", error.unwrap_or("crashed")));
                return Ok(());
            }
            let (front, back) = modules.split_at_mut(modules.len() / 2);
            return self.settle(front).and_then(|()| self.settle(back));
        }
    }

    fn run(&self, text: &str) -> Result<Result<(), String>> {
        std::fs::write(self.folder.join("calls.ptx"), text)?;
        // Without `--compile-only`, a function that no kernel calls need not be compiled.
        let output = Command::new(self.ptxas)
            .current_dir(self.folder)
            .args(["--compile-only", "--gpu-name", self.processor, "calls.ptx"])
            .output()
            .with_context(|| format!("cannot run {}", self.ptxas.display()))?;
        let log = String::from_utf8_lossy(&output.stderr).into_owned();
        Ok(if output.status.success() {
            Ok(())
        } else {
            Err(log)
        })
    }
}

/// One file of the modules not yet refused, and their indices by the line on which each starts.
fn join(modules: &[Compiled]) -> (String, BTreeMap<usize, usize>) {
    const END_OF_HEADER: &str = ".address_size 64\n";
    let (mut text, mut first_lines, mut line) = (String::new(), BTreeMap::new(), 1);
    for (index, module) in modules.iter().enumerate() {
        let Ok(module) = module else { continue };
        let (header, body) = module.split_once(END_OF_HEADER).unwrap_or(("", module));
        if text.is_empty() {
            let _ = write!(text, "{header}{END_OF_HEADER}");
            line += text.matches('\n').count();
        }
        first_lines.insert(line, index);
        line += body.matches('\n').count();
        text += &body.replace(FUNCTION, &format!("f{index}"));
    }
    (text, first_lines)
}
