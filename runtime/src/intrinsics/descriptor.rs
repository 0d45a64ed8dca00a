//! Intrinsics as generated code and tdgen describe them.
//!
//! Everything that repeats is stored once and named by a number, since rustc is slow on large tables
//! of references.

use super::{
    Access, Attribute, Constraint, MemoryEffects, MemoryLocation, Position, Property, Rule,
    Signature, TypePattern,
};
use crate::targets::Requirement;

/// The most overloads that one intrinsic can have.
pub const MAX_OVERLOADS: usize = 16;

/// All the intrinsics of a spec.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Table<'a> {
    /// The name of each intrinsic.
    pub names: &'a [&'a str],
    /// For each intrinsic, where its [`Row`] starts in `pool`.
    pub rows: &'a [u32],
    /// Rows, and lists. A list is its length followed by indices into one of the slices below.
    pub pool: &'a [u32],
    /// The types of results and operands.
    pub patterns: &'a [TypePattern<'a>],
    /// Those of the result are at `Position::Result(0)`.
    pub attributes: &'a [(Position, Attribute<'a>)],
    /// Those of one intrinsic are checked in the order of its list.
    pub rules: &'a [Rule<'a>],
    /// Target prefixes, where "" is for the intrinsics of every target.
    pub prefixes: &'a [&'a str],
    /// The builtins of Clang.
    pub clang_builtins: Builtins<'a>,
    /// The builtins of Microsoft's compiler.
    pub ms_builtins: Builtins<'a>,
}

/// Where in the pool the lists of results, operands, attributes and rules start; then [`flags`], and
/// the index of the target prefix.
pub type Row = [u32; 6];

const VARIADIC: u32 = 1;
const MEMORY_SHIFT: u32 = 1;
const MEMORY_MASK: u32 = 0x3ff;
const PROPERTY_SHIFT: u32 = 11;

const _: () = {
    let memory_bits = MemoryLocation::ROOM * Access::ROOM.ilog2();
    assert!(MEMORY_MASK == (1 << memory_bits) - 1 && MEMORY_SHIFT + memory_bits <= PROPERTY_SHIFT);
    assert!(PROPERTY_SHIFT + Property::ROOM <= u32::BITS);
};

/// Packs the facts of a [`Row`] that are not lists.
pub fn flags(
    variadic: bool,
    access: impl Fn(MemoryLocation) -> Access,
    properties: impl IntoIterator<Item = Property>,
) -> u32 {
    let packed = u32::from(variadic) | u32::from(MemoryEffects::from_fn(access).0) << MEMORY_SHIFT;
    properties
        .into_iter()
        .fold(packed, |packed, property| packed | flag(property))
}

fn flag(property: Property) -> u32 {
    1 << (PROPERTY_SHIFT + property as u32)
}

/// A rule that binds when `premises` hold.
pub const fn rule<'a>(
    premises: &'a [Constraint<'a>],
    constraint: Constraint<'a>,
    reason: &'a str,
) -> Rule<'a> {
    Rule {
        premises,
        constraint,
        reason,
    }
}

/// The builtin names of one compiler.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Builtins<'a> {
    /// The intrinsics that have one, in ascending order.
    pub intrinsics: &'a [u32],
    /// The builtin of each of those.
    pub names: &'a [&'a str],
    /// The indices of `names`, sorted by name.
    pub by_name: &'a [u32],
}

impl<'a> Builtins<'a> {
    /// The arguments are the fields, in order.
    pub const fn new(intrinsics: &'a [u32], names: &'a [&'a str], by_name: &'a [u32]) -> Self {
        Self {
            intrinsics,
            names,
            by_name,
        }
    }

    /// The builtin of an intrinsic.
    pub fn name_of(&self, intrinsic: usize) -> Option<&'a str> {
        let entry = self
            .intrinsics
            .binary_search(&u32::try_from(intrinsic).ok()?)
            .ok()?;
        Some(self.names[entry])
    }

    /// The intrinsic of a builtin. One for every target goes before one with `target_prefix`.
    pub fn find(&self, table: &'a Table<'a>, target_prefix: &str, name: &str) -> Option<usize> {
        let first = self
            .by_name
            .partition_point(|&entry| self.names[entry as usize] < name);
        let candidates = self.by_name[first..]
            .iter()
            .take_while(|&&entry| self.names[entry as usize] == name)
            .map(|&entry| self.intrinsics[entry as usize] as usize);
        ["", target_prefix].into_iter().find_map(|prefix| {
            candidates
                .clone()
                .find(|&intrinsic| table.get(intrinsic).target_prefix() == prefix)
        })
    }
}

impl<'a> Table<'a> {
    /// A table without builtins. The arguments are the other fields, in order.
    pub const fn new(
        names: &'a [&'a str],
        rows: &'a [u32],
        pool: &'a [u32],
        patterns: &'a [TypePattern<'a>],
        attributes: &'a [(Position, Attribute<'a>)],
        rules: &'a [Rule<'a>],
        prefixes: &'a [&'a str],
    ) -> Self {
        let none = Builtins::new(&[], &[], &[]);
        Self {
            names,
            rows,
            pool,
            patterns,
            attributes,
            rules,
            prefixes,
            clang_builtins: none,
            ms_builtins: none,
        }
    }

    /// This table with the builtins of the two compilers.
    pub const fn with_builtins(
        self,
        clang_builtins: Builtins<'a>,
        ms_builtins: Builtins<'a>,
    ) -> Self {
        Self {
            clang_builtins,
            ms_builtins,
            ..self
        }
    }

    /// The intrinsic with this index.
    #[inline]
    pub fn get(&'a self, index: usize) -> Descriptor<'a> {
        Descriptor { table: self, index }
    }

    /// The intrinsic whose name is `name`, or else its longest prefix that ends before a dot, if that
    /// one is overloaded. `find` looks up an exact name.
    pub fn find_mangled(
        &'a self,
        name: &str,
        find: impl Fn(&str) -> Option<usize>,
    ) -> Option<usize> {
        find(name).or_else(|| {
            let index = name
                .rmatch_indices('.')
                .find_map(|(dot, _)| find(&name[..dot]))?;
            self.get(index)
                .signature()
                .overloads()
                .next()
                .map(|_| index)
        })
    }
}

/// One intrinsic of a [`Table`].
#[derive(Clone, Copy)]
pub struct Descriptor<'a> {
    table: &'a Table<'a>,
    index: usize,
}

impl<'a> Descriptor<'a> {
    #[inline]
    fn cell(self, column: usize) -> u32 {
        self.table.pool[self.table.rows[self.index] as usize + column]
    }

    #[inline]
    fn list(self, column: usize) -> &'a [u32] {
        let start = self.cell(column) as usize;
        &self.table.pool[start + 1..][..self.table.pool[start] as usize]
    }

    #[inline]
    fn flags(self) -> u32 {
        self.cell(4)
    }

    /// Its name, without a suffix.
    #[inline]
    pub fn name(self) -> &'a str {
        self.table.names[self.index]
    }

    /// Its results and operands.
    #[inline]
    pub fn signature(self) -> Signature<'a> {
        Signature {
            patterns: self.table.patterns,
            results: self.list(0),
            operands: self.list(1),
            variadic: self.flags() & VARIADIC != 0,
        }
    }

    /// Those of the result and of all operands.
    pub fn all_attributes(self) -> impl Iterator<Item = (Position, Attribute<'a>)> + Clone {
        self.list(2)
            .iter()
            .map(move |&index| self.table.attributes[index as usize])
    }

    /// The attributes of the result or of one operand.
    pub fn attributes(self, position: Position) -> impl Iterator<Item = Attribute<'a>> + Clone {
        self.all_attributes()
            .filter(move |&(at, _)| at == position)
            .map(|(_, attribute)| attribute)
    }

    /// What the spec calls an operand.
    pub fn operand_name(self, operand: usize) -> Option<&'a str> {
        self.attributes(Position::Operand(operand))
            .find_map(|attribute| match attribute {
                Attribute::Name(name) => Some(name),
                _ => None,
            })
    }

    /// The value of an operand that a call leaves out, if it may.
    pub fn default_value(self, operand: usize) -> Option<u64> {
        self.attributes(Position::Operand(operand))
            .find_map(|attribute| match attribute {
                Attribute::Default(value) => Some(value),
                _ => None,
            })
    }

    /// Its rules, in the order in which they are checked.
    pub fn rules(self) -> impl Iterator<Item = Rule<'a>> + Clone {
        self.list(3)
            .iter()
            .map(move |&index| self.table.rules[index as usize])
    }

    /// What every call needs of the target. A table has at most one such rule for an intrinsic.
    pub fn requirement(self) -> Requirement<'a> {
        self.rules()
            .filter(|rule| rule.premises.is_empty())
            .find_map(Rule::requirement)
            .unwrap_or(Requirement::ALWAYS)
    }

    /// Whether it has a property.
    #[inline]
    pub fn has(self, property: Property) -> bool {
        self.flags() & flag(property) != 0
    }

    /// The properties that it has.
    pub fn properties(self) -> impl Iterator<Item = Property> + Clone {
        Property::ALL
            .into_iter()
            .filter(move |&property| self.has(property))
    }

    /// What it may do to memory.
    #[inline]
    pub fn memory_effects(self) -> MemoryEffects {
        MemoryEffects((self.flags() >> MEMORY_SHIFT & MEMORY_MASK) as u16)
    }

    /// The target that it belongs to, or "".
    pub fn target_prefix(self) -> &'a str {
        self.table.prefixes[self.cell(5) as usize]
    }
}
