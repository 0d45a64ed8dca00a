//! Prints the calls and lists that descriptors are made of.
//!
//! An instruction set has tens of thousands, and their syntax trees would cost more than evaluating
//! the spec. Every string of the spec goes through [`string`] or [`docs`].

use std::fmt::Display;

use proc_macro2::Literal;

pub(super) fn string(text: &str) -> Literal {
    Literal::string(text)
}

/// `a, b`
pub(super) fn commas(items: impl IntoIterator<Item: Display>) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    items.join(", ")
}

/// `&[a, b]`
pub(super) fn slice(items: impl IntoIterator<Item: Display>) -> String {
    format!("&[{}]", commas(items))
}

/// A slice with a line for each item, as an argument inside a macro call.
pub(super) fn tall_slice(items: impl IntoIterator<Item = String>) -> String {
    let lines: String = items
        .into_iter()
        .map(|item| format!("            {item},\n"))
        .collect();
    if lines.is_empty() {
        "&[]".to_owned()
    } else {
        format!("&[\n{lines}        ]")
    }
}

/// One `///` for each line of `markdown`, which is built with [`doc`](crate::emit::doc).
pub(super) fn docs(markdown: &str, indent: &str) -> String {
    let line = |line: &str| {
        format!(
            "{indent}///{}{line}\n",
            if line.is_empty() { "" } else { " " }
        )
    };
    markdown.lines().map(line).collect()
}
