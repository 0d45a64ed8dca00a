//! What a def is in Rust, and its rules in words: its rustdoc, and what the generated methods would answer.

use proc_macro2::Ident;
use rustc_hash::FxHashMap;
use tdgen_runtime::format1::nodes::{Constraint, Form};
use tdgen_runtime::format2::nodes::demand;
use tdgen_runtime::intrinsics::{Access, Attribute, MemoryLocation, Position};
use tdgen_runtime::nodes::Property;

use super::{doc, intrinsics, modifiers, nodes};
use crate::model::Model;
use crate::model::nodes::Namespace;
use crate::records::Record;

const MEMORY: [MemoryLocation; 5] = [
    MemoryLocation::Operands,
    MemoryLocation::Inaccessible,
    MemoryLocation::Target0,
    MemoryLocation::Target1,
    MemoryLocation::Other,
];

/// Describes the intrinsics, nodes and instructions of one model, for `tdgen show` and for editors.
///
/// Making one chooses all Rust names, since each depends on the others. The words of a def are written
/// only when [`describe`](Self::describe) asks for them, and the result outlives the model.
pub(crate) struct Describer<'m, 'a> {
    model: &'m Model<'a>,
    /// By the def's name.
    items: FxHashMap<&'a str, (Ident, Item<'m, 'a>)>,
    /// By opcode, since several defs may describe one node.
    nodes: FxHashMap<&'a str, (Ident, Item<'m, 'a>)>,
}

/// A position in the model.
enum Item<'m, 'a> {
    Intrinsic(usize),
    Instruction(usize),
    /// With the module of the namespace, if it has its own.
    Node(Option<Ident>, &'m Namespace<'a>, usize),
}

/// What [`Describer`] says of one def.
pub(crate) struct Description {
    /// From the root of the generated code, as in `intrinsics::Intrinsic::ToyLoad`.
    pub(crate) rust_path: String,
    pub(crate) markdown: String,
}

impl Description {
    /// The words without Markdown's escapes.
    pub(crate) fn lines(&self) -> impl Iterator<Item = String> {
        self.markdown.lines().map(doc::plain)
    }
}

/// Whether a [`Describer`] could know `def`. For any other, no model need be built.
pub(crate) fn may_describe(def: Record) -> bool {
    !def.is_class()
        && ["Intrinsic", "SDNode", "Mnemonic"]
            .iter()
            .any(|class| def.is_a(class))
}

impl<'m, 'a> Describer<'m, 'a> {
    pub(crate) fn new(model: &'m Model<'a>) -> Self {
        let (mut items, mut nodes) = (FxHashMap::default(), FxHashMap::default());
        for (index, ident) in intrinsics::identifiers(model).into_iter().enumerate() {
            let def = model.intrinsics.records[index];
            items.insert(def.name(), (ident, Item::Intrinsic(index)));
        }
        for (index, ident) in modifiers::types(model).1.into_iter().enumerate() {
            let def = model.modifiers.instructions[index].record;
            items.insert(def.name(), (ident, Item::Instruction(index)));
        }
        for (module, namespace) in nodes::submodules(model) {
            for (index, ident) in nodes::identifiers(namespace, model).into_iter().enumerate() {
                let item = Item::Node(module.clone(), namespace, index);
                nodes.insert(namespace.table.names[index], (ident, item));
            }
        }
        Self {
            model,
            items,
            nodes,
        }
    }

    /// There is none for a def that gives no Rust, such as a node of a namespace that is left out.
    pub(crate) fn describe(&self, def: Record) -> Option<Description> {
        let (ident, item) = match self.items.get(def.name()) {
            _ if !may_describe(def) => return None,
            Some(item) => item,
            None => self.nodes.get(def.get::<&str>("Opcode").ok()?)?,
        };
        let (parent, markdown) = match item {
            Item::Intrinsic(index) => ("intrinsics::Intrinsic".to_owned(), self.intrinsic(*index)),
            Item::Instruction(index) => ("modifiers".to_owned(), self.instruction(*index)),
            Item::Node(None, namespace, index) => {
                ("nodes::Node".to_owned(), self.node(namespace, *index))
            }
            Item::Node(Some(module), namespace, index) => (
                format!("nodes::{module}::Node"),
                self.node(namespace, *index),
            ),
        };
        Some(Description {
            rust_path: format!("{parent}::{ident}"),
            markdown,
        })
    }

    fn intrinsic(&self, index: usize) -> String {
        let intrinsic = self.model.intrinsics.table.get(index);
        let effects = MEMORY.map(|part| (part, intrinsic.memory_effects().at(part)));
        let memory = if effects.iter().all(|effect| effect.1 == effects[0].1) {
            format!("{:?}", effects[0].1)
        } else {
            let touched = effects.iter().filter(|effect| effect.1 != Access::None);
            commas(touched.map(|(part, access)| format!("{access:?} of {part:?}")))
        };
        let mut facts = Vec::from_iter(properties(intrinsic.properties()));
        facts.push(format!("- memory: {memory}"));
        // The signature and the rules have the others.
        facts.extend(
            intrinsic
                .all_attributes()
                .filter_map(|(position, attribute)| match attribute {
                    Attribute::Immediate | Attribute::Name(_) => None,
                    Attribute::Range { .. }
                        if intrinsic
                            .attributes(position)
                            .any(|own| own == Attribute::Immediate) =>
                    {
                        None
                    }
                    _ => Some(format!("- {position}: {attribute:?}")),
                }),
        );
        intrinsics::docs::variant(&self.model.intrinsics, index)
            + &doc::section("Properties", &facts.join("\n"))
    }

    fn node(&self, namespace: &Namespace, index: usize) -> String {
        let (table, modes) = (&namespace.table, &self.model.nodes.types.modes);
        let forms = table.forms_of(index);
        let mut types = Vec::new();
        for form in forms {
            let constraints = table.constraints_of(form);
            if forms.len() > 1 && !constraints.is_empty() {
                let shape = doc::code(&nodes::docs::shape(form, constraints));
                types.push(format!("\nAs {shape}:\n"));
            }
            let words = constraints.iter().map(|&each| constraint(form, each));
            types.extend(words.map(|words| format!("- {}", doc::text(&words))));
        }
        let facts = properties(table.rows[index].properties.iter());
        nodes::docs::node(namespace, index, modes)
            + &doc::section("Types", &types.join("\n"))
            + &doc::section("Properties", &facts.unwrap_or_default())
    }

    fn instruction(&self, index: usize) -> String {
        let (all, groups) = (
            &self.model.modifiers.instructions,
            &self.model.modifiers.groups,
        );
        let instruction = &all[index];
        let slots = instruction.descriptor.slots.iter().zip(&instruction.groups);
        let slots = slots
            .filter(|&(_, &group)| !groups[group].is_flag)
            .map(|(slot, &group)| {
                let members = modifiers::docs::field(slot, &groups[group]);
                format!("- {}: {members}\n", doc::code(slot.group.name))
            });
        let worded = &all[instruction.rules_of.unwrap_or(index)];
        modifiers::docs::summary(instruction)
            + &doc::section("Modifiers", &slots.collect::<String>())
            + &modifiers::docs::sections(instruction, worded, None, groups)
    }
}

/// Values are counted as in the verifier's errors, with the chain in its place.
fn constraint(form: &Form, constraint: Constraint) -> String {
    let at = |value: u32| match value.checked_sub(form.results.into()) {
        Some(operand) => Position::Operand(
            operand as usize + usize::from(form.properties.has(Property::InChain)),
        ),
        None => Position::Result(value as usize),
    };
    match constraint {
        Constraint::Is(value, ty) => format!("{} is {ty}", at(value)),
        Constraint::ElementIs(value, ty) => format!("{} is a vector of {ty}", at(value)),
        Constraint::Relates(first, relation, second) => {
            format!("{} must {} {}", at(first), demand(relation), at(second))
        }
    }
}

/// An item of a list, with their Rust names, unless there are none.
fn properties(all: impl Iterator<Item = impl std::fmt::Debug>) -> Option<String> {
    let names = commas(all.map(|property| format!("{property:?}")));
    (!names.is_empty()).then(|| format!("- {names}"))
}

fn commas(words: impl Iterator<Item = String>) -> String {
    Vec::from_iter(words).join(", ")
}
