//! Counts how often we agree with ptxas, and groups the rest by instruction and cause.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;

use super::assembler::Verdict;
use super::draw::Slip;
use super::statement::Statement;

/// Of what ptxas accepts, and of what it refuses, we may differ on one in this many.
const TOLERANCE: usize = 1_000;
/// A smaller run gets this many standard deviations more, so that it does not fail by chance.
const DEVIATIONS: f64 = 5.0;
const LONGEST_MESSAGE: usize = 230;

/// A statement with both verdicts.
pub(super) struct Case {
    pub(super) statement: Statement,
    pub(super) slip: Slip,
    /// The name of its instruction, or else its first word.
    pub(super) instruction: String,
    pub(super) ours: Result<(), String>,
    pub(super) theirs: Verdict,
}

impl Case {
    pub(super) fn agrees(&self) -> bool {
        matches!(
            (&self.ours, &self.theirs),
            (Ok(()), Verdict::Accepted) | (Err(_), Verdict::Refused(_))
        )
    }

    /// Why the one that refuses does so.
    pub(super) fn message(&self) -> &str {
        match (&self.theirs, &self.ours) {
            (Verdict::Refused(message) | Verdict::Crashed(message), _) | (_, Err(message)) => {
                message
            }
            _ => "",
        }
    }

    fn heading(&self) -> &'static str {
        match (&self.theirs, &self.ours) {
            (Verdict::Accepted, _) => "ptxas accepts, we refuse",
            (Verdict::Refused(_), _) => "ptxas refuses, we accept",
            (Verdict::Crashed(_), Ok(())) => "ptxas crashes, we accept",
            (Verdict::Crashed(_), Err(_)) => "ptxas crashes, we refuse",
        }
    }
}

/// Prints the figures, and returns the directions in which they fall short.
pub(super) fn agreement(cases: &[Case], is_full: bool) -> Vec<String> {
    let targets: BTreeSet<_> = cases.iter().map(|case| case.statement.target).collect();
    let slipped = cases.iter().filter(|case| case.slip != Slip::None).count();
    println!(
        "{} statements on {} targets, {slipped} of them with a slip",
        cases.len(),
        targets.len()
    );
    let tally = |is_counted: fn(&Verdict) -> bool| {
        let counted = cases.iter().filter(|case| is_counted(&case.theirs));
        (
            counted.clone().count(),
            counted.filter(|case| !case.agrees()).count(),
        )
    };
    let mut faults = Vec::new();
    for (verb, (all, differing)) in [
        ("accepts", tally(|verdict| *verdict == Verdict::Accepted)),
        (
            "refuses",
            tally(|verdict| matches!(verdict, Verdict::Refused(_))),
        ),
    ] {
        let share = 100.0 * (all - differing) as f64 / all as f64;
        println!("ptxas {verb} {all}: we agree on {share:.3}%, and differ on {differing}");
        if all == 0 || differing > most_differences(all, is_full) {
            faults.push(format!("agreement on what ptxas {verb} is under 99.9%"));
        }
    }
    let (crashes, _) = tally(|verdict| matches!(verdict, Verdict::Crashed(_)));
    println!("ptxas crashes on {crashes}, which count for neither");
    faults
}

fn most_differences(statements: usize, is_full: bool) -> usize {
    let expected = statements as f64 / TOLERANCE as f64;
    let chance = if is_full {
        0.0
    } else {
        DEVIATIONS * expected.sqrt()
    };
    (expected + chance) as usize
}

/// Prints the largest `limit` groups under each heading, with `examples` of each.
pub(super) fn causes(cases: &[Case], ignored: &BTreeSet<String>, limit: usize, examples: usize) {
    let mut headings = BTreeMap::<_, BTreeMap<_, Vec<&Case>>>::new();
    for case in cases.iter().filter(|case| !case.agrees()) {
        let is_ignored =
            |word| ignored.contains(word) && case.message().contains(&format!(".{word}"));
        let key = if case.theirs == Verdict::Accepted
            && case.statement.opcode.split('.').any(is_ignored)
        {
            (
                "any instruction",
                "a word that ptxas ignores everywhere".to_owned(),
            )
        } else {
            (case.instruction.as_str(), cause(case.message()))
        };
        headings
            .entry(case.heading())
            .or_default()
            .entry(key)
            .or_default()
            .push(case);
    }
    for (heading, groups) in headings {
        let mut groups = Vec::from_iter(groups);
        groups.sort_by_key(|(_, cases)| std::cmp::Reverse(cases.len()));
        println!("-- {heading}: {} groups", groups.len());
        for ((instruction, cause), cases) in groups.iter().take(limit) {
            println!("{:5} {instruction}: {}", cases.len(), clipped(cause, 100));
            for case in cases.iter().rev().take(examples) {
                println!(
                    "        {}  @ {}  ({:?})",
                    case.statement, case.statement.target, case.slip
                );
                if case.message() != cause {
                    println!("            {}", clipped(case.message(), LONGEST_MESSAGE));
                }
            }
        }
        let rest: usize = groups
            .iter()
            .skip(limit)
            .map(|(_, cases)| cases.len())
            .sum();
        if rest > 0 {
            println!("{rest:5} in smaller groups");
        }
    }
}

/// A line for each disagreement and crash, with tabs between its parts.
pub(super) fn table(cases: &[Case]) -> String {
    let mut text = String::new();
    for case in cases.iter().filter(|case| !case.agrees()) {
        let Case {
            statement, slip, ..
        } = case;
        let (heading, target, message) = (case.heading(), statement.target, case.message());
        let _ = writeln!(
            text,
            "{heading}\t{target}\t{statement}\t{slip:?}\t{message}"
        );
    }
    text
}

/// The first sentence of a message, without what it quotes of the statement.
pub(super) fn cause(message: &str) -> String {
    let first = message.split("; ").next().unwrap_or(message);
    let first = first.split(" must be ").next().unwrap_or(first);
    let mut words: Vec<&str> = (first.split(' '))
        .map(|word| {
            if word.contains(['.', '`', '\'']) {
                "*"
            } else {
                word
            }
        })
        .collect();
    words.dedup();
    words.join(" ")
}

fn clipped(text: &str, length: usize) -> &str {
    text.char_indices()
        .nth(length)
        .map_or(text, |(end, _)| &text[..end])
}
