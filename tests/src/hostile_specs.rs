//! Short specs that ask much of the stages after the front end, for the tests and the benchmark.

const MODIFIERS: &str = "include \"tdgen/Modifiers.td\"\n";
const INTRINSICS: &str = "include \"tdgen/Intrinsics.td\" include \"tdgen/IntrinsicRules.td\"\n";
const GROUPS: &str = r#"
    foreach g = 0...9 in {
      def G#g : ModifierGroup<"group " # g>;
      foreach m = 0...15 in def "m" # g # "_" # m : Modifier<!cast<ModifierGroup>("G" # g), "m" # g # "_" # m>;
    }
    class M<int g, int m> { Condition Of = !cast<Condition>("m" # g # "_" # m); }
"#;

/// Makes a spec for a count.
pub type Hostile = fn(usize) -> String;

/// Each with what it counts, and a count at which nothing but a limit or sharing makes it cheap.
pub const ALL: [(&str, Hostile, usize); 10] = [
    ("rules on one doubled condition", doubled_conditions, 1000),
    ("mnemonics that share as many rules", shared_rules, 1000),
    (
        "different mnemonics that share as many rules",
        unlike_mnemonics,
        3000,
    ),
    ("mnemonics with a group and a rule each", own_groups, 20_000),
    ("operands of one intrinsic", many_operands, 40_000),
    (
        "intrinsics that share as many values",
        shared_values,
        30_000,
    ),
    (
        "intrinsics that share as many faults",
        shared_faults,
        10_000,
    ),
    (
        "nodes that share as many constraints",
        shared_constraints,
        30_000,
    ),
    ("warnings on one line", warnings_on_a_line, 20_000),
    ("searches among as many defs", searches, 100_000),
];

/// The condition has 2,047 parts when it is written out.
pub fn doubled_conditions(count: usize) -> String {
    format!(
        r#"{MODIFIERS}{GROUPS} def I : Mnemonic<"op", !instances<ModifierGroup>()>;
        def c0 : AnyOf<[m0_0, m1_0]>; def d0 : AnyOf<[m2_0, m1_1]>;
        foreach i = 0...8 in {{
          defvar both = [!cast<Condition>("c" # i), !cast<Condition>("d" # i)];
          def c#!add(i, 1) : AnyOf<both>; def d#!add(i, 1) : AllOf<both>;
        }}
        foreach i = 1...{count} in def : Excludes<c9, m3_1, "r">;"#
    )
}

fn rules(count: usize) -> String {
    format!(
        r#"foreach i = 1...{count} in
          def : Excludes<M<!and(!srl(i, 8), 3), !and(i, 15)>.Of, M<4, !and(!srl(i, 4), 15)>.Of, "rule " # i>;"#
    )
}

/// All take the same groups.
pub fn shared_rules(count: usize) -> String {
    let mnemonics = r#"Mnemonic<"op" # i, [G0, G1, G2, G3, G4]>"#;
    format!(
        "{MODIFIERS}{GROUPS} foreach i = 1...{count} in def : {mnemonics};{}",
        rules(count)
    )
}

/// Each takes a flag of its own too.
pub fn unlike_mnemonics(count: usize) -> String {
    format!(
        r#"{MODIFIERS}{GROUPS} foreach i = 1...{count} in {{
          def F#i : ModifierFlag<"f">;
          def : Mnemonic<"op" # i, [G0, G1, G2, G3, G4, !cast<ModifierFlag>("F" # i)]>;
        }} {}"#,
        rules(count)
    )
}

fn own_groups(count: usize) -> String {
    format!(
        r#"{MODIFIERS} def F : ModifierFlag<"f">; foreach i = 1...{count} in {{
          def G#i : ModifierGroup<"a group">;
          defvar group = !cast<ModifierGroup>("G" # i);
          def : Modifier<group, "m">; def : Mnemonic<"op" # i, [group, F]>; def : Excludes<F, group, "r">;
        }}"#
    )
}

fn many_operands(count: usize) -> String {
    format!(
        "{INTRINSICS} def int_a : Intrinsic<[], !listsplat(llvm_i32_ty, {count}),
           !foreach(i, !range({count}), ImmArg<ArgIndex<i>>)>;"
    )
}

/// Their rustdoc lists the values.
pub fn shared_values(count: usize) -> String {
    format!(
        "{INTRINSICS} def rule : ValueIn<ArgIndex<0>, !range({count})>;
        foreach i = 1...{count} in def int_a#i : Intrinsic<[], [llvm_i32_ty], [rule]>;"
    )
}

/// No intrinsic has the operand that the properties name.
pub fn shared_faults(count: usize) -> String {
    format!(
        "{INTRINSICS} defvar properties = !foreach(i, !range({count}), ImmArg<ArgIndex<i>>);
        foreach i = 1...{count} in def int_a#i : Intrinsic<[], [], properties>;"
    )
}

/// Each node has a profile of its own.
pub fn shared_constraints(count: usize) -> String {
    format!(
        r#"include "tdgen/Nodes.td" defvar all = !foreach(i, !range({count}), SDTCisInt<i>);
        foreach i = 1...{count} in def : SDNode<"A::N" # i, SDTypeProfile<i, {count}, all>>;"#
    )
}

fn warnings_on_a_line(count: usize) -> String {
    (0..count)
        .map(|n| format!("class C{n}<int unused>; /* é */ "))
        .collect()
}

fn searches(count: usize) -> String {
    format!(
        r#"class C; foreach i = 1...{count} in def x#i : C;
        foreach i = 1...{count} in assert !empty(!instances<C>("^y" # i)), "none";"#
    )
}
