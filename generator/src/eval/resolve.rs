//! The one walk that puts values for variables and folds what it can.
//!
//! Its order shows in the output, since instances are numbered as they are made. So does what it
//! leaves alone: an operator is folded only when an operand changes.

use super::fold::{Site, quick_result, short_circuit};
use super::pass::Pass;
use super::store::{Op, Value};
use super::{Evaluator, Outcome};

/// The children of an instance that precede its arguments.
pub(super) const INSTANCE_HEAD: usize = 2;

/// A node no deeper than this is walked without a look at the stack or the budget.
const SHALLOW: u32 = 24;

type Resolver = fn(&mut Evaluator, Value, &Pass<'_>) -> Outcome<Value>;

/// By the number of an op. Each is a small function, since entering one is much of what a node costs.
static RESOLVERS: [Resolver; 256] = {
    let mut table: [Resolver; 256] = [Evaluator::resolve_operator; 256];
    macro_rules! set {
        ($($resolver:ident: $($op:ident)+;)+) => { $($(table[Op::$op as usize] = Evaluator::$resolver;)+)+ };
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

impl Evaluator {
    #[inline(always)]
    pub(super) fn may_change(&self, value: Value, pass: &Pass<'_>) -> bool {
        value.is_open() && self.store.heap.head(value).mask().meets(pass.mask.get())
    }

    #[inline(always)]
    pub(super) fn resolve(&mut self, value: Value, pass: &Pass<'_>) -> Outcome<Value> {
        if !value.is_open() {
            return Ok(value);
        }
        let head = self.store.heap.head(value);
        if !head.mask().meets(pass.mask.get()) {
            return Ok(value);
        }
        if head.op_number() == Op::Variable as u8
            && let Some(argument) = pass.argument(&self.bindings, head)
        {
            return Ok(argument);
        }
        self.budget.take_step();
        if head.is_deeper_than(SHALLOW) {
            return self.resolve_deep(value, pass);
        }
        RESOLVERS[usize::from(head.op_number())](self, value, pass)
    }

    #[inline(never)]
    fn resolve_deep(&mut self, node: Value, pass: &Pass<'_>) -> Outcome<Value> {
        self.deeper(|this| RESOLVERS[this.store.heap.op(node) as usize](this, node, pass))
    }

    /// Applies the operator of `node` to other operands.
    #[inline(never)]
    fn reapply(&mut self, node: Value, operands: &[Value], pass: &Pass<'_>) -> Outcome<Value> {
        let heap = &self.store.heap;
        let site = Site {
            position: heap.note(node),
            current: pass.current,
            is_final: pass.is_final,
        };
        self.apply(heap.op(node), heap.ty(node), operands, site)
    }

    fn resolve_anonymous_name(&mut self, node: Value, pass: &Pass<'_>) -> Outcome<Value> {
        let unchanged = if pass.is_final {
            self.store.heap.child(node, 0)
        } else {
            node
        };
        Ok(self.look_up(node, pass)?.unwrap_or(unchanged))
    }

    fn resolve_bit(&mut self, node: Value, pass: &Pass<'_>) -> Outcome<Value> {
        let [old, index] = self.store.heap.operands(node);
        let new = self.resolve(old, pass)?;
        if new == old {
            Ok(node)
        } else {
            self.bit(new, index.payload() as usize)
        }
    }

    fn resolve_field(&mut self, node: Value, pass: &Pass<'_>) -> Outcome<Value> {
        let [old, name] = self.store.heap.operands(node);
        let new = self.resolve(old, pass)?;
        if new == old {
            return Ok(node);
        }
        match self.known_field(new, name, pass.current) {
            Some(value) => Ok(value),
            None => self.reapply(node, &[new, name], pass),
        }
    }

    fn resolve_pair(&mut self, node: Value, pass: &Pass<'_>) -> Outcome<Value> {
        let (op, old) = (
            self.store.heap.op(node),
            self.store.heap.operands::<2>(node),
        );
        let first = self.resolve(old[0], pass)?;
        if let Some(result) = short_circuit(&self.store, op, first) {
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
        let (mut operands, count) = ([Value::UNSET; 3], self.store.heap.len(node));
        let mut has_changed = false;
        for (index, operand) in operands[..count].iter_mut().enumerate() {
            let old = self.store.heap.child(node, index);
            *operand = self.resolve(old, pass)?;
            has_changed |= *operand != old;
        }
        if has_changed
            || (pass.is_final
                && matches!(
                    self.store.heap.op(node),
                    Op::Cast | Op::Exists | Op::Instances
                ))
        {
            return self.reapply(node, &operands[..count], pass);
        }
        Ok(node)
    }

    /// The arm that is not taken is skipped only if this very pass decides the condition (`lazy_if`).
    fn resolve_if(&mut self, node: Value, pass: &Pass<'_>) -> Outcome<Value> {
        let old: [Value; 3] = self.store.heap.operands(node);
        let condition = self.resolve(old[0], pass)?;
        match self.store.to_int(condition) {
            Some(truth) => self.resolve(if truth != 0 { old[1] } else { old[2] }, pass),
            None => self.resolve_arms(node, condition, pass),
        }
    }

    #[inline(never)]
    fn resolve_arms(&mut self, node: Value, condition: Value, pass: &Pass<'_>) -> Outcome<Value> {
        let old: [Value; 3] = self.store.heap.operands(node);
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
    #[inline(always)]
    fn push_resolved(&mut self, node: Value, pass: &Pass<'_>) -> Outcome<Option<usize>> {
        let (start, length) = (self.stack.len(), self.store.heap.len(node));
        self.spend(length / 4)?;
        let mut has_changed = false;
        for index in 0..length {
            let old = self.store.heap.child(node, index);
            let new = self.resolve(old, pass)?;
            has_changed |= new != old;
            self.stack.push(new);
        }
        if !has_changed {
            self.stack.truncate(start);
        }
        Ok(has_changed.then_some(start))
    }

    /// The operator comes last, which shows in the numbers of anonymous defs (`dag_order`).
    fn resolve_dag(&mut self, node: Value, pass: &Pass<'_>) -> Outcome<Value> {
        let (start, length) = (self.stack.len(), self.store.heap.len(node));
        self.spend(length / 4)?;
        self.stack.extend_from_slice(self.store.heap.children(node));
        for place in (start + 1..start + length).chain([start]) {
            self.stack[place] = self.resolve(self.stack[place], pass)?;
        }
        if self.stack[start..] == *self.store.heap.children(node) {
            self.stack.truncate(start);
            return Ok(node);
        }
        self.pop_node(Op::Dag, self.store.heap.ty(node), start, 0)
    }

    fn resolve_sequence(&mut self, node: Value, pass: &Pass<'_>) -> Outcome<Value> {
        let Some(start) = self.push_resolved(node, pass)? else {
            return Ok(node);
        };
        match (self.store.heap.op(node), self.store.heap.ty(node)) {
            (Op::Cond, ty) => self.pop_cond(ty, start, self.store.heap.note(node)),
            (op, ty) => self.pop_node(op, ty, start, 0),
        }
    }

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

    fn resolve_bits(&mut self, node: Value, pass: &Pass<'_>) -> Outcome<Value> {
        let (start, width) = (self.stack.len(), self.store.heap.len(node));
        self.spend(width / 4)?;
        // Neighbours are mostly bits of one value, which is resolved once.
        let mut whole = self.store.heap.whole(node).unwrap_or_default();
        let mut resolved_whole = self.resolve(whole, pass)?;
        let known_bits = self.store.heap.children_if(resolved_whole, Op::Bits);
        if known_bits.is_some_and(|bits| {
            bits.len() == width && bits.iter().all(|bit| bit.as_bit().is_some())
        }) {
            return Ok(resolved_whole);
        }
        self.stack.extend_from_slice(self.store.heap.children(node));
        let mut has_changed = false;
        for place in start..start + width {
            let old = self.stack[place];
            if !old.is_node() {
                continue;
            }
            let (resolved, index) = if self.store.heap.is(old, Op::BitOf) {
                let [bits, index] = self.store.heap.operands(old);
                if bits != whole {
                    (whole, resolved_whole) = (bits, self.resolve(bits, pass)?);
                }
                if resolved_whole == whole {
                    continue;
                }
                (resolved_whole, index.payload() as usize)
            } else {
                (self.resolve(old, pass)?, 0)
            };
            let new = self.bit(resolved, index)?;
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
    fn resolve_chain(&mut self, node: Value, pass: &Pass<'_>) -> Outcome<Value> {
        let (op, start, first_link) =
            (self.store.heap.op(node), self.stack.len(), self.links.len());
        let mut rest = node;
        while self.may_change(rest, pass) && self.store.heap.is(rest, op) {
            self.budget.take_step();
            let [operand, next] = self.store.heap.operands(rest);
            let operand = self.resolve(operand, pass)?;
            self.stack.push(operand);
            self.links.push(std::mem::replace(&mut rest, next));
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
            chain = if heap.operands(link) == operands {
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
    fn resolve_binder(&mut self, node: Value, pass: &Pass<'_>) -> Outcome<Value> {
        let (mut operands, count) = ([Value::UNSET; 5], self.store.heap.len(node));
        operands[..count].copy_from_slice(self.store.heap.children(node));
        let names = if self.store.heap.is(node, Op::Foldl) {
            [operands[2], operands[3]]
        } else {
            [operands[0]; 2]
        };
        for operand in &mut operands[..count - 1] {
            *operand = self.resolve(*operand, pass)?;
        }
        operands[count - 1] = self.resolve(operands[count - 1], &pass.shadowed(names))?;
        if operands[..count] == *self.store.heap.children(node) {
            Ok(node)
        } else {
            self.reapply(node, &operands[..count], pass)
        }
    }
}
