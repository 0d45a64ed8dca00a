//! Reads a target from a list of names.

use core::fmt;

use super::catalog::Catalog;
use super::descriptor::TargetId;
use super::features::Changes;

/// Why a text is not a target.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ParseTargetError {
    /// A name is neither a processor nor a version.
    #[non_exhaustive]
    UnknownName {
        /// Its place in the list, from 0.
        index: usize,
        /// The name.
        name: QuotedName,
    },
    /// The text is not the name of a processor.
    NotAProcessor(QuotedName),
    /// The text is not the name of a version.
    NotAVersion(QuotedName),
    /// The text names two different processors.
    TwoProcessors,
    /// The text names two different versions.
    TwoVersions,
    /// What follows a `+` or a `-` is not a feature.
    #[non_exhaustive]
    UnknownFeature {
        /// Its place in the list, from 0.
        index: usize,
        /// The name, without the sign.
        name: QuotedName,
    },
    /// A feature has neither a `+` nor a `-` before it.
    UnsignedFeature(QuotedName),
}

impl fmt::Display for ParseTargetError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::UnknownName { name, .. } => {
                write!(f, "{name} is neither a processor nor a version")
            }
            Self::NotAProcessor(name) => write!(f, "{name} is not a processor"),
            Self::NotAVersion(name) => write!(f, "{name} is not a version"),
            Self::TwoProcessors => f.write_str("a target has at most one processor"),
            Self::TwoVersions => f.write_str("a target has at most one version"),
            Self::UnknownFeature { name, .. } => write!(f, "{name} is not a feature"),
            Self::UnsignedFeature(name) => {
                write!(f, "the feature {name} needs a `+` or a `-` before it")
            }
        }
    }
}

impl core::error::Error for ParseTargetError {}

/// A name that an error owns. It displays in backquotes, and a long one is cut short.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct QuotedName {
    bytes: [u8; 38],
    length: u8,
    is_cut: bool,
}

/// Copies as much of `name` as fits.
pub fn quote(name: &str) -> QuotedName {
    let mut bytes = [0; 38];
    let length = (0..=bytes.len())
        .rfind(|&end| name.is_char_boundary(end))
        .unwrap_or(0);
    bytes[..length].copy_from_slice(&name.as_bytes()[..length]);
    QuotedName {
        bytes,
        length: length as u8,
        is_cut: length < name.len(),
    }
}

impl fmt::Display for QuotedName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = str::from_utf8(&self.bytes[..self.length.into()]).unwrap_or_default();
        write!(
            f,
            "`{}{}`",
            name.escape_debug(),
            if self.is_cut { "..." } else { "" }
        )
    }
}

impl fmt::Debug for QuotedName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// Reads names that commas separate, in any order. An empty text leaves out both parts.
pub fn parse(
    text: &str,
    find_processor: impl Fn(&str) -> Option<u16>,
    find_version: impl Fn(&str) -> Option<u16>,
) -> Result<TargetId, ParseTargetError> {
    read(text, find_processor, find_version, |index, name| {
        Err(unknown_name(index, name))
    })
}

impl Catalog<'static> {
    /// Like [`parse`], and applies each `+feature` and `-feature` in turn.
    pub fn parse(
        &'static self,
        text: &str,
        find_processor: impl Fn(&str) -> Option<u16>,
        find_version: impl Fn(&str) -> Option<u16>,
        find_feature: impl Fn(&str) -> Option<u16>,
    ) -> Result<TargetId, ParseTargetError> {
        let mut changes: Changes = Changes::NONE;
        let parts = read(text, find_processor, find_version, |index, word| {
            let name = word.strip_prefix(['+', '-']);
            let Some(name) = name.filter(|_| !self.features.names.is_empty()) else {
                return Err(match find_feature(word) {
                    Some(_) => ParseTargetError::UnsignedFeature(quote(word)),
                    None => unknown_name(index, word),
                });
            };
            let feature = find_feature(name).ok_or_else(|| ParseTargetError::UnknownFeature {
                index,
                name: quote(name),
            })?;
            (self.features).change(&mut changes, (feature, word.starts_with('+')));
            Ok(())
        })?;
        Ok((self.target(parts.processor, parts.version)).with_changes(&changes))
    }
}

fn unknown_name(index: usize, name: &str) -> ParseTargetError {
    ParseTargetError::UnknownName {
        index,
        name: quote(name),
    }
}

/// `other` gets each name that is neither a processor nor a version, and its place.
fn read(
    text: &str,
    find_processor: impl Fn(&str) -> Option<u16>,
    find_version: impl Fn(&str) -> Option<u16>,
    mut other: impl FnMut(usize, &str) -> Result<(), ParseTargetError>,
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
            other(index, name)?;
            continue;
        };
        if part.replace(found).is_some_and(|earlier| earlier != found) {
            return Err(clash);
        }
    }
    Ok(target)
}
