//! The error of `FromStr` on a generated enum.

use core::fmt;

use crate::excerpt::Excerpt;

/// A text is not the name of any variant of a generated enum.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct UnknownName {
    of: &'static str,
    name: Excerpt,
}

/// The error for `name`, which the enum `of` lacks.
pub fn unknown_name(of: &'static str, name: &str) -> UnknownName {
    let name = Excerpt::new(name);
    UnknownName { of, name }
}

impl fmt::Display for UnknownName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "no `{}` is named `{}`", self.of, self.name)
    }
}

impl core::error::Error for UnknownName {}
