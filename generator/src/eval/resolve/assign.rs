//! Gives a field a value: all of it, some of its bits, or more at one end.

use super::Resolver;
use super::pass::Current;
use crate::diagnostic::Fault;
use crate::eval::Outcome;
use crate::store::{Event, Op, RecordId, Setting, Type, Value};
use crate::symbols::Symbol;
use crate::text::Span;

/// Where a `let` adds to the value that a field has.
#[derive(Clone, Copy)]
pub(in crate::eval) enum Addition {
    Append,
    Prepend,
}

/// A `let`.
#[derive(Clone)]
pub(in crate::eval) struct Assignment {
    pub(in crate::eval) name: Symbol,
    pub(in crate::eval) name_span: Span,
    /// The bits that it sets, for the lowest of the value first. Empty for the whole field.
    pub(in crate::eval) bits: Vec<u32>,
    pub(in crate::eval) addition: Option<Addition>,
    pub(in crate::eval) value: Value,
    pub(in crate::eval) value_span: Span,
    /// It is the value in the field's declaration, and no `let`.
    pub(in crate::eval) is_declaration: bool,
}

impl Resolver {
    /// `index` is that of the field.
    pub(in crate::eval) fn assign(
        &mut self,
        id: RecordId,
        index: usize,
        assignment: &Assignment,
    ) -> Outcome<()> {
        let &Assignment {
            name,
            name_span,
            mut value,
            value_span,
            ..
        } = assignment;
        if !assignment.bits.is_empty() {
            value =
                self.with_bits_replaced(self.build.store.records[id].values[index], assignment)?;
        } else if let Some(addition) = assignment.addition
            && !self.build.store.records[id].values[index].is_unset()
        {
            value = self.joined(id, index, addition, assignment)?;
        } else if self.build.store.heap.is_variable_named(value, name) {
            return Err(Fault::new(
                value_span,
                format!(
                    "the field {} is set to itself",
                    self.build.store.show_symbol(name)
                ),
            ));
        }
        let ty = self.build.store.fields(id)[index].ty;
        let Some(value) = self.build.coerce(value, ty, value_span.start)? else {
            return Err(self
                .explain()
                .field_mismatch(name, ty, value)
                .or_at(value_span));
        };
        self.build.store.set_field(id, index, value);
        self.build.store.note(id, || {
            Event::Set(Setting {
                field: name,
                is_declaration: assignment.is_declaration,
                is_partial: assignment.addition.is_some() || !assignment.bits.is_empty(),
                name_span,
                value: assignment.value,
                value_span: Some(value_span),
            })
        });
        self.build.spend(1)
    }

    /// The value of a field with that of a `let append` or a `let prepend`.
    fn joined(
        &mut self,
        id: RecordId,
        index: usize,
        addition: Addition,
        assignment: &Assignment,
    ) -> Outcome<Value> {
        let (old, ty) = (
            self.build.store.records[id].values[index],
            self.build.store.fields(id)[index].ty,
        );
        let op = match ty {
            Type::STRING => Op::StrConcat,
            Type::DAG => Op::Con,
            _ if self.build.store.types.element(ty).is_some() => Op::ListConcat,
            _ => {
                let (name, ty) = (
                    self.build.store.show_symbol(assignment.name),
                    self.build.store.show_type(ty),
                );
                let message = format!(
                    "only a list, a string or a dag can be added to, and the field {name} has type {ty}"
                );
                return Err(Fault::new(assignment.name_span, message));
            }
        };
        let operands = match addition {
            Addition::Append => [old, assignment.value],
            Addition::Prepend => [assignment.value, old],
        };
        self.apply_at(
            op,
            ty,
            &operands,
            assignment.value_span.start,
            Current::Record(id),
        )
    }

    fn with_bits_replaced(&mut self, old: Value, assignment: &Assignment) -> Outcome<Value> {
        let Assignment {
            name,
            name_span,
            bits,
            value,
            value_span,
            ..
        } = assignment;
        let misuse = |this: &Self, what: String| {
            Err(Fault::new(
                *name_span,
                format!("the field {} {what}", this.build.store.show_symbol(*name)),
            ))
        };
        let Some(width) = self
            .build
            .store
            .heap
            .children_if(old, Op::Bits)
            .map(<[_]>::len)
        else {
            return misuse(
                self,
                "is not of a `bits` type, so it has no bits to set".to_owned(),
            );
        };
        let ty = self.build.store.types.bits(bits.len());
        let Some(new) = self.build.cast(*value, ty, value_span.start)? else {
            return Err(self
                .explain()
                .mismatch("this range of bits", ty, *value)
                .or_at(*value_span));
        };
        let (start, mut is_set) = (self.build.stack.len(), vec![false; width]);
        self.build
            .stack
            .extend_from_slice(self.build.store.heap.children(old));
        for (index, &bit) in bits.iter().enumerate() {
            match is_set.get_mut(bit as usize) {
                Some(is_set @ false) => *is_set = true,
                Some(true) => return misuse(self, format!("has its bit {bit} set twice")),
                None => return misuse(self, format!("has {width} bits, so it has no bit {bit}")),
            }
            self.build.stack[start + bit as usize] = self.build.bit(new, index)?;
        }
        self.build
            .pop_bits_of_type(self.build.store.heap.ty(old), start)
    }
}
