//! Reads an expression on the names of features, such as `aes,(avx|sse2)`.

use super::condition::Connective;

const OPERATORS: [char; 4] = [',', '|', '(', ')'];
const MAX_DEPTH: usize = 32;

pub(super) enum Expression<'t> {
    Name(&'t str),
    Joined(Connective, Vec<Self>),
}

/// The names in `text`, even if it is malformed.
pub(super) fn names(text: &str) -> impl Iterator<Item = &str> {
    let words = text.split(OPERATORS).flat_map(str::split_whitespace);
    words.filter(|word| !word.is_empty())
}

/// The error says what is wrong.
pub(super) fn parse(mut text: &str) -> Result<Expression<'_>, String> {
    let expression = any(&mut text, 0)?;
    if !text.is_empty() {
        return Err(expected("`,` or `|`", text));
    }
    Ok(expression)
}

fn any<'t>(rest: &mut &'t str, depth: usize) -> Result<Expression<'t>, String> {
    separated(rest, '|', Connective::Any, |rest| {
        separated(rest, ',', Connective::All, |rest| operand(rest, depth))
    })
}

fn separated<'t>(
    rest: &mut &'t str,
    separator: char,
    connective: Connective,
    read: impl Fn(&mut &'t str) -> Result<Expression<'t>, String>,
) -> Result<Expression<'t>, String> {
    let mut operands = vec![read(rest)?];
    while skip(rest, separator) {
        operands.push(read(rest)?);
    }
    Ok(Expression::Joined(connective, operands))
}

fn operand<'t>(rest: &mut &'t str, depth: usize) -> Result<Expression<'t>, String> {
    if skip(rest, '(') {
        if depth == MAX_DEPTH {
            return Err(format!("its brackets nest more than {MAX_DEPTH} deep"));
        }
        let inner = any(rest, depth + 1)?;
        return (skip(rest, ')').then_some(inner)).ok_or_else(|| expected("`)`", rest));
    }
    let ends_name = |c: char| OPERATORS.contains(&c) || c.is_whitespace();
    let (name, after) = rest.split_at(rest.find(ends_name).unwrap_or(rest.len()));
    if name.is_empty() || name.starts_with(['+', '-', '!']) {
        return Err(expected("the name of a feature", rest));
    }
    *rest = after;
    Ok(Expression::Name(name))
}

/// Skips white space, and then `mark` if that comes next.
fn skip(rest: &mut &str, mark: char) -> bool {
    *rest = rest.trim_start();
    (rest.strip_prefix(mark).map(|after| *rest = after)).is_some()
}

fn expected(what: &str, rest: &str) -> String {
    match rest.chars().next() {
        Some(found) => format!("expected {what}, found `{}`", found.escape_debug()),
        None => format!("expected {what} at the end"),
    }
}
