//! Where the value of a field came from.

use std::fmt;

use rustc_hash::FxHashSet;

use super::Records;
use crate::diagnostic::Location;
use crate::store::{Context, Event, RecordId, Setting, Step, Store, Supplies, Trace, Value};
use crate::symbols::Symbol;
use crate::text::Span;

/// One step on the way of a value into a field. See [`Field::origins`](super::Field::origins).
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Origin<'r> {
    /// What happens there.
    pub kind: OriginKind,
    /// The field, class, multiclass, template argument or loop variable.
    pub name: &'r str,
    /// The value that is given there, on one line and cut short. A class or a multiclass has none.
    pub text: Option<String>,
    /// Where it is written.
    pub location: Location,
}

/// What an [`Origin`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum OriginKind {
    /// The declaration of the field.
    Declaration,
    /// A `let` in a body, or around a statement.
    Let,
    /// A class is inherited, or an instance of it is made.
    Class,
    /// A `defm` names a multiclass, or another multiclass inherits it.
    Multiclass,
    /// A template argument that the value depends on is given.
    Argument,
    /// One is left out, and takes its default.
    Default,
    /// A loop gives its variable a value that the field's depends on.
    Loop,
}

/// In words, without the location.
impl fmt::Display for Origin<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (name, text) = (self.name, self.text.as_deref().unwrap_or_default());
        match self.kind {
            OriginKind::Declaration if self.text.is_none() => {
                f.write_str("declared without a value")
            }
            OriginKind::Declaration => write!(f, "declared as `{text}`"),
            OriginKind::Let => write!(f, "set by a `let` to `{text}`"),
            OriginKind::Class => write!(f, "through the class `{name}`"),
            OriginKind::Multiclass => write!(f, "through the multiclass `{name}`"),
            OriginKind::Argument => write!(f, "where the argument `{name}` is `{text}`"),
            OriginKind::Default => write!(f, "where `{name}` has its default, `{text}`"),
            OriginKind::Loop => write!(f, "where the loop's `{name}` is `{text}`"),
        }
    }
}

pub(super) fn of(records: &Records, record: RecordId, field: Symbol) -> Vec<Origin<'_>> {
    let store = &records.store;
    let Some(trace) = &store.trace else {
        return Vec::new();
    };
    // Back through the history, and down into the last class that has the field.
    let (mut history, mut events) = (store.records[record].history, Vec::new());
    while let Some((event, earlier)) = trace.split_last(history) {
        history = earlier;
        match event {
            Event::Set(setting) if setting.field != field => continue,
            Event::Set(Setting { is_partial, .. }) if !is_partial => history = Default::default(),
            Event::Inherit(class, ..) => {
                let parent = store.classes[class].record;
                if store.field_index(parent, field).is_none() {
                    continue;
                }
                history = store.records[parent].history;
            }
            _ => {}
        }
        events.push(event);
    }
    let mut teller = Teller {
        records,
        trace,
        awaited: FxHashSet::default(),
        origins: Vec::new(),
    };
    events
        .into_iter()
        .rev()
        .for_each(|event| teller.event(event));
    teller.origins
}

/// Goes through the events in order, and follows the variables that the value depends on.
struct Teller<'r> {
    records: &'r Records,
    trace: &'r Trace,
    awaited: FxHashSet<Symbol>,
    origins: Vec<Origin<'r>>,
}

impl Teller<'_> {
    fn event(&mut self, event: Event) {
        let store = &self.records.store;
        match event {
            Event::Set(setting) => {
                let kind = if setting.is_declaration {
                    OriginKind::Declaration
                } else {
                    OriginKind::Let
                };
                let text = (setting.value_span).map(|span| self.records.map.locate(span).quote());
                self.push(kind, setting.field, text, setting.name_span);
                add_variables(store, setting.value, &mut self.awaited);
            }
            Event::Inherit(class, span, supplies) => {
                self.push(
                    OriginKind::Class,
                    store.classes[class].signature.owner,
                    None,
                    span,
                );
                self.supplies(supplies);
            }
            Event::Expand(context, supplies) => self.expansion(context, supplies),
        }
    }

    fn expansion(&mut self, context: Context, supplies: Supplies) {
        let store = &self.records.store;
        for (step, position) in store.origins.steps(context) {
            match step {
                Step::Iteration(name, value) if self.awaited.remove(&name) => {
                    self.push(
                        OriginKind::Loop,
                        name,
                        Some(store.spelled(value)),
                        Span::at(position),
                    );
                    add_variables(store, value, &mut self.awaited);
                }
                Step::Defm(name) | Step::Inheritance(name) => {
                    self.push(OriginKind::Multiclass, name, None, Span::at(position));
                }
                Step::Iteration(..) | Step::Block => {}
            }
        }
        self.supplies(supplies);
    }

    /// From the last, since a default may use the parameters before it.
    fn supplies(&mut self, supplies: Supplies) {
        let store = &self.records.store;
        for supply in self.trace.supplies(supplies).iter().rev() {
            if !self.awaited.remove(&supply.variable) {
                continue;
            }
            let kind = if supply.is_default {
                OriginKind::Default
            } else {
                OriginKind::Argument
            };
            let text = if supply.span.start == supply.span.end {
                store.spelled(supply.value)
            } else {
                self.records.map.locate(supply.span).quote()
            };
            self.push(kind, supply.name, Some(text), supply.span);
            add_variables(store, supply.value, &mut self.awaited);
        }
    }

    fn push(&mut self, kind: OriginKind, name: Symbol, text: Option<String>, span: Span) {
        self.origins.push(Origin {
            kind,
            name: self.records.text(name),
            text,
            location: self.records.map.locate(span),
        });
    }
}

fn add_variables(store: &Store, value: Value, names: &mut FxHashSet<Symbol>) {
    let (mut pending, mut seen) = (vec![value], FxHashSet::default());
    while let Some(part) = pending.pop() {
        if part.is_open() && seen.insert(part) {
            names.extend(store.heap.as_variable(part).map(|variable| variable.name));
            pending.extend(store.heap.children(part));
        }
    }
}
