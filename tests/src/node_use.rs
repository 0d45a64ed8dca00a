//! Reads the query of `tdgen check` for a node, so that one table of cases can serve it and compiled code.
//!
//! This file is also compiled into programs, beside generated code, and so needs only the runtime.

use tdgen_runtime::nodes::{Operand, Scalar, Type};

/// A use of a node.
#[derive(Clone, Debug)]
pub struct NodeUse<'a> {
    /// The name of the node.
    pub name: &'a str,
    /// Its operands.
    pub operands: Vec<Operand<'a>>,
    /// Its results.
    pub results: Vec<Type<'a>>,
    /// Whether the query says `mem`.
    pub has_memory_operand: bool,
    /// What follows `mode=`.
    pub mode: Option<&'a str>,
    /// What follows `ptr=`.
    pub pointer_width: Option<u32>,
}

impl<'a> NodeUse<'a> {
    /// Panics if `query` is malformed.
    pub fn parse(query: &'a str) -> Self {
        let [name, operands, _, results, suffixes] =
            query.split(['(', ')']).collect::<Vec<_>>()[..]
        else {
            panic!("`{query}` is no use of a node");
        };
        let items = |list: &'a str| {
            list.split(',')
                .map(str::trim)
                .filter(|item| !item.is_empty())
        };
        let suffix = |prefix| {
            suffixes
                .split_whitespace()
                .find_map(|word| word.strip_prefix(prefix))
        };
        Self {
            name: name.trim(),
            operands: items(operands).map(operand).collect(),
            results: items(results).map(ty).collect(),
            has_memory_operand: suffix("mem").is_some(),
            mode: suffix("mode="),
            pointer_width: suffix("ptr=").map(|bits| bits.parse().expect("a width")),
        }
    }
}

fn operand(text: &str) -> Operand<'_> {
    match text.split_once(':') {
        Some(("reg", name)) => Operand::Register(ty(name)),
        Some((_, name)) => Operand::ValueType(ty(name)),
        None if text == "regmask" => Operand::RegisterMask,
        None => ty(text).into(),
    }
}

fn ty(name: &str) -> Type<'_> {
    match Type::from_name(name) {
        Some(ty) => ty,
        None if name.starts_with("f8") => Type::Scalar(Scalar::OtherFloat(name, 8)),
        None => Type::Opaque(name),
    }
}
