//! Writes the rustdoc of nodes.

use tdgen_runtime::format1::nodes::{Constraint, Form};
use tdgen_runtime::nodes::{ExpectedType, Property};
use tdgen_runtime::targets::Requirement;

use crate::emit::doc;
use crate::model::nodes::Namespace;

pub(super) const ENUM: &str = "The opcode of a node. The variants are sorted by name.

Each shows its operands and results: `_` is a type that the spec does not fix, `glue?` is optional glue,
and `mem` means that there is a memory operand.";

/// A longer list of operands or results is only counted.
const LONGEST_LIST: usize = 32;

pub(in crate::emit) fn node(namespace: &Namespace, node: usize, modes: &[&str]) -> String {
    let table = &namespace.table;
    let mut paragraphs = Vec::from_iter(
        Some(doc::paragraphs(namespace.texts[node])).filter(|text| !text.is_empty()),
    );
    let forms = table.forms_of(node);
    for form in forms {
        let mut line = doc::code(&format!(
            "{} {}",
            table.names[node],
            shape(form, table.constraints_of(form))
        ));
        for (index, &mode) in form.modes.iter().enumerate() {
            line += if index == 0 { " in " } else { ", " };
            line += &doc::code(modes[mode as usize]);
        }
        if paragraphs.last() != Some(&line) {
            paragraphs.push(line);
        }
    }
    if forms.is_empty() {
        paragraphs.push(doc::code(table.names[node]));
    }
    let (requirement, _) = namespace.needs.of(node);
    if requirement != Requirement::ALWAYS {
        paragraphs.push(format!("It needs {}.", doc::text(&requirement.to_string())));
    }
    paragraphs.join("\n\n")
}

pub(in crate::emit) fn shape(form: &Form, constraints: &[Constraint]) -> String {
    let values = |first: u16, count: u16| -> Vec<String> {
        if usize::from(count) > LONGEST_LIST {
            return vec![format!("{count} values")];
        }
        let fixed = |value: u32| {
            constraints.iter().find_map(|constraint| match constraint {
                Constraint::Is(index, ExpectedType::Exactly(ty)) if *index == value => {
                    Some(ty.to_string())
                }
                _ => None,
            })
        };
        (first.into()..)
            .take(count.into())
            .map(|value| fixed(value).unwrap_or_else(|| "_".to_owned()))
            .collect()
    };
    let has = |property| form.properties.has(property);
    let word = |is_present: bool, word: &str| is_present.then(|| word.to_owned());

    let operands = (word(has(Property::InChain), "ch").into_iter())
        .chain(values(form.results, form.operands))
        .chain(word(form.open_ended || has(Property::Variadic), ".."))
        .chain(word(has(Property::InGlue), "glue").or(word(has(Property::OptInGlue), "glue?")));
    let results = (values(0, form.results).into_iter())
        .chain(word(has(Property::OutChain), "ch"))
        .chain(word(has(Property::OutGlue), "glue"));
    let memory = if has(Property::MemOperand) {
        " mem"
    } else {
        ""
    };
    format!(
        "({}) -> ({}){memory}",
        Vec::from_iter(operands).join(", "),
        Vec::from_iter(results).join(", ")
    )
}
