//! Parses a batch to its end, whatever mistakes it has.
//!
//! The grammar stops at the first mistake. A keyword or a mark of structure that is plainly missing
//! is put in, or else the statement or item is marked as skipped, and parsing starts again at its
//! top-level statement. No value is ever guessed, since a wrong guess would bring more errors.

use super::errors::Wording;
use super::extent::Layout;
use super::grammar::{self, Rule};
use super::known_defs::KnownDefs;
use super::tree::{Mistake, Tree};
use crate::diagnostic::{Cause, Fault};
use crate::limits;
use crate::source::token::{self, Token};
use crate::text::Span;

/// Each mistake parses its top-level statement a few times more, which may be long.
const MOST_TOKENS_PARSED_AGAIN: usize = 1 << 24;

/// A batch of tokens and their tree.
#[derive(Default)]
pub(super) struct Parsed {
    pub(super) tree: Tree,
    pub(super) errors: Vec<Fault>,
    /// The first token of a top-level statement that never ends, and so may have swallowed others.
    pub(super) unclosed: Option<usize>,
    /// Why the tree does not reach the last token.
    pub(super) fatal: Option<Fault>,
}

pub(super) struct Input<'a> {
    pub(super) tokens: Vec<Token>,
    /// How deep they nest.
    pub(super) depth: u32,
    /// The error of each [`token::INVALID`] whose payload is an index here.
    pub(super) bad_tokens: Vec<Option<Fault>>,
    /// An error ended the tokens, so running out of them is no mistake of its own.
    pub(super) is_cut_short: bool,
    pub(super) wording: Wording<'a>,
}

pub(super) fn parse(mut input: Input<'_>, known_defs: &mut KnownDefs) -> Parsed {
    let kinds = grammar::input(&input.tokens);
    let sound = known_defs.parse(&kinds, input.depth);
    let (is_sound, mut parsed) = (sound.is_some(), Parsed::default());
    parsed.tree = sound.unwrap_or_default();
    parsed.tree.tokens = std::mem::take(&mut input.tokens);
    if is_sound {
        return parsed;
    }
    let mut recovery = Recovery {
        kinds,
        parsed,
        input,
        work: 0,
        resumed: None,
    };
    recovery.parsed.fatal = recovery.run().err();
    recovery.parsed
}

struct Recovery<'a> {
    input: Input<'a>,
    parsed: Parsed,
    /// What the grammar sees of each token.
    kinds: Vec<u8>,
    work: usize,
    /// The token after those that were skipped last.
    resumed: Option<usize>,
}

impl Recovery<'_> {
    fn run(&mut self) -> Result<(), Fault> {
        let mut from = 0;
        while let Some(mistake) = self
            .parsed
            .tree
            .extend(&self.kinds, from, self.input.depth)?
        {
            from = mistake.top;
            let error = self.recover(&mistake)?;
            self.work += self.kinds.len() - from;
            let is_too_much =
                self.work > MOST_TOKENS_PARSED_AGAIN || self.parsed.errors.len() >= limits::ERRORS;
            match error.map(|error| error.because(Cause::Syntax)) {
                Some(error) if is_too_much => return Err(error.into_last()),
                None if is_too_much => return Ok(()),
                error => self.parsed.errors.extend(error),
            }
        }
        Ok(())
    }

    fn layout(&self) -> Layout<'_> {
        Layout {
            tokens: &self.parsed.tree.tokens,
            map: self.input.wording.map,
        }
    }

    /// Changes the tokens so that the grammar gets past the mistake, and returns its error.
    fn recover(&mut self, mistake: &Mistake) -> Result<Option<Fault>, Fault> {
        let (wording, at) = (self.input.wording, mistake.token);
        let error = wording.mistake(mistake, &self.parsed.tree.tokens);
        if at == self.kinds.len() && (self.input.is_cut_short || self.parsed.unclosed.is_some()) {
            self.close_all(mistake);
            return Ok(None);
        }
        if self.resumed == Some(mistake.start) && self.layout().is_remnant(mistake) {
            self.skip(mistake);
            return Ok(None);
        }
        if mistake.rule == Rule::stray_semicolon {
            self.remove(at);
            return Ok(Some(error));
        }
        if mistake.rule == Rule::missing_block_end && at == self.kinds.len() {
            return Ok(Some(self.close_block(mistake).unwrap_or(error)));
        }
        if self.respell(mistake)? {
            return Ok(Some(error));
        }
        let marks: &[u8] = match mistake.rule {
            Rule::missing_semicolon => b";",
            Rule::missing_body => b";{",
            Rule::missing_body_end => b"}",
            Rule::missing_in => &[token::IN],
            Rule::missing_then => &[token::THEN],
            _ => b"",
        };
        for &mark in marks {
            self.insert(at, mark);
            if self.is_mended(mistake, at + 1)? {
                let tokens = &self.parsed.tree.tokens;
                return Ok(Some(
                    wording
                        .at_line_end(mistake, &tokens[at - 1..])
                        .unwrap_or(error),
                ));
            }
            self.remove(at);
        }
        if at == self.kinds.len() {
            self.close_all(mistake);
            return Ok(Some(error));
        }
        let error = self.missing_bracket(mistake)?.unwrap_or(error);
        Ok(Some(self.skip(mistake).unwrap_or(error)))
    }

    /// The error, if a bracket on an earlier line lets the statement end. It is not left in, since it would change values.
    fn missing_bracket(&mut self, mistake: &Mistake) -> Result<Option<Fault>, Fault> {
        for guess in self.layout().missing_brackets(mistake) {
            self.insert(guess.at, guess.mark);
            let is_mended = self.is_mended(mistake, mistake.token + 1)?;
            self.remove(guess.at);
            if is_mended {
                let tokens = &self.parsed.tree.tokens;
                return Ok(Some(self.input.wording.missing_bracket(&guess, tokens)));
            }
        }
        Ok(None)
    }

    /// An inserted token stands at the end of the one before it.
    fn insert(&mut self, at: usize, kind: u8) {
        let tokens = &mut self.parsed.tree.tokens;
        let span = Span::at(
            at.checked_sub(1)
                .map_or(0, |before| tokens[before].span.end),
        );
        let payload = -1;
        tokens.insert(
            at,
            Token {
                kind,
                span,
                payload,
            },
        );
        self.kinds.insert(at, kind);
    }

    fn remove(&mut self, at: usize) {
        self.parsed.tree.tokens.remove(at);
        self.kinds.remove(at);
    }

    /// Whether the grammar now gets past the end of the statement or item that goes on at `next`, with its braces in order.
    fn is_mended(&mut self, mistake: &Mistake, next: usize) -> Result<bool, Fault> {
        self.work += self.kinds.len() - mistake.top;
        let later = Tree::default().extend(&self.kinds, mistake.top, self.input.depth)?;
        let end = (next..self.kinds.len()).find(|&index| self.kinds[index] == b';');
        Ok(later.is_none_or(|later| {
            let is_stray_brace =
                later.rule == Rule::missing_statement && self.kinds.get(later.token) == Some(&b'}');
            let is_at_end = later.token == self.kinds.len() && self.kinds[next - 1] != b'{';
            is_at_end || (end.is_some_and(|end| later.token > end) && !is_stray_brace)
        }))
    }

    /// Tries the keyword that a name in the place of a statement is nearest to.
    fn respell(&mut self, mistake: &Mistake) -> Result<bool, Fault> {
        let (at, tokens) = (mistake.token, &self.parsed.tree.tokens);
        let Some(keyword) = (self.input.wording.meant_keyword(mistake, tokens))
            .map(|keyword| keyword.1)
            .filter(|&kind| token::starts_statement(kind))
        else {
            return Ok(false);
        };
        let written = std::mem::replace(&mut self.kinds[at], keyword);
        let is_mended = self.is_mended(mistake, at + 1)?;
        if is_mended {
            self.parsed.tree.tokens[at].kind = keyword;
        } else {
            self.kinds[at] = written;
        }
        Ok(is_mended)
    }

    /// Puts in the `}` of a block that is still open at the end, and returns the error if the indentation tells where.
    fn close_block(&mut self, mistake: &Mistake) -> Option<Fault> {
        let Some((brace, at)) = self.layout().unclosed_by_indentation(mistake.top) else {
            self.close_all(mistake);
            return None;
        };
        let tokens = &self.parsed.tree.tokens;
        let error = self.input.wording.unclosed(&tokens[brace], &tokens[at - 1]);
        self.insert(at, b'}');
        Some(error)
    }

    /// Ends all that is open at the end of the tokens.
    fn close_all(&mut self, mistake: &Mistake) {
        self.parsed.unclosed.get_or_insert(mistake.top);
        if !matches!(
            mistake.rule,
            Rule::missing_block_end | Rule::missing_body_end
        ) {
            self.skip(mistake);
        }
        (0..mistake.open_bodies).for_each(|_| self.insert(self.kinds.len(), b'}'));
    }

    /// Returns the error of a bad token, if that is the mistake.
    fn skip(&mut self, mistake: &Mistake) -> Option<Fault> {
        let start = mistake.start;
        let is_empty =
            start == self.kinds.len() || (self.kinds[start] == b'}' && start > mistake.top);
        let (end, is_header) = if is_empty {
            self.insert(start, token::INVALID);
            (start + 1, false)
        } else if matches!(self.kinds[start], b';' | b'}') {
            (start + 1, false)
        } else {
            let resumption = self
                .layout()
                .resumption(start, mistake.token, mistake.is_item);
            (resumption.token, resumption.is_body)
        };
        self.resumed = Some(end).filter(|&end| end < self.kinds.len());
        self.kinds[start..end].fill(grammar::SKIPPED_REST);
        self.kinds[start] = if is_header {
            grammar::SKIPPED_HEADER
        } else {
            grammar::SKIPPED
        };
        let (tokens, wording) = (&self.parsed.tree.tokens, self.input.wording);
        let bad = (tokens[start..end].iter())
            .find(|token| token.kind == token::INVALID && token.payload >= 0)?;
        let is_the_mistake = (tokens.get(mistake.token))
            .is_none_or(|found| wording.share_line(bad.span, found.span));
        (self.input.bad_tokens[bad.payload as usize].take()).filter(|_| is_the_mistake)
    }
}
