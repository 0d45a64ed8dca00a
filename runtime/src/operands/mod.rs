//! The operands of instructions: what a statement has, and what an instruction takes.
//!
//! The enums of register types, named registers and kinds of symbol are generated, and convert into
//! [`Operand`].

pub(crate) mod descriptor;
mod kind;
mod matcher;
pub(crate) mod operand;
mod signature;
mod verify;

pub use kind::{OperandKind, OperandKinds, Shape};
pub use operand::Operand;
pub use signature::{Parameter, Signature, Signatures};
