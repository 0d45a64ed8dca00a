//! The values of fields.

use std::fmt;

use super::{Record, Records};
use crate::stack;
use crate::store::{self, Kind, Op, Printer};

/// The value of a field, or a part of one.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Value<'r> {
    /// `?`
    Unset,
    /// A `bit`.
    Bit(bool),
    /// A `bits<n>`, the lowest bit first. Each is a `Bit`, `Unset` or `Unresolved`.
    Bits(List<'r>),
    /// An `int`.
    Int(i64),
    /// A `string` or `code`.
    String(&'r str),
    /// A `string` or `code` that is not UTF-8.
    Bytes(&'r [u8]),
    /// A `list<T>`.
    List(List<'r>),
    /// A `dag`.
    Dag(Dag<'r>),
    /// A def.
    Record(Record<'r>),
    /// An expression that has no value: in a class, in a `field`, or a bit that refers to an unset field.
    Unresolved(Unresolved<'r>),
}

/// The elements of a list, or the bits of a `bits<n>`.
#[derive(Clone, Copy)]
pub struct List<'r>(Node<'r>);

/// An operator with arguments, each of which may have a name: `(add GPR:$a, 1)`.
#[derive(Clone, Copy)]
pub struct Dag<'r>(Node<'r>);

/// An expression. `Display` spells it in TableGen.
#[derive(Clone, Copy)]
pub struct Unresolved<'r>(Node<'r>);

#[derive(Clone, Copy)]
struct Node<'r> {
    records: &'r Records,
    value: store::Value,
}

impl<'r> Value<'r> {
    pub(crate) fn new(records: &'r Records, value: store::Value) -> Self {
        let node = Node { records, value };
        match records.store.kind(value) {
            Kind::Unset => Self::Unset,
            Kind::Bit(bit) => Self::Bit(bit),
            Kind::Int(number) => Self::Int(number),
            Kind::String(symbol) => {
                let bytes = records.store.symbols.bytes(symbol);
                str::from_utf8(bytes).map_or(Self::Bytes(bytes), Self::String)
            }
            Kind::Def(id) => Self::Record(Record::new(records, id)),
            Kind::Node(Op::Bits) => Self::Bits(List(node)),
            Kind::Node(Op::List) => Self::List(List(node)),
            Kind::Node(Op::Dag) => Self::Dag(Dag(node)),
            Kind::Node(_) => Self::Unresolved(Unresolved(node)),
        }
    }
}

impl<'r> List<'r> {
    /// The elements, in order.
    pub fn iter(self) -> impl ExactSizeIterator<Item = Value<'r>> + DoubleEndedIterator {
        let Node { records, value } = self.0;
        records
            .store
            .heap
            .children(value)
            .iter()
            .map(|&element| Value::new(records, element))
    }
}

impl<'r> Dag<'r> {
    fn items(self) -> impl ExactSizeIterator<Item = (Value<'r>, Option<&'r str>)> {
        let Node { records, value } = self.0;
        let items = records.store.dag_items(value).unwrap_or_default().iter();
        items.map(|&[value, name]| {
            (
                Value::new(records, value),
                name.as_symbol().map(|name| records.text(name)),
            )
        })
    }

    /// The operator, which is almost always a def.
    pub fn operator(self) -> Value<'r> {
        self.items().next().map_or(Value::Unset, |item| item.0)
    }

    /// The operator's name, without the `$`.
    pub fn operator_name(self) -> Option<&'r str> {
        self.items().next()?.1
    }

    /// Each argument, and its name without the `$`.
    pub fn arguments(self) -> impl ExactSizeIterator<Item = (Value<'r>, Option<&'r str>)> {
        self.items().skip(1)
    }
}

impl<'r> Unresolved<'r> {
    /// The field and the index, if this is one bit of a field: `("rs1", 3)` for `rs1{3}`, and
    /// `("vm", 0)` for the `bit` `vm`. That is how the operands appear in an encoding.
    pub fn bit_of_field(self) -> Option<(&'r str, usize)> {
        let Node { records, value } = self.0;
        let store = &records.store;
        let (field, index) = match store.heap.as_bit_of(value) {
            Some(store::BitOf { bits, index }) => (bits, index),
            _ if store.type_of(value) == store::Type::BIT => (value, 0),
            _ => return None,
        };
        Some((records.text(store.heap.as_variable(field)?.name), index))
    }
}

impl fmt::Display for Node<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut printer = Printer::new(&self.records.store, usize::MAX, None);
        stack::with_headroom(|| _ = printer.value(self.value));
        f.write_str(&String::from_utf8_lossy(&printer.text))
    }
}

macro_rules! spell_in_tablegen {
    ($($format:ident for $view:ident),*) => {$(
        impl fmt::$format for $view<'_> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                fmt::Display::fmt(&self.0, f)
            }
        }
    )*};
}

spell_in_tablegen!(Debug for List, Debug for Dag, Debug for Unresolved, Display for Unresolved);
