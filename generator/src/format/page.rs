//! A file as pieces of text in rows and columns.

use std::ops::Range;

use crate::source::token;
use crate::source::written::{self, COMMENT};
use crate::syntax::outline::Role;
use crate::text::{SourceFile, Span};

const TAB_STOP: u32 = 8;

/// A token, a comment, or a directive with its dead text. Its bytes never change.
pub(super) struct Piece {
    pub(super) kind: u8,
    pub(super) role: Role,
    pub(super) span: Span,
    pub(super) row: u32,
    /// Where the author put it.
    pub(super) column: u32,
    /// That of its last line.
    pub(super) width: u32,
    /// How many lines end between the piece before and this one.
    pub(super) breaks: u32,
    /// Only spaces stand before it on its line.
    pub(super) starts_line: bool,
    pub(super) spans_lines: bool,
    /// It holds the spaces before it too, so it stays where it is.
    pub(super) is_pinned: bool,
}

impl Piece {
    /// The column after it, if it starts at `column`.
    pub(super) fn end_from(&self, column: u32) -> u32 {
        self.width + if self.spans_lines { 0 } else { column }
    }

    pub(super) fn end(&self) -> u32 {
        self.end_from(self.column)
    }

    pub(super) fn opens_bracket(&self) -> bool {
        matches!(self.kind, b'(' | b'[' | b'{' | b'<') && self.role != Role::BodyStart
    }

    pub(super) fn closes_bracket(&self) -> bool {
        matches!(self.kind, b')' | b']' | b'}' | b'>') && self.role != Role::BodyEnd
    }
}

pub(super) struct Page<'f> {
    pub(super) text: &'f [u8],
    pub(super) pieces: Vec<Piece>,
    /// The pieces that start on each line on which any does.
    pub(super) rows: Vec<Range<usize>>,
}

impl<'f> Page<'f> {
    pub(super) fn new(file: &'f SourceFile, contents: &[(u8, Span)], roles: &[Role]) -> Self {
        let (text, mut roles) = (&file.text[..], roles.iter().copied());
        let (mut pieces, mut rows) = (Vec::<Piece>::with_capacity(contents.len()), Vec::new());
        for &(kind, Span { start, end }) in contents {
            let previous = pieces.last();
            let gap = &text[previous.map_or(0, |piece| piece.span.end as usize)..start as usize];
            let breaks = gap.iter().filter(|&&byte| byte == b'\n').count() as u32;
            let mut spaces = gap.rsplit(|&byte| byte == b'\n').next().unwrap_or(gap);
            let last_line = memchr::memrchr(b'\n', &text[start as usize..end as usize])
                .map(|at| start + at as u32 + 1);
            let starts_line = breaks > 0 || previous.is_none();
            // The later lines of a comment cannot move, so its first does not either.
            let is_pinned =
                kind == token::DIRECTIVE || kind == COMMENT && starts_line && last_line.is_some();
            let start = start
                - if is_pinned {
                    std::mem::take(&mut spaces).len() as u32
                } else {
                    0
                };
            let after = previous.filter(|_| !starts_line).map_or(0, Piece::end);
            match rows.last_mut() {
                Some(Range { end, .. })
                    if !starts_line && previous.is_some_and(|piece| !piece.spans_lines) =>
                {
                    *end += 1
                }
                _ => rows.push(pieces.len()..pieces.len() + 1),
            }
            let role = written::is_parsed(kind).then(|| roles.next()).flatten();
            pieces.push(Piece {
                kind,
                role: role.unwrap_or(Role::Other),
                span: Span { start, end },
                row: rows.len() as u32 - 1,
                column: spaces.iter().fold(after, advanced),
                width: characters(&text[last_line.unwrap_or(start) as usize..end as usize]),
                breaks,
                starts_line,
                spans_lines: last_line.is_some(),
                is_pinned,
            });
        }
        Self { text, pieces, rows }
    }

    pub(super) fn text_of(&self, piece: &Piece) -> &'f [u8] {
        &self.text[piece.span.start as usize..piece.span.end as usize]
    }

    /// Whether at most a comment follows the piece on its line.
    pub(super) fn ends_code_of_line(&self, index: usize) -> bool {
        let next = self.pieces.get(index + 1);
        next.is_none_or(|next| next.starts_line || self.text_of(next).starts_with(b"//"))
    }
}

fn advanced(column: u32, &space: &u8) -> u32 {
    match space {
        b'\t' => (column + 1).next_multiple_of(TAB_STOP),
        _ => column + 1,
    }
}

fn characters(text: &[u8]) -> u32 {
    str::from_utf8(text).map_or(text.len(), |text| text.chars().count()) as u32
}
