//! Emits the struct of one instruction.

use proc_macro2::{Ident, Literal, TokenStream};
use quote::{format_ident, quote};

use super::docs;
use crate::emit::{doc, ident};
use crate::model::modifiers::{Group, Instruction};

/// One group of an instruction, as Rust holds it.
struct Field<'r> {
    name: Ident,
    shape: Shape<'r>,
    markdown: String,
}

#[derive(Clone, Copy)]
enum Shape<'r> {
    Flag,
    Optional(&'r Ident),
    Mandatory(&'r Ident),
}

impl Field<'_> {
    fn declaration(&self) -> TokenStream {
        let (name, docs) = (&self.name, doc::tokens(&self.markdown));
        match self.shape {
            Shape::Flag => quote!(#docs pub #name: bool),
            Shape::Optional(ty) => quote!(#docs pub #name: ::core::option::Option<#ty>),
            Shape::Mandatory(ty) => quote!(#docs pub #name: #ty),
        }
    }

    fn parameter(&self) -> Option<TokenStream> {
        let name = &self.name;
        if let Shape::Mandatory(ty) = self.shape {
            Some(quote!(#name: #ty))
        } else {
            None
        }
    }

    fn initial(&self) -> TokenStream {
        let name = &self.name;
        match self.shape {
            Shape::Flag => quote!(#name: false),
            Shape::Optional(_) => quote!(#name: None),
            Shape::Mandatory(_) => quote!(#name),
        }
    }

    fn builder(&self) -> Option<TokenStream> {
        let (name, method) = (&self.name, format_ident!("with_{}", self.name));
        let docs = doc::tokens(&format!(
            "This instruction with [`{name}`](field@Self::{name}) set."
        ));
        let (ty, value) = match self.shape {
            Shape::Flag => (quote!(bool), quote!(value)),
            Shape::Optional(ty) => (quote!(#ty), quote!(Some(value))),
            Shape::Mandatory(_) => return None,
        };
        Some(quote! {
            #docs
            #[must_use]
            pub const fn #method(mut self, value: #ty) -> Self {
                self.#name = #value;
                self
            }
        })
    }

    fn to_value(&self) -> TokenStream {
        let name = &self.name;
        match self.shape {
            Shape::Flag => quote!(self.#name as u8),
            Shape::Optional(_) => quote!(self.#name.map_or(0, |modifier| modifier as u8 + 1)),
            Shape::Mandatory(_) => quote!(self.#name as u8 + 1),
        }
    }

    fn read_from_values(&self, slot: usize) -> TokenStream {
        let (name, slot) = (&self.name, Literal::usize_unsuffixed(slot));
        match self.shape {
            Shape::Flag => quote!(#name: values[#slot] != 0),
            Shape::Optional(ty) => quote!(#name: format1::variant(#ty::ALL, values[#slot])),
            Shape::Mandatory(ty) => quote!(#name: #ty::ALL[values[#slot] as usize - 1]),
        }
    }
}

/// `group_types` has the enum of each of `groups` that is no flag.
pub(super) fn define(
    instruction: &Instruction,
    position: usize,
    ty: &Ident,
    groups: &[Group],
    group_types: &[Option<Ident>],
) -> TokenStream {
    let fields = fields(instruction, groups, group_types);
    let docs = doc::tokens(&docs::instruction(instruction, groups));
    let name = instruction.descriptor.name;
    let (position, count) = (
        Literal::usize_unsuffixed(position),
        Literal::usize_unsuffixed(fields.len()),
    );
    let declarations = fields.iter().map(Field::declaration);
    let parameters = fields.iter().filter_map(Field::parameter);
    let initials = fields.iter().map(Field::initial);
    let builders = fields.iter().filter_map(Field::builder);
    let to_values = fields.iter().map(Field::to_value);
    let from_values = fields
        .iter()
        .enumerate()
        .map(|(slot, field)| field.read_from_values(slot));
    let values = if fields.is_empty() {
        quote!(_)
    } else {
        quote!(values)
    };
    let verifiers = verifiers();
    quote! {
        #docs
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        #[allow(non_snake_case)]
        pub struct #ty {
            #(#declarations,)*
        }

        #[allow(non_snake_case)]
        impl #ty {
            /// What stands before the modifiers.
            pub const NAME: &'static str = #name;

            /// The instruction with no optional modifier.
            pub const fn new(#(#parameters),*) -> Self {
                Self { #(#initials),* }
            }

            #(#builders)*

            #verifiers

            fn check(self, target: format1::Target) -> ::core::result::Result<(), VerifyError> {
                format1::verify(&INSTRUCTIONS[#position], &self.values(), target)
            }

            fn repair(self, target: format1::Target) -> ::core::result::Result<(Self, DroppedHints<'static>), VerifyError> {
                let mut values = self.values();
                let dropped = format1::legalize(&INSTRUCTIONS[#position], &mut values, target)?;
                Ok((Self::from_values(values), dropped))
            }

            fn values(self) -> [u8; #count] {
                [#(#to_values),*]
            }

            fn from_values(#values: [u8; #count]) -> Self {
                Self { #(#from_values),* }
            }
        }

        impl ::core::fmt::Display for #ty {
            fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                format1::display(&INSTRUCTIONS[#position], &self.values(), f)
            }
        }

        impl ::core::str::FromStr for #ty {
            type Err = ParseError;

            fn from_str(text: &str) -> ::core::result::Result<Self, ParseError> {
                let mut values = [0; #count];
                format1::parse(&INSTRUCTIONS[#position], text, &mut values)?;
                Ok(Self::from_values(values))
            }
        }
    }
}

/// The public methods of a type that has the private `check` and `repair`.
pub(super) fn verifiers() -> TokenStream {
    quote! {
        /// Checks the rules that hold on every target.
        pub fn verify(self) -> ::core::result::Result<(), VerifyError> {
            self.check(None)
        }

        /// Checks the rules, and then that `target` has the instruction.
        pub fn verify_for(self, target: super::targets::Target) -> ::core::result::Result<(), VerifyError> {
            self.check(Some(target.into()))
        }

        /// Drops the fewest hints that make [`verify`](Self::verify()) pass, and reports them.
        ///
        /// It fails where dropping hints is not enough.
        pub fn legalize(self) -> ::core::result::Result<(Self, DroppedHints<'static>), VerifyError> {
            self.repair(None)
        }

        /// Like [`legalize`](Self::legalize()), but also drops the hints that `target` lacks.
        pub fn legalize_for(
            self,
            target: super::targets::Target,
        ) -> ::core::result::Result<(Self, DroppedHints<'static>), VerifyError> {
            self.repair(Some(target.into()))
        }
    }
}

fn fields<'r>(
    instruction: &Instruction,
    groups: &[Group],
    types: &'r [Option<Ident>],
) -> Vec<Field<'r>> {
    let slots = instruction.descriptor.slots;
    let names: Vec<&str> = slots.iter().map(|slot| slot.group.name).collect();
    let named = ident::fields(&names, &[])
        .into_iter()
        .zip(slots)
        .zip(&instruction.groups);
    let fields = named.map(|((name, slot), &group)| Field {
        name,
        shape: match &types[group] {
            None => Shape::Flag,
            Some(ty) if groups[group].is_mandatory => Shape::Mandatory(ty),
            Some(ty) => Shape::Optional(ty),
        },
        markdown: docs::field(slot, &groups[group]),
    });
    fields.collect()
}
