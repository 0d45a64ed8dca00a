//! Guesses what an unknown name was meant to be.

use tdgen_runtime::format1::intrinsics::MAX_OVERLOADS;

use crate::diagnostic::nearest;

const MOST_LISTED: usize = 6;

/// The end of the message on `name`, which may be "". `names` are sorted.
pub(super) fn hint(names: &[&str], name: &str) -> String {
    let start = format!("{name}.");
    let later = &names[names.partition_point(|&known| known < start.as_str())..];
    let longer = &later[..later.partition_point(|known| known.starts_with(&start))];
    if !longer.is_empty() {
        let listed = longer[..longer.len().min(MOST_LISTED)].join("`, `");
        return match longer.len() {
            ..=MOST_LISTED => format!("; it is the start of `{listed}`"),
            all => format!(
                "; it is the start of `{listed}` and {} more",
                all - MOST_LISTED
            ),
        };
    }
    // The last words may be the suffixes of overloads.
    let stems = name.rmatch_indices('.').map(|(dot, _)| &name[..dot]);
    let stems = stems.take(MAX_OVERLOADS);
    let near = |stem| {
        let candidates = names.iter().copied();
        nearest(
            stem,
            candidates.filter(|meant| is_misspelt(stem, meant, names)),
        )
    };
    let found = near(name);
    match (
        found,
        stems.clone().find(|stem| names.binary_search(stem).is_ok()),
    ) {
        (None, Some(bare)) => format!("; `{bare}` is not overloaded, so it takes no suffix"),
        _ => (found.or_else(|| stems.take(3).find_map(near)))
            .map_or_else(String::new, |meant| format!("; did you mean `{meant}`?")),
    }
}

/// Whether `typed` is `meant` with a slip in one spot, rather than the name of another operation.
fn is_misspelt(typed: &str, meant: &str, names: &[&str]) -> bool {
    // A quick sieve, as an edit distance to each of thousands of names would be slow.
    if typed.len().abs_diff(meant.len()) > 2 {
        return false;
    }
    let (mut typed, mut meant) = (typed, meant);
    while let (Some(a), Some(b)) = (typed.split_once('.'), meant.split_once('.'))
        && a.0 == b.0
    {
        (typed, meant) = (a.1, b.1);
    }
    while let (Some(a), Some(b)) = (typed.rsplit_once('.'), meant.rsplit_once('.'))
        && a.1 == b.1
    {
        (typed, meant) = (a.0, b.0);
    }
    let (length, lowered) = (typed.len().max(meant.len()), typed.to_lowercase());
    // One other letter makes another word of a short one.
    let is_other_word = length <= 3 && strsim::hamming(&lowered, meant) == Ok(1);
    typed.matches('.').count() + meant.matches('.').count() <= 1
        && strsim::osa_distance(&lowered, meant) <= (length / 4).clamp(1, 2)
        && !is_other_word
        && !names
            .iter()
            .flat_map(|name| name.split('.'))
            .any(|word| word == typed)
}
