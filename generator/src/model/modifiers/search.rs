//! Looks for a form of an instruction that meets some conditions.
//!
//! This is satisfiability, so the search has a budget. It narrows each slot's set of values, and turns
//! first to the conditions that have failed most often, which settles real specs in a few steps.

use tdgen_runtime::format2::modifiers::{Condition, Instruction, Slot, Values, Written};

use crate::model::targets::TargetSet;

/// For each slot, the values that are still possible.
#[derive(Clone)]
pub(super) struct Domains {
    slot_count: usize,
    /// The lowest word of every slot, then the next word of every slot, and so on.
    words: Vec<u64>,
}

impl Domains {
    fn new(slots: &[Slot]) -> Self {
        let planes = 0..slots
            .iter()
            .map(|slot| slot.values.word_count())
            .max()
            .unwrap_or(0);
        let words = planes.flat_map(|index| slots.iter().map(move |slot| slot.values.word(index)));
        Self {
            slot_count: slots.len(),
            words: words.collect(),
        }
    }

    pub(super) fn words_of(&self, slot: usize) -> impl Iterator<Item = u64> {
        self.words[slot..].iter().step_by(self.slot_count).copied()
    }

    /// The instruction with the first value of each slot.
    pub(super) fn example<'a>(&self, instruction: &'a Instruction<'a>) -> Written<'a> {
        let mut written = Written::new(instruction);
        for slot in 0..self.slot_count {
            let words: Vec<u64> = self.words_of(slot).collect();
            written.values[slot] = Values::Large(&words).iter().next().unwrap_or(0);
        }
        written
    }

    /// Whether `slot` can be in `values`, and whether it can be outside them.
    fn sides(&self, slot: u8, values: Values) -> (bool, bool) {
        let (mut inside, mut outside) = (0, 0);
        let (mut at, mut index) = (usize::from(slot), 0);
        while at < self.words.len() {
            let word = values.word(index);
            inside |= self.words[at] & word;
            outside |= self.words[at] & !word;
            (at, index) = (at + self.slot_count, index + 1);
        }
        (inside != 0, outside != 0)
    }

    fn narrowed(&self, slot: u8, values: Values, is_inside: bool) -> Self {
        let mut narrowed = self.clone();
        let words = narrowed.words[usize::from(slot)..]
            .iter_mut()
            .step_by(self.slot_count);
        for (index, word) in words.enumerate() {
            *word &= if is_inside {
                values.word(index)
            } else {
                !values.word(index)
            };
        }
        narrowed
    }
}

/// A condition that must have a certain outcome.
#[derive(Clone, Copy)]
pub(super) enum Goal<'r> {
    Holds(Condition<'r>),
    Fails(Condition<'r>),
    /// It fails, or the target is one of these. One target must do for all such goals.
    Gate(Condition<'r>, &'r TargetSet),
}

/// The budget ran out before there was an answer.
pub(super) struct GaveUp;

pub(super) struct Search {
    /// How many more tests of a slot may be made.
    pub(super) budget: usize,
    /// How many were made.
    pub(super) tests: usize,
    pub(super) every_target: TargetSet,
}

#[derive(Clone, Copy)]
enum Outcome<'r> {
    Known(bool),
    /// It depends on `count` tests, of which this is the first.
    Open {
        slot: u8,
        values: Values<'r>,
        count: usize,
    },
}

enum Step<'r> {
    Met,
    Failed,
    Split(u8, Values<'r>),
}

impl Search {
    /// Domains in which every choice of values meets `goals`, if there are any.
    pub(super) fn find(
        &mut self,
        slots: &[Slot],
        goals: &[Goal],
    ) -> Result<Option<Domains>, GaveUp> {
        let mut stack = vec![Domains::new(slots)];
        let mut failures = vec![1; goals.len()];
        self.spend(goals.len());
        while let Some(domains) = stack.pop() {
            if self.budget == 0 {
                return Err(GaveUp);
            }
            match self.step(&domains, goals, &mut failures) {
                Step::Met => return Ok(Some(domains)),
                Step::Failed => {}
                Step::Split(slot, values) => {
                    // The half in which the group may be absent breaks fewer rules, so it is popped first.
                    let may_be_absent = values.contains(0);
                    for is_inside in [!may_be_absent, may_be_absent] {
                        stack.push(domains.narrowed(slot, values, is_inside));
                    }
                }
            }
        }
        Ok(None)
    }

    fn spend(&mut self, tests: usize) {
        self.budget = self.budget.saturating_sub(tests);
        self.tests += tests;
    }

    fn step<'r>(
        &mut self,
        domains: &Domains,
        goals: &[Goal<'r>],
        failures: &mut [usize],
    ) -> Step<'r> {
        let mut targets: Option<TargetSet> = None;
        let (mut step, mut best_score) = (Step::Met, 0.0);
        for (goal, failures) in goals.iter().zip(failures) {
            let (Goal::Holds(condition) | Goal::Fails(condition) | Goal::Gate(condition, _)) = goal;
            let is_failed = match (self.evaluate(condition, domains), goal) {
                (
                    Outcome::Open {
                        slot,
                        values,
                        count,
                    },
                    _,
                ) => {
                    let score = *failures as f64 / count as f64;
                    if score > best_score {
                        (step, best_score) = (Step::Split(slot, values), score);
                    }
                    false
                }
                (Outcome::Known(true), Goal::Gate(_, allowed)) => {
                    let targets = targets.get_or_insert_with(|| self.every_target.clone());
                    targets.intersect(allowed);
                    self.spend(targets.word_count());
                    targets.is_empty()
                }
                (Outcome::Known(holds), goal) => holds != matches!(goal, Goal::Holds(_)),
            };
            if is_failed {
                *failures += 1;
                return Step::Failed;
            }
        }
        step
    }

    fn evaluate<'r>(&mut self, condition: &Condition<'r>, domains: &Domains) -> Outcome<'r> {
        self.spend(1);
        let (parts, decisive) = match *condition {
            Condition::In(slot, values) => {
                return match domains.sides(slot, values) {
                    (false, _) => Outcome::Known(false),
                    (_, false) => Outcome::Known(true),
                    _ => Outcome::Open {
                        slot,
                        values,
                        count: 1,
                    },
                };
            }
            Condition::All(parts) => (parts, false),
            Condition::Any(parts) => (parts, true),
        };
        let mut outcome = Outcome::Known(!decisive);
        for part in parts {
            match (self.evaluate(part, domains), &mut outcome) {
                (Outcome::Known(known), _) if known == decisive => return Outcome::Known(known),
                (Outcome::Known(_), _) => {}
                (Outcome::Open { count: more, .. }, Outcome::Open { count, .. }) => *count += more,
                (open, Outcome::Known(_)) => outcome = open,
            }
        }
        outcome
    }
}
