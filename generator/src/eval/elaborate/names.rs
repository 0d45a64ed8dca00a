//! What names mean: scopes, variables and globals.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Elaborator;
use super::parameters::Template;
use crate::diagnostic::{Cause, Fault};
use crate::eval::resolve::Current;
use crate::eval::{Layer, Outcome};
use crate::store::glossary::Role;
use crate::store::{Mask, Op, RecordId, Store, Type, Value};
use crate::symbols::Symbol;
use crate::syntax::ast::{Expr, Name, Word};

pub(super) struct Names {
    /// The symbol of each of the parser's words.
    pub(super) words: Vec<Symbol>,
    pub(super) operators: FxHashMap<Symbol, Op>,
    /// The word `NAME`.
    pub(super) implicit: Symbol,
    /// The top-level `defvar`s, and the `defset`s.
    pub(super) globals: FxHashMap<Symbol, Value>,
    pub(super) type_aliases: FxHashMap<Symbol, Type>,
    pub(super) multiclasses: FxHashMap<Symbol, usize>,
    /// Names that some class is known to have as a field. Only recovery asks.
    pub(super) class_fields: FxHashSet<Symbol>,
    pub(super) scopes: Vec<Scope>,
    /// The variables of the operators whose bodies are being read.
    pub(super) bound: Vec<(Symbol, Value)>,
}

pub(super) struct Scope {
    pub(super) owner: Owner,
    pub(super) locals: FxHashMap<Symbol, Value>,
}

/// What gives a scope names, besides its `defvar`s.
#[derive(Clone, Copy)]
pub(super) enum Owner {
    Block,
    Record(RecordId),
    Loop(Symbol, Value),
    Multiclass(usize),
}

impl Names {
    pub(super) fn new(store: &mut Store) -> Self {
        let mut intern = |text: &str| store.symbols.intern(text.as_bytes());
        Self {
            words: Vec::new(),
            operators: Op::OPERATORS
                .iter()
                .map(|&(op, name)| (intern(name), op))
                .collect(),
            implicit: intern("NAME"),
            globals: FxHashMap::default(),
            type_aliases: FxHashMap::default(),
            multiclasses: FxHashMap::default(),
            class_fields: FxHashSet::default(),
            scopes: Vec::new(),
            bound: Vec::new(),
        }
    }

    fn innermost(&mut self) -> &mut FxHashMap<Symbol, Value> {
        (self.scopes.last_mut()).map_or(&mut self.globals, |scope| &mut scope.locals)
    }

    pub(super) fn is_local(&self, name: Symbol) -> bool {
        self.scopes
            .last()
            .is_some_and(|scope| scope.locals.contains_key(&name))
    }
}

impl Elaborator {
    #[inline]
    pub(super) fn symbol(&self, word: Word) -> Symbol {
        self.names.words[word.0 as usize]
    }

    pub(super) fn show_word(&self, name: Name) -> String {
        self.store().show_symbol(self.symbol(name.word))
    }

    pub(super) fn in_scope<T>(
        &mut self,
        owner: Owner,
        inside: impl FnOnce(&mut Self) -> Outcome<T>,
    ) -> Outcome<T> {
        self.names.scopes.push(Scope {
            owner,
            locals: FxHashMap::default(),
        });
        let outcome = inside(self);
        self.names.scopes.pop();
        outcome
    }

    pub(super) fn defvar(
        &mut self,
        name: Name,
        written: Expr<'_>,
        current: Current,
    ) -> Outcome<()> {
        let symbol = self.symbol(name.word);
        let is_global = self.names.scopes.is_empty();
        if self.names.is_local(symbol)
            || self.has_field(current, symbol)
            || (is_global && self.global(symbol).is_some())
        {
            return Err(self.name_taken(name));
        }
        let value = self.or_broken(Type::UNSET, |this| {
            this.value(written, current, Type::UNSET)
        })?;
        let role = if is_global { Role::Global } else { Role::Local };
        self.note_variable(role, name, name.span.to(written.span()), value);
        self.names.innermost().insert(symbol, value);
        Ok(())
    }

    /// A variable whose declaration has an error.
    pub(super) fn declare_broken(&mut self, name: Name) {
        let (symbol, broken) = (self.symbol(name.word), self.build().broken(Type::UNSET));
        self.names.innermost().entry(symbol).or_insert(broken);
    }

    pub(super) fn name_taken(&self, name: Name) -> Fault {
        let message = format!("{} is already defined", self.show_word(name));
        Fault::new(name.span, message).because(Cause::Redefinition)
    }

    pub(super) fn has_field(&self, current: Current, name: Symbol) -> bool {
        matches!(current, Current::Record(id) if self.store().field_index(id, name).is_some())
    }

    #[inline]
    pub(super) fn global(&self, name: Symbol) -> Option<Value> {
        self.store()
            .def(name)
            .map(Value::def)
            .or_else(|| self.names.globals.get(&name).copied())
    }

    /// The value of a name, other than a global's.
    #[inline]
    pub(super) fn local(&mut self, name: Symbol, current: Current) -> Outcome<Option<Value>> {
        self.spend((self.names.bound.len() + self.names.scopes.len()) / 4)?;
        if !self.names.bound.is_empty() {
            if let Some(&(_, variable)) = self.names.bound.iter().rfind(|bound| bound.0 == name) {
                return Ok(Some(variable));
            }
            // In an operator's body a template parameter hides a `defvar`, as in LLVM (`scopes`).
            if let Current::Record(id) = current
                && let Some(member) = self.member(id, name)?
            {
                return Ok(Some(member));
            }
        }
        for index in (0..self.names.scopes.len()).rev() {
            let Scope { owner, locals } = &self.names.scopes[index];
            let found = match (locals.get(&name), *owner) {
                (Some(&value), _) => Some(value),
                (None, Owner::Block) => None,
                (None, Owner::Record(id)) => self.member(id, name)?,
                (None, Owner::Loop(own, variable)) => (own == name).then_some(variable),
                (None, Owner::Multiclass(number)) => {
                    self.parameter(Template::Multiclass(number), name)?
                }
            };
            if found.is_some() {
                return Ok(found);
            }
        }
        Ok(None)
    }

    /// A field, or a class's parameter.
    #[inline]
    fn member(&mut self, id: RecordId, name: Symbol) -> Outcome<Option<Value>> {
        match (
            self.store().field_index(id, name),
            self.store().records[id].class,
        ) {
            (Some(index), _) => Ok(Some(self.resolver.build.variable(
                name,
                self.store().fields(id)[index].ty,
                Mask::of_name(name),
                index,
            ))),
            (None, Some(class)) => self.parameter(Template::Class(class), name),
            (None, None) => Ok(None),
        }
    }

    fn parameter(&mut self, template: Template, name: Symbol) -> Outcome<Option<Value>> {
        if name == self.names.implicit {
            return Ok(Some(
                self.resolver
                    .build
                    .implicit_name(self.signature(template).implicit_name()),
            ));
        }
        self.spend(self.signature(template).parameters.len() / 4)?;
        let parameter = self
            .signature_mut(template)
            .parameters
            .iter_mut()
            .find(|parameter| parameter.name == name);
        Ok(parameter.map(|parameter| {
            parameter.is_used = true;
            parameter.variable
        }))
    }
}
