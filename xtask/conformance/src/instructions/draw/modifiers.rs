//! Draws modifiers that break no rule of a form.
//!
//! A uniform draw is nearly always wrong in several ways at once, so this searches: it fills the slots
//! in a random order, and backs out of a choice as soon as a rule is sure to fail.

use fastrand::Rng;
use tdgen_runtime::format2::modifiers::{Condition, Instruction, Rule, Written};

/// An early choice can doom a search without showing it. Starting again is quicker than finding out.
const STEPS_IN_A_SEARCH: usize = 1_500;
const SEARCHES: usize = 40;
/// A mask of slots.
const ALL_FILLED: u32 = u32::MAX;

pub(super) fn legal<'a>(form: &'a Instruction<'a>, rng: &mut Rng) -> Option<Written<'a>> {
    (0..SEARCHES).find_map(|_| {
        let mut order: Vec<usize> = (0..form.slots.len()).collect();
        rng.shuffle(&mut order);
        let mut search = Search {
            written: Written::new(form),
            steps: STEPS_IN_A_SEARCH,
            density: 0.1 + rng.f32() * 0.7,
            rng,
        };
        search.fill(&order, 0).then_some(search.written)
    })
}

pub(super) fn holds(written: &Written, condition: &Condition) -> bool {
    truth(written, ALL_FILLED, condition) == Some(true)
}

struct Search<'r, 'a> {
    written: Written<'a>,
    steps: usize,
    /// The chance that an optional slot tries its modifiers before it tries to stay empty.
    density: f32,
    rng: &'r mut Rng,
}

impl Search<'_, '_> {
    fn fill(&mut self, order: &[usize], filled: u32) -> bool {
        let Some((&slot, rest)) = order.split_first() else {
            return true;
        };
        let (form, filled) = (self.written.instruction, filled | 1 << slot);
        let mut values: Vec<u16> = form.slots[slot].values.iter().collect();
        self.rng.shuffle(&mut values);
        let prefers_empty = self.rng.f32() > self.density;
        values.sort_by_key(|&value| (value == 0) != prefers_empty);
        values.into_iter().any(|value| {
            self.written.values[slot] = value;
            self.steps = self.steps.saturating_sub(1);
            self.steps > 0
                && !form
                    .rules
                    .iter()
                    .any(|rule| is_broken(&self.written, filled, rule))
                && self.fill(rest, filled)
        })
    }
}

fn is_broken(written: &Written, filled: u32, rule: &Rule) -> bool {
    let is = |condition, wanted| truth(written, filled, condition) == Some(wanted);
    match rule {
        Rule::Excludes { first, second, .. } => is(first, true) && is(second, true),
        Rule::Needs { when, needed, .. } => is(when, true) && is(needed, false),
        Rule::Table { columns, rows, .. } => !rows.iter().any(|row| {
            columns.iter().enumerate().all(|(column, &slot)| {
                let value = usize::from(written.values[usize::from(slot)]);
                let mask = row.get(value / 64 * columns.len() + column);
                filled >> slot & 1 == 0 || mask.is_some_and(|mask| mask >> (value % 64) & 1 == 1)
            })
        }),
    }
}

/// `None` if it depends on a slot that is not `filled`.
fn truth(written: &Written, filled: u32, condition: &Condition) -> Option<bool> {
    let (parts, decisive) = match *condition {
        Condition::In(slot, values) => {
            let value = written.values[usize::from(slot)];
            return (filled >> slot & 1 == 1).then(|| values.contains(value));
        }
        Condition::All(parts) => (parts, false),
        Condition::Any(parts) => (parts, true),
    };
    let mut outcome = Some(!decisive);
    for part in parts {
        match truth(written, filled, part) {
            Some(value) if value == decisive => return Some(decisive),
            Some(_) => {}
            None => outcome = None,
        }
    }
    outcome
}
