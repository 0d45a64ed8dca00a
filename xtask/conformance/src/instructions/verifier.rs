//! Our verdicts on statements, and those of a spec that is read at run time.

use bumpalo::Bump;
use tdgen::InstructionSet;
use tdgen_runtime::format2::modifiers::{Written, parse_any};
use tdgen_runtime::format2::operands::{named_operand, register_operand, symbol_operand};
use tdgen_runtime::modifiers::{DroppedHints, VerifyError};
use tdgen_runtime::operands::{Operand, Signatures};
use tdgen_runtime::targets::Requirement;

use super::statement::{Statement, Term};
use super::targets::Target;

pub(super) trait Verifier {
    /// The operand for a register, a named register or a symbol.
    fn lookup(&self, term: &Term) -> Option<Operand<'_>>;

    /// With no `operands`, it checks the opcode alone.
    fn check(
        &self,
        opcode: &str,
        operands: Option<&[Operand]>,
        target: Target,
    ) -> Result<(), Refusal>;

    /// The signatures of `opcode`, the opcode that `legalize` makes of it, and what that drops.
    fn legalize(
        &self,
        opcode: &str,
        target: Target,
    ) -> Option<(Signatures<'_>, String, DroppedHints<'_>)>;
}

#[derive(Clone)]
pub(super) struct Refusal {
    pub(super) message: String,
    /// Whether all is well but that the target lacks an operand, which no hint has to do with.
    is_of_operand_target: bool,
}

impl Refusal {
    pub(super) fn new(message: impl ToString) -> Self {
        Self {
            message: message.to_string(),
            is_of_operand_target: false,
        }
    }
}

impl From<VerifyError<'_>> for Refusal {
    fn from(error: VerifyError) -> Self {
        Self {
            message: error.to_string(),
            is_of_operand_target: matches!(error, VerifyError::OperandUnavailable { .. }),
        }
    }
}

impl dyn Verifier + '_ {
    pub(super) fn verdict(&self, statement: &Statement) -> Result<(), Refusal> {
        let arena = Bump::new();
        let operands = self.operands(&statement.operands, &arena)?;
        self.check(&statement.opcode, Some(operands), statement.target)
    }

    /// What a compiler would emit after `legalize` dropped hints from a statement with fitting operands.
    pub(super) fn legalized(&self, statement: &Statement) -> Option<Statement> {
        let (mut signatures, opcode, dropped) =
            self.legalize(&statement.opcode, statement.target)?;
        if dropped.is_empty() {
            return None;
        }
        let arena = Bump::new();
        let operands = self.operands(&statement.operands, &arena).ok()?;
        let signature = signatures.find(|signature| {
            let mut pairs = signature.parameters().zip(operands);
            signature.parameters().len() == operands.len()
                && pairs.all(|(parameter, operand)| parameter.kind().accepts(operand))
        })?;
        let removed = dropped.filter_map(|hint| signature.position(hint.modifier.operand()?));
        let removed: Vec<usize> = removed.collect();
        let kept = statement.operands.iter().enumerate();
        let kept = kept.filter(|(position, _)| !removed.contains(position));
        let result = Statement {
            target: statement.target,
            opcode,
            operands: kept.map(|(_, operand)| operand.clone()).collect(),
        };
        let lacks_operand = self
            .verdict(&result)
            .is_err_and(|why| why.is_of_operand_target);
        (!lacks_operand).then_some(result)
    }

    fn operands<'o>(
        &'o self,
        terms: &'o [Term],
        arena: &'o Bump,
    ) -> Result<&'o [Operand<'o>], Refusal> {
        let operands = terms.iter().map(|term| self.operand(term, arena));
        Ok(arena.alloc_slice_copy(&operands.collect::<Result<Vec<_>, _>>()?))
    }

    fn operand<'o>(&'o self, term: &'o Term, arena: &'o Bump) -> Result<Operand<'o>, Refusal> {
        let parts = self.operands(term.parts(), arena)?;
        Ok(match term {
            Term::Register(name) | Term::Named(name) | Term::Symbol(name) => (self.lookup(term))
                .ok_or_else(|| Refusal::new(format!("the spec does not declare `{name}`")))?,
            Term::Integer(value) => Operand::integer(*value),
            Term::Float(width) => Operand::float(*width),
            Term::Sink => Operand::SINK,
            Term::Vector(_) => Operand::vector(parts),
            Term::List(_) => Operand::list(parts),
            Term::Address(terms) => match terms[..] {
                [Term::Prefixed(..) | Term::Suffixed(..) | Term::Address(_)] => {
                    Operand::address(parts)
                }
                [_] => parts[0].in_brackets(),
                _ => Operand::address(parts),
            },
            Term::Pair(_) => Operand::pair(arena.alloc([parts[0], parts[1]])),
            Term::Displaced(_, offset) => parts[0].with_offset(*offset),
            Term::Prefixed(prefix, _) => parts[0].with_prefix(*prefix),
            Term::Suffixed(_, suffix) => parts[0].with_suffix(suffix),
        })
    }
}

/// The descriptors of a spec, run through the same runtime as its generated code.
pub(super) struct Interpreted<'s, 'a>(pub(super) &'s InstructionSet<'a>);

impl<'a> Interpreted<'_, 'a> {
    /// The position of the opcode's form too.
    pub(super) fn parse(&self, opcode: &str) -> Option<(usize, Written<'a>)> {
        parse_any(&self.0.forms, opcode).ok()
    }

    /// Whether `terms` fit a signature, even if the modifiers break a rule.
    pub(super) fn fits(&self, written: &Written, terms: &[Term]) -> bool {
        let arena = Bump::new();
        <dyn Verifier>::operands(self, terms, &arena)
            .is_ok_and(|operands| written.signature_of(operands.iter().copied()).is_ok())
    }

    /// What a statement needs of the target, unless it is legal on none.
    pub(super) fn needs(&self, opcode: &str, terms: &[Term]) -> Option<Vec<Requirement<'a>>> {
        let (arena, (_, written)) = (Bump::new(), self.parse(opcode)?);
        let operands = <dyn Verifier>::operands(self, terms, &arena).ok()?;
        let mut needs: Vec<Requirement> = written.needs().collect();
        (written.operand_needs(operands.iter().copied(), &mut |need| needs.push(need))).ok()?;
        needs.dedup();
        Some(needs)
    }
}

impl Verifier for Interpreted<'_, '_> {
    fn lookup(&self, term: &Term) -> Option<Operand<'_>> {
        let set = self.0;
        match term {
            Term::Register(ty) => {
                (set.register_types.iter().find(|each| each.name == ty)).map(register_operand)
            }
            Term::Named(name) => {
                (set.named_registers.iter().find(|each| each.name == name)).map(named_operand)
            }
            Term::Symbol(kind) => {
                (set.symbol_kinds.iter().find(|each| each.name == kind)).map(symbol_operand)
            }
            _ => None,
        }
    }

    fn check(
        &self,
        opcode: &str,
        operands: Option<&[Operand]>,
        target: Target,
    ) -> Result<(), Refusal> {
        let (_, written) = parse_any(&self.0.forms, opcode).map_err(Refusal::new)?;
        match operands {
            Some(operands) => drop(
                written
                    .verify_operands(operands.iter().copied(), Some(target.generated().into()))?,
            ),
            None => written.verify(Some(target.generated().into()))?,
        }
        Ok(())
    }

    fn legalize(
        &self,
        opcode: &str,
        target: Target,
    ) -> Option<(Signatures<'_>, String, DroppedHints<'_>)> {
        let (_, written) = self.parse(opcode)?;
        let (legal, dropped) = written.legalize(Some(target.generated().into())).ok()?;
        Some((written.signatures(), legal.to_string(), dropped))
    }
}
