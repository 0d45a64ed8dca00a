//! Comparisons that lack their outside files. They neither pass nor fail.

use std::fmt;
use std::sync::Mutex;

use anyhow::{Error, Result};

static LEFT_OUT: Mutex<Vec<String>> = Mutex::new(Vec::new());

#[derive(Debug)]
struct NotRun(String);

impl fmt::Display for NotRun {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "not run, since {}", self.0)
    }
}

impl std::error::Error for NotRun {}

/// Ends a comparison, for a `reason` such as "it needs --flag". A suite that was asked for by name fails.
pub(crate) fn not_run(reason: impl Into<String>) -> Error {
    NotRun(reason.into()).into()
}

/// Lets a suite go on after its part `name` was [`not_run`].
pub(crate) fn optional(name: &str, outcome: Result<()>) -> Result<()> {
    outcome.or_else(|error| {
        println!("{name}: {}", error.downcast::<NotRun>()?);
        LEFT_OUT.lock().expect("no holder panics").push(name.into());
        Ok(())
    })
}

pub(crate) fn summarize() {
    let left_out = LEFT_OUT.lock().expect("no holder panics");
    if !left_out.is_empty() {
        println!("not run: {}", left_out.join("; "));
    }
}
