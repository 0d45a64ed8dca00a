//! The tables and entry points that generated code uses, in their first format.
//!
//! Generated code is committed, so nothing here may change once released. A change that it cannot
//! absorb goes into a new module beside this one.

/// Name lookup.
pub mod names {
    pub use crate::names::{fill, find, slot_count};
}

/// Targets and requirements on them.
pub mod targets {
    pub use crate::targets::descriptor::{
        Alternative, TargetId, alternative, alternatives, display, parse, requirement, target,
    };
}

/// Intrinsics.
pub mod intrinsics {
    pub use crate::intrinsics::descriptor::{
        Builtins, Descriptor, MAX_OVERLOADS, Row, Table, flags, rule,
    };
}

/// Instructions and their modifiers.
pub mod modifiers {
    pub use crate::modifiers::condition::Condition::{self, All, Any};
    pub use crate::modifiers::descriptor::{
        Gate, Group, Instruction, MAX_HINTS, MAX_SLOTS, Member, Rule, Slot, Target, excludes, gate,
        group, instruction, member, needs, table,
    };
    pub use crate::modifiers::format1::{
        In, MAX_MEMBERS, display, legalize, parse, select, slot, variant, verify,
    };
}

/// SelectionDAG nodes.
pub mod nodes {
    pub use crate::nodes::descriptor::{
        Constraint, Form, MachineId, OpaqueSize, Properties, Row, Table, form, in_modes,
        opaque_size, open_ended, relates, row, table,
    };
}
