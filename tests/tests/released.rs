//! The released API is still there, and what users stored answers every query as it did.

/// That this compiles is the test of the crates' API.
#[rustfmt::skip]
#[allow(warnings, clippy::all)]
#[path = "../released/api.rs"]
mod api;

use std::collections::BTreeSet;
use std::fs;

use anyhow::Result;
use tdgen::Config;
use tdgen_tests::{Scratch, generate, repository, surface};

#[test]
fn the_prelude_and_the_command_lose_nothing() {
    let lost = surface::lost_since(include_str!("../released/api.txt"));
    assert!(lost.is_empty(), "{lost:#?}");
}

#[test]
fn a_loss_is_noticed() {
    let recorded = "include \"tdgen/Targets.td\"\tNot\tNand\nclass Not\ttakes 1\ttakes 0\ntdgen check\t--target=\t--target";
    assert_eq!(
        surface::lost_since(recorded),
        [
            "include \"tdgen/Targets.td\": Nand",
            "class Not: takes 0",
            "tdgen check: --target"
        ]
    );
}

fn assert_answers_as_released(code: &str, is_compared: impl Fn(&&str) -> bool) -> Result<()> {
    let scratch = Scratch::new()?;
    scratch.library(code)?;
    let printed = scratch.run(include_str!("../released/queries.rs"))?;
    let [now, released] = [&printed, include_str!("../released/answers.txt")]
        .map(|text| Vec::from_iter(text.lines().filter(&is_compared)));
    for (now, released) in now.iter().zip(&released) {
        assert_eq!(now, released);
    }
    assert_eq!(now.len(), released.len());
    Ok(())
}

#[test]
fn the_stored_rust() -> Result<()> {
    assert_answers_as_released(include_str!("../released/format1.rs"), |_| true)
}

#[test]
fn fresh_rust_for_the_stored_spec_on_the_targets_that_exist() -> Result<()> {
    let rust = generate(&Config::new(), include_str!("../released/format1.td"))?;
    // With `v1` alone, format 1 took a call that needs `big`, which `v1` does not know.
    let is_corrected = |line: &str| line.starts_with('!') || line.starts_with("[v1] has");
    assert_answers_as_released(rust.code(), |line| !is_corrected(line))
}

/// Each client asserts its answers, and prints a line at its end.
#[test]
fn format_2_as_stored_and_fresh_from_its_specs() -> Result<()> {
    for name in ["features", "operands", "tables"] {
        let folder = repository().join("tests/released/format2");
        let read = |ending| fs::read_to_string(folder.join(format!("{name}{ending}")));
        let (stored, fresh) = (read(".rs")?, generate(&Config::new(), &read(".td")?)?);
        for code in BTreeSet::from([stored.as_str(), fresh.code()]) {
            let scratch = Scratch::new()?;
            scratch.library(code)?;
            assert_eq!(scratch.run(&read("_client.rs")?)?.lines().count(), 1);
        }
    }
    Ok(())
}
