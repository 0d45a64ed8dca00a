//! Judges one parsed call by a spec.

use tdgen_runtime::format1::intrinsics::Descriptor;
use tdgen_runtime::format1::targets::TargetId;
use tdgen_runtime::intrinsics::{Constraint, Instance, Position, Retired, Type, VerifyError};

use super::call::Call;
use crate::model::intrinsics::Intrinsics;

#[expect(clippy::large_enum_variant, reason = "the large one is the common one")]
pub(super) enum Verdict<'a> {
    /// With the bare name.
    Valid(Instance<'a>, &'a str),
    Unknown,
    Retired(String),
    Invalid {
        message: String,
        /// What is at fault, unless that is the call as a whole.
        position: Option<Position>,
        fault: Fault,
    },
}

/// What is wrong with a call.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Fault {
    /// The function's type, so a declaration can have it too.
    Signature,
    Rule,
    Target,
}

pub(super) fn of<'a>(
    intrinsics: &Intrinsics<'a>,
    call: &Call<'a>,
    target: Option<TargetId>,
) -> Verdict<'a> {
    let current = intrinsics.find(call.callee);
    let verdict = current.map_or(Verdict::Unknown, |intrinsic| {
        verify(intrinsic, call, target)
    });
    if matches!(verdict, Verdict::Valid(..)) {
        return verdict;
    }
    if let Some(retired) = retired(intrinsics, call) {
        return Verdict::Retired(retirement(retired));
    }
    match (verdict, intrinsics.retired.find(call.callee).next()) {
        (Verdict::Unknown, Some(retired)) => Verdict::Invalid {
            message: format!(
                "`{}` is retired, and its signature was {}; {retired}",
                retired.name(),
                retired.signature()
            ),
            position: None,
            fault: Fault::Signature,
        },
        (verdict, _) => verdict,
    }
}

/// The retired name and signature that `call` has.
pub(super) fn retired<'a>(intrinsics: &Intrinsics<'a>, call: &Call<'a>) -> Option<Retired<'a>> {
    let mut candidates = intrinsics.retired.find(call.callee);
    candidates.find(|retired| retired.matches([call.result], call.operands.iter().copied()))
}

pub(super) fn retirement(retired: Retired) -> String {
    let name = retired.name();
    if name == retired.replacement() {
        format!("this signature of `{name}` is retired; {retired}")
    } else {
        format!("`{name}` is retired; {retired}")
    }
}

fn verify<'a>(intrinsic: Descriptor<'a>, call: &Call<'a>, target: Option<TargetId>) -> Verdict<'a> {
    let result = match call.members {
        // LLVM unwraps a named or packed struct that stands for several results.
        Some(members) if intrinsic.signature().results().len() > 1 => Type::Struct(members),
        _ => call.result,
    };
    let verified = intrinsic.verify(target, [result].into_iter(), call.operands.iter().copied());
    let (position, fault) = verified.as_ref().err().map_or((None, Fault::Rule), place);
    let is_in_signature = fault == Fault::Signature;
    if let Some(operand) = beyond_the_rules(intrinsic, call).filter(|_| !is_in_signature) {
        return Verdict::Invalid {
            message: format!(
                "{}: operand #{operand}: a rule can only be checked on a constant that fits in 128 bits, with its sign",
                intrinsic.name()
            ),
            position: Some(Position::Operand(operand)),
            fault: Fault::Rule,
        };
    }
    match (
        verified,
        check_function_type(intrinsic, call, is_in_signature),
    ) {
        (_, Err(why)) => Verdict::Invalid {
            message: format!("{}: {why}", intrinsic.name()),
            position: None,
            fault: Fault::Signature,
        },
        (Err(error), _) => Verdict::Invalid {
            message: error.to_string(),
            position,
            fault,
        },
        (Ok(instance), _) => Verdict::Valid(instance, intrinsic.name()),
    }
}

/// An operand that a rule is about, and whose value is too large to be known.
fn beyond_the_rules(intrinsic: Descriptor, call: &Call) -> Option<usize> {
    let rules = intrinsic.rules().take_while(|_| !call.oversized.is_empty());
    let constraints = rules.flat_map(|rule| rule.premises.iter().copied().chain([rule.constraint]));
    let operands = constraints.filter_map(|constraint| match constraint {
        Constraint::Value(operand, _) => Some([operand; 2]),
        Constraint::Pair(left, _, right) => Some([left, right]),
        _ => None,
    });
    operands
        .flatten()
        .find(|operand| call.oversized.binary_search(operand).is_ok())
}

/// What an error is about.
fn place(error: &VerifyError) -> (Option<Position>, Fault) {
    let operand = |index| Some(Position::Operand(index));
    match *error {
        VerifyError::ResultCount { .. } => (Some(Position::Result(0)), Fault::Signature),
        // The first operand too many, if there is one.
        VerifyError::OperandCount { expected, .. } => (operand(expected), Fault::Signature),
        VerifyError::Type { position, .. }
        | VerifyError::UnderivableType {
            source: position, ..
        } => (Some(position), Fault::Signature),
        VerifyError::Overload { position, .. }
        | VerifyError::Width { position, .. }
        | VerifyError::ExcludedOverload { position, .. } => (Some(position), Fault::Rule),
        VerifyError::NotConstant { operand: index, .. }
        | VerifyError::NotImmediate { operand: index, .. }
        | VerifyError::Value { operand: index, .. } => (operand(index), Fault::Rule),
        VerifyError::Pair { operands, .. } => (operand(operands[1] as usize), Fault::Rule),
        VerifyError::Unavailable { .. }
        | VerifyError::UnavailableTogether { .. }
        | VerifyError::ImpossibleTarget { .. } => (None, Fault::Target),
        _ => (None, Fault::Rule),
    }
}

/// LLVM IR tells a variadic function, and its fixed operands, only from the function type of the call.
fn check_function_type(
    intrinsic: Descriptor,
    call: &Call,
    has_wrong_types: bool,
) -> Result<(), String> {
    let signature = intrinsic.signature();
    let fixed = signature.operands().len();
    if has_wrong_types || call.variadic_after == signature.is_variadic().then_some(fixed) {
        return Ok(());
    }
    if !signature.is_variadic() {
        return Err(
            "the function type of the call is variadic, and the intrinsic is not".to_owned(),
        );
    }
    let types: String = call.operands[..fixed]
        .iter()
        .map(|operand| format!("{}, ", operand.ty))
        .collect();
    Err(format!(
        "it is variadic, so the call needs the function type `{} ({types}...)`",
        call.result
    ))
}
