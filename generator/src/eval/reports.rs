//! The errors, warnings and notes of a run, without those that repeat an earlier one.

use rustc_hash::FxHashMap;

use crate::diagnostic::{Cause, Fault, Severity};
use crate::limits;
use crate::text::SourceMap;

/// A mistake in a class can show in each of its defs, in other words each time.
const MOST_AT_ONE_PLACE: usize = 5;

/// When an error is the same mistake as an earlier one at its position.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Same {
    /// If one statement led to both.
    Statement,
    /// Also if they have one message.
    Message,
    Always,
}

/// Which errors are believed.
#[derive(Clone, Copy, Default, PartialEq, PartialOrd)]
pub(super) enum Trust {
    #[default]
    All,
    /// The expected types are not known, so only a name can be wrong.
    UnknownNames,
    /// The text may have been misread.
    Nothing,
}

#[derive(Default)]
pub(super) struct Reports {
    faults: Vec<Fault>,
    /// The indices of the errors, by their positions.
    errors: FxHashMap<u32, Vec<usize>>,
    error_count: usize,
    pub(super) trust: Trust,
}

impl Reports {
    /// Whether the error is news. If it repeats one, that is counted there.
    pub(super) fn admits(&mut self, error: &Fault, same: Same) -> bool {
        let is_believed = match error.cause() {
            Cause::Consequence => false,
            Cause::Syntax => return true,
            Cause::UnknownName => self.trust <= Trust::UnknownNames,
            _ => self.trust == Trust::All,
        };
        if !is_believed {
            return false;
        }
        let here = (self.errors.get(&error.position())).map_or(&[][..], Vec::as_slice);
        let has_statement = |other: &Fault| other.outermost_span() == error.outermost_span();
        let has_message = |other: &Fault| other.message() == error.message();
        let is_assertion = error.cause() == Cause::Assertion;
        let is_repeated = |&index: &usize| match (&self.faults[index], same) {
            (other, _) if is_assertion => has_statement(other) && has_message(other),
            (other, Same::Statement) => has_statement(other),
            (other, Same::Message) => has_statement(other) || has_message(other),
            (_, Same::Always) => true,
        };
        let is_crowded = here.len() >= MOST_AT_ONE_PLACE && !is_assertion;
        let earlier = (here.iter().copied().find(is_repeated))
            .or(here.last().copied().filter(|_| is_crowded))
            // One wrong argument of a `defm` can fail in each of its defs.
            .or(self.faults.len().checked_sub(1).filter(|&last| {
                let last = &self.faults[last];
                error.frame_count() > 0 && !is_assertion && has_statement(last) && has_message(last)
            }));
        earlier
            .inspect(|&index| self.faults[index].count_repeat())
            .is_none()
    }

    /// Gives the error back if it is one too many.
    pub(super) fn add_error(&mut self, error: Fault) -> Result<(), Fault> {
        self.error_count += 1;
        if self.error_count >= limits::ERRORS {
            return Err(error.into_last());
        }
        (self.errors.entry(error.position()).or_default()).push(self.faults.len());
        self.faults.push(error);
        Ok(())
    }

    /// How many messages there are.
    pub(super) fn len(&self) -> usize {
        self.faults.len()
    }

    /// Takes back all but the first `count` messages, since their cause has been found.
    pub(super) fn retract(&mut self, count: usize) {
        let retracted = self.faults.drain(count..);
        for error in retracted.filter(|fault| fault.severity() == Severity::Error) {
            self.error_count -= 1;
            self.errors.get_mut(&error.position()).and_then(Vec::pop);
        }
    }

    /// For a warning or a note.
    pub(super) fn add_remark(&mut self, remark: Fault) {
        self.faults.push(remark);
    }

    /// `fatal` is the error that ended the run. The others come in the order of their statements in the text.
    pub(super) fn into_faults(mut self, mut fatal: Option<Fault>, map: &SourceMap) -> Vec<Fault> {
        let repeated = (self.faults.iter()).position(|fault| fault.is_of_repeated_include(map));
        if let Some(first) = repeated {
            self.faults.truncate(first + 1);
            fatal = None;
        }
        let is_error = |fault: &Fault| fault.severity() == Severity::Error;
        let kinds = Vec::from_iter(self.faults.iter().map(is_error));
        let (mut errors, remarks): (Vec<_>, Vec<_>) = self.faults.into_iter().partition(is_error);
        errors.sort_by_cached_key(|error| map.order(error.outermost_span().unwrap_or_default()));
        let mut sources = [remarks.into_iter(), errors.into_iter()];
        let merged = kinds
            .into_iter()
            .filter_map(|is_error| sources[usize::from(is_error)].next());
        merged.chain(fatal).collect()
    }
}
