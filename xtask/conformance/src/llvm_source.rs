//! The back ends in the sources of LLVM 21.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use tdgen_tests::{Scratch, files_in};

use crate::tools::{LLVM, llvm_include_dir};

/// The roots of back ends that are not named after their folder.
const OTHER_ROOTS: [&str; 4] = [
    "AMDGPU/R600.td",
    "AMDGPU/InstCombineTables.td",
    "DirectX/DXIL.td",
    "PowerPC/PPC.td",
];

/// The files that TableGen is run on.
pub(crate) fn roots(source: &Path) -> Result<Vec<PathBuf>> {
    let targets = source.join("lib/Target");
    let is_root = |file: &PathBuf| {
        let named_after_folder = file
            .file_stem()
            .map(|stem| targets.join(stem).join(stem).with_extension("td"));
        named_after_folder.as_ref() == Some(file)
            || OTHER_ROOTS.iter().any(|root| file.ends_with(root))
    };
    Ok(Vec::from_iter(
        files_in(&targets, "td")?.into_iter().filter(is_root),
    ))
}

/// Whether `root` only holds tables for a back end that has another root.
pub(crate) fn is_auxiliary(root: &Path) -> bool {
    root.ends_with("InstCombineTables.td") || root.ends_with("DXIL.td")
}

pub(crate) fn include_dirs(source: &Path, root: &Path) -> [PathBuf; 2] {
    [
        root.parent().unwrap_or(source).to_owned(),
        source.join("include"),
    ]
}

/// A folder with a `Target.td` through which the judge can read the instructions of LLVM 21, as
/// most of its back ends do. It needs two more classes, and its own generic opcodes.
pub(crate) fn adapter(source: &Path) -> Result<Scratch> {
    let read = |file| fs::read_to_string(source.join("include/llvm/Target").join(file));
    let (target, generic) = (read("Target.td")?, read("GenericOpcodes.td")?);
    let (before, after) =
        (target.split_once("class RegisterClass<")).context("no RegisterClass")?;
    let after = after.replacen(": DAGOperand", ": RegisterClassLike", 1);
    let mut adapted =
        format!("{before}class RegisterClassLike : DAGOperand;\nclass RegisterClass<{after}");
    adapted += "class HwModePredicateProlog;\n";

    let opcodes = llvm_include_dir(LLVM)?.join("llvm/Support/TargetOpcodes.def");
    for line in fs::read_to_string(opcodes)?.lines() {
        let opcode = line.strip_prefix("HANDLE_TARGET_OPCODE(");
        let Some((name, _)) = opcode.and_then(|rest| rest.split_once(')')) else {
            continue;
        };
        let mut words = [&target, &generic]
            .into_iter()
            .flat_map(|text| text.split([' ', ':', '\n']));
        if !words.any(|word| word == name) {
            adapted += &format!(
                "let OutOperandList = (outs), InOperandList = (ins) in def {name} : StandardPseudoInstruction;\n"
            );
        }
    }
    let folder = Scratch::new()?;
    fs::create_dir_all(folder.path().join("llvm/Target"))?;
    folder.write("llvm/Target/Target.td", &adapted)?;
    Ok(folder)
}
