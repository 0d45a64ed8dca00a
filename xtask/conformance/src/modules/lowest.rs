//! Tries the lowest target of each module, and those just before it.

use anyhow::{Result, ensure};
use tdgen_nvptx::targets::{Processor, Version};

use super::Module;
use super::assembler::{Assembler, Outcome};
use super::slips::{with_processor, with_version};
use crate::parallel;

pub(super) fn compare(ptxas: &Assembler, modules: &[Module]) -> Result<()> {
    let mut wrong = 0;
    for (module, complaint) in modules
        .iter()
        .zip(parallel::map(modules, |module| complaint(ptxas, module)))
    {
        if let Some(complaint) = complaint? {
            println!("  {}: {complaint}", module.name);
            wrong += 1;
        }
    }
    println!(
        "lowest target: right for {} of {} modules",
        modules.len() - wrong,
        modules.len()
    );
    ensure!(wrong == 0, "{wrong} lowest targets are wrong");
    Ok(())
}

fn complaint(ptxas: &Assembler, module: &Module) -> Result<Option<String>> {
    let lowest = match tdgen_ptx::lowest_target(&module.text) {
        Ok(lowest) => lowest,
        Err(report) => return Ok(Some(format!("it has no lowest target: {report}"))),
    };
    let text_for =
        |processor, version| with_version(&with_processor(&module.text, processor), version);
    let verdict = ptxas.front_end(&text_for(lowest.processor, lowest.version))?;
    if verdict.outcome != Outcome::Accepts {
        let reason = verdict.log.lines().next().unwrap_or_default();
        return Ok(Some(format!("ptxas refuses it for {lowest}: {reason}")));
    }
    let earlier_version = Version::ALL
        .iter()
        .rfind(|&&version| version < lowest.version);
    let earlier_processor = Processor::ALL
        .iter()
        .rfind(|&&processor| processor < lowest.processor);
    let versions = [lowest.version, Version::ALL[Version::ALL.len() - 1]];
    let earlier = (earlier_version
        .map(|&version| (lowest.processor, version))
        .into_iter())
    .chain(
        earlier_processor
            .into_iter()
            .flat_map(|&processor| versions.map(|version| (processor, version))),
    );
    for (processor, version) in earlier {
        if ptxas.assemble(&text_for(processor, version))?.outcome == Outcome::Accepts {
            let bound = match processor == lowest.processor {
                true => &lowest.version_bound,
                false => &lowest.processor_bound,
            };
            let cause = bound.as_ref().map_or("", |note| &note.message);
            return Ok(Some(format!(
                "ptxas takes it for {processor},{version}, before {lowest}: {cause}"
            )));
        }
    }
    Ok(None)
}
