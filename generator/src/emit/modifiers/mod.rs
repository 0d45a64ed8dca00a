//! Emits the `modifiers` module: an enum for each group, and a struct for each instruction.

mod descriptors;
pub(super) mod docs;
mod instruction;
mod operands;
mod text;

use indexmap::IndexSet;
use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};

use super::module::Module;
use super::named_enum::{self, Variant};
use super::{doc, ident};
use crate::model::Model;
use crate::model::modifiers::{Group, Instruction};
use crate::model::rust_names::Name;
use descriptors::Pools;
use operands::OperandTables;

/// The types that the module has whatever the spec says. A new one would rename a user's own.
const FIXED_TYPES: &[&str] = &[
    "DroppedHint",
    "DroppedHints",
    "Excerpt",
    "Instruction",
    "Modifier",
    "ModifierSet",
    "ParseError",
    "TargetNeed",
    "TargetNeeds",
    "VerifyError",
];

/// `modifiers`, and `operands` if the spec describes any.
pub(super) fn modules(model: &Model) -> (Module, Option<Module>) {
    let (groups, instructions) = (&model.modifiers.groups, &model.modifiers.instructions);
    let mut module = Module::new(
        format_ident!("modifiers"),
        "Instructions with their modifiers, and the rules on which go together.",
    );
    module.items(runtime_types());

    let (group_types, instruction_types) = types(model);
    module.in_family("groups", |module| {
        for (group, ty) in groups.iter().zip(&group_types) {
            if let Some(ty) = ty {
                define_group(module, model, group, ty);
            }
        }
        descriptors::define_groups(module, groups);
    });
    let (mut pools, mut operands) = (Pools::default(), OperandTables::new(&model.modifiers.sorts));
    let mut word_lists = IndexSet::new();
    for (each, ty) in instructions.iter().zip(&instruction_types) {
        let definition = model.budget.text(each.record, || {
            let types = &instruction_types;
            let descriptor =
                descriptors::instruction(each, types, &mut pools, &mut word_lists, &mut operands);
            let rules_of = each.rules_of.map(|first| &types[first]);
            instruction::define(model, each, ty, rules_of, &group_types, &descriptor)
        });
        let location = each.record.location();
        let family = location
            .path()
            .file_stem()
            .unwrap_or_default()
            .to_string_lossy();
        module.in_family(&family, |module| module.push(&definition));
    }
    module.push(&any_instruction(model, &instruction_types));
    let has_operands =
        !model.modifiers.sorts.is_empty() || instructions.iter().any(Instruction::is_form);
    let operands = has_operands.then(|| {
        module.items(quote! {
            use ::tdgen_runtime::format2::operands::signature;
            use super::operands::PARAMETERS;
        });
        operands.finish(model, &mut pools)
    });
    module.in_family("tables", |module| {
        pools.define(module);
        descriptors::define_word_lists(module, word_lists);
    });
    (module, operands)
}

/// The enum of each group that has one, and the struct of each instruction.
pub(super) fn types(model: &Model) -> (Vec<Option<Ident>>, Vec<Ident>) {
    let (groups, instructions) = (&model.modifiers.groups, &model.modifiers.instructions);
    // A flag is a `bool`, and a role has the enum of its group.
    let has_enum = |group: &Group| !group.is_flag && group.descriptor.role_of.is_none();
    let enums = groups.iter().filter(|group| has_enum(group));
    let enums = enums.map(|group| model.rust_names.of(group.record, group.descriptor.name));
    let structs = instructions.iter().map(|each| name_of(model, each));
    let mut types = ident::types(&Vec::from_iter(enums.chain(structs)), FIXED_TYPES).into_iter();
    let group_types = groups
        .iter()
        .map(|group| if has_enum(group) { types.next() } else { None })
        .collect();
    (group_types, types.collect())
}

/// Forms may share a spelling, so each is named after its def.
fn name_of<'m>(model: &'m Model, instruction: &'m Instruction) -> Name<'m> {
    let record = instruction.record;
    model.rust_names.of(
        record,
        if instruction.is_form() {
            record.name()
        } else {
            instruction.descriptor.name
        },
    )
}

fn runtime_types() -> TokenStream {
    quote! {
        use ::tdgen_runtime::format2::modifiers::{
            self as format2, all, any, excludes, gate, group, instruction, is, large, member, needs, role, slot, small, table,
        };
        pub use ::tdgen_runtime::modifiers::{
            DroppedHint, DroppedHints, Excerpt, Modifier, ModifierSet, TargetNeed, TargetNeeds,
        };

        /// Why a text is not an instruction.
        pub type ParseError = ::tdgen_runtime::modifiers::ParseError<'static>;

        /// Why an instruction is illegal.
        pub type VerifyError = ::tdgen_runtime::modifiers::VerifyError<'static>;
    }
}

fn define_group(module: &mut Module, model: &Model, group: &Group, ty: &Ident) {
    let members = group.descriptor.members;
    let defs = group.members.iter().zip(members);
    let names: Vec<Name> = defs
        .map(|(&def, member)| model.rust_names.of(def, member.name))
        .collect();
    let variants: Vec<Variant> = (ident::variants(&names).into_iter().zip(members))
        .map(|(ident, member)| Variant {
            ident,
            name: member.name,
            markdown: docs::member(member),
        })
        .collect();
    named_enum::define(module, ty, &docs::group(group), &variants);
}

/// The enum of all instructions, for a text that may be any of them.
fn any_instruction(model: &Model, types: &[Ident]) -> String {
    let instructions = &model.modifiers.instructions;
    let names = Vec::from_iter(instructions.iter().map(|each| name_of(model, each)));
    let variants = ident::variants(&names)
        .into_iter()
        .zip(types)
        .zip(instructions)
        .enumerate();
    let variants = variants.map(|(position, ((variant, ty), instruction))| {
        let docs = text::docs(&doc::code(instruction.descriptor.name), "    ");
        format!("{docs}    {variant}({ty}) = {position},\n")
    });
    format!(
        "format2::any_instruction! {{\n{}}}\n",
        variants.collect::<String>()
    )
}
