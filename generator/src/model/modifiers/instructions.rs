//! Reads which groups each instruction takes.

use std::cmp::Reverse;

use bumpalo::Bump;
use rustc_hash::{FxHashMap, FxHashSet};
use tdgen_runtime::format1::modifiers::{self as format, MAX_HINTS, MAX_SLOTS, Slot};

use super::groups::{Groups, Subset};
use super::{Phrase, RuleText, is_word};
use crate::diagnostic::Diagnostic;
use crate::records::{Record, Records};

/// An instruction that takes modifiers.
pub(crate) struct Instruction<'a> {
    pub(crate) descriptor: format::Instruction<'a>,
    pub(crate) summary: &'a str,
    /// For each slot, its group's position in [`Modifiers::groups`](super::Modifiers::groups).
    pub(crate) groups: Vec<usize>,
    /// Its rules and then its gates, in words.
    pub(crate) rule_texts: Vec<RuleText<'a>>,
    /// The named conditions in those words, each with its meaning.
    pub(crate) terms: Vec<(&'a str, Phrase<'a>)>,
    pub(super) record: Record<'a>,
}

impl Instruction<'_> {
    /// The slot of `subset`, and the part of it that this instruction takes, unless that is nothing.
    pub(super) fn taken(&self, subset: Subset) -> Option<(u8, u64)> {
        let slot = self
            .groups
            .iter()
            .position(|&group| group == subset.group)?;
        let values = self.descriptor.slots[slot].values & subset.values;
        (values != 0).then_some((slot as u8, values))
    }
}

/// The instructions, with no rules yet.
pub(super) fn read<'a>(
    records: &'a Records,
    groups: &Groups<'a>,
    arena: &'a Bump,
    diagnostics: &mut Vec<Diagnostic>,
) -> Vec<Instruction<'a>> {
    let mut instructions = Vec::new();
    let mut by_name = FxHashMap::default();
    for record in records.defs_of("Mnemonic") {
        match instruction(record, groups, arena) {
            Ok(instruction) => {
                let name = instruction.descriptor.name;
                if let Some(earlier) = by_name.insert(name, record) {
                    let error = record.error(format!("there is already an instruction `{name}`"));
                    diagnostics.push(error.with_related(earlier.location(), "it is defined here"));
                }
                instructions.push(instruction);
            }
            Err(error) => diagnostics.push(error),
        }
    }
    for instruction in &instructions {
        diagnostics.extend(hidden_form(instruction, &by_name));
    }
    instructions
}

fn instruction<'a>(
    record: Record<'a>,
    groups: &Groups<'a>,
    arena: &'a Bump,
) -> Result<Instruction<'a>, Diagnostic> {
    let name: &str = record.get("Spelling")?;
    // A query that starts with `A::B` asks about a node.
    if !name.split('.').all(is_word) || name.contains("::") {
        let message = format!(
            "`{}` cannot be the name of an instruction",
            name.escape_debug()
        );
        let help = "join words with dots, and use no white space, `;`, `@`, `%`, `(`, `->` or `::`";
        return Err(record.error(message).with_help(help));
    }
    let choices: Vec<Record> = record.get("Takes")?;
    if choices.len() > MAX_SLOTS {
        return Err(record.error(format!("`{name}` takes more than {MAX_SLOTS} groups")));
    }
    let (mut positions, mut slots) = (Vec::new(), Vec::new());
    let mut spellings = FxHashSet::default();
    for choice in choices {
        let subset = chosen(choice, record, groups)?;
        let group = &groups.all[subset.group];
        if positions.contains(&subset.group) {
            return Err(record.error(format!("`{name}` takes `{}` twice", group.descriptor.name)));
        }
        let slot = format::slot(
            group.descriptor,
            subset.values | u64::from(!group.is_mandatory),
        );
        if let Some(member) = slot.taken().find(|member| !spellings.insert(member.name)) {
            return Err(record.error(format!("`{name}` takes `.{}` from two groups", member.name)));
        }
        positions.push(subset.group);
        slots.push(slot);
    }
    let preference = |slot: u8| groups.all[positions[usize::from(slot)]].preference;
    let mut hints: Vec<u8> = (0..slots.len() as u8)
        .filter(|&slot| preference(slot).is_some())
        .collect();
    if hints.len() > MAX_HINTS {
        return Err(record.error(format!("`{name}` takes more than {MAX_HINTS} hints")));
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
        rule_texts: Vec::new(),
        terms: Vec::new(),
        record,
    })
}

/// What one entry of the list of `user` takes.
fn chosen<'a>(
    choice: Record<'a>,
    user: Record<'a>,
    groups: &Groups<'a>,
) -> Result<Subset, Diagnostic> {
    let subset = |record: Record<'a>| {
        let message = || format!("`{}` is neither a group nor an `Only`", record.name());
        groups.subset(record).ok_or_else(|| user.error(message()))
    };
    if !choice.is_a("Only") {
        return subset(choice);
    }
    let group: Record = choice.get("Group")?;
    let mut chosen = Subset {
        values: 0,
        ..subset(group)?
    };
    for modifier in choice.get::<Vec<Record>>("Modifiers")? {
        let member = subset(modifier)?;
        if member.group != chosen.group {
            return Err(user.error(format!(
                "`{}` is not in `{}`",
                modifier.name(),
                group.name()
            )));
        }
        chosen.values |= member.values;
    }
    if chosen.values == 0 {
        return Err(user.error(format!("`Only` lists no modifier of `{}`", group.name())));
    }
    Ok(chosen)
}

/// `a` with the modifier `.b` would be printed as the instruction `a.b`, and be read back as that.
fn hidden_form(instruction: &Instruction, by_name: &FxHashMap<&str, Record>) -> Option<Diagnostic> {
    let format::Instruction { name, slots, .. } = instruction.descriptor;
    let mut forms = slots.iter().flat_map(Slot::taken).map(|member| member.name);
    forms.find_map(|modifier| {
        let other = by_name.get(format!("{name}.{modifier}").as_str())?;
        Some(other.error(format!(
            "`{name}.{modifier}` is also `{name}` with a modifier"
        )))
    })
}
