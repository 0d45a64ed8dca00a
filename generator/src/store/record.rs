//! Classes, defs, and the drafts of defs that wait in a loop or a multiclass.

use std::num::NonZeroU32;
use std::ops::{Index, IndexMut};

use super::{ClassId, History, Mask, Origin, Parents, ShapeId, Type, Value};
use crate::pages;
use crate::symbols::Symbol;
use crate::text::Span;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct RecordId(NonZeroU32);

impl RecordId {
    #[inline]
    pub(crate) fn number(self) -> u32 {
        self.0.get() - 1
    }

    #[inline]
    pub(super) fn from_number(number: u32) -> Self {
        Self(NonZeroU32::MIN.saturating_add(number))
    }
}

/// How much of its text a record has lost through errors.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Soundness {
    #[default]
    Sound,
    /// A field may lack a value that it was meant to get.
    Flawed,
    /// A parent is missing, and with it fields and a part of the record's type.
    Incomplete,
}

#[derive(Clone, Default)]
pub(crate) struct Record {
    /// A string, once the record is finished.
    pub(crate) name: Value,
    pub(crate) position: u32,
    pub(crate) shape: ShapeId,
    /// One for each field of the shape.
    pub(crate) values: Vec<Value>,
    /// Covers the masks of the values, so that a pass can skip them all.
    pub(crate) mask: Mask,
    pub(crate) parents: Parents,
    pub(crate) checks: Vec<Check>,
    pub(crate) origin: Origin,
    /// Set if the record is a class.
    pub(crate) class: Option<ClassId>,
    pub(crate) is_anonymous: bool,
    pub(crate) soundness: Soundness,
    pub(crate) history: History,
    /// Its place among the finished defs.
    pub(crate) order: u32,
}

impl Record {
    fn memory(&self) -> usize {
        size_of_val(&self.values[..]) + size_of_val(&self.checks[..])
    }
}

/// An `assert`, or without a condition a `dump`.
#[derive(Clone, Copy)]
pub(crate) struct Check {
    pub(crate) span: Span,
    pub(crate) condition: Option<Value>,
    pub(crate) message: Value,
}

impl Check {
    /// One that always holds, in the place of one that could not be computed.
    pub(crate) fn defused(self) -> Self {
        Self {
            condition: Some(Value::bit(true)),
            message: Value::UNSET,
            ..self
        }
    }
}

/// A template parameter.
#[derive(Clone, Copy)]
pub(crate) struct Parameter {
    pub(crate) name: Symbol,
    /// The name that its variable has: `Class:name` or `Multiclass::name`.
    pub(crate) qualified_name: Symbol,
    pub(crate) variable: Value,
    pub(crate) ty: Type,
    pub(crate) default: Value,
    pub(crate) is_required: bool,
    pub(crate) is_used: bool,
    pub(crate) span: Span,
    /// That of the name, if there is no default.
    pub(crate) default_span: Span,
}

/// What a class or a multiclass takes.
pub(crate) struct Signature {
    pub(crate) owner: Symbol,
    pub(crate) position: u32,
    pub(crate) parameters: Vec<Parameter>,
    /// The qualified name of the implicit parameter `NAME`.
    pub(crate) implicit_name: Symbol,
    /// The mask of all these variables.
    pub(crate) mask: Mask,
}

impl Signature {
    /// What it takes to make the variable `NAME`: its name, its mask and its index.
    pub(crate) fn implicit_name(&self) -> (Symbol, Mask, usize) {
        (self.implicit_name, self.mask, self.parameters.len())
    }
}

#[derive(Default)]
pub(crate) struct RecordTable {
    records: Vec<Record>,
    vacant: Vec<RecordId>,
    /// What the records hold outside the table.
    bytes: usize,
}

impl RecordTable {
    pub(crate) fn add(&mut self, record: Record) -> RecordId {
        self.bytes += record.memory();
        if let Some(id) = self.vacant.pop() {
            self[id] = record;
            return id;
        }
        pages::reserve(&mut self.records, 1);
        self.records.push(record);
        RecordId::from_number(self.records.len() as u32 - 1)
    }

    /// Frees a draft, which no value refers to.
    pub(crate) fn discard(&mut self, draft: RecordId) {
        self.bytes = self
            .bytes
            .saturating_sub(std::mem::take(&mut self[draft]).memory());
        self.vacant.push(draft);
    }

    /// Appends to the values and checks of a record.
    pub(crate) fn grow<T>(&mut self, record: RecordId, append: impl FnOnce(&mut Self) -> T) -> T {
        let before = self[record].memory();
        let result = append(self);
        self.bytes = (self.bytes + self[record].memory()).saturating_sub(before);
        result
    }

    /// How many classes, defs and drafts there are.
    pub(crate) fn len(&self) -> usize {
        self.records.len() - self.vacant.len()
    }

    pub(super) fn memory(&self) -> usize {
        size_of_val(&self.records[..]) + self.bytes
    }
}

impl Index<RecordId> for RecordTable {
    type Output = Record;

    #[inline]
    fn index(&self, id: RecordId) -> &Record {
        &self.records[id.number() as usize]
    }
}

impl IndexMut<RecordId> for RecordTable {
    #[inline]
    fn index_mut(&mut self, id: RecordId) -> &mut Record {
        &mut self.records[id.number() as usize]
    }
}
