//! Puts a set of targets into words.

use super::Part;
use super::set::Block;

/// Such as `p2 or later with v3 or later, or p1a with v5 or later`.
pub(super) fn blocks(blocks: &[Block], processors: &[Part], versions: &[Part]) -> String {
    let describe = |block: &Block| {
        let halves = [
            parts(&block.processors, processors),
            parts(&block.versions, versions),
        ];
        halves
            .into_iter()
            .flatten()
            .collect::<Vec<_>>()
            .join(" with ")
    };
    blocks
        .iter()
        .map(describe)
        .collect::<Vec<_>>()
        .join(", or ")
}

/// Names the `chosen` of `all`, or nothing if they are all chosen.
fn parts(chosen: &[usize], all: &[Part]) -> Option<String> {
    if chosen.len() >= all.len() {
        return None;
    }
    // A span of ranks stands for every variant in it, so only whole ranks can be part of one.
    let is_whole = |position: usize| {
        let mut variants = (0..all.len()).filter(|&other| all[other].rank == all[position].rank);
        variants.all(|variant| chosen.binary_search(&variant).is_ok())
    };
    let mut phrases = Vec::new();
    for run in chosen.chunk_by(|&a, &b| a + 1 == b && is_whole(a) && is_whole(b)) {
        let (first, last) = (run[0], run[run.len() - 1]);
        let (from, to) = (all[first].name, all[last].name);
        if is_whole(first) && last + 1 == all.len() {
            phrases.push(format!("{from} or later"));
        } else if run.len() > 1 && first == 0 {
            phrases.push(format!("{to} or earlier"));
        } else if run.len() > 3 {
            phrases.push(format!("{from} to {to}"));
        } else {
            phrases.extend(run.iter().map(|&position| all[position].name.to_owned()));
        }
    }
    let last = phrases.pop()?;
    Some(if phrases.is_empty() {
        last
    } else {
        format!("{} or {last}", phrases.join(", "))
    })
}
