//! What LLVM 23 added to the vocabulary, and vocabularies that tdgen does not know.

use std::fs;

use anyhow::Result;
use tdgen::Config;
use tdgen_tests::{Scratch, assert_answers, generate};

const VOCABULARY: &str = include_str!("../../specs/intrinsics/like_llvm_23.td");
const DEFAULTS: &str = "def int_a : Intrinsic<[], [byte, byte, byte],
    [ImmArg<0>, ImmArg<1, DefaultValue<3>>, ImmArg<2, DefaultValue<255>>]>;
    def int_b : Intrinsic<[], [byte], [ImmArg<0, DefaultValue<9>>, Range<0, 4>]>;";

#[track_caller]
fn assert_transcript(defs: &str, flags: &[&str], transcript: &str) {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, [VOCABULARY, defs].concat()).unwrap();
    assert_answers(file.path().to_str().unwrap(), flags, transcript);
}

#[track_caller]
fn the_error(spec: &str) -> String {
    let errors = generate(&Config::new(), spec).unwrap_err();
    let [error] = &Vec::from_iter(errors.iter())[..] else {
        panic!("{errors}");
    };
    assert!(error.location().is_some(), "{errors}");
    error.message().to_owned()
}

#[test]
fn overloads_have_new_kinds_and_numbers() {
    assert_transcript(
        "def int_a : Intrinsic<[], [ints, LLVMVectorOfAnyPointersToElt<0>, one_float, LLVMMatchType<2>]>;
         def int_b : Intrinsic<[LLVMVectorElementType<0>], [pointers, external]>;",
        &[],
        r#"
        call void @llvm.a(<2 x i8> %a, <2 x ptr> %p, half %b, half %c)
        ok llvm.a.v2i8.v2p0.f16
        call void @llvm.a(<2 x i8> %a, <2 x ptr> %p, <2 x half> %b, <2 x half> %c)
        error: llvm.a: operand #2: expected a float, got <2 x half>
        call void @llvm.a(i8 %a, <2 x ptr> %p, half %b, half %c)
        error: llvm.a: operand #0: expected a vector of integers, got i8
        call ptr @llvm.b(<2 x ptr> %p, target("wasm.externref") %r)
        ok llvm.b.v2p0"#,
    );
    let spec =
        "def int_a : Intrinsic<[ints], [LLVMVectorOfAnyPointersToElt<0>, LLVMMatchType<1>]>;";
    assert!(
        the_error(&[VOCABULARY, spec].concat())
            .ends_with("overload #1 depends on another, so no type can depend on it")
    );
}

#[test]
fn narrowing_and_dividing_take_fewer_types() {
    assert_transcript(
        "def int_a : Intrinsic<[], [vector, LLVMTruncatedType<0>]>;
         def int_b : Intrinsic<[], [vector, LLVMOneNthElementsVectorType<0, 2>]>;",
        &[],
        "
        call void @llvm.a(<2 x i16> %a, <2 x i8> %b)
        ok llvm.a.v2i16
        call void @llvm.a(<2 x float> %a, <2 x half> %b)
        error: llvm.a: operand #0: expected an integer or a vector of integers, of at least 2 bits, got <2 x float>; the type of operand #1 follows from it
        call void @llvm.b(<4 x i8> %a, <2 x i8> %b)
        ok llvm.b.v4i8
        call void @llvm.b(<3 x i8> %a, <1 x i8> %b)
        error: llvm.b: operand #0: expected a vector whose length is a multiple of 2, got <3 x i8>; the type of operand #1 follows from it",
    );
}

#[test]
fn a_call_may_leave_out_operands_that_have_defaults() -> Result<()> {
    assert_transcript(
        DEFAULTS,
        &[],
        "
        call void @llvm.a(i8 0)
        ok llvm.a
        call void @llvm.a(i8 0, i8 1)
        ok llvm.a
        call void @llvm.a()
        error: llvm.a: invalid number of operands; expected 3, got 0
        call void @llvm.b()
        error: llvm.b: operand #0: immarg value 9 out of range [0, 4)",
    );
    let scratch = Scratch::new()?;
    scratch.library(generate(&Config::new(), &[VOCABULARY, DEFAULTS].concat())?.code())?;
    let main = r#"use generated::intrinsics::*;
        fn main() {
            let instance = Intrinsic::A.verify([], [Operand::int(8, 0)]).unwrap();
            print!("{:?} {}", [0, 1, 2].map(|it| Intrinsic::A.default_value(it)), instance.operands().count());
        }"#;
    assert_eq!(scratch.run(main)?, "[None, Some(3), Some(255)] 3");
    Ok(())
}

#[test]
fn a_default_that_llvm_refuses_is_an_error() {
    for (rest, message) in [
        (
            "[byte], [ImmArg<0, DefaultValue<-1>>]",
            "the default value -1 is negative",
        ),
        (
            "[byte], [ImmArg<0, DefaultValue<256>>]",
            "256 does not fit in i8",
        ),
        (
            "[byte, byte], [ImmArg<0, DefaultValue<1>>]",
            "and operand #1 has none",
        ),
        (
            "[ints, byte], [ImmArg<1, DefaultValue<1>>]",
            "can have no default values",
        ),
        (
            "[byte], [ImmArg<0, DefaultValue<1>>, ImmArg<0, DefaultValue<2>>]",
            "has two default values",
        ),
    ] {
        let error = the_error(&format!("{VOCABULARY} def int_a : Intrinsic<[], {rest}>;"));
        assert!(error.ends_with(message), "{error}");
    }
}

#[test]
fn target_features_are_a_condition() {
    let defs = r#"def int_a : Intrinsic<[], []>, RequiresTargetFeatures<"p,q|r-2">; def int_b : Intrinsic<[], []>;"#;
    let refusal = "error: llvm.a: not available on this target; needs";
    for (target, answer) in [
        ("+r-2", "ok llvm.a".to_owned()),
        ("+p,+q", "ok llvm.a".to_owned()),
        (
            "+p",
            format!("{refusal} the features p and q, or the feature r-2"),
        ),
    ] {
        let transcript = format!("call void @llvm.a()\n{answer}\ncall void @llvm.b()\nok llvm.b");
        assert_transcript(defs, &["--target", target], &transcript);
    }
    // A back end reads the intrinsics of all the others.
    assert_transcript(
        &format!("include \"tdgen/Features.td\" def own : TargetFeature; {defs}"),
        &["--target", "+own", "--deny-warnings"],
        "call void @llvm.a()\nerror: llvm.a: not available on any target: its features are `p,q|r-2`",
    );
}

#[test]
fn an_unknown_vocabulary_gets_one_error() {
    let many = |rest: &str| {
        format!("foreach i = 0...99 in def int_a#i : Intrinsic<!listsplat(byte, i), {rest}>;")
    };
    let with = |defs: &str, rest: &str| [VOCABULARY, defs, &many(rest)].concat();
    for (spec, what) in [
        (
            with(
                "class LLVMDoubled<int n> : LLVMDependentType<n, 77>;",
                "[ints, LLVMDoubled<0>]",
            ),
            "the class of types `LLVMDoubled` is new to it",
        ),
        (
            with("", "[ints, LLVMMatchType<0>]").replace("OverloadIndex", "Slot"),
            "the class of types `LLVMMatchType` is new to it",
        ),
        (
            with("def odd : LLVMAnyType<3, 1>;", "[odd]"),
            "the type `odd` is new to it",
        ),
        (
            with("def odd : LLVMType<untyped>;", "[odd]"),
            "the type `odd` is new to it",
        ),
        (
            with(
                "def Cache : IntrinsicMemoryLocation;",
                "[], [IntrRead<[Cache]>]",
            ),
            "the memory location `Cache` is new to it",
        ),
        (
            with("", "[byte], [ImmArg<0>]").replace("ArgNo", "Place"),
            "the class `ImmArg` has no field `ArgNo`",
        ),
        (
            "class Intrinsic; def a : Intrinsic; def b : Intrinsic;".to_owned(),
            "the class `Intrinsic` has no field `LLVMName`",
        ),
    ] {
        let expected = format!("tdgen does not know this vocabulary of intrinsics: {what}");
        assert_eq!(the_error(&spec), expected);
    }
}
