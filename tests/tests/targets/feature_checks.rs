//! Mistakes in a spec's features.

use tdgen::Config;
use tdgen_tests::generate;

const START: &str = "include \"tdgen/Features.td\" include \"tdgen/Intrinsics.td\" include \"tdgen/IntrinsicRules.td\" \
    class Needs<Condition c> : Intrinsic<[], [], [AvailableOn<c>]>; \
    def a : TargetFeature; def b : TargetFeature<[a]>; def c : TargetFeature<[b]>; def x : TargetFeature;\n";

/// Each spec has one error, on its last line.
#[track_caller]
fn assert_errors(cases: &[(&str, &str)]) {
    for (spec, message) in cases {
        let errors = generate(&Config::new(), &format!("{START}{spec}")).expect_err(spec);
        let [error] = &Vec::from_iter(errors.iter())[..] else {
            panic!("{errors}");
        };
        assert!(error.message().ends_with(message), "{errors}");
        let line = error.location().map(|at| at.line());
        assert_eq!(line, Some(1 + spec.lines().count()), "{errors}");
    }
}

#[test]
fn a_cycle_is_spelled_out() {
    assert_errors(&[
        (
            "def : FeatureImplies<a, [x, c]>;",
            "a cycle of features: `a` implies `c`, which implies `b`, which implies `a`",
        ),
        (
            "def : FeatureImplies<x, [x]>;",
            "a cycle of features: `x` implies `x`",
        ),
    ]);
}

#[test]
fn a_contradiction_is_located_at_what_has_it() {
    assert_errors(&[
        (
            "def : ExclusiveFeatures<[a, x]>;\ndef k : TargetProcessor<1>, WithFeatures<[c, x]>;",
            "the processor `k` has `a` and `x`, which exclude each other",
        ),
        (
            "def : ExclusiveFeatures<[a, a, x]>;\ndef y : TargetFeature<[b, x]>;",
            "the feature `y` brings `a` and `x`, which exclude each other",
        ),
        (
            "def k : TargetProcessor<1> { let KnownIn = HasFeature<a>; }",
            "this condition can test processors and versions, not features",
        ),
    ]);
}

#[test]
fn a_feature_has_a_name_that_a_target_can_spell() {
    assert_errors(&[
        ("def : TargetFeature;", "a `TargetFeature` needs a name"),
        (
            "def \"p,q\" : TargetFeature;",
            "cannot hold a comma or white space",
        ),
    ]);
}

#[test]
fn an_expression_is_checked() {
    let deep = format!("{}a", "(".repeat(100_000));
    for (expression, message) in [
        ("a,bb", "there is no feature `bb`"),
        ("", "expected the name of a feature at the end"),
        ("a||b", "expected the name of a feature, found `|`"),
        ("+a", "expected the name of a feature, found `+`"),
        ("a b", "expected `,` or `|`, found `b`"),
        ("(a|b", "expected `)` at the end"),
        (&deep, "its brackets nest more than 32 deep"),
    ] {
        assert_errors(&[(
            &format!("def int_a : Needs<HasFeatures<{expression:?}>>;"),
            message,
        )]);
    }
}

#[test]
fn each_limit_is_named() {
    assert_errors(&[
        (
            "foreach i = 4...1024 in def x#i : TargetFeature;",
            "at most 1024 features",
        ),
        (
            r#"foreach i = 0...39 in { def x#i : TargetFeature; def g#i : TargetFeature; }
               def int_a : Needs<AllOf<!foreach(i, !range(40), HasFeatures<"x" # i # "|g" # i>)>>;"#,
            "at most 256 different choices of features",
        ),
    ]);
}
