//! The operators on lists.

use rustc_hash::FxHashSet;

use super::Folded;
use crate::diagnostic::Fault;
use crate::eval::store::{Op, Store, Type, Value};
use crate::eval::{Evaluator, Outcome};

/// Equal for the values that `!eq` finds equal.
#[derive(PartialEq, Eq, Hash)]
enum Identity {
    Number(i64),
    Other(Value),
}

fn identity(store: &Store, value: Value) -> Option<Identity> {
    let other = || {
        value
            .as_symbol()
            .map(Value::string)
            .or(value.as_def().map(Value::def))
    };
    store
        .to_int(value)
        .map(Identity::Number)
        .or_else(|| other().map(Identity::Other))
}

impl Evaluator {
    pub(super) fn is_joinable(&self, op: Op, value: Value) -> bool {
        if op == Op::StrConcat {
            value.as_symbol().is_some()
        } else {
            self.store.heap.is(value, Op::List)
        }
    }

    pub(super) fn fold_concatenation(&mut self, op: Op, a: Value, b: Value) -> Folded {
        if !(self.is_joinable(op, a) && self.is_joinable(op, b)) {
            return Ok(None);
        }
        let start = self.stack.len();
        self.stack.extend([a, b]);
        self.pop_constant_end(op, start).map(Some)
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

    fn pop_joined_lists(&mut self, ty: Type, start: usize) -> Outcome<Value> {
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

    pub(super) fn fold_flatten(&mut self, list: Value) -> Folded {
        let Some(elements) = self.store.elements(list) else {
            return Ok(None);
        };
        let types = &self.store.types;
        let element_type = types.element(self.store.heap.ty(list));
        let Some(inner) = element_type.filter(|&ty| types.element(ty).is_some()) else {
            return Ok(Some(list));
        };
        let (start, count) = (self.stack.len(), elements.len());
        if !elements
            .iter()
            .all(|&element| self.store.heap.is(element, Op::List))
        {
            return self.spend(count).map(|()| None);
        }
        self.stack.extend_from_slice(elements);
        self.spend(count)?;
        self.pop_joined_lists(inner, start).map(Some)
    }

    pub(super) fn fold_end(&mut self, op: Op, list: Value) -> Folded {
        match self.store.elements(list) {
            None => Ok(None),
            Some([]) => Err(Fault::unplaced(format!(
                "`!{}` of an empty list",
                op.name()
            ))),
            Some([head, ..]) if op == Op::Head => Ok(Some(*head)),
            Some([_, tail @ ..]) => {
                let start = self.stack.len();
                self.stack.extend_from_slice(tail);
                self.pop_list(self.store.heap.ty(list), start).map(Some)
            }
        }
    }

    /// An index out of range is no error yet: an `!if` may drop it (`index_out_of_range`).
    pub(super) fn element(&self, list: Value, index: Value) -> Option<Value> {
        self.store
            .elements(list)?
            .get(usize::try_from(self.store.as_int(index)?).ok()?)
            .copied()
    }

    pub(super) fn fold_slice(&mut self, list: Value, indices: Value) -> Folded {
        let Some(count) = self
            .store
            .elements(list)
            .and(self.store.elements(indices))
            .map(<[_]>::len)
        else {
            return Ok(None);
        };
        let start = self.stack.len();
        self.spend(count)?;
        for index in 0..count {
            let Some(element) = self.element(list, self.store.heap.child(indices, index)) else {
                self.stack.truncate(start);
                return Ok(None);
            };
            self.stack.push(element);
        }
        self.pop_list(self.store.heap.ty(list), start).map(Some)
    }

    pub(super) fn fold_interval(&mut self, first: Value, last: Value, ty: Type) -> Folded {
        let (Some(first), Some(last)) = (self.store.as_int(first), self.store.as_int(last)) else {
            return Ok(None);
        };
        let step = if first <= last { 1 } else { -1 };
        self.progression(first, step, first.abs_diff(last).saturating_add(1), ty)
    }

    pub(super) fn fold_range(&mut self, start: Value, end: Value, step: Value, ty: Type) -> Folded {
        let [Some(start), Some(end), Some(step)] =
            [start, end, step].map(|value| self.store.as_int(value))
        else {
            return Ok(None);
        };
        if step == 0 {
            return Err(Fault::unplaced("the step of `!range` is 0"));
        }
        let count = if (start < end) == (step > 0) {
            start.abs_diff(end).div_ceil(step.unsigned_abs())
        } else {
            0
        };
        self.progression(start, step, count, ty)
    }

    fn progression(&mut self, mut next: i64, step: i64, count: u64, ty: Type) -> Folded {
        let start = self.stack.len();
        for _ in 0..self.allow_length(count, "elements")? {
            let element = self.store.int(next);
            self.spend(if element.is_node() { 8 } else { 0 })?;
            self.stack.push(element);
            next = next.wrapping_add(step);
        }
        self.pop_list(ty, start).map(Some)
    }

    pub(super) fn fold_splat(&mut self, element: Value, count: Value) -> Folded {
        let Some(count) = self.store.as_int(count).filter(|_| !element.is_unset()) else {
            return Ok(None);
        };
        if count < 0 {
            return Err(Fault::unplaced(format!(
                "`!listsplat` has the negative count {count}"
            )));
        }
        let (start, count) = (
            self.stack.len(),
            self.allow_length(count as u64, "elements")?,
        );
        self.stack.resize(start + count, element);
        self.pop_list_of(self.store.type_of(element), start)
            .map(Some)
    }

    pub(super) fn fold_remove(&mut self, list: Value, unwanted: Value) -> Folded {
        let store = &self.store;
        let (Some(elements), Some(unwanted)) = (store.elements(list), store.elements(unwanted))
        else {
            return Ok(None);
        };
        let (start, work) = (self.stack.len(), elements.len() + unwanted.len());
        let unwanted: FxHashSet<_> = unwanted
            .iter()
            .filter_map(|&value| identity(store, value))
            .collect();
        let is_kept = |element: &Value| {
            identity(store, *element).is_none_or(|element| !unwanted.contains(&element))
        };
        self.stack.extend(elements.iter().copied().filter(is_kept));
        self.spend(work * 2)?;
        self.pop_list(self.store.heap.ty(list), start).map(Some)
    }
}
