//! Turns the rules of one instruction into descriptors, and into words.

use std::rc::Rc;
use std::slice;

use bumpalo::Bump;
use tdgen_runtime::format1::modifiers::{self as format, Condition, Gate, Rule};
use tdgen_runtime::targets::Requirement;

use super::phrase::Describer;
use super::rules::{Kind, Shared, Source};
use super::{Group, Instruction, Phrase, formula};
use crate::records::Record;

/// A rule of one instruction, in words.
pub(crate) enum RuleText<'a> {
    Excludes {
        first: Phrase<'a>,
        second: Phrase<'a>,
        reason: &'a str,
    },
    Needs {
        when: Phrase<'a>,
        needed: Phrase<'a>,
        reason: &'a str,
    },
    Table {
        columns: Vec<Phrase<'a>>,
        rows: Vec<Vec<Phrase<'a>>>,
        reason: &'a str,
    },
    Gate {
        when: Phrase<'a>,
        targets: Requirement<'a>,
        reason: &'a str,
    },
}

/// Where the rules of one instruction come from.
pub(super) struct RuleDefs<'a> {
    /// The def of each rule, and when the rule is broken.
    pub(super) rules: Vec<(Record<'a>, Condition<'a>)>,
    /// The def of each gate.
    pub(super) gates: Vec<Record<'a>>,
}

/// Gives `instruction` the rules in `sources`, which has the gates last.
pub(super) fn attach<'a>(
    sources: &[Rc<Source<'a>>],
    instruction: &mut Instruction<'a>,
    groups: &[Group<'a>],
    arena: &'a Bump,
) -> RuleDefs<'a> {
    let mut lowering = Lowering {
        describer: Describer {
            groups,
            instruction,
            terms: Default::default(),
        },
        arena,
        rules: Vec::new(),
        gates: Vec::new(),
        texts: Vec::new(),
    };
    sources.iter().for_each(|source| lowering.add(source));
    let Lowering {
        describer,
        rules,
        gates,
        texts,
        ..
    } = lowering;
    instruction.terms = describer.terms.into_iter().collect();
    instruction.rule_texts = texts;
    instruction.descriptor.rules = arena.alloc_slice_fill_iter(rules.iter().map(|rule| rule.1));
    instruction.descriptor.gates = arena.alloc_slice_fill_iter(gates.iter().map(|gate| gate.1));
    RuleDefs {
        rules: rules
            .iter()
            .map(|&(def, _, broken)| (def, broken))
            .collect(),
        gates: gates.iter().map(|gate| gate.0).collect(),
    }
}

/// Gathers the rules of one instruction.
struct Lowering<'r, 'a> {
    describer: Describer<'r, 'a>,
    arena: &'a Bump,
    rules: Vec<(Record<'a>, Rule<'a>, Condition<'a>)>,
    gates: Vec<(Record<'a>, Gate<'a>)>,
    texts: Vec<RuleText<'a>>,
}

impl<'a> Lowering<'_, 'a> {
    fn add(&mut self, source: &Source<'a>) {
        let (instruction, arena, reason) = (self.describer.instruction, self.arena, source.reason);
        let side = |index: usize, wanted| source.sides[index].lower(wanted, instruction, arena);
        // A rule that is for many instructions may say nothing about this one.
        let is_never = |condition| matches!(condition, Condition::Any([]));
        let broken = match source.kind {
            Kind::Excludes => formula::join(true, [side(0, true), side(1, true)], arena),
            Kind::Needs => formula::join(true, [side(0, true), side(1, false)], arena),
            Kind::Gate(_) => side(0, true),
            Kind::Table(ref rows) => return self.add_table(source, rows),
        };
        if is_never(broken) {
            return;
        }
        let when = self.describer.phrase(&source.sides[..1]);
        if let Kind::Gate(targets) = source.kind {
            self.gates
                .push((source.record, format::gate(broken, targets, reason)));
            self.texts.push(RuleText::Gate {
                when,
                targets,
                reason,
            });
            return;
        }
        let other = self.describer.phrase(&source.sides[1..]);
        let (rule, text) = if let Kind::Needs = source.kind {
            let expected = arena.alloc_str(&other.to_string());
            (
                Rule::Needs {
                    when: side(0, true),
                    needed: side(1, true),
                    expected,
                    reason,
                },
                RuleText::Needs {
                    when,
                    needed: other,
                    reason,
                },
            )
        } else {
            (
                Rule::Excludes {
                    first: side(0, true),
                    second: side(1, true),
                    reason,
                },
                RuleText::Excludes {
                    first: when,
                    second: other,
                    reason,
                },
            )
        };
        self.rules.push((source.record, rule, broken));
        self.texts.push(text);
    }

    fn add_table(&mut self, source: &Source<'a>, rows: &[Vec<Vec<Shared<'a>>>]) {
        let (instruction, arena, reason) = (self.describer.instruction, self.arena, source.reason);
        let slot_of = |column: &Shared<'a>| match column.lower(true, instruction, arena) {
            Condition::In(slot, _) => slot,
            _ => unreachable!("a table is only for instructions that take its columns"),
        };
        let columns: &[u8] = arena.alloc_slice_fill_iter(source.sides.iter().map(slot_of));
        let allowed = |slot: u8| instruction.descriptor.slots[usize::from(slot)].values;
        let mask = |(cell, &slot): (&Vec<Shared<'a>>, &u8)| {
            let alternatives = cell.iter().map(|part| part.lower(true, instruction, arena));
            match formula::join(false, alternatives, arena) {
                Condition::In(_, values) => values,
                Condition::All(_) => allowed(slot),
                Condition::Any(_) => 0,
            }
        };
        let masks: Vec<&[u64]> = (rows.iter())
            .map(|row| &*arena.alloc_slice_fill_iter(row.iter().zip(columns).map(mask)))
            .collect();
        let misses = masks.iter().map(|row| {
            let cells = row.iter().zip(columns);
            formula::join(
                false,
                cells.map(|(mask, &slot)| formula::test(slot, allowed(slot) & !mask)),
                arena,
            )
        });
        let broken = formula::join(true, misses, arena);
        let rule = Rule::Table {
            columns,
            rows: arena.alloc_slice_copy(&masks),
            reason,
        };
        self.rules.push((source.record, rule, broken));

        let describer = &mut self.describer;
        let columns = source
            .sides
            .iter()
            .map(|side| describer.phrase(slice::from_ref(side)))
            .collect();
        let rows = (rows.iter().zip(&masks))
            .filter(|(_, masks)| !masks.contains(&0))
            .map(|(row, _)| row.iter().map(|cell| describer.phrase(cell)).collect())
            .collect();
        self.texts.push(RuleText::Table {
            columns,
            rows,
            reason,
        });
    }
}
