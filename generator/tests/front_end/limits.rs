//! Past a limit there is a located error of bounded length. Short of one, all works, on any stack.

use std::fs;

use tdgen::{Config, Limit};

use crate::{headline, on_small_stack, printed};

#[track_caller]
fn assert_refused(config: &Config, spec: &str, expected: &str) {
    let errors = on_small_stack(|| config.read_source("spec.td", spec)).unwrap_err();
    assert_eq!(errors.iter().last().map(headline).unwrap(), expected);
    assert!(errors.to_string().len() < 10_000);
}

/// Prints the spec both ways, and returns the text.
#[track_caller]
fn accepted(spec: &str) -> String {
    on_small_stack(|| {
        Config::new()
            .read_source("spec.td", spec)
            .unwrap()
            .write_json(std::io::sink())
            .unwrap();
        String::from_utf8(printed(&Config::new(), spec).unwrap()).unwrap()
    })
}

/// What comes before the nest, what opens a level, the innermost text, what closes a level, and what comes after.
const NESTS: [[&str; 5]; 11] = [
    ["defvar x = ", "[", "1", "]", ";"],
    ["defvar x = ", "{", "1", "}", ";"],
    ["def a; defvar x = ", "(a ", "1", ")", ";"],
    [
        "class C<int n> { int x = ",
        "!add(1, ",
        "n",
        ")",
        "; } def d : C<1>;",
    ],
    [
        "class C; class C<C c> { C x = c; } def d : ",
        "C<",
        "?",
        ">",
        ";",
    ],
    ["defvar l = [0]; defvar x = ", "l[", "0", "]", ";"],
    ["def d { ", "list<", "int", ">", " x; }"],
    ["", "if 1 then ", "def d;", "", ""],
    ["", "if 0 then def : A; else ", "def d;", "", ""],
    ["", "foreach i = [0] in ", "def d;", "", ""],
    ["", "let a = 1 in { ", "", "} ", ""],
];

fn nest([before, open, inside, close, after]: [&str; 5], depth: usize) -> String {
    format!(
        "class A;\n{before}\n{}{inside}{}{after}",
        format!("{open}\n").repeat(depth),
        close.repeat(depth)
    )
}

#[test]
fn nesting_works_well_past_real_files() {
    for parts in NESTS {
        assert!(accepted(&nest(parts, 1500)).contains("class A {"));
    }
}

#[test]
fn deeper_nesting_is_refused() {
    let positions = [
        "10003:1", "10003:1", "10003:1", "10002:5", "10003:2", "10003:2", "10002:5", "10003:6",
        "10003:6", "10003:13", "5003:11",
    ];
    for (parts, position) in NESTS.into_iter().zip(positions) {
        let message = format!("{position}: brackets and statements nest more than 10000 deep");
        assert_refused(&Config::new(), &nest(parts, 100_000), &message);
    }
    assert_refused(
        &Config::new(),
        &"/*\n".repeat(100_000),
        "10001:1: comments nest more than 10000 deep",
    );
}

#[test]
fn long_flat_input_is_not_nesting() {
    let pastes = format!(
        "class C<string s> {{ string x = s{}; }} def d : C<\"a\">;",
        " # s".repeat(4999)
    );
    assert!(accepted(&pastes).contains(&format!("\"{}\"", "a".repeat(5000))));
    let constant = format!("def d {{ string x = \"a\"{}; }}", " # 1".repeat(100_000));
    assert!(accepted(&constant).contains(&"1".repeat(100_000)));
    let list = format!(
        "def d {{ list<int> l = [{}]; int x = !foldl(0, l, sum, n, !add(sum, n)); }}",
        "2, ".repeat(100_000)
    );
    assert!(accepted(&list).contains("int x = 200000;"));
    let appended = "def d { int x = !size(!foldl(\"\", !range(100000), all, n, all # \"ab\")); }";
    assert!(accepted(appended).contains("int x = 200000;"));
    let sum = format!(
        "def d {{ int n = 1; int x = !add(n{}); }}",
        ", n".repeat(19_999)
    );
    assert!(accepted(&sum).contains("int x = 20000;"));
    let fields: String = (0..20_000)
        .map(|n| format!("int f{n};"))
        .chain((1..20_000).map(|n| format!("let f{} = f{n};", n - 1)))
        .collect();
    assert!(accepted(&format!("def d {{ {fields} let f19999 = 7; }}")).contains("int f0 = 7;"));
    let statements: String = (0..20_000)
        .map(|n| format!("if 1 then def d{n};"))
        .collect();
    assert!(
        accepted(&format!(
            "let x = 1 in {{}} foreach i = [0] in {{ {statements} }}"
        ))
        .contains("def d19999")
    );
}

#[test]
fn a_deep_recursion_that_ends_works() {
    let spec =
        "class Sum<int n> { int x = !if(n, !add(n, Sum<!sub(n, 1)>.x), 0); } def d : Sum<5000>;";
    assert!(accepted(spec).contains("int x = 12502500;"));
}

#[test]
fn endless_recursion_is_refused_with_the_ends_of_its_chain() {
    let spec = "class R<int n> {\n  int x = R<!add(n, 1)>.x;\n}\ndef d : R<0>;";
    assert_refused(
        &Config::new(),
        spec,
        "2:11: the recursion of the class `R` is more than 10000 deep",
    );
    let rendered = Config::new()
        .read_source("spec.td", spec)
        .unwrap_err()
        .to_string();
    assert!(
        rendered.contains("more, not shown") && rendered.contains("the def `d` inherits here"),
        "{rendered}"
    );
}

#[test]
fn an_include_cycle_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("a.td"), "include \"b.td\"").unwrap();
    fs::write(folder.path().join("b.td"), "\ninclude \"a.td\"").unwrap();
    let config = Config::new().include_dir(folder.path());
    assert_refused(
        &config,
        "include \"a.td\"",
        "2:9: include cycle: `a.td` includes itself",
    );
}

#[test]
fn includes_that_multiply_are_refused() {
    let folder = tempfile::tempdir().unwrap();
    for level in 0..40 {
        fs::write(
            folder.path().join(format!("{level}.td")),
            format!("include \"{}.td\" ", level + 1).repeat(2),
        )
        .unwrap();
    }
    fs::write(folder.path().join("40.td"), "").unwrap();
    let config = Config::new().include_dir(folder.path());
    assert_refused(
        &config,
        "include \"0.td\"",
        "1:9: the input is more than 256 MiB or 100000 includes",
    );
}

#[test]
fn huge_values_are_refused() {
    for (spec, expected) in [
        (
            "defvar x = !range(10000000000);",
            "1:12: this makes more than 16777216 elements",
        ),
        (
            "defvar x = !range(-9223372036854775808, 9223372036854775807);",
            "1:12: this makes more than 16777216 elements",
        ),
        (
            "defvar x = !listsplat(0, 10000000000);",
            "1:12: this makes more than 16777216 elements",
        ),
        (
            "defvar x = [0][0...10000000000];",
            "1:16: this makes more than 16777216 elements",
        ),
        (
            "defvar x = 0{0...10000000000};",
            "1:14: this makes more than 16777216 elements",
        ),
        (
            "foreach i = 0...10000000000 in def;",
            "1:13: this makes more than 16777216 elements",
        ),
        (
            "def d { bits<10000000000> x; }",
            "1:9: this makes more than 16777216 bits",
        ),
        (
            "defvar x = !foldl(\"a\", !range(99), s, i, s # s);",
            "1:44: this makes more than 16777216 bytes",
        ),
        (
            "def a; defvar x = !foldl((a), !range(1000000), d, i, (a d));",
            "1:19: this value nests more than 50000 deep",
        ),
        (
            "def a; defvar x = !foldl((a), !range(99), d, i, (a d, d));",
            "1:19: this value has more than 67108864 parts in all",
        ),
    ] {
        assert_refused(&Config::new(), spec, expected);
    }
}

#[test]
fn each_limit_on_size_can_be_moved() {
    let loops = "foreach i = 0...99 in\nforeach j = 0...99 in\ndef d#i#_#j { list<int> x = !range(i, 999); }";
    let idle = "foreach i = 0...999 in\nforeach j = 0...999 in\nif 0 then def;";
    for (spec, limit, too_low, enough, expected) in [
        (
            loops,
            Limit::Defs,
            9_999,
            10_000,
            "3:5: this makes more than 9999 defs",
        ),
        (
            loops,
            Limit::Length,
            998,
            999,
            "3:29: this makes more than 998 elements",
        ),
        (
            loops,
            Limit::Memory,
            1,
            10,
            "3:29: values and records take more than 1 MiB",
        ),
        (
            idle,
            Limit::Steps,
            1,
            10,
            "2:1: evaluation takes more than 1 million steps",
        ),
    ] {
        assert_refused(&Config::new().limit(limit, too_low), spec, expected);
        Config::new()
            .limit(limit, enough)
            .read_source("spec.td", spec)
            .unwrap();
    }
}

#[test]
fn a_statement_that_is_too_long_to_parse_is_refused() {
    let (spec, config) = (
        format!("def d {{\n{}}}", "int x;\n".repeat(2000)),
        Config::new().limit(Limit::Length, 1000),
    );
    assert_refused(
        &config,
        &spec,
        "1699:6: this statement has more than 1000 tokens",
    );
    config.read_source("spec.td", "def;".repeat(9000)).unwrap();
}

#[test]
fn diamonds_that_double_are_refused() {
    let levels = (1..40).map(|n| {
        format!(
            "class L{n} : C{0}; class R{n} : C{0}; class C{n} : L{n}, R{n};\n",
            n - 1
        )
    });
    let spec: String = std::iter::once("class C0;".to_owned())
        .chain(levels)
        .collect();
    assert_refused(
        &Config::new(),
        &spec,
        "23:52: this makes more than 16777216 paths to superclasses",
    );
}

#[test]
fn a_pattern_cannot_take_forever() {
    let text = "a".repeat(5000);
    assert!(
        accepted(&format!(
            "def d {{ bit x = !match(\"{text}\", \"^(a*)*(a|aa)+b\"); }}"
        ))
        .contains("bit x = 0;")
    );
    let with_references =
        format!("defvar x = !match(\"{text}\", \"(a*)(a*)(a*)\\\\1\\\\2\\\\3b\");");
    assert_refused(
        &Config::new(),
        &with_references,
        "1:12: this regular expression takes too long to match",
    );
    let expected = "1:12: invalid regular expression `\"((a{255}){255}){255}\"`: it is too large";
    assert_refused(
        &Config::new(),
        "defvar x = !match(\"\", \"((a{255}){255}){255}\");",
        expected,
    );
}

#[test]
fn errors_are_reported_up_to_a_number() {
    for spec in [
        r#"foreach i = 0...99999 in assert 0, "no " # i;"#.to_owned(),
        "def : Unknown;\n".repeat(5000),
        "def : <;\n".repeat(5000),
    ] {
        let errors = Config::new().read_source("spec.td", spec).unwrap_err();
        assert_eq!(errors.iter().count(), 100);
        assert!(errors.to_string().contains("too many errors"));
    }
}

#[test]
fn a_mistake_that_every_def_of_a_loop_meets_is_one_error() {
    let spec = r#"class A; foreach i = 0...9999 in def a#i { A x = !cast<A>("b" # i); }"#;
    let errors = Config::new().read_source("spec.td", spec).unwrap_err();
    assert_eq!(errors.iter().count(), 1);
    assert!(errors.to_string().contains("9999 more times"), "{errors}");
}
