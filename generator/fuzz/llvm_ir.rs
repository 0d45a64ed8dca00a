//! Feeds the reader of LLVM IR any bytes. docs/architecture.md has the command.
#![no_main]

use tdgen::Config;
use tdgen::records::Records;

thread_local! {
    static SPEC: Records = Config::new().read_source("llvm_ir.td", include_str!("llvm_ir.td")).unwrap();
}

libfuzzer_sys::fuzz_target!(|module: &[u8]| {
    let (status, findings) = SPEC.with(|spec| tdgen::cli::check_module(spec, module, module.len())).unwrap();
    let findings = String::from_utf8(findings).unwrap();
    assert!(status == 0 || (status == 1 && findings.contains("<stdin>")), "{findings}");
});
