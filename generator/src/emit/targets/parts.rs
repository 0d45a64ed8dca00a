//! Emits `Processor` and `Version`.

use proc_macro2::{Literal, TokenStream};
use quote::{format_ident, quote};

use super::{ranges, requirement, words};
use crate::emit::module::Module;
use crate::emit::{ident, named_enum};
use crate::model::Model;
use crate::model::targets::{Part, Targets};

pub(super) fn define(module: &mut Module, model: &Model) {
    let targets = &model.targets;
    let markdown = "A processor. Later ones compare greater.";
    define_enum(module, "Processor", markdown, &targets.processors, model);
    let markdown = "A version of the instruction set. Later ones compare greater.";
    define_enum(module, "Version", markdown, &targets.versions, model);
    module.items(processor_queries(targets));

    let possible = words(targets.possible_words());
    module.items(quote! {
        static CATALOG: format2::Catalog<'static> =
            format2::Catalog::new(&PROCESSOR_NAMES, &PROCESSOR_RANKS, &VERSION_NAMES, #possible, &FEATURES);
    });
}

fn define_enum(module: &mut Module, ty: &str, markdown: &str, parts: &[Part], model: &Model) {
    let (ty, error) = (format_ident!("{ty}"), format_ident!("NotA{ty}"));
    let names: Vec<_> = (parts.iter())
        .map(|part| model.rust_names.of(part.record, part.name))
        .collect();
    named_enum::define_plain(module, &ty, markdown, &names);

    let [ranks, aliases] = ["RANKS", "ALIASES"].map(|suffix| ident::static_of(&ty, suffix));
    let count = Literal::usize_unsuffixed(parts.len());
    let each_rank = parts.iter().map(|part| Literal::i64_unsuffixed(part.rank));
    let each_alias = parts.iter().enumerate().flat_map(|(index, part)| {
        let index = Literal::usize_unsuffixed(index);
        part.aliases
            .iter()
            .map(move |alias| quote!((#alias, #index)))
    });
    module.items(quote! {
        impl #ty {
            /// The rank that the spec gives it, or 0 for one of LLVM's.
            pub const fn number(self) -> i64 {
                #ranks[self.index()]
            }
        }

        /// Takes a name, or an alias that the spec declares.
        impl ::core::str::FromStr for #ty {
            type Err = ParseTargetError;

            fn from_str(name: &str) -> ::core::result::Result<Self, ParseTargetError> {
                let by_alias = || Self::ALL.get(#aliases.iter().find(|alias| alias.0 == name)?.1).copied();
                Self::from_name(name).or_else(by_alias).ok_or_else(|| ParseTargetError::#error(format2::quote(name)))
            }
        }

        static #ranks: [i64; #count] = [#(#each_rank),*];
        static #aliases: &[(&str, usize)] = &[#(#each_alias),*];
    });
}

fn processor_queries(targets: &Targets) -> TokenStream {
    let count = Literal::usize_unsuffixed(targets.processors.len());
    let known_in = targets.known_in.iter().copied().map(requirement);
    let hosts = targets.hosts.iter().map(|hosts| ranges(hosts));
    let variants = targets
        .processors
        .iter()
        .map(|processor| match processor.variant {
            Some(variant) => quote!(Some(#variant)),
            None => quote!(None),
        });
    quote! {
        impl Processor {
            /// What tells it from the plain processor of its [`number`](Self::number), if the spec says.
            pub const fn variant(self) -> ::core::option::Option<&'static str> {
                VARIANTS[self.index()]
            }

            /// The versions that know this processor. With any other, verifiers refuse it.
            pub const fn known_in(self) -> Requirement<'static> {
                KNOWN_IN[self.index()]
            }

            /// The processors that can run its code, in order. It is one of them.
            pub fn runs_on(self) -> impl ::core::iter::Iterator<Item = Self> + ::core::clone::Clone {
                HOSTS[self.index()].iter().flat_map(|&(first, last)| &Self::ALL[first as usize..=last as usize]).copied()
            }

            /// Whether it can run code for `other`.
            pub fn can_run(self, other: Self) -> bool {
                other.runs_on().any(|host| host == self)
            }
        }

        static VARIANTS: [::core::option::Option<&str>; #count] = [#(#variants),*];
        static KNOWN_IN: [Requirement<'static>; #count] = [#(#known_in),*];
        static HOSTS: [&[(u16, u16)]; #count] = [#(#hosts),*];
    }
}
