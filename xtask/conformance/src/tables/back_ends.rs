//! The back ends of LLVM 21 that have searchable tables, and RISC-V's instructions.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result};
use tdgen::Config;
use tdgen_tests::{Scratch, output, repository};

use super::{enum_of, searchable};
use crate::tools::{LLVM, llvm_include_dir, llvm_tool};

const BACK_ENDS: [&str; 6] = ["Sparc", "ARM", "AArch64", "SPIRV", "RISCV", "AMDGPU"];

pub(super) fn run(source: &Path) -> Result<()> {
    let dirs = |name| [source.join("lib/Target").join(name), source.join("include")];
    let config = |name| dirs(name).iter().fold(Config::new(), Config::include_dir);
    let adapter = adapter(source)?;
    for name in BACK_ENDS {
        let root = dirs(name)[0].join(format!("{name}.td"));
        let mut tblgen = Command::new(llvm_tool("llvm-tblgen")?);
        tblgen.arg("--gen-searchable-tables").arg(&root);
        tblgen.arg("-I").arg(adapter.path());
        for dir in dirs(name) {
            tblgen.arg("-I").arg(dir);
        }
        let records = config(name).read(&root)?;
        let rust = config(name).generate_rust(&records)?;
        searchable::compare(name, &output(&mut tblgen)?, &records, &rust)?;
    }

    // The dump is ours, since LLVM builds its own in memory, at many times its size.
    let (config, mut dump) = (config("RISCV"), Vec::new());
    let records = config.read(repository().join("tests/specs/tables/riscv-opcodes.td"))?;
    records.write_json(&mut dump)?;
    enum_of::compare(&config, &records, "Opcode", &dump)
}

/// A folder with a `Target.td` through which the judge can number the instructions of LLVM 21, as it
/// does to sort a table of them. It needs one more base class, and its own generic opcodes.
fn adapter(source: &Path) -> Result<Scratch> {
    let read = |file| fs::read_to_string(source.join("include/llvm/Target").join(file));
    let (target, generic) = (read("Target.td")?, read("GenericOpcodes.td")?);
    let (before, after) =
        (target.split_once("class RegisterClass<")).context("no RegisterClass")?;
    let after = after.replacen(": DAGOperand", ": RegisterClassLike", 1);
    let mut adapted =
        format!("{before}class RegisterClassLike : DAGOperand;\nclass RegisterClass<{after}");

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
