//! Reads conditions on modifiers, and lowers them for one instruction.

use std::cell::RefCell;
use std::rc::Rc;

use bumpalo::Bump;
use rustc_hash::FxHashMap;
use tdgen_runtime::format2::modifiers::Condition;

use super::conditions::{join, test, without};
use super::groups::{Groups, Subset};
use super::{Instruction, text};
use crate::diagnostic::Diagnostic;
use crate::model::Budget;
use crate::model::targets::{Connective, fold_condition};
use crate::records::Record;

/// With these bounds, every walk of a formula can be plain recursion that follows shared parts twice.
const MAX_SIZE: usize = 4096;
const MAX_DEPTH: usize = 32;

pub(super) type Shared<'a> = Rc<Formula<'a>>;

/// The position of the role, or group, to which the modifiers of a formula are confined.
pub(super) type Within = Option<usize>;

/// The tests that one instruction has for some defs, by what was wanted of each and within which role.
pub(super) type Tests<'a> = RefCell<FxHashMap<(Record<'a>, bool, Within), Condition<'a>>>;

/// A condition on the modifiers of any instruction.
pub(super) struct Formula<'a> {
    pub(super) record: Record<'a>,
    pub(super) form: Form<'a>,
    /// The words that the spec gives it.
    pub(super) called: Option<&'a str>,
    /// Its parts, when written out.
    pub(super) size: usize,
    pub(super) depth: usize,
}

pub(super) enum Form<'a> {
    Leaf(Subset),
    Joined(Connective, Vec<Shared<'a>>),
    /// One of the parts holds of the role at this position.
    Confined(usize, Vec<Shared<'a>>),
}

/// Reads formulas, each def once.
pub(super) struct Reader<'r, 'a> {
    groups: &'r Groups<'a>,
    arena: &'a Bump,
    pub(super) budget: &'r Budget<'r>,
    known: FxHashMap<Record<'a>, Shared<'a>>,
}

impl<'r, 'a> Reader<'r, 'a> {
    pub(super) fn new(groups: &'r Groups<'a>, arena: &'a Bump, budget: &'r Budget<'r>) -> Self {
        Self {
            groups,
            arena,
            budget,
            known: FxHashMap::default(),
        }
    }

    /// Errors are located at `user`.
    pub(super) fn read(
        &mut self,
        condition: Record<'a>,
        user: Record<'a>,
    ) -> Result<Shared<'a>, Diagnostic> {
        let (groups, arena, budget) = (self.groups, self.arena, self.budget);
        let formula = fold_condition(
            condition,
            &mut self.known,
            |record, connective, operands| {
                let size = 1 + operands.iter().map(|operand| operand.size).sum::<usize>();
                budget.keep(user, size_of::<Formula>() + size_of_val(operands))?;
                let depth = operands
                    .iter()
                    .map(|operand| operand.depth + 1)
                    .max()
                    .unwrap_or(0);
                if size > MAX_SIZE {
                    return Err(user.error(format!(
                        "a condition has more than {MAX_SIZE} parts when written out"
                    )));
                }
                if depth > MAX_DEPTH {
                    return Err(
                        user.error(format!("a condition is nested more than {MAX_DEPTH} deep"))
                    );
                }
                let parts = || operands.iter().copied().cloned().collect();
                let form = match (connective, groups.subset(record)) {
                    (_, Some(subset)) => Form::Leaf(subset),
                    (Some(_), None) if record.is_a("Is") && record.field("Role").is_some() => {
                        confined(record.get("Role")?, parts(), groups, user)?
                    }
                    (Some(connective), None) => Form::Joined(connective, parts()),
                    (None, None) => {
                        let what = if record.is_anonymous() {
                            "a part of this rule".to_owned()
                        } else {
                            format!("`{}`", record.name())
                        };
                        let error = user.error(format!("{what} is not a condition on modifiers"));
                        return Err(error.with_help(
                            "a condition on targets is the second argument of `NeedsTarget`",
                        ));
                    }
                };
                let called = record
                    .is_a("Called")
                    .then(|| text(record, "Description", arena));
                let called = called.transpose()?.filter(|called| !called.is_empty());
                Ok(Rc::new(Formula {
                    record,
                    form,
                    called,
                    size,
                    depth,
                }))
            },
        )?;
        budget.spend(user, formula.size).map(|()| formula)
    }
}

fn confined<'a>(
    role: Record<'a>,
    parts: Vec<Shared<'a>>,
    groups: &Groups<'a>,
    user: Record<'a>,
) -> Result<Form<'a>, Diagnostic> {
    match groups.subset(role) {
        Some(Subset { group, .. }) if parts.iter().all(|part| part.is_about(group, groups)) => {
            Ok(Form::Confined(group, parts))
        }
        _ => Err(user.error(format!(
            "`Is` asks `{}` for a modifier of another group",
            role.name()
        ))),
    }
}

impl<'a> Formula<'a> {
    fn parts(&self) -> &[Shared<'a>] {
        match &self.form {
            Form::Leaf(_) => &[],
            Form::Joined(_, parts) | Form::Confined(_, parts) => parts,
        }
    }

    fn inner(&self, within: Within) -> Within {
        if let Form::Confined(role, _) = self.form {
            Some(role)
        } else {
            within
        }
    }

    /// Whether `test` holds of some modifier or group in the formula.
    fn mentions(&self, within: Within, test: &impl Fn(Subset, Within) -> bool) -> bool {
        match self.form {
            Form::Leaf(subset) => test(subset, within),
            _ => self
                .parts()
                .iter()
                .any(|part| part.mentions(self.inner(within), test)),
        }
    }

    /// Adds the position of each group that it mentions.
    pub(super) fn add_groups(&self, groups: &mut Vec<usize>) {
        match self.form {
            Form::Leaf(subset) => groups.push(subset.group),
            _ => self.parts().iter().for_each(|part| part.add_groups(groups)),
        }
    }

    /// Whether it speaks of nothing but the role, or group, at `role`.
    pub(super) fn is_about(&self, role: usize, groups: &Groups) -> bool {
        !self.mentions(Some(role), &|subset, within| {
            within != Some(role) || ![role, groups.all[role].base].contains(&subset.group)
        })
    }

    /// Whether `instruction` has something that the formula mentions, if it mentions anything.
    pub(super) fn concerns(&self, within: Within, instruction: &Instruction) -> bool {
        self.mentions(within, &|subset, within| instruction.takes(subset, within))
            || !self.mentions(within, &|_, _| true)
    }

    /// A def that the formula names and that concerns none of `instructions`, in words.
    ///
    /// A named condition counts as a whole, so that instructions with different parts can share it.
    pub(super) fn stray(
        &self,
        within: Within,
        instructions: &[&Instruction],
        groups: &Groups,
    ) -> Option<String> {
        if self.record.is_anonymous() && !matches!(self.form, Form::Leaf(_)) {
            return self
                .parts()
                .iter()
                .find_map(|part| part.stray(self.inner(within), instructions, groups));
        }
        if instructions
            .iter()
            .any(|instruction| self.concerns(within, instruction))
        {
            return None;
        }
        let (name, role) = (
            self.record.name(),
            within.map(|role| groups.all[role].descriptor),
        );
        Some(
            match role.filter(|role| role.role_of.is_some() && role.name != name) {
                Some(role) => format!("`{name}` as `{}`", role.name),
                None => format!("`{name}`"),
            },
        )
    }

    /// The test of whether the formula is `wanted`, for the modifiers that `instruction` takes.
    pub(super) fn lower(
        &self,
        wanted: bool,
        within: Within,
        instruction: &Instruction<'a>,
        tests: &Tests<'a>,
        arena: &'a Bump,
    ) -> Condition<'a> {
        if self.depth < 2 {
            return self.lower_anew(wanted, within, instruction, tests, arena);
        }
        let key = (self.record, wanted, within);
        if let Some(&known) = tests.borrow().get(&key) {
            return known;
        }
        let test = self.lower_anew(wanted, within, instruction, tests, arena);
        tests.borrow_mut().insert(key, test);
        test
    }

    fn lower_anew(
        &self,
        wanted: bool,
        within: Within,
        instruction: &Instruction<'a>,
        tests: &Tests<'a>,
        arena: &'a Bump,
    ) -> Condition<'a> {
        let connective = match self.form {
            Form::Leaf(subset) => {
                let tests = instruction
                    .taken(subset, within, arena)
                    .map(|(slot, values)| {
                        let allowed = instruction.descriptor.slots[usize::from(slot)].values;
                        test(
                            slot,
                            if wanted {
                                values
                            } else {
                                without(allowed, values, arena)
                            },
                        )
                    });
                return join(!wanted, tests, arena);
            }
            Form::Joined(connective, _) => connective,
            Form::Confined(..) => Connective::Any,
        };
        let wanted = wanted != (connective == Connective::Not);
        let lower =
            |part: &Shared<'a>| part.lower(wanted, self.inner(within), instruction, tests, arena);
        join(
            wanted == (connective == Connective::All),
            self.parts().iter().map(lower),
            arena,
        )
    }
}
