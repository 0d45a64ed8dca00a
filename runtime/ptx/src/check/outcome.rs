//! Turns what a run has gathered into its result.

use std::mem;
use std::sync::Arc;

use foldhash::HashMap;

use super::{Checker, Goal};
use crate::fault::Fault;
use crate::finding::{Finding, Related, Report, SourceLine};
use crate::lines::Lines;
use crate::lowest::LowestTarget;
use crate::source::Span;
use crate::syntax::Position;

impl Checker<'_> {
    pub(crate) fn report(mut self) -> Report {
        let mut faults: Vec<_> = self.ledger.faults.drain(..).flatten().collect();
        faults.sort_by_key(|fault| fault.span.start);
        let mut not_covered = mem::take(&mut self.ledger.not_covered);
        not_covered.sort_by_key(|span| span.start);
        not_covered.dedup();
        let lines = Lines::new(self.source, not_covered.iter().copied());
        Report {
            findings: self.locate(faults),
            instructions: self.ledger.instructions,
            not_covered: not_covered.iter().map(|&span| lines.locate(span)).collect(),
        }
    }

    /// What `legalize` cuts out of the module.
    pub(crate) fn take_cuts(&mut self) -> Vec<Span> {
        match &mut self.ledger.goal {
            Goal::Legalize(cuts) => mem::take(cuts),
            _ => Vec::new(),
        }
    }

    pub(crate) fn lowest_target(mut self) -> Result<LowestTarget, Report> {
        if let Some(&span) = self.ledger.not_covered.iter().min_by_key(|span| span.start) {
            let what = self.quote(span);
            let message =
                format!("what `{what}` needs is not known, since the spec does not cover it");
            self.ledger.error(span, message);
        }

        if let Goal::Lowest(demands) = &self.ledger.goal
            && self.ledger.is_clean()
        {
            match demands.answer(self.source) {
                Ok((processor, version, notes)) => {
                    let [processor_bound, version_bound] =
                        notes.map(|note| self.locate(note.into_iter().collect()).pop());
                    return Ok(LowestTarget {
                        processor,
                        version,
                        processor_bound,
                        version_bound,
                    });
                }
                Err(conflict) => self.ledger.add(*conflict),
            }
        }
        Err(self.report())
    }

    fn locate(&self, faults: Vec<Fault>) -> Vec<Finding> {
        let related = faults
            .iter()
            .flat_map(|fault| &fault.related)
            .map(|&(span, _)| span);
        let lines = Lines::new(
            self.source,
            faults.iter().map(|fault| fault.span).chain(related),
        );
        let mut file_names: HashMap<u32, Option<Arc<str>>> = HashMap::default();
        let mut source_line = |position: Option<Position>| {
            // Line 0 stands for code that the compiler made up.
            let Position { file, line, column } = position.filter(|position| position.line > 0)?;
            let name = file_names
                .entry(file)
                .or_insert_with(|| self.file_name(file));
            Some(SourceLine {
                file: name.clone()?,
                line,
                column,
            })
        };
        let findings = faults.into_iter().map(|fault| {
            let own = source_line(fault.origin.map(|origin| origin.position));
            let mut call = source_line(fault.origin.and_then(|origin| origin.call));
            let related = fault.related.iter().map(|&(span, message)| Related {
                location: lines.locate(span),
                message: message.to_owned(),
            });
            Finding {
                severity: fault.severity,
                message: fault.message,
                location: lines.locate(fault.span),
                help: fault.help,
                related: related.collect(),
                source_line: own.or_else(|| call.take()),
                inlined_at: call,
            }
        });
        findings.collect()
    }
}
