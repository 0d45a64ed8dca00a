//! Checks calls to intrinsics as LLVM IR spells them: one in a query, or all those of a module.

mod call;
mod encoding;
mod function_targets;
mod keywords;
mod module;
mod outline;
mod parser;
mod suggestion;
mod types;
mod upgrades;
mod values;
mod verdict;

use bumpalo::Bump;
use tdgen_runtime::format1::intrinsics::Descriptor;
use tdgen_runtime::format1::targets::TargetId;

use crate::model::intrinsics::Intrinsics;
pub(crate) use module::{Report, check as check_module};
use parser::Parser;
use verdict::Verdict;

pub(super) fn answer(
    intrinsics: &Intrinsics,
    query: &str,
    target: Option<TargetId>,
) -> Result<String, String> {
    let arena = Bump::new();
    let mut parser = Parser::new(query, &arena);
    let mut call = parser.call()?;
    // A query gets the answer of generated code, which upgrades nothing.
    call.members = None;
    if !parser.is_at_end() {
        return parser.expected("the end of the call");
    }
    match verdict::of(intrinsics, &call, target) {
        Verdict::Valid(instance, bare) => Ok(match instance.name() {
            name if name == call.callee || bare == call.callee => name.to_string(),
            // LLVM's parser also mends a wrong suffix.
            name => format!("{name} (the suffix of the call was wrong)"),
        }),
        Verdict::Unknown => Err(unknown(intrinsics, call.callee)),
        Verdict::Retired(message) | Verdict::Invalid { message, .. } => Err(message),
    }
}

/// The message for a query that is only a name.
pub(super) fn how_to_call(intrinsics: &Intrinsics, name: &str) -> String {
    match (intrinsics.find(name), intrinsics.retired.find(name).next()) {
        (Some(intrinsic), _) => {
            format!(
                "expected a call, as LLVM IR spells it: `{}`",
                example(intrinsic)
            )
        }
        (None, Some(retired)) => verdict::retirement(retired),
        (None, None) => unknown(intrinsics, name),
    }
}

fn example(intrinsic: Descriptor) -> String {
    let signature = intrinsic.signature();
    let results: Vec<String> = signature.results().map(|ty| ty.to_string()).collect();
    let result = match &results[..] {
        [] => "void".to_owned(),
        [only] => only.clone(),
        all => format!("{{ {} }}", all.join(", ")),
    };
    let operands = signature.operands().enumerate();
    let operands: Vec<String> = operands
        .map(|(index, ty)| format!("{ty} %{index}"))
        .collect();
    format!(
        "call {result} @{}({})",
        intrinsic.name(),
        operands.join(", ")
    )
}

fn unknown(intrinsics: &Intrinsics, name: &str) -> String {
    let hint = suggestion::hint(intrinsics.table.names, name);
    format!("unknown intrinsic `{name}`{hint}")
}
