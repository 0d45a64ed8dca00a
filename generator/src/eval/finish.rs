//! Makes a def final: gives its fields to each other, checks it, and lists it.

use super::inherit::bind_arguments;
use super::pass::{Current, Pass, Progress};
use super::resolve::INSTANCE_HEAD;
use super::store::{Check, ClassId, Op, Record, RecordId, Value};
use super::{Evaluator, Outcome};
use crate::diagnostic::{Fault, Severity};
use crate::limits;
use crate::source::Span;
use crate::symbols::Symbol;

impl Evaluator {
    /// Finishes the draft of a `def`.
    pub(super) fn finish(&mut self, id: RecordId) -> Outcome<()> {
        self.finish_draft(id)
            .map_err(|fault| self.in_record(fault, id))
    }

    fn finish_draft(&mut self, id: RecordId) -> Outcome<()> {
        let &Record {
            name,
            position,
            is_anonymous,
            ..
        } = &self.store.records[id];
        let known_name = self
            .store
            .heap
            .children_if(name, Op::AnonymousName)
            .map_or(name, |text| text[0]);
        let renaming = match known_name.as_symbol().and_then(|name| self.store.def(name)) {
            Some(_) if is_anonymous => Some((name, self.anonymous_string())),
            Some(earlier) => return Err(self.defined_twice(id, earlier)),
            None => None,
        };
        self.resolve_fields(id, renaming)?;
        if Value::any_open(&self.store.records[id].values) {
            self.require_resolved(id)?;
        }
        let name = self.store.records[id].name;
        let Some(name) = name.as_symbol() else {
            return Err(self.unresolved("the name of this def", name, id));
        };
        for failure in self.run_checks(id)? {
            self.report(self.in_record(failure, id))?;
        }
        self.add_to_defsets(id)?;
        // LLVM drops such a def without a word (`late_duplicate`).
        if self.store.def(name).is_some() {
            let message = format!(
                "this def is dropped, since {} is already defined",
                self.store.show_symbol(name)
            );
            let fault = Fault::new(Span::at(position), message).with_severity(Severity::Warning);
            self.report(self.in_record(fault, id))?;
        }
        self.store.add_def(name, id);
        Ok(())
    }

    fn resolve_fields(&mut self, id: RecordId, renaming: Option<(Value, Value)>) -> Outcome<()> {
        let record = &self.store.records[id];
        if Value::any_open(&record.values) || !record.checks.is_empty() || record.name.is_open() {
            self.with_fields(id, renaming, |this, pass, memo| {
                this.resolve_record(id, pass, Some(memo))
            })?;
        }
        Ok(())
    }

    fn require_resolved(&self, id: RecordId) -> Outcome<()> {
        let (store, heap) = (&self.store, &self.store.heap);
        let is_field = |value| {
            let name = heap
                .children_if(value, Op::Variable)
                .map(|name| Symbol(name[0].payload()));
            name.is_some_and(|name| store.field_index(id, name).is_some())
        };
        // Bits may refer to a field that is unset, for an encoder to fill in.
        let is_allowed = |&bit: &Value| {
            !bit.is_open()
                || heap.is(bit, Op::Variable)
                || heap
                    .children_if(bit, Op::BitOf)
                    .is_some_and(|of| is_field(of[0]))
        };
        for (index, &value) in store.records[id]
            .values
            .iter()
            .enumerate()
            .filter(|(_, value)| value.is_open())
        {
            let field = store.fields(id)[index];
            let culprit = heap
                .children_if(value, Op::Bits)
                .map_or(Some(&value), |bits| {
                    bits.iter().find(|bit| !is_allowed(bit))
                });
            if let Some(&culprit) = culprit.filter(|_| !field.may_stay_open) {
                return Err(self.unresolved(
                    &format!("the field {}", store.show_symbol(field.name)),
                    culprit,
                    id,
                ));
            }
        }
        Ok(())
    }

    /// Prints the dumps, and returns the failures.
    fn run_checks(&mut self, id: RecordId) -> Outcome<Vec<Fault>> {
        let mut failures = Vec::new();
        if !self.store.records[id].checks.is_empty() {
            for check in self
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
        let (memo, count) = (self.field_memo.len(), self.store.records[id].values.len());
        self.spend(count / 16)?;
        self.field_memo
            .resize(memo + count, (Progress::Waiting, Value::UNSET));
        let outcome = resolve(self, &Pass::fields(id, memo, renaming), memo);
        self.field_memo.truncate(memo);
        outcome
    }

    /// Returns the failure, if it fails.
    pub(super) fn run_check(&mut self, check: Check) -> Outcome<Option<Fault>> {
        let (
            store,
            Check {
                span,
                condition,
                message,
            },
        ) = (&self.store, check);
        let text = || message.as_symbol().map(|text| store.symbols.text(text));
        let failure = match condition.map(|condition| (condition, store.to_int(condition))) {
            Some((_, Some(0))) => format!(
                "assertion failed: {}",
                text().unwrap_or_else(|| store.show(message).into())
            ),
            Some((_, Some(_))) => return Ok(None),
            Some((condition, None)) if condition.is_open() => {
                let message = "the condition of this `assert` could not be resolved".to_owned();
                return Ok(Some(self.stuck(message, condition, None).or_at(span)));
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
        Ok(Some(Fault::new(span, failure)))
    }

    /// The def that `Class<arguments>` stands for. Instances that are spelled alike share one (`shared_instances`).
    #[inline]
    pub(super) fn instantiate(&mut self, instance: Value, position: u32) -> Outcome<Value> {
        let known = *self.store.heap.instance_def(instance);
        if !known.is_unset() {
            return Ok(known);
        }
        self.instance_depth += 1;
        let def = self
            .deeper(|this| this.make_instance(instance))
            .map_err(|fault| self.in_instance(fault, instance, position))?;
        self.instance_depth -= 1;
        *self.store.heap.instance_def(instance) = def;
        Ok(def)
    }

    #[inline(never)]
    fn make_instance(&mut self, instance: Value) -> Outcome<Value> {
        let class = ClassId(self.store.heap.child(instance, 0).payload());
        let template = self.store.classes[class].record;
        if self.instance_depth > limits::RECURSION {
            let message = format!(
                "the recursion of {} is more than {} deep",
                self.describe(template),
                limits::RECURSION
            );
            let help = "a recursion ends only at an `!if` whose condition depends on template arguments alone";
            return Err(Fault::unplaced(message).with_help(help));
        }
        self.allow_record(self.store.records[template].values.len())?;
        let name = self.anonymous_string();
        let store = &mut self.store;
        let template = &store.records[template];
        let id = store.records.add(Record {
            name,
            position: store.heap.note(instance),
            shape: store.shapes.share(template.shape),
            values: template.values.clone(),
            checks: template.checks.clone(),
            is_anonymous: true,
            ..Record::default()
        });

        let (start, signature, children) = (
            self.bindings.len(),
            &store.classes[class].signature,
            store.heap.children(instance),
        );
        let named = store.elements(children[1]).unwrap_or_default();
        bind_arguments(
            &mut self.bindings,
            &signature.parameters,
            &children[INSTANCE_HEAD..],
            named,
        );
        let mask = signature.mask;
        self.resolve_record(
            id,
            &self.binding_pass(start, mask, Current::Record(id)),
            None,
        )?;
        self.bindings.truncate(start);

        self.store.add_parent(id, class);
        self.resolve_fields(id, None)?;
        self.store.add_def(Symbol(name.payload()), id);
        self.run_checks(id)?
            .into_iter()
            .next()
            .map_or(Ok(Value::def(id)), Err)
    }
}
