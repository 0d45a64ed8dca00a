//! Feeds the reader of LLVM IR any bytes. docs/architecture.md has the command.
#![no_main]

use std::io;

const SPEC: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/llvm_ir.td");

libfuzzer_sys::fuzz_target!(|module: &[u8]| {
    let format = ["human", "short", "json"][module.len() % 3];
    let arguments = ["check", SPEC, "--message-format", format, "--file", "-"].map(Into::into);
    let mut findings = Vec::new();
    let status = tdgen::cli::run(arguments, &mut &*module, &mut io::sink(), &mut findings);
    let findings = String::from_utf8(findings).unwrap();
    assert!(status == 0 || (status == 1 && findings.contains("<stdin>")), "{findings}");
});
