//! Whole back ends of LLVM, against `llvm-tblgen --gen-sd-node-info`.

use std::collections::BTreeSet;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use tdgen::Config;
use tdgen_tests::{Scratch, output};

use crate::tools::llvm_tool;

const BACK_ENDS: [&str; 3] = ["NVPTX", "RISCV", "AArch64"];

/// Prints for each node what [`llvm_rows`] gives.
const PRINT_ROWS: &str = r#"
use generated::nodes::{Node, Property::*};

fn main() {
    let kept = [
        (InChain, "HasChain"), (OutGlue, "OutGlue"), (InGlue, "InGlue"), (OptInGlue, "OptInGlue"),
        (MemOperand, "MemOperand"), (Variadic, "Variadic"),
    ];
    for node in Node::ALL {
        let mut properties = Vec::from_iter(kept.iter().filter(|kept| node.has(kept.0)).map(|kept| kept.1));
        properties.sort();
        println!("{node} {properties:?} {} {}", node.is_strict_fp_opcode(), node.target_flags());
    }
}
"#;

pub(super) fn run(source: &Path) -> Result<()> {
    for name in BACK_ENDS {
        let dirs = [source.join("lib/Target").join(name), source.join("include")];
        let root = dirs[0].join(format!("{name}.td"));
        let namespace = format!("{name}ISD");

        let mut tblgen = Command::new(llvm_tool("llvm-tblgen")?);
        tblgen
            .arg("--gen-sd-node-info")
            .arg(&root)
            .arg("-I")
            .arg(&dirs[0])
            .arg("-I")
            .arg(&dirs[1]);
        let theirs = llvm_rows(&output(&mut tblgen)?, &namespace)?;
        ensure!(!theirs.is_empty(), "llvm-tblgen finds no node in {name}");

        let config = dirs.iter().fold(Config::new(), Config::include_dir);
        let rust = config.generate_rust(&config.read(&root)?)?;
        let scratch = Scratch::new()?;
        scratch.library(rust.code())?;
        let ours: BTreeSet<String> = scratch
            .run(PRINT_ROWS)?
            .lines()
            .map(str::to_owned)
            .collect();

        let missing = Vec::from_iter(theirs.difference(&ours));
        println!(
            "{name}: {} of LLVM's {} nodes, with their properties and flags; {} in all; compiles; {} warnings",
            theirs.len() - missing.len(),
            theirs.len(),
            ours.len(),
            rust.warnings().len()
        );
        for warning in rust.warnings() {
            println!("  {}", warning.message());
        }
        ensure!(missing.is_empty(), "missing or different: {missing:#?}");
    }
    Ok(())
}

/// The name, the properties and the flags of each node, from rows like `{1, 2, 0|1<<SDNPHasChain, 0, 0, ..}, // NAME`.
fn llvm_rows(generated: &str, namespace: &str) -> Result<BTreeSet<String>> {
    let table = generated
        .lines()
        .skip_while(|line| !line.contains("SDNodeDescs[]"))
        .skip(1);
    let row = |line: &str| {
        let (cells, name) = line.split_once("}, // ")?;
        let [_, _, properties, flags, target_flags, ..] = cells.split(", ").collect::<Vec<_>>()[..]
        else {
            return None;
        };
        let mut properties: Vec<&str> = properties.split("|1<<SDNP").skip(1).collect();
        properties.sort_unstable();
        Some(format!(
            "{namespace}::{name} {properties:?} {} {target_flags}",
            flags.contains("IsStrictFP")
        ))
    };
    (table.take_while(|line| !line.starts_with('}')))
        .map(|line| row(line).with_context(|| format!("cannot read `{line}`")))
        .collect()
}
