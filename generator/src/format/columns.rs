//! Gives each piece its new column, and keeps aligned what the author aligned.

use super::blocks::Place;
use super::cells::{Cell, cells};
use super::continuation::Margin;
use super::page::{Page, Piece};
use super::spacing::{Gap, gap_before};

/// How many rows apart two pieces may be and still align. An entry of a table often takes several.
const REACH: u32 = 20;

/// If a mere pair would need more new spaces than this to stay aligned, it was aligned by chance.
const MOST_DRAG: u32 = 3;

/// The new column of each piece.
pub(super) fn place(page: &Page, places: &[Place], margins: &[Margin]) -> Vec<u32> {
    let pieces = &page.pieces;
    let gap = |index: usize| {
        if pieces[index].starts_line {
            Gap::Closed
        } else {
            gap_before(page, index)
        }
    };
    let mut grid = Grid {
        page,
        places,
        cells: cells(page),
        gaps: (0..pieces.len()).map(gap).collect(),
        columns: vec![0; pieces.len()],
    };
    let is_aligned = grid.aligned_pieces();
    // A piece depends on those to its left, and in its own column on those above.
    let mut order = Vec::from_iter(0..pieces.len());
    order.sort_by_key(|&index| pieces[index].column);
    for column in order.chunk_by(|&a, &b| pieces[a].column == pieces[b].column) {
        let aligned = Vec::from_iter(column.iter().copied().filter(|&index| is_aligned[index]));
        for run in aligned.chunk_by(|&a, &b| pieces[b].row - pieces[a].row <= REACH) {
            grid.place_together(run);
        }
        for &index in column.iter().filter(|&&index| !is_aligned[index]) {
            grid.columns[index] = match &pieces[index] {
                piece if piece.starts_line => grid.at_margin(piece, margins[piece.row as usize]),
                _ => grid.alone(index),
            };
        }
    }
    grid.columns
}

struct Grid<'p> {
    page: &'p Page<'p>,
    places: &'p [Place],
    cells: Vec<Cell>,
    /// Before each piece.
    gaps: Vec<Gap>,
    columns: Vec<u32>,
}

impl Grid<'_> {
    fn old_gap(&self, index: usize) -> u32 {
        self.page.pieces[index].column - self.page.pieces[index - 1].end()
    }

    fn is_padded(&self, index: usize) -> bool {
        self.gaps[index] != Gap::Closed && self.old_gap(index) > self.gaps[index].least()
    }

    fn new_end(&self, index: usize) -> u32 {
        self.page.pieces[index].end_from(self.columns[index])
    }

    fn leftmost(&self, index: usize) -> u32 {
        self.new_end(index - 1) + self.gaps[index].least()
    }

    fn after_old_gap(&self, index: usize) -> u32 {
        self.new_end(index - 1) + self.old_gap(index)
    }

    /// The pieces in nearby rows that cover `column`, and are enough like this one to share a table's column.
    fn peers(&self, index: usize, column: u32) -> impl Iterator<Item = usize> {
        let Page { pieces, rows, .. } = self.page;
        let own = pieces[index].row;
        let near = (own.saturating_sub(REACH)..=own + REACH).filter(move |&row| row != own);
        let covering = near.filter_map(move |row| {
            let row = rows.get(row as usize)?;
            let before = pieces[row.clone()].partition_point(|piece| piece.column <= column);
            Some(row.start + before.checked_sub(1)?)
        });
        covering.filter(move |&other| self.are_alike(index, other))
    }

    fn are_alike(&self, one: usize, other: usize) -> bool {
        let pieces = &self.page.pieces;
        let head = |index: usize| self.places[pieces[index].row as usize].head;
        let has_same_kind = |back: usize| pieces[one - back].kind == pieces[other - back].kind;
        match (self.gaps[one], self.gaps[other]) {
            (Gap::Kept, Gap::Kept) => true,
            (Gap::Tight, Gap::Tight) | (Gap::Spaced, Gap::Spaced) => {
                self.cells[one] == self.cells[other]
                    && head(one).is_in_step_with(head(other))
                    && (has_same_kind(0)
                        || has_same_kind(1) && b",:=<([{".contains(&pieces[one - 1].kind))
            }
            _ => false,
        }
    }

    /// Each piece with spaces to spare that starts in the same column as a peer, and those peers.
    fn aligned_pieces(&self) -> Vec<bool> {
        let pieces = &self.page.pieces;
        let mut is_aligned = vec![false; pieces.len()];
        for index in (0..pieces.len()).filter(|&index| self.is_padded(index)) {
            let column = pieces[index].column;
            for peer in self
                .peers(index, column)
                .filter(|&peer| pieces[peer].column == column)
            {
                (is_aligned[index], is_aligned[peer]) = (true, true);
            }
        }
        is_aligned
    }

    /// Spaces to spare take up what the pieces before have grown by, as far as they can.
    fn place_together(&mut self, run: &[usize]) {
        let kept = run.iter().map(|&index| self.after_old_gap(index)).min();
        let column = run
            .iter()
            .map(|&index| self.leftmost(index))
            .chain(kept)
            .max();
        let column = column.unwrap_or(0);
        let is_dragged = |&index: &usize| match self.gaps[index] {
            Gap::Kept => false,
            Gap::Spaced => column > self.after_old_gap(index) + MOST_DRAG,
            Gap::Tight | Gap::Closed => column > self.after_old_gap(index),
        };
        let is_chance = run.len() == 2 && run.iter().any(is_dragged);
        for &index in run {
            self.columns[index] = if is_chance {
                self.leftmost(index)
            } else {
                column
            };
        }
    }

    fn alone(&self, index: usize) -> u32 {
        let wanted = match self.gaps[index] {
            Gap::Kept => Some(self.after_old_gap(index)),
            _ if self.is_padded(index) => self.right_aligned(index),
            _ => None,
        };
        wanted.unwrap_or(0).max(self.leftmost(index))
    }

    /// The column in which a piece still ends with a wider peer, as ` 9` does with `10`.
    fn right_aligned(&self, index: usize) -> Option<u32> {
        let (pieces, own) = (&self.page.pieces, &self.page.pieces[index]);
        let ends_with_it = |&peer: &usize| {
            let peer = &pieces[peer];
            peer.column < own.column
                && peer.end() == own.end()
                && !peer.spans_lines
                && !own.spans_lines
        };
        let peer = self.peers(index, own.column).find(ends_with_it)?;
        Some(self.new_end(peer) - own.width)
    }

    fn at_margin(&self, piece: &Piece, Margin { anchor, least }: Margin) -> u32 {
        let anchored =
            |anchor: usize| self.columns[anchor] + (piece.column - self.page.pieces[anchor].column);
        anchor.map_or(0, anchored).max(least)
    }
}
