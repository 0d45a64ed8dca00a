//! Warns of modifiers that no legal instruction can use, and of rules that can never fire.

use bumpalo::Bump;
use rustc_hash::{FxHashMap, FxHashSet};
use tdgen_runtime::format2::modifiers::{Condition, MAX_SLOTS};
use tdgen_runtime::targets::Requirement;

use super::conditions::{ALWAYS, values};
use super::lowering::RuleDefs;
use super::operand_lint::OperandUses;
use super::rules::Origins;
use super::search::{GaveUp, Goal, Search};
use super::{Group, Instruction};
use crate::diagnostic::Diagnostic;
use crate::model::Budget;
use crate::model::targets::Targets;
use crate::records::Record;

/// The search's budget. What one instruction leaves goes to the next, so the time is linear in the spec.
const TESTS_TO_START_WITH: usize = 10_000_000;
const TESTS_FOR_EACH_INSTRUCTION: usize = 1_000_000;
const MOST_TESTS: usize = 100_000_000;

/// What some instruction was found to have a use for.
struct Uses<'a> {
    modifiers: Marks,
    rules: FxHashSet<Record<'a>>,
}

/// A set of values for each group.
struct Marks(Vec<Vec<u64>>);

impl Marks {
    fn new(groups: &[Group]) -> Self {
        Self(
            groups
                .iter()
                .map(|group| vec![0; group.members.len() / 64 + 1])
                .collect(),
        )
    }

    fn has(&self, group: usize, value: usize) -> bool {
        self.0[group][value / 64] >> (value % 64) & 1 == 1
    }

    fn add(&mut self, group: usize, words: impl Iterator<Item = u64>) {
        self.0[group]
            .iter_mut()
            .zip(words)
            .for_each(|(marks, word)| *marks |= word);
    }

    fn add_all_of(&mut self, instruction: &Instruction) {
        for (&group, slot) in instruction.bases.iter().zip(instruction.descriptor.slots) {
            self.add(group, (0..).map(|index| slot.values.word(index)));
        }
    }
}

pub(super) fn run<'a>(
    groups: &[Group<'a>],
    instructions: &mut [Instruction<'a>],
    origins: &Origins<'a>,
    targets: &Targets<'a>,
    arena: &'a Bump,
    budget: &Budget,
    diagnostics: &mut Vec<Diagnostic>,
) -> Result<(), Diagnostic> {
    let mut search = Search {
        budget: TESTS_TO_START_WITH,
        tests: 0,
        every_target: targets.everything(),
    };
    let mut uses = Uses {
        modifiers: Marks::new(groups),
        rules: FxHashSet::default(),
    };
    let mut sets = FxHashMap::default();
    let with_own_rules = instructions.iter().filter(|each| each.rules_of.is_none());
    for gate in with_own_rules.flat_map(|each| each.descriptor.gates) {
        sets.entry(gate.targets)
            .or_insert_with(|| targets.set_of(gate.targets));
    }
    let (mut taken, mut operands) = (Marks::new(groups), OperandUses::default());
    for (instruction, defs) in instructions.iter_mut().zip(&origins.instructions) {
        let RuleDefs { rules, gates } = &**defs;
        budget.spend(instruction.record, std::mem::take(&mut search.tests))?;
        if instruction.rules_of.is_some() && !instruction.is_form() {
            continue;
        }
        taken.add_all_of(instruction);
        search.budget = MOST_TESTS.min(search.budget + TESTS_FOR_EACH_INSTRUCTION);
        let broken = rules.iter().map(|&(_, broken)| Goal::Fails(broken));
        let gated = instruction
            .descriptor
            .gates
            .iter()
            .map(|gate| Goal::Gate(gate.when, &sets[&gate.targets]));
        let legal: Vec<Goal> = broken.chain(gated).collect();
        let name = if instruction.is_form() {
            instruction.record.name()
        } else {
            instruction.descriptor.name
        };
        let message = match uses.find(instruction, defs, &legal, &mut search, arena) {
            Ok(Some(example)) => {
                if instruction.is_form() {
                    search.budget += TESTS_FOR_EACH_INSTRUCTION;
                    operands.check(instruction, &legal, &mut search, arena, diagnostics);
                }
                instruction.example = Some(example);
                continue;
            }
            Ok(None) => format!("the rules leave `{name}` no legal form"),
            Err(GaveUp) => {
                format!("the rules of `{name}` are too involved to check for unused parts")
            }
        };
        diagnostics.push(instruction.record.warning(message));
        // That one warning stands for all of the instruction's modifiers and rules.
        uses.modifiers.add_all_of(instruction);
        uses.rules
            .extend(rules.iter().map(|rule| rule.0).chain(gates.iter().copied()));
    }
    diagnostics.extend(operands.unused());
    for (position, group) in groups.iter().enumerate() {
        for ((value, def), member) in (1..).zip(&group.members).zip(group.descriptor.members) {
            if !taken.has(position, value) {
                diagnostics.push(def.warning(format!("no instruction takes `.{}`", member.name)));
            } else if !uses.modifiers.has(position, value) {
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
    Ok(())
}

impl<'a> Uses<'a> {
    /// Adds what `instruction` has a use for, and gives legal modifiers if it has any.
    /// Those meet `goals`, which has one for each rule and then one for each gate.
    fn find(
        &mut self,
        instruction: &Instruction<'a>,
        RuleDefs {
            rules,
            gates: gate_defs,
        }: &RuleDefs<'a>,
        goals: &[Goal],
        search: &mut Search,
        arena: &Bump,
    ) -> Result<Option<[u16; MAX_SLOTS]>, GaveUp> {
        let (slots, gates) = (instruction.descriptor.slots, instruction.descriptor.gates);
        let mut find = |goals: &[Goal], also: Condition| {
            search.find(slots, &[&[Goal::Holds(also)], goals].concat())
        };
        let Some(legal) = find(goals, ALWAYS)? else {
            return Ok(None);
        };
        for (slot, &group) in instruction.bases.iter().enumerate() {
            for value in slots[slot].values.iter().filter(|&value| value != 0) {
                if !self.modifiers.has(group, value.into())
                    && let Some(domains) =
                        find(goals, Condition::In(slot as u8, values([value], arena)))?
                {
                    for (slot, &group) in instruction.bases.iter().enumerate() {
                        self.modifiers.add(group, domains.words_of(slot));
                    }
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
        Ok(Some(legal.example(&instruction.descriptor).values))
    }
}
