//! Answers a query about an instruction with its modifiers.

use std::fmt;

use tdgen_runtime::format1::modifiers::{self as format, Instruction, Slot};
use tdgen_runtime::format1::targets::TargetId;
use tdgen_runtime::modifiers::ParseError;

use crate::diagnostic::nearest;
use crate::model::modifiers::Modifiers;

pub(super) fn answer(
    modifiers: &Modifiers,
    query: &str,
    target: Option<TargetId>,
    legalize: bool,
) -> Result<String, String> {
    let all = modifiers.instructions.iter().map(|each| &each.descriptor);
    let instruction = match format::select(all.clone(), query) {
        Ok(position) => &modifiers.instructions[position].descriptor,
        Err(error) => return Err(suggest(&error, "", all.map(|each| each.name))),
    };
    let mut values = vec![0; instruction.slots.len()];
    format::parse(instruction, query, &mut values).map_err(|error| {
        let taken = instruction
            .slots
            .iter()
            .flat_map(Slot::taken)
            .map(|member| member.name);
        suggest(&error, ".", taken)
    })?;
    if legalize {
        let dropped = format::legalize(instruction, &mut values, target)
            .map_err(|error| error.to_string())?;
        if !dropped.is_empty() {
            return Ok(format!("{} ({dropped})", Canonical(instruction, &values)));
        }
    } else {
        format::verify(instruction, &values, target).map_err(|error| error.to_string())?;
    }
    Ok(Canonical(instruction, &values).to_string())
}

/// The message of `error`, with the nearest of `names` if it is about an unknown one.
fn suggest<'a>(error: &ParseError, prefix: &str, names: impl Iterator<Item = &'a str>) -> String {
    let (ParseError::UnknownInstruction { found, .. } | ParseError::UnknownModifier { found, .. }) =
        error
    else {
        return error.to_string();
    };
    if found.as_str().contains(char::is_whitespace) {
        return "expected an instruction with its modifiers, and no spaces or operands".to_owned();
    }
    // Any name of one or two letters is near to every other.
    match nearest(found.as_str(), names).filter(|_| found.as_str().len() > 2) {
        Some(nearest) => format!("{error}; did you mean `{prefix}{nearest}`?"),
        None => error.to_string(),
    }
}

struct Canonical<'a>(&'a Instruction<'a>, &'a [u8]);

impl fmt::Display for Canonical<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        format::display(self.0, self.1, f)
    }
}
