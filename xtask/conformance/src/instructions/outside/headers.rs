//! Reads the inline assembly of a `cuda::ptx` header as statements with typed operands.

use std::collections::HashMap;

use anyhow::{Context, Result};

use super::{Outside, split_statement};
use crate::instructions::statement::{Statement, Term, read_terms};
use crate::instructions::targets::Target;

/// A header does not give the value of a constant, so its statement is tried with each of these.
const CONSTANTS: &[i64] = &[0, 1, 32, 128];

pub(super) fn read(text: &str, outside: &mut Outside) -> Result<()> {
    // Each function follows a comment that names its first processor, and has a guard on the version.
    for function in text.split("\n/*") {
        if !function.contains("#if __cccl_ptx_isa >= ") || !function.contains(", SM_") {
            continue;
        }
        let target = target(function).context("a function is for a target that the spec lacks")?;
        for block in function
            .split(" asm")
            .skip(1)
            .filter(|rest| rest.starts_with(['(', ' ']))
        {
            let (code, constraints) = literals(block);
            let tries = if constraints.contains(&"n") {
                CONSTANTS.len()
            } else {
                1
            };
            for &constant in &CONSTANTS[..tries] {
                add_statements(&code, &constraints, constant, target, outside)?;
            }
        }
    }
    Ok(())
}

fn target(function: &str) -> Option<Target> {
    let word_after = |mark| {
        function
            .split_once(mark)?
            .1
            .split(|c: char| !c.is_ascii_alphanumeric())
            .next()
    };
    let version = word_after("#if __cccl_ptx_isa >= ")?.parse::<i64>().ok()? / 10;
    let processor = format!("sm_{}", word_after("SM_")?).parse().ok()?;
    Target::since(processor, version)
}

/// The text of the `asm` whose arguments start `block`, and the constraints of its operands.
fn literals(block: &str) -> (String, Vec<&str>) {
    let (mut code, mut constraints, mut is_code) = (String::new(), Vec::new(), true);
    let mut pieces = block.split('"');
    while let Some((between, literal)) = pieces.next().zip(pieces.next()) {
        if between.contains(';') {
            break;
        }
        is_code &= !between.contains(':');
        if is_code {
            code += literal;
        } else {
            constraints.push(literal.trim_start_matches(['=', '+']));
        }
    }
    let lines = code
        .split("\\n")
        .map(|line| line.split("//").next().unwrap_or(line));
    (
        Vec::from_iter(lines).join(" ").replace("\\t", " "),
        constraints,
    )
}

fn add_statements(
    code: &str,
    constraints: &[&str],
    constant: i64,
    target: Target,
    outside: &mut Outside,
) -> Result<()> {
    let mut names = HashMap::new();
    for (index, &constraint) in constraints.iter().enumerate() {
        let term = match constraint {
            "h" => Term::register("b16"),
            "r" => Term::register("b32"),
            "l" => Term::register("b64"),
            "f" => Term::register("f32"),
            "d" => Term::register("f64"),
            _ => Term::Integer(constant),
        };
        names.insert(format!("%{index}"), term);
    }
    for piece in code.split(';') {
        if let Some((_, declaration)) = piece.split_once(".reg") {
            let mut words = declaration
                .split([' ', '.', ','])
                .filter(|word| !word.is_empty());
            let ty = words.next().context("a register has no type")?;
            names.extend(words.map(|name| (name.to_owned(), Term::register(ty))));
        } else if let Some((opcode, operands)) = split_statement(piece) {
            outside.add_opcode(opcode);
            let lookup = |name: &str| match name.strip_prefix('%') {
                Some(named) if named.starts_with('%') => Some(Term::Named(named.to_owned())),
                _ => names.get(name).cloned(),
            };
            let Some(operands) = read_terms(operands, &lookup) else {
                outside.unread.insert(piece.trim().to_owned());
                continue;
            };
            outside.declared.push(Statement {
                target,
                opcode: opcode.to_owned(),
                operands,
            });
        }
    }
    Ok(())
}
