//! Emits the function of a lookup, and its slots.

use proc_macro2::{Ident, TokenStream};
use quote::quote;

use super::cells::Printer;
use super::names::TableNames;
use crate::emit::list::List;
use crate::emit::module::Module;
use crate::emit::{doc, ident, named_enum};
use crate::model::tables::{Form, Lookup, Origin, Scalar, Table};

pub(super) fn define(
    module: &mut Module,
    printer: &Printer,
    table: &Table,
    names: &TableNames,
    lookup: &Lookup,
    function: &Ident,
) {
    let (ty, is_of_values) = (&names.ty, table.is_of_values(printer.enums));
    let is_enum = matches!(table.form, Form::Variant(_));
    let slots = match is_of_values {
        true => ident::static_of(ty, "BYVALUE"),
        false => ident::static_of(function, "KEYS"),
    };
    named_enum::filled_slot_table(module, &slots, &lookup.slots);
    let mut rows = names.all.clone();
    if let (Form::Variant(of), true) = (table.form, lookup.gives_all) {
        rows = ident::static_of(function, "GROUPS");
        let variants = lookup.rows.iter().map(|&row| printer.variant(of, row));
        module.list_table(&rows, quote!(#ty), List::short(&Vec::from_iter(variants)));
    }

    let (mut parameters, mut key, mut key_of_row) = (Vec::new(), Vec::new(), Vec::new());
    for &position in &lookup.key {
        let (column, field) = (&table.columns[position], &names.fields[position]);
        let part = |value| key_part(printer, column.scalar, lookup, value);
        let scalar = printer.scalar(column.scalar, quote!());
        parameters.push(quote!(#field: #scalar));
        key.push(part(quote!(#field)));
        key_of_row.push(if column.is_optional[0] {
            let part = part(quote!(set));
            quote!(row.#field().map_or(format2::Key::Unset, |set| #part))
        } else {
            part(quote!(row.#field()))
        });
    }
    // Only with the exact type of its receiver does a field such as `max` hide a trait's method.
    let row = if is_enum { quote!(&row) } else { quote!(row) };
    let arguments = quote!(&#slots, &#rows, [#(#key),*], |#row| [#(#key_of_row),*]);
    let (result, body) = match (lookup.gives_all, is_enum) {
        (true, _) => (
            quote!(&'static [#ty]),
            quote!(format2::find_all(#arguments)),
        ),
        (_, true) => (
            quote!(::core::option::Option<#ty>),
            quote!(format2::find(#arguments).copied()),
        ),
        _ => (
            quote!(::core::option::Option<&'static #ty>),
            quote!(format2::find(#arguments)),
        ),
    };
    let docs = doc::tokens(&markdown(table, lookup));
    // A parameter has the name of a field, and may have the type of an enum without variants.
    let function = quote! {
        #docs
        #[allow(non_snake_case, bindings_with_variant_name, unreachable_code, unused_variables)]
        #[inline]
        pub fn #function(#(#parameters),*) -> #result {
            #body
        }
    };
    module.items(match is_of_values {
        true => quote!(impl #ty { #function }),
        false => function,
    });
}

/// Mirrors `Table::key` of the model, which filled the slots.
fn key_part(printer: &Printer, scalar: Scalar, lookup: &Lookup, value: TokenStream) -> TokenStream {
    let number = match scalar {
        Scalar::Text if lookup.ignores_case => return quote!(format2::Key::Caseless(#value)),
        Scalar::Text => return quote!(format2::Key::Text(#value)),
        Scalar::Variant(ty) => match &printer.enums[ty] {
            of if matches!(of.origin, Origin::Generic(_)) => quote!(#value.value()),
            of if of.defs.is_empty() => return quote!(match #value {}),
            _ => value,
        },
        _ => value,
    };
    quote!(format2::Key::Number(#number as i128))
}

fn markdown(table: &Table, lookup: &Lookup) -> String {
    let columns = || lookup.key.iter().map(|&position| &table.columns[position]);
    let key = Vec::from_iter(columns().map(|column| doc::code(column.name))).join(" and ");
    let found = if lookup.gives_all {
        "Each"
    } else {
        "The first"
    };
    let is_caseless = lookup.ignores_case && columns().any(|each| each.scalar == Scalar::Text);
    let case = if is_caseless {
        ", in either case of ASCII"
    } else {
        ""
    };
    format!(
        "{found} {} with this {key}{case}.",
        doc::code(table.class.name())
    )
}
