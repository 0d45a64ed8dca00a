//! Compares tdgen and its generated code with the reference tools.

fn main() {}
