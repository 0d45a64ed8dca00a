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

    /// What to print after `ok ` or after `error: `. It is one line, whatever the spec and the query hold.
    pub(crate) fn answer(&self, query: &str) -> Result<String, String> {
        if let Some(Err(impossible)) = self.target.map(format2::targets::verify) {
            return Err(one_line(impossible.to_string()));
        }
        let query = query.trim();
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
            Kind::Node => nodes::answer(&self.model.nodes, query),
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
    Node,
    Instruction,
}

impl Kind {
    /// Goes by what a malformed query most resembles too, so that its error speaks of the right syntax.
    fn of(query: &str) -> Self {
        let mut words = query.split_whitespace();
        let head = words.next().unwrap_or("");
        let is_call_keyword = matches!(head, "call" | "tail" | "musttail" | "notail");
        if query.contains('@')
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

fn one_line(text: String) -> String {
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
