//! Reads the typed operands of a query, as the runtime's `Operand` displays them.

use bumpalo::Bump;
use tdgen_runtime::format2::operands::{named_operand, register_operand, symbol_operand};
use tdgen_runtime::operands::Operand;

use crate::diagnostic::nearest;
use crate::model::modifiers::Sorts;

const MAX_DEPTH: usize = 8;
/// The most elements that the `{N x a}` of one query may stand for.
const MAX_REPEATED: usize = 65_536;

/// Each operand with its text. The error is a message.
pub(super) fn parse<'o>(
    text: &'o str,
    sorts: &Sorts<'o>,
    arena: &'o Bump,
) -> Result<Vec<(Operand<'o>, &'o str)>, String> {
    let mut parser = Parser {
        rest: text,
        sorts,
        arena,
        depth: 0,
        repeated: 1,
    };
    let operands = parser.list()?;
    match parser.rest.trim_start() {
        "" => Ok(operands),
        _ => Err(parser.expected("a comma")),
    }
}

struct Parser<'s, 'o> {
    rest: &'o str,
    sorts: &'s Sorts<'o>,
    arena: &'o Bump,
    depth: usize,
    /// The product of the counts so far, since repeats may nest.
    repeated: usize,
}

impl<'o> Parser<'_, 'o> {
    fn list(&mut self) -> Result<Vec<(Operand<'o>, &'o str)>, String> {
        let mut operands = Vec::new();
        while operands.is_empty() || self.eat(',') {
            let (start, operand) = (self.rest, self.operand()?);
            operands.push((operand, start[..start.len() - self.rest.len()].trim()));
        }
        Ok(operands)
    }

    fn operand(&mut self) -> Result<Operand<'o>, String> {
        let first = self.marked()?;
        if !self.eat('|') {
            return Ok(first);
        }
        Ok(Operand::pair(self.arena.alloc([first, self.marked()?])))
    }

    fn marked(&mut self) -> Result<Operand<'o>, String> {
        self.rest = self.rest.trim_start();
        let is_number = self
            .rest
            .trim_start_matches('-')
            .starts_with(|c: char| c.is_ascii_digit());
        let prefix = self.rest.chars().next();
        let prefix = prefix.filter(|&c| {
            !is_number && c.is_ascii_punctuation() && !is_in_word(c) && !"[]{}(),|".contains(c)
        });
        self.rest = &self.rest[usize::from(prefix.is_some())..];
        let mut operand = if self.eat('[') {
            match self.enclosed(']')? {
                [only] if !only.to_string().starts_with(|c: char| !is_in_word(c)) => {
                    only.in_brackets()
                }
                parts => Operand::address(parts),
            }
        } else if self.eat('(') {
            Operand::list(self.enclosed(')')?)
        } else if self.eat('{') {
            Operand::vector(self.vector()?)
        } else {
            self.atom()?
        };
        if self.eat('.') {
            operand = operand.with_suffix(self.word());
        }
        Ok(prefix.map_or(operand, |prefix| operand.with_prefix(prefix)))
    }

    fn enclosed(&mut self, close: char) -> Result<&'o [Operand<'o>], String> {
        if self.depth == MAX_DEPTH {
            return Err(format!("an operand is nested more than {MAX_DEPTH} deep"));
        }
        if self.eat(close) {
            return Ok(&[]);
        }
        self.depth += 1;
        let parts = self.list()?;
        self.depth -= 1;
        if !self.eat(close) {
            return Err(self.expected(&format!("a comma or `{close}`")));
        }
        Ok(self
            .arena
            .alloc_slice_fill_iter(parts.iter().map(|part| part.0)))
    }

    fn vector(&mut self) -> Result<&'o [Operand<'o>], String> {
        let repeat = self.rest.split_once(" x ");
        let Some((Ok(count), rest)) =
            repeat.map(|(count, rest)| (count.trim().parse::<usize>(), rest))
        else {
            return self.enclosed('}');
        };
        let outer = self.repeated;
        (self.rest, self.repeated) = (rest, outer.saturating_mul(count));
        if self.repeated > MAX_REPEATED {
            return Err(format!("a vector has more than {MAX_REPEATED} elements"));
        }
        let &[element] = self.enclosed('}')? else {
            return Err("expected one element after the `x` of a vector".to_owned());
        };
        self.repeated = outer;
        Ok(self.arena.alloc_slice_fill_copy(count, element))
    }

    fn atom(&mut self) -> Result<Operand<'o>, String> {
        let operand = if self
            .rest
            .trim_start_matches('-')
            .starts_with(|c: char| c.is_ascii_digit())
        {
            self.number()?
        } else {
            self.name()?
        };
        if self.eat('+') || self.rest.starts_with('-') {
            let text = self.signed_word();
            let offset =
                integer(text).ok_or_else(|| format!("expected an offset, found `{text}`"))?;
            return Ok(operand.with_offset(offset));
        }
        Ok(operand)
    }

    fn number(&mut self) -> Result<Operand<'o>, String> {
        let text = self.signed_word();
        let (digits, width) = text.split_once('f').unwrap_or((text, "64"));
        match (integer(text), digits.parse::<f64>(), width.parse()) {
            (Some(value), ..) => Ok(Operand::integer(value)),
            (None, Ok(_), Ok(width)) if digits.contains('.') => Ok(Operand::float(width)),
            _ => Err(format!(
                "`{text}` is neither a 64-bit integer nor a float such as `1.0f32`"
            )),
        }
    }

    /// Names may hold dots, so the longest one that is known is taken, and the rest is a suffix.
    fn name(&mut self) -> Result<Operand<'o>, String> {
        self.eat('.');
        let (start, word) = (self.rest, self.word());
        if word.is_empty() {
            return Err(self.expected("an operand"));
        }
        let Sorts {
            register_types,
            symbol_kinds,
            named_registers,
            ..
        } = self.sorts;
        let all = (register_types
            .0
            .iter()
            .map(|ty| (ty.name, register_operand(ty))))
        .chain(
            symbol_kinds
                .0
                .iter()
                .map(|kind| (kind.name, symbol_operand(kind))),
        )
        .chain(
            named_registers
                .0
                .iter()
                .map(|register| (register.name, named_operand(register))),
        )
        .chain([("_", Operand::SINK)]);
        let starts = |name| {
            word.strip_prefix(name)
                .is_some_and(|rest: &str| rest.is_empty() || rest.starts_with('.'))
        };
        if let Some((name, operand)) = all
            .clone()
            .filter(|(name, _)| starts(*name))
            .max_by_key(|(name, _)| name.len())
        {
            self.rest = &start[name.len()..];
            return Ok(operand);
        }
        Err(
            match nearest(word, all.map(|(name, _)| name)).filter(|_| word.len() > 3) {
                Some(nearest) => format!("unknown operand `{word}`; did you mean `{nearest}`?"),
                None => {
                    let types: Vec<&str> = register_types.0.iter().map(|ty| ty.name).collect();
                    format!(
                        "unknown operand `{word}`; write a register as its type: {}",
                        types.join(", ")
                    )
                }
            },
        )
    }

    fn word(&mut self) -> &'o str {
        let (word, rest) = self.rest.split_at(
            self.rest
                .find(|c| !is_in_word(c))
                .unwrap_or(self.rest.len()),
        );
        self.rest = rest;
        word
    }

    fn signed_word(&mut self) -> &'o str {
        let start = self.rest;
        self.eat('-');
        self.word();
        &start[..start.len() - self.rest.len()]
    }

    /// Passes over white space too.
    fn eat(&mut self, mark: char) -> bool {
        self.rest = self.rest.trim_start();
        let rest = self.rest.strip_prefix(mark);
        self.rest = rest.map_or(self.rest, str::trim_start);
        rest.is_some()
    }

    fn expected(&self, what: &str) -> String {
        match self.rest.trim_start().chars().next() {
            Some(found) => format!("expected {what}, found `{}`", found.escape_debug()),
            None => format!("expected {what} at the end"),
        }
    }
}

fn is_in_word(c: char) -> bool {
    c.is_alphanumeric() || "_%$.:".contains(c)
}

fn integer(text: &str) -> Option<i64> {
    let digits = text.trim_start_matches('-').trim_start();
    let value = match digits.strip_prefix("0x") {
        Some(digits) => u64::from_str_radix(digits, 16).ok()?,
        None => digits.parse().ok()?,
    };
    Some(if text.starts_with('-') {
        value.wrapping_neg()
    } else {
        value
    } as i64)
}
