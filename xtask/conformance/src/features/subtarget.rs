//! One back end's compiled features and processors, against the tables of `--gen-subtarget`.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use tdgen::Config;
use tdgen_tests::{Scratch, output};

use crate::tools::llvm_tool;

/// Prints what [`llvm_lines`] gives. Its arguments are the aliases to try.
const PRINT_LINES: &str = r#"
use generated::targets::{Feature, Processor};

fn sorted(features: impl Iterator<Item = Feature>) -> std::collections::BTreeSet<&'static str> {
    features.map(Feature::name).collect()
}

fn main() {
    for feature in Feature::ALL {
        assert_eq!(Feature::from_name(feature.name()), Some(*feature));
        println!("feature {feature} {:?}", sorted(feature.implies()));
    }
    for processor in Processor::ALL {
        assert_eq!(Processor::from_name(processor.name()), Some(*processor));
        println!("processor {processor} {:?}", sorted(processor.features()));
    }
    for alias in std::env::args().skip(1).filter(|alias| alias.parse::<Processor>().is_ok()) {
        println!("alias {alias}");
    }
}
"#;

/// Tells whether the back end has processors. The judge looks in `adapter` first.
pub(super) fn compare(
    config: Config,
    root: &Path,
    include: &[PathBuf],
    adapter: Option<&Path>,
) -> Result<bool> {
    let name = root.file_stem().unwrap_or_default().display();
    let mut tblgen = Command::new(llvm_tool("llvm-tblgen")?);
    tblgen.arg("--gen-subtarget").arg(root);
    for dir in adapter
        .into_iter()
        .chain(include.iter().map(PathBuf::as_path))
    {
        tblgen.arg("-I").arg(dir);
    }
    let theirs = llvm_lines(&output(&mut tblgen)?).with_context(|| format!("in {name}"))?;
    let of_kind = |kind| {
        theirs
            .iter()
            .filter_map(move |line| line.strip_prefix(kind))
    };

    let config = include.iter().fold(config, Config::include_dir);
    let scratch = Scratch::new()?;
    scratch.library(config.generate_rust(&config.read(root)?)?.code())?;
    let ours = output(Command::new(scratch.program(PRINT_LINES)?).args(of_kind("alias ")))?;
    let ours = BTreeSet::from_iter(ours.lines().map(str::to_owned));

    let differences = Vec::from_iter(ours.symmetric_difference(&theirs));
    let [processors, aliases, features] =
        ["processor ", "alias ", "feature "].map(|kind| of_kind(kind).count());
    println!(
        "{name}: {processors} processors, {aliases} aliases, {features} features; compiles; {} differences",
        differences.len()
    );
    ensure!(differences.is_empty(), "only one side has {differences:#?}");
    Ok(processors > 0)
}

/// A line for each feature and each processor, with all that it implies, and one for each alias.
fn llvm_lines(generated: &str) -> Result<BTreeSet<String>> {
    let rows = |start: &'static str| {
        let rows = generated
            .lines()
            .skip_while(move |line| !line.contains(start));
        rows.skip(1).take_while(|line| !line.starts_with('}'))
    };
    let bits = rows("enum {").filter_map(|line| {
        let (def, bit) = line.trim().trim_end_matches(',').split_once(" = ")?;
        Some((def, bit.parse::<usize>().ok()?))
    });
    let bits = BTreeMap::from_iter(bits);

    // A row is `{ "name", "words", Target::Def, { { { 0x0ULL, .. } } } },`, or for a processor the
    // name, its features and its tuning.
    let mut features = BTreeMap::new();
    for row in rows("FeatureKV[] =") {
        let head = row
            .rsplit_once(", { { {")
            .and_then(|(head, _)| head.rsplit_once("::"));
        let bit = head.and_then(|(_, def)| bits.get(def));
        let bit = bit.with_context(|| format!("cannot read `{row}`"))?;
        features.insert(*bit, (name_in(row)?, first_set_in(row)?));
    }
    let closure = |direct: &[usize]| {
        let (mut names, mut open) = (BTreeSet::new(), direct.to_vec());
        while let Some(bit) = open.pop() {
            // A def without a name has a bit, and no row.
            let Some((name, implied)) = features.get(&bit) else {
                continue;
            };
            open.extend(names.insert(*name).then_some(implied).into_iter().flatten());
        }
        names
    };

    let (mut lines, mut processors) = (BTreeSet::new(), BTreeSet::new());
    for (name, implied) in features.values() {
        lines.insert(format!("feature {name} {:?}", closure(implied)));
    }
    for row in rows("SubTypeKV[] =") {
        let name = name_in(row)?;
        lines.insert(format!(
            "processor {name} {:?}",
            closure(&first_set_in(row)?)
        ));
        processors.insert(name);
    }
    for name in rows("Names[] =").filter_map(|row| name_in(row).ok()) {
        lines.extend((!processors.contains(name)).then(|| format!("alias {name}")));
    }
    Ok(lines)
}

fn name_in(row: &str) -> Result<&str> {
    (row.split('"').nth(1)).with_context(|| format!("no name in `{row}`"))
}

fn first_set_in(row: &str) -> Result<Vec<usize>> {
    let set = row
        .split("{ { {")
        .nth(1)
        .and_then(|rest| rest.split('}').next());
    let set = set.with_context(|| format!("no set in `{row}`"))?;
    let mut bits = Vec::new();
    for (index, word) in set.split_whitespace().enumerate() {
        let word = u64::from_str_radix(word.trim_start_matches("0x").trim_end_matches("ULL,"), 16)?;
        bits.extend(
            (0..64)
                .filter(|bit| word >> bit & 1 == 1)
                .map(|bit| index * 64 + bit),
        );
    }
    Ok(bits)
}
