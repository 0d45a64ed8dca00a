//! Finds the target of a function of a module, from its attributes.

use rustc_hash::FxHashMap;
use tdgen_runtime::format1::targets::TargetId;

use super::outline::Outline;
use crate::model::targets::{Part, Targets};

/// A target, and its names as `--target` would take them.
pub(super) struct NamedTarget {
    pub(super) id: TargetId,
    pub(super) names: String,
}

/// The targets of the functions that call intrinsics. Names that the spec does not declare count for nothing.
pub(super) struct FunctionTargets {
    /// Many functions share one.
    distinct: Vec<Option<NamedTarget>>,
    of_function: FxHashMap<usize, usize>,
}

impl FunctionTargets {
    pub(super) fn read(targets: &Targets, outline: &Outline) -> Self {
        let (mut distinct, mut of_function) = (Vec::new(), FxHashMap::default());
        let mut known = FxHashMap::default();
        for function in outline.sites.iter().filter_map(|site| site.function) {
            of_function.entry(function).or_insert_with(|| {
                let groups = outline.attributes[function].groups.iter();
                let groups = groups.filter_map(|group| outline.groups.get(group).copied());
                // As in LLVM, a group overrides what stands before it.
                let mut sources = groups.rev().chain([function]);
                let cpu = sources.clone().find_map(|at| outline.attributes[at].cpu);
                let cpu = latest(&targets.processors, cpu.into_iter());
                let source = sources.find(|&at| outline.attributes[at].features.is_some());
                *known.entry((cpu, source)).or_insert_with(|| {
                    let features = source.and_then(|at| outline.attributes[at].features);
                    distinct.push(target(targets, cpu, features.unwrap_or("")));
                    distinct.len() - 1
                })
            });
        }
        Self {
            distinct,
            of_function,
        }
    }

    pub(super) fn of(&self, function: usize) -> Option<&NamedTarget> {
        self.distinct[*self.of_function.get(&function)?].as_ref()
    }
}

/// LLVM also lists versions, and processors, among the features.
fn target(targets: &Targets, cpu: Option<&str>, features: &str) -> Option<NamedTarget> {
    let changes = features.split(',').map(str::trim);
    let enabled = changes
        .clone()
        .filter_map(|change| change.strip_prefix('+'));
    let processor = cpu.or_else(|| latest(&targets.processors, enabled.clone()));
    let parts = processor
        .into_iter()
        .chain(latest(&targets.versions, enabled));
    let is_declared = |change: &&str| {
        (change.strip_prefix(['+', '-']))
            .is_some_and(|name| targets.features.all.contains_key(name))
    };
    let names = Vec::from_iter(parts.chain(changes.filter(is_declared))).join(",");
    let id = targets.parse(&names).ok().filter(|_| !names.is_empty())?;
    Some(NamedTarget { id, names })
}

/// The last of `parts` that has one of `names`.
fn latest<'a, 'n>(parts: &[Part<'a>], names: impl Iterator<Item = &'n str>) -> Option<&'a str> {
    let position =
        |name| (parts.iter()).position(|part| part.name == name || part.aliases.contains(&name));
    let index = names.filter_map(position).max()?;
    Some(parts[index].name)
}
