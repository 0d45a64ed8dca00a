//! What each operator computes. An operator whose operands are not known yet stays a node.

mod dag;
mod iteration;
mod list;
mod number;
mod pattern;
mod record;
mod string;

pub(super) use number::{quick_result, short_circuit};
pub(super) use pattern::Pattern;

use super::pass::Current;
use super::store::{Op, Type, Value};
use super::{Evaluator, Outcome};
use crate::diagnostic::Fault;

/// Where and when an operator is applied.
#[derive(Clone, Copy)]
pub(super) struct Site {
    pub(super) position: u32,
    pub(super) current: Current,
    pub(super) is_final: bool,
}

/// The result, unless the operands do not give one yet.
type Folded = Outcome<Option<Value>>;

impl Evaluator {
    /// `ty` is the type of the result.
    #[inline]
    pub(super) fn apply(
        &mut self,
        op: Op,
        ty: Type,
        operands: &[Value],
        site: Site,
    ) -> Outcome<Value> {
        match self.fold(op, ty, operands, site) {
            Ok(Some(result)) => Ok(result),
            Ok(None) => {
                // A more special record may declare the field with another type.
                let own_type = (op == Op::Field)
                    .then(|| self.accessed_type(operands[0], operands[1]))
                    .flatten();
                self.node(op, own_type.unwrap_or(ty), operands, site.position)
            }
            Err(fault) => Err(fault),
        }
        .map_err(|fault| fault.or_at_position(site.position))
    }

    #[inline]
    fn fold(&mut self, op: Op, ty: Type, operands: &[Value], site: Site) -> Folded {
        let operand = |index: usize| operands.get(index).copied().unwrap_or_default();
        let (a, b, c) = (operand(0), operand(1), operand(2));
        match op {
            Op::Field => self.fold_field(a, b, site),
            Op::Cast => self.fold_cast(a, ty, site),
            Op::Eq | Op::Ne | Op::Lt | Op::Le | Op::Gt | Op::Ge => Ok(self.compare(op, a, b)),
            Op::Add
            | Op::Sub
            | Op::Mul
            | Op::Div
            | Op::And
            | Op::Or
            | Op::Xor
            | Op::Shl
            | Op::Sra
            | Op::Srl => self.fold_arithmetic(op, a, b),
            Op::Not => Ok(self.store.to_int(a).map(|number| truth(number == 0))),
            Op::LogTwo => self.fold_logarithm(a),
            Op::If => Ok(self
                .store
                .to_int(a)
                .map(|number| if number != 0 { b } else { c })),
            Op::Initialized => Ok((!a.is_open()).then(|| truth(!a.is_unset()))),
            Op::Size => Ok(self.size(a).map(|size| self.store.int(size as i64))),
            Op::Empty => Ok(self.size(a).map(|size| truth(size == 0))),

            Op::IsA => Ok(self.is_of_type(a, Type(b.payload())).map(truth)),
            Op::Exists => Ok(self.exists(a, Type(b.payload()), site).map(truth)),
            Op::Instances => self.fold_instances(a, ty, site),

            Op::StrConcat | Op::ListConcat => self.fold_concatenation(op, a, b),
            Op::Interleave => self.fold_interleave(a, b),
            Op::Subst => self.fold_subst(a, b, c, ty),
            Op::Substr => self.fold_substr(a, b, c),
            Op::Find => self.fold_find(a, b, c),
            Op::ToLower | Op::ToUpper => self.fold_case(op, a),
            Op::Match => self.fold_match(a, b),
            Op::Repr => self.fold_repr(a),

            Op::Head | Op::Tail => self.fold_end(op, a),
            Op::Element => Ok(self.element(a, b)),
            Op::Slice => self.fold_slice(a, b),
            Op::Interval => self.fold_interval(a, b, ty),
            Op::Range => self.fold_range(a, b, c, ty),
            Op::ListSplat => self.fold_splat(a, b),
            Op::ListRemove => self.fold_remove(a, b),
            Op::ListFlatten => self.fold_flatten(a),

            Op::Foreach => self.fold_foreach(a, b, c, ty, site),
            Op::Filter => self.fold_filter(a, b, c, ty, site),
            Op::Sort => self.fold_sort(a, b, c, ty, site),
            Op::Foldl => self.fold_foldl(a, b, [c, operand(3)], operand(4), site),

            Op::MakeDag => self.fold_dag(a, b, c),
            Op::Con => self.fold_con(a, b),
            Op::GetDagOp | Op::GetDagOpName | Op::GetDagArg | Op::GetDagName => {
                self.fold_dag_part(op, a, b, ty)
            }
            Op::SetDagOp | Op::SetDagOpName | Op::SetDagArg | Op::SetDagName => {
                self.fold_dag_update(op, a, b, c)
            }

            Op::LargeInt
            | Op::Bits
            | Op::List
            | Op::Dag
            | Op::Variable
            | Op::AnonymousName
            | Op::Instance
            | Op::BitOf
            | Op::Cond => Ok(None),
        }
    }

    fn size(&self, value: Value) -> Option<usize> {
        let store = &self.store;
        let arguments = || store.dag_items(value).map(|items| items.len() - 1);
        store
            .elements(value)
            .map(<[_]>::len)
            .or_else(|| store.bytes(value).map(<[_]>::len))
            .or_else(arguments)
    }

    /// Applies a `!cond` whose tests and results are on the stack from `start`.
    pub(super) fn pop_cond(&mut self, ty: Type, start: usize, position: u32) -> Outcome<Value> {
        for place in (start..self.stack.len()).step_by(2) {
            match self.store.to_int(self.stack[place]) {
                Some(0) => {}
                Some(_) => {
                    let result = self.stack[place + 1];
                    self.stack.truncate(start);
                    return match self.convert(result, ty)? {
                        Some(converted) => Ok(converted),
                        None => self.node(Op::Cast, ty, &[result], position),
                    };
                }
                None => return self.pop_node(Op::Cond, ty, start, position),
            }
        }
        let cond = self.pop_node(Op::Cond, ty, start, position)?;
        Err(
            Fault::unplaced(format!("no condition is true in {}", self.store.show(cond)))
                .or_at_position(position),
        )
    }
}

/// The result of a test whose type is `int`.
fn truth(holds: bool) -> Value {
    Value::small(holds.into())
}
