//! PTX as text: the user's inline assembly, and the finished module.

use std::error::Error;

use tdgen_ptx::{Placeholder, RegisterType, Target};

use crate::ir::Ty;

/// Checks a template against the types of its operands, and puts registers in their places.
pub(crate) fn inline(
    template: &str,
    operands: &[Ty],
    target: Target,
) -> Result<String, Box<dyn Error>> {
    let spellings = Vec::from_iter((0..operands.len()).map(|index| format!("%{index}")));
    let (mut placeholders, mut text) = (Vec::new(), template.to_owned());
    for (spelling, ty) in spellings.iter().zip(operands) {
        let (register, ty) = match ty {
            Ty::Int => ("%value", RegisterType::B32),
            Ty::Float => ("%real", RegisterType::F32),
            Ty::Ptr(_) => ("%address", RegisterType::B64),
            Ty::Chain => return Err("a chain is in no register".into()),
        };
        placeholders.push((spelling.as_str(), Placeholder::Register(ty)));
        text = text.replace(spelling, register);
    }
    match tdgen_ptx::check_fragment(template, &placeholders, target)
        .findings
        .pop()
    {
        Some(finding) => Err(finding.message.into()),
        None => Ok(text.replace("%%", "%")),
    }
}

/// A module with one kernel.
pub(crate) fn module(statements: &[String], target: Target) -> String {
    let processor = target
        .processor()
        .map_or("sm_75", |processor| processor.name());
    let version = target.version().map_or(87, |version| version.number());
    format!(
        ".version {}.{}\n.target {processor}\n.address_size 64\n.entry main() {{\n\
         .reg .b32 %value; .reg .f32 %real; .reg .b64 %address, %policy;\n{}\n}}\n",
        version / 10,
        version % 10,
        statements.join("\n")
    )
}
