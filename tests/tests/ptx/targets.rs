//! Other targets than a module's own.

use tdgen_ptx::{Finding, check_for, lowest_target};

use crate::{TOUR, kernel};

#[test]
fn a_target_replaces_the_parts_that_it_has() {
    let module = kernel("7.0", "sm_80", "redux.sync.add.s32 %r0, %r1, -1;");
    let lines = |target: &str| {
        let findings = check_for(&module, target.parse().unwrap()).findings;
        Vec::from_iter(findings.iter().map(|finding| finding.location.line))
    };
    assert_eq!(lines(""), [0; 0]);
    assert_eq!(lines("sm_75"), [4]);
    assert_eq!(lines("compute_90,+ptx87"), [0; 0]);
    assert_eq!(lines("sm_90"), [2], "ptx70 does not know sm_90");
}

#[test]
fn the_lowest_target_comes_with_the_lines_that_set_it() {
    let redux = "redux.sync.add.s32 %r0, %r1, -1;";
    let hint = "ld.global.L1::evict_last.b32 %r0, [%rd0];";
    let sleep = "nanosleep.u32 1;";
    for (body, expected, lines) in [
        (vec!["ret;"], "sm_30,ptx40", [None, None]),
        (vec![sleep, redux], "sm_80,ptx70", [Some(5), Some(5)]),
        (vec![redux, sleep, hint], "sm_80,ptx74", [Some(4), Some(6)]),
        (vec![".reg .b128 wide;"], "sm_70,ptx83", [Some(4), Some(4)]),
        (
            vec!["mov.u32 %r0, %clusterid.x;"],
            "sm_90,ptx78",
            [Some(4), Some(4)],
        ),
        (
            vec!["wgmma.fence.sync.aligned;"],
            "sm_90a,ptx80",
            [Some(4), Some(4)],
        ),
        (
            vec!["tcgen05.wait::ld.sync.aligned;"],
            "sm_100f,ptx88",
            [Some(4), Some(4)],
        ),
    ] {
        let lowest = lowest_target(kernel("4.0", "sm_120", &body.join("\n"))).unwrap();
        assert_eq!(lowest.to_string(), expected);
        let line = |bound: Option<Finding>| bound.map(|note| note.location.line);
        assert_eq!(
            [lowest.processor_bound, lowest.version_bound].map(line),
            lines,
            "{body:?}"
        );
    }
    assert_eq!(lowest_target(TOUR).unwrap().to_string(), "sm_90,ptx78");
}

#[test]
fn some_modules_have_no_lowest_target() {
    for (version, body, line, message) in [
        (
            "9.0",
            "wgmma.fence.sync.aligned;\ntcgen05.wait::ld.sync.aligned;",
            5,
            "is on no target",
        ),
        ("9.0", "add.s32 %r0, %rd0, 1;", 4, "must be"),
        ("19.0", "ret;\nteleport;", 5, "does not cover it"),
    ] {
        let findings = lowest_target(kernel(version, "sm_90", body))
            .unwrap_err()
            .findings;
        assert_eq!((findings.len(), findings[0].location.line), (1, line));
        assert!(findings[0].message.contains(message), "{}", findings[0]);
    }
}
