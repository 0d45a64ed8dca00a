//! Finds constraints that no types can satisfy.
//!
//! Values that must have the same type become one variable. Each connected group of variables is
//! searched over the usual types and those near the types that the constraints name. The search has
//! a budget, and a group that it cannot settle counts as satisfiable.

use indexmap::{IndexMap, IndexSet};
use rustc_hash::{FxBuildHasher, FxHashMap};
use tdgen_runtime::format1::nodes::{Constraint, OpaqueSize, relates};
use tdgen_runtime::nodes::{ExpectedType, Relation, Scalar, Type};

const WIDTHS: [u32; 10] = [32, 64, 16, 8, 128, 1, 2, 4, 256, 512];
const FLOATS: [Scalar; 6] = [Scalar::F32, Scalar::F64, Scalar::F16, Scalar::BF16, Scalar::F80, Scalar::F128];
const LENGTHS: [u32; 7] = [2, 4, 1, 8, 16, 32, 64];

/// The comparisons of two types that one group may take.
const BUDGET: usize = 2_000_000;
/// A group with more variables than this, or that names more types, is not searched.
const LARGEST_GROUP: usize = 64;
const MOST_NAMED_TYPES: usize = 8;

/// The indices of values whose constraints contradict each other, if there are any.
pub(super) fn conflict(results: u16, constraints: &[Constraint], sizes: &[OpaqueSize]) -> Option<Vec<u32>> {
    let mut problem = Problem::default();
    // Merge first, so that every later demand lands on its final variable.
    for &constraint in constraints {
        if let Constraint::Relates(first, Relation::SameAs, second) = constraint {
            let (first, second) = (problem.variable(Value::Own(first)), problem.variable(Value::Own(second)));
            problem.merge(first, second);
        }
    }
    for &constraint in constraints {
        match constraint {
            Constraint::Is(index, _) | Constraint::ElementIs(index, _) => problem.demand(index, constraint),
            Constraint::Relates(_, Relation::SameAs, _) => {}
            Constraint::Relates(first, Relation::CarriesSmallerThan, second) => {
                if first < results.into() {
                    return Some(vec![first]);
                }
                problem.demand(first, Constraint::Is(first, ExpectedType::Exactly(Type::Chain)));
                problem.link(Value::Carried(first), Relation::SmallerThan, Value::Own(second));
            }
            Constraint::Relates(first, relation, second) => problem.link(Value::Own(first), relation, Value::Own(second)),
        }
    }
    let mut seen = vec![false; problem.variables.len()];
    (0..seen.len()).find_map(|start| {
        let group = problem.group(start, &mut seen);
        problem.is_contradictory(&group, sizes).then(|| problem.indices(&group))
    })
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Value {
    /// The type of a result or an operand.
    Own(u32),
    /// The type that an operand carries.
    Carried(u32),
}

#[derive(Default)]
struct Problem<'a> {
    variables: IndexMap<Value, Variable<'a>, FxBuildHasher>,
}

struct Variable<'a> {
    /// Leads to the variable that stands for all that were merged with this one.
    parent: usize,
    demands: Vec<Constraint<'a>>,
    links: Vec<Link>,
}

/// A relation, as one of its two variables sees it.
#[derive(Clone, Copy)]
struct Link {
    relation: Relation,
    other: usize,
    is_first: bool,
}

impl<'a> Problem<'a> {
    fn variable(&mut self, value: Value) -> usize {
        let entry = self.variables.entry(value);
        let index = entry.index();
        entry.or_insert(Variable { parent: index, demands: Vec::new(), links: Vec::new() });
        self.root(index)
    }

    fn root(&mut self, mut index: usize) -> usize {
        while self.variables[index].parent != index {
            let grandparent = self.variables[self.variables[index].parent].parent;
            self.variables[index].parent = grandparent;
            index = grandparent;
        }
        index
    }

    fn merge(&mut self, first: usize, second: usize) {
        self.variables[second].parent = first;
    }

    fn demand(&mut self, index: u32, constraint: Constraint<'a>) {
        let variable = self.variable(Value::Own(index));
        self.variables[variable].demands.push(constraint);
    }

    fn link(&mut self, first: Value, relation: Relation, second: Value) {
        let (first, second) = (self.variable(first), self.variable(second));
        self.variables[first].links.push(Link { relation, other: second, is_first: true });
        self.variables[second].links.push(Link { relation, other: first, is_first: false });
    }

    /// The variables that links connect to `start`, the nearest first; none if they were seen before.
    fn group(&self, start: usize, seen: &mut [bool]) -> Vec<usize> {
        let mut is_new = |variable: &usize| !std::mem::replace(&mut seen[*variable], true);
        let mut group = Vec::from_iter(Some(start).filter(&mut is_new));
        let mut next = 0;
        while let Some(&variable) = group.get(next) {
            group.extend(self.variables[variable].links.iter().map(|link| link.other).filter(&mut is_new));
            next += 1;
        }
        group
    }

    /// The indices in the profile that `group` stands for, in order.
    fn indices(&mut self, group: &[usize]) -> Vec<u32> {
        let roots: Vec<usize> = (0..self.variables.len()).map(|variable| self.root(variable)).collect();
        let members = self.variables.keys().zip(roots).filter(|(_, root)| group.contains(root));
        let mut indices: Vec<u32> = members.map(|(&(Value::Own(index) | Value::Carried(index)), _)| index).collect();
        indices.sort_unstable();
        indices.dedup();
        indices
    }

    fn is_contradictory(&self, group: &[usize], sizes: &[OpaqueSize]) -> bool {
        let variables = || group.iter().map(|&variable| &self.variables[variable]);
        let named: IndexSet<Type, FxBuildHasher> = variables().flat_map(Variable::named_types).collect();
        if let [variable] = *group {
            // With nothing to relate to, one type of each kind stands for all.
            let variable = &self.variables[variable];
            if variable.links.is_empty() {
                let kinds = named.iter().copied().chain([Type::I32, Type::F32]);
                let mut kinds = kinds.flat_map(|ty| [Some(ty), ty.scalar().map(|scalar| Type::Vector(2, scalar))]);
                return !kinds.any(|ty| ty.is_some_and(|ty| variable.admits(ty)));
            }
        }
        if group.is_empty() || group.len() > LARGEST_GROUP || named.len() > MOST_NAMED_TYPES {
            return false;
        }
        let candidates = candidates(&Vec::from_iter(named), sizes);
        let places: FxHashMap<usize, usize> = group.iter().copied().zip(0..).collect();
        let domain = |variable: &Variable| candidates.iter().copied().filter(|&ty| variable.admits(ty)).collect();
        let links = |variable: &Variable| variable.links.iter().map(|&link| Link { other: places[&link.other], ..link }).collect();
        let search = Search { domains: variables().map(domain).collect(), links: variables().map(links).collect(), sizes, budget: 0 };
        search.finds_no_solution()
    }
}

impl<'a> Variable<'a> {
    fn named_types(&self) -> impl Iterator<Item = Type<'a>> {
        self.demands.iter().flat_map(|demand| match demand {
            Constraint::Is(_, expected) | Constraint::ElementIs(_, expected) => match expected {
                ExpectedType::Exactly(ty) => std::slice::from_ref(ty),
                ExpectedType::OneOf(types) => types,
                _ => &[],
            },
            Constraint::Relates(..) => &[],
        })
        .copied()
    }

    /// Whether `ty` meets the demands, and what the links imply whatever is at their other end.
    fn admits(&self, ty: Type) -> bool {
        let is_vector = ExpectedType::Vector.admits(ty);
        let meets = |demand: &Constraint| match (demand, ty.scalar()) {
            (Constraint::Is(_, expected), _) => expected.admits(ty),
            (Constraint::ElementIs(_, expected), Some(element)) => is_vector && expected.admits(Type::Scalar(element)),
            _ => false,
        };
        let can_link = |link: &Link| match link.relation {
            Relation::SubvectorOf => is_vector,
            Relation::ElementOf => is_vector != link.is_first,
            _ => true,
        };
        self.demands.iter().all(meets) && self.links.iter().all(can_link)
    }
}

/// The types to try: the usual ones, and those that share an element, a length or a size with one in `named`.
fn candidates<'a>(named: &[Type<'a>], sizes: &[OpaqueSize]) -> Vec<Type<'a>> {
    let mut scalars: IndexSet<Scalar, FxBuildHasher> = named.iter().filter_map(|ty| ty.scalar()).collect();
    scalars.extend(WIDTHS.map(Scalar::Int).into_iter().chain(FLOATS));
    let mut lengths = IndexSet::<u32, FxBuildHasher>::from_iter(LENGTHS);
    let mut total_widths = Vec::new();
    for &ty in named {
        match ty {
            Type::Scalar(scalar) => total_widths.push(scalar.bits()),
            Type::Vector(length, element) | Type::ScalableVector(length, element) => {
                lengths.extend([length, length.saturating_mul(2)]);
                total_widths.extend(length.checked_mul(element.bits()));
            }
            Type::Opaque(name) => total_widths.extend(sizes.iter().find(|size| size.name == name).map(|size| size.bits)),
            _ => {}
        }
    }
    scalars.extend(total_widths.iter().copied().map(Scalar::Int));

    let mut types = named.to_vec();
    types.extend(scalars.iter().copied().map(Type::Scalar));
    let vectors = |length, element| [Type::Vector(length, element), Type::ScalableVector(length, element)];
    for &element in &scalars {
        let filling = total_widths.iter().filter(|&width| width % element.bits() == 0).map(|width| width / element.bits());
        types.extend(lengths.iter().copied().chain(filling).flat_map(|length| vectors(length, element)));
    }
    types
}

/// The search of one group. Its links name variables by their places in it.
struct Search<'a, 's> {
    domains: Vec<Vec<Type<'a>>>,
    links: Vec<Vec<Link>>,
    sizes: &'s [OpaqueSize<'s>],
    budget: usize,
}

impl<'a> Search<'a, '_> {
    fn finds_no_solution(mut self) -> bool {
        // Most groups have a solution among the first few choices, which is cheaper than pruning.
        self.budget = BUDGET / 100;
        let mut outcome = self.extend(&mut Vec::new());
        if outcome.is_none() {
            self.budget = BUDGET;
            outcome = self.prune().and_then(|()| self.extend(&mut Vec::new()));
        }
        outcome == Some(false)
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
            let fits = |link: &Link| chosen.get(link.other).is_none_or(|&other| link.holds(ty, other, self.sizes));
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
                    self.domains[link.other].iter().inspect(|_| spent += 1).any(|&other| link.holds(ty, other, self.sizes))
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
        let (first, second) = if self.is_first { (own, other) } else { (other, own) };
        relates(first, self.relation, second, sizes)
    }
}
