//! Feeds the reader any bytes. docs/ptx.md has the command.
#![no_main]

mod promises;

libfuzzer_sys::fuzz_target!(|module: &[u8]| promises::assert_kept(module));
