//! The verdicts of the crate `tdgen-nvptx`, through its public API.

use tdgen_nvptx::modifiers::Instruction;
use tdgen_nvptx::operands::{NamedRegister, RegisterType, SymbolKind};
use tdgen_runtime::modifiers::DroppedHints;
use tdgen_runtime::operands::{Operand, Signatures};

use super::statement::Term;
use super::targets::Target;
use super::verifier::{Refusal, Verifier};

pub(super) struct Compiled;

impl Verifier for Compiled {
    fn lookup(&self, term: &Term) -> Option<Operand<'_>> {
        match term {
            Term::Register(ty) => RegisterType::from_name(ty).map(Operand::from),
            Term::Named(name) => NamedRegister::from_name(name).map(Operand::from),
            Term::Symbol(kind) => SymbolKind::from_name(kind).map(Operand::from),
            _ => None,
        }
    }

    fn check(
        &self,
        opcode: &str,
        operands: Option<&[Operand]>,
        target: Target,
    ) -> Result<(), Refusal> {
        let instruction: Instruction = opcode.parse().map_err(Refusal::new)?;
        let target = target.generated();
        match operands {
            Some(operands) => {
                instruction.verify_operands_for(operands.iter().copied(), target)?;
            }
            None => instruction.verify_for(target)?,
        }
        Ok(())
    }

    fn legalize(
        &self,
        opcode: &str,
        target: Target,
    ) -> Option<(Signatures<'_>, String, DroppedHints<'_>)> {
        let instruction: Instruction = opcode.parse().ok()?;
        let (legal, dropped) = instruction.legalize_for(target.generated()).ok()?;
        Some((instruction.signatures(), legal.to_string(), dropped))
    }
}
