//! Compares the PTX instructions of the spec, with their operands and targets, with ptxas.

mod assembler;
mod compiled;
mod coverage;
mod draw;
mod given;
mod kernel;
mod outside;
mod recorded;
mod report;
mod statement;
mod targets;
mod verifier;

use std::collections::HashSet;
use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use tdgen::{Config, InstructionSet};
use tdgen_nvptx::targets::{Processor, Version};

use crate::{not_run, optional, tools};
use assembler::{Assembler, Stage, Verdict};
use compiled::Compiled;
use coverage::Coverage;
use draw::{Sampler, Vocabulary};
use outside::Outside;
use report::Case;
use statement::{Statement, stem};
use verifier::{Interpreted, Verifier};

const SAMPLE: usize = 12_000;
const FULL: usize = 320_000;
/// Few slips call for `legalize`, so it gets more statements of its own.
const STATEMENTS_FOR_EACH_OVERHINTED: usize = 10;

#[derive(clap::Args)]
#[group(id = "instructions")]
#[command(next_help_heading = "The suite `instructions`")]
pub(crate) struct Options {
    /// A folder with pages of the PTX manual (.md), real modules (.ptx) or cuda::ptx headers (.h)
    #[arg(long, value_name = "DIR")]
    ptx_sources: Vec<PathBuf>,

    /// Judge this spec, which is read with `-I spec`, and not the compiled tdgen-nvptx
    #[arg(long, value_name = "FILE")]
    spec: Option<PathBuf>,

    /// Only the instructions whose names start with one of these. A final dot ends the word
    #[arg(long, value_name = "PREFIX,...", value_delimiter = ',')]
    only: Vec<String>,

    /// How many statements to draw [default: 12000, or 320000 with --full]
    #[arg(long, value_name = "N")]
    count: Option<usize>,

    /// Draw nothing, and print both verdicts on each line of this file: `STATEMENT @ TARGET`
    #[arg(long, value_name = "FILE", conflicts_with = "record")]
    statements: Option<PathBuf>,

    /// Do not compile what the front end of ptxas accepts
    #[arg(long, conflicts_with = "record")]
    front_end_only: bool,

    /// How many groups of disagreements to show in each direction
    #[arg(long, value_name = "N", default_value_t = 25)]
    groups: usize,

    /// How many statements to show of each group
    #[arg(long, value_name = "N", default_value_t = 2)]
    examples: usize,

    /// Write every disagreement, crash and lack to this file, one on a line
    #[arg(long, value_name = "FILE")]
    disagreements: Option<PathBuf>,
}

impl Options {
    fn wants(&self, opcode: &str) -> bool {
        let opcode = format!("{opcode}.");
        self.only.is_empty() || self.only.iter().any(|prefix| opcode.starts_with(prefix))
    }
}

pub(crate) fn run(common: &crate::Options) -> Result<()> {
    let options = &common.instructions;
    let own_spec = tdgen_tests::repository().join("spec");
    let (config, root) = match &options.spec {
        Some(root) => (Config::new().include_dir("spec"), root.clone()),
        None => (
            Config::new().include_dir(&own_spec),
            own_spec.join("nvptx.td"),
        ),
    };
    config.with_instruction_set(&config.read(root)?, |set| compare(set, common))?
}

fn compare(set: &InstructionSet, common: &crate::Options) -> Result<()> {
    let (options, ptxas) = (&common.instructions, tools::ptxas()?);
    let assembler = Assembler {
        ptxas: &ptxas,
        last_stage: if options.front_end_only {
            Stage::FrontEnd
        } else {
            Stage::BackEnd
        },
    };
    ensure!(
        (set.processors.iter().copied()).eq(Processor::ALL.iter().map(|each| each.name()))
            && (set.versions.iter().copied()).eq(Version::ALL.iter().map(|each| each.name())),
        "the spec and the compiled tdgen-nvptx have different targets"
    );
    let spec = Interpreted(set);
    let verifier: &dyn Verifier = if options.spec.is_some() {
        &spec
    } else {
        &Compiled
    };
    if let Some(path) = &options.statements {
        return given::compare(path, verifier, &assembler);
    }
    let outside = Outside::read(&options.ptx_sources)?;
    let vocabulary = Vocabulary::new(set, &outside, &assembler)?;
    let mut forms: Vec<usize> = (0..set.forms.len()).collect();
    forms.retain(|&form| options.wants(set.forms[form].name));
    println!(
        "{} forms, and slips from {} words",
        forms.len(),
        vocabulary.word_count()
    );

    let coverage = Coverage {
        options,
        outside: &outside,
        verifier,
        assembler: &assembler,
    };
    let (starts, mut lacks) = coverage.declared(&vocabulary.named_registers)?;
    let part = |name: &str, is_absent: bool| {
        let outcome = if is_absent {
            Err(not_run("--ptx-sources has none"))
        } else {
            Ok(())
        };
        optional(&format!("instructions, {name}"), outcome).map(|()| !is_absent)
    };
    part("the headers", outside.declared.is_empty())?;
    if part("the manual", outside.names.is_empty())? {
        lacks.extend(coverage.manual(set));
    }
    if part("real modules", outside.modules == 0)? {
        lacks.extend(coverage.modules()?);
    }

    let count = options
        .count
        .unwrap_or(if common.full { FULL } else { SAMPLE });
    let mut sampler = Sampler::new(&spec, &vocabulary, common.seed);
    let drawn = sampler.draw(&forms, &starts, count);
    let mut overhinted = sampler.overhinted(&forms, count / STATEMENTS_FOR_EACH_OVERHINTED);
    for (Statement { opcode, target, .. }, _) in &drawn {
        let repair = verifier.legalize(opcode, *target);
        if repair.is_some_and(|(.., dropped)| !dropped.is_empty()) {
            overhinted.extend(sampler.with_plain_operands(opcode.clone(), *target));
        }
    }
    let repaired: Vec<Statement> = (overhinted.iter())
        .filter_map(|each| verifier.legalized(each))
        .collect();
    let statements = drawn.iter().map(|each| &each.0).chain(&repaired);
    let mut verdicts = assembler.verdicts(&Vec::from_iter(statements))?;
    lacks.extend(refused_repairs(&repaired, verdicts.split_off(drawn.len())));
    let cases = drawn
        .into_iter()
        .zip(verdicts)
        .map(|((statement, slip), theirs)| Case {
            instruction: (spec.parse(&statement.opcode))
                .map_or(stem(&statement.opcode), |(_, written)| {
                    written.instruction.name
                })
                .to_owned(),
            ours: verifier.verdict(&statement).map_err(|why| why.message),
            statement,
            slip,
            theirs,
        });
    let cases: Vec<Case> = cases.collect();
    lacks.extend(never_legal(&spec, &forms, &cases));

    report::causes(
        &cases,
        &vocabulary.ignored,
        options.groups,
        options.examples,
    );
    for lack in lacks
        .iter()
        .step_by(lacks.len().div_ceil(options.groups.max(1)).max(1))
    {
        println!("fault: {lack}");
    }
    let mut faults = report::agreement(&cases, count >= FULL);
    if let Some(path) = &options.disagreements {
        let text = report::table(&cases) + &lacks.join("\n");
        fs::write(path, text).with_context(|| format!("cannot write {}", path.display()))?;
    }
    if common.record {
        recorded::write(&cases)?;
    }
    faults.extend((!lacks.is_empty()).then(|| format!("{} other faults", lacks.len())));
    ensure!(faults.is_empty(), "{}", faults.join("; "));
    Ok(())
}

fn refused_repairs(repaired: &[Statement], verdicts: Vec<Verdict>) -> Vec<String> {
    let (mut refused, mut crashes) = (Vec::new(), 0);
    for (statement, verdict) in repaired.iter().zip(verdicts) {
        match verdict {
            Verdict::Accepted => {}
            Verdict::Crashed(_) => crashes += 1,
            Verdict::Refused(why) => refused.push(format!(
                "legalize gives {statement} for {}: {why}",
                statement.target
            )),
        }
    }
    println!(
        "legalize repairs {} statements: ptxas refuses {}, and crashes on {crashes}",
        repaired.len(),
        refused.len()
    );
    refused
}

/// The forms of which no statement was drawn that both sides accept.
fn never_legal(spec: &Interpreted, forms: &[usize], cases: &[Case]) -> Vec<String> {
    let legal = cases
        .iter()
        .filter(|case| case.agrees() && case.ours.is_ok());
    let seen: HashSet<usize> = legal
        .filter_map(|case| Some(spec.parse(&case.statement.opcode)?.0))
        .collect();
    let unseen = forms.iter().filter(|form| !seen.contains(form));
    unseen
        .map(|&form| format!("the form {} was never drawn legal", spec.0.form_names[form]))
        .collect()
}
