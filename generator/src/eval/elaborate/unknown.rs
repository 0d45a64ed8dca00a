//! Finds classes and multiclasses by name, and words the errors for a name that means nothing.

use super::Elaborator;
use super::names::{Owner, Scope};
use super::parameters::Template;
use crate::diagnostic::Fault;
use crate::eval::Outcome;
use crate::eval::resolve::Current;
use crate::source::prelude;
use crate::store::ClassId;
use crate::symbols::Symbol;
use crate::syntax::ast::Name;

impl Elaborator {
    #[cold]
    pub(super) fn unknown_name(&mut self, name: Name, current: Current) -> Fault {
        let symbol = self.symbol(name.word);
        let excuse = self
            .resolver
            .require_not_lost(symbol)
            .and_then(|()| match current {
                Current::Record(id) => self.require_no_lost_field(id, symbol),
                _ => Ok(()),
            });
        excuse.err().unwrap_or_else(|| self.undefined(name))
    }

    fn undefined(&self, name: Name) -> Fault {
        let (symbol, shown) = (self.symbol(name.word), self.show_word(name));
        if self.store().class_names.contains_key(&symbol) {
            let fault = Fault::new(name.span, format!("{shown} is a class, not a value"));
            return fault.with_help(format!(
                "`{}<...>` makes an instance of it",
                self.store().symbols.text(symbol)
            ));
        }
        let parameters = |template| {
            self.signature(template)
                .parameters
                .iter()
                .map(|parameter| parameter.name)
        };
        let mut visible: Vec<Symbol> = self.names.bound.iter().map(|bound| bound.0).collect();
        for Scope { owner, locals } in &self.names.scopes {
            visible.extend(locals.keys());
            match *owner {
                Owner::Block => {}
                Owner::Loop(variable, _) => visible.push(variable),
                Owner::Multiclass(number) => {
                    visible.extend(parameters(Template::Multiclass(number)))
                }
                Owner::Record(id) => {
                    visible.extend(self.store().fields(id).iter().map(|field| field.name));
                    visible.extend(
                        self.store().records[id]
                            .class
                            .map(Template::Class)
                            .into_iter()
                            .flat_map(parameters),
                    );
                }
            }
        }
        let visible = visible
            .into_iter()
            .chain(self.names.globals.keys().copied())
            .chain(self.explain().def_names());
        let fault = self
            .explain()
            .suggesting(format!("{shown} is not defined"), symbol, visible);
        self.in_prelude(fault, "def", name)
    }

    pub(super) fn class_named(&self, name: Name) -> Outcome<ClassId> {
        let symbol = self.symbol(name.word);
        self.store()
            .class_names
            .get(&symbol)
            .copied()
            .ok_or_else(|| {
                if let Err(consequence) = self.require_undoubted(symbol) {
                    return consequence;
                }
                let shown = self.show_word(name);
                if self.names.multiclasses.contains_key(&symbol) {
                    Fault::new(name.span, format!("{shown} is a multiclass, not a class"))
                        .with_help("`defm` takes a multiclass")
                } else if self.store().def(symbol).is_some() {
                    Fault::new(name.span, format!("{shown} is a def, not a class"))
                } else {
                    let known = self.store().class_names.keys().copied();
                    let fault =
                        self.explain()
                            .suggesting(format!("unknown class {shown}"), symbol, known);
                    self.in_prelude(fault, "class", name)
                }
            })
    }

    /// Places `fault` at `name`, and names the prelude's file that declares it after `keyword`.
    fn in_prelude(&self, fault: Fault, keyword: &str, name: Name) -> Fault {
        let advice = prelude::advice(keyword, &self.store().symbols.text(self.symbol(name.word)));
        advice
            .into_iter()
            .fold(fault, Fault::with_fix)
            .or_at(name.span)
    }

    pub(super) fn multiclass_named(&self, name: Name) -> Outcome<usize> {
        let symbol = self.symbol(name.word);
        self.names
            .multiclasses
            .get(&symbol)
            .copied()
            .ok_or_else(|| {
                if let Err(consequence) = self.require_undoubted(symbol) {
                    return consequence;
                }
                let shown = self.show_word(name);
                if self.store().class_names.contains_key(&symbol) {
                    Fault::new(name.span, format!("{shown} is a class, not a multiclass"))
                        .with_help("`def` takes a class")
                } else {
                    self.explain()
                        .suggesting(
                            format!("unknown multiclass {shown}"),
                            symbol,
                            self.names.multiclasses.keys().copied(),
                        )
                        .or_at(name.span)
                }
            })
    }
}
