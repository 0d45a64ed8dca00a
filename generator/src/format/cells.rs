//! Tells the columns of a table from text that lines up by chance.

use super::page::{Page, Piece};
use crate::source::token;
use crate::syntax::outline::Role;

/// Where a piece stands in its statement. The cells of one column agree in this.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Cell {
    statement: u8,
    /// How many brackets are open.
    depth: u32,
    /// How many commas come before it on its row, directly in the same bracket.
    item: u32,
}

/// The cell of each piece.
pub(super) fn cells(page: &Page) -> Vec<Cell> {
    let (mut cell, mut outer) = (Cell::default(), Vec::new());
    let step = |piece: &Piece| {
        if piece.role == Role::Statement {
            cell.statement = family(piece.kind);
        }
        if piece.role == Role::Statement || piece.starts_line {
            cell.item = 0;
        }
        let own = cell;
        if piece.opens_bracket() {
            outer.push((cell, piece.row));
            (cell.depth, cell.item) = (cell.depth + 1, 0);
        } else if piece.closes_bracket() {
            let (before, row) = outer.pop().unwrap_or_default();
            cell = Cell {
                item: if row == piece.row { before.item } else { 0 },
                ..before
            };
            // Lists of any length may end in one column.
            return cell;
        } else if piece.kind == b',' {
            cell.item += 1;
        }
        own
    };
    page.pieces.iter().map(step).collect()
}

/// One kind for the statements that share tables.
fn family(keyword: u8) -> u8 {
    match keyword {
        token::DEFM => token::DEF,
        token::DEFVAR => token::LET,
        _ if token::starts_statement(keyword) => keyword,
        _ => token::LET,
    }
}
