//! Roles, forms and operands, on an instruction set that is not PTX.

use std::fs;

use anyhow::Result;
use tdgen::Config;
use tdgen_tests::{Scratch, answers, assert_answers, generate, repository};

const SPEC: &str = "tests/specs/vector_unit.td";

#[test]
fn roles_are_filled_in_the_order_of_the_text() {
    let transcript = "
        convert.real.word fpr, 7
        ok convert.real.word fpr, 7
        convert.word.even.real gpr, 1.5f32
        ok convert.even.word.real gpr, 1.5f32
        convert.word.real
        error: .word.real needs a rounding mode: a real need not be whole
        convert.real.byte
        error: .real.byte is not a form of convert: a conversion goes through a word; use .word in place of .byte
        convert.word.word.word
        error: convert has no place for .word after the modifiers before it
        convert.word
        error: convert needs the source type
        convert.word.byte gpr, 256
        error: the operand `a` must be a .gpr register or an integer that is in [0, 256), not the integer 256
        convert.word.byte fpr, 1
        error: the operand `d` must be a .gpr register, not a .fpr register
        convert.word.byte gpr
        error: convert takes `d, a` here, not 1 operand";
    assert_answers(SPEC, &[], transcript);
}

#[test]
fn the_modifiers_choose_the_form() {
    let transcript = "
        add.sat.word gpr, $zero, -1;
        ok add.sat.word gpr, $zero, -1
        add.real.even fpr, fpr, 1.5
        ok add.even.real fpr, fpr, 1.5
        add.real.even fpr, fpr, gpr
        error: the operand `b` must be a .fpr register or a 32-bit float literal, not a .gpr register
        add.real.down fpr, fpr, fpr, fpr
        error: add takes `d, a, b` here, not 4 operands
        add.real
        error: add needs a rounding mode
        add.sat.real.even
        error: .sat cannot go with .real here: they belong to different forms of add
        add.even.word
        error: .even cannot go with .word here: they belong to different forms of add
        add.wordy
        error: add does not take .wordy; did you mean `.word`?
        add.sat
        error: add needs an element type";
    assert_answers(SPEC, &[], transcript);
}

#[test]
fn operands_follow_from_the_modifiers() {
    let transcript = "
        compare flag|_, gpr.b3
        ok compare flag|_, gpr.b3
        compare.byte flag, gpr.b4
        error: the operand `a` must be a .gpr register or a .gpr register with the suffix .b[0-3] or .low, not `gpr.b4`
        compare _|flag, gpr.low
        error: the operand `p` must be a .flag register or a pair (a .flag register | a .flag register or `_`), not `_|flag`
        lanes.gather.x70.left.all {70 x gpr}, [gpr-64]
        ok lanes.gather.all.left.x70 {70 x gpr}, [gpr-64]
        lanes.gather.x70.left
        error: lanes.gather needs .all
        lanes.gather.all.left.x300
        error: .left.x300 is not a form of lanes.gather: each bank has its ports; use .x1, .x2 or .x70 in place of .x300
        lanes.gather.all.left.x2 {gpr, fpr}, [gpr]
        error: the operand `d` must be a vector of 2 (each a .gpr register), not `{gpr, fpr}`
        lanes.gather.all.left.x1 {gpr}, [data+6]
        error: the operand `address` must be an address [a base or a base plus an integer that is in [-64, 64) and a multiple of 4 (words are aligned)], not `[data+6]`
        lanes.gather.all.ahead.left.x1 {gpr}, [data]
        error: lanes.gather takes `d, address, stride` here, not 2 operands
        lanes.gather.all.ahead.left.x1 {gpr}, [data], 2
        error: the operand `stride` must be 4 or 8, not the integer 2
        lanes.spread::wide.x9 {_, gpr}, [data, $position]
        ok lanes.spread::wide.x9 {_, gpr}, [data, $position]
        lanes.spread::wide.x9 {_, $zero}, $zero
        error: the operand `a` must be a vector of 2 (each a .gpr register, a named register of a fitting type or `_`) that holds a .gpr register, not `{_, $zero}`
        lanes.spread::wide.x9 {2 x gpr}, {gpr, 1}
        ok lanes.spread::wide.x9 {2 x gpr}, {gpr, 1}
        lanes.spread::wide.x9 {2 x gpr}, {1, gpr}
        error: the operand `place` must be an address [a variable; a vector of 2 (each a named register of a fitting type)], `$zero` or a vector {a .gpr register; an integer}, not `{1, gpr}`
        lanes.x9
        error: unknown instruction `lanes`; see lanes.gather, lanes.spread::wide
        jump label, !flag
        ok jump label, !flag
        jump gpr, (gpr, fpr)
        ok jump gpr, (gpr, fpr)
        jump gpr, ()
        ok jump gpr, ()
        jump label, (gpr)
        error: the operand `test` must be a .flag register or `!` before a .flag register, not `(gpr)`";
    assert_answers(SPEC, &[], transcript);
}

#[test]
fn words_that_the_assembler_passes_over_are_dropped() {
    let transcript = "
        add.legacy.word.down.legacy
        ok add.word
        add.down.real
        ok add.down.real
        add.legacy.down.real
        error: add does not take .legacy
        add.sat.word.sat
        ok add.sat.word
        add.even.real.even
        ok add.even.real
        add.down.real.even
        error: .down cannot go with .even: both are of the group Rounding";
    assert_answers(SPEC, &[], transcript);
}

#[test]
fn some_words_are_dropped_only_under_conditions() {
    let transcript = "
        convert.real.word.exact.byte
        ok convert.real.word
        convert.word.byte.byte
        ok convert.word.byte
        convert.real.exact.word
        error: convert does not take .exact
        convert.real.word.exact.even
        error: convert does not take .exact
        add.word.exact
        error: add does not take .exact";
    assert_answers(SPEC, &[], transcript);
}

#[test]
fn a_malformed_operand_is_named() {
    let transcript = "
        jump lable
        error: unknown operand `lable`; did you mean `label`?
        jump [gpr
        error: expected a comma or `]` at the end
        jump r1
        error: unknown operand `r1`; write a register as its type: gpr, fpr, flag";
    assert_answers(SPEC, &[], transcript);
}

#[test]
fn operands_have_needs_of_the_target() {
    let transcript = "
        add.word gpr, gpr, $zero
        ok add.word gpr, gpr, $zero
        add.word gpr, gpr, $clock
        error: `$clock` as the operand `b` needs heron or later
        add.real.even fpr, fpr, fpr, fpr
        error: a .fpr register as the operand `c` needs heron or later: wren has two ports
        lanes.gather.all.left.x1
        error: lanes.gather needs heron or later
        jump label, flag
        error: a .flag register as the operand `test` needs rev2 or later
        convert.byte.word
        error: .byte needs rev2 or later
        convert.word.byte
        error: .byte needs rev2 or later";
    assert_answers(SPEC, &["--target", "wren,rev1"], transcript);
}

#[test]
fn a_dropped_hint_takes_its_operand_along() {
    let transcript = "
        lanes.gather.all.ahead.right.x300 {300 x gpr}, [data], 4
        ok lanes.gather.all.right.x300 {300 x gpr}, [data] (dropped .ahead: a whole row leaves nothing to read ahead, and its stride operand is removed with it)";
    assert_answers(SPEC, &["--legalize"], transcript);
}

#[test]
fn no_operand_is_too_deep_or_too_long_to_refuse() {
    let queries = [
        format!("jump {}", "[".repeat(100_000)),
        format!("jump {}gpr{}", "{60000 x ".repeat(3), "}".repeat(3)),
        format!("jump {}gpr", "gpr, ".repeat(10_000)),
        "jump é|".to_owned(),
    ];
    let expected = [
        "error: an operand is nested more than 8 deep",
        "error: a vector has more than 65536 elements",
        "error: jump takes `target`, `target, test` or `callee, arguments` here, not 10001 operands",
        "error: unknown operand `é`; write a register as its type: gpr, fpr, flag",
    ];
    assert_eq!(answers(&repository().join(SPEC), &[], &queries), expected);
}

#[test]
fn the_generated_code_serves_a_compiler() -> Result<()> {
    let spec = fs::read_to_string(repository().join(SPEC))?;
    let rust = generate(&Config::new().deny_warnings(true), &spec)?;
    let scratch = Scratch::new()?;
    scratch.library(rust.code())?;
    let error_size = scratch.run(include_str!("../../specs/vector_unit_driver.rs"))?;
    // From this size on, clippy warns of every function of a user's that returns the error.
    assert!(error_size.trim().parse::<usize>()? < 128, "{error_size}");

    scratch.clippy(rust.code())?;
    let pages = scratch.rustdoc(rust.code())?;
    let page = fs::read_to_string(pages.join("modifiers/struct.Gather.html"))?;
    for text in [
        "lanes.gather.all{.ahead}.Bank.Lanes d, address, {stride}",
        "a vector of 1",
        "heron or later",
    ] {
        assert!(page.contains(text), "{text}");
    }
    Ok(())
}
