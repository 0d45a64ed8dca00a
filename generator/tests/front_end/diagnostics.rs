//! `diagnostics/*.txt` hold small specs, each on a line that starts with `> `, in which `⏎` stands for
//! a newline. The lines after a spec are what it must report.

use std::fmt::Write;
use std::fs;

use tdgen::{Config, Diagnostic, Severity};

use crate::{files, headline};

fn reported(spec: &str) -> String {
    let diagnostics: Vec<Diagnostic> =
        match Config::new().read_source("spec.td", spec.replace('⏎', "\n")) {
            Ok(records) => records.warnings().to_vec(),
            Err(errors) => errors
                .iter()
                .filter(|error| error.severity() == Severity::Error)
                .cloned()
                .collect(),
        };
    assert!(!diagnostics.is_empty(), "nothing is reported for {spec}");
    let mut text = String::new();
    for diagnostic in diagnostics {
        writeln!(
            text,
            "{:?} {}",
            diagnostic.severity(),
            headline(&diagnostic)
        )
        .unwrap();
        text.extend(diagnostic.help().map(|help| format!("  help: {help}\n")));
        text.extend(
            diagnostic
                .related()
                .map(|(at, note)| format!("  {}:{}: {note}\n", at.line(), at.column())),
        );
    }
    text
}

#[test]
fn each_spec_reports_its_messages_at_their_positions() {
    let mut differences = Vec::new();
    for file in files("diagnostics", "txt") {
        let expected = fs::read_to_string(&file).unwrap();
        let specs = expected.lines().filter_map(|line| line.strip_prefix("> "));
        let actual = specs
            .map(|spec| format!("> {spec}\n{}", reported(spec)))
            .collect::<Vec<_>>()
            .join("\n");
        let copy = format!(
            "{}/{}",
            env!("CARGO_TARGET_TMPDIR"),
            file.file_name().unwrap().display()
        );
        fs::write(&copy, &actual).unwrap();
        differences.extend((actual != expected).then(|| format!("diff {} {copy}", file.display())));
    }
    assert!(differences.is_empty(), "see:\n{}", differences.join("\n"));
}

#[test]
fn an_error_shows_excerpts_of_the_chain_that_led_to_it() {
    let folder = tempfile::tempdir().unwrap();
    let classes =
        "class Ratio<int n> {\n\tint Value = !div(1, n);\n}\nclass Scaled<int n> : Ratio<n>;\n";
    fs::write(folder.path().join("classes.td"), classes).unwrap();
    let spec = "include \"classes.td\"\nmulticlass Pair<int n> {\n  def _a : Scaled<n>;\n}\nforeach i = [1, 0] in\n  defm P#i : Pair<i>;\n";
    let errors = Config::new()
        .include_dir(folder.path())
        .read_source("spec.td", spec)
        .unwrap_err();
    let rendered = errors
        .to_string()
        .replace(folder.path().join("").to_str().unwrap(), "");
    assert_eq!(rendered + "\n", include_str!("../diagnostics/chain.out"));
}

#[test]
fn a_long_line_is_cut_but_keeps_its_column() {
    let spec = format!(
        "defvar x = [{}oops{}];",
        "1, ".repeat(1000),
        ", 1".repeat(1000)
    );
    let rendered = Config::new()
        .read_source("spec.td", spec)
        .unwrap_err()
        .to_string();
    assert!(
        rendered.contains("spec.td:1:3013") && rendered.contains("1, oops, 1"),
        "{rendered}"
    );
    assert!(rendered.len() < 1000);
}

#[test]
fn denied_warnings_are_errors_and_unused_arguments_can_be_allowed() {
    let (spec, strict) = ("class C<int n>;", Config::new().deny_warnings(true));
    let errors = strict.read_source("spec.td", spec).unwrap_err();
    assert_eq!(
        errors.iter().map(headline).collect::<Vec<_>>(),
        ["1:13: unused template argument: C:n"]
    );
    assert!(
        strict
            .warn_on_unused_template_args(false)
            .read_source("spec.td", spec)
            .unwrap()
            .warnings()
            .is_empty()
    );
}
