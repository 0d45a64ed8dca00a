//! Modules that would exhaust the stack, or take time in the square of their size.

use tdgen_ptx::check;

use crate::kernel;

/// Large enough that a quadratic cost would not end in any reasonable time.
const MANY: usize = 100_000;

fn numbered(piece: impl Fn(usize) -> String) -> String {
    (0..MANY).map(piece).collect()
}

#[test]
fn nesting_has_limits() {
    let deep = |open: &str| open.repeat(MANY);
    for (body, limit) in [
        (deep("{"), "limit of 1000"),
        (format!("mov.b32 %r0, {}1;", deep("(")), "limit of 200"),
        (format!("mov.b32 %r0, {}1;", deep("-")), "limit of 200"),
        (format!("mov.b32 %r0, {}1;", deep("1?1:")), "limit of 200"),
        (format!(".const .b8 a[1] = {}1;", deep("{")), "limit of 200"),
    ] {
        let report = check(kernel("8.0", "sm_80", &body));
        assert_eq!(report.findings.len(), 1);
        assert!(report.findings[0].message.ends_with(limit), "{report}");
    }
    let legal = format!(
        "{}mov.b32 %r0, {}1;{}",
        "{".repeat(999),
        "-".repeat(200),
        "}".repeat(999)
    );
    assert_eq!(check(kernel("8.0", "sm_80", &legal)).findings, []);
}

#[test]
fn counts_are_never_expanded() {
    let body = ".reg .b32 x<4294967295>; mov.b32 x4294967294, 0;\n\
                .local .b8 a[18446744073709551615][2]; t: .branchtargets L<4294967295>; L0:";
    let report = check(kernel("8.0", "sm_80", body));
    assert_eq!(
        report.to_string(),
        "5:58: error: `L4294967294` is not declared"
    );
}

#[test]
fn a_huge_body_takes_linear_time() {
    for (body, findings) in [
        ("x;".repeat(MANY), MANY),
        ("ret 1\n".repeat(MANY), 2 * MANY),
        (format!("mov.b32 {}%r0;", "x,".repeat(MANY)), MANY),
        (
            numbered(|n| format!("bra l{n};")) + &numbered(|n| format!("{{l{n}:}}")),
            MANY,
        ),
        (numbered(|n| format!(".reg .b8 a{n};.reg .b8 b{n}_<9>;")), 0),
        (format!("ld{};", ".global".repeat(MANY)), 1),
        (format!("mov.b32 %r0, 0{};", "+1".repeat(MANY)), 0),
    ] {
        let module = kernel("8.0", "sm_80", &body);
        let report = check(&module);
        assert_eq!(report.findings.len(), findings);
        for finding in report.findings.iter().step_by(MANY / 10) {
            assert!(finding.render("m.ptx", &module).len() < 2000);
        }
    }
}

#[test]
fn a_run_ends_after_a_million_findings() {
    let report = check(kernel("8.0", "sm_80", &";".repeat(2_000_000)));
    assert_eq!(report.findings.len(), 1_000_001);
    assert!(
        report.findings[1_000_000]
            .message
            .starts_with("the check ends here")
    );
}
