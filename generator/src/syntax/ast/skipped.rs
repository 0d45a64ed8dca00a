//! Tokens that were skipped after a syntax error, and what can be told from them.

use super::{Name, Word};
use crate::source::token::{self, Token};

/// A statement, the header of one, or an item of a body. It has at least one token.
#[derive(Clone, Copy)]
pub(crate) struct Skipped<'t>(pub(super) &'t [Token]);

/// What its first token says that it was meant to be.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Intent {
    Class,
    Multiclass,
    Def,
    Defm,
    Defvar,
    Foreach,
    If,
    Let,
    Other,
}

/// What stands between the `#`s of a record's name.
pub(crate) enum NamePart {
    Name(Word),
    Text(Word),
    Other,
}

impl<'t> Skipped<'t> {
    pub(crate) fn position(self) -> u32 {
        self.0[0].span.start
    }

    pub(crate) fn intent(self) -> Intent {
        match self.0[0].kind {
            token::CLASS => Intent::Class,
            token::MULTICLASS => Intent::Multiclass,
            token::DEF => Intent::Def,
            token::DEFM => Intent::Defm,
            token::DEFVAR => Intent::Defvar,
            token::FOREACH => Intent::Foreach,
            token::IF => Intent::If,
            token::LET => Intent::Let,
            _ => Intent::Other,
        }
    }

    pub(crate) fn names(self) -> impl Iterator<Item = Name> + use<'t> {
        (self.0.iter().filter(|token| token.kind == token::NAME)).map(Name::of)
    }

    /// The names that stand where a `let` or a declaration has the one that it sets.
    pub(crate) fn assigned_names(self) -> impl Iterator<Item = Name> + use<'t> {
        let is_assigned = |pair: &&[Token]| {
            matches!(
                (pair[0].kind, pair[1].kind),
                (token::LET, token::NAME) | (token::NAME, b'=')
            )
        };
        (self.0.windows(2).filter(is_assigned)).flat_map(|pair| Skipped(pair).names())
    }

    /// The name after `def` or `defm`, as far as it is plain.
    pub(crate) fn record_name(self) -> impl Iterator<Item = NamePart> + use<'t> {
        let (mut rest, mut may_go_on) = (&self.0[1..], true);
        std::iter::from_fn(move || {
            loop {
                let token = rest.split_off_first()?;
                let (word, was_expected) = (Name::of(token).word, std::mem::take(&mut may_go_on));
                return match token.kind {
                    b':' | b';' | b'{' => None,
                    b'#' => {
                        may_go_on = true;
                        continue;
                    }
                    token::NAME if was_expected => Some(NamePart::Name(word)),
                    token::STRING if was_expected => Some(NamePart::Text(word)),
                    _ => {
                        rest = &[];
                        Some(NamePart::Other)
                    }
                };
            }
        })
    }
}
