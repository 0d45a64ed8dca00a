//! Checks a call against a descriptor: counts, then types, then immediates, then rules.

use super::descriptor::Descriptor;
use super::number::{Integer, Number};
use super::{
    Attribute, CallRequirement, Constraint, ExpectedType, Instance, Operand, Position, Rule,
    Scalar, Type, TypeKind, TypePattern, Value, ValueSet, VerifyError,
};
use crate::targets::Unmet;
use crate::targets::descriptor::TargetId;

impl<'a> Descriptor<'a> {
    /// Checks a call, and its availability if there is a `target`.
    pub fn verify(
        self,
        target: Option<TargetId>,
        results: impl Iterator<Item = Type<'a>> + Clone,
        operands: impl Iterator<Item = Operand<'a>> + Clone,
    ) -> Result<Instance<'a>, VerifyError<'a>> {
        let signature = self.signature();
        let results = separate(results, signature.results.len());
        let (expected, found) = (signature.results.len(), results.clone().count());
        let overloads_void =
            found == 0 && signature.results().eq([TypePattern::Any(TypeKind::Any)]);
        if found != expected && !overloads_void {
            return Err(VerifyError::ResultCount {
                intrinsic: self.name(),
                expected,
                found,
            });
        }
        let (expected, found) = (signature.operands.len(), operands.clone().count());
        // If one operand has a default, all those after it do.
        let lacks_one = found < expected && self.default_value(found).is_none();
        if lacks_one || (found > expected && !signature.variadic) {
            return Err(VerifyError::OperandCount {
                intrinsic: self.name(),
                expected,
                variadic: signature.variadic,
                found,
            });
        }

        // A type may follow from a later operand, so all overloads are gathered first.
        let mut instance = Instance::new(self, signature);
        let operand_types = operands.clone().map(|operand| operand.ty);
        let mut gather = |(pattern, ty): (TypePattern, _)| {
            if pattern.is_overload() {
                instance.push(ty);
            }
        };
        if overloads_void {
            gather((TypePattern::Any(TypeKind::Any), Type::Void));
        }
        signature
            .results()
            .zip(results.clone())
            .for_each(&mut gather);
        signature
            .operands()
            .zip(operand_types.clone())
            .for_each(gather);
        if !instance.overloads().is_empty() {
            check_overloads(&instance)?;
        }
        for (index, (pattern, found)) in signature.results().zip(results).enumerate() {
            check_type(&instance, Position::Result(index), pattern, found)?;
        }
        for (index, (pattern, found)) in signature.operands().zip(operand_types).enumerate() {
            check_type(&instance, Position::Operand(index), pattern, found)?;
        }

        let operand = |index| (operands.clone().nth(index)).or_else(|| self.default_operand(index));
        let call = Call {
            descriptor: self,
            instance: &instance,
            operand: &operand,
        };
        call.check_immediates()?;
        let requirement = call.check_rules()?;
        if let Some(target) = &target {
            call.check_target(target, requirement)?;
        }
        instance.requirement = requirement;
        Ok(instance)
    }

    #[cold]
    fn default_operand(self, index: usize) -> Option<Operand<'a>> {
        let value = Value::Int(self.default_value(index)?.into());
        match self.signature().operands().nth(index)? {
            TypePattern::Fixed(ty) => Some(Operand::new(ty, value)),
            _ => None,
        }
    }

    /// Checks a choice of overloads.
    pub fn instantiate(
        self,
        overloads: impl Iterator<Item = Type<'a>>,
    ) -> Result<Instance<'a>, VerifyError<'a>> {
        let signature = self.signature();
        let mut instance = Instance::new(self, signature);
        let (expected, mut found) = (signature.overload_count(), 0);
        for ty in overloads {
            if found < expected {
                instance.push(ty);
            }
            found += 1;
        }
        if found != expected {
            return Err(VerifyError::OverloadCount {
                intrinsic: self.name(),
                expected,
                found,
            });
        }
        check_overloads(&instance)?;
        for (position, pattern) in signature.all() {
            resolve(&instance, position, pattern)?;
        }
        instance.requirement = Call {
            descriptor: self,
            instance: &instance,
            operand: &|_| None,
        }
        .check_rules()?;
        Ok(instance)
    }
}

/// The results one by one, where LLVM IR has `void` for none and a struct for several.
fn separate<'a>(
    results: impl Iterator<Item = Type<'a>> + Clone,
    expected: usize,
) -> impl Iterator<Item = Type<'a>> + Clone {
    let mut given = results.clone();
    let members = match (given.next(), given.next()) {
        (Some(Type::Struct(members @ [_, _, ..])), None) if expected > 1 => members,
        _ => &[],
    };
    let others = results.filter(move |&ty| members.is_empty() && ty != Type::Void);
    members.iter().copied().chain(others)
}

fn check_overloads<'a>(instance: &Instance<'a>) -> Result<(), VerifyError<'a>> {
    let signature = instance.signature;
    for (&found, (position, pattern)) in instance.overloads().iter().zip(signature.overloads()) {
        let expected = match pattern {
            TypePattern::Any(kind) if !kind.contains(found) => ExpectedType::Kind(kind),
            TypePattern::Any(kind) if found == Type::Void => {
                if signature.results.len() == 1 && position == Position::Result(0) {
                    continue;
                }
                ExpectedType::Kind(kind)
            }
            TypePattern::AnyPointersLike(overload) => {
                let model = instance.overloads()[overload];
                match found.element() {
                    Some(pointer @ Scalar::Pointer(_))
                        if model.lanes().is_some() && model.with_element(pointer) == found =>
                    {
                        continue;
                    }
                    _ => ExpectedType::PointersLike(signature.position_of(overload)),
                }
            }
            _ => continue,
        };
        return Err(VerifyError::Type {
            intrinsic: instance.base_name,
            position,
            expected,
            found,
        });
    }
    Ok(())
}

fn resolve<'a>(
    instance: &Instance<'a>,
    position: Position,
    pattern: TypePattern<'a>,
) -> Result<Option<Type<'a>>, VerifyError<'a>> {
    pattern
        .resolve(instance.overloads())
        .map_err(|overload| VerifyError::UnderivableType {
            intrinsic: instance.base_name,
            position,
            expected: pattern,
            source: instance.signature.position_of(overload),
            found: instance.overloads()[overload],
        })
}

#[inline]
fn check_type<'a>(
    instance: &Instance<'a>,
    position: Position,
    pattern: TypePattern<'a>,
    found: Type<'a>,
) -> Result<(), VerifyError<'a>> {
    if pattern.is_overload() || pattern == TypePattern::Fixed(found) {
        return Ok(());
    }
    let Some(ty) = resolve(instance, position, pattern)?.filter(|&ty| ty != found) else {
        return Ok(());
    };
    let expected = match pattern {
        TypePattern::Derived(overload, _) | TypePattern::SameLength(overload, _) => {
            ExpectedType::Derived(ty, instance.signature.position_of(overload))
        }
        _ => ExpectedType::Fixed(ty),
    };
    Err(VerifyError::Type {
        intrinsic: instance.base_name,
        position,
        expected,
        found,
    })
}

/// A call whose types are right.
struct Call<'c, 'a> {
    descriptor: Descriptor<'a>,
    instance: &'c Instance<'a>,
    operand: &'c dyn Fn(usize) -> Option<Operand<'a>>,
}

impl<'a> Call<'_, 'a> {
    fn check_immediates(&self) -> Result<(), VerifyError<'a>> {
        for (position, attribute) in self.descriptor.all_attributes() {
            if let (Position::Operand(operand), Attribute::Immediate) = (position, attribute)
                && let Some(found) = (self.operand)(operand)
                && !found.is_immediate()
            {
                return Err(VerifyError::NotImmediate {
                    intrinsic: self.descriptor.name(),
                    operand,
                    found: found.value,
                });
            }
        }
        Ok(())
    }

    /// Checks the rules that hold on every target, and gathers the others.
    fn check_rules(&self) -> Result<CallRequirement<'a>, VerifyError<'a>> {
        let mut needs_more = false;
        for rule in self.descriptor.rules().filter(|rule| self.binds(rule)) {
            if rule.requirement().is_some() {
                needs_more |= !rule.premises.is_empty();
            } else if self.holds(rule.constraint) == Some(false) {
                return Err(self.violation(rule));
            }
        }
        Ok(if needs_more {
            CallRequirement::new(self.descriptor, |rule| self.binds(rule))
        } else {
            CallRequirement::of_every_call(self.descriptor)
        })
    }

    fn check_target(
        &self,
        target: &TargetId,
        expected: CallRequirement<'a>,
    ) -> Result<(), VerifyError<'a>> {
        let intrinsic = self.descriptor.name();
        let rules = self.descriptor.rules();
        let mut rules = rules.filter(|rule| rule.requirement().is_some() && self.binds(rule));
        match target.check(rules.clone().filter_map(Rule::requirement)) {
            Ok(()) => Ok(()),
            Err(Unmet::Impossible(target)) => {
                Err(VerifyError::ImpossibleTarget { intrinsic, target })
            }
            Err(Unmet::Some | Unmet::Together) => {
                let unmet = rules.find(|rule| {
                    rule.requirement()
                        .is_some_and(|needs| !target.meets_one(needs))
                });
                Err(unmet.map_or(
                    VerifyError::UnavailableTogether {
                        intrinsic,
                        expected,
                    },
                    |rule| self.violation(rule),
                ))
            }
        }
    }

    #[inline]
    fn binds(&self, rule: &Rule<'a>) -> bool {
        (rule.premises.iter()).all(|&premise| self.holds(premise) == Some(true))
    }

    /// `None` if it is about an operand that is not constant, or about the target.
    fn holds(&self, constraint: Constraint<'a>) -> Option<bool> {
        Some(match constraint {
            Constraint::Value(operand, values) => {
                let Integer {
                    signed, unsigned, ..
                } = self.integer(operand)?;
                values.admits([Number::new(signed), unsigned], || self.number(operand))?
            }
            Constraint::Pair(left, relation, right) => {
                relation.holds(self.number(left)?, self.number(right)?)
            }
            Constraint::Overload(overload, types) => self.overload_is_in(overload, types),
            Constraint::OverloadNot(overload, types) => !self.overload_is_in(overload, types),
            Constraint::Width(overload, widths) => {
                let bits = Number::new(self.width(overload)?);
                widths.admits([bits; 2], || Some(bits))?
            }
            Constraint::Constant(operand) => matches!(
                (self.operand)(operand)?.value,
                Value::Int(_) | Value::Float | Value::OtherConstant
            ),
            Constraint::Target(_) => return None,
        })
    }

    fn overload_is_in(&self, overload: usize, types: &[TypePattern<'a>]) -> bool {
        let found = self.instance.overloads()[overload];
        types.iter().any(|&ty| match ty {
            TypePattern::Any(kind) => kind.contains(found),
            _ => ty == TypePattern::Fixed(found),
        })
    }

    fn width(&self, overload: usize) -> Option<u32> {
        self.instance.overloads()[overload].element()?.bits()
    }

    fn integer(&self, operand: usize) -> Option<Integer> {
        (self.operand)(operand)?.integer()
    }

    /// A constant for arithmetic: unsigned, unless the spec lists a negative value for the operand.
    fn number(&self, operand: usize) -> Option<Number> {
        let Integer {
            signed, unsigned, ..
        } = self.integer(operand)?;
        let lists_negative = |rule: Rule| match rule.constraint {
            Constraint::Value(at, set) => at == operand && set.lists_negative(),
            _ => false,
        };
        let is_signed = signed < 0 && self.descriptor.rules().any(lists_negative);
        Some(if is_signed {
            Number::new(signed)
        } else {
            unsigned
        })
    }

    #[cold]
    fn violation(&self, rule: Rule<'a>) -> VerifyError<'a> {
        let Rule {
            premises,
            constraint,
            reason,
        } = rule;
        let intrinsic = self.descriptor.name();
        match constraint {
            Constraint::Value(operand, expected) => VerifyError::Value {
                intrinsic,
                operand,
                immediate: self
                    .descriptor
                    .attributes(Position::Operand(operand))
                    .any(|attribute| attribute == Attribute::Immediate),
                expected,
                // LLVM's message on a range gives the signed reading.
                found: self.integer(operand).map_or(0, |integer| match expected {
                    ValueSet::Range { .. } => integer.signed,
                    _ => integer.as_given,
                }),
                premises,
                reason,
            },
            Constraint::Pair(left, expected, right) => VerifyError::Pair {
                intrinsic,
                operands: [left as u32, right as u32],
                expected,
                found: [left, right]
                    .map(|operand| self.number(operand).map_or(0, |number| number.rest)),
                premises,
                reason,
            },
            Constraint::Overload(overload, expected) => VerifyError::Overload {
                intrinsic,
                position: self.instance.signature.position_of(overload),
                expected,
                found: self.instance.overloads()[overload],
                premises,
                reason,
            },
            Constraint::OverloadNot(overload, _) => VerifyError::ExcludedOverload {
                intrinsic,
                position: self.instance.signature.position_of(overload),
                found: self.instance.overloads()[overload],
                premises,
                reason,
            },
            Constraint::Width(overload, expected) => VerifyError::Width {
                intrinsic,
                position: self.instance.signature.position_of(overload),
                expected,
                found: self.width(overload).unwrap_or(0),
                premises,
                reason,
            },
            Constraint::Constant(operand) => VerifyError::NotConstant {
                intrinsic,
                operand,
                found: (self.operand)(operand).map_or(Value::Variable, |found| found.value),
                premises,
                reason,
            },
            Constraint::Target(expected) => VerifyError::Unavailable {
                intrinsic,
                expected,
                premises,
                reason,
            },
        }
    }
}
