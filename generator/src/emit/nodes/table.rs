//! Emits the table of one namespace.

use proc_macro2::{Ident, Literal, TokenStream};
use quote::{format_ident, quote};
use rustc_hash::FxHashMap;
use syn::Expr;
use tdgen_runtime::format1::nodes::{Constraint, Form, Table};
use tdgen_runtime::nodes::{ExpectedType, Scalar, Type};

use crate::emit::expr;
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
    let rows = table.rows.iter().map(|row| {
        call(
            "row",
            [
                range(row.forms),
                integer(row.properties.0),
                integer(row.target_flags),
            ],
        )
    });
    module.table(&format_ident!("ROWS"), quote!(Row), rows);
    module.table(
        &format_ident!("FORMS"),
        quote!(Form<'static>),
        table.forms.iter().map(form),
    );

    // Few constraints are distinct, and cloning one is much cheaper than parsing it.
    let mut parsed = FxHashMap::<Constraint, Option<Expr>>::default();
    for &each in table.constraints {
        parsed
            .entry(each)
            .or_insert_with(|| module.parse(constraint(each)));
    }
    let constraints = table
        .constraints
        .iter()
        .filter_map(|each| parsed[each].clone());
    module.table(
        &format_ident!("CONSTRAINTS"),
        quote!(Constraint<'static>),
        constraints,
    );
}

fn form(form: &Form) -> Expr {
    let [results, operands] = [form.results, form.operands].map(|count| integer(count.into()));
    let mut built = call(
        "form",
        [
            results,
            operands,
            integer(form.properties.0),
            range(form.constraints),
        ],
    );
    if form.open_ended {
        built = call("open_ended", [built]);
    }
    if !form.modes.is_empty() {
        let modes = expr::reference(expr::array(form.modes.iter().map(|&mode| integer(mode))));
        built = call("in_modes", [modes, built]);
    }
    built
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

fn call<const N: usize>(function: &str, arguments: [Expr; N]) -> Expr {
    expr::call(expr::path([&format_ident!("{function}")]), arguments)
}

fn range((start, end): (u32, u32)) -> Expr {
    expr::tuple([integer(start), integer(end)])
}

fn integer(value: u32) -> Expr {
    expr::number(value as usize)
}

fn number(value: u32) -> Literal {
    Literal::u32_unsuffixed(value)
}
