//! Reads the opcodes of a PTX module.

use std::path::Path;

use anyhow::{Context, Result};
use tdgen_nvptx::targets::Processor;

use super::{Outside, split_statement};
use crate::instructions::targets::Target;

pub(super) fn read(text: &str, path: &Path, outside: &mut Outside) -> Result<()> {
    let lines = text
        .lines()
        .map(|line| line.split("//").next().unwrap_or(line));
    let directive = |name: &str| {
        let value = lines
            .clone()
            .find_map(|line| line.trim_start().strip_prefix(name));
        let value =
            value.and_then(|rest| rest.split([',', ' ', '\t']).find(|word| !word.is_empty()));
        value.with_context(|| format!("it has no {name}"))
    };
    let processor = match directive(".target")? {
        "sm_10" | "sm_11" | "sm_12" | "sm_13" | "sm_20" | "sm_21" => Processor::ALL[0],
        name => name.parse()?,
    };
    let version = directive(".version")?.replace('.', "").parse()?;
    let target = Target::since(processor, version).context("the spec lacks its version")?;
    let pieces = lines.flat_map(|line| line.split(';'));
    let mut opcodes: Vec<&str> = pieces
        .filter_map(|piece| Some(split_statement(piece)?.0))
        .collect();
    opcodes.sort_unstable();
    opcodes.dedup();
    for opcode in opcodes {
        outside.add_opcode(opcode);
        let key = (target, opcode.to_owned());
        outside.used.entry(key).or_default().push(path.to_owned());
    }
    outside.modules += 1;
    Ok(())
}
