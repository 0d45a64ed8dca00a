//! Processors, versions, features, and sets of them.

mod feature_checks;
mod features;
mod naming;
mod possible;
mod random_features;
mod sets;
mod words;

use std::fs;

use tdgen_nvptx::targets::{Processor, Target, Version};
use tempfile::NamedTempFile;

fn target(names: &str) -> Target {
    names.parse().unwrap()
}

/// Every pair of NVPTX that goes together, in order.
fn possible_targets() -> Vec<Target> {
    let pairs = Processor::ALL.iter().flat_map(|&processor| {
        let knows = move |&&version: &&Version| {
            processor
                .known_in()
                .is_met_by(Target::ANY.with_version(version))
        };
        Version::ALL
            .iter()
            .filter(knows)
            .map(move |&version| Target::new(processor, version))
    });
    pairs.collect()
}

fn spec_file(text: &str) -> NamedTempFile {
    let file = NamedTempFile::new().unwrap();
    let includes = [
        "Intrinsics",
        "IntrinsicRules",
        "Modifiers",
        "TargetDetails",
        "Features",
    ];
    let includes = includes.map(|name| format!("include \"tdgen/{name}.td\"\n"));
    fs::write(&file, includes.concat() + text).unwrap();
    file
}
