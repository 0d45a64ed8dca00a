//! The gap between two pieces on one line.

use super::page::{Page, Piece};
use crate::source::token::{self, ELLIPSIS};
use crate::source::written::COMMENT;
use crate::syntax::outline::Role;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Gap {
    /// No space, whatever aligns.
    Closed,
    /// No space, unless spaces align the second piece.
    Tight,
    /// One space, unless more align the second piece.
    Spaced,
    /// As many as the author wrote, and at least one.
    Kept,
}

impl Gap {
    pub(super) fn least(self) -> u32 {
        u32::from(matches!(self, Self::Spaced | Self::Kept))
    }
}

/// The gap before the piece at `index`, which does not start its line.
pub(super) fn gap_before(page: &Page, index: usize) -> Gap {
    let (left, right) = (&page.pieces[index - 1], &page.pieces[index]);
    // Where LLVM has no usual style, the author chooses between no space and one.
    let chosen = |gap| {
        if left.end() == right.column {
            Gap::Closed
        } else {
            gap
        }
    };
    let either = |is_so: fn(&Piece) -> bool| is_so(left) || is_so(right);
    match (left.kind, right.kind) {
        (token::DIRECTIVE, _) | (_, token::DIRECTIVE) => Gap::Closed,
        (b',', COMMENT) => Gap::Kept,
        (_, COMMENT) if page.text_of(right).starts_with(b"//") => Gap::Kept,
        (_, COMMENT) => chosen(Gap::Kept),
        (COMMENT, _) => chosen(Gap::Spaced),
        (_, b'(') if right.role == Role::Suffix => Gap::Closed,
        (_, b',' | b';') => Gap::Tight,
        // Without a space, these would be the marks of a code literal.
        (b'[', b'{') | (b'}', b']') => chosen(Gap::Spaced),
        (b'{', b'}') => chosen(Gap::Spaced),
        _ if either(|piece| matches!(piece.role, Role::BodyStart | Role::Inheritance)) => {
            Gap::Spaced
        }
        _ if right.role == Role::BodyEnd => Gap::Spaced,
        _ if right.role == Role::Suffix || left.role == Role::Suffix && !left.closes_bracket() => {
            Gap::Tight
        }
        (b'(' | b'[' | b'<' | b'.', _) | (_, b')' | b']' | b'>' | b'<' | b'.') => Gap::Tight,
        (b'{' | b'#' | b'-' | ELLIPSIS, _) | (_, b'}' | b'#' | b'-' | ELLIPSIS | b':') => {
            chosen(Gap::Spaced)
        }
        _ if either(|piece| piece.role == Role::NamedArgument) || right.role == Role::RangeEnd => {
            chosen(Gap::Spaced)
        }
        _ => Gap::Spaced,
    }
}
