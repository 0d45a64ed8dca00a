//! Reads a spec's processors and versions, and finds them by name.

use rustc_hash::FxHashMap;
use tdgen_runtime::format2::targets::MAX_PARTS;

use crate::diagnostic::{Diagnostic, nearest};
use crate::records::{Record, Records};

/// A processor or a version.
pub(crate) struct Part<'a> {
    pub(crate) name: &'a str,
    pub(crate) aliases: Vec<&'a str>,
    pub(crate) rank: i64,
    pub(crate) variant: Option<&'a str>,
    pub(crate) record: Record<'a>,
}

impl<'a> Part<'a> {
    fn read(record: Record<'a>, class: &str) -> Result<Self, Diagnostic> {
        if record.is_anonymous() {
            return Err(record.error(format!("a `{class}` needs a name")));
        }
        let mut part = Self {
            name: record.name(),
            aliases: Vec::new(),
            rank: record.get("Rank")?,
            variant: None,
            record,
        };
        if record.is_a("TargetAliases") {
            part.aliases = record.get::<Option<_>>("AliasNames")?.unwrap_or_default();
        }
        if record.is_a("ProcessorVariant") {
            part.variant = record.get("VariantName")?;
        }
        if part.names().any(str::is_empty) {
            return Err(record.error("a target's name cannot be empty"));
        }
        if part
            .names()
            .any(|name| name.contains(|c: char| c == ',' || c.is_whitespace()))
        {
            return Err(record.error("a target's name cannot hold a comma or white space"));
        }
        Ok(part)
    }

    pub(super) fn names(&self) -> impl Iterator<Item = &'a str> {
        [self.name].into_iter().chain(self.aliases.iter().copied())
    }
}

/// The defs of `class`, by rank and then in definition order.
pub(super) fn read<'a>(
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
        match Part::read(record, class) {
            Ok(part) => parts.push(part),
            Err(error) => diagnostics.push(error),
        }
    }
    parts.sort_by_key(|part| part.rank);
    parts
}

/// Reports what would make two parts hard to tell apart.
pub(super) fn check_distinct(
    processors: &[Part],
    versions: &[Part],
    diagnostics: &mut Vec<Diagnostic>,
) {
    for pair in versions.windows(2) {
        if pair[0].rank == pair[1].rank {
            let (first, second) = (pair[0].name, pair[1].name);
            let message = format!("versions `{first}` and `{second}` have the same rank");
            diagnostics.push(pair[1].record.error(message));
        }
    }
    let all = processors.iter().chain(versions);
    let mut owners: FxHashMap<&str, &str> =
        all.clone().map(|part| (part.name, part.name)).collect();
    for part in all {
        for &alias in &part.aliases {
            let owner = *owners.entry(alias).or_insert(part.name);
            if owner != part.name {
                let message = format!(
                    "the alias `{}` already names `{owner}`",
                    alias.escape_debug()
                );
                diagnostics.push(part.record.error(message));
            }
        }
    }
}

/// The usage message for a `name` that none of `parts` has.
pub(super) fn unknown_name<'p, 'a: 'p>(
    name: &str,
    parts: impl Iterator<Item = &'p Part<'a>> + Clone,
) -> String {
    let shown = name.escape_debug();
    if let Some(nearest) = nearest_name(name, parts.clone().flat_map(Part::names)) {
        return format!("unknown target `{shown}`; did you mean `{nearest}`?");
    }
    let names: Vec<&str> = parts.map(|part| part.name).collect();
    if names.is_empty() {
        return format!("unknown target `{shown}`; the spec declares no targets");
    }
    format!(
        "unknown target `{shown}`; the spec declares {}",
        names.join(", ")
    )
}

/// Names of targets differ mostly in a number, so of two that are as near in spelling, that decides.
fn nearest_name<'a>(name: &str, names: impl Iterator<Item = &'a str>) -> Option<&'a str> {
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
