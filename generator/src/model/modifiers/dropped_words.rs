//! Reads the words that an assembler passes over: `Ignores` and `Repeatable`.

use std::collections::BTreeSet;

use bumpalo::Bump;
use tdgen_runtime::format2::modifiers::Slot;

use super::groups::Groups;
use super::{Instruction, is_word};
use crate::diagnostic::Diagnostic;
use crate::model::Budget;
use crate::records::{Record, Records};

/// Whether a `ModifierRule` is one of these lists.
pub(super) fn is_list(rule: Record) -> bool {
    let is_a = |class, field| rule.is_a(class) && rule.field(field).is_some();
    is_a("Ignores", "Spellings") || is_a("Repeatable", "Modifiers")
}

pub(super) fn attach<'a>(
    records: &'a Records,
    groups: &Groups<'a>,
    instructions: &mut [Instruction<'a>],
    arena: &'a Bump,
    budget: &Budget,
) -> Result<(), Diagnostic> {
    let (mut lists, mut steps) = (Vec::new(), 0);
    for list in records
        .defs_of("ModifierRule")
        .filter(|&rule| is_list(rule))
    {
        let (scope, words) = (list.get::<Vec<Record>>("Mnemonics")?, words(list, groups)?);
        budget.keep(list, (scope.len() + words.len()) * size_of::<Record>())?;
        steps += 1 + scope.len() / 4 + words.len() * 4;
        lists.push((list.is_a("Ignores"), scope, words));
    }
    for instruction in instructions {
        budget.spend(instruction.record, steps)?;
        let words = |wanted: bool| -> BTreeSet<&str> {
            let lists = lists.iter().filter(|(is_ignored, scope, _)| {
                *is_ignored == wanted && (scope.is_empty() || scope.contains(&instruction.record))
            });
            lists.flat_map(|(.., words)| words).copied().collect()
        };
        let (ignored, repeatable) = (words(true), words(false));
        let taken = instruction
            .descriptor
            .slots
            .iter()
            .flat_map(Slot::taken)
            .map(|member| member.name);
        let repeatable: BTreeSet<&str> = taken.filter(|word| repeatable.contains(word)).collect();
        let [ignored, repeatable] =
            [ignored, repeatable].map(|words| &*arena.alloc_slice_fill_iter(words));
        instruction.descriptor = instruction.descriptor.dropping(ignored, repeatable);
    }
    Ok(())
}

fn words<'a>(list: Record<'a>, groups: &Groups<'a>) -> Result<Vec<&'a str>, Diagnostic> {
    if list.is_a("Ignores") {
        let words: Vec<&str> = list.get("Spellings")?;
        return match words.iter().find(|word| !is_word(word)) {
            Some(word) => Err(list.error(format!(
                "`{}` cannot be the spelling of a modifier",
                word.escape_debug()
            ))),
            None => Ok(words),
        };
    }
    let spelling = |modifier: Record<'a>| match groups.subset(modifier) {
        Some(_) if modifier.is_a("ModifierSpelling") => modifier.get("Spelling"),
        _ => Err(list.error(format!(
            "`{}` is neither a modifier nor a flag",
            modifier.name()
        ))),
    };
    list.get::<Vec<Record>>("Modifiers")?
        .into_iter()
        .map(spelling)
        .collect()
}
