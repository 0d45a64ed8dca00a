//! Reads a spec's processors and versions, and lowers conditions on them to requirements.
//!
//! A condition is evaluated here for every target, so its size and depth cost nothing at run time,
//! and two conditions that mean the same give equal requirements.

mod condition;
mod describe;
mod set;

use std::cell::RefCell;

use bumpalo::Bump;
use rustc_hash::FxHashMap;
use tdgen_runtime::format1::targets::{self as format, TargetId};
use tdgen_runtime::targets::{ParseTargetError, Requirement};

use crate::diagnostic::{Diagnostic, nearest};
use crate::records::{Record, Records};
pub(crate) use condition::{Connective, fold_condition};
pub(crate) use set::TargetSet;

/// Bounds the size of a [`TargetSet`].
const MAX_PARTS: usize = 256;

/// A processor or a version.
pub(crate) struct Part<'a> {
    pub(crate) name: &'a str,
    rank: i64,
    pub(crate) record: Record<'a>,
}

/// The targets of a spec.
pub(crate) struct Targets<'a> {
    /// By rank, then in definition order.
    pub(crate) processors: Vec<Part<'a>>,
    /// By rank.
    pub(crate) versions: Vec<Part<'a>>,
    /// For each processor, the targets whose version knows it.
    pub(crate) known_in: Vec<Requirement<'a>>,
    bump: &'a Bump,
    sets: RefCell<FxHashMap<Record<'a>, TargetSet>>,
    requirements: RefCell<FxHashMap<TargetSet, Requirement<'a>>>,
}

impl<'a> Targets<'a> {
    pub(crate) fn build(
        records: &'a Records,
        bump: &'a Bump,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Self {
        let mut targets = Self {
            processors: parts(records, "TargetProcessor", diagnostics),
            versions: parts(records, "TargetVersion", diagnostics),
            known_in: Vec::new(),
            bump,
            sets: RefCell::default(),
            requirements: RefCell::default(),
        };
        for pair in targets.versions.windows(2) {
            if pair[0].rank == pair[1].rank {
                let (first, second) = (pair[0].name, pair[1].name);
                let message = format!("versions `{first}` and `{second}` have the same rank");
                diagnostics.push(pair[1].record.error(message));
            }
        }
        let known_in = targets.processors.iter().map(|processor| {
            let condition = processor.record.get("KnownIn");
            let requirement =
                condition.and_then(|known| targets.requirement(known, processor.record));
            requirement.unwrap_or_else(|error| {
                diagnostics.push(error);
                Requirement::ALWAYS
            })
        });
        targets.known_in = known_in.collect();
        targets
    }

    /// Lowers a `Condition` def. Errors are located at `user`, the def that names it.
    ///
    /// One that always holds gives [`Requirement::ALWAYS`]; one that never does, [`Requirement::NEVER`].
    pub(crate) fn requirement(
        &self,
        condition: Record<'a>,
        user: Record<'a>,
    ) -> Result<Requirement<'a>, Diagnostic> {
        Ok(self.lower(&self.evaluate(condition, user)?))
    }

    /// The targets that meet every one of `requirements`.
    pub(crate) fn all_of<'r>(
        &self,
        requirements: impl IntoIterator<Item = Requirement<'r>>,
    ) -> Requirement<'a> {
        let mut set = self.everything();
        for requirement in requirements {
            set.intersect(&self.set_of(requirement));
        }
        self.lower(&set)
    }

    /// Reads the value of `--target`. The error is a usage message.
    pub(crate) fn parse(&self, text: &str) -> Result<TargetId, String> {
        let find = |parts: &[Part], name: &str| {
            parts
                .iter()
                .position(|part| part.name == name)
                .map(|index| index as u16)
        };
        let parsed = format::parse(
            text,
            |name| find(&self.processors, name),
            |name| find(&self.versions, name),
        );
        parsed.map_err(|error| match error {
            ParseTargetError::UnknownName { index, .. } => {
                self.unknown_name(text.split(',').nth(index).unwrap_or(text).trim())
            }
            error => format!("invalid target `{}`: {error}", text.escape_debug()),
        })
    }

    fn unknown_name(&self, name: &str) -> String {
        let names = || {
            self.processors
                .iter()
                .chain(&self.versions)
                .map(|part| part.name)
        };
        let shown = name.escape_debug();
        if names().next().is_none() {
            return format!("unknown target `{shown}`; the spec declares no targets");
        }
        match nearest_part(name, names()) {
            Some(nearest) => format!("unknown target `{shown}`; did you mean `{nearest}`?"),
            None => {
                let names: Vec<&str> = names().collect();
                format!(
                    "unknown target `{shown}`; the spec declares {}",
                    names.join(", ")
                )
            }
        }
    }

    pub(crate) fn everything(&self) -> TargetSet {
        self.select(|_, _| true)
    }

    pub(crate) fn set_of(&self, requirement: Requirement) -> TargetSet {
        self.select(|processor, version| {
            requirement.is_met_by(format::target(Some(processor as u16), Some(version as u16)))
        })
    }

    fn select(&self, contains: impl Fn(usize, usize) -> bool) -> TargetSet {
        TargetSet::from_fn(self.processors.len(), self.versions.len(), contains)
    }

    fn lower(&self, set: &TargetSet) -> Requirement<'a> {
        if let Some(&known) = self.requirements.borrow().get(set) {
            return known;
        }
        let requirement = if set.is_empty() {
            Requirement::NEVER
        } else if *set == self.everything() {
            Requirement::ALWAYS
        } else {
            let blocks = set.blocks();
            let description = describe::blocks(&blocks, &self.processors, &self.versions);
            let alternatives = blocks.iter().map(|block| {
                format::alternative(
                    self.bump.alloc_slice_copy(&ranges(&block.processors)),
                    self.bump.alloc_slice_copy(&ranges(&block.versions)),
                )
            });
            let alternatives = self.bump.alloc_slice_fill_iter(alternatives);
            format::requirement(self.bump.alloc_str(&description), alternatives)
        };
        self.requirements
            .borrow_mut()
            .insert(set.clone(), requirement);
        requirement
    }
}

fn parts<'a>(
    records: &'a Records,
    class: &str,
    diagnostics: &mut Vec<Diagnostic>,
) -> Vec<Part<'a>> {
    let mut parts = Vec::new();
    // Without our base class, a class of this name is someone else's.
    for record in records.defs_of(class).filter(|def| def.is_a("TargetPart")) {
        if parts.len() == MAX_PARTS {
            let message = format!("a spec can have at most {MAX_PARTS} defs of `{class}`");
            diagnostics.push(record.error(message));
            break;
        }
        match part(record, class) {
            Ok(part) => parts.push(part),
            Err(error) => diagnostics.push(error),
        }
    }
    parts.sort_by_key(|part| part.rank);
    parts
}

fn part<'a>(record: Record<'a>, class: &str) -> Result<Part<'a>, Diagnostic> {
    let name = record.name();
    if record.is_anonymous() {
        return Err(record.error(format!("a `{class}` needs a name")));
    }
    if name.is_empty() || name.contains(|c: char| c == ',' || c.is_whitespace()) {
        return Err(record.error("a target's name cannot hold a comma or white space"));
    }
    let rank = record.get("Rank")?;
    Ok(Part { name, rank, record })
}

/// Names of targets differ mostly in a number, so of two that are as near in spelling, that decides.
fn nearest_part<'a>(name: &str, names: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let number = |name: &str| {
        let digits: String = name.chars().filter(char::is_ascii_digit).collect();
        digits.parse().unwrap_or(0_u64)
    };
    let close = names.filter_map(|candidate| nearest(name, [candidate]));
    close.min_by_key(|candidate| {
        (
            strsim::osa_distance(&name.to_lowercase(), &candidate.to_lowercase()),
            number(name).abs_diff(number(candidate)),
        )
    })
}

/// The runs of ascending `positions`, with both ends included.
fn ranges(positions: &[usize]) -> Vec<(u16, u16)> {
    let runs = positions.chunk_by(|a, b| a + 1 == *b);
    runs.map(|run| (run[0] as u16, run[run.len() - 1] as u16))
        .collect()
}
