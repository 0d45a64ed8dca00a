//! `.version`, `.target` and `.address_size`.

use tdgen_nvptx::targets::{Processor, Target, Version};

use super::ledger::Mismatch;
use super::{Checker, Goal};
use crate::fault::Fault;
use crate::source::Span;
use crate::syntax::{Count, Statement};

/// ptxas still takes these. They are checked as the first processor of the spec.
const EARLY_PROCESSORS: [&str; 6] = ["10", "11", "12", "13", "20", "21"];

/// Those of the spec that a version before its first one knows.
const PROCESSORS_OF_EARLY_VERSIONS: [Processor; 2] = [Processor::Sm30, Processor::Sm35];

/// The last part of the header that has been read.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Stage {
    Nothing,
    Version,
    Target,
    All,
}

pub(super) struct Header {
    stage: Stage,
    /// Its parts take the place of those in the module.
    wanted: Target,
    version: Option<Version>,
    /// The module's version is earlier than any in the spec.
    is_older_than_spec: bool,
    /// Whether samplers are apart from textures, if the module says.
    independent_samplers: Option<bool>,
    /// The option `debug`.
    pub(super) debug: Option<Span>,
    pub(super) has_short_addresses: bool,
}

impl Header {
    pub(super) fn new(wanted: Target) -> Self {
        Self {
            stage: Stage::Nothing,
            wanted,
            version: None,
            is_older_than_spec: false,
            independent_samplers: None,
            debug: None,
            has_short_addresses: false,
        }
    }

    pub(super) fn has_independent_samplers(&self) -> bool {
        self.independent_samplers == Some(true)
    }
}

impl Checker<'_> {
    /// Checks that a statement that starts at `start` keeps the order of the header.
    #[inline]
    pub(super) fn place_in_header(&mut self, statement: &Statement, start: Span) {
        let stage = self.header.stage;
        let (follows, reached) = match statement {
            Statement::Version(_) => (Stage::Nothing, Stage::Version),
            Statement::Target(_) if self.scopes.depth() > 0 => return,
            Statement::Target(_) => (stage.clamp(Stage::Version, Stage::Target), Stage::Target),
            Statement::AddressSize(_) => (Stage::Target, Stage::All),
            _ if stage == Stage::All => return,
            Statement::Broken { .. } => {
                self.header.stage = match self.source.bytes(start) {
                    b".version" => stage.max(Stage::Version),
                    b".target" => Stage::Target,
                    _ => stage,
                };
                return;
            }
            _ => return self.end_header(start),
        };
        if stage > follows {
            let message = "a module has one header: `.version`, `.target`, then `.address_size`";
            self.ledger.error(start, message);
        } else if stage < follows {
            self.report_missing_header(start);
        }
        self.header.stage = stage.max(reached);
    }

    pub(super) fn end_header(&mut self, next: Span) {
        self.report_missing_header(next);
        self.header.stage = Stage::All;
    }

    /// A fragment has no header.
    pub(super) fn skip_header(&mut self) {
        self.header.stage = Stage::All;
        self.set_target(None, Span::default());
    }

    fn report_missing_header(&mut self, next: Span) {
        let message = match self.header.stage {
            Stage::Nothing => "a module must start with `.version`, such as `.version 8.0`",
            Stage::Version => "`.version` must be followed by `.target`, such as `.target sm_80`",
            Stage::Target | Stage::All => return,
        };
        self.ledger.error(next, message);
        self.set_target(None, next);
    }

    pub(super) fn version(&mut self, number: Span) {
        let parts = self.source.word(number).split_once('.');
        let parts = parts.and_then(|(major, minor)| major.parse().ok().zip(minor.parse().ok()));
        let Some(written @ (1.., _)) = parts else {
            return self
                .ledger
                .error(number, "expected a version such as `8.0`");
        };
        if self.header.wanted.version().is_some() {
            return;
        }
        let parts_of = |version: Version| (version.number() / 10, version.number() % 10);
        let (oldest, newest) = (Version::ALL[0], Version::ALL[Version::ALL.len() - 1]);
        self.ledger.is_newer_than_spec = written > parts_of(newest);
        self.header.is_older_than_spec = written < parts_of(oldest);
        let checked_as = written.clamp(parts_of(oldest), parts_of(newest));
        let mut versions = Version::ALL.iter().copied();
        self.header.version = versions.find(|&version| parts_of(version) == checked_as);
        if self.header.version.is_none() {
            let message = format!("there is no PTX {}", self.quote(number));
            self.ledger.error(number, message);
        }
    }

    pub(super) fn target(&mut self, names: &[Span]) {
        let is_first = self.ledger.target == Target::ANY && self.scopes.depth() == 0;
        for (index, &span) in names.iter().enumerate() {
            let name = self.source.word(span);
            if let Some(number) = (name.strip_prefix("sm_")).or(name.strip_prefix("compute_")) {
                let early = EARLY_PROCESSORS
                    .contains(&number)
                    .then_some(Processor::ALL[0]);
                let processor = name.parse().ok().or(early);
                if processor.is_none() && self.header.wanted.processor().is_none() {
                    self.unknown_in_target(span, "a processor");
                }
                self.set_target(processor, span);
            } else if is_first && index == 0 {
                self.ledger.error(
                    span,
                    "`.target` must start with a processor, such as `sm_80`",
                );
            } else {
                self.target_option(span, names[0]);
            }
        }
    }

    fn target_option(&mut self, span: Span, processor: Span) {
        match self.source.word(span) {
            "debug" => self.header.debug = Some(span),
            mode @ ("texmode_unified" | "texmode_independent") => {
                let is_independent = mode == "texmode_independent";
                if self.header.independent_samplers.replace(is_independent) == Some(!is_independent)
                {
                    self.ledger.error(span, "a module has one texture mode");
                }
            }
            "map_f64_to_f32" => {
                if !matches!(self.source.word(processor), "sm_10" | "sm_11" | "sm_12") {
                    self.ledger
                        .error(span, "`map_f64_to_f32` is only for processors before sm_13");
                }
            }
            _ => self.unknown_in_target(span, "an option of `.target`"),
        }
    }

    fn unknown_in_target(&mut self, span: Span, what: &str) {
        let message = format!("`{}` is not {what}", self.quote(span));
        self.ledger.add(Fault::unknown_word(span, message));
    }

    /// From here on, statements are checked for `processor`, which `span` names.
    fn set_target(&mut self, processor: Option<Processor>, span: Span) {
        if matches!(self.ledger.goal, Goal::Lowest(_)) {
            return;
        }
        let processor = self.header.wanted.processor().or(processor);
        let version = self.header.wanted.version().or(self.header.version);
        let add_version = |target: Target| version.map_or(target, |part| target.with_version(part));
        let without_version =
            processor.map_or(Target::ANY, |part| Target::ANY.with_processor(part));
        let target = add_version(without_version);
        (self.ledger.target, self.ledger.mismatch) = match target.verify() {
            Ok(()) => {
                if let Some(processor) = processor
                    && self.header.is_older_than_spec
                    && !PROCESSORS_OF_EARLY_VERSIONS.contains(&processor)
                {
                    self.ledger.error(
                        span,
                        format!("{processor} needs {} or later", Version::ALL[0]),
                    );
                }
                (target, None)
            }
            Err(impossible) => {
                self.ledger.error(span, impossible.to_string());
                let earlier = Processor::ALL
                    .iter()
                    .rev()
                    .filter(|&&each| Some(each) < processor && each.variant().is_none());
                let mut earlier =
                    earlier.map(|&each| add_version(Target::ANY.with_processor(each)));
                let mismatch = Mismatch {
                    version: add_version(Target::ANY),
                    nearest: earlier.find(|target| target.verify().is_ok()),
                };
                (without_version, Some(mismatch))
            }
        };
    }

    pub(super) fn address_size(&mut self, size: Count) {
        self.header.has_short_addresses = size.value == 32;
        match size.value {
            64 => {}
            32 => self.ledger.add(Fault::warning(
                size.span,
                "ptxas no longer makes machine code for 32-bit addresses",
            )),
            _ => self.ledger.error(size.span, "an address has 32 or 64 bits"),
        }
    }
}
