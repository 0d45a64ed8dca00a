//! Chooses the calls and the targets of the full sweep.

use std::collections::HashMap;
use std::fmt;

use anyhow::Result;
use tdgen_nvptx::intrinsics::Intrinsic;
use tdgen_nvptx::targets::{Processor, Target, TargetSet, Version};

use super::call::Call;
use super::variants;

/// Every intrinsic is tried on these, whatever the spec says of it.
const FIXED_TARGETS: &str = "sm_30,ptx40 sm_35,ptx95 sm_52,ptx43 sm_61,ptx65 sm_70,ptx60 \
    sm_72,ptx78 sm_75,ptx63 sm_75,ptx90 sm_80,ptx70 sm_82,ptx71 sm_86,ptx72 sm_87,ptx76 \
    sm_89,ptx81 sm_89,ptx87 sm_90,ptx78 sm_90,ptx90 sm_90a,ptx80 sm_90a,ptx85 sm_100,ptx86 \
    sm_100a,ptx86 sm_100f,ptx88 sm_101a,ptx87 sm_103a,ptx90 sm_107f,ptx94 sm_107a,ptx95 \
    sm_110f,ptx90 sm_120,ptx87 sm_120f,ptx88 sm_121a,ptx90";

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
    lowest: Vec<Case>,
    admitted_values: Vec<Case>,
    refused_values: Vec<Case>,
}

impl Plan {
    pub(super) fn new() -> Result<Self> {
        let fixed = FIXED_TARGETS.split(' ').map(str::parse);
        let fixed: Vec<Target> = fixed.collect::<Result<_, _>>()?;
        let mut grid = Grid::new();
        let mut plan = Self::default();
        for &intrinsic in Intrinsic::ALL {
            plan.add(&variants::plain(intrinsic)?, &fixed, &mut grid);
        }
        Ok(plan)
    }

    fn add(&mut self, plain: &Call, fixed: &[Target], grid: &mut Grid) {
        let case = |call: &Call, target| Case {
            call: call.clone(),
            target,
        };
        self.fixed
            .extend(fixed.iter().map(|&target| case(plain, target)));
        let offered = plain.targets();
        let bounds = grid.around_bounds(offered);
        self.bounds
            .extend(bounds.iter().map(|&target| case(plain, target)));

        let available = |target: &&Target| plain.verify_for(**target).is_ok();
        let Some(&target) = fixed.iter().rev().chain(&bounds).find(available) else {
            return;
        };
        for call in [
            variants::other_overloads(plain),
            variants::other_values(plain),
        ]
        .concat()
        {
            let is_admitted = call.verify_for(Target::ANY).is_ok();
            let own = call.targets().filter(|_| is_admitted);
            if own.is_some() && own != offered {
                let bounds = grid.around_bounds(own);
                self.bounds
                    .extend(bounds.into_iter().map(|target| case(&call, target)));
            } else if variants::may_be_another_instruction(&call, plain) {
                let lowest = own.and_then(|own| own.lowest());
                self.lowest.extend(lowest.map(|target| case(&call, target)));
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
    pub(super) fn into_parts(self) -> [(&'static str, Vec<Case>); 6] {
        [
            ("fixed targets", self.fixed),
            ("both sides of each bound", self.bounds),
            ("overload types", self.overloads),
            ("values that the spec admits", self.admitted_values),
            ("values that the spec refuses", self.refused_values),
            (
                "overloads and immediates on their lowest target",
                self.lowest,
            ),
        ]
    }
}

/// The possible targets.
struct Grid {
    /// For each processor, from its oldest version to the newest.
    rows: Vec<Vec<Target>>,
    bounds: HashMap<TargetSet, Vec<Target>>,
}

impl Grid {
    fn new() -> Self {
        let row = |&processor: &Processor| {
            let targets = Version::ALL
                .iter()
                .map(|&version| Target::new(processor, version));
            targets.filter(|target| target.verify().is_ok()).collect()
        };
        Self {
            rows: Processor::ALL.iter().map(row).collect(),
            bounds: HashMap::new(),
        }
    }

    /// The neighbours of which only one is in `set`: two versions of one processor, or two processors
    /// at the newest version at which either of them is in it.
    fn around_bounds(&mut self, set: Option<TargetSet>) -> Vec<Target> {
        let Some(set) = set else { return Vec::new() };
        let has = |target| set.is_met_by(target);
        let find = || {
            let versions =
                (self.rows.iter()).flat_map(|row| row.windows(2).map(|pair| (pair[0], pair[1])));
            let processors = self.rows.windows(2).filter_map(|rows| {
                let newest_first = |row: usize| rows[row].iter().copied().rev();
                newest_first(0)
                    .zip(newest_first(1))
                    .find(|&(a, b)| has(a) || has(b))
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
        };
        self.bounds.entry(set).or_insert_with(find).clone()
    }
}
