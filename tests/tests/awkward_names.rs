//! No choice of names breaks the generated Rust, or how an instruction reads back.
//!
//! `tables/names.rs` does the same for tables.

use std::fmt::Write;

use anyhow::{Context, Result};
use fastrand::Rng;
use tdgen::Config;
use tdgen_tests::{Scratch, generate};

/// They collide with each other, with keywords, with Rust's prelude, and with what is generated.
const NAMES: &str = "name Name from_name ALL all any is index value new Self self type Type TYPE super crate \
    clone into fmt verify written with_a a A format2 targets operands immediates Intrinsic Instruction Node \
    Option Some None Ok Err Result Iterator From Clone Copy Default str bool usize Value Operand Modifier Kind \
    Machine Target TABLE GROUPS NEEDS ParseError a_b aB AB A_b a__b A_B_ALL CacheLevel cache_level CACHE_LEVEL \
    2d 2D 1_ _1 _ __ é É + - slot gate modifier descriptor core tdgen_runtime";

const INCLUDES: &str = r#"include "tdgen/Intrinsics.td" include "tdgen/IntrinsicRules.td"
    include "tdgen/Nodes.td" include "tdgen/Instructions.td"
"#;

fn compile(spec: &str, main: &str) -> Result<String> {
    let (rust, scratch) = (
        generate(&Config::new(), &[INCLUDES, spec].concat())?,
        Scratch::new()?,
    );
    scratch.library(rust.code())?;
    scratch.run(main)
}

fn shuffled(rng: &mut Rng) -> Vec<&'static str> {
    let mut names = Vec::from_iter(NAMES.split_whitespace());
    rng.shuffle(&mut names);
    names
}

#[test]
fn intrinsics_nodes_and_targets_compile_without_a_warning() -> Result<()> {
    for seed in 0..3 {
        let (rng, mut spec) = (&mut Rng::with_seed(seed), String::new());
        for (rank, name) in shuffled(rng).into_iter().enumerate() {
            let values = shuffled(rng).into_iter().take(12).enumerate();
            let values = values.map(|(number, name)| format!("ImmValue<\"{name}\", {number}>"));
            let class = match rng.u8(..6) {
                0 => format!("TargetProcessor<{rank}>"),
                1 => format!("TargetVersion<{rank}>"),
                2 => "HwMode".to_owned(),
                _ => format!("ImmEnum<[{}]>", Vec::from_iter(values).join(", ")),
            };
            if name.chars().all(|c| c.is_alphanumeric() || c == '_') || class.starts_with("Imm") {
                writeln!(spec, "def \"{name}\" : {class};")?;
            }
            writeln!(
                spec,
                "def int_{rank} : Intrinsic<[], [], [], \"llvm.{name}\">;"
            )?;
            writeln!(spec, "def : SDNode<\"All::{name}\", SDTNone>;")?;
            if rng.u8(..3) == 0 || name.eq_ignore_ascii_case("type") {
                writeln!(
                    spec,
                    "def : SDNode<\"{name}::{}\", SDTNone>;",
                    shuffled(rng)[0]
                )?;
            }
        }
        let main = r#"use generated::intrinsics::Intrinsic;
            fn main() { print!("{}", Intrinsic::ALL.iter().filter(|each| each.name().parse() == Ok(**each)).count()) }"#;
        let printed = compile(&spec, main).with_context(|| format!("seed {seed}"))?;
        assert_eq!(printed, NAMES.split_whitespace().count().to_string());
    }
    Ok(())
}

#[test]
fn instructions_compile_without_a_warning() -> Result<()> {
    for seed in 0..4 {
        let (rng, mut spec) = (&mut Rng::with_seed(seed), String::new());
        let (mut groups, mut forms) = (Vec::new(), 0);
        for (number, name) in shuffled(rng).into_iter().enumerate() {
            let def = format!("!cast<ModifierGroup>(\"{name}\")");
            let taken = rng.choose_multiple(groups.clone(), 14).join(", ");
            match rng.u8(..4) {
                0 => writeln!(spec, "def \"{name}\" : ModifierFlag<\"flag{number}\">;")?,
                1 => {
                    forms += 1;
                    writeln!(
                        spec,
                        "def \"{name}\" : Form<\"form{number}\", [{taken}], []>;"
                    )?;
                    continue;
                }
                kind => {
                    let class = if kind == 2 { "Modifier" } else { "Mandatory" };
                    writeln!(spec, "def \"{name}\" : {class}Group<\"a group\">;")?;
                    writeln!(spec, "def : Modifier<{def}, \"word{number}\">;")?;
                }
            }
            groups.push(def);
            if number % 4 == 0 {
                forms += 1;
                writeln!(spec, "def : Mnemonic<\"{name}\", [{taken}]>;")?;
            }
        }
        spec += "def Spellings : ModifierGroup<\"every name\">; def : Mnemonic<\"spell\", [Spellings]>;";
        for (number, name) in shuffled(rng).into_iter().enumerate() {
            writeln!(spec, "def : Modifier<Spellings, \"{name}\">;")?;
            if name.starts_with(|c: char| c.is_ascii_alphabetic()) && number < 30 {
                writeln!(spec, "def register{number} : RegisterType<\"{name}\">;")?;
                writeln!(spec, "def : NamedRegister<\"%{name}\", register{number}>;")?;
            }
        }
        let main =
            r#"fn main() { print!("{}", generated::modifiers::Instruction::names().count()) }"#;
        let printed = compile(&spec, main).with_context(|| format!("seed {seed}"))?;
        assert_eq!(printed, (forms + 1).to_string());
    }
    Ok(())
}

/// Names and modifiers are made of the same few words, so that one text could be several instructions.
#[test]
fn a_printed_instruction_reads_back_as_itself_or_the_spec_is_refused() -> Result<()> {
    const WORDS: [&str; 4] = ["a", "b", "c", "d"];
    let (scratch, mut accepted, mut printed) = (Scratch::new()?, 0, 0);
    let mut texts = vec!["op".to_owned()];
    for length in 0..1 + 4 + 16 + 64 {
        texts.extend(WORDS.map(|word| format!("{}.{word}", texts[length])));
    }
    for seed in 0..150 {
        let rng = &mut Rng::with_seed(seed);
        let mut spec = format!(
            "{INCLUDES} def A : ModifierFlag<\"a\">; def B : ModifierFlag<\"b\">; def G : ModifierGroup<\"g\">;
            def c : Modifier<G, \"c\">; def d : Modifier<G, \"d\">; def R : Role<G, \"r\">; def S : Role<G, \"s\">;"
        );
        for number in 0..rng.usize(2..4) {
            let mut choices = ["A", "Mandatory<B>", "Mandatory<R>", "Only<S, [d]>"];
            rng.shuffle(&mut choices);
            let (name, taken) = (&texts[rng.usize(..9)], choices[..rng.usize(..4)].join(", "));
            // The count of operands tells which form a text is read as.
            let operands = vec!["In<\"x\", IntegerLiteral>"; number + 1].join(", ");
            writeln!(
                spec,
                "def F{number} : Form<\"{name}\", [{taken}], [{operands}]>;"
            )?;
        }
        if generate(&Config::new(), &spec).is_err() {
            continue;
        }
        accepted += 1;
        let path = scratch.write("spec.td", &spec)?;
        let statements = texts
            .iter()
            .flat_map(|text| ["1", "1, 1", "1, 1, 1"].map(|rest| (text, rest)));
        let (operands, queries): (Vec<_>, Vec<_>) = statements
            .map(|(text, rest)| (rest, format!("{text} {rest}")))
            .unzip();
        let answers = tdgen_tests::answers(&path, &[], &queries);
        let legal = answers
            .iter()
            .zip(operands)
            .filter_map(|(answer, operands)| {
                let opcode = answer.strip_prefix("ok ")?.split(' ').next()?;
                Some((answer.clone(), format!("{opcode} {operands}")))
            });
        let (expected, again): (Vec<_>, Vec<_>) = legal.unzip();
        printed += again.len();
        assert_eq!(
            tdgen_tests::answers(&path, &[], &again),
            expected,
            "seed {seed}"
        );
    }
    assert!(
        (30..140).contains(&accepted) && printed > 300,
        "{accepted}, {printed}"
    );
    Ok(())
}
