//! Chooses the calls and the targets of the full sweep.

use std::fmt;

use anyhow::{Context, Result};
use tdgen_nvptx::intrinsics::Intrinsic;
use tdgen_nvptx::targets::{Processor, Target, Version};

use super::call::Call;
use super::variants;

/// Every intrinsic is tried on these, whatever the spec says of it.
const FIXED_TARGETS: &str = "sm_75,ptx63 sm_75,ptx90 sm_80,ptx70 sm_86,ptx72 sm_87,ptx76 \
    sm_89,ptx81 sm_89,ptx87 sm_90,ptx78 sm_90,ptx90 sm_90a,ptx80 sm_90a,ptx85 sm_100,ptx86 \
    sm_100a,ptx86 sm_100f,ptx88 sm_101a,ptx87 sm_103a,ptx90 sm_110f,ptx90 sm_120,ptx87 \
    sm_120f,ptx88 sm_121a,ptx90";

/// The spec declares later versions too, which `llc` does not know.
const NEWEST_VERSION: &str = "ptx90";

pub(super) struct Case {
    pub(super) call: Call,
    pub(super) target: Target,
}

impl fmt::Display for Case {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} on {}", self.call, self.target)
    }
}

#[derive(Default)]
pub(super) struct Plan {
    fixed: Vec<Case>,
    bounds: Vec<Case>,
    overloads: Vec<Case>,
    admitted_values: Vec<Case>,
    refused_values: Vec<Case>,
}

impl Plan {
    pub(super) fn new() -> Result<Self> {
        let fixed = FIXED_TARGETS.split(' ').map(str::parse);
        let fixed: Vec<Target> = fixed.collect::<Result<_, _>>()?;
        let grid = Grid::new()?;
        let mut plan = Self::default();
        for &intrinsic in Intrinsic::ALL {
            plan.add(&variants::plain(intrinsic)?, &fixed, &grid);
        }
        Ok(plan)
    }

    fn add(&mut self, plain: &Call, fixed: &[Target], grid: &Grid) {
        let case = |call: &Call, target| Case {
            call: call.clone(),
            target,
        };
        self.fixed
            .extend(fixed.iter().map(|&target| case(plain, target)));
        let bounds = grid.around_bounds(plain);
        self.bounds
            .extend(bounds.iter().map(|&target| case(plain, target)));

        let available = |target: &&Target| plain.verify_for(**target).is_ok();
        let Some(&target) = fixed.iter().rev().chain(&bounds).find(available) else {
            return;
        };
        let has_conditions = plain
            .intrinsic
            .rules()
            .any(|rule| !rule.premises.is_empty());
        for call in [
            variants::other_overloads(plain),
            variants::other_values(plain),
        ]
        .concat()
        {
            let is_admitted = call.verify_for(Target::ANY).is_ok();
            if is_admitted && has_conditions {
                let own = grid.around_bounds(&call);
                if own != bounds {
                    self.bounds
                        .extend(own.into_iter().map(|target| case(&call, target)));
                }
            }
            let part = match is_admitted {
                _ if call.overloads != plain.overloads => &mut self.overloads,
                true => &mut self.admitted_values,
                false => &mut self.refused_values,
            };
            part.push(Case { call, target });
        }
    }

    /// A sample takes as many cases from each part, so that the small ones are not lost.
    pub(super) fn into_parts(self) -> [(&'static str, Vec<Case>); 5] {
        [
            ("fixed targets", self.fixed),
            ("both sides of each bound", self.bounds),
            ("overload types", self.overloads),
            ("values that the spec admits", self.admitted_values),
            ("values that the spec refuses", self.refused_values),
        ]
    }
}

/// For each processor, its targets from the oldest version that knows it to the newest.
struct Grid(Vec<Vec<Target>>);

impl Grid {
    fn new() -> Result<Self> {
        let newest = Version::from_name(NEWEST_VERSION).context("the spec lacks llc's version")?;
        let row = |&processor: &Processor| {
            let versions = Version::ALL.iter().filter(|&&version| version <= newest);
            let targets = versions.map(|&version| Target::new(processor, version));
            targets
                .filter(|&target| processor.known_in().is_met_by(target))
                .collect()
        };
        Ok(Self(Processor::ALL.iter().map(row).collect()))
    }

    /// The neighbours between which the spec's verdict changes: two versions of one processor, or
    /// two processors at the newest version that either of them has the call in.
    fn around_bounds(&self, call: &Call) -> Vec<Target> {
        let (results, operands) = call.parts();
        let has = |target: Target| {
            let (results, operands) = (results.iter().copied(), operands.iter().copied());
            call.intrinsic.verify_for(target, results, operands).is_ok()
        };
        let versions =
            (self.0.iter()).flat_map(|row| row.windows(2).map(|pair| (pair[0], pair[1])));
        let processors = self.0.windows(2).filter_map(|rows| {
            let mut pairs = rows[0]
                .iter()
                .copied()
                .rev()
                .zip(rows[1].iter().copied().rev());
            pairs.find(|&(a, b)| has(a) || has(b))
        });
        let mut targets = Vec::new();
        for (a, b) in versions
            .chain(processors)
            .filter(|&(a, b)| has(a) != has(b))
        {
            for target in [a, b] {
                if !targets.contains(&target) {
                    targets.push(target);
                }
            }
        }
        targets
    }
}
