//! Names and signatures that intrinsics no longer have.

use core::fmt;

use super::descriptor::{Descriptor, Table};
use super::{Operand, Signature, Type};

/// All that a spec declares to be retired.
#[derive(Clone, Copy, Debug)]
pub struct RetiredTable<'a> {
    table: Table<'a>,
    replacements: &'a [&'a str],
    remarks: &'a [&'a str],
}

impl<'a> RetiredTable<'a> {
    /// `names` are sorted and may repeat. Each has an entry in the other lists, and a row in the
    /// pool of `current`.
    pub const fn new(
        current: &Table<'a>,
        names: &'a [&'a str],
        rows: &'a [u32],
        replacements: &'a [&'a str],
        remarks: &'a [&'a str],
    ) -> Self {
        Self {
            table: Table {
                names,
                rows,
                ..*current
            },
            replacements,
            remarks,
        }
    }

    /// The retired signatures of `name`, which is bare or mangled.
    pub fn find(&'a self, name: &str) -> impl Iterator<Item = Retired<'a>> + Clone + use<'a> {
        let names = self.table.names;
        let found = (self.table).find_mangled(name, |name| names.binary_search(&name).ok());
        let same_name = found.map_or(0..0, |found| {
            names.partition_point(|&name| name < names[found])
                ..names.partition_point(|&name| name <= names[found])
        });
        same_name.map(move |index| Retired {
            descriptor: self.table.get(index),
            replacement: self.replacements[index],
            remark: self.remarks[index],
        })
    }
}

/// A name with a signature that was once valid. It displays as advice: ``use `llvm.a` with 0``.
#[derive(Clone, Copy)]
pub struct Retired<'a> {
    descriptor: Descriptor<'a>,
    replacement: &'a str,
    remark: &'a str,
}

impl<'a> Retired<'a> {
    /// The old name, without a suffix. An intrinsic may still have it, with another signature.
    pub fn name(self) -> &'a str {
        self.descriptor.name()
    }

    /// The old results and operands.
    pub fn signature(self) -> Signature<'a> {
        self.descriptor.signature()
    }

    /// The name of the intrinsic or the instruction that takes its place.
    pub fn replacement(self) -> &'a str {
        self.replacement
    }

    /// Whether a call with these types has the old signature.
    pub fn matches(
        self,
        results: impl IntoIterator<Item = Type<'a>, IntoIter: Clone>,
        operands: impl IntoIterator<Item = Operand<'a>, IntoIter: Clone>,
    ) -> bool {
        let (results, operands) = (results.into_iter(), operands.into_iter());
        self.descriptor.verify(None, results, operands).is_ok()
    }
}

impl fmt::Display for Retired<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let space = if self.remark.is_empty() { "" } else { " " };
        write!(f, "use `{}`{space}{}", self.replacement, self.remark)
    }
}

impl fmt::Debug for Retired<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}: {self}", self.name(), self.signature())
    }
}
