//! Reads records as checked intrinsics, nodes, instructions and targets, in the runtime's descriptors.

mod budget;
pub(crate) mod intrinsics;
pub(crate) mod modifiers;
pub(crate) mod nodes;
pub(crate) mod rust_names;
pub(crate) mod tables;
pub(crate) mod targets;

use bumpalo::Bump;

use crate::diagnostic::Diagnostic;
use crate::records::Records;
pub(crate) use budget::Budget;

/// The part of a spec that is wanted.
#[derive(Clone, Debug, Default)]
pub(crate) struct Selection {
    /// Only the intrinsics with one of these target prefixes; all if there is none.
    pub(crate) intrinsic_prefixes: Vec<String>,
    /// Only the nodes of these namespaces; those of every namespace but `ISD` if there is none.
    pub(crate) sdnode_namespaces: Vec<String>,
}

impl Selection {
    pub(crate) fn is_whole(&self) -> bool {
        self.intrinsic_prefixes.is_empty() && self.sdnode_namespaces.is_empty()
    }
}

/// All that a spec says, ready to be emitted or queried.
pub(crate) struct Model<'a> {
    pub(crate) targets: targets::Targets<'a>,
    pub(crate) intrinsics: intrinsics::Intrinsics<'a>,
    pub(crate) nodes: nodes::Nodes<'a>,
    pub(crate) modifiers: modifiers::Modifiers<'a>,
    pub(crate) tables: tables::Tables<'a>,
    pub(crate) rust_names: rust_names::RustNames<'a>,
    /// What is left for the emitter.
    pub(crate) budget: &'a Budget<'a>,
}

impl<'a> Model<'a> {
    /// The model is only of use if this adds no error to `diagnostics`. It fails if `budget` runs out.
    pub(crate) fn build(
        records: &'a Records,
        selection: &Selection,
        arena: &'a Bump,
        budget: &'a Budget<'a>,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Result<Self, Diagnostic> {
        let targets = targets::Targets::build(records, arena, budget, diagnostics);
        let intrinsics = intrinsics::Intrinsics::build(
            records,
            selection,
            &targets,
            arena,
            budget,
            diagnostics,
        )?;
        let model = Self {
            nodes: nodes::Nodes::build(records, selection, &targets, arena, budget, diagnostics)?,
            modifiers: modifiers::Modifiers::build(
                records,
                &targets,
                &intrinsics,
                arena,
                budget,
                diagnostics,
            )?,
            tables: tables::Tables::build(records, &intrinsics.records, arena, diagnostics),
            rust_names: rust_names::RustNames::build(records, diagnostics),
            intrinsics,
            targets,
            budget,
        };
        budget.check().map(|()| model)
    }
}
