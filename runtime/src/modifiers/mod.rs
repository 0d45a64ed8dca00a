//! Parses, verifies and repairs instructions that are written as a name and modifiers.
//!
//! The types of the instructions and of their groups are generated. These are the errors and reports
//! that their methods return.

pub(crate) mod descriptor;
mod error;
mod legalize;
mod parse;
mod set;
mod verify;

pub use error::{TargetNeed, TargetNeeds, VerifyError};
pub use legalize::{DroppedHint, DroppedHints};
pub use parse::{Excerpt, ParseError};
pub use set::{Modifier, ModifierSet};
