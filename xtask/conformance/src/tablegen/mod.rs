//! Compares tdgen's records with those of `llvm-tblgen`.

mod compare;
mod corpus;
mod mistakes;
mod random;
mod slips;

pub(crate) use corpus::{back_ends, headers, language};
pub(crate) use mistakes::run as mistakes;
pub(crate) use random::run as random_programs;
