//! Reads modifier groups, instructions and their rules, and checks that they make sense together.

mod formula;
mod groups;
mod instructions;
mod lint;
mod lowering;
mod phrase;
mod rules;
mod search;

use bumpalo::Bump;

use super::targets::Targets;
use crate::diagnostic::Diagnostic;
use crate::records::{Record, Records};
pub(crate) use groups::Group;
pub(crate) use instructions::Instruction;
pub(crate) use lowering::RuleText;
pub(crate) use phrase::{Phrase, Word};

/// The instructions of a spec.
#[derive(Default)]
pub(crate) struct Modifiers<'a> {
    /// In definition order.
    pub(crate) groups: Vec<Group<'a>>,
    /// In definition order.
    pub(crate) instructions: Vec<Instruction<'a>>,
}

impl<'a> Modifiers<'a> {
    pub(crate) fn build(
        records: &'a Records,
        targets: &Targets<'a>,
        arena: &'a Bump,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Self {
        // Without our prelude, a class such as `Modifier` or `Mnemonic` is someone else's.
        if records.class("ModifierSpelling").is_none() {
            return Self::default();
        }
        // Each step needs the one before it whole, or it would report faults that are not there.
        let before = diagnostics.len();
        let groups = groups::read(records, arena, diagnostics);
        let mut instructions = Vec::new();
        if diagnostics.len() == before {
            instructions = instructions::read(records, &groups, arena, diagnostics);
        }
        if diagnostics.len() == before {
            let rules = rules::attach(
                records,
                &groups,
                &mut instructions,
                targets,
                arena,
                diagnostics,
            );
            if diagnostics.len() == before {
                lint::run(&groups.all, &instructions, &rules, targets, diagnostics);
            }
        }
        Self {
            groups: groups.all,
            instructions,
        }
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
