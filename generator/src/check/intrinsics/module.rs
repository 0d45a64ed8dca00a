//! Checks every call to an intrinsic in a module, and every declaration of one.

use std::ops::Range;
use std::sync::Arc;

use bumpalo::Bump;
use rustc_hash::{FxHashMap, FxHashSet};
use tdgen_runtime::format1::targets::TargetId;

use super::call::Call;
use super::keywords::INSTRUCTIONS;
use super::outline::{Kind, Outline};
use super::parser::{Parsed, Parser};
use super::upgrades::Upgrades;
use super::verdict::{self, Verdict};
use super::{encoding, function_targets, suggestion};
use crate::check::one_line;
use crate::diagnostic::{Diagnostic, Location, Severity};
use crate::model::Model;
use crate::model::intrinsics::Intrinsics;
use crate::source::SourceFile;

/// A guess takes a look at every name of the spec.
const MOST_GUESSES: usize = 200;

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
        upgrades: model.intrinsics.is_llvms.then(|| Upgrades::new(&arena)),
        file,
        findings: Vec::new(),
        not_covered: Vec::new(),
        declarations: FxHashMap::default(),
        hints: FxHashMap::default(),
    };
    for (at, message) in &outline.faults {
        checker.report(Severity::Error, *at..*at, message.clone());
    }
    let targets = function_targets::read(&model.targets, &outline);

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
            checker.call(&call, target.or_else(|| targets[site.function?]));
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
    /// Only for a spec that is LLVM's own.
    upgrades: Option<Upgrades<'a>>,
    file: &'c Arc<SourceFile>,
    /// Each with its offset.
    findings: Vec<(usize, Diagnostic)>,
    not_covered: Vec<Location>,
    declarations: FxHashMap<&'a str, &'c Call<'a>>,
    hints: FxHashMap<&'a str, String>,
}

impl<'a> ModuleChecker<'_, 'a> {
    fn call(&mut self, call: &Call<'a>, target: Option<TargetId>) {
        let (intrinsics, name) = (self.intrinsics, call.span(None));
        if !intrinsics.covers(call.callee) {
            return self.not_covered.push(self.location(name));
        }
        let declaration = self.declarations.get(call.callee).copied();
        match verdict::of(intrinsics, call, target) {
            Verdict::Valid(_, bare) => {
                // An old name may read as a new one with a wrong suffix.
                if let Some(old) =
                    verdict::retired(intrinsics, call).filter(|old| old.name() != bare)
                {
                    self.report(Severity::Warning, name.clone(), verdict::retirement(old));
                }
                if let Some(declaration) =
                    declaration.filter(|declared| !declared.has_type_of(call))
                {
                    let message =
                        format!("{bare}: the types of the call are not those of its declaration");
                    let error = Diagnostic::new(
                        Severity::Error,
                        Some(self.location(name.clone())),
                        message,
                    );
                    let declared = self.location(declaration.span(None));
                    self.findings
                        .push((name.start, error.with_related(declared, "declared here")));
                }
            }
            Verdict::Retired(message) => self.report(Severity::Warning, name, message),
            Verdict::Unknown
            | Verdict::Invalid {
                is_in_signature: true,
                ..
            } if self.is_upgraded(call) => {
                self.not_covered.push(self.location(name));
            }
            // LLVM upgrades many a name that it does not list, and takes any other for a function.
            Verdict::Unknown if intrinsics.is_llvms && declaration.is_some() => {
                self.unknown(Severity::Warning, call);
            }
            Verdict::Unknown => self.unknown(Severity::Error, call),
            Verdict::Invalid {
                message, position, ..
            } => {
                self.report(Severity::Error, call.span(position), message);
            }
        }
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
            _ if self.is_upgraded(declaration) => {}
            Verdict::Unknown if !is_called => self.unknown(Severity::Warning, declaration),
            Verdict::Invalid {
                message,
                position,
                is_in_signature: true,
            } => {
                let severity = if is_called {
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
        (self.upgrades.as_ref()).is_some_and(|upgrades| upgrades.has(call))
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
        let location = Some(self.location(span.clone()));
        self.findings.push((
            span.start,
            Diagnostic::new(severity, location, one_line(message)),
        ));
    }

    fn location(&self, span: Range<usize>) -> Location {
        Location::new(self.file.clone(), span)
    }
}
