//! Makes a def final: gives its fields to each other, checks it, and lists it.

use super::Elaborator;
use crate::diagnostic::{Fault, Severity};
use crate::eval::reports::Same;
use crate::eval::{Layer, Outcome};
use crate::store::{Record, RecordId, Value};
use crate::symbols::Symbol;
use crate::text::Span;

impl Elaborator {
    /// Finishes the draft of a `def`. It is listed in spite of errors, unless its name is at fault.
    pub(super) fn finish(&mut self, id: RecordId) -> Outcome<()> {
        let &Record {
            name, is_anonymous, ..
        } = &self.store().records[id];
        let known_name = self.store().heap.as_anonymous_name(name).unwrap_or(name);
        let renaming = match (known_name.as_symbol()).and_then(|name| self.store().def(name)) {
            Some(_) if is_anonymous => Some((name, self.build().anonymous_string())),
            Some(earlier) => {
                let fault = self.explain().defined_twice(id, earlier);
                return self.report_in(id, fault, Same::Statement);
            }
            None => None,
        };
        self.stage(id, Same::Message, |this| {
            this.resolver.resolve_fields(id, renaming)
        })?;
        if Value::any_open(&self.store().records[id].values) {
            self.stage(id, Same::Statement, |this| {
                this.resolver.require_resolved(id)
            })?;
        }
        let name = self.store().records[id].name;
        let Some(name) = name.as_symbol() else {
            return self.lose(id, name);
        };
        self.stage(id, Same::Statement, |this| {
            (this.resolver.run_checks(id)?.into_iter()).try_for_each(|failure| {
                this.report_in(
                    id,
                    this.resolver.unless_unsound(failure, id),
                    Same::Statement,
                )
            })
        })?;
        self.stage(id, Same::Statement, |this| this.add_to_defsets(id))?;
        self.list_def(id, name)
    }

    #[inline]
    fn stage(
        &mut self,
        id: RecordId,
        same: Same,
        run: impl FnOnce(&mut Self) -> Outcome<()>,
    ) -> Outcome<()> {
        let mark = self.resolver.mark();
        run(self).or_else(|fault| {
            self.resolver.unwind(mark);
            self.report_in(id, fault, same)
        })
    }

    #[cold]
    fn lose(&mut self, id: RecordId, name: Value) -> Outcome<()> {
        if !self.store().is_broken(name) {
            let fault = self.explain().unresolved("the name of this def", name, id);
            self.report_in(id, self.resolver.unless_unsound(fault, id), Same::Statement)?;
        }
        self.resolver.lose_def(name)
    }

    fn list_def(&mut self, id: RecordId, name: Symbol) -> Outcome<()> {
        // LLVM drops such a def without a word (`late_duplicate`).
        if self.store().def(name).is_some() {
            let name = self.store().show_symbol(name);
            let message = format!("this def is dropped, since {name} is already defined");
            let fault = Fault::new(Span::at(self.store().records[id].position), message);
            self.report_in(id, fault.with_severity(Severity::Warning), Same::Statement)?;
        }
        self.build().store.add_def(name, id);
        Ok(())
    }
}
