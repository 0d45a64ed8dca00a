//! The lowest layer: makes values and converts them, within the budget. It knows no variable's value.

mod budget;
mod canonical;
mod convert;
mod join;
mod nodes;
mod search;

use budget::Budget;
pub(super) use canonical::InstanceSite;

use super::explain::Explain;
use super::recall::Recall;
use super::{Layer, Options};
use crate::store::{Store, Trace, Value};

const MOST_RECALLED_PARTS: usize = 4;

pub(super) struct Builder {
    pub(super) store: Store,
    /// The children of the nodes being made. A method named `pop_` takes those from `start` on.
    pub(super) stack: Vec<Value>,
    /// The string being made, which [`Builder::take_text`] takes.
    pub(super) text: Vec<u8>,
    budget: Budget,
    /// What a value becomes in a field of a type.
    coerced: Recall<2>,
    /// The canonical twin of a node.
    twins: Recall<1>,
    /// What a few strings join to.
    joined: Recall<MOST_RECALLED_PARTS>,
}

impl Builder {
    pub(super) fn new(options: &Options) -> Self {
        let mut store = Store::new(options.uses_caches);
        store.trace = options.tracks_origins.then(Trace::default);
        Self {
            store,
            stack: Vec::new(),
            text: Vec::new(),
            budget: Budget::new(options),
            coerced: Recall::new(options),
            twins: Recall::new(options),
            joined: Recall::new(options),
        }
    }

    pub(super) fn into_store(mut self) -> Store {
        self.store.steps = self.budget.steps();
        self.store
    }

    pub(super) fn explain(&self) -> Explain<'_> {
        Explain::new(&self.store)
    }
}

impl Layer for Builder {
    fn build(&mut self) -> &mut Self {
        self
    }
}
