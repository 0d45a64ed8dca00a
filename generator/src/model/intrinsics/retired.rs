//! Reads `RetiredIntrinsic` defs.

use bumpalo::Bump;
use tdgen_runtime::format1::intrinsics::Table;
use tdgen_runtime::format2::intrinsics::RetiredTable;

use super::names::prefix_of;
use super::row::RowBuilder;
use super::{Named, names};
use crate::diagnostic::Diagnostic;
use crate::records::{Record, Records};

/// The lists of a [`RetiredTable`].
#[derive(Default)]
pub(crate) struct RetiredLists<'a> {
    pub(crate) names: Vec<&'a str>,
    pub(crate) rows: Vec<u32>,
    pub(crate) replacements: Vec<&'a str>,
    pub(crate) remarks: Vec<&'a str>,
}

impl<'a> RetiredLists<'a> {
    /// `current` is sorted. Unless it `is_whole`, only the retired names of its prefixes are taken.
    pub(super) fn read(
        records: &'a Records,
        current: &[&str],
        is_whole: bool,
        builder: &mut RowBuilder<'_, 'a>,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Self {
        let mut all = Vec::new();
        // Without our field, a class of this name is someone else's.
        let defs = records.defs_of("RetiredIntrinsic");
        for record in defs.filter(|def| def.field("RetiredName").is_some()) {
            match texts(record, current) {
                Ok([name, ..]) if !is_whole && !names::has_prefix_of(current, name) => {}
                Ok([name, replacement, remark]) => {
                    let named = Named {
                        record,
                        name,
                        target_prefix: "",
                    };
                    let row = builder.row(&named, &[], diagnostics);
                    all.extend(row.map(|row| (name, row.start, replacement, remark)));
                }
                Err(error) => diagnostics.push(error),
            }
        }
        all.sort_by_key(|&(name, ..)| name);
        let (names, rows, replacements, remarks) = all.into_iter().collect();
        Self {
            names,
            rows,
            replacements,
            remarks,
        }
    }

    pub(super) fn table(&self, current: &Table<'a>, arena: &'a Bump) -> &'a RetiredTable<'a> {
        arena.alloc(RetiredTable::new(
            current,
            arena.alloc_slice_copy(&self.names),
            arena.alloc_slice_copy(&self.rows),
            arena.alloc_slice_copy(&self.replacements),
            arena.alloc_slice_copy(&self.remarks),
        ))
    }
}

/// The name, the replacement and the remark.
fn texts<'a>(record: Record<'a>, current: &[&str]) -> Result<[&'a str; 3], Diagnostic> {
    let (name, replacement): (&str, &str) =
        (record.get("RetiredName")?, record.get("Replacement")?);
    names::check_form(record, name)?;
    // An instruction, or an intrinsic of another prefix, is beyond what the spec can know.
    let is_missing = prefix_of(replacement) == prefix_of(name)
        && names::has_prefix_of(current, name)
        && current.binary_search(&replacement).is_err();
    if replacement.is_empty() || is_missing {
        return Err(record.error(format!(
            "`{name}` is replaced by `{replacement}`, which is no intrinsic of the spec"
        )));
    }
    Ok([name, replacement, record.get("Remark")?])
}
