//! Answers a query about a node: `NAME (OPERANDS) -> (RESULTS) [mem] [mode=NAME] [ptr=BITS]`.

use tdgen_runtime::format1::nodes::MachineId;
use tdgen_runtime::format1::targets::TargetId;
use tdgen_runtime::nodes::{Operand, Type};

use crate::diagnostic::nearest;
use crate::model::nodes::{GENERIC_NAMESPACE, Namespace, Nodes, Types};

const SYNTAX: &str = "a node is written like `ToyISD::LOAD (ch, i64) -> (i32, ch) mem`";

pub(super) fn answer(
    nodes: &Nodes,
    query: &str,
    target: Option<&TargetId>,
) -> Result<String, String> {
    let types = &nodes.types;
    let (name, rest) = query.split_at(query.find('(').unwrap_or(query.len()));
    let (operands, rest) = list(rest, "operands")?;
    let rest = rest
        .strip_prefix("->")
        .ok_or_else(|| format!("expected `->` after the operands; {SYNTAX}"))?;
    let (results, rest) = list(rest.trim_start(), "results")?;

    let (Namespace { table, needs, .. }, node) = find(nodes, name.trim())?;
    let operands: Vec<Operand> = operands
        .into_iter()
        .map(|text| operand(text, types))
        .collect::<Result<_, _>>()?;
    let results: Vec<Type> = results
        .into_iter()
        .map(|text| ty(text, types))
        .collect::<Result<_, _>>()?;
    let (has_memory_operand, machine) = suffixes(rest, types)?;

    let verdict = table.verify(
        node,
        machine,
        results.iter().copied(),
        operands.iter().copied(),
        has_memory_operand,
    );
    match (verdict, table.forms_of(node).len()) {
        (Ok(()), _) => {
            let name = table.names[node];
            let verdict = target.map_or(Ok(()), |target| needs.verify(node, name, target));
            verdict.map_err(|error| error.to_string())?;
            Ok(name.to_owned())
        }
        (Err(error), forms @ 2..) if machine.mode.is_none() => {
            Err(format!("{error} (in the nearest of its {forms} forms)"))
        }
        (Err(error), _) => Err(error.to_string()),
    }
}

/// The items of the list in brackets that `text` starts with, and what follows it.
fn list<'q>(text: &'q str, what: &str) -> Result<(Vec<&'q str>, &'q str), String> {
    let (inside, rest) = (text.strip_prefix('(').and_then(|text| text.split_once(')')))
        .ok_or_else(|| format!("expected the {what} in brackets; {SYNTAX}"))?;
    let items = if inside.trim().is_empty() {
        Vec::new()
    } else {
        inside.split(',').map(str::trim).collect()
    };
    Ok((items, rest.trim_start()))
}

fn find<'n, 'a>(nodes: &'n Nodes<'a>, name: &str) -> Result<(&'n Namespace<'a>, usize), String> {
    let namespaces = || nodes.namespaces.iter();
    if let Some(found) =
        namespaces().find_map(|each| Some((each, each.table.names.binary_search(&name).ok()?)))
    {
        return Ok(found);
    }
    if name.is_empty() {
        return Err(format!("expected the name of a node; {SYNTAX}"));
    }
    let is_generic = |namespace: &str| namespace == GENERIC_NAMESPACE;
    if name.split("::").next().is_some_and(is_generic)
        && !nodes
            .namespaces
            .iter()
            .any(|namespace| is_generic(namespace.name))
    {
        return Err(format!(
            "`{name}` is left out; ask for it with `--sdnode-namespace {GENERIC_NAMESPACE}`"
        ));
    }
    let names = || namespaces().flat_map(|each| each.table.names.iter().copied());
    let same_but_for_namespace = names().find(|known| short_name(known) == short_name(name));
    // A long namespace would make every name near to every other.
    let nearest_short_name = || {
        let nearest = nearest(short_name(name), names().map(short_name))?;
        names().find(|known| short_name(known) == nearest)
    };
    Err(match same_but_for_namespace.or_else(nearest_short_name) {
        Some(nearest) => format!("unknown node `{name}`; did you mean `{nearest}`?"),
        None => format!("unknown node `{name}`"),
    })
}

fn short_name(name: &str) -> &str {
    name.split_once("::").map_or(name, |(_, short)| short)
}

fn operand<'a>(text: &str, types: &Types<'a>) -> Result<Operand<'a>, String> {
    match text
        .split_once(':')
        .map(|(kind, name)| (kind.trim(), name.trim()))
    {
        Some(("reg", name)) => ty(name, types).map(Operand::Register),
        Some(("vt", name)) => ty(name, types).map(Operand::ValueType),
        Some(_) => Err(format!(
            "unknown operand `{text}`; expected a type, `reg:TYPE`, `regmask` or `vt:TYPE`"
        )),
        None if text == "regmask" => Ok(Operand::RegisterMask),
        None => ty(text, types).map(Operand::Value),
    }
}

fn ty<'a>(name: &str, types: &Types<'a>) -> Result<Type<'a>, String> {
    types.find(name).ok_or_else(|| {
        let found = if name.is_empty() { "nothing".to_owned() } else { format!("`{name}`") };
        format!("expected a concrete type such as `i32`, `v4f32`, `nxv2i64`, `ch` or `glue`, but found {found}")
    })
}

fn suffixes(text: &str, types: &Types) -> Result<(bool, MachineId), String> {
    let (mut has_memory_operand, mut machine) = (false, MachineId::default());
    for word in text.split_whitespace() {
        match word.split_once('=') {
            None if word == "mem" && !has_memory_operand => has_memory_operand = true,
            Some(("mode", name)) if machine.mode.is_none() => {
                let unknown = || {
                    format!(
                        "unknown hardware mode `{name}`; the spec has {}",
                        types.modes.join(", ")
                    )
                };
                machine.mode = Some(types.mode(name).ok_or_else(unknown)?);
            }
            Some(("ptr", bits)) if machine.pointer_width.is_none() => {
                let width = bits.parse().ok().filter(|&width| width > 0);
                machine.pointer_width = Some(
                    width.ok_or_else(|| format!("`{word}` needs a width in bits, such as 64"))?,
                );
            }
            _ => {
                return Err(format!(
                    "unexpected `{word}`; `mem`, `mode=NAME` and `ptr=BITS` may each follow the results once"
                ));
            }
        }
    }
    Ok((has_memory_operand, machine))
}
