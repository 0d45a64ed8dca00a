//! The last pass over a def, which gives its fields to each other, and its checks.

use super::Resolver;
use super::pass::{Binding, Pass};
use crate::diagnostic::{Cause, Fault, Severity};
use crate::eval::Outcome;
use crate::store::{Check, Op, RecordId, Value};

impl Resolver {
    pub(in crate::eval) fn resolve_fields(
        &mut self,
        id: RecordId,
        renaming: Option<(Value, Value)>,
    ) -> Outcome<()> {
        let store = &mut self.build.store;
        let record = &mut store.records[id];
        let text = store.heap.as_anonymous_name(record.name);
        let name = renaming
            .map(|renaming| renaming.1)
            .or(text)
            .unwrap_or(record.name);
        if !Value::any_open(&record.values) && record.checks.is_empty() && !name.is_open() {
            record.name = name;
            return Ok(());
        }
        self.with_fields(id, renaming, |this, pass, memo| {
            this.resolve_record(id, pass, Some(memo))
        })
    }

    /// Fails for the first field that is still open without a reason. All such fields are broken then.
    pub(in crate::eval) fn require_resolved(&mut self, id: RecordId) -> Outcome<()> {
        let mut failure = None;
        for index in 0..self.build.store.records[id].values.len() {
            let Some(culprit) = self.unresolved_part(id, index) else {
                continue;
            };
            if failure.is_none() {
                let store = &self.build.store;
                let what = format!(
                    "the field {}",
                    store.show_symbol(store.fields(id)[index].name)
                );
                let fault = self.explain().unresolved(&what, culprit, id);
                failure = Some(self.unless_unsound(fault, id));
            }
            self.break_at(id, index)?;
        }
        failure.map_or(Ok(()), Err)
    }

    #[inline]
    fn unresolved_part(&self, id: RecordId, index: usize) -> Option<Value> {
        let (store, heap) = (&self.build.store, &self.build.store.heap);
        let value = store.records[id].values[index];
        if !value.is_open() || store.fields(id)[index].may_stay_open || store.is_broken(value) {
            return None;
        }
        let is_field = |value| {
            (heap.as_variable(value))
                .is_some_and(|field| store.field_index(id, field.name).is_some())
        };
        // Bits may refer to a field that is unset, for an encoder to fill in.
        let is_allowed = |bit: Value| {
            !bit.is_open()
                || heap.is(bit, Op::Variable)
                || heap.as_bit_of(bit).is_some_and(|of| is_field(of.bits))
        };
        match heap.children_if(value, Op::Bits) {
            Some(bits) => bits.iter().copied().find(|&bit| !is_allowed(bit)),
            None => Some(value),
        }
    }

    /// Prints the dumps, and returns the failures.
    pub(in crate::eval) fn run_checks(&mut self, id: RecordId) -> Outcome<Vec<Fault>> {
        let mut failures = Vec::new();
        if !self.build.store.records[id].checks.is_empty() {
            for check in self
                .build
                .store
                .records
                .grow(id, |records| std::mem::take(&mut records[id].checks))
            {
                let check = self.resolve_again(id, check)?;
                failures.extend(self.run_check(check)?);
            }
        }
        Ok(failures)
    }

    /// A check sees the fields as they ended up, which in a cycle is not how they saw each other (`cyclic_fields`).
    fn resolve_again(&mut self, id: RecordId, check: Check) -> Outcome<Check> {
        if !check.condition.is_some_and(Value::is_open) && !check.message.is_open() {
            return Ok(check);
        }
        self.with_fields(id, None, |this, pass, _| this.resolve_check(check, pass))
    }

    /// Gives `resolve` a pass of the record's own fields, and the start of its memo.
    fn with_fields<T>(
        &mut self,
        id: RecordId,
        renaming: Option<(Value, Value)>,
        resolve: impl FnOnce(&mut Self, &Pass<'_>, usize) -> Outcome<T>,
    ) -> Outcome<T> {
        let (memo, store) = (self.bindings.len(), &self.build.store);
        let fields = store.fields(id).iter().zip(&store.records[id].values);
        (self.bindings).extend(fields.map(|(field, &value)| Binding::new(field.name, value)));
        self.build.spend((self.bindings.len() - memo) / 16)?;
        let outcome = resolve(self, &Pass::fields(id, memo, renaming), memo);
        self.bindings.truncate(memo);
        outcome
    }

    /// Returns the failure, if it fails.
    pub(in crate::eval) fn run_check(&mut self, check: Check) -> Outcome<Option<Fault>> {
        let (
            store,
            Check {
                span,
                condition,
                message,
            },
        ) = (&self.build.store, check);
        if store.is_broken(condition.unwrap_or(message)) {
            return Ok(None);
        }
        let text = || message.as_symbol().map(|text| store.symbols.text(text));
        let failure = match condition.map(|condition| (condition, store.to_int(condition))) {
            Some((_, Some(0))) => format!(
                "assertion failed: {}",
                text().unwrap_or_else(|| store.show(message).into())
            ),
            Some((_, Some(_))) => return Ok(None),
            Some((condition, None)) if condition.is_open() => {
                let message = "the condition of this `assert` could not be resolved".to_owned();
                return Ok(Some(
                    self.explain().stuck(message, condition, None).or_at(span),
                ));
            }
            Some((condition, None)) => {
                format!(
                    "the condition of an `assert` must be a known bit or number, found {}",
                    store.show_typed(condition)
                )
            }
            None => match text() {
                Some(text) => {
                    return self
                        .report(Fault::new(span, text).with_severity(Severity::Note))
                        .map(|()| None);
                }
                None => format!(
                    "`dump` expected a known string, found {}",
                    store.show_typed(message)
                ),
            },
        };
        Ok(Some(Fault::new(span, failure).because(Cause::Assertion)))
    }
}
