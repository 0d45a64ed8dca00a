//! Collects the items of one generated module.

use proc_macro2::{Ident, TokenStream};
use quote::quote;
use syn::{Expr, Item, ItemMod, ItemStatic};

use super::{doc, expr};

/// A `pub mod` under construction.
///
/// Tokens that do not parse are a bug in an emitter. The first such error is kept for
/// [`Module::finish`], so that emitters need no error paths.
pub(super) struct Module {
    name: Ident,
    markdown: String,
    items: Vec<Item>,
    error: Option<syn::Error>,
}

impl Module {
    pub(super) fn new(name: Ident, markdown: &str) -> Self {
        Self {
            name,
            markdown: markdown.to_owned(),
            items: Vec::new(),
            error: None,
        }
    }

    /// Adds the items that `tokens` spell. Use [`Module::table`] for anything with thousands of rows.
    pub(super) fn items(&mut self, tokens: TokenStream) {
        if let Some(file) = self.parse::<syn::File>(tokens) {
            self.items.extend(file.items);
        }
    }

    /// Adds an item that was built directly.
    pub(super) fn item(&mut self, item: Item) {
        self.items.push(item);
    }

    /// Adds `static NAME: [ELEMENT; N] = [rows];`, with rows from [`expr`].
    pub(super) fn table(
        &mut self,
        name: &Ident,
        element: TokenStream,
        rows: impl IntoIterator<Item = Expr>,
    ) {
        let rows: Vec<Expr> = rows.into_iter().collect();
        let length = expr::number(rows.len());
        if let Some(mut item) =
            self.parse::<ItemStatic>(quote!(static #name: [#element; #length] = [];))
        {
            *item.expr = expr::array(rows);
            self.items.push(Item::Static(item));
        }
    }

    /// Adds a table of numbers in the narrowest of `u8`, `u16` and `u32` that holds them.
    pub(super) fn number_table(&mut self, name: &Ident, numbers: &[usize]) {
        let element = match numbers.iter().max().copied().unwrap_or(0) {
            0..=0xff => quote!(u8),
            0x100..=0xffff => quote!(u16),
            _ => quote!(u32),
        };
        self.table(
            name,
            element,
            numbers.iter().map(|&number| expr::number(number)),
        );
    }

    pub(super) fn submodule(&mut self, submodule: Module) {
        match submodule.finish() {
            Ok(item) => self.items.push(Item::Mod(item)),
            Err(error) => self.fail(error),
        }
    }

    pub(super) fn parse<T: syn::parse::Parse>(&mut self, tokens: TokenStream) -> Option<T> {
        syn::parse2(tokens).map_err(|error| self.fail(error)).ok()
    }

    fn fail(&mut self, error: syn::Error) {
        let message = format!("in module `{}`: {error}", self.name);
        self.error
            .get_or_insert(syn::Error::new(error.span(), message));
    }

    pub(super) fn finish(self) -> syn::Result<ItemMod> {
        if let Some(error) = self.error {
            return Err(error);
        }
        let name = self.name;
        let mut item: ItemMod = syn::parse2(quote!(pub mod #name {}))?;
        item.attrs = doc::attributes(&self.markdown);
        item.content = Some((Default::default(), self.items));
        Ok(item)
    }
}
