//! Counts the model's and the emitter's work against the limits that evaluation has left.
//!
//! A spec can share one list among many defs, so its size bounds neither stage. Every loop whose
//! length is such a product spends before it runs. A step stands for about 10 ns.

use std::cell::{Cell, OnceCell};
use std::sync::atomic::{AtomicBool, Ordering};

use bumpalo::Bump;

use crate::diagnostic::{Diagnostic, Fault};
use crate::limits::{Limit, Limits};
use crate::records::{Record, Records};

/// Text is copied into a list, a module and the output.
const COPIES_OF_TEXT: usize = 3;
const BYTES_PER_REPORT: usize = 1000;
const ENUM_BYTES: usize = 1500;
const ENUM_STEPS: usize = 10_000;
/// What a byte takes that is printed through a syntax tree.
const SYNTAX_PER_BYTE: usize = 64;

pub(crate) struct Budget<'a> {
    limits: Limits,
    arena: &'a Bump,
    steps: Cell<u64>,
    /// Those outside the arena.
    bytes: Cell<u64>,
    excess: OnceCell<Diagnostic>,
    is_cancelled: Option<&'a AtomicBool>,
}

impl<'a> Budget<'a> {
    pub(crate) fn new(limits: Limits, records: &Records, arena: &'a Bump) -> Self {
        let (steps, bytes) = records.cost();
        Self {
            limits,
            arena,
            steps: steps.into(),
            bytes: bytes.into(),
            excess: OnceCell::new(),
            is_cancelled: None,
        }
    }

    /// Leaves no steps once the flag is set.
    pub(crate) fn until(self, is_cancelled: Option<&'a AtomicBool>) -> Self {
        Self {
            is_cancelled,
            ..self
        }
    }

    /// Counts `steps` of work on `record`. After one failure, every call fails.
    pub(crate) fn spend(&self, record: Record, steps: usize) -> Result<(), Diagnostic> {
        self.steps.update(|sum| sum.saturating_add(steps as u64));
        if (self.is_cancelled).is_some_and(|flag| flag.load(Ordering::Relaxed)) {
            self.steps.set(u64::MAX);
        }
        let (millions, mebibytes) = (
            self.limits.get(Limit::Steps),
            self.limits.get(Limit::Memory),
        );
        let (limit, amount) = if self.steps.get() / 1_000_000 >= millions {
            (Limit::Steps, format!("{millions} million steps"))
        } else if (self.bytes.get() + self.arena.allocated_bytes() as u64) >> 20 >= mebibytes {
            (Limit::Memory, format!("{mebibytes} MiB"))
        } else {
            return Ok(());
        };
        let message = format!("the spec takes more than {amount} to check and generate");
        let error = || record.locate(Fault::over(limit, message));
        Err(self.excess.get_or_init(error).clone())
    }

    /// Counts `bytes` that are filled and kept outside the arena.
    pub(crate) fn keep(&self, record: Record, bytes: usize) -> Result<(), Diagnostic> {
        self.bytes.update(|sum| sum.saturating_add(bytes as u64));
        self.spend(record, bytes / 4)
    }

    /// Counts `bytes` of output.
    pub(crate) fn keep_text(&self, record: Record, bytes: usize) -> Result<(), Diagnostic> {
        self.keep(record, bytes.saturating_mul(COPIES_OF_TEXT))
    }

    /// Counts `bytes` of output that are built as tokens.
    pub(crate) fn keep_syntax(&self, record: Record, bytes: usize) -> Result<(), Diagnostic> {
        self.keep(record, bytes.saturating_mul(SYNTAX_PER_BYTE))
    }

    /// Counts a generated enum without its variants, but with `bytes` of rustdoc.
    pub(crate) fn keep_enum(&self, record: Record, bytes: usize) -> Result<(), Diagnostic> {
        self.keep_text(record, ENUM_BYTES + bytes)?;
        self.spend(record, ENUM_STEPS)
    }

    /// Counts the diagnostics of `record`.
    pub(crate) fn keep_reports(&self, record: Record, count: usize) -> Result<(), Diagnostic> {
        self.keep(record, count.saturating_mul(BYTES_PER_REPORT))
    }

    /// The output that `write` gives for `record`, or none once the budget is spent.
    pub(crate) fn text(&self, record: Record, write: impl FnOnce() -> String) -> String {
        let text = if self.is_spent() {
            String::new()
        } else {
            write()
        };
        // `check` has the error.
        _ = self.keep_text(record, text.len());
        text
    }

    pub(crate) fn is_spent(&self) -> bool {
        self.excess.get().is_some()
    }

    /// Fails if the budget is spent. What was made is then incomplete, and so are the reports on it.
    pub(crate) fn check(&self) -> Result<(), Diagnostic> {
        self.excess.get().cloned().map_or(Ok(()), Err)
    }
}
