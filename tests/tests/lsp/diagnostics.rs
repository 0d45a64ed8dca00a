//! Where diagnostics show, when they go, and their quick fixes.

use std::fs;

use anyhow::Result;
use serde_json::json;
use tdgen_tests::editor::{end_of, uri};

use super::{Session, edited};

#[test]
fn an_error_in_a_class_shows_at_the_def_too_until_it_is_mended() -> Result<()> {
    let mut session = Session::new(&[
        ("root.td", "include \"class.td\"\ndef a : Even<3>;"),
        (
            "class.td",
            "class Even<int n> {\n  assert !eq(!and(n, 1), 0), \"odd\";\n}",
        ),
    ])?;
    session.open("root.td")?;
    assert_eq!(
        session.diagnostics("root.td", 1)?,
        ["1:4 assertion failed: odd"]
    );
    assert_eq!(
        session.diagnostics("class.td", 1)?,
        ["1:9 assertion failed: odd"]
    );
    session.set("root.td", "include \"class.td\"\ndef a : Even<4>;")?;
    session.diagnostics("root.td", 0)?;
    session.diagnostics("class.td", 0)?;

    session.set("root.td", "include \"class.td\"\ndef a : Even<5>;")?;
    session.diagnostics("class.td", 1)?;
    session.editor.close(&session.path("root.td"))?;
    session.diagnostics("class.td", 0).map(drop)
}

#[test]
fn a_file_may_change_go_and_come_back_on_disk() -> Result<()> {
    let mut session = Session::new(&[
        ("root.td", "include \"a.td\"\ndef a : A;"),
        ("a.td", "class A;"),
    ])?;
    session.open("root.td")?;
    session.diagnostics("root.td", 0)?;
    fs::write(session.path("a.td"), "class A<int n> { int N = n; }")?;
    assert!(session.diagnostics("root.td", 1)?[0].contains("needs the argument"));
    fs::remove_file(session.path("a.td"))?;
    (session.editor).notify("workspace/didChangeWatchedFiles", json!({ "changes": [] }))?;
    let is_missed = |all: &[serde_json::Value]| {
        all.iter()
            .any(|each| each.to_string().contains("cannot find"))
    };
    (session.editor).diagnostics(&session.path("root.td"), is_missed)?;
    fs::write(session.path("a.td"), "class A { int Back = 1; }")?;
    fs::remove_file(session.path("root.td"))?;
    let def = session.after("root.td", "include \"a.td\"\ndef ");
    assert!(session.hover(def)?.contains("int Back = 1;"));
    Ok(())
}

#[test]
fn only_regular_files_are_included() -> Result<()> {
    let mut session = Session::new(&[("root.td", "include \"/dev/stdin\"")])?;
    session.open("root.td")?;
    assert!(session.diagnostics("root.td", 1)?[0].contains("not a regular file"));
    Ok(())
}

#[test]
fn the_back_ends_check_a_spec_on_the_prelude() -> Result<()> {
    let spec = "include \"tdgen/Intrinsics.td\"\ninclude \"tdgen/RustNames.td\"\n";
    let bad_call = format!("{spec}def int_a : Intrinsic<[], [], [ImmArg<ArgIndex<3>>]>;");
    let mut session = Session::new(&[("a.td", &bad_call)])?;
    session.open("a.td")?;
    assert!(session.diagnostics("a.td", 1)?[0].starts_with("2:"));
    session.set(
        "a.td",
        &format!("{spec}def : RustNameOf<\"Nothing\", \"Name\">;"),
    )?;
    assert!(session.diagnostics("a.td", 1)?[0].starts_with("2:"));
    Ok(())
}

#[test]
fn a_quick_fix_mends_what_its_message_says() -> Result<()> {
    let table = "include \"tdgen/Tables.td\"\nclass Op { int Size = 1; }\ndef a : Op;\ndef Ops : EnumOf<\"Op\",\n  [\"Size\"]>;";
    let cases = [
        ("class Shape; def a : Shape;", ": Shape", ": Shap"),
        (
            "def a { int Width = 1; let Width = 2; }",
            "let Width",
            "let Widht",
        ),
        ("defvar a = !add(1, 2);", "!add", "!addd"),
        (
            "class A;\nmulticlass M { def a; }",
            "multiclass",
            "multiclas",
        ),
        (
            "class A; def first : A; def b { A X = !cast<A>(\"first\"); }",
            "\"first",
            "\"frist",
        ),
        ("defvar a = 1;\ndef b;", "1;", "1"),
        ("include \"tdgen/Nodes.td\"", "Nodes", "Node"),
        (
            "// Toy.\n\ninclude \"tdgen/NodeProperties.td\"\n// New.\ndef a : SDNodeProperty;",
            "include \"tdgen/NodeProperties.td\"\n",
            "",
        ),
        (table, "\"Size", "\"Sizes"),
    ];
    let mut session = Session::new(&[("a.td", "")])?;
    session.open("a.td")?;
    let uri = uri(&session.path("a.td"));
    for (right, part, wrong) in cases {
        let broken = right.replace(part, wrong);
        session.set("a.td", &broken)?;
        let range = json!({ "start": end_of(""), "end": end_of(&broken) });
        let params = json!({ "textDocument": { "uri": uri }, "range": range, "context": { "diagnostics": [] } });
        let actions = session.ask("codeAction", params)?;
        assert_eq!(edited(&broken, &actions[0]["edit"]["changes"][&uri]), right);
    }
    Ok(())
}
