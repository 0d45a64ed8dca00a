//! Conversions between types.

use super::Builder;
use crate::eval::{Layer, Outcome};
use crate::store::{Kind, Op, Parts, Store, Type, TypeKind, Value};

fn fits(number: i64, width: usize) -> bool {
    width >= 64 || number >> width == 0 || number >> width.saturating_sub(1) == -1
}

impl Builder {
    /// The same value in another type, if that is possible right now.
    pub(in crate::eval) fn convert(&mut self, value: Value, to: Type) -> Outcome<Option<Value>> {
        let from = self.store.type_of(value);
        if from == to || value.is_unset() {
            return Ok(Some(value));
        }
        let start = self.stack.len();
        Ok(match (self.store.kind(value), self.store.types.kind(to)) {
            (Kind::Int(number @ (0 | 1)), TypeKind::Bit) => Some(Value::bit(number == 1)),
            (Kind::Int(number), TypeKind::Bits(width)) if fits(number, width as usize) => {
                if let known @ Some(_) = self.coerced.get([value.word(), to.0]) {
                    return Ok(known);
                }
                // A negative number is not sign-extended past 64 bits, as in LLVM (`wide_bits`).
                self.stack.extend(
                    (0..width).map(|index| Value::bit(index < 64 && number >> index & 1 == 1)),
                );
                let bits = self.pop_node(Op::Bits, to, start, 0)?;
                self.coerced.put([value.word(), to.0], bits);
                Some(bits)
            }
            (Kind::Bit(_) | Kind::Node(Op::Bits), TypeKind::Int) => self
                .store
                .to_int(value)
                .map(|number| self.store.int(number)),
            (Kind::Node(Op::Bits), TypeKind::Bit) => match *self.store.heap.children(value) {
                [only] => Some(only),
                _ => None,
            },
            (Kind::Node(Op::List), TypeKind::List(element)) => {
                self.deeper(|this| this.convert_elements(value, to, element))?
            }
            (_, TypeKind::Bits(1)) if from == Type::BIT => {
                self.stack.push(value);
                Some(self.pop_bits_of_type(to, start)?)
            }
            _ => self.store.is_a(from, to).then_some(value),
        })
    }

    fn convert_elements(&mut self, list: Value, to: Type, element: Type) -> Outcome<Option<Value>> {
        let (start, length) = (self.stack.len(), self.store.heap.len(list));
        self.spend(length)?;
        for index in 0..length {
            let Some(converted) = self.convert(self.store.heap.child(list, index), element)? else {
                self.stack.truncate(start);
                return Ok(None);
            };
            self.stack.push(converted);
        }
        if self.stack[start..] == *self.store.heap.children(list) {
            self.stack.truncate(start);
            return Ok(Some(list));
        }
        self.pop_list(to, start).map(Some)
    }

    /// Converts now, or else wraps in a `!cast` if the types allow a conversion later.
    #[inline]
    pub(in crate::eval) fn cast(
        &mut self,
        value: Value,
        to: Type,
        position: u32,
    ) -> Outcome<Option<Value>> {
        let from = self.store.type_of(value);
        if self.store.is_a(from, to) {
            return Ok(Some(value));
        }
        match self.convert(value, to)? {
            None if self.store.converts(from, to) => {
                self.node(Op::Cast, to, &[value], position).map(Some)
            }
            converted => Ok(converted),
        }
    }

    /// The value as a field of type `ty` holds it: cast, and if that type is `bits`, split into bits.
    #[inline(always)]
    pub(in crate::eval) fn coerce(
        &mut self,
        value: Value,
        ty: Type,
        position: u32,
    ) -> Outcome<Option<Value>> {
        let Store { heap, types, .. } = &self.store;
        let is_as_held = if value.is_node() {
            heap.ty(value) == ty && (heap.is(value, Op::Bits) || types.width(ty).is_none())
        } else {
            value.plain_type() == ty
        };
        if is_as_held {
            return Ok(Some(value));
        }
        match self.coerced.get([value.word(), ty.0]) {
            None => self.coerce_anew(value, ty, position),
            known => Ok(known),
        }
    }

    #[inline(never)]
    fn coerce_anew(&mut self, value: Value, ty: Type, position: u32) -> Outcome<Option<Value>> {
        let Some(mut coerced) = self.cast(value, ty, position)? else {
            return Ok(None);
        };
        if let Some(width) = self
            .store
            .types
            .width(ty)
            .filter(|_| !self.store.heap.is(coerced, Op::Bits))
        {
            let start = self.stack.len();
            self.push_bits(coerced, 0..width)?;
            let whole = std::mem::replace(&mut coerced, self.pop_bits_of_type(ty, start)?);
            if coerced.is_open() && self.store.type_of(whole) == ty {
                self.store.heap.set_whole(coerced, whole);
            }
        }
        // An open result may hold a cast, which has the position of this use.
        if !coerced.is_open() || coerced == value {
            self.coerced.put([value.word(), ty.0], coerced);
        }
        Ok(Some(coerced))
    }

    pub(in crate::eval) fn push_bits(
        &mut self,
        value: Value,
        indices: impl IntoIterator<Item = usize>,
    ) -> Outcome<()> {
        for index in indices {
            let bit = self.bit(value, index)?;
            self.stack.push(bit);
        }
        Ok(())
    }

    #[inline(always)]
    pub(in crate::eval) fn bit(&mut self, value: Value, index: usize) -> Outcome<Value> {
        match self
            .store
            .heap
            .children_if(value, Op::Bits)
            .and_then(|bits| bits.get(index))
        {
            Some(&bit) => Ok(bit),
            None if value.as_bit().is_some() => Ok(value),
            None => self.computed_bit(value, index),
        }
    }

    #[inline(never)]
    fn computed_bit(&mut self, value: Value, index: usize) -> Outcome<Value> {
        match self.store.kind(value) {
            Kind::Unset => Ok(value),
            Kind::Int(number) => Ok(Value::bit(number.wrapping_shr(index as u32) & 1 == 1)),
            Kind::Node(_) if self.store.heap.ty(value) == Type::BIT => Ok(value),
            _ => {
                let (store, children) = (&mut self.store, [value, Value::small(index as u32)]);
                let bit =
                    (store.heap).make(Parts::new(Op::BitOf, Type::BIT, &children), &store.symbols);
                self.allow_node(bit, 2)
            }
        }
    }
}
