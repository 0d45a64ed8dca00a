//! Gives a field a value: all of it, some of its bits, or more at one end.

use super::pass::Current;
use super::store::{Op, RecordId, Type, Value};
use super::{Evaluator, Outcome};
use crate::diagnostic::Fault;
use crate::source::Span;
use crate::symbols::Symbol;

/// Where a `let` adds to the value that a field has.
#[derive(Clone, Copy)]
pub(super) enum Addition {
    Append,
    Prepend,
}

/// A `let`.
#[derive(Clone)]
pub(super) struct Assignment {
    pub(super) name: Symbol,
    pub(super) name_span: Span,
    /// The bits that it sets, for the lowest of the value first. Empty for the whole field.
    pub(super) bits: Vec<u32>,
    pub(super) addition: Option<Addition>,
    pub(super) value: Value,
    pub(super) value_span: Span,
}

impl Evaluator {
    pub(super) fn assign(&mut self, id: RecordId, assignment: &Assignment) -> Outcome<()> {
        let &Assignment {
            name,
            name_span,
            mut value,
            value_span,
            ..
        } = assignment;
        let Some(index) = self.store.field_index(id, name) else {
            return Err(self.unknown_own_field(id, name).or_at(name_span));
        };
        if !assignment.bits.is_empty() {
            value = self.with_bits_replaced(self.store.records[id].values[index], assignment)?;
        } else if let Some(addition) = assignment.addition
            && !self.store.records[id].values[index].is_unset()
        {
            value = self.joined(id, index, addition, assignment)?;
        } else if self.store.heap.children_if(value, Op::Variable) == Some(&[Value::string(name)]) {
            return Err(Fault::new(
                value_span,
                format!(
                    "the field {} is set to itself",
                    self.store.show_symbol(name)
                ),
            ));
        }
        let ty = self.store.fields(id)[index].ty;
        let Some(value) = self.coerce(value, ty, value_span.start)? else {
            return Err(self
                .mismatch(
                    &format!("the field {}", self.store.show_symbol(name)),
                    ty,
                    value,
                )
                .or_at(value_span));
        };
        self.store.records[id].values[index] = value;
        self.spend(1)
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
            self.store.records[id].values[index],
            self.store.fields(id)[index].ty,
        );
        let op = match ty {
            Type::STRING => Op::StrConcat,
            Type::DAG => Op::Con,
            _ if self.store.types.element(ty).is_some() => Op::ListConcat,
            _ => {
                let (name, ty) = (
                    self.store.show_symbol(assignment.name),
                    self.store.show_type(ty),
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
                format!("the field {} {what}", this.store.show_symbol(*name)),
            ))
        };
        let Some(width) = self.store.heap.children_if(old, Op::Bits).map(<[_]>::len) else {
            return misuse(
                self,
                "is not of a `bits` type, so it has no bits to set".to_owned(),
            );
        };
        let ty = self.store.types.bits(bits.len());
        let Some(new) = self.cast(*value, ty, value_span.start)? else {
            return Err(self
                .mismatch("this range of bits", ty, *value)
                .or_at(*value_span));
        };
        let (start, mut is_set) = (self.stack.len(), vec![false; width]);
        self.stack.extend_from_slice(self.store.heap.children(old));
        for (index, &bit) in bits.iter().enumerate() {
            match is_set.get_mut(bit as usize) {
                Some(is_set @ false) => *is_set = true,
                Some(true) => return misuse(self, format!("has its bit {bit} set twice")),
                None => return misuse(self, format!("has {width} bits, so it has no bit {bit}")),
            }
            self.stack[start + bit as usize] = self.bit(new, index)?;
        }
        self.pop_bits_of_type(self.store.heap.ty(old), start)
    }
}
