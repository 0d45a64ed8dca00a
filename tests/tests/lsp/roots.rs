//! Finding the roots of a file, and their include folders.

use anyhow::Result;
use serde_json::json;

use super::{Session, items};

const PART: (&str, &str) = ("toy/parts/part.td", "def part : Base;");

/// The value that the root gives the field of `part`.
fn origin(session: &mut Session) -> Result<String> {
    session.open(PART.0)?;
    let hover = session.hover(session.at(PART.0, "part")?)?;
    Ok(hover.split('"').nth(1).unwrap_or(&hover).to_owned())
}

fn base(name: &str) -> String {
    format!("class Base {{ string From = \"{name}\"; }}\n")
}

#[test]
fn a_root_and_its_include_folder_are_found_without_set_up() -> Result<()> {
    let files = [
        PART,
        (
            "toy/toy.td",
            "include \"lib/base.td\"\ninclude \"parts/all.td\"",
        ),
        ("toy/parts/all.td", "include \"parts/part.td\""),
        ("other/headers/lib/base.td", &base("headers")),
    ];
    assert_eq!(origin(&mut Session::new(&files)?)?, "headers");

    let above = ("include/lib/base.td", &*base("above"));
    let mut session = Session::with(&[], "toy/parts", &[files[0], files[1], files[2], above])?;
    assert_eq!(origin(&mut session)?, "above");
    Ok(())
}

#[test]
fn flags_and_compile_commands_choose_roots_and_folders() -> Result<()> {
    let root = "include \"base.td\"\ninclude \"toy/parts/part.td\"";
    let commands = "--- !FileInfo:\n  filepath: \"../gone.td\"\n--- !FileInfo:\n  filepath: \"../far.td\"\n  includes: \"../none;../built\"\n";
    let files = [
        PART,
        ("far.td", root),
        (
            "toy/near.td",
            &format!("{}include \"parts/part.td\"", base("near")),
        ),
        ("flagged/base.td", &base("flagged")),
        ("built/base.td", &base("built")),
        ("out/tablegen_compile_commands.yml", commands),
    ];
    assert_eq!(origin(&mut Session::new(&files[..5])?)?, "near");
    assert_eq!(origin(&mut Session::new(&files)?)?, "built");
    assert_eq!(
        origin(&mut Session::with(
            &["far.td", "-I", "flagged"],
            ".",
            &files[..5]
        )?)?,
        "flagged"
    );
    let flags = ["--stdio", "--compile-commands", files[5].0];
    assert_eq!(origin(&mut Session::with(&flags, "toy", &files)?)?, "built");
    Ok(())
}

#[test]
fn a_file_gets_a_root_when_the_editor_includes_it_and_stands_alone_before() -> Result<()> {
    let off = format!(
        "{}#ifdef NEVER\ninclude \"{}\"\n#endif",
        base("root"),
        PART.0
    );
    let mut session = Session::new(&[PART, ("root.td", &off)])?;
    session.open(PART.0)?;
    assert_eq!(
        session.diagnostics(PART.0, 1)?,
        ["0:11 unknown class `Base`"]
    );
    session.open("root.td")?;
    session.set("root.td", &off.replace("ifdef", "ifndef"))?;
    session.diagnostics(PART.0, 0)?;
    session.set("root.td", "")?;
    session.diagnostics(PART.0, 1).map(drop)
}

#[test]
fn a_shared_file_is_checked_and_searched_in_each_of_its_roots() -> Result<()> {
    let mut session = Session::new(&[
        ("shared.td", "class A;\nclass B;"),
        ("a.td", "include \"shared.td\"\ndef a : A;"),
        ("b.td", "include \"shared.td\"\ndef b : A, B;"),
    ])?;
    let found = session
        .editor
        .request("workspace/symbol", json!({ "query": "b" }))?;
    let found = json!(Vec::from_iter(
        items(&found).map(|symbol| &symbol["location"])
    ));
    assert_eq!(session.places(&found), ["shared.td:1:6", "b.td:1:4"]);
    session.open("a.td")?;
    let uses = session.ask("references", session.at("a.td", "A")?)?;
    assert_eq!(
        session.places(&uses),
        ["a.td:1:8", "b.td:1:8", "shared.td:0:6"]
    );

    session.open("shared.td")?;
    session.set("shared.td", "class A;\ndef c : Missing;")?;
    assert_eq!(session.diagnostics("b.td", 1)?, ["1:11 unknown class `B`"]);
    assert_eq!(
        session.diagnostics("shared.td", 1)?,
        ["1:8 unknown class `Missing`"]
    );
    Ok(())
}

#[cfg(unix)]
#[test]
fn a_file_is_the_same_through_a_link() -> Result<()> {
    let mut session = Session::new(&[
        ("real/root.td", "include \"a.td\"\ndef a : A;"),
        ("real/a.td", "class A;"),
    ])?;
    std::os::unix::fs::symlink("real", session.path("link"))?;
    session.open("link/a.td")?;
    session.open("real/root.td")?;
    session.set("link/a.td", "\nclass A;\ndef b : Missing;")?;
    session.diagnostics("link/a.td", 1)?;
    let found = session.ask("definition", session.at("real/root.td", "A")?)?;
    assert_eq!(session.places(&found), ["link/a.td:1:6"]);
    Ok(())
}

#[test]
fn a_buffer_that_is_no_file_is_a_spec_too() -> Result<()> {
    let mut session = Session::new(&[])?;
    let item = json!({ "uri": "untitled:New 1", "languageId": "tablegen", "version": 1, "text": "def a;" });
    (session.editor).notify("textDocument/didOpen", json!({ "textDocument": item }))?;
    let symbols = session.ask(
        "documentSymbol",
        json!({ "textDocument": { "uri": item["uri"] } }),
    )?;
    assert_eq!(symbols[0]["name"], "a");
    Ok(())
}
