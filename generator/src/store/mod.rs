//! Values, types and records, in vectors behind 32-bit ids. Evaluation fills the store, and
//! `records` reads it.

pub(crate) mod glossary;
mod heap;
mod lineage;
mod mask;
mod node;
mod op;
mod origin;
mod print;
mod record;
mod shape;
mod trace;
mod types;
mod value;

use rustc_hash::FxHashMap;

pub(crate) use heap::{Head, Heap, Parts};
pub(crate) use lineage::{Class, ClassId, Parents};
pub(crate) use mask::Mask;
pub(crate) use node::{Access, BitOf, Choice, Instance, Variable};
pub(crate) use op::Op;
pub(crate) use origin::{Context, Origin, Step};
pub(crate) use print::{Printer, push_integer};
pub(crate) use record::{Check, Parameter, Record, RecordId, RecordTable, Signature, Soundness};
pub(crate) use shape::{Declaration, ShapeId};
pub(crate) use trace::{Event, History, Setting, Supplies, Supply, Trace};
pub(crate) use types::{Type, TypeKind};
pub(crate) use value::{Kind, Value};

use crate::symbols::{Symbol, Symbols};

/// All that evaluation has made.
pub(crate) struct Store {
    pub(crate) symbols: Symbols,
    pub(crate) heap: Heap,
    pub(crate) types: types::Types,
    pub(crate) shapes: shape::Shapes,
    pub(crate) records: RecordTable,
    pub(crate) classes: lineage::Classes,
    pub(crate) origins: origin::Origins,
    /// Only if the run asks where values came from.
    pub(crate) trace: Option<Trace>,
    /// Empty unless the run is for an editor.
    pub(crate) glossary: glossary::Glossary,
    pub(crate) class_names: FxHashMap<Symbol, ClassId>,
    /// The finished defs, in order of definition.
    pub(crate) defs: Vec<RecordId>,
    /// Those of their names that may not be UTF-8.
    pub(crate) non_ascii_names: Vec<Symbol>,
    /// The name and the list of each `defset`.
    pub(crate) defsets: Vec<(Symbol, Value)>,
    /// How many it took to make.
    pub(crate) steps: u64,
    /// Indexed by symbol.
    def_names: Vec<Option<RecordId>>,
}

impl Store {
    /// Without `shares_nodes`, only the nodes that must be one are.
    pub(crate) fn new(shares_nodes: bool) -> Self {
        Self {
            symbols: Symbols::default(),
            heap: Heap::new(shares_nodes),
            types: types::Types::default(),
            shapes: shape::Shapes::default(),
            records: RecordTable::default(),
            classes: lineage::Classes::default(),
            origins: origin::Origins::default(),
            trace: None,
            glossary: glossary::Glossary::default(),
            class_names: FxHashMap::default(),
            defs: Vec::new(),
            non_ascii_names: Vec::new(),
            defsets: Vec::new(),
            steps: 0,
            def_names: Vec::new(),
        }
    }

    #[inline]
    pub(crate) fn def(&self, name: Symbol) -> Option<RecordId> {
        self.def_names.get(name.0 as usize).copied().flatten()
    }

    /// Lists a finished def, unless its name is taken.
    pub(crate) fn add_def(&mut self, name: Symbol, def: RecordId) {
        if self.def_names.len() <= name.0 as usize {
            self.def_names.resize(self.symbols.len() + 1024, None);
        }
        if let slot @ None = &mut self.def_names[name.0 as usize] {
            *slot = Some(def);
            self.records[def].order = self.defs.len() as u32;
            self.defs.push(def);
            if !self.symbols.bytes(name).is_ascii() {
                self.non_ascii_names.push(name);
            }
        }
    }

    /// The name of a class or of a finished def.
    pub(crate) fn name_of(&self, record: RecordId) -> &[u8] {
        self.bytes(self.records[record].name).unwrap_or_default()
    }

    pub(crate) fn class_name(&self, class: ClassId) -> &[u8] {
        self.name_of(self.classes[class].record)
    }

    /// The position of a field among the values of `record`.
    #[inline]
    pub(crate) fn field_index(&self, record: RecordId, name: Symbol) -> Option<usize> {
        self.shapes[self.records[record].shape].find(name)
    }

    pub(crate) fn fields(&self, record: RecordId) -> &[Declaration] {
        self.shapes[self.records[record].shape].fields()
    }

    pub(crate) fn field_type(&self, record: RecordId, name: Symbol) -> Option<Type> {
        Some(self.fields(record)[self.field_index(record, name)?].ty)
    }

    #[inline]
    pub(crate) fn set_field(&mut self, record: RecordId, index: usize, value: Value) {
        let record = &mut self.records[record];
        record.values[index] = value;
        record.mask = record.mask | self.heap.mask(value);
    }

    /// Adds to the history of a record, if histories are kept.
    #[inline]
    pub(crate) fn note(&mut self, record: RecordId, event: impl FnOnce() -> Event) {
        if let Some(trace) = &mut self.trace {
            trace.add(&mut self.records[record].history, event());
        }
    }

    /// Whether it depends on something that could not be computed.
    #[inline]
    pub(crate) fn is_broken(&self, value: Value) -> bool {
        self.heap.mask(value).meets(Mask::BROKEN)
    }

    /// Whether it is, or may hold, a record that lacks one of its parents.
    pub(crate) fn is_incomplete(&self, value: Value) -> bool {
        let lacks_parent =
            |record: RecordId| self.records[record].soundness == Soundness::Incomplete;
        let types = std::iter::successors(Some(self.type_of(value)), |&ty| self.types.element(ty));
        let mut classes = types.filter_map(|ty| self.types.classes(ty)).flatten();
        value.as_def().is_some_and(lacks_parent)
            || classes.any(|&class| lacks_parent(self.classes[class].record))
    }

    /// A class that is still empty may be defined again, which is how one is declared ahead.
    pub(crate) fn is_empty_class(&self, class: ClassId) -> bool {
        let Class {
            record, signature, ..
        } = &self.classes[class];
        let record = &self.records[*record];
        record.values.is_empty()
            && record.parents == Parents::default()
            && signature.parameters.is_empty()
    }

    /// Roughly, in bytes.
    pub(crate) fn memory(&self) -> usize {
        self.symbols.memory()
            + self.heap.memory()
            + self.types.memory()
            + self.shapes.memory()
            + self.records.memory()
            + self.classes.memory()
            + self.origins.memory()
            + self.trace.as_ref().map_or(0, Trace::memory)
            + size_of_val(&self.def_names[..])
    }
}
