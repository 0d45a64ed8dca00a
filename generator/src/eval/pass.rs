//! A pass gives values to variables. It is applied to a value by [`Evaluator::resolve`].

use std::cell::Cell;
use std::ops::Range;

use super::store::{Head, Mask, Op, RecordId, Value};
use super::{Evaluator, Outcome};
use crate::symbols::Symbol;

/// The record that a value is being computed for.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Current {
    None,
    /// The inside of a multiclass or of an operator's body, which is no record but counts as one.
    Placeholder,
    Record(RecordId),
}

pub(super) struct Pass<'p> {
    source: Source<'p>,
    /// Covers the masks of all values that the pass may change.
    pub(super) mask: Cell<Mask>,
    /// The evaluator's bindings that hold for this pass as they stand, unless their values are open.
    arguments: Range<usize>,
    pub(super) current: Current,
    /// A record that is not defined by now never will be.
    pub(super) is_final: bool,
}

enum Source<'p> {
    Nothing,
    Bindings(Bindings),
    Fields(Fields),
    /// Hides the variables of an operator from the pass around it.
    Shadow([Value; 2], &'p Pass<'p>),
    /// Notes whether the pass around it leaves a variable.
    Watch(Cell<bool>, &'p Pass<'p>),
}

/// A run of the evaluator's bindings, up to the last.
struct Bindings {
    start: usize,
    end: usize,
    /// How many are not being resolved right now.
    idle: Cell<usize>,
}

struct Fields {
    record: RecordId,
    /// Where the record's run of the evaluator's field memo starts.
    memo: usize,
    /// The record's anonymous name, if it is taken, and the one that replaces it.
    renaming: Option<(Value, Value)>,
}

#[derive(Clone, Copy)]
pub(super) struct Binding {
    pub(super) name: Symbol,
    pub(super) value: Value,
    progress: Progress,
}

impl Binding {
    pub(super) fn new(name: Symbol, value: Value) -> Self {
        Self {
            name,
            value,
            progress: Progress::Waiting,
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Progress {
    Waiting,
    Running,
    Done,
}

impl<'p> Pass<'p> {
    fn new(source: Source<'p>, mask: Mask, current: Current, is_final: bool) -> Self {
        Self {
            source,
            arguments: 0..0,
            mask: Cell::new(mask | Mask::ANY_PASS),
            current,
            is_final,
        }
    }

    pub(super) fn nothing() -> Self {
        Self::new(Source::Nothing, Mask::NONE, Current::None, false)
    }

    pub(super) fn fields(record: RecordId, memo: usize, renaming: Option<(Value, Value)>) -> Self {
        Self::new(
            Source::Fields(Fields {
                record,
                memo,
                renaming,
            }),
            Mask::ALL,
            Current::Record(record),
            true,
        )
    }

    pub(super) fn into_final(self) -> Self {
        Self::new(
            self.source,
            self.mask.get() | Mask::FINAL,
            self.current,
            true,
        )
    }

    /// `names` are strings.
    pub(super) fn shadowed(&'p self, names: [Value; 2]) -> Self {
        Self::new(
            Source::Shadow(names, self),
            self.mask.get(),
            self.current,
            self.is_final,
        )
    }

    /// It visits every variable, until one is left.
    pub(super) fn watched(&'p self) -> Self {
        Self {
            arguments: self.arguments.clone(),
            ..Self::new(
                Source::Watch(Cell::new(false), self),
                Mask::ALL,
                self.current,
                false,
            )
        }
    }

    /// A shortcut for the commonest look-up: a concrete argument, in the place where it is expected.
    #[inline]
    pub(super) fn argument(&self, bindings: &[Binding], variable: Head<'_>) -> Option<Value> {
        let (name, guess) = variable.name_and_guess();
        let binding = bindings
            .get(self.arguments.start + guess)
            .filter(|_| self.arguments.start + guess < self.arguments.end)?;
        (binding.name == name && !binding.value.is_open()).then_some(binding.value)
    }

    #[inline]
    fn fields_in_reach(&self) -> Option<&Fields> {
        match &self.source {
            Source::Fields(fields)
            | Source::Watch(
                _,
                Pass {
                    source: Source::Fields(fields),
                    ..
                },
            ) => Some(fields),
            _ => None,
        }
    }

    pub(super) fn left_a_variable(&self) -> bool {
        matches!(&self.source, Source::Watch(left, _) if left.get())
    }

    /// A bit that refers to an unset bit of the record stays a reference, for encoders (`bits`).
    pub(super) fn keeps_unset_bits(&self) -> bool {
        matches!(self.source, Source::Fields(_))
    }
}

impl Evaluator {
    /// A pass of the bindings from `start` on, whose variables `mask` covers.
    #[inline]
    pub(super) fn binding_pass(&self, start: usize, mask: Mask, current: Current) -> Pass<'static> {
        let end = self.bindings.len();
        let bindings = Bindings {
            start,
            end,
            idle: Cell::new(end - start),
        };
        Pass {
            arguments: start..end,
            ..Pass::new(Source::Bindings(bindings), mask, current, false)
        }
    }

    pub(super) fn resolve_variable(&mut self, variable: Value, pass: &Pass<'_>) -> Outcome<Value> {
        // A shortcut for a field that is concrete, in the place where it is expected.
        if let Some(fields) = pass.fields_in_reach() {
            let (record, (name, guess)) = (
                &self.store.records[fields.record],
                self.store.heap.head(variable).name_and_guess(),
            );
            if self.store.shapes[record.shape]
                .fields()
                .get(guess)
                .is_some_and(|field| field.name == name)
            {
                let (progress, known) = self.field_memo[fields.memo + guess];
                let value = if progress == Progress::Done {
                    known
                } else {
                    record.values[guess]
                };
                if !value.is_open() && !value.is_unset() {
                    return Ok(value);
                }
            }
        }
        Ok(self.look_up(variable, pass)?.unwrap_or(variable))
    }

    /// The value that `pass` gives to a variable or an anonymous name.
    #[inline(never)]
    pub(super) fn look_up(&mut self, variable: Value, pass: &Pass<'_>) -> Outcome<Option<Value>> {
        match &pass.source {
            Source::Bindings(bindings) => self.look_up_binding(variable, bindings, pass),
            Source::Fields(fields) => self.look_up_field(variable, fields, pass),
            _ => self.look_up_through(variable, pass),
        }
    }

    #[inline(never)]
    fn look_up_through(&mut self, variable: Value, pass: &Pass<'_>) -> Outcome<Option<Value>> {
        match &pass.source {
            Source::Shadow(names, outer)
                if !names.contains(&self.store.heap.child(variable, 0)) =>
            {
                self.deeper(|this| this.look_up(variable, outer))
            }
            Source::Watch(left, outer) => {
                let value = self.deeper(|this| this.look_up(variable, outer))?;
                if !left.get() && value.map_or(Ok(true), |value| self.has_variables(value))? {
                    left.set(true);
                    pass.mask.set(outer.mask.get());
                }
                Ok(value)
            }
            _ => Ok(None),
        }
    }

    #[inline]
    pub(super) fn has_variables(&mut self, value: Value) -> Outcome<bool> {
        if !value.is_open() {
            return Ok(false);
        }
        let nothing = Pass::nothing();
        let watch = nothing.watched();
        self.resolve(value, &watch)?;
        Ok(watch.left_a_variable())
    }

    /// Whether `value` has a variable with the name of `variable`, bound in it or not.
    pub(super) fn mentions(&mut self, value: Value, variable: Value) -> Outcome<bool> {
        let (mask, name) = (
            self.store.heap.mask(variable),
            self.store.heap.child(variable, 0),
        );
        let mut pending = vec![value];
        while let Some(part) = pending.pop() {
            self.spend(1)?;
            let heap = &self.store.heap;
            if heap.children_if(part, Op::Variable) == Some(&[name]) {
                return Ok(true);
            }
            if part.is_open() && heap.mask(part).meets(mask) {
                pending.extend(heap.children(part));
            }
        }
        Ok(false)
    }

    #[inline]
    fn look_up_binding(
        &mut self,
        variable: Value,
        run: &Bindings,
        pass: &Pass<'_>,
    ) -> Outcome<Option<Value>> {
        let heap = &self.store.heap;
        let name = Symbol(heap.child(variable, 0).payload());
        let (bindings, guess) = (
            &self.bindings[run.start..run.end],
            heap.note(variable) as usize,
        );
        let index = if bindings
            .get(guess)
            .is_some_and(|binding| binding.name == name)
        {
            guess
        } else {
            let (found, searched) = (
                bindings.iter().rposition(|binding| binding.name == name),
                bindings.len(),
            );
            self.spend(searched / 16)?;
            let Some(index) = found else { return Ok(None) };
            self.store.heap.set_note(variable, index as u32);
            index
        };
        let index = run.start + index;
        let Binding {
            value, progress, ..
        } = self.bindings[index];
        match progress {
            Progress::Running => Ok(None),
            // Bindings may refer to each other, as a default does to an earlier parameter.
            Progress::Waiting if value.is_open() && run.idle.get() > 1 => {
                self.bindings[index].progress = Progress::Running;
                run.idle.set(run.idle.get() - 1);
                let value = self.resolve_deeper(value, pass)?;
                run.idle.set(run.idle.get() + 1);
                self.bindings[index] = Binding {
                    name,
                    value,
                    progress: Progress::Done,
                };
                Ok(Some(value))
            }
            _ => Ok(Some(value)),
        }
    }

    #[inline]
    fn look_up_field(
        &mut self,
        variable: Value,
        fields: &Fields,
        pass: &Pass<'_>,
    ) -> Outcome<Option<Value>> {
        let store = &mut self.store;
        if store.heap.is(variable, Op::AnonymousName) {
            return Ok(fields
                .renaming
                .filter(|renaming| renaming.0 == variable)
                .map(|renaming| renaming.1));
        }
        let (name, guess) = (
            Symbol(store.heap.child(variable, 0).payload()),
            store.heap.note(variable) as usize,
        );
        let record = &store.records[fields.record];
        let shape = &store.shapes[record.shape];
        let index = if shape
            .fields()
            .get(guess)
            .is_some_and(|field| field.name == name)
        {
            guess
        } else {
            let Some(index) = shape.find(name) else {
                return Ok(None);
            };
            store.heap.set_note(variable, index as u32);
            index
        };
        let (value, memo) = (record.values[index], fields.memo + index);
        match self.field_memo[memo] {
            (Progress::Done, known) => Ok(Some(known)),
            (Progress::Running, _) => {
                self.unrepeatable_count += 1;
                Ok(None)
            }
            _ if !value.is_open() => Ok((!value.is_unset()).then_some(value)),
            _ => {
                self.field_memo[memo].0 = Progress::Running;
                let value = self.resolve_deeper(value, pass)?;
                self.field_memo[memo] = (Progress::Done, value);
                Ok(Some(value))
            }
        }
    }

    /// For the value of a variable, whose depth adds to that of the value around the variable.
    #[inline(never)]
    fn resolve_deeper(&mut self, value: Value, pass: &Pass<'_>) -> Outcome<Value> {
        self.deeper(|this| this.resolve(value, pass))
    }
}
