//! Emits the `modifiers` module: an enum for each group, and a struct for each instruction.

mod descriptors;
mod docs;
mod instruction;

use proc_macro2::{Ident, Literal, TokenStream};
use quote::{format_ident, quote};

use super::module::Module;
use super::named_enum::{self, Variant};
use super::{doc, ident};
use crate::model::Model;
use crate::model::modifiers::{Group, Instruction};

/// The types that the module has whatever the spec says.
const FIXED_TYPES: &[&str] = &[
    "DroppedHint",
    "DroppedHints",
    "Excerpt",
    "Instruction",
    "Modifier",
    "ModifierSet",
    "ParseError",
    "TargetNeed",
    "TargetNeeds",
    "VerifyError",
];

pub(super) fn module(model: &Model) -> Module {
    let (groups, instructions) = (&model.modifiers.groups, &model.modifiers.instructions);
    let mut module = Module::new(
        format_ident!("modifiers"),
        "Instructions with their modifiers, and the rules on which go together.",
    );
    module.items(runtime_types());

    let enums = groups.iter().filter(|group| !group.is_flag);
    let names: Vec<&str> = (enums.map(|group| group.descriptor.name))
        .chain(
            instructions
                .iter()
                .map(|instruction| instruction.descriptor.name),
        )
        .collect();
    let mut types = ident::types(&names, FIXED_TYPES).into_iter();
    // A flag is a `bool`.
    let group_types: Vec<Option<Ident>> = groups
        .iter()
        .map(|group| if group.is_flag { None } else { types.next() })
        .collect();
    let instruction_types: Vec<Ident> = types.collect();

    for (group, ty) in groups.iter().zip(&group_types) {
        if let Some(ty) = ty {
            define_group(&mut module, group, ty);
        }
    }
    for (position, (each, ty)) in instructions.iter().zip(&instruction_types).enumerate() {
        module.items(instruction::define(
            each,
            position,
            ty,
            groups,
            &group_types,
        ));
    }
    module.items(any_instruction(instructions, &instruction_types));
    module.items(descriptors::statics(groups, instructions));
    module
}

fn runtime_types() -> TokenStream {
    quote! {
        use ::tdgen_runtime::format1::modifiers as format1;
        pub use ::tdgen_runtime::modifiers::{
            DroppedHint, DroppedHints, Excerpt, Modifier, ModifierSet, TargetNeed, TargetNeeds,
        };

        /// Why a text is not an instruction.
        pub type ParseError = ::tdgen_runtime::modifiers::ParseError<'static>;

        /// Why an instruction is illegal.
        pub type VerifyError = ::tdgen_runtime::modifiers::VerifyError<'static>;
    }
}

fn define_group(module: &mut Module, group: &Group, ty: &Ident) {
    let members = group.descriptor.members;
    let names: Vec<&str> = members.iter().map(|member| member.name).collect();
    let variants: Vec<Variant> = (ident::variants(&names).into_iter().zip(members))
        .map(|(ident, member)| Variant {
            ident,
            name: member.name,
            markdown: docs::member(member),
        })
        .collect();
    named_enum::define(module, ty, &docs::group(group), &variants);
}

/// The enum of all instructions, for a text that may be any of them.
fn any_instruction(instructions: &[Instruction], types: &[Ident]) -> TokenStream {
    let names: Vec<&str> = instructions
        .iter()
        .map(|each| each.descriptor.name)
        .collect();
    let variants = ident::variants(&names);
    let docs = names.iter().map(|name| doc::tokens(&doc::code(name)));
    let positions = (0..names.len()).map(Literal::usize_unsuffixed);
    let verifiers = instruction::verifiers();
    quote! {
        /// Any instruction.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum Instruction {
            #(#docs #variants(#types),)*
        }

        impl Instruction {
            /// What stands before the modifiers.
            pub const fn name(self) -> &'static str {
                match self {
                    #(Self::#variants(_) => #types::NAME,)*
                }
            }

            #verifiers

            fn check(self, target: format1::Target) -> ::core::result::Result<(), VerifyError> {
                let _ = target;
                match self {
                    #(Self::#variants(instruction) => instruction.check(target),)*
                }
            }

            fn repair(self, target: format1::Target) -> ::core::result::Result<(Self, DroppedHints<'static>), VerifyError> {
                let _ = target;
                match self {
                    #(Self::#variants(instruction) => {
                        instruction.repair(target).map(|(legal, dropped)| (Self::#variants(legal), dropped))
                    })*
                }
            }
        }

        #(impl ::core::convert::From<#types> for Instruction {
            fn from(instruction: #types) -> Self {
                Self::#variants(instruction)
            }
        })*

        impl ::core::fmt::Display for Instruction {
            fn fmt(&self, _f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                match *self {
                    #(Self::#variants(instruction) => ::core::fmt::Display::fmt(&instruction, _f),)*
                }
            }
        }

        impl ::core::str::FromStr for Instruction {
            type Err = ParseError;

            fn from_str(text: &str) -> ::core::result::Result<Self, ParseError> {
                match format1::select(&INSTRUCTIONS, text)? {
                    #(#positions => text.parse().map(Self::#variants),)*
                    _ => ::core::unreachable!(),
                }
            }
        }
    }
}
