//! The middle layer: runs passes over values and records, and makes the defs of instances. It knows no syntax.

mod apply;
mod assign;
mod fields;
mod inherit;
mod instance;
mod iteration;
mod lookup;
mod operators;
mod pass;
mod record;
mod recovery;
mod sequences;
mod sweep;
mod walk;

pub(super) use assign::{Addition, Assignment};
pub(super) use inherit::{Arguments, bind_arguments, note_supplies};
pub(super) use pass::{Binding, Current, Pass};

use rustc_hash::FxHashMap;

use super::build::Builder;
use super::damage::Damage;
use super::explain::Explain;
use super::recall::Recall;
use super::reports::Reports;
use super::{Layer, Options, Outcome};
use crate::diagnostic::Fault;
use crate::store::{Mask, RecordId, Store, Type};

pub(super) struct Resolver {
    pub(super) build: Builder,
    pub(super) damage: Damage,
    pub(super) reports: Reports,
    /// The first failure of the pass over a record that is under way.
    failure: Option<Fault>,

    /// The variables of the passes under way. Those of the innermost come last.
    bindings: Vec<Binding>,
    /// Counts the look-ups that might have another answer if they were repeated.
    unrepeatable_count: u64,
    instance_depth: u32,

    /// For a shape and a name.
    field_indices: Recall<2>,
    /// For an operand and a type.
    casts: Recall<2>,
    /// For the strings of a `!subst`.
    substituted: Recall<3>,
    /// The result for a variable, an element and a body.
    mapped: Recall<3>,
    /// The result of a whole `!foreach`, `!filter`, `!sort` or `!foldl`.
    iterated: Recall<6>,
    /// For a type: how many defs `!instances` has looked at, and those of the type.
    instances: FxHashMap<Type, (usize, Vec<RecordId>)>,
}

impl Resolver {
    pub(super) fn new(build: Builder, options: &Options) -> Self {
        Self {
            build,
            damage: Damage::default(),
            reports: Reports::default(),
            failure: None,
            bindings: Vec::new(),
            unrepeatable_count: 0,
            instance_depth: 0,
            field_indices: Recall::new(options),
            casts: Recall::new(options),
            substituted: Recall::new(options),
            mapped: Recall::new(options),
            iterated: Recall::new(options),
            instances: FxHashMap::default(),
        }
    }

    pub(super) fn into_results(self) -> (Store, Reports) {
        (self.build.into_store(), self.reports)
    }

    /// A class that is defined again may change what `!isa` said of its defs.
    pub(super) fn forget_results(&mut self) -> Outcome<()> {
        self.mapped.clear();
        self.iterated.clear();
        self.instances.clear();
        self.build.spend(1000)
    }

    /// Gives `resolve` a pass of `bindings`, whose variables `mask` covers.
    #[inline]
    pub(super) fn with_bindings<T>(
        &mut self,
        bindings: &[Binding],
        mask: Mask,
        current: Current,
        resolve: impl FnOnce(&mut Self, Pass<'static>) -> Outcome<T>,
    ) -> Outcome<T> {
        self.build.spend(1 + bindings.len() / 4)?;
        let start = self.bindings.len();
        self.bindings.extend_from_slice(bindings);
        let outcome = resolve(self, self.binding_pass(start, mask, current));
        self.bindings.truncate(start);
        outcome
    }

    /// A pass of the bindings from `start` on.
    #[inline]
    fn binding_pass(&self, start: usize, mask: Mask, current: Current) -> Pass<'static> {
        Pass::bindings(start..self.bindings.len(), mask, current)
    }

    fn explain(&self) -> Explain<'_> {
        self.build.explain()
    }
}

impl Layer for Resolver {
    fn build(&mut self) -> &mut Builder {
        &mut self.build
    }
}
