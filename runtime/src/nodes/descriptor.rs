//! The tables that describe the nodes of one namespace.
//!
//! Rows refer to runs of other rows by index: rustc is very slow on a table with a slice in each row.

use super::{ExpectedType, Property, Relation, Type};

/// The nodes of one namespace.
#[derive(Clone, Copy, Debug)]
pub struct Table<'a> {
    /// The name of each node.
    pub names: &'a [&'a str],
    /// The rest of each node.
    pub rows: &'a [Row],
    /// What rows refer to.
    pub forms: &'a [Form<'a>],
    /// What forms refer to.
    pub constraints: &'a [Constraint<'a>],
    /// The opaque types that have a size.
    pub sizes: &'a [OpaqueSize<'a>],
}

/// Makes a [`Table`].
pub const fn table<'a>(
    names: &'a [&'a str],
    rows: &'a [Row],
    forms: &'a [Form<'a>],
    constraints: &'a [Constraint<'a>],
    sizes: &'a [OpaqueSize<'a>],
) -> Table<'a> {
    Table {
        names,
        rows,
        forms,
        constraints,
        sizes,
    }
}

impl<'a> Table<'a> {
    /// The forms of a node.
    pub fn forms_of(&self, node: usize) -> &'a [Form<'a>] {
        let (start, end) = self.rows[node].forms;
        &self.forms[start as usize..end as usize]
    }

    /// The constraints of a form, in the spec's order.
    pub fn constraints_of(&self, form: &Form) -> &'a [Constraint<'a>] {
        &self.constraints[form.constraints.0 as usize..form.constraints.1 as usize]
    }
}

/// One node.
#[derive(Clone, Copy, Debug)]
pub struct Row {
    /// The start and the end of its forms. A use must fit one of them.
    pub forms: (u32, u32),
    /// Its properties.
    pub properties: Properties,
    /// Its `TSFlags`.
    pub target_flags: u32,
}

/// Makes a [`Row`].
pub const fn row(start: u32, end: u32, properties: u32, target_flags: u32) -> Row {
    Row {
        forms: (start, end),
        properties: Properties(properties),
        target_flags,
    }
}

/// One way to use a node: what one record says, in some or all hardware modes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Form<'a> {
    /// The number of results, without chain and glue.
    pub results: u16,
    /// The number of operands, without chain and glue.
    pub operands: u16,
    /// Whether operands of any kind may follow those.
    pub open_ended: bool,
    /// The properties that shape it.
    pub properties: Properties,
    /// The start and the end of its constraints.
    pub constraints: (u32, u32),
    /// The hardware modes in which it exists, or none for all.
    pub modes: &'a [u32],
}

/// Makes a [`Form`] that is not open-ended and exists in every mode.
pub const fn form(
    results: u16,
    operands: u16,
    properties: u32,
    start: u32,
    end: u32,
) -> Form<'static> {
    Form {
        results,
        operands,
        open_ended: false,
        properties: Properties(properties),
        constraints: (start, end),
        modes: &[],
    }
}

/// Lets any operands follow those of `form`.
pub const fn open_ended(form: Form) -> Form {
    Form {
        open_ended: true,
        ..form
    }
}

/// Confines `form` to some hardware modes.
pub const fn in_modes<'a>(modes: &'a [u32], form: Form<'a>) -> Form<'a> {
    Form { modes, ..form }
}

/// A demand on types. An index counts results and then operands, without chain and glue.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Constraint<'a> {
    /// The value has such a type.
    Is(u32, ExpectedType<'a>),
    /// The value is a vector with such an element.
    ElementIs(u32, ExpectedType<'a>),
    /// The types of the two values are so related.
    Relates(u32, Relation, u32),
}

/// Whether `first` stands so to `second`. Of an operand that carries a type, pass that type.
pub fn relates(first: Type, relation: Relation, second: Type, sizes: &[OpaqueSize]) -> bool {
    relation.holds(first, second, sizes)
}

/// The size of an opaque type.
#[derive(Clone, Copy, Debug)]
pub struct OpaqueSize<'a> {
    /// The name of the type.
    pub name: &'a str,
    /// Its size, or the minimum if it is scalable.
    pub bits: u32,
    /// Whether the hardware multiplies its size.
    pub scalable: bool,
}

/// Makes an [`OpaqueSize`].
pub const fn opaque_size(name: &str, bits: u32, scalable: bool) -> OpaqueSize<'_> {
    OpaqueSize {
        name,
        bits,
        scalable,
    }
}

/// A set of properties, with a bit for each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Properties(pub u32);

const _: () = assert!(Property::ROOM <= u32::BITS);

impl Properties {
    /// The set of these properties.
    pub const fn of(mut properties: &[Property]) -> Self {
        let mut bits = 0;
        while let [first, rest @ ..] = properties {
            bits |= 1 << *first as u32;
            properties = rest;
        }
        Self(bits)
    }

    /// Whether `property` is in the set.
    pub const fn has(self, property: Property) -> bool {
        self.0 >> property as u32 & 1 != 0
    }

    /// The members, in the order of their declaration.
    pub fn iter(self) -> impl Iterator<Item = Property> + Clone {
        Property::ALL
            .into_iter()
            .filter(move |&property| self.has(property))
    }
}

/// What the caller knows of the machine.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct MachineId {
    /// The index of the hardware mode.
    pub mode: Option<u32>,
    /// The width of a pointer in bits.
    pub pointer_width: Option<u32>,
}

impl MachineId {
    /// A machine of which nothing is known.
    pub const ANY: Self = Self {
        mode: None,
        pointer_width: None,
    };
}
