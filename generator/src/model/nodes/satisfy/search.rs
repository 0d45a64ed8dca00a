//! Searches for a type for each variable, such that every relation between them holds.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;
use tdgen_runtime::format1::nodes::{OpaqueSize, relates};
use tdgen_runtime::nodes::{Relation, Type};

/// The comparisons of two types that one search may take.
const BUDGET: usize = 2_000_000;

/// A relation, as one of its two variables sees it.
#[derive(Clone, Copy)]
pub(super) struct Link {
    pub(super) relation: Relation,
    pub(super) other: usize,
    pub(super) is_first: bool,
}

/// The search of one group. Its links name variables by their places in it.
pub(super) struct Search<'a, 's> {
    domains: Vec<Vec<Type<'a>>>,
    links: Vec<Vec<Link>>,
    sizes: &'s [OpaqueSize<'s>],
    budget: usize,
}

impl<'a, 's> Search<'a, 's> {
    pub(super) fn new(
        domains: Vec<Vec<Type<'a>>>,
        links: Vec<Vec<Link>>,
        sizes: &'s [OpaqueSize<'s>],
    ) -> Self {
        // Most groups have a solution among the first few choices, which is cheaper than pruning.
        Self {
            domains,
            links,
            sizes,
            budget: BUDGET / 100,
        }
    }

    /// Also tells how many comparisons it took.
    pub(super) fn finds_no_solution(mut self) -> (bool, usize) {
        let mut granted = self.budget;
        let mut outcome = self.extend(&mut Vec::new());
        if outcome.is_none() {
            granted += BUDGET;
            self.budget = BUDGET;
            outcome = self.prune().and_then(|()| self.extend(&mut Vec::new()));
        }
        (outcome == Some(false), granted - self.budget)
    }

    /// Whether the types `chosen` for the first variables lead to a solution; `None` if the budget ends.
    fn extend(&mut self, chosen: &mut Vec<Type<'a>>) -> Option<bool> {
        let variable = chosen.len();
        if variable == self.domains.len() {
            return Some(true);
        }
        for choice in 0..self.domains[variable].len() {
            let ty = self.domains[variable][choice];
            self.budget = self.budget.checked_sub(self.links[variable].len())?;
            chosen.push(ty);
            let fits = |link: &Link| {
                chosen
                    .get(link.other)
                    .is_none_or(|&other| link.holds(ty, other, self.sizes))
            };
            if self.links[variable].iter().all(fits) && self.extend(chosen)? {
                return Some(true);
            }
            chosen.pop();
        }
        Some(false)
    }

    /// Drops each type that has no partner along some link, until none is left to drop.
    fn prune(&mut self) -> Option<()> {
        let mut pending: IndexSet<usize, FxBuildHasher> = (0..self.domains.len()).collect();
        while let Some(variable) = pending.pop() {
            let mut kept = Vec::new();
            for &ty in &self.domains[variable] {
                let mut spent = 0;
                let has_partner = |link: &Link| {
                    self.domains[link.other]
                        .iter()
                        .inspect(|_| spent += 1)
                        .any(|&other| link.holds(ty, other, self.sizes))
                };
                if self.links[variable].iter().all(has_partner) {
                    kept.push(ty);
                }
                self.budget = self.budget.checked_sub(spent)?;
            }
            if kept.len() < self.domains[variable].len() {
                pending.extend(self.links[variable].iter().map(|link| link.other));
                self.domains[variable] = kept;
            }
        }
        Some(())
    }
}

impl Link {
    fn holds(self, own: Type, other: Type, sizes: &[OpaqueSize]) -> bool {
        let (first, second) = if self.is_first {
            (own, other)
        } else {
            (other, own)
        };
        relates(first, self.relation, second, sizes)
    }
}
