//! An instruction set that is not PTX, checked in full against a second statement of its rules.

use std::fs;

use anyhow::Result;
use tdgen::Config;
use tdgen_tests::{Scratch, answers, assert_answers, generate, repository};

use crate::{best_repair, canonical, forms};

const SPEC: &str = "tests/specs/dsp.td";
const HINTS: &[&str] = &["keep", "once", "burst", "ahead"];

fn all_forms() -> Vec<Vec<&'static str>> {
    let (banks, reuse) = (&["", "x", "y", "rom"], &["", "keep", "once"]);
    let (pair, sat, widths) = (&["", "pair"], &["", "sat"], &["byte", "half", "word"]);
    [
        forms(&[
            &["fetch"],
            banks,
            reuse,
            &["", "burst"],
            &["", "ahead"],
            pair,
            widths,
        ]),
        forms(&[&["put"], banks, reuse, pair, sat, widths]),
        forms(&[&["acc.mul"], &["", "even", "down"], sat, pair, widths]),
        forms(&[&["idle"]]),
    ]
    .concat()
}

fn is_legal(form: &[&str], processor: &str, version: &str) -> bool {
    let has = |word| form.contains(&word);
    let (reuse, full_bus) = (has("keep") || has("once"), has("pair") && has("word"));
    let fits_bus = !full_bus || has("x") || has("y") || has("rom");
    match form[0] {
        "fetch" => {
            fits_bus
                && !(has("burst") && (reuse || processor == "wren" || version == "rev1"))
                && !(has("rom") && (has("burst") || full_bus || processor == "heron"))
                && (!has("ahead") || has("once") || has("burst"))
        }
        "put" => fits_bus && !has("rom") && !(has("sat") && has("word")),
        "acc.mul" => {
            (!has("even") || has("word") || has("half") && has("sat"))
                && (!has("down") || has("word") && !has("sat") && version != "rev3")
                && (!full_bus
                    || matches!(
                        (processor, version),
                        ("finchx", "rev2" | "rev3") | ("heron", "rev3")
                    ))
        }
        _ => processor != "wren",
    }
}

#[test]
fn every_form_on_every_target_is_verified_and_repaired() -> Result<()> {
    let spec = repository().join(SPEC);
    let all = all_forms();
    let queries: Vec<String> = all.iter().map(|form| form.join(".")).collect();
    let mut targets = forms(&[
        &["wren", "finch", "finchx", "heron"],
        &["rev1", "rev2", "rev3"],
    ]);
    targets.retain(|target| *target != ["finchx", "rev1"]);
    let names: Vec<String> = targets.iter().map(|target| target.join(",")).collect();

    let mut transcript = Vec::new();
    for (target, name) in targets.iter().zip(&names) {
        let is_legal = |form: &[&str]| is_legal(form, target[0], target[1]);
        let verified = answers(&spec, &["--target", name], &queries);
        let repaired = answers(&spec, &["--target", name, "--legalize"], &queries);
        for (index, (form, query)) in all.iter().zip(&queries).enumerate() {
            assert_eq!(
                canonical(&verified[index]),
                is_legal(form).then_some(&**query),
                "{query} on {name}"
            );
            let best = best_repair(form, HINTS, is_legal).map(|form| form.join("."));
            assert_eq!(
                canonical(&repaired[index]),
                best.as_deref(),
                "{query} on {name}"
            );
        }
        transcript.extend([verified, repaired].concat());
    }

    let scratch = Scratch::new()?;
    let config = Config::new().deny_warnings(true);
    scratch.library(generate(&config, &fs::read_to_string(spec)?)?.code())?;
    scratch.write("queries.txt", &queries.join("\n"))?;
    scratch.write("targets.txt", &names.join("\n"))?;
    let compiled = scratch.run(include_str!("../../specs/dsp_driver.rs"))?;
    assert_eq!(compiled.lines().collect::<Vec<_>>(), transcript);
    Ok(())
}

#[test]
fn each_kind_of_rule_has_its_message() {
    let transcript = "
        fetch.once.burst.byte
        error: .once cannot go with .burst: a burst bypasses the cache
        fetch.rom.pair.word
        error: .rom cannot go with .pair.word: the ROM has a narrow port
        fetch.ahead.byte
        error: .ahead needs a reuse hint or .burst: reading ahead needs somewhere to put the data
        put.pair.word
        error: .pair without a memory bank needs .byte or .half: the unified space has half a bus
        put.rom.word
        error: put does not take .rom
        acc.mul.even.half
        error: .even.half without .sat is not a form of acc.mul: the multiplier has no such mode; use .word in place of .half
        acc.mul.word.sat.even
        ok acc.mul.even.sat.word";
    assert_answers(SPEC, &[], transcript);
}

#[test]
fn a_target_is_told_what_it_lacks() {
    let transcript = "
        idle
        error: idle needs finch or later
        fetch.burst.byte
        error: .burst needs finch or later with rev2 or later
        acc.mul.down.pair.word
        error: .pair.word needs finchx with rev2 or later, or heron or later with rev3 or later; .down needs rev2 or earlier";
    assert_answers(SPEC, &["--target", "rev3,wren"], transcript);
    let transcript = "
        fetch.rom.byte
        error: .rom needs finchx or earlier: later processors boot from flash";
    assert_answers(SPEC, &["--target", "heron"], transcript);
}

#[test]
fn the_fewest_hints_come_before_the_order_of_preference() {
    let transcript = "
        fetch.keep.burst.byte
        ok fetch.keep.byte (dropped .burst: a burst bypasses the cache)
        fetch.keep.burst.ahead.byte
        ok fetch.burst.ahead.byte (dropped .keep: a burst bypasses the cache)
        fetch.rom.burst.ahead.byte
        ok fetch.rom.byte (dropped .burst: the ROM has a narrow port; dropped .ahead: reading ahead needs somewhere to put the data, and its stride operand is removed with it)
        fetch.rom.keep.burst.pair.word
        error: .rom cannot go with .pair.word: the ROM has a narrow port";
    assert_answers(SPEC, &["--legalize"], transcript);
}

#[test]
fn rustdoc_lists_the_rules() -> Result<()> {
    let source = generate(
        &Config::new(),
        &fs::read_to_string(repository().join(SPEC))?,
    )?;
    let scratch = Scratch::new()?;
    scratch.clippy(source.code())?;
    let pages = scratch.rustdoc(source.code())?;
    let page = fs::read_to_string(pages.join("modifiers/struct.AccMul.html"))?;
    for part in [
        "Multiplies and accumulates.",
        "<td><code>.even</code> or <code>.down</code></td>",
        "<code>.down</code> <strong>needs</strong> rev2 or earlier",
        "the full bus: <code>.pair</code> and <code>.word</code>",
    ] {
        assert!(page.contains(part), "{part} is not in {page}");
    }
    Ok(())
}

#[test]
fn hostile_names_and_texts_still_compile() -> Result<()> {
    let spec = r#"
        include "tdgen/Modifiers.td"
        def ALL : TargetProcessor<1>;
        def "1" : TargetVersion<1>;
        foreach name = ["Option", "Some", "None", "Ok", "Result", "Instruction", "VerifyError", "Self",
                        "GROUPS", "format1", "u8", "values", "value", "self"] in {
          def name : MandatoryGroup<"*/ \" [link] <b> " # name>;
          def name # "_a" : Modifier<!cast<ModifierGroup>(name), name # "|`">;
        }
        foreach name = ["type", "new", "with_type", "verify"] in
          def name : ModifierFlag<name>, Hint<0>;
        def : Mnemonic<"fn", [Option, Some, None, Ok, Result, Instruction, VerifyError, Self, GROUPS,
                              format1, u8, values, value, self, type, new, with_type, verify],
                       "```\nnot_rust\n```">;
        foreach name = ["name", "option", "n.a.m.e", "INSTRUCTIONS", "+", "err", "from"] in
          def : Mnemonic<name, []>;
        def : Excludes<type, new, "\"); compile_error!(\"{}\n">;
        def : LegalTuples<[Option, verify], [[[Option_a], [verify, Not<verify>]]], "a | b">;
    "#;
    let source = generate(&Config::new(), spec)?;
    let scratch = Scratch::new()?;
    scratch.library(source.code())?;
    scratch.rustdoc(source.code())?;
    Ok(())
}
