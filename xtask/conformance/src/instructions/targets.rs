//! The targets that lie on the bounds of a statement.

use std::collections::HashMap;
use std::fmt;

use fastrand::Rng;
use tdgen_nvptx::targets::{self as generated, Processor, Version};
use tdgen_runtime::targets::Requirement;

use super::draw::pick;

/// A target with both its parts.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Target {
    pub(super) processor: Processor,
    pub(super) version: Version,
}

impl Target {
    pub(super) const LAST: Self = Self {
        processor: Processor::ALL[Processor::ALL.len() - 1],
        version: Version::ALL[Version::ALL.len() - 1],
    };

    /// `processor` with each version that knows it, oldest first.
    pub(super) fn all_of(processor: Processor) -> impl DoubleEndedIterator<Item = Self> {
        let all = Version::ALL
            .iter()
            .map(move |&version| Self { processor, version });
        all.filter(|target| target.generated().verify().is_ok())
    }

    /// `processor` with the version of this number, or else with the first later one that knows it.
    pub(super) fn since(processor: Processor, version: i64) -> Option<Self> {
        Self::all_of(processor).find(|target| target.version.number() >= version)
    }

    /// Reads what it displays.
    pub(super) fn read(text: &str) -> Option<Self> {
        let (processor, version) = text.split_once(',')?;
        Some(Self {
            processor: processor.parse().ok()?,
            version: version.parse().ok()?,
        })
    }

    pub(super) fn generated(self) -> generated::Target {
        generated::Target::new(self.processor, self.version)
    }
}

impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.generated().fmt(f)
    }
}

/// The targets worth trying for statements with the same needs. They are few, so batches are large.
pub(super) struct Bounds {
    /// Each has the needs, and a neighbour that lacks them or no older version.
    inside: Vec<Target>,
    /// Those neighbours.
    outside: Vec<Target>,
    /// With the newest version: the processors that have the needs, and those that do not.
    newest: [Vec<Target>; 2],
}

#[derive(Default)]
pub(super) struct BoundsByNeeds<'a>(HashMap<Vec<Requirement<'a>>, Bounds>);

impl<'a> BoundsByNeeds<'a> {
    pub(super) fn get(&mut self, needs: Vec<Requirement<'a>>) -> &Bounds {
        self.0
            .entry(needs)
            .or_insert_with_key(|needs| Bounds::new(needs))
    }
}

impl Bounds {
    fn new(needs: &[Requirement]) -> Self {
        let has = |target: &Target| needs.iter().all(|need| need.is_met_by(target.generated()));
        let rows = Processor::ALL
            .iter()
            .map(|&processor| Target::all_of(processor).collect());
        let rows: Vec<Vec<Target>> = rows.collect();
        let newest: Vec<Target> = rows.iter().filter_map(|row| row.last().copied()).collect();
        let is_bound = |pair: &&[Target]| has(&pair[0]) != has(&pair[1]);
        let mut bounds: Vec<&[Target]> = Vec::new();
        for pair in rows.iter().flat_map(|row| row.windows(2)).filter(is_bound) {
            // A bound of versions that plain processors share is tried on the oldest alone.
            let is_shared = bounds
                .iter()
                .any(|known| known[1].version == pair[1].version);
            if !is_shared || pair[0].processor.variant().is_some() {
                bounds.push(pair);
            }
        }
        bounds.extend(newest.windows(2).filter(is_bound));
        let oldest = rows.iter().filter_map(|row| row.first().copied());
        let ends = [
            oldest.clone().next(),
            oldest.clone().find(has),
            oldest.clone().rfind(has),
        ];
        let (mut inside, outside): (Vec<_>, _) = (bounds.concat().into_iter())
            .chain(ends.into_iter().flatten())
            .partition(has);
        inside.sort();
        Self {
            inside,
            outside,
            newest: <[_; 2]>::from(newest.into_iter().partition::<Vec<_>, _>(has)),
        }
    }

    /// A target that has the needs.
    pub(super) fn within(&self, rng: &mut Rng) -> Option<Target> {
        match rng.u8(..4) {
            0 => self.inside.first(),
            1 | 2 => pick(&self.inside, rng),
            _ => pick(&self.newest[0], rng).or(self.inside.first()),
        }
        .copied()
    }

    /// One that has them and much else, where a form that the spec lacks is likeliest to show.
    pub(super) fn rich(&self, rng: &mut Rng) -> Option<Target> {
        let mut specific = self.newest[0].clone();
        specific.retain(|target| target.processor.variant() == Some("a"));
        pick(&specific, rng).copied().or_else(|| self.within(rng))
    }

    /// One that just lacks them.
    pub(super) fn beyond(&self, rng: &mut Rng) -> Option<Target> {
        let any = pick(&self.newest[1], rng).filter(|_| rng.u8(..4) == 0);
        any.or_else(|| pick(&self.outside, rng)).copied()
    }
}
