//! Emits an enum whose variants have names: `ALL`, `name`, `from_name`, `Debug`, `Display` and `FromStr`.

use proc_macro2::{Ident, Literal, TokenStream};
use quote::{format_ident, quote};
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
    define_numbered(module, ty, markdown, variants, &[], &format_ident!("index"));
    module.items(from_str(ty));
}

pub(super) fn from_str(ty: &Ident) -> TokenStream {
    let title = ty.to_string();
    quote! {
        impl ::core::str::FromStr for #ty {
            type Err = ::tdgen_runtime::UnknownName;

            #[inline]
            fn from_str(name: &str) -> ::core::result::Result<Self, ::tdgen_runtime::UnknownName> {
                match Self::from_name(name) {
                    ::core::option::Option::Some(variant) => ::core::result::Result::Ok(variant),
                    _ => ::core::result::Result::Err(::tdgen_runtime::format2::unknown_name(#title, name)),
                }
            }
        }
    }
}

/// Like [`define`], with distinct `discriminants` of 64 bits or none, another name for `index`, and no `FromStr`.
pub(super) fn define_numbered(
    module: &mut Module,
    ty: &Ident,
    markdown: &str,
    variants: &[Variant],
    discriminants: &[i128],
    index: &Ident,
) {
    let counts_from_0 = discriminants
        .iter()
        .zip(0..)
        .all(|(&own, count)| own == count);
    let discriminants = if counts_from_0 { &[] } else { discriminants };
    let documented = variants
        .iter()
        .map(|variant| (&variant.ident, variant.markdown.as_str()));
    let [declarations, paths] = List::variants(ty, documented, discriminants);
    let repr = repr(discriminants);
    let docs = doc::tokens(markdown);
    let declaration = quote! {
        #docs
        #[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        #repr
        pub enum #ty {}
    };
    module.item_around(declaration, declarations);

    let [all, names, slots] = ["ALL", "NAMES", "SLOTS"].map(|suffix| ident::static_of(ty, suffix));
    let position = if counts_from_0 && !variants.is_empty() {
        quote!(self as usize)
    } else {
        let idents = variants.iter().map(|variant| &variant.ident);
        let positions = (0..).map(Literal::usize_unsuffixed);
        quote!(match self { #(Self::#idents => #positions,)* })
    };
    module.items(quote! {
        impl #ty {
            /// Every variant, in order.
            pub const ALL: &'static [Self] = &#all;

            /// The name that the spec gives it.
            pub const fn name(self) -> &'static str {
                #names[self.#index()]
            }

            /// The variant with exactly this name.
            #[inline]
            pub fn from_name(name: &str) -> ::core::option::Option<Self> {
                ::tdgen_runtime::format1::names::find(&#slots, &#names, name).map(|index| #all[index])
            }

            const fn #index(self) -> usize {
                #position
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

/// The attribute that names the smallest integer with room for `discriminants`, if there are any.
fn repr(discriminants: &[i128]) -> Option<TokenStream> {
    let ty = match *discriminants.iter().min()? {
        ..0 => quote!(i64),
        _ => unsigned(*discriminants.iter().max()? as u64),
    };
    Some(quote!(#[repr(#ty)]))
}

/// The smallest integer with room for `most`.
pub(super) fn unsigned(most: u64) -> TokenStream {
    match most {
        0..=0xff => quote!(u8),
        0x100..=0xffff => quote!(u16),
        0x1_0000..=0xffff_ffff => quote!(u32),
        _ => quote!(u64),
    }
}

/// Adds an enum of which there is no more to say than the `names` of its variants. It has no `FromStr`.
pub(super) fn define_plain(module: &mut Module, ty: &Ident, markdown: &str, names: &[Name]) {
    let texts = names.iter().map(|name| name.text);
    let variants: Vec<Variant> = (ident::variants(names).into_iter().zip(texts))
        .map(|(ident, name)| Variant {
            ident,
            name,
            markdown: doc::code(name),
        })
        .collect();
    define_numbered(
        module,
        ty,
        markdown,
        &variants,
        &[],
        &format_ident!("index"),
    );
}

/// Adds the static `table`, through which `format1::names::find` searches `spellings`.
pub(super) fn slot_table(module: &mut Module, table: &Ident, spellings: &[&str]) {
    let mut slots = vec![0; names::slot_count(spellings.len())];
    names::fill(&mut slots, spellings);
    filled_slot_table(module, table, &slots);
}

/// Adds the static `table`, in the smallest integers with room for `slots`.
pub(super) fn filled_slot_table(module: &mut Module, table: &Ident, slots: &[u32]) {
    let element = unsigned(slots.iter().max().map_or(0, |&most| most.into()));
    module.list_table(table, element, List::numbers(slots));
}
