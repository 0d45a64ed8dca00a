//! The life of a session, bad messages, positions, and runs that do not end.

use anyhow::Result;
use serde_json::{Value, json};
use tdgen_tests::editor::{Editor, end_of};

use super::{RUNAWAY, Session, edited, server, start};

fn error_code(editor: &mut Editor, method: &str, params: Value) -> Result<Value> {
    let id = editor.send(method, params)?;
    Ok(editor.response(&id)?["error"]["code"].take())
}

#[test]
fn the_status_tells_whether_shutdown_came_before_the_end() -> Result<()> {
    for (shuts_down, exits) in [(true, true), (true, false), (false, true), (false, false)] {
        let mut editor = Editor::start(&mut server(), None)?;
        if shuts_down {
            assert_eq!(editor.request("shutdown", Value::Null)?, Value::Null);
            assert_eq!(
                error_code(&mut editor, "workspace/symbol", json!({}))?,
                -32600
            );
        }
        // The input stays open after `exit`.
        let input = editor.process.stdin.take().filter(|_| exits);
        if let Some(mut input) = input.as_ref() {
            std::io::Write::write_all(
                &mut input,
                b"Content-Length: 17\r\n\r\n{\"method\":\"exit\"}",
            )?;
        }
        assert_eq!(editor.process.wait()?.code(), Some(i32::from(!shuts_down)));
    }
    Ok(())
}

#[test]
fn a_bad_request_gets_its_error() -> Result<()> {
    let editor = &mut Editor::spawn(&mut server())?;
    assert_eq!(error_code(editor, "shutdown", Value::Null)?, -32002);
    editor.request("initialize", json!({ "capabilities": 7 }))?;
    assert_eq!(error_code(editor, "initialize", json!({}))?, -32600);
    assert_eq!(error_code(editor, "no/such", json!({}))?, -32601);
    assert_eq!(
        error_code(editor, "textDocument/hover", json!([1]))?,
        -32602
    );
    let negative = json!({ "textDocument": { "uri": "file:///a.td" }, "position": { "line": -1 } });
    assert_eq!(error_code(editor, "textDocument/hover", negative)?, -32602);
    for (body, id, code) in [
        ("{nonsense", Value::Null, -32700),
        ("[1, \"a\"]", Value::Null, -32600),
        ("{\"id\": 99}", json!(99), -32600),
    ] {
        editor.write_body(body)?;
        assert_eq!(editor.response(&id)?["error"]["code"], code, "{body}");
    }
    Ok(())
}

#[test]
fn the_message_after_a_malformed_one_is_answered() -> Result<()> {
    let mut session = Session::new(&[("a.td", "def one;")])?;
    session.open("a.td")?;
    let deep = format!("Content-Length: 50000\r\n\r\n{}", "[".repeat(50_000));
    let bad_change = r#"{"method": "textDocument/didChange", "params": {"textDocument": 3}}"#;
    let bad_change = format!("Content-Length: {}\r\n\r\n{bad_change}", bad_change.len());
    for garbage in [
        &b"hello\r\n\r\n"[..],
        b"\xFF\xFE\0 no newline",
        b"Content-Length: many\r\n\r\n{}",
        b"Content-Length: -1\r\n\r\n",
        b"Content-Length: 0\r\n\r\n",
        b"Content-Type: text/plain\r\n\r\n{}",
        b"Content-Length: 3\r\n\r\n{\"method\": \"too long\"}",
        b"Content-Length: 30\r\n\r\n{\"method\": \"too short",
        b"Content-Length: 18446744073709551615\r\n\r\n{}",
        b"Content-Length: 2\r\n{}",
        b"Content-Length: 2\r\n\r\n\xFF\xFF",
        deep.as_bytes(),
        bad_change.as_bytes(),
    ] {
        session.editor.write(garbage)?;
        assert!(
            session
                .hover(session.at("a.td", "one")?)?
                .contains("def one")
        );
    }
    Ok(())
}

#[test]
fn columns_count_utf_16_with_any_line_end_and_mark() -> Result<()> {
    let text = "\u{FEFF}/* é😀 */ class A;\r\n/* 😀😀 */ def   a:A;\r\n";
    let mut session = Session::new(&[("a.td", text)])?;
    session.open("a.td")?;
    let found = session.ask("definition", session.at("a.td", "A;\r\n/")?)?;
    assert_eq!(start(&found[0]), "0:17");
    let edits = session.ask("formatting", session.after("a.td", ""))?;
    assert_eq!(edited(text, &edits), text.replace("   a:A", " a : A"));

    let before = text.trim_end_matches("A;\r\n");
    let range = [end_of(before), end_of(&format!("{before}A"))];
    (session.editor).change(&session.path("a.td"), Some(range), "/*😀*/Missing")?;
    assert_eq!(
        session.diagnostics("a.td", 1)?,
        ["1:25 unknown class `Missing`"]
    );
    let beyond = json!({ "line": 900, "character": 900 });
    (session.editor).change(&session.path("a.td"), Some([end_of(before), beyond]), "A;")?;
    session.diagnostics("a.td", 0).map(drop)
}

#[test]
fn a_request_just_after_an_edit_is_about_the_new_text() -> Result<()> {
    let mut session = Session::new(&[("a.td", "")])?;
    session.open("a.td")?;
    for number in 0..20 {
        session.set("a.td", &format!("def a {{ int X = !mul({number}, 2); }}"))?;
        let hover = session.hover(session.after("a.td", "def "))?;
        assert!(
            hover.contains(&format!("int X = {};", number * 2)),
            "{hover}"
        );
    }
    Ok(())
}

#[test]
fn a_runaway_blocks_nothing_and_the_next_edit_ends_it() -> Result<()> {
    let files = [
        ("a.td", "def one { int X = 1; }"),
        ("b.td", "def two : Missing;"),
    ];
    let mut session = Session::with(&["--max-steps", "1000000000"], ".", &files)?;
    session.open("a.td")?;
    session.diagnostics("a.td", 0)?;
    session.set("a.td", &format!("{RUNAWAY}\n{}", files[0].1))?;
    let one = session.after("a.td", &format!("{RUNAWAY}\ndef "));
    let hover = session.ask("hover", one.clone())?;
    assert_eq!(start(&hover), "2:4");
    session.open("b.td")?;
    session.diagnostics("b.td", 1)?;

    let cancelled = session
        .editor
        .send("textDocument/references", one.clone())?;
    (session.editor).notify("$/cancelRequest", json!({ "id": cancelled }))?;
    assert_eq!(
        session.editor.response(&cancelled)?["error"]["code"],
        -32800
    );
    let overtaken = session.editor.send("textDocument/references", one)?;
    session.set("a.td", "def one : Missing;")?;
    assert_eq!(
        session.editor.response(&overtaken)?["error"]["code"],
        -32801
    );
    session.diagnostics("a.td", 1)?;

    #[cfg(target_os = "linux")]
    {
        let tasks = format!("/proc/{}/task", session.editor.process.id());
        let is_running = |task: std::fs::DirEntry| {
            std::fs::read_to_string(task.path().join("stat"))
                .is_ok_and(|stat| stat.contains(") R "))
        };
        let comes_to_rest = (0..1000).any(|_| {
            std::thread::sleep(std::time::Duration::from_millis(10));
            !std::fs::read_dir(&tasks).unwrap().flatten().any(is_running)
        });
        assert!(comes_to_rest);
    }
    Ok(())
}

#[test]
fn a_runaway_that_is_left_alone_meets_its_limit() -> Result<()> {
    let mut session = Session::with(&["--max-steps", "1"], ".", &[("a.td", RUNAWAY)])?;
    session.open("a.td")?;
    assert!(session.diagnostics("a.td", 1)?[0].contains("more than 1 million steps"));
    Ok(())
}

#[test]
fn no_place_in_a_half_typed_spec_fails_a_request() -> Result<()> {
    let spec = "include \"x.td\"\n#ifndef A\nclass A<list<int> n = [1]> { bits<2> b = {0, 1}; } /* é */\n#endif
multiclass M<A a> { foreach i = a.b in def _#i : A<!foreach(x, [i], x)> { let b{0} = (a \"s\":$x); } }
let b = A<n = []>.b in defm : M<!cast<A>(\"q\")>; }>)].x.";
    let mut session = Session::new(&[("a.td", "")])?;
    session.open("a.td")?;
    for (end, _) in spec.char_indices() {
        session.set("a.td", &spec[..end])?;
        for method in [
            "documentSymbol",
            "completion",
            "signatureHelp",
            "hover",
            "definition",
        ] {
            session.ask(method, session.after("a.td", &spec[..end]))?;
        }
    }
    Ok(())
}
