//! Parses, verifies and repairs instructions that are written as a name and modifiers.
//!
//! The types of the instructions and of their groups are generated. These are the errors and reports
//! that their methods return.

pub(crate) mod condition;
pub(crate) mod descriptor;
mod error;
pub(crate) mod format1;
mod legalize;
mod macros;
pub(crate) mod parse;
mod parse_error;
mod set;
mod suggestion;
mod verify;
pub(crate) mod written;

pub use crate::excerpt::Excerpt;
pub use error::{TargetNeed, TargetNeeds, VerifyError};
pub use legalize::{DroppedHint, DroppedHints};
pub use parse_error::ParseError;
pub use set::{Modifier, ModifierSet};
