//! The operators on strings.

use memchr::memmem;

use super::Folded;
use super::pattern::Pattern;
use crate::diagnostic::{Cause, Fault};
use crate::eval::Outcome;
use crate::eval::build::Builder;
use crate::store::{Op, Printer, Type, Value, push_integer};
use crate::symbols::Symbol;

/// How many bytes a step searches.
const BYTES_PER_STEP: usize = 16;

pub(super) fn fold_interleave(build: &mut Builder, list: Value, separator: Value) -> Folded {
    let store = &build.store;
    let (Some(elements), Some(separator)) = (store.elements(list), store.bytes(separator)) else {
        return Ok(None);
    };
    let has_strings = store.types.element(store.heap.ty(list)) == Some(Type::STRING);
    let is_known = |&element: &Value| {
        if has_strings {
            element.as_symbol().is_some()
        } else {
            store.to_int(element).is_some()
        }
    };
    let count = elements.len();
    if !elements.iter().all(is_known) {
        return build.spend(count / 4).map(|()| None);
    }
    for (index, &element) in elements.iter().enumerate() {
        if build.text.len() > build.longest() {
            break;
        }
        if index > 0 {
            build.text.extend_from_slice(separator);
        }
        match store.bytes(element) {
            Some(text) => build.text.extend_from_slice(text),
            None => push_integer(&mut build.text, store.to_int(element).unwrap_or_default()),
        }
    }
    // The first element does not make the result code, as in LLVM (`code_strings`).
    let is_code = elements.iter().skip(1).any(|element| element.is_code());
    build.spend(count)?;
    build.take_text(is_code).map(Some)
}

pub(super) fn fold_subst(
    build: &mut Builder,
    target: Value,
    replacement: Value,
    subject: Value,
    ty: Type,
) -> Folded {
    let (store, operands) = (&build.store, [target, replacement, subject]);
    if operands.iter().all(|operand| operand.as_def().is_some()) {
        return Ok(Some(if subject == target {
            replacement
        } else {
            subject
        }));
    }
    // Variables are replaced by name, before they have values, as in LLVM (`subst_variables`).
    if operands
        .iter()
        .all(|&operand| store.heap.is(operand, Op::Variable))
    {
        let name = |variable| store.heap.head(variable).variable().name;
        let chosen = if name(subject) == name(target) {
            replacement
        } else {
            subject
        };
        return Ok(Some(build.variable(
            name(chosen),
            ty,
            store.heap.mask(chosen),
            0,
        )));
    }
    let [Some(target), Some(replacement), Some(subject)] =
        operands.map(|operand| store.bytes(operand))
    else {
        return Ok(None);
    };
    if target.is_empty() {
        return Err(Fault::unplaced("`!subst` cannot replace the empty string"));
    }
    let (mut rest, work) = (subject, (subject.len() + target.len()) / 4);
    while let Some(found) = find(rest, target).filter(|_| build.text.len() <= build.longest()) {
        build.text.extend_from_slice(&rest[..found]);
        build.text.extend_from_slice(replacement);
        rest = &rest[found + target.len()..];
    }
    if rest.len() == subject.len() {
        return build
            .spend(work)
            .map(|()| operands[2].as_symbol().map(Value::string));
    }
    build.text.extend_from_slice(rest);
    build.spend(work)?;
    build.take_text(false).map(Some)
}

pub(super) fn fold_substr(
    build: &mut Builder,
    string: Value,
    start: Value,
    length: Value,
) -> Folded {
    let store = &build.store;
    let (Some(text), Some(start), Some(length)) = (
        store.bytes(string),
        store.as_int(start),
        store.as_int(length),
    ) else {
        return Ok(None);
    };
    let rest = rest_from(Op::Substr, text, start)?;
    if length < 0 {
        return Err(Fault::unplaced(format!(
            "`!substr` has the negative length {length}"
        )));
    }
    build
        .text
        .extend_from_slice(&rest[..length.min(rest.len() as i64) as usize]);
    build.take_text(string.is_code()).map(Some)
}

pub(super) fn fold_find(build: &mut Builder, string: Value, target: Value, start: Value) -> Folded {
    let store = &build.store;
    let (Some(text), Some(target), Some(start)) = (
        store.bytes(string),
        store.bytes(target),
        store.as_int(start),
    ) else {
        return Ok(None);
    };
    let found = find(rest_from(Op::Find, text, start)?, target);
    build.spend(found.map_or(text.len(), |offset| offset + target.len()) / BYTES_PER_STEP)?;
    Ok(Some(
        build
            .store
            .int(found.map_or(-1, |offset| start + offset as i64)),
    ))
}

pub(super) fn fold_case(build: &mut Builder, op: Op, string: Value) -> Folded {
    let Some(text) = build.store.bytes(string) else {
        return Ok(None);
    };
    build.text.extend_from_slice(text);
    if op == Op::ToLower {
        build.text.make_ascii_lowercase()
    } else {
        build.text.make_ascii_uppercase()
    }
    build.take_text(false).map(Some)
}

pub(super) fn fold_match(build: &mut Builder, string: Value, pattern: Value) -> Folded {
    let (Some(string), Some(pattern)) = (string.as_symbol(), pattern.as_symbol()) else {
        return Ok(None);
    };
    let mut pattern = compile_pattern(build, pattern)?;
    Ok(Some(Value::bit(matches(build, &mut pattern, string)?)))
}

pub(in crate::eval) fn compile_pattern(build: &mut Builder, pattern: Symbol) -> Outcome<Pattern> {
    let compiled = Pattern::new(build.store.symbols.bytes(pattern)).map_err(|reason| {
        let shown = build.store.show(Value::string(pattern));
        Fault::unplaced(format!("invalid regular expression {shown}: {reason}"))
    })?;
    build.spend(compiled.len())?;
    Ok(compiled)
}

pub(in crate::eval) fn matches(
    build: &mut Builder,
    pattern: &mut Pattern,
    string: Symbol,
) -> Outcome<bool> {
    let Some((is_match, steps)) = pattern.search(build.store.symbols.bytes(string)) else {
        return Err(
            Fault::unplaced("this regular expression takes too long to match")
                .because(Cause::Fatal),
        );
    };
    // Starting a search costs as much as several of its steps.
    build.spend(8 + steps)?;
    Ok(is_match)
}

pub(super) fn fold_repr(build: &mut Builder, value: Value) -> Folded {
    if value.is_open() {
        return Ok(None);
    }
    let mut printer = Printer::new(&build.store, build.longest(), None);
    match value.as_def() {
        Some(def) => printer.record(def),
        None => printer.value(value),
    };
    build.text = printer.text;
    build.spend(build.text.len())?;
    build.take_text(false).map(Some)
}

fn rest_from(op: Op, text: &[u8], start: i64) -> Outcome<&[u8]> {
    usize::try_from(start)
        .ok()
        .and_then(|start| text.get(start..))
        .ok_or_else(|| {
            Fault::unplaced(format!(
                "`!{}` starts at {start}, which is not from 0 to {}",
                op.name(),
                text.len()
            ))
        })
}

/// Most texts are short names, for which setting up a search costs more than the search.
#[inline]
fn find(text: &[u8], target: &[u8]) -> Option<usize> {
    match target {
        [first, rest @ ..] if text.len() <= 64 => {
            memchr::memchr_iter(*first, text).find(|&start| text[start + 1..].starts_with(rest))
        }
        _ => memmem::find(text, target),
    }
}
