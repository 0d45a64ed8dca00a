//! The verdicts of `llvm-tblgen`'s type inference on each kind of constraint.

use std::collections::BTreeSet;

use anyhow::{Result, ensure};
use tdgen_tests::Scratch;

use super::{read_table, try_spec};
use crate::Options;

pub(super) fn run(options: &Options) -> Result<()> {
    let rows = read_table::<4>(&options.shared("nvptx/constraints.tsv")?)?;
    let (mut defs, mut queries) = (BTreeSet::new(), Vec::new());
    for [constraint, first, second, _] in &rows {
        let class = constraint.split('<').next().unwrap_or(constraint);
        let carrier = if class == "SDTCisVTSmallerThanOp" {
            "vt:"
        } else {
            ""
        };
        let (count, constraint, operands) = match second.is_empty() {
            true => (1, constraint.replace("<A", "<0"), first.clone()),
            false => (
                2,
                format!("{class}<0, 1>"),
                format!("{carrier}{first}, {second}"),
            ),
        };
        defs.insert(format!(
            "def : SDNode<\"T::{class}\", SDTypeProfile<0, {count}, [{constraint}]>>;\n"
        ));
        queries.push(format!("T::{class} ({operands}) -> ()"));
    }
    ensure!(
        defs.len() == 13,
        "constraints.tsv has {} kinds of constraint, not 13",
        defs.len()
    );

    let (scratch, defs) = (Scratch::new()?, String::from_iter(defs));
    for classes in ["tdgen/Nodes.td", "llvm/Target/Target.td"] {
        let spec = scratch.write("spec.td", &format!("include \"{classes}\"\n{defs}"))?;
        let wrong: Vec<&String> = (queries.iter().zip(&rows).zip(try_spec(&spec, &queries)?.1))
            .filter(|((_, [.., holds]), is_valid)| *is_valid != (holds == "yes"))
            .map(|((query, _), _)| query)
            .collect();
        println!(
            "constraints.tsv on {classes}: {} of {} verdicts",
            rows.len() - wrong.len(),
            rows.len()
        );
        ensure!(wrong.is_empty(), "wrong verdicts on {wrong:#?}");
    }
    Ok(())
}
