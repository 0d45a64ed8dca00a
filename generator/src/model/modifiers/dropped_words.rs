//! Reads the words that an assembler passes over: `Ignores`, `IgnoresIf` and `Repeatable`.

use std::collections::BTreeSet;

use bumpalo::Bump;
use tdgen_runtime::format2::modifiers::{Slot, Tolerance, tolerance};

use super::conditions::NEVER;
use super::formula::{Reader, Tests};
use super::groups::Groups;
use super::{Instruction, is_word};
use crate::diagnostic::Diagnostic;
use crate::records::{Record, Records};

/// Whether a `ModifierRule` is one of these lists.
pub(super) fn is_list(rule: Record) -> bool {
    let is_a = |class, field| rule.is_a(class) && rule.field(field).is_some();
    is_a("Ignores", "Spellings") || is_a("Repeatable", "Modifiers")
}

pub(super) fn attach<'a>(
    records: &'a Records,
    reader: &mut Reader<'_, 'a>,
    groups: &Groups<'a>,
    instructions: &mut [Instruction<'a>],
    arena: &'a Bump,
) -> Result<(), Diagnostic> {
    let budget = reader.budget;
    let (mut lists, mut conditional, mut steps) = (Vec::new(), Vec::new(), 0);
    for list in records
        .defs_of("ModifierRule")
        .filter(|&rule| is_list(rule))
    {
        let (scope, words) = (list.get::<Vec<Record>>("Mnemonics")?, words(list, groups)?);
        budget.keep(list, (scope.len() + words.len()) * size_of::<Record>())?;
        steps += 1 + scope.len() / 4 + words.len() * 4;
        if list.is_a("IgnoresIf") {
            let when = reader.read(list.get("When")?, list)?;
            let after = reader.read(list.get("After")?, list)?;
            conditional.push((list, scope, &*arena.alloc_slice_copy(&words), [when, after]));
        } else {
            lists.push((list.is_a("Ignores"), scope, words));
        }
    }
    for instruction in instructions {
        budget.spend(instruction.record, steps)?;
        let is_in = |scope: &[Record<'a>]| scope.is_empty() || scope.contains(&instruction.record);
        let (mut tolerances, tests) = (Vec::new(), Tests::default());
        for (list, _, words, formulas) in conditional.iter().filter(|each| is_in(&each.1)) {
            let size = formulas[0].size + formulas[1].size;
            budget.spend(*list, size)?;
            budget.keep(*list, size * size_of::<Tolerance>())?;
            let [when, after] = (formulas.each_ref())
                .map(|each| each.lower(true, None, instruction, &tests, arena));
            if when != NEVER && after != NEVER {
                tolerances.push(tolerance(when, words, after));
            }
        }
        let words = |wanted: bool| -> BTreeSet<&str> {
            let lists = lists
                .iter()
                .filter(|(is_ignored, scope, _)| *is_ignored == wanted && is_in(scope));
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
        instruction.descriptor = (instruction.descriptor)
            .dropping(ignored, repeatable)
            .tolerating(arena.alloc_slice_copy(&tolerances));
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
