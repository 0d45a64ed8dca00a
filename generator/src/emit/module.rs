//! Prints the items of one generated module.

use std::collections::BTreeMap;
use std::{mem, thread};

use proc_macro2::{Ident, Literal, TokenStream};
use quote::{format_ident, quote};

use super::list::List;
use super::{doc, ident};
use crate::stack;

const INDENT: &str = "    ";

/// A `pub mod` under construction.
///
/// Tokens that do not parse are a bug in an emitter. The first such error is kept for
/// [`Module::finish`], so that emitters need no error paths.
pub(super) struct Module {
    name: Ident,
    markdown: String,
    /// The items so far, indented, in pieces so that long ones are copied only once.
    pieces: Vec<String>,
    /// The pieces that have a file of their own in a crate, by its name.
    families: BTreeMap<String, Vec<String>>,
    error: Option<syn::Error>,
}

impl Module {
    pub(super) fn new(name: Ident, markdown: &str) -> Self {
        Self {
            name,
            markdown: markdown.to_owned(),
            pieces: Vec::new(),
            families: BTreeMap::new(),
            error: None,
        }
    }

    /// Adds the items that `tokens` spell. Use a table for anything with thousands of rows.
    pub(super) fn items(&mut self, tokens: TokenStream) {
        if let Some(file) = self.parse(tokens) {
            self.push(&prettyplease::unparse(&file));
        }
    }

    /// Adds `item`, whose last pair of brackets is empty, with `list` between them.
    pub(super) fn item_around(&mut self, item: TokenStream, list: List) {
        let Some(file) = self.parse(item) else { return };
        let item = prettyplease::unparse(&file);
        if list.length == 0 {
            return self.push(&item);
        }
        let (head, tail) = split_in_last_brackets(&item);
        self.push(head);
        self.pieces.push(list.text);
        self.push(tail);
    }

    /// Adds `static NAME: [ELEMENT; N] = [list];`.
    pub(super) fn list_table(&mut self, name: &Ident, element: TokenStream, list: List) {
        let length = Literal::usize_unsuffixed(list.length);
        self.item_around(quote!(static #name: [#element; #length] = [];), list);
    }

    /// Like [`list_table`](Self::list_table), for a table that the modules beside this one read.
    pub(super) fn shared_table(&mut self, name: &Ident, element: TokenStream, list: List) {
        let length = Literal::usize_unsuffixed(list.length);
        self.item_around(
            quote!(pub(super) static #name: [#element; #length] = [];),
            list,
        );
    }

    /// The text of one expression, for a [`List`].
    pub(super) fn expression(&mut self, tokens: TokenStream) -> String {
        let Some(file) = self.parse(quote!(const _: _ = #tokens;)) else {
            return String::new();
        };
        let item = prettyplease::unparse(&file);
        let expression = item
            .split_once('=')
            .map_or("", |(_, expression)| expression);
        expression.trim().trim_end_matches(';').to_owned()
    }

    pub(super) fn submodule(&mut self, submodule: Module) {
        let mut text = String::new();
        match submodule.finish(quote!(), &mut text) {
            Ok(()) => self.push(&text),
            Err(error) => self.fail(error),
        }
    }

    /// Puts what `add` adds in the file of `family`, where a module is several files. The items stay in
    /// this module.
    pub(super) fn in_family(&mut self, family: &str, add: impl FnOnce(&mut Self)) {
        let outer = mem::take(&mut self.pieces);
        add(self);
        let added = mem::replace(&mut self.pieces, outer);
        let file = ident::fields(&[family], &[])[0].to_string();
        self.families.entry(file).or_default().extend(added);
    }

    /// Like [`in_family`](Self::in_family), on a second thread, while this one runs `meanwhile`.
    pub(super) fn in_family_beside(
        &mut self,
        family: &str,
        add: impl Fn(&mut Self) + Sync,
        meanwhile: impl FnOnce(&mut Self),
    ) {
        // Tokens cannot change threads, but their text can.
        let name = self.name.to_string();
        let print = || {
            let mut own = Self::new(format_ident!("{name}"), "");
            stack::with_headroom(|| add(&mut own));
            (own.pieces, own.error)
        };
        let (pieces, error) = thread::scope(|scope| {
            let helper = thread::Builder::new().spawn_scoped(scope, print);
            meanwhile(self);
            (helper.ok().and_then(|helper| helper.join().ok())).unwrap_or_else(print)
        });
        self.error = self.error.take().or(error);
        self.in_family(family, |module| module.pieces = pieces);
    }

    /// Adds items that are printed already. No token spans two lines, so indenting changes none.
    pub(super) fn push(&mut self, text: &str) {
        self.pieces
            .push(text.lines().flat_map(|line| [INDENT, line, "\n"]).collect());
    }

    pub(super) fn parse<T: syn::parse::Parse>(&mut self, tokens: TokenStream) -> Option<T> {
        syn::parse2(tokens).map_err(|error| self.fail(error)).ok()
    }

    fn fail(&mut self, error: syn::Error) {
        let message = format!("in module `{}`: {error}", self.name);
        self.error
            .get_or_insert(syn::Error::new(error.span(), message));
    }

    /// Appends the module, with `attributes` after its rustdoc, to `code`.
    pub(super) fn finish(self, attributes: TokenStream, code: &mut String) -> syn::Result<()> {
        let empty = self.declaration(attributes, quote!({}))?;
        let (head, tail) = split_in_last_brackets(&empty);
        let pieces = self.pieces.iter().chain(self.families.values().flatten());
        code.reserve(pieces.clone().map(String::len).sum());
        code.extend([head, "\n"]);
        code.extend(pieces.map(String::as_str));
        code.push_str(tail);
        Ok(())
    }

    /// Appends only its declaration to `root`, and returns the path and the text of each of its files.
    pub(super) fn finish_as_files(
        self,
        attributes: TokenStream,
        root: &mut String,
    ) -> syn::Result<Vec<(String, String)>> {
        root.push_str(&self.declaration(attributes, quote!(;))?);
        let unindented = |pieces: &[String]| -> String {
            let lines = pieces.iter().flat_map(|piece| piece.split_inclusive('\n'));
            lines
                .map(|line| line.strip_prefix(INDENT).unwrap_or(line))
                .collect()
        };
        let (mut own, mut files) = (unindented(&self.pieces), Vec::new());
        for (family, pieces) in &self.families {
            let path = format!("{}/{family}.rs", self.name);
            // A submodule would change what is private to what.
            own += &format!("include!({path:?});\n");
            files.push((path, unindented(pieces)));
        }
        files.push((format!("{}.rs", self.name), own));
        Ok(files)
    }

    fn declaration(&self, attributes: TokenStream, body: TokenStream) -> syn::Result<String> {
        if let Some(error) = &self.error {
            return Err(error.clone());
        }
        let (name, docs) = (&self.name, doc::tokens(&self.markdown));
        // A name that gave way in a collision may have two underscores in a row.
        let allowance = name
            .to_string()
            .contains("__")
            .then(|| quote!(#[allow(non_snake_case)]));
        let file = syn::parse2(quote!(#docs #attributes #allowance pub mod #name #body))?;
        Ok(prettyplease::unparse(&file))
    }
}

fn split_in_last_brackets(item: &str) -> (&str, &str) {
    item.split_at(item.rfind([']', '}']).unwrap_or(item.len()))
}
