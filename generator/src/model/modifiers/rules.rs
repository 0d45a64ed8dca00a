//! Reads rules, and gives each to the instructions that it is for.

use std::rc::Rc;

use bumpalo::Bump;
use rustc_hash::FxHashMap;
use tdgen_runtime::targets::Requirement;

use super::formula::{Formula, Reader};
use super::groups::Groups;
use super::lowering::{self, RuleDefs};
use super::{Instruction, text};
use crate::diagnostic::Diagnostic;
use crate::model::targets::Targets;
use crate::records::{Record, Records};

/// What the checks of the spec need to know of its rules.
pub(super) struct Origins<'a> {
    /// Every rule and gate, in definition order.
    pub(super) defs: Vec<Record<'a>>,
    /// In the order of the instructions.
    pub(super) instructions: Vec<RuleDefs<'a>>,
}

pub(super) type Shared<'a> = Rc<Formula<'a>>;

/// A rule before it is lowered for an instruction.
pub(super) struct Source<'a> {
    pub(super) record: Record<'a>,
    pub(super) reason: &'a str,
    /// The conditions on modifiers; of a table, its columns.
    pub(super) sides: Vec<Shared<'a>>,
    pub(super) kind: Kind<'a>,
}

pub(super) enum Kind<'a> {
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
        instructions: Vec::new(),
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
        origins
            .instructions
            .push(lowering::attach(&sources, instruction, &groups.all, arena));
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
