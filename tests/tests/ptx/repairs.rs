//! `legalize`.

use tdgen_ptx::{Legalized, Severity, check, legalize};

use crate::kernel;

#[test]
fn hints_go_with_their_operands_and_nothing_else_changes() {
    for (processor, written, repaired, warnings) in [
        (
            "sm_90",
            "@%p st.global.cs.L1::evict_first.L2::cache_hint.b32 [ %rd0 + 0 ], { %r0 }, %rd1; // x",
            "@%p st.global.cs.L2::cache_hint.b32 [ %rd0 + 0 ], { %r0 }, %rd1; // x",
            1,
        ),
        (
            "sm_75",
            "ld.b32.L2::cache_hint .global\t%r0,[%rd0] ,\r\n  %rd1 ;",
            "ld.b32 .global\t%r0,[%rd0] ;",
            1,
        ),
        (
            "sm_80",
            "ld.shared.L1::evict_last.L2::cache_hint.b32 %r0, [%r1], %rd1;",
            "ld.shared.b32 %r0, [%r1];",
            2,
        ),
        (
            "sm_80",
            "ld.global.cs.b32 %r0, [%rd0];",
            "ld.global.cs.b32 %r0, [%rd0];",
            0,
        ),
    ] {
        let saved = |body| {
            [
                b"\xef\xbb\xbf// caf\xe9\r\n",
                kernel("8.0", processor, body).as_bytes(),
                b"\0",
            ]
            .concat()
        };
        let Legalized { module, report, .. } = legalize(saved(written)).unwrap();
        assert_eq!(
            module.escape_ascii().to_string(),
            saved(repaired).escape_ascii().to_string()
        );
        assert_eq!(report.findings.len(), warnings);
        assert!(
            report
                .findings
                .iter()
                .all(|finding| finding.severity == Severity::Warning)
        );
        assert_eq!(check(module).findings, []);
    }
}

#[test]
fn what_no_hint_mends_stays_an_error() {
    let module = kernel(
        "8.0",
        "sm_75",
        "ld.global.L2::cache_hint.b32 %p, [%rd0], %rd1;",
    );
    let findings = legalize(&module).unwrap_err().findings;
    let marked = findings
        .iter()
        .map(|finding| (finding.severity, &module[finding.location.bytes.clone()]));
    assert!(marked.eq([
        (Severity::Warning, ".L2::cache_hint"),
        (Severity::Error, "%p")
    ]));
}
