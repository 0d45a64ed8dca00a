//! The one walk that puts values for variables and folds what it can.
//!
//! Its order shows in the output, since instances are numbered as they are made. So does what it
//! leaves alone: an operator is folded only when an operand changes.

use super::Resolver;
use super::apply::Site;
use super::pass::Pass;
use crate::diagnostic::Fault;
use crate::eval::build::InstanceSite;
use crate::eval::fold::{pop_cond, quick_result};
use crate::eval::{Layer, Outcome};
use crate::store::{Access, BitOf, Choice, Op, Value};

/// A node no deeper than this is walked without a look at the stack or the budget.
const SHALLOW: u32 = 24;

type Visitor = fn(&mut Resolver, Value, &Pass<'_>) -> Outcome<Value>;

/// By the number of an op. Each is a small function, since entering one is much of what a node costs.
static VISITORS: [Visitor; 128] = {
    let mut table: [Visitor; 128] = [Resolver::resolve_operator; 128];
    macro_rules! set {
        ($($resolver:ident: $($op:ident)+;)+) => { $($(table[Op::$op as usize] = Resolver::$resolver;)+)+ };
    }
    set! {
        resolve_variable: Variable;
        resolve_anonymous_name: AnonymousName;
        resolve_field: Field;
        resolve_if: If;
        resolve_bit: BitOf;
        resolve_bits: Bits;
        resolve_instance: Instance;
        resolve_dag: Dag;
        resolve_sequence: List Cond;
        resolve_chain: StrConcat ListConcat;
        resolve_binder: Foreach Filter Sort Foldl;
        resolve_pair: Add Sub Mul And Or Xor Eq Ne Lt Le Gt Ge;
    }
    table
};

impl Resolver {
    #[inline(always)]
    pub(super) fn may_change(&self, value: Value, pass: &Pass<'_>) -> bool {
        value.is_open()
            && self
                .build
                .store
                .heap
                .head(value)
                .mask()
                .meets(pass.mask.get())
    }

    #[inline(always)]
    pub(in crate::eval) fn resolve(&mut self, value: Value, pass: &Pass<'_>) -> Outcome<Value> {
        if !value.is_open() {
            return Ok(value);
        }
        let head = self.build.store.heap.head(value);
        if !head.mask().meets(pass.mask.get()) {
            return Ok(value);
        }
        if head.op_number() == Op::Variable as u8
            && let Some(argument) = pass.argument(&self.bindings, head)
        {
            return Ok(argument);
        }
        let (is_deep, op_number) = (head.is_deeper_than(SHALLOW), head.op_number());
        self.build.take_step();
        if is_deep {
            return self.resolve_deep(value, pass);
        }
        VISITORS[usize::from(op_number)](self, value, pass)
    }

    #[inline(never)]
    fn resolve_deep(&mut self, node: Value, pass: &Pass<'_>) -> Outcome<Value> {
        self.deeper(|this| VISITORS[this.build.store.heap.op(node) as usize](this, node, pass))
    }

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

    fn resolve_anonymous_name(&mut self, node: Value, pass: &Pass<'_>) -> Outcome<Value> {
        let text = self.build.store.heap.as_anonymous_name(node);
        let unchanged = text.filter(|_| pass.is_final).unwrap_or(node);
        Ok(self.look_up(node, pass)?.unwrap_or(unchanged))
    }

    fn resolve_bit(&mut self, node: Value, pass: &Pass<'_>) -> Outcome<Value> {
        let BitOf { bits: old, index } = self.build.store.heap.bit_of(node);
        let new = self.resolve(old, pass)?;
        if new == old {
            Ok(node)
        } else {
            self.build.bit(new, index)
        }
    }

    fn resolve_field(&mut self, node: Value, pass: &Pass<'_>) -> Outcome<Value> {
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

    fn resolve_pair(&mut self, node: Value, pass: &Pass<'_>) -> Outcome<Value> {
        let (op, old) = (
            self.build.store.heap.op(node),
            self.build.store.heap.operands::<2>(node),
        );
        let first = self.resolve(old[0], pass)?;
        if let Some(result) = self.build.store.short_circuit(op, first) {
            return Ok(result);
        }
        let new = [first, self.resolve(old[1], pass)?];
        match quick_result(op, new[0], new[1]) {
            Some(result) => Ok(result),
            None if new == old => Ok(node),
            None => self.reapply(node, &new, pass),
        }
    }

    fn resolve_operator(&mut self, node: Value, pass: &Pass<'_>) -> Outcome<Value> {
        let (mut operands, count) = ([Value::UNSET; 3], self.build.store.heap.len(node));
        let mut has_changed = false;
        for (index, operand) in operands[..count].iter_mut().enumerate() {
            let old = self.build.store.heap.child(node, index);
            *operand = self.resolve(old, pass)?;
            has_changed |= *operand != old;
        }
        let op = self.build.store.heap.op(node);
        if !has_changed && !(pass.is_final && matches!(op, Op::Cast | Op::Exists | Op::Instances)) {
            return Ok(node);
        }
        let new = self.reapply(node, &operands[..count], pass)?;
        // A copy of the node must not pass for a change.
        let heap = &self.build.store.heap;
        let is_copy = !has_changed && heap.children_if(new, op) == Some(heap.children(node));
        Ok(if is_copy { node } else { new })
    }

    /// The arm that is not taken is skipped only if this very pass decides the condition (`lazy_if`).
    fn resolve_if(&mut self, node: Value, pass: &Pass<'_>) -> Outcome<Value> {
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
            self.build.node(
                Op::If,
                self.build.store.heap.ty(node),
                &new,
                self.build.store.heap.operator_position(node),
            )
        }
    }

    /// Pushes the resolved children, and returns where they start, unless none changes.
    #[inline(always)]
    fn push_resolved(&mut self, node: Value, pass: &Pass<'_>) -> Outcome<Option<usize>> {
        let (start, length) = (self.build.stack.len(), self.build.store.heap.len(node));
        self.build.spend(length / 4)?;
        let mut has_changed = false;
        for index in 0..length {
            let old = self.build.store.heap.child(node, index);
            let new = self.resolve(old, pass)?;
            has_changed |= new != old;
            self.build.stack.push(new);
        }
        if !has_changed {
            self.build.stack.truncate(start);
        }
        Ok(has_changed.then_some(start))
    }

    /// The operator comes last, which shows in the numbers of anonymous defs (`dag_order`).
    fn resolve_dag(&mut self, node: Value, pass: &Pass<'_>) -> Outcome<Value> {
        let (start, length) = (self.build.stack.len(), self.build.store.heap.len(node));
        self.build.spend(length / 4)?;
        self.build
            .stack
            .extend_from_slice(self.build.store.heap.children(node));
        for place in (start + 1..start + length).chain([start]) {
            self.build.stack[place] = self.resolve(self.build.stack[place], pass)?;
        }
        if self.build.stack[start..] == *self.build.store.heap.children(node) {
            self.build.stack.truncate(start);
            return Ok(node);
        }
        self.build
            .pop_node(Op::Dag, self.build.store.heap.ty(node), start, 0)
    }

    fn resolve_sequence(&mut self, node: Value, pass: &Pass<'_>) -> Outcome<Value> {
        let Some(start) = self.push_resolved(node, pass)? else {
            return Ok(node);
        };
        match (
            self.build.store.heap.op(node),
            self.build.store.heap.ty(node),
        ) {
            (Op::Cond, ty) => {
                let position = self.build.store.heap.operator_position(node);
                pop_cond(&mut self.build, ty, start, position)
            }
            (op, ty) => self.build.pop_node(op, ty, start, 0),
        }
    }

    fn resolve_instance(&mut self, node: Value, pass: &Pass<'_>) -> Outcome<Value> {
        let watch = pass.watched();
        let Some(start) = self.push_resolved(node, &watch)? else {
            return Ok(node);
        };
        let heap = &self.build.store.heap;
        let site = InstanceSite {
            position: heap.operator_position(node),
            first_position: heap.first_position(node),
        };
        self.pop_instance(heap.ty(node), start, site, watch.left_a_variable())
    }

    fn resolve_bits(&mut self, node: Value, pass: &Pass<'_>) -> Outcome<Value> {
        let (start, width) = (self.build.stack.len(), self.build.store.heap.len(node));
        self.build.spend(width / 4)?;
        // Neighbours are mostly bits of one value, which is resolved once.
        let mut whole = self.build.store.heap.whole(node).unwrap_or_default();
        let mut resolved_whole = self.resolve(whole, pass)?;
        let known_bits = self.build.store.heap.children_if(resolved_whole, Op::Bits);
        if known_bits.is_some_and(|bits| {
            bits.len() == width && bits.iter().all(|bit| bit.as_bit().is_some())
        }) {
            return Ok(resolved_whole);
        }
        self.build
            .stack
            .extend_from_slice(self.build.store.heap.children(node));
        let mut has_changed = false;
        for place in start..start + width {
            let old = self.build.stack[place];
            if !old.is_node() {
                continue;
            }
            let (resolved, index) =
                if let Some(BitOf { bits, index }) = self.build.store.heap.as_bit_of(old) {
                    if bits != whole {
                        (whole, resolved_whole) = (bits, self.resolve(bits, pass)?);
                    }
                    if resolved_whole == whole {
                        continue;
                    }
                    (resolved_whole, index)
                } else {
                    (self.resolve(old, pass)?, 0)
                };
            let new = self.build.bit(resolved, index)?;
            if new != old && !(new.is_unset() && pass.keeps_unset_bits()) {
                (self.build.stack[place], has_changed) = (new, true);
            }
        }
        if has_changed {
            return self
                .build
                .pop_bits_of_type(self.build.store.heap.ty(node), start);
        }
        self.build.stack.truncate(start);
        Ok(node)
    }

    /// A paste nests to the right. Its constant end is joined at once, with nothing made on the way.
    fn resolve_chain(&mut self, node: Value, pass: &Pass<'_>) -> Outcome<Value> {
        let (op, start, first_link) = (
            self.build.store.heap.op(node),
            self.build.stack.len(),
            self.links.len(),
        );
        let mut rest = node;
        while self.may_change(rest, pass) && self.build.store.heap.is(rest, op) {
            self.build.take_step();
            let [operand, next] = self.build.store.heap.operands(rest);
            let operand = self.resolve(operand, pass)?;
            self.build.stack.push(operand);
            self.links.push(std::mem::replace(&mut rest, next));
        }
        let last = self.resolve(rest, pass)?;
        self.build.stack.push(last);
        let mut chain = self
            .build
            .pop_constant_end(op, start)
            .map_err(|fault| fault.or_at_position(self.build.store.heap.operator_position(node)))?;
        for index in (0..self.build.stack.len() - start).rev() {
            let (link, operands) = (
                self.links[first_link + index],
                [self.build.stack[start + index], chain],
            );
            let heap = &self.build.store.heap;
            chain = if heap.operands(link) == operands {
                link
            } else {
                self.build
                    .node(op, heap.ty(link), &operands, heap.operator_position(link))?
            };
        }
        self.build.stack.truncate(start);
        self.links.truncate(first_link);
        Ok(chain)
    }

    /// An operator whose last operand is a body with variables of its own.
    fn resolve_binder(&mut self, node: Value, pass: &Pass<'_>) -> Outcome<Value> {
        let (mut operands, count) = ([Value::UNSET; 5], self.build.store.heap.len(node));
        operands[..count].copy_from_slice(self.build.store.heap.children(node));
        let names = self.build.store.heap.bound_names(node);
        for operand in &mut operands[..count - 1] {
            *operand = self.resolve(*operand, pass)?;
        }
        operands[count - 1] = self.resolve(operands[count - 1], &pass.shadowed(names))?;
        if operands[..count] == *self.build.store.heap.children(node) {
            Ok(node)
        } else {
            self.reapply(node, &operands[..count], pass)
        }
    }
}
