//! The parse tree: one vector of nodes in source order, which is cheap to build, send and drop.

use pest::Parser as _;

use super::grammar::{Parser, Rule, expectation};
use crate::diagnostic::Fault;
use crate::source::token::{self, Token};
use crate::stack;
use crate::text::Span;

/// An upper bound on pest's stack for one level of nesting, in a debug build.
const STACK_PER_LEVEL: usize = if cfg!(debug_assertions) {
    32 << 10
} else {
    8 << 10
};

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

/// The first syntax error of a batch.
pub(super) struct Mistake {
    pub(super) rule: Rule,
    pub(super) token: usize,
}

fn grammar_input(tokens: &[Token]) -> Vec<u8> {
    let mut kinds: Vec<u8> = tokens.iter().map(|token| token.kind).collect();
    for index in 1..kinds.len() {
        let is_last = matches!(kinds[index], b',' | b';' | b'>' | b']' | b')');
        kinds[index - 1] = match kinds[index - 1] {
            token::NAME if is_last => b'x',
            token::INTEGER if is_last => b'y',
            token::STRING if is_last => b'z',
            kind => kind,
        };
    }
    kinds
}

impl Tree {
    /// Parses `tokens`, which nest at most `depth` deep. After a mistake, the tree holds the
    /// top-level statements before it.
    pub(super) fn parse(tokens: Vec<Token>, depth: u32) -> Result<(Self, Option<Mistake>), Fault> {
        let kinds = grammar_input(&tokens);
        let kinds = String::from_utf8_lossy(&kinds);
        let parse = || Parser::parse(Rule::file, &kinds);
        // The grammar accepts anything, so this fails only if the program has set pest's call limit.
        let pairs = stack::with_room(depth as usize * STACK_PER_LEVEL, parse).map_err(|error| {
            let start = tokens.first().map(|token| token.span).unwrap_or_default();
            Fault::new(
                start,
                format!("cannot parse this: {}", error.variant.message()),
            )
        })?;

        let events = pairs.tokens();
        let mut entries: Vec<Entry> = Vec::with_capacity(events.len() / 2);
        let mut open: Vec<usize> = Vec::new();
        let mut mistake = None;
        for event in events {
            match event {
                pest::Token::Start {
                    rule: Rule::EOI, ..
                } => break,
                pest::Token::Start { rule, pos } if expectation(rule).is_some() => {
                    mistake = Some(Mistake {
                        rule,
                        token: pos.pos(),
                    });
                    entries.truncate(open.first().copied().unwrap_or(entries.len()));
                    break;
                }
                pest::Token::Start { rule, pos } => {
                    open.push(entries.len());
                    entries.push(Entry {
                        rule,
                        first_token: pos.pos() as u32,
                        end_token: 0,
                        end: 0,
                    });
                }
                pest::Token::End { pos, .. } => {
                    let end = entries.len() as u32;
                    if let Some(index) = open.pop() {
                        (entries[index].end_token, entries[index].end) = (pos.pos() as u32, end);
                    }
                }
            }
        }
        Ok((Self { tokens, entries }, mistake))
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

    pub(super) fn tokens(self) -> &'t [Token] {
        let entry = self.entry();
        &self.tree.tokens[entry.first_token as usize..entry.end_token as usize]
    }

    #[cfg(feature = "cli")]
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
