//! Writes the rustdoc of intrinsics and of named values.

use rustc_hash::FxHashMap;
use tdgen_runtime::format1::intrinsics::Descriptor;
use tdgen_runtime::intrinsics::{Attribute, Position};

use crate::emit::doc;
use crate::model::Budget;
use crate::model::intrinsics::{ImmEnum, Intrinsics};

/// For each intrinsic: its name and signature, its descriptions, and its rules.
pub(super) fn variants(intrinsics: &Intrinsics, budget: &Budget) -> Vec<String> {
    let table = intrinsics.table;
    // Most intrinsics share their row with another.
    let mut by_row = FxHashMap::default();
    let mut variant = |index: usize| {
        let intrinsic = table.get(index);
        let (signature, rules) = by_row
            .entry(table.rows[index])
            .or_insert_with(|| (doc::code(&signature(intrinsic)), rules(intrinsic)));
        joined(intrinsics, index, signature, rules)
    };
    let records = intrinsics.records.iter().enumerate();
    Vec::from_iter(records.map(|(index, &record)| budget.text(record, || variant(index))))
}

/// One of [`variants`].
#[cfg(feature = "cli")]
pub(in crate::emit) fn variant(intrinsics: &Intrinsics, index: usize) -> String {
    let intrinsic = intrinsics.table.get(index);
    let signature = doc::code(&signature(intrinsic));
    joined(intrinsics, index, &signature, &rules(intrinsic))
}

fn joined(intrinsics: &Intrinsics, index: usize, signature: &str, rules: &str) -> String {
    let mut markdown = [&doc::code(intrinsics.table.names[index]), ": ", signature].concat();
    for description in intrinsics.descriptions[index] {
        push_paragraphs(&mut markdown, description);
    }
    markdown.push_str(rules);
    markdown
}

/// Like the signature's `Display`, but it marks immediates and names operands.
fn signature(intrinsic: Descriptor) -> String {
    let signature = intrinsic.signature();
    let mut marks = vec![(false, None); signature.operands().len()];
    for entry in intrinsic.all_attributes() {
        match entry {
            (Position::Operand(index), Attribute::Immediate) => marks[index].0 = true,
            (Position::Operand(index), Attribute::Name(name)) => {
                _ = marks[index].1.get_or_insert(name)
            }
            _ => {}
        }
    }
    let operands = signature
        .operands()
        .zip(marks)
        .map(|(ty, (is_immediate, name))| {
            let mut text = ty.to_string();
            text.extend(is_immediate.then_some(" immarg"));
            text.extend(name.into_iter().flat_map(|name| [" %", name]));
            text
        });
    let operands: Vec<String> = operands
        .chain(signature.is_variadic().then(|| "...".to_owned()))
        .collect();
    let results: Vec<String> = signature.results().map(|ty| ty.to_string()).collect();
    format!("({}) -> ({})", operands.join(", "), results.join(", "))
}

fn rules(intrinsic: Descriptor) -> String {
    let items: String = intrinsic
        .rules()
        .map(|rule| format!("\n- {}", doc::text(&rule.to_string())))
        .collect();
    if items.is_empty() {
        items
    } else {
        format!("\n{items}")
    }
}

pub(super) fn immediate(named: &ImmEnum) -> String {
    match doc::paragraphs(named.description) {
        markdown if markdown.is_empty() => {
            format!("The values of {}.", doc::code(named.record.name()))
        }
        markdown => markdown,
    }
}

pub(super) fn value(name: &str, value: i64, description: &str) -> String {
    let mut markdown = format!("{} = {value}", doc::code(name));
    push_paragraphs(&mut markdown, description);
    markdown
}

fn push_paragraphs(markdown: &mut String, spec_text: &str) {
    let paragraphs = doc::paragraphs(spec_text);
    if !paragraphs.is_empty() {
        markdown.push_str("\n\n");
        markdown.push_str(&paragraphs);
    }
}
