//! Feeds the front end any bytes. docs/architecture.md has the command.
#![no_main]

use std::io;

use tdgen::{Config, Limit};

libfuzzer_sys::fuzz_target!(|spec: &[u8]| {
    // An `include` would read whatever file the fuzzer happens to name.
    if spec.windows("include".len()).any(|word| word == b"include") {
        return;
    }
    let config = Config::new().track_origins(spec.len() % 2 == 0).limit(Limit::Steps, 1).limit(Limit::Length, 4096);
    let records = config.read_source_partial("fuzz.td", spec);
    records.write_text(io::sink()).and(records.write_json(io::sink())).unwrap();
    records.defs().flat_map(|def| def.fields()).take(50).for_each(|field| _ = field.origins());
    if let Some(errors) = records.errors() {
        assert!(errors.iter().all(|error| error.location().is_some()) && !errors.to_string().is_empty());
    }
});
