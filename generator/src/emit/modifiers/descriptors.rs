//! Emits the runtime's descriptors of groups and instructions, and the tables that they share.

use indexmap::IndexSet;
use proc_macro2::Ident;
use quote::{format_ident, quote};
use rustc_hash::{FxBuildHasher, FxHashMap};
use tdgen_runtime::format2::modifiers::{Condition, Member, Rule, Values};
use tdgen_runtime::targets::Requirement;

use super::operands::OperandTables;
use super::text::{slice, string, tall_slice};
use crate::emit::list::List;
use crate::emit::module::Module;
use crate::emit::targets;
use crate::model::modifiers::{Group, Instruction};

/// A condition whose text is longer than this gets a static of its own.
const LONGEST_CONDITION: usize = 400;

/// What descriptors share: the static `NEEDS`, which has each requirement once, and long conditions.
#[derive(Default)]
pub(super) struct Pools<'a> {
    requirements: IndexSet<Requirement<'a>, FxBuildHasher>,
    conditions: IndexSet<String, FxBuildHasher>,
    /// The entries of the long conditions that were printed, by function and parts.
    printed: FxHashMap<(&'static str, *const [Condition<'a>]), usize>,
}

impl<'a> Pools<'a> {
    pub(super) fn requirement(&mut self, requirement: Requirement<'a>) -> String {
        format!("NEEDS[{}]", self.requirements.insert_full(requirement).0)
    }

    pub(super) fn condition(&mut self, test: &Condition<'a>) -> String {
        let (function, parts) = match *test {
            Condition::In(slot, set) => return format!("is({slot}, {})", values(set)),
            Condition::All(parts) => ("all", parts),
            Condition::Any(parts) => ("any", parts),
        };
        let key = (function, parts as *const _);
        if !self.printed.contains_key(&key) {
            let text = format!(
                "{function}({})",
                slice(parts.iter().map(|part| self.condition(part)))
            );
            if text.len() <= LONGEST_CONDITION {
                return text;
            }
            self.printed
                .insert(key, self.conditions.insert_full(text).0);
        }
        format!("super::modifiers::CONDITION{}", self.printed[&key])
    }

    pub(super) fn define(self, module: &mut Module) {
        let mut list = List::default();
        for (number, text) in self.conditions.iter().enumerate() {
            module.push(&format!(
                "pub(super) static CONDITION{number}: format2::Condition<'static> = {text};"
            ));
        }
        for requirement in self.requirements {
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

/// An expression of several lines, for the inside of a macro call. `types` are those of all instructions.
pub(super) fn instruction<'a>(
    instruction: &Instruction<'a>,
    types: &[Ident],
    pools: &mut Pools<'a>,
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
    let [rules, gates] = match instruction.rules_of {
        Some(first) => {
            ["rules", "gates"].map(|list| format!("{}::descriptor().{list}", types[first]))
        }
        None => [
            tall_slice(descriptor.rules.iter().map(|each| rule(each, pools))),
            tall_slice(descriptor.gates.iter().map(|gate| {
                let (when, targets) =
                    (pools.condition(&gate.when), pools.requirement(gate.targets));
                format!("gate({when}, {targets}, {})", string(gate.reason))
            })),
        ],
    };
    let arguments = [
        string(descriptor.name).to_string(),
        tall_slice(slots),
        slice(descriptor.hints),
        rules,
        gates,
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
    if !descriptor.tolerances.is_empty() {
        let tolerances = descriptor.tolerances.iter().map(|each| {
            let (when, after) = (pools.condition(&each.when), pools.condition(&each.after));
            let words = word_lists.insert_full(each.words).0;
            format!("format2::tolerance({when}, WORD_LISTS[{words}], {after})")
        });
        text += &format!(".tolerating({})", slice(tolerances));
    }
    if !descriptor.uniform.is_empty() || !descriptor.signatures.is_empty() {
        let uniform = descriptor
            .uniform
            .iter()
            .map(|(slot, reason)| format!("({slot}, {})", string(reason)));
        let signatures = descriptor.signatures.iter().map(|signature| {
            let when = pools.condition(&signature.when);
            let parameters = signature
                .parameters
                .iter()
                .map(|parameter| operands.parameter(parameter, pools));
            format!("signature({when}, {})", slice(parameters))
        });
        text += &format!(
            ".with_operands(\n        {},\n        {},\n    )",
            slice(uniform),
            tall_slice(signatures)
        );
    }
    text
}

fn rule<'a>(rule: &Rule<'a>, pools: &mut Pools<'a>) -> String {
    let mut condition = |test| pools.condition(test);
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

fn values(values: Values) -> String {
    match values {
        Values::Small(mask) => format!("small({mask:#x})"),
        Values::Large(words) => format!("large({})", masks(words)),
    }
}

fn masks(words: &[u64]) -> String {
    slice(words.iter().map(|word| format!("{word:#x}")))
}
