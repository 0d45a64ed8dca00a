//! Reads rules, and gives each to the instructions that it is for.

use std::rc::Rc;
use std::slice;

use bumpalo::Bump;
use rustc_hash::FxHashMap;
use tdgen_runtime::format1::modifiers::{Condition, Gate, Rule};
use tdgen_runtime::targets::Requirement;

use super::formula::{self, Formula, Reader};
use super::groups::Groups;
use super::phrase::Describer;
use super::{Instruction, Phrase, text};
use crate::diagnostic::Diagnostic;
use crate::model::targets::Targets;
use crate::records::{Record, Records};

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

/// What the checks of the spec need to know of its rules.
pub(super) struct Origins<'a> {
    /// Every rule and gate, in definition order.
    pub(super) defs: Vec<Record<'a>>,
    /// For each instruction and each of its rules, the def and when the rule is broken.
    pub(super) rules: Vec<Vec<(Record<'a>, Condition<'a>)>>,
    /// For each instruction, the def of each of its gates.
    pub(super) gates: Vec<Vec<Record<'a>>>,
}

type Shared<'a> = Rc<Formula<'a>>;

/// A rule before it is lowered for an instruction.
struct Source<'a> {
    record: Record<'a>,
    reason: &'a str,
    /// The conditions on modifiers; of a table, its columns.
    sides: Vec<Shared<'a>>,
    kind: Kind<'a>,
}

enum Kind<'a> {
    Excludes,
    Needs,
    /// Rows of cells of alternatives.
    Table(Vec<Vec<Vec<Shared<'a>>>>),
    Gate(Requirement<'a>),
}

pub(super) fn attach<'a>(
    records: &'a Records,
    groups: &Groups<'a>,
    instructions: &mut [Instruction<'a>],
    targets: &Targets<'a>,
    arena: &'a Bump,
    diagnostics: &mut Vec<Diagnostic>,
) -> Origins<'a> {
    let positions: FxHashMap<Record, usize> = instructions
        .iter()
        .map(|instruction| instruction.record)
        .zip(0..)
        .collect();
    let mut reader = Reader::new(groups, arena);
    let mut origins = Origins {
        defs: Vec::new(),
        rules: Vec::new(),
        gates: Vec::new(),
    };
    let mut sources_of = vec![Vec::new(); instructions.len()];
    for record in records.defs_of("ModifierRule") {
        origins.defs.push(record);
        let read = Source::read(record, &mut reader, groups, targets, arena)
            .and_then(|source| Ok((source.scope(instructions, &positions)?, Rc::new(source))));
        match read {
            Ok((scope, source)) => scope
                .into_iter()
                .for_each(|at| sources_of[at].push(source.clone())),
            Err(error) => diagnostics.push(error),
        }
    }
    for (instruction, mut sources) in instructions.iter_mut().zip(sources_of) {
        sources.sort_by_key(|source| matches!(source.kind, Kind::Gate(_)));
        let mut lowering = Lowering {
            describer: Describer {
                groups: &groups.all,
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
        origins.rules.push(
            rules
                .iter()
                .map(|&(def, _, broken)| (def, broken))
                .collect(),
        );
        origins
            .gates
            .push(gates.iter().map(|gate| gate.0).collect());
    }
    origins
}

impl<'a> Source<'a> {
    fn read(
        record: Record<'a>,
        reader: &mut Reader<'_, 'a>,
        groups: &Groups<'a>,
        targets: &Targets<'a>,
        arena: &'a Bump,
    ) -> Result<Self, Diagnostic> {
        let (sides, kind): (Vec<Record>, _) = if record.is_a("Excludes") {
            (
                vec![record.get("First")?, record.get("Second")?],
                Kind::Excludes,
            )
        } else if record.is_a("Needs") {
            (
                vec![record.get("When")?, record.get("Needed")?],
                Kind::Needs,
            )
        } else if record.is_a("NeedsTarget") {
            let requirement = targets.requirement(record.get("Targets")?, record)?;
            (vec![record.get("When")?], Kind::Gate(requirement))
        } else if record.is_a("LegalTuples") {
            let columns: Vec<Record> = record.get("Columns")?;
            let rows = table(record, &columns, reader, groups)?;
            (columns, Kind::Table(rows))
        } else {
            let message =
                "a rule must be an `Excludes`, a `Needs`, a `LegalTuples` or a `NeedsTarget`";
            return Err(record.error(message));
        };
        let reason = text(record, "Reason", arena)?;
        if reason.is_empty() && !matches!(kind, Kind::Gate(_)) {
            return Err(record.error("this rule needs a reason"));
        }
        let sides = sides.into_iter().map(|side| reader.read(side, record));
        Ok(Self {
            record,
            reason,
            sides: sides.collect::<Result<_, _>>()?,
            kind,
        })
    }

    /// The positions of the instructions that the rule is for.
    fn scope(
        &self,
        instructions: &[Instruction<'a>],
        positions: &FxHashMap<Record<'a>, usize>,
    ) -> Result<Vec<usize>, Diagnostic> {
        let listed: Vec<Record> = self.record.get("Mnemonics")?;
        let mut scope: Vec<usize> = listed
            .iter()
            .filter_map(|def| positions.get(def).copied())
            .collect();
        scope.sort_unstable();
        scope.dedup();
        for instruction in scope.iter().map(|&at| &instructions[at]) {
            if let Some(stray) = self.stray(&[instruction]) {
                let (name, stray) = (instruction.descriptor.name, stray.name());
                return Err(self
                    .record
                    .error(format!("`{name}` does not take `{stray}`")));
            }
        }
        if !listed.is_empty() {
            return Ok(scope);
        }
        scope.extend((0..instructions.len()).filter(|&at| {
            self.sides
                .iter()
                .all(|side| side.concerns(&instructions[at]))
        }));
        let in_scope: Vec<&Instruction> = scope.iter().map(|&at| &instructions[at]).collect();
        let message = match self.stray(&instructions.iter().collect::<Vec<_>>()) {
            Some(stray) => format!("no instruction takes `{}`", stray.name()),
            None if scope.is_empty() => {
                "no instruction takes something of each side of this rule".to_owned()
            }
            None => match self.stray(&in_scope) {
                Some(stray) => format!(
                    "no instruction that this rule is for takes `{}`",
                    stray.name()
                ),
                None => return Ok(scope),
            },
        };
        Err(self.record.error(message))
    }

    fn stray(&self, instructions: &[&Instruction]) -> Option<Record<'a>> {
        let rows = if let Kind::Table(rows) = &self.kind {
            &rows[..]
        } else {
            &[]
        };
        let mut formulas = self.sides.iter().chain(rows.iter().flatten().flatten());
        formulas.find_map(|formula| formula.stray(instructions))
    }
}

fn table<'a>(
    record: Record<'a>,
    columns: &[Record<'a>],
    reader: &mut Reader<'_, 'a>,
    groups: &Groups<'a>,
) -> Result<Vec<Vec<Vec<Shared<'a>>>>, Diagnostic> {
    let rows: Vec<Vec<Vec<Record>>> = record.get("Rows")?;
    if columns.is_empty() || rows.is_empty() {
        return Err(record.error("a table needs at least one column and one row"));
    }
    let mut table = Vec::new();
    for (number, row) in (1..).zip(rows) {
        if row.len() != columns.len() {
            let (expected, found) = (columns.len(), row.len());
            let message = format!(
                "row {number} needs a cell for each column; expected {expected}, found {found}"
            );
            return Err(record.error(message));
        }
        let mut cells = Vec::new();
        for (cell, &column) in row.into_iter().zip(columns) {
            let cell = cell
                .into_iter()
                .map(|alternative| reader.read(alternative, record));
            let cell: Vec<Shared> = cell.collect::<Result<_, _>>()?;
            let group = groups.subset(column).map(|subset| subset.group);
            let name = column.name();
            if cell.is_empty() {
                let error = record.error(format!("row {number} has an empty cell for `{name}`"));
                return Err(error.with_help(format!("write `Not<{name}>` for an absent group")));
            }
            if cell
                .iter()
                .any(|part| part.mentions(&|subset| Some(subset.group) != group))
            {
                let message =
                    format!("row {number} has a modifier of another group under `{name}`");
                return Err(record.error(message));
            }
            cells.push(cell);
        }
        table.push(cells);
    }
    Ok(table)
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
            self.gates.push((
                source.record,
                Gate {
                    when: broken,
                    targets,
                    reason,
                },
            ));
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
