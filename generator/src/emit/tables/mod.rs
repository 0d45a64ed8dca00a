//! Emits the `tables` module: enums with a method for each field, tables of rows, and lookups.

mod cells;
mod fields;
mod lookups;
mod names;

use proc_macro2::Ident;
use quote::{format_ident, quote};
use rustc_hash::FxHashSet;

use super::doc;
use super::module::Module;
use super::named_enum::{self, Variant};
use crate::model::Model;
use crate::model::tables::{Enum, Form, Origin};
use cells::Printer;
use names::Names;

pub(super) fn module(model: &Model) -> Module {
    let (tables, names) = (&model.tables, Names::new(model));
    let mut module = Module::new(format_ident!("tables"), "The spec's defs, as data.");
    module.items(quote! {
        use super::intrinsics;
        use ::tdgen_runtime::format2::tables as format2;
    });
    for (each, (ty, variants)) in tables.enums.iter().zip(&names.enums) {
        if each.origin != Origin::Intrinsics {
            define_enum(&mut module, each, ty, variants);
        }
    }
    let mut printer = Printer::new(&tables.enums, &names);
    let mut row_types = FxHashSet::default();
    for (table, own) in tables.tables.iter().zip(&names.tables) {
        if let Form::Row { table_name, .. } = table.form {
            let is_new = row_types.insert(&own.ty);
            fields::of_rows(&mut module, &mut printer, table, table_name, own, is_new);
        } else {
            fields::of_enum(&mut module, &mut printer, table, own);
        }
        for (lookup, function) in table.lookups.iter().zip(&own.lookups) {
            lookups::define(&mut module, &printer, table, own, lookup, function);
        }
    }
    printer.finish(&mut module);
    module
}

fn define_enum(module: &mut Module, defined: &Enum, ty: &Ident, idents: &[Ident]) {
    let variants: Vec<Variant> = (idents.iter().zip(&defined.names).zip(&defined.docs))
        .map(|((ident, name), text)| Variant {
            ident: ident.clone(),
            name,
            markdown: match doc::paragraphs(text) {
                none if none.is_empty() => doc::code(name),
                markdown => markdown,
            },
        })
        .collect();
    let mut markdown = format!("A def of the class {}.", doc::code(defined.class.name()));
    let discriminants = distinct(&defined.values);
    if discriminants != defined.values {
        markdown += " Some variants share a value, so use `value`, and not `as`.";
    }
    named_enum::define_numbered(
        module,
        ty,
        &markdown,
        &variants,
        &discriminants,
        &names::index(),
    );
    module.items(named_enum::from_str(ty));
}

/// Rust refuses equal discriminants, so a value that repeats gives way to a number that is no value.
fn distinct(values: &[i128]) -> Vec<i128> {
    let (taken, mut seen) = (FxHashSet::from_iter(values), FxHashSet::default());
    let mut spare = (0..).filter(|number| !taken.contains(number));
    let first_or_spare = |&value| seen.insert(value).then_some(value).or_else(|| spare.next());
    values.iter().filter_map(first_or_spare).collect()
}
