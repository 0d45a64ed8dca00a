//! Evaluates `Condition` defs.

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::expression::{self, Expression};
use super::terms::{Terms, TooLarge};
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

/// The conditions evaluated so far.
#[derive(Default)]
pub(super) struct Evaluated<'a> {
    /// Positions in `sets`.
    defs: FxHashMap<Record<'a>, usize>,
    /// By the bound, and whether it is a minimum.
    bounds: FxHashMap<(Record<'a>, bool), usize>,
    sets: IndexSet<Terms, FxBuildHasher>,
}

impl<'a> Targets<'a> {
    pub(super) fn evaluate(
        &self,
        condition: Record<'a>,
        user: Record<'a>,
    ) -> Result<Terms, Diagnostic> {
        let Evaluated { defs, bounds, sets } = &mut *self.evaluated.borrow_mut();
        let position = fold_condition(condition, defs, |record, connective, operands| {
            let bound = bound_of(record).filter(|_| connective.is_none());
            if let Some(&known) = bound.and_then(|bound| bounds.get(&bound)) {
                return Ok(known);
            }
            let operands: IndexSet<usize, FxBuildHasher> =
                operands.iter().map(|&&operand| operand).collect();
            (self.spend(1 + operands.len(), self.possible.word_count()))
                .map_err(|why| why.at(user))?;
            let set = match connective {
                None => self.leaf(record, user)?,
                Some(connective) => self
                    .join(connective, operands.iter().map(|&operand| &sets[operand]))
                    .map_err(|why| why.at(user))?,
            };
            let position = sets.insert_full(set).0;
            bounds.extend(bound.map(|bound| (bound, position)));
            Ok(position)
        })?;
        Ok(sets[position].clone())
    }

    fn leaf(&self, record: Record<'a>, user: Record<'a>) -> Result<Terms, Diagnostic> {
        if let Some(feature) = record.get::<Option<Record>>("TestedFeature")? {
            Ok(self.having(self.features.position(feature)))
        } else if let Some(text) = record.get::<Option<&str>>("FeatureExpression")? {
            let terms = self.expression(text, user)?;
            let known = &self.features.all;
            let Some(unknown) = expression::names(text).find(|name| !known.contains_key(name))
            else {
                return Ok(terms);
            };
            let error = user.error(format!("there is no feature `{unknown}`"));
            Err(error.with_suggestion(unknown, known.keys().copied()))
        } else {
            self.pairs(record, user).map(Terms::from)
        }
    }

    /// No target has a feature that the spec lacks.
    fn having(&self, feature: Option<usize>) -> Terms {
        feature.map_or_else(Terms::default, |feature| {
            self.with_settings(&[(feature as u16, true)], self.on_processors(|_| true))
        })
    }

    pub(super) fn expression(&self, text: &str, user: Record) -> Result<Terms, Diagnostic> {
        let expression = expression::parse(text)
            .map_err(|why| user.error(format!("malformed expression on features: {why}")))?;
        self.value_of(&expression).map_err(|why| why.at(user))
    }

    fn value_of(&self, expression: &Expression) -> Result<Terms, TooLarge> {
        self.spend(1, self.possible.word_count() + self.features.rival_count)?;
        match expression {
            Expression::Name(name) => Ok(self.having(self.features.all.get_index_of(name))),
            Expression::Joined(connective, operands) => {
                let operands = operands.iter().map(|operand| self.value_of(operand));
                self.join(*connective, &operands.collect::<Result<Vec<_>, _>>()?)
            }
        }
    }

    fn pairs(&self, record: Record<'a>, user: Record<'a>) -> Result<TargetSet, Diagnostic> {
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
                "use `AtLeast`, `AtMost`, `OnProcessors` and `HasFeature`, joined by `AllOf`, `AnyOf` and `Not`",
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
