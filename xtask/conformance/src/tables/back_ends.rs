//! The back ends of LLVM 21 that have searchable tables, and RISC-V's instructions.

use std::path::Path;
use std::process::Command;

use anyhow::Result;
use tdgen::Config;
use tdgen_tests::{output, repository};

use super::{enum_of, searchable};
use crate::llvm_source::adapter;
use crate::tools::llvm_tool;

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
