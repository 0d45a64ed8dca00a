//! Keeps a sample of the verdicts of `llc` and ptxas for `cargo test`, which has neither.

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result};

use super::plan::Case;

const HEADER: &str = "\
# Whether llc 22 and ptxas 13.5 accept some calls: target, call, verdict.
# `cargo xtask conformance nvvm --record` writes this file.
";

/// How many cases of each part are kept.
const SHARE: usize = 120;

#[derive(Default)]
pub(super) struct Sample(Vec<String>);

impl Sample {
    /// `cases` are in random order.
    pub(super) fn add(&mut self, cases: &[Case], are_accepted: impl Iterator<Item = bool>) {
        for (case, is_accepted) in cases.iter().zip(are_accepted).take(SHARE) {
            let verdict = if is_accepted { "ok" } else { "error" };
            self.0
                .push(format!("{}\t{}\t{verdict}\n", case.target, case.call));
        }
    }

    pub(super) fn write(mut self) -> Result<()> {
        self.0.sort();
        fs::write(path(), HEADER.to_owned() + &self.0.concat())
            .with_context(|| format!("cannot write {}", path().display()))
    }
}

fn path() -> PathBuf {
    tdgen_tests::repository().join("tests/data/nvvm-verdicts.tsv")
}

#[cfg(test)]
mod tests {
    use anyhow::{bail, ensure};
    use tdgen_nvptx::intrinsics::Intrinsic;

    use super::super::call::Call;
    use super::super::variants;
    use super::*;

    fn find(text: &str) -> Result<Call> {
        let name = text
            .split(['@', '('])
            .find(|word| word.starts_with("llvm."));
        let plain = variants::plain(
            name.and_then(Intrinsic::from_name)
                .context("no such intrinsic")?,
        )?;
        let others = [
            variants::other_overloads(&plain),
            variants::other_values(&plain),
        ];
        let mut calls = [plain].into_iter().chain(others.concat());
        (calls.find(|call| call.to_string() == text))
            .context("the spec's rules no longer lead to this call; if that is meant, record again")
    }

    #[test]
    fn the_compiled_crate_repeats_the_recorded_verdicts() -> Result<()> {
        let (text, mut counts) = (fs::read_to_string(path())?, [0, 0]);
        for row in text.lines().filter(|line| !line.starts_with('#')) {
            let [target, call, verdict] = row.split('\t').collect::<Vec<_>>()[..] else {
                bail!("expected three columns in `{row}`");
            };
            let ours = find(call)
                .context(row.to_owned())?
                .verify_for(target.parse()?);
            ensure!(ours.is_ok() == (verdict == "ok"), "{row}: {ours:?}");
            counts[usize::from(ours.is_ok())] += 1;
        }
        ensure!(counts.iter().all(|&count| count >= SHARE), "{counts:?}");
        Ok(())
    }
}
