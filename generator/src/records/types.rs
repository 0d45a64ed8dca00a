//! The types that fields and template arguments are declared with.

use std::fmt;

use super::{Record, Records};
use crate::store::{self, TypeKind};

/// A declared type. `Display` spells it in TableGen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Type<'r> {
    /// `bit`
    Bit,
    /// `bits<n>`
    Bits(usize),
    /// `int`
    Int,
    /// `string` or `code`
    String,
    /// `dag`
    Dag,
    /// `list<T>`
    List(ListType<'r>),
    /// The defs of this class.
    Record(Record<'r>),
}

/// The type of a list.
#[derive(Clone, Copy)]
pub struct ListType<'r> {
    records: &'r Records,
    element: store::Type,
}

impl<'r> Type<'r> {
    pub(super) fn new(records: &'r Records, declared: store::Type) -> Self {
        let types = &records.store.types;
        match (types.kind(declared), types.classes(declared)) {
            (TypeKind::Bit, _) => Self::Bit,
            (TypeKind::Bits(width), _) => Self::Bits(width as usize),
            (TypeKind::Int, _) => Self::Int,
            (TypeKind::String, _) => Self::String,
            (TypeKind::Dag, _) => Self::Dag,
            (TypeKind::List(element), _) => Self::List(ListType { records, element }),
            (_, Some(&[class])) => Self::Record(records.class_record(class)),
            _ => unreachable!("a declaration names exactly one class"),
        }
    }
}

impl<'r> ListType<'r> {
    /// The type of its elements.
    pub fn element(self) -> Type<'r> {
        Type::new(self.records, self.element)
    }
}

impl PartialEq for ListType<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.element == other.element && std::ptr::eq(self.records, other.records)
    }
}

impl Eq for ListType<'_> {}

impl fmt::Debug for ListType<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&Type::List(*self), f)
    }
}

/// It does not recurse, since list types nest without bound.
impl fmt::Display for Type<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (mut ty, mut depth) = (*self, 0);
        loop {
            match ty {
                Self::List(list) => (ty, depth) = (list.element(), depth + 1),
                Self::Bit => break f.write_str("bit")?,
                Self::Bits(width) => break write!(f, "bits<{width}>")?,
                Self::Int => break f.write_str("int")?,
                Self::String => break f.write_str("string")?,
                Self::Dag => break f.write_str("dag")?,
                Self::Record(class) => break f.write_str(class.name())?,
            }
            f.write_str("list<")?;
        }
        f.write_str(&">".repeat(depth))
    }
}
