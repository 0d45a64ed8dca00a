//! The nodes of the committed crate.

use std::collections::BTreeSet;

use tdgen_nvptx::nodes::{ExpectedType, Node, Operand, Position, Property, Type, VerifyError};
use tdgen_tests::{NodeUse, repository};

use crate::{assert_answers, check};

/// A right use of each node, without the namespace.
fn right_uses() -> Vec<String> {
    let mut uses = Vec::new();
    let mut add = |names: &str, shape: &str| {
        uses.extend(names.split(' ').map(|name| format!("{name} {shape}")))
    };
    add("BFI", "(i64, i64, i32, i32) -> (i64)");
    add("PRMT", "(i32, i32, i32, i32) -> (i32)");
    add("MUL_WIDE_SIGNED MUL_WIDE_UNSIGNED", "(i16, i16) -> (i32)");
    add("SHL_CLAMP SRL_CLAMP", "(i64, i32) -> (i64)");
    add("FSHL_CLAMP FSHR_CLAMP", "(i32, i32, i32) -> (i32)");
    add("FCOPYSIGN", "(f64, f64) -> (f64)");
    add(
        "FMAXNUM3 FMINNUM3 FMAXIMUM3 FMINIMUM3",
        "(f32, f32, f32) -> (f32)",
    );
    add("SETP_F16X2", "(v2f16, v2f16, ch) -> (i1, i1)");
    add("SETP_BF16X2", "(v2bf16, v2bf16, ch) -> (i1, i1)");
    add(
        "CVT_E2M1X4_F32X4_RS_SF",
        "(f32, f32, f32, f32, i32, i32) -> (i16)",
    );
    for format in ["E2M3", "E3M2", "E4M3", "E5M2"] {
        add(
            &format!("CVT_{format}X4_F32X4_RS_SF"),
            "(f32, f32, f32, f32, i32, i32) -> (v4i8)",
        );
    }
    add("BUILD_VECTOR", "(i32, i32) -> (i64)");
    add("UNPACK_VECTOR", "(i64) -> (i32, i32)");
    add(
        "CLUSTERLAUNCHCONTROL_QUERY_CANCEL_IS_CANCELED",
        "(i64, i64) -> (i1)",
    );
    for axis in ["X", "Y", "Z"] {
        add(
            &format!("CLUSTERLAUNCHCONTROL_QUERY_CANCEL_GET_FIRST_CTAID_{axis}"),
            "(i64, i64) -> (i32)",
        );
    }
    add("CALL", "(ch, i32, i32, i32, i32, i64, i32) -> (ch)");
    add("CallPrototype", "(ch, i32) -> (ch)");
    add("RET_GLUE", "(ch) -> (ch)");
    add("DeclareScalarParam", "(ch, i32, i32, glue) -> (ch, glue)");
    add(
        "DeclareArrayParam",
        "(ch, i32, i32, i32, glue) -> (ch, glue)",
    );
    add("MoveParam", "(i64) -> (i64)");
    add("ProxyReg", "(ch, v2f16) -> (v2f16)");
    add("DYNAMIC_STACKALLOC", "(ch, i64, i32) -> (i64, ch)");
    add("STACKSAVE", "(ch) -> (i64, ch)");
    add("STACKRESTORE", "(ch, i64) -> (ch)");
    add(
        "ATOMIC_SWAP_B128",
        "(ch, i32, i64, i64) -> (i64, i64, ch) mem",
    );
    add(
        "ATOMIC_CMP_SWAP_B128",
        "(ch, i64, i64, i64, i64, i64) -> (i64, i64, ch) mem",
    );
    add("MLoad", "(ch, i64, i64, i32, i64) -> (v4i8, ch) mem");
    add("LDUV2", "(ch, i64, i32) -> (f64, f64, ch) mem");
    add("LDUV4", "(ch, i64, i32) -> (f16, f16, f16, f16, ch) mem");
    for lanes in [2, 4, 8] {
        let values = "v2f16, ".repeat(lanes);
        add(
            &format!("LoadV{lanes}"),
            &format!("(ch, i64, i64, i32, i64) -> ({values}ch) mem"),
        );
        add(
            &format!("StoreV{lanes}"),
            &format!("(ch, {values}i32, i32) -> (ch) mem"),
        );
    }
    for (sparse, metadata) in [("", ""), ("_SP", "i32, ")] {
        for (scaled, scale) in [("", ""), ("_SCALE_D", "i64, ")] {
            for (memory, a, shift) in [
                ("SHARED", "i64", ""),
                ("TENSOR", "i32", ""),
                ("TENSOR", "i32", "_ASHIFT"),
            ] {
                for group in [1, 2] {
                    let lanes = "i32, ".repeat(4 * group);
                    add(
                        &format!(
                            "TCGEN05_MMA{sparse}_{memory}{scaled}_DISABLE_OUTPUT_LANE_CG{group}{shift}"
                        ),
                        &format!(
                            "(ch, i32, {a}, i64, i32, i1, {metadata}{scale}{lanes}i32, i32) -> (ch) mem"
                        ),
                    );
                }
            }
        }
    }
    uses.iter()
        .map(|query| format!("NVPTXISD::{query}"))
        .collect()
}

fn verify<'a>(used: &NodeUse<'a>) -> Result<(), VerifyError<'a>> {
    let node = Node::from_name(used.name).unwrap();
    node.verify(
        used.results.iter().copied(),
        used.operands.iter().copied(),
        used.has_memory_operand,
    )
}

fn answer(query: &str) -> String {
    let used = NodeUse::parse(query);
    verify(&used).map_or_else(
        |error| format!("error: {error}"),
        |()| format!("ok {}", used.name),
    )
}

#[track_caller]
fn assert_compiled_and_checked(cases: &[(&str, &str)]) {
    let queries: Vec<&str> = cases.iter().map(|case| case.0).collect();
    assert_answers(
        cases,
        &Vec::from_iter(queries.iter().map(|query| answer(query))),
    );
    assert_answers(cases, &check(&repository().join("spec/nvptx.td"), &queries));
}

#[test]
fn a_right_use_of_each_node_is_accepted() {
    let uses = right_uses();
    let names: BTreeSet<&str> = uses
        .iter()
        .map(|query| NodeUse::parse(query).name)
        .collect();
    assert_eq!(names.len(), 71);
    // A user may add nodes to the spec.
    assert!(names.is_subset(&Node::ALL.iter().map(|node| node.name()).collect()));
    assert_compiled_and_checked(&Vec::from_iter(
        uses.iter().map(|query| (query.as_str(), "ok")),
    ));
}

#[test]
fn each_node_rejects_each_damage() {
    let damages: [fn(&mut NodeUse); 6] = [
        |used| used.results.push(Type::I32),
        |used| _ = used.results.pop(),
        |used| used.operands.push(Type::I32.into()),
        |used| _ = used.operands.pop(),
        |used| used.operands[0] = Type::Glue.into(),
        |used| used.has_memory_operand ^= true,
    ];
    for query in right_uses() {
        for damage in damages {
            let mut used = NodeUse::parse(&query);
            damage(&mut used);
            assert_eq!(
                verify(&used).map_err(|error| error.node()),
                Err(used.name),
                "{used:?}"
            );
        }
    }
}

#[test]
fn every_constrained_type_is_checked() {
    let is_free = |name: &str, operand: Option<usize>| {
        name.contains("BUILD_VECTOR")
            || name.contains("QUERY_CANCEL")
            || (name.ends_with("::CALL") && operand == Some(5))
            || (name.ends_with("MLoad") && operand.is_none())
    };
    let wrong = Type::Opaque("wrong");
    for query in right_uses() {
        let right = NodeUse::parse(&query);
        for operand in 0..right.operands.len() {
            let mut used = right.clone();
            used.operands[operand] = wrong.into();
            assert_eq!(
                verify(&used).is_ok(),
                is_free(used.name, Some(operand)),
                "{used:?}"
            );
        }
        let mut used = right.clone();
        used.results[0] = wrong;
        assert_eq!(verify(&used).is_ok(), is_free(used.name, None), "{used:?}");
    }
}

#[test]
#[rustfmt::skip]
fn the_faults_that_llvm_had_are_rejected() {
    let mma = "NVPTXISD::TCGEN05_MMA_SHARED_DISABLE_OUTPUT_LANE_CG1 (ch, i32, i64, i64, i32, i1, i32, i32, i32, i32, i32, i32) -> (ch)";
    assert_compiled_and_checked(&[
        ("NVPTXISD::CallPrototype (ch, i32, glue) -> (ch, glue)", "invalid number of results; expected 1, got 2"),
        ("NVPTXISD::CallPrototype (ch, i32, glue) -> (ch)", "invalid number of operands; expected 2, got 3"),
        (mma, "must have a memory operand, but has none"),
        ("NVPTXISD::ProxyReg (ch, i32) -> (i32, ch)", "invalid number of results; expected 1, got 2"),
        ("NVPTXISD::ProxyReg (i32) -> (i32)", "invalid number of operands; expected 2, got 1"),
    ]);
}

/// LLVM has since removed this node, so it is described here.
#[test]
fn brx_end_with_one_result_too_many_is_rejected() -> anyhow::Result<()> {
    let spec = r#"include "tdgen/Nodes.td"
        def : SDNode<"NVPTXISD::BrxEnd", SDTypeProfile<0, 3, [SDTCisVT<0, OtherVT>, SDTCisInt<1>, SDTCisInt<2>]>,
                     [SDNPHasChain, SDNPInGlue]>;"#;
    let cases = [
        ("NVPTXISD::BrxEnd (ch, ch, i32, i32, glue) -> (ch)", "ok"),
        (
            "NVPTXISD::BrxEnd (ch, ch, i32, i32, glue) -> (ch, glue)",
            "invalid number of results; expected 1, got 2",
        ),
    ];
    let scratch = tdgen_tests::Scratch::new()?;
    scratch.library(tdgen_tests::generate(&tdgen::Config::new(), spec)?.code())?;
    assert_answers(&cases, &scratch.verify_nodes(&cases.map(|case| case.0))?);
    Ok(())
}

#[test]
#[rustfmt::skip]
fn nothing_is_left_unchecked() {
    assert_compiled_and_checked(&[
        ("NVPTXISD::STACKSAVE (ch) -> (i64)", "invalid number of results; expected 2, got 1"),
        ("NVPTXISD::FCOPYSIGN (f32, i64) -> (i32)", "result #0 must have the same type as operand #0 (f32), but has type i32"),
        ("NVPTXISD::PRMT (f32, f32, f32, f32) -> (f32)", "result #0 must have type i32, but has type f32"),
        ("NVPTXISD::RET_GLUE (ch, glue) -> (ch)", "ok"),
        ("NVPTXISD::RET_GLUE (ch, i32) -> (ch)", "operand #1 has invalid type; expected glue, got i32"),
        ("NVPTXISD::UNPACK_VECTOR (v2i32) -> (i32, i32)", "operand #0 must have type i64, but has type v2i32"),
        ("NVPTXISD::StoreV4 (ch, f32, reg:f32, f32, f32, i64, i64) -> (ch) mem", "ok"),
        ("NVPTXISD::StoreV2 (ch, f32, f32, i64, i32) -> (ch) mem", "operand #4 must have the same type as operand #3 (i64), but has type i32"),
        ("NVPTXISD::LoadV2 (ch, i32, i32, i32, i32) -> (f32, i32, ch) mem", "result #1 must have the same type as result #0 (f32), but has type i32"),
    ]);
}

#[test]
fn an_error_holds_its_facts() {
    let operands = [Type::Chain, Type::I64, Type::I64].map(Operand::from);
    let error = Node::DynamicStackalloc
        .verify([Type::I64, Type::Chain], operands, false)
        .unwrap_err();
    let VerifyError::Type {
        node,
        position,
        expected,
        found,
        ..
    } = error
    else {
        panic!("{error}")
    };
    assert_eq!(
        (node, position, expected, found),
        (
            "NVPTXISD::DYNAMIC_STACKALLOC",
            Position::Operand(2),
            ExpectedType::Exactly(Type::I32),
            Type::I64
        )
    );
}

#[test]
fn names_and_opcodes_lead_back_to_their_nodes() {
    assert!(Node::ALL.is_sorted_by_key(|node| node.name()));
    for (opcode, &node) in (519..).zip(Node::ALL) {
        assert_eq!(node.opcode(519), opcode);
        assert_eq!(Node::from_opcode(519, opcode), Some(node));
        assert_eq!(Node::from_name(node.name()), Some(node));
    }
    assert_eq!(Node::from_opcode(519, 518), None);
    assert_eq!(Node::from_opcode(0, Node::ALL.len() as u32), None);
    assert_eq!(Node::from_name("BFI"), None);
}

#[test]
fn a_node_knows_its_properties() {
    assert_eq!(Node::Bfi.name(), "NVPTXISD::BFI");
    assert!(Node::LoadV2.is_memory_opcode() && !Node::Call.is_memory_opcode());
    assert!(Node::ProxyReg.has(Property::InChain) && !Node::ProxyReg.has(Property::OutChain));
}

#[test]
fn a_node_gives_its_counts_and_constraints() {
    use tdgen_nvptx::nodes::{ExpectedType, Node, Type, TypeConstraint};

    let profiles = Vec::from_iter("NVPTXISD::PRMT".parse::<Node>().unwrap().profiles());
    let [profile] = profiles[..] else {
        panic!("{profiles:?}");
    };
    assert_eq!(
        (profile.results, profile.operands, profile.is_open_ended),
        (1, 4, false)
    );
    let result = TypeConstraint::Is(0, ExpectedType::Exactly(Type::I32));
    assert!(profile.constraints.contains(&result));
}
