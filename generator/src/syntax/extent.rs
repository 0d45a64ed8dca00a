//! Guesses, from tokens and their layout alone, where a broken statement or item ends.

use super::tree::Mistake;
use crate::source::token::{self, Token, starts_statement};
use crate::text::SourceMap;

#[derive(Clone, Copy)]
pub(super) struct Layout<'a> {
    pub(super) tokens: &'a [Token],
    pub(super) map: &'a SourceMap,
}

/// Where parsing can go on.
pub(super) struct Resumption {
    pub(super) token: usize,
    /// The skipped tokens are a header, and its body follows.
    pub(super) is_body: bool,
}

fn holds_statements(keyword: u8) -> bool {
    use token::{DEFSET, FOREACH, IF, LET, MULTICLASS};
    matches!(keyword, DEFSET | FOREACH | IF | LET | MULTICLASS)
}

fn may_be_item(keyword: u8) -> bool {
    matches!(
        keyword,
        token::LET | token::DEFVAR | token::ASSERT | token::DUMP
    )
}

fn starts_declaration(kind: u8) -> bool {
    use token::*;
    matches!(
        kind,
        FIELD | BIT_TYPE | BITS_TYPE | CODE_TYPE | DAG_TYPE | INT_TYPE | LIST_TYPE | STRING_TYPE
    )
}

impl Layout<'_> {
    pub(super) fn kind(self, index: usize) -> Option<u8> {
        self.tokens.get(index).map(|token| token.kind)
    }

    fn indentation(self, index: usize) -> Option<usize> {
        self.map.indentation(self.tokens[index].span)
    }

    /// A keyword in the middle of a line may be a name that happens to be reserved.
    fn starts_afresh(self, index: usize) -> bool {
        use token::{ELSE, IN, THEN};
        starts_statement(self.tokens[index].kind)
            && (matches!(
                self.kind(index - 1),
                Some(b';' | b'{' | b'}' | IN | THEN | ELSE)
            ) || self.indentation(index).is_some())
    }

    /// Whether the token is the `{` of a body, and not that of some bits.
    pub(super) fn opens_body(self, index: usize) -> bool {
        self.kind(index) == Some(b'{')
            && match (self.kind(index + 1), self.kind(index + 2)) {
                (Some(token::NAME), next) => next == Some(token::NAME),
                (Some(b'}'), _) => self.precedes_statement(index + 1),
                (next, _) => {
                    next.is_none_or(|kind| starts_statement(kind) || starts_declaration(kind))
                }
            }
    }

    fn precedes_statement(self, index: usize) -> bool {
        (self.kind(index + 1))
            .is_none_or(|next| starts_statement(next) || matches!(next, b'}' | token::ELSE))
    }

    /// For a `}` that no `{` of bits is waiting for.
    fn closes_body(self, index: usize) -> bool {
        self.kind(index - 1) == Some(b';') || self.precedes_statement(index)
    }

    /// Whether the `let` here ends at a `;` with no `in`, as only that of a record's body does.
    fn is_item(self, index: usize) -> bool {
        let kinds = self.tokens[index + 1..].iter().map(|token| token.kind);
        let mut ends =
            kinds.filter(|&kind| matches!(kind, b';' | token::IN) || starts_statement(kind));
        self.kind(index) == Some(token::LET) && ends.next() == Some(b';')
    }

    /// For a mistake right after skipped text: whether that text only ended too early, or the body around it.
    pub(super) fn is_remnant(self, mistake: &Mistake) -> bool {
        let (start, kind) = (mistake.start, self.tokens[mistake.start].kind);
        let is_loose_item =
            !mistake.is_item && (kind == b'}' || starts_declaration(kind) || self.is_item(start));
        let is_rest_of_line = mistake.token <= start + 1
            && !starts_statement(kind)
            && self.indentation(start).is_none();
        is_loose_item || is_rest_of_line
    }

    /// The end of what starts at `start`, and has a mistake at `mistake`.
    pub(super) fn resumption(self, start: usize, mistake: usize, is_item: bool) -> Resumption {
        let keyword = self.kind(start).unwrap_or_default();
        let is_header = holds_statements(keyword) && !is_item;
        let is_record = matches!(keyword, token::CLASS | token::DEF);
        let (mut bodies, mut bits) = (usize::from(self.opens_body(start)), 0);
        let resume = |token, is_body| Resumption { token, is_body };
        for index in start + 1..self.tokens.len() {
            let (kind, is_past) = (self.tokens[index].kind, index >= mistake);
            match kind {
                b'{' if !self.opens_body(index) => bits += 1,
                b'{' if is_header && (is_past || index + 1 == mistake) => {
                    return resume(index, true);
                }
                b'{' => (bodies, bits) = (bodies + 1, 0),
                b';' if bodies == 0 && is_past => return resume(index + 1, false),
                b';' => bits = 0,
                b'}' if bits > 0 => bits -= 1,
                b'}' if !self.closes_body(index) => {}
                b'}' if bodies == 0 && is_past => return resume(index, false),
                b'}' if bodies == 1 && is_past => return resume(index + 1, false),
                b'}' => bodies = bodies.saturating_sub(1),
                _ if !is_past => {}
                _ if is_item && starts_declaration(kind) && self.indentation(index).is_some() => {
                    return resume(index, false);
                }
                _ if !self.starts_afresh(index) => {}
                // The `{` of the record is missing, or lost in an unterminated string.
                _ if is_record && self.is_item(index) => bodies = 1,
                _ if bodies == 0 => return resume(index, is_header),
                _ if is_record && !may_be_item(kind) => return resume(index, false),
                _ => {}
            }
        }
        resume(self.tokens.len(), false)
    }

    /// From `start` on, the first `{` whose indented lines end without a `}`, and the token that follows them.
    pub(super) fn unclosed_by_indentation(self, start: usize) -> Option<(usize, usize)> {
        // Each open brace, how far its statement is indented, and whether its content is indented more.
        let (mut open, mut statement) = (Vec::<(usize, usize, Option<bool>)>::new(), 0);
        for index in start..self.tokens.len() {
            let kind = self.tokens[index].kind;
            let may_dedent = starts_statement(kind) || kind == b'}';
            if let Some(column) = may_dedent.then(|| self.indentation(index)).flatten() {
                if let Some((brace, outer, is_indented)) = open.last_mut() {
                    let has_left = column < *outer + usize::from(kind != b'}');
                    if *is_indented.get_or_insert(column > *outer) && has_left {
                        return Some((*brace, index));
                    }
                }
                statement = column;
            }
            match kind {
                b'{' => open.push((index, statement, None)),
                b'}' => _ = open.pop(),
                _ => {}
            }
        }
        None
    }
}
