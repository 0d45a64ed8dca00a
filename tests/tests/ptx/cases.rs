//! What is found, and where.

use anyhow::Result;
use tdgen_ptx::{Finding, check};
use tdgen_tests::ptx;

use crate::{TOUR, kernel};

#[test]
fn each_case_has_its_findings() -> Result<()> {
    let cases = ptx::cases()?;
    assert!(cases.len() > 400);
    let describe = |found: &Finding| {
        format!(
            "{}: {}: {}",
            found.location.line, found.severity, found.message
        )
    };
    let wrong = cases.iter().filter_map(|case| {
        let found = Vec::from_iter(check(&case.module).findings.iter().map(describe));
        let fits = |(found, expected): (&String, &String)| match expected.strip_suffix("...") {
            Some(start) => found.starts_with(start),
            None => found == expected,
        };
        let is_right =
            found.len() == case.findings.len() && found.iter().zip(&case.findings).all(fits);
        (!is_right).then(|| format!("{}\n  {}", case.written, found.join("\n  ")))
    });
    let wrong = Vec::from_iter(wrong).join("\n");
    assert!(wrong.is_empty(), "these have other findings:\n{wrong}");
    Ok(())
}

#[test]
fn the_tour_is_legal() {
    let report = check(TOUR);
    assert_eq!((report.findings, report.not_covered), (vec![], vec![]));
    assert_eq!(report.instructions, 21);
}

#[test]
fn a_finding_marks_the_word_or_the_operand_at_fault() {
    for (statement, marked, help) in [
        (
            "ld.globl.f32 %f0, [%rd0];",
            ".globl",
            Some("did you mean `.global`?"),
        ),
        (
            "ld .global /* ? */ .f33 %f0, [%rd0];",
            ".f33",
            Some("did you mean `.f32`?"),
        ),
        (
            "fam.rn.f32 %f0, %f0, %f0, %f0;",
            "fam.rn.f32",
            Some("did you mean `fma`?"),
        ),
        ("ld.global.shared.f32 %f0, [%rd0];", ".shared", None),
        ("add.f32 %f0, %rd1, %f2;", "%rd1", None),
        ("add.f32 %f0, %f1;", "%f0, %f1", None),
        (
            "mov.b32 %r0, %r4;",
            "%r4",
            Some("`%r<4>` declares `%r0` to `%r3`"),
        ),
        (
            "cp.async.cg.shared.global [%r0], [%rd0], 2 * 4;",
            "2 * 4",
            None,
        ),
        ("@%r0 ret;", "%r0", None),
        (
            "mul.s32 %r0, %r0, 4;",
            ".s32",
            Some("`mul.hi.s32` or `mul.lo.s32` would be legal"),
        ),
        (
            "fma.f64 %rd0, %rd0, %rd0, %rd0;",
            "fma.f64",
            Some("`fma.rn.f64`, `fma.rz.f64`, `fma.rm.f64` or `fma.rp.f64` would be legal"),
        ),
        (
            "mov.b32 %r0, %lane_id;",
            "%lane_id",
            Some("did you mean `%laneid`?"),
        ),
        ("bra DONE; done:", "DONE", Some("did you mean `done`?")),
    ] {
        let module = kernel("8.0", "sm_80", statement);
        let [finding] = &check(&module).findings[..] else {
            panic!("`{statement}` gives\n{}", check(&module));
        };
        assert_eq!(&module[finding.location.bytes.clone()], marked);
        assert_eq!(finding.help.as_deref(), help, "{statement}");
    }
}

#[test]
fn a_finding_points_to_the_places_that_bear_on_it() {
    for (body, related) in [
        ("add.f32 %f0, %rd1, %f2;", &["%rd"][..]),
        (
            ".global .b32 table; ld.shared.b32 %r0, [table+4];",
            &["table"],
        ),
        ("mov.b32 %r0, late; .reg .b32 late;", &["late"]),
        ("add.f32 %f0,\n%rd1, %f2;", &["%rd1", "%rd"]),
    ] {
        let module = kernel("8.0", "sm_80", body);
        let finding = check(&module).findings.remove(0);
        let marked = finding
            .related
            .into_iter()
            .map(|related| &module[related.location.bytes]);
        assert_eq!(Vec::from_iter(marked), related, "{body}");
    }
}

#[test]
fn a_finding_names_the_line_that_it_was_compiled_from() {
    let body = "mov.b32 %r9, 0;\n.loc 2 12 5\nbra nowhere;\n.loc 2 0 0\nfoo;\n.loc 2 14 0\nfoo;";
    let module = kernel("8.0", "sm_80", body) + ".entry next { foo; }\n.file 2 \"a b.py\"";
    let findings = check(module).findings;
    let lines = findings
        .iter()
        .map(|finding| finding.source_line.as_ref().map(ToString::to_string));
    let expected = [None, Some("a b.py:12:5"), None, Some("a b.py:14"), None];
    assert!(
        lines.eq(expected.map(|line| line.map(str::to_owned))),
        "{findings:#?}"
    );
}

#[test]
fn inlined_code_names_the_outermost_call_too() {
    let body = ".loc 1 30 2\n.loc 2 7 1, function_name f, inlined_at 1 30 2\n\
                .loc 2 99 4, function_name f, inlined_at 2 7 1\nfoo;\n\
                .loc 2 0 0, function_name f, inlined_at 2 7 1\nfoo;\n.loc 1 31 2\nfoo;";
    let files = ".file 1 \"k.cu\"\n.file 2 \"math.h\"\n.section .debug_str { f: .b8 0 }";
    assert_eq!(
        check(kernel("8.0", "sm_80", body) + files).to_string(),
        "7:1: error: unknown instruction `foo` (from math.h:99:4, inlined at k.cu:30:2)\n\
         9:1: error: unknown instruction `foo` (from k.cu:30:2)\n\
         11:1: error: unknown instruction `foo` (from k.cu:31:2)"
    );
}

#[test]
fn unknown_words_of_a_later_version_are_not_covered() {
    let body = "teleport.b32 %r0, %home;\nadd.fast.s32 %r0, 1, 1;\nmov.u32 %r0, %planet;\n.orbit 3;\n\
                add.s32 %r0, %r4, %f0;";
    let later = check(kernel("19.0", "sm_900", body));
    assert!(
        later
            .not_covered
            .iter()
            .map(|at| at.line)
            .eq([2, 4, 5, 6, 7])
    );
    assert_eq!(later.to_string(), "8:14: error: `%r4` is not declared");

    let current = check(kernel("9.0", "sm_900", body));
    assert_eq!(current.not_covered, []);
    assert!(
        current
            .findings
            .iter()
            .map(|finding| finding.location.line)
            .eq([2, 4, 4, 5, 6, 7, 8])
    );
}
