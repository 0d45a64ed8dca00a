//! Completion and signature help, in statements that are half typed.

use anyhow::Result;
use serde_json::Value;

use super::{Session, items, text};

const SPEC: &str = "class Colour { int Hue = 0; } def red : Colour; def green : Colour;
class Shape<Colour fill, list<Colour> edges = []> { Colour Fill = fill; list<Colour> Edges = edges; }
def square : Shape<red>; defvar warm = [red];
multiclass Pair<Shape first> { def _a { Shape S = first; } }
";

/// Types `line` after the spec, and asks at its `|`.
fn ask(session: &mut Session, method: &str, line: &str) -> Result<Value> {
    session.set("a.td", &format!("{SPEC}{}", line.replace('|', "")))?;
    let before = format!("{SPEC}{}", line.split('|').next().unwrap());
    session.ask(method, session.after("a.td", &before))
}

#[test]
fn what_is_offered_fits_the_place() -> Result<()> {
    let mut session = Session::new(&[("a.td", SPEC), ("parts/b.td", ""), ("parts/notes.txt", "")])?;
    session.open("a.td")?;
    for (line, expected) in [
        ("def x : |", "Colour Shape"),
        ("def x : Colour, sh|", "Shape"),
        ("defm x : |", "Pair"),
        ("def |", ""),
        ("mult|", "multiclass"),
        ("def x : Shape<|", "fill= edges= red green Colour"),
        ("def x : Shape<red, |>;", "edges= warm"),
        ("def x : Shape<red, [green, |", "red green Colour"),
        ("def x : Shape<edges = !if(1, [gr|", "green"),
        ("defm x : Pair<|", "first= square Shape"),
        ("def x : Shape<red> { let |", "Fill Edges"),
        (
            "def x : Shape<red> { int Own = 1; let Fill = |; }",
            "Own Fill Edges red green Colour",
        ),
        ("let Fill = gr| in def x;", "green"),
        ("let H|", "Hue"),
        ("class X<Shape s> { int N = s.|", "Fill Edges"),
        ("class X<Shape s> { int N = s.Fill.|", "Hue"),
        ("defvar v = square.|", "Fill Edges"),
        ("defvar v = Shape<red>.|", "Fill Edges"),
        ("defvar v = !cast<Colour>(\"red\").|", "Hue"),
        ("defvar v = warm[0].|", "Hue"),
        ("foreach c = warm in { def x { int N = c.|; } }", "Hue"),
        ("class X<int width, list<Col|", "Colour"),
        (
            "class X<int width> { list<int> L = !foreach(wide, [1], wid|",
            "wide width",
        ),
        ("class X<int width>; def x { int N = wid|", ""),
        ("defvar v = !tol|", "!tolower"),
        ("include \"|", "parts/ tdgen/"),
        ("include \"parts/|\"", "b.td"),
        ("include \"tdgen/Val|", "ValueTypes.td"),
        ("def x : /* |", ""),
        ("def x : // |", ""),
        ("defvar v = \"re|\";", ""),
    ] {
        // Each line is typed once with the analysis of the spec alone at hand, and once with its own.
        session.set("a.td", SPEC)?;
        session.diagnostics("a.td", 0)?;
        for _ in 0..2 {
            let list = ask(&mut session, "completion", line)?;
            let labels = items(&list["items"]).map(|item| text(&item["label"]).replace(' ', ""));
            assert_eq!(Vec::from_iter(labels).join(" "), expected, "{line}");
            (session.editor).diagnostics(&session.path("a.td"), |_| true)?;
        }
    }
    Ok(())
}

#[test]
fn the_present_parameter_is_marked() -> Result<()> {
    let mut session = Session::new(&[("a.td", SPEC)])?;
    session.open("a.td")?;
    let shape = "Shape<Colour fill, list<Colour> edges = []>";
    for (line, label, active) in [
        ("def x : Shape<|", shape, Some(0)),
        ("def x : Shape<red, [red, |", shape, Some(1)),
        ("def x : Shape<edges = |", shape, Some(1)),
        ("def x : Shape<!cast<Colour>(\"re|", shape, Some(0)),
        ("defm x : Pair<Shape<red, |", shape, Some(1)),
        ("defm x : Pair<Shape<red>|", "Pair<Shape first>", Some(0)),
        ("def x : Shape<red>|", "", None),
    ] {
        let help = ask(&mut session, "signatureHelp", line)?;
        let found = (
            text(&help["signatures"][0]["label"]),
            help["activeParameter"].as_u64(),
        );
        assert_eq!(found, (label, active), "{line}");
    }
    Ok(())
}
