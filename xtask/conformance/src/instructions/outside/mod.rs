//! Harvests words and statements from files that the spec had no part in.

mod headers;
mod manual;
mod modules;

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use tdgen_tests::files_in;

use super::statement::{Statement, stem};
use super::targets::Target;

#[derive(Default)]
pub(super) struct Outside {
    /// Whatever follows a dot.
    pub(super) words: BTreeSet<String>,
    /// By the stem of an instruction, the words that occur with it or on its page.
    pub(super) near: BTreeMap<String, BTreeSet<String>>,
    /// The instructions that the manual describes.
    pub(super) names: BTreeSet<String>,
    /// By stem.
    pub(super) opcodes: BTreeMap<String, BTreeSet<String>>,
    pub(super) named_registers: BTreeSet<String>,
    /// The opcodes of real modules, each with the files that have it.
    pub(super) used: BTreeMap<(Target, String), Vec<PathBuf>>,
    pub(super) modules: usize,
    /// The statements of the headers.
    pub(super) declared: Vec<Statement>,
    /// Those whose operands could not be read.
    pub(super) unread: BTreeSet<String>,
}

impl Outside {
    /// Reads the manual's pages (`.md`), modules (`.ptx`) and `cuda::ptx` headers (`.h`) under `folders`.
    pub(super) fn read(folders: &[PathBuf]) -> Result<Self> {
        let mut outside = Self::default();
        for folder in folders {
            let files = ["md", "ptx", "h"].map(|extension| files_in(folder, extension));
            let files = files.into_iter().collect::<Result<Vec<_>>>()?.concat();
            ensure!(
                !files.is_empty(),
                "{} has no .md, .ptx or .h file",
                folder.display()
            );
            for path in files {
                let bytes =
                    fs::read(&path).with_context(|| format!("cannot read {}", path.display()))?;
                let text = String::from_utf8_lossy(&bytes);
                let outcome = match path.extension().and_then(|extension| extension.to_str()) {
                    Some("md") => manual::read(&text, &mut outside),
                    Some("ptx") => modules::read(&text, &path, &mut outside),
                    _ => headers::read(&text, &mut outside),
                };
                outcome.with_context(|| path.display().to_string())?;
            }
        }
        Ok(outside)
    }

    fn add_opcode(&mut self, opcode: &str) {
        let stem = stem(opcode);
        if self
            .opcodes
            .entry(stem.to_owned())
            .or_default()
            .insert(opcode.to_owned())
        {
            self.add_words(&[stem], opcode.split('.').skip(1));
        }
    }

    fn add_words<'w>(&mut self, stems: &[&str], words: impl Iterator<Item = &'w str>) {
        let words: BTreeSet<&str> = words.collect();
        for &stem in stems {
            let near = self.near.entry(stem.to_owned()).or_default();
            near.extend(words.iter().map(|&word| word.to_owned()));
        }
        self.words.extend(words.into_iter().map(str::to_owned));
    }
}

fn is_word_character(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_' || c == ':'
}

/// The opcode and the operands, if `text` looks like a statement without its `;`.
fn split_statement(text: &str) -> Option<(&str, &str)> {
    let mut rest = text.trim_start_matches(|c: char| c.is_whitespace() || c == '{' || c == '}');
    loop {
        let (head, tail) = rest.split_once(char::is_whitespace).unwrap_or((rest, ""));
        if !head.starts_with('@') && !head.ends_with(':') {
            let is_word = |word: &str| !word.is_empty() && word.chars().all(is_word_character);
            let is_opcode =
                head.starts_with(|c: char| c.is_ascii_lowercase()) && head.split('.').all(is_word);
            return is_opcode.then_some((head, tail.trim()));
        }
        rest = tail.trim_start();
    }
}
