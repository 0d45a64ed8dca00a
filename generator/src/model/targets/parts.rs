//! Reads a spec's processors and versions.

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};
use tdgen_runtime::format2::targets::MAX_PROCESSORS;

use crate::diagnostic::Diagnostic;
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
        part.names().try_for_each(|name| check_name(name, record))?;
        Ok(part)
    }

    pub(super) fn names(&self) -> impl Iterator<Item = &'a str> {
        [self.name].into_iter().chain(self.aliases.iter().copied())
    }
}

pub(super) fn check_name(name: &str, record: Record) -> Result<(), Diagnostic> {
    if name.is_empty() {
        return Err(record.error("a target's name cannot be empty"));
    }
    if name.contains(|c: char| c == ',' || c.is_whitespace()) {
        return Err(record.error("a target's name cannot hold a comma or white space"));
    }
    Ok(())
}

fn too_many(record: Record, class: &str, most: usize) -> Diagnostic {
    record.error(format!("a spec can have at most {most} defs of `{class}`"))
}

/// The defs of `class`, by rank and then in definition order.
pub(super) fn read<'a>(
    records: &'a Records,
    class: &str,
    most: usize,
    diagnostics: &mut Vec<Diagnostic>,
) -> Vec<Part<'a>> {
    let mut parts = Vec::new();
    // Without our base class, a class of this name is someone else's.
    for record in records.defs_of(class).filter(|def| def.is_a("TargetPart")) {
        if parts.len() == most {
            diagnostics.push(too_many(record, class, most));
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

/// LLVM's processors, in definition order and with their aliases. They all have the rank 0.
pub(super) fn read_llvm<'a>(
    records: &'a Records,
    diagnostics: &mut Vec<Diagnostic>,
) -> Vec<Part<'a>> {
    let mut parts = IndexMap::<&str, Part, FxBuildHasher>::default();
    for record in records.defs_with("Processor", "ProcItin") {
        let Ok(name) = record.get::<&str>("Name") else {
            continue;
        };
        if let Some(first) = parts.get(name) {
            let message = format!("a second processor named {name:?} is left out");
            diagnostics
                .push((record.warning(message)).with_related(first.record.location(), "the first"));
        } else if parts.len() == MAX_PROCESSORS {
            diagnostics.push(too_many(record, "Processor", MAX_PROCESSORS));
            break;
        } else if !name.is_empty() {
            let part = Part {
                name,
                aliases: Vec::new(),
                rank: 0,
                variant: None,
                record,
            };
            parts.insert(name, part);
        }
    }
    for def in records.defs_with("ProcessorAlias", "Alias") {
        let (Ok(alias), Ok(name)) = (def.get::<&str>("Name"), def.get::<&str>("Alias")) else {
            continue;
        };
        match parts.get_mut(name) {
            Some(part) => part.aliases.push(alias),
            None => diagnostics.push(def.warning(format!("no processor is named {name:?}"))),
        }
    }
    parts.into_values().collect()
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
