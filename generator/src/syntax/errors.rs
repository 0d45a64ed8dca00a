//! Words the syntax errors that the grammar marks.

use super::brackets::Guess;
use super::grammar::{Rule, expectation};
use super::tree::Mistake;
use crate::diagnostic::{Fault, Fix, nearest};
use crate::source::token::{self, KEYWORDS, Token};
use crate::symbols::{Symbol, Symbols};
use crate::text::{SourceMap, Span};

#[derive(Clone, Copy)]
pub(super) struct Wording<'a> {
    pub(super) words: &'a Symbols,
    pub(super) map: &'a SourceMap,
    /// The token after the batch, unless the input ends there.
    pub(super) following: Option<Token>,
}

impl Wording<'_> {
    pub(super) fn mistake(self, mistake: &Mistake, tokens: &[Token]) -> Fault {
        let (before, after) = tokens.split_at(mistake.token);
        let Some(found) = after.first().or(self.following.as_ref()) else {
            let end = Span::at(before.last().map_or(0, |token| token.span.end));
            let fault = Fault::new(end, expected(mistake, "the end of the input"));
            let open =
                unclosed_bracket(&before[mistake.top..]).map(|open| &before[mistake.top + open]);
            return open.into_iter().fold(fault, is_not_closed);
        };
        let fault = Fault::new(found.span, expected(mistake, &describe(found, self.words)));
        match self.meant_keyword(mistake, tokens) {
            Some((keyword, _)) => fault.with_suggestion(&self.word(found), [keyword]),
            None if mistake.rule == Rule::stray_semicolon => {
                fault.with_help("a body in braces takes no `;` after it")
            }
            None => self.missed_earlier(mistake, tokens, found).unwrap_or(fault),
        }
    }

    /// The error, if the layout shows that what is missing belongs at the end of an earlier line.
    fn missed_earlier(self, mistake: &Mistake, tokens: &[Token], found: &Token) -> Option<Fault> {
        use Rule::{
            missing_angle_end, missing_bits_end, missing_comma, missing_list_end, missing_paren_end,
        };
        let before = &tokens[mistake.start..mistake.token];
        let previous = before.last()?;
        if matches!(found.kind, b')' | b']' | b'}' | b'>' | b';') {
            return None;
        }
        let follows_parent = || before.iter().any(|token| token.kind == b':');
        if mistake.rule == Rule::missing_body && follows_parent() {
            match (previous.kind, found.kind) {
                (_, token::NAME) => {
                    let fault = self.across_lines(previous, found, "`,`, `;` or `{`")?;
                    return Some(fault.with_fix(Fix::Insert(",")));
                }
                (token::NAME, token::STRING | token::INTEGER | token::CODE | b'[' | b'(') => {
                    return self.across_lines(previous, found, "`<`, `;` or `{`");
                }
                _ => {}
            }
        }
        let lacks_separator = matches!(
            mistake.rule,
            missing_angle_end
                | missing_bits_end
                | missing_list_end
                | missing_paren_end
                | missing_comma
        );
        (lacks_separator || token::starts_statement(found.kind))
            .then(|| self.after(mistake, previous, found))?
    }

    /// `tokens` start with the one before a mark that was put in. If that one ends its line, the error is there.
    pub(super) fn at_line_end(self, mistake: &Mistake, tokens: &[Token]) -> Option<Fault> {
        self.after(mistake, &tokens[0], tokens.get(2)?)
    }

    fn after(self, mistake: &Mistake, previous: &Token, found: &Token) -> Option<Fault> {
        let fault = self.across_lines(previous, found, expectation(mistake.rule)?)?;
        Some(match mistake.rule {
            Rule::missing_semicolon | Rule::missing_body => fault.with_fix(Fix::Insert(";")),
            _ => fault,
        })
    }

    fn across_lines(self, previous: &Token, found: &Token, expected: &str) -> Option<Fault> {
        let end = Span::at(previous.span.end);
        (!self.share_line(end, found.span)).then(|| {
            let message = format!("expected {expected}, found {}", describe(found, self.words));
            Fault::new(end, message).with_aside(found.span, "it is found here")
        })
    }

    /// For a bracket with which the statement parses.
    pub(super) fn missing_bracket(self, guess: &Guess, tokens: &[Token]) -> Fault {
        let message = format!("expected `{}` here", char::from(guess.mark));
        let position = match tokens[guess.at] {
            next if matches!(next.kind, b',' | b';') => next.span.start,
            _ => tokens[guess.at - 1].span.end,
        };
        let fault = Fault::new(Span::at(position), message);
        (guess.open.iter()).fold(fault, |fault, &open| is_not_closed(fault, &tokens[open]))
    }

    /// For a brace whose indented lines end with `last`.
    pub(super) fn unclosed(self, open: &Token, last: &Token) -> Fault {
        let message = "expected `}` where the indented lines end";
        is_not_closed(Fault::new(Span::at(last.span.end), message), open)
    }

    pub(super) fn share_line(self, a: Span, b: Span) -> bool {
        let [a, b] = [a, b].map(|span| self.map.locate(span));
        a.line() == b.line() && a.path() == b.path()
    }

    /// The keyword that a name in the place of a statement is a misspelling of, and its kind.
    pub(super) fn meant_keyword(
        self,
        mistake: &Mistake,
        tokens: &[Token],
    ) -> Option<(&'static str, u8)> {
        let found = tokens.get(mistake.token).filter(|found| {
            found.kind == token::NAME
                && matches!(
                    mistake.rule,
                    Rule::missing_statement | Rule::missing_block_end
                )
        })?;
        let mut keywords = KEYWORDS.into_iter().filter(|&(_, kind)| {
            token::starts_statement(kind) || matches!(kind, token::INCLUDE | token::ELSE)
        });
        let near = nearest(&self.word(found), keywords.clone().map(|keyword| keyword.0))?;
        keywords.find(|keyword| keyword.0 == near)
    }

    fn word(self, token: &Token) -> String {
        self.words.text(Symbol(token.payload as u32)).into_owned()
    }
}

fn expected(mistake: &Mistake, found: &str) -> String {
    let expected = expectation(mistake.rule).unwrap_or_default();
    format!("expected {expected}, found {found}")
}

fn is_not_closed(fault: Fault, open: &Token) -> Fault {
    let text = format!("this `{}` is not closed", char::from(open.kind));
    fault.with_aside(open.span, text)
}

/// The index of the innermost.
fn unclosed_bracket(tokens: &[Token]) -> Option<usize> {
    let mut closed = 0;
    tokens.iter().rposition(|token| {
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
        token::INVALID => "a stray character".to_owned(),
        token::CODE => "a code literal".to_owned(),
        kind if kind.is_ascii_alphabetic() => format!("the keyword `{}`", word()),
        punctuation => format!("`{}`", char::from(punctuation)),
    }
}
