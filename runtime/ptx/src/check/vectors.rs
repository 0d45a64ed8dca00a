//! Operands in braces. ptxas gives the elements one type before it looks at the instruction.

use bumpalo::Bump;
use tdgen_nvptx::operands::{Operand, RegisterType};

use super::operands::Resolver;
use super::symbol::Sort;
use crate::fault::Fault;
use crate::source::Span;
use crate::syntax::{Class, Constant, Core, Parts, Scalar, Term, scalar_type};

/// What ptxas takes a predicate in a vector for.
const PREDICATE_ELEMENT: (RegisterType, Scalar) = (
    RegisterType::U32,
    Scalar {
        class: Class::Unsigned,
        bytes: 4,
    },
);

impl<'s> Resolver<'_, 's> {
    /// If `is_uniform`, integers and floats do not mix, and one bit type makes all of them bits.
    pub(super) fn vector<'o>(
        &mut self,
        span: Span,
        parts: Parts,
        is_uniform: bool,
        arena: &'o Bump,
    ) -> &'o [Operand<'o>]
    where
        's: 'o,
    {
        let (terms, undeclared) = (self.text.parts(parts), self.remarks.undeclared.len());
        let elements = self.all(terms, arena);
        if terms.iter().all(|term| matches!(term.core, Core::Sink)) {
            self.refuse(terms[0].span, "a vector needs an element that is not `_`");
        }
        let is_written = self.text.operands[0].span.start == span.start;
        let types = &*arena
            .alloc_slice_fill_iter(terms.iter().map(|term| self.element_type(term, is_written)));
        let mut typed = terms
            .iter()
            .zip(types)
            .filter_map(|(term, &ty)| Some((term, ty?)));
        let Some((_, (first, Scalar { bytes, .. }))) = typed.next() else {
            if is_uniform {
                self.refuse_mixture(terms, types);
            }
            return elements;
        };
        if elements
            .iter()
            .all(|element| *element == RegisterType::Pred.into())
        {
            return elements;
        }
        self.remarks.undeclared_among_registers += self.remarks.undeclared.len() - undeclared;
        if let Some((odd, _)) = typed.find(|(_, (_, scalar))| scalar.bytes != bytes) {
            let message = format!(
                "the elements of a vector have one size, and its first has {} bits",
                bytes * 8
            );
            let fault =
                Fault::error(odd.span, message).anchored(span.last_byte(), self.checker.source);
            self.remarks.of_elements.push(fault);
            elements.fill(first.into());
            return elements;
        }
        let mut bits = None;
        if is_uniform {
            self.refuse_mixture(terms, types);
            bits = types
                .iter()
                .flatten()
                .find(|(_, scalar)| scalar.class == Class::Bits);
        }
        for ((term, ty), element) in terms.iter().zip(types).zip(&mut *elements) {
            let Some(own) = ty else { continue };
            if *element == RegisterType::Pred.into() {
                let message = "ptxas takes this predicate for a 32-bit integer, or crashes on it";
                self.remarks
                    .of_elements
                    .push(Fault::warning(term.span, message));
            }
            *element = bits.unwrap_or(own).0.into();
        }
        elements
    }

    fn refuse_mixture(&mut self, terms: &[Term], types: &[Option<(RegisterType, Scalar)>]) {
        let mut previous = Class::Bits;
        for (term, ty) in terms.iter().zip(types) {
            let class = match (ty.map(|(_, scalar)| scalar.class), term.core) {
                (Some(Class::Signed), _)
                | (_, Core::Constant(Constant::Signed(_) | Constant::Unsigned(_))) => {
                    Class::Unsigned
                }
                (Some(class), _) => class,
                (_, Core::Constant(_)) => Class::Float,
                _ => continue,
            };
            if class != previous && class != Class::Bits && previous != Class::Bits {
                self.refuse(term.span, "a vector cannot mix integers and floats");
            }
            previous = class;
        }
    }

    /// The type of `term`, if it is one register, or a variable in a vector that is read.
    fn element_type(&self, term: &Term, is_written: bool) -> Option<(RegisterType, Scalar)> {
        let Core::Name(name) = term.core else {
            return None;
        };
        let symbol = self.checker.find(name)?;
        let (shape, scalar) = (symbol.shape, symbol.shape.scalar);
        match symbol.sort {
            _ if (shape.lanes > 1) != term.suffix.is_some() || shape.length.is_some() => None,
            Sort::Register(RegisterType::Pred) => Some(PREDICATE_ELEMENT),
            Sort::Register(ty) => Some((ty, scalar)),
            Sort::Other(_) if !is_written && scalar.bytes > 0 => {
                let is_same =
                    |ty: &&RegisterType| scalar_type(ty.name().as_bytes()) == Some(scalar);
                Some((*RegisterType::ALL.iter().find(is_same)?, scalar))
            }
            _ => None,
        }
    }
}
