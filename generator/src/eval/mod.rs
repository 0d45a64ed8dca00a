//! Turns statements into classes and defs.
//!
//! Each statement is elaborated once, in source order, into values that may hold variables. Passes
//! then put values for the variables: when a class is inherited, when a loop or a multiclass is
//! expanded, and last, when a def's fields are given to each other. The order is LLVM's, since the
//! output shows it. A name in brackets in a comment is the file in `tests/language` that pins a quirk.
//!
//! There are three layers. Each holds the one below, and knows nothing of those above:
//! `elaborate` reads statements, `resolve` runs passes, and `build` makes values within the budget.

mod build;
mod damage;
mod elaborate;
mod explain;
mod fold;
mod recall;
mod reports;
mod resolve;

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use build::Builder;
use elaborate::Elaborator;
use resolve::Resolver;

use crate::diagnostic::Fault;
use crate::limits::Limits;
use crate::source::Preprocessor;
use crate::store::Store;
use crate::{stack, syntax};

type Outcome<T> = Result<T, Fault>;

/// How to evaluate.
#[derive(Clone, Debug)]
pub(crate) struct Options {
    pub(crate) limits: Limits,
    pub(crate) warns_of_unused_arguments: bool,
    pub(crate) tracks_origins: bool,
    pub(crate) keeps_glossary: bool,
    /// Another thread sets it to end the run.
    pub(crate) is_cancelled: Option<Arc<AtomicBool>>,
    /// Only tests turn the caches off, to show that no result depends on them.
    pub(crate) uses_caches: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            limits: Limits::default(),
            warns_of_unused_arguments: true,
            tracks_origins: false,
            keeps_glossary: false,
            is_cancelled: None,
            uses_caches: true,
        }
    }
}

/// The records, and the errors, warnings and notes in order. After an error the records are partial.
pub(crate) fn evaluate(source: &mut Preprocessor<'_>, options: &Options) -> (Store, Vec<Fault>) {
    let builder = Builder::new(options);
    let most_tokens = builder.longest();
    let mut elaborator = Elaborator::new(Resolver::new(builder, options), options);
    let outcome =
        stack::with_headroom(|| syntax::read(source, most_tokens, |batch| elaborator.batch(batch)));
    let (store, reports) = elaborator.into_resolver().into_results();
    (store, reports.into_faults(outcome.err(), &source.map))
}

/// What the three layers share: one count of depth, since their recursions nest in each other.
trait Layer: Sized {
    fn build(&mut self) -> &mut Builder;

    /// Runs one level of a recursion.
    #[inline(always)]
    fn deeper<T>(&mut self, level: impl FnOnce(&mut Self) -> Outcome<T>) -> Outcome<T> {
        let depth = self.build().descend()?;
        let outcome = stack::at_depth(depth, || level(self));
        self.build().ascend_to(depth);
        outcome
    }
}
