//! Compares features and processors with `llvm-tblgen --gen-subtarget`, and what they allow with `llc`.

mod aes;
mod subtarget;

use std::fmt::Write;
use std::path::Path;

use anyhow::{Result, ensure};
use fastrand::Rng;
use tdgen::Config;
use tdgen_tests::Scratch;

use crate::tools::{LLVM, llvm_include_dir};
use crate::{Options, llvm_source, optional, parallel};

pub(crate) fn run(options: &Options) -> Result<()> {
    let (scratch, include) = (Scratch::new()?, [llvm_include_dir(LLVM)?]);
    let root = scratch.write("Random.td", &random_back_end(options.seed)?)?;
    // The intrinsics of all targets would take most of the time.
    let config = Config::new().intrinsic_prefix("bpf");
    let compared = subtarget::compare(config, &root, &include, None)?;
    ensure!(compared, "the random back end has no processors");

    let source = || options.llvm_source();
    optional("features of whole back ends", source().and_then(back_ends))?;
    let aes = source().and_then(|source| aes::run(source, options.seed));
    optional("AES on X86", aes)
}

fn back_ends(source: &Path) -> Result<()> {
    let adapter = llvm_source::adapter(source)?;
    let roots = llvm_source::roots(source)?;
    let roots = Vec::from_iter(roots.iter().filter(|root| !llvm_source::is_auxiliary(root)));
    let compared = parallel::map(&roots, |root| {
        let include = llvm_source::include_dirs(source, root);
        subtarget::compare(Config::new(), root, &include, Some(adapter.path()))
    });
    let compared = compared.into_iter().collect::<Result<Vec<_>>>()?;
    let count = compared.iter().filter(|&&has_any| has_any).count();
    println!("{count} of {} back ends have processors", roots.len());
    ensure!(count > 0, "no back end was compared");
    Ok(())
}

/// As many features as `llvm-tblgen` takes, defined in another order than that of their names.
fn random_back_end(seed: u64) -> Result<String> {
    const FEATURES: usize = 380;
    let rng = &mut Rng::with_seed(seed);
    let some = |rng: &mut Rng, below: usize, most: usize| {
        let chosen = rng.choose_multiple(0..below, most);
        Vec::from_iter(chosen.iter().map(|feature| format!("F{feature}"))).join(", ")
    };
    let mut spec = r#"include "llvm/Target/Target.td"
        def R : Register<"r">;
        def Registers : RegisterClass<"Random", [i32], 32, (add R)>;
        def Instructions : InstrInfo;
        def Random : Target { let InstructionSet = Instructions; }
        defm : RemapAllTargetPseudoPointerOperands<Registers>;
    "#
    .to_owned();
    for feature in 0..FEATURES {
        let (letter, most) = (rng.lowercase(), rng.usize(..4));
        let implied = some(rng, feature, most);
        writeln!(
            spec,
            r#"def F{feature} : SubtargetFeature<"{letter}-{feature}", "", "", "", [{implied}]>;"#
        )?;
    }
    for processor in 0..300 {
        let most = rng.usize(..8);
        let (own, tuning) = (some(rng, FEATURES, most), some(rng, FEATURES, 2));
        writeln!(
            spec,
            r#"def : ProcessorModel<"core-{processor}", NoSchedModel, [{own}], [{tuning}]>;"#
        )?;
    }
    Ok(spec)
}
