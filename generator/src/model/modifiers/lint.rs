//! Warns of modifiers that no legal instruction can use, and of rules that can never fire.

use rustc_hash::{FxHashMap, FxHashSet};
use tdgen_runtime::format1::modifiers::Condition;
use tdgen_runtime::targets::Requirement;

use super::lowering::RuleDefs;
use super::rules::Origins;
use super::search::{GaveUp, Goal, Search};
use super::{Group, Instruction};
use crate::diagnostic::Diagnostic;
use crate::model::targets::{TargetSet, Targets};
use crate::records::Record;

/// The search's budget. What one instruction leaves goes to the next, so the time is linear in the spec.
const TESTS_TO_START_WITH: usize = 10_000_000;
const TESTS_FOR_EACH_INSTRUCTION: usize = 1_000_000;

/// What some instruction was found to have a use for.
struct Uses<'a> {
    /// A mask of values for each group.
    modifiers: Vec<u64>,
    rules: FxHashSet<Record<'a>>,
}

pub(super) fn run<'a>(
    groups: &[Group<'a>],
    instructions: &[Instruction<'a>],
    origins: &Origins<'a>,
    targets: &Targets<'a>,
    diagnostics: &mut Vec<Diagnostic>,
) {
    let mut search = Search {
        budget: TESTS_TO_START_WITH,
        every_target: targets.everything(),
    };
    let mut uses = Uses {
        modifiers: vec![0; groups.len()],
        rules: FxHashSet::default(),
    };
    let mut sets = FxHashMap::default();
    for gate in instructions.iter().flat_map(|each| each.descriptor.gates) {
        sets.entry(gate.targets)
            .or_insert_with(|| targets.set_of(gate.targets));
    }
    let mut taken = vec![0; groups.len()];
    for (instruction, RuleDefs { rules, gates }) in instructions.iter().zip(&origins.instructions) {
        let slots = || instruction.groups.iter().zip(instruction.descriptor.slots);
        slots().for_each(|(&group, slot)| taken[group] |= slot.values);
        search.budget += TESTS_FOR_EACH_INSTRUCTION;
        let name = instruction.descriptor.name;
        let message = match uses.find(instruction, rules, gates, &sets, &mut search) {
            Ok(true) => continue,
            Ok(false) => format!("the rules leave `{name}` no legal form"),
            Err(GaveUp) => {
                format!("the rules of `{name}` are too involved to check for unused parts")
            }
        };
        diagnostics.push(instruction.record.warning(message));
        // That one warning stands for all of the instruction's modifiers and rules.
        slots().for_each(|(&group, slot)| uses.modifiers[group] |= slot.values);
        uses.rules
            .extend(rules.iter().map(|rule| rule.0).chain(gates.iter().copied()));
    }
    for (position, group) in groups.iter().enumerate() {
        for ((value, def), member) in (1..).zip(&group.members).zip(group.descriptor.members) {
            if taken[position] >> value & 1 == 0 {
                diagnostics.push(def.warning(format!("no instruction takes `.{}`", member.name)));
            } else if uses.modifiers[position] >> value & 1 == 0 {
                diagnostics
                    .push(def.warning(format!("no legal instruction can use `.{}`", member.name)));
            }
        }
    }
    for def in origins.defs.iter().filter(|def| !uses.rules.contains(def)) {
        diagnostics.push(def.warning("this rule can never fire").with_note(
            if def.is_a("NeedsTarget") {
                "every target meets it, or no legal instruction has its modifiers"
            } else {
                "no instruction breaks it, or only those that break an earlier rule"
            },
        ));
    }
}

impl<'a> Uses<'a> {
    /// Adds what `instruction` has a use for, and tells whether it has a legal form.
    fn find(
        &mut self,
        instruction: &Instruction<'a>,
        rules: &[(Record<'a>, Condition<'a>)],
        gate_defs: &[Record<'a>],
        sets: &FxHashMap<Requirement<'a>, TargetSet>,
        search: &mut Search,
    ) -> Result<bool, GaveUp> {
        let (slots, gates) = (instruction.descriptor.slots, instruction.descriptor.gates);
        let mut find = |goals: &[Goal], also: Condition| {
            search.find(slots, &[&[Goal::Holds(also)], goals].concat())
        };
        let mut goals: Vec<Goal> = rules
            .iter()
            .map(|&(_, broken)| Goal::Fails(broken))
            .collect();
        goals.extend(
            gates
                .iter()
                .map(|gate| Goal::Gate(gate.when, &sets[&gate.targets])),
        );
        if find(&goals, Condition::All(&[]))?.is_none() {
            return Ok(false);
        }
        for (slot, &group) in instruction.groups.iter().enumerate() {
            for value in (1..u64::BITS).map(|value| 1 << value) {
                if slots[slot].values & !self.modifiers[group] & value != 0
                    && let Some(domains) = find(&goals, Condition::In(slot as u8, value))?
                {
                    let found = instruction.groups.iter().zip(domains);
                    found.for_each(|(&group, values)| self.modifiers[group] |= values);
                }
            }
        }
        for (earlier, &(def, broken)) in rules.iter().enumerate() {
            if !self.rules.contains(&def) && find(&goals[..earlier], broken)?.is_some() {
                self.rules.insert(def);
            }
        }
        for (gate, &def) in gates.iter().zip(gate_defs) {
            if gate.targets != Requirement::ALWAYS
                && !self.rules.contains(&def)
                && find(&goals[..rules.len()], gate.when)?.is_some()
            {
                self.rules.insert(def);
            }
        }
        Ok(true)
    }
}
