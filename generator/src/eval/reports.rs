//! The errors, warnings and notes of a run.

use super::Outcome;
use super::build::Builder;
use crate::diagnostic::{Fault, Severity};

/// After this many failed assertions, more would not help.
const MOST_ERRORS: usize = 20;
/// What a warning or a note takes, besides its message, once it is located.
const BYTES_PER_REPORT: usize = 512;

#[derive(Default)]
pub(super) struct Reports {
    faults: Vec<Fault>,
    error_count: usize,
}

impl Reports {
    /// Keeps a message that does not stop evaluation.
    pub(super) fn add(&mut self, fault: Fault, build: &mut Builder) -> Outcome<()> {
        self.error_count += usize::from(fault.severity() == Severity::Error);
        if self.error_count >= MOST_ERRORS {
            return Err(fault);
        }
        let bytes = BYTES_PER_REPORT + fault.message().len();
        self.faults.push(fault);
        build.hold(bytes);
        build.spend(bytes)
    }

    pub(super) fn into_faults(self) -> Vec<Fault> {
        self.faults
    }
}
