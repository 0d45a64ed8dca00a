//! Goes on after an error.
//!
//! What could not be computed becomes a *broken* value: a variable that no pass resolves. Whatever is
//! made from it stays open, and its mask tells that it needs no error of its own.

use super::Resolver;
use super::pass::{Pass, Progress};
use crate::diagnostic::{Cause, Fault, Severity};
use crate::eval::Outcome;
use crate::eval::reports::{Same, Trust};
use crate::store::{RecordId, Soundness, Value};
use crate::symbols::Symbol;

/// What a warning or a note takes, besides its message, once it is located.
const BYTES_PER_REPORT: usize = 512;

/// The heights of the scratch stacks, to which an error returns them.
#[derive(Clone, Copy)]
pub(in crate::eval) struct Mark {
    stack: usize,
    bindings: usize,
}

impl Resolver {
    #[inline]
    pub(in crate::eval) fn mark(&self) -> Mark {
        Mark {
            stack: self.build.stack.len(),
            bindings: self.bindings.len(),
        }
    }

    /// Drops what was being made when an error came. No string spans a mark.
    pub(in crate::eval) fn unwind(&mut self, mark: Mark) {
        self.build.stack.truncate(mark.stack);
        self.bindings.truncate(mark.bindings);
        self.build.text.clear();
    }

    /// Keeps a message, unless it only repeats or follows from another. Fails if evaluation must end.
    pub(in crate::eval) fn report(&mut self, fault: Fault) -> Outcome<()> {
        self.report_unless(fault, Same::Statement)
    }

    #[cold]
    pub(in crate::eval) fn report_unless(&mut self, mut fault: Fault, same: Same) -> Outcome<()> {
        if fault.severity() != Severity::Error {
            let bytes = BYTES_PER_REPORT + fault.message().len();
            self.reports.add_remark(fault);
            self.build.hold(bytes);
            return self.build.spend(bytes);
        }
        if fault.cause() == Cause::Fatal {
            return Err(fault);
        }
        self.damage.count += 1;
        // Finding a frame goes through all classes.
        let classes = self.build.store.classes.len();
        (self.build).spend(16 + fault.frame_count() * (32 + classes / 8))?;
        if !self.reports.admits(&fault, same) {
            return Ok(());
        }
        if let Cause::UnknownDef(name) = fault.cause() {
            fault = self.explain().with_nearest_def(fault, name);
        }
        self.reports.add_error(fault)
    }

    /// Returns the trust before.
    pub(in crate::eval) fn set_trust(&mut self, trust: Trust) -> Trust {
        std::mem::replace(&mut self.reports.trust, trust)
    }

    /// Fails silently if an earlier error may be why no def has this name.
    #[inline]
    pub(in crate::eval) fn require_not_lost(&mut self, name: Symbol) -> Outcome<()> {
        if self.damage.count == 0 {
            return Ok(());
        }
        self.build.spend(self.damage.search_cost())?;
        if self.damage.has_lost(name, &self.build.store) {
            return Err(Fault::consequence());
        }
        Ok(())
    }

    pub(in crate::eval) fn lose_def(&mut self, name: Value) -> Outcome<()> {
        let bytes = self.damage.lose(name, &self.build.store);
        self.build.hold(bytes);
        self.build.spend(bytes)
    }

    pub(in crate::eval) fn degrade(&mut self, id: RecordId, soundness: Soundness) {
        let own = &mut self.build.store.records[id].soundness;
        *own = soundness.max(*own);
    }

    /// Does nothing if there is no such field.
    pub(in crate::eval) fn break_field(&mut self, id: RecordId, name: Symbol) -> Outcome<()> {
        (self.build.store.field_index(id, name)).map_or(Ok(()), |index| self.break_at(id, index))
    }

    pub(super) fn break_at(&mut self, id: RecordId, index: usize) -> Outcome<()> {
        let field = self.build.store.fields(id)[index];
        let broken = self.build.broken(field.ty);
        let value = self.build.coerce(broken, field.ty, field.position)?;
        self.build
            .store
            .set_field(id, index, value.unwrap_or(broken));
        Ok(())
    }

    /// Takes in a failure of one part of a record, so that `pass` can go on with the others.
    /// An instance fails as a whole, in the record that asked for it.
    #[cold]
    pub(super) fn absorb(&mut self, fault: Fault, pass: &Pass<'_>, mark: Mark) -> Outcome<()> {
        if self.instance_depth > 0 || fault.cause() == Cause::Fatal {
            return Err(fault);
        }
        self.unwind(mark);
        let bindings = self.bindings.get_mut(pass.restart()..).unwrap_or_default();
        let count = bindings.len();
        (bindings
            .iter_mut()
            .filter(|binding| binding.progress == Progress::Running))
        .for_each(|binding| binding.progress = Progress::Waiting);
        // The later failures of a pass mostly have the cause of the first.
        if (self.failure.as_ref()).is_none_or(|first| first.cause() == Cause::Consequence) {
            self.failure = Some(fault);
        }
        self.build.spend(16 + count / 4)
    }

    /// Ends a pass over a record: with the failure that it went on after, if any.
    #[inline]
    pub(super) fn conclude(&mut self, id: RecordId) -> Outcome<()> {
        match self.failure.take_if(|_| self.instance_depth == 0) {
            Some(fault) => Err(self.unless_unsound(fault, id)),
            None => Ok(()),
        }
    }

    /// What fails in a record that lacks some of its text may fail for that lack.
    #[cold]
    pub(in crate::eval) fn unless_unsound(&self, fault: Fault, id: RecordId) -> Fault {
        match self.build.store.records[id].soundness {
            Soundness::Sound => fault,
            _ => fault.into_consequence(),
        }
    }
}
