//! Ties each later line of a statement to what it stands under, so that the two move together.

use rustc_hash::FxHashMap;

use super::blocks::{Head, INDENT, Place};
use super::page::{Page, Piece};
use crate::source::written::COMMENT;
use crate::syntax::outline::Role;

/// For a line that is in no bracket, and that the author did not indent.
const CONTINUATION_INDENT: u32 = 4;

/// Where a line starts.
#[derive(Clone, Copy)]
pub(super) struct Margin {
    /// An earlier piece, which is not right of the line's start. The distance from it stays.
    pub(super) anchor: Option<usize>,
    pub(super) least: u32,
}

/// The margin of each row. A line that was not indented is first moved on `page` to where it belongs.
pub(super) fn margins(page: &mut Page, places: &[Place]) -> Vec<Margin> {
    let mut above = Above::default();
    let mut margins = Vec::with_capacity(places.len());
    for (row, &Place { head, continues }) in places.iter().enumerate() {
        let pieces = page.rows[row].clone();
        let (first, old) = (pieces.start, page.pieces[pieces.start].column);
        let margin = if above.is_continued_by(page, first) {
            Margin {
                anchor: Some(first - 1),
                least: 0,
            }
        } else if continues {
            if let Some(column) = above.rightful_column(page, first, head) {
                for piece in &mut page.pieces[pieces] {
                    piece.column = piece.column - old + column;
                }
            }
            above.margin(page, first, head)
        } else {
            let least = if page.pieces[first].is_pinned {
                0
            } else {
                head.indent
            };
            Margin {
                anchor: None,
                least,
            }
        };
        margins.push(margin);
        above.add_row(page, row, page.pieces[first].column != old);
    }
    margins
}

struct Bracket {
    piece: usize,
    /// The start of the latest line that starts directly inside it.
    last_line: Option<usize>,
    /// Its own line was not indented.
    was_moved: bool,
    /// Its line ends with an opening bracket.
    hangs: bool,
}

/// What the rows so far hold.
#[derive(Default)]
struct Above {
    open: Vec<Bracket>,
    latest_in_column: FxHashMap<u32, usize>,
    /// The last row ends with a comment beside code, or goes on with one.
    has_side_comment: bool,
}

/// Such a line may stand directly under the start of its statement.
fn may_be_level(first: &Piece) -> bool {
    first.closes_bracket() || first.role == Role::BodyStart
}

impl Above {
    fn add_row(&mut self, page: &Page, row: usize, was_moved: bool) {
        let pieces = page.rows[row].clone();
        let last = &page.pieces[pieces.end - 1];
        self.has_side_comment =
            last.kind == COMMENT && !last.starts_line || self.is_continued_by(page, pieces.start);
        let last_token = page.pieces[pieces.clone()]
            .iter()
            .rfind(|piece| piece.kind != COMMENT);
        let hangs = last_token.is_some_and(Piece::opens_bracket);
        for index in pieces {
            let piece = &page.pieces[index];
            if let Some(bracket) = self
                .open
                .last_mut()
                .filter(|_| piece.starts_line && !piece.is_pinned)
            {
                bracket.last_line = Some(index);
            }
            if piece.opens_bracket() {
                self.open.push(Bracket {
                    piece: index,
                    last_line: None,
                    was_moved,
                    hangs,
                });
            } else if piece.closes_bracket() {
                self.open.pop();
            }
            self.latest_in_column.insert(piece.column, index);
        }
    }

    /// Whether the row that starts at `first` is a further line of a comment beside code.
    fn is_continued_by(&self, page: &Page, first: usize) -> bool {
        let piece = &page.pieces[first];
        self.has_side_comment
            && piece.breaks == 1
            && page.text_of(piece).starts_with(b"//")
            && piece.column == page.pieces[first - 1].column
    }

    /// The piece that starts the line of the innermost bracket.
    fn line_of_bracket(&self, page: &Page) -> Option<usize> {
        let first = page.rows[page.pieces[self.open.last()?.piece].row as usize].start;
        page.pieces[first].starts_line.then_some(first)
    }

    /// Where a line belongs, if it is not right of the start of its statement.
    fn rightful_column(&self, page: &Page, first: usize, head: Head) -> Option<u32> {
        let (piece, column) = (&page.pieces[first], |index: usize| {
            page.pieces[index].column
        });
        if piece.column > head.old_indent {
            return None;
        }
        let outer = self
            .line_of_bracket(page)
            .map_or(0, column)
            .max(head.old_indent);
        let rightful = match self.open.last() {
            _ if may_be_level(piece) => {
                let is_adrift = piece.column < head.old_indent
                    || self.open.last().is_some_and(|open| open.was_moved);
                return is_adrift.then_some(outer);
            }
            None => head.old_indent + CONTINUATION_INDENT,
            Some(Bracket {
                last_line: Some(sibling),
                ..
            }) => column(*sibling),
            Some(bracket) if bracket.hangs => outer + INDENT,
            Some(bracket) => column(bracket.piece + 1),
        };
        Some(rightful.max(head.old_indent + 1))
    }

    fn margin(&self, page: &Page, first: usize, head: Head) -> Margin {
        let (piece, column) = (&page.pieces[first], |index: usize| {
            page.pieces[index].column
        });
        let bracket = self.open.last();
        let inside = bracket
            .map(|bracket| bracket.piece + 1)
            .filter(|&inside| inside < first);
        let closed_line = self
            .line_of_bracket(page)
            .filter(|_| piece.closes_bracket());
        let latest = self.latest_in_column.get(&piece.column).copied();
        let candidates = [
            closed_line,
            inside,
            bracket.and_then(|bracket| bracket.last_line),
            latest,
        ];
        let directly_above = (candidates.into_iter().flatten()).find(|&above| {
            above >= head.first_piece
                && column(above) == piece.column
                && !page.pieces[above].is_pinned
        });
        let anchor = directly_above.or(bracket
            .map(|bracket| bracket.piece)
            .filter(|&open| column(open) <= piece.column));
        let least = match anchor {
            Some(_) => u32::from(!may_be_level(piece)),
            None => piece.column - head.old_indent,
        };
        Margin {
            anchor,
            least: head.indent + least,
        }
    }
}
