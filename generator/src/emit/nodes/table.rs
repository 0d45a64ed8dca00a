//! Emits the table of one namespace.

use proc_macro2::{Ident, Literal, TokenStream};
use quote::{format_ident, quote};
use rustc_hash::FxHashMap;
use tdgen_runtime::format1::nodes::{Constraint, Form, Table};
use tdgen_runtime::nodes::{ExpectedType, Scalar, Type};

use crate::emit::list::List;
use crate::emit::module::Module;

pub(super) fn define(module: &mut Module, table: &Table) {
    let sizes = table.sizes.iter().map(|size| {
        let (name, bits, scalable) = (size.name, number(size.bits), size.scalable);
        quote!(opaque_size(#name, #bits, #scalable))
    });
    module.items(quote! {
        use ::tdgen_runtime::format1::nodes::{
            Constraint, Form, Row, Table, form, in_modes, opaque_size, open_ended, row, table,
        };

        static TABLE: Table<'static> = table(&NODE_NAMES, &ROWS, &FORMS, &CONSTRAINTS, &[#(#sizes),*]);
    });
    let mut rows = List::default();
    for row in table.rows {
        rows.push_call(
            "row",
            &[row.forms.0, row.forms.1, row.properties.0, row.target_flags],
        );
    }
    module.list_table(&format_ident!("ROWS"), quote!(Row), rows);

    let mut forms = List::default();
    for form in table.forms {
        push_form(module, &mut forms, form);
    }
    module.list_table(&format_ident!("FORMS"), quote!(Form<'static>), forms);

    // Few constraints are distinct.
    let (mut constraints, mut printed) = (List::default(), FxHashMap::default());
    for &each in table.constraints {
        constraints.push_expression(
            printed
                .entry(each)
                .or_insert_with(|| module.expression(constraint(each))),
        );
    }
    module.list_table(
        &format_ident!("CONSTRAINTS"),
        quote!(Constraint<'static>),
        constraints,
    );
}

fn push_form(module: &mut Module, forms: &mut List, form: &Form) {
    let (start, end) = form.constraints;
    let arguments = [
        form.results.into(),
        form.operands.into(),
        form.properties.0,
        start,
        end,
    ];
    if !form.open_ended && form.modes.is_empty() {
        return forms.push_call("form", &arguments);
    }
    let arguments = arguments.map(number);
    let mut built = quote!(form(#(#arguments),*));
    if form.open_ended {
        built = quote!(open_ended(#built));
    }
    if !form.modes.is_empty() {
        let modes = form.modes.iter().copied().map(number);
        built = quote!(in_modes(&[#(#modes),*], #built));
    }
    forms.push_expression(&module.expression(built));
}

fn constraint(constraint: Constraint) -> TokenStream {
    match constraint {
        Constraint::Is(index, expected) => {
            let (index, expected) = (number(index), expected_type(expected));
            quote!(Constraint::Is(#index, #expected))
        }
        Constraint::ElementIs(index, expected) => {
            let (index, expected) = (number(index), expected_type(expected));
            quote!(Constraint::ElementIs(#index, #expected))
        }
        Constraint::Relates(first, relation, second) => {
            let (first, relation, second) = (number(first), unit_variant(relation), number(second));
            quote!(Constraint::Relates(#first, Relation::#relation, #second))
        }
    }
}

fn expected_type(expected: ExpectedType) -> TokenStream {
    let variant = match expected {
        ExpectedType::Exactly(exact) => {
            let exact = ty(exact);
            quote!(Exactly(#exact))
        }
        ExpectedType::OneOf(types) => {
            let types = types.iter().copied().map(ty);
            quote!(OneOf(&[#(#types),*]))
        }
        // Only a caller knows the width.
        ExpectedType::Pointer(_) => quote!(Pointer(::core::option::Option::None)),
        unit => unit_variant(unit),
    };
    quote!(ExpectedType::#variant)
}

fn ty(ty: Type) -> TokenStream {
    let vector = |length, element| {
        let (length, element) = (number(length), scalar(element));
        quote!(#length, #element)
    };
    let (variant, fields) = match ty {
        Type::Scalar(element) => (quote!(Scalar), scalar(element)),
        Type::Vector(length, element) => (quote!(Vector), vector(length, element)),
        Type::ScalableVector(length, element) => (quote!(ScalableVector), vector(length, element)),
        Type::Opaque(name) => (quote!(Opaque), quote!(#name)),
        unit => {
            let unit = unit_variant(unit);
            return quote!(Type::#unit);
        }
    };
    quote!(Type::#variant(#fields))
}

fn scalar(scalar: Scalar) -> TokenStream {
    let bits = number(scalar.bits());
    let variant = match scalar {
        Scalar::Int(_) => quote!(Int(#bits)),
        Scalar::OtherFloat(name, _) => quote!(OtherFloat(#name, #bits)),
        unit => unit_variant(unit),
    };
    quote!(Scalar::#variant)
}

fn unit_variant(variant: impl std::fmt::Debug) -> TokenStream {
    let name: Ident = format_ident!("{}", format!("{variant:?}"));
    quote!(#name)
}

fn number(value: u32) -> Literal {
    Literal::u32_unsuffixed(value)
}
