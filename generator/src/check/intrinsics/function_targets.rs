//! Finds the target of each function of a module, from its attributes.

use tdgen_runtime::format1::targets::TargetId;

use super::outline::{Attributes, Outline};
use crate::model::targets::{Part, Targets};

/// What some attributes name, of all that the spec declares.
#[derive(Clone, Copy)]
struct Named<'a> {
    cpu: Option<&'a str>,
    /// A processor among the features.
    feature: Option<&'a str>,
    version: Option<&'a str>,
}

/// The target for each of `outline.attributes`. Names that the spec does not declare count for nothing.
pub(super) fn read(targets: &Targets, outline: &Outline) -> Vec<Option<TargetId>> {
    let own: Vec<Named> = (outline.attributes.iter())
        .map(|each| named(targets, each))
        .collect();
    let target = |(attributes, &inline): (&Attributes, &Named)| {
        let groups = attributes
            .groups
            .iter()
            .filter_map(|group| outline.groups.get(group));
        // As in LLVM, a group overrides what stands before it.
        let Named {
            cpu,
            feature,
            version,
        } = groups.fold(inline, |earlier, &group| Named {
            cpu: own[group].cpu.or(earlier.cpu),
            feature: own[group].feature.or(earlier.feature),
            version: own[group].version.or(earlier.version),
        });
        let names: Vec<&str> = cpu.or(feature).into_iter().chain(version).collect();
        targets
            .parse(&names.join(","))
            .ok()
            .filter(|_| !names.is_empty())
    };
    outline.attributes.iter().zip(&own).map(target).collect()
}

fn named<'a>(targets: &Targets<'a>, attributes: &Attributes) -> Named<'a> {
    let features = attributes.features.unwrap_or("").split(',');
    let enabled = features.filter_map(|feature| feature.trim().strip_prefix('+'));
    Named {
        cpu: latest(&targets.processors, attributes.cpu.into_iter()),
        feature: latest(&targets.processors, enabled.clone()),
        version: latest(&targets.versions, enabled),
    }
}

/// The last of `parts` that has one of `names`.
fn latest<'a, 'n>(parts: &[Part<'a>], names: impl Iterator<Item = &'n str>) -> Option<&'a str> {
    let position = |name| {
        parts
            .iter()
            .position(|part| part.name == name || part.aliases.contains(&name))
    };
    names
        .filter_map(position)
        .max()
        .map(|index| parts[index].name)
}
