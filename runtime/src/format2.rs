//! What generated code uses beyond [`format1`](crate::format1).
//!
//! Generated code is committed, so nothing here may change once released.

pub use crate::unknown_name::unknown_name;

/// Which targets are possible, and sets of them.
pub mod targets {
    pub use crate::targets::bits::{
        Bits, FeatureBits, MAX_FEATURES, MAX_PROCESSORS, MAX_VERSIONS, Positions,
    };
    pub use crate::targets::catalog::{Catalog, row_length, set_length};
    pub use crate::targets::check::verify;
    pub use crate::targets::descriptor::{settings_of, with_settings};
    pub use crate::targets::features::{Changes, Features, Setting};
    pub use crate::targets::parse::quote;
    pub use crate::targets::set::{Set, Sets};
}

/// What nodes need of the target, and of their types.
pub mod nodes {
    pub use crate::nodes::constraint::demand;
    pub use crate::nodes::needs::Needs;
}

/// Instructions and their modifiers.
pub mod modifiers {
    pub use crate::modifiers::condition::{Condition, Values, all, any, is, large, small};
    pub use crate::modifiers::descriptor::{
        Gate, Group, Instruction, MAX_HINTS, MAX_LARGE_SLOTS, MAX_MEMBERS, MAX_SLOTS, Member, Rule,
        Slot, Target, Tolerance, excludes, gate, group, instruction, member, needs, role, slot,
        table, tolerance, variant,
    };
    pub use crate::modifiers::parse::{modifiers_of, parse, parse_any};
    pub use crate::modifiers::written::Written;
    pub use crate::{
        __format2_any_instruction as any_instruction, __format2_instruction as define_instruction,
    };
}

/// The operands of instructions.
pub mod operands {
    pub use crate::operands::descriptor::{
        Kind, MAX_OPERANDS, MAX_SORTS, NamedRegister, Parameter, Signature, Sort, named_register,
        parameter, signature, sort,
    };
    pub use crate::operands::operand::{
        named_operand, register_operand, symbol_operand, vector_register_operand,
    };
}

/// Lookups in tables.
pub mod tables {
    pub use crate::tables::{Key, enter, find, find_all};
}

/// Retired intrinsics.
pub mod intrinsics {
    pub use crate::intrinsics::retired::RetiredTable;
}
