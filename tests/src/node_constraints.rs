//! The recorded verdicts of `llvm-tblgen`'s type inference on each kind of constraint.

use std::collections::BTreeSet;

const RECORDED: &str = include_str!("../data/node-constraints.tsv");

/// The defs of a node for each constraint, and uses of them with whether LLVM accepts each.
pub fn node_constraint_verdicts() -> (String, Vec<(String, bool)>) {
    let (mut defs, mut verdicts) = (BTreeSet::new(), Vec::new());
    for row in RECORDED.lines().skip(1) {
        let [constraint, first, accepted, refused] = row.split('\t').collect::<Vec<_>>()[..] else {
            panic!("expected four columns in `{row}`");
        };
        let class = constraint.split('<').next().unwrap_or(constraint);
        let (count, constraint, first) = match (class, first) {
            (_, "") => (1, constraint.replace("<A", "<0"), String::new()),
            ("SDTCisVTSmallerThanOp", _) => (2, format!("{class}<0, 1>"), format!("vt:{first}, ")),
            _ => (2, format!("{class}<0, 1>"), format!("{first}, ")),
        };
        defs.insert(format!(
            "def : SDNode<\"T::{class}\", SDTypeProfile<0, {count}, [{constraint}]>>;\n"
        ));
        for (types, holds) in [(accepted, true), (refused, false)] {
            let types = types.split(' ').filter(|&last| last != "-");
            verdicts.extend(types.map(|last| (format!("T::{class} ({first}{last}) -> ()"), holds)));
        }
    }
    assert_eq!((defs.len(), verdicts.len()), (13, 1451));
    (String::from_iter(defs), verdicts)
}
