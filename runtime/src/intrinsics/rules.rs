//! The rules that a call must satisfy beyond its signature, and the words for them.

use core::fmt;

use super::TypePattern;
use super::number::Number;
use crate::targets::Requirement;
use crate::words::write_list;

/// One rule of a spec. It displays as what must hold, with the reason.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Rule<'a> {
    /// It binds only the calls that are known to satisfy all of these.
    pub premises: &'a [Constraint<'a>],
    /// What must hold. A constraint on an operand's value binds only if that is constant.
    pub constraint: Constraint<'a>,
    /// The spec's words on why, or nothing.
    pub reason: &'a str,
}

impl<'a> Rule<'a> {
    /// What it needs of the target, if it is about that.
    pub(super) fn requirement(self) -> Option<Requirement<'a>> {
        match self.constraint {
            Constraint::Target(requirement) => Some(requirement),
            _ => None,
        }
    }
}

/// Something that holds of a call or not.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Constraint<'a> {
    /// The operand with this index has one of these values.
    Value(usize, ValueSet<'a>),
    /// The operands with these indices are so related.
    Pair(usize, Relation, usize),
    /// The overload with this number matches one of these fixed types or kinds.
    Overload(usize, &'a [TypePattern<'a>]),
    /// The overload with this number matches none of these fixed types or kinds.
    OverloadNot(usize, &'a [TypePattern<'a>]),
    /// The operand with this index is a constant of any sort, such as the address of a global.
    Constant(usize),
    /// The target is one of these.
    Target(Requirement<'a>),
    /// The overload with this number, or its element, has one of these widths in bits, if it has a width.
    Width(usize, ValueSet<'a>),
}

/// A set of integers. Its numbers are taken at the width of the operand that it is applied to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ValueSet<'a> {
    /// At least `lower` and less than `upper`. If `lower` is the greater, it wraps: it is all but `upper..lower`.
    Range {
        /// The first value in the range.
        lower: i64,
        /// The first value past the range.
        upper: i64,
    },
    /// In one of these half-open ranges.
    Ranges(&'a [(i64, i64)]),
    /// One of these.
    OneOf(&'a [i64]),
    /// None of these.
    NoneOf(&'a [i64]),
    /// One of these, each with its name.
    Named(&'a [(&'a str, i64)]),
    /// A multiple of this.
    MultipleOf(u64),
    /// 1, 2, 4 and so on.
    PowerOfTwo,
}

/// How two integers are related.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Relation {
    /// `<`
    Less,
    /// `<=`
    LessOrEqual,
    /// `==`
    Equal,
    /// `!=`
    NotEqual,
    /// `>=`
    GreaterOrEqual,
    /// `>`
    Greater,
    /// Their sum is at most this.
    SumAtMost(i64),
}

impl Relation {
    pub(super) fn holds(self, left: Number, right: Number) -> bool {
        match self {
            Self::Less => left < right,
            Self::LessOrEqual => left <= right,
            Self::Equal => left == right,
            Self::NotEqual => left != right,
            Self::GreaterOrEqual => left >= right,
            Self::Greater => left > right,
            Self::SumAtMost(limit) => left.sum_is_at_most(right, limit),
        }
    }
}

impl ValueSet<'_> {
    /// Whether it has an integer with these two readings. Arithmetic is done on `number`.
    #[inline]
    pub(crate) fn admits(
        self,
        readings: [Number; 2],
        number: impl FnOnce() -> Option<Number>,
    ) -> Option<bool> {
        let is = |value: i64| readings.contains(&Number::new(value));
        let is_within = |lower: i64, upper: i64| {
            let range = Number::new(lower)..Number::new(upper);
            readings.iter().any(|reading| range.contains(reading))
        };
        Some(match self {
            Self::Range { lower, upper } if lower > upper => !is_within(upper, lower),
            Self::Range { lower, upper } => is_within(lower, upper),
            Self::Ranges(all) => all.iter().any(|&(lower, upper)| is_within(lower, upper)),
            Self::OneOf(all) => all.iter().any(|&value| is(value)),
            Self::NoneOf(all) => !all.iter().any(|&value| is(value)),
            Self::Named(all) => all.iter().any(|&(_, value)| is(value)),
            Self::MultipleOf(factor) => number()?.is_multiple_of(factor),
            Self::PowerOfTwo => number()?.is_power_of_two(),
        })
    }

    /// Whether it lists a negative number, which marks the operand as signed.
    pub(super) fn lists_negative(self) -> bool {
        match self {
            Self::Range { lower, upper } => lower.min(upper) < 0,
            Self::Ranges(ranges) => ranges.iter().any(|&(lower, _)| lower < 0),
            Self::OneOf(values) => values.iter().any(|&value| value < 0),
            Self::Named(values) => values.iter().any(|&(_, value)| value < 0),
            Self::NoneOf(_) | Self::MultipleOf(_) | Self::PowerOfTwo => false,
        }
    }
}

/// Writes the premises and the reason with which a message about a rule ends.
pub(super) fn write_grounds(
    f: &mut fmt::Formatter<'_>,
    premises: &[Constraint<'_>],
    reason: &str,
) -> fmt::Result {
    if !premises.is_empty() {
        f.write_str(" when ")?;
        write_list(f, premises, "and", |f, premise| write!(f, "{premise}"))?;
    }
    if !reason.is_empty() {
        f.write_str(":")?;
        reason
            .split_whitespace()
            .try_for_each(|word| write!(f, " {word}"))?;
    }
    Ok(())
}

/// It displays to follow the word "is".
impl fmt::Display for ValueSet<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Range { lower, upper } => write!(f, "in [{lower}, {upper})"),
            Self::Ranges(ranges) => {
                f.write_str("in ")?;
                write_list(f, ranges, "or", |f, (lower, upper)| {
                    write!(f, "[{lower}, {upper})")
                })
            }
            Self::OneOf(values) => write_list(f, values, "or", |f, value| write!(f, "{value}")),
            Self::NoneOf(values) => {
                f.write_str("other than ")?;
                write_list(f, values, "and", |f, value| write!(f, "{value}"))
            }
            Self::Named(values) => write_list(f, values, "or", |f, (name, value)| {
                write!(f, "{value} ({})", name.escape_debug())
            }),
            Self::MultipleOf(factor) => write!(f, "a multiple of {factor}"),
            Self::PowerOfTwo => f.write_str("a power of two"),
        }
    }
}

impl fmt::Display for Constraint<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Value(operand, values) => write!(f, "operand #{operand} is {values}"),
            Self::Pair(left, relation, right) => {
                let symbol = match relation {
                    Relation::Less => "<",
                    Relation::LessOrEqual => "<=",
                    Relation::Equal => "==",
                    Relation::NotEqual => "!=",
                    Relation::GreaterOrEqual => ">=",
                    Relation::Greater => ">",
                    Relation::SumAtMost(limit) => {
                        return write!(f, "operand #{left} + operand #{right} <= {limit}");
                    }
                };
                write!(f, "operand #{left} {symbol} operand #{right}")
            }
            Self::Overload(overload, types) => {
                write!(f, "overload #{overload} is ")?;
                write_list(f, types, "or", |f, ty| write!(f, "{ty}"))
            }
            Self::OverloadNot(overload, types) => {
                write!(f, "overload #{overload} is other than ")?;
                write_list(f, types, "and", |f, ty| write!(f, "{ty}"))
            }
            Self::Width(overload, widths) => {
                write!(f, "the width of overload #{overload} is {widths}")
            }
            Self::Constant(operand) => write!(f, "operand #{operand} is constant"),
            Self::Target(requirement) => write!(f, "needs {requirement}"),
        }
    }
}

impl fmt::Display for Rule<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.constraint.fmt(f)?;
        write_grounds(f, self.premises, self.reason)
    }
}
