//! The evaluator's caches, and the tracking of origins, change no result.

use std::path::Path;

use tdgen::Config;
use tdgen_tests::{files_in, repository};

fn dumps(config: &Config, spec: &Path) -> Vec<u8> {
    let (records, mut text) = (config.read(spec).unwrap(), Vec::new());
    records.write_text(&mut text).unwrap();
    records.write_json(&mut text).unwrap();
    text
}

#[test]
fn the_output_is_the_same_without_caches() {
    let mut specs = files_in(&repository().join("generator/tests/language"), "td").unwrap();
    specs.push(repository().join("spec/nvptx.td"));
    for spec in specs {
        let plain = Config::new().without_caches().track_origins(true);
        let is_same = dumps(&Config::new(), &spec) == dumps(&plain, &spec);
        assert!(is_same, "{}", spec.display());
    }
}
