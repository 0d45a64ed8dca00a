//! Makes a plain call to an intrinsic, and calls that differ from it in a type or in values.
//!
//! The spec's own rules supply the edges to try. The fixed lists here find a rule that it lacks.

use std::collections::BTreeSet;

use anyhow::{Context, Result};
use tdgen_nvptx::intrinsics::{
    Attribute, Constraint, Intrinsic, Position, Scalar, Type, TypeKind, TypePattern, Value,
    ValueSet,
};

use super::call::Call;

const FOR_ANY_INTEGER: [i128; 3] = [0, 33, -1];
const FOR_AN_IMMEDIATE: [i128; 9] = [1, 2, 3, 8, 16, 128, 4096, 65535, 1 << 32];
/// Operands with at most this many values are modes, which are tried in every combination.
const MOST_MODES: i64 = 4;

/// Its overloads and immediates are the first that the spec admits, and the rest is variable.
pub(super) fn plain(intrinsic: Intrinsic) -> Result<Call> {
    let choices = overload_choices(intrinsic);
    let admitted =
        |overloads: &&Vec<Type>| intrinsic.instantiate(overloads.iter().copied()).is_ok();
    let overloads = (choices.iter().find(admitted).cloned())
        .with_context(|| format!("{} admits none of the types tried", intrinsic.name()))?;
    let value = |operand| {
        if intrinsic
            .rules()
            .any(|rule| rule.constraint == Constraint::Constant(operand))
        {
            Value::OtherConstant
        } else if is_immediate(intrinsic, operand) {
            let first = value_sets(intrinsic, operand).find_map(|set| listed(set).first().copied());
            Value::Int(first.unwrap_or(0).into())
        } else {
            Value::Variable
        }
    };
    let values = (0..intrinsic.signature().operands().len())
        .map(value)
        .collect();
    Ok(Call {
        intrinsic,
        overloads,
        values,
    })
}

pub(super) fn other_overloads(plain: &Call) -> Vec<Call> {
    let choices = overload_choices(plain.intrinsic).into_iter();
    let others = choices.filter(|overloads| *overloads != plain.overloads);
    others
        .map(|overloads| Call {
            overloads,
            ..plain.clone()
        })
        .collect()
}

pub(super) fn other_values(plain: &Call) -> Vec<Call> {
    let mut calls = Vec::new();
    let mut modes = vec![plain.clone()];
    for (index, operand) in plain.parts().1.into_iter().enumerate() {
        calls.push(plain.with_value(index, Value::Variable));
        let Type::Scalar(Scalar::Int(bits)) = operand.ty else {
            continue;
        };
        let values = values_to_try(plain.intrinsic, index, bits);
        calls.extend(
            values
                .into_iter()
                .map(|value| plain.with_value(index, Value::Int(value))),
        );

        if let Some(ValueSet::Range { lower, upper }) = value_sets(plain.intrinsic, index).next()
            && upper - lower <= MOST_MODES
        {
            let with = |call: &Call, mode: i64| call.with_value(index, Value::Int(mode.into()));
            modes = (modes.iter())
                .flat_map(|call| (lower..upper).map(move |mode| with(call, mode)))
                .collect();
        }
    }
    // The combinations that change one operand are among the calls already.
    let changes = |call: &Call| {
        call.values
            .iter()
            .zip(&plain.values)
            .filter(|(a, b)| a != b)
            .count()
    };
    calls.retain(|call| changes(call) == 1);
    calls.extend(modes.into_iter().filter(|call| changes(call) > 1));
    calls
}

/// Types and immediates select an instruction. A constant in place of a register does not.
pub(super) fn may_be_another_instruction(call: &Call, plain: &Call) -> bool {
    let differs = |operand: &usize| call.values[*operand] != plain.values[*operand];
    call.overloads != plain.overloads
        || (0..call.values.len())
            .filter(differs)
            .any(|operand| is_immediate(call.intrinsic, operand))
}

/// Each is read as signed, so that no two have the same bits.
fn values_to_try(intrinsic: Intrinsic, operand: usize, bits: u32) -> BTreeSet<i128> {
    let mut values = FOR_ANY_INTEGER.to_vec();
    if is_immediate(intrinsic, operand) {
        values.extend(FOR_AN_IMMEDIATE);
    }
    for edge in value_sets(intrinsic, operand).flat_map(listed) {
        // The one number that no half-open range of a spec can hold.
        if edge != i64::MAX {
            values.extend([-1, 0, 1].map(|step| i128::from(edge) + step));
        }
    }
    let unused = 128 - bits;
    values
        .into_iter()
        .map(|value| value << unused >> unused)
        .collect()
}

fn is_immediate(intrinsic: Intrinsic, operand: usize) -> bool {
    let mut attributes = intrinsic.attributes(Position::Operand(operand));
    attributes.any(|attribute| attribute == Attribute::Immediate)
}

fn value_sets(intrinsic: Intrinsic, operand: usize) -> impl Iterator<Item = ValueSet<'static>> {
    let constraints =
        (intrinsic.rules()).flat_map(|rule| rule.premises.iter().copied().chain([rule.constraint]));
    constraints.filter_map(move |constraint| match constraint {
        Constraint::Value(at, set) if at == operand => Some(set),
        _ => None,
    })
}

/// The numbers that a set is made from, of which the first is in it unless it lists exclusions.
fn listed(set: ValueSet) -> Vec<i64> {
    match set {
        ValueSet::Range { lower, upper } => vec![lower, upper],
        ValueSet::Ranges(ranges) => ranges
            .iter()
            .flat_map(|&(lower, upper)| [lower, upper])
            .collect(),
        ValueSet::OneOf(values) | ValueSet::NoneOf(values) => values.to_vec(),
        ValueSet::Named(values) => values.iter().map(|&(_, value)| value).collect(),
        ValueSet::MultipleOf(factor) => [3, 4].map(|times| factor.cast_signed() * times).to_vec(),
        _ => Vec::new(),
    }
}

/// Every combination of the types that are tried for each overload.
fn overload_choices(intrinsic: Intrinsic) -> Vec<Vec<Type<'static>>> {
    let signature = intrinsic.signature();
    let mut choices = vec![Vec::new()];
    for pattern in signature.results().chain(signature.operands()) {
        if let TypePattern::Any(kind) = pattern {
            let extend = |choice: &Vec<Type<'static>>| {
                let types = types_to_try(kind).into_iter();
                types
                    .map(|ty| [choice.as_slice(), &[ty]].concat())
                    .collect::<Vec<_>>()
            };
            choices = choices.iter().flat_map(extend).collect();
        }
    }
    choices
}

fn types_to_try(kind: TypeKind) -> Vec<Type<'static>> {
    let with_vectors = |elements: [Scalar; 4]| {
        let vectors = [2, 4, 8].map(|lanes| elements.map(|element| Type::Vector(lanes, element)));
        [&elements.map(Type::Scalar), vectors.as_flattened()].concat()
    };
    match kind {
        TypeKind::Int => [
            with_vectors([32, 64, 16, 8].map(Scalar::Int)),
            vec![Type::int(128)],
        ]
        .concat(),
        TypeKind::Float => with_vectors([Scalar::F32, Scalar::F64, Scalar::F16, Scalar::BF16]),
        _ => [0, 1, 3, 4, 5, 6, 7, 101].map(Type::pointer).to_vec(),
    }
}
