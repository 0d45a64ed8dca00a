//! Calls to intrinsics: their types, their operands, and what can be wrong with them.
//!
//! The `Intrinsic` enum is generated, since a spec declares it. Results, operands and overloads are
//! counted from 0.

mod declaration;
pub(crate) mod descriptor;
mod error;
mod instance;
mod mangle;
mod mangled_name;
pub(crate) mod number;
mod operand;
mod pattern;
mod properties;
mod requirement;
pub(crate) mod retired;
mod rules;
mod signature;
mod types;
mod verify;

pub use error::{ExpectedType, VerifyError};
pub use instance::Instance;
pub use mangled_name::MangledName;
pub use operand::{Operand, Position, Value};
pub use pattern::{Derivation, TypeKind, TypePattern};
pub use properties::{Access, Attribute, MemoryEffects, MemoryLocation, Property};
pub use requirement::CallRequirement;
pub use retired::Retired;
pub use rules::{Constraint, Relation, Rule, ValueSet};
pub use signature::Signature;
pub use types::{Scalar, TargetType, Type};
