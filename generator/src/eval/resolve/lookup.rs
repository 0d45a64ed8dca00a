//! Finds the value that a pass gives to a variable.

use super::Resolver;
use super::pass::{Binding, Bindings, Fields, Pass, Progress, Source};
use crate::eval::{Layer, Outcome};
use crate::store::{Value, Variable};

impl Resolver {
    pub(super) fn resolve_variable(&mut self, variable: Value, pass: &Pass<'_>) -> Outcome<Value> {
        Ok(self.look_up(variable, pass)?.unwrap_or(variable))
    }

    /// The value that `pass` gives to a variable or an anonymous name.
    #[inline]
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
                if !names.contains(&self.build.store.heap.child(variable, 0)) =>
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

    #[inline]
    fn look_up_binding(
        &mut self,
        variable: Value,
        run: &Bindings,
        pass: &Pass<'_>,
    ) -> Outcome<Option<Value>> {
        let Some(Variable { name, guess }) = self.build.store.heap.as_variable(variable) else {
            return Ok(None);
        };
        let bindings = &self.bindings[run.start..run.end];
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
            self.build.spend(searched / 16)?;
            let Some(index) = found else { return Ok(None) };
            self.build.store.heap.set_guess(variable, index);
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
        let store = &mut self.build.store;
        let Some(Variable { name, guess }) = store.heap.as_variable(variable) else {
            let renaming = fields.renaming.filter(|renaming| renaming.0 == variable);
            return Ok(renaming.map(|renaming| renaming.1));
        };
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
            store.heap.set_guess(variable, index);
            index
        };
        let (value, memo) = (record.values[index], fields.memo + index);
        let binding = &mut self.bindings[memo];
        match binding.progress {
            Progress::Done => Ok(Some(binding.value)),
            Progress::Running => {
                self.unrepeatable_count += 1;
                Ok(None)
            }
            Progress::Waiting if !value.is_open() => {
                binding.value = value;
                Ok((!value.is_unset()).then_some(value))
            }
            Progress::Waiting => {
                binding.progress = Progress::Running;
                let value = self.resolve_deeper(value, pass)?;
                self.bindings[memo] = Binding {
                    name,
                    value,
                    progress: Progress::Done,
                };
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
