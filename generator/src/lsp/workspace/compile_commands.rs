//! The file in which LLVM's build lists what it runs TableGen on:
//!
//! ```yaml
//! --- !FileInfo:
//!   filepath: "/llvm/lib/Target/Toy/Toy.td"
//!   includes: "/llvm/lib/Target/Toy;/llvm/include"
//! ```

use std::fs;
use std::path::Path;

use super::Root;
use crate::lsp::paths;

pub(super) const FILE_NAME: &str = "tablegen_compile_commands.yml";

/// CMake writes a key a line, and escapes nothing. Other lines are passed over.
pub(super) fn read(path: &Path) -> Vec<Root> {
    let (text, folder) = (fs::read(path), path.parent().unwrap_or(path));
    let text = String::from_utf8_lossy(text.as_deref().unwrap_or_default());
    let root = |entry: &str| {
        let value = |key: &str| {
            let mut lines = entry.lines();
            let value = lines.find_map(|line| line.trim().strip_prefix(key))?;
            Some(value.trim().trim_matches(['"', '\'']))
        };
        let dirs = value("includes:").unwrap_or_default().split(';');
        Some(Root {
            path: paths::real(&folder.join(value("filepath:")?)),
            include_dirs: (dirs.filter(|dir| !dir.is_empty()))
                .map(|dir| folder.join(dir))
                .collect(),
        })
    };
    text.split("\n---").filter_map(root).collect()
}
