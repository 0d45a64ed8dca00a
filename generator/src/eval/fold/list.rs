//! The operators on lists.

use rustc_hash::FxHashSet;

use super::Folded;
use crate::diagnostic::Fault;
use crate::eval::build::Builder;
use crate::store::{Op, Store, Type, Value};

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

pub(super) fn fold_concatenation(build: &mut Builder, op: Op, a: Value, b: Value) -> Folded {
    if !(build.is_joinable(op, a) && build.is_joinable(op, b)) {
        return Ok(None);
    }
    let start = build.stack.len();
    build.stack.extend([a, b]);
    build.pop_constant_end(op, start).map(Some)
}

pub(super) fn fold_flatten(build: &mut Builder, list: Value) -> Folded {
    let Some(elements) = build.store.elements(list) else {
        return Ok(None);
    };
    let types = &build.store.types;
    let element_type = types.element(build.store.heap.ty(list));
    let Some(inner) = element_type.filter(|&ty| types.element(ty).is_some()) else {
        return Ok(Some(list));
    };
    let (start, count) = (build.stack.len(), elements.len());
    if !elements
        .iter()
        .all(|&element| build.store.heap.is(element, Op::List))
    {
        return build.spend(count).map(|()| None);
    }
    build.stack.extend_from_slice(elements);
    build.spend(count)?;
    build.pop_joined_lists(inner, start).map(Some)
}

pub(super) fn fold_end(build: &mut Builder, op: Op, list: Value) -> Folded {
    match build.store.elements(list) {
        None => Ok(None),
        Some([]) => Err(Fault::unplaced(format!(
            "`!{}` of an empty list",
            op.name()
        ))),
        Some([head, ..]) if op == Op::Head => Ok(Some(*head)),
        Some([_, tail @ ..]) => {
            let start = build.stack.len();
            build.stack.extend_from_slice(tail);
            build.pop_list(build.store.heap.ty(list), start).map(Some)
        }
    }
}

/// An index out of range is no error yet: an `!if` may drop it (`index_out_of_range`).
#[inline]
pub(in crate::eval) fn element(build: &Builder, list: Value, index: Value) -> Option<Value> {
    build
        .store
        .elements(list)?
        .get(usize::try_from(build.store.as_int(index)?).ok()?)
        .copied()
}

pub(super) fn fold_slice(build: &mut Builder, list: Value, indices: Value) -> Folded {
    let Some(count) = build
        .store
        .elements(list)
        .and(build.store.elements(indices))
        .map(<[_]>::len)
    else {
        return Ok(None);
    };
    let start = build.stack.len();
    build.spend(count)?;
    for index in 0..count {
        let Some(element) = element(build, list, build.store.heap.child(indices, index)) else {
            build.stack.truncate(start);
            return Ok(None);
        };
        build.stack.push(element);
    }
    build.pop_list(build.store.heap.ty(list), start).map(Some)
}

pub(super) fn fold_interval(build: &mut Builder, first: Value, last: Value, ty: Type) -> Folded {
    let (Some(first), Some(last)) = (build.store.as_int(first), build.store.as_int(last)) else {
        return Ok(None);
    };
    let step = if first <= last { 1 } else { -1 };
    progression(
        build,
        first,
        step,
        first.abs_diff(last).saturating_add(1),
        ty,
    )
}

pub(super) fn fold_range(
    build: &mut Builder,
    start: Value,
    end: Value,
    step: Value,
    ty: Type,
) -> Folded {
    let [Some(start), Some(end), Some(step)] =
        [start, end, step].map(|value| build.store.as_int(value))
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
    progression(build, start, step, count, ty)
}

fn progression(build: &mut Builder, mut next: i64, step: i64, count: u64, ty: Type) -> Folded {
    let start = build.stack.len();
    for _ in 0..build.allow_length(count, "elements")? {
        let element = build.store.int(next);
        build.spend(if element.is_node() { 8 } else { 0 })?;
        build.stack.push(element);
        next = next.wrapping_add(step);
    }
    build.pop_list(ty, start).map(Some)
}

pub(super) fn fold_splat(build: &mut Builder, element: Value, count: Value) -> Folded {
    let Some(count) = build.store.as_int(count).filter(|_| !element.is_unset()) else {
        return Ok(None);
    };
    if count < 0 {
        return Err(Fault::unplaced(format!(
            "`!listsplat` has the negative count {count}"
        )));
    }
    let (start, count) = (
        build.stack.len(),
        build.allow_length(count as u64, "elements")?,
    );
    build.stack.resize(start + count, element);
    build
        .pop_list_of(build.store.type_of(element), start)
        .map(Some)
}

pub(super) fn fold_remove(build: &mut Builder, list: Value, unwanted: Value) -> Folded {
    let store = &build.store;
    let (Some(elements), Some(unwanted)) = (store.elements(list), store.elements(unwanted)) else {
        return Ok(None);
    };
    let (start, work) = (build.stack.len(), elements.len() + unwanted.len());
    let unwanted: FxHashSet<_> = unwanted
        .iter()
        .filter_map(|&value| identity(store, value))
        .collect();
    let is_kept = |element: &Value| {
        identity(store, *element).is_none_or(|element| !unwanted.contains(&element))
    };
    build.stack.extend(elements.iter().copied().filter(is_kept));
    build.spend(work * 2)?;
    build.pop_list(build.store.heap.ty(list), start).map(Some)
}
