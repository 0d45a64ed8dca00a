//! Answers the queries of `tdgen check` by running the runtime's verifiers on a model.

mod intrinsics;
mod modifiers;
mod nodes;
mod operands;
mod tables;

use tdgen_runtime::format1::targets::TargetId;
use tdgen_runtime::format2;
use tdgen_runtime::format2::modifiers::Instruction;

use crate::model::Model;
use crate::text::SourceFile;
pub(crate) use intrinsics::Report;

/// Answers queries about one model, for one target.
pub(crate) struct Checker<'m, 'a> {
    model: &'m Model<'a>,
    forms: Vec<&'m Instruction<'m>>,
    target: Option<TargetId>,
    legalize: bool,
}

impl<'m, 'a> Checker<'m, 'a> {
    /// Fails, with a usage error, if the spec does not declare the names in `target`.
    pub(crate) fn new(
        model: &'m Model<'a>,
        target: Option<&str>,
        legalize: bool,
    ) -> Result<Self, String> {
        let target = target.map(|names| model.targets.parse(names)).transpose()?;
        Ok(Self {
            model,
            forms: model.modifiers.forms(),
            target,
            legalize,
        })
    }

    /// Fails if the target's version does not know its processor.
    pub(crate) fn verify_target(&self) -> Result<(), String> {
        let verified = self.target.map_or(Ok(()), format2::targets::verify);
        verified.map_err(|impossible| one_line(impossible.to_string()))
    }

    /// Checks the intrinsics in a module of LLVM IR.
    pub(crate) fn check_module(&self, module: SourceFile) -> Report {
        intrinsics::check_module(self.model, &module.into(), self.target)
    }

    /// What to print after `ok ` or after `error: `. It is one line, whatever the spec and the query hold.
    pub(crate) fn answer(&self, query: &str) -> Result<String, String> {
        self.verify_target()?;
        let query = query.trim();
        if let Some((guard, rest)) = query.split_once(char::is_whitespace)
            && guard.starts_with('@')
            && modifiers::is_known(&self.forms, rest)
        {
            let message = format!("a guard is no part of a query; leave out `{guard}`");
            return Err(one_line(message));
        }
        let is_statement = !query.contains('@')
            && !query.contains("->")
            && modifiers::is_known(&self.forms, query);
        let is_lookup = tables::is_known(&self.model.tables, query)
            || !is_statement && tables::resembles_lookup(query);
        let answer = match if is_statement {
            Kind::Instruction
        } else {
            Kind::of(query)
        } {
            _ if is_lookup => tables::answer(&self.model.tables, query),
            Kind::Call => intrinsics::answer(&self.model.intrinsics, query, self.target),
            Kind::IntrinsicName => Err(intrinsics::how_to_call(
                &self.model.intrinsics,
                query.trim_start_matches('@'),
            )),
            Kind::File(how) => Err(format!(
                "`{query}` looks like the name of a file, not a query; {how}"
            )),
            Kind::Node => nodes::answer(&self.model.nodes, query, self.target.as_ref()),
            Kind::Instruction => modifiers::answer(
                &self.model.modifiers,
                &self.forms,
                query,
                self.target,
                self.legalize,
            ),
        };
        answer.map(one_line).map_err(one_line)
    }
}

#[derive(Debug, PartialEq)]
enum Kind {
    Call,
    IntrinsicName,
    /// With how to check it.
    File(&'static str),
    Node,
    Instruction,
}

impl Kind {
    /// Goes by what a malformed query most resembles too, so that its error speaks of the right syntax.
    fn of(query: &str) -> Self {
        let mut words = query.split_whitespace();
        let head = words.next().unwrap_or("");
        let is_call_keyword = matches!(head, "call" | "invoke" | "tail" | "musttail" | "notail");
        let is_one_word = head == query && !head.contains('(');
        if is_one_word && head.trim_start_matches('@').starts_with("llvm.") {
            Self::IntrinsicName
        } else if let Some(how) = how_to_check(head).filter(|_| is_one_word) {
            Self::File(how)
        } else if query.contains('@')
            || head.starts_with('%')
            || (is_call_keyword && words.next().is_some())
        {
            Self::Call
        } else if query.contains('(')
            || query.contains("->")
            || head
                .split('.')
                .next()
                .is_some_and(|opcode| opcode.contains("::"))
        {
            Self::Node
        } else {
            Self::Instruction
        }
    }
}

fn how_to_check(file: &str) -> Option<&'static str> {
    Some(match file.rsplit_once('.')?.1 {
        "ll" | "bc" => "check a module of LLVM IR with `--file`",
        "ptx" => "check a PTX module with `tdgen-ptx`",
        "txt" => "give a file of queries as standard input",
        "td" => "a spec has one root, which can include others",
        _ => return None,
    })
}

pub(crate) fn one_line(text: String) -> String {
    let breaks_line = |c: char| c.is_control() || matches!(c, '\u{2028}' | '\u{2029}');
    if text.contains(breaks_line) {
        text.replace(breaks_line, " ")
    } else {
        text
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_query_is_told_by_its_syntax() {
        for (query, kind) in [
            ("%r = call i32 @llvm.a(i32 1)", Kind::Call),
            ("call void llvm.a(", Kind::Call),
            ("ToyISD::A (i32) -> ()", Kind::Node),
            ("ToyISD::A", Kind::Node),
            ("st.global.L1::evict_first.b32", Kind::Instruction),
            ("call", Kind::Instruction),
        ] {
            assert_eq!(Kind::of(query), kind, "{query}");
        }
    }
}
