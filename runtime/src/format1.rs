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
    pub use crate::targets::descriptor::*;
}

/// Intrinsics.
pub mod intrinsics {
    pub use crate::intrinsics::descriptor::*;
}

/// Instructions and their modifiers.
pub mod modifiers {
    pub use crate::modifiers::descriptor::*;
}

/// SelectionDAG nodes.
pub mod nodes {
    pub use crate::nodes::descriptor::*;
}
