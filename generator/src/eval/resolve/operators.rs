//! The visitors of operators. The commonest have shortcuts, which give what [`Resolver::apply`] would.

use super::Resolver;
use super::apply::Site;
use super::pass::{Current, Pass};
use crate::diagnostic::Fault;
use crate::eval::Outcome;
use crate::eval::fold::{self, quick_result};
use crate::store::{Access, BitOf, Choice, Op, Value};

impl Resolver {
    /// Applies the operator of `node` to other operands.
    #[inline(never)]
    fn reapply(&mut self, node: Value, operands: &[Value], pass: &Pass<'_>) -> Outcome<Value> {
        let heap = &self.build.store.heap;
        let site = Site {
            position: heap.operator_position(node),
            current: pass.current,
            is_final: pass.is_final,
        };
        self.apply(heap.op(node), heap.ty(node), operands, site)
    }

    /// The node with other operands, of which one is too open for it to be folded.
    #[inline(never)]
    fn rebuild(&mut self, node: Value, operands: &[Value]) -> Outcome<Value> {
        let heap = &self.build.store.heap;
        let (op, ty, position) = (heap.op(node), heap.ty(node), heap.operator_position(node));
        (self.build.node(op, ty, operands, position))
            .map_err(|fault| fault.or_at_position(position))
    }

    pub(super) fn resolve_operator(&mut self, node: Value, pass: &Pass<'_>) -> Outcome<Value> {
        match self.build.store.heap.len(node) {
            1 => self.resolve_operands::<1>(node, pass),
            2 => self.resolve_operands::<2>(node, pass),
            _ => self.resolve_operands::<3>(node, pass),
        }
    }

    #[inline(always)]
    fn resolve_operands<const N: usize>(&mut self, node: Value, pass: &Pass<'_>) -> Outcome<Value> {
        let old: [Value; N] = self.build.store.heap.operands(node);
        let mut new = old;
        for operand in &mut new {
            *operand = self.resolve(*operand, pass)?;
        }
        if new != old {
            self.reapply(node, &new, pass)
        } else if pass.is_final {
            self.retry(node, &old, pass)
        } else {
            Ok(node)
        }
    }

    /// An operator that looks for a def has its last chance in a final pass, though no operand changes.
    #[inline(never)]
    fn retry(&mut self, node: Value, operands: &[Value], pass: &Pass<'_>) -> Outcome<Value> {
        let op = self.build.store.heap.op(node);
        if !matches!(op, Op::Cast | Op::Exists | Op::Instances) {
            return Ok(node);
        }
        let new = self.reapply(node, operands, pass)?;
        // A copy of the node must not pass for a change.
        let is_copy = self.build.store.heap.children_if(new, op) == Some(operands);
        Ok(if is_copy { node } else { new })
    }

    pub(super) fn resolve_anonymous_name(
        &mut self,
        node: Value,
        pass: &Pass<'_>,
    ) -> Outcome<Value> {
        let text = self.build.store.heap.as_anonymous_name(node);
        let unchanged = text.filter(|_| pass.is_final).unwrap_or(node);
        Ok(self.look_up(node, pass)?.unwrap_or(unchanged))
    }

    pub(super) fn resolve_bit(&mut self, node: Value, pass: &Pass<'_>) -> Outcome<Value> {
        let BitOf { bits: old, index } = self.build.store.heap.bit_of(node);
        let new = self.resolve(old, pass)?;
        if new == old {
            Ok(node)
        } else {
            self.build.bit(new, index)
        }
    }

    pub(super) fn resolve_field(&mut self, node: Value, pass: &Pass<'_>) -> Outcome<Value> {
        let Access { record: old, name } = self.build.store.heap.access(node);
        let new = self.resolve(old, pass)?;
        if new == old {
            return Ok(node);
        }
        match self.known_field(new, name, pass.current) {
            Some(value) => Ok(value),
            None => self.reapply(node, &[new, Value::string(name)], pass),
        }
    }

    pub(super) fn resolve_element(&mut self, node: Value, pass: &Pass<'_>) -> Outcome<Value> {
        let old @ [list, index] = self.build.store.heap.operands(node);
        let new @ [list, index] = [self.resolve(list, pass)?, self.resolve(index, pass)?];
        if new == old {
            return Ok(node);
        }
        fold::element(&self.build, list, index).map_or_else(|| self.rebuild(node, &new), Ok)
    }

    pub(super) fn resolve_cast(&mut self, node: Value, pass: &Pass<'_>) -> Outcome<Value> {
        let [old] = self.build.store.heap.operands(node);
        let new = self.resolve(old, pass)?;
        if new == old && !pass.is_final {
            return Ok(node);
        }
        let key = [new.word(), self.build.store.heap.ty(node).0];
        if let Some(known) = self.casts.get(key) {
            return Ok(known);
        }
        let result = if new == old {
            self.retry(node, &[new], pass)
        } else {
            self.reapply(node, &[new], pass)
        }?;
        // A def may find itself, and then fail to be listed.
        let is_own = result
            .as_def()
            .is_some_and(|def| pass.current == Current::Record(def));
        if !result.is_open() && !is_own {
            self.casts.put(key, result);
        }
        Ok(result)
    }

    pub(super) fn resolve_subst(&mut self, node: Value, pass: &Pass<'_>) -> Outcome<Value> {
        let old: [Value; 3] = self.build.store.heap.operands(node);
        let mut new = old;
        for operand in &mut new {
            *operand = self.resolve(*operand, pass)?;
        }
        if new == old {
            return Ok(node);
        }
        if new[0].as_symbol().is_none() {
            return self.reapply(node, &new, pass);
        }
        let key = new.map(Value::word);
        if let Some(known) = self.substituted.get(key) {
            return Ok(known);
        }
        let result = self.reapply(node, &new, pass)?;
        if !result.is_open() {
            self.substituted.put(key, result);
        }
        Ok(result)
    }

    /// For arithmetic and comparisons. `OP` is the number of the op.
    pub(super) fn resolve_pair<const OP: u8>(
        &mut self,
        node: Value,
        pass: &Pass<'_>,
    ) -> Outcome<Value> {
        let op = const { Op::from_number(OP) };
        let old @ [first, second] = self.build.store.heap.operands(node);
        let first = self.resolve(first, pass)?;
        if let Some(result) = self.build.store.short_circuit(op, first) {
            return Ok(result);
        }
        let second = self.resolve(second, pass)?;
        match quick_result(op, first, second) {
            Some(result) => Ok(result),
            None if [first, second] == old => Ok(node),
            None if first.is_open() || second.is_open() => self.rebuild(node, &[first, second]),
            None => self.reapply(node, &[first, second], pass),
        }
    }

    /// The arm that is not taken is skipped only if this very pass decides the condition (`lazy_if`).
    pub(super) fn resolve_if(&mut self, node: Value, pass: &Pass<'_>) -> Outcome<Value> {
        let Choice {
            condition,
            then,
            otherwise,
        } = self.build.store.heap.choice(node);
        let condition = self.resolve(condition, pass)?;
        match self.build.store.to_int(condition) {
            Some(truth) => self.resolve(if truth != 0 { then } else { otherwise }, pass),
            None => self.resolve_arms(node, condition, pass),
        }
    }

    #[inline(never)]
    fn resolve_arms(&mut self, node: Value, condition: Value, pass: &Pass<'_>) -> Outcome<Value> {
        // The condition may be all that keeps an arm from failing.
        if self.build.store.is_broken(condition) {
            return Err(Fault::consequence());
        }
        let Choice {
            then, otherwise, ..
        } = self.build.store.heap.choice(node);
        let new = [
            condition,
            self.resolve(then, pass)?,
            self.resolve(otherwise, pass)?,
        ];
        if new == self.build.store.heap.operands(node) {
            Ok(node)
        } else {
            self.rebuild(node, &new)
        }
    }

    /// A paste nests to the right. Its constant end is joined at once, with nothing made on the way.
    pub(super) fn resolve_chain(&mut self, node: Value, pass: &Pass<'_>) -> Outcome<Value> {
        let (op, start) = (self.build.store.heap.op(node), self.build.stack.len());
        let mut rest = node;
        let last = loop {
            let [operand, next] = self.build.store.heap.operands(rest);
            let operand = self.resolve(operand, pass)?;
            self.build.stack.push(operand);
            self.build.take_step();
            if !self.may_change(next, op, pass) {
                break self.resolve(next, pass)?;
            }
            rest = next;
        };
        self.build.stack.push(last);
        let end = (self.build.pop_constant_end(op, start))
            .map_err(|fault| fault.or_at_position(self.build.store.heap.operator_position(node)))?;
        if self.build.stack.len() == start {
            return Ok(end);
        }
        self.relink(node, start, end)
    }

    /// Puts the operands on the stack from `start` before `chain`, in the first links of `node`.
    #[inline(never)]
    fn relink(&mut self, node: Value, start: usize, mut chain: Value) -> Outcome<Value> {
        let (end, heap) = (self.build.stack.len(), &self.build.store.heap);
        let links = std::iter::successors(Some(node), |&link| {
            heap.children_if(link, heap.op(node))
                .map(|halves| halves[1])
        });
        self.build.stack.extend(links.take(end - start));
        for place in (start..end).rev() {
            let stack = &self.build.stack;
            let (link, operands) = (stack[place - start + end], [stack[place], chain]);
            chain = if self.build.store.heap.operands(link) == operands {
                link
            } else {
                self.rebuild(link, &operands)?
            };
        }
        self.build.stack.truncate(start);
        Ok(chain)
    }

    /// An operator with `N` operands, of which the last is a body with variables of its own.
    pub(super) fn resolve_binder<const N: usize>(
        &mut self,
        node: Value,
        pass: &Pass<'_>,
    ) -> Outcome<Value> {
        let heap = &self.build.store.heap;
        let (old, names) = (heap.operands::<N>(node), heap.bound_names(node));
        let mut new = old;
        for operand in &mut new[..N - 1] {
            *operand = self.resolve(*operand, pass)?;
        }
        new[N - 1] = self.resolve_body(new[N - 1], names, pass)?;
        if new == old {
            Ok(node)
        } else {
            self.reapply(node, &new, pass)
        }
    }

    #[inline]
    fn resolve_body(&mut self, body: Value, names: [Value; 2], pass: &Pass<'_>) -> Outcome<Value> {
        self.resolve(body, &pass.shadowed(names))
    }
}
