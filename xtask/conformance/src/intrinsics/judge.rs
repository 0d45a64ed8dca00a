//! Holds each line of the probe against LLVM.

use super::llvm::Llvm;

pub(super) const AGREES: &str = "agree";
pub(super) const APART: &str = "apart";

/// The messages in which LLVM rejects a call on the strength of its tables alone.
const FROM_TABLES: &[&str] = &[
    "invalid intrinsic signature",
    // The parser of LLVM 23 names the part of the signature.
    "error: intrinsic ",
    "unknown intrinsic",
    "immarg operand has non-immediate parameter",
    "immarg value ",
    "applied to incompatible type",
];

/// Starts with [`AGREES`] or [`APART`] and names a class of cases, or else describes a difference.
pub(super) fn judge(llvm: &Llvm, line: &str) -> String {
    let class = match *line.split('\t').collect::<Vec<_>>() {
        ["declare", bare, mangled, overloads, expected] => {
            declaration(llvm, bare, mangled, overloads, expected)
        }
        ["builtin", compiler, prefix, name, found] => builtin(llvm, compiler, prefix, name, found),
        _ => Call::from_line(line)
            .ok_or("the line is malformed".to_owned())
            .and_then(|call| call.judge(llvm)),
    };
    match class {
        Ok((kind, class)) => format!("{kind}: {class}"),
        Err(difference) => difference,
    }
}

type Class = Result<(&'static str, &'static str), String>;

fn declaration(llvm: &Llvm, bare: &str, mangled: &str, overloads: &str, expected: &str) -> Class {
    let intrinsic = llvm.lookup(bare);
    if intrinsic == 0 || llvm.lookup(mangled) != intrinsic {
        return Err("LLVM has no such intrinsic".to_owned());
    }
    let module = llvm.parse(&format!("declare void @overloads({overloads})\n{expected}"))?;
    let (overloads, expected) = module
        .function("overloads")
        .zip(module.function("expected"))
        .ok_or("no function")?;
    let declared = module.declare(intrinsic, overloads);
    if declared.name() == mangled && declared.is_declared_like(expected) {
        Ok((
            AGREES,
            "declarations with the same name, type and attributes",
        ))
    } else {
        Err(format!("LLVM declares it otherwise: {}", module.text()))
    }
}

fn builtin(llvm: &Llvm, compiler: &str, prefix: &str, name: &str, found: &str) -> Class {
    let expected = if found.is_empty() {
        0
    } else {
        llvm.lookup(found)
    };
    match llvm
        .lookup_builtin(compiler, prefix, name)
        .map_err(|error| error.to_string())?
    {
        intrinsic if intrinsic == expected => Ok((AGREES, "builtin lookups with the same result")),
        intrinsic => Err(format!("LLVM finds intrinsic {intrinsic}")),
    }
}

pub(super) struct Call<'l> {
    variables: &'l str,
    function_type: &'l str,
    pub(super) text: &'l str,
    /// The generated code's mangled name or message.
    pub(super) answer: Result<&'l str, &'l str>,
}

impl<'l> Call<'l> {
    pub(super) fn from_line(line: &'l str) -> Option<Self> {
        let ["call", variables, function_type, text, verdict, detail] =
            *line.split('\t').collect::<Vec<_>>()
        else {
            return None;
        };
        let answer = if verdict == "ok" {
            Ok(detail)
        } else {
            Err(detail)
        };
        Some(Self {
            variables,
            function_type,
            text,
            answer,
        })
    }

    fn judge(&self, llvm: &Llvm) -> Class {
        let Self {
            variables, text, ..
        } = self;
        let module = match llvm.parse(&module(variables, text)) {
            Ok(module) => module,
            Err(message) if is_from_tables(&message) => return self.rejected(&message),
            Err(message) => return Err(format!("LLVM cannot parse it: {message}")),
        };
        let callee = text
            .split(['@', '('])
            .find(|piece| piece.starts_with("llvm."))
            .unwrap_or("");
        let call = module
            .function("f")
            .and_then(|function| function.first_call());
        let Some(call) = call.filter(|call| {
            call.intrinsic != 0
                && call.intrinsic == llvm.lookup(callee)
                && call.function_type == self.function_type
        }) else {
            return Ok((APART, "calls that LLVM auto-upgrades"));
        };
        if self.answer.is_ok_and(|name| name != call.callee) {
            return Err(format!("LLVM names it {}", call.callee));
        }
        match (module.verify(), self.answer) {
            (Err(message), _) if is_from_tables(&message) => self.rejected(&message),
            (Err(_), _) => Ok((APART, "calls that LLVM rejects in hand-written C++")),
            (Ok(()), Ok(_)) => Ok((AGREES, "calls that both accept, under the same name")),
            (Ok(()), Err(message)) if is_undefined_in_llvm(message) => Ok((
                APART,
                "calls on which LLVM aborts if it has assertions, and is undefined if not",
            )),
            (Ok(()), Err(_)) => Err("LLVM accepts it".to_owned()),
        }
    }

    fn rejected(&self, theirs: &str) -> Class {
        // LLVM 23 has other words, and tdgen keeps those of 22.
        let range_error = theirs
            .lines()
            .find(|line| line.starts_with("immarg value ") && !line.contains(" for arg "));
        match self.answer {
            Ok(_) => Err(format!("LLVM rejects it: {theirs}")),
            Err(ours)
                if ours.contains("immarg value")
                    && range_error.is_some_and(|words| !ours.contains(words)) =>
            {
                Err(format!("LLVM words it otherwise: {theirs}"))
            }
            Err(_) => Ok((AGREES, "calls that both reject")),
        }
    }
}

/// Whether our `message` refuses to widen a vector of floats or pointers, or to narrow one of a float that
/// has no half. LLVM reaches a wrong cast or `llvm_unreachable` there.
fn is_undefined_in_llvm(message: &str) -> bool {
    let found = message
        .split_once(", got <")
        .and_then(|(_, rest)| rest.split_once(">; the type of "));
    found.is_some_and(|(vector, _)| !vector.contains(" x i"))
}

fn is_from_tables(message: &str) -> bool {
    FROM_TABLES.iter().any(|words| message.contains(words))
}

/// A module whose function `@f` takes `variables` and makes `call`.
pub(super) fn module(variables: &str, call: &str) -> String {
    format!("define void @f({variables}) {{\n{call}\nret void\n}}")
}
