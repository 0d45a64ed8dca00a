//! Joins strings and lists.

use super::{Builder, MOST_RECALLED_PARTS};
use crate::eval::Outcome;
use crate::store::{Op, Type, Value};
use crate::symbols::Symbol;

impl Builder {
    pub(in crate::eval) fn is_joinable(&self, op: Op, value: Value) -> bool {
        if op == Op::StrConcat {
            value.as_symbol().is_some()
        } else {
            self.store.heap.is(value, Op::List)
        }
    }

    /// Of the operands of a concatenation on the stack from `start`, pops the last, joined with
    /// as many before it as can be joined now.
    #[inline]
    pub(in crate::eval) fn pop_constant_end(&mut self, op: Op, start: usize) -> Outcome<Value> {
        let count = self.stack[start..]
            .iter()
            .rev()
            .take_while(|&&operand| self.is_joinable(op, operand))
            .count();
        let start = self.stack.len() - count;
        if count < 2 {
            return Ok(self.stack.pop().unwrap_or_default());
        }
        if op == Op::StrConcat {
            return self.pop_joined_strings(start);
        }
        let ty = self.store.heap.ty(self.stack[start]);
        self.pop_joined_lists(ty, start)
    }

    pub(in crate::eval) fn pop_joined_lists(&mut self, ty: Type, start: usize) -> Outcome<Value> {
        let end = self.stack.len();
        let length = self.stack[start..]
            .iter()
            .map(|&list| self.store.heap.len(list) as u64)
            .sum();
        self.allow_length(length, "elements")?;
        for place in start..end {
            self.stack
                .extend_from_slice(self.store.heap.children(self.stack[place]));
        }
        let joined = self.pop_list(ty, end);
        self.stack.truncate(start);
        joined
    }

    /// Joins the strings on the stack from `start`. The result is code if any part is.
    #[inline]
    fn pop_joined_strings(&mut self, start: usize) -> Outcome<Value> {
        let parts = &self.stack[start..];
        if parts.len() > MOST_RECALLED_PARTS {
            return self.join_strings(start);
        }
        let key = std::array::from_fn(|index| parts.get(index).unwrap_or(&Value::UNSET).word());
        if let Some(known) = self.joined.get(key) {
            self.stack.truncate(start);
            return self.spend(1).map(|()| known);
        }
        (self.join_strings(start)).inspect(|&joined| self.joined.put(key, joined))
    }

    #[inline(never)]
    fn join_strings(&mut self, start: usize) -> Outcome<Value> {
        let symbol = |part: &Value| Symbol(part.payload());
        let length = self.stack[start..]
            .iter()
            .map(|part| self.store.symbols.range(symbol(part)).len() as u64)
            .sum();
        let (length, parts) = (self.allow_length(length, "bytes")?, &self.stack[start..]);
        let joined = Value::text(
            self.store
                .symbols
                .intern_joined(parts.iter().map(symbol), length),
            parts.iter().any(|part| part.is_code()),
        );
        self.stack.truncate(start);
        Ok(joined)
    }

    /// Joins the operands on the stack from `start`. Without `ty`, each link has the type of its left operand.
    pub(in crate::eval) fn pop_concatenation(
        &mut self,
        op: Op,
        ty: Option<Type>,
        start: usize,
        position: u32,
    ) -> Outcome<Value> {
        let mut chain = self.pop_constant_end(op, start)?;
        for place in (start..self.stack.len()).rev() {
            let operand = self.stack[place];
            chain = self.node(
                op,
                ty.unwrap_or_else(|| self.store.type_of(operand)),
                &[operand, chain],
                position,
            )?;
        }
        self.stack.truncate(start);
        Ok(chain)
    }
}
