//! Emits the values of a table's fields, and a method for each field.

use proc_macro2::{Ident, TokenStream};
use quote::quote;

use super::cells::{Printer, Stored};
use super::names::{self, TableNames};
use crate::emit::list::List;
use crate::emit::module::Module;
use crate::emit::{doc, ident};
use crate::model::tables::{Column, Table};

/// Each field is a static, in the order of the variants.
pub(super) fn of_enum<'a>(
    module: &mut Module,
    printer: &mut Printer<'_, 'a>,
    table: &Table<'a>,
    names: &TableNames,
) {
    let (ty, index, mut methods) = (&names.ty, names::index(), Vec::new());
    let stored = store(printer, table, ty, table.defs.len());
    for (number, (stored, name)) in stored.iter().zip(&names.fields).enumerate() {
        // Only the field that the names come from can be called so, and its method exists.
        if name != "name" {
            let cells = ident::static_of(ty, &format!("FIELD{number}"));
            module.list_table(&cells, stored.ty.clone(), List::short(&stored.cells));
            let value = stored.load(quote!(#cells[self.#index()]));
            methods.push(method(
                printer,
                &table.columns[number],
                name,
                quote!(self),
                value,
            ));
        }
    }
    if !methods.is_empty() {
        module.items(quote!(#[allow(non_snake_case)] impl #ty { #(#methods)* }));
    }
}

/// The rows of the table `name`, and their type if that `is_new`.
pub(super) fn of_rows<'a>(
    module: &mut Module,
    printer: &mut Printer<'_, 'a>,
    table: &Table<'a>,
    name: &str,
    names: &TableNames,
    is_new: bool,
) {
    let TableNames {
        ty,
        all,
        function,
        fields,
        ..
    } = names;
    // Other tables may add to the values of a type that they share.
    let stored = store(printer, table, ty, u32::MAX as usize);
    if is_new {
        define_row(module, printer, table, names, &stored);
    }
    let docs = doc::tokens(&format!("The rows of {}.", doc::code(name)));
    module.items(quote! {
        #docs
        #[allow(non_snake_case)]
        pub const fn #function() -> &'static [#ty] {
            &#all
        }
    });
    let mut rows = List::default();
    for row in 0..table.defs.len() {
        let cells = (fields.iter().zip(&stored))
            .map(|(field, stored)| format!("{field}: {}", stored.cells[row]));
        rows.push_expression(&format!("{ty} {{ {} }}", Vec::from_iter(cells).join(", ")));
    }
    module.list_table(all, quote!(#ty), rows);
}

fn define_row(
    module: &mut Module,
    printer: &Printer,
    table: &Table,
    names: &TableNames,
    stored: &[Stored],
) {
    let (ty, fields, class) = (&names.ty, &names.fields, doc::code(table.class.name()));
    let docs = doc::tokens(&format!("A def of the class {class}, as a row."));
    let types = stored.iter().map(|stored| &stored.ty);
    let methods = (table.columns.iter().zip(fields).zip(stored)).map(|((column, name), stored)| {
        method(
            printer,
            column,
            name,
            quote!(&self),
            stored.load(quote!(self.#name)),
        )
    });
    let (title, labels) = (ty.to_string(), fields.iter().map(Ident::to_string));
    module.items(quote! {
        #docs
        #[derive(Clone, Copy, PartialEq, Eq, Hash)]
        #[allow(non_snake_case)]
        #[non_exhaustive]
        pub struct #ty { #(#fields: #types,)* }

        #[allow(non_snake_case)]
        impl #ty { #(#methods)* }

        #[allow(unreachable_code)]
        impl ::core::fmt::Debug for #ty {
            fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                let row = &mut f.debug_struct(#title);
                #(row.field(#labels, &self.#fields());)*
                row.finish()
            }
        }
    });
}

fn store<'a>(
    printer: &mut Printer<'_, 'a>,
    table: &Table<'a>,
    ty: &Ident,
    most_values: usize,
) -> Vec<Stored> {
    let store = |(number, column)| {
        printer.store(
            column,
            ident::static_of(ty, &format!("VALUES{number}")),
            most_values,
        )
    };
    table.columns.iter().enumerate().map(store).collect()
}

fn method(
    printer: &Printer,
    column: &Column,
    name: &Ident,
    receiver: TokenStream,
    value: TokenStream,
) -> TokenStream {
    let docs = doc::tokens(&format!("Its {}.", doc::code(column.name)));
    let result = printer.ty(column, 0);
    quote! {
        #docs
        #[inline]
        pub const fn #name(#receiver) -> #result {
            #value
        }
    }
}
