//! Builds the hash table of a lookup, and runs it.

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;
use tdgen_runtime::format1::names;
use tdgen_runtime::format2::tables::{self as format, Key};

use super::{Cell, Enum, Form, Scalar, Table, duplicate, unknown};
use crate::diagnostic::Diagnostic;
use crate::records::Record;

/// A function from the values of some columns to the defs of a table.
pub(crate) struct Lookup<'a> {
    pub(crate) name: &'a str,
    /// The def of its own, if it has one.
    pub(crate) def: Option<Record<'a>>,
    /// The positions of the key's columns.
    pub(crate) key: Vec<usize>,
    pub(crate) ignores_case: bool,
    /// Whether it gives all the defs with a key, or the first.
    pub(crate) gives_all: bool,
    /// The positions of the defs that `slots` lead to. If it gives all, equal keys stand together.
    pub(crate) rows: Vec<usize>,
    pub(crate) slots: Vec<u32>,
}

/// What a lookup does about defs with one key.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Ties {
    Refused,
    First,
    All,
}

/// A lookup as the spec asks for it.
pub(super) struct Request<'a> {
    pub(super) name: &'a str,
    pub(super) def: Option<Record<'a>>,
    pub(super) fields: Vec<&'a str>,
    pub(super) ignores_case: bool,
    pub(super) ties: Ties,
}

impl<'a> Table<'a> {
    pub(super) fn add_lookup(
        &mut self,
        request: Request<'a>,
        enums: &[Enum<'a>],
    ) -> Result<(), Diagnostic> {
        let source = request.def.unwrap_or(self.source);
        let mut lookup = Lookup {
            name: request.name,
            def: request.def,
            key: self.key_columns(source, &request.fields)?,
            ignores_case: request.ignores_case,
            gives_all: request.ties == Ties::All,
            rows: Vec::new(),
            slots: Vec::new(),
        };
        let mut groups = IndexMap::<_, Vec<usize>, FxBuildHasher>::default();
        for row in 0..self.defs.len() {
            let key = self.key_of(&lookup, row, enums);
            let Some(key) = Option::<Vec<_>>::from_iter(key.into_iter().map(identity)) else {
                continue;
            };
            let group = groups.entry(key).or_default();
            if let (Some(&first), Ties::Refused) = (group.first(), request.ties) {
                let what = format!("`{}`", request.fields.join("` and `"));
                return Err(duplicate(source, &what, self.defs[first], self.defs[row])
                    .with_help("`LookupAll` gives all the defs with a key"));
            }
            group.push(row);
        }

        // Rows are sorted by the only key that can give several.
        let regroups = lookup.gives_all && matches!(self.form, Form::Variant(_));
        let mut slots = vec![0; names::slot_count(groups.len())];
        for group in groups.values() {
            let mut position = group[0];
            if regroups {
                position = lookup.rows.len();
                lookup.rows.extend(group);
            }
            let key = self.key_of(&lookup, group[0], enums);
            format::enter(&mut slots, &key, position as u32);
        }
        if !regroups {
            lookup.rows.extend(0..self.defs.len());
        }
        self.lookups.push(Lookup { slots, ..lookup });
        Ok(())
    }

    /// The positions of the columns `fields`.
    pub(super) fn key_columns(
        &self,
        source: Record<'a>,
        fields: &[&str],
    ) -> Result<Vec<usize>, Diagnostic> {
        let names = || self.columns.iter().map(|column| column.name);
        let mut key = Vec::new();
        for &field in fields {
            let position = (names().position(|name| name == field))
                .ok_or_else(|| unknown(source, "the table has no field", field, names()))?;
            if self.columns[position].is_list() {
                return Err(source.error(format!("the list `{field}` cannot be part of a key")));
            } else if key.contains(&position) {
                return Err(source.error(format!("the key has `{field}` twice")));
            }
            key.push(position);
        }
        if key.is_empty() {
            return Err(source.error("the key has no field"));
        }
        Ok(key)
    }

    /// The defs that the generated function gives for the arguments `cells`.
    pub(crate) fn find<'k>(
        &self,
        lookup: &Lookup<'a>,
        cells: &[Cell<'k>],
        enums: &[Enum<'k>],
    ) -> Vec<Record<'a>>
    where
        'a: 'k,
    {
        let key = self.key(lookup, cells.iter().copied(), enums);
        let key_of = |&row: &usize| self.key_of(lookup, row, enums);
        let found = format::find_all(&lookup.slots, &lookup.rows, key, key_of);
        let count = if lookup.gives_all { found.len() } else { 1 };
        Vec::from_iter(found.iter().take(count).map(|&row| self.defs[row]))
    }

    fn key_of<'k>(&self, lookup: &Lookup<'_>, row: usize, enums: &[Enum<'k>]) -> Vec<Key<'k>>
    where
        'a: 'k,
    {
        let cells = lookup.key.iter().map(|&each| self.columns[each].cells[row]);
        self.key(lookup, cells, enums)
    }

    fn key<'k>(
        &self,
        lookup: &Lookup<'_>,
        cells: impl Iterator<Item = Cell<'k>>,
        enums: &[Enum<'k>],
    ) -> Vec<Key<'k>> {
        let part = |(cell, &column): (Cell<'k>, &usize)| match (cell, self.columns[column].scalar) {
            (Cell::Number(number), _) => Key::Number(number),
            (Cell::Text(text), _) if lookup.ignores_case => Key::Caseless(text),
            (Cell::Text(text), _) => Key::Text(text),
            (Cell::Def(def), Scalar::Variant(ty)) => {
                Key::Number(enums[ty].values[enums[ty].position(def)])
            }
            _ => Key::Unset,
        };
        cells.zip(&lookup.key).map(part).collect()
    }
}

/// What equal parts of keys have in common, in a form that can be hashed.
fn identity(part: Key<'_>) -> Option<(i128, String)> {
    match part {
        Key::Unset => None,
        Key::Number(number) => Some((number, String::new())),
        Key::Text(text) => Some((0, text.to_owned())),
        Key::Caseless(text) => Some((0, text.to_ascii_uppercase())),
    }
}
