//! The arguments of a class or a multiclass.

use super::Elaborator;
use super::parameters::Template;
use crate::diagnostic::Fault;
use crate::eval::resolve::{Arguments, Current, note_supplies};
use crate::eval::{Layer, Outcome};
use crate::store::{Parameter, Type, Value};
use crate::syntax::ast::{Argument, Expr, Name, Reference};
use crate::text::Span;

impl Elaborator {
    /// The arguments, each cast to the type of its parameter. Those that have an error are broken.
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
        self.note_reference(template, reference);
        let read = |this: &mut Self| {
            this.check_count(template, reference)?;
            this.match_arguments(template, reference, current, must_fit)
        };
        let (errors, reported) = (self.resolver.damage.count, self.resolver.reports.len());
        let arguments = self.attempt(read)?;
        if self.resolver.reports.len() > reported
            && self.resolver.damage.count > errors
            && let Some(cause) = self.lost_comma(template, reference, current)?
        {
            self.resolver.reports.retract(reported);
            self.resolver.report(cause)?;
        } else if let Some(mut arguments) = arguments {
            if self.store().trace.is_some() {
                self.trace_arguments(template, reference, &mut arguments);
            }
            return Ok(arguments);
        } else {
            self.check_argument_names(reference, current)?;
        }
        // Which argument was meant for which parameter is not known.
        let types = Vec::from_iter(
            self.signature(template)
                .parameters
                .iter()
                .map(|parameter| parameter.ty),
        );
        Ok(Arguments {
            values: types
                .into_iter()
                .map(|ty| self.build().broken(ty))
                .collect(),
            ..Arguments::default()
        })
    }

    /// This comes first, since one argument too many or too few gives those after it the wrong types.
    #[inline]
    fn check_count(&self, template: Template, reference: &Reference<'_>) -> Outcome<()> {
        let count = self.signature(template).parameters.len();
        if let Some(given) = reference.positional_count().filter(|&given| given <= count) {
            return self.require_filled(template, reference.name, given, &[]);
        }
        let Some(extra) = reference.arguments.clone().nth(count) else {
            return Ok(());
        };
        let (name, plural) = (
            self.show_word(reference.name),
            if count == 1 { "" } else { "s" },
        );
        let message = format!("too many arguments: {name} takes {count} argument{plural}");
        Err(self.about(template, Fault::new(extra.value.span(), message)))
    }

    fn require_filled(
        &self,
        template: Template,
        name: Name,
        positional: usize,
        named: &[Value],
    ) -> Outcome<()> {
        let is_missing = |&(index, parameter): &(usize, &Parameter)| {
            parameter.is_required && !named.contains(&Value::small(index as u32))
        };
        let mut unfilled =
            (self.signature(template).parameters.iter().enumerate()).skip(positional);
        let Some((_, parameter)) = unfilled.find(is_missing) else {
            return Ok(());
        };
        let message = format!(
            "{} needs the argument {} of type {}",
            self.show_word(name),
            self.store().show_symbol(parameter.name),
            self.store().show_type(parameter.ty),
        );
        Err(self.about(template, Fault::new(name.span, message)))
    }

    fn match_arguments(
        &mut self,
        template: Template,
        reference: &Reference<'_>,
        current: Current,
        must_fit: bool,
    ) -> Outcome<Arguments> {
        let count = self.signature(template).parameters.len();
        let mut arguments = Arguments {
            values: Vec::with_capacity(count),
            ..Arguments::default()
        };
        for Argument {
            name,
            value: written,
        } in reference.arguments.clone()
        {
            let positional = arguments.values.len() - arguments.named.len();
            let index = match name {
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
            let value = self.or_broken(ty, |this| {
                let value = this.value(written, current, ty)?;
                let may_fit_later =
                    || value.is_open() && this.store().converts(this.store().type_of(value), ty);
                // Real back ends number their anonymous defs by this (`inherited_numbers`).
                let is_number = |ty| ty == Type::BIT || ty == Type::INT;
                if !must_fit && is_number(ty) && is_number(this.store().type_of(value)) {
                    return Ok(value);
                }
                if !(must_fit || may_fit_later()) {
                    return Ok(this.build().convert(value, ty)?.unwrap_or(value));
                }
                (this.build().cast(value, ty, written.start())?).ok_or_else(|| {
                    let (parameter, owner) = (
                        this.store().show_symbol(parameter),
                        this.show_word(reference.name),
                    );
                    let fault = (this.explain()).mismatch(
                        &format!("the argument {parameter} of {owner}"),
                        ty,
                        value,
                    );
                    this.about(template, fault.or_at(written.span()))
                })
            })?;
            if let Some(name) = name {
                let number = Value::small(index as u32);
                let is_repeated = index < positional || arguments.named.contains(&number);
                if is_repeated || value.is_unset() {
                    let fault = if is_repeated {
                        "is given twice"
                    } else {
                        "is named, so it cannot be `?`"
                    };
                    let parameter = self.store().show_symbol(parameter);
                    return Err(Fault::new(
                        name.span(),
                        format!("the argument {parameter} {fault}"),
                    ));
                }
                arguments.named.push(number);
            }
            arguments.values.push(value);
        }
        let Arguments { values, named, .. } = &arguments;
        self.build().spend(count / 4 * (1 + named.len()))?;
        if !named.is_empty() {
            self.require_filled(template, reference.name, values.len() - named.len(), named)?;
        }
        Ok(arguments)
    }

    #[cold]
    fn trace_arguments(
        &mut self,
        template: Template,
        reference: &Reference<'_>,
        arguments: &mut Arguments,
    ) {
        let spans = Vec::from_iter(
            reference
                .arguments
                .clone()
                .map(|argument| argument.value.span()),
        );
        let parameters = self.signature(template).parameters.clone();
        if let Some(trace) = &mut self.build().store.trace {
            let Arguments { values, named, .. } = &*arguments;
            arguments.supplies =
                note_supplies(trace, &parameters, values, named, |index| spans[index]);
        }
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
        let Some(class) = self.attempt(|this| this.class_named(reference.name))? else {
            self.check_argument_names(reference, current)?;
            return Err(Fault::consequence());
        };
        let errors = self.resolver.damage.count;
        let arguments = self.arguments(Template::Class(class), reference, current)?;
        if self.resolver.damage.count != errors {
            return Err(Fault::consequence());
        }
        (self.resolver).instance(class, &arguments, reference.name.span.start)
    }
}
