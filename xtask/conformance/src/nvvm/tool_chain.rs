//! Puts calls to LLVM's back end, and what that makes of them to ptxas.

use std::collections::HashMap;
use std::fs;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result};
use tdgen_nvptx::targets::Target;

use super::llc::{Llc, TRIPLE};
use super::plan::Case;
use super::ptxas;
use crate::{parallel, tools};

/// ptxas slows down more than linearly on larger files.
const CALLS_IN_A_BATCH: usize = 200;

/// The error starts with the name of the tool that refuses the call.
pub(super) type Verdict = Result<(), String>;

pub(super) struct ToolChain {
    library: Llc,
    llc: PathBuf,
    ptxas: PathBuf,
}

impl ToolChain {
    pub(super) fn find() -> Result<Self> {
        Ok(Self {
            library: Llc::load(&tools::llvm_library()?)?,
            llc: tools::llvm_tool("llc")?,
            ptxas: tools::ptxas()?,
        })
    }

    /// The verdict on each case, in their order.
    pub(super) fn judge(&self, cases: &[Case]) -> Result<Vec<Verdict>> {
        let mut groups: Vec<Vec<usize>> = Vec::new();
        let mut group_of = HashMap::new();
        for (index, case) in cases.iter().enumerate() {
            let group = *group_of.entry(case.target).or_insert_with(|| {
                groups.push(Vec::new());
                groups.len() - 1
            });
            groups[group].push(index);
        }
        let batches: Vec<&[usize]> = groups
            .iter()
            .flat_map(|group| group.chunks(CALLS_IN_A_BATCH))
            .collect();
        let answers = parallel::map(&batches, |batch| {
            let modules: Vec<String> = batch
                .iter()
                .map(|&index| cases[index].call.module())
                .collect();
            self.judge_batch(cases[batch[0]].target, &modules)
        });

        let mut verdicts = Vec::with_capacity(cases.len());
        for (batch, answer) in batches.into_iter().zip(answers) {
            verdicts.extend(batch.iter().zip(answer?));
        }
        verdicts.sort_by_key(|&(index, _)| index);
        Ok(verdicts.into_iter().map(|(_, verdict)| verdict).collect())
    }

    fn judge_batch(&self, target: Target, modules: &[String]) -> Result<Vec<Verdict>> {
        let (processor, version) = names(target)?;
        let mut compiled = self.library.compile(processor, version, modules)?;
        ptxas::assemble(&self.ptxas, processor, &mut compiled)?;
        Ok(compiled.into_iter().map(|ptx| ptx.map(drop)).collect())
    }

    /// Runs the two programs on one call, which shows that batches and the library change nothing.
    pub(super) fn accepts_alone(&self, case: &Case) -> Result<bool> {
        let (processor, version) = names(case.target)?;
        let folder = tempfile::tempdir()?;
        let source = folder.path().join("call.ll");
        fs::write(&source, case.call.module())?;
        let output = Command::new(&self.llc)
            .arg(format!("-mtriple={}", TRIPLE.to_string_lossy()))
            .args([format!("-mcpu={processor}"), format!("-mattr=+{version}")])
            .args(["--disable-symbolication", "-o", "-"])
            .arg(source)
            .output()
            .context("cannot run llc")?;
        if !output.status.success() {
            return Ok(false);
        }
        let mut compiled = [Ok(String::from_utf8(output.stdout)?)];
        ptxas::assemble(&self.ptxas, processor, &mut compiled)?;
        Ok(compiled[0].is_ok())
    }
}

fn names(target: Target) -> Result<(&'static str, &'static str)> {
    let (processor, version) = (target.processor().zip(target.version()))
        .with_context(|| format!("`{target}` is half a target"))?;
    Ok((processor.name(), version.name()))
}
