//! The operators on dags.

use super::Folded;
use crate::diagnostic::Fault;
use crate::eval::Outcome;
use crate::eval::build::Builder;
use crate::store::{Op, Type, Value};

pub(super) fn fold_dag(
    build: &mut Builder,
    operator: Value,
    arguments: Value,
    names: Value,
) -> Folded {
    let (arguments, names) = match (build.store.elements(arguments), build.store.elements(names)) {
        (Some(arguments), Some(names)) if arguments.len() == names.len() => (arguments, names),
        (Some(arguments), None) if names.is_unset() => (arguments, &[][..]),
        (None, Some(names)) if arguments.is_unset() => (&[][..], names),
        _ => return Ok(None),
    };
    let (start, count) = (build.stack.len(), arguments.len().max(names.len()));
    if !names
        .iter()
        .all(|name| name.is_unset() || name.as_symbol().is_some())
    {
        return build.spend(count / 4).map(|()| None);
    }
    build.stack.extend([operator, Value::UNSET]);
    for index in 0..count {
        build
            .stack
            .extend([arguments, names].map(|list| list.get(index).copied().unwrap_or_default()));
    }
    build.pop_dag(start).map(Some)
}

pub(super) fn fold_con(build: &mut Builder, a: Value, b: Value) -> Folded {
    let (Some([head_a, rest_a @ ..]), Some([head_b, rest_b @ ..])) =
        (build.store.dag_items(a), build.store.dag_items(b))
    else {
        return Ok(None);
    };
    let operators = [head_a[0], head_b[0]];
    if !operators
        .iter()
        .all(|operator| operator.is_unset() || operator.as_def().is_some())
    {
        return Ok(None);
    }
    if operators[0] != operators[1] && !operators.contains(&Value::UNSET) {
        let [a, b] = operators.map(|operator| build.store.show(operator));
        return Err(Fault::unplaced(format!(
            "`!con` joins dags with the different operators {a} and {b}"
        )));
    }
    let start = build.stack.len();
    build.stack.extend([0, 1].map(|part| {
        if head_a[part].is_unset() {
            head_b[part]
        } else {
            head_a[part]
        }
    }));
    build.stack.extend_from_slice(rest_a.as_flattened());
    build.stack.extend_from_slice(rest_b.as_flattened());
    build.pop_dag(start).map(Some)
}

/// The index among the items of `dag` of the argument that a number or a name selects.
fn find_argument(build: &mut Builder, op: Op, dag: Value, key: Value) -> Outcome<Option<usize>> {
    let store = &build.store;
    let arguments = &store.dag_items(dag).unwrap_or_default()[1..];
    let found = match (store.as_int(key), key.as_symbol()) {
        (Some(index), _) => usize::try_from(index)
            .ok()
            .filter(|&index| index < arguments.len()),
        (_, Some(name)) if op != Op::GetDagName => arguments
            .iter()
            .position(|item| item[1].as_symbol() == Some(name)),
        _ => return Ok(None),
    };
    let Some(index) = found else {
        let message = format!(
            "`!{}` finds no argument {} in {}",
            op.name(),
            store.show(key),
            store.show(dag)
        );
        return Err(Fault::unplaced(message));
    };
    build.spend(if key.as_symbol().is_some() {
        index / 4
    } else {
        0
    })?;
    Ok(Some(index + 1))
}

pub(super) fn fold_dag_part(
    build: &mut Builder,
    op: Op,
    dag: Value,
    key: Value,
    ty: Type,
) -> Folded {
    let Some(&[[operator, name], ..]) = build.store.dag_items(dag) else {
        return Ok(None);
    };
    match op {
        Op::GetDagOpName => Ok(Some(name)),
        Op::GetDagOp
            if operator.is_unset() || build.store.is_a(build.store.type_of(operator), ty) =>
        {
            Ok(Some(operator))
        }
        Op::GetDagOp => {
            let (expected, found) = (build.store.show_type(ty), build.store.show_typed(operator));
            Err(Fault::unplaced(format!(
                "`!getdagop` expected {expected}, found {found}"
            )))
        }
        _ => Ok(find_argument(build, op, dag, key)?.map(|index| {
            let part = build
                .store
                .heap
                .child(dag, 2 * index + usize::from(op == Op::GetDagName));
            if build.store.converts(build.store.type_of(part), ty) {
                part
            } else {
                Value::UNSET
            }
        })),
    }
}

pub(super) fn fold_dag_update(
    build: &mut Builder,
    op: Op,
    dag: Value,
    second: Value,
    third: Value,
) -> Folded {
    let Some(&[[operator, _], ..]) = build.store.dag_items(dag) else {
        return Ok(None);
    };
    let (index, item) = match op {
        // The operator's name is dropped, as in LLVM (`dag_operators`).
        Op::SetDagOp if second.as_def().is_some() => (0, [second, Value::UNSET]),
        Op::SetDagOpName if second.as_symbol().is_some() => (0, [operator, second]),
        Op::SetDagOp | Op::SetDagOpName => return Ok(None),
        _ => {
            let Some(index) = find_argument(build, op, dag, second)? else {
                return Ok(None);
            };
            let [value, name] = [0, 1].map(|part| build.store.heap.child(dag, 2 * index + part));
            let new_name = if third.as_symbol().is_some() {
                third
            } else {
                Value::UNSET
            };
            (
                index,
                if op == Op::SetDagArg {
                    [third, name]
                } else {
                    [value, new_name]
                },
            )
        }
    };
    let start = build.stack.len();
    build
        .stack
        .extend_from_slice(build.store.heap.children(dag));
    build.stack[start + 2 * index..][..2].copy_from_slice(&item);
    build.pop_dag(start).map(Some)
}
