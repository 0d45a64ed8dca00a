//! The modules to compare on.

use std::fs;
use std::path::PathBuf;

use anyhow::Result;
use fastrand::Rng;
use tdgen_nvptx::targets::{Target, Version};
use tdgen_tests::files_in;
use tdgen_tests::ptx::{self, Kernel};

use super::Module;
use crate::{nvvm, parallel};

const MODULES: usize = 40;

/// Targets that llc knows, in the order in which each has the kernels of those before it.
const TARGETS: [&str; 8] = [
    "sm_50,ptx60",
    "sm_61,ptx63",
    "sm_70,ptx64",
    "sm_75,ptx71",
    "sm_86,ptx74",
    "sm_89,ptx81",
    "sm_90a,ptx84",
    "sm_100a,ptx88",
];

/// Modules that llc makes of a few kernels each, for several targets, with and without line numbers.
pub(super) fn of_kernels(rng: &mut Rng) -> Result<Vec<Module>> {
    let (kernels, mut plans) = (ptx::kernels()?, Vec::new());
    // Each kernel is the main one of some modules.
    for main in kernels.iter().cycle().take(MODULES) {
        let has = |target: Target, kernel: &Kernel| {
            target.processor() >= Some(kernel.processor) && target.version() >= Some(kernel.version)
        };
        let mut targets = TARGETS
            .map(str::parse)
            .into_iter()
            .collect::<Result<Vec<Target>, _>>()?;
        targets.retain(|&target| has(target, main));
        let target = targets[rng.usize(..targets.len())];
        let is_chosen = |kernel: &&Kernel| {
            std::ptr::eq(*kernel, main) || has(target, kernel) && rng.u8(..5) == 0
        };
        let chosen: Vec<_> = kernels.iter().filter(is_chosen).collect();
        // llc writes differences of labels into its debug sections whatever the version.
        let has_lines = target.version() >= Some(Version::Ptx75) && rng.bool();
        plans.push((chosen, target, ["-O0", "-O2"][rng.usize(..2)], has_lines));
    }
    let texts = parallel::map(&plans, |(kernels, target, level, has_lines)| {
        ptx::compile(kernels, *target, level, *has_lines)
    });
    let module = |(index, text): (usize, Result<String>)| {
        let name = format!("module {index}");
        Ok(Module { name, text: text? })
    };
    texts.into_iter().enumerate().map(module).collect()
}

/// Modules that llc makes of one call each. ptxas refuses a few.
pub(super) fn of_intrinsics(count: usize, rng: &mut Rng) -> Result<Vec<Module>> {
    let module = |(name, text): (&str, String)| Module {
        name: name.to_owned(),
        text,
    };
    Ok(nvvm::modules(count, rng)?.into_iter().map(module).collect())
}

/// Every `.ptx` file in `folders`.
pub(super) fn read(folders: &[PathBuf]) -> Result<Vec<Module>> {
    let mut modules = Vec::new();
    for folder in folders {
        for path in files_in(folder, "ptx")? {
            let text = String::from_utf8_lossy(&fs::read(&path)?).into_owned();
            let name = path.display().to_string();
            modules.push(Module { name, text });
        }
    }
    Ok(modules)
}
