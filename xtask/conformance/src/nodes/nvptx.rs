//! The spec and the committed crate, against LLVM's table of NVPTX nodes.

use std::collections::{BTreeSet, HashMap};

use anyhow::{Context, Result, ensure};
use tdgen::Config;
use tdgen::records::Record;
use tdgen_nvptx::nodes::{Node, Property};
use tdgen_tests::repository;

use super::read_table;
use crate::Options;

/// LLVM says that it has a chain both ways, and then exempts it from verification.
const CHAIN_IN_ONLY: &str = "NVPTXISD::ProxyReg";

/// The properties that LLVM's table keeps.
const PROPERTIES: [(Property, &str); 7] = [
    (Property::InChain, "SDNPHasChain"),
    (Property::OutChain, "SDNPHasChain"),
    (Property::OutGlue, "SDNPOutGlue"),
    (Property::InGlue, "SDNPInGlue"),
    (Property::OptInGlue, "SDNPOptInGlue"),
    (Property::MemOperand, "SDNPMemOperand"),
    (Property::Variadic, "SDNPVariadic"),
];

pub(super) fn run(options: &Options) -> Result<()> {
    let rows = read_table::<7>(&options.shared("nvptx/nodes.tsv")?)?;
    let spec = repository().join("spec");
    let records = Config::new()
        .include_dir(&spec)
        .read(spec.join("nodes.td"))?;
    let mut profiles = HashMap::<&str, Record>::new();
    for record in records.defs_of("SDNode") {
        let earlier = profiles.insert(record.get("Opcode")?, record.get("TypeProfile")?);
        ensure!(earlier.is_none(), "{} has an alternative", record.name());
    }
    let (ours, theirs): (BTreeSet<&str>, BTreeSet<&str>) = (
        Node::ALL.iter().map(|node| node.name()).collect(),
        rows.iter().map(|row| row[0].as_str()).collect(),
    );
    ensure!(
        ours == theirs,
        "only one side has {:?}",
        Vec::from_iter(ours.symmetric_difference(&theirs))
    );

    let mut described = 0;
    for [
        name,
        is_described,
        results,
        operands,
        properties,
        constraints,
        memory,
    ] in &rows
    {
        let node = Node::from_name(name).context("no node")?;
        ensure!(
            node.is_memory_opcode() == (memory == "yes"),
            "{name} differs in its memory operand"
        );
        if is_described == "no" {
            continue;
        }
        for (property, llvm_name) in PROPERTIES {
            let is_untrue = name == CHAIN_IN_ONLY && property == Property::OutChain;
            let expected = properties.split(',').any(|listed| listed == llvm_name) && !is_untrue;
            ensure!(
                node.has(property) == expected,
                "{name} differs in {property:?}"
            );
        }
        let ours = spell_profile(*profiles.get(name.as_str()).context("the crate is stale")?)?;
        let theirs = format!("{results} {operands} {constraints}");
        ensure!(
            ours == theirs,
            "{name} has the profile\n  {ours}\ninstead of\n  {theirs}"
        );
        described += 1;
    }
    println!(
        "nodes.tsv: all {} nodes exist, and the {described} that LLVM describes match",
        rows.len()
    );
    Ok(())
}

fn spell_profile(profile: Record) -> Result<String> {
    let mut constraints = Vec::new();
    for constraint in profile.get::<Vec<Record>>("Constraints")? {
        let mut arguments = Vec::new();
        for field in [
            "OperandNum",
            "OtherOperandNum",
            "OtherOpNum",
            "BigOperandNum",
        ] {
            arguments.extend(
                constraint
                    .get::<Option<i64>>(field)?
                    .map(|index| index.to_string()),
            );
        }
        arguments.extend(
            constraint
                .get::<Option<Record>>("VT")?
                .map(|ty| ty.name().to_owned()),
        );
        let class = constraint
            .superclasses()
            .last()
            .context("a constraint has a class")?;
        constraints.push(format!("{}<{}>", class.name(), arguments.join(",")));
    }
    let (results, operands): (i64, i64) = (profile.get("NumResults")?, profile.get("NumOperands")?);
    Ok(format!("{results} {operands} {}", constraints.join(";")))
}
