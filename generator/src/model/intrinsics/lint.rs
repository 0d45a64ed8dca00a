//! Finds what an intrinsic says that its author cannot have meant.

use indexmap::{IndexMap, IndexSet};
use rustc_hash::FxBuildHasher;
use tdgen_runtime::intrinsics::{Attribute, Constraint, Position, Rule, ValueSet};
use tdgen_runtime::targets::Requirement;

/// Sets that list more numbers than this are taken to be satisfiable.
const MOST_NUMBERS: usize = 300;

/// The message and the help of each warning.
pub(super) fn warnings(
    attributes: &IndexSet<(Position, Attribute), FxBuildHasher>,
    rules: &[Rule],
) -> Vec<(String, &'static str)> {
    let mut warnings = Vec::new();
    let mut demands = IndexMap::<usize, Vec<ValueSet>, FxBuildHasher>::default();
    for rule in rules.iter().filter(|rule| rule.premises.is_empty()) {
        match rule.constraint {
            Constraint::Value(operand, set) => demands.entry(operand).or_default().push(set),
            Constraint::Target(Requirement::NEVER) if rule.reason.is_empty() => warnings.push((
                "no target has it".to_owned(),
                "if that is meant, give its `AvailableOn` a reason",
            )),
            _ => {}
        }
    }
    for (operand, _) in demands.iter().filter(|(_, sets)| is_impossible(sets)) {
        warnings.push((
            format!("no value of operand #{operand} meets all its rules"),
            "every rule on an operand must hold; `Whenever` makes one depend on another operand",
        ));
    }
    for &premise in rules.iter().flat_map(|rule| rule.premises) {
        if let Constraint::Value(operand, set) = premise
            && let Some(sets) = demands
                .get(&operand)
                .filter(|sets| sets.len() < MOST_NUMBERS)
            && !is_impossible(sets)
            && is_impossible(&[&sets[..], &[set]].concat())
        {
            warnings.push((
                format!("the premise \"{premise}\" never holds"),
                "the other rules on that operand refuse all those values",
            ));
        }
    }

    let is_immediate = |at| attributes.contains(&(at, Attribute::Immediate));
    let promised = attributes.iter().find_map(|&entry| match entry {
        (at @ Position::Operand(_), Attribute::Range { .. }) if !is_immediate(at) => Some(at),
        _ => None,
    });
    let unbounded = attributes.iter().find_map(|&entry| match entry {
        (at @ Position::Operand(operand), Attribute::Immediate) => {
            (!demands.contains_key(&operand)).then_some(at)
        }
        _ => None,
    });
    if let (Some(promised), Some(unbounded)) = (promised, unbounded) {
        warnings.push((
            format!("{promised} has a `Range`, but it is {unbounded} that is an `ImmArg`"),
            "a `Range` is checked only on an `ImmArg`; elsewhere it is a promise to the optimiser",
        ));
    }
    warnings
}

/// Whether it is certain that no number is in all of `sets`.
fn is_impossible(sets: &[ValueSet]) -> bool {
    let (mut landmarks, mut step, mut exclusions) = (vec![0], 1u64, 0);
    for &set in sets {
        match set {
            ValueSet::Range { lower, upper } if lower < upper => landmarks.push(lower),
            ValueSet::Ranges(ranges) if ranges.iter().all(|range| range.0 < range.1) => {
                landmarks.extend(ranges.iter().map(|range| range.0));
            }
            ValueSet::OneOf(values) => landmarks.extend(values),
            ValueSet::Named(values) => landmarks.extend(values.iter().map(|named| named.1)),
            ValueSet::NoneOf(values) => exclusions += values.len(),
            ValueSet::MultipleOf(factor) => {
                let multiples = (1..=MOST_NUMBERS as u64).filter_map(|k| step.checked_mul(k));
                match multiples
                    .chain([factor])
                    .find(|n| n % factor == 0 && n % step == 0)
                {
                    Some(common) => step = common,
                    None => return false,
                }
            }
            ValueSet::PowerOfTwo => landmarks.extend((0..63).map(|bit| 1 << bit)),
            _ => return false,
        }
    }
    // A negative number is also a large one, at the operand's width.
    if (landmarks.len() + sets.len()) * (exclusions + 1) > MOST_NUMBERS
        || landmarks.iter().any(|&number| number < 0)
    {
        return false;
    }
    // The least number in all sets is one of the first multiples from a landmark on.
    let step = i128::from(step);
    let mut candidates = landmarks.iter().flat_map(|&landmark| {
        let first = (i128::from(landmark) + step - 1) / step;
        (first..).take(exclusions + 1).map(move |k| k * step)
    });
    !candidates.any(|number| sets.iter().all(|&set| has(set, number)))
}

fn has(set: ValueSet, number: i128) -> bool {
    let is_within = |lower: i64, upper: i64| (lower.into()..upper.into()).contains(&number);
    let is = |&value: &i64| number == value.into();
    match set {
        ValueSet::Range { lower, upper } => is_within(lower, upper),
        ValueSet::Ranges(ranges) => ranges.iter().any(|range| is_within(range.0, range.1)),
        ValueSet::OneOf(values) => values.iter().any(is),
        ValueSet::Named(values) => values.iter().any(|named| is(&named.1)),
        ValueSet::NoneOf(values) => !values.iter().any(is),
        ValueSet::PowerOfTwo => number.count_ones() == 1,
        // Each candidate is a multiple.
        _ => true,
    }
}
