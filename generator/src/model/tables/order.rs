//! The order that `llvm-tblgen --gen-searchable-tables` gives to variants and rows. The conformance
//! suite `tables` pins it.

use super::{Cell, Enum, Origin, Scalar, Table};
use crate::records::{Record, Records};

/// Sorts as a number, then as a text, then in order of definition.
type Rank<'a> = (i128, String, Option<Record<'a>>);

/// `Instruction` or `Intrinsic`, whose defs LLVM numbers, if `class` is one or derives from one.
pub(super) fn numbered_class<'a>(records: &'a Records, class: Record<'a>) -> Option<Record<'a>> {
    let bases = ["Instruction", "Intrinsic"].into_iter();
    (bases.filter_map(|name| records.class(name)))
        .find(|&base| class == base || class.derives_from(base))
}

/// Of two runs of digits the shorter comes first, so `r9` before `r10`.
pub(super) fn by_def_name(defs: &mut [Record<'_>]) {
    defs.sort_by_cached_key(|def| {
        let are_digits = |a: &u8, b: &u8| a.is_ascii_digit() && b.is_ascii_digit();
        let mut key = Vec::new();
        for run in def.name().as_bytes().chunk_by(are_digits) {
            if run[0].is_ascii_digit() {
                key.push(b'0');
                key.extend((run.len() as u32).to_be_bytes());
            }
            key.extend(run);
        }
        key
    });
}

/// Sorts by the columns at the positions `key`, and then by all. Rows that tie keep their order.
pub(super) fn by_fields<'a>(table: &mut Table<'a>, key: &[usize], enums: &[Enum<'a>]) {
    let mut rows = Vec::from_iter(0..table.defs.len());
    let columns = key.iter().map(|&position| &table.columns[position]);
    for column in columns.chain(&table.columns).rev() {
        rows.sort_by_cached_key(|&row| rank(column.cells[row], column.scalar, enums));
    }
    table.defs = rows.iter().map(|&row| table.defs[row]).collect();
    for column in &mut table.columns {
        column.cells = rows.iter().map(|&row| column.cells[row]).collect();
    }
}

/// LLVM has neither `?` nor lists in a table. They go last.
fn rank<'a>(cell: Cell<'a>, scalar: Scalar, enums: &[Enum<'a>]) -> (bool, Rank<'a>) {
    let rank = match (cell, scalar) {
        (Cell::Number(number), Scalar::Unsigned(128)) => (number, String::new(), None),
        (Cell::Number(number), _) => as_signed(number),
        (Cell::Text(text), _) => (0, text.to_ascii_uppercase(), None),
        (Cell::Def(def), Scalar::Variant(ty)) => match &enums[ty] {
            generic @ Enum {
                origin: Origin::Generic(_),
                ..
            } => as_signed(generic.values[generic.position(def)]),
            _ => rank_of_def(def),
        },
        _ => return (true, Rank::default()),
    };
    (false, rank)
}

/// A `bits<64>` with its highest bit set comes before 0.
fn as_signed<'a>(number: i128) -> Rank<'a> {
    ((number as i64).into(), String::new(), None)
}

/// Instructions and intrinsics stand in the order of LLVM's enums of them.
fn rank_of_def(def: Record<'_>) -> Rank<'_> {
    let text = |field| def.get::<&str>(field).unwrap_or_default();
    if def.is_a("Instruction") && text("Namespace") != "TargetOpcode" {
        let is_pseudo = def.get("isPseudo").unwrap_or(false);
        (if is_pseudo { 1 } else { 2 }, def.name().to_owned(), None)
    } else if def.is_a("Intrinsic") {
        let name = match text("LLVMName") {
            "" => def.name().replacen("int", "llvm", 1).replace('_', "."),
            name => name.to_owned(),
        };
        (0, [text("TargetPrefix"), &name].join("\0"), Some(def))
    } else {
        (0, String::new(), Some(def))
    }
}
