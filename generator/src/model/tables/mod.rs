//! Reads `EnumOf` defs and LLVM's searchable tables as enums, columns and lookups.

mod columns;
mod enum_of;
mod enums;
mod lookups;
mod order;
mod searchable;

use bumpalo::Bump;
use rustc_hash::FxHashMap;

use crate::diagnostic::Diagnostic;
use crate::records::{Record, Records};
use columns::Rows;
pub(crate) use columns::{Cell, Column, Scalar};
pub(crate) use enums::{Enum, Origin};
pub(crate) use lookups::Lookup;

/// Values share their parts and tables their defs, so a small spec can describe more than rustc could read.
const MOST_VALUES: usize = 1 << 23;

/// The enums and tables of a spec.
#[derive(Default)]
pub(crate) struct Tables<'a> {
    pub(crate) enums: Vec<Enum<'a>>,
    pub(crate) tables: Vec<Table<'a>>,
}

/// Some fields of some defs.
pub(crate) struct Table<'a> {
    /// The def that asks for it, or for a `SearchableTable` the class.
    pub(crate) source: Record<'a>,
    pub(crate) class: Record<'a>,
    pub(crate) form: Form<'a>,
    pub(crate) defs: Vec<Record<'a>>,
    pub(crate) columns: Vec<Column<'a>>,
    pub(crate) lookups: Vec<Lookup<'a>>,
}

/// What stands for a def of a table.
#[derive(Clone, Copy)]
pub(crate) enum Form<'a> {
    /// A variant of the enum at this position.
    Variant(usize),
    Row {
        table_name: &'a str,
        type_name: &'a str,
    },
}

struct Builder<'a, 'm> {
    records: &'a Records,
    arena: &'a Bump,
    /// The variants of the generated `Intrinsic`.
    intrinsics: &'m [Record<'a>],
    enums: Vec<Enum<'a>>,
    values_left: usize,
}

impl<'a> Tables<'a> {
    pub(crate) fn build(
        records: &'a Records,
        intrinsics: &[Record<'a>],
        arena: &'a Bump,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Self {
        let mut builder = Builder {
            records,
            arena,
            intrinsics,
            enums: Vec::new(),
            values_left: MOST_VALUES,
        };
        // A field can hold the variants of any enum, so all enums come before any column.
        let enums_of = builder.enums_of(diagnostics);
        let mut tables = builder.generic_enums(diagnostics);
        tables.extend(builder.tables_of(enums_of, diagnostics));
        tables.extend(builder.generic_tables(diagnostics));
        let enums = builder.enums;
        Self { enums, tables }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.tables.is_empty()
    }

    /// The lookups that the spec names.
    pub(crate) fn lookups(&self) -> impl Iterator<Item = (&Table<'a>, &Lookup<'a>)> {
        let named = (self.tables.iter()).filter(|table| !table.is_of_values(&self.enums));
        named.flat_map(|table| table.lookups.iter().map(move |lookup| (table, lookup)))
    }
}

impl<'a> Table<'a> {
    fn new(source: Record<'a>, class: Record<'a>, form: Form<'a>, defs: Vec<Record<'a>>) -> Self {
        Self {
            source,
            class,
            form,
            defs,
            columns: Vec::new(),
            lookups: Vec::new(),
        }
    }

    /// Whether it holds the values of a `GenericEnum`, so that its one lookup belongs to the enum.
    pub(crate) fn is_of_values(&self, enums: &[Enum]) -> bool {
        matches!(self.form, Form::Variant(ty) if matches!(enums[ty].origin, Origin::Generic(_)))
    }

    pub(crate) fn has_fields_of(&self, other: &Self) -> bool {
        let same = |(a, b): (&Column, &Column)| {
            (a.name, a.scalar, &a.is_optional) == (b.name, b.scalar, &b.is_optional)
        };
        self.columns.len() == other.columns.len()
            && self.columns.iter().zip(&other.columns).all(same)
    }
}

impl<'a> Builder<'a, '_> {
    /// The defs of one of our classes.
    fn requests(&self, class: &str, field: &'static str) -> Vec<Record<'a>> {
        self.records.defs_with(class, field).collect()
    }

    /// The same, by the def in that field.
    fn requests_by(
        &self,
        class: &str,
        field: &'static str,
        errors: &mut Vec<Diagnostic>,
    ) -> FxHashMap<Record<'a>, Vec<Record<'a>>> {
        let mut groups = FxHashMap::<_, Vec<_>>::default();
        for def in self.requests(class, field) {
            match def.get(field) {
                Ok(owner) => groups.entry(owner).or_default().push(def),
                Err(error) => errors.push(error),
            }
        }
        groups
    }

    /// The class that the `field` of `source` names.
    fn class_in(&self, source: Record<'a>, field: &str) -> Result<Record<'a>, Diagnostic> {
        let (name, known) = (source.get(field)?, self.records.classes().map(Record::name));
        (self.records.class(name)).ok_or_else(|| unknown(source, "no class is named", name, known))
    }

    fn defs_of(
        &mut self,
        source: Record<'a>,
        class: Record<'a>,
    ) -> Result<Vec<Record<'a>>, Diagnostic> {
        let defs = Vec::from_iter(self.records.defs_of(class.name()));
        self.spend(defs.len())
            .map_err(|excess| source.error(excess))?;
        Ok(defs)
    }

    /// Those of `defs` in which each field of `filters` is set, or is not, as it says.
    fn filtered(
        &mut self,
        source: Record<'a>,
        class: Record<'a>,
        mut defs: Vec<Record<'a>>,
        filters: &[(&'a str, bool)],
    ) -> Result<Vec<Record<'a>>, Diagnostic> {
        let mut are_kept = vec![true; defs.len()];
        for &(field, is_wanted) in filters {
            let column = self.numbers(Rows::new(source, class, &defs), field)?;
            for (is_kept, cell) in are_kept.iter_mut().zip(column.cells) {
                *is_kept &= is_wanted == matches!(cell, Cell::Number(number) if number != 0);
            }
        }
        let mut are_kept = are_kept.into_iter();
        defs.retain(|_| are_kept.next() == Some(true));
        Ok(defs)
    }

    /// Adds those of `fields` that `table` lacks, at the wish of `source`.
    fn add_columns(
        &mut self,
        table: &mut Table<'a>,
        source: Record<'a>,
        fields: &[&'a str],
    ) -> Result<(), Diagnostic> {
        for &field in fields {
            if table.columns.iter().all(|column| column.name != field) {
                let mut rows = Rows::new(table.source, table.class, &table.defs);
                rows.asker = source;
                table.columns.push(self.column(rows, field)?);
            }
        }
        Ok(())
    }

    fn spend(&mut self, values: usize) -> Result<(), String> {
        self.values_left = self.values_left.saturating_sub(values);
        match self.values_left {
            0 => Err(format!("the tables hold more than {MOST_VALUES} values")),
            _ => Ok(()),
        }
    }
}

/// An error at `source`, which misspells `name`.
fn unknown<'n>(
    source: Record<'_>,
    lack: &str,
    name: &str,
    known: impl IntoIterator<Item = &'n str>,
) -> Diagnostic {
    (source.error(format!("{lack} `{name}`"))).with_suggestion(name, known)
}

/// An error at `second`, which has `what` in common with `first`, against the wish of `source`.
fn duplicate(source: Record<'_>, what: &str, first: Record<'_>, second: Record<'_>) -> Diagnostic {
    let (first_name, second_name) = (first.name(), second.name());
    second
        .error(format!(
            "`{second_name}` has the same {what} as `{first_name}`"
        ))
        .with_related(first.location(), format!("`{first_name}` is defined here"))
        .with_related(source.location(), "this needs them to differ")
}
