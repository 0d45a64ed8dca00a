//! Looks for a form of an instruction that meets some conditions.
//!
//! This is satisfiability, so the search has a budget. It narrows each slot's set of values, and turns
//! first to the conditions that have failed most often, which settles real specs in a few steps.

use tdgen_runtime::format1::modifiers::{Condition, MAX_SLOTS, Slot};

use crate::model::targets::TargetSet;

/// For each slot, the values that are still possible.
pub(super) type Domains = [u64; MAX_SLOTS];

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
    pub(super) every_target: TargetSet,
}

#[derive(Clone, Copy)]
enum Outcome {
    Known(bool),
    /// It depends on `count` tests, of which this is the first.
    Open {
        slot: u8,
        values: u64,
        count: usize,
    },
}

enum Step {
    Met,
    Failed,
    Split(u8, u64),
}

impl Search {
    /// Domains in which every choice of values meets `goals`, if there are any.
    pub(super) fn find(
        &mut self,
        slots: &[Slot],
        goals: &[Goal],
    ) -> Result<Option<Domains>, GaveUp> {
        let mut stack = vec![std::array::from_fn(|at| {
            slots.get(at).map_or(1, |slot| slot.values)
        })];
        let mut failures = vec![1; goals.len()];
        while let Some(domains) = stack.pop() {
            if self.budget == 0 {
                return Err(GaveUp);
            }
            match self.step(&domains, goals, &mut failures) {
                Step::Met => return Ok(Some(domains)),
                Step::Failed => {}
                Step::Split(slot, values) => {
                    // The half in which the group may be absent breaks fewer rules, so it is popped first.
                    let without_absence = if values & 1 == 1 { !values } else { values };
                    for half in [without_absence, !without_absence] {
                        let mut narrowed = domains;
                        narrowed[usize::from(slot)] &= half;
                        stack.push(narrowed);
                    }
                }
            }
        }
        Ok(None)
    }

    fn step(&mut self, domains: &Domains, goals: &[Goal], failures: &mut [usize]) -> Step {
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
                    self.budget = self.budget.saturating_sub(targets.word_count());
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

    fn evaluate(&mut self, condition: &Condition, domains: &Domains) -> Outcome {
        self.budget = self.budget.saturating_sub(1);
        let (parts, decisive) = match *condition {
            Condition::In(slot, values) => {
                return match domains[usize::from(slot)] {
                    domain if domain & values == 0 => Outcome::Known(false),
                    domain if domain & !values == 0 => Outcome::Known(true),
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
