//! Guesses from the layout where a bracket is missing, if that shows only on a later line.

use super::extent::Layout;
use super::tree::Mistake;
use crate::source::token;

/// Each guess costs a parse.
const MOST_GUESSES: usize = 4;

/// A bracket that may belong before the token `at`.
pub(super) struct Guess {
    pub(super) at: usize,
    pub(super) mark: u8,
    /// The token that it would close.
    pub(super) open: Option<usize>,
}

/// A bracket that is not closed so far.
struct Open {
    index: usize,
    /// The lines inside it are indented further than this.
    margin: usize,
    /// Where a list may lack its `[` in it.
    list_start: Option<usize>,
}

fn closer(open: u8) -> u8 {
    match open {
        b'(' => b')',
        b'[' => b']',
        b'<' => b'>',
        _ => b'}',
    }
}

fn is_closer(kind: u8) -> bool {
    matches!(kind, b')' | b']' | b'}' | b'>')
}

impl Layout<'_> {
    /// The likeliest first.
    pub(super) fn missing_brackets(self, mistake: &Mistake) -> Vec<Guess> {
        if self.is_doubled(mistake.token) {
            return Vec::new();
        }
        let (mut closings, mut open) = (Vec::new(), Vec::<Open>::new());
        let (mut last_line, mut outer_list_start) = (0, None);
        for index in mistake.start..=mistake.token {
            if let Some(indentation) = self.new_line(index).filter(|_| index > mistake.start) {
                last_line = index;
                let left = open.last().filter(|top| indentation <= top.margin);
                closings.extend(left.and_then(|top| self.closing_before_line(top, index)));
                if self.may_start_list(index, mistake.token) {
                    let top = open.last_mut().map(|top| &mut top.list_start);
                    top.unwrap_or(&mut outer_list_start).get_or_insert(index);
                }
            }
            match self.tokens[index].kind {
                _ if index == mistake.token => {}
                b'(' | b'[' | b'{' | b'<' => open.push(self.open(index)),
                kind if is_closer(kind) => _ = open.pop(),
                _ => {}
            }
        }
        // On the line of the mistake, the `[` may as well be missing at its start.
        let list_start = (open.last().map_or(outer_list_start, |top| top.list_start))
            .filter(|&start| start < last_line && b"],".contains(&self.tokens[mistake.token].kind));
        let opening = list_start.map(|at| Guess {
            at,
            mark: b'[',
            open: None,
        });
        let likeliest = self.closing_before_body(&open, mistake.token).or(opening);
        let all = likeliest.into_iter().chain(closings);
        all.take(MOST_GUESSES).collect()
    }

    /// Whether the token is a closing bracket that directly follows its like.
    fn is_doubled(self, index: usize) -> bool {
        let ([.., previous], found) = (&self.tokens[..index], self.tokens[index]) else {
            return false;
        };
        is_closer(found.kind)
            && previous.kind == found.kind
            && previous.span.end == found.span.start
    }

    /// How far its line is indented, if no token is before it there.
    fn new_line(self, index: usize) -> Option<usize> {
        let (start, indentation) = self.map.margin(self.tokens.get(index)?.span);
        (self.tokens[index.checked_sub(1)?].span.end < start).then_some(indentation)
    }

    /// What follows a bracket on its line is mostly continued to the right of that bracket.
    fn open(self, index: usize) -> Open {
        let span = self.tokens[index].span;
        let (start, indentation) = self.map.margin(span);
        let is_followed = self.new_line(index + 1).is_none()
            && (self.tokens.get(index + 1)).is_some_and(|next| next.kind != token::CODE);
        let column = (span.start - start) as usize;
        Open {
            index,
            margin: if is_followed { column } else { indentation },
            list_start: None,
        }
    }

    /// There is none if that line looks as if it started with the closing bracket.
    fn closing_before_line(self, open: &Open, line: usize) -> Option<Guess> {
        let is_closed_there =
            is_closer(self.tokens[line].kind) && self.new_line(open.index + 1).is_some();
        let at = line - usize::from(self.kind(line - 1) == Some(b','));
        (open.index + 1 < at && !is_closed_there).then(|| self.closing(open, at))
    }

    /// The brace of a body is read as that of some bits while a bracket is open.
    fn closing_before_body(self, open: &[Open], mistake: usize) -> Option<Guess> {
        let [.., outer, brace] = open else {
            return None;
        };
        (brace.index + 2 >= mistake && self.opens_body(brace.index))
            .then(|| self.closing(outer, brace.index))
    }

    fn closing(self, open: &Open, at: usize) -> Guess {
        Guess {
            at,
            mark: closer(self.tokens[open.index].kind),
            open: Some(open.index),
        }
    }

    /// Whether the line that starts at `line` may be the first of a list whose `[` ended the line before.
    fn may_start_list(self, line: usize, mistake: usize) -> bool {
        let is_closed_alone = || {
            self.kind(mistake) == Some(b']')
                && (self.new_line(mistake)).is_some_and(|own| Some(own) < self.new_line(line))
        };
        self.kind(line) != Some(b'[')
            && match self.kind(line - 1) {
                Some(b'<' | b'(' | b'=') => true,
                Some(b',') => is_closed_alone(),
                _ => false,
            }
    }
}
