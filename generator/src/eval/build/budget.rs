//! Counts work, memory and depth, and refuses a spec that passes a limit.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use super::Builder;
use crate::diagnostic::{Cause, Fault};
use crate::eval::{Options, Outcome};
use crate::limits::{self, Limit, Limits};
use crate::store::Value;

/// Memory is measured once in this many steps. Whatever allocates is charged a step a word or more.
const STEPS_BETWEEN_CHECKS: i64 = 1 << 16;
/// A value may be this many times [`Limit::Length`] when it is written out as a tree.
const WEIGHT_PER_LENGTH: u64 = 4;
/// Whatever the flag says, so that indices fit in a value.
const LONGEST: u64 = Value::CAPACITY as u64 / 8;

pub(super) struct Budget {
    limits: Limits,
    /// The steps left until the next check.
    fuel: i64,
    /// The steps taken up to the last check.
    steps: u64,
    depth: u32,
    /// The bytes that the layers above keep outside the store.
    held: usize,
    longest: usize,
    heaviest: u32,
    is_cancelled: Option<Arc<AtomicBool>>,
}

impl Budget {
    pub(super) fn new(options: &Options) -> Self {
        let limits = options.limits;
        let longest = limits.get(Limit::Length).min(LONGEST);
        Self {
            limits,
            fuel: STEPS_BETWEEN_CHECKS,
            steps: 0,
            depth: 0,
            held: 0,
            longest: longest as usize,
            heaviest: (longest * WEIGHT_PER_LENGTH) as u32,
            is_cancelled: options.is_cancelled.clone(),
        }
    }

    /// Those taken up to the last check.
    pub(super) fn steps(&self) -> u64 {
        self.steps
    }
}

impl Builder {
    /// The most elements, bits or bytes that a value may have.
    pub(in crate::eval) fn longest(&self) -> usize {
        self.budget.longest
    }

    /// Counts a step that the next [`Builder::spend`] will check.
    #[inline]
    pub(in crate::eval) fn take_step(&mut self) {
        self.budget.fuel -= 1;
    }

    /// Counts memory that is kept outside the store.
    pub(in crate::eval) fn hold(&mut self, bytes: usize) {
        self.budget.held += bytes;
    }

    pub(in crate::eval) fn release(&mut self, bytes: usize) {
        self.budget.held -= bytes;
    }

    #[inline]
    pub(in crate::eval) fn spend(&mut self, steps: usize) -> Outcome<()> {
        self.budget.fuel -= steps as i64;
        if self.budget.fuel < 0 {
            self.check_budget()
        } else {
            Ok(())
        }
    }

    #[cold]
    fn check_budget(&mut self) -> Outcome<()> {
        let budget = &mut self.budget;
        if (budget.is_cancelled.as_ref()).is_some_and(|flag| flag.load(Ordering::Relaxed)) {
            return Err(fatal("evaluation is cancelled"));
        }
        budget.steps += (STEPS_BETWEEN_CHECKS
            - std::mem::replace(&mut budget.fuel, STEPS_BETWEEN_CHECKS))
            as u64;
        let (millions, mebibytes) = (
            budget.limits.get(Limit::Steps),
            budget.limits.get(Limit::Memory),
        );
        if budget.steps / 1_000_000 >= millions {
            return Err(Fault::over(
                Limit::Steps,
                format!("evaluation takes more than {millions} million steps"),
            ));
        }
        if ((self.store.memory() + size_of_val(&self.stack[..]) + budget.held) >> 20) as u64
            >= mebibytes
        {
            return Err(Fault::over(
                Limit::Memory,
                format!("values and records take more than {mebibytes} MiB"),
            ));
        }
        let is_crowded =
            self.store.symbols.len().max(self.store.records.len()) > Value::CAPACITY / 4;
        if is_crowded || self.store.heap.is_nearly_full() {
            return Err(fatal("there are more values than tdgen can number"));
        }
        Ok(())
    }

    /// Call this before making `length` elements, bits or bytes. `what` names them.
    #[inline]
    pub(in crate::eval) fn allow_length(&mut self, length: u64, what: &str) -> Outcome<usize> {
        if length > self.budget.longest as u64 {
            return Err(self.too_long(what));
        }
        self.spend(8 + length as usize / 4)?;
        Ok(length as usize)
    }

    #[cold]
    pub(in crate::eval) fn too_long(&self, what: &str) -> Fault {
        Fault::over(
            Limit::Length,
            format!("this makes more than {} {what}", self.budget.longest),
        )
    }

    /// Call this before making a def, or a draft of one.
    pub(in crate::eval) fn allow_record(&mut self, fields: usize) -> Outcome<()> {
        let limit = self.budget.limits.get(Limit::Defs);
        let drafts = self.store.records.len() - self.store.classes.len() - self.store.defs.len();
        if self.store.defs.len() as u64 >= limit || drafts as u64 > limit {
            return Err(Fault::over(
                Limit::Defs,
                format!("this makes more than {limit} defs"),
            ));
        }
        self.spend(16 + fields / 4)
    }

    /// Call this on each node that is made.
    #[inline]
    pub(super) fn allow_node(&mut self, node: Value, children: usize) -> Outcome<Value> {
        let heap = &self.store.heap;
        if heap.deepest > limits::VALUE_DEPTH || heap.heaviest > self.budget.heaviest {
            return Err(self.oversized());
        }
        self.spend(2 + children / 4)?;
        Ok(node)
    }

    #[cold]
    fn oversized(&self) -> Fault {
        if self.store.heap.deepest > limits::VALUE_DEPTH {
            return fatal(format!(
                "this value nests more than {} deep",
                limits::VALUE_DEPTH
            ));
        }
        Fault::over(
            Limit::Length,
            format!(
                "this value has more than {} parts in all",
                self.budget.heaviest
            ),
        )
    }

    /// Enters a level of a recursion, and returns the depth before it.
    #[inline(always)]
    pub(in crate::eval) fn descend(&mut self) -> Outcome<u32> {
        self.spend(1)?;
        let depth = self.budget.depth;
        if depth >= limits::EVALUATION_DEPTH {
            return Err(too_deep());
        }
        self.budget.depth = depth + 1;
        Ok(depth)
    }

    #[inline(always)]
    pub(in crate::eval) fn ascend_to(&mut self, depth: u32) {
        self.budget.depth = depth;
    }
}

#[cold]
fn fatal(message: impl Into<String>) -> Fault {
    Fault::unplaced(message).because(Cause::Fatal)
}

#[cold]
fn too_deep() -> Fault {
    fatal(format!(
        "evaluation nests more than {} deep",
        limits::EVALUATION_DEPTH
    ))
}
