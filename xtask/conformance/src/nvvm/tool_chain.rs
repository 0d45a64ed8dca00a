//! Puts calls to LLVM's back end, and what that makes of them to ptxas.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::fs;
use std::hash::Hash;
use std::path::PathBuf;
use std::process::Command;
use std::sync::{Arc, Mutex, PoisonError};

use anyhow::{Context, Result};
use tdgen_nvptx::targets::{Processor, Target, Version};

use super::llc::{Llc, TRIPLE};
use super::plan::Case;
use super::ptxas::{self, Stage};
use crate::targets::{header, host_for};
use crate::{parallel, tools};

/// ptxas slows down more than linearly on larger files.
const CALLS_IN_A_BATCH: usize = 200;

/// The error starts with the name of the tool that refuses the call.
pub(super) type Verdict = Result<(), String>;

type Pair = (Processor, Version);

/// Jobs that can share a run of a tool.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Batch {
    pair: Pair,
    is_of_one: bool,
}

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
    ///
    /// The front end of ptxas sees every call under its own target. Machine code, which costs the most,
    /// is made once for each text and each processor on ptxas's command line.
    pub(super) fn judge(&self, cases: &[&Case]) -> Result<Vec<Verdict>> {
        let pairs: Vec<Pair> = cases
            .iter()
            .map(|case| pair(case.target))
            .collect::<Result<_>>()?;
        let bodies = self.compile(cases, &pairs)?;
        let mut verdicts: Vec<Verdict> = bodies.iter().map(|body| body.clone().map(drop)).collect();
        for stage in [Stage::FrontEnd, Stage::MachineCode] {
            let passed: Vec<usize> = (0..cases.len())
                .filter(|&index| verdicts[index].is_ok())
                .collect();
            let jobs = passed.iter().filter_map(|&index| {
                // The back end blames no line, and finding one culprit costs its batch thrice over.
                let is_suspect = || cases[index].call.verify_for(cases[index].target).is_err();
                let batch = Batch {
                    pair: pairs[index],
                    is_of_one: matches!(stage, Stage::MachineCode) && is_suspect(),
                };
                Some((batch, bodies[index].as_deref().ok()?))
            });
            let answers = once_each(
                jobs,
                |(processor, version)| match stage {
                    Stage::FrontEnd => (processor, Some(version)),
                    Stage::MachineCode => (host_for(processor), None),
                },
                |pair, bodies| ptxas::judge(&self.ptxas, stage, pair, bodies),
            )?;
            for (index, answer) in passed.into_iter().zip(answers) {
                verdicts[index] = answer;
            }
        }
        Ok(verdicts)
    }

    /// The module that `llc` makes of each case, if it makes one.
    pub(super) fn modules(&self, cases: &[&Case]) -> Result<Vec<Option<String>>> {
        let pairs = cases.iter().map(|case| pair(case.target));
        let pairs = pairs.collect::<Result<Vec<_>>>()?;
        let bodies = self.compile(cases, &pairs)?.into_iter().zip(pairs);
        let module = |(body, (processor, version)): (Result<Arc<str>, _>, _)| {
            Some(header(processor, version) + &*body.ok()?)
        };
        Ok(bodies.map(module).collect())
    }

    /// The PTX of each case without its header, or why `llc` refuses it.
    fn compile(&self, cases: &[&Case], pairs: &[Pair]) -> Result<Vec<Result<Arc<str>, String>>> {
        // Most calls give one text on many targets, and a large heap makes forking slow.
        let texts = Mutex::new(HashSet::<Arc<str>>::new());
        let share = |ptx: String| {
            let (mut texts, body) = (
                texts.lock().unwrap_or_else(PoisonError::into_inner),
                body(&ptx),
            );
            let shared = texts.get(body).cloned().unwrap_or_else(|| body.into());
            texts.insert(shared.clone());
            shared
        };
        let jobs = (pairs.iter().zip(cases)).map(|(&pair, case)| {
            (
                Batch {
                    pair: known_to_llc(pair),
                    is_of_one: false,
                },
                &case.call,
            )
        });
        once_each(
            jobs,
            |pair| pair,
            |(processor, version), calls| {
                let modules: Vec<String> = calls.iter().map(|call| call.module()).collect();
                let compiled = self
                    .library
                    .compile(processor.name(), version.name(), &modules)?;
                Ok(compiled.into_iter().map(|ptx| ptx.map(share)).collect())
            },
        )
    }

    /// Runs the two programs on one call, which shows that the short cuts of `judge` change nothing.
    pub(super) fn accepts_alone(&self, case: &Case) -> Result<bool> {
        let pair = pair(case.target)?;
        let (processor, version) = known_to_llc(pair);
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
        let ptx = String::from_utf8(output.stdout)?;
        Ok(ptxas::judge(&self.ptxas, Stage::MachineCode, pair, &[body(&ptx)])?[0].is_ok())
    }
}

/// The answer to each of `jobs`, in their order. `work` answers a batch for one target. Equal jobs on
/// targets with equal keys are done once, for the first of those targets.
fn once_each<J: Copy + Eq + Hash + Sync, K: Eq + Hash, A: Clone + Send + Sync>(
    jobs: impl Iterator<Item = (Batch, J)>,
    key: impl Fn(Pair) -> K,
    work: impl Fn(Pair, &[J]) -> Result<Vec<A>> + Sync,
) -> Result<Vec<A>> {
    let (mut groups, mut place_of) = (BTreeMap::<Batch, Vec<J>>::new(), HashMap::new());
    let place = |(batch, job): (Batch, J)| {
        *place_of
            .entry((key(batch.pair), batch.is_of_one, job))
            .or_insert_with(|| {
                let group = groups.entry(batch).or_default();
                group.push(job);
                (batch, group.len() - 1)
            })
    };
    let places: Vec<(Batch, usize)> = jobs.map(place).collect();
    let runs = groups.iter().flat_map(|(&batch, group)| {
        let size = if batch.is_of_one { 1 } else { CALLS_IN_A_BATCH };
        group.chunks(size).map(move |jobs| (batch, jobs))
    });
    let runs: Vec<(Batch, &[J])> = runs.collect();
    let mut answers = BTreeMap::<Batch, Vec<A>>::new();
    for (run, answer) in runs.iter().zip(parallel::map(&runs, |&(batch, jobs)| {
        work(batch.pair, jobs)
    })) {
        answers.entry(run.0).or_default().extend(answer?);
    }
    Ok(places
        .iter()
        .map(|(batch, index)| answers[batch][*index].clone())
        .collect())
}

/// The target itself if `llc` knows it, or else the nearest earlier one of the same variant that it knows.
fn known_to_llc((processor, version): Pair) -> Pair {
    let version = match version {
        Version::Ptx51 => Version::Ptx50,
        _ => version.min(Version::Ptx90),
    };
    let is_known = |earlier: &&Processor| {
        **earlier <= processor
            && **earlier != Processor::Sm82
            && earlier.variant() == processor.variant()
            && Target::new(**earlier, version).verify().is_ok()
    };
    (
        *Processor::ALL.iter().rfind(is_known).unwrap_or(&processor),
        version,
    )
}

/// What follows the directives that name the target.
fn body(ptx: &str) -> &str {
    ptx.split_once(".address_size 64\n")
        .map_or(ptx, |(_, body)| body)
}

fn pair(target: Target) -> Result<Pair> {
    (target.processor().zip(target.version()))
        .with_context(|| format!("`{target}` is half a target"))
}
