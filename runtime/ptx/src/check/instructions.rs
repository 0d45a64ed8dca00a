//! Puts each instruction statement to the spec.

use bumpalo::Bump;
use tdgen_nvptx::modifiers::{Instruction, ParseError, VerifyError};
use tdgen_nvptx::operands::{NamedRegister, Operand, RegisterType};

use super::elements::place_elements;
use super::explain::Explainer;
use super::operands::{Remarks, Resolver};
use super::symbol::Sort;
use super::{Checker, Goal};
use crate::fault::Fault;
use crate::finding::Severity;
use crate::source::Span;
use crate::syntax::{Core, InstructionText};

#[derive(Clone, Copy)]
pub(super) struct Opcode {
    instruction: Instruction,
    /// It has modifiers that must agree throughout a function.
    has_uniform_modifiers: bool,
}

/// The spec takes an address to have 64 bits, so these errors may not hold where it has 32.
fn may_be_about_address_size(error: &VerifyError, text: &InstructionText) -> bool {
    match *error {
        VerifyError::NotTaken { modifier, .. } => modifier.name() == RegisterType::U32.name(),
        VerifyError::OperandMismatch { position, .. } => {
            let core = text.operands.get(position).map(|term| term.core);
            matches!(core, Some(Core::Address(_)))
        }
        _ => false,
    }
}

impl Checker<'_> {
    /// Returns how many of its names are left to later labels, unless its verdict depends on more than
    /// its pattern.
    pub(super) fn instruction(&mut self, text: &InstructionText, arena: &Bump) -> Option<usize> {
        self.ledger.instructions += 1;
        if let Some(guard) = text.guard {
            self.guard(guard);
        }
        let mut resolver = Resolver::new(self, text);
        let operands = resolver.all(&text.operands, arena);
        let mut remarks = resolver.remarks;
        let (mut misfit, mut stands_alone) = (None, false);
        match self.opcode(text) {
            Ok(opcode) => {
                stands_alone = !opcode.has_uniform_modifiers && !text.is_call;
                if remarks.has_element {
                    let misplaced = place_elements(opcode.instruction, &text.operands, operands);
                    remarks.fault = remarks.fault.or(misplaced.map(Box::new));
                }
                misfit = self.judge(opcode, text, operands, &mut remarks);
            }
            Err(error) => {
                let fault = self.explainer(text).parse_error(&error, operands);
                // A later version may have names of its own too.
                if fault.is_unknown_word && self.ledger.is_newer_than_spec {
                    remarks.undeclared.clear();
                }
                self.ledger.add(fault);
            }
        }
        for fault in remarks.of_elements.drain(..) {
            // On one line, a second finding would only repeat this one.
            let is_apart = self
                .source
                .has_line_break(text.anchor.start, fault.span.start);
            misfit.take_if(|_| fault.severity == Severity::Error && !is_apart);
            self.ledger.add(fault);
        }
        let line = if misfit.is_some() {
            self.line_of_operands(text)
        } else {
            text.anchor
        };
        // ptxas blames a name in a vector alone, if the vector has a type without it.
        let anchor = match remarks.undeclared.first() {
            Some(&name) if remarks.undeclared_among_registers == remarks.undeclared.len() => name,
            _ => line,
        };
        let misfit = misfit.map(|fault| {
            self.ledger.add(fault.anchored(line, self.source));
            (anchor, self.ledger.count() - 1)
        });
        for &name in &remarks.undeclared {
            self.refer(name, misfit);
        }
        stands_alone.then_some(remarks.undeclared.len())
    }

    /// Where ptxas puts a fault of the operands. After a name without modifiers, it has read on.
    fn line_of_operands(&self, text: &InstructionText) -> Span {
        let is_bare = || Instruction::names().any(|name| name == self.source.word(text.opcode));
        match text.operands.first() {
            Some(first)
                if self
                    .source
                    .has_line_break(text.anchor.end, first.span.start)
                    && is_bare() =>
            {
                first.span
            }
            _ => text.anchor,
        }
    }

    fn guard(&mut self, name: Span) {
        let is_predicate = match self.find(name).map(|symbol| symbol.sort) {
            Some(sort) => matches!(sort, Sort::Register(RegisterType::Pred) | Sort::Unknown),
            None => match NamedRegister::from_name(self.source.word(name)) {
                Some(register) => register.register_type() == RegisterType::Pred,
                None if self.is_fragment => return self.refer(name, None),
                None => return self.ledger.add(self.undeclared(name)),
            },
        };
        if !is_predicate {
            let message = format!("the guard `{}` must be a .pred register", self.quote(name));
            self.ledger.error(name, message);
        }
    }

    #[inline]
    fn opcode(&mut self, text: &InstructionText) -> Result<Opcode, ParseError> {
        let written = self.source.bytes(text.opcode);
        if let Some(&opcode) = self.opcodes.get(written) {
            return Ok(opcode);
        }
        let instruction: Instruction = self.explainer(text).opcode().parse()?;
        let opcode = Opcode {
            instruction,
            has_uniform_modifiers: instruction.uniform_modifiers().next().is_some(),
        };
        self.opcodes.insert(written, opcode);
        Ok(opcode)
    }

    fn explainer<'a>(&'a self, text: &'a InstructionText) -> Explainer<'a> {
        Explainer {
            source: self.source,
            text,
            target: self.ledger.target,
            gives_help: self.ledger.wants_help(),
        }
    }

    /// Reports a fault of the modifiers. One of the operands is returned, since it stands or falls
    /// with the names that are not declared so far.
    fn judge(
        &mut self,
        opcode: Opcode,
        text: &InstructionText,
        operands: &[Operand<'_>],
        remarks: &mut Remarks,
    ) -> Option<Fault> {
        let (mut instruction, mut removed) = (opcode.instruction, Vec::new());
        let mut verdict = self.verify(instruction, operands.iter().copied(), text);
        if verdict.is_err() && matches!(self.ledger.goal, Goal::Legalize(_)) {
            (instruction, removed) = self.drop_hints(instruction, text);
            let kept = (0..operands.len()).filter(|position| !removed.contains(position));
            verdict = self.verify(instruction, kept.map(|position| operands[position]), text);
        }
        let Err(error) = verdict else {
            if opcode.has_uniform_modifiers {
                self.check_uniformity(instruction, text);
            }
            let call = || self.check_call(text);
            let is_checkable_call = text.is_call && !remarks.has_unknown;
            return (remarks.fault.take().map(|fault| *fault))
                .or_else(|| is_checkable_call.then(call)?);
        };
        if self.header.has_short_addresses
            && remarks.undeclared.is_empty()
            && may_be_about_address_size(&error, text)
            || remarks.has_unknown && self.ledger.is_newer_than_spec
        {
            self.ledger.not_covered.push(text.opcode);
            return None;
        }
        let explainer = self.explainer(text);
        let Some(fault) = explainer.operand_error(&error, &removed) else {
            self.ledger
                .add(explainer.modifier_error(instruction, operands, &error));
            return None;
        };
        let fault = match error {
            VerifyError::OperandMismatch { .. } => self.with_declaration(fault, text),
            _ => fault,
        };
        (!remarks.has_unknown).then(|| remarks.fault.take().map_or(fault, |fault| *fault))
    }

    /// Adds where the operand at fault got its type, if it is one name or the address of one.
    fn with_declaration(&self, fault: Fault, text: &InstructionText) -> Fault {
        let operand = text.operands.iter().find(|term| term.span == fault.span);
        let core = operand.map(|term| match term.core {
            Core::Address(parts) if text.parts(parts).len() == 1 => text.parts(parts)[0].core,
            core => core,
        });
        let symbol = match core {
            Some(Core::Name(name)) => self.find(name),
            _ => None,
        };
        // A placeholder has no declaration.
        match symbol
            .map(|symbol| symbol.declared)
            .filter(|span| !span.range().is_empty())
        {
            Some(declared) => fault.with_related(declared, "it is declared here"),
            None => fault,
        }
    }

    #[inline]
    fn verify<'o>(
        &mut self,
        instruction: Instruction,
        operands: impl Iterator<Item = Operand<'o>> + Clone,
        text: &InstructionText,
    ) -> Result<(), VerifyError> {
        if let Goal::Lowest(demands) = &mut self.ledger.goal {
            let targets = instruction.requirement_with(operands)?;
            demands.add_instruction(targets, text.span, self.ledger.origin);
            return Ok(());
        }
        if let Some(mismatch) = &self.ledger.mismatch {
            let verify = |target| instruction.verify_operands_for(operands.clone(), target);
            if mismatch
                .nearest
                .is_some_and(|nearest| verify(nearest).is_ok())
            {
                return Ok(());
            }
            verify(mismatch.version)?;
        }
        instruction
            .verify_operands_for(operands, self.ledger.target)
            .map(drop)
    }

    /// The instruction without its illegal hints, and the positions of the operands that go with them.
    fn drop_hints(
        &mut self,
        instruction: Instruction,
        text: &InstructionText,
    ) -> (Instruction, Vec<usize>) {
        let Ok((legal, hints)) = instruction.legalize_for(self.ledger.target) else {
            return (instruction, Vec::new());
        };
        let (mut removed, mut cuts) = (Vec::new(), Vec::new());
        for hint in hints {
            let word = self.explainer(text).span_of([hint.modifier]);
            self.ledger.add(Fault::warning(word, hint.to_string()));
            cuts.push(word);
            let signatures = instruction.signatures();
            let mut signatures =
                signatures.filter(|list| list.parameters().len() == text.operands.len());
            let operand = hint.modifier.operand();
            let position = operand.and_then(|name| signatures.find_map(|list| list.position(name)));
            removed.extend(position);
            cuts.extend(position.map(|position| text.span_with_comma(position)));
        }
        if let Goal::Legalize(all_cuts) = &mut self.ledger.goal {
            all_cuts.append(&mut cuts);
        }
        (legal, removed)
    }

    fn check_uniformity(&mut self, instruction: Instruction, text: &InstructionText) {
        for (modifier, reason) in instruction.uniform_modifiers() {
            let span = self.explainer(text).span_of([modifier]);
            let mut choices = self.body.choices.iter_mut();
            let Some((first, place)) = choices.find(|(first, _)| first.group() == modifier.group())
            else {
                self.body.choices.push((modifier, Some(span)));
                continue;
            };
            if let Some(place) = place.take_if(|_| first.name() != modifier.name()) {
                let message =
                    format!("{modifier} cannot be in one function with {first}: {reason}");
                let fault = Fault::error(span, message);
                self.ledger
                    .add(fault.with_related(place, "the first choice is here"));
            }
        }
    }
}
