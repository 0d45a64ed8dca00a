//! SelectionDAG nodes: their types, their operands, and what can be wrong with them.
//!
//! The `Node` enum is generated, since a spec declares it. Results and operands are counted from 0,
//! with chain and glue in their places.

pub(crate) mod constraint;
pub(crate) mod descriptor;
mod error;
pub(crate) mod needs;
mod operand;
mod profile;
mod property;
mod types;
mod verify;

pub use crate::intrinsics::Position;
pub use constraint::{ExpectedType, Relation};
pub use descriptor::Constraint as TypeConstraint;
pub use error::VerifyError;
pub use operand::Operand;
pub use profile::TypeProfile;
pub use property::Property;
pub use types::{Scalar, Type};
