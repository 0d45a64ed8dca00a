//! Template parameters, and the arguments for them.

use super::Elaborator;
use crate::diagnostic::{Fault, Severity};
use crate::eval::Outcome;
use crate::eval::resolve::Arguments;
use crate::eval::resolve::Current;
use crate::store::{ClassId, Mask, Parameter, Signature, Type, Value};
use crate::symbols::Symbol;
use crate::syntax::ast::{Argument, Declarations, Expr, Name, Reference};
use crate::text::Span;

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

    pub(super) fn parameters(
        &mut self,
        template: Template,
        written: Declarations<'_>,
        current: Current,
    ) -> Outcome<()> {
        for declaration in written {
            let (ty, name, span) = (
                self.ty(declaration.ty)?,
                self.declared_name(declaration.name)?,
                declaration.name.span,
            );
            let &Signature {
                owner,
                mask,
                ref parameters,
                ..
            } = self.signature(template);
            let index = parameters.len();
            if parameters.iter().any(|parameter| parameter.name == name) {
                return Err(self.name_taken(declaration.name));
            }
            self.resolver.build.spend(index / 4)?;
            let value = declaration
                .value
                .map_or(Ok(Value::UNSET), |value| self.value(value, current, ty))?;
            let value_span = declaration.value.map_or(span, Expr::span);
            let Some(default) = self.resolver.build.coerce(value, ty, value_span.start)? else {
                return Err(self
                    .explain()
                    .mismatch(
                        &format!("the parameter {}", self.store().show_symbol(name)),
                        ty,
                        value,
                    )
                    .or_at(value_span));
            };
            let qualified_name = self.qualified(template, owner, name);
            let (variable, is_required) = (
                self.resolver
                    .build
                    .variable(qualified_name, ty, mask, index),
                !self.resolver.build.is_complete(default)?,
            );
            let parameter = Parameter {
                name,
                qualified_name,
                variable,
                ty,
                default,
                is_required,
                is_used: false,
                span,
            };
            self.signature_mut(template).parameters.push(parameter);
        }
        Ok(())
    }

    pub(super) fn warn_of_unused_parameters(&mut self, template: Template) -> Outcome<()> {
        for index in 0..self.signature(template).parameters.len() {
            let parameter = self.signature(template).parameters[index];
            if self.warns_of_unused_arguments && !parameter.is_used {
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

    /// The arguments, each cast to the type of its parameter.
    pub(super) fn arguments(
        &mut self,
        template: Template,
        reference: &Reference<'_>,
        current: Current,
    ) -> Outcome<Arguments> {
        self.read_arguments(template, reference, current, true)
    }

    /// The arguments for a multiclass that another inherits. LLVM 22 does not check those, so one
    /// that does not fit stays as it is (`multiclass_parents`).
    pub(super) fn inherited_arguments(
        &mut self,
        template: Template,
        reference: &Reference<'_>,
    ) -> Outcome<Arguments> {
        self.read_arguments(template, reference, Current::Placeholder, false)
    }

    fn read_arguments(
        &mut self,
        template: Template,
        reference: &Reference<'_>,
        current: Current,
        must_fit: bool,
    ) -> Outcome<Arguments> {
        let count = self.signature(template).parameters.len();
        let mut arguments = Arguments {
            values: Vec::with_capacity(count),
            named: Vec::new(),
        };
        // Each argument of the wrong type is reported, and the last ends the statement.
        let mut mismatch = None;
        for Argument {
            name,
            value: written,
        } in reference.arguments.clone()
        {
            let positional = arguments.values.len() - arguments.named.len();
            let index = match name {
                _ if arguments.values.len() == count => {
                    let plural = if count == 1 { "" } else { "s" };
                    let message = format!(
                        "too many arguments: {} takes {count} argument{plural}",
                        self.show_word(reference.name)
                    );
                    return Err(self.about(template, Fault::new(written.span(), message)));
                }
                Some(name) => self.named_parameter(template, name, current)?,
                None if arguments.named.is_empty() => positional,
                None => {
                    return Err(Fault::new(
                        written.span(),
                        "a positional argument follows a named one",
                    ));
                }
            };
            let Parameter {
                name: parameter,
                ty,
                ..
            } = self.signature(template).parameters[index];
            let mut value = self.value(written, current, ty)?;
            if let Some(name) = name {
                let number = Value::small(index as u32);
                let is_repeated = index < positional || arguments.named.contains(&number);
                if is_repeated || value.is_unset() {
                    let fault = if is_repeated {
                        "is given twice"
                    } else {
                        "is named, so it cannot be `?`"
                    };
                    return Err(Fault::new(
                        name.span(),
                        format!(
                            "the argument {} {fault}",
                            self.store().show_symbol(parameter)
                        ),
                    ));
                }
                arguments.named.push(number);
            }
            if must_fit || value.is_open() && self.store().converts(self.store().type_of(value), ty)
            {
                let Some(cast) = self.resolver.build.cast(value, ty, written.start())? else {
                    let what = format!(
                        "the argument {} of {}",
                        self.store().show_symbol(parameter),
                        self.show_word(reference.name)
                    );
                    let fault = self
                        .explain()
                        .mismatch(&what, ty, value)
                        .or_at(written.span());
                    if let Some(earlier) = mismatch.replace(self.about(template, fault)) {
                        self.resolver.report(earlier)?;
                    }
                    arguments.values.push(value);
                    continue;
                };
                value = cast;
            } else {
                value = self.resolver.build.convert(value, ty)?.unwrap_or(value);
            }
            arguments.values.push(value);
        }
        mismatch.map_or(Ok(()), Err)?;
        self.resolver
            .build
            .spend(count / 4 * (1 + arguments.named.len()))?;

        let is_missing = |&(index, parameter): &(usize, &Parameter)| {
            parameter.is_required && !arguments.named.contains(&Value::small(index as u32))
        };
        let mut unfilled = self
            .signature(template)
            .parameters
            .iter()
            .enumerate()
            .skip(arguments.values.len() - arguments.named.len());
        if let Some((_, parameter)) = unfilled.find(is_missing) {
            let (name, ty) = (
                self.store().show_symbol(parameter.name),
                self.store().show_type(parameter.ty),
            );
            let message = format!(
                "{} needs the argument {name} of type {ty}",
                self.show_word(reference.name)
            );
            return Err(self.about(template, Fault::new(reference.name.span, message)));
        }
        Ok(arguments)
    }

    fn named_parameter(
        &mut self,
        template: Template,
        written: Expr<'_>,
        current: Current,
    ) -> Outcome<usize> {
        let name = match written.as_name() {
            Some(name) => Some(self.symbol(name.word)),
            None => self.value(written, current, Type::UNSET)?.as_symbol(),
        };
        let name = name.ok_or_else(|| {
            Fault::new(
                written.span(),
                "expected the name of an argument before `=`",
            )
        })?;
        let signature = self.signature(template);
        let names = || signature.parameters.iter().map(|parameter| parameter.name);
        names().position(|own| own == name).ok_or_else(|| {
            let message = format!(
                "{} has no argument {}",
                self.store().show_symbol(signature.owner),
                self.store().show_symbol(name)
            );
            self.about(
                template,
                self.explain()
                    .suggesting(message, name, names())
                    .or_at(written.span()),
            )
        })
    }

    fn about(&self, template: Template, fault: Fault) -> Fault {
        let signature = self.signature(template);
        fault.with_aside(
            Span::at(signature.position),
            format!(
                "{} is defined here",
                self.store().show_symbol(signature.owner)
            ),
        )
    }

    /// `Class<arguments>` as a value.
    pub(super) fn instance(
        &mut self,
        reference: &Reference<'_>,
        current: Current,
    ) -> Outcome<Value> {
        let (class, position) = (self.class_named(reference.name)?, reference.name.span.start);
        let arguments = self.arguments(Template::Class(class), reference, current)?;
        self.resolver.instance(class, &arguments, position)
    }
}
