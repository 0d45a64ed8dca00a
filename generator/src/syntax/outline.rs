//! What the layout of a file depends on: where statements and bodies are, and what punctuation is for.

use std::ops::Range;

use super::grammar::Rule;
use super::tree::{Node, Tree};
use crate::diagnostic::Diagnostic;
use crate::source::Preprocessor;
use crate::text::SourceFile;

/// What a token is for, where its kind does not tell.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Role {
    Other,
    /// The first token of a statement, or of an item in the body of a record.
    Statement,
    /// The braces around statements or items.
    BodyStart,
    BodyEnd,
    /// The `:` before parents.
    Inheritance,
    /// A part of the value before it: the brackets of `a[0]` and `a{0}`, the `(` of an operator, the `:` of `a:$b`.
    Suffix,
    /// The `=` of `A<b = 1>`.
    NamedArgument,
    /// The `-5` of `1-5`.
    RangeEnd,
}

/// What one statement holds.
pub(crate) struct Body {
    /// The kind of that statement's first token.
    pub(crate) keyword: u8,
    pub(crate) has_braces: bool,
    /// With the closing brace, but not the opening one.
    pub(crate) tokens: Range<usize>,
}

/// Tokens are numbered as the parser gets them.
#[derive(Default)]
pub(crate) struct Outline {
    pub(crate) roles: Vec<Role>,
    /// In the order in which they start.
    pub(crate) bodies: Vec<Body>,
}

impl Outline {
    /// Parses `file` without the files that it includes.
    pub(crate) fn of(file: SourceFile) -> Result<Self, Diagnostic> {
        let (mut source, mut outline) = (Preprocessor::alone(file), Self::default());
        let outcome = super::read(&mut source, usize::MAX, |batch| {
            let first_error = batch.errors.into_iter().next();
            first_error.or(batch.fatal).map_or(Ok(()), Err)?;
            outline.add(&batch.tree);
            Ok(())
        });
        outcome.map_err(|fault| fault.locate(&source.map))?;
        Ok(outline)
    }

    fn add(&mut self, tree: &Tree) {
        let base = self.roles.len();
        self.roles.resize(base + tree.tokens.len(), Role::Other);
        let mut open = vec![(None, tree.roots())];
        while let Some((parent, children)) = open.last_mut() {
            let Some(node) = children.next() else {
                open.pop();
                continue;
            };
            self.mark(node, *parent, base);
            open.push((Some(node), node.children()));
        }
    }

    fn mark(&mut self, node: Node<'_>, parent: Option<Node<'_>>, base: usize) {
        let Range { start, end } = node.token_numbers();
        let (start, end, roles) = (base + start, base + end, &mut self.roles);
        let Some(parent) = parent else {
            roles[start] = Role::Statement;
            return;
        };
        match (parent.rule(), node.rule()) {
            (Rule::body | Rule::braced_block | Rule::single_block, _) => {
                roles[start] = Role::Statement
            }
            // A body of one token is `;`.
            (_, Rule::body) if end == start + 1 => {}
            (_, rule @ (Rule::body | Rule::braced_block | Rule::single_block)) => {
                let has_braces = rule != Rule::single_block;
                if has_braces {
                    (roles[start], roles[end - 1]) = (Role::BodyStart, Role::BodyEnd);
                }
                self.bodies.push(Body {
                    keyword: parent.tokens()[0].kind,
                    has_braces,
                    tokens: start + usize::from(has_braces)..end,
                });
            }
            (_, Rule::parents) if start < end => roles[start] = Role::Inheritance,
            (Rule::foreach, Rule::bit_range) => {}
            (_, Rule::slice | Rule::bit_range) => {
                (roles[start - 1], roles[end - 1]) = (Role::Suffix, Role::Suffix)
            }
            (_, Rule::label) => roles[start - 1] = Role::Suffix,
            (_, Rule::operator | Rule::cond | Rule::switch) => {
                let parenthesis = node.tokens().iter().position(|token| token.kind == b'(');
                roles[start + parenthesis.unwrap_or(0)] = Role::Suffix;
            }
            (_, Rule::named_value) => roles[start - 1] = Role::NamedArgument,
            (_, Rule::negated_end) => roles[start] = Role::RangeEnd,
            _ => {}
        }
    }
}
