//! Gathers the verdicts, and knows the target that they are for.

use tdgen_nvptx::targets::Target;

use super::Goal;
use crate::fault::{Fault, Origin};
use crate::feature::Feature;
use crate::finding::Severity;
use crate::source::Span;

/// Help takes a search, and nobody reads that of more findings than this.
const MOST_WITH_HELP: usize = 1000;

/// What statements are held to beside the processor, where the version does not know it.
pub(super) struct Mismatch {
    /// The version alone.
    pub(super) version: Target,
    /// It with the last plain processor that it knows. What is legal there has not been retired yet.
    pub(super) nearest: Option<Target>,
}

pub(super) struct Ledger {
    pub(super) goal: Goal,
    /// One that has been withdrawn leaves a gap, so that the others keep their indices.
    pub(super) faults: Vec<Option<Fault>>,
    pub(super) not_covered: Vec<Span>,
    pub(super) instructions: usize,
    pub(super) target: Target,
    /// If the version does not know the processor, `target` has only the processor.
    pub(super) mismatch: Option<Mismatch>,
    /// The module's version is later than any in the spec.
    pub(super) is_newer_than_spec: bool,
    /// What the last `.loc` of the function says.
    pub(super) origin: Option<Origin>,
    pub(super) has_stopped: bool,
}

impl Ledger {
    pub(super) fn new(goal: Goal) -> Self {
        Self {
            goal,
            faults: Vec::new(),
            not_covered: Vec::new(),
            instructions: 0,
            target: Target::ANY,
            mismatch: None,
            is_newer_than_spec: false,
            origin: None,
            has_stopped: false,
        }
    }

    pub(super) fn count(&self) -> usize {
        self.faults.len()
    }

    /// How many findings there are, with the statements that are not covered.
    pub(super) fn remarks(&self) -> usize {
        self.faults.len() + self.not_covered.len()
    }

    /// Whether every statement so far is legal.
    pub(super) fn is_clean(&self) -> bool {
        let mut faults = self.faults.iter().flatten();
        self.not_covered.is_empty() && faults.all(|fault| fault.severity != Severity::Error)
    }

    pub(super) fn wants_help(&self) -> bool {
        self.count() < MOST_WITH_HELP
    }

    #[cold]
    pub(super) fn add(&mut self, mut fault: Fault) {
        if fault.is_unknown_word && self.is_newer_than_spec {
            return self.not_covered.push(fault.span);
        }
        fault.origin = fault.origin.or(self.origin);
        self.faults.push(Some(fault));
    }

    pub(super) fn error(&mut self, span: Span, message: impl Into<String>) {
        self.add(Fault::error(span, message));
    }

    /// Reports why the rest of the module is not read.
    pub(super) fn stop(&mut self, span: Span, message: &str) {
        self.error(span, message);
        self.has_stopped = true;
    }

    pub(super) fn require(&mut self, feature: Feature, span: Span) {
        if let Goal::Lowest(demands) = &mut self.goal {
            demands.add_feature(feature, span, self.origin);
        } else if !(feature.is_on(self.target)
            && self
                .mismatch
                .as_ref()
                .is_none_or(|mismatch| feature.is_on(mismatch.version)))
        {
            self.error(span, feature.to_string());
        }
    }
}
