//! Values and types.

use super::{DagItems, Decode, Exprs, Items, Name, Ranges, Suffixes, Word};
use crate::source::token::{self, Token};
use crate::syntax::grammar::Rule;
use crate::syntax::tree::{Node, Siblings};
use crate::text::Span;

/// A value: a primary, then suffixes, then pastes.
#[derive(Clone, Copy)]
pub(crate) struct Expr<'t> {
    primary: Node<'t>,
    suffixes: Siblings<'t>,
}

pub(crate) enum Primary<'t> {
    Unset,
    Integer(i64),
    Binary {
        value: i64,
        width: u32,
    },
    /// Adjacent string literals.
    Strings(Strings<'t>),
    Code(Word),
    Name(Name),
    /// `Class<arguments>`
    Instance(Reference<'t>),
    List {
        elements: Exprs<'t>,
        element_type: Option<Type<'t>>,
    },
    Bits(Exprs<'t>),
    /// The operator, then the arguments.
    Dag(DagItems<'t>),
    Operator(Operator<'t>),
    /// Conditions and results in turn.
    Cond(Exprs<'t>),
    /// The key, cases and results in turn, and the default.
    Switch(Exprs<'t>),
}

pub(crate) struct Strings<'t>(&'t [Token]);

/// A gap in a value, at which it would be two if there were a comma.
pub(crate) struct Seam {
    /// Of the first value.
    pub(crate) end: u32,
    /// The first token of the second, which is a list or else a string.
    pub(crate) next: Span,
    pub(crate) is_before_list: bool,
}

pub(crate) struct Operator<'t> {
    pub(crate) name: Name,
    pub(crate) ty: Option<Type<'t>>,
    pub(crate) operands: Exprs<'t>,
}

pub(crate) struct Suffix<'t> {
    /// The `.`, `[`, `{` or `#`.
    pub(crate) span: Span,
    pub(crate) kind: SuffixKind<'t>,
}

pub(crate) enum SuffixKind<'t> {
    Field(Name),
    Slice {
        ranges: Ranges<'t>,
        has_comma: bool,
    },
    Bits(Ranges<'t>),
    /// A trailing `#` has no operand.
    Paste(Option<Expr<'t>>),
}

/// `a`, `a...b` or `a-b`.
pub(crate) struct Range<'t> {
    pub(crate) span: Span,
    pub(crate) start: Expr<'t>,
    pub(crate) end: Option<RangeEnd<'t>>,
}

pub(crate) enum RangeEnd<'t> {
    Expr(Expr<'t>),
    Literal(i64),
}

/// A class or a multiclass, with its arguments.
pub(crate) struct Reference<'t> {
    pub(crate) name: Name,
    pub(crate) arguments: Items<'t, Argument<'t>>,
}

pub(crate) struct Argument<'t> {
    pub(crate) name: Option<Expr<'t>>,
    pub(crate) value: Expr<'t>,
}

pub(crate) struct DagItem<'t> {
    pub(crate) value: Option<Expr<'t>>,
    pub(crate) label: Option<Name>,
}

#[derive(Clone, Copy)]
pub(crate) struct Type<'t>(Node<'t>);

pub(crate) enum TypeKind<'t> {
    Bit,
    Bits(i64),
    Int,
    String,
    Code,
    Dag,
    List(Type<'t>),
    Named(Name),
}

impl<'t> Expr<'t> {
    #[inline]
    pub(crate) fn primary(self) -> Primary<'t> {
        let node = self.primary;
        let (tokens, mut parts) = (node.tokens(), node.children());
        match node.rule() {
            Rule::lone if tokens[0].kind != token::NAME => literal(tokens),
            Rule::lone | Rule::reference if tokens.len() == 1 => {
                Primary::Name(Name::of(&tokens[0]))
            }
            Rule::reference => Primary::Instance(reference(node)),
            Rule::literal => literal(tokens),
            Rule::list => Primary::List {
                elements: Items::new(parts.take_run(|rule| rule != Rule::type_name)),
                element_type: parts.next().map(Type),
            },
            Rule::operator => Primary::Operator(Operator {
                name: Name::of(&tokens[0]),
                ty: parts.next_if(Rule::type_name).map(Type),
                operands: Items::new(parts),
            }),
            Rule::dag => Primary::Dag(Items::new(parts)),
            Rule::bits => Primary::Bits(Items::new(parts)),
            Rule::switch => Primary::Switch(Items::new(parts)),
            _ => Primary::Cond(Items::new(parts)),
        }
    }

    pub(crate) fn suffixes(self) -> Suffixes<'t> {
        Items::new(self.suffixes)
    }

    /// The name, if the value is nothing else.
    pub(crate) fn as_name(self) -> Option<Name> {
        match self.primary() {
            Primary::Name(name) if self.suffixes().is_empty() => Some(name),
            _ => None,
        }
    }

    pub(crate) fn starts_with_name(self) -> bool {
        self.primary.tokens()[0].kind == token::NAME
    }

    /// Before an index that stands apart, or else before the last of adjacent strings.
    pub(crate) fn seam(self) -> Option<Seam> {
        let (mut suffixes, mut end) = (self.suffixes, self.primary.span().end);
        while let Some(suffix) = suffixes.next() {
            let next = suffix.token_before().span;
            if suffix.rule() == Rule::slice && next.start > end {
                return Some(Seam {
                    end,
                    next,
                    is_before_list: true,
                });
            }
            end = suffix.span().end;
        }
        match self.primary() {
            Primary::Strings(Strings([.., first, second])) => Some(Seam {
                end: first.span.end,
                next: second.span,
                is_before_list: false,
            }),
            _ => None,
        }
    }

    /// The position of the first token.
    pub(crate) fn start(self) -> u32 {
        self.primary.tokens()[0].span.start
    }

    pub(crate) fn span(mut self) -> Span {
        let last = std::iter::from_fn(|| self.suffixes.next())
            .last()
            .unwrap_or(self.primary);
        Span {
            start: self.start(),
            end: last.span().end,
        }
    }
}

fn literal(tokens: &[Token]) -> Primary<'_> {
    let Token {
        kind,
        span,
        payload,
    } = tokens[0];
    match kind {
        token::INTEGER | token::BOOLEAN => Primary::Integer(payload),
        token::STRING => Primary::Strings(Strings(tokens)),
        token::BINARY => Primary::Binary {
            value: payload,
            width: span.end - span.start - "0b".len() as u32,
        },
        token::CODE => Primary::Code(Word(payload as u32)),
        _ => Primary::Unset,
    }
}

fn reference(node: Node<'_>) -> Reference<'_> {
    Reference {
        name: Name::first_in(node),
        arguments: Items::new(node.children()),
    }
}

impl Reference<'_> {
    /// How many arguments it has, unless one is named. This is quicker than going through them.
    pub(crate) fn positional_count(&self) -> Option<usize> {
        let mut nodes = self.arguments.0;
        let mut rules = std::iter::from_fn(|| nodes.next()).map(Node::rule);
        rules.try_fold(0, |count, rule| {
            (rule != Rule::named_value).then(|| count + usize::from(!is_suffix(rule)))
        })
    }
}

#[inline]
fn is_suffix(rule: Rule) -> bool {
    matches!(
        rule,
        Rule::field | Rule::slice | Rule::bit_range | Rule::paste
    )
}

impl Strings<'_> {
    pub(crate) fn words(&self) -> impl ExactSizeIterator<Item = Word> {
        self.0.iter().map(|token| Name::of(token).word)
    }
}

impl<'t> Type<'t> {
    pub(crate) fn kind(self) -> TypeKind<'t> {
        let tokens = self.0.tokens();
        match tokens[0].kind {
            token::BIT_TYPE => TypeKind::Bit,
            token::BITS_TYPE => TypeKind::Bits(tokens[2].payload),
            token::INT_TYPE => TypeKind::Int,
            token::STRING_TYPE => TypeKind::String,
            token::CODE_TYPE => TypeKind::Code,
            token::DAG_TYPE => TypeKind::Dag,
            token::LIST_TYPE => TypeKind::List(Self(self.0.children().take())),
            _ => TypeKind::Named(Name::of(&tokens[0])),
        }
    }

    pub(crate) fn span(self) -> Span {
        self.0.span()
    }
}

impl<'t> Decode<'t> for Type<'t> {
    fn decode(nodes: &mut Siblings<'t>) -> Self {
        Self(nodes.take())
    }
}

impl<'t> Decode<'t> for Expr<'t> {
    #[inline]
    fn decode(nodes: &mut Siblings<'t>) -> Self {
        Self {
            primary: nodes.take(),
            suffixes: nodes.take_run(is_suffix),
        }
    }
}

impl<'t> Decode<'t> for Suffix<'t> {
    fn decode(nodes: &mut Siblings<'t>) -> Self {
        let node = nodes.take();
        let mut parts = node.children();
        let kind = match node.rule() {
            Rule::field => SuffixKind::Field(Name::first_in(node)),
            Rule::slice => {
                let ranges: Ranges<'t> = Items::new(parts.take_run(|rule| rule == Rule::range));
                SuffixKind::Slice {
                    has_comma: parts.peek().is_some() || ranges.clone().nth(1).is_some(),
                    ranges,
                }
            }
            Rule::bit_range => SuffixKind::Bits(Items::new(parts)),
            _ => SuffixKind::Paste(Items::new(parts).next()),
        };
        Self {
            span: node.token_before().span,
            kind,
        }
    }
}

impl<'t> Decode<'t> for Range<'t> {
    fn decode(nodes: &mut Siblings<'t>) -> Self {
        let node = nodes.take();
        let mut parts = node.children();
        let start = Expr::decode(&mut parts);
        let end = match parts.next_if(Rule::negated_end) {
            Some(negated) => Some(RangeEnd::Literal(
                negated.tokens()[0].payload.wrapping_neg(),
            )),
            None => Items::new(parts).next().map(RangeEnd::Expr),
        };
        Self {
            span: node.span(),
            start,
            end,
        }
    }
}

impl<'t> Decode<'t> for Reference<'t> {
    fn decode(nodes: &mut Siblings<'t>) -> Self {
        reference(nodes.take())
    }
}

impl<'t> Decode<'t> for Argument<'t> {
    #[inline]
    fn decode(nodes: &mut Siblings<'t>) -> Self {
        let first = Expr::decode(nodes);
        match nodes.next_if(Rule::named_value) {
            Some(value) => Self {
                name: Some(first),
                value: Expr::decode(&mut value.children()),
            },
            None => Self {
                name: None,
                value: first,
            },
        }
    }
}

impl<'t> Decode<'t> for DagItem<'t> {
    fn decode(nodes: &mut Siblings<'t>) -> Self {
        match nodes.next_if(Rule::bare_label) {
            Some(label) => Self {
                value: None,
                label: Some(Name::first_in(label)),
            },
            None => Self {
                value: Some(Expr::decode(nodes)),
                label: nodes.next_if(Rule::label).map(Name::first_in),
            },
        }
    }
}
