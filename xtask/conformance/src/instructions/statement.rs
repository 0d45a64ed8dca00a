//! A statement for a target, in terms that owe nothing to the spec.

use std::fmt;

use tdgen_nvptx::operands::SymbolKind;

use super::targets::Target;

/// It displays as a query of `tdgen check`.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Statement {
    pub(super) target: Target,
    pub(super) opcode: String,
    pub(super) operands: Vec<Term>,
}

/// An operand, or a part of one. A register is given by its type, and a symbol by its kind.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Term {
    Register(String),
    Named(String),
    Symbol(String),
    Integer(i64),
    Float(u32),
    Sink,
    Vector(Vec<Term>),
    List(Vec<Term>),
    Address(Vec<Term>),
    Pair(Box<[Term; 2]>),
    Displaced(Box<Term>, i64),
    Prefixed(char, Box<Term>),
    Suffixed(Box<Term>, String),
}

/// What stands before the first dot of an opcode.
pub(super) fn stem(opcode: &str) -> &str {
    opcode.split('.').next().unwrap_or(opcode)
}

impl Statement {
    /// Reads what it displays.
    pub(super) fn read(text: &str, target: Target) -> Option<Self> {
        let lookup = |name: &str| {
            Some(match SymbolKind::from_name(name) {
                Some(_) => Term::Symbol(name.to_owned()),
                None if name.starts_with('%') => Term::Named(name.to_owned()),
                None => Term::register(name),
            })
        };
        let (opcode, operands) = text.split_once(' ').unwrap_or((text, ""));
        Some(Self {
            target,
            opcode: opcode.to_owned(),
            operands: read_terms(operands, &lookup)?,
        })
    }

    /// Whether `test` holds of an operand, or of a part of one.
    pub(super) fn has(&self, test: impl Fn(&Term) -> bool + Copy) -> bool {
        self.operands.iter().any(|operand| operand.has(test))
    }

    pub(super) fn has_symbol(&self, kind: &str) -> bool {
        self.has(|term| matches!(term, Term::Symbol(own) if own == kind))
    }
}

impl Term {
    pub(super) fn register(ty: &str) -> Self {
        Self::Register(ty.to_owned())
    }

    pub(super) fn has(&self, test: impl Fn(&Self) -> bool + Copy) -> bool {
        test(self) || self.parts().iter().any(|part| part.has(test))
    }

    pub(super) fn parts(&self) -> &[Self] {
        match self {
            Self::Vector(parts) | Self::List(parts) | Self::Address(parts) => parts,
            Self::Pair(parts) => &parts[..],
            Self::Displaced(part, _) | Self::Prefixed(_, part) | Self::Suffixed(part, _) => {
                std::slice::from_ref(part)
            }
            _ => &[],
        }
    }

    pub(super) fn parts_mut(&mut self) -> &mut [Self] {
        match self {
            Self::Vector(parts) | Self::List(parts) | Self::Address(parts) => parts,
            Self::Pair(parts) => &mut parts[..],
            Self::Displaced(part, _) | Self::Prefixed(_, part) | Self::Suffixed(part, _) => {
                std::slice::from_mut(part)
            }
            _ => &mut [],
        }
    }

    /// Whether it has a mark on a literal or a suffix on a named register. PTX reads the first as
    /// another literal and the second as another name, so the text would not say what the term does.
    pub(super) fn is_misread(&self) -> bool {
        self.has(|term| match term {
            Self::Displaced(part, _) | Self::Prefixed(_, part) => {
                part.has(|inner| matches!(inner, Self::Integer(_) | Self::Float(_)))
            }
            Self::Suffixed(part, _) => {
                matches!(**part, Self::Integer(_) | Self::Float(_) | Self::Named(_))
            }
            _ => false,
        })
    }

    /// Writes the punctuation, and asks `spell` first for the text of each term.
    pub(super) fn text(&self, spell: &mut impl FnMut(&Self) -> Option<String>) -> String {
        if let Some(text) = spell(self) {
            return text;
        }
        let parts: Vec<String> = self.parts().iter().map(|part| part.text(spell)).collect();
        match self {
            Self::Register(name) | Self::Named(name) | Self::Symbol(name) => name.clone(),
            Self::Integer(value) => value.to_string(),
            Self::Float(width) => format!("1.0f{width}"),
            Self::Sink => "_".to_owned(),
            Self::Vector(_) => format!("{{{}}}", parts.join(", ")),
            Self::List(_) => format!("({})", parts.join(", ")),
            Self::Address(_) => format!("[{}]", parts.join(", ")),
            Self::Pair(_) => parts.join("|"),
            Self::Displaced(_, offset) => format!("{}+{offset}", parts[0]),
            Self::Prefixed(prefix, _) => format!("{prefix}{}", parts[0]),
            Self::Suffixed(_, suffix) => format!("{}.{suffix}", parts[0]),
        }
    }
}

impl fmt::Display for Statement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut abbreviate = |term: &Term| match (term, term.parts()) {
            (Term::Vector(all), [first @ Term::Register(ty), _, _, ..]) => (all.iter())
                .all(|each| each == first)
                .then(|| format!("{{{} x {ty}}}", all.len())),
            (Term::Displaced(base, offset), _) => {
                Some(format!("{}{offset:+}", base.text(&mut |_| None)))
            }
            _ => None,
        };
        f.write_str(&self.opcode)?;
        for (position, operand) in self.operands.iter().enumerate() {
            let joint = if position == 0 { " " } else { ", " };
            write!(f, "{joint}{}", operand.text(&mut abbreviate))?;
        }
        Ok(())
    }
}

/// Reads operands with the punctuation that a [`Statement`] displays. `lookup` knows the names.
pub(super) fn read_terms(text: &str, lookup: &impl Fn(&str) -> Option<Term>) -> Option<Vec<Term>> {
    let mut depth = 0;
    let is_separator = |c| {
        depth += i32::from("[{(".contains(c)) - i32::from("]})".contains(c));
        c == ',' && depth == 0
    };
    let parts = text
        .split(is_separator)
        .filter(|part| !part.trim().is_empty());
    parts.map(|part| read_term(part.trim(), lookup)).collect()
}

fn read_term(text: &str, lookup: &impl Fn(&str) -> Option<Term>) -> Option<Term> {
    let part = |text: &str| read_term(text.trim(), lookup).map(Box::new);
    let between = |open, close| text.strip_prefix(open)?.strip_suffix(close);
    let suffixed = text.rsplit_once('.').filter(|_| !text.starts_with('%'));
    Some(if let Ok(value) = text.parse() {
        Term::Integer(value)
    } else if let Some(digits) = text.strip_prefix("0x") {
        Term::Integer(i64::from_str_radix(digits, 16).ok()?)
    } else if let Some(width) = text
        .strip_prefix("1.0f")
        .and_then(|width| width.parse().ok())
    {
        Term::Float(width)
    } else if text == "_" {
        Term::Sink
    } else if let Some((first, second)) = text.split_once('|') {
        Term::Pair(Box::new([*part(first)?, *part(second)?]))
    } else if let Some(rest) = text.strip_prefix(['!', '-']) {
        Term::Prefixed(text.chars().next()?, part(rest)?)
    } else if let Some(inner) = between('[', ']') {
        Term::Address(read_terms(inner, lookup)?)
    } else if let Some(inner) = between('(', ')') {
        Term::List(read_terms(inner, lookup)?)
    } else if let Some(inner) = between('{', '}') {
        Term::Vector(match inner.split_once(" x ") {
            Some((count, element)) => vec![*part(element)?; count.parse().ok()?],
            None => read_terms(inner, lookup)?,
        })
    } else if let Some((rest, suffix)) = suffixed {
        Term::Suffixed(part(rest)?, suffix.to_owned())
    } else if let Some(sign) = text.rfind(['+', '-']) {
        Term::Displaced(part(&text[..sign])?, text[sign..].parse().ok()?)
    } else {
        lookup(text)?
    })
}
