//! Emits what a caller can say of the machine: its hardware mode, its pointer width and its target.

use quote::{format_ident, quote};

use crate::emit::module::Module;
use crate::emit::named_enum;
use crate::model::Model;
use crate::model::rust_names::Subject;

pub(super) fn define(module: &mut Module, model: &Model) {
    let modes: Vec<_> = (model.nodes.types.modes.iter())
        .map(|mode| model.rust_names.of(Subject::Def(mode), mode))
        .collect();
    let markdown = "A state of the hardware on which types can depend. `DefaultMode` holds when no other does.";
    named_enum::define_plain(module, &format_ident!("HardwareMode"), markdown, &modes);
    module.items(named_enum::from_str(&format_ident!("HardwareMode")));
    module.items(quote! {
        /// What is known of the machine that a node is verified for.
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
        pub struct Machine(::tdgen_runtime::format1::nodes::MachineId, ::core::option::Option<super::targets::Target>);

        impl Machine {
            /// A machine of which nothing is known.
            pub const ANY: Self = Self(::tdgen_runtime::format1::nodes::MachineId::ANY, ::core::option::Option::None);

            /// This machine in a hardware mode.
            #[must_use]
            pub const fn with_mode(mut self, mode: HardwareMode) -> Self {
                self.0.mode = ::core::option::Option::Some(mode.index() as u32);
                self
            }

            /// This machine with pointers of this many bits.
            #[must_use]
            pub const fn with_pointer_width(mut self, bits: u32) -> Self {
                self.0.pointer_width = ::core::option::Option::Some(bits);
                self
            }

            /// This machine as a target, which must have the node.
            #[must_use]
            pub const fn with_target(mut self, target: super::targets::Target) -> Self {
                self.1 = ::core::option::Option::Some(target);
                self
            }
        }
    });
}
