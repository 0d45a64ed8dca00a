//! Rename, definition, hover and the outline.

use std::fs;

use anyhow::Result;
use serde_json::{Value, json};
use tdgen_tests::editor::uri;

use super::{Session, edited, items, text};

/// Each `@` marks a use of one thing that is called `x`. No other `x` is that thing.
const RENAMES: &[&str] = &[
    "class @x; class @x { int N = 1; } def x : @x; class B<list<@x> l = [@x<>]> { @x F = !cast<@x>(\"x\"); list<@x> L = l; }",
    "multiclass @x { def a; } multiclass N : @x; defm x : @x; defm y : N;",
    "class A; def @x : A; def b { A F = @x; dag D = (@x @x:$x); A G = !cast<A>(\"@x\"); string S = \"x\" # x; }",
    "class A { int @x = 1; int Y = @x; } class B : A { int @x = 2; } def a : B { let @x = 3; } let @x = 4 in def b : A;
     defvar v = !add(a.@x, A<>.@x); def other { int x = 0; }",
    "class A { int @x = 1; } class B { int @x = 2; } class C { int x = 3; } def both : A, B;",
    "class A { int @x = 1; } class B { int @x = 2; } multiclass M { def m : B; } let @x = 0 in { def a : A; defm b : M; }",
    "class A<int @x, int y = @x> { int N = !add(@x, y); } def a : A<@x = 1>; class B<int x> : A<@x = x>;",
    "multiclass M<string @x> { def _#@x { string S = @x; } } defm a : M<@x = \"x\">;",
    "defvar @x = 1; def a { int N = @x; defvar x = 2; int M = x; } def x_#x { int N = @x; }",
    "defvar x = 1; def a { defvar @x = !add(x, 1); int M = @x; } def b { int M = x; }",
    "foreach @x = [1, 2] in { def a#@x { int N = @x; } } foreach x = [3] in def b#x;",
    "defvar l = !foreach(@x, !foreach(x, [1], x), !add(@x, 1)); defvar t = !foldl(0, l, x, y, !add(x, y));",
    "class A; defset list<A> @x = { def a : A; } defvar n = !size(@x);",
    "deftype @x = list<int>; def a { @x F = []; }",
];

fn rename(session: &mut Session, before: &str, name: &str) -> Result<Value> {
    let mut params = session.after("a.td", before);
    params["newName"] = json!(name);
    session.ask("rename", params)
}

#[test]
fn rename_from_any_use_changes_all_uses_and_nothing_else() -> Result<()> {
    let mut session = Session::new(&[("a.td", "")])?;
    session.open("a.td")?;
    for marked in RENAMES {
        let spec = marked.replace('@', "");
        session.set("a.td", &spec)?;
        for (at, _) in marked.match_indices('@') {
            let edit = rename(&mut session, &marked[..at].replace('@', ""), "fresh")?;
            let edits = &edit["changes"][uri(&session.path("a.td"))];
            assert_eq!(
                edited(&spec, edits),
                marked.replace("@x", "fresh"),
                "at {at}"
            );
        }
    }
    Ok(())
}

#[test]
fn rename_refuses_what_would_break_the_spec() -> Result<()> {
    let pasted = "multiclass M { def _a; } defm b : M; defvar v = b_a; foreach i = [1] in def c#i;";
    let mut session = Session::new(&[("a.td", "")])?;
    session.open("a.td")?;
    for (spec, word, name, why) in [
        (pasted, "_a", "n", "pasting"),
        (pasted, "b :", "n", "pasting"),
        (pasted, "b_a", "n", "pasting"),
        (pasted, "c#", "n", "pasting"),
        (
            "include \"tdgen/ValueTypes.td\"\ndefvar v = i32;",
            "i32",
            "n",
            "prelude",
        ),
        ("def a;", "a", "class", "not a valid name"),
        ("def a;", "a", "b c", "not a valid name"),
        ("def a;", "a", "12", "not a valid name"),
        ("def a;", "a", "", "not a valid name"),
        ("def a; // b", "b", "n", "no name"),
        ("def a; def b;", "a", "b", "already defined"),
        (
            "class A; def ab : A; def v { A F = !cast<A>(\"a\" # \"b\"); }",
            "ab",
            "n",
            "no def named",
        ),
        (
            "defvar x = 1; foreach i = [2] in def { int N = !add(x, i); }",
            "i =",
            "x",
            "change its meaning",
        ),
        ("class A; def a : A<;", "A", "n", "has errors"),
    ] {
        session.set("a.td", spec)?;
        let refusal = rename(&mut session, &spec[..spec.find(word).unwrap()], name).unwrap_err();
        assert!(refusal.to_string().contains(why), "{word}: {refusal}");
    }
    Ok(())
}

#[test]
fn rename_reaches_files_and_roots_that_are_not_open() -> Result<()> {
    let other = "include \"shared.td\"\r\n/* 😀 */ def b : A;\r\n";
    let own = "include \"shared.td\"\ndef a : A;";
    let mut session = Session::new(&[("a.td", own), ("b.td", other), ("shared.td", "class A;")])?;
    session.open("a.td")?;
    let edit = rename(&mut session, own.trim_end_matches("A;"), "Fresh")?;
    for name in ["a.td", "b.td", "shared.td"] {
        let (path, changes) = (session.path(name), &edit["changes"]);
        let old = fs::read_to_string(&path)?;
        assert_eq!(
            edited(&old, &changes[uri(&path)]),
            old.replace('A', "Fresh")
        );
    }
    Ok(())
}

#[test]
fn definition_leads_to_a_real_file_of_the_prelude() -> Result<()> {
    let mut session = Session::new(&[(
        "a.td",
        "include \"tdgen/Nodes.td\"\ndefvar a = SDNPHasChain;",
    )])?;
    session.open("a.td")?;
    let found = session.ask("definition", session.at("a.td", "SDNP")?)?;
    let place = &session.places(&found)[0];
    let [name, line, _] = Vec::from_iter(place.split(':'))[..] else {
        panic!("{place}")
    };
    let prelude = fs::read_to_string(session.path(name))?;
    assert!(
        prelude
            .lines()
            .nth(line.parse()?)
            .unwrap()
            .starts_with("def SDNPHasChain")
    );
    session.open(name)?;
    session.diagnostics(name, 0)?;
    let uses = session.ask("references", session.at(name, "SDNPHasChain ")?)?;
    assert!(session.places(&uses).contains(&"a.td:1:11".to_owned()));

    let file = session.ask("definition", session.at("a.td", "Nodes")?)?;
    assert!(session.places(&file)[0].ends_with("/tdgen/Nodes.td:0:0"));
    Ok(())
}

const SHAPES: &str = "// Has sides.
class Shape<int n, string unit = \"cm\"> {
  int Sides = n;  // At least three.
  string Unit = unit;
}
/* A regular
 * one. */
def square : Shape<4> { let Unit = \"mm\"; }
multiclass Pair<int n> { def _small : Shape<n>; def _large : Shape<!mul(n, 2)>; }
foreach count = [3, 5] in
  defm s#count : Pair<count>;
defvar most = !add(s5_large.Sides, 1);
def broken : Shape<nothing>;";

#[test]
fn hover_tells_values_and_where_they_come_from() -> Result<()> {
    let mut session = Session::new(&[("a.td", SHAPES)])?;
    session.open("a.td")?;
    for (word, parts) in [
        (
            "square",
            &[
                "def square : Shape",
                "A regular\none.",
                "int Sides = 4;  // declared at a.td:3, from n at a.td:8",
                "\"mm\";  // set at a.td:8",
            ][..],
        ),
        (
            "Shape<4",
            &["class Shape<int n, string unit = \"cm\">", "Has sides."],
        ),
        ("Unit = \"mm", &["In `square`", "a.td:8: set by a `let`"]),
        ("Sides, 1", &["int Sides = n", "At least three."]),
        ("Pair<count", &["multiclass Pair<int n>"]),
        (
            "foreach",
            &["Makes 4 defs:\n\n- `s3_small`\n- `s3_large`\n- `s5_small`\n- `s5_large`"],
        ),
        ("defm", &["Makes 4 defs"]),
        ("_large", &["Makes 2 defs:\n\n- `s3_large`\n- `s5_large`"]),
        ("count>", &["int count"]),
        ("s5_large", &["int Sides = 10;"]),
        ("most", &["defvar most = 11;"]),
        ("broken", &["int Sides = <error>;", "string Unit = \"cm\";"]),
    ] {
        let hover = session.hover(session.at("a.td", word)?)?;
        assert!(
            parts.iter().all(|part| hover.contains(part)),
            "{word}: {hover}"
        );
    }
    Ok(())
}

#[test]
fn the_outline_nests_as_the_statements_do() -> Result<()> {
    fn names(symbols: &Value) -> String {
        let each = items(symbols)
            .map(|each| format!("{}({})", text(&each["name"]), names(&each["children"])));
        Vec::from_iter(each).join(" ").replace("()", "")
    }
    let mut session = Session::new(&[("a.td", SHAPES)])?;
    session.open("a.td")?;
    let outline = session.ask("documentSymbol", session.after("a.td", ""))?;
    assert_eq!(
        names(&outline),
        "Shape(Sides Unit) square Pair(_small _large) s#count most broken"
    );
    Ok(())
}
