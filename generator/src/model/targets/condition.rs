//! Evaluates `Condition` defs.

use rustc_hash::{FxHashMap, FxHashSet};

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
    } else if record.is_a("AnyOf") {
        (Some(Connective::Any), record.get("Conditions")?)
    } else if record.is_a("Not") {
        (Some(Connective::Not), vec![record.get("Negated")?])
    } else {
        (None, Vec::new())
    })
}

impl<'a> Targets<'a> {
    pub(super) fn evaluate(
        &self,
        condition: Record<'a>,
        user: Record<'a>,
    ) -> Result<TargetSet, Diagnostic> {
        fold_condition(
            condition,
            &mut self.sets.borrow_mut(),
            |record, connective, operands| {
                let Some(connective) = connective else {
                    return self.leaf(record, user);
                };
                let mut set = self.select(|_, _| connective != Connective::Any);
                for operand in operands {
                    match connective {
                        Connective::All => set.intersect(operand),
                        Connective::Any => set.unite(operand),
                        Connective::Not => set.remove(operand),
                    }
                }
                Ok(set)
            },
        )
    }

    fn leaf(&self, record: Record<'a>, user: Record<'a>) -> Result<TargetSet, Diagnostic> {
        if record.is_a("OnProcessors") {
            let listed: Vec<Record> = record.get("Processors")?;
            let is_listed = |part: &Part| listed.contains(&part.record);
            let listed: Vec<bool> = self.processors.iter().map(is_listed).collect();
            return Ok(self.select(|processor, _| listed.get(processor) == Some(&true)));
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
        Ok(self.select(|processor, version| {
            let part = parts.get(if is_processor { processor } else { version });
            part.is_some_and(|part| {
                if is_minimum {
                    part.rank >= rank
                } else {
                    part.rank <= rank
                }
            })
        }))
    }
}
