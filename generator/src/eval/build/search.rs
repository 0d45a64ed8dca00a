//! Questions about all the parts of a value.

use super::Builder;
use crate::eval::Outcome;
use crate::store::{Kind, Op, Value};

/// Whether a `?` among the children makes the node incomplete as well, as in LLVM (`defaults`).
fn passes_on_gaps(op: Op) -> bool {
    use Op::*;
    matches!(
        op,
        Bits | List
            | Cond
            | If
            | Foreach
            | Filter
            | Sort
            | Subst
            | Substr
            | Find
            | Range
            | MakeDag
            | SetDagArg
            | SetDagName
    )
}

impl Builder {
    /// Whether the value may serve as the default of a template parameter.
    pub(in crate::eval) fn is_complete(&mut self, value: Value) -> Outcome<bool> {
        let mut pending = vec![value];
        while let Some(value) = pending.pop() {
            self.spend(1)?;
            match self.store.kind(value) {
                Kind::Unset | Kind::Node(Op::Foldl | Op::IsA | Op::Exists | Op::Instances) => {
                    return Ok(false);
                }
                Kind::Node(op) if passes_on_gaps(op) => {
                    pending.extend(self.store.heap.children(value))
                }
                _ => {}
            }
        }
        Ok(true)
    }

    /// Whether `value` has a variable with the name of `variable`, bound in it or not.
    pub(in crate::eval) fn mentions(&mut self, value: Value, variable: Value) -> Outcome<bool> {
        let head = self.store.heap.head(variable);
        let (mask, name) = (head.mask(), head.variable().name);
        let mut pending = vec![value];
        while let Some(part) = pending.pop() {
            self.spend(1)?;
            let heap = &self.store.heap;
            if heap.is_variable_named(part, name) {
                return Ok(true);
            }
            if heap.mask(part).meets(mask) {
                pending.extend(heap.children(part));
            }
        }
        Ok(false)
    }
}
