//! Turns the bytes of a module into statements, one at a time. It never knows what a name means.

mod declaration;
mod directive;
mod expression;
mod function;
mod instruction;
mod lexer;
mod number;
mod parser;
mod recovery;
mod section;
mod tree;

pub(crate) use declaration::scalar_type;
pub(crate) use lexer::is_word_byte;
pub(crate) use parser::{Parser, Place, WARP_SIZE};
pub(crate) use tree::*;
