//! Emits the `intrinsics` module: the enum, its methods, and an enum for each set of named values.

pub(super) mod docs;
pub(super) mod literals;
mod tables;

use proc_macro2::{Ident, Literal, TokenStream};
use quote::{format_ident, quote};

use super::module::Module;
use super::named_enum::{self, Variant};
use super::{doc, ident};
use crate::model::Model;
use crate::model::intrinsics::ImmEnum;
use crate::model::rust_names::{RustNames, Subject};

pub(super) fn module(model: &Model) -> Module {
    let intrinsics = &model.intrinsics;
    let mut module = Module::new(
        format_ident!("intrinsics"),
        "Intrinsics, and what makes a call to one valid. Results, operands and overloads count from 0.",
    );
    module.items(quote! {
        use ::tdgen_runtime::format1::intrinsics as format1;
        pub use ::tdgen_runtime::intrinsics::*;
    });
    let (table, retired) = (intrinsics.table, &intrinsics.retired_lists);
    let tables = |module: &mut Module| {
        tables::define(module, table);
        tables::define_retired(module, retired);
    };
    module.in_family_beside("tables", tables, |module| {
        module.in_family("names", |module| {
            named_enum::define(
                module,
                &format_ident!("Intrinsic"),
                "An intrinsic, whatever its overloads are. The variants are sorted by name.",
                &variants(model),
            )
        });
        for methods in [verifiers(), queries(), builtins()] {
            module.items(quote!(impl Intrinsic { #methods }));
        }
        module.submodule(immediates(&intrinsics.enums, &model.rust_names));
    });
    module
}

/// The variants of `Intrinsic`.
pub(super) fn identifiers(model: &Model) -> Vec<Ident> {
    let (intrinsics, rust_names) = (&model.intrinsics, &model.rust_names);
    let stems: Vec<_> = (intrinsics.table.names.iter().zip(&intrinsics.records))
        .map(|(name, &def)| rust_names.of(def, name.strip_prefix("llvm.").unwrap_or(name)))
        .collect();
    ident::variants(&stems)
}

fn variants<'a>(model: &Model<'a>) -> Vec<Variant<'a>> {
    let (intrinsics, names) = (&model.intrinsics, model.intrinsics.table.names);
    (identifiers(model)
        .into_iter()
        .zip(names)
        .zip(docs::variants(intrinsics, model.budget)))
    .map(|((ident, name), markdown)| Variant {
        ident,
        name,
        markdown,
    })
    .collect()
}

fn verifiers() -> TokenStream {
    let call = quote! {
        results: impl ::core::iter::IntoIterator<Item = Type<'a>, IntoIter: ::core::clone::Clone>,
        operands: impl ::core::iter::IntoIterator<Item = Operand<'a>, IntoIter: ::core::clone::Clone>,
    };
    let verdict = quote!(::core::result::Result<Instance<'a>, VerifyError<'a>>);
    quote! {
        /// The intrinsic that a call to `name` means. The name may be bare, or have any suffix if the
        /// intrinsic is overloaded; [`Instance::name`] gives the right one.
        pub fn from_mangled_name(name: &str) -> ::core::option::Option<Self> {
            let index = TABLE.find_mangled(name, |name| Self::from_name(name).map(Self::index))?;
            Self::ALL.get(index).copied()
        }

        /// The retired signatures of `name`, which is bare or mangled, each with what replaces it.
        pub fn retired(name: &str) -> impl ::core::iter::Iterator<Item = Retired<'static>> + ::core::clone::Clone + use<> {
            RETIRED.find(name)
        }

        /// Checks a call by the rules that hold on every target, and infers its overloads.
        ///
        /// Several results can be given one by one, or as one [`Type::Struct`]; no result, as none or
        /// as [`Type::Void`].
        pub fn verify<'a>(self, #call) -> #verdict {
            self.descriptor().verify(None, results.into_iter(), operands.into_iter())
        }

        /// Checks a call as [`verify`](Self::verify) does, and then that `target` has it.
        pub fn verify_for<'a>(self, target: super::targets::Target, #call) -> #verdict {
            self.descriptor().verify(Some(target.into()), results.into_iter(), operands.into_iter())
        }

        /// Builds the signature from a type for each overload.
        pub fn instantiate<'a>(self, overloads: impl ::core::iter::IntoIterator<Item = Type<'a>>) -> #verdict {
            self.descriptor().instantiate(overloads.into_iter())
        }

        #[inline]
        fn descriptor(self) -> format1::Descriptor<'static> {
            TABLE.get(self.index())
        }
    }
}

fn queries() -> TokenStream {
    let iterator = |item| quote!(impl ::core::iter::Iterator<Item = #item> + ::core::clone::Clone);
    let [properties, attributes, rules, intrinsics] = [
        quote!(Property),
        quote!(Attribute<'static>),
        quote!(Rule<'static>),
        quote!(Self),
    ]
    .map(iterator);
    quote! {
        /// Its results and operands.
        pub fn signature(self) -> Signature<'static> {
            self.descriptor().signature()
        }

        /// Whether it has `property`, by its own list or by default.
        #[inline]
        pub fn has(self, property: Property) -> bool {
            self.descriptor().has(property)
        }

        /// Every property that it [`has`](Self::has).
        pub fn properties(self) -> #properties {
            self.descriptor().properties()
        }

        /// What it may do to memory.
        #[inline]
        pub fn memory_effects(self) -> MemoryEffects {
            self.descriptor().memory_effects()
        }

        /// The attributes of one operand, or at `Position::Result(0)` those of the result.
        pub fn attributes(self, position: Position) -> #attributes {
            self.descriptor().attributes(position)
        }

        /// What the spec calls an operand.
        pub fn operand_name(self, operand: usize) -> ::core::option::Option<&'static str> {
            self.descriptor().operand_name(operand)
        }

        /// The value of an immediate that a call leaves out, if it may.
        pub fn default_value(self, operand: usize) -> ::core::option::Option<u64> {
            self.descriptor().default_value(operand)
        }

        /// What a call must satisfy beyond its signature, in the order in which it is checked.
        pub fn rules(self) -> #rules {
            self.descriptor().rules()
        }

        /// What every call needs of its target. [`rules`](Self::rules) has what only some calls need.
        pub fn requirement(self) -> super::targets::Requirement<'static> {
            self.descriptor().requirement()
        }

        /// The intrinsics whose [`requirement`](Self::requirement) `target` meets.
        pub fn available_on(target: super::targets::Target) -> #intrinsics {
            Self::ALL.iter().copied().filter(move |intrinsic| intrinsic.requirement().is_met_by(target))
        }

        /// The back end that it belongs to, as `TargetPrefix` says, or `""` if it is common to all.
        pub fn target_prefix(self) -> &'static str {
            self.descriptor().target_prefix()
        }
    }
}

fn builtins() -> TokenStream {
    let methods = [("clang", "Clang"), ("ms", "Microsoft's compiler")].map(|(short, compiler)| {
        let (to, from) = (format_ident!("{short}_builtin"), format_ident!("from_{short}_builtin"));
        let field = format_ident!("{short}_builtins");
        let to_docs = doc::tokens(&format!("The builtin of {compiler} that it implements."));
        let from_docs = doc::tokens(&format!(
            "The intrinsic for a builtin of {compiler}: a common one, or else one with `target_prefix`."
        ));
        quote! {
            #to_docs
            pub fn #to(self) -> ::core::option::Option<&'static str> {
                TABLE.#field.name_of(self.index())
            }

            #from_docs
            pub fn #from(target_prefix: &str, name: &str) -> ::core::option::Option<Self> {
                Self::ALL.get(TABLE.#field.find(&TABLE, target_prefix, name)?).copied()
            }
        }
    });
    quote!(#(#methods)*)
}

fn immediates(enums: &[ImmEnum], rust_names: &RustNames) -> Module {
    let mut module = Module::new(format_ident!("immediates"), "The named values of operands.");
    let names: Vec<_> = enums
        .iter()
        .map(|each| rust_names.of(each.record, each.record.name()))
        .collect();
    for (each, ty) in enums.iter().zip(ident::types(&names, &[])) {
        define_immediate(&mut module, each, &ty, rust_names);
    }
    module
}

fn define_immediate(module: &mut Module, named: &ImmEnum, ty: &Ident, rust_names: &RustNames) {
    let names: Vec<_> = named
        .values
        .iter()
        .map(|&(name, _)| rust_names.of(Subject::Value(named.record.name(), name), name))
        .collect();
    let variants: Vec<Variant> = (ident::variants(&names).into_iter().zip(named.values))
        .zip(&named.value_descriptions)
        .map(|((ident, &(name, value)), description)| Variant {
            ident,
            name,
            markdown: docs::value(name, value, description),
        })
        .collect();
    named_enum::define(module, ty, &docs::immediate(named), &variants);

    let idents: Vec<&Ident> = variants.iter().map(|variant| &variant.ident).collect();
    let values: Vec<Literal> = named
        .values
        .iter()
        .map(|&(_, value)| Literal::i64_unsuffixed(value))
        .collect();
    module.items(quote! {
        impl #ty {
            /// The number that a call passes.
            pub const fn value(self) -> i64 {
                match self {
                    #(Self::#idents => #values,)*
                }
            }

            /// The variant with this number.
            pub const fn from_value(value: i64) -> ::core::option::Option<Self> {
                match value {
                    #(#values => ::core::option::Option::Some(Self::#idents),)*
                    _ => ::core::option::Option::None,
                }
            }
        }

        impl ::core::convert::From<#ty> for super::Value {
            fn from(named: #ty) -> Self {
                Self::Int(named.value() as i128)
            }
        }
    });
}
