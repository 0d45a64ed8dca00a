//! The prelude, embedded so that `include "tdgen/..."` works anywhere.

use crate::diagnostic::Fix;

macro_rules! embed {
    ($($name:literal),* $(,)?) => {
        &[$(($name, include_str!(concat!("../../prelude/", $name)))),*]
    };
}

/// Each file's name, as `include` spells it, and its text.
pub(crate) const FILES: &[(&str, &str)] = embed![
    "tdgen/Features.td",
    "tdgen/Immediates.td",
    "tdgen/Instructions.td",
    "tdgen/IntrinsicRules.td",
    "tdgen/Intrinsics.td",
    "tdgen/Modifiers.td",
    "tdgen/NodeChains.td",
    "tdgen/NodeProperties.td",
    "tdgen/NodeTargets.td",
    "tdgen/Nodes.td",
    "tdgen/RetiredIntrinsics.td",
    "tdgen/RustNames.td",
    "tdgen/SearchableTable.td",
    "tdgen/Tables.td",
    "tdgen/TargetDetails.td",
    "tdgen/Targets.td",
    "tdgen/ValueTypes.td",
    "tdgen/WidthRules.td",
];

/// Advice to include the file that declares `name` after `keyword`, such as `class`.
pub(crate) fn advice(keyword: &str, name: &str) -> Option<Fix> {
    let declares = |line: &str| {
        let mut words = line.split([' ', '<', ';', ':']);
        words.next() == Some(keyword) && words.next() == Some(name)
    };
    let (file, _) = FILES.iter().find(|file| file.1.lines().any(declares))?;
    Some(Fix::Include(file))
}

/// Writes the files to `dir/tdgen`.
#[cfg(feature = "cli")]
pub(crate) fn write(dir: &std::path::Path) -> Result<(), crate::Diagnostic> {
    use crate::output;
    for (name, text) in FILES {
        let path = dir.join(name);
        std::fs::create_dir_all(path.parent().unwrap_or(dir))
            .map_err(|error| output::cannot_write(&path, &error))?;
        output::write_if_changed(&path, text.as_bytes())?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_prelude_file_is_embedded() {
        let folder = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/prelude/tdgen"));
        let mut on_disk: Vec<_> = folder
            .unwrap()
            .map(|entry| format!("tdgen/{}", entry.unwrap().file_name().display()))
            .collect();
        on_disk.sort();
        assert_eq!(
            on_disk,
            super::FILES.iter().map(|file| file.0).collect::<Vec<_>>()
        );
    }
}
