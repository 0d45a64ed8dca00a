//! Text that an error owns without allocating.

use core::fmt::{self, Write};

/// A copy of some text, cut short if it is long, for errors that cannot borrow it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Excerpt {
    bytes: [u8; Self::CAPACITY],
    length: u8,
    is_cut: bool,
}

impl Excerpt {
    const CAPACITY: usize = 46;

    pub(crate) fn new(text: impl fmt::Display) -> Self {
        let mut copier = Copier(Self {
            bytes: [0; Self::CAPACITY],
            length: 0,
            is_cut: false,
        });
        copier.0.is_cut = write!(copier, "{text}").is_err();
        copier.0
    }

    /// The text, or as much of its start as was kept.
    pub fn as_str(&self) -> &str {
        core::str::from_utf8(&self.bytes[..self.length.into()]).unwrap_or_default()
    }
}

/// Fails once the excerpt is full.
struct Copier(Excerpt);

impl Write for Copier {
    fn write_char(&mut self, c: char) -> fmt::Result {
        let Excerpt { bytes, length, .. } = &mut self.0;
        let room = bytes[usize::from(*length)..].get_mut(..c.len_utf8());
        *length += c.encode_utf8(room.ok_or(fmt::Error)?).len() as u8;
        Ok(())
    }

    fn write_str(&mut self, text: &str) -> fmt::Result {
        text.chars().try_for_each(|c| self.write_char(c))
    }
}

impl fmt::Display for Excerpt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{}{}",
            self.as_str().escape_debug(),
            if self.is_cut { "..." } else { "" }
        )
    }
}

impl fmt::Debug for Excerpt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\"{self}\"")
    }
}
