//! Template parameters.

use super::Elaborator;
use crate::diagnostic::{Fault, Severity};
use crate::eval::resolve::Current;
use crate::eval::{Layer, Outcome};
use crate::store::glossary::Role;
use crate::store::{ClassId, Mask, Parameter, Signature, Value};
use crate::symbols::Symbol;
use crate::syntax::ast::{Declaration, Declarations, Expr, Name};

/// What has template parameters.
#[derive(Clone, Copy)]
pub(super) enum Template {
    Class(ClassId),
    Multiclass(usize),
}

impl Elaborator {
    pub(super) fn signature(&self, template: Template) -> &Signature {
        match template {
            Template::Class(class) => &self.store().classes[class].signature,
            Template::Multiclass(number) => &self.blocks.multiclasses[number].signature,
        }
    }

    pub(super) fn signature_mut(&mut self, template: Template) -> &mut Signature {
        match template {
            Template::Class(class) => &mut self.resolver.build.store.classes[class].signature,
            Template::Multiclass(number) => &mut self.blocks.multiclasses[number].signature,
        }
    }

    fn qualified(&mut self, template: Template, owner: Symbol, name: Symbol) -> Symbol {
        let separator: &[u8] = if matches!(template, Template::Class(_)) {
            b":"
        } else {
            b"::"
        };
        let symbols = &mut self.resolver.build.store.symbols;
        symbols.intern(&[symbols.bytes(owner), separator, symbols.bytes(name)].concat())
    }

    /// For a template that is about to be added.
    pub(super) fn empty_signature(&mut self, template: Template, name: Name) -> Signature {
        let owner = self.symbol(name.word);
        Signature {
            owner,
            position: name.span.start,
            parameters: Vec::new(),
            implicit_name: self.qualified(template, owner, self.names.implicit),
            mask: match template {
                Template::Class(class) => Mask::of_class(class.0 as usize),
                Template::Multiclass(number) => Mask::of_multiclass(number),
            },
        }
    }

    /// The name of a field or a parameter.
    pub(super) fn declared_name(&self, name: Name) -> Outcome<Symbol> {
        let symbol = self.symbol(name.word);
        if symbol == self.names.implicit {
            Err(Fault::new(name.span, "`NAME` is a reserved name"))
        } else {
            Ok(symbol)
        }
    }

    /// Returns whether all could be declared. If not, no list of arguments can be matched with them.
    pub(super) fn parameters(
        &mut self,
        template: Template,
        written: Declarations<'_>,
        current: Current,
    ) -> Outcome<bool> {
        let mut has_all = true;
        for declaration in written {
            if (self.attempt(|this| this.declare_parameter(template, &declaration, current))?)
                .is_none()
            {
                self.declare_broken(declaration.name);
                has_all = false;
            }
        }
        Ok(has_all)
    }

    fn declare_parameter(
        &mut self,
        template: Template,
        written: &Declaration<'_>,
        current: Current,
    ) -> Outcome<()> {
        let (ty, name) = (self.ty(written.ty)?, self.declared_name(written.name)?);
        let &Signature {
            owner,
            mask,
            ref parameters,
            ..
        } = self.signature(template);
        let (index, span) = (parameters.len(), written.name.span);
        if parameters.iter().any(|parameter| parameter.name == name) {
            return Err(self.name_taken(written.name));
        }
        self.build().spend(index / 4)?;
        let default_span = written.value.map_or(span, Expr::span);
        let default = self.or_broken(ty, |this| {
            let value =
                (written.value).map_or(Ok(Value::UNSET), |value| this.value(value, current, ty))?;
            (this.build().coerce(value, ty, default_span.start)?).ok_or_else(|| {
                let what = format!("the parameter {}", this.store().show_symbol(name));
                this.explain()
                    .mismatch(&what, ty, value)
                    .or_at(default_span)
            })
        })?;
        let qualified_name = self.qualified(template, owner, name);
        let parameter = Parameter {
            name,
            qualified_name,
            variable: self.build().variable(qualified_name, ty, mask, index),
            ty,
            default,
            is_required: !self.build().is_complete(default)?,
            is_used: false,
            span,
            default_span,
        };
        self.note_member(Role::Parameter, written, ty);
        self.signature_mut(template).parameters.push(parameter);
        Ok(())
    }

    /// `errors` is their count before the template. A new one may have hidden a use.
    pub(super) fn warn_of_unused_parameters(
        &mut self,
        template: Template,
        errors: usize,
    ) -> Outcome<()> {
        for index in 0..self.signature(template).parameters.len() {
            let parameter = self.signature(template).parameters[index];
            if self.warns_of_unused_arguments
                && !parameter.is_used
                && self.resolver.damage.count == errors
            {
                let message = format!(
                    "unused template argument: {}",
                    self.store().symbols.text(parameter.qualified_name)
                );
                self.resolver
                    .report(Fault::new(parameter.span, message).with_severity(Severity::Warning))?;
            }
        }
        Ok(())
    }
}
