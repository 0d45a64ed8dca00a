//! Makes values, within the budget.

use super::Builder;
use crate::eval::Outcome;
use crate::store::{Mask, Op, Parts, Type, Value};
use crate::symbols::Symbol;

impl Builder {
    /// An operator that cannot be folded yet.
    pub(in crate::eval) fn node(
        &mut self,
        op: Op,
        ty: Type,
        operands: &[Value],
        position: u32,
    ) -> Outcome<Value> {
        let store = &mut self.store;
        let is_named = || operands[0].as_symbol().is_some();
        let mask = match op {
            Op::Cast if is_named() && store.types.classes(ty).is_some() => Mask::FINAL,
            Op::Exists | Op::Instances if is_named() => Mask::FINAL,
            Op::And | Op::Or if store.short_circuit(op, operands[0]).is_some() => Mask::ANY_PASS,
            _ => Mask::NONE,
        };
        let parts = Parts {
            position,
            mask,
            ..Parts::new(op, ty, operands)
        };
        let node = store.heap.make(parts, &store.symbols);
        self.allow_node(node, operands.len())
    }

    /// A node whose children are on the stack from `start`. Pops them.
    #[inline]
    pub(in crate::eval) fn pop_node(
        &mut self,
        op: Op,
        ty: Type,
        start: usize,
        position: u32,
    ) -> Outcome<Value> {
        self.pop_masked_node(op, ty, start, position, Mask::NONE)
    }

    #[inline(never)]
    fn pop_masked_node(
        &mut self,
        op: Op,
        ty: Type,
        start: usize,
        position: u32,
        mask: Mask,
    ) -> Outcome<Value> {
        let (store, children) = (&mut self.store, &self.stack[start..]);
        let parts = Parts {
            position,
            mask,
            ..Parts::new(op, ty, children)
        };
        let (node, length) = (store.heap.make(parts, &store.symbols), children.len());
        self.stack.truncate(start);
        self.allow_node(node, length)
    }

    /// `ty` is the type of the list, not of its elements.
    pub(in crate::eval) fn pop_list(&mut self, ty: Type, start: usize) -> Outcome<Value> {
        if self.stack.len() - start > self.longest() {
            return Err(self.too_long("elements"));
        }
        self.pop_node(Op::List, ty, start, 0)
    }

    pub(in crate::eval) fn pop_list_of(&mut self, element: Type, start: usize) -> Outcome<Value> {
        let ty = self.store.types.list(element);
        self.pop_list(ty, start)
    }

    pub(in crate::eval) fn pop_dag(&mut self, start: usize) -> Outcome<Value> {
        if (self.stack.len() - start) / 2 > self.longest() + 1 {
            return Err(self.too_long("arguments"));
        }
        self.pop_node(Op::Dag, Type::DAG, start, 0)
    }

    /// The lowest bit is at `start`.
    pub(in crate::eval) fn pop_bits(&mut self, start: usize) -> Outcome<Value> {
        let ty = self.store.types.bits(self.stack.len() - start);
        self.pop_bits_of_type(ty, start)
    }

    pub(in crate::eval) fn pop_bits_of_type(&mut self, ty: Type, start: usize) -> Outcome<Value> {
        let is_loose = |&bit: &Value| bit.is_node() && self.store.heap.ty(bit) != Type::BIT;
        let bits = &self.stack[start..];
        let mask = if Value::any_node(bits) && bits.iter().any(is_loose) {
            Mask::ANY_PASS
        } else {
            Mask::NONE
        };
        self.pop_masked_node(Op::Bits, ty, start, 0, mask)
    }

    /// `index` is where a look-up is likely to find it.
    pub(in crate::eval) fn variable(
        &mut self,
        name: Symbol,
        ty: Type,
        mask: Mask,
        index: usize,
    ) -> Value {
        let (store, children) = (&mut self.store, [Value::string(name)]);
        let parts = Parts {
            mask,
            ..Parts::new(Op::Variable, ty, &children)
        };
        let variable = store.heap.make_canonical(parts, None, &store.symbols);
        store.heap.set_guess(variable, index);
        variable
    }

    /// What stands for a value that could not be computed. Its type is [`Type::UNSET`] if that is not known either.
    #[cold]
    pub(in crate::eval) fn broken(&mut self, ty: Type) -> Value {
        let name = self.store.symbols.intern(b"<error>");
        self.variable(name, ty, Mask::BROKEN, 0)
    }

    /// The variable `NAME` of a class or a multiclass.
    pub(in crate::eval) fn implicit_name(
        &mut self,
        (name, mask, index): (Symbol, Mask, usize),
    ) -> Value {
        self.variable(name, Type::STRING, mask, index)
    }

    /// A string of the bytes in `self.text`. Clears them.
    pub(in crate::eval) fn take_text(&mut self, is_code: bool) -> Outcome<Value> {
        self.allow_length(self.text.len() as u64, "bytes")?;
        let symbol = self.store.symbols.intern(&self.text);
        self.text.clear();
        Ok(Value::text(symbol, is_code))
    }

    /// Uses up the next number for an anonymous record.
    pub(in crate::eval) fn anonymous_string(&mut self) -> Value {
        Value::string(self.store.symbols.next_anonymous())
    }

    pub(in crate::eval) fn anonymous_name(&mut self, position: u32) -> Outcome<Value> {
        let name = self.anonymous_string();
        let (store, children) = (&mut self.store, [name]);
        let parts = Parts {
            position,
            mask: Mask::FINAL,
            ..Parts::new(Op::AnonymousName, Type::STRING, &children)
        };
        let node = store.heap.add(parts, &store.symbols);
        self.allow_node(node, 1)
    }
}
