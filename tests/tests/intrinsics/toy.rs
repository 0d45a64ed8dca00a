//! Every class of type, property and rule, in `tdgen check` and in compiled code.

use std::fs;

use anyhow::Result;
use tdgen::Config;
use tdgen_tests::{Scratch, answers, assert_answers, generate};

use crate::data;

const SPEC: &str = "tests/specs/intrinsics/toy.td";

#[test]
fn signatures_are_matched_and_names_mangled() -> Result<()> {
    assert_answers(SPEC, &[], &fs::read_to_string(data("signatures.txt"))?);
    Ok(())
}

#[test]
fn each_rule_holds_on_both_sides() -> Result<()> {
    assert_answers(SPEC, &[], &fs::read_to_string(data("rules.txt"))?);
    Ok(())
}

#[test]
fn a_call_is_read_as_llvm_spells_it() -> Result<()> {
    assert_answers(SPEC, &[], &fs::read_to_string(data("syntax.txt"))?);
    Ok(())
}

#[test]
fn the_example_overlay_tightens_prefetch_and_vsetvli() -> Result<()> {
    let stand_in = data("");
    let flags = ["-I", stand_in.to_str().unwrap()];
    assert_answers(
        "generator/examples/llvm-overlay.td",
        &flags,
        &fs::read_to_string(data("overlay.txt"))?,
    );
    Ok(())
}

#[test]
fn the_example_overlay_gives_aes_its_feature() {
    let stand_in = data("");
    let needs =
        "not available on this target; needs the feature aes without the feature soft-float";
    for (target, answer) in [
        ("+aes", "ok llvm.x86.aesni.aesimc".to_owned()),
        ("-aes", format!("error: llvm.x86.aesni.aesimc: {needs}")),
    ] {
        assert_answers(
            "generator/examples/llvm-overlay.td",
            &["-I", stand_in.to_str().unwrap(), "--target", target],
            &format!("call <2 x i64> @llvm.x86.aesni.aesimc(<2 x i64> %a)\n{answer}"),
        );
    }
}

#[test]
fn a_call_that_is_cut_short_or_nests_without_end_is_an_error() -> Result<()> {
    let transcript = fs::read_to_string(data("syntax.txt"))?;
    let mut queries = Vec::new();
    for call in transcript
        .lines()
        .step_by(2)
        .filter(|call| call.starts_with("call") && !call.ends_with("more"))
    {
        queries.extend(
            call.char_indices()
                .skip("call v".len())
                .map(|(end, _)| call[..end].to_owned()),
        );
    }
    for opening in [
        "{",
        "[1 x ",
        "<{",
        "target(\"a\", ",
        "metadata ",
        "%a { %a ",
        "i32 add (",
    ] {
        queries.push(format!("call void @llvm.any({}", opening.repeat(100_000)));
    }
    for (query, answer) in queries.iter().zip(answers(&data("toy.td"), &[], &queries)) {
        assert!(answer.starts_with("error: "), "{query:.100}: {answer}");
    }
    Ok(())
}

#[test]
fn the_generated_code_answers_every_kind_of_question() -> Result<()> {
    let source = generate(
        &Config::new().deny_warnings(true),
        &fs::read_to_string(data("toy.td"))?,
    )?;
    let scratch = Scratch::new()?;
    scratch.library(source.code())?;
    assert_eq!(
        scratch.run(&fs::read_to_string(data("toy_driver.rs"))?)?,
        "done"
    );

    let page = fs::read_to_string(
        scratch
            .rustdoc(source.code())?
            .join("intrinsics/enum.Intrinsic.html"),
    )?;
    assert!(page.contains("<p>Not `code`, [a link] or &lt;html&gt; */</p>\n<p>panic!()</p>"));
    Ok(())
}
