//! Reads modifier groups, instructions and their rules, and checks that they make sense together.

mod ambiguity;
mod conditions;
mod dropped_words;
mod formula;
mod groups;
mod instructions;
mod lint;
mod lowering;
mod operand_lint;
mod operands;
mod phrase;
mod rules;
mod search;

use bumpalo::Bump;
use tdgen_runtime::format2::modifiers as format;

use super::Budget;
use super::intrinsics::Intrinsics;
use super::targets::Targets;
use crate::diagnostic::Diagnostic;
use crate::records::{Record, Records};
pub(crate) use groups::Group;
pub(crate) use instructions::Instruction;
pub(crate) use lowering::RuleText;
pub(crate) use operands::Sorts;
pub(crate) use phrase::{Phrase, Word};

/// The instructions of a spec.
#[derive(Default)]
pub(crate) struct Modifiers<'a> {
    /// In definition order.
    pub(crate) groups: Vec<Group<'a>>,
    /// By name, then in definition order.
    pub(crate) instructions: Vec<Instruction<'a>>,
    pub(crate) sorts: Sorts<'a>,
}

impl<'a> Modifiers<'a> {
    pub(crate) fn build(
        records: &'a Records,
        targets: &Targets<'a>,
        intrinsics: &Intrinsics<'a>,
        arena: &'a Bump,
        budget: &'a Budget<'a>,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Result<Self, Diagnostic> {
        // Without our prelude, a class such as `Modifier` or `Mnemonic` is someone else's.
        if records.class("ModifierSpelling").is_none() {
            return Ok(Self::default());
        }
        // Each step needs the one before it whole, or it would report faults that are not there.
        let before = diagnostics.len();
        let groups = groups::read(records, arena, budget, diagnostics)?;
        let sorts = Sorts::read(records, targets, arena, diagnostics);
        let mut instructions = Vec::new();
        if diagnostics.len() == before {
            instructions = instructions::read(records, &groups, arena, budget, diagnostics)?;
            ambiguity::check(&instructions, budget, diagnostics)?;
        }
        if diagnostics.len() == before {
            let mut reader = formula::Reader::new(&groups, arena, budget);
            let rules = rules::attach(
                records,
                &mut reader,
                &groups,
                &mut instructions,
                targets,
                arena,
                diagnostics,
            )?;
            diagnostics.extend(
                dropped_words::attach(records, &mut reader, &groups, &mut instructions, arena)
                    .err(),
            );
            let mut kinds = operands::Kinds::new(reader, &sorts, targets, intrinsics, arena);
            for form in instructions.iter_mut().filter(|each| each.is_form()) {
                diagnostics.extend(operands::attach(form, &mut kinds, &groups.all).err());
                budget.check()?;
            }
            if diagnostics.len() == before {
                lint::run(
                    &groups.all,
                    &mut instructions,
                    &rules,
                    targets,
                    arena,
                    budget,
                    diagnostics,
                )?;
            }
        }
        Ok(Self {
            groups: groups.all,
            instructions,
            sorts,
        })
    }

    /// The instructions as the runtime's parser takes them.
    pub(crate) fn forms(&self) -> Vec<&format::Instruction<'a>> {
        self.instructions
            .iter()
            .map(|each| &each.descriptor)
            .collect()
    }
}

/// A string field with its white space collapsed, since messages are one line.
fn text<'a>(record: Record<'a>, field: &str, arena: &'a Bump) -> Result<&'a str, Diagnostic> {
    let words: Vec<&str> = record.get::<&str>(field)?.split_whitespace().collect();
    Ok(arena.alloc_str(&words.join(" ")))
}

/// Whether `word` can stand between two dots of a query.
fn is_word(word: &str) -> bool {
    let is_reserved = |c: char| c.is_whitespace() || c.is_control() || ".;@%(".contains(c);
    !word.is_empty() && !word.contains(is_reserved) && !word.contains("->")
}
