//! Evaluates `Condition` defs.

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::{Part, TargetSet, Targets};
use crate::diagnostic::Diagnostic;
use crate::records::Record;

/// How a condition is made of others.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Connective {
    All,
    Any,
    Not,
}

/// Computes a value for `root` from its leaves up, and keeps every def's value in `values`.
///
/// `value_of` gets a def, its connective unless it is a leaf, and the values of its operands. Each
/// def is visited once and without recursion, however deep or shared the condition is.
pub(crate) fn fold_condition<'a, T: Clone>(
    root: Record<'a>,
    values: &mut FxHashMap<Record<'a>, T>,
    mut value_of: impl FnMut(Record<'a>, Option<Connective>, &[&T]) -> Result<T, Diagnostic>,
) -> Result<T, Diagnostic> {
    let mut open = FxHashSet::default();
    let mut stack = vec![(root, false)];
    while let Some((record, operands_done)) = stack.pop() {
        if values.contains_key(&record) {
            continue;
        }
        let (connective, operands) = structure(record)?;
        if operands_done {
            let operands: Vec<&T> = operands.iter().map(|operand| &values[operand]).collect();
            let value = value_of(record, connective, &operands)?;
            values.insert(record, value);
        } else if open.insert(record) {
            stack.push((record, true));
            stack.extend(operands.into_iter().rev().map(|operand| (operand, false)));
        } else {
            return Err(record.error(format!("condition `{}` contains itself", record.name())));
        }
    }
    Ok(values[&root].clone())
}

fn structure(record: Record) -> Result<(Option<Connective>, Vec<Record>), Diagnostic> {
    Ok(if record.is_a("AllOf") {
        (Some(Connective::All), record.get("Conditions")?)
    } else if record.is_a("AnyOf") || record.is_a("Is") && record.field("Role").is_some() {
        (Some(Connective::Any), record.get("Conditions")?)
    } else if record.is_a("Not") {
        (Some(Connective::Not), vec![record.get("Negated")?])
    } else {
        (None, Vec::new())
    })
}

/// The part that an `AtLeast` or an `AtMost` names, and whether it is a minimum.
fn bound_of(record: Record) -> Option<(Record, bool)> {
    let is_minimum = record.is_a("AtLeast");
    let is_bound = (is_minimum || record.is_a("AtMost")) && !record.is_a("OnProcessors");
    is_bound.then(|| Some((record.get("Bound").ok()?, is_minimum)))?
}

/// The words of sets that all the conditions of a spec may read and write. It bounds time and memory.
const MAX_WORK: usize = 1 << 26;

/// The conditions evaluated so far.
#[derive(Default)]
pub(super) struct Evaluated<'a> {
    /// Positions in `sets`.
    defs: FxHashMap<Record<'a>, usize>,
    /// By the bound, and whether it is a minimum.
    bounds: FxHashMap<(Record<'a>, bool), usize>,
    sets: IndexSet<TargetSet, FxBuildHasher>,
    work: usize,
}

impl<'a> Targets<'a> {
    pub(super) fn evaluate(
        &self,
        condition: Record<'a>,
        user: Record<'a>,
    ) -> Result<TargetSet, Diagnostic> {
        let Evaluated {
            defs,
            bounds,
            sets,
            work,
        } = &mut *self.evaluated.borrow_mut();
        let position = fold_condition(condition, defs, |record, connective, operands| {
            let bound = bound_of(record).filter(|_| connective.is_none());
            if let Some(&known) = bound.and_then(|bound| bounds.get(&bound)) {
                return Ok(known);
            }
            let operands: FxHashSet<usize> = operands.iter().map(|&&operand| operand).collect();
            *work += (1 + operands.len()) * self.possible.word_count();
            if *work > MAX_WORK {
                let message = "the conditions on targets are too many for so many targets";
                return Err(user
                    .error(message)
                    .with_help("give a condition that repeats a name, and use that"));
            }
            let set = match connective {
                None => self.leaf(record, user)?,
                Some(connective) => {
                    self.join(connective, operands.iter().map(|&operand| &sets[operand]))
                }
            };
            let position = sets.insert_full(set).0;
            bounds.extend(bound.map(|bound| (bound, position)));
            Ok(position)
        })?;
        Ok(sets[position].clone())
    }

    fn join<'s>(
        &self,
        connective: Connective,
        operands: impl Iterator<Item = &'s TargetSet>,
    ) -> TargetSet {
        let mut set = self.on_processors(|_| connective != Connective::Any);
        for operand in operands {
            match connective {
                Connective::All => set.intersect(operand),
                Connective::Any => set.unite(operand),
                Connective::Not => set.remove(operand),
            }
        }
        set
    }

    fn leaf(&self, record: Record<'a>, user: Record<'a>) -> Result<TargetSet, Diagnostic> {
        if record.is_a("OnProcessors") {
            let listed = FxHashSet::from_iter(record.get::<Vec<Record>>("Processors")?);
            let is_listed = |part: &Part| listed.contains(&part.record);
            return Ok(self
                .on_processors(|processor| self.processors.get(processor).is_some_and(is_listed)));
        }
        let is_minimum = record.is_a("AtLeast");
        if !is_minimum && !record.is_a("AtMost") {
            let message = format!("`{}` is not a condition on targets", record.name());
            return Err(user.error(message).with_help(
                "use `AtLeast`, `AtMost` and `OnProcessors`, joined by `AllOf`, `AnyOf` and `Not`",
            ));
        }
        let bound: Record = record.get("Bound")?;
        let is_processor = bound.is_a("TargetProcessor");
        if !is_processor && !bound.is_a("TargetVersion") {
            let message = format!("`{}` is neither a processor nor a version", bound.name());
            return Err(user.error(message));
        }
        let parts = if is_processor {
            &self.processors
        } else {
            &self.versions
        };
        let rank: i64 = bound.get("Rank")?;
        let base = parts.iter().find(|part| part.rank == rank);
        if let Some(base) = base.filter(|base| is_minimum && is_processor && base.record != bound) {
            let (variant, base) = (bound.name(), base.name);
            let message =
                format!("`{variant}` is a variant of `{base}`, so it cannot be a minimum");
            return Err(user
                .error(message)
                .with_help("list variants with `OnProcessors`"));
        }
        let is_within = |position: usize| match parts.get(position) {
            Some(part) if is_minimum => part.rank >= rank,
            Some(part) => part.rank <= rank,
            None => is_minimum,
        };
        Ok(if is_processor {
            self.on_processors(is_within)
        } else {
            TargetSet::product((self.processors.len(), |_| true), (parts.len(), is_within))
        })
    }
}
