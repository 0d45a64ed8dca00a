//! Reads groups and their modifiers.

use bumpalo::Bump;
use rustc_hash::FxHashMap;
use tdgen_runtime::format1::modifiers::{self as format, MAX_MEMBERS, Member};

use super::{is_word, text};
use crate::diagnostic::Diagnostic;
use crate::records::{Record, Records};

/// Modifiers of which an instruction has at most one.
pub(crate) struct Group<'a> {
    pub(crate) descriptor: &'a format::Group<'a>,
    /// It is its own only modifier.
    pub(crate) is_flag: bool,
    pub(crate) is_mandatory: bool,
    /// Only a hint has one.
    pub(crate) preference: Option<i64>,
    /// The defs of its modifiers.
    pub(super) members: Vec<Record<'a>>,
}

/// Some modifiers of one group: what the def of a modifier, or of a group, stands for.
#[derive(Clone, Copy)]
pub(super) struct Subset {
    /// A position in [`Groups::all`].
    pub(super) group: usize,
    /// A mask, as in the descriptors.
    pub(super) values: u64,
}

#[derive(Default)]
pub(super) struct Groups<'a> {
    pub(super) all: Vec<Group<'a>>,
    subsets: FxHashMap<Record<'a>, Subset>,
}

impl<'a> Groups<'a> {
    pub(super) fn subset(&self, record: Record<'a>) -> Option<Subset> {
        self.subsets.get(&record).copied()
    }
}

pub(super) fn read<'a>(
    records: &'a Records,
    arena: &'a Bump,
    diagnostics: &mut Vec<Diagnostic>,
) -> Groups<'a> {
    let mut members = FxHashMap::<Record, Vec<Record>>::default();
    for modifier in records.defs_of("Modifier") {
        match group_of(modifier) {
            Ok(group) => members.entry(group).or_default().push(modifier),
            Err(error) => diagnostics.push(error),
        }
    }
    let mut groups = Groups::default();
    for record in records.defs_of("ModifierGroup") {
        match group(record, members.remove(&record).unwrap_or_default(), arena) {
            Ok(group) => {
                let subset = |values| Subset {
                    group: groups.all.len(),
                    values,
                };
                for (value, &member) in (1..).zip(&group.members) {
                    groups.subsets.insert(member, subset(1 << value));
                }
                let every_member = u64::MAX >> (MAX_MEMBERS - group.members.len()) & !1;
                groups.subsets.insert(record, subset(every_member));
                groups.all.push(group);
            }
            Err(error) => diagnostics.push(error),
        }
    }
    groups
}

fn group_of(modifier: Record) -> Result<Record, Diagnostic> {
    let group: Record = modifier.get("Group")?;
    if group.is_a("ModifierFlag") {
        let message = format!(
            "`{}` is a flag, so it can have no other modifier",
            group.name()
        );
        return Err(modifier.error(message));
    }
    if modifier.is_a("Hint") {
        let message = "a single modifier cannot be a `Hint`";
        return Err(modifier
            .error(message)
            .with_help(format!("mark its group, `{}`", group.name())));
    }
    Ok(group)
}

fn group<'a>(
    record: Record<'a>,
    mut members: Vec<Record<'a>>,
    arena: &'a Bump,
) -> Result<Group<'a>, Diagnostic> {
    let name = record.name();
    if record.is_anonymous() {
        return Err(record.error("a group or a flag needs a name"));
    }
    let is_flag = record.is_a("ModifierFlag");
    if is_flag {
        members.push(record);
    }
    if members.is_empty() {
        return Err(record.error(format!("group `{name}` has no modifiers")));
    }
    if let Some(extra) = members.get(MAX_MEMBERS) {
        return Err(extra.error(format!(
            "group `{name}` has more than {MAX_MEMBERS} modifiers"
        )));
    }
    let is_mandatory = record.get("IsMandatory")?;
    let preference = record
        .is_a("Hint")
        .then(|| record.get("Preference"))
        .transpose()?;
    if is_mandatory && (is_flag || preference.is_some()) {
        let kind = if is_flag { "flag" } else { "hint" };
        return Err(record.error(format!("`{name}` is a {kind}, so it cannot be mandatory")));
    }
    let mut descriptors = Vec::<Member>::new();
    for &def in &members {
        let member = member(def, arena)?;
        if descriptors
            .iter()
            .any(|earlier| earlier.name == member.name)
        {
            return Err(def.error(format!("group `{name}` already has `.{}`", member.name)));
        }
        descriptors.push(member);
    }
    let description = text(record, "Description", arena)?;
    let descriptor = arena.alloc(format::group(
        name,
        if description.is_empty() {
            name
        } else {
            description
        },
        arena.alloc_slice_copy(&descriptors),
    ));
    Ok(Group {
        descriptor,
        is_flag,
        is_mandatory,
        preference,
        members,
    })
}

fn member<'a>(record: Record<'a>, arena: &'a Bump) -> Result<Member<'a>, Diagnostic> {
    let name: &str = record.get("Spelling")?;
    if !is_word(name) {
        let message = format!(
            "`{}` cannot be the spelling of a modifier",
            name.escape_debug()
        );
        let help = "write one word, with no dot, white space, `;`, `@`, `%`, `(` or `->`";
        return Err(record.error(message).with_help(help));
    }
    let operand = Some(text(record, "AddsOperand", arena)?).filter(|operand| !operand.is_empty());
    Ok(format::member(name, operand))
}
