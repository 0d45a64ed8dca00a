//! Prints the lists that have an entry for each name of a spec, or more.
//!
//! A syntax tree for each entry takes ten times as long to build, print and free as its text, and for
//! LLVM's intrinsics as long as reading the spec. An entry is a token, a path, a call on numbers or
//! the output of prettyplease, so there is little to get wrong.

use std::fmt::Write;

use proc_macro2::{Ident, Literal};

/// That of the content of an item in a module.
const INDENT: &str = "        ";
const WIDTH: usize = 100;
const NUMBERS_IN_A_LINE: usize = 12;

/// What stands between the brackets of an array or an enum.
#[derive(Default)]
pub(super) struct List {
    pub(super) length: usize,
    /// Whole lines, indented.
    pub(super) text: String,
}

impl List {
    pub(super) fn numbers(numbers: &[u32]) -> Self {
        let mut text = String::new();
        for line in numbers.chunks(NUMBERS_IN_A_LINE) {
            text.push_str(&INDENT[1..]);
            for &number in line {
                text.push(' ');
                text.push_str(itoa::Buffer::new().format(number));
                text.push(',');
            }
            text.push('\n');
        }
        Self {
            length: numbers.len(),
            text,
        }
    }

    pub(super) fn strings(strings: &[&str]) -> Self {
        let mut list = Self::default();
        for string in strings {
            // No short cut, so that the test is vectorised.
            let is_plain =
                |all, byte| all & matches!(byte, b' '..=b'~') & (byte != b'"') & (byte != b'\\');
            if string.bytes().fold(true, is_plain) {
                list.entry(["\"", string, "\""]);
            } else {
                list.entry([&Literal::string(string).to_string()]);
            }
        }
        list
    }

    /// Expressions of one line, as many in a line as fit.
    pub(super) fn short(expressions: &[String]) -> Self {
        let (mut text, mut room) = (String::new(), 0);
        for expression in expressions {
            if room < expression.len() + 2 {
                text.extend([if text.is_empty() { "" } else { "\n" }, &INDENT[1..]]);
                room = WIDTH - INDENT.len();
            }
            text.extend([" ", expression, ","]);
            room = room.saturating_sub(expression.len() + 2);
        }
        Self {
            length: expressions.len(),
            text: text + "\n",
        }
    }

    /// Each variant comes with its rustdoc, and `discriminants` may be empty. Returns their
    /// declarations, and their paths in the enum `ty`.
    pub(super) fn variants<'v>(
        ty: &Ident,
        variants: impl Iterator<Item = (&'v Ident, &'v str)>,
        discriminants: &[i128],
    ) -> [Self; 2] {
        let [mut declarations, mut paths] = <[Self; 2]>::default();
        let (prefix, mut name) = (format!("{ty}::"), String::new());
        for (ident, markdown) in variants {
            for line in markdown.lines() {
                declarations.text.extend([
                    INDENT,
                    if line.is_empty() { "///" } else { "/// " },
                    line,
                    "\n",
                ]);
            }
            name.clear();
            write!(name, "{ident}").expect("a string takes any text");
            match discriminants.get(paths.length) {
                Some(number) => declarations.entry([&name, " = ", &number.to_string()]),
                None => declarations.entry([&name]),
            }
            paths.entry([&prefix, &name]);
        }
        [declarations, paths]
    }

    /// Adds `function(arguments)`.
    pub(super) fn push_call(&mut self, function: &str, arguments: &[u32]) {
        self.length += 1;
        self.text.extend([INDENT, function, "("]);
        for (index, &argument) in arguments.iter().enumerate() {
            self.text.push_str(if index == 0 { "" } else { ", " });
            self.text.push_str(itoa::Buffer::new().format(argument));
        }
        self.text.push_str("),\n");
    }

    /// Adds what [`Module::expression`](super::module::Module::expression) printed.
    pub(super) fn push_expression(&mut self, expression: &str) {
        self.entry([&expression.replace('\n', &["\n", INDENT].concat())]);
    }

    fn entry<const N: usize>(&mut self, pieces: [&str; N]) {
        self.length += 1;
        self.text.push_str(INDENT);
        self.text.extend(pieces);
        self.text.push_str(",\n");
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_string_is_read_back_as_it_was() {
        for string in ["", "a.b", "\"", "\\", "a\nb\r", "\0\u{7f}", "é\u{202e}"] {
            let list = List::strings(&[string]);
            assert_eq!(list.text.lines().count(), 1);
            let literal: syn::LitStr = syn::parse_str(list.text.trim_end_matches(",\n")).unwrap();
            assert_eq!(literal.value(), string);
        }
    }
}
