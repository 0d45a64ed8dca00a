//! The output of `--gen-rust` works wherever a crate puts it, and with every later runtime.

use anyhow::Result;
use tdgen::Config;
use tdgen_tests::{Scratch, generate};

const SPEC: &str = include_str!("../released/format1.td");

/// Calls each verifier of the code at the path `toy`.
const CALLS: &str = r#"
fn main() {
    use toy::{intrinsics, modifiers, nodes};
    let call = intrinsics::Intrinsic::ToySleep.verify([], [intrinsics::Operand::int(32, 9)]);
    let node = nodes::Node::Neg.verify([], [], false);
    let instruction = "div.fast.exact".parse::<modifiers::Instruction>().unwrap().verify();
    println!("{}\n{}\n{}", call.unwrap_err(), node.unwrap_err(), instruction.unwrap_err());
}
"#;

fn code() -> Result<String> {
    Ok(generate(&Config::new().deny_warnings(true), SPEC)?
        .code()
        .to_owned())
}

#[track_caller]
fn assert_works(scratch: &Scratch, placement: &str) -> Result<()> {
    let printed = scratch.run(&["#![deny(warnings)]", placement, CALLS].join("\n"))?;
    for message in [
        "immarg value 9 out of range [1, 9)",
        "invalid number of results; expected 1, got 0",
        "speed costs precision",
    ] {
        assert!(printed.contains(message), "{printed}");
    }
    Ok(())
}

#[test]
fn as_the_root_of_a_crate() -> Result<()> {
    let (scratch, code) = (Scratch::new()?, code()?);
    scratch.library(&code)?;
    scratch.rustdoc(&code)?;
    assert_works(&scratch, "use generated as toy;")
}

#[test]
fn as_a_module_in_an_older_edition() -> Result<()> {
    for edition in ["2018", "2021"] {
        let scratch = Scratch::new()?.edition(edition);
        scratch.write("toy.rs", &code()?)?;
        assert_works(&scratch, "mod toy;")?;
    }
    Ok(())
}

#[test]
fn through_include_beside_names_that_could_hide_others() -> Result<()> {
    let scratch = Scratch::new()?;
    scratch.write("tables.rs", &code()?)?;
    assert_works(
        &scratch,
        r#"mod outer {
            #[allow(dead_code)]
            pub mod toy {
                mod core {}
                mod tdgen_runtime {}
                struct Option;
                struct Result;
                include!("tables.rs");
            }
        }
        use outer::toy;"#,
    )
}

#[test]
fn in_a_strict_crate_without_std_even_if_the_spec_is_empty() -> Result<()> {
    for spec in [SPEC, ""] {
        let header = "//! Tables.\n#![no_std]\n#![forbid(unsafe_code)]\n#![deny(missing_docs)]\n";
        Scratch::new()?.library(&[header, generate(&Config::new(), spec)?.code()].concat())?;
    }
    Ok(())
}

#[test]
fn as_it_was_committed_by_a_user_of_the_first_release() -> Result<()> {
    let scratch = Scratch::new()?;
    scratch.library(include_str!("../released/format1.rs"))?;
    assert_works(&scratch, "use generated as toy;")
}
