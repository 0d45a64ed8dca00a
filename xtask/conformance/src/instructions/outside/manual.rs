//! Reads a page of the PTX manual, as Markdown.

use anyhow::Result;

use super::{Outside, is_word_character, split_statement};
use crate::instructions::statement::stem;

/// A description starts with its names in backquotes, at most this many lines before "Syntax".
const LINES_BEFORE_SYNTAX: usize = 8;

pub(super) fn read(text: &str, outside: &mut Outside) -> Result<()> {
    let lines: Vec<&str> = text.lines().map(str::trim).collect();
    let mut names = Vec::new();
    for syntax in (0..lines.len()).filter(|&index| lines[index] == "Syntax") {
        let before = &lines[syntax.saturating_sub(LINES_BEFORE_SYNTAX)..syntax];
        let title = before.iter().find(|line| line.starts_with('`'));
        let quoted = title
            .into_iter()
            .flat_map(|line| line.split('`').skip(1).step_by(2));
        names.extend(quoted.filter(|&name| split_statement(name) == Some((name, ""))));
    }
    let stems: Vec<&str> = names.iter().map(|name| stem(name)).collect();
    outside.add_words(&stems, after('.', text, is_word_character));
    outside
        .names
        .extend(names.iter().map(|&name| name.to_owned()));

    let examples = lines
        .iter()
        .filter_map(|line| split_statement(line.split_once(';')?.0));
    for (opcode, _) in examples.filter(|(opcode, _)| stems.contains(&stem(opcode))) {
        outside.add_opcode(opcode);
    }
    let registers = after('%', text, |c| {
        c.is_ascii_alphanumeric() || c == '_' || c == '.'
    });
    let registers = registers.filter(|name| name.starts_with(char::is_alphabetic));
    outside
        .named_registers
        .extend(registers.map(|name| format!("%{name}")));
    Ok(())
}

/// The run of `belongs` characters after each `mark`, less the punctuation of its sentence.
fn after(mark: char, text: &str, belongs: fn(char) -> bool) -> impl Iterator<Item = &str> {
    let runs = text
        .split(mark)
        .skip(1)
        .filter_map(move |rest| rest.split(|c| !belongs(c)).next());
    let runs = runs.map(|run| run.trim_end_matches([':', '.']));
    // Section numbers and fractions are many, and each would be a syntax error.
    runs.filter(|run| run.contains(char::is_alphabetic))
}
