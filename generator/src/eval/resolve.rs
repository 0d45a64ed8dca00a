//! The one walk that puts values for variables and folds what it can.
//!
//! Its order shows in the output, since instances are numbered as they are made. So does what it
//! leaves alone: an operator is folded only when an operand changes.

use super::fold::{Site, short_circuit};
use super::pass::Pass;
use super::store::{Op, Value};
use super::{Evaluator, Outcome};

/// The children of an instance that precede its arguments.
pub(super) const INSTANCE_HEAD: usize = 2;

impl Evaluator {
    #[inline(always)]
    pub(super) fn may_change(&self, value: Value, pass: &Pass<'_>) -> bool {
        value.is_open() && self.store.heap.mask(value).meets(pass.mask.get())
    }

    #[inline(always)]
    pub(super) fn resolve(&mut self, value: Value, pass: &Pass<'_>) -> Outcome<Value> {
        if self.may_change(value, pass) {
            self.resolve_node(value, pass)
        } else {
            Ok(value)
        }
    }

    pub(super) fn resolve_node(&mut self, node: Value, pass: &Pass<'_>) -> Outcome<Value> {
        match self.store.heap.op(node) {
            Op::Variable => Ok(self.look_up(node, pass)?.unwrap_or(node)),
            op => self.deeper(|this| this.resolve_compound(node, op, pass)),
        }
    }

    #[inline]
    fn site(&self, node: Value, pass: &Pass<'_>) -> Site {
        Site {
            position: self.store.heap.note(node),
            current: pass.current,
            is_final: pass.is_final,
        }
    }

    #[inline(never)]
    fn resolve_compound(&mut self, node: Value, op: Op, pass: &Pass<'_>) -> Outcome<Value> {
        match op {
            Op::If => self.resolve_if(node, pass),
            Op::Bits => self.resolve_bits(node, pass),
            Op::StrConcat | Op::ListConcat => self.resolve_chain(node, op, pass),
            Op::Instance => self.resolve_instance(node, pass),
            Op::List | Op::Dag | Op::Cond => self.resolve_sequence(node, op, pass),
            Op::Foreach | Op::Filter | Op::Foldl => self.resolve_binder(node, op, pass),
            Op::AnonymousName => {
                let unchanged = if pass.is_final {
                    self.store.heap.child(node, 0)
                } else {
                    node
                };
                Ok(self.look_up(node, pass)?.unwrap_or(unchanged))
            }
            Op::BitOf => {
                let (old, index) = (
                    self.store.heap.child(node, 0),
                    self.store.heap.child(node, 1),
                );
                let new = self.resolve(old, pass)?;
                if new == old {
                    Ok(node)
                } else {
                    self.bit(new, index.payload() as usize)
                }
            }
            _ => self.resolve_operator(node, op, pass),
        }
    }

    #[inline]
    fn resolve_operator(&mut self, node: Value, op: Op, pass: &Pass<'_>) -> Outcome<Value> {
        let mut operands = [Value::UNSET; 3];
        let count = self.store.heap.len(node);
        let mut has_changed = pass.is_final && matches!(op, Op::Cast | Op::Exists | Op::Instances);
        for index in 0..count {
            let old = self.store.heap.child(node, index);
            operands[index] = self.resolve(old, pass)?;
            has_changed |= operands[index] != old;
            if index == 0
                && let Some(result) = short_circuit(&self.store, op, operands[0])
            {
                return Ok(self.store.int(result));
            }
        }
        if has_changed {
            self.apply(
                op,
                self.store.heap.ty(node),
                &operands[..count],
                self.site(node, pass),
            )
        } else {
            Ok(node)
        }
    }

    /// The arm that is not taken is skipped only if this very pass decides the condition (`lazy_if`).
    #[inline]
    fn resolve_if(&mut self, node: Value, pass: &Pass<'_>) -> Outcome<Value> {
        let old = [0, 1, 2].map(|index| self.store.heap.child(node, index));
        let condition = self.resolve(old[0], pass)?;
        if let Some(truth) = self.store.to_int(condition) {
            return self.resolve(if truth != 0 { old[1] } else { old[2] }, pass);
        }
        let new = [
            condition,
            self.resolve(old[1], pass)?,
            self.resolve(old[2], pass)?,
        ];
        if new == old {
            Ok(node)
        } else {
            self.node(
                Op::If,
                self.store.heap.ty(node),
                &new,
                self.store.heap.note(node),
            )
        }
    }

    /// Pushes the resolved children, and returns where they start, unless none changes.
    #[inline]
    fn push_resolved(&mut self, node: Value, pass: &Pass<'_>) -> Outcome<Option<usize>> {
        let (start, length) = (self.stack.len(), self.store.heap.len(node));
        self.spend(length / 4)?;
        self.stack.extend_from_slice(self.store.heap.children(node));
        let mut has_changed = false;
        for index in start..start + length {
            let old = self.stack[index];
            if self.may_change(old, pass) {
                let new = self.resolve_node(old, pass)?;
                (self.stack[index], has_changed) = (new, has_changed || new != old);
            }
        }
        if !has_changed {
            self.stack.truncate(start);
        }
        Ok(has_changed.then_some(start))
    }

    #[inline(never)]
    fn resolve_sequence(&mut self, node: Value, op: Op, pass: &Pass<'_>) -> Outcome<Value> {
        let ty = self.store.heap.ty(node);
        match self.push_resolved(node, pass)? {
            None => Ok(node),
            Some(start) if op == Op::Cond => self.pop_cond(ty, start, self.store.heap.note(node)),
            Some(start) => self.pop_node(op, ty, start, 0),
        }
    }

    #[inline(never)]
    fn resolve_instance(&mut self, node: Value, pass: &Pass<'_>) -> Outcome<Value> {
        let watch = pass.watched();
        let Some(start) = self.push_resolved(node, &watch)? else {
            return Ok(node);
        };
        let position = self.store.heap.note(node);
        let instance = self.pop_node(Op::Instance, self.store.heap.ty(node), start, position)?;
        if watch.left_a_variable() {
            Ok(instance)
        } else {
            self.instantiate(instance, position)
        }
    }

    #[inline(never)]
    fn resolve_bits(&mut self, node: Value, pass: &Pass<'_>) -> Outcome<Value> {
        let (start, width) = (self.stack.len(), self.store.heap.len(node));
        self.spend(width / 4)?;
        self.stack.extend_from_slice(self.store.heap.children(node));
        // Neighbours are mostly bits of one value, which is resolved once.
        let (mut whole, mut resolved_whole) = (Value::UNSET, Value::UNSET);
        let mut has_changed = false;
        for place in start..start + width {
            let old = self.stack[place];
            if !old.is_node() {
                continue;
            }
            let new = if let Some(&[bits, index]) = self.store.heap.children_if(old, Op::BitOf) {
                if bits != whole {
                    (whole, resolved_whole) = (bits, self.resolve(bits, pass)?);
                }
                if resolved_whole == whole {
                    old
                } else {
                    self.bit(resolved_whole, index.payload() as usize)?
                }
            } else {
                let resolved = self.resolve(old, pass)?;
                self.bit(resolved, 0)?
            };
            if new != old && !(new.is_unset() && pass.keeps_unset_bits()) {
                (self.stack[place], has_changed) = (new, true);
            }
        }
        if has_changed {
            return self.pop_bits_of_type(self.store.heap.ty(node), start);
        }
        self.stack.truncate(start);
        Ok(node)
    }

    /// A paste nests to the right. Its constant end is joined at once, with nothing made on the way.
    #[inline(never)]
    fn resolve_chain(&mut self, node: Value, op: Op, pass: &Pass<'_>) -> Outcome<Value> {
        let (start, first_link) = (self.stack.len(), self.links.len());
        let mut rest = node;
        while self.may_change(rest, pass) && self.store.heap.is(rest, op) {
            self.spend(1)?;
            let operand = self.resolve(self.store.heap.child(rest, 0), pass)?;
            self.stack.push(operand);
            self.links.push(rest);
            rest = self.store.heap.child(rest, 1);
        }
        let last = self.resolve(rest, pass)?;
        self.stack.push(last);
        let mut chain = self
            .pop_constant_end(op, start)
            .map_err(|fault| fault.or_at_position(self.store.heap.note(node)))?;
        for index in (0..self.stack.len() - start).rev() {
            let (link, operands) = (
                self.links[first_link + index],
                [self.stack[start + index], chain],
            );
            let heap = &self.store.heap;
            chain = if heap.children(link) == operands {
                link
            } else {
                self.node(op, heap.ty(link), &operands, heap.note(link))?
            };
        }
        self.stack.truncate(start);
        self.links.truncate(first_link);
        Ok(chain)
    }

    /// An operator whose last operand is a body with variables of its own.
    #[inline(never)]
    fn resolve_binder(&mut self, node: Value, op: Op, pass: &Pass<'_>) -> Outcome<Value> {
        let (mut operands, count) = ([Value::UNSET; 5], self.store.heap.len(node));
        operands[..count].copy_from_slice(self.store.heap.children(node));
        let names = if op == Op::Foldl {
            [operands[2], operands[3]]
        } else {
            [operands[0]; 2]
        };
        for operand in &mut operands[..count - 1] {
            *operand = self.resolve(*operand, pass)?;
        }
        operands[count - 1] = self.resolve(operands[count - 1], &pass.shadowed(names))?;
        if operands[..count] == *self.store.heap.children(node) {
            return Ok(node);
        }
        self.apply(
            op,
            self.store.heap.ty(node),
            &operands[..count],
            self.site(node, pass),
        )
    }
}
