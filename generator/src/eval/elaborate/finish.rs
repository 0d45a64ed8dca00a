//! Makes a def final: gives its fields to each other, checks it, and lists it.

use super::Elaborator;
use crate::diagnostic::{Fault, Severity};
use crate::eval::Outcome;
use crate::store::{Record, RecordId, Value};
use crate::text::Span;

impl Elaborator {
    /// Finishes the draft of a `def`.
    pub(super) fn finish(&mut self, id: RecordId) -> Outcome<()> {
        self.finish_draft(id)
            .map_err(|fault| self.explain().in_record(fault, id))
    }

    fn finish_draft(&mut self, id: RecordId) -> Outcome<()> {
        let &Record {
            name,
            position,
            is_anonymous,
            ..
        } = &self.store().records[id];
        let known_name = self.store().heap.as_anonymous_name(name).unwrap_or(name);
        let renaming = match known_name
            .as_symbol()
            .and_then(|name| self.store().def(name))
        {
            Some(_) if is_anonymous => Some((name, self.resolver.build.anonymous_string())),
            Some(earlier) => return Err(self.explain().defined_twice(id, earlier)),
            None => None,
        };
        self.resolver.resolve_fields(id, renaming)?;
        if Value::any_open(&self.store().records[id].values) {
            self.resolver.require_resolved(id)?;
        }
        let name = self.store().records[id].name;
        let Some(name) = name.as_symbol() else {
            return Err(self.explain().unresolved("the name of this def", name, id));
        };
        for failure in self.resolver.run_checks(id)? {
            self.resolver
                .report(self.explain().in_record(failure, id))?;
        }
        self.add_to_defsets(id)?;
        // LLVM drops such a def without a word (`late_duplicate`).
        if self.store().def(name).is_some() {
            let message = format!(
                "this def is dropped, since {} is already defined",
                self.store().show_symbol(name)
            );
            let fault = Fault::new(Span::at(position), message).with_severity(Severity::Warning);
            self.resolver.report(self.explain().in_record(fault, id))?;
        }
        self.resolver.build.store.add_def(name, id);
        Ok(())
    }
}
