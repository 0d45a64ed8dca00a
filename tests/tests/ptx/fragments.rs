//! Templates of inline assembly.

use tdgen_ptx::Placeholder::{Integer, Register};
use tdgen_ptx::RegisterType::{B32, B64, Pred};
use tdgen_ptx::check_fragment;

/// The text that the findings mark, and the text that is not covered.
fn marked<'t>(template: &'t str, spellings: [&str; 4], target: &str) -> [Vec<&'t str>; 2] {
    let types = [Register(B32), Register(B64), Integer(16), Register(Pred)];
    let placeholders = Vec::from_iter(spellings.into_iter().zip(types));
    let report = check_fragment(template, &placeholders, target.parse().unwrap());
    let found = report.findings.into_iter().map(|finding| finding.location);
    [Vec::from_iter(found), report.not_covered]
        .map(|places| places.into_iter().map(|at| &template[at.bytes]).collect())
}

const CUDA: [&str; 4] = ["%0", "%1", "%2", "%3"];

#[test]
fn each_language_has_its_placeholders_and_escapes() {
    for (template, spellings) in [
        (
            "{ mov.u32 %0, %%tid.x; wait%=: @%3 bra wait%=; ld.b32 %0, [%1+%2]; }",
            CUDA,
        ),
        (
            "@$3 ld.v2.b32 {${0:r}, ${0:r}}, [$1 + $2]; l${:uid}:",
            ["${0:r}", "$1", "$2", "$3"],
        ),
        (
            "{{ @{p} ld.v2.b32 {{{0}, {0}}}, [{1}+{n}]; }}",
            ["{0}", "{1}", "{n}", "{p}"],
        ),
    ] {
        assert_eq!(marked(template, spellings, ""), [[""; 0]; 2], "{template}");
    }
}

#[test]
fn types_values_and_targets_are_checked() {
    let copy = "cp.async.cg.shared.global [%0], [%1], %2;";
    assert_eq!(marked(copy, CUDA, "sm_80")[0], [""; 0]);
    assert_eq!(marked(copy, CUDA, "sm_75")[0].len(), 1);
    assert_eq!(
        marked("cp.async.cg.shared.global [%0], [%1], %2 / 2;", CUDA, "")[0],
        ["%2 / 2"]
    );
    assert_eq!(
        marked("add.s32 %0, %1, 1; mov.b32 %0, %4;", CUDA, "")[0],
        ["%1", "%4"]
    );
    assert_eq!(
        marked("add.s32 {0}, {1}, 1;", ["{0}", "{1}", "{2}", "{3}"], "")[0],
        ["{1}"]
    );
}

#[test]
fn what_other_fragments_may_supply_is_no_error() {
    let [errors, not_covered] = marked("} @p ld.shared.b32 %0, [tile]; { call f, (%0);", CUDA, "");
    assert_eq!((errors, not_covered), (vec![], vec!["p", "tile", "f"]));
}
