//! Reads the classes of `tdgen/IntrinsicRules.td`.

use bumpalo::Bump;
use rustc_hash::FxHashMap;
use tdgen_runtime::format1::intrinsics::rule;
use tdgen_runtime::intrinsics::{
    Constraint, Position, Relation, Rule, Scalar, Type, TypeKind, TypePattern, ValueSet,
};

use super::signature::{Signature, check_range, check_value};
use super::types::{Entry, TypeReader};
use super::{Fault, fault};
use crate::model::targets::{Targets, TooLarge};
use crate::records::Record;

/// Also ends a `Whenever` that contains itself.
const MAX_PREMISES: usize = 32;

/// Reads rules for one signature.
pub(super) struct RuleReader<'r, 'a> {
    pub(super) signature: &'r Signature<'a>,
    pub(super) types: &'r mut TypeReader<'a>,
    pub(super) targets: &'r Targets<'a>,
    pub(super) enums: &'r FxHashMap<Record<'a>, &'a [(&'a str, i64)]>,
    pub(super) arena: &'a Bump,
}

impl<'a> RuleReader<'_, 'a> {
    pub(super) fn rule(&mut self, mut record: Record<'a>) -> Result<Rule<'a>, Fault> {
        let mut premises = Vec::new();
        let mut reason: &str = record.get("Reason")?;
        while record.is_a("Whenever") {
            let premise: Record = record.get("Premise")?;
            if premise.is_a("Whenever") || premise.is_a("AvailableOn") {
                return fault!("a premise must be a rule about operands or overloads");
            }
            if premises.len() == MAX_PREMISES {
                return fault!("a rule can have at most {MAX_PREMISES} premises");
            }
            premises.push(self.constraint(premise)?);
            record = record.get("Rule")?;
            if reason.is_empty() {
                reason = record.get("Reason")?;
            }
        }
        Ok(rule(
            self.arena.alloc_slice_copy(&premises),
            self.constraint(record)?,
            reason,
        ))
    }

    fn constraint(&mut self, record: Record<'a>) -> Result<Constraint<'a>, Fault> {
        Ok(if record.is_a("OperandValueRule") {
            let (operand, width) = self.integer_operand(record, "ArgNo")?;
            let named = |names| self.enums.get(&names).copied();
            Constraint::Value(operand, values(record, width, named, self.arena)?)
        } else if record.is_a("OperandPairRule") {
            let (left, _) = self.integer_operand(record, "LeftArgNo")?;
            let (right, _) = self.integer_operand(record, "RightArgNo")?;
            if left == right {
                return fault!("it relates operand #{left} to itself");
            }
            Constraint::Pair(left, relation(record)?, right)
        } else if record.is_a("OverloadIn") {
            let (overload, types) = self.overload_types(record)?;
            Constraint::Overload(overload, types)
        } else if record.is_a("OverloadNotIn") {
            let (overload, types) = self.overload_types(record)?;
            Constraint::OverloadNot(overload, types)
        } else if record.is_a("OverloadWidthRule") {
            let (overload, kind) = self.signature.overload(record.get("Overload")?)?;
            if kind == TypeKind::Pointer {
                return fault!("overload #{overload} is {kind}, which has no width");
            }
            let named = |names| self.enums.get(&names).copied();
            Constraint::Width(
                overload,
                values(record.get("Widths")?, None, named, self.arena)?,
            )
        } else if record.is_a("ConstantOperand") {
            Constraint::Constant(self.signature.operand(record.get("ArgNo")?)?)
        } else if record.is_a("AvailableOn") {
            Constraint::Target(self.targets.requirement(record.get("Targets")?, record)?)
        } else {
            return unknown_rule();
        })
    }

    fn integer_operand(&self, record: Record, field: &str) -> Result<(usize, Option<u32>), Fault> {
        let operand = self.signature.operand(record.get(field)?)?;
        Ok((
            operand,
            self.signature
                .integer_width(Position::Operand(operand), false)?,
        ))
    }

    fn overload_types(
        &mut self,
        record: Record<'a>,
    ) -> Result<(usize, &'a [TypePattern<'a>]), Fault> {
        let number = record.get("Overload")?;
        let (overload, kind) = self.signature.overload(number)?;
        let mut types = Vec::new();
        for ty in record.get::<Vec<Record>>("Types")? {
            let (pattern, is_possible) = match self.types.entry(ty)? {
                Entry::Pattern(pattern @ TypePattern::Fixed(ty)) => (pattern, kind.contains(ty)),
                Entry::Pattern(pattern @ TypePattern::Any(other)) => {
                    (pattern, overlap(kind, other))
                }
                _ => {
                    return fault!(
                        "it can only list fixed types and kinds such as `llvm_anyint_ty`"
                    );
                }
            };
            if !is_possible {
                return fault!("overload #{number} is {kind}, so it is never `{pattern}`");
            }
            types.push(pattern);
        }
        if types.is_empty() {
            return fault!("the list of types is empty");
        }
        Ok((overload, self.arena.alloc_slice_copy(&types)))
    }
}

fn unknown_rule<T>() -> Result<T, Fault> {
    fault!("a rule must derive from one of the concrete classes of \"tdgen/IntrinsicRules.td\"")
}

fn overlap(a: TypeKind, b: TypeKind) -> bool {
    let types = [Scalar::Int(1), Scalar::F32, Scalar::Pointer(0)]
        .map(|element| [Type::Scalar(element), Type::Vector(2, element)]);
    (types.as_flattened().iter()).any(|&ty| a.contains(ty) && b.contains(ty))
}

pub(super) fn values<'a>(
    record: Record<'a>,
    width: Option<u32>,
    named: impl FnOnce(Record<'a>) -> Option<&'a [(&'a str, i64)]>,
    arena: &'a Bump,
) -> Result<ValueSet<'a>, Fault> {
    let listed = || {
        let values: Vec<i64> = record.get("Values")?;
        if values.is_empty() {
            return fault!("the list of values is empty");
        }
        values
            .iter()
            .try_for_each(|&value| check_value(value, width))?;
        Ok(&*arena.alloc_slice_copy(&values))
    };
    Ok(if record.is_a("MultipleOf") {
        let factor: i64 = record.get("Factor")?;
        if factor <= 0 {
            return fault!("the factor {factor} is not positive");
        }
        check_value(factor, width)?;
        ValueSet::MultipleOf(factor.unsigned_abs())
    } else if record.is_a("PowerOfTwo") {
        ValueSet::PowerOfTwo
    } else if record.is_a("ValueIn") {
        ValueSet::OneOf(listed()?)
    } else if record.is_a("ValueNotIn") {
        ValueSet::NoneOf(listed()?)
    } else if record.is_a("ValueInRanges") {
        match *ranges(record, width)?.as_slice() {
            [] => return fault!("the list of ranges is empty"),
            [(lower, upper)] => ValueSet::Range { lower, upper },
            ref ranges => ValueSet::Ranges(arena.alloc_slice_copy(ranges)),
        }
    } else if record.is_a("NamedValues") {
        let Some(values) = named(record.get("Names")?) else {
            return fault!("its `ImmEnum` is not valid");
        };
        values
            .iter()
            .try_for_each(|&(_, value)| check_value(value, width))?;
        ValueSet::Named(values)
    } else {
        return unknown_rule();
    })
}

fn ranges(record: Record, width: Option<u32>) -> Result<Vec<(i64, i64)>, Fault> {
    let range = |bounds: Vec<i64>| match *bounds.as_slice() {
        [lower, upper] => check_range(lower, upper, width).map(|()| (lower, upper)),
        _ => fault!("{bounds:?} is not a range; write `[lower, upper]`"),
    };
    record
        .get::<Vec<Vec<i64>>>("Ranges")?
        .into_iter()
        .map(range)
        .collect()
}

fn relation(record: Record) -> Result<Relation, Fault> {
    if record.is_a("SumAtMost") {
        return Ok(Relation::SumAtMost(record.get("Limit")?));
    } else if !record.is_a("ValuesCompare") {
        return unknown_rule();
    }
    Ok(match record.get("Relation")? {
        "<" => Relation::Less,
        "<=" => Relation::LessOrEqual,
        "==" => Relation::Equal,
        "!=" => Relation::NotEqual,
        ">=" => Relation::GreaterOrEqual,
        ">" => Relation::Greater,
        other => return fault!("{other:?} is not one of <, <=, ==, !=, >= and >"),
    })
}

/// Moves the rules about targets to the end, so that a call that is wrong anywhere says that first,
/// and makes each state all that a call needs, so that one error is enough to find a target.
pub(super) fn arrange<'a>(
    rules: Vec<Rule<'a>>,
    targets: &Targets<'a>,
    arena: &'a Bump,
) -> Result<Vec<Rule<'a>>, TooLarge> {
    let (mut arranged, mut always, mut sometimes, mut reasons) = (vec![], vec![], vec![], vec![]);
    for rule in rules {
        match rule.constraint {
            Constraint::Target(requirement) if rule.premises.is_empty() => {
                always.push(requirement);
                reasons.extend(Some(rule.reason).filter(|reason| !reason.is_empty()));
            }
            Constraint::Target(requirement) => sometimes.push((rule, requirement)),
            _ => arranged.push(rule),
        }
    }
    let base = match *always.as_slice() {
        [] => None,
        [requirement] => Some(requirement),
        _ => Some(targets.all_of(always)?),
    };
    for (conditional, requirement) in sometimes {
        let both = base.map_or(Ok(requirement), |base| targets.all_of([base, requirement]))?;
        if Some(both) != base {
            arranged.push(rule(
                conditional.premises,
                Constraint::Target(both),
                conditional.reason,
            ));
        }
    }
    arranged.extend(base.map(|base| {
        rule(
            &[],
            Constraint::Target(base),
            arena.alloc_str(&reasons.join("; ")),
        )
    }));
    Ok(arranged)
}
