//! Names the intrinsics, selects those that are wanted, and checks that each name means one of them.

use bumpalo::Bump;
use tdgen_runtime::format1::intrinsics::Table;
use tdgen_runtime::intrinsics::{Scalar, Signature, Type, TypeKind, TypePattern};

use super::Named;
use crate::diagnostic::{Diagnostic, nearest};
use crate::records::{Record, Records};

/// The intrinsics in definition order: all, or those that belong to `prefix`.
pub(super) fn select<'a>(
    records: &'a Records,
    prefix: Option<&str>,
    arena: &'a Bump,
    diagnostics: &mut Vec<Diagnostic>,
) -> Vec<Named<'a>> {
    let all = records
        .defs_of("Intrinsic")
        .map(|record| name(record, arena));
    let mut all: Vec<Named> = all
        .filter_map(|named| named.map_err(|error| diagnostics.push(error)).ok())
        .collect();
    let Some(prefix) = prefix else { return all };
    let belongs = |intrinsic: &Named| {
        intrinsic.target_prefix == prefix
            || (intrinsic.target_prefix.is_empty() && has_prefix(intrinsic.name, prefix))
    };
    if !all.iter().any(belongs) {
        let error = Diagnostic::unlocated(format!("no intrinsic has the prefix `{prefix}`"));
        let mut known: Vec<&str> = all
            .iter()
            .filter_map(|named| named.name.split('.').nth(1))
            .collect();
        known.dedup();
        let bare = prefix.trim_start_matches("llvm.").trim_end_matches('.');
        diagnostics.push(match nearest(bare, known) {
            Some(nearest) => error.with_help(format!("did you mean `{nearest}`?")),
            None => error,
        });
    }
    all.retain(belongs);
    all
}

fn has_prefix(name: &str, prefix: &str) -> bool {
    let rest = name
        .strip_prefix("llvm.")
        .and_then(|rest| rest.strip_prefix(prefix));
    rest.is_some_and(|rest| rest.starts_with('.'))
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
        let mut dotted = String::with_capacity(words.len() + 5);
        dotted.push_str("llvm.");
        dotted.extend(words.chars().map(|c| if c == '_' { '.' } else { c }));
        name = arena.alloc_str(&dotted);
    }
    if name.strip_prefix("llvm.").is_none_or(str::is_empty) {
        return Err(record.error(format!("the name `{name}` is not of the form `llvm.NAME`")));
    }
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

    // The overloaded intrinsics whose names start the current one.
    let mut bases: Vec<(&Named, Signature)> = Vec::new();
    for (index, intrinsic) in sorted.iter().enumerate() {
        while bases
            .last()
            .is_some_and(|(base, _)| !intrinsic.name.starts_with(base.name))
        {
            bases.pop();
        }
        for &(base, signature) in &bases {
            if let Some(suffix) = intrinsic.name[base.name.len()..].strip_prefix('.')
                && starts_a_mangling(suffix, signature)
            {
                diagnostics.push(collision(base, intrinsic, suffix));
            }
        }
        let signature = table.get(index).signature();
        if signature.overload_count() > 0 {
            bases.push((intrinsic, signature));
        }
    }
}

fn collision(base: &Named, other: &Named, suffix: &str) -> Diagnostic {
    let message = format!(
        "the name of `{}` collides with an overload of `{}`: `{}` is also `{}` on `{suffix}`",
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

/// Whether the dotted words of `suffix` spell the first overloads of some call.
fn starts_a_mangling(suffix: &str, signature: Signature) -> bool {
    let mut kinds = signature
        .results()
        .chain(signature.operands())
        .filter_map(|pattern| match pattern {
            TypePattern::Any(kind) => Some(kind),
            TypePattern::AnyPointersLike(_) => Some(TypeKind::Vector),
            _ => None,
        });
    suffix
        .split('.')
        .all(|word| kinds.next().is_some_and(|kind| spells(word, kind)))
}

fn spells(word: &str, kind: TypeKind) -> bool {
    let vector = || {
        let (lanes, element) = number(word.trim_start_matches("nx").strip_prefix('v')?)?;
        Some(Type::Vector(lanes, scalar(element)?))
    };
    if let Some(ty) = scalar(word).map(Type::Scalar).or_else(vector) {
        return kind.contains(ty);
    }
    let is_array = word
        .strip_prefix('a')
        .and_then(number)
        .is_some_and(|(_, rest)| !rest.is_empty());
    let is_struct = (word.starts_with("sl_") || word.starts_with("s_")) && word.ends_with('s');
    kind == TypeKind::Any
        && (is_array || is_struct || matches!(word, "isVoid" | "Metadata" | "x86amx" | "x86mmx"))
}

fn scalar(word: &str) -> Option<Scalar> {
    let sized = |letter| {
        word.strip_prefix(letter)
            .and_then(number)
            .filter(|(_, rest)| rest.is_empty())
    };
    Some(match word {
        "f16" => Scalar::F16,
        "bf16" => Scalar::BF16,
        "f32" => Scalar::F32,
        "f64" => Scalar::F64,
        "f80" => Scalar::F80,
        "f128" => Scalar::F128,
        "ppcf128" => Scalar::PpcF128,
        _ if word.starts_with('i') => Scalar::Int(sized('i')?.0),
        _ => Scalar::Pointer(sized('p')?.0),
    })
}

/// The number that `text` starts with, and the rest.
fn number(text: &str) -> Option<(u32, &str)> {
    let rest = text.trim_start_matches(|c: char| c.is_ascii_digit());
    Some((text[..text.len() - rest.len()].parse().ok()?, rest))
}
