//! Emits the statics behind the methods of `Intrinsic`.

use proc_macro2::TokenStream;
use quote::{format_ident, quote};
use tdgen_runtime::format1::intrinsics::{Builtins, Table};

use super::literals::Literal;
use crate::emit::list::List;
use crate::emit::module::Module;
use crate::model::intrinsics::RetiredLists;

/// Adds the static `TABLE`, and those that it refers to.
pub(super) fn define(module: &mut Module, table: &Table) {
    let rows = numbers(module, "ROWS", table.rows);
    let pool = numbers(module, "POOL", table.pool);
    let prefixes = strings(module, "PREFIXES", table.prefixes);
    let clang_builtins = builtins(module, "CLANG", &table.clang_builtins);
    let ms_builtins = builtins(module, "MS", &table.ms_builtins);
    let patterns = literals(
        module,
        "PATTERNS",
        quote!(TypePattern<'static>),
        table.patterns,
    );
    let attributes = literals(
        module,
        "ATTRIBUTES",
        quote!((Position, Attribute<'static>)),
        table.attributes,
    );
    let rules = literals(module, "RULES", quote!(Rule<'static>), table.rules);
    module.items(quote! {
        static TABLE: format1::Table<'static> = format1::Table::new(
            &INTRINSIC_NAMES, #rows, #pool, #patterns, #attributes, #rules, #prefixes,
        ).with_builtins(#clang_builtins, #ms_builtins);
    });
}

/// Adds the static `RETIRED`, and those that it refers to.
pub(super) fn define_retired(module: &mut Module, retired: &RetiredLists) {
    let names = strings(module, "RETIRED_NAMES", &retired.names);
    let rows = numbers(module, "RETIRED_ROWS", &retired.rows);
    let replacements = strings(module, "REPLACEMENTS", &retired.replacements);
    let remarks = strings(module, "REMARKS", &retired.remarks);
    let table = quote!(::tdgen_runtime::format2::intrinsics::RetiredTable);
    module.items(quote! {
        static RETIRED: #table<'static> = #table::new(&TABLE, #names, #rows, #replacements, #remarks);
    });
}

fn builtins(module: &mut Module, compiler: &str, builtins: &Builtins) -> TokenStream {
    let intrinsics = numbers(
        module,
        &format!("{compiler}_INTRINSICS"),
        builtins.intrinsics,
    );
    let names = strings(module, &format!("{compiler}_NAMES"), builtins.names);
    let by_name = numbers(module, &format!("{compiler}_BY_NAME"), builtins.by_name);
    quote!(format1::Builtins::new(#intrinsics, #names, #by_name))
}

/// Adds a static, and returns a reference to it.
fn numbers(module: &mut Module, name: &str, numbers: &[u32]) -> TokenStream {
    let name = format_ident!("{name}");
    module.list_table(&name, quote!(u32), List::numbers(numbers));
    quote!(&#name)
}

/// Adds a static, and returns a reference to it.
fn strings(module: &mut Module, name: &str, strings: &[&str]) -> TokenStream {
    let name = format_ident!("{name}");
    module.list_table(&name, quote!(&str), List::strings(strings));
    quote!(&#name)
}

/// Adds a static, and returns a reference to it.
fn literals(
    module: &mut Module,
    name: &str,
    element: TokenStream,
    values: &[impl Literal],
) -> TokenStream {
    let name = format_ident!("{name}");
    let mut list = List::default();
    for value in values {
        list.push_expression(&module.expression(value.tokens()));
    }
    module.list_table(&name, element, list);
    quote!(&#name)
}
