//! Reads which groups each instruction takes.

use std::cmp::Reverse;

use bumpalo::Bump;
use rustc_hash::FxHashMap;
use tdgen_runtime::format2::modifiers::{
    self as format, MAX_HINTS, MAX_LARGE_SLOTS, MAX_SLOTS, Slot, Values,
};

use super::conditions::{combine, values, without};
use super::formula::Within;
use super::groups::{self, Groups, Subset};
use super::operands::Operands;
use super::{Phrase, RuleText, is_word};
use crate::diagnostic::Diagnostic;
use crate::model::Budget;
use crate::records::{Record, Records};

const ABSENT: Values = Values::Small(1);

/// An instruction that takes modifiers.
pub(crate) struct Instruction<'a> {
    pub(crate) descriptor: format::Instruction<'a>,
    pub(crate) summary: &'a str,
    /// For each slot, its group's position in [`Modifiers::groups`](super::Modifiers::groups).
    pub(crate) groups: Vec<usize>,
    /// For each slot, the position of the group whose modifiers fill it.
    pub(super) bases: Vec<usize>,
    /// Its rules and then its gates, in words.
    pub(crate) rule_texts: Vec<RuleText<'a>>,
    /// The position of an earlier instruction whose many rules it shares. It then has no words of its own.
    pub(crate) rules_of: Option<usize>,
    /// The named conditions in those words, each with its meaning.
    pub(crate) terms: Vec<(&'a str, Phrase<'a>)>,
    pub(crate) operands: Operands<'a>,
    /// Some legal modifiers, if the checks of the spec found any.
    pub(crate) example: Option<[u16; MAX_SLOTS]>,
    pub(crate) record: Record<'a>,
}

impl<'a> Instruction<'a> {
    /// Whether it is a `Form`, which has operands and may share its name.
    pub(crate) fn is_form(&self) -> bool {
        self.record.is_a("Form") && self.record.field("Operands").is_some()
    }

    /// The slots in which the instruction takes something of `subset`.
    fn slots_of(&self, subset: Subset, within: Within) -> impl Iterator<Item = u8> {
        let slots = (0..)
            .zip(self.descriptor.slots)
            .zip(self.groups.iter().zip(&self.bases));
        slots.filter_map(move |((position, slot), (&group, &base))| {
            let is_taken = [group, base].contains(&subset.group)
                && within.is_none_or(|role| role == group)
                && subset.only.is_none_or(|value| slot.values.contains(value));
            is_taken.then_some(position)
        })
    }

    pub(super) fn takes(&self, subset: Subset, within: Within) -> bool {
        self.slots_of(subset, within).next().is_some()
    }

    /// Each slot that takes something of `subset`, with the values that it takes.
    pub(super) fn taken(
        &self,
        subset: Subset,
        within: Within,
        arena: &'a Bump,
    ) -> impl Iterator<Item = (u8, Values<'a>)> {
        self.slots_of(subset, within)
            .map(move |slot| match subset.only {
                Some(value) => (slot, values([value], arena)),
                None => (
                    slot,
                    without(
                        self.descriptor.slots[usize::from(slot)].values,
                        ABSENT,
                        arena,
                    ),
                ),
            })
    }
}

/// The instructions by name, with no rules or operands yet.
pub(super) fn read<'a>(
    records: &'a Records,
    groups: &Groups<'a>,
    arena: &'a Bump,
    budget: &Budget,
    diagnostics: &mut Vec<Diagnostic>,
) -> Result<Vec<Instruction<'a>>, Diagnostic> {
    let read = records
        .defs_of("Mnemonic")
        .take_while(|_| !budget.is_spent())
        .map(|record| instruction(record, groups, arena, budget));
    let mut instructions: Vec<_> = read
        .filter_map(|read| read.map_err(|error| diagnostics.push(error)).ok())
        .collect();
    instructions.sort_by_key(|instruction| instruction.descriptor.name);
    budget.check().map(|()| instructions)
}

fn instruction<'a>(
    record: Record<'a>,
    groups: &Groups<'a>,
    arena: &'a Bump,
    budget: &Budget,
) -> Result<Instruction<'a>, Diagnostic> {
    let name: &str = record.get("Spelling")?;
    budget.keep(record, size_of::<Instruction>() + name.len())?;
    // A query that starts with `A::B` asks about a node.
    if !name.split('.').all(is_word)
        || name
            .split('.')
            .next()
            .is_some_and(|first| first.contains("::"))
    {
        let message = format!(
            "`{}` cannot be the name of an instruction",
            name.escape_debug()
        );
        let help = "join words with dots, and use no white space, `;`, `@`, `%`, `(` or `->`, nor `::` in the first";
        return Err(record.error(message).with_help(help));
    }
    let choices: Vec<Record> = record.get("Takes")?;
    if choices.len() > MAX_SLOTS {
        return Err(record.error(format!("`{name}` takes more than {MAX_SLOTS} groups")));
    }
    let choices = choices
        .into_iter()
        .map(|choice| chosen(choice, record, groups, arena));
    let (positions, allowed): (Vec<usize>, Vec<Values>) = choices.collect::<Result<_, _>>()?;
    let bases: Vec<usize> = positions
        .iter()
        .map(|&group| groups.all[group].base)
        .collect();
    let mut slots = Vec::new();
    for (at, (&group, values)) in positions.iter().zip(allowed).enumerate() {
        let group = &groups.all[group];
        if positions[..at].contains(&positions[at]) {
            let error = record.error(format!("`{name}` takes `{}` twice", group.descriptor.name));
            return Err(error.with_help("to take a group several times, give it a `Role` for each"));
        }
        let siblings = (0..bases.len()).filter(|&other| other != at && bases[other] == group.base);
        slots.push(format::slot(
            group.descriptor,
            values,
            siblings.map(|other| 1 << other).sum(),
        ));
    }
    let members = slots.iter().flat_map(|slot| slot.group.members);
    budget.spend(record, members.map(groups::length).sum())?;
    check_words(&slots).map_err(|fault| record.error(format!("`{name}` takes {fault}")))?;
    let preference = |slot: u8| groups.all[positions[usize::from(slot)]].preference;
    let mut hints: Vec<u8> = (0..slots.len() as u8)
        .filter(|&slot| preference(slot).is_some())
        .collect();
    if hints.len() > MAX_HINTS {
        return Err(record.error(format!("`{name}` takes more than {MAX_HINTS} hints")));
    }
    if let Some(slot) = hints
        .iter()
        .map(|&slot| &slots[usize::from(slot)])
        .find(|slot| slot.is_mandatory())
    {
        return Err(record.error(format!(
            "`{}` is a hint, so it cannot be mandatory",
            slot.group.name
        )));
    }
    hints.sort_by_key(|&slot| (preference(slot), Reverse(slot)));
    Ok(Instruction {
        descriptor: format::instruction(
            name,
            arena.alloc_slice_copy(&slots),
            arena.alloc_slice_copy(&hints),
            &[],
            &[],
        ),
        summary: record.get("Summary")?,
        groups: positions,
        bases,
        rule_texts: Vec::new(),
        rules_of: None,
        terms: Vec::new(),
        operands: Operands::default(),
        example: None,
        record,
    })
}

/// Every word must have one slot to go to, whatever stands before it.
fn check_words(slots: &[Slot]) -> Result<(), String> {
    if slots.iter().filter(|slot| slot.group.is_large()).count() > MAX_LARGE_SLOTS {
        return Err(format!(
            "more than {MAX_LARGE_SLOTS} groups of over {} modifiers",
            u8::MAX
        ));
    }
    let mut last_slot_of = FxHashMap::default();
    for (position, slot) in slots.iter().enumerate() {
        for word in slot.taken().map(|member| member.name) {
            match last_slot_of.insert(word, position) {
                Some(earlier) if slot.siblings >> earlier & 1 == 0 => {
                    return Err(format!("`.{word}` from two groups"));
                }
                Some(earlier) if !slots[earlier].is_mandatory() => {
                    let (first, second) = (slots[earlier].group.name, slot.group.name);
                    return Err(format!(
                        "`.{word}` as `{second}`, but the optional `{first}` before it would get it"
                    ));
                }
                _ => {}
            }
        }
    }
    Ok(())
}

/// The group that one entry of the list of `user` names, and the values that it allows.
fn chosen<'a>(
    choice: Record<'a>,
    user: Record<'a>,
    groups: &Groups<'a>,
    arena: &'a Bump,
) -> Result<(usize, Values<'a>), Diagnostic> {
    let subset = |record: Record<'a>| {
        let message = || format!("`{}` is neither a group nor an `Only`", record.name());
        groups.subset(record).ok_or_else(|| user.error(message()))
    };
    let (choice, is_mandatory) = match choice.is_a("PresenceOf") {
        true => (choice.get("Choice")?, Some(choice.get("IsMandatory")?)),
        false => (choice, None),
    };
    let is_part = choice.is_a("Only");
    let position = subset(if is_part {
        choice.get("Group")?
    } else {
        choice
    })?
    .group;
    let group = &groups.all[position];
    let name = group.descriptor.name;
    let present = if is_part {
        let value = |modifier: Record<'a>| match subset(modifier)? {
            Subset {
                group: of,
                only: Some(value),
            } if of == group.base => Ok(value),
            _ => Err(user.error(format!("`{}` is not in `{name}`", modifier.name()))),
        };
        let listed = choice
            .get::<Vec<Record>>("Modifiers")?
            .into_iter()
            .map(value);
        values(listed.collect::<Result<Vec<_>, _>>()?, arena)
    } else {
        values(1..=group.descriptor.members.len() as u16, arena)
    };
    if present == Values::Small(0) {
        return Err(user.error(format!("`Only` lists no modifier of `{name}`")));
    }
    Ok(match is_mandatory.unwrap_or(group.is_mandatory) {
        true => (position, present),
        false => (position, combine(present, ABSENT, |a, b| a | b, arena)),
    })
}
