//! Positions. Each inclusion of a file has its own range of one 32-bit space, so that a position
//! alone tells the file, the line and the chain of includes.

use std::sync::Arc;

use super::{Location, SourceFile};
use crate::limits;

/// A range of positions. An empty one stands for the word or character that starts there.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Span {
    pub(crate) start: u32,
    pub(crate) end: u32,
}

impl Span {
    pub(crate) fn at(position: u32) -> Self {
        Self {
            start: position,
            end: position,
        }
    }

    /// From the start of this one to the end of `last`.
    pub(crate) fn to(self, last: Self) -> Self {
        Self {
            end: last.end,
            ..self
        }
    }

    pub(crate) fn contains(self, other: Self) -> bool {
        (self.start..self.end).contains(&other.start)
    }
}

struct Inclusion {
    start: u32,
    file: Arc<SourceFile>,
    included_at: Option<Span>,
}

/// Every inclusion of a run, in order. The first is the root file.
#[derive(Default)]
pub(crate) struct SourceMap {
    inclusions: Vec<Inclusion>,
    end: u32,
}

impl SourceMap {
    /// Returns the position of the file's first byte, or `None` if a limit is reached.
    pub(crate) fn add(&mut self, file: Arc<SourceFile>, included_at: Option<Span>) -> Option<u32> {
        let start = self.end;
        let end = u64::from(start) + file.text.len() as u64 + 1;
        let fits =
            end <= u64::from(limits::SOURCE_BYTES) && self.inclusions.len() <= limits::INCLUDES;
        // The root is kept even when it is too long, so that the error has somewhere to point.
        if fits || included_at.is_none() {
            self.end = end as u32;
            self.inclusions.push(Inclusion {
                start,
                file,
                included_at,
            });
        }
        fits.then_some(start)
    }

    fn inclusion(&self, span: Span) -> &Inclusion {
        &self.inclusions[self
            .inclusions
            .partition_point(|other| other.start <= span.start)
            - 1]
    }

    pub(crate) fn locate(&self, span: Span) -> Location {
        let Inclusion { start, file, .. } = self.inclusion(span);
        let offset =
            |position: u32| (position.saturating_sub(*start) as usize).min(file.text.len());
        Location::new(
            Arc::clone(file),
            offset(span.start)..offset(span.end.max(span.start)),
        )
    }

    /// How many spaces and tabs precede `span`, if nothing else does on its line.
    pub(crate) fn indentation(&self, span: Span) -> Option<usize> {
        let Inclusion { start, file, .. } = self.inclusion(span);
        let mut before = file.text[..(span.start - start) as usize]
            .iter()
            .rev()
            .enumerate();
        match before.find(|(_, byte)| !matches!(byte, b' ' | b'\t')) {
            Some((count, &byte)) => (byte == b'\n').then_some(count),
            None => Some((span.start - start) as usize),
        }
    }

    /// The position at which the line of `span` starts, and how many spaces and tabs are there.
    pub(crate) fn margin(&self, span: Span) -> (u32, usize) {
        // Each token of a line may ask, so the search needs a bound.
        const WIDEST: usize = 256;
        let Inclusion { start, file, .. } = self.inclusion(span);
        let line = file.line_at((span.start - start) as usize).1;
        let text = &file.text[line.start..line.end.min(line.start + WIDEST)];
        let indentation = text.len() - text.trim_ascii_start().len();
        (start + line.start as u32, indentation)
    }

    /// The `include`s that lead to `span`, innermost first.
    pub(crate) fn includes_of(&self, span: Span) -> impl Iterator<Item = Span> {
        std::iter::successors(self.inclusion(span).included_at, |&outer| {
            self.inclusion(outer).included_at
        })
    }

    /// A key that sorts places as they are read.
    pub(crate) fn order(&self, span: Span) -> Vec<u32> {
        let outwards = std::iter::once(span).chain(self.includes_of(span));
        let mut key = Vec::from_iter(outwards.map(|span| span.start));
        key.reverse();
        key
    }

    /// The `include` that first read the file of `span`, and the one that leads to `span`, if they differ.
    pub(crate) fn repeated_include(&self, span: Span) -> Option<(Span, Span)> {
        let own = self.inclusion(span);
        let is_same = |other: &&Inclusion| {
            other.file.text == own.file.text
                && other.file.path.file_name() == own.file.path.file_name()
        };
        let first = self.inclusions.iter().find(is_same)?;
        Some((first.included_at?, own.included_at?)).filter(|_| first.start != own.start)
    }

    /// The position of each inclusion's first byte, its file, and the name that includes it.
    #[cfg(feature = "lsp")]
    pub(crate) fn inclusions(&self) -> impl Iterator<Item = (u32, &Arc<SourceFile>, Option<Span>)> {
        (self.inclusions.iter()).map(|each| (each.start, &each.file, each.included_at))
    }

    /// The file of each inclusion, the root first.
    pub(crate) fn files(&self) -> impl Iterator<Item = &SourceFile> {
        self.inclusions.iter().map(|inclusion| &*inclusion.file)
    }
}
