//! Has `opt` confirm what tdgen holds to be upgraded.

use std::collections::BTreeSet;
use std::fs;

use anyhow::{Context, Result, ensure};
use tdgen::Config;
use tdgen_nvptx::intrinsics::{Intrinsic, TypeKind, TypePattern};
use tdgen_tests::repository;

use super::{Opt, Spec, expect_none, split_list, write_all};

/// Each retired signature of `spec/` must become its replacement.
pub(super) fn retired_names(opt: &Opt) -> Result<()> {
    let records = Config::new().read(repository().join("spec/nvptx.td"))?;
    let names = records
        .defs_of("RetiredIntrinsic")
        .map(|def| def.get("RetiredName"));
    let names: BTreeSet<&str> = names.collect::<Result<_, _>>()?;
    let all: Vec<_> = names.into_iter().flat_map(Intrinsic::retired).collect();
    ensure!(
        all.len() == records.defs_of("RetiredIntrinsic").count(),
        "the generated crate lacks some"
    );
    let modules = all.iter().map(|retired| {
        let signature = retired.signature();
        // The spaces differ, so that a cast between them stays.
        let result = signature
            .results()
            .next()
            .map_or("void".into(), |ty| example(ty, "ptr addrspace(1)"));
        let suffix = if signature.overload_count() > 0 {
            ".p0"
        } else {
            ""
        };
        let operands = signature
            .operands()
            .map(|ty| example(ty, "ptr"))
            .enumerate();
        let operands = Vec::from_iter(operands.map(|(index, ty)| format!("{ty} %p{index}")));
        // Flags and alignments are immediates.
        let arguments = operands.iter().map(|each| match each.as_str() {
            "i32 %p1" => "i32 4",
            flag if flag.starts_with("i1 ") => "i1 0",
            other => other,
        });
        let (name, arguments) = (retired.name(), Vec::from_iter(arguments).join(", "));
        format!(
            "define void @f({}) {{\ncall {result} @{name}{suffix}({arguments})\nret void\n}}",
            operands.join(", ")
        )
    });
    let folder = tempfile::tempdir()?;
    let verdicts = opt.read_all(&write_all(folder.path(), modules)?)?;
    let differences = all
        .iter()
        .zip(verdicts)
        .filter_map(|(retired, verdict)| match verdict {
            Ok(text) if text.contains(retired.replacement()) => None,
            Ok(text) | Err(text) => Some(format!("{retired:?}\n{text}")),
        });
    println!("{:>8} retired signatures", all.len());
    expect_none(
        "that opt does not turn into the replacement",
        &Vec::from_iter(differences),
    )
}

fn example(pattern: TypePattern, pointer: &str) -> String {
    match pattern {
        TypePattern::Any(TypeKind::Int) => "i32".to_owned(),
        TypePattern::Any(TypeKind::Float) => "float".to_owned(),
        TypePattern::Any(_) => pointer.to_owned(),
        fixed => fixed.to_string(),
    }
}

/// LLVM must accept a call to each line of `upgrades.ll`, and tdgen must count it as not covered.
pub(super) fn old_declarations(opt: &Opt, llvm: &Spec) -> Result<()> {
    let list = fs::read_to_string(repository().join("generator/src/check/intrinsics/upgrades.ll"))?;
    let declarations: Vec<&str> = list
        .lines()
        .filter_map(|line| line.strip_prefix("declare "))
        .collect();
    let calls = declarations
        .iter()
        .map(|declaration| call(declaration).context("a line is malformed"));
    let calls = calls.collect::<Result<Vec<_>>>()?;
    let folder = tempfile::tempdir()?;
    let module = |call| format!("define void @f() {{\n{call}\nret void\n}}");
    let modules = write_all(folder.path(), calls.iter().map(module))?;
    let findings = llvm.check(&modules)?;
    let mut differences = Vec::new();
    for ((call, module), verdict) in calls.iter().zip(&modules).zip(opt.read_all(&modules)?) {
        if verdict.is_err() || !matches!(findings.of(module), [only] if only.severity == "note") {
            differences.push(format!("{call}\n{}", verdict.err().unwrap_or_default()));
        }
    }
    println!("{:>8} old declarations", calls.len());
    expect_none("that opt refuses, or that tdgen judges", &differences)
}

fn call(declaration: &str) -> Option<String> {
    let (result, rest) = declaration.split_once(" @")?;
    let (name, types) = rest.strip_suffix(')')?.split_once('(')?;
    let operands = split_list(types).into_iter().filter_map(|ty| match ty {
        "..." => None,
        "metadata" => Some("metadata !{}".to_owned()),
        // It may be an alignment.
        "i32" => Some("i32 1".to_owned()),
        _ => Some(format!("{ty} zeroinitializer")),
    });
    let operands = Vec::from_iter(operands).join(", ");
    Some(format!(
        "call {result} ({types}) @{}({operands})",
        name.replace("..", ".")
    ))
}
