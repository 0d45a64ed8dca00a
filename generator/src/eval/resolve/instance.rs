//! Makes the def that `Class<arguments>` stands for.

use super::Resolver;
use super::inherit::{Arguments, bind_arguments, note_supplies};
use super::pass::Current;
use crate::diagnostic::{Cause, Fault};
use crate::eval::build::InstanceSite;
use crate::eval::{Layer, Outcome};
use crate::limits;
use crate::store::{ClassId, Event, Instance, Record, Type, Value};
use crate::symbols::Symbol;
use crate::text::Span;

impl Resolver {
    /// The def, or the instance itself while its arguments have variables.
    pub(in crate::eval) fn instance(
        &mut self,
        class: ClassId,
        Arguments { values, named, .. }: &Arguments,
        position: u32,
    ) -> Outcome<Value> {
        let start = self.build.stack.len();
        self.build.stack.extend_from_slice(named);
        let named = if named.is_empty() {
            Value::UNSET
        } else {
            self.build.pop_list_of(Type::INT, start)?
        };
        let mut has_variables = false;
        for &value in values {
            has_variables = has_variables || self.has_variables(value)?;
        }
        (self.build.stack).extend(Instance::leading_children(class, named));
        self.build.stack.extend_from_slice(values);
        let site = InstanceSite {
            position,
            first_position: position,
        };
        self.pop_instance(
            self.build.store.classes[class].ty,
            start,
            site,
            has_variables,
        )
    }

    /// Instances that are spelled alike share one def (`shared_instances`).
    #[inline]
    pub(super) fn pop_instance(
        &mut self,
        ty: Type,
        start: usize,
        site: InstanceSite,
        has_variables: bool,
    ) -> Outcome<Value> {
        if has_variables {
            return self.build.pop_open_instance(ty, start, site);
        }
        let instance = self.build.pop_canonical_instance(ty, start, site)?;
        if let Some(known) = self.build.store.heap.instance_def(instance) {
            return Ok(known);
        }
        self.instance_depth += 1;
        let def = self.deeper(|this| this.make_def(instance));
        self.instance_depth -= 1;
        let def = def.map_err(|fault| {
            let store = &self.build.store;
            let template = store.classes[store.heap.instance(instance).class].record;
            self.explain().in_instance(
                self.unless_unsound(fault, template),
                instance,
                site.position,
            )
        })?;
        self.build.store.heap.set_instance_def(instance, def);
        Ok(def)
    }

    #[inline(never)]
    fn make_def(&mut self, instance: Value) -> Outcome<Value> {
        let class = self.build.store.heap.instance(instance).class;
        let template = self.build.store.classes[class].record;
        if self.instance_depth > limits::RECURSION {
            let message = format!(
                "the recursion of {} is more than {} deep",
                self.explain().describe(template),
                limits::RECURSION
            );
            let help = "a recursion ends only at an `!if` whose condition depends on template arguments alone";
            return Err(Fault::unplaced(message)
                .with_help(help)
                .because(Cause::Fatal));
        }
        (self.build).allow_record(self.build.store.records[template].values.len())?;
        let name = self.build.anonymous_string();
        let store = &mut self.build.store;
        let template = &store.records[template];
        let id = store.records.add(Record {
            name,
            position: store.heap.first_position(instance),
            shape: store.shapes.share(template.shape),
            values: template.values.clone(),
            mask: template.mask,
            checks: template.checks.clone(),
            is_anonymous: true,
            soundness: template.soundness,
            ..Record::default()
        });

        let (start, signature) = (self.bindings.len(), &store.classes[class].signature);
        let Instance {
            arguments, named, ..
        } = store.heap.instance(instance);
        bind_arguments(&mut self.bindings, &signature.parameters, arguments, named);
        let (mask, span) = (signature.mask, Span::at(store.records[id].position));
        if let Some(trace) = &mut store.trace {
            let supplies = note_supplies(trace, &signature.parameters, arguments, named, |_| span);
            store.note(id, || Event::Inherit(class, span, supplies));
        }
        let pass = self.binding_pass(start, mask, Current::Record(id));
        self.resolve_record(id, &pass, None)?;
        self.bindings.truncate(start);

        self.build.store.add_parent(id, class);
        self.resolve_fields(id, None)?;
        self.build.store.add_def(Symbol(name.payload()), id);
        let failures = self.run_checks(id)?;
        failures.into_iter().next().map_or(Ok(Value::def(id)), Err)
    }
}
