//! Compares what `tdgen-nvptx` says of its processors with ptxas.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use fastrand::Rng;
use tdgen_nvptx::targets::{Processor, Target, Version};

use crate::{Options, parallel, tools};

/// How many pairs of processors a run without `--full` tries.
const SAMPLE: usize = 150;

/// A module with no code, and the processor that ptxas is to compile it for.
struct Case {
    processor: Processor,
    version: Version,
    host: Processor,
}

pub(crate) fn run(options: &Options) -> Result<()> {
    let ptxas = tools::ptxas()?;
    let newest = *Version::ALL.last().context("the spec has no version")?;
    let (mut versions, mut hosts) = (Vec::new(), Vec::new());
    for &processor in Processor::ALL {
        let first = Version::ALL
            .partition_point(|&version| Target::new(processor, version).verify().is_err());
        let around = Version::ALL.iter().take(first + 1).rev().take(2);
        let host = host_for(processor);
        versions.extend(around.chain([&newest]).map(|&version| Case {
            processor,
            version,
            host,
        }));
        let named = Processor::ALL
            .iter()
            .filter(|&&host| host_for(host) == host);
        hosts.extend(named.map(|&host| Case {
            processor,
            version: newest,
            host,
        }));
    }
    if !options.full {
        Rng::with_seed(options.seed).shuffle(&mut hosts);
        hosts.truncate(SAMPLE);
    }

    let mut differences = 0;
    for (part, cases) in [("first versions", versions), ("where code runs", hosts)] {
        let mut agreeing = 0;
        for (case, theirs) in cases
            .iter()
            .zip(parallel::map(&cases, |case| accepts(&ptxas, case)))
        {
            let target = Target::new(case.processor, case.version);
            let ours = target.verify().is_ok() && case.host.can_run(case.processor);
            if ours == theirs? {
                agreeing += 1;
            } else {
                let accepter = if ours { "tdgen" } else { "ptxas" };
                println!("  only {accepter} takes {target} for {}", case.host);
            }
        }
        println!("{part}: {agreeing} of {} verdicts agree", cases.len());
        differences += cases.len() - agreeing;
    }
    ensure!(differences == 0, "{differences} verdicts differ");
    Ok(())
}

/// The nearest processor that ptxas takes on its command line, and that runs the code of `processor`.
/// It checks features against the module's `.target` all the same.
pub(crate) fn host_for(processor: Processor) -> Processor {
    match processor {
        Processor::Sm82 => Processor::Sm86,
        Processor::Sm101 => Processor::Sm110,
        Processor::Sm101f => Processor::Sm110f,
        Processor::Sm101a => Processor::Sm110a,
        _ => processor.max(Processor::Sm75),
    }
}

/// The directives that start a module for this target.
pub(crate) fn header(processor: Processor, version: Version) -> String {
    let (major, minor) = (version.number() / 10, version.number() % 10);
    format!(".version {major}.{minor}\n.target {processor}\n.address_size 64\n")
}

fn accepts(ptxas: &Path, case: &Case) -> Result<bool> {
    let folder = tempfile::tempdir()?;
    let module = header(case.processor, case.version) + ".entry empty() { ret; }\n";
    fs::write(folder.path().join("empty.ptx"), module)?;
    let output = Command::new(ptxas)
        .current_dir(&folder)
        .args(["--gpu-name", case.host.name(), "empty.ptx"])
        .output()
        .with_context(|| format!("cannot run {}", ptxas.display()))?;
    Ok(output.status.success())
}
