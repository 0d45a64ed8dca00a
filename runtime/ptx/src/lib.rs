//! Checks PTX modules as ptxas does, with no CUDA toolkit, GPU or spec at run time.
//!
//! This crate knows PTX's syntax and directives. Every fact about an instruction comes from
//! [`tdgen_nvptx`].
//!
//! ```
//! let module = "\
//! .version 8.0
//! .target sm_75
//! .address_size 64
//! .entry total() {
//!   .reg .b32 %r<2>;
//!   redux.sync.add.s32 %r0, %r1, 0xffffffff;
//! }";
//! let report = tdgen_ptx::check(module);
//! assert!(!report.is_legal());
//! assert_eq!(report.findings[0].location.line, 6);
//!
//! assert_eq!(tdgen_ptx::lowest_target(module)?.to_string(), "sm_80,ptx70");
//! # Ok::<(), tdgen_ptx::Report>(())
//! ```

#![forbid(unsafe_code)]

mod check;
mod fault;
mod feature;
mod finding;
mod fragment;
mod limits;
mod lines;
mod lowest;
mod render;
mod source;
mod syntax;

pub use finding::{Finding, Location, Related, Report, Severity, SourceLine};
pub use fragment::Placeholder;
pub use limits::MAX_MODULE_BYTES;
pub use lowest::LowestTarget;
pub use tdgen_nvptx::operands::RegisterType;
pub use tdgen_nvptx::targets::{Processor, Target, Version};

use check::{Checker, Goal};
use lowest::Demands;
use source::Source;

/// Checks a module for the target that it declares.
pub fn check(module: impl AsRef<[u8]>) -> Report {
    check_for(module, Target::ANY)
}

/// Checks a module as if its `.target` and `.version` were the parts that `target` has.
pub fn check_for(module: impl AsRef<[u8]>, target: Target) -> Report {
    Checker::module(module.as_ref(), target, Goal::Check).report()
}

/// Checks statements without a module around them, such as a template of inline assembly.
///
/// Each placeholder is given as the template spells it: `%0` in CUDA, `$0` or `${0:r}` in LLVM IR,
/// `{0}` or `{name}` in Rust. A statement that uses any other name from outside is not covered.
///
/// ```
/// use tdgen_ptx::{Placeholder, RegisterType, Target, check_fragment};
///
/// let placeholders = [
///     ("%0", Placeholder::Register(RegisterType::F32)),
///     ("%1", Placeholder::Register(RegisterType::B64)),
///     ("%2", Placeholder::Integer(16)),
/// ];
/// let is_legal = |template| check_fragment(template, &placeholders, Target::ANY).is_legal();
/// assert!(is_legal("ld.global.f32 %0, [%1+%2];"));
/// assert!(!is_legal("ld.global.f64 %0, [%1+%2];"));
/// ```
pub fn check_fragment(
    template: &str,
    placeholders: &[(&str, Placeholder)],
    target: Target,
) -> Report {
    let text = fragment::as_ptx(template, placeholders);
    let named = |&(spelling, value)| (fragment::as_name(spelling), value);
    let placeholders: Vec<_> = placeholders.iter().map(named).collect();
    Checker::fragment(&text, &placeholders, target).report()
}

/// The first target for which a module is legal, whatever it declares.
///
/// # Errors
///
/// If the module is legal for no target, or has a statement that is not covered.
pub fn lowest_target(module: impl AsRef<[u8]>) -> Result<LowestTarget, Report> {
    let goal = Goal::Lowest(Box::new(Demands::new()));
    Checker::module(module.as_ref(), Target::ANY, goal).lowest_target()
}

/// What [`legalize`] makes of a module.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Legalized {
    /// The legal module.
    pub module: Vec<u8>,
    /// It has a warning for each hint that was dropped, at its place in the original.
    pub report: Report,
}

/// Drops the hints that make a module illegal, with their operands. Every other byte stays.
///
/// # Errors
///
/// If dropping hints is not enough.
pub fn legalize(module: impl AsRef<[u8]>) -> Result<Legalized, Report> {
    legalize_for(module, Target::ANY)
}

/// Like [`legalize`], for a target as [`check_for`] takes it. The module's header is not changed.
///
/// # Errors
///
/// If dropping hints is not enough.
pub fn legalize_for(module: impl AsRef<[u8]>, target: Target) -> Result<Legalized, Report> {
    let module = module.as_ref();
    let mut checker = Checker::module(module, target, Goal::Legalize(Vec::new()));
    let (cuts, report) = (checker.take_cuts(), checker.report());
    if !report.is_legal() {
        return Err(report);
    }
    let module = Source(module).without(cuts);
    Ok(Legalized { module, report })
}
