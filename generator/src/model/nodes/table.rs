//! Lays out the nodes of a namespace as a table in which equal runs of rows stand once.

use std::hash::Hash;

use bumpalo::Bump;
use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};
use tdgen_runtime::format1::nodes::{Constraint, Form, OpaqueSize, Properties, Row, Table};
use tdgen_runtime::nodes::{Property, Relation};

use super::Namespace;
use super::description::Description;
use super::needs::NeedsByOpcode;
use crate::records::Record;

/// What the verifier reads.
const SHAPING: Properties = Properties::of(&[
    Property::InChain,
    Property::OutChain,
    Property::InGlue,
    Property::OptInGlue,
    Property::OutGlue,
    Property::Variadic,
    Property::MemOperand,
]);

/// These license a rewrite, so a node has them only if each of its records does.
const UNANIMOUS: Properties = Properties::of(&[Property::Commutative, Property::Associative]);

pub(super) struct TableBuilder<'a> {
    arena: &'a Bump,
    names: Vec<&'a str>,
    texts: Vec<&'a str>,
    records: Vec<Record<'a>>,
    rows: Vec<Row>,
    forms: Runs<Form<'a>>,
    constraints: Runs<Constraint<'a>>,
}

impl<'a> TableBuilder<'a> {
    pub(super) fn new(arena: &'a Bump) -> Self {
        let (forms, constraints) = (Runs::new(), Runs::new());
        Self {
            arena,
            names: Vec::new(),
            texts: Vec::new(),
            records: Vec::new(),
            rows: Vec::new(),
            forms,
            constraints,
        }
    }

    /// Adds the node that `alternatives`, which are at least one, describe.
    pub(super) fn add(&mut self, alternatives: &[Description<'a>]) {
        let mut forms = IndexSet::<Form, FxBuildHasher>::default();
        let mut texts = IndexSet::<&str, FxBuildHasher>::default();
        let (mut in_any, mut in_all, mut target_flags) = (0, u32::MAX, 0);
        for description in alternatives {
            let profile = description.profile;
            forms.extend(profile.variants.iter().map(|variant| Form {
                results: profile.results,
                operands: profile.operands,
                open_ended: profile.open_ended,
                properties: Properties(description.properties.0 & SHAPING.0),
                constraints: self.constraints.insert(variant.constraints),
                modes: variant.modes,
            }));
            texts.extend(Some(description.text).filter(|text| !text.is_empty()));
            in_any |= description.properties.0;
            in_all &= description.properties.0;
            target_flags |= description.target_flags;
        }
        self.names.push(alternatives[0].opcode);
        self.records.push(alternatives[0].record);
        self.texts
            .push(self.arena.alloc_str(&Vec::from_iter(texts).join("\n\n")));
        self.rows.push(Row {
            forms: self.forms.insert(&Vec::from_iter(forms)),
            properties: Properties(in_any & !UNANIMOUS.0 | in_all),
            target_flags,
        });
    }

    pub(super) fn finish(
        self,
        name: &'a str,
        sizes: &'a [OpaqueSize<'a>],
        needs: &NeedsByOpcode<'a>,
    ) -> Namespace<'a> {
        let compares_sizes =
            |constraint: &_| matches!(constraint, Constraint::Relates(_, Relation::SameSizeAs, _));
        let table = Table {
            names: self.arena.alloc_slice_copy(&self.names),
            rows: self.arena.alloc_slice_copy(&self.rows),
            forms: self.arena.alloc_slice_copy(&self.forms.items),
            constraints: self.arena.alloc_slice_copy(&self.constraints.items),
            sizes: if self.constraints.items.iter().any(compares_sizes) {
                sizes
            } else {
                &[]
            },
        };
        Namespace {
            name,
            table,
            texts: self.texts,
            records: self.records,
            needs: needs.table(&self.names, self.arena),
        }
    }
}

/// Lists laid end to end, each distinct one once.
struct Runs<T> {
    items: Vec<T>,
    ranges: FxHashMap<Box<[T]>, (u32, u32)>,
}

impl<T: Copy + Eq + Hash> Runs<T> {
    fn new() -> Self {
        Self {
            items: Vec::new(),
            ranges: FxHashMap::default(),
        }
    }

    /// The start and the end of `run`.
    fn insert(&mut self, run: &[T]) -> (u32, u32) {
        if let Some(&range) = self.ranges.get(run) {
            return range;
        }
        let start = self.items.len() as u32;
        self.items.extend(run);
        let range = (start, self.items.len() as u32);
        self.ranges.insert(run.into(), range);
        range
    }
}
