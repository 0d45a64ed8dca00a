//! Reads a target from a list of names.

use core::fmt;

use super::descriptor::TargetId;

/// Why a text is not a target.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ParseTargetError {
    /// A name is neither a processor nor a version.
    #[non_exhaustive]
    UnknownName {
        /// Its place in the list, from 0.
        index: usize,
    },
    /// The text names two different processors.
    TwoProcessors,
    /// The text names two different versions.
    TwoVersions,
}

impl fmt::Display for ParseTargetError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::UnknownName { index } => {
                write!(
                    f,
                    "name #{index} of the target is neither a processor nor a version"
                )
            }
            Self::TwoProcessors => f.write_str("a target has at most one processor"),
            Self::TwoVersions => f.write_str("a target has at most one version"),
        }
    }
}

impl core::error::Error for ParseTargetError {}

/// Reads names that commas separate, in any order. An empty text leaves out both parts.
pub fn parse(
    text: &str,
    find_processor: impl Fn(&str) -> Option<u16>,
    find_version: impl Fn(&str) -> Option<u16>,
) -> Result<TargetId, ParseTargetError> {
    let mut target = TargetId::default();
    if text.is_empty() {
        return Ok(target);
    }
    for (index, name) in text.split(',').map(str::trim).enumerate() {
        let (part, found, clash) = if let Some(found) = find_processor(name) {
            (
                &mut target.processor,
                found,
                ParseTargetError::TwoProcessors,
            )
        } else if let Some(found) = find_version(name) {
            (&mut target.version, found, ParseTargetError::TwoVersions)
        } else {
            return Err(ParseTargetError::UnknownName { index });
        };
        if part.replace(found).is_some_and(|earlier| earlier != found) {
            return Err(clash);
        }
    }
    Ok(target)
}
