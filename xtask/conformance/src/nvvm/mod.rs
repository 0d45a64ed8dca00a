//! Compares the NVVM intrinsics of `tdgen-nvptx` with LLVM's table, and their rules with what `llc`
//! and ptxas accept.

mod call;
mod llc;
mod plan;
mod ptxas;
mod recorded;
mod table;
mod tool_chain;
mod variants;

use std::collections::BTreeSet;

use anyhow::{Result, ensure};
use fastrand::Rng;
use tdgen_nvptx::intrinsics::Intrinsic;

use crate::Options;
use plan::{Case, Plan};
use recorded::Sample;
use tool_chain::{ToolChain, Verdict};

/// How many cases of each part a run without `--full` tries.
const SAMPLE: usize = 1000;
/// How many cases of each part are put to the two programs again, one at a time.
const REPEATED: usize = 6;
const DISAGREEMENTS_SHOWN: usize = 200;

pub(crate) fn run(options: &Options) -> Result<()> {
    // The sweep forks, which is slow once LLVM's table has filled the heap.
    let swept = sweep(options);
    table::compare_with_llvm()?;
    table::compare_records()?;
    swept
}

/// For up to `count` intrinsics, the name and the module that `llc` makes of a call on its first target.
pub(crate) fn modules(count: usize, rng: &mut Rng) -> Result<Vec<(&'static str, String)>> {
    let (mut names, mut cases) = (Vec::new(), Vec::new());
    for &intrinsic in rng.choose_multiple(Intrinsic::ALL.iter(), count.min(Intrinsic::ALL.len())) {
        let call = variants::plain(intrinsic)?;
        if let Some(target) = call.targets().and_then(|targets| targets.lowest()) {
            names.push(intrinsic.name());
            cases.push(Case { call, target });
        }
    }
    let modules = ToolChain::find()?.modules(&Vec::from_iter(&cases))?;
    let named = names.into_iter().zip(modules);
    Ok(named
        .filter_map(|(name, module)| Some((name, module?)))
        .collect())
}

fn sweep(options: &Options) -> Result<()> {
    let tools = ToolChain::find()?;
    let mut rng = Rng::with_seed(options.seed);
    let mut parts = Plan::new()?.into_parts();
    for (_, cases) in &mut parts {
        rng.shuffle(cases);
        if !options.full {
            cases.truncate(SAMPLE);
        }
    }
    let all: Vec<&Case> = parts.iter().flat_map(|(_, cases)| cases).collect();
    let mut verdicts = tools.judge(&all)?.into_iter();
    let (mut disagreements, mut sample) = (0, Sample::default());
    for (part, cases) in &parts {
        let verdicts = Vec::from_iter(verdicts.by_ref().take(cases.len()));
        sample.add(cases, verdicts.iter().map(Result::is_ok));
        disagreements += compare(part, cases, &verdicts, &tools)?;
    }
    if options.record {
        sample.write()?;
    }
    ensure!(disagreements == 0, "{disagreements} verdicts differ");
    Ok(())
}

/// Prints the figures of one part, and returns how many verdicts differ.
fn compare(part: &str, cases: &[Case], verdicts: &[Verdict], tools: &ToolChain) -> Result<usize> {
    for (case, verdict) in cases.iter().zip(verdicts).take(REPEATED) {
        ensure!(
            tools.accepts_alone(case)? == verdict.is_ok(),
            "{case}: the programs do not repeat the verdict of its batch, {verdict:?}"
        );
    }

    let mut differences = BTreeSet::new();
    for (case, theirs) in cases.iter().zip(verdicts) {
        match (case.call.verify_for(case.target), theirs) {
            (Ok(()), Err(error)) => differences.insert(format!("{case}: only {error}")),
            (Err(error), Ok(())) => differences.insert(format!("{case}: only tdgen: {error}")),
            _ => false,
        };
    }
    for difference in differences.iter().take(DISAGREEMENTS_SHOWN) {
        println!("  {difference}");
    }

    let refused_by = |tool| {
        let errors = verdicts.iter().filter_map(|verdict| verdict.as_ref().err());
        errors.filter(|error| error.starts_with(tool)).count()
    };
    let targets: BTreeSet<String> = cases.iter().map(|case| case.target.to_string()).collect();
    println!(
        "{part}: {} of {} verdicts agree, on {} targets (llc refuses {}, and ptxas another {})",
        cases.len() - differences.len(),
        cases.len(),
        targets.len(),
        refused_by("llc"),
        refused_by("ptxas"),
    );
    Ok(differences.len())
}
