//! The verifier and the generated API, on specs that are not NVPTX's.

use std::fs;
use std::path::PathBuf;

use anyhow::Result;
use tdgen::Config;
use tdgen_tests::{Scratch, generate, repository, tdgen};

use crate::{assert_answers, check};

fn spec() -> PathBuf {
    repository().join("tests/specs/nodes.td")
}

#[test]
fn compiled_code_and_check_give_the_verdicts_in_the_spec() -> Result<()> {
    let text = fs::read_to_string(spec())?;
    let lines = text.lines().filter_map(|line| line.strip_prefix("//? "));
    let cases: Vec<(&str, &str)> = lines.map(|line| line.split_once(" => ").unwrap()).collect();
    let queries: Vec<&str> = cases.iter().map(|case| case.0).collect();
    assert!(cases.len() > 80);
    assert_answers(&cases, &check(&spec(), &queries));

    let scratch = Scratch::new()?;
    let rust = generate(&Config::new().deny_warnings(true), &text)?;
    scratch.library(rust.code())?;
    assert_answers(&cases, &scratch.verify_nodes(&queries)?);

    let facts = scratch.run(
        r#"use generated::nodes::Node;
        fn main() {
            for node in [Node::Strict, Node::Either] {
                let properties = Vec::from_iter(node.properties());
                println!("{node} {} {:#x} {properties:?}", node.is_strict_fp_opcode(), node.target_flags());
            }
        }"#,
    )?;
    assert_eq!(
        facts,
        "T::STRICT true 0x80000005 [InChain, OutChain, Associative, StrictFp]\nT::EITHER false 0x0 [MayLoad]\n"
    );

    let page = fs::read_to_string(scratch.rustdoc(rust.code())?.join("nodes/enum.Node.html"))?;
    assert!(page.contains("<p>Adds &lt;b&gt;[x]&lt;/b&gt;.</p>\n<p>panic!()</p>"));
    assert!(page.contains("<code>T::CALL (ch, _, .., glue?) -&gt; (ch)</code>"));
    Ok(())
}

const NAMESPACES: &str = r#"include "tdgen/Nodes.td"
    def : SDNode<"ISD::ADD", SDTIntBinOp>;
    def : SDNode<"AISD::ADD", SDTFPBinOp>;
    def : SDNode<"type::self", SDTNone>;
    def : SDNode<"type::ALL", SDTNone>;
    def : SDNode<"u32::a \"b\"::c", SDTNone>;"#;

#[test]
fn each_namespace_but_isd_gets_a_module() -> Result<()> {
    let scratch = Scratch::new()?;
    let rust = generate(&Config::new(), NAMESPACES)?;
    assert!(!rust.code().contains("\"ISD::ADD"));
    scratch.library(rust.code())?;
    let printed = scratch.run(
        r#"use generated::nodes::{self, Type};
        fn main() {
            println!("{:?} {:?}", nodes::type_::Node::ALL, nodes::u32::Node::ALL);
            print!("{:?}", nodes::aisd::Node::Add.verify([Type::F32], [Type::F32.into(); 2], false));
        }"#,
    )?;
    assert_eq!(printed, "[type::ALL, type::self] [u32::a \"b\"::c]\nOk(())");
    Ok(())
}

#[test]
fn every_namespace_that_is_given_is_taken() -> Result<()> {
    let config = Config::new()
        .sdnode_namespace("ISD")
        .sdnode_namespace("type");
    let rust = generate(&config, NAMESPACES)?;
    let taken = ["\"ISD::ADD", "\"type::ALL", "\"u32::a"].map(|name| rust.code().contains(name));
    assert_eq!(taken, [true, true, false]);
    Ok(())
}

#[test]
fn one_namespace_can_be_chosen() -> Result<()> {
    let scratch = Scratch::new()?;
    scratch.library(generate(&Config::new().sdnode_namespace("ISD"), NAMESPACES)?.code())?;
    assert_eq!(
        scratch.run(r#"fn main() { print!("{:?}", generated::nodes::Node::ALL) }"#)?,
        "[ISD::ADD]"
    );

    let rust = generate(&Config::new().sdnode_namespace("AIDS"), NAMESPACES)?;
    let warnings: Vec<_> = rust
        .warnings()
        .iter()
        .map(|warning| (warning.message(), warning.help()))
        .collect();
    assert_eq!(
        warnings,
        [(
            "no node is in the namespace `AIDS`",
            Some("did you mean `AISD`?")
        )]
    );
    Ok(())
}

#[test]
fn check_explains_a_query_that_it_cannot_answer() {
    let cases = [
        ("T::SAME", "expected the operands in brackets"),
        ("T::SAME (ch, i8", "expected the operands in brackets"),
        ("T::SAME (ch, i8)", "expected `->` after the operands"),
        ("T::SAME (ch, i8) -> i8", "expected the results in brackets"),
        ("() -> ()", "expected the name of a node"),
        (
            "T::SAEM () -> ()",
            "unknown node `T::SAEM`; did you mean `T::SAME`?",
        ),
        (
            "SAME () -> ()",
            "unknown node `SAME`; did you mean `T::SAME`?",
        ),
        (
            "ISD::ADD () -> ()",
            "ask for it with `--sdnode-namespace ISD`",
        ),
        ("T::SAME (ch, ) -> ()", "but found nothing"),
        ("T::SAME (ch, i0) -> ()", "but found `i0`"),
        ("T::SAME (ch, iPTR) -> ()", "but found `iPTR`"),
        ("T::SAME (ch, Word) -> ()", "but found `Word`"),
        ("T::SAME () -> (reg:i32)", "but found `reg:i32`"),
        ("T::SAME (imm:i8) -> ()", "unknown operand `imm:i8`"),
        ("T::SAME () -> () mem mem", "unexpected `mem`"),
        (
            "T::SAME () -> () mode=Wid",
            "unknown hardware mode `Wid`; the spec has DefaultMode, Wide, Other",
        ),
        ("T::SAME () -> () ptr=0", "`ptr=0` needs a width in bits"),
    ];
    for ((query, message), answer) in cases.iter().zip(check(&spec(), &cases.map(|case| case.0))) {
        assert!(
            answer.starts_with("error: ") && answer.contains(message),
            "{query}: {answer}"
        );
    }
}

#[test]
fn check_takes_any_spacing_and_the_names_in_the_spec() {
    let queries = [
        "T::SAME(OtherVT,untyped)->(Untyped,Other)",
        "T::CARRIES ( vt: i8 ) -> ( i16 )",
    ];
    assert_eq!(check(&spec(), &queries), ["ok T::SAME", "ok T::CARRIES"]);
}

#[test]
fn check_says_when_a_node_has_other_forms() {
    let run = tdgen(
        &[
            "check",
            spec().to_str().unwrap(),
            "T::EITHER (f32) -> (f32)",
        ],
        "",
    );
    assert!(
        run.stdout
            .ends_with("but has type f32 (in the nearest of its 2 forms)\n"),
        "{}",
        run.stdout
    );
}
