//! Emits an enum whose variants have names: `ALL`, `name`, `from_name`, `Debug` and `Display`.

use proc_macro2::Ident;
use quote::quote;
use tdgen_runtime::format1::names;

use super::list::List;
use super::module::Module;
use super::{doc, ident};
use crate::model::rust_names::Name;

/// One variant of a named enum.
pub(super) struct Variant<'a> {
    /// From [`ident::variants`].
    pub(super) ident: Ident,
    /// What `name` returns.
    pub(super) name: &'a str,
    /// Its rustdoc, built with [`doc`].
    pub(super) markdown: String,
}

/// Adds the enum `ty` to `module`.
///
/// Other generated code can call the private `index(self) -> usize`, a variant's position in `ALL`,
/// and read the statics that [`ident::static_of`] names with the suffixes `ALL`, `NAMES` and `SLOTS`.
pub(super) fn define(module: &mut Module, ty: &Ident, markdown: &str, variants: &[Variant]) {
    let documented = variants
        .iter()
        .map(|variant| (&variant.ident, variant.markdown.as_str()));
    let [declarations, paths] = List::variants(ty, documented);
    let docs = doc::tokens(markdown);
    let declaration = quote! {
        #docs
        #[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum #ty {}
    };
    module.item_around(declaration, declarations);

    let [all, names, slots] = ["ALL", "NAMES", "SLOTS"].map(|suffix| ident::static_of(ty, suffix));
    let index = if variants.is_empty() {
        quote!(match self {})
    } else {
        quote!(self as usize)
    };
    module.items(quote! {
        impl #ty {
            /// Every variant, in order.
            pub const ALL: &'static [Self] = &#all;

            /// The name that the spec gives it.
            pub const fn name(self) -> &'static str {
                #names[self.index()]
            }

            /// The variant with exactly this name.
            #[inline]
            pub fn from_name(name: &str) -> ::core::option::Option<Self> {
                ::tdgen_runtime::format1::names::find(&#slots, &#names, name).map(|index| #all[index])
            }

            const fn index(self) -> usize {
                #index
            }
        }

        // Deriving `Debug` for thousands of variants costs rustc gigabytes.
        impl ::core::fmt::Debug for #ty {
            fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                f.pad(self.name())
            }
        }

        impl ::core::fmt::Display for #ty {
            fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                f.pad(self.name())
            }
        }
    });

    let spellings: Vec<&str> = variants.iter().map(|variant| variant.name).collect();
    module.list_table(&all, quote!(#ty), paths);
    module.list_table(&names, quote!(&str), List::strings(&spellings));
    slot_table(module, &slots, &spellings);
}

/// Adds an enum of which there is no more to say than the `names` of its variants.
pub(super) fn define_plain(module: &mut Module, ty: &Ident, markdown: &str, names: &[Name]) {
    let texts = names.iter().map(|name| name.text);
    let variants: Vec<Variant> = (ident::variants(names).into_iter().zip(texts))
        .map(|(ident, name)| Variant {
            ident,
            name,
            markdown: doc::code(name),
        })
        .collect();
    define(module, ty, markdown, &variants);
}

/// Adds the static `table`, through which `format1::names::find` searches `spellings`.
pub(super) fn slot_table(module: &mut Module, table: &Ident, spellings: &[&str]) {
    let mut slots = vec![0; names::slot_count(spellings.len())];
    names::fill(&mut slots, spellings);
    let element = match spellings.len() {
        0..=0xff => quote!(u8),
        0x100..=0xffff => quote!(u16),
        _ => quote!(u32),
    };
    module.list_table(table, element, List::numbers(&slots));
}
