//! Chooses the identifiers of the `tables` module.
//!
//! What a def or `PrimaryKeyName` names comes first. What tdgen names itself gives way.

use indexmap::IndexMap;
use proc_macro2::Ident;
use quote::format_ident;
use rustc_hash::FxHashMap;

use crate::emit::{ident, intrinsics};
use crate::model::Model;
use crate::model::rust_names::{Name, Subject};
use crate::model::tables::{Enum, Form, Origin, Table};
use crate::records::Record;

/// In the order of the model.
pub(super) struct Names {
    /// The type and the variants of each enum.
    pub(super) enums: Vec<(Ident, Vec<Ident>)>,
    pub(super) tables: Vec<TableNames>,
}

pub(super) struct TableNames {
    /// The enum, or the type of the rows.
    pub(super) ty: Ident,
    /// The static with all variants or rows.
    pub(super) all: Ident,
    /// The function that gives the rows.
    pub(super) function: Option<Ident>,
    pub(super) fields: Vec<Ident>,
    pub(super) lookups: Vec<Ident>,
}

/// The private method that gives a variant's position. No field can have this name.
pub(super) fn index() -> Ident {
    format_ident!("__index")
}

impl Names {
    pub(super) fn new(model: &Model) -> Self {
        let (enums, tables) = (&model.tables.enums, &model.tables.tables);
        let lookup_texts = lookup_texts(model);
        let (mut types, mut functions) = (Scope::new(ident::types), Scope::new(ident::fields));

        let declared = enums
            .iter()
            .filter_map(|each| Some(name(model, each.source()?, each.name)));
        let mut declared = types.add(declared);
        let implied = enums.iter().filter(|each| each.origin == Origin::Implied);
        let mut implied = types.add(implied.map(|each| each.name.into()));
        let enum_names = Vec::from_iter(enums.iter().map(|each| match each.origin {
            Origin::Intrinsics => (format_ident!("Intrinsic"), intrinsics::identifiers(model)),
            Origin::Implied => (next(&mut implied), variants(model, each)),
            _ => (next(&mut declared), variants(model, each)),
        }));

        let lookups = model.tables.lookups().zip(&lookup_texts);
        let mut lookups = functions.add(lookups.map(|((_, lookup), text)| {
            (lookup.def).map_or(text.as_str().into(), |def| name(model, def, text))
        }));
        let of_rows = Vec::from_iter(tables.iter().filter_map(|table| match table.form {
            Form::Row {
                table_name,
                type_name,
            } => Some((table, name(model, table.source, table_name), type_name)),
            Form::Variant(_) => None,
        }));
        let mut row_functions = functions.add(of_rows.iter().map(|&(_, name, _)| name));
        let mut row_types = row_types(&of_rows, &mut types).into_iter();

        let tables = tables.iter().map(|table| {
            let (ty, function) = match table.form {
                Form::Variant(ty) => (enum_names[ty].0.clone(), None),
                Form::Row { .. } => (next(&mut row_types), row_functions.next()),
            };
            let own_lookups = table
                .lookups
                .iter()
                .map(|lookup| match table.is_of_values(enums) {
                    true => format_ident!("{}", lookup.name),
                    false => next(&mut lookups),
                });
            TableNames {
                all: match &function {
                    Some(function) => ident::static_of(function, "ROWS"),
                    None => ident::static_of(&ty, "ALL"),
                },
                fields: fields(model, table),
                lookups: own_lookups.collect(),
                ty,
                function,
            }
        });
        Self {
            tables: tables.collect(),
            enums: enum_names,
        }
    }
}

/// One of Rust's namespaces, which is filled in rounds.
struct Scope<'n> {
    rule: fn(&[Name<'n>], &[&str]) -> Vec<Ident>,
    taken: Vec<String>,
}

impl<'n> Scope<'n> {
    fn new(rule: fn(&[Name<'n>], &[&str]) -> Vec<Ident>) -> Self {
        let taken = Vec::new();
        Self { rule, taken }
    }

    fn add(&mut self, names: impl Iterator<Item = Name<'n>>) -> std::vec::IntoIter<Ident> {
        let taken = Vec::from_iter(self.taken.iter().map(String::as_str));
        let idents = (self.rule)(&Vec::from_iter(names), &taken);
        self.taken.extend(idents.iter().map(Ident::to_string));
        idents.into_iter()
    }
}

fn next(idents: &mut impl Iterator<Item = Ident>) -> Ident {
    idents.next().expect("each name has an identifier")
}

/// A class has no fixed name, though a def may be called like it.
fn name<'m>(model: &'m Model, source: Record<'m>, text: &'m str) -> Name<'m> {
    match source.is_class() {
        true => text.into(),
        false => model.rust_names.of(source, text),
    }
}

/// C++ overloads a name by its key, and Rust cannot, so lookups that share one say their keys.
fn lookup_texts(model: &Model) -> Vec<String> {
    let mut uses = FxHashMap::<_, usize>::default();
    for (_, lookup) in model.tables.lookups() {
        *uses.entry(lookup.name).or_default() += 1;
    }
    Vec::from_iter(model.tables.lookups().map(|(table, lookup)| {
        if uses[lookup.name] == 1 {
            return lookup.name.to_owned();
        }
        let key = Vec::from_iter(lookup.key.iter().map(|&column| table.columns[column].name));
        format!("{}_by_{}", lookup.name, key.join("_"))
    }))
}

fn variants(model: &Model, of: &Enum) -> Vec<Ident> {
    let names = (of.defs.iter().zip(&of.names)).map(|(&def, text)| model.rust_names.of(def, text));
    ident::variants(&Vec::from_iter(names))
}

/// Tables with one `CppTypeName` share that type. If their fields differ, or an enum has the name,
/// each has a type that is named after the table.
fn row_types<'n>(tables: &[(&Table<'n>, Name<'n>, &'n str)], types: &mut Scope<'n>) -> Vec<Ident> {
    let mut first_with = FxHashMap::default();
    let mut is_shared = FxHashMap::default();
    for &(table, _, type_name) in tables.iter().filter(|table| table.1.fixed.is_none()) {
        let first: &Table = first_with.entry(type_name).or_insert(table);
        *is_shared.entry(type_name).or_insert_with(|| {
            !types
                .taken
                .contains(&ident::types(&[type_name], &[])[0].to_string())
        }) &= first.has_fields_of(table);
    }
    let mut names = IndexMap::<_, Name>::default();
    let positions = Vec::from_iter(tables.iter().enumerate().map(
        |(own, &(_, name, type_name))| match name.fixed.is_none() && is_shared[type_name] {
            true => names.insert_full(Ok(type_name), type_name.into()).0,
            false => names.insert_full(Err(own), name).0,
        },
    ));
    let idents = Vec::from_iter(types.add(names.into_values()));
    Vec::from_iter(
        positions
            .into_iter()
            .map(|position| idents[position].clone()),
    )
}

fn fields(model: &Model, table: &Table) -> Vec<Ident> {
    let texts = Vec::from_iter(table.columns.iter().map(|column| column.name));
    let (Form::Variant(ty), false) = (table.form, table.is_of_values(&model.tables.enums)) else {
        return ident::fields(&texts, &[]);
    };
    let name = |text| {
        model
            .rust_names
            .of(Subject::Field(table.source.name(), text), text)
    };
    let names = Vec::from_iter(texts.into_iter().map(name));
    let mut methods = ident::fields(&names, &["name", "from_name"]);
    for ((method, name), column) in methods.iter_mut().zip(names).zip(&table.columns) {
        let gives_names =
            model.tables.enums[ty].name_field == Some(name.text) && !column.is_optional[0];
        if gives_names && name.fixed.is_none() && name.text.eq_ignore_ascii_case("name") {
            *method = format_ident!("name");
        }
    }
    methods
}
