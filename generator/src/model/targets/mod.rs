//! Lowers conditions on a spec's processors and versions to requirements.
//!
//! A condition is evaluated here for every target, so its size and depth cost nothing at run time.

mod condition;
mod parts;
mod set;

use std::cell::{OnceCell, RefCell};

use bumpalo::Bump;
use rustc_hash::FxHashMap;
use tdgen_runtime::format1::targets::{self as format, TargetId};
use tdgen_runtime::format2::targets::Catalog;
use tdgen_runtime::targets::{ParseTargetError, Requirement};

use crate::diagnostic::Diagnostic;
use crate::records::{Record, Records};
use condition::Evaluated;
pub(crate) use condition::{Connective, fold_condition};
pub(crate) use parts::Part;
pub(crate) use set::TargetSet;

/// The targets of a spec.
pub(crate) struct Targets<'a> {
    /// By rank, then in definition order.
    pub(crate) processors: Vec<Part<'a>>,
    /// By rank.
    pub(crate) versions: Vec<Part<'a>>,
    /// For each processor, the targets whose version knows it.
    pub(crate) known_in: Vec<Requirement<'a>>,
    /// For each processor, the positions of those that can run its code, as inclusive ranges.
    pub(crate) hosts: Vec<Vec<(u16, u16)>>,
    /// The pairs that go together.
    possible: TargetSet,
    catalog: Catalog<'a>,
    lasting_catalog: OnceCell<&'static Catalog<'static>>,
    bump: &'a Bump,
    evaluated: RefCell<Evaluated<'a>>,
    requirements: RefCell<FxHashMap<TargetSet, Requirement<'a>>>,
}

impl<'a> Targets<'a> {
    pub(crate) fn build(
        records: &'a Records,
        bump: &'a Bump,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Self {
        let processors = parts::read(records, "TargetProcessor", diagnostics);
        let versions = parts::read(records, "TargetVersion", diagnostics);
        parts::check_distinct(&processors, &versions, diagnostics);
        let is_declared = |processor| processor < processors.len().max(1);
        // `KnownIn` is read while every pair still counts as possible.
        let possible =
            TargetSet::product((processors.len(), is_declared), (versions.len(), |_| true));
        let mut targets = Self {
            catalog: catalog(&processors, &versions, &possible, bump),
            processors,
            versions,
            known_in: Vec::new(),
            hosts: Vec::new(),
            possible,
            lasting_catalog: OnceCell::new(),
            bump,
            evaluated: RefCell::default(),
            requirements: RefCell::default(),
        };
        targets.hosts = targets.read_hosts(records, diagnostics);
        targets.read_known_in(diagnostics);
        targets
    }

    fn read_known_in(&mut self, diagnostics: &mut Vec<Diagnostic>) {
        let mut possible = self.possible.clone();
        for (position, &Part { record, .. }) in self.processors.iter().enumerate() {
            let known_in = record
                .get("KnownIn")
                .and_then(|known| self.requirement(known, record));
            let known_in = known_in.unwrap_or_else(|error| {
                diagnostics.push(error);
                Requirement::ALWAYS
            });
            let mut unknown = self.on_processors(|processor| processor == position);
            unknown.remove(&self.set_of(known_in));
            possible.remove(&unknown);
            self.known_in.push(known_in);
        }
        self.catalog = catalog(&self.processors, &self.versions, &possible, self.bump);
        self.possible = possible;
        self.requirements.get_mut().clear();
    }

    fn read_hosts(
        &self,
        records: &'a Records,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Vec<Vec<(u16, u16)>> {
        let count = self.processors.len();
        let own = |position| self.on_processors(|processor| processor == position);
        let mut hosts: Vec<TargetSet> = (0..count).map(own).collect();
        // Without our field, a class of this name is someone else's.
        for def in records
            .defs_of("CodeRunsOn")
            .filter(|def| def.field("CodeFor").is_some())
        {
            let mut read = || {
                let (processor, set) =
                    (def.get("CodeFor")?, self.evaluate(def.get("Hosts")?, def)?);
                if let Some(position) = self
                    .processors
                    .iter()
                    .position(|part| part.record == processor)
                {
                    hosts[position].unite(&set);
                }
                Ok(())
            };
            diagnostics.extend(read().err());
        }
        let positions = |set: &TargetSet| {
            let processors = set.blocks().into_iter().flat_map(|block| block.processors);
            let mut positions: Vec<usize> =
                processors.filter(|&position| position < count).collect();
            positions.sort_unstable();
            ranges(&positions)
        };
        hosts.iter().map(positions).collect()
    }

    /// Lowers a `Condition` def. Errors are located at `user`, the def that names it.
    ///
    /// One that always holds gives [`Requirement::ALWAYS`]; one that no possible target meets,
    /// [`Requirement::NEVER`].
    pub(crate) fn requirement(
        &self,
        condition: Record<'a>,
        user: Record<'a>,
    ) -> Result<Requirement<'a>, Diagnostic> {
        let requirement = self.lower(&self.evaluate(condition, user)?);
        if condition.is_a("Called")
            && ![Requirement::ALWAYS, Requirement::NEVER].contains(&requirement)
            && let Some(words) = condition.get::<Option<&str>>("Description")?
            && !words.is_empty()
        {
            return Ok(format::requirement(
                words,
                format::alternatives(requirement),
            ));
        }
        Ok(requirement)
    }

    /// The targets that meet every one of `requirements`. The first that implies the others stands for them.
    pub(crate) fn all_of(
        &self,
        requirements: impl IntoIterator<Item = Requirement<'a>>,
    ) -> Requirement<'a> {
        let requirements = Vec::from_iter(requirements);
        let mut set = self.on_processors(|_| true);
        for &requirement in &requirements {
            set.intersect(&self.written(requirement));
        }
        let strictest = requirements
            .into_iter()
            .find(|&each| set.includes(&self.set_of(each)));
        strictest.unwrap_or_else(|| self.lower(&set))
    }

    /// Reads the value of `--target`. The error is a usage message.
    pub(crate) fn parse(&self, text: &str) -> Result<TargetId, String> {
        let find = |parts: &[Part], name: &str| {
            let is_named = |part: &Part| part.names().any(|own| own == name);
            parts.iter().position(is_named).map(|index| index as u16)
        };
        let parsed = format::parse(
            text,
            |name| find(&self.processors, name),
            |name| find(&self.versions, name),
        );
        let target = parsed.map_err(|error| match error {
            ParseTargetError::UnknownName { index, .. } => parts::unknown_name(
                text.split(',').nth(index).unwrap_or(text).trim(),
                self.processors.iter().chain(&self.versions),
            ),
            error => format!("invalid target `{}`: {error}", text.escape_debug()),
        })?;
        // Format 1 gives a target no lifetime, so a command keeps its catalog until it ends.
        let catalog = self.lasting_catalog.get_or_init(|| {
            let bump: &Bump = Box::leak(Box::default());
            bump.alloc(catalog(
                &self.processors,
                &self.versions,
                &self.possible,
                bump,
            ))
        });
        Ok(catalog.target(target.processor, target.version))
    }

    /// The pairs that go together.
    pub(crate) fn everything(&self) -> TargetSet {
        self.possible.clone()
    }

    /// The same, for a generated `Catalog`.
    pub(crate) fn possible_words(&self) -> &[u64] {
        &self.possible.words
    }

    /// The possible targets that meet `requirement`.
    pub(crate) fn set_of(&self, requirement: Requirement) -> TargetSet {
        let mut set = self.written(requirement);
        set.intersect(&self.possible);
        set
    }

    /// The set that `requirement` was lowered from, with any impossible pairs.
    fn written(&self, requirement: Requirement) -> TargetSet {
        let mut set = self.on_processors(|_| false);
        self.catalog.add(&mut set.words, requirement);
        set
    }

    /// `chosen` also gets the position past the last processor, for those to come.
    fn on_processors(&self, chosen: impl Fn(usize) -> bool) -> TargetSet {
        TargetSet::product(
            (self.processors.len(), chosen),
            (self.versions.len(), |_| true),
        )
    }

    fn lower(&self, set: &TargetSet) -> Requirement<'a> {
        if let Some(&known) = self.requirements.borrow().get(set) {
            return known;
        }
        let declared = self.on_processors(|processor| processor < self.processors.len().max(1));
        let requirement = if self.catalog.essence(&set.words).all(|word| word == 0) {
            Requirement::NEVER
        } else if set.includes(&declared) {
            Requirement::ALWAYS
        } else {
            let mut description = String::new();
            // Writing to a string cannot fail.
            let _ = self.catalog.describe(&set.words, &mut description);
            let blocks = set.blocks();
            let alternatives = blocks.iter().map(|block| {
                format::alternative(
                    self.bump.alloc_slice_copy(&ranges(&block.processors)),
                    self.bump.alloc_slice_copy(&ranges(&block.versions)),
                )
            });
            let alternatives = self.bump.alloc_slice_fill_iter(alternatives);
            format::requirement(self.bump.alloc_str(&description), alternatives)
        };
        self.requirements
            .borrow_mut()
            .insert(set.clone(), requirement);
        requirement
    }
}

fn catalog<'b>(
    processors: &[Part],
    versions: &[Part],
    possible: &TargetSet,
    bump: &'b Bump,
) -> Catalog<'b> {
    let names = |parts: &[Part]| {
        &*bump.alloc_slice_fill_iter(parts.iter().map(|part| &*bump.alloc_str(part.name)))
    };
    let ranks = bump.alloc_slice_fill_iter(processors.iter().map(|part| part.rank));
    Catalog::new(
        names(processors),
        ranks,
        names(versions),
        bump.alloc_slice_copy(&possible.words),
    )
}

/// The runs of ascending `positions`, with both ends included.
fn ranges(positions: &[usize]) -> Vec<(u16, u16)> {
    let runs = positions.chunk_by(|a, b| a + 1 == *b);
    runs.map(|run| (run[0] as u16, run[run.len() - 1] as u16))
        .collect()
}
