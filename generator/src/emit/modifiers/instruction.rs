//! Emits the struct of one instruction, as a call of the runtime's macro.

use proc_macro2::Ident;

use super::docs;
use super::text::{self, commas, string};
use crate::emit::ident;
use crate::model::Model;
use crate::model::modifiers::Instruction;

/// `group_types` has the enum of each group that is no flag, and `descriptor` is an expression.
/// `rules_of` is the type whose rules it shares.
pub(super) fn define(
    model: &Model,
    instruction: &Instruction,
    ty: &Ident,
    rules_of: Option<&Ident>,
    group_types: &[Option<Ident>],
    descriptor: &str,
) -> String {
    let groups = &model.modifiers.groups;
    let slots = instruction
        .descriptor
        .slots
        .iter()
        .zip(&instruction.groups)
        .enumerate();
    let (always, slots): (Vec<_>, Vec<_>) =
        slots.partition(|&(_, (slot, &group))| groups[group].is_flag && slot.is_mandatory());
    let names = slots
        .iter()
        .map(|&(_, (slot, &group))| model.rust_names.of(groups[group].record, slot.group.name));
    let names = ident::fields(&names.collect::<Vec<_>>(), &[]);

    let (mut fields, mut mandatory, mut optional, mut flags) =
        (String::new(), Vec::new(), Vec::new(), Vec::new());
    for (name, (position, (slot, &group))) in names.iter().zip(slots) {
        let field_type = match &group_types[groups[group].base] {
            None => {
                flags.push(format!("{name} with_{name} = {position}"));
                "bool".to_owned()
            }
            Some(ty) if slot.is_mandatory() => {
                mandatory.push(format!("{name}: {ty} = {position}"));
                ty.to_string()
            }
            Some(ty) => {
                optional.push(format!("{name} with_{name}: {ty} = {position}"));
                format!("::core::option::Option<{ty}>")
            }
        };
        fields += &text::docs(&docs::field(slot, &groups[group]), "        ");
        fields += &format!("        {name}: {field_type},\n");
    }
    format!(
        "format2::define_instruction! {{\n{docs}    struct {ty} = {name} {{\n{fields}    }}\n    always [{always}]\n    \
         mandatory [{mandatory}]\n    optional [{optional}]\n    flags [{flags}]\n    {descriptor}\n}}\n",
        docs = text::docs(&docs::instruction(instruction, rules_of, groups), "    "),
        name = string(instruction.descriptor.name),
        always = commas(always.iter().map(|slot| slot.0)),
        mandatory = commas(mandatory),
        optional = commas(optional),
        flags = commas(flags),
    )
}
