//! Lowers conditions on a spec's processors, versions and features to requirements.
//!
//! A condition is evaluated here for every processor and version, so at run time only features are left to test.

mod condition;
mod expression;
mod features;
mod lowering;
mod naming;
mod parts;
mod set;
mod terms;

use std::cell::{Cell, OnceCell, RefCell};

use bumpalo::Bump;
use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};
use tdgen_runtime::format1::targets as format;
use tdgen_runtime::format2::targets::{Catalog, MAX_PROCESSORS, MAX_VERSIONS, settings_of};
use tdgen_runtime::targets::Requirement;

use super::Budget;
use crate::diagnostic::Diagnostic;
use crate::records::{Record, Records};
use condition::Evaluated;
pub(crate) use condition::{Connective, fold_condition};
use features::Features;
pub(crate) use parts::Part;
pub(crate) use set::TargetSet;
use terms::Terms;
pub(crate) use terms::TooLarge;

/// The targets of a spec.
pub(crate) struct Targets<'a> {
    /// By rank, then in definition order.
    pub(crate) processors: Vec<Part<'a>>,
    /// By rank.
    pub(crate) versions: Vec<Part<'a>>,
    pub(crate) features: Features<'a>,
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
    requirements: RefCell<FxHashMap<Terms, Requirement<'a>>>,
    /// The requirements so far that test features.
    on_features: RefCell<IndexSet<Requirement<'a>, FxBuildHasher>>,
    /// The words of sets that conditions have read and written.
    work: Cell<usize>,
}

impl<'a> Targets<'a> {
    pub(crate) fn build(
        records: &'a Records,
        bump: &'a Bump,
        budget: &Budget,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Self {
        let mut processors = parts::read(records, "TargetProcessor", MAX_PROCESSORS, diagnostics);
        let versions = parts::read(records, "TargetVersion", MAX_VERSIONS, diagnostics);
        parts::check_distinct(&processors, &versions, diagnostics);
        if processors.is_empty() {
            processors = parts::read_llvm(records, diagnostics);
        }
        let features = Features::read(records, &processors, budget, diagnostics);
        let is_declared = |processor| processor < processors.len().max(1);
        // `KnownIn` is read while every pair still counts as possible.
        let possible =
            TargetSet::product((processors.len(), is_declared), (versions.len(), |_| true));
        let mut targets = Self {
            catalog: catalog(&processors, &versions, &features, &possible, bump),
            processors,
            versions,
            features,
            known_in: Vec::new(),
            hosts: Vec::new(),
            possible,
            lasting_catalog: OnceCell::new(),
            bump,
            evaluated: RefCell::default(),
            requirements: RefCell::default(),
            on_features: RefCell::default(),
            work: Cell::new(0),
        };
        targets.hosts = targets.read_hosts(records, diagnostics);
        targets.read_known_in(diagnostics);
        targets
    }

    fn read_known_in(&mut self, diagnostics: &mut Vec<Diagnostic>) {
        let mut possible = self.possible.clone();
        for (position, &Part { record, .. }) in self.processors.iter().enumerate() {
            let known_in = if record.is_a("TargetPart") {
                (record.get("KnownIn")).and_then(|known| self.without_features(known, record))
            } else {
                Ok(Requirement::ALWAYS)
            };
            let known_in = known_in.unwrap_or_else(|error| {
                diagnostics.push(error);
                Requirement::ALWAYS
            });
            let mut unknown = self.on_processors(|processor| processor == position);
            unknown.remove(&self.set_of(known_in));
            possible.remove(&unknown);
            self.known_in.push(known_in);
        }
        self.possible = possible;
        self.catalog = self.new_catalog(self.bump);
        self.requirements.get_mut().clear();
    }

    /// For what is said of processors themselves.
    fn without_features(
        &self,
        condition: Record<'a>,
        user: Record<'a>,
    ) -> Result<Requirement<'a>, Diagnostic> {
        if self.evaluate(condition, user)?.tests_features() {
            return Err(user.error("this condition can test processors and versions, not features"));
        }
        self.requirement(condition, user)
    }

    fn read_hosts(
        &self,
        records: &'a Records,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Vec<Vec<(u16, u16)>> {
        let count = self.processors.len();
        let own = |position| self.on_processors(|processor| processor == position);
        let mut hosts: Vec<TargetSet> = (0..count).map(own).collect();
        for def in records.defs_with("CodeRunsOn", "CodeFor") {
            let mut read = || {
                let processor = def.get("CodeFor")?;
                let set = self.written(self.without_features(def.get("Hosts")?, def)?);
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
            return Ok(self.enrol(format::requirement(
                words,
                format::alternatives(requirement),
            )));
        }
        Ok(requirement)
    }

    /// Lowers the `TargetFeatures` of one of LLVM's intrinsics.
    pub(crate) fn requirement_of_expression(
        &self,
        text: &str,
        user: Record<'a>,
    ) -> Result<Requirement<'a>, Diagnostic> {
        Ok(self.lower(&self.expression(text, user)?))
    }

    /// The targets that meet every one of `requirements`. The first that implies the others stands for them.
    pub(crate) fn all_of(
        &self,
        requirements: impl IntoIterator<Item = Requirement<'a>>,
    ) -> Result<Requirement<'a>, TooLarge> {
        let requirements = Vec::from_iter(requirements);
        let each = requirements.iter().map(|&each| self.terms_of(each));
        let each = each.collect::<Result<Vec<_>, _>>()?;
        let all = self.join(Connective::All, &each)?;
        let is_strictest = |Terms(terms): Terms| {
            terms.into_iter().all(|mut term| {
                term.pairs.intersect(&self.possible);
                term.pairs.is_empty() || all.0.iter().any(|wider| wider.includes(&term))
            })
        };
        let strictest = each.into_iter().position(is_strictest);
        Ok(strictest.map_or_else(|| self.lower(&all), |position| requirements[position]))
    }

    /// Notes `requirement` for [`on_features`](Self::on_features).
    fn enrol(&self, requirement: Requirement<'a>) -> Requirement<'a> {
        if (format::alternatives(requirement).iter()).any(|each| !settings_of(each).is_empty()) {
            self.on_features.borrow_mut().insert(requirement);
        }
        requirement
    }

    /// The requirements that test features, once the model is whole.
    pub(crate) fn on_features(&self) -> Vec<Requirement<'a>> {
        self.on_features.borrow().iter().copied().collect()
    }

    pub(crate) fn catalog(&self) -> &Catalog<'a> {
        &self.catalog
    }

    fn new_catalog<'b>(&self, bump: &'b Bump) -> Catalog<'b> {
        catalog(
            &self.processors,
            &self.versions,
            &self.features,
            &self.possible,
            bump,
        )
    }

    /// The pairs that go together.
    pub(crate) fn everything(&self) -> TargetSet {
        self.possible.clone()
    }

    /// The same, for a generated `Catalog`.
    pub(crate) fn possible_words(&self) -> &[u64] {
        &self.possible.words
    }

    /// The possible pairs that meet `requirement`, given the right features.
    pub(crate) fn set_of(&self, requirement: Requirement) -> TargetSet {
        let mut set = self.written(requirement);
        set.intersect(&self.possible);
        set
    }

    /// The same with any impossible pairs, as the spec wrote it.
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
}

/// Whether intrinsics have LLVM's field `TargetFeatures`, which came with this class.
pub(super) fn has_feature_expressions(records: &Records) -> bool {
    records.class("RequiresTargetFeatures").is_some()
}

fn catalog<'b>(
    processors: &[Part],
    versions: &[Part],
    features: &Features,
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
        bump.alloc(features.descriptor(bump)),
    )
}

/// The runs of ascending `positions`, with both ends included.
fn ranges(positions: &[usize]) -> Vec<(u16, u16)> {
    let runs = positions.chunk_by(|a, b| a + 1 == *b);
    runs.map(|run| (run[0] as u16, run[run.len() - 1] as u16))
        .collect()
}
