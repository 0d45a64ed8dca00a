//! Emits the runtime's descriptors of groups and instructions.

use proc_macro2::{Literal, TokenStream};
use quote::quote;
use tdgen_runtime::format1::modifiers::{Condition, Gate, Member, Rule};

use crate::emit::targets;
use crate::model::modifiers::{Group, Instruction};

/// `GROUPS` and `INSTRUCTIONS`, each in the model's order.
pub(super) fn statics(groups: &[Group], instructions: &[Instruction]) -> TokenStream {
    let (group_count, instruction_count) = (number(groups.len()), number(instructions.len()));
    let groups = groups.iter().map(group);
    let instructions = instructions.iter().map(instruction);
    quote! {
        static GROUPS: [format1::Group<'static>; #group_count] = [#(#groups),*];
        static INSTRUCTIONS: [format1::Instruction<'static>; #instruction_count] = [#(#instructions),*];
    }
}

fn group(group: &Group) -> TokenStream {
    let (name, description) = (group.descriptor.name, group.descriptor.description);
    let members =
        group
            .descriptor
            .members
            .iter()
            .map(|&Member { name, operand, .. }| match operand {
                Some(operand) => quote!(format1::member(#name, Some(#operand))),
                None => quote!(format1::member(#name, None)),
            });
    quote!(format1::group(#name, #description, &[#(#members),*]))
}

fn instruction(instruction: &Instruction) -> TokenStream {
    let descriptor = &instruction.descriptor;
    let name = descriptor.name;
    let groups = instruction.groups.iter().map(|&group| number(group));
    let values = descriptor.slots.iter().map(|slot| mask(slot.values));
    let hints = descriptor.hints.iter().map(|&slot| number(slot));
    let rules = descriptor.rules.iter().map(rule);
    let gates = descriptor.gates.iter().map(gate);
    quote! {
        format1::instruction(
            #name,
            &[#(format1::slot(&GROUPS[#groups], #values)),*],
            &[#(#hints),*],
            &[#(#rules),*],
            &[#(#gates),*],
        )
    }
}

fn rule(rule: &Rule) -> TokenStream {
    match rule {
        Rule::Excludes {
            first,
            second,
            reason,
        } => {
            let (first, second) = (condition(first), condition(second));
            quote!(format1::excludes(#first, #second, #reason))
        }
        Rule::Needs {
            when,
            needed,
            expected,
            reason,
        } => {
            let (when, needed) = (condition(when), condition(needed));
            quote!(format1::needs(#when, #needed, #expected, #reason))
        }
        Rule::Table {
            columns,
            rows,
            reason,
        } => {
            let columns = columns.iter().map(|&slot| number(slot));
            let rows = rows.iter().map(|row| {
                let cells = row.iter().map(|&values| mask(values));
                quote!(&[#(#cells),*])
            });
            quote!(format1::table(&[#(#columns),*], &[#(#rows),*], #reason))
        }
    }
}

fn gate(gate: &Gate) -> TokenStream {
    let (when, targets, reason) = (
        condition(&gate.when),
        targets::requirement(gate.targets),
        gate.reason,
    );
    quote!(format1::gate(#when, #targets, #reason))
}

fn condition(test: &Condition) -> TokenStream {
    match *test {
        Condition::In(slot, values) => {
            let (slot, values) = (number(slot), mask(values));
            quote!(format1::In(#slot, #values))
        }
        Condition::All(parts) => {
            let parts = parts.iter().map(condition);
            quote!(format1::All(&[#(#parts),*]))
        }
        Condition::Any(parts) => {
            let parts = parts.iter().map(condition);
            quote!(format1::Any(&[#(#parts),*]))
        }
    }
}

fn number(value: impl Into<usize>) -> Literal {
    Literal::usize_unsuffixed(value.into())
}

fn mask(values: u64) -> syn::LitInt {
    syn::LitInt::new(&format!("{values:#x}"), proc_macro2::Span::call_site())
}
