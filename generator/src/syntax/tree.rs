//! The parse tree: one vector of nodes in source order, which is cheap to build, send and drop.

use pest::Parser as _;

use super::grammar::{Parser, Rule, expectation};
use crate::diagnostic::{Cause, Fault};
use crate::source::token::Token;
use crate::stack;
use crate::text::Span;

/// An upper bound on pest's stack for one level of nesting, in a debug build.
const STACK_PER_LEVEL: usize = if cfg!(debug_assertions) {
    32 << 10
} else {
    8 << 10
};

#[derive(Clone, Copy)]
struct Entry {
    rule: Rule,
    first_token: u32,
    end_token: u32,
    /// The index of the first entry that is not a descendant.
    end: u32,
}

#[derive(Default)]
pub(super) struct Tree {
    pub(super) tokens: Vec<Token>,
    entries: Vec<Entry>,
}

/// A syntax error. Its numbers are those of tokens.
pub(super) struct Mistake {
    pub(super) rule: Rule,
    pub(super) token: usize,
    /// The start of the innermost statement or item that it is in.
    pub(super) start: usize,
    pub(super) is_item: bool,
    /// The start of its top-level statement.
    pub(super) top: usize,
    /// How many braces of bodies and blocks are open around that statement or item.
    pub(super) open_bodies: usize,
}

impl Tree {
    /// Parses `kinds` from `from` on, which nest at most `depth` deep, and adds the top-level
    /// statements up to the first mistake.
    pub(super) fn extend(
        &mut self,
        kinds: &[u8],
        from: usize,
        depth: u32,
    ) -> Result<Option<Mistake>, Fault> {
        let kinds = str::from_utf8(&kinds[from..]).unwrap_or_default();
        let parse = || Parser::parse(Rule::file, kinds);
        // The grammar accepts anything, so this fails only if the program has set pest's call limit.
        let pairs = stack::with_room(depth as usize * STACK_PER_LEVEL, parse).map_err(|error| {
            let start = self
                .tokens
                .get(from)
                .map(|token| token.span)
                .unwrap_or_default();
            Fault::new(
                start,
                format!("cannot parse this: {}", error.variant.message()),
            )
            .because(Cause::Fatal)
        })?;

        let (events, entries) = (pairs.tokens(), &mut self.entries);
        entries.reserve(events.len() / 2);
        let mut open: Vec<usize> = Vec::new();
        for event in events {
            match event {
                pest::Token::Start {
                    rule: Rule::EOI, ..
                } => break,
                pest::Token::Start { rule, pos } if expectation(rule).is_some() => {
                    let mistake = self.mistake(rule, from + pos.pos(), &open);
                    self.entries
                        .truncate(open.first().copied().unwrap_or(usize::MAX));
                    return Ok(Some(mistake));
                }
                pest::Token::Start { rule, pos } => {
                    open.push(entries.len());
                    entries.push(Entry {
                        rule,
                        first_token: (from + pos.pos()) as u32,
                        end_token: 0,
                        end: 0,
                    });
                }
                pest::Token::End { pos, .. } => {
                    let end = entries.len() as u32;
                    if let Some(index) = open.pop() {
                        (entries[index].end_token, entries[index].end) =
                            ((from + pos.pos()) as u32, end);
                    }
                }
            }
        }
        Ok(None)
    }

    /// `open` are the entries around the mistake, from the outermost.
    #[cold]
    fn mistake(&self, rule: Rule, token: usize, open: &[usize]) -> Mistake {
        let rule_of = |index: usize| self.entries[index].rule;
        let start_of = |index: usize| self.entries[index].first_token as usize;
        // A `body` that has not begun is a part of its record's header.
        let open = &open[..open.len()
            - usize::from(
                rule == Rule::missing_body
                    && open.last().is_some_and(|&last| rule_of(last) == Rule::body),
            )];
        let holder = (open.iter()).rposition(|&index| {
            matches!(
                rule_of(index),
                Rule::body | Rule::braced_block | Rule::single_block
            )
        });
        let start = match open.get(holder.map_or(0, |holder| holder + 1)) {
            Some(&unit) => start_of(unit),
            // The `;` of a declaration is not a part of its node.
            None if rule == Rule::missing_semicolon => {
                let last = (self.entries.iter()).rfind(|entry| entry.rule == Rule::declaration);
                last.map_or(token, |declaration| declaration.first_token as usize)
            }
            None => token,
        };
        let has_brace =
            |&&index: &&usize| matches!(rule_of(index), Rule::body | Rule::braced_block);
        Mistake {
            rule,
            token,
            start,
            is_item: holder.is_some_and(|holder| rule_of(open[holder]) == Rule::body),
            top: open.first().map_or(token, |&top| start_of(top)),
            open_bodies: open.iter().filter(has_brace).count(),
        }
    }

    /// This tree, with each `known_def` replaced by the next of `defs`.
    pub(super) fn with_defs<'d>(&self, defs: impl Iterator<Item = Node<'d>> + Clone) -> Self {
        let size = self.len() + defs.clone().map(Node::size).sum::<usize>();
        let (mut entries, mut defs) = (Vec::<Entry>::with_capacity(size), defs);
        // The entries that have begun and not ended, and how many more tokens there are so far.
        let (mut open, mut shift) = (Vec::<usize>::new(), 0);
        for index in 0..=self.len() {
            while let Some(ended) = open.pop_if(|&mut open| entries[open].end as usize == index) {
                entries[ended].end = entries.len() as u32;
                entries[ended].end_token += shift;
            }
            let Some(&entry) = self.entries.get(index) else {
                break;
            };
            let first_token = entry.first_token + shift;
            match (entry.rule == Rule::known_def).then(|| defs.next()) {
                Some(Some(def)) => {
                    def.copy_to(&mut entries, first_token);
                    shift += def.token_numbers().len() as u32 - 1;
                }
                _ => {
                    open.push(entries.len());
                    entries.push(Entry {
                        first_token,
                        ..entry
                    });
                }
            }
        }
        let tokens = Vec::new();
        Self { tokens, entries }
    }

    /// The number of nodes.
    pub(super) fn len(&self) -> usize {
        self.entries.len()
    }

    pub(super) fn node(&self, index: usize) -> Node<'_> {
        Node {
            tree: self,
            index: index as u32,
        }
    }

    pub(super) fn roots(&self) -> Siblings<'_> {
        Siblings {
            tree: self,
            next: 0,
            end: self.entries.len() as u32,
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Node<'t> {
    tree: &'t Tree,
    index: u32,
}

impl<'t> Node<'t> {
    fn entry(self) -> &'t Entry {
        &self.tree.entries[self.index as usize]
    }

    pub(super) fn rule(self) -> Rule {
        self.entry().rule
    }

    /// The number of nodes in it, with itself.
    pub(super) fn size(self) -> usize {
        (self.entry().end - self.index) as usize
    }

    fn copy_to(self, entries: &mut Vec<Entry>, first_token: u32) {
        let token_shift = first_token.wrapping_sub(self.entry().first_token);
        let shift = (entries.len() as u32).wrapping_sub(self.index);
        let own = &self.tree.entries[self.index as usize..][..self.size()];
        entries.extend(own.iter().map(|entry| Entry {
            rule: entry.rule,
            first_token: entry.first_token.wrapping_add(token_shift),
            end_token: entry.end_token.wrapping_add(token_shift),
            end: entry.end.wrapping_add(shift),
        }));
    }

    pub(super) fn tokens(self) -> &'t [Token] {
        let entry = self.entry();
        &self.tree.tokens[entry.first_token as usize..entry.end_token as usize]
    }

    pub(super) fn token_numbers(self) -> std::ops::Range<usize> {
        self.entry().first_token as usize..self.entry().end_token as usize
    }

    /// For a suffix, whose node starts after its `.`, `[`, `{` or `#`: that token.
    pub(super) fn token_before(self) -> &'t Token {
        &self.tree.tokens[self.entry().first_token as usize - 1]
    }

    pub(super) fn span(self) -> Span {
        match self.tokens() {
            [] => self.token_before().span,
            [only] => only.span,
            [first, .., last] => Span {
                start: first.span.start,
                end: last.span.end,
            },
        }
    }

    pub(super) fn children(self) -> Siblings<'t> {
        Siblings {
            tree: self.tree,
            next: self.index + 1,
            end: self.entry().end,
        }
    }
}

/// A run of nodes with the same parent.
#[derive(Clone, Copy)]
pub(super) struct Siblings<'t> {
    tree: &'t Tree,
    next: u32,
    end: u32,
}

impl<'t> Siblings<'t> {
    pub(super) fn peek(&self) -> Option<Node<'t>> {
        (self.next < self.end).then_some(Node {
            tree: self.tree,
            index: self.next,
        })
    }

    /// Takes a node that the grammar always puts here.
    pub(super) fn take(&mut self) -> Node<'t> {
        debug_assert!(self.next < self.end);
        let node = Node {
            tree: self.tree,
            index: self.next,
        };
        self.next = node.entry().end;
        node
    }

    pub(super) fn next(&mut self) -> Option<Node<'t>> {
        self.peek().map(|_| self.take())
    }

    pub(super) fn next_if(&mut self, rule: Rule) -> Option<Node<'t>> {
        self.peek()
            .filter(|node| node.rule() == rule)
            .map(|_| self.take())
    }

    /// Splits off the leading nodes whose rules satisfy `belongs`.
    pub(super) fn take_run(&mut self, belongs: impl Fn(Rule) -> bool) -> Self {
        let start = self.next;
        while self.peek().is_some_and(|node| belongs(node.rule())) {
            self.take();
        }
        Self {
            tree: self.tree,
            next: start,
            end: self.next,
        }
    }
}
