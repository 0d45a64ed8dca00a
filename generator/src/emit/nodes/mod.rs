//! Emits the `nodes` module.

pub(super) mod docs;
mod machine;
mod table;

use proc_macro2::{Ident, Literal};
use quote::{format_ident, quote};
use tdgen_runtime::format1;
use tdgen_runtime::format2::nodes::Needs;

use super::module::Module;
use super::named_enum::{self, Variant};
use super::{doc, ident, targets};
use crate::model::Model;
use crate::model::nodes::Namespace;
use crate::model::rust_names::{Name, Subject};

pub(super) fn module(model: &Model) -> Module {
    let nodes = &model.nodes;
    let mut module = Module::new(
        format_ident!("nodes"),
        "SelectionDAG nodes, with their verifier.",
    );
    module.items(quote! {
        pub use ::tdgen_runtime::nodes::{
            ExpectedType, Operand, Position, Property, Relation, Scalar, Type, TypeConstraint, TypeProfile, VerifyError,
        };
    });
    machine::define(&mut module, model);
    if nodes.namespaces.is_empty() {
        let none = Namespace {
            name: "",
            table: format1::nodes::table(&[], &[], &[], &[], &[]),
            texts: Vec::new(),
            records: Vec::new(),
            needs: Needs::default(),
        };
        define_node(&mut module, &none, model);
    }
    for (name, namespace) in submodules(model) {
        let Some(name) = name else {
            define_node(&mut module, namespace, model);
            continue;
        };
        let mut submodule = Module::new(
            name,
            &format!("The nodes of {}.", doc::code(namespace.name)),
        );
        submodule.items(quote! {
            use super::{ExpectedType, Machine, Operand, Property, Relation, Scalar, Type, TypeProfile, VerifyError};
        });
        define_node(&mut submodule, namespace, model);
        module.submodule(submodule);
    }
    module
}

/// Each namespace with the name of its module. The first has none if it stands in `nodes` itself.
pub(super) fn submodules<'m, 'a>(model: &'m Model<'a>) -> Vec<(Option<Ident>, &'m Namespace<'a>)> {
    let (all, rust_names) = (&model.nodes.namespaces, &model.rust_names);
    let mut nested: Vec<_> = (all.iter())
        .map(|each| {
            (
                rust_names.of(Subject::Namespace(each.name), each.name),
                each,
            )
        })
        .collect();
    let is_outermost = |name: Name| match name.fixed {
        Some(fixed) => fixed.identifier.is_empty(),
        None => all.len() == 1,
    };
    // A second one that is fixed as "" is refused below.
    let outermost = nested.iter().position(|&(name, _)| is_outermost(name));
    let outermost = outermost.map(|position| (None, nested.remove(position).1));
    let (names, namespaces): (Vec<_>, Vec<_>) = nested.into_iter().unzip();
    let names = ident::fields(&names, &[]).into_iter().map(Some);
    outermost.into_iter().chain(names.zip(namespaces)).collect()
}

/// The variants of the namespace's `Node`.
pub(super) fn identifiers(namespace: &Namespace, model: &Model) -> Vec<Ident> {
    let prefix = namespace.name.len() + "::".len();
    let short_names: Vec<_> = (namespace.table.names.iter())
        .map(|name| model.rust_names.of(Subject::Node(name), &name[prefix..]))
        .collect();
    ident::variants(&short_names)
}

fn define_node(module: &mut Module, namespace: &Namespace, model: &Model) {
    let names = namespace.table.names;
    let variants: Vec<Variant> = (identifiers(namespace, model).into_iter().enumerate())
        .map(|(node, ident)| Variant {
            ident,
            name: names[node],
            markdown: (model.budget).text(namespace.records[node], || {
                docs::node(namespace, node, &model.nodes.types.modes)
            }),
        })
        .collect();
    named_enum::define(module, &format_ident!("Node"), docs::ENUM, &variants);
    module.items(quote! {
        impl Node {
            /// Checks a use of this node. Chain and glue stand in their places among the results and operands.
            ///
            /// The use must be valid in some hardware mode, and a pointer may be any scalar integer.
            pub fn verify<'a>(
                self,
                results: impl ::core::iter::IntoIterator<Item = Type<'a>, IntoIter: ::core::clone::Clone>,
                operands: impl ::core::iter::IntoIterator<Item = Operand<'a>, IntoIter: ::core::clone::Clone>,
                has_memory_operand: bool,
            ) -> ::core::result::Result<(), VerifyError<'a>> {
                self.verify_for(Machine::ANY, results, operands, has_memory_operand)
            }

            /// Like [`verify`](Self::verify), for the hardware mode, the pointer width and the target of `machine`.
            pub fn verify_for<'a>(
                self,
                machine: Machine,
                results: impl ::core::iter::IntoIterator<Item = Type<'a>, IntoIter: ::core::clone::Clone>,
                operands: impl ::core::iter::IntoIterator<Item = Operand<'a>, IntoIter: ::core::clone::Clone>,
                has_memory_operand: bool,
            ) -> ::core::result::Result<(), VerifyError<'a>> {
                TABLE.verify(self.index(), machine.0, results.into_iter(), operands.into_iter(), has_memory_operand)?;
                match machine.1 {
                    ::core::option::Option::Some(target) => NEEDS.verify(self.index(), self.name(), &target.into()),
                    ::core::option::Option::None => ::core::result::Result::Ok(()),
                }
            }

            /// The targets that have it.
            pub fn requirement(self) -> ::tdgen_runtime::targets::Requirement<'static> {
                NEEDS.of(self.index()).0
            }

            /// Its counts and constraints. A use must fit one of these.
            pub fn profiles(self) -> impl ::core::iter::Iterator<Item = TypeProfile<'static>> + ::core::clone::Clone {
                self.profiles_for(Machine::ANY)
            }

            /// Those of its [`profiles`](Self::profiles) that exist in the hardware mode of `machine`.
            pub fn profiles_for(
                self,
                machine: Machine,
            ) -> impl ::core::iter::Iterator<Item = TypeProfile<'static>> + ::core::clone::Clone {
                TABLE.profiles(self.index(), machine.0)
            }

            /// Whether it has `property`.
            pub const fn has(self, property: Property) -> bool {
                ROWS[self.index()].properties.has(property)
            }

            /// All its properties.
            pub fn properties(self) -> impl ::core::iter::Iterator<Item = Property> + ::core::clone::Clone {
                ROWS[self.index()].properties.iter()
            }

            /// Whether it has a memory operand.
            pub const fn is_memory_opcode(self) -> bool {
                self.has(Property::MemOperand)
            }

            /// Whether it observes the floating-point environment.
            pub const fn is_strict_fp_opcode(self) -> bool {
                self.has(Property::StrictFp)
            }

            /// Its `TSFlags`, whose meaning is up to the back end.
            pub const fn target_flags(self) -> u32 {
                ROWS[self.index()].target_flags
            }

            /// Its number, if [`ALL`](Self::ALL) is numbered from `base`. A spec edit can change it.
            pub const fn opcode(self, base: u32) -> u32 {
                base.wrapping_add(self.index() as u32)
            }

            /// The node whose [`opcode`](Self::opcode) from `base` is `opcode`.
            pub fn from_opcode(base: u32, opcode: u32) -> ::core::option::Option<Self> {
                Self::ALL.get(opcode.wrapping_sub(base) as usize).copied()
            }
        }
    });
    table::define(module, &namespace.table);
    let needs = namespace.needs.0.iter().map(|&(node, expected, reason)| {
        let (node, expected) = (
            Literal::usize_unsuffixed(node),
            targets::requirement(expected),
        );
        quote!((#node, #expected, #reason))
    });
    module.items(quote! {
        static NEEDS: ::tdgen_runtime::format2::nodes::Needs<'static> =
            ::tdgen_runtime::format2::nodes::Needs(&[#(#needs),*]);
    });
}
