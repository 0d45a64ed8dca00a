//! Warns of operands that are never there, and of modifiers that leave a form no operands.

use bumpalo::Bump;
use indexmap::IndexMap;
use tdgen_runtime::format2::modifiers::{Condition, Slot};
use tdgen_runtime::format2::operands::{Kind, Parameter};

use super::Instruction;
use super::conditions::{ALWAYS, NEVER, join};
use super::search::{Goal, Search};
use crate::diagnostic::Diagnostic;
use crate::records::Record;

/// For each operand's def: its name, a form that lists it, and whether some form can have it.
/// Forms share lists, so it is enough that one has a use for it.
#[derive(Default)]
pub(super) struct OperandUses<'a>(IndexMap<Record<'a>, (&'a str, Record<'a>, bool)>);

impl<'a> OperandUses<'a> {
    /// `legal` are the goals that the legal modifiers of `form` meet.
    pub(super) fn check(
        &mut self,
        form: &Instruction<'a>,
        legal: &[Goal],
        search: &mut Search,
        arena: &'a Bump,
        diagnostics: &mut Vec<Diagnostic>,
    ) {
        let (slots, signatures) = (form.descriptor.slots, form.descriptor.signatures);
        let listed = &form.operands.listed;
        let mut find = |goal: Goal| search.find(slots, &[&[goal], legal].concat());
        let possible: Vec<Condition> = listed
            .iter()
            .map(|(_, parameter)| has_operands(parameter.kind, arena))
            .collect();
        let position = |parameter: &Parameter| {
            listed
                .iter()
                .position(|each| std::ptr::eq(each.1, parameter))
        };
        let mut on_offer = vec![Vec::new(); listed.len()];
        let mut usable = Vec::new();
        for signature in signatures {
            let positions = signature
                .parameters
                .iter()
                .filter_map(|parameter| position(parameter));
            let when = join(
                true,
                positions
                    .clone()
                    .map(|at| possible[at])
                    .chain([signature.when]),
                arena,
            );
            positions.for_each(|at| on_offer[at].push(when));
            usable.push(when);
        }
        for (&(def, parameter), whens) in listed.iter().zip(on_offer) {
            let (.., is_used) = self
                .0
                .entry(def)
                .or_insert((parameter.name, form.record, false));
            *is_used =
                *is_used || !matches!(find(Goal::Holds(join(false, whens, arena))), Ok(None));
        }
        if let Ok(Some(domains)) = find(Goal::Fails(join(false, usable, arena))) {
            let text = domains.example(&form.descriptor);
            diagnostics.push(
                form.record
                    .warning(format!("no operands fit `{text}`, which the rules allow")),
            );
        }
        for member in slots.iter().flat_map(Slot::taken) {
            if let Some(name) = member
                .operand
                .filter(|name| listed.iter().all(|each| each.1.name != *name))
            {
                let message = format!(
                    "`.{}` adds the operand `{name}`, which `{}` does not have",
                    member.name,
                    form.record.name()
                );
                diagnostics.push(form.record.warning(message));
            }
        }
    }

    pub(super) fn unused(self) -> impl Iterator<Item = Diagnostic> {
        let unused = self.0.into_values().filter(|&(.., is_used)| !is_used);
        unused.map(|(name, form, _)| {
            form.warning(format!("no legal instruction has the operand `{name}`"))
        })
    }
}

/// The modifiers with which something is of `kind`.
fn has_operands<'a>(kind: &Kind<'a>, arena: &'a Bump) -> Condition<'a> {
    let all = |parts: &[&Kind<'a>]| {
        join(
            true,
            parts.iter().map(|part| has_operands(part, arena)),
            arena,
        )
    };
    match *kind {
        Kind::Either(choices) => join(
            false,
            choices
                .iter()
                .map(|&(when, kind)| join(true, [when, has_operands(kind, arena)], arena)),
            arena,
        ),
        Kind::Vector(part, _)
        | Kind::Prefixed(_, part)
        | Kind::Suffixed(part, _)
        | Kind::Gated(part, ..)
        | Kind::Called(part, _) => has_operands(part, arena),
        Kind::Pair(first, second)
        | Kind::Displaced(first, second)
        | Kind::Containing(first, second) => all(&[first, second]),
        Kind::Address(parts) | Kind::Tuple(parts) => all(parts),
        Kind::Named(types, registers) if registers.iter().all(|each| each.ty.bit & types == 0) => {
            NEVER
        }
        _ => ALWAYS,
    }
}
