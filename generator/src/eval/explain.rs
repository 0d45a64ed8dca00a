//! Words the errors that several places raise, and the chain of constructs that led to an error.

use crate::diagnostic::{Cause, Fault};
use crate::store::{ClassId, Context, Op, Origin, RecordId, Store, Type, Value};
use crate::symbols::Symbol;
use crate::text::Span;

#[derive(Clone, Copy)]
pub(super) struct Explain<'s> {
    store: &'s Store,
}

impl<'s> Explain<'s> {
    pub(super) fn new(store: &'s Store) -> Self {
        Self { store }
    }

    pub(super) fn describe(self, id: RecordId) -> String {
        let record = &self.store.records[id];
        match record.class {
            Some(_) => format!("the class {}", self.store.show_name(record.name)),
            None if record.is_anonymous => "an anonymous def".to_owned(),
            None if record.name.is_open() => "this def".to_owned(),
            None => format!("the def {}", self.store.show_name(record.name)),
        }
    }

    #[cold]
    pub(super) fn mismatch(self, what: &str, expected: Type, found: Value) -> Fault {
        let (expected, found) = (self.store.show_type(expected), self.store.show_typed(found));
        Fault::unplaced(format!("expected {expected} for {what}, found {found}"))
    }

    #[cold]
    pub(super) fn field_mismatch(self, name: Symbol, expected: Type, found: Value) -> Fault {
        let what = format!("the field {}", self.store.show_symbol(name));
        self.mismatch(&what, expected, found)
    }

    pub(super) fn suggesting(
        self,
        message: String,
        name: Symbol,
        candidates: impl Iterator<Item = Symbol>,
    ) -> Fault {
        let fault = Fault::unplaced(message).because(Cause::UnknownName);
        self.with_nearest(fault, name, candidates)
    }

    fn with_nearest(
        self,
        fault: Fault,
        name: Symbol,
        candidates: impl Iterator<Item = Symbol>,
    ) -> Fault {
        let symbols = &self.store.symbols;
        let candidates =
            candidates.filter_map(|candidate| str::from_utf8(symbols.bytes(candidate)).ok());
        fault.with_suggestion(&symbols.text(name), candidates)
    }

    pub(super) fn def_names(self) -> impl Iterator<Item = Symbol> + use<'s> {
        let store = self.store;
        let records = store.defs.iter().map(|&def| &store.records[def]);
        records
            .filter(|record| !record.is_anonymous)
            .filter_map(|record| record.name.as_symbol())
    }

    #[cold]
    pub(super) fn unknown_def(self, name: Symbol) -> Fault {
        let message = format!(
            "no def named {} is defined before this point",
            self.store.show_symbol(name)
        );
        Fault::unplaced(message).because(Cause::UnknownDef(name))
    }

    pub(super) fn with_nearest_def(self, fault: Fault, name: Symbol) -> Fault {
        self.with_nearest(fault, name, self.def_names())
    }

    #[cold]
    pub(super) fn unknown_own_field(self, id: RecordId, name: Symbol) -> Fault {
        let message = format!(
            "{} has no field {}",
            self.describe(id),
            self.store.show_symbol(name)
        );
        self.suggesting(
            message,
            name,
            self.store.fields(id).iter().map(|field| field.name),
        )
    }

    #[cold]
    pub(super) fn unknown_field(self, value: Value, name: Symbol) -> Fault {
        let store = &self.store;
        if let Some(def) = value.as_def() {
            return self.unknown_own_field(def, name);
        }
        let classes = store
            .types
            .classes(store.type_of(value))
            .unwrap_or_default();
        let fields = classes
            .iter()
            .flat_map(|&class| store.fields(store.classes[class].record));
        let message = format!(
            "{} has no field {}",
            store.show_typed(value),
            store.show_symbol(name)
        );
        self.suggesting(message, name, fields.map(|field| field.name))
    }

    #[cold]
    pub(super) fn defined_twice(self, id: RecordId, earlier: RecordId) -> Fault {
        let records = &self.store.records;
        let fault = Fault::new(
            Span::at(records[id].position),
            format!("{} is already defined", self.describe(earlier)),
        );
        // The outermost `defm` tells two copies of one draft apart.
        let contexts = self.store.origins.contexts(records[earlier].origin);
        let outermost = contexts
            .flat_map(|context| self.store.describe_context(context))
            .last();
        fault.because(Cause::Redefinition).with_aside(
            outermost.map_or(Span::at(records[earlier].position), |step| step.0),
            "it is first defined here",
        )
    }

    /// The innermost part of an open value that is stuck, and the position of the nearest operator.
    fn stuck_part(self, mut value: Value) -> (Value, Option<u32>) {
        let (heap, mut position) = (&self.store.heap, None);
        loop {
            position = heap.position(value).or(position);
            let children = heap.children(value);
            // What is open in an arm or a body is not what holds the operator up.
            let operands = match heap.op(value) {
                Op::If => &children[..1],
                Op::Foreach | Op::Filter | Op::Sort | Op::Foldl => &children[1..2],
                _ => children,
            };
            match operands.iter().find(|operand| operand.is_open()) {
                Some(&operand) => value = operand,
                None => return (value, position),
            }
        }
    }

    /// An error about an open value, at its cause. `message` gets the reason appended.
    pub(super) fn stuck(self, message: String, value: Value, owner: Option<RecordId>) -> Fault {
        let (store, (part, position)) = (&self.store, self.stuck_part(value));
        let ty = store.heap.ty(part);
        let reason = match (store.heap.op(part), store.heap.children(part)) {
            (Op::Cast, &[name])
                if name.as_symbol().is_some() && store.types.classes(ty).is_some() =>
            {
                return self
                    .unknown_def(Symbol(name.payload()))
                    .or_at_position(store.heap.operator_position(part));
            }
            (Op::Cast, &[number])
                if store.as_int(number).is_some() && store.converts(Type::INT, ty) =>
            {
                format!(
                    "{} does not fit in {}",
                    store.show(number),
                    store.show_type(ty)
                )
            }
            (Op::Cast, &[operand]) => format!(
                "{} cannot be cast to {}",
                store.show_typed(operand),
                store.show_type(ty)
            ),
            (Op::Variable, &[name]) => {
                let field = owner.and_then(|id| {
                    Some(store.records[id].values[store.field_index(id, name.as_symbol()?)?])
                });
                let state = match field {
                    Some(value) if value.is_open() => "depends on itself",
                    Some(_) => "is unset",
                    None => "has no value here",
                };
                format!("{} {state}", store.show_name(name))
            }
            (Op::Element | Op::Slice, &[list, index])
                if store.elements(list).is_some() && !index.is_unset() =>
            {
                format!(
                    "the index {} is out of range for a list of {}",
                    store.show(index),
                    store.heap.len(list)
                )
            }
            (Op::Field, &[record, name]) if record.as_def().is_some() => {
                format!(
                    "the field {} of {} is itself unresolved",
                    store.show_name(name),
                    store.show(record)
                )
            }
            (_, operands) if operands.contains(&Value::UNSET) => {
                format!("{} has an unset operand", store.show(part))
            }
            _ => format!("{} has no result", store.show(part)),
        };
        let fault = Fault::unplaced(format!("{message}: {reason}"));
        position.into_iter().fold(fault, Fault::or_at_position)
    }

    #[cold]
    pub(super) fn unresolved(self, what: &str, value: Value, id: RecordId) -> Fault {
        self.stuck(
            format!("{what} could not be fully resolved"),
            value,
            Some(id),
        )
    }

    #[cold]
    pub(super) fn unknown_list(self, list: Value) -> Fault {
        if list.is_open() {
            return self.stuck(
                "the list of a loop could not be resolved".to_owned(),
                list,
                None,
            );
        }
        Fault::unplaced(format!(
            "expected a list to loop over, found {}",
            self.store.show_typed(list)
        ))
    }

    /// Adds the inheritances that lead from the class whose text has the fault to one of `parents`.
    fn through_classes(self, fault: Fault, mut parents: impl Iterator<Item = ClassId>) -> Fault {
        let classes = &self.store.classes;
        if fault.cause() == Cause::Consequence {
            return fault;
        }
        let has_fault = |&class: &ClassId| {
            fault
                .outermost_span()
                .is_some_and(|span| classes[class].extent.contains(span))
        };
        let Some(owner) = classes.ids().find(has_fault) else {
            return fault;
        };
        let leads_there = |class: ClassId| class == owner || classes.derives(class, owner);
        let (mut heir, mut path) = (parents.find(|&parent| leads_there(parent)), Vec::new());
        while let Some(class) = heir {
            let link = classes[class]
                .parent_references
                .iter()
                .find(|link| leads_there(link.0));
            path.extend(link.map(|&(parent, span)| (class, parent, span)));
            heir = link.map(|link| link.0);
        }
        path.into_iter()
            .rev()
            .fold(fault, |fault, (heir, parent, span)| {
                self.inherited(fault, classes[heir].record, parent, span)
            })
    }

    fn inherited(self, fault: Fault, heir: RecordId, parent: ClassId, span: Span) -> Fault {
        let parent = self.describe(self.store.classes[parent].record);
        fault.with_frame(
            span,
            format!("in {parent}, which {} inherits here", self.describe(heir)),
        )
    }

    #[cold]
    pub(super) fn in_inheritance(
        self,
        fault: Fault,
        heir: RecordId,
        parent: ClassId,
        span: Span,
    ) -> Fault {
        self.inherited(
            self.through_classes(fault, [parent].into_iter()),
            heir,
            parent,
            span,
        )
    }

    #[cold]
    pub(super) fn in_instance(self, fault: Fault, instance: Value, position: u32) -> Fault {
        let class = self.store.heap.instance(instance).class;
        let text = format!("in the instance {}", self.store.show(instance));
        self.through_classes(fault, [class].into_iter())
            .with_frame(Span::at(position), text)
    }

    #[cold]
    pub(super) fn in_record(self, fault: Fault, id: RecordId) -> Fault {
        let record = &self.store.records[id];
        let fault = self.through_classes(fault, self.store.parents_last_first(id));
        let fault = match fault
            .outermost_span()
            .filter(|span| span.start != record.position)
        {
            Some(_) => fault.with_frame(
                Span::at(record.position),
                format!("in {}", self.describe(id)),
            ),
            None => fault.or_at_position(record.position),
        };
        self.in_origin(fault, record.origin)
    }

    #[cold]
    pub(super) fn in_origin(self, fault: Fault, origin: Origin) -> Fault {
        self.store
            .origins
            .contexts(origin)
            .fold(fault, |fault, context| self.in_context(fault, context))
    }

    #[cold]
    pub(super) fn in_context(self, fault: Fault, context: Context) -> Fault {
        self.store
            .describe_context(context)
            .fold(fault, |fault, (span, text)| fault.with_frame(span, text))
    }
}
