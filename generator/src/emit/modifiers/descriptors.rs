//! Emits the runtime's descriptors of groups and instructions, and the tables that they share.

use indexmap::IndexSet;
use quote::{format_ident, quote};
use rustc_hash::FxBuildHasher;
use tdgen_runtime::format2::modifiers::{Condition, Member, Rule, Values};
use tdgen_runtime::targets::Requirement;

use super::operands::OperandTables;
use super::text::{slice, string, tall_slice};
use crate::emit::list::List;
use crate::emit::module::Module;
use crate::emit::targets;
use crate::model::modifiers::{Group, Instruction};

/// The static `NEEDS`, which has each requirement once.
#[derive(Default)]
pub(super) struct Needs<'a>(IndexSet<Requirement<'a>, FxBuildHasher>);

impl<'a> Needs<'a> {
    pub(super) fn entry(&mut self, requirement: Requirement<'a>) -> String {
        format!("NEEDS[{}]", self.0.insert_full(requirement).0)
    }

    pub(super) fn define(self, module: &mut Module) {
        let mut list = List::default();
        for requirement in self.0 {
            list.push_expression(&module.expression(targets::requirement(requirement)));
        }
        module.shared_table(
            &format_ident!("NEEDS"),
            quote!(::tdgen_runtime::targets::Requirement<'static>),
            list,
        );
    }
}

/// `GROUPS`, in the model's order, and the modifiers that a group shares with its roles.
pub(super) fn define_groups(module: &mut Module, groups: &[Group]) {
    let (mut all, mut members) = (List::default(), List::default());
    for group in groups {
        let descriptor = group.descriptor;
        let own = if descriptor.role_of.is_some() {
            &[]
        } else {
            descriptor.members
        };
        members.push_expression(&slice(own.iter().map(
            |&Member { name, operand, .. }| match operand {
                Some(operand) => format!("member({}, Some({}))", string(name), string(operand)),
                None => format!("member({}, None)", string(name)),
            },
        )));
        let (name, description, base) = (
            string(descriptor.name),
            string(descriptor.description),
            group.base,
        );
        all.push_expression(&match descriptor.role_of {
            Some(of) => format!(
                "role({name}, {description}, MEMBERS[{base}], {})",
                string(of)
            ),
            None => format!("group({name}, {description}, MEMBERS[{base}])"),
        });
    }
    module.list_table(
        &format_ident!("GROUPS"),
        quote!(format2::Group<'static>),
        all,
    );
    module.list_table(
        &format_ident!("MEMBERS"),
        quote!(&[format2::Member<'static>]),
        members,
    );
}

/// `WORD_LISTS`, the words that instructions drop.
pub(super) fn define_word_lists(module: &mut Module, word_lists: IndexSet<&[&str]>) {
    let mut list = List::default();
    for words in word_lists {
        list.push_expression(&slice(words.iter().map(|word| string(word))));
    }
    module.list_table(&format_ident!("WORD_LISTS"), quote!(&[&str]), list);
}

/// An expression of several lines, for the inside of a macro call.
pub(super) fn instruction<'a>(
    instruction: &Instruction<'a>,
    needs: &mut Needs<'a>,
    word_lists: &mut IndexSet<&'a [&'a str]>,
    operands: &mut OperandTables<'a>,
) -> String {
    let descriptor = &instruction.descriptor;
    let slots = instruction.groups.iter().zip(descriptor.slots);
    let slots = slots.map(|(group, slot)| {
        format!(
            "slot(&GROUPS[{group}], {}, {:#x})",
            values(slot.values),
            slot.siblings
        )
    });
    let gates = descriptor.gates.iter();
    let gates = gates.map(|gate| {
        format!(
            "gate({}, {}, {})",
            condition(&gate.when),
            needs.entry(gate.targets),
            string(gate.reason)
        )
    });
    let arguments = [
        string(descriptor.name).to_string(),
        tall_slice(slots),
        slice(descriptor.hints),
        tall_slice(descriptor.rules.iter().map(rule)),
        tall_slice(gates),
    ];
    let mut text = format!(
        "instruction(\n        {},\n    )",
        arguments.join(",\n        ")
    );
    if !descriptor.ignored.is_empty() || !descriptor.repeatable.is_empty() {
        let [ignored, repeatable] = [descriptor.ignored, descriptor.repeatable]
            .map(|words| word_lists.insert_full(words).0);
        text += &format!(".dropping(WORD_LISTS[{ignored}], WORD_LISTS[{repeatable}])");
    }
    if !descriptor.uniform.is_empty() || !descriptor.signatures.is_empty() {
        let uniform = descriptor
            .uniform
            .iter()
            .map(|(slot, reason)| format!("({slot}, {})", string(reason)));
        let signatures = descriptor.signatures.iter().map(|signature| {
            let parameters = signature
                .parameters
                .iter()
                .map(|parameter| operands.parameter(parameter, needs));
            format!(
                "signature({}, {})",
                condition(&signature.when),
                slice(parameters)
            )
        });
        text += &format!(
            ".with_operands(\n        {},\n        {},\n    )",
            slice(uniform),
            tall_slice(signatures)
        );
    }
    text
}

fn rule(rule: &Rule) -> String {
    match rule {
        Rule::Excludes {
            first,
            second,
            reason,
        } => {
            format!(
                "excludes({}, {}, {})",
                condition(first),
                condition(second),
                string(reason)
            )
        }
        Rule::Needs {
            when,
            needed,
            expected,
            reason,
        } => {
            format!(
                "needs({}, {}, {}, {})",
                condition(when),
                condition(needed),
                string(expected),
                string(reason)
            )
        }
        Rule::Table {
            columns,
            rows,
            reason,
        } => {
            format!(
                "table({}, {}, {})",
                slice(*columns),
                slice(rows.iter().map(|row| masks(row))),
                string(reason)
            )
        }
    }
}

pub(super) fn condition(test: &Condition) -> String {
    match *test {
        Condition::In(slot, set) => format!("is({slot}, {})", values(set)),
        Condition::All(parts) => format!("all({})", slice(parts.iter().map(condition))),
        Condition::Any(parts) => format!("any({})", slice(parts.iter().map(condition))),
    }
}

fn values(values: Values) -> String {
    match values {
        Values::Small(mask) => format!("small({mask:#x})"),
        Values::Large(words) => format!("large({})", masks(words)),
    }
}

fn masks(words: &[u64]) -> String {
    slice(words.iter().map(|word| format!("{word:#x}")))
}
