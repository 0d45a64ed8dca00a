//! Statements, and the parts of a record's definition.

use super::{
    Blocks, BodyItems, Declarations, Decode, Expr, Items, Lets, Name, Range, Ranges, References,
    Skipped, Statements, Type,
};
use crate::source::token;
use crate::syntax::grammar::Rule;
use crate::syntax::tree::{Node, Siblings};
use crate::text::Span;

pub(crate) struct Statement<'t> {
    pub(crate) keyword: Span,
    pub(crate) extent: Span,
    /// The number of its first token in its batch.
    pub(crate) number: usize,
    pub(crate) kind: StatementKind<'t>,
}

pub(crate) enum StatementKind<'t> {
    Class {
        header: Header<'t>,
        body: BodyItems<'t>,
    },
    Multiclass {
        header: Header<'t>,
        body: Option<Block<'t>>,
    },
    Def {
        name: Option<Expr<'t>>,
        parents: References<'t>,
        body: BodyItems<'t>,
    },
    Defm {
        name: Option<Expr<'t>>,
        parents: References<'t>,
    },
    Defset {
        ty: Type<'t>,
        name: Name,
        body: Block<'t>,
    },
    Deftype {
        name: Name,
        ty: Type<'t>,
    },
    Defvar(Name, Expr<'t>),
    Check(Check<'t>),
    Foreach {
        variable: Name,
        over: Iteration<'t>,
        body: Block<'t>,
    },
    If {
        condition: Expr<'t>,
        then: Block<'t>,
        otherwise: Option<Block<'t>>,
    },
    Let {
        items: Lets<'t>,
        body: Block<'t>,
    },
    /// A statement with a syntax error, or only its header, and then its bodies.
    Skipped(Skipped<'t>, Blocks<'t>),
}

/// What a class or a multiclass has before its body.
pub(crate) struct Header<'t> {
    pub(crate) name: Name,
    pub(crate) parameters: Declarations<'t>,
    pub(crate) parents: References<'t>,
}

pub(crate) struct Block<'t> {
    pub(crate) has_braces: bool,
    pub(crate) statements: Statements<'t>,
}

pub(crate) enum Iteration<'t> {
    /// `{1, 4...6}`
    Ranges(Ranges<'t>),
    /// `4...6`, or a list as a range without an end.
    Single(Range<'t>),
}

pub(crate) enum BodyItem<'t> {
    Field(Declaration<'t>),
    Let(Let<'t>),
    Defvar(Name, Expr<'t>),
    Check(Check<'t>),
    Skipped(Skipped<'t>),
}

/// A field or a template parameter.
pub(crate) struct Declaration<'t> {
    pub(crate) has_field_keyword: bool,
    pub(crate) ty: Type<'t>,
    pub(crate) name: Name,
    pub(crate) value: Option<Expr<'t>>,
}

pub(crate) struct Let<'t> {
    /// The word before the name, such as `append`.
    pub(crate) mode: Option<Name>,
    pub(crate) name: Name,
    pub(crate) bits: Option<Ranges<'t>>,
    pub(crate) value: Expr<'t>,
}

/// An `assert`, or without a condition a `dump`.
pub(crate) struct Check<'t> {
    pub(crate) condition: Option<Expr<'t>>,
    pub(crate) message: Expr<'t>,
}

impl<'t> Decode<'t> for Statement<'t> {
    fn decode(nodes: &mut Siblings<'t>) -> Self {
        let node = nodes.take();
        let parts = &mut node.children();
        let kind = match node.rule() {
            Rule::class => StatementKind::Class {
                header: Header::decode(parts),
                body: items(parts),
            },
            Rule::multiclass => StatementKind::Multiclass {
                header: Header::decode(parts),
                body: parts.next().map(block),
            },
            Rule::def => StatementKind::Def {
                name: items(parts).next(),
                parents: items(parts),
                body: items(parts),
            },
            Rule::defm => StatementKind::Defm {
                name: items(parts).next(),
                parents: items(parts),
            },
            Rule::defset => StatementKind::Defset {
                ty: Type::decode(parts),
                name: name(parts),
                body: block(parts.take()),
            },
            Rule::deftype => StatementKind::Deftype {
                name: name(parts),
                ty: Type::decode(parts),
            },
            Rule::defvar => StatementKind::Defvar(name(parts), Expr::decode(parts)),
            Rule::foreach => StatementKind::Foreach {
                variable: name(parts),
                over: match parts.next_if(Rule::bit_range) {
                    Some(ranges) => Iteration::Ranges(Items::new(ranges.children())),
                    None => Iteration::Single(Range::decode(parts)),
                },
                body: block(parts.take()),
            },
            Rule::if_then => StatementKind::If {
                condition: Expr::decode(parts),
                then: block(parts.take()),
                otherwise: parts.next().map(block),
            },
            Rule::let_in => StatementKind::Let {
                items: Items::new(parts.take_run(|rule| rule == Rule::let_item)),
                body: block(parts.take()),
            },
            Rule::skipped | Rule::skipped_header => {
                let numbers = node.token_numbers();
                let end = parts
                    .peek()
                    .map_or(numbers.end, |body| body.token_numbers().start);
                StatementKind::Skipped(
                    Skipped(&node.tokens()[..end - numbers.start]),
                    Items::new(*parts),
                )
            }
            _ => StatementKind::Check(check(node)),
        };
        Self {
            keyword: node.tokens()[0].span,
            extent: node.span(),
            number: node.token_numbers().start,
            kind,
        }
    }
}

impl<'t> Decode<'t> for Block<'t> {
    fn decode(nodes: &mut Siblings<'t>) -> Self {
        block(nodes.take())
    }
}

impl<'t> Decode<'t> for Header<'t> {
    fn decode(parts: &mut Siblings<'t>) -> Self {
        Self {
            name: name(parts),
            parameters: items(parts),
            parents: items(parts),
        }
    }
}

impl<'t> Decode<'t> for BodyItem<'t> {
    fn decode(nodes: &mut Siblings<'t>) -> Self {
        match nodes.peek().map(Node::rule) {
            Some(Rule::let_field) => Self::Let(Let::decode(nodes)),
            Some(Rule::declaration) => Self::Field(Declaration::decode(nodes)),
            Some(Rule::defvar) => {
                let parts = &mut nodes.take().children();
                Self::Defvar(name(parts), Expr::decode(parts))
            }
            Some(Rule::skipped) => Self::Skipped(Skipped(nodes.take().tokens())),
            _ => Self::Check(check(nodes.take())),
        }
    }
}

impl<'t> Decode<'t> for Declaration<'t> {
    fn decode(nodes: &mut Siblings<'t>) -> Self {
        let node = nodes.take();
        let parts = &mut node.children();
        Self {
            has_field_keyword: node.tokens()[0].kind == token::FIELD,
            ty: Type::decode(parts),
            name: name(parts),
            value: Items::new(*parts).next(),
        }
    }
}

impl<'t> Decode<'t> for Let<'t> {
    fn decode(nodes: &mut Siblings<'t>) -> Self {
        let parts = &mut nodes.take().children();
        let mode = parts.next_if(Rule::let_mode).map(Name::first_in);
        let name = name(parts);
        let bits = parts
            .next_if(Rule::bit_range)
            .or_else(|| parts.next_if(Rule::angle_range));
        Self {
            mode,
            name,
            bits: bits.map(|ranges| Items::new(ranges.children())),
            value: Expr::decode(parts),
        }
    }
}

fn name(parts: &mut Siblings<'_>) -> Name {
    Name::first_in(parts.take())
}

fn items<'t, T>(parts: &mut Siblings<'t>) -> Items<'t, T> {
    Items::new(parts.take().children())
}

fn block(node: Node<'_>) -> Block<'_> {
    Block {
        has_braces: node.rule() == Rule::braced_block,
        statements: Items::new(node.children()),
    }
}

fn check(node: Node<'_>) -> Check<'_> {
    let parts = &mut node.children();
    let condition = (node.rule() == Rule::assert).then(|| Expr::decode(parts));
    Check {
        condition,
        message: Expr::decode(parts),
    }
}
