//! Names that a spec fixes.

use anyhow::Result;
use tdgen::Config;
use tdgen_tests::{Scratch, generate};

const INCLUDES: &str = r#"include "tdgen/Intrinsics.td" include "tdgen/IntrinsicRules.td" include "tdgen/Nodes.td" include "tdgen/RustNames.td""#;

#[test]
fn a_fixed_name_wins_its_collision_in_every_scope() -> Result<()> {
    let spec = r#"
        def int_aB : Intrinsic<[]>;
        def int_a_b : Intrinsic<[]>, RustName<"AB">;
        def far : ImmValue<"far", 2>, RustName<"Remote">;
        def AB : ImmEnum<[ImmValue<"near", 0>, far]>, RustName<"AB">;
        def a_b : ImmEnum<[ImmValue<"near", 0>]>;
        def : RustNameOfValue<"AB", "near", "Local">;
        multiclass Pair { def _lo : SDNode<"Old::LO", SDTNone>; def _other_lo : SDNode<"Old::LO", SDTNone, [SDNPMayLoad]>; }
        defm pair : Pair;
        def : RustNameOf<"pair_other_lo", "Low">;
        def : SDNode<"New::X", SDTNone>;
        def : RustNameOfNamespace<"Old", "">;
        def : RustNameOfNamespace<"New", "fresh">;
        def wide : HwMode, RustName<"Bits64">;
        def p1 : TargetProcessor<1>, RustName<"First">;
        def v1 : TargetVersion<1>, RustName<"_1">;
    "#;
    let rust = generate(
        &Config::new().deny_warnings(true),
        &[INCLUDES, spec].concat(),
    )?;
    let scratch = Scratch::new()?;
    scratch.library(rust.code())?;
    let printed = scratch.run(
        r#"use generated::{intrinsics::{*, immediates::*}, nodes::{Node, HardwareMode, fresh}, targets::*};
        fn main() {
            print!("{:?} ", (Intrinsic::AB, Intrinsic::ALL[1], AB::Local, AB::Remote, A_b::Near));
            print!("{:?}", (Node::Low, fresh::Node::X, HardwareMode::Bits64, Processor::First, Version::_1));
        }"#,
    )?;
    assert_eq!(
        printed,
        "(llvm.a.b, llvm.aB, near, far, near) (Old::LO, New::X, wide, p1, v1)"
    );
    Ok(())
}

#[test]
fn a_bad_one_is_an_error_at_its_def() {
    let base = r#"def int_a : Intrinsic<[]>, RustName<"A">; def int_b : Intrinsic<[]>; def E : ImmEnum<[ImmValue<"near", 0>]>; def : SDNode<"Toy::X", SDTNone>;"#;
    for (overlay, message) in [
        (r#"RustNameOf<"int_c", "C">"#, "no def is named `int_c`"),
        (r#"RustNameOf<"int_b", "B-2">"#, "only ASCII letters"),
        (r#"RustNameOf<"int_b", "É">"#, "only ASCII letters"),
        (r#"RustNameOf<"int_b", "">"#, "no identifier"),
        (r#"RustNameOf<"int_b", "_">"#, "no identifier"),
        (r#"RustNameOf<"int_b", "2B">"#, "no identifier"),
        (r#"RustNameOf<"int_b", "Self">"#, "a keyword"),
        (r#"RustNameOf<"int_b", "name">"#, "a small letter"),
        (r#"RustNameOf<"int_b", "ALL">"#, "the generated code needs"),
        (r#"RustNameOf<"int_b", "A">"#, "another item in its scope"),
        (r#"RustNameOf<"int_a", "B">"#, "fixed twice"),
        (r#"RustNameOf<"int_b", ?>"#, "expected a UTF-8 string"),
        (r#"RustNameOf<"SDTNone", "N">"#, "no generated item takes"),
        (r#"RustNameOfValue<"E", "far", "F">"#, "no value named"),
        (r#"RustNameOfNamespace<"Tyo", "t">"#, "no node is in"),
        (r#"RustNameOfNamespace<"Toy", "mod">"#, "a keyword"),
    ] {
        let spec = format!("{INCLUDES} {base}\ndef : {overlay};");
        let report = generate(&Config::new().deny_warnings(true), &spec).unwrap_err();
        let report = report.to_string();
        assert!(
            report.contains(message) && report.contains("--> spec.td:2:"),
            "{overlay}: {report}"
        );
    }
}
