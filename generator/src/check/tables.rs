//! Tries a lookup: `lookupByName("a", 0x10, true, Variant)`.

use crate::diagnostic::nearest;
use crate::model::tables::{Cell, Column, Enum, Lookup, Scalar, Table, Tables};

/// Whether `query` calls a lookup of `tables`.
pub(super) fn is_known(tables: &Tables, query: &str) -> bool {
    let name = query.split_once('(').map(|(name, _)| name.trim_end());
    tables
        .lookups()
        .any(|(_, lookup)| Some(lookup.name) == name)
}

/// Whether `query` is more like a misspelt lookup than like a node.
pub(super) fn resembles_lookup(query: &str) -> bool {
    let (name, rest) = query.split_once('(').unwrap_or_default();
    let is_word = !name.is_empty() && name.chars().all(|c| c.is_alphanumeric() || c == '_');
    is_word && !rest.contains("->")
}

/// The names of the defs that the lookup gives.
pub(super) fn answer(tables: &Tables, query: &str) -> Result<String, String> {
    let (name, rest) = query.split_once('(').unwrap_or((query, ""));
    let arguments = arguments(rest)?;
    let (table, lookup) = find(tables, name.trim_end(), arguments.len())?;
    let columns = || lookup.key.iter().map(|&position| &table.columns[position]);
    if arguments.len() != lookup.key.len() {
        let key = Vec::from_iter(columns().map(|column| column.name)).join(", ");
        return Err(format!("expected `{}({key})`", lookup.name));
    }
    let cells = columns()
        .zip(&arguments)
        .map(|(column, argument)| cell(column, argument, &tables.enums));
    let found = table.find(
        lookup,
        &cells.collect::<Result<Vec<_>, _>>()?,
        &tables.enums,
    );
    if found.is_empty() {
        return Err(format!(
            "{}: no `{}` has this key",
            lookup.name,
            table.class.name()
        ));
    }
    Ok(Vec::from_iter(found.iter().map(|def| def.name())).join(" "))
}

/// Of several lookups with one name, the first whose key has `key_length` fields.
fn find<'t, 'a>(
    tables: &'t Tables<'a>,
    name: &str,
    key_length: usize,
) -> Result<(&'t Table<'a>, &'t Lookup<'a>), String> {
    let named = tables.lookups().filter(|(_, lookup)| lookup.name == name);
    (named.min_by_key(|(_, lookup)| lookup.key.len() != key_length)).ok_or_else(|| {
        let known = tables.lookups().map(|(_, lookup)| lookup.name);
        format!("unknown lookup `{name}`{}", suggestion(name, known))
    })
}

fn suggestion<'n>(name: &str, known: impl IntoIterator<Item = &'n str>) -> String {
    nearest(name, known).map_or(String::new(), |near| format!("; did you mean `{near}`?"))
}

struct Argument {
    text: String,
    is_quoted: bool,
}

/// Reads what follows the `(`. A string has the escapes of TableGen.
fn arguments(text: &str) -> Result<Vec<Argument>, String> {
    let mut rest = text
        .strip_suffix(')')
        .ok_or("expected `)` at the end of the lookup")?
        .trim();
    let mut arguments = Vec::new();
    while !rest.is_empty() {
        let (argument, after) = match rest.strip_prefix('"') {
            Some(quoted) => string(quoted).ok_or("a string has no closing `\"`")?,
            None => {
                let (word, after) = rest.split_at(rest.find(',').unwrap_or(rest.len()));
                (word.trim_end().to_owned(), after)
            }
        };
        arguments.push(Argument {
            text: argument,
            is_quoted: rest.starts_with('"'),
        });
        rest = match after.trim_start() {
            "" => "",
            after => after
                .strip_prefix(',')
                .ok_or("expected `,` after a string")?
                .trim_start(),
        };
    }
    Ok(arguments)
}

/// The string that `quoted` starts with, and what follows its closing quote.
fn string(quoted: &str) -> Option<(String, &str)> {
    let (mut text, mut chars) = (String::new(), quoted.chars());
    loop {
        text.push(match chars.next()? {
            '"' => return Some((text, chars.as_str())),
            '\\' => match chars.next()? {
                'n' => '\n',
                't' => '\t',
                escaped => escaped,
            },
            plain => plain,
        });
    }
}

fn cell<'k>(
    column: &Column,
    argument: &'k Argument,
    enums: &[Enum<'k>],
) -> Result<Cell<'k>, String> {
    let (text, field) = (argument.text.as_str(), column.name);
    let (number, expected) = match column.scalar {
        Scalar::Text if argument.is_quoted => return Ok(Cell::Text(text)),
        Scalar::Text => (None, "a string in quotes".to_owned()),
        Scalar::Variant(ty) => return variant(&enums[ty], text),
        Scalar::Bit => (unsigned(text, 1), "`true` or `false`".to_owned()),
        Scalar::Unsigned(width) => (unsigned(text, width), format!("a `u{width}`")),
        Scalar::Signed => {
            let decimal = text.parse::<i64>().ok().map(i128::from);
            (decimal.or(unsigned(text, 63)), "an `i64`".to_owned())
        }
    };
    let quote = if argument.is_quoted { "\"" } else { "" };
    (number.filter(|_| !argument.is_quoted).map(Cell::Number))
        .ok_or_else(|| format!("expected {expected} for `{field}`, found `{quote}{text}{quote}`"))
}

fn unsigned(text: &str, width: usize) -> Option<i128> {
    let number = match text.split_at_checked(2) {
        Some(("0x", digits)) => u128::from_str_radix(digits, 16).ok(),
        Some(("0b", digits)) => u128::from_str_radix(digits, 2).ok(),
        _ => text.parse().or(text.parse::<bool>().map(u128::from)).ok(),
    }?;
    (number <= u128::MAX >> (128 - width)).then_some(number as i128)
}

/// By the variant's name, or else by that of its def.
fn variant<'k>(of: &Enum<'k>, name: &str) -> Result<Cell<'k>, String> {
    let position = (of.names.iter().position(|&known| known == name))
        .or_else(|| of.defs.iter().position(|def| def.name() == name));
    position
        .map(|position| Cell::Def(of.defs[position]))
        .ok_or_else(|| {
            let suggestion = suggestion(name, of.names.iter().copied());
            format!("`{name}` is no variant of `{}`{suggestion}", of.name)
        })
}
