//! Reads rules, and gives each to the instructions that it is for.

use std::rc::Rc;

use bumpalo::Bump;
use rustc_hash::FxHashMap;
use tdgen_runtime::targets::Requirement;

use super::formula::{Reader, Shared, Within};
use super::groups::Groups;
use super::lowering::{self, Kind, RuleDefs, Source};
use super::{Instruction, dropped_words, text};
use crate::diagnostic::Diagnostic;
use crate::model::Budget;
use crate::model::targets::Targets;
use crate::records::{Record, Records};

/// Instructions with the same modifiers share their rules, if these are more than a page of rustdoc.
const MOST_REPEATED_RULES: usize = 40;

/// What the checks of the spec need to know of its rules.
pub(super) struct Origins<'a> {
    /// Every rule and gate, in definition order.
    pub(super) defs: Vec<Record<'a>>,
    /// In the order of the instructions.
    pub(super) instructions: Vec<Rc<RuleDefs<'a>>>,
}

pub(super) fn attach<'a>(
    records: &'a Records,
    reader: &mut Reader<'_, 'a>,
    groups: &Groups<'a>,
    instructions: &mut [Instruction<'a>],
    targets: &Targets<'a>,
    arena: &'a Bump,
    diagnostics: &mut Vec<Diagnostic>,
) -> Result<Origins<'a>, Diagnostic> {
    let (budget, index) = (reader.budget, Index::new(instructions, groups));
    let mut origins = Origins {
        defs: Vec::new(),
        instructions: Vec::new(),
    };
    let mut sources_of = vec![Vec::new(); instructions.len()];
    for (instruction, sources) in instructions.iter().zip(&mut sources_of) {
        match Source::of_form(instruction, targets) {
            Ok(gate) => sources.extend(gate.map(Rc::new)),
            Err(error) => diagnostics.push(error),
        }
    }
    for record in records
        .defs_of("ModifierRule")
        .filter(|&def| !dropped_words::is_list(def))
    {
        if !record.is_a("SameInFunction") {
            origins.defs.push(record);
        }
        let read = Source::read(record, reader, groups, targets, arena).and_then(|source| {
            Ok((
                source.scope(instructions, &index, groups, budget)?,
                Rc::new(source),
            ))
        });
        match read {
            Ok((scope, source)) => scope
                .into_iter()
                .for_each(|at| sources_of[at].push(source.clone())),
            Err(error) => diagnostics.push(error),
        }
        budget.check()?;
    }
    let mut first_with = FxHashMap::default();
    for (at, mut sources) in sources_of.into_iter().enumerate() {
        sources.sort_by_key(|source| matches!(source.kind, Kind::Gate(_)));
        let mut first = at;
        if sources.len() > MOST_REPEATED_RULES {
            let Instruction {
                groups, descriptor, ..
            } = &instructions[at];
            let values = Vec::from_iter(descriptor.slots.iter().map(|slot| slot.values));
            let defs = Vec::from_iter(sources.iter().map(|source| source.record));
            first = *first_with
                .entry((groups.clone(), values, defs))
                .or_insert(at);
        }
        let defs = if first == at {
            let own = &mut instructions[at];
            Rc::new(lowering::attach(&sources, own, &groups.all, arena, budget)?)
        } else {
            let (theirs, own) = (instructions[first].descriptor, &mut instructions[at]);
            own.rules_of = Some(first);
            own.descriptor.rules = theirs.rules;
            own.descriptor.gates = theirs.gates;
            own.descriptor.uniform = theirs.uniform;
            Rc::clone(&origins.instructions[first])
        };
        origins.instructions.push(defs);
    }
    Ok(origins)
}

/// Finds the positions of instructions.
struct Index<'a> {
    by_def: FxHashMap<Record<'a>, usize>,
    /// For each group, those that take it or one of its roles.
    by_group: Vec<Vec<usize>>,
}

impl<'a> Index<'a> {
    fn new(instructions: &[Instruction<'a>], groups: &Groups) -> Self {
        let mut by_group = vec![Vec::new(); groups.all.len()];
        for (at, instruction) in instructions.iter().enumerate() {
            for &group in instruction.groups.iter().chain(&instruction.bases) {
                by_group[group].push(at);
            }
        }
        let defs = instructions.iter().map(|instruction| instruction.record);
        Self {
            by_def: defs.zip(0..).collect(),
            by_group,
        }
    }

    /// Those that take a group of one of `sides`, for the side that has fewest. They may repeat.
    fn candidates(&self, sides: &[Shared]) -> Vec<usize> {
        let takers = sides.iter().filter_map(|side| {
            let mut groups = Vec::new();
            side.add_groups(&mut groups);
            groups.sort_unstable();
            groups.dedup();
            (!groups.is_empty())
                .then(|| Vec::from_iter(groups.iter().map(|&group| &self.by_group[group][..])))
        });
        match takers.min_by_key(|lists| lists.iter().map(|list| list.len()).sum::<usize>()) {
            Some(lists) => lists.concat(),
            None => (0..self.by_def.len()).collect(),
        }
    }
}

impl<'a> Source<'a> {
    /// The gate that a form's own `Targets` makes, which has no side.
    fn of_form(
        instruction: &Instruction<'a>,
        targets: &Targets<'a>,
    ) -> Result<Option<Self>, Diagnostic> {
        let record = instruction.record;
        if !instruction.is_form() {
            return Ok(None);
        }
        let requirement = targets.requirement(record.get("Targets")?, record)?;
        let gate = Self {
            record,
            reason: "",
            sides: Vec::new(),
            kind: Kind::Gate(requirement),
            size: 0,
        };
        Ok((requirement != Requirement::ALWAYS).then_some(gate))
    }

    /// What the side at `index` is confined to.
    pub(super) fn within(&self, index: usize) -> Within {
        if let Kind::Table(columns, _) = &self.kind {
            Some(columns[index])
        } else {
            None
        }
    }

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
            let kind = table(record, &columns, reader, groups)?;
            (columns, kind)
        } else if record.is_a("SameInFunction") {
            (vec![record.get("Group")?], Kind::Uniform)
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
        let mut source = Self {
            record,
            reason,
            sides: sides.collect::<Result<_, _>>()?,
            kind,
            size: 0,
        };
        source.size = source.formulas().map(|(_, formula)| formula.size).sum();
        Ok(source)
    }

    /// The positions of the instructions that the rule is for.
    fn scope(
        &self,
        instructions: &[Instruction<'a>],
        index: &Index<'a>,
        groups: &Groups,
        budget: &Budget,
    ) -> Result<Vec<usize>, Diagnostic> {
        let listed: Vec<Record> = self.record.get("Mnemonics")?;
        let mut scope = match listed.is_empty() {
            true => index.candidates(&self.sides),
            false => Vec::from_iter(
                listed
                    .iter()
                    .filter_map(|def| index.by_def.get(def).copied()),
            ),
        };
        budget.keep(self.record, 3 * size_of_val(&scope[..]))?;
        scope.sort_unstable();
        scope.dedup();
        budget.spend(self.record, 2 * scope.len() * self.size)?;
        if !listed.is_empty() {
            for instruction in scope.iter().map(|&at| &instructions[at]) {
                if let Some(stray) = self.stray(&[instruction], groups) {
                    let name = instruction.descriptor.name;
                    return Err(self.record.error(format!("`{name}` does not take {stray}")));
                }
            }
            return Ok(scope);
        }
        scope.retain(|&at| {
            let mut sides = self.sides.iter().enumerate();
            sides.all(|(index, side)| side.concerns(self.within(index), &instructions[at]))
        });
        let in_scope: Vec<&Instruction> = scope.iter().map(|&at| &instructions[at]).collect();
        let message = match self.stray(&in_scope, groups) {
            _ if scope.is_empty() => {
                "no instruction takes something of each side of this rule".to_owned()
            }
            Some(stray) => format!("no instruction that this rule is for takes {stray}"),
            None => return Ok(scope),
        };
        budget.spend(self.record, instructions.len() * self.size)?;
        let stray = self.stray(&Vec::from_iter(instructions), groups);
        Err((self.record)
            .error(stray.map_or(message, |stray| format!("no instruction takes {stray}"))))
    }

    /// Its sides and the cells of its table, each with the number of its side or column.
    fn formulas(&self) -> impl Iterator<Item = (usize, &Shared<'a>)> {
        let rows = if let Kind::Table(_, rows) = &self.kind {
            &rows[..]
        } else {
            &[]
        };
        let cells = rows.iter().flat_map(|row| row.iter().enumerate());
        let cells = cells.flat_map(|(column, cell)| cell.iter().map(move |part| (column, part)));
        self.sides.iter().enumerate().chain(cells)
    }

    fn stray(&self, instructions: &[&Instruction], groups: &Groups) -> Option<String> {
        self.formulas()
            .find_map(|(index, formula)| formula.stray(self.within(index), instructions, groups))
    }
}

fn table<'a>(
    record: Record<'a>,
    columns: &[Record<'a>],
    reader: &mut Reader<'_, 'a>,
    groups: &Groups<'a>,
) -> Result<Kind<'a>, Diagnostic> {
    let rows: Vec<Vec<Vec<Record>>> = record.get("Rows")?;
    if columns.is_empty() || rows.is_empty() {
        return Err(record.error("a table needs at least one column and one row"));
    }
    let position = |&column: &Record<'a>| groups.subset(column).map(|subset| subset.group);
    let Some(positions) = columns.iter().map(position).collect::<Option<Vec<_>>>() else {
        return Err(record.error("a column of this table is no group"));
    };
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
        for ((cell, column), &group) in row.into_iter().zip(columns).zip(&positions) {
            let cell = cell
                .into_iter()
                .map(|alternative| reader.read(alternative, record));
            let cell: Vec<Shared> = cell.collect::<Result<_, _>>()?;
            let name = column.name();
            if cell.is_empty() {
                let error = record.error(format!("row {number} has an empty cell for `{name}`"));
                return Err(error.with_help(format!("write `Not<{name}>` for an absent group")));
            }
            if !cell.iter().all(|part| part.is_about(group, groups)) {
                let message =
                    format!("row {number} has a modifier of another group under `{name}`");
                return Err(record.error(message));
            }
            cells.push(cell);
        }
        table.push(cells);
    }
    Ok(Kind::Table(positions, table))
}
