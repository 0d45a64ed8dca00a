//! Lends the instructions of a spec to the conformance suite, which draws statements from them.
//!
//! It is no part of the public API.

use tdgen_runtime::format2::modifiers::Instruction;
use tdgen_runtime::format2::operands::{NamedRegister, Sort};

use crate::model::targets::Part;
use crate::records::Records;
use crate::{Config, Diagnostics};

#[doc(hidden)]
pub struct InstructionSet<'a> {
    /// Sorted by name.
    pub forms: Vec<&'a Instruction<'a>>,
    /// The name of each one's def.
    pub form_names: Vec<&'a str>,
    pub register_types: &'a [Sort<'a>],
    pub symbol_kinds: &'a [Sort<'a>],
    pub named_registers: &'a [NamedRegister<'a>],
    /// In the order that requirements count them in.
    pub processors: Vec<&'a str>,
    pub versions: Vec<&'a str>,
}

impl Config {
    #[doc(hidden)]
    pub fn with_instruction_set<T>(
        &self,
        records: &Records,
        consume: impl FnOnce(&InstructionSet<'_>) -> T,
    ) -> Result<T, Diagnostics> {
        self.with_model(records, |model, _| {
            fn names<'a>(parts: &[Part<'a>]) -> Vec<&'a str> {
                parts.iter().map(|part| part.name).collect()
            }
            let (instructions, sorts) = (&model.modifiers.instructions, &model.modifiers.sorts);
            consume(&InstructionSet {
                forms: model.modifiers.forms(),
                form_names: instructions.iter().map(|each| each.record.name()).collect(),
                register_types: sorts.register_types.0,
                symbol_kinds: sorts.symbol_kinds.0,
                named_registers: sorts.named_registers.0,
                processors: names(&model.targets.processors),
                versions: names(&model.targets.versions),
            })
        })
    }
}
