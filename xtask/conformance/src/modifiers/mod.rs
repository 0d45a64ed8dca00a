//! Compares the compiled rules of `ld`, `st`, `atom` and `red` with ptxas.

mod assembler;
mod opcode;
mod recorded;
mod sampler;

use std::collections::{BTreeSet, HashSet};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use fastrand::Rng;
use tdgen_nvptx::modifiers::Instruction;
use tdgen_nvptx::targets::{Processor, Target, Version};

use crate::{Options, parallel, tools};
use assembler::Assembler;
use opcode::Opcode;
use recorded::Row;
use sampler::Sampler;

/// Oldest first. Each bound of the spec has a target on either side of it that differs in that part alone.
#[rustfmt::skip]
const TARGETS: &[&str] = &[
    "sm_75,ptx63", "sm_80,ptx73", "sm_75,ptx74", "sm_80,ptx74", "sm_86,ptx77", "sm_89,ptx78",
    "sm_90,ptx78", "sm_90a,ptx80", "sm_87,ptx81", "sm_90,ptx81", "sm_90,ptx82", "sm_89,ptx83",
    "sm_90,ptx83", "sm_90a,ptx84", "sm_100,ptx87", "sm_90,ptx88", "sm_100,ptx88", "sm_101a,ptx88",
    "sm_103f,ptx90", "sm_110,ptx90", "sm_88,ptx91", "sm_100a,ptx91", "sm_75,ptx92", "sm_120,ptx92",
    "sm_121a,ptx92",
];

const LEGAL_FOR_EACH_TARGET: usize = 1_600;
const ILLEGAL_FOR_EACH_TARGET: usize = 4_400;
const MAX_DRAWS: usize = 1_000_000;

pub(crate) fn run(options: &Options) -> Result<()> {
    let ptxas = tools::ptxas()?;
    let sampler = Sampler::new();
    let recorded = if options.record {
        Vec::new()
    } else {
        recorded::read()?
    };
    let mut rng = Rng::with_seed(options.seed);
    let jobs = TARGETS
        .iter()
        .map(|text| Ok((text.parse::<Target>()?, rng.u64(..))));
    let jobs: Vec<(Target, u64)> = jobs.collect::<Result<_>>()?;
    ensure!(
        recorded
            .iter()
            .all(|row| jobs.iter().any(|job| job.0 == row.target)),
        "the recorded sample has a target that is not tried"
    );
    let trials = parallel::map(&jobs, |&(target, seed)| {
        let mut trial = Trial::draw(target, &sampler, &mut Rng::with_seed(seed))?;
        trial.judge(&ptxas, &recorded)?;
        Ok(trial)
    });
    let trials: Vec<Trial> = trials.into_iter().collect::<Result<_>>()?;

    let rows = || trials.iter().flat_map(|trial| &trial.rows);
    let total = |count: fn(&Trial) -> usize| trials.iter().map(count).sum::<usize>();
    let distinct = rows()
        .map(|row| row.opcode.sorted())
        .collect::<HashSet<_>>()
        .len();
    let (asked, accepted) = (rows().count(), rows().filter(|row| row.is_accepted).count());
    let mut faults: Vec<String> = trials
        .iter()
        .flat_map(|trial| trial.faults.clone())
        .collect();
    faults.extend(first_versions(&ptxas)?);
    println!(
        "{asked} opcodes on {} targets, {distinct} distinct; ptxas accepts {accepted}",
        trials.len()
    );
    println!(
        "{} more are a narrow .v8, which the spec must refuse and ptxas is spared",
        total(|trial| trial.narrow)
    );
    println!(
        "legalize repairs {}, and gives up on {} that ptxas must refuse without hints too",
        total(|trial| trial.repaired),
        total(|trial| trial.beyond_repair)
    );
    println!(
        "{} recorded verdicts, and the first version of {} processors",
        recorded.len(),
        Processor::ALL.len()
    );
    println!("{} disagreements", faults.len());
    ensure!(
        faults.is_empty(),
        "the first are:\n{}",
        faults[..faults.len().min(20)].join("\n")
    );
    ensure!(
        distinct >= 100_000 && accepted * 4 >= asked,
        "the sample is too small, or too little of it is legal"
    );
    if options.record {
        recorded::write(rows())?;
    }
    Ok(())
}

/// The opcodes of one target, and what came of them.
#[derive(Default)]
struct Trial {
    target: Target,
    /// With the verdicts of the generated code, until `judge` puts those of ptxas in their place.
    rows: Vec<Row>,
    /// What `legalize` implies that ptxas will say of other opcodes.
    claims: BTreeSet<(Opcode, bool)>,
    narrow: usize,
    repaired: usize,
    beyond_repair: usize,
    faults: Vec<String>,
}

impl Trial {
    fn draw(target: Target, sampler: &Sampler, rng: &mut Rng) -> Result<Self> {
        let mut trial = Self {
            target,
            ..Self::default()
        };
        let mut seen = HashSet::new();
        let mut wanted = [ILLEGAL_FOR_EACH_TARGET, LEGAL_FOR_EACH_TARGET];
        for _ in 0..MAX_DRAWS {
            let opcode = sampler.draw(rng);
            let parsed = opcode.to_string().parse::<Instruction>().ok();
            let is_accepted =
                parsed.is_some_and(|instruction| instruction.verify_for(target).is_ok());
            if wanted[usize::from(is_accepted)] == 0 || !seen.insert(opcode.sorted()) {
                continue;
            }
            if opcode.is_narrow_v8() && !is_accepted {
                trial.narrow += 1;
                continue;
            }
            if let Some(instruction) = parsed {
                trial.legalize(&opcode, instruction, is_accepted)?;
            }
            trial.rows.push(Row {
                target,
                opcode,
                is_accepted,
            });
            wanted[usize::from(is_accepted)] -= 1;
            if wanted == [0, 0] {
                return Ok(trial);
            }
        }
        bail!("{target}: {MAX_DRAWS} draws leave {wanted:?} illegal and legal opcodes wanting")
    }

    fn legalize(
        &mut self,
        opcode: &Opcode,
        instruction: Instruction,
        is_legal: bool,
    ) -> Result<()> {
        let Ok((legal, dropped)) = instruction.legalize_for(self.target) else {
            self.beyond_repair += 1;
            self.claims.insert((opcode.without_hints(), false));
            return Ok(());
        };
        let result = Opcode::parse(&legal.to_string())
            .with_context(|| format!("{legal} has an unknown word"))?;
        let mut restored = result.clone();
        restored
            .words
            .extend(dropped.clone().map(|hint| hint.modifier.name()));
        let is_sound = restored.sorted() == opcode.sorted()
            && result.without_hints().sorted() == opcode.without_hints().sorted()
            && (legal == instruction) == is_legal;
        if !is_sound {
            self.faults.push(format!(
                "{}: legalize turns {opcode} into {legal} ({dropped})",
                self.target
            ));
        }
        if !is_legal {
            self.repaired += 1;
            self.claims.insert((result, true));
        }
        Ok(())
    }

    fn judge(&mut self, ptxas: &Path, recorded: &[Row]) -> Result<()> {
        let target = self.target;
        let (processor, version) = target
            .processor()
            .zip(target.version())
            .context("half a target")?;
        let recorded = recorded.iter().filter(|row| row.target == target);
        let expected: Vec<(&str, &Opcode, bool)> = (self
            .rows
            .iter()
            .map(|row| ("verify", &row.opcode, row.is_accepted)))
        .chain(
            self.claims
                .iter()
                .map(|(opcode, is_legal)| ("legalize", opcode, *is_legal)),
        )
        .chain(recorded.map(|row| ("the recorded sample", &row.opcode, row.is_accepted)))
        .collect();
        let opcodes: BTreeSet<&Opcode> = expected.iter().map(|claim| claim.1).collect();
        let verdicts =
            Assembler::new(ptxas, processor, version)?.verdicts(&Vec::from_iter(opcodes))?;
        for (who, opcode, is_legal) in expected {
            match (&verdicts[opcode], is_legal) {
                (Ok(()), false) => self.faults.push(format!(
                    "{target}: {who} refuses {opcode}, but ptxas does not"
                )),
                (Err(message), true) => self
                    .faults
                    .push(format!("{target}: {who} allows {opcode}, but: {message}")),
                _ => {}
            }
        }
        let accepted: Vec<bool> = self
            .rows
            .iter()
            .map(|row| verdicts[&row.opcode].is_ok())
            .collect();
        for (row, is_accepted) in self.rows.iter_mut().zip(accepted) {
            row.is_accepted = is_accepted;
        }
        Ok(())
    }
}

/// Tries each processor with the first version that the spec says knows it, and with the one before.
fn first_versions(ptxas: &Path) -> Result<Vec<String>> {
    let mut faults = Vec::new();
    for &processor in Processor::ALL {
        let is_known = |version| {
            processor
                .known_in()
                .is_met_by(Target::new(processor, version))
        };
        let first = Version::ALL
            .iter()
            .position(|&version| is_known(version))
            .unwrap_or(0);
        for &version in &Version::ALL[first.saturating_sub(1)..=first] {
            if Assembler::new(ptxas, processor, version)?.knows_target()? != is_known(version) {
                faults.push(format!(
                    "the spec and ptxas differ on whether {version} knows {processor}"
                ));
            }
        }
    }
    Ok(faults)
}
