//! The name of an instance, which is never stored as text.

use core::cmp::Ordering;
use core::fmt::{self, Write};
use core::hash::{Hash, Hasher};

use super::{Type, mangle};

/// The full name of an [`Instance`](super::Instance). Display it, or compare it with a string; neither allocates.
///
/// Names are equal, ordered and hashed by their text.
#[derive(Clone, Copy)]
pub struct MangledName<'a> {
    pub(super) base: &'a str,
    pub(super) overloads: &'a [Type<'a>],
}

impl fmt::Display for MangledName<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.base)?;
        self.overloads.iter().try_for_each(|&ty| {
            f.write_str(".")?;
            mangle::write(f, ty)
        })
    }
}

impl fmt::Debug for MangledName<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\"{self}\"")
    }
}

impl PartialEq<str> for MangledName<'_> {
    fn eq(&self, name: &str) -> bool {
        /// Fails on text that does not continue the name.
        struct Unmatched<'n>(&'n str);

        impl fmt::Write for Unmatched<'_> {
            fn write_str(&mut self, text: &str) -> fmt::Result {
                self.0 = self.0.strip_prefix(text).ok_or(fmt::Error)?;
                Ok(())
            }
        }

        let mut rest = Unmatched(name);
        fmt::write(&mut rest, format_args!("{self}")).is_ok() && rest.0.is_empty()
    }
}

impl PartialEq<&str> for MangledName<'_> {
    fn eq(&self, name: &&str) -> bool {
        *self == **name
    }
}

impl PartialEq for MangledName<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for MangledName<'_> {}

impl PartialOrd for MangledName<'_> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Ord for MangledName<'_> {
    fn cmp(&self, other: &Self) -> Ordering {
        self.pieces().cmp(other.pieces())
    }
}

impl Hash for MangledName<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.pieces().for_each(|piece| piece.hash(state));
    }
}

/// Nearly every name is one piece.
const PIECE: usize = 128;

impl MangledName<'_> {
    /// Its text, in pieces that are filled up with zeros, each with its length.
    fn pieces(self) -> impl Iterator<Item = ([u8; PIECE], usize)> {
        let piece = move |skipped| {
            let mut window = Window {
                skipped,
                bytes: [0; PIECE],
                length: 0,
            };
            let goes_on = write!(window, "{self}").is_err();
            (
                (window.bytes, window.length),
                goes_on.then_some(skipped + PIECE),
            )
        };
        core::iter::successors(Some(piece(0)), move |last| last.1.map(piece)).map(|each| each.0)
    }
}

/// Keeps one piece of a text, and fails if more follows.
struct Window {
    skipped: usize,
    bytes: [u8; PIECE],
    length: usize,
}

impl Write for Window {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        let skipped = self.skipped.min(text.len());
        self.skipped -= skipped;
        for &byte in &text.as_bytes()[skipped..] {
            *self.bytes.get_mut(self.length).ok_or(fmt::Error)? = byte;
            self.length += 1;
        }
        Ok(())
    }
}
