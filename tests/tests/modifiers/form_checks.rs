//! What tdgen says of faulty roles, forms and operands.

use crate::spec_checks::assert_findings;

/// A case follows these, and its finding is about the def on its first line.
const BASE: &str = concat!(
    r#"include "tdgen/Instructions.td" def r : RegisterType<"r">; "#,
    r#"def T : MandatoryGroup<"a t">; def s : Modifier<T, "s">; def u : Modifier<T, "u">; "#,
    r#"def To : Role<T, "to">; def From : Role<T, "from">; def K : Form<"k", [T], []>; "#,
);

#[track_caller]
fn assert_messages(cases: &[(&str, &str)]) {
    let cases = cases.iter().map(|(case, finding)| {
        let located = if finding.is_empty() {
            String::new()
        } else {
            format!("3:5: {finding}")
        };
        (format!("{BASE}\n{case}"), located)
    });
    let cases: Vec<_> = cases.collect();
    let cases: Vec<_> = cases
        .iter()
        .map(|(case, finding)| (&**case, &**finding))
        .collect();
    assert_findings(&cases);
}

#[test]
fn forms_must_be_told_apart_by_their_modifiers() {
    assert_messages(&[
        (
            r#"def L : Form<"k", [G, Only<T, [u]>], []>;"#,
            "Error: the forms `K` and `L` overlap: both take `k.u`",
        ),
        (
            r#"def L : Form<"k", [To, Optional<Only<From, [s]>>], []>;"#,
            "Error: the forms `K` and `L` overlap: both take `k.s`",
        ),
        (r#"def L : Form<"k", [To, From], []>;"#, ""),
        (r#"def L : Form<"k", [Mandatory<F>, T], []>;"#, ""),
        (
            r#"def L : Form<"l", [Only<To, [s]>, Only<From, [u]>], []>; def M : Form<"l", [Only<To, [u]>, Only<From, [s]>], []>;"#,
            "",
        ),
        (
            r#"def L : Mnemonic<"k", [F]>;"#,
            "Error: there is already an instruction `k`",
        ),
        (
            r#"def L : Form<"i.a.f", [], []>;"#,
            "Error: `i.a.f` is also `i` with modifiers",
        ),
        (r#"def L : Form<"i.f.a", [], []>;"#, ""),
    ]);
}

#[test]
fn a_malformed_role_is_an_error() {
    assert_messages(&[
        (
            r#"def L : Form<"l", [Optional<To>, From], []>;"#,
            "Error: `l` takes `.s` as `From`, but the optional `To` before it would get it",
        ),
        (
            r#"def L : Form<"l", [Only<To, [a]>], []>;"#,
            "Error: `a` is not in `To`",
        ),
        (
            r#"def R : Role<F, "f">;"#,
            "Error: `R` cannot be a role of `F`, which is no group of modifiers",
        ),
        (
            r#"def w : Modifier<To, "w">;"#,
            "Error: `To` is a role, so it has no modifiers of its own",
        ),
        (
            r#"def R : Excludes<Is<To, [a]>, s, "no">;"#,
            "Error: `Is` asks `To` for a modifier of another group",
        ),
        (
            r#"def R : Excludes<Is<To, [s]>, u, "no"> { let Mnemonics = [K]; }"#,
            "Error: `k` does not take `s` as `To`",
        ),
    ]);
}

#[test]
fn what_can_never_be_there_is_a_warning() {
    assert_messages(&[
        (
            r#"def L : Form<"l", [T], [If<F, [In<"x", r>]>]>;"#,
            "Warning: no legal instruction has the operand `x`",
        ),
        (
            r#"def L : Form<"l", [T, F], [If<AllOf<[F, s]>, [In<"x", r>]>]>; def : Excludes<F, s, "no">;"#,
            "Warning: no legal instruction has the operand `x`",
        ),
        (
            r#"def L : Form<"l", [T], [In<"x", When<s, r>>]>;"#,
            "Warning: no operands fit `l.u`, which the rules allow",
        ),
        (
            r#"def R : Excludes<Is<To, [s]>, Is<To, [u]>, "no">; def L : Form<"l", [To, From], []>;"#,
            "Warning: this rule can never fire",
        ),
    ]);
    let case = format!(
        "{BASE} let AddsOperand = \"x\" in def W : ModifierFlag<\"w\">;\ndef L : Form<\"l\", [W], []>;"
    );
    assert_findings(&[(
        &case,
        "3:5: Warning: `.w` adds the operand `x`, which `L` does not have",
    )]);
}

#[test]
fn a_malformed_operand_is_an_error() {
    assert_messages(&[
        (
            r#"def q : SymbolKind<"r", "an r">;"#,
            "Error: there is already an operand that is spelled `r`",
        ),
        (
            r#"def q : RegisterType<"a b">;"#,
            "Error: `a b` cannot be the spelling of an operand",
        ),
        (
            r#"def L : Form<"l", [], [In<"x", VectorOf<r, 0>>]>;"#,
            "Error: the `Length` of an operand must be positive, and fit 32 bits",
        ),
        (
            r#"def L : Form<"l", [], [In<"x", Prefixed<"ab", r>>]>;"#,
            "Error: `ab` cannot be the prefix of an operand",
        ),
        (
            r#"def L : Form<"l", [], !listsplat(In<"x", r>, 17)>;"#,
            "Error: `L` has more than 16 operands",
        ),
        (
            r#"def L : Form<"l", [], !listsplat(Maybe<[In<"x", r>]>, 9)>;"#,
            "Error: `L` has more than 256 different lists of operands",
        ),
        (
            r#"def L : Form<"l", [], [In<"x", !foldl(ListOf<r>, !range(100), k, i, ListOf<k>)>]>;"#,
            "Error: the kind of an operand is nested more than 64 deep",
        ),
        (
            r#"def L : Form<"l", [], [In<"x", !foldl(PairOf<r, r>, !range(40), k, i, PairOf<k, k>)>]>;"#,
            "Error: the kind of an operand has more than 65536 parts when written out",
        ),
    ]);
}
