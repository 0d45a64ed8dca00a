//! A pass gives values to variables. It is applied to a value by `Resolver::resolve`.

use std::cell::Cell;
use std::ops::Range;

use crate::store::{Head, Mask, RecordId, Value, Variable};
use crate::symbols::Symbol;

/// Past the end of any bindings.
const NO_BINDINGS: usize = usize::MAX / 2;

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
    /// From here on, the resolver's bindings hold for this pass as they stand, if their values are known.
    first_binding: usize,
    /// Covers the variables for which they do not, since an operator has its own of that name.
    hidden: Mask,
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
    /// Where the bindings start that hold the record's fields, as other fields see them.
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
            first_binding: NO_BINDINGS,
            hidden: Mask::NONE,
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
            first_binding: run.start,
            ..Self::new(Source::Bindings(bindings), mask, current, false)
        }
    }

    pub(super) fn fields(record: RecordId, memo: usize, renaming: Option<(Value, Value)>) -> Self {
        let source = Source::Fields(Fields {
            record,
            memo,
            renaming,
        });
        Self {
            first_binding: memo,
            ..Self::new(source, Mask::ALL, Current::Record(record), true)
        }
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
    #[inline]
    pub(super) fn shadowed(&'p self, names: [Value; 2]) -> Self {
        let [a, b] = names.map(|name| Mask::of_name(Symbol(name.payload())));
        let source = Source::Shadow(names, self);
        Self {
            first_binding: self.first_binding,
            hidden: self.hidden | a | b,
            ..Self::new(source, self.mask.get(), self.current, self.is_final)
        }
    }

    /// It visits every variable, until one is left.
    pub(super) fn watched(&'p self) -> Self {
        Self {
            first_binding: self.first_binding,
            hidden: self.hidden,
            ..Self::new(
                Source::Watch(Cell::new(false), self),
                Mask::ALL,
                self.current,
                false,
            )
        }
    }

    /// A shortcut for the commonest look-up: a known value, in the place where it is expected.
    #[inline(always)]
    pub(super) fn known_value(&self, bindings: &[Binding], variable: Head<'_>) -> Option<Value> {
        let Variable { name, guess } = variable.variable();
        let &Binding {
            name: own_name,
            value,
            ..
        } = bindings.get(self.first_binding + guess)?;
        let is_known = !value.is_open() && !value.is_unset();
        (own_name == name && is_known && !variable.mask().meets(self.hidden)).then_some(value)
    }

    /// After an error, none of its bindings is being resolved any more. Returns where they start.
    pub(super) fn restart(&self) -> usize {
        if let Source::Bindings(run) = &self.source {
            run.idle.set(run.end - run.start);
        }
        self.first_binding
    }

    pub(super) fn left_a_variable(&self) -> bool {
        matches!(&self.source, Source::Watch(left, _) if left.get())
    }

    /// A bit that refers to an unset bit of the record stays a reference, for encoders (`bits`).
    pub(super) fn keeps_unset_bits(&self) -> bool {
        matches!(self.source, Source::Fields(_))
    }
}
