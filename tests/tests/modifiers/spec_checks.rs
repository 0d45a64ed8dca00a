//! What tdgen says of a faulty spec, and where.

use tdgen::{Config, Diagnostic};
use tdgen_tests::generate;

/// All on the first line, so that a case starts on the second.
const BASE: &str = concat!(
    r#"include "tdgen/Modifiers.td" "#,
    r#"def v1 : TargetVersion<1>; def v2 : TargetVersion<2>; "#,
    r#"def p1 : TargetProcessor<1>; def p2 : TargetProcessor<2>; def p2x : TargetProcessor<2>; "#,
    r#"def G : ModifierGroup<"a g">; def a : Modifier<G, "a">; def b : Modifier<G, "b">; "#,
    r#"def F : ModifierFlag<"f">; def H : ModifierFlag<"h">; "#,
    r#"def I : Mnemonic<"i", [G, F]>; def J : Mnemonic<"j", [Only<G, [a]>, H]>;"#,
);

/// Each diagnostic as `line:column: Severity: message`.
fn findings(case: &str) -> Vec<String> {
    let describe = |diagnostic: &Diagnostic| {
        let location = diagnostic.location().expect("a location");
        let (line, column) = (location.line(), location.column());
        format!(
            "{line}:{column}: {:?}: {}",
            diagnostic.severity(),
            diagnostic.message()
        )
    };
    match generate(&Config::new(), &format!("{BASE}\n{case}")) {
        Ok(source) => source.warnings().iter().map(describe).collect(),
        Err(diagnostics) => diagnostics.iter().map(describe).collect(),
    }
}

#[track_caller]
pub(super) fn assert_findings(cases: &[(&str, &str)]) {
    let actual = cases
        .iter()
        .map(|(case, _)| (case, findings(case).join("\n")));
    let wrong = actual
        .zip(cases)
        .filter(|(actual, expected)| actual.1 != expected.1);
    let report: Vec<String> = wrong
        .map(|((case, actual), expected)| {
            format!("{case:.300}\n  got: {actual}\n  not: {}", expected.1)
        })
        .collect();
    assert!(report.is_empty(), "{}", report.join("\n"));
}

#[test]
fn a_sound_spec_has_no_findings() {
    assert_findings(&[
        ("", ""),
        (r#"def : Excludes<b, F, "r">;"#, ""),
        // A named condition may have parts that only some instructions take.
        (
            r#"def AB : AnyOf<[a, b]>; let Mnemonics = [J] in def : Needs<H, AB, "r">;"#,
            "",
        ),
    ]);
}

#[test]
fn classes_of_the_same_names_from_elsewhere_are_passed_over() {
    let spec = r#"class Modifier; class ModifierGroup; class ModifierRule; class Mnemonic; class TargetVersion;
        def a : Modifier, ModifierGroup, ModifierRule, Mnemonic, TargetVersion;"#;
    let config = Config::new().deny_warnings(true);
    assert_eq!(
        generate(&config, spec).unwrap().code(),
        generate(&config, "").unwrap().code()
    );
}

#[test]
fn a_rule_on_a_modifier_that_the_instruction_lacks_is_an_error() {
    assert_findings(&[
        (
            "let Mnemonics = [J] in\n  def : Excludes<b, H, \"r\">;",
            "3:3: Error: `j` does not take `b`",
        ),
        (
            "let Mnemonics = [I, J] in\ndef : Needs<F, G, \"r\">;",
            "3:1: Error: `j` does not take `F`",
        ),
        (
            "let Mnemonics = [J] in\ndef : Needs<H, AnyOf<[a, Not<b>]>, \"r\">;",
            "3:1: Error: `j` does not take `b`",
        ),
        (
            "let Mnemonics = [I] in\ndef : NeedsTarget<H, AtLeast<v2>>;",
            "3:1: Error: `i` does not take `H`",
        ),
        (
            "let Mnemonics = [J] in\ndef : LegalTuples<[G], [[[a, b]]], \"r\">;",
            "3:1: Error: `j` does not take `b`",
        ),
        (
            r#"def : Excludes<F, H, "r">;"#,
            "2:1: Error: no instruction takes something of each side of this rule",
        ),
        (
            r#"def : Excludes<AnyOf<[a, b]>, H, "r">;"#,
            "2:1: Error: no instruction that this rule is for takes `b`",
        ),
        (
            "def c : ModifierFlag<\"c\">;\ndef : Excludes<c, F, \"r\">;",
            "3:1: Error: no instruction takes `c`",
        ),
    ]);
}

#[test]
fn a_malformed_rule_is_an_error() {
    let nest = |step: &str| {
        format!(
            "def c0 : Not<a>; foreach n = 1...40 in def c#n : {step};\ndef : Excludes<c40, F, \"r\">;"
        )
    };
    let previous = r#"!cast<Condition>("c" # !sub(n, 1))"#;
    assert_findings(&[
        (
            r#"def : Excludes<a, F, " ">;"#,
            "2:1: Error: this rule needs a reason",
        ),
        (
            r#"def : ModifierRule<"r">;"#,
            "2:1: Error: a rule must be an `Excludes`, a `Needs`, a `LegalTuples` or a `NeedsTarget`",
        ),
        (
            r#"def : Needs<a, AtLeast<v2>, "r">;"#,
            "2:1: Error: a part of this rule is not a condition on modifiers",
        ),
        (
            "def : NeedsTarget<a, F>;",
            "2:1: Error: `F` is not a condition on targets",
        ),
        (
            "def : NeedsTarget<a, AtLeast<p2x>>;",
            "2:1: Error: `p2x` is a variant of `p2`, so it cannot be a minimum",
        ),
        (
            r#"def : LegalTuples<[G], [], "r">;"#,
            "2:1: Error: a table needs at least one column and one row",
        ),
        (
            r#"def : LegalTuples<[G, F], [[[a], [F]], [[b]]], "r">;"#,
            "2:1: Error: row 2 needs a cell for each column; expected 2, found 1",
        ),
        (
            r#"def : LegalTuples<[G, F], [[[a], []]], "r">;"#,
            "2:1: Error: row 1 has an empty cell for `F`",
        ),
        (
            r#"def : LegalTuples<[G, F], [[[F], [a]]], "r">;"#,
            "2:1: Error: row 1 has a modifier of another group under `G`",
        ),
        (
            &nest(&format!("Not<{previous}>")),
            "3:1: Error: a condition is nested more than 32 deep",
        ),
        (
            &nest(&format!("AnyOf<[{previous}, {previous}]>")),
            "3:1: Error: a condition has more than 4096 parts when written out",
        ),
        (
            "def L : Not<a> { let Negated = L; }\ndef : Needs<L, F, \"r\">;",
            "2:5: Error: condition `L` contains itself",
        ),
    ]);
}

#[test]
fn a_malformed_group_is_an_error() {
    assert_findings(&[
        (
            r#"def E : ModifierGroup<"e">;"#,
            "2:5: Error: group `E` has no modifiers",
        ),
        (
            r#"def : ModifierFlag<"e">;"#,
            "2:1: Error: a group, a role or a flag needs a name",
        ),
        (
            r#"def c : Modifier<G, "a">;"#,
            "2:5: Error: group `G` already has `.a`",
        ),
        (
            r#"def c : Modifier<G, ".c">;"#,
            "2:5: Error: `.c` cannot be the spelling of a modifier",
        ),
        (
            r#"def c : Modifier<F, "c">;"#,
            "2:5: Error: `F` is a flag, so it can have no other modifier",
        ),
        (
            r#"def c : Modifier<G, "c">, Hint<1>;"#,
            "2:5: Error: a single modifier cannot be a `Hint`",
        ),
        (
            r#"def M : MandatoryGroup<"m">, Hint<1>; def c : Modifier<M, "c">;"#,
            "2:5: Error: `M` is a hint, so it cannot be mandatory",
        ),
        (
            "foreach n = 1...65534 in\ndef m#n : Modifier<G, \"m\"#n>;",
            "3:5: Error: group `G` has more than 65535 modifiers",
        ),
    ]);
}

#[test]
fn a_malformed_instruction_is_an_error() {
    let flags = |count: usize, base: &str| {
        format!(
            "defset list<ModifierChoice> Many = {{ foreach n = 1...{count} in def m#n : ModifierFlag<\"m\"#n>{base}; }}\ndef K : Mnemonic<\"k\", Many>;"
        )
    };
    assert_findings(&[
        (
            r#"def K : Mnemonic<"i", []>;"#,
            "2:5: Error: there is already an instruction `i`",
        ),
        (
            r#"def K : Mnemonic<"k l", []>;"#,
            "2:5: Error: `k l` cannot be the name of an instruction",
        ),
        (
            r#"def K : Mnemonic<"i.f", []>;"#,
            "2:5: Error: `i.f` is also `i` with a modifier",
        ),
        (
            r#"def K : Mnemonic<"k", [G, Only<G, [a]>]>;"#,
            "2:5: Error: `k` takes `G` twice",
        ),
        (
            r#"def K : Mnemonic<"k", [Only<F, [a]>]>;"#,
            "2:5: Error: `a` is not in `F`",
        ),
        (
            r#"def K : Mnemonic<"k", [Only<G, []>]>;"#,
            "2:5: Error: `Only` lists no modifier of `G`",
        ),
        (
            "def A : ModifierFlag<\"a\">;\ndef K : Mnemonic<\"k\", [G, A]>;",
            "3:5: Error: `k` takes `.a` from two groups",
        ),
        (&flags(24, ""), ""),
        (&flags(25, ""), "3:5: Error: `k` takes more than 24 groups"),
        (&flags(12, ", Hint<n>"), ""),
        (
            &flags(13, ", Hint<n>"),
            "3:5: Error: `k` takes more than 12 hints",
        ),
    ]);
}

#[test]
fn a_malformed_target_is_an_error() {
    assert_findings(&[
        (
            "def w : TargetVersion<2>;",
            "2:5: Error: versions `v2` and `w` have the same rank",
        ),
        (
            "def : TargetProcessor<3>;",
            "2:1: Error: a `TargetProcessor` needs a name",
        ),
        (
            r#"def "p,q" : TargetProcessor<3>;"#,
            "2:1: Error: a target's name cannot hold a comma or white space",
        ),
        (
            "def q : TargetProcessor<3> { let KnownIn = F; }",
            "2:5: Error: `F` is not a condition on targets",
        ),
        (
            "foreach n = 3...257 in\ndef w#n : TargetVersion<n>;",
            "3:5: Error: a spec can have at most 256 defs of `TargetVersion`",
        ),
    ]);
}

#[test]
fn what_can_never_matter_is_a_warning() {
    let with_c = |rules: &str| format!("def c : Modifier<G, \"c\">;\n{rules}");
    let unusable = "2:5: Warning: no legal instruction can use `.c`";
    assert_findings(&[
        (
            r#"def c : ModifierFlag<"c">;"#,
            "2:5: Warning: no instruction takes `.c`",
        ),
        (
            &with_c(r#"def : Needs<c, F, "r">; def : Excludes<c, F, "r">;"#),
            unusable,
        ),
        (
            &with_c("def : NeedsTarget<c, AtLeast<v2>>; def : NeedsTarget<c, Before<v2>>;"),
            unusable,
        ),
        (
            r#"def : Excludes<a, b, "r">;"#,
            "2:1: Warning: this rule can never fire",
        ),
        (
            r#"def : Needs<a, G, "r">;"#,
            "2:1: Warning: this rule can never fire",
        ),
        (
            "def : Excludes<G, F, \"r\">;\ndef : Excludes<a, F, \"r\">;",
            "3:1: Warning: this rule can never fire",
        ),
        (
            "def : NeedsTarget<a, AtLeast<v1>>;",
            "2:1: Warning: this rule can never fire",
        ),
        (
            "def K : Mnemonic<\"k\", [F]>;\nlet Mnemonics = [K] in def : Needs<AllOf<[]>, AnyOf<[]>, \"r\">;",
            "2:5: Warning: the rules leave `k` no legal form",
        ),
    ]);
}

#[test]
fn a_search_that_would_not_end_gives_up() {
    // Sixteen groups cannot all differ in fifteen values, which takes a search very long to see.
    let pigeonholes = r##"defset list<ModifierChoice> Pigeons = {
          foreach p = 1...16 in def P#p : MandatoryGroup<"p">;
        }
        def K : Mnemonic<"k", Pigeons>;
        foreach p = 1...16 in foreach h = 1...15 in {
          def "p"#p#"_"#h : Modifier<!cast<ModifierGroup>("P"#p), "p"#p#"_"#h>;
          foreach q = !range(1, p) in
            def : Excludes<!cast<Modifier>("p"#p#"_"#h), !cast<Modifier>("p"#q#"_"#h), "r">;
        }"##;
    assert_findings(&[(
        pigeonholes,
        "5:13: Warning: the rules of `k` are too involved to check for unused parts",
    )]);
}
