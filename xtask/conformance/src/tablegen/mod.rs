//! Compares tdgen's records with those of `llvm-tblgen`.

mod compare;
mod corpus;
mod random;

pub(crate) use corpus::{back_ends, headers, language};
pub(crate) use random::run as random_programs;
