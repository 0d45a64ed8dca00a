//! What generated code uses beyond [`format1`](crate::format1).
//!
//! Generated code is committed, so nothing here may change once released.

/// Which targets are possible, and sets of them.
pub mod targets {
    pub use crate::targets::catalog::{Catalog, row_length, set_length};
    pub use crate::targets::check::verify;
    pub use crate::targets::parse::quote;
    pub use crate::targets::parts::MAX_PARTS;
    pub use crate::targets::set::Set;
}
