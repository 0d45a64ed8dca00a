//! Indents statements by the bodies that they stand in.

use super::page::{Page, Piece};
use crate::source::token;
use crate::source::written::{self, COMMENT};
use crate::syntax::outline::{Body, Role};

pub(super) const INDENT: u32 = 2;

/// The line on which a statement starts.
#[derive(Clone, Copy, Default)]
pub(super) struct Head {
    pub(super) first_piece: usize,
    pub(super) old_indent: u32,
    pub(super) indent: u32,
}

impl Head {
    /// Whether what is aligned under the two may be meant to be: they end up level, or move as one.
    pub(super) fn is_in_step_with(self, other: Self) -> bool {
        self.indent == other.indent
            || self.indent + other.old_indent == other.indent + self.old_indent
    }
}

/// The statement that a row belongs to.
#[derive(Clone, Copy)]
pub(super) struct Place {
    pub(super) head: Head,
    /// The row is a later line of it. Any other is indented as the head is.
    pub(super) continues: bool,
}

/// The place of each row.
pub(super) fn places(page: &Page, bodies: &[Body]) -> Vec<Place> {
    let walk = Walk::new(page, true).through(bodies);
    // Where nothing is indented, a flush body is not the author's choice.
    if walk.has_seen_indentation {
        walk.places
    } else {
        Walk::new(page, false).through(bodies).places
    }
}

/// LLVM wraps hundreds of lines in one `let` or `defset`, and stacks heads without braces. Some of
/// its files indent these bodies and some do not, so either rule would change a great many lines.
fn may_be_flush(body: &Body) -> bool {
    !body.has_braces || matches!(body.keyword, token::LET | token::DEFSET)
}

struct OpenBody {
    owner: Head,
    indent: u32,
    end: usize,
}

struct Walk<'p> {
    page: &'p Page<'p>,
    keeps_flush_bodies: bool,
    /// Some body or later line of a statement is right of the statement's start.
    has_seen_indentation: bool,
    open: Vec<OpenBody>,
    statement: Head,
    /// What a statement has that starts on the present line.
    line: Head,
    places: Vec<Place>,
}

impl<'p> Walk<'p> {
    fn new(page: &'p Page<'p>, keeps_flush_bodies: bool) -> Self {
        Self {
            page,
            keeps_flush_bodies,
            has_seen_indentation: false,
            open: Vec::new(),
            statement: Head::default(),
            line: Head::default(),
            places: Vec::with_capacity(page.rows.len()),
        }
    }

    fn through(mut self, bodies: &[Body]) -> Self {
        let pieces = &self.page.pieces;
        let mut bodies = bodies.iter().peekable();
        // A comment belongs with the token after it.
        let tokens = pieces.iter().filter(|piece| written::is_parsed(piece.kind));
        let (mut tokens, mut number) = (tokens.peekable(), 0);
        for (index, piece) in pieces.iter().enumerate() {
            while let Some(body) = self.open.pop_if(|body| body.end <= number) {
                self.statement = body.owner;
            }
            if let Some(body) = bodies.next_if(|body| body.tokens.start == number) {
                self.enter(body, &pieces[index..]);
            }
            if piece.row as usize == self.places.len() {
                let continues = piece.starts_line && self.start_line(index, tokens.peek().copied());
                self.places.push(Place {
                    head: self.line,
                    continues,
                });
            }
            if piece.role == Role::Statement {
                self.statement = self.line;
            }
            if written::is_parsed(piece.kind) {
                tokens.next();
                number += 1;
            }
        }
        self
    }

    /// The first statement of `rest` decides for the whole body.
    fn enter(&mut self, body: &Body, rest: &[Piece]) {
        let owner = self.statement;
        let first = rest
            .iter()
            .find(|piece| !matches!(piece.kind, COMMENT | token::DIRECTIVE));
        let first = first.filter(|piece| piece.starts_line && piece.role != Role::BodyEnd);
        let is_indented = first.map(|piece| piece.column > owner.old_indent);
        self.has_seen_indentation |= is_indented == Some(true);
        let is_flush = self.keeps_flush_bodies && is_indented == Some(false) && may_be_flush(body);
        self.open.push(OpenBody {
            owner,
            indent: owner.indent + if is_flush { 0 } else { INDENT },
            end: body.tokens.end,
        });
    }

    /// Tells whether the line that starts at `index` continues a statement. `token` is the next one.
    fn start_line(&mut self, index: usize, token: Option<&Piece>) -> bool {
        let (piece, body) = (&self.page.pieces[index], self.open.last());
        let is_between_statements =
            token.is_none_or(|token| matches!(token.role, Role::Statement | Role::BodyEnd));
        self.line = match body {
            Some(body) if piece.role == Role::BodyEnd => body.owner,
            _ if is_between_statements => {
                let indent = body.map_or(0, |body| body.indent);
                Head {
                    first_piece: index,
                    old_indent: if piece.is_pinned {
                        indent
                    } else {
                        piece.column
                    },
                    indent,
                }
            }
            _ => self.statement,
        };
        let is_lone_brace = piece.role == Role::BodyStart && self.page.ends_code_of_line(index);
        let is_at_else = token.is_some_and(|token| token.kind == token::ELSE);
        let continues = !(piece.is_pinned || is_between_statements || is_lone_brace || is_at_else);
        self.has_seen_indentation |=
            continues && piece.kind != COMMENT && piece.column > self.line.old_indent;
        continues
    }
}
