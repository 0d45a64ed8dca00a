//! Turns statements into classes and defs.
//!
//! Each statement is elaborated once, in source order, into values that may hold variables. Passes
//! then put values for the variables: when a class is inherited, when a loop or a multiclass is
//! expanded, and last, when a def's fields are given to each other. The order is LLVM's, since the
//! output shows it. A name in brackets in a comment is the file in `tests/language` that pins a quirk.

mod assign;
mod budget;
mod build;
mod convert;
mod elaborate;
mod expand;
mod explain;
mod finish;
mod fold;
mod inherit;
mod pass;
mod recall;
mod resolve;
pub(crate) mod store;

use budget::Budget;
use pass::{Binding, Progress};
use recall::Recall;
use rustc_hash::FxHashMap;
use store::{ShapeId, Store, Type, Value};

use crate::diagnostic::{Fault, Severity};
use crate::limits::Limits;
use crate::source::Preprocessor;
use crate::symbols::Symbol;
use crate::{stack, syntax};

/// After this many failed assertions, more would not help.
const MOST_ERRORS: usize = 20;
/// What a warning or a note takes, besides its message, once it is located.
const BYTES_PER_REPORT: usize = 512;

type Outcome<T> = Result<T, Fault>;

/// An error ends evaluation, so nothing here is tidied on the way out of one.
struct Evaluator {
    store: Store,
    budget: Budget,
    names: elaborate::Names,
    blocks: elaborate::Blocks,
    warns_of_unused_arguments: bool,

    /// The children of the nodes being made.
    stack: Vec<Value>,
    /// The nodes of the concatenations being resolved.
    links: Vec<Value>,
    /// The string being made.
    text: Vec<u8>,
    /// The variables of the passes under way.
    bindings: Vec<Binding>,
    /// The fields of the defs being finished, as other fields see them.
    field_memo: Vec<(Progress, Value)>,
    /// Counts the look-ups that might have another answer if they were repeated.
    unrepeatable_count: u64,
    anonymous_count: i64,
    instance_depth: u32,

    field_indices: Recall<(ShapeId, Symbol), u32>,
    /// The result for a variable, an element and a body.
    mapped: Recall<[Value; 3], Value>,
    /// What a value becomes in a field of a type.
    coerced: Recall<(Value, Type), Value>,

    /// Where the statement starts that is being read.
    statement_start: u32,
    /// For the position of an operator, that of the one before it that is the same node.
    earlier_spellings: FxHashMap<u32, u32>,
    reports: Vec<Fault>,
    report_bytes: usize,
    error_count: usize,
}

/// The records, and the errors, warnings and notes in order. After an error the records are partial.
pub(crate) fn evaluate(
    source: &mut Preprocessor<'_>,
    limits: Limits,
    warns_of_unused_arguments: bool,
) -> (Store, Vec<Fault>) {
    let mut store = Store::default();
    let mut evaluator = Evaluator {
        names: elaborate::Names::new(&mut store),
        store,
        budget: Budget::new(limits),
        blocks: elaborate::Blocks::default(),
        warns_of_unused_arguments,
        stack: Vec::new(),
        links: Vec::new(),
        text: Vec::new(),
        bindings: Vec::new(),
        field_memo: Vec::new(),
        unrepeatable_count: 0,
        anonymous_count: 0,
        instance_depth: 0,
        field_indices: Recall::new(),
        mapped: Recall::new(),
        coerced: Recall::new(),
        statement_start: 0,
        earlier_spellings: FxHashMap::default(),
        reports: Vec::new(),
        report_bytes: 0,
        error_count: 0,
    };
    let outcome = stack::with_headroom(|| {
        syntax::read(source, evaluator.budget.longest(), |batch| {
            evaluator.batch(batch)
        })
    });
    evaluator.reports.extend(outcome.err());
    evaluator.store.steps = evaluator.budget.steps();
    (evaluator.store, evaluator.reports)
}

impl Evaluator {
    /// Keeps a message that does not stop evaluation.
    fn report(&mut self, fault: Fault) -> Outcome<()> {
        self.error_count += usize::from(fault.severity() == Severity::Error);
        if self.error_count >= MOST_ERRORS {
            return Err(fault);
        }
        let bytes = BYTES_PER_REPORT + fault.message().len();
        self.report_bytes += bytes;
        self.reports.push(fault);
        self.spend(bytes)
    }

    fn memory(&self) -> usize {
        self.store.memory()
            + size_of_val(&self.stack[..])
            + size_of_val(&self.field_memo[..])
            + self.blocks.memory()
            + self.report_bytes
    }
}
