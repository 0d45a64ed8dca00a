//! What a generated `TargetSet` holds.
//!
//! The first words are a set of pairs, as a [`Catalog`] reads it. The others have a bit for each
//! requirement of the spec that tests features, which is clear if the set demands it. So an
//! intersection is one `&` of all the words.

use core::fmt;

use super::Requirement;
use super::bits::{Versions, has_bit};
use super::catalog::Catalog;
use super::descriptor::{TargetId, within};
use super::features::Changes;

/// A set of the targets of one [`Sets`], for which `LENGTH` is the length of a set.
#[derive(Clone, Copy)]
pub struct Set<const LENGTH: usize>(pub [u64; LENGTH]);

impl<const LENGTH: usize> Set<LENGTH> {
    /// Every target.
    pub const ALL: Self = Self([u64::MAX; LENGTH]);

    /// Keeps what `other` has too.
    #[inline]
    pub fn intersect(&mut self, other: &Self) {
        for (ours, theirs) in self.0.iter_mut().zip(&other.0) {
            *ours &= theirs;
        }
    }
}

/// The operations on the sets of one spec.
pub struct Sets {
    catalog: &'static Catalog<'static>,
    on_features: &'static [Requirement<'static>],
}

impl Sets {
    /// `on_features` are the requirements of the spec that test features.
    pub const fn new(
        catalog: &'static Catalog<'static>,
        on_features: &'static [Requirement<'static>],
    ) -> Self {
        Self {
            catalog,
            on_features,
        }
    }

    /// The targets that meet `requirement`.
    #[inline]
    pub fn of<const LENGTH: usize>(&self, requirement: Requirement<'_>) -> Set<LENGTH> {
        let (mut set, pairs) = (Set::ALL, self.catalog.possible.len());
        match (self.on_features.iter()).position(|known| *known == requirement) {
            Some(position) => set.0[pairs + position / 64] &= !(1 << (position % 64)),
            None => {
                set.0[..pairs].fill(0);
                self.catalog.add(&mut set.0[..pairs], requirement);
            }
        }
        set
    }

    /// The words that tell `set` from others.
    #[inline]
    pub fn essence(&self, set: &[u64]) -> impl Iterator<Item = u64> {
        let (pairs, demands) = set.split_at(self.catalog.possible.len());
        self.catalog.essence(pairs).chain(demands.iter().copied())
    }

    #[inline]
    fn demands(&self, set: &[u64]) -> impl Iterator<Item = Requirement<'static>> + Clone {
        let bits = &set[self.catalog.possible.len()..];
        let requirements = self.on_features.iter().enumerate();
        requirements.filter_map(move |(position, &each)| (!has_bit(bits, position)).then_some(each))
    }

    /// Whether `set` has no target.
    #[inline]
    pub fn is_empty(&self, set: &[u64]) -> bool {
        match self.demands(set).next() {
            None => self.catalog.essence(set).all(|word| word == 0),
            Some(_) => self.lowest(set).is_none(),
        }
    }

    /// Whether `set` has `target`, for some choice of the parts that it leaves out.
    #[inline]
    pub fn contains(&self, set: &[u64], target: &TargetId) -> bool {
        target.processors().any(|processor| {
            let versions = target.versions_on(processor, self.demands(set));
            !(versions & self.catalog.row(set, processor)).is_empty()
        })
    }

    /// The first target of `set`, by processor and then by version. It changes features only if no
    /// processor has the right ones.
    #[inline]
    pub fn lowest(&self, set: &[u64]) -> Option<TargetId> {
        let catalog = self.catalog;
        let has_pairs = |&processor: &usize| !catalog.row(set, processor).is_empty();
        let processors = || (0..catalog.processors.len().max(1)).filter(has_pairs);
        let target = |processor: usize, versions: Versions| {
            let version = versions.positions().next()?;
            Some(catalog.target(Some(processor as u16), Some(version as u16)))
        };
        let unchanged = processors().find_map(|processor| {
            let alone = catalog.target(Some(processor as u16), None);
            let versions = alone.versions_on(processor, self.demands(set));
            target(processor, versions & catalog.row(set, processor))
        });
        unchanged.or_else(|| {
            processors().find_map(|processor| {
                let versions = catalog.row(set, processor) & catalog.known_in(processor);
                let (versions, demanded) =
                    self.choose(processor, versions, &Changes::NONE, self.demands(set))?;
                let changes = catalog.features.fewest_changes(processor, &demanded);
                Some(target(processor, versions)?.with_changes(&changes))
            })
        })
    }

    /// Takes an alternative of each of `requirements`, so that all go together on `processor`.
    fn choose(
        &self,
        processor: usize,
        versions: Versions,
        demanded: &Changes,
        mut requirements: impl Iterator<Item = Requirement<'static>> + Clone,
    ) -> Option<(Versions, Changes)> {
        let features = self.catalog.features;
        let options = |requirement: Requirement<'static>| {
            requirement.alternatives.iter().filter_map(move |each| {
                let versions = versions & Versions::in_ranges(each.versions);
                if versions.is_empty() || !within(each.processors, processor as u16) {
                    return None;
                }
                let more = features.demanded_by(each.features)?;
                Some((versions, features.join(demanded, &more)?))
            })
        };
        // Looking ahead keeps a plain contradiction from trying every choice before it.
        if versions.is_empty() || (requirements.clone()).any(|each| options(each).next().is_none())
        {
            return None;
        }
        let is_open = |&each: &_| options(each).all(|option| option != (versions, *demanded));
        let Some(next) = requirements.find(is_open) else {
            return Some((versions, *demanded));
        };
        options(next).find_map(|(versions, demanded)| {
            self.choose(processor, versions, &demanded, requirements.clone())
        })
    }

    /// Writes `set` to follow the word "needs".
    pub fn describe(&self, set: &[u64], f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (pairs, mut separator) = (&set[..self.catalog.possible.len()], "");
        let has_every_pair =
            (self.catalog.essence(pairs)).eq(self.catalog.possible.iter().copied());
        if !has_every_pair || self.demands(set).next().is_none() {
            self.catalog.describe(pairs, f)?;
            separator = "; and ";
        }
        self.demands(set).try_for_each(|requirement| {
            let separator = core::mem::replace(&mut separator, "; and ");
            write!(f, "{separator}{requirement}")
        })
    }
}
