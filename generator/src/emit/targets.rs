//! Emits the `targets` module, and requirements for the other modules.

use proc_macro2::{Literal, TokenStream};
use quote::{format_ident, quote};
use tdgen_runtime::format1::targets::alternatives;
use tdgen_runtime::targets::Requirement;

use super::module::Module;
use super::named_enum;
use crate::model::Model;
use crate::model::targets::Part;

pub(super) fn module(model: &Model) -> Module {
    let targets = &model.targets;
    let mut module = Module::new(
        format_ident!("targets"),
        "The processors, and the versions of the instruction set, that code can be checked for.",
    );
    module.items(quote!(
        pub use ::tdgen_runtime::targets::{ParseTargetError, Requirement};
    ));
    define_parts(
        &mut module,
        "Processor",
        "A processor. Later ones compare greater.",
        &targets.processors,
        model,
    );
    define_parts(
        &mut module,
        "Version",
        "A version of the instruction set. Later ones compare greater.",
        &targets.versions,
        model,
    );
    let count = Literal::usize_unsuffixed(targets.known_in.len());
    let known_in = targets
        .known_in
        .iter()
        .map(|&known_in| requirement(known_in));
    module.items(quote! {
        impl Processor {
            /// The versions that know this processor. Verifiers do not check this of their target.
            pub const fn known_in(self) -> Requirement<'static> {
                KNOWN_IN[self.index()]
            }
        }

        static KNOWN_IN: [Requirement<'static>; #count] = [#(#known_in),*];
    });
    module.items(target_type());
    module.items(target_conversions());
    module
}

/// A constant expression of type `Requirement<'static>`.
pub(super) fn requirement(requirement: Requirement) -> TokenStream {
    if requirement == Requirement::ALWAYS {
        return quote!(::tdgen_runtime::targets::Requirement::ALWAYS);
    }
    let ranges = |ranges: &[(u16, u16)]| {
        let lows = ranges.iter().map(|range| Literal::u16_unsuffixed(range.0));
        let highs = ranges.iter().map(|range| Literal::u16_unsuffixed(range.1));
        quote!(&[#((#lows, #highs)),*])
    };
    let description = requirement.to_string();
    let alternatives = alternatives(requirement).iter().map(|alternative| {
        let (processors, versions) = (ranges(alternative.processors), ranges(alternative.versions));
        quote!(::tdgen_runtime::format1::targets::alternative(#processors, #versions))
    });
    quote!(::tdgen_runtime::format1::targets::requirement(#description, &[#(#alternatives),*]))
}

fn define_parts(module: &mut Module, ty: &str, markdown: &str, parts: &[Part], model: &Model) {
    let names: Vec<_> = parts
        .iter()
        .map(|part| model.rust_names.of(part.record, part.name))
        .collect();
    named_enum::define_plain(module, &format_ident!("{ty}"), markdown, &names);
}

fn target_type() -> TokenStream {
    quote! {
        /// A processor and a version. A part that is left out is not checked.
        ///
        /// `FromStr` reads their names with a comma between, in any order, and `Display` writes them.
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
        pub struct Target {
            processor: ::core::option::Option<Processor>,
            version: ::core::option::Option<Version>,
        }

        impl Target {
            /// The target that leaves out both parts.
            pub const ANY: Self = Self { processor: None, version: None };

            /// The target with both parts.
            pub const fn new(processor: Processor, version: Version) -> Self {
                Self { processor: Some(processor), version: Some(version) }
            }

            /// This target with another processor.
            #[must_use]
            pub const fn with_processor(self, processor: Processor) -> Self {
                Self { processor: Some(processor), ..self }
            }

            /// This target with another version.
            #[must_use]
            pub const fn with_version(self, version: Version) -> Self {
                Self { version: Some(version), ..self }
            }

            /// The processor, unless it is left out.
            pub const fn processor(self) -> ::core::option::Option<Processor> {
                self.processor
            }

            /// The version, unless it is left out.
            pub const fn version(self) -> ::core::option::Option<Version> {
                self.version
            }
        }
    }
}

fn target_conversions() -> TokenStream {
    quote! {
        impl ::core::convert::From<Target> for ::tdgen_runtime::format1::targets::TargetId {
            #[inline]
            fn from(target: Target) -> Self {
                ::tdgen_runtime::format1::targets::target(
                    target.processor.map(|processor| processor.index() as u16),
                    target.version.map(|version| version.index() as u16),
                )
            }
        }

        impl ::core::str::FromStr for Target {
            type Err = ParseTargetError;

            fn from_str(text: &str) -> ::core::result::Result<Self, ParseTargetError> {
                let id = ::tdgen_runtime::format1::targets::parse(
                    text,
                    |name| Processor::from_name(name).map(|processor| processor.index() as u16),
                    |name| Version::from_name(name).map(|version| version.index() as u16),
                )?;
                Ok(Self {
                    processor: id.processor.and_then(|index| Processor::ALL.get(usize::from(index)).copied()),
                    version: id.version.and_then(|index| Version::ALL.get(usize::from(index)).copied()),
                })
            }
        }

        impl ::core::fmt::Display for Target {
            fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                let processor = self.processor.map(Processor::name);
                ::tdgen_runtime::format1::targets::display(processor, self.version.map(Version::name), f)
            }
        }
    }
}
