//! Reads what nodes need of the target.

use bumpalo::Bump;
use rustc_hash::FxHashMap;
use tdgen_runtime::format2::nodes::Needs;
use tdgen_runtime::targets::Requirement;

use crate::diagnostic::Diagnostic;
use crate::model::Budget;
use crate::model::targets::Targets;
use crate::records::{Record, Records};

const STEPS_PER_NEED: usize = 100;

/// For each opcode, the targets that have it and the reasons.
pub(super) struct NeedsByOpcode<'a>(FxHashMap<&'a str, (Requirement<'a>, Vec<&'a str>)>);

impl<'a> NeedsByOpcode<'a> {
    pub(super) fn read(
        records: &'a Records,
        targets: &Targets<'a>,
        budget: &Budget,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Self {
        let mut needs = Self(FxHashMap::default());
        for def in records.defs_with("NodesNeedTarget", "NeedyNodes") {
            diagnostics.extend(needs.add(def, targets, budget).err());
        }
        needs
    }

    fn add(
        &mut self,
        def: Record<'a>,
        targets: &Targets<'a>,
        budget: &Budget,
    ) -> Result<(), Diagnostic> {
        let added = targets.requirement(def.get("Targets")?, def)?;
        let reason: &str = def.get("Reason")?;
        for node in def.get::<Vec<Record>>("NeedyNodes")? {
            let (requirement, reasons) =
                (self.0.entry(node.get("Opcode")?)).or_insert((added, Vec::new()));
            budget.spend(
                def,
                targets.possible_words().len() + reasons.len() + STEPS_PER_NEED,
            )?;
            *requirement = (targets.all_of([*requirement, added])).map_err(|why| why.at(def))?;
            budget.keep_syntax(def, requirement.to_string().len() + reason.len())?;
            if !reason.is_empty() && !reasons.contains(&reason) {
                reasons.push(reason);
            }
        }
        Ok(())
    }

    /// For the nodes of one namespace.
    pub(super) fn table(&self, opcodes: &[&str], arena: &'a Bump) -> Needs<'a> {
        let needs = opcodes.iter().enumerate().filter_map(|(node, opcode)| {
            let (requirement, reasons) = self.0.get(opcode)?;
            Some((node, *requirement, &*arena.alloc_str(&reasons.join("; "))))
        });
        Needs(arena.alloc_slice_copy(&Vec::from_iter(needs)))
    }
}
