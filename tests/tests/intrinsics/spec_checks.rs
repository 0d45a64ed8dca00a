//! What tdgen says of a faulty spec, and where.

use std::fs;

use anyhow::Result;
use tdgen::Config;
use tdgen_tests::generate;

use crate::data;

#[test]
fn each_fault_is_reported_at_its_def() -> Result<()> {
    let spec = fs::read_to_string(data("broken.td"))?;
    let comments = spec.lines().enumerate().filter_map(|(index, line)| {
        // The index of a comment is the number of the line above it.
        Some(format!("{index}: {}", line.strip_prefix("//^ ")?))
    });

    let diagnostics = generate(&Config::new(), &spec).unwrap_err();
    let mut found: Vec<_> = diagnostics
        .iter()
        .map(|each| (each.location().unwrap().line(), each))
        .collect();
    found.sort_by_key(|&(line, _)| line);
    let found = found
        .iter()
        .map(|(line, each)| format!("{line}: {:?}: {}", each.severity(), each.message()));
    assert_eq!(
        found.collect::<Vec<_>>().join("\n"),
        comments.collect::<Vec<_>>().join("\n")
    );
    Ok(())
}

#[test]
fn a_prefix_selects_intrinsics_and_must_select_some() -> Result<()> {
    let spec = fs::read_to_string(data("toy.td"))?;
    let selected = generate(&Config::new().intrinsic_prefix("toy"), &spec)?;
    assert!(selected.code().contains("\"llvm.toy.load\"") && !selected.code().contains("llvm.nop"));

    let diagnostics = generate(&Config::new().intrinsic_prefix("tox"), &spec).unwrap_err();
    let error = diagnostics.iter().next().unwrap();
    assert_eq!(
        (error.message(), error.help()),
        (
            "no intrinsic has the prefix `tox`",
            Some("did you mean `toy`?")
        )
    );
    Ok(())
}

#[test]
fn every_prefix_that_is_given_is_taken() {
    let spec = r#"include "tdgen/Intrinsics.td"
        let TargetPrefix = "a" in def int_a_x : Intrinsic<[]>;
        let TargetPrefix = "b" in def int_b_x : Intrinsic<[]>;
        def int_x : Intrinsic<[]>;"#;
    let taken = |first, second| {
        let flag = "--intrinsic-prefix";
        let rust = tdgen_tests::tdgen(&["--gen-rust", flag, first, flag, second], spec).stdout;
        ["llvm.a.x", "llvm.b.x", "llvm.x"].map(|name| rust.contains(name))
    };
    assert_eq!(taken("a", "b"), [true, true, false]);
    assert_eq!(taken("", "b"), [false, true, true]);
}
