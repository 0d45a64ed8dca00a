//! Answers a query about an instruction with its modifiers, and its operands if it has them.

use bumpalo::Bump;
use tdgen_runtime::format1::targets::TargetId;
use tdgen_runtime::format2::modifiers::{self as format, Instruction};
use tdgen_runtime::modifiers::ParseError;

use super::operands;
use crate::diagnostic::nearest;
use crate::model::modifiers::Modifiers;

/// Whether `query` starts with the name of an instruction, whatever follows.
pub(super) fn is_known(forms: &[&Instruction], query: &str) -> bool {
    let opcode = query.split_whitespace().next().unwrap_or("");
    !matches!(
        format::parse_any(forms, opcode),
        Err(ParseError::UnknownInstruction { .. })
    )
}

pub(super) fn answer<'a>(
    modifiers: &Modifiers<'a>,
    forms: &[&'a Instruction<'a>],
    query: &str,
    target: Option<TargetId>,
    legalize: bool,
) -> Result<String, String> {
    // A statement that was pasted from a module ends in a semicolon.
    let query = query.strip_suffix(';').unwrap_or(query).trim_end();
    let (opcode, rest) = query.split_once(char::is_whitespace).unwrap_or((query, ""));
    let (_, original) =
        format::parse_any(forms, opcode).map_err(|error| suggest(&error, forms, opcode))?;
    if !rest.is_empty() && original.instruction.signatures.is_empty() {
        return Err(
            "expected an instruction with its modifiers, and no spaces or operands".to_owned(),
        );
    }
    let (written, dropped) = if legalize {
        let (legal, dropped) = original
            .legalize(target)
            .map_err(|error| error.to_string())?;
        (legal, Some(dropped).filter(|dropped| !dropped.is_empty()))
    } else {
        (original, None)
    };
    let mut answer = written.to_string();
    if rest.is_empty() {
        written.verify(target).map_err(|error| error.to_string())?;
    } else {
        let arena = Bump::new();
        let mut operands = operands::parse(rest, &modifiers.sorts, &arena)?;
        if let Some(dropped) = &dropped {
            let signature = original
                .signature_of(operands.iter().map(|operand| operand.0))
                .map_err(|error| error.to_string())?;
            let positions = dropped
                .clone()
                .filter_map(|hint| signature.position(hint.modifier.operand()?));
            let removed: Vec<usize> = positions.collect();
            let kept = operands
                .into_iter()
                .enumerate()
                .filter(|(at, _)| !removed.contains(at));
            operands = kept.map(|(_, operand)| operand).collect();
        }
        written
            .verify_operands(operands.iter().map(|operand| operand.0), target)
            .map_err(|error| error.to_string())?;
        let texts: Vec<&str> = operands.iter().map(|operand| operand.1).collect();
        answer = format!("{answer} {}", texts.join(", "));
    }
    Ok(match dropped {
        Some(dropped) => format!("{answer} ({dropped})"),
        None => answer,
    })
}

/// The message of `error`, with the nearest name if it is about an unknown one.
fn suggest(error: &ParseError, forms: &[&Instruction], opcode: &str) -> String {
    let (name, found, prefix, names): (_, _, _, Vec<&str>) = match error {
        ParseError::UnknownInstruction { found, .. } => (
            found.as_str(),
            found,
            "",
            forms.iter().map(|form| form.name).collect(),
        ),
        ParseError::UnknownModifier {
            instruction, found, ..
        } => {
            let taken = format::modifiers_of(forms, opcode).map(|modifier| modifier.name());
            (instruction, found, ".", taken.collect())
        }
        _ => return error.to_string(),
    };
    // The word may be one that an instruction with a longer name takes.
    let takes_it = |longer: &str| {
        prefix.is_empty()
            || format::modifiers_of(forms, longer).any(|modifier| modifier.name() == found.as_str())
    };
    let start = format!("{name}.");
    let mut longer: Vec<&str> = forms
        .iter()
        .map(|form| form.name)
        .filter(|name| name.starts_with(&start))
        .collect();
    longer.dedup();
    longer.retain(|longer| takes_it(longer));
    if !longer.is_empty() {
        return format!("{error}; see {}", longer.join(", "));
    }
    // Any name of one or two letters is near to every other.
    match nearest(found.as_str(), names).filter(|_| found.as_str().len() > 2) {
        Some(nearest) => format!("{error}; did you mean `{prefix}{nearest}`?"),
        None => error.to_string(),
    }
}
