//! Gives a record its fields: by declaration, and from a class.

use super::Resolver;
use super::pass::{Binding, Current, Pass, Progress};
use crate::diagnostic::Fault;
use crate::eval::Outcome;
use crate::store::{Check, ClassId, Declaration, Parameter, RecordId, ShapeId, Type, Value};
use crate::text::Span;

/// The arguments of a class or a multiclass, as they are written.
#[derive(Default)]
pub(in crate::eval) struct Arguments {
    pub(in crate::eval) values: Vec<Value>,
    /// The index of the parameter of each named argument. These come last among the values.
    pub(in crate::eval) named: Vec<Value>,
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
        self.build.store.records[id].values[index] = value;
        Ok(())
    }

    pub(in crate::eval) fn add_check(&mut self, id: RecordId, check: Check) {
        self.build
            .store
            .records
            .grow(id, |records| records[id].checks.push(check));
    }

    /// Makes the record a subclass of `class`, which is named at `span`.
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
        self.copy_fields(id, store.classes[class].record, span)?;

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
        self.resolve_record(id, &pass, None)
            .map_err(|fault| self.explain().in_inheritance(fault, id, class, span))?;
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
        self.build.spend(work)
    }

    fn copy_fields(&mut self, id: RecordId, parent: RecordId, span: Span) -> Outcome<()> {
        let records = &self.build.store.records;
        let (own_shape, shape, own_count) = (
            records[id].shape,
            records[parent].shape,
            records[id].values.len(),
        );
        let (mut values, checks) = (
            records[parent].values.clone(),
            records[parent].checks.clone(),
        );
        self.build.spend(values.len() / 4 + checks.len() * 4)?;
        if own_shape == ShapeId::default() {
            self.build.store.records[id].shape = self.build.store.shapes.share(shape);
        } else {
            let (merge, mut added) = (self.build.store.shapes.merge(own_shape, shape), 0);
            for index in 0..values.len() {
                let target = self.build.store.shapes.merged(merge).targets[index] as usize;
                if target < own_count {
                    self.redeclare_field(
                        id,
                        target,
                        self.build.store.fields(parent)[index].ty,
                        values[index],
                        span,
                    )?;
                } else {
                    (values[added], added) = (values[index], added + 1);
                }
            }
            values = [&self.build.store.records[id].values, &values[..added]].concat();
            self.build.store.records[id].shape = self.build.store.shapes.merged(merge).shape;
        }
        self.build.store.records.grow(id, |records| {
            records[id].values = values;
            records[id].checks.extend(checks);
        });
        Ok(())
    }

    /// Applies a pass to the name, the fields and the checks. `memo` is that of a pass of the record's own fields.
    pub(in crate::eval) fn resolve_record(
        &mut self,
        id: RecordId,
        pass: &Pass<'_>,
        memo: Option<usize>,
    ) -> Outcome<()> {
        let name = self.resolve(self.build.store.records[id].name, pass)?;
        self.build.store.records[id].name = self.record_name(name)?;

        let unrepeatable_count = self.unrepeatable_count;
        for start in (0..self.build.store.records[id].values.len()).step_by(u64::BITS as usize) {
            let mut open = Value::open_among(&self.build.store.records[id].values[start..]);
            while open != 0 {
                let index = start + open.trailing_zeros() as usize;
                open &= open - 1;
                let old = self.build.store.records[id].values[index];
                let new = match memo.map(|memo| self.field_memo[memo + index]) {
                    Some((Progress::Done, known))
                        if self.unrepeatable_count == unrepeatable_count =>
                    {
                        known
                    }
                    _ => self.resolve(old, pass)?,
                };
                if new != old {
                    self.update_field(id, index, new)?;
                }
            }
        }

        for is_assertion in [true, false] {
            for index in 0..self.build.store.records[id].checks.len() {
                let check = self.build.store.records[id].checks[index];
                if check.condition.is_some() == is_assertion {
                    self.build.store.records[id].checks[index] = self.resolve_check(check, pass)?;
                }
            }
        }
        Ok(())
    }

    #[inline]
    fn update_field(&mut self, id: RecordId, index: usize, value: Value) -> Outcome<()> {
        let field = self.build.store.fields(id)[index];
        let Some(value) = self.build.coerce(value, field.ty, field.position)? else {
            let what = format!("the field {}", self.build.store.show_symbol(field.name));
            return Err(self
                .explain()
                .mismatch(&what, field.ty, value)
                .or_at_position(field.position));
        };
        self.build.store.records[id].values[index] = value;
        Ok(())
    }

    pub(in crate::eval) fn resolve_check(
        &mut self,
        check: Check,
        pass: &Pass<'_>,
    ) -> Outcome<Check> {
        let condition = check
            .condition
            .map(|condition| self.resolve(condition, pass))
            .transpose()?;
        Ok(Check {
            condition,
            message: self.resolve(check.message, pass)?,
            ..check
        })
    }

    #[inline]
    pub(in crate::eval) fn record_name(&self, name: Value) -> Outcome<Value> {
        if self.build.store.type_of(name) == Type::STRING {
            Ok(name)
        } else {
            Err(self
                .explain()
                .mismatch("a record's name", Type::STRING, name))
        }
    }
}
