//! Compares the intrinsics of `tdgen-nvptx` with those of LLVM's `Intrinsics.td`.
//!
//! LLVM's side is read from `llvm-tblgen --dump-json`, so that no part of tdgen is on both sides.

use std::collections::{BTreeMap, BTreeSet};
use std::process::Command;

use anyhow::{Context, Result, bail, ensure};
use serde_json::Value as Json;
use tdgen_nvptx::intrinsics::{Access, Attribute, Intrinsic, MemoryLocation, Position};
use tdgen_tests::{output, repository};

use crate::tools;

/// All that is compared of one intrinsic, in words that both sides can be put into.
type Facts = BTreeSet<String>;

const LOCATIONS: [MemoryLocation; 3] = [
    MemoryLocation::Operands,
    MemoryLocation::Inaccessible,
    MemoryLocation::Other,
];

pub(super) fn compare_with_llvm() -> Result<()> {
    let include_dir = tools::llvm_include_dir(tools::LLVM)?;
    let dump = output(
        Command::new(tools::llvm_tool("llvm-tblgen")?)
            .args(["--dump-json", "-I"])
            .args([&include_dir, &include_dir.join("llvm/IR/Intrinsics.td")]),
    )?;
    let theirs = Dump(serde_json::from_str(&dump)?).intrinsics()?;
    let (mut same, none) = (0, Facts::new());
    let ours: BTreeMap<String, Facts> = (Intrinsic::ALL.iter())
        .map(|&intrinsic| {
            let theirs = theirs.get(intrinsic.name()).unwrap_or(&none);
            (intrinsic.name().to_owned(), facts(intrinsic, theirs))
        })
        .collect();

    let names: BTreeSet<&String> = ours.keys().chain(theirs.keys()).collect();
    for &name in &names {
        let [ours, theirs] = [&ours, &theirs].map(|table| table.get(name).unwrap_or(&none));
        if ours == theirs {
            same += 1;
        } else {
            println!(
                "  {name}: only ours {:?}, only LLVM's {:?}",
                ours - theirs,
                theirs - ours
            );
        }
    }
    println!(
        "{same} of {} intrinsics have LLVM's name, signature, properties, ranges and builtin",
        names.len()
    );
    ensure!(same == names.len(), "the tables differ");
    Ok(())
}

pub(super) fn compare_records() -> Result<()> {
    let spec = repository().join("spec");
    let root = spec.join("nvptx.td");
    let theirs = output(
        Command::new(tools::llvm_tool("llvm-tblgen")?)
            .arg("-I")
            .arg(repository().join("generator/prelude"))
            .arg("-I")
            .args([&spec, &root]),
    )?;
    let ours = tdgen_tests::tdgen(&[&root.to_string_lossy()], "");
    ensure!(
        ours.stdout == theirs,
        "llvm-tblgen prints other records for the spec"
    );
    println!(
        "llvm-tblgen prints the same {} bytes of records for the spec",
        theirs.len()
    );
    Ok(())
}

/// The spec names more operands than LLVM, so a name is listed only if `theirs` has it. One of
/// LLVM's that the spec lacks or changes still makes a difference.
fn facts(intrinsic: Intrinsic, theirs: &Facts) -> Facts {
    let mut facts = Facts::from([intrinsic.signature().to_string()]);
    facts.extend(intrinsic.clang_builtin().map(str::to_owned));
    facts.extend(
        intrinsic
            .properties()
            .map(|property| format!("{property:?}")),
    );
    facts.extend(LOCATIONS.map(|place| memory(place, intrinsic.memory_effects().at(place))));
    let operands = (0..intrinsic.signature().operands().len()).map(Position::Operand);
    for position in operands.chain([Position::Result(0)]) {
        for fact in intrinsic.attributes(position) {
            let words = attribute(position, fact);
            if !matches!(fact, Attribute::Name(_)) || theirs.contains(&words) {
                facts.insert(words);
            }
        }
    }
    facts
}

fn memory(location: MemoryLocation, access: Access) -> String {
    format!("{location:?} memory: {access:?}")
}

fn attribute(position: Position, attribute: Attribute) -> String {
    format!("{position}: {attribute:?}")
}

struct Dump(Json);

impl Dump {
    fn intrinsics(&self) -> Result<BTreeMap<String, Facts>> {
        let nvvm = self
            .instances("Intrinsic")
            .filter(|record| record["TargetPrefix"] == "nvvm");
        let entry = |record: &Json| {
            let name = match text(&record["LLVMName"]) {
                "" => text(&record["!name"])
                    .replacen("int", "llvm", 1)
                    .replace('_', "."),
                name => name.to_owned(),
            };
            let facts = self.facts(record).with_context(|| name.clone())?;
            Ok((name, facts))
        };
        nvvm.map(entry).collect()
    }

    fn instances(&self, class: &str) -> impl Iterator<Item = &Json> {
        items(&self.0["!instanceof"][class]).map(|name| &self.0[text(name)])
    }

    fn records<'d>(&'d self, list: &'d Json) -> impl Iterator<Item = &'d Json> {
        items(list).map(|reference| &self.0[text(&reference["def"])])
    }

    fn facts(&self, intrinsic: &Json) -> Result<Facts> {
        let types = |field| {
            let types: Vec<String> = self.records(&intrinsic[field]).map(type_name).collect();
            types.join(", ")
        };
        let mut facts = Facts::from([format!(
            "({}) -> ({})",
            types("ParamTypes"),
            types("RetTypes")
        )]);
        facts.extend(intrinsic["ClangBuiltinName"].as_str().map(str::to_owned));

        let mut properties: Vec<&Json> = self.records(&intrinsic["IntrProperties"]).collect();
        if intrinsic["DisableDefaultAttributes"] == 0 {
            let all = self.instances("IntrinsicProperty");
            properties.extend(all.filter(|property| property["IsDefault"] == 1));
        }
        let (mut access, mut locations) = (Access::ReadWrite, &LOCATIONS[..]);
        for property in properties {
            match text(&property["!name"]).trim_start_matches("Intr") {
                "NoMem" => access = Access::None,
                "ReadMem" => access = Access::Read,
                "WriteMem" => access = Access::Write,
                "ArgMemOnly" => locations = &LOCATIONS[..1],
                "InaccessibleMemOnly" => locations = &LOCATIONS[1..2],
                "InaccessibleMemOrArgMemOnly" => locations = &LOCATIONS[..2],
                _ if property["!anonymous"] == true => facts.extend([self.attribute(property)?]),
                flag => facts.extend([flag.to_owned()]),
            }
        }
        // LLVM declares such an intrinsic without a `memory` attribute, lest it be deleted.
        if access == Access::None && facts.contains("HasSideEffects") {
            access = Access::ReadWrite;
        }
        let access_at = |place| {
            if locations.contains(&place) {
                access
            } else {
                Access::None
            }
        };
        facts.extend(LOCATIONS.map(|place| memory(place, access_at(place))));
        Ok(facts)
    }

    fn attribute(&self, property: &Json) -> Result<String> {
        let number = |field: &str| {
            property[field]
                .as_i64()
                .with_context(|| format!("no {field}"))
        };
        let position = match usize::try_from(number("ArgNo")? - 1) {
            Ok(operand) => Position::Operand(operand),
            Err(_) => Position::Result(0),
        };
        let fact = match items(&property["!superclasses"]).last().map_or("", text) {
            "ImmArg" => Attribute::Immediate,
            "NoAlias" => Attribute::NoAlias,
            "NoCapture" => Attribute::NoCapture,
            "NoUndef" => Attribute::NoUndef,
            "ReadOnly" => Attribute::ReadOnly,
            "WriteOnly" => Attribute::WriteOnly,
            "Range" => Attribute::Range {
                lower: number("Lower")?,
                upper: number("Upper")?,
            },
            "ArgInfo" => {
                let mut facts = self.records(&property["Properties"]);
                Attribute::Name(facts.find_map(|fact| fact["Name"].as_str()).unwrap_or(""))
            }
            class => bail!("the comparison does not know the property `{class}`"),
        };
        Ok(attribute(position, fact))
    }
}

/// As a `TypePattern` displays.
fn type_name(record: &Json) -> String {
    if let Some(overload) = record["Number"].as_u64() {
        return format!("#{overload}");
    }
    match text(&record["VT"]["def"]) {
        // LLVM keeps the address space only in the type's encoding.
        "iPTR" => match record["Sig"][1].as_u64() {
            Some(space) => format!("ptr addrspace({space})"),
            None => "ptr".to_owned(),
        },
        name => value_type_name(name),
    }
}

fn value_type_name(name: &str) -> String {
    if let Some(vector) = name.strip_prefix('v') {
        let element = vector.trim_start_matches(|c: char| c.is_ascii_digit());
        let lanes = &vector[..vector.len() - element.len()];
        return format!("<{lanes} x {}>", value_type_name(element));
    }
    let spelled = match name {
        "f16" => "half",
        "bf16" => "bfloat",
        "f32" => "float",
        "f64" => "double",
        "iAny" => "anyint",
        "fAny" => "anyfloat",
        "pAny" => "anyptr",
        "MetadataVT" => "metadata",
        integer => integer,
    };
    spelled.to_owned()
}

fn items(list: &Json) -> impl Iterator<Item = &Json> {
    list.as_array().into_iter().flatten()
}

fn text(value: &Json) -> &str {
    value.as_str().unwrap_or("")
}
