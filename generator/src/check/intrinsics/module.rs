//! Checks every call to an intrinsic in a module, and every declaration of one.

use std::cell::OnceCell;
use std::ops::Range;
use std::sync::Arc;

use bumpalo::Bump;
use rustc_hash::{FxHashMap, FxHashSet};
use tdgen_runtime::format1::targets::TargetId;

use super::call::Call;
use super::function_targets::{FunctionTargets, NamedTarget};
use super::keywords::INSTRUCTIONS;
use super::outline::{Kind, Outline};
use super::parser::{Parsed, Parser};
use super::upgrades::Upgrades;
use super::verdict::{self, Fault, Verdict};
use super::{encoding, suggestion};
use crate::check::one_line;
use crate::diagnostic::{Diagnostic, Location, Severity};
use crate::model::Model;
use crate::model::intrinsics::Intrinsics;
use crate::text::SourceFile;

/// A guess takes a look at every name of the spec.
const MOST_GUESSES: usize = 200;

/// The most characters of a target that a note repeats.
const LONGEST_TARGET: usize = 400;

/// What was found in one module.
#[derive(Default)]
pub(crate) struct Report {
    /// In the order of the text.
    pub(crate) findings: Vec<Diagnostic>,
    /// The number of calls to intrinsics.
    pub(crate) calls: usize,
    /// The calls of which the spec says nothing.
    pub(crate) not_covered: Vec<Location>,
}

impl Report {
    pub(crate) fn count(&self, severity: Severity) -> usize {
        let findings = self.findings.iter();
        findings
            .filter(|finding| finding.severity() == severity)
            .count()
    }
}

/// Without a `target`, each function has its own.
pub(crate) fn check(model: &Model, file: &Arc<SourceFile>, target: Option<TargetId>) -> Report {
    if let Some(why) = encoding::refusal(&file.text) {
        let start = Location::new(file.clone(), 0..0);
        return Report {
            findings: vec![Diagnostic::new(Severity::Error, Some(start), why)],
            ..Report::default()
        };
    }
    let text: &str = &encoding::text(&file.text);
    let arena = Bump::new();
    let mut parser = Parser::new(text, &arena);
    let outline = Outline::skim(&mut parser);
    let mut checker = ModuleChecker {
        intrinsics: &model.intrinsics,
        arena: &arena,
        upgrades: OnceCell::new(),
        file,
        findings: Vec::new(),
        not_covered: Vec::new(),
        declarations: FxHashMap::default(),
        hints: FxHashMap::default(),
    };
    for (at, message) in &outline.faults {
        checker.report(Severity::Error, *at..*at, message.clone());
    }
    let targets = FunctionTargets::read(&model.targets, &outline);

    // No statement reads into the next, so that broken ones cannot take quadratic time.
    let ends = outline.sites.iter().skip(1).map(|next| next.start);
    let sites = outline.sites.iter().zip(ends.chain([text.len()]));
    let mut declarations = Vec::new();
    for (site, end) in sites
        .clone()
        .filter(|(site, _)| site.kind == Kind::Declaration)
    {
        parser.read(site.start..end);
        let parsed = parser.declaration();
        declarations.extend(checker.or_report(parsed, &parser));
    }
    checker.declarations = declarations
        .iter()
        .map(|each| (each.callee, each))
        .collect();

    let (mut called, mut calls) = (FxHashSet::default(), 0);
    for (site, end) in sites {
        parser.read(site.start..end);
        parser.function = site.function;
        let parsed = match site.kind {
            Kind::Declaration => continue,
            Kind::Call => call_statement(&mut parser),
            Kind::Definition => Err("a function named `llvm.*` cannot have a body".to_owned()),
            Kind::Stray => Err("expected `call` or `declare` before this name".to_owned()),
        };
        calls += usize::from(site.kind == Kind::Call);
        if let Some(call) = checker.or_report(parsed, &parser) {
            called.insert(call.callee);
            let own = site.function.and_then(|function| targets.of(function));
            checker.call(&call, target, own.filter(|_| target.is_none()));
        }
    }
    for declaration in &declarations {
        checker.declaration(declaration, called.contains(declaration.callee));
    }

    checker.findings.sort_by_key(|&(start, _)| start);
    Report {
        findings: checker
            .findings
            .into_iter()
            .map(|(_, finding)| finding)
            .collect(),
        calls,
        not_covered: checker.not_covered,
    }
}

fn call_statement<'a>(parser: &mut Parser<'a>) -> Parsed<Call<'a>> {
    let call = parser.call()?;
    let word = parser.peek_word();
    if word.is_empty()
        || parser.starts_line()
        || parser.is_at_label()
        || INSTRUCTIONS.contains(word)
    {
        Ok(call)
    } else {
        parser.expected("the end of the call")
    }
}

struct ModuleChecker<'c, 'a> {
    intrinsics: &'c Intrinsics<'a>,
    arena: &'a Bump,
    /// Few modules need them.
    upgrades: OnceCell<Upgrades<'a>>,
    file: &'c Arc<SourceFile>,
    /// Each with its offset.
    findings: Vec<(usize, Diagnostic)>,
    not_covered: Vec<Location>,
    declarations: FxHashMap<&'a str, &'c Call<'a>>,
    hints: FxHashMap<&'a str, String>,
}

impl<'a> ModuleChecker<'_, 'a> {
    /// At most one of the targets is there: that of the command, or that of the calling function.
    fn call(&mut self, call: &Call<'a>, given: Option<TargetId>, own: Option<&NamedTarget>) {
        let (intrinsics, name) = (self.intrinsics, call.span(None));
        if !intrinsics.covers(call.callee) {
            return self.not_covered.push(self.location(name));
        }
        let declaration = self.declarations.get(call.callee).copied();
        let other_declaration = declaration.filter(|declared| !declared.has_type_of(call));
        // LLVM upgrades a call only together with its declaration, unless it becomes a debug record.
        let is_debug_record = call.callee.starts_with("llvm.dbg.");
        let is_upgraded =
            || (is_debug_record || other_declaration.is_none()) && self.is_upgraded(call);
        match verdict::of(intrinsics, call, given.or(own.map(|own| own.id))) {
            Verdict::Valid(_, bare) => {
                // An old name may read as a new one with a wrong suffix.
                let old = verdict::retired(intrinsics, call).filter(|old| old.name() != bare);
                if let Some(old) = old {
                    self.report(Severity::Warning, name, verdict::retirement(old));
                }
                self.refuse_mismatch(call, other_declaration);
            }
            Verdict::Retired(message) => {
                self.report(Severity::Warning, name, message);
                // LLVM rewrites a call to a name that is gone, whatever its declaration says.
                if intrinsics.find(call.callee).is_some() {
                    self.refuse_mismatch(call, other_declaration);
                }
            }
            Verdict::Unknown
            | Verdict::Invalid {
                fault: Fault::Signature,
                ..
            } if is_upgraded() => {
                self.not_covered.push(self.location(name));
            }
            // LLVM upgrades many a name that it does not list, and takes any other for a function.
            Verdict::Unknown if intrinsics.is_llvms && declaration.is_some() => {
                self.unknown(Severity::Warning, call);
            }
            Verdict::Unknown => self.unknown(Severity::Error, call),
            Verdict::Invalid {
                message,
                position,
                fault,
            } => {
                let span = call.span(position);
                let error = self.finding(Severity::Error, span.clone(), message);
                let error = match own.filter(|_| fault == Fault::Target) {
                    Some(own) => error.with_note(format!(
                        "the function's target is `{:.LONGEST_TARGET$}`",
                        own.names
                    )),
                    None => error,
                };
                self.findings.push((span.start, error));
            }
        }
    }

    fn refuse_mismatch(&mut self, call: &Call, other_declaration: Option<&Call>) {
        let Some(declaration) = other_declaration else {
            return;
        };
        let message = "the types of the call are not those of its declaration".to_owned();
        let error = self.finding(Severity::Error, call.span(None), message);
        let error = error.with_related(self.location(declaration.span(None)), "declared here");
        self.findings.push((call.span(None).start, error));
    }

    /// LLVM only verifies a declaration at its calls, which also report a name that is unknown or retired.
    fn declaration(&mut self, declaration: &Call<'a>, is_called: bool) {
        if !self.intrinsics.covers(declaration.callee) {
            return;
        }
        match verdict::of(self.intrinsics, declaration, None) {
            Verdict::Retired(message) if !is_called => {
                self.report(Severity::Warning, declaration.span(None), message);
            }
            Verdict::Valid(..) => {}
            _ if self.is_upgraded(declaration) => {}
            Verdict::Unknown if !is_called => self.unknown(Severity::Warning, declaration),
            Verdict::Invalid {
                message,
                position,
                fault: Fault::Signature,
            } => {
                let severity = if is_called && self.intrinsics.find(declaration.callee).is_some() {
                    Severity::Error
                } else {
                    Severity::Warning
                };
                self.report(severity, declaration.span(position), message);
            }
            _ => {}
        }
    }

    fn is_upgraded(&self, call: &Call<'a>) -> bool {
        let read = || Upgrades::new(self.arena);
        self.intrinsics.is_llvms && self.upgrades.get_or_init(read).has(call)
    }

    fn unknown(&mut self, severity: Severity, call: &Call<'a>) {
        let name = call.callee;
        if self.hints.len() < MOST_GUESSES {
            let guess = || suggestion::hint(self.intrinsics.table.names, name);
            self.hints.entry(name).or_insert_with(guess);
        }
        let hint = self.hints.get(name).map_or("", String::as_str);
        let message = if self.intrinsics.is_llvms && severity == Severity::Warning {
            format!("unknown intrinsic `{name}`, unless it is an old name that LLVM upgrades{hint}")
        } else {
            format!("unknown intrinsic `{name}`{hint}")
        };
        self.report(severity, call.span(None), message);
    }

    /// Reports a fault of syntax where `parser` stands.
    fn or_report<T>(&mut self, parsed: Parsed<T>, parser: &Parser) -> Option<T> {
        let place = parser.offset()..parser.offset();
        parsed
            .map_err(|message| self.report(Severity::Error, place, message))
            .ok()
    }

    fn report(&mut self, severity: Severity, span: Range<usize>, message: String) {
        self.findings
            .push((span.start, self.finding(severity, span, message)));
    }

    fn finding(&self, severity: Severity, span: Range<usize>, message: String) -> Diagnostic {
        Diagnostic::new(severity, Some(self.location(span)), one_line(message))
    }

    fn location(&self, span: Range<usize>) -> Location {
        Location::new(self.file.clone(), span)
    }
}
