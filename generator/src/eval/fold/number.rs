//! Arithmetic and comparison.

use std::cmp::Ordering;

use super::Folded;
use crate::diagnostic::Fault;
use crate::eval::build::Builder;
use crate::store::{Op, Value};

/// The result of the commonest operators on the commonest operands, which needs no look at the store.
#[inline(always)]
pub(in crate::eval) fn quick_result(op: Op, a: Value, b: Value) -> Option<Value> {
    let (Some(a), Some(b)) = (a.as_small_number(), b.as_small_number()) else {
        let are_interned =
            a.as_symbol().and(b.as_symbol()).is_some() || a.as_def().and(b.as_def()).is_some();
        return (are_interned && matches!(op, Op::Eq | Op::Ne))
            .then(|| Value::bit((a.payload() == b.payload()) == (op == Op::Eq)));
    };
    total_arithmetic(op, a, b).map_or_else(|| holds(op, a.cmp(&b)).map(Value::bit), Value::if_small)
}

/// The operators that cannot fail.
#[inline(always)]
fn total_arithmetic(op: Op, a: i64, b: i64) -> Option<i64> {
    Some(match op {
        Op::Add => a.wrapping_add(b),
        Op::Sub => a.wrapping_sub(b),
        Op::Mul => a.wrapping_mul(b),
        Op::And => a & b,
        Op::Or => a | b,
        Op::Xor => a ^ b,
        _ => return None,
    })
}

#[inline(always)]
fn holds(comparison: Op, order: Ordering) -> Option<bool> {
    Some(match comparison {
        Op::Eq => order.is_eq(),
        Op::Ne => order.is_ne(),
        Op::Lt => order.is_lt(),
        Op::Le => order.is_le(),
        Op::Gt => order.is_gt(),
        Op::Ge => order.is_ge(),
        _ => return None,
    })
}

pub(super) fn fold_arithmetic(build: &mut Builder, op: Op, a: Value, b: Value) -> Folded {
    let (Some(a), Some(b)) = (build.store.to_int(a), build.store.to_int(b)) else {
        return Ok(None);
    };
    if let Some(result) = total_arithmetic(op, a, b) {
        return Ok(Some(build.store.int(result)));
    }
    let result = match op {
        Op::Div if b == 0 => {
            return Err(Fault::unplaced(format!("`!div` divides {a} by zero")));
        }
        Op::Div => a
            .checked_div(b)
            .ok_or_else(|| Fault::unplaced(format!("`!div` of {a} by {b} overflows")))?,
        _ if !(0..64).contains(&b) => {
            return Err(Fault::unplaced(format!(
                "`!{}` shifts by {b}, which is not from 0 to 63",
                op.name()
            )));
        }
        Op::Shl => a << b,
        Op::Sra => a >> b,
        _ => (a as u64 >> b) as i64,
    };
    Ok(Some(build.store.int(result)))
}

pub(super) fn fold_logarithm(build: &mut Builder, value: Value) -> Folded {
    let Some(number) = build.store.to_int(value) else {
        return Ok(None);
    };
    match number.checked_ilog2() {
        Some(logarithm) => Ok(Some(Value::small(logarithm))),
        None => Err(Fault::unplaced(format!(
            "`!logtwo` needs a positive number, found {number}"
        ))),
    }
}

#[inline]
pub(super) fn compare(build: &Builder, op: Op, a: Value, b: Value) -> Option<Value> {
    let store = &build.store;
    quick_result(op, a, b).or_else(|| {
        let order = match store.to_int(a) {
            Some(number) => number.cmp(&store.to_int(b)?),
            None => store.bytes(a)?.cmp(store.bytes(b)?),
        };
        holds(op, order).map(Value::bit)
    })
}
