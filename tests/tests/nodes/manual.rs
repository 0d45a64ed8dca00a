//! The examples in `docs/nodes.md`. Its Rust is a doctest of this crate.

use std::fs;

use tdgen_tests::{Scratch, repository, tdgen};

/// Each `console` block is a run of `tdgen check` on the `tablegen` block before it.
#[test]
fn the_sessions_print_what_the_manual_shows() -> anyhow::Result<()> {
    let manual = fs::read_to_string(repository().join("docs/nodes.md"))?;
    let (scratch, include) = (Scratch::new()?, repository().join("spec"));
    let (mut spec, mut sessions) = (None, 0);
    for block in manual.split("```").skip(1).step_by(2) {
        if let Some(text) = block.strip_prefix("tablegen\n") {
            spec = Some(scratch.write("spec.td", text)?);
        } else if let Some(session) = block.strip_prefix("console\n") {
            let (command, shown) = session.rsplit_once("'\n").unwrap();
            let spec = spec.as_ref().unwrap().to_str().unwrap();
            let mut arguments = vec!["check", spec, "-I", include.to_str().unwrap()];
            arguments.extend(command.split('\'').skip(1).step_by(2));
            let run = tdgen(&arguments, "");
            assert_eq!((run.stdout.as_str(), run.stderr.as_str()), (shown, ""));
            sessions += 1;
        }
    }
    assert_eq!(sessions, 2);
    Ok(())
}
