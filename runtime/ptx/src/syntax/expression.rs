//! Reads and evaluates constant expressions.

use std::cmp::Ordering;

use super::lexer::Kind;
use super::number;
use super::parser::{Parsed, Parser};
use super::tree::Constant::{self, Double, Signed, Single, Unsigned};
use crate::limits::DEEPEST_EXPRESSION;

const NEEDS_INTEGERS: &str = "this operator takes only integers";
const DIVISION_BY_ZERO: &str = "this constant divides by zero";

impl Parser<'_> {
    /// Runs `read` one level deeper.
    pub(super) fn nested<T>(&mut self, read: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        if self.depth == DEEPEST_EXPRESSION {
            let message = format!("this nests deeper than the limit of {DEEPEST_EXPRESSION}");
            return Err(self.fail(self.token.span, message));
        }
        self.depth += 1;
        let result = read(self);
        self.depth -= 1;
        result
    }

    pub(super) fn integer_expression(&mut self) -> Parsed<i64> {
        let start = self.token.span;
        let value = self.expression()?.integer();
        value.ok_or_else(|| self.fail(start.to(self.previous), "expected an integer"))
    }

    pub(super) fn expression(&mut self) -> Parsed<Constant> {
        let condition = self.operation(0)?;
        if !self.eat(b'?') {
            return Ok(condition);
        }
        let operator = self.previous;
        let first = self.nested(Self::expression)?;
        self.expect(b':')?;
        let second = self.nested(Self::expression)?;
        choose(condition, first, second).map_err(|message| self.fail(operator, message))
    }

    /// Takes the binary operators that bind more tightly than `level`.
    fn operation(&mut self, level: u8) -> Parsed<Constant> {
        let mut left = self.operand_of_operator()?;
        while let Some((operator, tighter)) = binary_operator(self.token.kind)
            && tighter > level
        {
            let span = self.advance();
            let right = self.nested(|parser| parser.operation(tighter))?;
            left = apply(operator, left, right).map_err(|message| self.fail(span, message))?;
        }
        Ok(left)
    }

    fn operand_of_operator(&mut self) -> Parsed<Constant> {
        let span = self.token.span;
        let value = match self.token.kind {
            Kind::Number => {
                let value = number::value(self.text());
                self.advance();
                value
            }
            Kind::Mark(operator @ (b'+' | b'-' | b'!' | b'~')) => {
                self.advance();
                apply_unary(operator, self.nested(Self::operand_of_operator)?)
            }
            Kind::Mark(b'(') if self.peek() == Kind::Dotted => self.cast()?,
            Kind::Mark(b'(') => {
                self.advance();
                let value = self.nested(Self::expression)?;
                self.expect(b')')?;
                Ok(value)
            }
            _ => {
                let value = self.named_constant();
                let value = value.ok_or_else(|| self.expected("a constant"))?;
                self.advance();
                Ok(Signed(value))
            }
        };
        value.map_err(|message| self.fail(span, message))
    }

    fn cast(&mut self) -> Parsed<Result<Constant, &'static str>> {
        self.advance();
        let is_unsigned = self.eat_word(".u64").is_some();
        if !is_unsigned && self.eat_word(".s64").is_none() {
            return Err(self.expected("`.s64` or `.u64`"));
        }
        self.expect(b')')?;
        let value = self.nested(Self::operand_of_operator)?.integer();
        Ok(value
            .map(|value| typed(value, is_unsigned))
            .ok_or(NEEDS_INTEGERS))
    }
}

/// An operator's text, padded with a space, and how tightly it binds.
fn binary_operator(kind: Kind) -> Option<([u8; 2], u8)> {
    let operator = match kind {
        Kind::Mark(mark) => [mark, b' '],
        Kind::Marks(marks) => marks,
        _ => return None,
    };
    let level = match &operator {
        b"||" => 1,
        b"&&" => 2,
        b"| " => 3,
        b"^ " => 4,
        b"& " => 5,
        b"==" | b"!=" => 6,
        b"< " | b"> " | b"<=" | b">=" => 7,
        b"<<" | b">>" => 8,
        b"+ " | b"- " => 9,
        b"* " | b"/ " | b"% " => 10,
        _ => return None,
    };
    Some((operator, level))
}

fn typed(bits: i64, is_unsigned: bool) -> Constant {
    if is_unsigned {
        Unsigned(bits.cast_unsigned())
    } else {
        Signed(bits)
    }
}

fn is_unsigned(constant: Constant) -> bool {
    matches!(constant, Unsigned(_))
}

const SINGLE_IN_EXPRESSION: &str = "a `0f` literal takes no operator; its sign is its top bit";

fn apply_unary(operator: u8, value: Constant) -> Result<Constant, &'static str> {
    match (operator, value, value.integer()) {
        (_, Single(_), _) => Err(SINGLE_IN_EXPRESSION),
        (b'+', ..) => Ok(value),
        (b'-', Double(value), _) => Ok(Double(-value)),
        (_, _, None) => Err(NEEDS_INTEGERS),
        (b'-', _, Some(bits)) => Ok(typed(bits.wrapping_neg(), is_unsigned(value))),
        (b'!', _, Some(bits)) => Ok(Signed((bits == 0).into())),
        (_, _, Some(bits)) => Ok(typed(!bits, true)),
    }
}

fn choose(
    condition: Constant,
    first: Constant,
    second: Constant,
) -> Result<Constant, &'static str> {
    match (condition.integer(), first.integer(), second.integer()) {
        (Some(condition), Some(a), Some(b)) => Ok(typed(
            if condition == 0 { b } else { a },
            is_unsigned(first) || is_unsigned(second),
        )),
        (Some(condition), None, None) => Ok(if condition == 0 { second } else { first }),
        _ => Err("`?:` takes an integer, and then two integers or two floats"),
    }
}

fn apply(operator: [u8; 2], left: Constant, right: Constant) -> Result<Constant, &'static str> {
    match (left, right, left.integer().zip(right.integer())) {
        (Single(_), ..) | (_, Single(_), _) => Err(SINGLE_IN_EXPRESSION),
        (Double(a), Double(b), _) => match &operator {
            b"+ " => Ok(Double(a + b)),
            b"- " => Ok(Double(a - b)),
            b"* " => Ok(Double(a * b)),
            b"/ " if b == 0.0 => Err(DIVISION_BY_ZERO),
            b"/ " => Ok(Double(a / b)),
            _ => compare(operator, a.partial_cmp(&b)),
        },
        (.., Some((a, b))) => {
            on_integers(operator, (a, is_unsigned(left)), (b, is_unsigned(right)))
        }
        _ => Err("a constant cannot mix integers and floats"),
    }
}

/// Each operand is its bits, and whether it is unsigned.
fn on_integers(
    operator: [u8; 2],
    (a, left_is_unsigned): (i64, bool),
    (b, right_is_unsigned): (i64, bool),
) -> Result<Constant, &'static str> {
    let unsigned = left_is_unsigned || right_is_unsigned;
    let (wide_a, wide_b) = (a.cast_unsigned(), b.cast_unsigned());
    Ok(match &operator {
        b"+ " => typed(a.wrapping_add(b), unsigned),
        b"- " => typed(a.wrapping_sub(b), unsigned),
        b"* " => typed(a.wrapping_mul(b), unsigned),
        b"/ " | b"% " if b == 0 => return Err(DIVISION_BY_ZERO),
        b"/ " if unsigned => Unsigned(wide_a / wide_b),
        b"/ " => Signed(a.wrapping_div(b)),
        b"% " => Unsigned(wide_a % wide_b),
        b"<<" => typed(a.wrapping_shl(b as u32), left_is_unsigned),
        b">>" if left_is_unsigned => Unsigned(wide_a.wrapping_shr(b as u32)),
        b">>" => Signed(a.wrapping_shr(b as u32)),
        b"& " => typed(a & b, unsigned),
        b"| " => typed(a | b, unsigned),
        b"^ " => typed(a ^ b, unsigned),
        b"&&" => Signed((a != 0 && b != 0).into()),
        b"||" => Signed((a != 0 || b != 0).into()),
        _ if unsigned => compare(operator, Some(wide_a.cmp(&wide_b)))?,
        _ => compare(operator, Some(a.cmp(&b)))?,
    })
}

fn compare(operator: [u8; 2], order: Option<Ordering>) -> Result<Constant, &'static str> {
    let holds = match &operator {
        b"==" => order.is_some_and(Ordering::is_eq),
        b"!=" => !order.is_some_and(Ordering::is_eq),
        b"< " => order.is_some_and(Ordering::is_lt),
        b"> " => order.is_some_and(Ordering::is_gt),
        b"<=" => order.is_some_and(Ordering::is_le),
        b">=" => order.is_some_and(Ordering::is_ge),
        _ => return Err(NEEDS_INTEGERS),
    };
    Ok(Signed(holds.into()))
}
