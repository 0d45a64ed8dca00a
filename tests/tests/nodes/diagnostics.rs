//! What a spec's author is told of faulty nodes.

use tdgen::{Config, Diagnostic};
use tdgen_tests::generate;

fn spec(defs: &str) -> String {
    format!("include \"tdgen/Nodes.td\"\n{defs}\n")
}

fn warnings(defs: &str) -> Vec<Diagnostic> {
    generate(&Config::new(), &spec(defs))
        .unwrap()
        .warnings()
        .to_vec()
}

fn summary(diagnostic: &Diagnostic) -> String {
    format!(
        "{}: {}",
        diagnostic.location().unwrap().line(),
        diagnostic.message()
    )
}

fn summaries(defs: &str) -> Vec<String> {
    warnings(defs).iter().map(summary).collect()
}

/// One result and three operands.
fn node(constraints: &str) -> String {
    format!(r#"def : SDNode<"T::A", SDTypeProfile<1, 3, [{constraints}]>>;"#)
}

#[test]
fn an_index_past_the_last_operand_is_warned_of() {
    assert_eq!(
        summaries(&node("SDTCisInt<3>, SDTCisSameAs<0, 3>")),
        [""; 0]
    );
    for (constraint, class) in [
        ("SDTCisInt<4>", "SDTCisInt"),
        ("SDTCisEltOfVec<0, 4>", "SDTCisEltOfVec"),
    ] {
        let expected = format!("2: T::A: the index 4 of `{class}` is past the last operand");
        assert_eq!(summaries(&node(constraint)), [expected]);
    }
    assert_eq!(
        summaries(r#"def : SDNode<"T::A", SDTypeProfile<0, -1, [SDTCisInt<4>]>>;"#),
        [""; 0]
    );
}

#[test]
fn a_profile_that_no_types_can_satisfy_is_warned_of() {
    for constraints in [
        "SDTCisFP<0>, SDTCisInt<1>, SDTCisSameAs<0, 1>",
        "SDTCisSameAs<0, 1>, SDTCisSameAs<2, 3>, SDTCisSameAs<1, 3>, SDTCisVT<0, i32>, SDTCisVT<2, i64>",
        "SDTCisPtrTy<0>, SDTCisVec<0>",
        "SDTCisVT<0, OtherVT>, SDTCisInt<0>",
        "SDTCVecEltisVT<0, f32>, SDTCisInt<0>",
        "SDTCVecEltisVT<0, v2i32>",
        "SDTCisOpSmallerThanOp<0, 1>, SDTCisSameAs<0, 1>",
        "SDTCisOpSmallerThanOp<0, 1>, SDTCisVT<1, i1>",
        "SDTCisOpSmallerThanOp<0, 1>, SDTCisInt<0>, SDTCisFP<1>",
        "SDTCisOpSmallerThanOp<0, 1>, SDTCisOpSmallerThanOp<1, 0>, SDTCisSameNumEltsAs<0, 1>",
        "SDTCisOpSmallerThanOp<0, 1>, SDTCisSameSizeAs<0, 1>, SDTCisSameNumEltsAs<0, 1>",
        "SDTCisSubVecOfVec<0, 1>, SDTCisSubVecOfVec<1, 2>, SDTCisSubVecOfVec<2, 0>",
        "SDTCisSubVecOfVec<0, 1>, SDTCisSameSizeAs<0, 1>",
        "SDTCisSubVecOfVec<0, 1>, SDTCisVT<1, v1i32>",
        "SDTCisEltOfVec<0, 1>, SDTCisEltOfVec<1, 2>",
        "SDTCisEltOfVec<0, 3>, SDTCisEltOfVec<1, 3>, SDTCisSameSizeAs<2, 3>, SDTCisInt<0>, SDTCisFP<1>",
        "SDTCisSameNumEltsAs<0, 1>, SDTCisVec<0>, SDTCisPtrTy<1>",
        "SDTCisSameSizeAs<0, 1>, SDTCisVT<0, i8>, SDTCisFP<1>",
        "SDTCisVTSmallerThanOp<0, 1>",
        "SDTCisVTSmallerThanOp<1, 0>, SDTCisInt<1>",
        "SDTCisVTSmallerThanOp<1, 0>, SDTCisVT<0, i1>",
        "SDTCisVT<0, ValueTypeByHwMode<[DefaultMode], [i32]>>, SDTCisFP<0>",
        "SDTCisVT<0, ValueTypeByHwMode<[], []>>",
    ] {
        assert_eq!(
            summaries(&node(constraints)),
            ["2: T::A: no types can satisfy this profile"],
            "{constraints}"
        );
    }
}

#[test]
fn a_profile_that_only_unusual_types_satisfy_is_not() {
    for constraints in [
        "SDTCisSameSizeAs<0, 1>, SDTCisVT<0, f80>, SDTCisPtrTy<1>",
        "SDTCisSameSizeAs<0, 1>, SDTCisVT<0, v3f32>, SDTCVecEltisVT<1, i8>",
        "SDTCisSameSizeAs<0, 1>, SDTCisVT<0, x86amx>, SDTCisFP<1>",
        "SDTCisEltOfVec<0, 1>, SDTCisVT<0, ppcf128>",
        "SDTCisSubVecOfVec<0, 1>, SDTCisSubVecOfVec<1, 2>, SDTCisVT<0, v4096i1>",
        "SDTCisSubVecOfVec<0, 1>, SDTCisSubVecOfVec<1, 2>, SDTCisVT<0, v4i8>, SDTCisVT<2, v6i8>",
        "SDTCisOpSmallerThanOp<0, 1>, SDTCisVT<0, i512>",
        "SDTCisOpSmallerThanOp<0, 1>, SDTCisOpSmallerThanOp<1, 0>",
        "SDTCisOpSmallerThanOp<0, 1>, SDTCisSameSizeAs<0, 1>",
        "SDTCisVTSmallerThanOp<1, 0>, SDTCisVT<1, OtherVT>",
        "SDTCisVT<0, ValueTypeByHwMode<[DefaultMode, M], [i32, f32]>>, SDTCisFP<0>",
    ] {
        assert_eq!(
            summaries(&format!("def M : HwMode; {}", node(constraints))),
            [""; 0],
            "{constraints}"
        );
    }
}

#[test]
fn a_warning_shows_the_node_and_its_profile() {
    let defs = "def P : SDTypeProfile<1, 2, [SDTCisFP<0>, SDTCisInt<2>, SDTCisSameAs<0, 2>, SDTCisInt<1>]>;
        def a : SDNode<\"T::A\", P>;";
    let [warning] = &warnings(defs)[..] else {
        panic!()
    };
    assert_eq!(
        summary(warning),
        "3: T::A: no types can satisfy this profile"
    );
    assert_eq!(
        Vec::from_iter(warning.related().map(|related| related.0.line())),
        [2]
    );
    assert_eq!(
        Vec::from_iter(warning.notes()),
        ["the constraints on the indices 0, 2 cannot all hold"]
    );
    assert!(generate(&Config::new().deny_warnings(true), &spec(defs)).is_err());
}

#[test]
fn records_that_differ_in_more_than_types_are_warned_of() {
    let pair = |second: &str| {
        summaries(&format!(
            "def a : SDNode<\"T::A\", SDTUnaryOp>;\ndef b : SDNode<\"T::A\", {second}"
        ))
    };
    for second in [
        "SDTIntBinOp>;",
        "SDTypeProfile<2, 1, []>>;",
        "SDTypeProfile<1, -1, []>>;",
        "SDTUnaryOp, [SDNPVariadic]>;",
        "SDTUnaryOp, [SDNPInChain]>;",
        "SDTUnaryOp, [SDNPOptInGlue]>;",
        "SDTUnaryOp, [SDNPOutGlue]>;",
        "SDTUnaryOp> { let TSFlags = 1; }",
    ] {
        assert_eq!(
            pair(second),
            ["3: `a` and `b` describe T::A differently"],
            "{second}"
        );
    }
    for second in [
        "SDTFPUnaryOp>;",
        "SDTUnaryOp, [SDNPCommutative, SDNPMemOperand]>;",
    ] {
        assert_eq!(pair(second), [""; 0], "{second}");
    }
}

#[test]
fn what_is_left_out_is_warned_of() {
    assert_eq!(
        summaries(
            "def : SDNode<\"ADD\", SDTNone>;\ndef Mine : SDNodeProperty;\ndef : SDNode<\"T::A\", SDTNone, [Mine]>;"
        ),
        [
            "2: the node \"ADD\" is left out: its opcode needs a namespace and a name",
            "4: T::A: the property `Mine` is unknown, and ignored"
        ]
    );
}

#[test]
fn a_meaningless_node_is_an_error() {
    let counts = |counts: &str| format!(r#"def : SDNode<"T::A", SDTypeProfile<{counts}>>;"#);
    let typed = |ty: &str| format!("def T : {ty}; {}", node("SDTCisVT<0, T>"));
    for (defs, message) in [
        (
            counts("-1, 0, []"),
            "a node can have from 0 to 65535 results, not -1",
        ),
        (
            counts("0, 65536, []"),
            "a node can have from 0 to 65535 operands, not 65536",
        ),
        (
            counts("0, -1, [SDTCisInt<0x7fffffffffffffff>]"),
            "a node can have from 0 to 65535 operands, not 9223372036854775807",
        ),
        (
            node("SDTCisSameAs<0, -1>"),
            "the index -1 of `SDTCisSameAs` is negative",
        ),
        (
            node("SDTypeConstraint<0>"),
            "this kind of type constraint is unknown",
        ),
        (
            typed("VTInt<0>"),
            "`Size` of the type `T` must be from 1 to 4294967295, but is 0",
        ),
        (
            typed("VTVec<2, v2i8>"),
            "the elements of `T` must be integers or floats",
        ),
        (
            typed("ValueTypeByHwMode<[DefaultMode], []>"),
            "`T` needs one type for each mode, but lists 0 for 1",
        ),
        (
            typed("ValueTypeByHwMode<[DefaultMode, DefaultMode], [i8, i8]>"),
            "`T` lists the mode `DefaultMode` twice",
        ),
    ] {
        let errors = generate(&Config::new(), &spec(&defs)).unwrap_err();
        assert_eq!(
            Vec::from_iter(errors.iter().map(summary)),
            [format!("2: {message}")]
        );
    }
}

#[test]
fn an_opcode_that_was_pasted_twice_is_warned_of() {
    let after = |second| {
        summaries(&format!(
            "def add : SDNode<\"T::ADD\", SDTIntBinOp>;\n{second}"
        ))
    };
    for pasted in [
        r#"def : SDNode<"T::ADD", SDTIntBinOp>;"#,
        r#"def fsub : SDNode<"T::ADD", SDTFPBinOp>;"#,
    ] {
        assert_eq!(after(pasted), ["3: T::ADD is already the opcode of `add`"]);
    }
    for alternative in [
        r#"def : SDNode<"T::ADD", SDTFPBinOp>;"#,
        r#"def float_add : SDNode<"T::ADD", SDTFPBinOp>;"#,
    ] {
        assert_eq!(after(alternative), [""; 0]);
    }
}
