//! The `defm`s and loops that a def came through.

use super::{Store, Value};
use crate::symbols::Symbol;
use crate::text::Span;

/// One construct that is being expanded.
#[derive(Clone, Copy)]
pub(crate) enum Step {
    /// A `defm` names this multiclass.
    Defm(Symbol),
    /// A multiclass inherits from this one.
    Inheritance(Symbol),
    /// A loop gives its variable this value.
    Iteration(Symbol, Value),
    /// An `if`, or a loop whose list is not known yet.
    Block,
}

/// A chain of steps, from the innermost outwards. The default is the empty chain.
#[derive(Clone, Copy, Default)]
pub(crate) struct Context(u32);

/// The contexts that a record was copied in. The default is none.
#[derive(Clone, Copy, Default)]
pub(crate) struct Origin(u32);

#[derive(Default)]
pub(crate) struct Origins {
    /// A step, its position and the context around it.
    contexts: Vec<(Step, u32, Context)>,
    /// The latest context and the earlier ones.
    copies: Vec<(Context, Origin)>,
}

impl Origins {
    pub(crate) fn enter(&mut self, outer: Context, step: Step, position: u32) -> Context {
        self.contexts.push((step, position, outer));
        Context(self.contexts.len() as u32)
    }

    /// Forgets the context if nothing was made in it, so that an idle loop takes no memory.
    pub(crate) fn leave(&mut self, context: Context) {
        if self.copies.last().is_none_or(|copy| copy.0.0 < context.0) {
            self.contexts.truncate(context.0 as usize - 1);
        }
    }

    pub(crate) fn copied(&mut self, origin: Origin, context: Context) -> Origin {
        self.copies.push((context, origin));
        Origin(self.copies.len() as u32)
    }

    /// Each step and its position, from the innermost.
    pub(crate) fn steps(&self, context: Context) -> impl Iterator<Item = (Step, u32)> {
        let get = |Context(number)| self.contexts.get((number as usize).checked_sub(1)?);
        std::iter::successors(get(context), move |inner| get(inner.2))
            .map(|&(step, position, _)| (step, position))
    }

    /// From the last copy to the first.
    pub(crate) fn latest_contexts(&self, origin: Origin) -> impl Iterator<Item = Context> {
        let get = |Origin(number)| self.copies.get((number as usize).checked_sub(1)?);
        std::iter::successors(get(origin), move |copy| get(copy.1)).map(|copy| copy.0)
    }

    /// From the first copy to the last.
    pub(crate) fn contexts(&self, origin: Origin) -> impl Iterator<Item = Context> {
        Vec::from_iter(self.latest_contexts(origin))
            .into_iter()
            .rev()
    }

    pub(super) fn memory(&self) -> usize {
        size_of_val(&self.contexts[..]) + size_of_val(&self.copies[..])
    }
}

impl Store {
    /// Each step of `context` that is worth a mention, and its position, from the innermost.
    pub(crate) fn describe_context(
        &self,
        context: Context,
    ) -> impl Iterator<Item = (Span, String)> {
        self.origins.steps(context).filter_map(|(step, position)| {
            let text = match step {
                Step::Defm(name) => format!(
                    "in this `defm` of the multiclass {}",
                    self.show_symbol(name)
                ),
                Step::Inheritance(name) => format!(
                    "in the multiclass {}, inherited here",
                    self.show_symbol(name)
                ),
                Step::Iteration(name, value) => {
                    format!(
                        "in this loop, where {} is {}",
                        self.show_symbol(name),
                        self.show(value)
                    )
                }
                Step::Block => return None,
            };
            Some((Span::at(position), text))
        })
    }
}
