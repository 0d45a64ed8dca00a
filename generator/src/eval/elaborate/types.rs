//! Types as they are written, and `deftype`.

use super::Elaborator;
use crate::diagnostic::Fault;
use crate::eval::{Layer, Outcome};
use crate::store::Type;
use crate::syntax::ast::{self, Name, TypeKind};

impl Elaborator {
    pub(super) fn ty(&mut self, mut written: ast::Type<'_>) -> Outcome<Type> {
        let mut lists = 0;
        let innermost = loop {
            match written.kind() {
                TypeKind::List(element) => (written, lists) = (element, lists + 1),
                TypeKind::Bit => break Type::BIT,
                TypeKind::Int => break Type::INT,
                TypeKind::String | TypeKind::Code => break Type::STRING,
                TypeKind::Dag => break Type::DAG,
                TypeKind::Bits(..0) => {
                    return Err(Fault::new(written.span(), "the number of bits is negative"));
                }
                TypeKind::Bits(width) => {
                    let width = self
                        .build()
                        .allow_length(width as u64, "bits")
                        .map_err(|fault| fault.or_at(written.span()))?;
                    break self.store_mut().types.bits(width);
                }
                TypeKind::Named(name) => {
                    break self.named_type(name).inspect(|_| self.note_type(name))?;
                }
            }
        };
        Ok((0..lists).fold(innermost, |element, _| self.store_mut().types.list(element)))
    }

    fn named_type(&self, name: Name) -> Outcome<Type> {
        let (symbol, aliases, classes) = (
            self.symbol(name.word),
            &self.names.type_aliases,
            &self.store().class_names,
        );
        let class_type = || {
            classes
                .get(&symbol)
                .map(|&class| self.store().classes[class].ty)
        };
        aliases
            .get(&symbol)
            .copied()
            .or_else(class_type)
            .ok_or_else(|| {
                if let Err(consequence) = self.require_undoubted(symbol) {
                    return consequence;
                }
                let symbols = &self.store().symbols;
                let declared = aliases
                    .keys()
                    .chain(classes.keys())
                    .filter_map(|&known| str::from_utf8(symbols.bytes(known)).ok());
                let known = declared.chain(["bit", "bits", "code", "dag", "int", "list", "string"]);
                Fault::new(name.span, format!("unknown type {}", self.show_word(name)))
                    .with_suggestion(&symbols.text(symbol), known)
            })
    }

    pub(super) fn deftype(&mut self, name: Name, written: ast::Type<'_>) -> Outcome<()> {
        let symbol = self.symbol(name.word);
        if self.names.type_aliases.contains_key(&symbol)
            || self.store().class_names.contains_key(&symbol)
        {
            return Err(self.name_taken(name));
        }
        let ty = self.ty(written).inspect_err(|_| self.doubt(name))?;
        if self.store().types.classes(ty).is_some() {
            self.doubt(name);
            return Err(Fault::new(
                written.span(),
                "`deftype` cannot give a class another name",
            ));
        }
        self.names.type_aliases.insert(symbol, ty);
        Ok(())
    }
}
