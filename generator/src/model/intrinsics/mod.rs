//! Reads `Intrinsic` defs, and the overlays on them, into one checked table.

mod builtins;
mod defaults;
mod enums;
mod lint;
mod names;
mod pool;
mod properties;
mod retired;
mod row;
mod rules;
mod signature;
mod types;
mod vocabulary;

use bumpalo::Bump;
use rustc_hash::FxHashMap;
use tdgen_runtime::format1::intrinsics::{Descriptor, Table};
use tdgen_runtime::format2::intrinsics::RetiredTable;
use tdgen_runtime::intrinsics::Position;
use tdgen_runtime::intrinsics::ValueSet;

use super::targets::Targets;
use super::{Budget, Selection};
use crate::diagnostic::Diagnostic;
use crate::records::{Record, Records};
pub(crate) use enums::ImmEnum;
pub(crate) use retired::RetiredLists;
use row::{RowBuilder, Use};

/// The intrinsics of a spec, sorted by name.
pub(crate) struct Intrinsics<'a> {
    pub(crate) table: &'a Table<'a>,
    /// The def of each intrinsic.
    pub(crate) records: Vec<Record<'a>>,
    /// The texts of `IntrinsicDoc`, for each intrinsic.
    pub(crate) descriptions: Vec<&'a [&'a str]>,
    pub(crate) enums: Vec<ImmEnum<'a>>,
    pub(crate) retired: &'a RetiredTable<'a>,
    pub(crate) retired_lists: RetiredLists<'a>,
    /// The spec builds on LLVM's own list, which does not say what LLVM has retired.
    pub(crate) is_llvms: bool,
    /// No prefix was selected.
    is_whole: bool,
}

/// An intrinsic def and what it is called.
struct Named<'a> {
    record: Record<'a>,
    name: &'a str,
    target_prefix: &'a str,
}

impl<'a> Intrinsics<'a> {
    pub(crate) fn build(
        records: &'a Records,
        selection: &Selection,
        targets: &Targets<'a>,
        arena: &'a Bump,
        budget: &Budget,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Result<Self, Diagnostic> {
        vocabulary::check(records)?;
        let enums = enums::read(records, arena, budget, diagnostics);
        let overlays = overlays(records, budget, diagnostics)?;
        let mut builder = RowBuilder::new(records, targets, &enums, arena, budget);
        // Defs are read in their own order, which keeps both errors and memory accesses in order.
        let mut built = Vec::new();
        for intrinsic in names::select(records, &selection.intrinsic_prefixes, arena, diagnostics) {
            let added = overlays
                .get(&intrinsic.record)
                .map_or(&[][..], Vec::as_slice);
            if let Some(row) = builder.row(&intrinsic, added, diagnostics) {
                built.push((intrinsic, row));
            }
            builder.check_vocabulary()?;
            budget.check()?;
        }
        built.sort_by_key(|(intrinsic, _)| intrinsic.name);
        let (intrinsics, rows): (Vec<_>, Vec<_>) = built.into_iter().unzip();

        let names = arena.alloc_slice_fill_iter(intrinsics.iter().map(|intrinsic| intrinsic.name));
        let is_whole = names.len() == records.defs_of("Intrinsic").count();
        let retired_lists = RetiredLists::read(records, names, is_whole, &mut builder, diagnostics);

        let pool = builder.finish();
        let [clang_builtins, ms_builtins] = ["ClangBuiltinName", "MSBuiltinName"]
            .map(|field| builtins::read(&intrinsics, field, arena, diagnostics));
        let table = Table::new(
            names,
            arena.alloc_slice_fill_iter(rows.iter().map(|row| row.start)),
            arena.alloc_slice_copy(&pool.numbers),
            pool.patterns.into_slice(arena),
            pool.attributes.into_slice(arena),
            pool.rules.into_slice(arena),
            pool.prefixes.into_slice(arena),
        );
        let table = &*arena.alloc(table.with_builtins(clang_builtins, ms_builtins));
        names::check_unambiguous(&intrinsics, table, records, diagnostics);
        Ok(Self {
            table,
            records: intrinsics.iter().map(|named| named.record).collect(),
            descriptions: rows.iter().map(|row| row.descriptions).collect(),
            enums,
            retired: retired_lists.table(table, arena),
            retired_lists,
            is_llvms: vocabulary::is_llvms(records),
            is_whole,
        })
    }

    /// Whether the spec would have `name` if it were an intrinsic.
    pub(crate) fn covers(&self, name: &str) -> bool {
        (self.is_llvms && self.is_whole)
            || names::has_prefix_of(self.table.names, name)
            || self.retired.find(name).next().is_some()
    }

    /// What an `OperandValueRule` allows of a 64-bit literal. Errors are located at `user`.
    pub(crate) fn literal_values(
        &self,
        rule: Record<'a>,
        user: Record<'a>,
        arena: &'a Bump,
    ) -> Result<ValueSet<'a>, Diagnostic> {
        let named = |names| Some(self.enums.iter().find(|each| each.record == names)?.values);
        rules::values(rule, None, named, arena).map_err(|fault| user.error(fault.0))
    }

    /// The intrinsic that a call to `name`, mangled or bare, means.
    pub(crate) fn find(&self, name: &str) -> Option<Descriptor<'a>> {
        let index = self
            .table
            .find_mangled(name, |name| self.table.names.binary_search(&name).ok())?;
        Some(self.table.get(index))
    }
}

/// The properties that overlays add to each intrinsic, in definition order.
fn overlays<'a>(
    records: &'a Records,
    budget: &Budget,
    diagnostics: &mut Vec<Diagnostic>,
) -> Result<FxHashMap<Record<'a>, Vec<Use<'a>>>, Diagnostic> {
    let mut added = FxHashMap::<_, Vec<_>>::default();
    for overlay in records.defs_of("IntrinsicOverlay") {
        let lists = overlay
            .get::<Vec<Record>>("Intrinsics")
            .and_then(|intrinsics| Ok((intrinsics, overlay.get::<Vec<Record>>("IntrProperties")?)));
        match lists {
            Ok((intrinsics, properties)) => {
                let uses = (intrinsics.len() + 1) * (properties.len() + 1);
                budget.keep(overlay, uses * size_of::<Use>())?;
                for intrinsic in intrinsics {
                    let uses = properties.iter().map(|&property| Use {
                        property,
                        user: overlay,
                    });
                    added.entry(intrinsic).or_default().extend(uses);
                }
            }
            Err(error) => diagnostics.push(error),
        }
    }
    Ok(added)
}

/// What is wrong with a type or a property. Those defs are shared and mostly anonymous, so the
/// caller locates it at the def that uses them.
struct Fault(String);

impl Fault {
    fn at(self, position: Position) -> Self {
        Self(format!("{position}: {}", self.0))
    }
}

impl From<Diagnostic> for Fault {
    fn from(diagnostic: Diagnostic) -> Self {
        Self(diagnostic.message().to_owned())
    }
}

/// `Err` of a [`Fault`] with a formatted message.
macro_rules! fault {
    ($($message:tt)*) => { Err($crate::model::intrinsics::Fault(format!($($message)*))) };
}
use fault;

/// "1 operand", "2 operands".
fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
