//! Emits `Feature` and `FeatureSet`.

use proc_macro2::{Literal, TokenStream};
use quote::{format_ident, quote};

use super::words;
use crate::emit::module::Module;
use crate::emit::named_enum::{self, Variant};
use crate::emit::{doc, ident};
use crate::model::Model;
use crate::model::rust_names::Name;

pub(super) fn define(module: &mut Module, model: &Model) {
    let features = &model.targets.features.all;
    let names = Vec::from_iter(features.iter().map(|(&name, feature)| {
        (feature.record).map_or(Name::from(name), |def| model.rust_names.of(def, name))
    }));
    let variants = ident::variants(&names).into_iter().zip(features);
    let variants = Vec::from_iter(variants.map(|(ident, (name, feature))| {
        let markdown = [doc::code(name), doc::paragraphs(feature.description)].join("\n\n");
        Variant {
            ident,
            name,
            markdown: markdown.trim_end().to_owned(),
        }
    }));
    let markdown = "What a processor may have, and a target can add or take away.";
    named_enum::define(module, &format_ident!("Feature"), markdown, &variants);

    let (implied, of_processors, exclusive) = model.targets.catalog().features().tables();
    let [implied, of_processors] = [implied, of_processors].map(words);
    let exclusive = exclusive.iter().map(|rivals| {
        let rivals = rivals.iter().copied().map(Literal::u16_unsuffixed);
        quote!(&[#(#rivals),*])
    });
    let length = Literal::usize_unsuffixed(features.len().div_ceil(64));
    module.items(quote! {
        const FEATURE_WORDS: usize = #length;
        static FEATURES: format2::Features<'static> =
            format2::Features::new(&FEATURE_NAMES, #implied, #of_processors, &[#(#exclusive),*]);
    });
    module.items(queries());
    module.items(set_methods());
    module.items(set_traits());
}

fn queries() -> TokenStream {
    let features = quote!(impl ::core::iter::Iterator<Item = Feature> + ::core::clone::Clone);
    quote! {
        impl Feature {
            /// The other features that come with it, directly or through others, in order.
            pub fn implies(self) -> #features {
                FeatureSet(FEATURES.implied_by(self.index())).without(self).iter()
            }
        }

        impl Processor {
            /// Its features, implied ones included, in order.
            pub fn features(self) -> #features {
                Target::ANY.with_processor(self).features().iter()
            }
        }
    }
}

fn set_methods() -> TokenStream {
    quote! {
        /// A set of features, without allocation. `|`, `&` and `-` combine two, and `collect` makes one.
        ///
        /// It holds just what is put in. What features imply is up to [`Target`].
        #[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
        pub struct FeatureSet(format2::Bits<FEATURE_WORDS>);

        impl FeatureSet {
            /// No feature.
            pub const EMPTY: Self = Self(format2::Bits::NONE);

            /// This set with `feature`.
            #[must_use]
            pub const fn with(mut self, feature: Feature) -> Self {
                self.0.set(feature.index(), true);
                self
            }

            /// This set without `feature`.
            #[must_use]
            pub const fn without(mut self, feature: Feature) -> Self {
                self.0.set(feature.index(), false);
                self
            }

            /// Whether it has `feature`.
            #[inline]
            pub fn contains(self, feature: Feature) -> bool {
                self.0.contains(feature.index())
            }

            /// Whether it has no feature.
            pub fn is_empty(self) -> bool {
                self.0.is_empty()
            }

            /// How many features it has.
            pub fn len(self) -> usize {
                self.0.positions().count()
            }

            /// Its features, in order.
            pub fn iter(self) -> <Self as ::core::iter::IntoIterator>::IntoIter {
                self.0.positions().map(|index| Feature::ALL[index])
            }
        }
    }
}

fn set_traits() -> TokenStream {
    let operators = [("BitOr", "bitor"), ("BitAnd", "bitand"), ("Sub", "sub")].map(|names| {
        let (name, method) = (format_ident!("{}", names.0), format_ident!("{}", names.1));
        quote! {
            impl ::core::ops::#name for FeatureSet {
                type Output = Self;

                #[inline]
                fn #method(self, other: Self) -> Self {
                    Self(::core::ops::#name::#method(self.0, other.0))
                }
            }
        }
    });
    quote! {
        #(#operators)*

        impl ::core::iter::IntoIterator for FeatureSet {
            type Item = Feature;
            type IntoIter = ::core::iter::Map<format2::Positions<FEATURE_WORDS>, fn(usize) -> Feature>;

            fn into_iter(self) -> Self::IntoIter {
                self.iter()
            }
        }

        impl ::core::iter::FromIterator<Feature> for FeatureSet {
            fn from_iter<I: ::core::iter::IntoIterator<Item = Feature>>(features: I) -> Self {
                features.into_iter().fold(Self::EMPTY, Self::with)
            }
        }

        impl ::core::fmt::Debug for FeatureSet {
            fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                f.debug_set().entries(*self).finish()
            }
        }
    }
}
