//! The limits hold after the front end too, and what a spec shares stays shared.

use anyhow::Result;
use tdgen::{Config, Limit};
use tdgen_tests::hostile_specs::{
    doubled_conditions, shared_constraints, shared_faults, shared_rules, shared_values,
    unlike_mnemonics,
};
use tdgen_tests::{Scratch, generate};

#[test]
fn the_model_and_the_emitter_count_against_both_limits() -> Result<()> {
    for spec in [
        unlike_mnemonics(400),
        shared_values(2000),
        shared_faults(400),
        shared_constraints(1000),
    ] {
        for (limit, value, amount, flag) in [
            (Limit::Steps, 5, "5 million steps", "--max-steps"),
            (Limit::Memory, 16, "16 MiB", "--max-memory"),
        ] {
            let config = Config::new().limit(limit, value);
            let records = config.read_source("spec.td", spec.as_str())?;
            let errors = config.generate_rust(&records).unwrap_err();
            let [error] = errors.iter().collect::<Vec<_>>()[..] else {
                panic!("{errors}");
            };
            let message = format!("the spec takes more than {amount} to check and generate");
            assert_eq!(error.message(), message);
            assert!(error.location().is_some() && error.help().unwrap().contains(flag));
        }
    }
    Ok(())
}

#[test]
fn a_back_end_shows_a_hundred_errors_and_counts_the_rest() {
    let errors = generate(&Config::new(), &shared_faults(30)).unwrap_err();
    assert_eq!(errors.iter().count(), 100);
    let notes = Vec::from_iter(errors.iter().last().unwrap().notes());
    assert_eq!(notes, ["800 more errors are not shown"]);
}

/// What the verifiers of `spec` say of each instruction, and the size of its Rust.
fn verdicts(spec: &str, instructions: &[&str]) -> Result<(String, usize)> {
    let (rust, scratch) = (generate(&Config::new(), spec)?, Scratch::new()?);
    scratch.library(rust.code())?;
    let printed = scratch.run(&format!(
        r#"fn main() {{ for text in {instructions:?} {{
            let instruction: generated::modifiers::Instruction = text.parse().unwrap();
            print!("{{}} ", instruction.verify().is_ok());
        }} }}"#
    ))?;
    Ok((printed, rust.code().len()))
}

#[test]
fn a_shared_condition_is_generated_once() -> Result<()> {
    let (printed, size) = verdicts(&doubled_conditions(100), &["op.m0_0.m3_1", "op.m0_1.m3_1"])?;
    assert_eq!(printed, "false true ");
    assert!(size < 150_000, "{size}");
    Ok(())
}

#[test]
fn shared_rules_are_generated_once() -> Result<()> {
    let (printed, size) = verdicts(&shared_rules(50), &["op9.m0_1.m4_0", "op9.m0_0.m4_0"])?;
    assert_eq!(printed, "false true ");
    let one_more_each = generate(&Config::new(), &shared_rules(100))?.code().len();
    assert!(one_more_each < 2 * size, "{size} and {one_more_each}");
    Ok(())
}

#[test]
fn a_condition_may_nest_32_deep() {
    let spec = |depth: usize| {
        let nest = format!("{}A{}", "AllOf<[".repeat(depth), "]>".repeat(depth));
        format!(
            r#"include "tdgen/Modifiers.td" def A : ModifierFlag<"a">; def B : ModifierFlag<"b">;
            def : Mnemonic<"op", [A, B]>; def : Excludes<B, {nest}, "r">;"#
        )
    };
    assert!(generate(&Config::new(), &spec(32)).is_ok());
    let errors = generate(&Config::new(), &spec(33)).unwrap_err();
    assert!(errors.to_string().contains("nested more than 32 deep"));
}
