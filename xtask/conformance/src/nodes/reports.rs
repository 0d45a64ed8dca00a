//! Specs on which LLVM drops a node, drops its constraints, or misses a contradiction.

use anyhow::{Result, ensure};

use super::try_spec;
use crate::Options;

struct Report {
    file: &'static str,
    /// The line and the message of each warning.
    warnings: &'static [&'static str],
    uses: &'static [(&'static str, bool)],
}

const REPORTS: [Report; 3] = [
    Report {
        file: "sdnode-conflicting-defs.td",
        warnings: &["6: `toy_shuf2` and `toy_shuf3` describe ToyISD::SHUF differently"],
        uses: &[
            ("ToyISD::SHUF (i32) -> (i32)", false),
            ("ToyISD::SHUF (i32, i32) -> (i32)", true),
            ("ToyISD::SHUF (i32, i32, i32) -> (i32)", true),
            ("ToyISD::SHUF (i32, i32, i32, i32) -> (i32)", false),
        ],
    },
    Report {
        file: "sdnode-conflicting-constraints.td",
        warnings: &[],
        uses: &[
            ("ToyISD::REV (i32) -> (i32)", true),
            ("ToyISD::REV (v4f32) -> (v4f32)", true),
            ("ToyISD::REV (f32) -> (f32)", false),
        ],
    },
    Report {
        file: "sdnode-unchecked-constraint.td",
        warnings: &["5: ToyISD::ODD: no types can satisfy this profile"],
        uses: &[("ToyISD::ODD (i32) -> (f32)", false)],
    },
];

pub(super) fn run(options: &Options) -> Result<()> {
    for Report {
        file,
        warnings,
        uses,
    } in REPORTS
    {
        let spec = options.shared(&format!("tablegen/reports/{file}"))?;
        let (queries, expected): (Vec<&str>, Vec<bool>) = uses.iter().copied().unzip();
        let (rust, verdicts) = try_spec(&spec, &queries)?;
        ensure!(
            verdicts == expected,
            "{file} gives {verdicts:?} for {queries:?}"
        );
        let found: Vec<String> = (rust.warnings().iter())
            .map(|warning| {
                format!(
                    "{}: {}",
                    warning.location().map_or(0, |at| at.line()),
                    warning.message()
                )
            })
            .collect();
        ensure!(found == warnings, "{file} has the warnings {found:?}");
        println!("{file}: right");
    }
    Ok(())
}
