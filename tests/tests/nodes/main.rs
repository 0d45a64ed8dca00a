//! SelectionDAG nodes, through compiled code and through `tdgen check`.

mod diagnostics;
mod nvptx;
mod recorded;
mod toy;

use std::path::Path;

/// The answers of `tdgen check`, without the remark that only it makes.
fn check(spec: &Path, queries: &[impl AsRef<str>]) -> Vec<String> {
    let run = tdgen_tests::tdgen(
        &["check", spec.to_str().unwrap()],
        &tdgen_tests::lines(queries),
    );
    assert_eq!(run.stdout.lines().count(), queries.len(), "{}", run.stderr);
    let without_remark = |line: &str| line.split(" (in the nearest of").next().unwrap().to_owned();
    run.stdout.lines().map(without_remark).collect()
}

/// Each case is a query and `ok`, or the message after the name of the node.
#[track_caller]
fn assert_answers(cases: &[(&str, &str)], answers: &[String]) {
    assert_eq!(cases.len(), answers.len());
    for (&(query, verdict), answer) in cases.iter().zip(answers) {
        let name = query.split(' ').next().unwrap();
        let expected = if verdict == "ok" {
            format!("ok {name}")
        } else {
            format!("error: {name}: {verdict}")
        };
        assert_eq!(*answer, expected, "{query}");
    }
}
