//! Makes a valid call to an intrinsic, and variations of it that may be valid or not.

use super::super::generated::intrinsics::{
    Attribute, Derivation, Intrinsic, Operand, Position, Scalar, Type, TypePattern, Value,
};
use super::joined;
use super::types::{Random, Ty, result_type};

#[derive(Clone)]
pub(super) struct Call {
    callee: String,
    result: Ty,
    operands: Vec<Operand<'static>>,
}

/// It is invalid only if many draws found no valid one, which LLVM then gets to contradict.
fn valid(intrinsic: Intrinsic, random: &mut Random) -> Call {
    let mut call = draw(intrinsic, random);
    for _ in 0..1000 {
        if intrinsic
            .verify([call.result], call.operands.iter().copied())
            .is_ok()
        {
            break;
        }
        call = draw(intrinsic, random);
    }
    call
}

fn draw(intrinsic: Intrinsic, random: &mut Random) -> Call {
    let instance = random.instance(intrinsic);
    let operands = instance.operands().enumerate().map(|(index, ty)| {
        let lowest = range(intrinsic, index).map_or(0, |(lower, _)| lower);
        if is_immediate(intrinsic, index) {
            constant(ty, lowest)
        } else {
            Operand::variable(ty)
        }
    });
    Call {
        callee: instance.name().to_string(),
        result: result_type(instance.results()),
        operands: operands.collect(),
    }
}

pub(super) fn variations(intrinsic: Intrinsic, random: &mut Random) -> Vec<Call> {
    let base = valid(intrinsic, random);
    let mut calls = vec![base.clone()];
    let mut vary = |change: &mut dyn FnMut(&mut Call)| {
        let mut call = base.clone();
        change(&mut call);
        calls.push(call);
    };
    vary(&mut |call| call.operands.push(Operand::variable(random.ty())));
    vary(&mut |call| {
        call.result = random.pick(&[Type::Void, Type::I32, Type::Struct(&[Type::I32])])
    });
    if let Type::Struct(members @ [_, rest @ ..]) = base.result {
        vary(&mut |call| {
            call.result = random.pick(&[Type::PackedStruct(members), Type::Struct(rest)])
        });
    }
    if !base.operands.is_empty() {
        vary(&mut |call| call.operands.truncate(call.operands.len() - 1));
        // Whether it is an immediate must not be taken on trust.
        let index = random.below(base.operands.len());
        vary(&mut |call| call.operands[index] = constant(call.operands[index].ty, -2));
    }
    for _ in 0..type_variations(intrinsic) {
        vary(&mut |call| call.change_a_type(random));
    }
    if intrinsic.signature().overload_count() > 0 {
        vary(&mut |call| {
            *call = Call {
                callee: intrinsic.name().to_owned(),
                ..valid(intrinsic, random)
            }
        });
        vary(&mut |call| {
            *call = Call {
                callee: base.callee.clone(),
                ..draw(intrinsic, random)
            }
        });
    } else if random.below(8) == 0 {
        vary(&mut |call| call.callee.push_str(".i7"));
    }
    for index in (0..base.operands.len()).filter(|&index| is_immediate(intrinsic, index)) {
        let expression = match base.operands[index].value {
            Value::Int(_) => Value::OtherConstant,
            _ => Value::Variable,
        };
        let other = random.pick(&[Value::Variable, Value::Undef, Value::Poison, expression]);
        vary(&mut |call| call.operands[index].value = other);
        let numbers = match range(intrinsic, index) {
            Some((lower, upper)) => {
                vec![lower - 1, upper - 1, upper, lower + (1 << 32), lower - 256]
            }
            None => vec![random.pick(&[-1, 1, 255, 1 << 30])],
        };
        for number in numbers {
            vary(&mut |call| call.operands[index] = constant(call.operands[index].ty, number));
        }
    }
    calls
}

/// The rarer kinds of derived type get more tries, as few intrinsics have them.
fn type_variations(intrinsic: Intrinsic) -> usize {
    let signature = intrinsic.signature();
    let tries = |pattern| match pattern {
        TypePattern::Fixed(_) => 1,
        TypePattern::Any(_)
        | TypePattern::Derived(_, Derivation::Same)
        | TypePattern::SameLength(..) => 3,
        _ => 24,
    };
    signature
        .results()
        .chain(signature.operands())
        .map(tries)
        .max()
        .unwrap_or(1)
}

impl Call {
    /// Replaces one type, either at one place or wherever it occurs.
    fn change_a_type(&mut self, random: &mut Random) {
        let (mut types, results): (Vec<Ty>, usize) = match self.result {
            Type::Struct(members @ [_, _, ..]) => (members.to_vec(), members.len()),
            Type::Void => (Vec::new(), 0),
            ty => (vec![ty], 1),
        };
        types.extend(self.operands.iter().map(|operand| operand.ty));
        if types.is_empty() {
            return self.result = random.ty();
        }
        let (place, everywhere) = (random.below(types.len()), random.below(2) == 0);
        let old = types[place];
        let new = if random.below(3) == 0 {
            random.ty()
        } else {
            random.near(old)
        };
        for (index, ty) in types.iter_mut().enumerate() {
            if index == place || (everywhere && *ty == old) {
                *ty = new;
            }
        }
        self.result = result_type(types[..results].iter().copied());
        for (operand, &ty) in self.operands.iter_mut().zip(&types[results..]) {
            *operand = match operand.value {
                Value::Variable => Operand::variable(ty),
                Value::Int(number) => constant(ty, number),
                _ => constant(ty, 0),
            };
        }
    }

    pub(super) fn line(&self, intrinsic: Intrinsic) -> String {
        let Self {
            callee,
            result,
            operands,
        } = self;
        let signature = intrinsic.signature();
        let mut parameters: Vec<String> = operands
            .iter()
            .map(|operand| operand.ty.to_string())
            .collect();
        if signature.is_variadic() {
            parameters.truncate(signature.operands().len());
            parameters.push("...".to_owned());
        }
        let function_type = format!("{result} ({})", parameters.join(", "));
        let spelled = if signature.is_variadic() {
            function_type.clone()
        } else {
            result.to_string()
        };

        let arguments: Vec<String> = operands.iter().enumerate().map(spell).collect();
        let variables = joined(arguments.iter().filter(|argument| argument.contains('%')));
        let call = format!("call {spelled} @{callee}({})", arguments.join(", "));
        format!(
            "call\t{variables}\t{function_type}\t{call}\t{}",
            self.answer()
        )
    }

    fn answer(&self) -> String {
        let Some(intrinsic) = Intrinsic::from_mangled_name(&self.callee) else {
            return "error\tunknown intrinsic".to_owned();
        };
        match intrinsic.verify([self.result], self.operands.iter().copied()) {
            Ok(instance) => {
                // Inferring the overloads and building the signature from them must undo each other.
                let rebuilt = intrinsic.instantiate(instance.overloads().iter().copied());
                assert_eq!(rebuilt.as_ref(), Ok(&instance));
                assert_eq!(result_type(instance.results()), self.result, "{instance:?}");
                let given = self.operands.iter().map(|operand| operand.ty);
                assert!(
                    instance
                        .operands()
                        .eq(given.take(intrinsic.signature().operands().len()))
                );
                format!("ok\t{}", instance.name())
            }
            Err(error) => format!("error\t{error}"),
        }
    }
}

fn is_immediate(intrinsic: Intrinsic, operand: usize) -> bool {
    intrinsic
        .attributes(Position::Operand(operand))
        .any(|attribute| attribute == Attribute::Immediate)
}

fn range(intrinsic: Intrinsic, operand: usize) -> Option<(i128, i128)> {
    intrinsic
        .attributes(Position::Operand(operand))
        .find_map(|attribute| match attribute {
            Attribute::Range { lower, upper } => Some((lower.into(), upper.into())),
            _ => None,
        })
}

/// `number` if `ty` is an integer, or else some constant.
fn constant(ty: Ty, number: i128) -> Operand<'static> {
    let value = match ty {
        Type::Scalar(Scalar::Int(_)) => Value::Int(number),
        Type::Scalar(Scalar::Pointer(_)) => Value::OtherConstant,
        Type::Scalar(_) => Value::Float,
        Type::Target(_) | Type::X86Amx => Value::Variable,
        _ => Value::OtherConstant,
    };
    Operand::new(ty, value)
}

fn spell((index, operand): (usize, &Operand)) -> String {
    let ty = operand.ty;
    let value = match (operand.value, ty) {
        (_, Type::Metadata) => "!{}".to_owned(),
        (_, Type::Token) => "none".to_owned(),
        (Value::Int(number), _) => number.to_string(),
        (Value::Undef, _) => "undef".to_owned(),
        (Value::Poison, _) => "poison".to_owned(),
        (Value::OtherConstant, Type::Scalar(Scalar::Int(_))) => {
            format!("ptrtoint (ptr @f to {ty})")
        }
        (Value::OtherConstant, Type::Scalar(Scalar::Pointer(_))) => "null".to_owned(),
        (Value::Float | Value::OtherConstant, _) => "zeroinitializer".to_owned(),
        _ => format!("%v{index}"),
    };
    format!("{ty} {value}")
}
