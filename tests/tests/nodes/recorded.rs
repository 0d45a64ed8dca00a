//! The verdicts of `llvm-tblgen` on each kind of constraint.

use anyhow::Result;
use tdgen::Config;
use tdgen_tests::{Scratch, answers, generate, node_constraint_verdicts};

#[test]
fn compiled_code_and_the_command_repeat_the_verdicts_of_llvm() -> Result<()> {
    let (defs, verdicts) = node_constraint_verdicts();
    let queries: Vec<&String> = verdicts.iter().map(|verdict| &verdict.0).collect();
    let (scratch, spec) = (
        Scratch::new()?,
        format!("include \"tdgen/Nodes.td\"\n{defs}"),
    );
    scratch.library(generate(&Config::new(), &spec)?.code())?;
    let checked = answers(&scratch.write("spec.td", &spec)?, &[], &queries);
    for answers in [checked, scratch.verify_nodes(&queries)?] {
        assert_eq!(answers.len(), verdicts.len());
        for ((query, holds), answer) in verdicts.iter().zip(answers) {
            assert_eq!(answer.starts_with("ok "), *holds, "{query}: {answer}");
        }
    }
    Ok(())
}
