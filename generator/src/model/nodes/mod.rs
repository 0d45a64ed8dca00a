//! Reads `SDNode` records as the runtime's node tables, one for each namespace.

mod description;
mod needs;
mod profile;
mod satisfy;
mod table;
mod types;

use std::collections::BTreeMap;

use bumpalo::Bump;
use tdgen_runtime::format1::nodes::Table;
use tdgen_runtime::format2::nodes::Needs;

use super::targets::Targets;
use super::{Budget, Selection};
use crate::diagnostic::{Diagnostic, Severity};
use crate::records::{Record, Records};
use description::Description;
use needs::NeedsByOpcode;
use profile::Profiles;
use table::TableBuilder;
pub(crate) use types::Types;

/// The namespace of LLVM's own nodes, which every back end includes but does not own.
pub(crate) const GENERIC_NAMESPACE: &str = "ISD";

/// The nodes of a spec.
pub(crate) struct Nodes<'a> {
    /// Sorted by name.
    pub(crate) namespaces: Vec<Namespace<'a>>,
    pub(crate) types: Types<'a>,
}

/// The nodes of one namespace, sorted by name as LLVM sorts them, so that opcode numbers agree.
pub(crate) struct Namespace<'a> {
    pub(crate) name: &'a str,
    pub(crate) table: Table<'a>,
    /// What the spec says of each node in words.
    pub(crate) texts: Vec<&'a str>,
    /// The first def of each node.
    pub(crate) records: Vec<Record<'a>>,
    pub(crate) needs: Needs<'a>,
}

impl<'a> Nodes<'a> {
    pub(crate) fn build(
        records: &'a Records,
        selection: &Selection,
        targets: &Targets<'a>,
        arena: &'a Bump,
        budget: &Budget,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Result<Self, Diagnostic> {
        let types = Types::new(records, arena);
        let mut profiles = Profiles::new(&types, arena, budget);
        let needs = NeedsByOpcode::read(records, targets, budget, diagnostics);
        // LLVM's back ends give one node several names on purpose.
        let is_on_prelude = records.class("SDTUniform").is_some();
        let mut namespaces = Vec::new();
        for (name, members) in select(records, selection, diagnostics) {
            let mut descriptions = Vec::with_capacity(members.len());
            for (opcode, record) in members {
                let reports = diagnostics.len();
                match Description::read(opcode, record, &mut profiles, diagnostics) {
                    Ok(description) => descriptions.push(description),
                    Err(error) => diagnostics.push(error),
                }
                budget.keep_reports(record, diagnostics.len() - reports)?;
            }
            // Stable, so that alternatives stay in the spec's order.
            descriptions.sort_by_key(|description| description.opcode);
            let mut builder = TableBuilder::new(arena);
            for alternatives in descriptions.chunk_by(|a, b| a.opcode == b.opcode) {
                description::warn_of_conflicts(alternatives, diagnostics);
                if is_on_prelude {
                    description::warn_of_copies(alternatives, diagnostics);
                }
                builder.add(alternatives);
            }
            namespaces.push(builder.finish(name, types.sizes, &needs));
        }
        Ok(Self { namespaces, types })
    }
}

/// The wanted records with their opcodes, by namespace.
fn select<'a>(
    records: &'a Records,
    selection: &Selection,
    diagnostics: &mut Vec<Diagnostic>,
) -> BTreeMap<&'a str, Vec<(&'a str, Record<'a>)>> {
    let wanted = &selection.sdnode_namespaces;
    let mut namespaces = BTreeMap::<_, Vec<_>>::new();
    for record in records.defs_of("SDNode") {
        let opcode = match record.get::<&str>("Opcode") {
            Ok(opcode) => opcode,
            Err(error) => {
                diagnostics.push(error);
                continue;
            }
        };
        match opcode.split_once("::") {
            Some((namespace, name)) if !namespace.is_empty() && !name.is_empty() => {
                namespaces
                    .entry(namespace)
                    .or_default()
                    .push((opcode, record));
            }
            // LLVM skips such a node too, and some of its back ends have one.
            _ if wanted.is_empty() => diagnostics.push(
                record
                    .warning(format!(
                        "the node {opcode:?} is left out: its opcode needs a namespace and a name"
                    ))
                    .with_help("write it like \"ToyISD::ADD\""),
            ),
            _ => {}
        }
    }
    for name in wanted {
        if !namespaces.contains_key(name.as_str()) {
            diagnostics.push(unknown_namespace(name, namespaces.keys().copied()));
        }
    }
    namespaces.retain(|&namespace, _| match wanted[..] {
        [] => namespace != GENERIC_NAMESPACE,
        _ => wanted.iter().any(|name| name == namespace),
    });
    namespaces
}

fn unknown_namespace<'a>(wanted: &str, known: impl Iterator<Item = &'a str>) -> Diagnostic {
    let warning = Diagnostic::new(
        Severity::Warning,
        None,
        format!("no node is in the namespace `{wanted}`"),
    );
    warning.with_suggestion(wanted, known)
}
