//! A TableGen compiler that generates Rust.

mod emit;
