//! Reads groups, their modifiers and their roles.

use bumpalo::Bump;
use rustc_hash::{FxHashMap, FxHashSet};
use tdgen_runtime::format2::modifiers::{self as format, MAX_MEMBERS, Member};

use super::{is_word, text};
use crate::diagnostic::Diagnostic;
use crate::model::Budget;
use crate::records::{Record, Records};

/// Modifiers of which an instruction has at most one.
pub(crate) struct Group<'a> {
    pub(crate) record: Record<'a>,
    /// The position of the group whose modifiers it has: its own, unless it is a role.
    pub(crate) base: usize,
    pub(crate) descriptor: &'a format::Group<'a>,
    /// It is its own only modifier.
    pub(crate) is_flag: bool,
    pub(crate) is_mandatory: bool,
    /// Only a hint has one.
    pub(crate) preference: Option<i64>,
    /// The defs of its modifiers; none for a role.
    pub(crate) members: Vec<Record<'a>>,
}

/// Some modifiers of one group: what the def of a modifier, or of a group, stands for.
#[derive(Clone, Copy)]
pub(super) struct Subset {
    /// A position in [`Groups::all`].
    pub(super) group: usize,
    /// The value of one modifier, or else all are meant.
    pub(super) only: Option<u16>,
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
    budget: &Budget,
    diagnostics: &mut Vec<Diagnostic>,
) -> Result<Groups<'a>, Diagnostic> {
    let mut members = FxHashMap::<Record, Vec<Record>>::default();
    for modifier in records.defs_of("Modifier") {
        match group_of(modifier) {
            Ok(group) => members.entry(group).or_default().push(modifier),
            Err(error) => diagnostics.push(error),
        }
    }
    let mut groups = Groups::default();
    for record in records.defs_of("ModifierGroup") {
        let position = groups.all.len();
        let read = if record.is_anonymous() {
            Err(record.error("a group, a role or a flag needs a name"))
        } else if record.is_a("Role") && record.field("RoleOf").is_some() {
            role(record, &groups, arena)
        } else {
            group(
                record,
                position,
                members.remove(&record).unwrap_or_default(),
                arena,
                budget,
            )
        };
        match read.and_then(Group::checked) {
            Ok(group) => {
                let description = group.descriptor.description.len();
                match group.is_flag || group.base != position {
                    true => budget.keep_text(record, description)?,
                    false => budget.keep_enum(record, description)?,
                }
                let subset = |only| Subset {
                    group: position,
                    only,
                };
                for (&member, value) in group.members.iter().zip(1..=u16::MAX) {
                    groups.subsets.insert(member, subset(Some(value)));
                }
                groups.subsets.insert(record, subset(None));
                groups.all.push(group);
            }
            Err(error) => diagnostics.push(error),
        }
        budget.check()?;
    }
    Ok(groups)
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
    if group.field("RoleOf").is_some() && group.is_a("Role") {
        let error = modifier.error(format!(
            "`{}` is a role, so it has no modifiers of its own",
            group.name()
        ));
        return Err(error.with_help("add the modifier to the role's group"));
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
    position: usize,
    mut members: Vec<Record<'a>>,
    arena: &'a Bump,
    budget: &Budget,
) -> Result<Group<'a>, Diagnostic> {
    let name = record.name();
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
    let (mut descriptors, mut spellings) = (Vec::new(), FxHashSet::default());
    for &def in &members {
        let member = member(def, arena)?;
        budget.keep_text(def, 8 * length(&member))?;
        if !spellings.insert(member.name) {
            return Err(def.error(format!("group `{name}` already has `.{}`", member.name)));
        }
        descriptors.push(member);
    }
    let descriptors = arena.alloc_slice_copy(&descriptors);
    Ok(Group {
        record,
        base: position,
        descriptor: arena.alloc(format::group(
            name,
            description(record, arena)?,
            descriptors,
        )),
        is_flag,
        is_mandatory: record.get("IsMandatory")?,
        preference: preference(record)?,
        members,
    })
}

fn role<'a>(
    record: Record<'a>,
    groups: &Groups<'a>,
    arena: &'a Bump,
) -> Result<Group<'a>, Diagnostic> {
    let (name, of): (_, Record) = (record.name(), record.get("RoleOf")?);
    let filler = groups.subset(of).map(|subset| &groups.all[subset.group]);
    let Some(filler) = filler.filter(|group| !group.is_flag) else {
        return Err(record.error(format!(
            "`{name}` cannot be a role of `{}`, which is no group of modifiers",
            of.name()
        )));
    };
    let base = groups.all[filler.base].descriptor;
    Ok(Group {
        record,
        base: filler.base,
        descriptor: arena.alloc(format::role(
            name,
            description(record, arena)?,
            base.members,
            base.name,
        )),
        is_flag: false,
        is_mandatory: record.get("IsMandatory")?,
        preference: preference(record)?.or(filler.preference),
        members: Vec::new(),
    })
}

impl Group<'_> {
    fn checked(self) -> Result<Self, Diagnostic> {
        if self.is_mandatory && (self.is_flag || self.preference.is_some()) {
            let (name, kind) = (
                self.descriptor.name,
                if self.is_flag { "flag" } else { "hint" },
            );
            return Err(self
                .record
                .error(format!("`{name}` is a {kind}, so it cannot be mandatory")));
        }
        Ok(self)
    }
}

/// About how many bytes a modifier takes in rustdoc.
pub(super) fn length(member: &Member) -> usize {
    8 + member.name.len() + member.operand.map_or(0, str::len)
}

fn description<'a>(record: Record<'a>, arena: &'a Bump) -> Result<&'a str, Diagnostic> {
    let description = text(record, "Description", arena)?;
    Ok(if description.is_empty() {
        record.name()
    } else {
        description
    })
}

fn preference(record: Record) -> Result<Option<i64>, Diagnostic> {
    record
        .is_a("Hint")
        .then(|| record.get("Preference"))
        .transpose()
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
