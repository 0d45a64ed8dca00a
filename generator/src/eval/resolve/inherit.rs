//! Gives a record its fields: by declaration, and from a class.

use super::Resolver;
use super::pass::{Binding, Current};
use crate::diagnostic::{Cause, Fault};
use crate::eval::Outcome;
use crate::store::{
    Check, ClassId, Declaration, Event, Parameter, RecordId, Setting, ShapeId, Soundness, Supplies,
    Supply, Trace, Type, Value,
};
use crate::text::Span;

/// The arguments of a class or a multiclass, as they are written.
#[derive(Default)]
pub(in crate::eval) struct Arguments {
    pub(in crate::eval) values: Vec<Value>,
    /// The index of the parameter of each named argument. These come last among the values.
    pub(in crate::eval) named: Vec<Value>,
    pub(in crate::eval) supplies: Supplies,
}

/// Notes what each parameter gets. `span_of` tells where the argument of an index is written.
#[cold]
pub(in crate::eval) fn note_supplies(
    trace: &mut Trace,
    parameters: &[Parameter],
    values: &[Value],
    named: &[Value],
    span_of: impl Fn(usize) -> Span,
) -> Supplies {
    let positional = values.len() - named.len();
    let mut given =
        Vec::from_iter((0..parameters.len()).map(|index| (index < positional).then_some(index)));
    for (offset, index) in named.iter().enumerate() {
        given[index.payload() as usize] = Some(positional + offset);
    }
    trace.add_supplies(
        parameters
            .iter()
            .zip(given)
            .map(|(parameter, given)| Supply {
                name: parameter.name,
                variable: parameter.qualified_name,
                value: given.map_or(parameter.default, |index| values[index]),
                span: given.map_or(parameter.default_span, &span_of),
                is_default: given.is_none(),
            }),
    )
}

/// Pushes a binding for each parameter: its argument, or else its default.
pub(in crate::eval) fn bind_arguments(
    bindings: &mut Vec<Binding>,
    parameters: &[Parameter],
    values: &[Value],
    named: &[Value],
) {
    let (start, (positional, by_name)) =
        (bindings.len(), values.split_at(values.len() - named.len()));
    bindings.extend(parameters.iter().enumerate().map(|(index, parameter)| {
        Binding::new(
            parameter.qualified_name,
            positional.get(index).copied().unwrap_or(parameter.default),
        )
    }));
    for (index, &value) in named.iter().zip(by_name) {
        bindings[start + index.payload() as usize].value = value;
    }
}

impl Resolver {
    /// A field that is declared again keeps its first type, and loses its value.
    pub(in crate::eval) fn declare_field(
        &mut self,
        id: RecordId,
        field: Declaration,
    ) -> Outcome<()> {
        self.build.store.note(id, || {
            Event::Set(Setting {
                field: field.name,
                is_declaration: true,
                is_partial: false,
                name_span: Span::at(field.position),
                value: Value::UNSET,
                value_span: None,
            })
        });
        let unset = self
            .build
            .coerce(Value::UNSET, field.ty, field.position)?
            .unwrap_or_default();
        if let Some(index) = self.build.store.field_index(id, field.name) {
            return self.redeclare_field(id, index, field.ty, unset, Span::at(field.position));
        }
        let store = &mut self.build.store;
        store.records[id].shape = store.shapes.extended(store.records[id].shape, field);
        store
            .records
            .grow(id, |records| records[id].values.push(unset));
        self.build.spend(8)
    }

    fn redeclare_field(
        &mut self,
        id: RecordId,
        index: usize,
        ty: Type,
        value: Value,
        span: Span,
    ) -> Outcome<()> {
        let first = self.build.store.fields(id)[index];
        let Some(value) = (if ty == first.ty {
            Some(value)
        } else {
            self.build.coerce(value, first.ty, span.start)?
        }) else {
            let store = &self.build.store;
            let (name, ty, first_type) = (
                store.show_symbol(first.name),
                store.show_type(ty),
                store.show_type(first.ty),
            );
            let fault = Fault::new(
                span,
                format!("the field {name} of type {first_type} is declared again with type {ty}"),
            );
            return Err(fault.with_aside(Span::at(first.position), "it is first declared here"));
        };
        self.build.store.set_field(id, index, value);
        Ok(())
    }

    pub(in crate::eval) fn add_check(&mut self, id: RecordId, check: Check) {
        self.build
            .store
            .records
            .grow(id, |records| records[id].checks.push(check));
    }

    /// Makes the record a subclass of `class`, which is named at `span`. It is one even if a field then fails.
    pub(in crate::eval) fn inherit(
        &mut self,
        id: RecordId,
        class: ClassId,
        arguments: &Arguments,
        span: Span,
    ) -> Outcome<()> {
        let (store, own_class) = (&self.build.store, self.build.store.records[id].class);
        let name = || store.show_name(store.records[store.classes[class].record].name);
        if own_class.is_some_and(|own| own == class || store.classes.derives(class, own)) {
            return Err(Fault::new(
                span,
                format!(
                    "inheriting from {} makes this class its own superclass",
                    name()
                ),
            ));
        }
        if store.has_class(store.record_type(id), class) {
            return Err(Fault::new(
                span,
                format!(
                    "{} already derives from {}",
                    self.explain().describe(id),
                    name()
                ),
            ));
        }
        let parent = store.classes[class].record;
        (self.copy_fields(id, parent, span))
            .inspect_err(|_| self.degrade(id, Soundness::Incomplete))?;
        self.degrade(id, self.build.store.records[parent].soundness);
        self.build
            .store
            .note(id, || Event::Inherit(class, span, arguments.supplies));

        let own_name = match own_class {
            Some(own) => self
                .build
                .implicit_name(self.build.store.classes[own].signature.implicit_name()),
            None => self.build.store.records[id].name,
        };
        let (start, signature) = (
            self.bindings.len(),
            &self.build.store.classes[class].signature,
        );
        bind_arguments(
            &mut self.bindings,
            &signature.parameters,
            &arguments.values,
            &arguments.named,
        );
        self.bindings
            .push(Binding::new(signature.implicit_name, own_name));
        let pass = self.binding_pass(start, signature.mask, Current::Record(id));
        let outcome = (self.resolve_record(id, &pass, None))
            .map_err(|fault| self.explain().in_inheritance(fault, id, class, span));
        if outcome
            .as_ref()
            .is_err_and(|fault| fault.cause() == Cause::Fatal)
        {
            return outcome;
        }
        self.bindings.truncate(start);

        if let Some(own) = own_class {
            self.build.store.classes[own]
                .parent_references
                .push((class, span));
        }
        let (superclasses, work) = self.build.store.add_parent(id, class);
        if superclasses > self.build.longest() as u64 {
            return Err(self.build.too_long("paths to superclasses").or_at(span));
        }
        self.build.spend(work).and(outcome)
    }

    fn copy_fields(&mut self, id: RecordId, parent: RecordId, span: Span) -> Outcome<()> {
        let records = &self.build.store.records;
        let (own, template) = (&records[id], &records[parent]);
        let (own_shape, own_count, shape, count) = (
            own.shape,
            own.values.len(),
            template.shape,
            template.values.len(),
        );
        self.build.spend(count / 4 + template.checks.len() * 4)?;
        let (store, start) = (&mut self.build.store, self.build.stack.len());
        let merged = if own_shape == ShapeId::default() {
            self.build
                .stack
                .extend_from_slice(&store.records[parent].values);
            store.shapes.share(shape)
        } else {
            let merge = store.shapes.merge(own_shape, shape);
            for index in 0..count {
                let store = &self.build.store;
                let target = store.shapes.merged(merge).targets[index] as usize;
                let value = store.records[parent].values[index];
                if target < own_count {
                    self.redeclare_field(id, target, store.fields(parent)[index].ty, value, span)?;
                } else {
                    self.build.stack.push(value);
                }
            }
            self.build.store.shapes.merged(merge).shape
        };
        let added = self.build.stack.drain(start..);
        self.build.store.records.grow(id, |records| {
            let (mask, checks) = (records[parent].mask, records[parent].checks.clone());
            let own = &mut records[id];
            (own.shape, own.mask) = (merged, own.mask | mask);
            own.values.reserve_exact(added.len());
            own.values.extend_from_slice(added.as_slice());
            own.checks.extend(checks);
        });
        Ok(())
    }
}
