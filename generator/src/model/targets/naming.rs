//! Reads the value of `--target`.

use bumpalo::Bump;
use tdgen_runtime::format1::targets::TargetId;
use tdgen_runtime::targets::ParseTargetError;

use super::{Part, Targets};
use crate::diagnostic::nearest;

/// A spec with more names does not list them in a message.
const MOST_LISTED: usize = 100;

impl Targets<'_> {
    /// The error is a usage message.
    pub(crate) fn parse(&self, text: &str) -> Result<TargetId, String> {
        let find = |parts: &[Part], name: &str| {
            let is_named = |part: &Part| part.names().any(|own| own == name);
            parts.iter().position(is_named).map(|index| index as u16)
        };
        // Format 1 gives a target no lifetime, so a command keeps its catalog until it ends.
        let catalog = self.lasting_catalog.get_or_init(|| {
            let bump: &Bump = Box::leak(Box::default());
            bump.alloc(self.new_catalog(bump))
        });
        let parsed = catalog.parse(
            text,
            |name| find(&self.processors, name),
            |name| find(&self.versions, name),
            |name| Some(self.features.all.get_index_of(name)? as u16),
        );
        let name = |index| text.split(',').nth(index).unwrap_or(text).trim();
        parsed.map_err(|error| match error {
            ParseTargetError::UnknownName { index, .. } => {
                let parts = self.processors.iter().chain(&self.versions);
                let names = parts.clone().map(|part| part.name);
                unknown("target", name(index), parts.flat_map(Part::names), names)
            }
            ParseTargetError::UnknownFeature { index, .. } => {
                let names = self.features.all.keys().copied();
                unknown("feature", &name(index)[1..], names.clone(), names)
            }
            error => format!("invalid target `{}`: {error}", text.escape_debug()),
        })
    }
}

/// The message for a `name` that is none of `spellings`.
fn unknown<'a>(
    kind: &str,
    name: &str,
    spellings: impl Iterator<Item = &'a str>,
    names: impl Iterator<Item = &'a str>,
) -> String {
    let hint = match (nearest_name(name, spellings), &Vec::from_iter(names)[..]) {
        (Some(nearest), _) => format!("did you mean `{nearest}`?"),
        (None, []) => format!("the spec declares no {kind}s"),
        (None, names @ [first, second, ..]) if names.len() > MOST_LISTED => {
            let count = names.len();
            format!("the spec declares {count}, such as {first} and {second}")
        }
        (None, names) => format!("the spec declares {}", names.join(", ")),
    };
    format!("unknown {kind} `{}`; {hint}", name.escape_debug())
}

/// Names of targets differ mostly in a number, so of two that are as near in spelling, that decides.
fn nearest_name<'a>(name: &str, names: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let number = |name: &str| {
        let digits: String = name.chars().filter(char::is_ascii_digit).collect();
        digits.parse().unwrap_or(0_u64)
    };
    let close = names.filter_map(|candidate| nearest(name, [candidate]));
    close.min_by_key(|candidate| {
        (
            strsim::osa_distance(&name.to_lowercase(), &candidate.to_lowercase()),
            number(name).abs_diff(number(candidate)),
        )
    })
}
