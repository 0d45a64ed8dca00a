//! Compares `tdgen-ptx` with ptxas on whole modules.

mod assembler;
mod lowest;
mod sample;
mod seeded;
mod slips;

use std::fs;

use anyhow::{Result, ensure};
use fastrand::Rng;
use tdgen_tests::{files_in, ptx};

use crate::{Options, optional, parallel};
use assembler::{Assembler, Outcome};

struct Module {
    name: String,
    text: String,
}

pub(crate) fn run(options: &Options) -> Result<()> {
    let (ptxas, mut rng) = (Assembler::find()?, Rng::with_seed(options.seed));
    let mut modules = sample::of_intrinsics(options.intrinsic_modules, &mut rng)?;
    modules.extend(match &options.modules[..] {
        [] => sample::of_kernels(&mut rng)?,
        folders => sample::read(folders)?,
    });
    let (mut modules, clean) = clean_pass(&ptxas, modules)?;
    let lowest = lowest::compare(&ptxas, &modules);
    // Only the header of such a module could slip, and ptxas does not check that of an empty one.
    modules.retain(|module| module.text.contains('{'));
    let outcomes = [
        clean,
        lowest,
        seeded::compare(&ptxas, &modules, options.slips, &mut rng),
        cases(&ptxas),
        optional("reports", reports(options)),
    ];
    outcomes.into_iter().collect()
}

/// Keeps the modules that ptxas assembles, which must pass without a remark.
fn clean_pass(ptxas: &Assembler, modules: Vec<Module>) -> Result<(Vec<Module>, Result<()>)> {
    let verdicts = parallel::map(&modules, |module| {
        let report = tdgen_ptx::check(&module.text);
        let is_clean = report.findings.is_empty() && report.not_covered.is_empty();
        // The back end is slow, and can only excuse a remark.
        let verdict = match is_clean {
            true => ptxas.front_end(&module.text)?,
            false => ptxas.assemble(&module.text)?,
        };
        anyhow::Ok((verdict, is_clean, report))
    });
    let (total, mut kept, mut faults, mut instructions) = (modules.len(), Vec::new(), 0, 0);
    for (module, verdict) in modules.into_iter().zip(verdicts) {
        let (verdict, is_clean, report) = verdict?;
        if verdict.outcome != Outcome::Accepts {
            continue;
        }
        if is_clean {
            instructions += report.instructions;
            kept.push(module);
        } else {
            let findings = report.findings.iter().map(ToString::to_string);
            let uncovered = report
                .not_covered
                .iter()
                .map(|at| format!("{}: not covered", at.line));
            for remark in findings.chain(uncovered).take(3) {
                println!("  {}:{remark}", module.name);
            }
            faults += 1;
        }
    }
    let (passed, assembled) = (kept.len(), kept.len() + faults);
    println!(
        "clean pass: {passed} of {assembled} modules, with {instructions} instructions; ptxas refuses {} more",
        total - assembled
    );
    ensure!(2 * passed > total, "most modules are not fit to compare on");
    let outcome = (faults == 0).then_some(());
    Ok((
        kept,
        outcome.ok_or_else(|| anyhow::anyhow!("{faults} legal modules do not pass")),
    ))
}

/// The cases that `cargo test` uses must state what ptxas says.
fn cases(ptxas: &Assembler) -> Result<()> {
    let cases = ptx::cases()?;
    let verdicts = parallel::map(&cases, |case| ptxas.front_end(&case.module));
    let (mut same, mut wrong) = (0, 0);
    for (case, verdict) in cases.iter().zip(verdicts) {
        let verdict = verdict?;
        let agrees = verdict.has_lines_of(&tdgen_ptx::check(&case.module));
        same += usize::from(agrees);
        if case.ptxas != (!agrees).then(|| verdict.to_string()) {
            println!("  {}\n    ptxas: {verdict}", case.written);
            wrong += 1;
        }
    }
    println!(
        "cases: {same} of {} have ptxas's lines; the others state what it says",
        cases.len()
    );
    ensure!(wrong == 0, "{wrong} cases misstate ptxas");
    Ok(())
}

/// Modules after public bug reports, each with a legal twin.
fn reports(options: &Options) -> Result<()> {
    let paths = files_in(&options.shared("ptx/reports")?, "ptx")?;
    ensure!(!paths.is_empty(), "there are no reports");
    for path in &paths {
        let report = tdgen_ptx::check(fs::read(path)?);
        let is_twin = path.to_string_lossy().ends_with(".ok.ptx");
        ensure!(
            report.is_legal() == is_twin,
            "the verdict on {} is wrong\n{report}",
            path.display()
        );
    }
    println!("reports: all {} verdicts are right", paths.len());
    Ok(())
}
