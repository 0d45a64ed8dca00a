//! Calls against the declarations of what they call.

use std::rc::Rc;

use tdgen_nvptx::operands::SymbolKind;

use super::Checker;
use super::symbol::{Formal, Formals, Shape, Sort, Symbol};
use super::variables::Site;
use crate::fault::Fault;
use crate::source::Span;
use crate::syntax::{Class, Core, InstructionText, Prototype, Term};

/// How many functions of a list or a table each call through it is checked against.
const MOST_CALLEES: usize = 16;

pub(super) fn add_callees(callees: &mut Vec<Rc<Formals>>, function: &Symbol) {
    let room = MOST_CALLEES - callees.len();
    callees.extend(function.callees.iter().take(room).cloned());
}

impl Checker<'_> {
    pub(super) fn call_targets(&mut self, name: Span, functions: &[Span]) {
        let mut list = Symbol::new(Sort::Other(SymbolKind::Calltargets), name);
        for &function in functions {
            match self.find(function) {
                Some(found) if found.is(SymbolKind::Function) || found.is(SymbolKind::Kernel) => {
                    add_callees(&mut list.callees, found);
                }
                Some(found) if found.sort == Sort::Unknown => {}
                Some(_) => {
                    let message = format!("`{}` is not a function", self.quote(function));
                    self.ledger.error(function, message);
                }
                None => self.ledger.add(self.undeclared(function)),
            }
        }
        self.declare_label(list);
    }

    pub(super) fn call_prototype(&mut self, name: Span, prototype: &Prototype) {
        self.parameters(prototype, Site::Parameter);
        self.declare_label(Symbol {
            callees: vec![Formals::new(prototype, name)],
            ..Symbol::new(Sort::Other(SymbolKind::Callprototype), name)
        });
    }

    /// The first misfit in a call whose operands the spec accepts.
    pub(super) fn check_call(&self, text: &InstructionText) -> Option<Fault> {
        let list = |term: Option<&Term>| match term?.core {
            Core::List(parts) => Some((text.parts(parts), term?.span)),
            _ => None,
        };
        let results = list(text.operands.first());
        let arguments = list(text.operands.get(1 + usize::from(results.is_some())));
        // The last name is the function, or else the prototype or the list of an indirect call.
        let callee = text
            .operands
            .iter()
            .rev()
            .find_map(|term| match term.core {
                Core::Name(name) => Some(name),
                _ => None,
            })?;
        self.find(callee)?.callees.iter().find_map(|formals| {
            let absent = (&[][..], callee);
            let results = self.check_list(results.unwrap_or(absent), &formals.results, "result");
            let arguments = arguments.unwrap_or(absent);
            let fault =
                results.or_else(|| self.check_list(arguments, &formals.parameters, "argument"))?;
            let fault = fault.with_related(formals.declared, "the call must fit this declaration");
            Some(fault)
        })
    }

    fn check_list(
        &self,
        (terms, span): (&[Term], Span),
        formals: &[Formal],
        noun: &str,
    ) -> Option<Fault> {
        let has_open_end = formals
            .last()
            .is_some_and(|last| last.shape.length == Some(0));
        if terms.len() != formals.len() && !(has_open_end && terms.len() + 1 == formals.len()) {
            let (expected, found) = (formals.len(), terms.len());
            let plural = if expected == 1 { "" } else { "s" };
            return Some(Fault::error(
                span,
                format!("expected {expected} {noun}{plural}, not {found}"),
            ));
        }
        terms.iter().zip(formals).find_map(|(term, formal)| {
            let problem = self.misfit(term, formal.shape, noun == "result")?;
            let message = format!("the {noun} `{}` {problem}", self.quote(term.span));
            Some(Fault::error(term.span, message))
        })
    }

    fn misfit(&self, term: &Term, formal: Shape, is_result: bool) -> Option<String> {
        let fits = match term.core {
            Core::Sink => is_result,
            Core::Constant(constant) => {
                let class = if constant.integer().is_some() {
                    Class::Signed
                } else {
                    Class::Float
                };
                formal.length.is_none() && classes_fit(class, formal.scalar.class)
            }
            Core::Name(name) => match self.find(name) {
                Some(found)
                    if matches!(
                        found.sort,
                        Sort::Register(_) | Sort::Other(SymbolKind::Param)
                    ) =>
                {
                    let alignment = formal.alignment;
                    let fits = shapes_fit(found.shape, formal);
                    if fits && found.shape.alignment != alignment {
                        return Some(format!("must be declared with `.align {alignment}`"));
                    }
                    fits
                }
                _ => {
                    return Some(
                        "must be a register, or a `.param` of this function's body".to_owned(),
                    );
                }
            },
            _ => false,
        };
        (!fits).then(|| format!("must be {}", describe(formal)))
    }
}

fn classes_fit(a: Class, b: Class) -> bool {
    let is_integer = |class| matches!(class, Class::Signed | Class::Unsigned);
    (a == Class::Predicate) == (b == Class::Predicate)
        && !(is_integer(a) && b == Class::Float || a == Class::Float && is_integer(b))
}

fn shapes_fit(actual: Shape, formal: Shape) -> bool {
    match (actual.length, formal.length) {
        (Some(_), _) if formal.scalar.class == Class::Predicate => false,
        (Some(_), Some(0)) => true,
        (Some(_), Some(_)) => actual.bytes() == formal.bytes(),
        (None, None) => {
            actual.bytes() == formal.bytes()
                && classes_fit(actual.scalar.class, formal.scalar.class)
        }
        _ => false,
    }
}

fn describe(formal: Shape) -> String {
    let (bytes, bits) = (formal.bytes(), formal.bytes().saturating_mul(8));
    match (formal.length, formal.scalar.class) {
        (Some(0), _) => "a `.param` array".to_owned(),
        (Some(_), _) => format!("a `.param` array of {bytes} bytes"),
        (None, Class::Predicate) => "a predicate register".to_owned(),
        (None, Class::Signed | Class::Unsigned) => format!("an integer of {bits} bits"),
        (None, Class::Float) => format!("a float of {bits} bits"),
        (None, _) => format!("a value of {bits} bits"),
    }
}
