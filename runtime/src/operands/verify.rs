//! Checks an instruction together with its operands.

use super::descriptor::{self, MAX_OPERANDS};
use super::matcher::Matcher;
use super::{Operand, Parameter, Signature};
use crate::excerpt::Excerpt;
use crate::modifiers::VerifyError;
use crate::modifiers::descriptor::Target;
use crate::modifiers::written::Written;
use crate::targets::Requirement;

/// A caller's operands, gathered so that several signatures can be tried on them.
struct Gathered<'o> {
    first: [Operand<'o>; MAX_OPERANDS],
    count: usize,
}

impl<'o> Gathered<'o> {
    const NONE: Self = Self {
        first: [Operand::SINK; MAX_OPERANDS],
        count: 0,
    };

    #[inline]
    fn extend(&mut self, operands: impl IntoIterator<Item: Into<Operand<'o>>>) {
        for operand in operands {
            if let Some(place) = self.first.get_mut(self.count) {
                *place = operand.into();
            }
            self.count += 1;
        }
    }
}

impl<'a> Written<'a> {
    /// Checks the modifiers, then the operands, and then what both need of `target`.
    #[inline]
    pub fn verify_operands<'o>(
        &self,
        operands: impl IntoIterator<Item: Into<Operand<'o>>>,
        target: Target,
    ) -> Result<Signature<'a>, VerifyError<'a>> {
        let mut gathered = Gathered::NONE;
        gathered.extend(operands);
        self.verify_gathered(&gathered, target)
    }

    /// The signature that the operands fit, whether or not the modifiers are legal.
    pub fn signature_of<'o>(
        &self,
        operands: impl IntoIterator<Item: Into<Operand<'o>>>,
    ) -> Result<Signature<'a>, VerifyError<'a>> {
        let mut gathered = Gathered::NONE;
        gathered.extend(operands);
        Ok(Signature::new(*self, self.find_signature(&gathered)?.0))
    }

    /// Checks the modifiers and the operands, and reports what the operands need of the target.
    pub fn operand_needs<'o>(
        &self,
        operands: impl IntoIterator<Item: Into<Operand<'o>>>,
        report: &mut dyn FnMut(Requirement<'a>),
    ) -> Result<(), VerifyError<'a>> {
        let mut gathered = Gathered::NONE;
        gathered.extend(operands);
        self.verify(None)?;
        if let (signature, true) = self.find_signature(&gathered)? {
            self.report_needs(signature, &gathered, &mut |_, targets, _| report(targets));
        }
        Ok(())
    }

    fn verify_gathered(
        &self,
        operands: &Gathered,
        target: Target,
    ) -> Result<Signature<'a>, VerifyError<'a>> {
        self.verify(None)?;
        let (signature, has_needs) = self.find_signature(operands)?;
        self.verify_gates(&target)?;
        let mut unmet = None;
        if let Some(target) = target.as_ref().filter(|_| has_needs) {
            self.report_needs(signature, operands, &mut |position, expected, reason| {
                if unmet.is_none() && !target.meets_one(expected) {
                    let found = Excerpt::new(operands.first[position].in_words());
                    unmet = Some(VerifyError::OperandUnavailable {
                        position,
                        name: signature.parameters[position].name,
                        found,
                        expected,
                        reason,
                    });
                }
            });
        }
        unmet.map_or(Ok(Signature::new(*self, signature)), Err)
    }

    /// The first signature that the operands fit, and whether they may need something of the target.
    fn find_signature(
        &self,
        operands: &Gathered,
    ) -> Result<(&'a descriptor::Signature<'a>, bool), VerifyError<'a>> {
        let mut furthest = None;
        for signature in self.candidates(operands) {
            let mut matcher = Matcher::new(self);
            let Some(position) = first_misfit(&mut matcher, signature, operands) else {
                return Ok((signature, matcher.saw_need));
            };
            if furthest.is_none_or(|(_, known)| position > known) {
                furthest = Some((signature, position));
            }
        }
        Err(match furthest {
            Some((signature, position)) => self.explain_misfit(operands, signature, position),
            None => VerifyError::OperandCount {
                instruction: self.instruction.name,
                expected: self.signatures(),
                found: operands.count,
            },
        })
    }

    #[inline]
    fn candidates(
        &self,
        operands: &Gathered,
    ) -> impl Iterator<Item = &'a descriptor::Signature<'a>> {
        let signatures = self.instruction.signatures.iter();
        signatures.filter(|each| each.parameters.len() == operands.count && self.holds(&each.when))
    }

    /// `first` is the first signature in which the operands get as far as `position`. Of all those,
    /// the error speaks of one that takes an operand of that shape.
    #[cold]
    fn explain_misfit(
        &self,
        operands: &Gathered,
        first: &descriptor::Signature<'a>,
        position: usize,
    ) -> VerifyError<'a> {
        let operand = &operands.first[position];
        let place = |signature: &descriptor::Signature<'a>| {
            Parameter::new(self, signature.parameters[position])
        };
        let gets_as_far = |signature: &&descriptor::Signature<'a>| {
            first_misfit(&mut Matcher::new(self), signature, operands) == Some(position)
        };
        let alike = operand.has_parts().then(|| {
            let mut places = self.candidates(operands).filter(gets_as_far).map(place);
            places.find(|place| place.kind().resembles(operand))
        });
        VerifyError::OperandMismatch {
            position,
            expected: alike.flatten().unwrap_or_else(|| place(first)),
            found: Excerpt::new(operand.in_words()),
        }
    }

    fn report_needs(
        &self,
        signature: &descriptor::Signature<'a>,
        operands: &Gathered,
        report: &mut dyn FnMut(usize, Requirement<'a>, &'a str),
    ) {
        for (position, (parameter, operand)) in
            signature.parameters.iter().zip(&operands.first).enumerate()
        {
            let mut report = |targets, reason| report(position, targets, reason);
            Matcher::reporting(self, &mut report).accepts(parameter.kind, operand);
        }
    }
}

#[inline]
fn first_misfit<'a>(
    matcher: &mut Matcher<'_, 'a>,
    signature: &descriptor::Signature<'a>,
    operands: &Gathered,
) -> Option<usize> {
    let mut pairs = signature.parameters.iter().zip(&operands.first);
    pairs.position(|(parameter, operand)| !matcher.accepts(parameter.kind, operand))
}
