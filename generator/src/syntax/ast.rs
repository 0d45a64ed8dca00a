//! Typed views of the parse tree. They are decoded on demand, and allocate nothing.

mod expression;
mod skipped;
mod statement;

use std::marker::PhantomData;

pub(crate) use expression::*;
pub(crate) use skipped::*;
pub(crate) use statement::*;

use super::tree::{Node, Siblings};
use crate::source::token::Token;
use crate::text::Span;

/// The number of a name or a string, counted over the [`new_words`](super::Batch::new_words) of all batches.
#[derive(Clone, Copy)]
pub(crate) struct Word(pub(crate) u32);

/// An identifier, a `$label` or an operator's name.
#[derive(Clone, Copy)]
pub(crate) struct Name {
    pub(crate) word: Word,
    pub(crate) span: Span,
}

impl Name {
    fn of(token: &Token) -> Self {
        Self {
            word: Word(token.payload as u32),
            span: token.span,
        }
    }

    fn first_in(node: Node<'_>) -> Self {
        Self::of(&node.tokens()[0])
    }
}

/// A view that is made of one or more sibling nodes.
trait Decode<'t> {
    fn decode(nodes: &mut Siblings<'t>) -> Self;
}

/// A sequence of views.
pub(crate) struct Items<'t, T>(Siblings<'t>, PhantomData<T>);

pub(crate) type Blocks<'t> = Items<'t, Block<'t>>;
pub(crate) type BodyItems<'t> = Items<'t, BodyItem<'t>>;
pub(crate) type DagItems<'t> = Items<'t, DagItem<'t>>;
pub(crate) type Declarations<'t> = Items<'t, Declaration<'t>>;
pub(crate) type Exprs<'t> = Items<'t, Expr<'t>>;
pub(crate) type Lets<'t> = Items<'t, Let<'t>>;
pub(crate) type Ranges<'t> = Items<'t, Range<'t>>;
pub(crate) type References<'t> = Items<'t, Reference<'t>>;
pub(crate) type Statements<'t> = Items<'t, Statement<'t>>;
pub(crate) type Suffixes<'t> = Items<'t, Suffix<'t>>;

impl<'t, T> Items<'t, T> {
    pub(super) fn new(nodes: Siblings<'t>) -> Self {
        Self(nodes, PhantomData)
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.peek().is_none()
    }
}

impl<T> Clone for Items<'_, T> {
    fn clone(&self) -> Self {
        Self::new(self.0)
    }
}

impl<'t, T: Decode<'t>> Iterator for Items<'t, T> {
    type Item = T;

    #[inline]
    fn next(&mut self) -> Option<T> {
        self.0.peek().map(|_| T::decode(&mut self.0))
    }
}
