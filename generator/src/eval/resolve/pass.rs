//! A pass gives values to variables. It is applied to a value by `Resolver::resolve`.

use std::cell::Cell;
use std::ops::Range;

use crate::store::{Head, Mask, RecordId, Value, Variable};
use crate::symbols::Symbol;

/// The record that a value is being computed for.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::eval) enum Current {
    None,
    /// The inside of a multiclass or of an operator's body, which is no record but counts as one.
    Placeholder,
    Record(RecordId),
}

pub(in crate::eval) struct Pass<'p> {
    pub(super) source: Source<'p>,
    /// Covers the masks of all values that the pass may change.
    pub(super) mask: Cell<Mask>,
    /// The resolver's bindings that hold for this pass as they stand, unless their values are open.
    arguments: Range<usize>,
    pub(super) current: Current,
    /// A record that is not defined by now never will be.
    pub(super) is_final: bool,
}

pub(super) enum Source<'p> {
    Nothing,
    Bindings(Bindings),
    Fields(Fields),
    /// Hides the variables of an operator from the pass around it.
    Shadow([Value; 2], &'p Pass<'p>),
    /// Notes whether the pass around it leaves a variable.
    Watch(Cell<bool>, &'p Pass<'p>),
}

/// A run of the resolver's bindings, up to the last.
pub(super) struct Bindings {
    pub(super) start: usize,
    pub(super) end: usize,
    /// How many are not being resolved right now.
    pub(super) idle: Cell<usize>,
}

pub(super) struct Fields {
    pub(super) record: RecordId,
    /// Where the record's run of the resolver's field memo starts.
    pub(super) memo: usize,
    /// The record's anonymous name, if it is taken, and the one that replaces it.
    pub(super) renaming: Option<(Value, Value)>,
}

#[derive(Clone, Copy)]
pub(in crate::eval) struct Binding {
    pub(in crate::eval) name: Symbol,
    pub(in crate::eval) value: Value,
    pub(super) progress: Progress,
}

impl Binding {
    pub(in crate::eval) fn new(name: Symbol, value: Value) -> Self {
        Self {
            name,
            value,
            progress: Progress::Waiting,
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Progress {
    Waiting,
    Running,
    Done,
}

impl<'p> Pass<'p> {
    fn new(source: Source<'p>, mask: Mask, current: Current, is_final: bool) -> Self {
        Self {
            source,
            arguments: 0..0,
            mask: Cell::new(mask | Mask::ANY_PASS),
            current,
            is_final,
        }
    }

    pub(in crate::eval) fn nothing() -> Self {
        Self::new(Source::Nothing, Mask::NONE, Current::None, false)
    }

    /// `mask` covers the variables of this run of the resolver's bindings.
    #[inline]
    pub(super) fn bindings(run: Range<usize>, mask: Mask, current: Current) -> Self {
        let bindings = Bindings {
            start: run.start,
            end: run.end,
            idle: Cell::new(run.len()),
        };
        Self {
            arguments: run,
            ..Self::new(Source::Bindings(bindings), mask, current, false)
        }
    }

    pub(super) fn fields(record: RecordId, memo: usize, renaming: Option<(Value, Value)>) -> Self {
        Self::new(
            Source::Fields(Fields {
                record,
                memo,
                renaming,
            }),
            Mask::ALL,
            Current::Record(record),
            true,
        )
    }

    pub(in crate::eval) fn into_final(self) -> Self {
        Self::new(
            self.source,
            self.mask.get() | Mask::FINAL,
            self.current,
            true,
        )
    }

    /// `names` are strings.
    pub(super) fn shadowed(&'p self, names: [Value; 2]) -> Self {
        Self::new(
            Source::Shadow(names, self),
            self.mask.get(),
            self.current,
            self.is_final,
        )
    }

    /// It visits every variable, until one is left.
    pub(super) fn watched(&'p self) -> Self {
        Self {
            arguments: self.arguments.clone(),
            ..Self::new(
                Source::Watch(Cell::new(false), self),
                Mask::ALL,
                self.current,
                false,
            )
        }
    }

    /// A shortcut for the commonest look-up: a concrete argument, in the place where it is expected.
    #[inline]
    pub(super) fn argument(&self, bindings: &[Binding], variable: Head<'_>) -> Option<Value> {
        let Variable { name, guess } = variable.variable();
        let binding = bindings
            .get(self.arguments.start + guess)
            .filter(|_| self.arguments.start + guess < self.arguments.end)?;
        (binding.name == name && !binding.value.is_open()).then_some(binding.value)
    }

    #[inline]
    pub(super) fn fields_in_reach(&self) -> Option<&Fields> {
        match &self.source {
            Source::Fields(fields)
            | Source::Watch(
                _,
                Pass {
                    source: Source::Fields(fields),
                    ..
                },
            ) => Some(fields),
            _ => None,
        }
    }

    /// After an error, nothing is being resolved any more. Returns the pass's bindings, and the start of its memo.
    pub(super) fn restart(&self) -> (Range<usize>, Option<usize>) {
        if let Source::Bindings(run) = &self.source {
            run.idle.set(run.end - run.start);
        }
        (
            self.arguments.clone(),
            self.fields_in_reach().map(|fields| fields.memo),
        )
    }

    pub(super) fn left_a_variable(&self) -> bool {
        matches!(&self.source, Source::Watch(left, _) if left.get())
    }

    /// A bit that refers to an unset bit of the record stays a reference, for encoders (`bits`).
    pub(super) fn keeps_unset_bits(&self) -> bool {
        matches!(self.source, Source::Fields(_))
    }
}
