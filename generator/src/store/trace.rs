//! What was done to each record, kept only for a run that asks where values came from.

use super::{ClassId, Context, Value};
use crate::symbols::Symbol;
use crate::text::Span;

/// The events of one record, from the last. A copy of a draft shares them. The default has none.
#[derive(Clone, Copy, Default)]
pub(crate) struct History(u32);

/// The arguments of one use of a class or a multiclass. The default has none.
#[derive(Clone, Copy, Default)]
pub(crate) struct Supplies {
    start: u32,
    end: u32,
}

/// The value that a template parameter gets.
#[derive(Clone, Copy)]
pub(crate) struct Supply {
    pub(crate) name: Symbol,
    /// The name that its variable has.
    pub(crate) variable: Symbol,
    pub(crate) value: Value,
    /// The argument, or for a default the parameter.
    pub(crate) span: Span,
    pub(crate) is_default: bool,
}

/// A declaration or a `let`.
#[derive(Clone, Copy)]
pub(crate) struct Setting {
    pub(crate) field: Symbol,
    pub(crate) is_declaration: bool,
    /// It sets some bits or adds to one end, so what set the field before still counts.
    pub(crate) is_partial: bool,
    pub(crate) name_span: Span,
    pub(crate) value: Value,
    /// A declaration may have no value.
    pub(crate) value_span: Option<Span>,
}

#[derive(Clone, Copy)]
pub(crate) enum Event {
    Set(Setting),
    /// It inherits from the class, or is an instance of it.
    Inherit(ClassId, Span, Supplies),
    /// It is a copy of a draft.
    Expand(Context, Supplies),
}

#[derive(Default)]
pub(crate) struct Trace {
    events: Vec<(Event, History)>,
    supplies: Vec<Supply>,
}

impl Trace {
    pub(crate) fn add(&mut self, history: &mut History, event: Event) {
        self.events.push((event, *history));
        *history = History(self.events.len() as u32);
    }

    /// The last event, and those before it.
    pub(crate) fn split_last(&self, History(number): History) -> Option<(Event, History)> {
        self.events.get((number as usize).checked_sub(1)?).copied()
    }

    pub(crate) fn add_supplies(&mut self, supplies: impl Iterator<Item = Supply>) -> Supplies {
        let start = self.supplies.len() as u32;
        self.supplies.extend(supplies);
        let end = self.supplies.len() as u32;
        Supplies { start, end }
    }

    pub(crate) fn supplies(&self, Supplies { start, end }: Supplies) -> &[Supply] {
        &self.supplies[start as usize..end as usize]
    }

    pub(super) fn memory(&self) -> usize {
        size_of_val(&self.events[..]) + size_of_val(&self.supplies[..])
    }
}
