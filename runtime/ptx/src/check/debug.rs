//! `.file`, `.loc` and `.section`.

use std::sync::Arc;

use foldhash::HashMap;

use super::Checker;
use crate::fault::{Fault, Origin};
use crate::source::{Span, quote};
use crate::syntax::{Count, Inlining, Position};

/// Every finding may print a file's name, so its length needs a bound.
const LONGEST_FILE_NAME: usize = 1024;

#[derive(Default)]
pub(super) struct DebugInfo<'s> {
    /// The name, in its quotes, of each index.
    files: HashMap<u64, Span>,
    /// For each place that a `.loc` has named, the outermost call that it was last inlined at.
    calls: HashMap<Position, Option<Position>>,
    /// The first use of each label that names an inlined function.
    function_names: HashMap<&'s [u8], Span>,
    /// Those in sections, and the names of sections.
    labels: HashMap<&'s [u8], Span>,
    has_section: bool,
}

impl Checker<'_> {
    pub(super) fn file(&mut self, index: Count, name: Span) {
        if let Some(earlier) = self.debug.files.insert(index.value, name) {
            let fault = Fault::error(
                index.span,
                format!("there is already a file {}", index.value),
            );
            self.ledger
                .add(fault.with_related(earlier, "it is this one"));
        }
    }

    pub(super) fn file_name(&self, index: u32) -> Option<Arc<str>> {
        let quoted = self.source.bytes(*self.debug.files.get(&index.into())?);
        Some(quote(&quoted[1..quoted.len() - 1], LONGEST_FILE_NAME).into())
    }

    pub(super) fn loc(&mut self, position: Position, inlining: Option<Inlining>) {
        let call = inlining.map(
            |Inlining {
                 function_name,
                 call,
                 call_span,
             }| {
                let uses = self
                    .debug
                    .function_names
                    .entry(self.source.bytes(function_name));
                uses.or_insert(function_name);
                let Some(outer_call) = self.debug.calls.get(&call) else {
                    let message = "`inlined_at` must name the place of an earlier `.loc`";
                    self.ledger.error(call_span, message);
                    return call;
                };
                outer_call.unwrap_or(call)
            },
        );
        self.debug.calls.insert(position, call);
        self.ledger.origin = Some(Origin { position, call });
    }

    pub(super) fn section(&mut self, name: Span, labels: &[Span]) {
        self.debug.has_section = true;
        for &label in labels {
            if let Some(earlier) = self.debug.labels.insert(self.source.bytes(label), label) {
                self.report_redeclared(label, earlier);
            }
        }
        self.debug.labels.insert(self.source.bytes(name), name);
    }

    /// Checks what may be anywhere in the module.
    pub(super) fn check_debug_information(&mut self) {
        if let Some(option) = self.header.debug.filter(|_| !self.debug.has_section) {
            self.ledger
                .error(option, "`debug` needs a `.section` with debug information");
        }
        // A label may be among the statements that could not be read.
        if !self.ledger.is_clean() {
            return;
        }
        for (name, &span) in &self.debug.function_names {
            if !self.debug.labels.contains_key(name) {
                let message = format!("no `.section` defines `{}`", self.source.quote(span));
                self.ledger.error(span, message);
            }
        }
    }
}
