//! Each `language/NAME.td` prints `NAME.txt`, and `NAME.json` if there is one. `llvm-tblgen` wrote
//! those, and `cargo xtask conformance` checks that it still agrees.

use std::fs;

use tdgen::Config;

use crate::files;

#[test]
fn records_print_as_expected() {
    for spec in files("language", "td") {
        let mut text = Vec::new();
        Config::new()
            .read(&spec)
            .unwrap()
            .write_text(&mut text)
            .unwrap();
        let expected = fs::read(spec.with_extension("txt")).unwrap();
        assert!(
            text == expected,
            "{}:\n{}",
            spec.display(),
            String::from_utf8_lossy(&text)
        );
    }
}

#[test]
fn json_is_as_expected() {
    for expected in files("language", "json") {
        let mut json = Vec::new();
        Config::new()
            .read(expected.with_extension("td"))
            .unwrap()
            .write_json(&mut json)
            .unwrap();
        assert_eq!(
            String::from_utf8(json).unwrap(),
            fs::read_to_string(expected).unwrap()
        );
    }
}

fn value_of_x(spec: &str) -> String {
    let records = Config::new().read_source("spec.td", spec).unwrap();
    format!("{:?}", records.def("d").unwrap().field("x").unwrap())
}

/// `llvm-tblgen` crashes on these, or silently leaves the field unset.
#[test]
fn a_cond_converts_a_result_that_is_not_known_yet() {
    assert_eq!(
        value_of_x("def d { bit b = 1; int x = !cond(true: b, true: 2); }"),
        "x = Int(1)"
    );
    assert_eq!(
        value_of_x("class C<int n> { bit b = 1; int x = !cond(n: b, true: 2); } def d : C<1>;"),
        "x = Int(1)"
    );
    assert_eq!(
        value_of_x(
            "class C<int n> { bits<4> x = 0; let x{2...1} = !cond(n: 3, true: 0b00); } def d : C<1>;"
        ),
        "x = Bits({ 0, 1, 1, 0 })"
    );
}

/// LLVM 23 refuses these.
#[test]
fn an_inherited_multiclass_takes_an_argument_that_does_not_fit() {
    let spec = |ty, argument| {
        format!(
            "multiclass I<{ty} n> {{ def NAME {{ string x = !repr(n); }} }} multiclass O : I<{argument}>; defm d : O;"
        )
    };
    assert_eq!(value_of_x(&spec("bits<2>", "7")), r#"x = String("7")"#);
    assert_eq!(value_of_x(&spec("string", "7")), r#"x = String("7")"#);
}

#[test]
fn a_body_that_misses_a_def_is_evaluated_again_once_the_def_exists() {
    let spec = r#"
        class K; class Seen<int unused> { list<int> x = !foreach(name, !if(unused, ["late"], []<string>), !exists<K>(name)); }
        def early : Seen<1>; def late : K; def d : Seen<1> { assert !eq(early.x[0], 0), "seen too early"; }"#;
    assert_eq!(value_of_x(spec), "x = List([1])");
}
