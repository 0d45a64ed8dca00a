//! Words the syntax errors that the grammar marks.

use super::grammar::{Rule, expectation};
use super::tree::Mistake;
use crate::diagnostic::Fault;
use crate::source::token::{self, KEYWORDS, Token};
use crate::symbols::{Symbol, Symbols};
use crate::text::{SourceMap, Span};

/// `following` is the token after the batch, unless the input ends there.
pub(super) fn explain(
    mistake: &Mistake,
    tokens: &[Token],
    following: Option<Token>,
    words: &Symbols,
    map: &SourceMap,
) -> Fault {
    let (before, after) = tokens.split_at(mistake.token);
    let previous = before.last().map(|token| token.span);
    let expected = expectation(mistake.rule).unwrap_or_default();
    let Some(found) = after.first().or(following.as_ref()) else {
        let end = Span::at(previous.map_or(0, |span| span.end));
        let fault = Fault::new(
            end,
            format!("expected {expected}, found the end of the input"),
        );
        return match unclosed_bracket(before) {
            Some(open) => fault.with_aside(
                open.span,
                format!("this `{}` is not closed", char::from(open.kind)),
            ),
            None => fault,
        };
    };
    let fault = Fault::new(
        found.span,
        format!("expected {expected}, found {}", describe(found, words)),
    );
    match (mistake.rule, found.kind, previous) {
        (Rule::stray_semicolon, ..) => fault.with_help("a body in braces takes no `;` after it"),
        (Rule::missing_statement | Rule::missing_block_end, token::NAME, _) => {
            let statements = KEYWORDS
                .iter()
                .filter(|keyword| token::starts_statement(keyword.1));
            let keywords = statements
                .map(|keyword| keyword.0)
                .chain(["include", "else"]);
            fault.with_suggestion(&words.text(Symbol(found.payload as u32)), keywords)
        }
        (Rule::missing_semicolon | Rule::missing_body, _, Some(previous))
            if map.locate(previous).line() != map.locate(found.span).line() =>
        {
            fault.with_aside(Span::at(previous.end), "a `;` may be missing here")
        }
        _ => fault,
    }
}

fn unclosed_bracket(tokens: &[Token]) -> Option<&Token> {
    let mut closed = 0;
    tokens.iter().rev().find(|token| {
        match token.kind {
            b')' | b']' | b'}' | b'>' => closed += 1,
            b'(' | b'[' | b'{' | b'<' => closed -= 1,
            _ => {}
        }
        closed < 0
    })
}

fn describe(token: &Token, words: &Symbols) -> String {
    let word = || words.text(Symbol(token.payload as u32));
    match token.kind {
        token::NAME => format!("`{}`", word()),
        token::LABEL => format!("`${}`", word()),
        token::OPERATOR => format!("`!{}`", word()),
        token::COND => "`!cond`".to_owned(),
        token::SWITCH => "`!switch`".to_owned(),
        token::ELLIPSIS => "`...`".to_owned(),
        token::INTEGER | token::BINARY => "a number".to_owned(),
        token::STRING => "a string".to_owned(),
        token::CODE => "a code literal".to_owned(),
        kind if kind.is_ascii_alphabetic() => format!("the keyword `{}`", word()),
        punctuation => format!("`{}`", char::from(punctuation)),
    }
}
