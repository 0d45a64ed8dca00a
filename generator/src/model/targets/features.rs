//! Reads a spec's features, be they the prelude's or LLVM's, and works out what implies what.

use std::collections::VecDeque;

use bumpalo::Bump;
use indexmap::{IndexMap, IndexSet};
use rustc_hash::{FxBuildHasher, FxHashMap};
use tdgen_runtime::format2::targets::{self as format, FeatureBits, MAX_FEATURES};

use super::parts::{Part, check_name};
use super::{expression, has_feature_expressions};
use crate::diagnostic::Diagnostic;
use crate::model::Budget;
use crate::records::{Record, Records};

pub(crate) struct Feature<'a> {
    pub(crate) description: &'a str,
    /// `None` if only an expression names it.
    pub(crate) record: Option<Record<'a>>,
}

/// The features of a spec.
#[derive(Default)]
pub(crate) struct Features<'a> {
    /// By name, in definition order.
    pub(crate) all: IndexMap<&'a str, Feature<'a>, FxBuildHasher>,
    by_def: FxHashMap<Record<'a>, usize>,
    /// For each feature, itself and all that it implies.
    implied: Vec<FeatureBits>,
    of_processors: Vec<FeatureBits>,
    exclusive: Vec<(Record<'a>, Vec<u16>)>,
    /// The length of those lists, which a search for a clash reads.
    pub(super) rival_count: usize,
}

/// One feature implies another, as `source` says.
struct Implication<'a> {
    from: usize,
    to: usize,
    source: Record<'a>,
}

impl<'a> Features<'a> {
    pub(super) fn read(
        records: &'a Records,
        processors: &[Part<'a>],
        budget: &Budget,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Self {
        let mut features = Self::default();
        let read = features
            .declare_all(records, diagnostics)
            .and_then(|()| features.relate(records, processors, budget, diagnostics));
        if let Err(error) = read {
            diagnostics.push(error);
            features.implied = features.closure(&[]);
        }
        features
    }

    fn declare_all(
        &mut self,
        records: &'a Records,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Result<(), Diagnostic> {
        for def in records.defs_with("TargetFeature", "ImpliedFeatures") {
            if def.is_anonymous() {
                return Err(def.error("a `TargetFeature` needs a name"));
            }
            check_name(def.name(), def)?;
            self.declare(def.name(), def.get("FeatureDescription")?, def, true)?;
        }
        for def in records.defs_with("SubtargetFeature", "Implies") {
            // As in LLVM, one without a name is no feature.
            let Some(name) = def.get("Name").ok().filter(|name: &&str| !name.is_empty()) else {
                continue;
            };
            if let Some(first) = self.all.get(name).and_then(|first| first.record) {
                let message = format!("two features are named {name:?}, and count as one");
                diagnostics
                    .push((def.warning(message)).with_related(first.location(), "the first"));
            }
            self.declare(name, def.get("Desc").unwrap_or(""), def, true)?;
        }
        if !self.all.is_empty() {
            return Ok(());
        }
        let conditions = records.defs_with("HasFeatures", "FeatureExpression");
        let intrinsics = has_feature_expressions(records).then(|| records.defs_of("Intrinsic"));
        let expressions = (conditions.map(|def| (def, "FeatureExpression")))
            .chain((intrinsics.into_iter().flatten()).map(|def| (def, "TargetFeatures")));
        for (def, field) in expressions {
            for name in expression::names(def.get(field).unwrap_or("")) {
                self.declare(name, "", def, false)?;
            }
        }
        Ok(())
    }

    fn declare(
        &mut self,
        name: &'a str,
        description: &'a str,
        source: Record<'a>,
        is_its_def: bool,
    ) -> Result<(), Diagnostic> {
        if self.all.len() == MAX_FEATURES && !self.all.contains_key(name) {
            return Err(source.error(format!("a spec can have at most {MAX_FEATURES} features")));
        }
        let (entry, record) = (self.all.entry(name), is_its_def.then_some(source));
        self.by_def.extend(record.map(|def| (def, entry.index())));
        entry.or_insert(Feature {
            description,
            record,
        });
        Ok(())
    }

    fn relate(
        &mut self,
        records: &'a Records,
        processors: &[Part<'a>],
        budget: &Budget,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Result<(), Diagnostic> {
        let implications = self.implications(records, budget)?;
        self.implied = self.closure(&implications);
        diagnostics.extend(self.cycles(&implications));
        for def in records.defs_with("ExclusiveFeatures", "RivalFeatures") {
            let rivals = IndexSet::<_, FxBuildHasher>::from_iter(self.listed(
                def,
                "RivalFeatures",
                budget,
            )?);
            budget.spend(def, rivals.len() * (self.all.len() + processors.len()))?;
            self.rival_count += rivals.len();
            let rivals = rivals.into_iter().map(|feature| feature as u16).collect();
            self.exclusive.push((def, rivals));
        }
        for ((name, feature), implied) in self.all.iter().zip(&self.implied) {
            let owner = || format!("the feature `{name}` brings");
            diagnostics.extend(
                feature
                    .record
                    .and_then(|def| self.clash(implied, def, owner)),
            );
        }
        for &Part { name, record, .. } in processors {
            let own = match () {
                () if !record.is_a("TargetPart") => self.listed(record, "Features", budget)?,
                () if record.is_a("WithFeatures") => self.listed(record, "OwnFeatures", budget)?,
                () => Vec::new(),
            };
            let own = (own.iter()).fold(FeatureBits::NONE, |all, &each| all | self.implied[each]);
            diagnostics.extend(self.clash(&own, record, || format!("the processor `{name}` has")));
            self.of_processors.push(own);
        }
        Ok(())
    }

    /// The positions of the features in a list. A record without the field has none.
    fn listed(
        &self,
        def: Record<'a>,
        field: &str,
        budget: &Budget,
    ) -> Result<Vec<usize>, Diagnostic> {
        let listed = def.get::<Option<Vec<Record>>>(field)?.unwrap_or_default();
        budget.keep(def, listed.len() * size_of::<Implication>())?;
        Ok(Vec::from_iter(
            listed.iter().filter_map(|&def| self.position(def)),
        ))
    }

    pub(super) fn position(&self, def: Record<'a>) -> Option<usize> {
        self.by_def.get(&def).copied()
    }

    fn implications(
        &self,
        records: &'a Records,
        budget: &Budget,
    ) -> Result<Vec<Implication<'a>>, Diagnostic> {
        let mut implications = Vec::new();
        for (class, field) in [
            ("SubtargetFeature", "Implies"),
            ("TargetFeature", "ImpliedFeatures"),
            ("FeatureImplies", "ImpliedFeatures"),
        ] {
            for source in records.defs_with(class, field) {
                let owner = source.get::<Option<Record>>("ImplyingFeature")?;
                let Some(from) = self.position(owner.unwrap_or(source)) else {
                    continue;
                };
                let implied = self.listed(source, field, budget)?.into_iter();
                implications.extend(implied.map(|to| Implication { from, to, source }));
            }
        }
        Ok(implications)
    }

    fn closure(&self, implications: &[Implication]) -> Vec<FeatureBits> {
        let mut implied =
            Vec::from_iter((0..self.all.len()).map(|own| FeatureBits::from_iter([own])));
        for &Implication { from, to, .. } in implications {
            implied[from].set(to, true);
        }
        for step in 0..implied.len() {
            let further = implied[step];
            for row in implied.iter_mut().filter(|row| row.contains(step)) {
                *row = *row | further;
            }
        }
        implied
    }

    /// An error for each group of features that imply each other, at the def that closes the cycle.
    fn cycles(&self, implications: &[Implication]) -> Vec<Diagnostic> {
        let mut direct = vec![FeatureBits::NONE; self.all.len()];
        for &Implication { from, to, .. } in implications {
            direct[from].set(to, true);
        }
        let (mut errors, mut reported) = (Vec::new(), FeatureBits::NONE);
        for &Implication { from, to, source } in implications.iter().rev() {
            if reported.contains(from) || !self.implied[to].contains(from) {
                continue;
            }
            let members = self.implied[from].positions();
            reported = reported
                | members
                    .filter(|&it| self.implied[it].contains(from))
                    .collect();
            let path = shortest_path(&direct, to, from).into_iter();
            let names = Vec::from_iter(path.map(|feature| format!("`{}`", self.name(feature))));
            errors.push(source.error(format!(
                "a cycle of features: `{}` implies {}",
                self.name(from),
                names.join(", which implies ")
            )));
        }
        errors.reverse();
        errors
    }

    /// An error at `def` if two of `features` exclude each other.
    fn clash(
        &self,
        features: &FeatureBits,
        def: Record<'a>,
        owner: impl Fn() -> String,
    ) -> Option<Diagnostic> {
        self.exclusive.iter().find_map(|(rule, rivals)| {
            let pair = format::Features::new(&[], &[], &[], &[rivals]).clash(features)?;
            let [first, second] = pair.map(|feature| self.name(feature.into()));
            let owner = owner();
            let message = format!("{owner} `{first}` and `{second}`, which exclude each other");
            Some((def.error(message)).with_related(rule.location(), "they are set apart here"))
        })
    }

    pub(super) fn name(&self, feature: usize) -> &'a str {
        self.all.get_index(feature).map_or("", |(name, _)| name)
    }

    pub(super) fn descriptor<'b>(&self, bump: &'b Bump) -> format::Features<'b> {
        let length = self.all.len().div_ceil(64);
        let rows = |sets: &[FeatureBits]| {
            let words = sets.iter().flat_map(|set| &set.0[..length]);
            &*bump.alloc_slice_copy(&Vec::from_iter(words.copied()))
        };
        let lists = (self.exclusive.iter()).map(|(_, rivals)| &*bump.alloc_slice_copy(rivals));
        format::Features::new(
            bump.alloc_slice_fill_iter(self.all.keys().map(|name| &*bump.alloc_str(name))),
            rows(&self.implied),
            rows(&self.of_processors),
            bump.alloc_slice_fill_iter(lists),
        )
    }
}

/// With both ends. There must be one.
fn shortest_path(direct: &[FeatureBits], start: usize, end: usize) -> Vec<usize> {
    let (mut previous, mut queue) = (vec![None; direct.len()], VecDeque::from([start]));
    while let Some(feature) = queue.pop_front() {
        for next in direct[feature].positions() {
            if next != start && previous[next].is_none() {
                previous[next] = Some(feature);
                queue.push_back(next);
            }
        }
    }
    let mut path = Vec::from_iter(std::iter::successors(Some(end), |&at| previous[at]));
    path.reverse();
    path
}
