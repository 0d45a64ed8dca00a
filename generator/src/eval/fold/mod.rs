//! The operators whose results follow from their operands alone, as plain functions.

mod dag;
mod list;
mod number;
mod pattern;
mod string;

pub(super) use list::element;
pub(super) use number::quick_result;
pub(super) use string::{compile_pattern, matches};

use super::Outcome;
use super::build::Builder;
use crate::diagnostic::Fault;
use crate::store::{Op, Store, Type, Value};

/// The result, unless the operands do not give one yet.
pub(super) type Folded = Outcome<Option<Value>>;

/// `ty` is the type of the result. Operands that the operator does not have are `?`.
#[inline]
pub(super) fn operator(build: &mut Builder, op: Op, ty: Type, [a, b, c]: [Value; 3]) -> Folded {
    use Op::*;
    let store = &mut build.store;
    match op {
        Eq | Ne | Lt | Le | Gt | Ge => Ok(number::compare(build, op, a, b)),
        Add | Sub | Mul | Div | And | Or | Xor | Shl | Sra | Srl => {
            number::fold_arithmetic(build, op, a, b)
        }
        Not => Ok(store.to_int(a).map(|number| truth(number == 0))),
        LogTwo => number::fold_logarithm(build, a),
        If => Ok(store.to_int(a).map(|test| if test != 0 { b } else { c })),
        Initialized => Ok((!a.is_open()).then(|| truth(!a.is_unset()))),
        Size => Ok(size(store, a).map(|size| store.int(size as i64))),
        Empty => Ok(size(store, a).map(|size| truth(size == 0))),

        StrConcat | ListConcat => list::fold_concatenation(build, op, a, b),
        Interleave => string::fold_interleave(build, a, b),
        Subst => string::fold_subst(build, a, b, c, ty),
        Substr => string::fold_substr(build, a, b, c),
        Find => string::fold_find(build, a, b, c),
        ToLower | ToUpper => string::fold_case(build, op, a),
        Match => string::fold_match(build, a, b),
        Repr => string::fold_repr(build, a),

        Head | Tail => list::fold_end(build, op, a),
        Element => Ok(list::element(build, a, b)),
        Slice => list::fold_slice(build, a, b),
        Interval => list::fold_interval(build, a, b, ty),
        Range => list::fold_range(build, a, b, c, ty),
        ListSplat => list::fold_splat(build, a, b),
        ListRemove => list::fold_remove(build, a, b),
        ListFlatten => list::fold_flatten(build, a),

        MakeDag => dag::fold_dag(build, a, b, c),
        Con => dag::fold_con(build, a, b),
        GetDagOp | GetDagOpName | GetDagArg | GetDagName => dag::fold_dag_part(build, op, a, b, ty),
        SetDagOp | SetDagOpName | SetDagArg | SetDagName => {
            dag::fold_dag_update(build, op, a, b, c)
        }

        Field | Cast | IsA | Exists | Instances | Foreach | Filter | Sort | Foldl | LargeInt
        | Bits | List | Dag | Variable | AnonymousName | Instance | BitOf | Cond => Ok(None),
    }
}

fn size(store: &Store, value: Value) -> Option<usize> {
    let arguments = || store.dag_items(value).map(|items| items.len() - 1);
    (store.elements(value).map(<[_]>::len))
        .or_else(|| store.bytes(value).map(<[_]>::len))
        .or_else(arguments)
}

/// The result of a test whose type is `int`.
pub(super) fn truth(holds: bool) -> Value {
    Value::small(holds.into())
}

/// Applies a `!cond` whose tests and results are on the stack from `start`.
pub(super) fn pop_cond(
    build: &mut Builder,
    ty: Type,
    start: usize,
    position: u32,
) -> Outcome<Value> {
    for place in (start..build.stack.len()).step_by(2) {
        match build.store.to_int(build.stack[place]) {
            Some(0) => {}
            Some(_) => {
                let result = build.stack[place + 1];
                build.stack.truncate(start);
                return match build.convert(result, ty)? {
                    Some(converted) => Ok(converted),
                    None => build.node(Op::Cast, ty, &[result], position),
                };
            }
            None => return build.pop_node(Op::Cond, ty, start, position),
        }
    }
    let cond = build.pop_node(Op::Cond, ty, start, position)?;
    Err(Fault::unplaced(format!(
        "no condition is true in {}",
        build.store.show(cond)
    ))
    .or_at_position(position))
}
