//! Emits the `targets` module, and requirements for the other modules.

mod features;
mod parts;
mod set;

use proc_macro2::{Literal, TokenStream};
use quote::{format_ident, quote};
use tdgen_runtime::format1::targets::alternatives;
use tdgen_runtime::format2::targets::settings_of;
use tdgen_runtime::targets::Requirement;

use super::module::Module;
use crate::model::Model;

pub(super) fn module(model: &Model) -> Module {
    let mut module = Module::new(
        format_ident!("targets"),
        "The processors, the versions of the instruction set and the features that code can be checked for.",
    );
    module.items(quote! {
        use ::tdgen_runtime::format2::targets as format2;
        pub use ::tdgen_runtime::targets::{ImpossibleTarget, ParseTargetError, Requirement};
    });
    parts::define(&mut module, model);
    features::define(&mut module, model);
    module.items(target_type());
    module.items(target_features());
    module.items(target_conversions());
    module.items(set::items(&model.targets));
    module
}

/// A constant expression of type `Requirement<'static>`.
pub(super) fn requirement(requirement: Requirement) -> TokenStream {
    if requirement == Requirement::ALWAYS {
        return quote!(::tdgen_runtime::targets::Requirement::ALWAYS);
    }
    let description = requirement.to_string();
    let alternatives = alternatives(requirement).iter().map(|alternative| {
        let (processors, versions) = (ranges(alternative.processors), ranges(alternative.versions));
        let pairs = quote!(::tdgen_runtime::format1::targets::alternative(#processors, #versions));
        if settings_of(alternative).is_empty() {
            return pairs;
        }
        let settings = settings_of(alternative).iter().map(|&(feature, is_on)| {
            let feature = Literal::u16_unsuffixed(feature);
            quote!((#feature, #is_on))
        });
        quote!(::tdgen_runtime::format2::targets::with_settings(#pairs, &[#(#settings),*]))
    });
    quote!(::tdgen_runtime::format1::targets::requirement(#description, &[#(#alternatives),*]))
}

fn ranges(ranges: &[(u16, u16)]) -> TokenStream {
    let lows = ranges.iter().map(|range| Literal::u16_unsuffixed(range.0));
    let highs = ranges.iter().map(|range| Literal::u16_unsuffixed(range.1));
    quote!(&[#((#lows, #highs)),*])
}

fn words(words: &[u64]) -> TokenStream {
    let words = words.iter().copied().map(Literal::u64_unsuffixed);
    quote!(&[#(#words),*])
}

fn target_type() -> TokenStream {
    quote! {
        /// A processor, a version, and changes to the processor's features. A part that is left out stands
        /// for any that goes with the rest.
        ///
        /// `FromStr` reads names that commas separate, as in `k1,+dsp,-fpu`, and `Display` writes them.
        #[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
        pub struct Target {
            processor: ::core::option::Option<Processor>,
            version: ::core::option::Option<Version>,
            changes: format2::Changes<FEATURE_WORDS>,
        }

        impl Target {
            /// The target that leaves out everything.
            pub const ANY: Self = Self { processor: None, version: None, changes: format2::Changes::NONE };

            /// The target with both parts.
            pub const fn new(processor: Processor, version: Version) -> Self {
                Self { processor: Some(processor), version: Some(version), ..Self::ANY }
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

            /// Fails if the version does not know the processor, or if two features exclude each other.
            /// Every `verify_for` checks this too.
            pub fn verify(self) -> ::core::result::Result<(), ImpossibleTarget> {
                format2::verify(self.into())
            }

            /// The [lowest](TargetSet::lowest) target that meets `requirement`.
            pub fn lowest_for(requirement: impl ::core::convert::Into<TargetSet>) -> ::core::option::Option<Self> {
                requirement.into().lowest()
            }

            fn from_id(id: ::tdgen_runtime::format1::targets::TargetId) -> Self {
                Self {
                    processor: id.processor.and_then(|index| Processor::ALL.get(usize::from(index)).copied()),
                    version: id.version.and_then(|index| Version::ALL.get(usize::from(index)).copied()),
                    changes: id.changes(),
                }
            }
        }
    }
}

fn target_features() -> TokenStream {
    quote! {
        impl Target {
            /// This target with `feature` and all that it implies, as by `+name`.
            #[must_use]
            pub fn with_feature(mut self, feature: Feature) -> Self {
                FEATURES.change(&mut self.changes, (feature.index() as u16, true));
                self
            }

            /// This target without `feature` and all that imply it, as by `-name`.
            #[must_use]
            pub fn without_feature(mut self, feature: Feature) -> Self {
                FEATURES.change(&mut self.changes, (feature.index() as u16, false));
                self
            }

            /// The features of its processor, if it names one, after the changes.
            #[inline]
            pub fn features(self) -> FeatureSet {
                FeatureSet(FEATURES.of(self.processor.map(Processor::index), &self.changes))
            }

            /// Whether `feature` is among its [`features`](Self::features).
            #[inline]
            pub fn has(self, feature: Feature) -> bool {
                self.features().contains(feature)
            }
        }
    }
}

fn target_conversions() -> TokenStream {
    quote! {
        impl ::core::convert::From<Target> for ::tdgen_runtime::format1::targets::TargetId {
            #[inline]
            fn from(target: Target) -> Self {
                CATALOG.target(
                    target.processor.map(|processor| processor.index() as u16),
                    target.version.map(|version| version.index() as u16),
                )
                .with_changes(&target.changes)
            }
        }

        impl ::core::str::FromStr for Target {
            type Err = ParseTargetError;

            fn from_str(text: &str) -> ::core::result::Result<Self, ParseTargetError> {
                CATALOG.parse(
                    text,
                    |name| name.parse().ok().map(|processor: Processor| processor.index() as u16),
                    |name| name.parse().ok().map(|version: Version| version.index() as u16),
                    |name| Feature::from_name(name).map(|feature| feature.index() as u16),
                )
                .map(Self::from_id)
            }
        }

        impl ::core::fmt::Display for Target {
            fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                ::core::fmt::Display::fmt(&::tdgen_runtime::format1::targets::TargetId::from(*self), f)
            }
        }

        impl ::core::fmt::Debug for Target {
            fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                ::core::write!(f, "Target({})", self)
            }
        }
    }
}
