//! A TableGen compiler that generates Rust.


