//! Turns the rules of one instruction into descriptors, and into words.

use std::rc::Rc;
use std::slice;

use bumpalo::Bump;
use tdgen_runtime::format2::modifiers::{self as format, Condition, Gate, Rule, Values};
use tdgen_runtime::targets::Requirement;

use super::conditions::{ALWAYS, NEVER, join, test, without};
use super::formula::{Form, Shared, Tests};
use super::phrase::Describer;
use super::{Group, Instruction, Phrase};
use crate::diagnostic::Diagnostic;
use crate::model::Budget;
use crate::records::Record;

/// A rule before it is lowered for an instruction.
pub(super) struct Source<'a> {
    pub(super) record: Record<'a>,
    pub(super) reason: &'a str,
    /// The conditions on modifiers; of a table, its columns.
    pub(super) sides: Vec<Shared<'a>>,
    pub(super) kind: Kind<'a>,
    /// The parts of all its conditions.
    pub(super) size: usize,
}

pub(super) enum Kind<'a> {
    Excludes,
    Needs,
    /// The group of each column, and rows of cells of alternatives.
    Table(Vec<usize>, Vec<Vec<Vec<Shared<'a>>>>),
    Gate(Requirement<'a>),
    /// Its one side must agree throughout a function.
    Uniform,
}

/// What a rule takes besides its conditions and words.
const BYTES_PER_RULE: usize = 400;
const STEPS_PER_PART: usize = 20;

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
    Uniform {
        group: Phrase<'a>,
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
    budget: &Budget,
) -> Result<RuleDefs<'a>, Diagnostic> {
    let mut lowering = Lowering {
        describer: Describer {
            groups,
            instruction,
            budget,
            terms: Default::default(),
        },
        arena,
        tests: Tests::default(),
        rules: Vec::new(),
        gates: Vec::new(),
        uniform: Vec::new(),
        texts: Vec::new(),
    };
    for source in sources {
        budget.keep(source.record, BYTES_PER_RULE + source.reason.len())?;
        budget.spend(source.record, STEPS_PER_PART * source.size)?;
        lowering.add(source);
    }
    let Lowering {
        describer,
        rules,
        gates,
        uniform,
        texts,
        ..
    } = lowering;
    instruction.terms = describer.terms.into_iter().collect();
    instruction.rule_texts = texts;
    instruction.descriptor.rules = arena.alloc_slice_fill_iter(rules.iter().map(|rule| rule.1));
    instruction.descriptor.gates = arena.alloc_slice_fill_iter(gates.iter().map(|gate| gate.1));
    instruction.descriptor.uniform = arena.alloc_slice_copy(&uniform);
    Ok(RuleDefs {
        rules: rules
            .iter()
            .map(|&(def, _, broken)| (def, broken))
            .collect(),
        gates: gates.iter().map(|gate| gate.0).collect(),
    })
}

/// Gathers the rules of one instruction.
struct Lowering<'r, 'a> {
    describer: Describer<'r, 'a>,
    arena: &'a Bump,
    tests: Tests<'a>,
    rules: Vec<(Record<'a>, Rule<'a>, Condition<'a>)>,
    gates: Vec<(Record<'a>, Gate<'a>)>,
    uniform: Vec<(u8, &'a str)>,
    texts: Vec<RuleText<'a>>,
}

impl<'a> Lowering<'_, 'a> {
    fn add(&mut self, source: &Source<'a>) {
        let (instruction, arena, reason) = (self.describer.instruction, self.arena, source.reason);
        let side = |index: usize, wanted| {
            source.sides[index].lower(wanted, None, instruction, &self.tests, arena)
        };
        let broken = match source.kind {
            Kind::Excludes => join(true, [side(0, true), side(1, true)], arena),
            Kind::Needs => join(true, [side(0, true), side(1, false)], arena),
            Kind::Gate(_) if source.sides.is_empty() => ALWAYS,
            Kind::Gate(_) => side(0, true),
            Kind::Table(ref columns, ref rows) => return self.add_table(source, columns, rows),
            Kind::Uniform => return self.add_uniform(source),
        };
        // A rule that is for many instructions may say nothing about this one.
        if broken == NEVER {
            return;
        }
        let when = match source.sides.get(..1) {
            Some(first) => self.describer.phrase(first, None),
            None => Phrase::any_form(),
        };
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
        let other = self.describer.phrase(&source.sides[1..], None);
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

    fn add_uniform(&mut self, source: &Source<'a>) {
        if let Form::Leaf(subset) = source.sides[0].form {
            let slots = self.describer.instruction.taken(subset, None, self.arena);
            self.uniform
                .extend(slots.map(|(slot, _)| (slot, source.reason)));
        }
        let group = self.describer.phrase(&source.sides, None);
        self.texts.push(RuleText::Uniform {
            group,
            reason: source.reason,
        });
    }

    fn add_table(&mut self, source: &Source<'a>, groups: &[usize], rows: &[Vec<Vec<Shared<'a>>>]) {
        let (instruction, arena, reason) = (self.describer.instruction, self.arena, source.reason);
        // A table is only for instructions that take all its columns.
        let slot_of = |group| instruction.groups.iter().position(|taken| taken == group);
        let columns: Vec<u8> = groups
            .iter()
            .filter_map(slot_of)
            .map(|slot| slot as u8)
            .collect();
        let allowed = |slot: u8| instruction.descriptor.slots[usize::from(slot)].values;
        let values = |(cell, (&slot, &group)): (&Vec<Shared<'a>>, (&u8, &usize))| {
            let alternatives = cell
                .iter()
                .map(|part| part.lower(true, Some(group), instruction, &self.tests, arena));
            match join(false, alternatives, arena) {
                Condition::In(_, values) => values,
                Condition::All(_) => allowed(slot),
                Condition::Any(_) => Values::Small(0),
            }
        };
        let lowered = rows.iter().map(|row| {
            (
                row,
                row.iter()
                    .zip(columns.iter().zip(groups))
                    .map(values)
                    .collect(),
            )
        });
        let rows: Vec<(_, Vec<Values>)> = lowered
            .filter(|(_, cells): &(_, Vec<_>)| !cells.contains(&Values::Small(0)))
            .collect();
        let misses = rows.iter().map(|(_, cells)| {
            let cells = cells.iter().zip(&columns);
            join(
                false,
                cells.map(|(&values, &slot)| test(slot, without(allowed(slot), values, arena))),
                arena,
            )
        });
        let broken = join(true, misses, arena);
        let masks = rows.iter().map(|(_, cells)| {
            let planes = 0..cells
                .iter()
                .map(|values| values.word_count())
                .max()
                .unwrap_or(0);
            let words = planes.flat_map(|index| cells.iter().map(move |values| values.word(index)));
            &*arena.alloc_slice_copy(&words.collect::<Vec<_>>())
        });
        let rule = format::table(
            arena.alloc_slice_copy(&columns),
            arena.alloc_slice_fill_iter(masks),
            reason,
        );
        self.rules.push((source.record, rule, broken));

        let mut phrase =
            |(cell, &group): (&[Shared<'a>], &usize)| self.describer.phrase(cell, Some(group));
        let columns = source
            .sides
            .iter()
            .map(slice::from_ref)
            .zip(groups)
            .map(&mut phrase)
            .collect();
        let rows = (rows.iter())
            .map(|(row, _)| {
                row.iter()
                    .map(Vec::as_slice)
                    .zip(groups)
                    .map(&mut phrase)
                    .collect()
            })
            .collect();
        self.texts.push(RuleText::Table {
            columns,
            rows,
            reason,
        });
    }
}
