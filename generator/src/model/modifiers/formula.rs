//! Reads conditions on modifiers, and lowers them for one instruction.

use std::rc::Rc;

use bumpalo::Bump;
use rustc_hash::FxHashMap;
use tdgen_runtime::format1::modifiers::Condition;

use super::groups::{Groups, Subset};
use super::{Instruction, text};
use crate::diagnostic::Diagnostic;
use crate::model::targets::{Connective, fold_condition};
use crate::records::Record;

/// With these bounds, every walk of a formula can be plain recursion that follows shared parts twice.
const MAX_SIZE: usize = 4096;
const MAX_DEPTH: usize = 32;

/// A condition on the modifiers of any instruction.
pub(super) struct Formula<'a> {
    pub(super) record: Record<'a>,
    pub(super) form: Form<'a>,
    /// The words that the spec gives it.
    pub(super) called: Option<&'a str>,
    size: usize,
    depth: usize,
}

pub(super) enum Form<'a> {
    Leaf(Subset),
    Joined(Connective, Vec<Rc<Formula<'a>>>),
}

/// Reads formulas, each def once.
pub(super) struct Reader<'r, 'a> {
    groups: &'r Groups<'a>,
    arena: &'a Bump,
    known: FxHashMap<Record<'a>, Rc<Formula<'a>>>,
}

impl<'r, 'a> Reader<'r, 'a> {
    pub(super) fn new(groups: &'r Groups<'a>, arena: &'a Bump) -> Self {
        Self {
            groups,
            arena,
            known: FxHashMap::default(),
        }
    }

    /// Errors are located at `rule`.
    pub(super) fn read(
        &mut self,
        condition: Record<'a>,
        rule: Record<'a>,
    ) -> Result<Rc<Formula<'a>>, Diagnostic> {
        fold_condition(
            condition,
            &mut self.known,
            |record, connective, operands| {
                let size = 1 + operands.iter().map(|operand| operand.size).sum::<usize>();
                let depth = 1 + operands
                    .iter()
                    .map(|operand| operand.depth)
                    .max()
                    .unwrap_or(0);
                if size > MAX_SIZE {
                    let message =
                        format!("a condition has more than {MAX_SIZE} parts when written out");
                    return Err(rule.error(message));
                }
                if depth > MAX_DEPTH {
                    return Err(
                        rule.error(format!("a condition is nested more than {MAX_DEPTH} deep"))
                    );
                }
                let form = match (connective, self.groups.subset(record)) {
                    (_, Some(subset)) => Form::Leaf(subset),
                    (Some(connective), None) => {
                        Form::Joined(connective, operands.iter().copied().cloned().collect())
                    }
                    (None, None) => {
                        let what = if record.is_anonymous() {
                            "a part of this rule".to_owned()
                        } else {
                            format!("`{}`", record.name())
                        };
                        let error = rule.error(format!("{what} is not a condition on modifiers"));
                        let help = "a condition on targets is the second argument of `NeedsTarget`";
                        return Err(error.with_help(help));
                    }
                };
                let called = record
                    .is_a("Called")
                    .then(|| text(record, "Description", self.arena));
                let called = called.transpose()?.filter(|called| !called.is_empty());
                Ok(Rc::new(Formula {
                    record,
                    form,
                    called,
                    size,
                    depth,
                }))
            },
        )
    }
}

impl<'a> Formula<'a> {
    /// Whether `test` holds of some modifier or group in the formula.
    pub(super) fn mentions(&self, test: &impl Fn(Subset) -> bool) -> bool {
        match &self.form {
            Form::Leaf(subset) => test(*subset),
            Form::Joined(_, parts) => parts.iter().any(|part| part.mentions(test)),
        }
    }

    /// Whether `instruction` has something that the formula mentions, if it mentions anything.
    pub(super) fn concerns(&self, instruction: &Instruction) -> bool {
        self.mentions(&|subset| instruction.taken(subset).is_some()) || !self.mentions(&|_| true)
    }

    /// A def that the formula names and that concerns none of `instructions`.
    ///
    /// A named condition counts as a whole, so that instructions with different parts can share it.
    pub(super) fn stray(&self, instructions: &[&Instruction]) -> Option<Record<'a>> {
        match &self.form {
            Form::Joined(_, parts) if self.record.is_anonymous() => {
                parts.iter().find_map(|part| part.stray(instructions))
            }
            _ if instructions
                .iter()
                .any(|instruction| self.concerns(instruction)) =>
            {
                None
            }
            _ => Some(self.record),
        }
    }

    /// The test of whether the formula is `wanted`, for the modifiers that `instruction` takes.
    pub(super) fn lower(
        &self,
        wanted: bool,
        instruction: &Instruction,
        arena: &'a Bump,
    ) -> Condition<'a> {
        match &self.form {
            Form::Leaf(subset) => match instruction.taken(*subset) {
                Some((slot, values)) if wanted => test(slot, values),
                Some((slot, values)) => test(
                    slot,
                    instruction.descriptor.slots[usize::from(slot)].values & !values,
                ),
                None if wanted => NEVER,
                None => ALWAYS,
            },
            Form::Joined(connective, parts) => {
                let wanted = wanted != (*connective == Connective::Not);
                let parts = parts
                    .iter()
                    .map(|part| part.lower(wanted, instruction, arena));
                join(wanted == (*connective == Connective::All), parts, arena)
            }
        }
    }
}

const ALWAYS: Condition = Condition::All(&[]);
const NEVER: Condition = Condition::Any(&[]);

pub(super) fn test<'a>(slot: u8, values: u64) -> Condition<'a> {
    if values == 0 {
        NEVER
    } else {
        Condition::In(slot, values)
    }
}

/// All of `parts`, or any of them. Constants are folded, and tests of one slot become one test.
pub(super) fn join<'a>(
    is_all: bool,
    parts: impl IntoIterator<Item = Condition<'a>>,
    arena: &'a Bump,
) -> Condition<'a> {
    let mut tests = indexmap::IndexMap::<u8, u64>::new();
    let mut others = Vec::new();
    for part in parts {
        let flattened = match (&part, is_all) {
            (Condition::All(inner), true) | (Condition::Any(inner), false) => *inner,
            (Condition::All([]) | Condition::Any([]), _) => return part,
            _ => std::slice::from_ref(&part),
        };
        for &part in flattened {
            if let Condition::In(slot, values) = part {
                let merged = tests.entry(slot).or_insert(values);
                *merged = if is_all {
                    *merged & values
                } else {
                    *merged | values
                };
            } else {
                others.push(part);
            }
        }
    }
    if tests.values().any(|&values| values == 0) {
        return NEVER;
    }
    let tests = tests
        .into_iter()
        .map(|(slot, values)| Condition::In(slot, values));
    match tests.chain(others).collect::<Vec<_>>()[..] {
        [only] => only,
        ref parts if is_all => Condition::All(arena.alloc_slice_copy(parts)),
        ref parts => Condition::Any(arena.alloc_slice_copy(parts)),
    }
}
