//! Names the intrinsics, selects those that are wanted, and checks that each name means one of them.

use bumpalo::Bump;
use tdgen_runtime::format1::intrinsics::Table;

use super::Named;
use super::vocabulary::predates_llvm_20;
use crate::diagnostic::Diagnostic;
use crate::records::{Record, Records};

/// The intrinsics in definition order: all, or those that belong to one of `prefixes`.
pub(super) fn select<'a>(
    records: &'a Records,
    prefixes: &[String],
    arena: &'a Bump,
    diagnostics: &mut Vec<Diagnostic>,
) -> Vec<Named<'a>> {
    let all = records
        .defs_of("Intrinsic")
        .map(|record| name(record, arena));
    let mut all: Vec<Named> = all
        .filter_map(|named| named.map_err(|error| diagnostics.push(error)).ok())
        .collect();
    let belongs = |intrinsic: &Named, prefix: &str| {
        intrinsic.target_prefix == prefix
            || (intrinsic.target_prefix.is_empty() && has_prefix(intrinsic.name, prefix))
    };
    for prefix in prefixes {
        if all.iter().any(|each| belongs(each, prefix)) {
            continue;
        }
        let error = Diagnostic::unlocated(format!("no intrinsic has the prefix `{prefix}`"));
        let mut known: Vec<&str> = all
            .iter()
            .filter_map(|named| named.name.split('.').nth(1))
            .collect();
        known.dedup();
        let bare = prefix.trim_start_matches("llvm.").trim_end_matches('.');
        diagnostics.push(error.with_suggestion(bare, known));
    }
    all.retain(|each| prefixes.is_empty() || prefixes.iter().any(|prefix| belongs(each, prefix)));
    all
}

fn has_prefix(name: &str, prefix: &str) -> bool {
    let rest = name
        .strip_prefix("llvm.")
        .and_then(|rest| rest.strip_prefix(prefix));
    rest.is_some_and(|rest| rest.starts_with('.'))
}

/// The word after `llvm.`.
pub(super) fn prefix_of(name: &str) -> Option<&str> {
    name.strip_prefix("llvm.")?.split('.').next()
}

/// Whether one of the `sorted` names has the prefix that `name` has.
pub(super) fn has_prefix_of(sorted: &[&str], name: &str) -> bool {
    prefix_of(name).is_some_and(|prefix| {
        let start = format!("llvm.{prefix}.");
        let first = sorted.get(sorted.partition_point(|&name| name < start.as_str()));
        first.is_some_and(|first| first.starts_with(&start))
            || sorted.binary_search(&&start[..start.len() - 1]).is_ok()
    })
}

pub(super) fn check_form(record: Record, name: &str) -> Result<(), Diagnostic> {
    if name.strip_prefix("llvm.").is_none_or(str::is_empty) {
        return Err(record.error(format!("the name `{name}` is not of the form `llvm.NAME`")));
    }
    Ok(())
}

fn name<'a>(record: Record<'a>, arena: &'a Bump) -> Result<Named<'a>, Diagnostic> {
    let mut name: &str = record.get("LLVMName")?;
    if name.is_empty() {
        let Some(words) = record.name().strip_prefix("int_") else {
            return Err(record
                .error(format!(
                    "the intrinsic `{}` does not start with `int_`",
                    record.name()
                ))
                .with_help("`def int_a_b` is named `llvm.a.b`"));
        };
        let mut dotted = words.replace('_', ".");
        dotted.insert_str(0, "llvm.");
        name = arena.alloc_str(&dotted);
    }
    check_form(record, name)?;
    let target_prefix: &str = record.get("TargetPrefix")?;
    if !target_prefix.is_empty() && !has_prefix(name, target_prefix) {
        return Err(record.error(format!(
            "the name `{name}` does not start with `llvm.{target_prefix}.`, as its `TargetPrefix` demands"
        )));
    }
    Ok(Named {
        record,
        name,
        target_prefix,
    })
}

/// Reports names that occur twice, and names that hide an overload from lookup by longest prefix.
pub(super) fn check_unambiguous<'a>(
    sorted: &[Named<'a>],
    table: &'a Table<'a>,
    records: &Records,
    diagnostics: &mut Vec<Diagnostic>,
) {
    for pair in sorted
        .windows(2)
        .filter(|pair| pair[0].name == pair[1].name)
    {
        let (first, second) = (pair[0].record, pair[1].record);
        let message = format!(
            "`{}` and `{}` are both named `{}`",
            first.name(),
            second.name(),
            pair[0].name
        );
        diagnostics.push(
            second
                .error(message)
                .with_related(first.location(), "first defined here"),
        );
    }

    // LLVM 19 has two names that spell the first of two overloads. The longer name wins, as it does there.
    let is_lenient = predates_llvm_20(records);
    // The overloaded intrinsics whose names start the current one, with their counts of overloads.
    let mut bases: Vec<(&Named, usize)> = Vec::new();
    for (index, intrinsic) in sorted.iter().enumerate() {
        while bases
            .last()
            .is_some_and(|(base, _)| !intrinsic.name.starts_with(base.name))
        {
            bases.pop();
        }
        for &(base, overloads) in &bases {
            if let Some(suffix) = intrinsic.name[base.name.len()..].strip_prefix('.')
                && let Some(word) = suffix
                    .split('.')
                    .next()
                    .filter(|word| looks_like_a_type(word))
                && (!is_lenient || suffix.split('.').count() == overloads)
            {
                diagnostics.push(collision(base, intrinsic, word));
            }
        }
        match table.get(index).signature().overload_count() {
            0 => {}
            overloads => bases.push((intrinsic, overloads)),
        }
    }
}

fn collision(base: &Named, other: &Named, word: &str) -> Diagnostic {
    let message = format!(
        "the name of `{}` collides with an overload of `{}`: `{}` reads as `{}` on the type `{word}`",
        other.record.name(),
        base.record.name(),
        other.name,
        base.name,
    );
    other
        .record
        .error(message)
        .with_related(base.record.location(), "the overloaded intrinsic")
}

/// Whether `word` starts like the suffix for some type. Like LLVM, this does not ask which overloads can have it.
fn looks_like_a_type(word: &str) -> bool {
    const WHOLE_WORDS: [&str; 10] = [
        "bf16", "f16", "f32", "f64", "f80", "f128", "ppcf128", "isVoid", "Metadata", "x86amx",
    ];
    let letters = word
        .find(|c: char| !c.is_ascii_alphabetic())
        .unwrap_or(word.len());
    match word.split_at(letters) {
        ("i" | "p", rest) => !rest.is_empty() && rest.bytes().all(|byte| byte.is_ascii_digit()),
        ("a" | "v" | "nxv", rest) => rest.starts_with(|c: char| c.is_ascii_digit()),
        ("s" | "sl" | "f", rest) if rest.starts_with('_') => true,
        _ => WHOLE_WORDS.contains(&word),
    }
}
