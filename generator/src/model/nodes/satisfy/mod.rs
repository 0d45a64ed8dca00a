//! Finds constraints that no types can satisfy.
//!
//! Values that must have the same type become one variable. Each connected group of variables is
//! searched over the usual types and those near the types that the constraints name. The search has
//! a budget, and a group that it cannot settle counts as satisfiable.

mod candidates;
mod search;

use indexmap::{IndexMap, IndexSet};
use rustc_hash::{FxBuildHasher, FxHashMap};
use tdgen_runtime::format1::nodes::{Constraint, OpaqueSize};
use tdgen_runtime::nodes::{ExpectedType, Relation, Type};

use candidates::candidates;
use search::{Link, Search};

/// A group with more variables than this, or that names more types, is not searched.
const LARGEST_GROUP: usize = 16;
const MOST_NAMED_TYPES: usize = 8;

/// The indices of values whose constraints contradict each other, if there are any.
///
/// `spend` counts steps, and tells whether to go on.
pub(super) fn conflict(
    results: u16,
    constraints: &[Constraint],
    sizes: &[OpaqueSize],
    spend: &dyn Fn(usize) -> bool,
) -> Option<Vec<u32>> {
    let mut problem = Problem::default();
    // Merge first, so that every later demand lands on its final variable.
    for &constraint in constraints {
        if let Constraint::Relates(first, Relation::SameAs, second) = constraint {
            let (first, second) = (
                problem.variable(Value::Own(first)),
                problem.variable(Value::Own(second)),
            );
            problem.merge(first, second);
        }
    }
    for &constraint in constraints {
        match constraint {
            Constraint::Is(index, _) | Constraint::ElementIs(index, _) => {
                problem.demand(index, constraint)
            }
            Constraint::Relates(_, Relation::SameAs, _) => {}
            Constraint::Relates(first, Relation::CarriesSmallerThan, second) => {
                if first < results.into() {
                    return Some(vec![first]);
                }
                problem.demand(
                    first,
                    Constraint::Is(first, ExpectedType::Exactly(Type::Chain)),
                );
                problem.link(
                    Value::Carried(first),
                    Relation::SmallerThan,
                    Value::Own(second),
                );
            }
            Constraint::Relates(first, relation, second) => {
                problem.link(Value::Own(first), relation, Value::Own(second))
            }
        }
    }
    let mut seen = vec![false; problem.variables.len()];
    (0..seen.len()).find_map(|start| {
        let group = problem.group(start, &mut seen);
        problem
            .is_contradictory(&group, sizes, spend)
            .then(|| problem.indices(&group))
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

impl<'a> Problem<'a> {
    fn variable(&mut self, value: Value) -> usize {
        let entry = self.variables.entry(value);
        let index = entry.index();
        entry.or_insert(Variable {
            parent: index,
            demands: Vec::new(),
            links: Vec::new(),
        });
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
        self.variables[first].links.push(Link {
            relation,
            other: second,
            is_first: true,
        });
        self.variables[second].links.push(Link {
            relation,
            other: first,
            is_first: false,
        });
    }

    /// The variables that links connect to `start`, the nearest first; none if they were seen before.
    fn group(&self, start: usize, seen: &mut [bool]) -> Vec<usize> {
        let mut is_new = |variable: &usize| !std::mem::replace(&mut seen[*variable], true);
        let mut group = Vec::from_iter(Some(start).filter(&mut is_new));
        let mut next = 0;
        while let Some(&variable) = group.get(next) {
            group.extend(
                self.variables[variable]
                    .links
                    .iter()
                    .map(|link| link.other)
                    .filter(&mut is_new),
            );
            next += 1;
        }
        group
    }

    /// The indices in the profile that `group` stands for, in order.
    fn indices(&mut self, group: &[usize]) -> Vec<u32> {
        let roots: Vec<usize> = (0..self.variables.len())
            .map(|variable| self.root(variable))
            .collect();
        let members = self
            .variables
            .keys()
            .zip(roots)
            .filter(|(_, root)| group.contains(root));
        let mut indices: Vec<u32> = members
            .map(|(&(Value::Own(index) | Value::Carried(index)), _)| index)
            .collect();
        indices.sort_unstable();
        indices.dedup();
        indices
    }

    fn is_contradictory(
        &self,
        group: &[usize],
        sizes: &[OpaqueSize],
        spend: &dyn Fn(usize) -> bool,
    ) -> bool {
        let variables = || group.iter().map(|&variable| &self.variables[variable]);
        if !variables().all(Variable::admits_any) {
            return true;
        }
        if group.len() > LARGEST_GROUP || variables().all(|variable| variable.links.is_empty()) {
            return false;
        }
        let named: IndexSet<Type, FxBuildHasher> =
            variables().flat_map(Variable::named_types).collect();
        if named.len() > MOST_NAMED_TYPES || !spend(0) {
            return false;
        }
        let is_order = |link: &&Link| {
            link.is_first && matches!(link.relation, Relation::SmallerThan | Relation::SubvectorOf)
        };
        let orders = variables()
            .flat_map(|variable| &variable.links)
            .filter(is_order)
            .count();
        let candidates = candidates(
            &Vec::from_iter(named),
            orders.min(group.len()) as u32,
            sizes,
        );
        let places: FxHashMap<usize, usize> = group.iter().copied().zip(0..).collect();
        let domain = |variable: &Variable| {
            candidates
                .iter()
                .copied()
                .filter(|&ty| variable.admits(ty))
                .collect()
        };
        let links = |variable: &Variable| {
            variable
                .links
                .iter()
                .map(|&link| Link {
                    other: places[&link.other],
                    ..link
                })
                .collect()
        };
        let demands: usize = variables().map(|variable| 1 + variable.demands.len()).sum();
        if !spend(demands * candidates.len()) {
            return false;
        }
        let search = Search::new(
            variables().map(domain).collect(),
            variables().map(links).collect(),
            sizes,
        );
        let (is_contradictory, comparisons) = search.finds_no_solution();
        spend(comparisons) && is_contradictory
    }
}

impl<'a> Variable<'a> {
    fn named_types(&self) -> impl Iterator<Item = Type<'a>> {
        self.demands
            .iter()
            .flat_map(|demand| match demand {
                Constraint::Is(_, expected) | Constraint::ElementIs(_, expected) => {
                    match expected {
                        ExpectedType::Exactly(ty) => std::slice::from_ref(ty),
                        ExpectedType::OneOf(types) => types,
                        _ => &[],
                    }
                }
                Constraint::Relates(..) => &[],
            })
            .copied()
    }

    /// Taken alone, a variable cannot tell two types of one kind apart unless it names one.
    fn admits_any(&self) -> bool {
        let kinds = self.named_types().chain([Type::I32, Type::F32]);
        let vector_of = |ty: Type<'a>| ty.scalar().map(|scalar| Type::Vector(2, scalar));
        kinds
            .flat_map(|ty| [Some(ty), vector_of(ty)])
            .flatten()
            .any(|ty| self.admits(ty))
    }

    /// Whether `ty` meets the demands, and what the links imply whatever is at their other end.
    fn admits(&self, ty: Type) -> bool {
        let is_vector = ExpectedType::Vector.admits(ty);
        let meets = |demand: &Constraint| match (demand, ty.scalar()) {
            (Constraint::Is(_, expected), _) => expected.admits(ty),
            (Constraint::ElementIs(_, expected), Some(element)) => {
                is_vector && expected.admits(Type::Scalar(element))
            }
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

#[cfg(test)]
mod tests {
    use super::*;

    /// Constraints are chosen among those that hold of random types, so each profile has a solution.
    #[test]
    fn a_satisfiable_profile_has_no_conflict() {
        use Relation::*;
        use tdgen_runtime::format1::nodes::relates;

        let names = "i1 i3 i8 i24 i32 i33 i80 i96 f16 bf16 f32 f80 v1i8 v3i1 v2i16 v3i8 v5i8 v5f16 v3f32 v4f32 v96i1 \
            v2f80 nxv1i8 nxv2i16 nxv3i8 nxv3f32 nxv32i1 ch";
        let types: Vec<Type> = names
            .split(' ')
            .map(|name| Type::from_name(name).unwrap())
            .collect();
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..500 {
            let values: Vec<Type> = (0..4).map(|_| types[random.usize(..types.len())]).collect();
            let mut constraints = Vec::new();
            for (first, &ty) in (0..).zip(&values) {
                let kinds = [
                    ExpectedType::Exactly(ty),
                    ExpectedType::Integer,
                    ExpectedType::Float,
                    ExpectedType::Pointer(None),
                ];
                constraints.extend(
                    kinds
                        .into_iter()
                        .filter(|kind| kind.admits(ty))
                        .map(|kind| Constraint::Is(first, kind)),
                );
                if let (true, Some(element)) = (ExpectedType::Vector.admits(ty), ty.scalar()) {
                    constraints.push(Constraint::ElementIs(
                        first,
                        ExpectedType::Exactly(Type::Scalar(element)),
                    ));
                }
                for (second, &other) in (0..).zip(&values) {
                    let relations = [
                        SameAs,
                        SmallerThan,
                        ElementOf,
                        SubvectorOf,
                        SameLengthAs,
                        SameSizeAs,
                    ]
                    .into_iter();
                    let holding = relations.filter(|&relation| relates(ty, relation, other, &[]));
                    constraints.extend(
                        holding.map(|relation| Constraint::Relates(first, relation, second)),
                    );
                }
            }
            constraints.retain(|_| random.u8(..3) > 0);
            assert_eq!(
                conflict(0, &constraints, &[], &|_| true),
                None,
                "{values:?} satisfy {constraints:?}"
            );
        }
    }
}
