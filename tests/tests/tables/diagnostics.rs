//! What a spec's author is told of a faulty table.

use tdgen::{Config, Diagnostic};
use tdgen_tests::generate;

use crate::INCLUDES;

/// Line 1. The defs `a` and `b` are on lines 2 and 3, and each case on line 4.
const DEFS: &str = r#"class Op<int n> { int N = n; int Same = 0; string Text = "t"; dag Tree = (?); bits<129> Big = 0; bits<65> Long = n; bits<2> Half = {1, ?}; bits<2> rd; bits<2> Word = rd; list<int> List = []; int Open; string Torn = !substr("é", 0, 1); Op Peer; }
def a : Op<1> { int Own = 1; }
def b : Op<2> { string Own = "x"; let Peer = a; }
"#;

fn summary(diagnostic: &Diagnostic) -> String {
    let line = diagnostic.location().unwrap().line();
    let help = diagnostic.help().map(|help| format!(" ({help})"));
    format!(
        "{line}: {}{}",
        diagnostic.message(),
        help.unwrap_or_default()
    )
}

/// Each line of `cases` is some defs, ` => ` and the message.
fn cases(cases: &str) -> impl Iterator<Item = (String, &str)> {
    cases.trim().lines().map(|line| {
        let (defs, message) = line.split_once(" => ").unwrap();
        ([INCLUDES, DEFS, defs].concat(), message)
    })
}

#[test]
fn a_faulty_enum_is_a_located_error() {
    let all = r#"
def E : EnumOf<"Opp">; => 4: no class is named `Opp` (did you mean `Op`?)
def E : EnumOf<"Op", ["Txet"]>; => 4: no def of `Op` has the field `Txet` (did you mean `Text`?)
def E : EnumOf<"Op"> { let Where = ["Sane"]; } => 4: no def of `Op` has the field `Sane` (did you mean `Same`?)
def E : EnumOf<"Op"> { let Unless = ["Text"]; } => 4: `Text` is neither a bit nor a number
def E : EnumOf<"Op"> { let DocField = "N"; } => 4: `N` is not a string
def E : EnumOf<"Op"> { let Only = ["E"]; } => 4: `Op` has no def named `E`
def E : EnumOf<"Op", ["Tree"]>; => 4: Rust cannot hold `Tree`, a `dag`: a dag has no fixed shape
def E : EnumOf<"Op", ["Big"]>; => 4: Rust cannot hold `Big`, a `bits<129>`: the widest integer has 128 bits
def E : EnumOf<"Op", ["Half"]>; => 2: Rust cannot hold `Half` of `a`: its bit 0 is `?`
def E : EnumOf<"Op", ["Word"]>; => 2: Rust cannot hold `Word` of `a`: its bit 1 is `rd{1}`
def E : EnumOf<"Op", ["Torn"]>; => 2: Rust cannot hold `Torn` of `a`: it is not UTF-8
def E : EnumOf<"Op", ["Own"]>; => 4: `Own` has the types `int` and `string`
def E : EnumOf<"Op"> { let NameField = "Text"; } => 3: `b` has the same name as `a`
def E : EnumOf<"Op"> { let ValueField = "Same"; } => 3: `b` has the same `Same` as `a`
def E : EnumOf<"Op"> { let ValueField = "Open"; } => 2: `a` does not set `Open`
def E : EnumOf<"Op"> { let ValueField = "Long"; } => 4: `Long` is wider than the 64 bits of a discriminant
def E : EnumOf<"Op", ["Peer"]>; def F : EnumOf<"Op">; => 4: both `E` and `F` can be the type of `Peer` (choose with `string TypeOf_Peer = "E";`)
def E : EnumOf<"Op", ["Peer"]> { string TypeOf_Peer = "Other"; } => 4: no enum is named `Other`
def E : EnumOf<"Op", ["Peer"]> { string TypeOf_Peer = "E"; let Only = ["b"]; } => 4: the enum `E` has no variant for `a`
def E : EnumOf<"Op">; def f : LookupOne<E, ["Same", "Text"]>; => 3: `b` has the same `Same` and `Text` as `a` (`LookupAll` gives all the defs with a key)
def E : EnumOf<"Op">; def f : LookupOne<E, ["Lost"]>; => 4: no def of `Op` has the field `Lost` (did you mean `List`?)
def E : EnumOf<"Op">; def f : LookupAll<E, ["List"]>; => 4: the list `List` cannot be part of a key
def E : EnumOf<"Op">; def f : LookupAll<E, ["N", "N"]>; => 4: the key has `N` twice
def E : EnumOf<"Op">; def f : LookupAll<E, []>; => 4: the key has no field
def E : EnumOf<"Op">; def : LookupAll<E, ["N"]>; => 4: a lookup needs a name, which becomes that of its function
class L { list<list<list<int>>> V = !listsplat(!listsplat(!range(999), 999), 9); } def l : L; def E : EnumOf<"L", ["V"]>; => 4: Rust cannot hold `V` of `l`: the tables hold more than 8388608 values"#;
    for (spec, message) in cases(all) {
        let errors = generate(&Config::new(), &spec).unwrap_err();
        assert_eq!(Vec::from_iter(errors.iter().map(summary)), [message]);
    }
}

#[test]
fn a_faulty_searchable_table_is_left_out_with_a_warning() {
    let all = r#"
def T : GenericTable { let FilterClass = "Op"; } => 4: the table `T` is left out: expected a list in which each element is a UTF-8 string in the field `Fields` of `T`, found `?`
def T : GenericTable { let FilterClass = "Opp"; } => 4: the table `T` is left out: no class is named `Opp` (did you mean `Op`?)
def T : GenericTable { let FilterClass = "Op"; let Fields = ["Peer", "Half"]; } => 2: the table `T` is left out: Rust cannot hold `Half` of `a`: its bit 0 is `?`
def T : GenericTable { let FilterClass = "Op"; let Fields = ["N"]; let PrimaryKey = ["Text"]; } => 4: the table `T` is left out: the table has no field `Text`
def T : GenericTable { let FilterClass = "Op"; let Fields = ["N"]; } def f : SearchIndex { let Table = T; let Key = []; } => 4: the lookup `f` is left out: the key has no field
def f : SearchIndex; => 4: expected a def in the field `Table` of `f`, found `?`
def E : GenericEnum { let FilterClass = "Op"; let ValueField = "Text"; } => 4: the enum `E` is left out: `Text` is neither a bit nor a number
class S : SearchableTable { let EnumNameField = ?; dag D; } => 4: the table of `S` is left out: Rust cannot hold `D`, a `dag`: a dag has no fixed shape"#;
    let sound = r#"def Sound : GenericTable { let FilterClass = "Op"; let Fields = ["N"]; }"#;
    for (spec, message) in cases(all) {
        let rust = generate(&Config::new(), &(spec + sound)).unwrap();
        assert_eq!(
            Vec::from_iter(rust.warnings().iter().map(summary)),
            [message]
        );
        assert!(rust.code().contains("fn sound()") && !rust.code().contains("enum Op "));
    }
}
