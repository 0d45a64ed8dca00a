//! Answers a query that is a call, as LLVM IR spells it.

mod call;
mod keywords;
mod parser;
mod types;
mod values;

use bumpalo::Bump;
use tdgen_runtime::format1::intrinsics::{Descriptor, MAX_OVERLOADS};
use tdgen_runtime::format1::targets::TargetId;

use crate::diagnostic::nearest;
use crate::model::intrinsics::Intrinsics;
use call::Call;
use parser::Parser;

pub(super) fn answer(
    intrinsics: &Intrinsics,
    query: &str,
    target: Option<TargetId>,
) -> Result<String, String> {
    let arena = Bump::new();
    let call = Parser::new(query, &arena).call()?;
    let Some(intrinsic) = intrinsics.find(call.callee) else {
        return Err(unknown(intrinsics, call.callee));
    };
    let bare = intrinsic.name();
    let instance = intrinsic
        .verify(
            target,
            [call.result].into_iter(),
            call.operands.iter().copied(),
        )
        .map_err(|error| error.to_string())?;
    check_function_type(intrinsic, &call).map_err(|why| format!("{bare}: {why}"))?;
    // LLVM's parser also mends a wrong suffix.
    Ok(match instance.name() {
        name if name == call.callee || bare == call.callee => name.to_string(),
        name => format!("{name} (the suffix of the call was wrong)"),
    })
}

/// LLVM IR tells a variadic function, and its fixed operands, only from the function type of the call.
fn check_function_type(intrinsic: Descriptor, call: &Call) -> Result<(), String> {
    let signature = intrinsic.signature();
    let fixed = signature.operands().len();
    if call.variadic_after == signature.is_variadic().then_some(fixed) {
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

fn unknown(intrinsics: &Intrinsics, name: &str) -> String {
    let names = intrinsics.table.names;
    // The last words may be the suffixes of overloads.
    let stems = name
        .rmatch_indices('.')
        .map(|(dot, _)| &name[..dot])
        .take(MAX_OVERLOADS);
    let hint = if let Some(bare) = stems.clone().find(|stem| names.binary_search(stem).is_ok()) {
        format!("; `{bare}` is not overloaded, so it takes no suffix")
    } else {
        let near = |stem| {
            nearest(
                stem,
                names
                    .iter()
                    .copied()
                    .filter(|name| differs_in_one_spot(name, stem)),
            )
        };
        let nearest = near(name).or_else(|| stems.take(3).find_map(near));
        nearest.map_or_else(String::new, |nearest| {
            format!("; did you mean `{nearest}`?")
        })
    };
    format!("unknown intrinsic `{name}`{hint}")
}

/// A quick sieve, as an edit distance to each of thousands of names would be slow.
fn differs_in_one_spot(a: &str, b: &str) -> bool {
    const WIDEST_SPOT: usize = 3;
    let is_same = |(a, b): &(u8, u8)| a == b;
    let prefix = a.bytes().zip(b.bytes()).take_while(is_same);
    let suffix = a.bytes().rev().zip(b.bytes().rev()).take_while(is_same);
    a.len().abs_diff(b.len()) <= WIDEST_SPOT
        && prefix.count() + suffix.count() + WIDEST_SPOT >= a.len().max(b.len())
}
