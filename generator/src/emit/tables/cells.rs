//! Prints the types of fields, and stores their values.
//!
//! rustc reads a literal quickly. A variant takes it time in the size of the enum, and the `&[..]`s of
//! one item time in the square of their number. So what is no literal is stored as a position among
//! the distinct values of its field, and each list is a constant of its own.

use indexmap::{IndexMap, IndexSet};
use proc_macro2::{Ident, Literal, TokenStream};
use quote::{format_ident, quote};

use super::names::Names;
use crate::emit::list::List;
use crate::emit::module::Module;
use crate::emit::named_enum;
use crate::model::tables::{Cell, Column, Enum, Origin, Scalar};

pub(super) struct Printer<'m, 'a> {
    pub(super) enums: &'m [Enum<'a>],
    names: &'m Names,
    /// The type and the elements of each static of distinct values.
    distinct: IndexMap<Ident, (TokenStream, IndexSet<String>)>,
    /// The type and the elements of each list.
    lists: IndexSet<(String, Vec<String>)>,
}

/// A column as it is stored.
pub(super) struct Stored {
    pub(super) ty: TokenStream,
    pub(super) cells: Vec<String>,
    /// The values that the cells are positions in, unless they are the values.
    values: Option<TokenStream>,
}

impl Stored {
    /// The field's value, given the expression for one of the cells.
    pub(super) fn load(&self, cell: TokenStream) -> TokenStream {
        match &self.values {
            Some(values) => quote!(#values[#cell as usize]),
            None => cell,
        }
    }
}

impl<'m, 'a> Printer<'m, 'a> {
    pub(super) fn new(enums: &'m [Enum<'a>], names: &'m Names) -> Self {
        Self {
            enums,
            names,
            distinct: IndexMap::new(),
            lists: IndexSet::new(),
        }
    }

    /// Stores `column`, perhaps through the static `values`, which will have at most `most_values`.
    pub(super) fn store(
        &mut self,
        column: &Column<'a>,
        values: Ident,
        most_values: usize,
    ) -> Stored {
        let ty = self.ty(column, 0);
        let (values, most, positions) = match (column.scalar, &column.is_optional[..]) {
            (Scalar::Variant(of), [false]) => {
                let of = &self.enums[of];
                let defs = column.cells.iter().filter_map(Cell::def);
                (
                    quote!(#ty::ALL),
                    of.defs.len(),
                    Vec::from_iter(defs.map(|def| of.position(def))),
                )
            }
            (_, [false]) => {
                let (cells, values) = (self.cells(column, &column.cells, 0), None);
                return Stored { ty, cells, values };
            }
            _ => {
                let cells = self.cells(column, &column.cells, 0);
                let (_, known) =
                    (self.distinct.entry(values.clone())).or_insert((ty, IndexSet::new()));
                let positions = cells.into_iter().map(|cell| known.insert_full(cell).0);
                (quote!(#values), most_values, positions.collect())
            }
        };
        Stored {
            ty: named_enum::unsigned(most as u64),
            cells: positions.iter().map(usize::to_string).collect(),
            values: Some(values),
        }
    }

    /// The type of what stands inside `depth` lists of `column`.
    pub(super) fn ty(&self, column: &Column, depth: usize) -> TokenStream {
        let ty = if depth + 1 < column.is_optional.len() {
            let element = self.ty(column, depth + 1);
            quote!(&'static [#element])
        } else {
            self.scalar(column.scalar, quote!('static))
        };
        match column.is_optional[depth] {
            true => quote!(::core::option::Option<#ty>),
            false => ty,
        }
    }

    pub(super) fn scalar(&self, scalar: Scalar, lifetime: TokenStream) -> TokenStream {
        let name = match scalar {
            Scalar::Text => return quote!(&#lifetime str),
            Scalar::Variant(ty) if self.enums[ty].origin == Origin::Intrinsics => {
                return quote!(intrinsics::Intrinsic);
            }
            Scalar::Variant(ty) => self.names.enums[ty].0.clone(),
            Scalar::Bit => format_ident!("bool"),
            Scalar::Unsigned(width) => format_ident!("u{width}"),
            Scalar::Signed => format_ident!("i64"),
        };
        quote!(#name)
    }

    /// The path of the variant at `position` in the enum `ty`.
    pub(super) fn variant(&self, ty: usize, position: usize) -> String {
        let (name, variants) = &self.names.enums[ty];
        let is_outside = self.enums[ty].origin == Origin::Intrinsics;
        let module = if is_outside { "intrinsics::" } else { "" };
        format!("{module}{name}::{}", variants[position])
    }

    /// The expressions for `cells`, which stand inside `depth` lists of `column`.
    fn cells(&mut self, column: &Column, cells: &[Cell<'a>], depth: usize) -> Vec<String> {
        Vec::from_iter(cells.iter().map(|&cell| self.cell(column, cell, depth)))
    }

    fn cell(&mut self, column: &Column, cell: Cell<'a>, depth: usize) -> String {
        let text = match (cell, column.scalar) {
            (Cell::Number(number), Scalar::Bit) => (number != 0).to_string(),
            (Cell::Number(number), Scalar::Signed) => number.to_string(),
            (Cell::Number(number), _) => (number as u128).to_string(),
            (Cell::Text(text), _) => Literal::string(text).to_string(),
            (Cell::Def(def), Scalar::Variant(ty)) => self.variant(ty, self.enums[ty].position(def)),
            (Cell::List(cells), _) => {
                let elements = self.cells(column, cells, depth + 1);
                let ty = self.ty(column, depth + 1).to_string();
                format!("LIST{}", self.lists.insert_full((ty, elements)).0)
            }
            _ => return "None".to_owned(),
        };
        match column.is_optional[depth] {
            true => format!("Some({text})"),
            false => text,
        }
    }

    /// Adds the items that the stored columns refer to.
    pub(super) fn finish(self, module: &mut Module) {
        for (name, (ty, values)) in self.distinct {
            module.list_table(&name, ty, List::short(&Vec::from_iter(values)));
        }
        for (number, (ty, elements)) in self.lists.into_iter().enumerate() {
            let name = format_ident!("LIST{number}");
            let ty: TokenStream = ty.parse().expect("it was printed from tokens");
            module.item_around(quote!(const #name: &[#ty] = &[];), List::short(&elements));
        }
    }
}
