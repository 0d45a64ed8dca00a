//! Reads `ImmEnum` defs, the named values of immediates.

use bumpalo::Bump;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::diagnostic::Diagnostic;
use crate::model::Budget;
use crate::records::{Record, Records};

/// A value is printed this often, in a few tokens each time.
const VARIANT_SYNTAX: usize = 8;

pub(crate) struct ImmEnum<'a> {
    pub(crate) record: Record<'a>,
    pub(crate) description: &'a str,
    /// No name or value occurs twice.
    pub(crate) values: &'a [(&'a str, i64)],
    /// One for each of `values`.
    pub(crate) value_descriptions: Vec<&'a str>,
}

pub(super) fn read<'a>(
    records: &'a Records,
    arena: &'a Bump,
    budget: &Budget,
    diagnostics: &mut Vec<Diagnostic>,
) -> Vec<ImmEnum<'a>> {
    let enums = records
        .defs_of("ImmEnum")
        .take_while(|_| !budget.is_spent())
        .map(|record| read_one(record, arena, budget));
    enums
        .filter_map(|result| result.map_err(|error| diagnostics.push(error)).ok())
        .collect()
}

fn read_one<'a>(
    record: Record<'a>,
    arena: &'a Bump,
    budget: &Budget,
) -> Result<ImmEnum<'a>, Diagnostic> {
    if record.is_anonymous() {
        return Err(record
            .error("an `ImmEnum` needs a name, which its Rust enum takes")
            .with_help("declare it as `def Name : ImmEnum<[..]>;`"));
    }
    let (owner, description): (_, &str) = (record.name(), record.get("Description")?);
    budget.keep_enum(record, description.len())?;
    let (mut values, mut value_descriptions) = (Vec::new(), Vec::new());
    let (mut names, mut name_of) = (FxHashSet::default(), FxHashMap::default());
    for entry in record.get::<Vec<Record>>("Values")? {
        let (name, value): (&str, i64) = (entry.get("Name")?, entry.get("Value")?);
        if name.is_empty() {
            return Err(record.error(format!("the value {value} of `{owner}` has an empty name")));
        }
        if !names.insert(name) {
            return Err(record.error(format!("`{owner}` has two values named `{name}`")));
        }
        if let Some(other) = name_of.insert(value, name) {
            return Err(record.error(format!(
                "`{other}` and `{name}` of `{owner}` are both {value}"
            )));
        }
        values.push((name, value));
        let description: &str = entry.get("Description")?;
        budget.keep_syntax(record, VARIANT_SYNTAX)?;
        budget.keep_text(record, VARIANT_SYNTAX * name.len() + description.len())?;
        value_descriptions.push(description);
    }
    if values.is_empty() {
        return Err(record.error(format!("`{owner}` has no values")));
    }
    Ok(ImmEnum {
        record,
        description,
        values: arena.alloc_slice_copy(&values),
        value_descriptions,
    })
}
