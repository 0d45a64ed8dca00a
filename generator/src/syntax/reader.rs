//! Cuts the token stream into batches of whole statements and parses them, ahead of their use.

use std::sync::{Mutex, PoisonError, mpsc};
use std::thread;

use super::ast::Statements;
use super::errors::Wording;
use super::known_defs::KnownDefs;
use super::recovery::{self, Input};
use super::tree::Tree;
use crate::diagnostic::{Cause, Fault};
use crate::limits::{self, Limit};
use crate::source::Preprocessor;
use crate::source::token::{self, Token};
use crate::symbols::Symbol;
use crate::text::Span;

/// Few enough for a batch to stay in the cache, and enough for handing it over to cost nothing.
const TOKENS_PER_BATCH: usize = 4096;
const MOST_BAD_TOKENS: usize = 10_000;
const BATCHES_AHEAD: usize = 10;

/// Some top-level statements.
#[derive(Default)]
pub(crate) struct Batch {
    pub(super) tree: Tree,
    word_bytes: Vec<u8>,
    word_lengths: Vec<usize>,
    pub(crate) errors: Vec<Fault>,
    /// The first token of a statement that never ends, and so may have swallowed others.
    pub(crate) unclosed: Option<usize>,
    /// Why the text after these statements cannot be read. No batch follows it.
    pub(crate) fatal: Option<Fault>,
}

impl Batch {
    pub(crate) fn statements(&self) -> Statements<'_> {
        Statements::new(self.tree.roots())
    }

    /// The text of the words that no earlier batch has, in the order of their numbers.
    pub(crate) fn new_words(&self) -> impl Iterator<Item = &[u8]> {
        let mut rest = &self.word_bytes[..];
        self.word_lengths
            .iter()
            .filter_map(move |&length| rest.split_off(..length))
    }
}

/// Gives `consume` each batch in order, until it fails. A statement is parsed whole, so its tokens are bounded.
pub(crate) fn read(
    source: &mut Preprocessor<'_>,
    most_tokens: usize,
    mut consume: impl FnMut(Batch) -> Result<(), Fault>,
) -> Result<(), Fault> {
    if let Some(refusal) = source.refusal.take() {
        return Err(refusal);
    }
    let mut reader = Reader {
        source,
        most_tokens,
        nesting: Nesting::default(),
        known_defs: KnownDefs::default(),
        next: None,
        words_sent: 0,
        is_done: false,
    };
    // A short spec is one batch, and is not worth a thread.
    reader.next().map_or(Ok(()), &mut consume)?;
    if reader.is_done {
        return Ok(());
    }
    let reader = Mutex::new(reader);
    let lock = || reader.lock().unwrap_or_else(PoisonError::into_inner);
    thread::scope(|scope| {
        let (sender, receiver) = mpsc::sync_channel(BATCHES_AHEAD);
        let read_ahead = move || lock().all(|batch| sender.send(batch).is_ok());
        match thread::Builder::new().spawn_scoped(scope, read_ahead) {
            Ok(_) => receiver.into_iter().try_for_each(consume),
            Err(_) => lock().try_for_each(consume),
        }
    })
}

/// How deep the parser will recurse, told from the tokens alone.
#[derive(Default)]
struct Nesting {
    depth: u32,
    /// The depth just inside each open bracket, and whether that is a brace.
    brackets: Vec<(u32, bool)>,
    previous: u8,
}

impl Nesting {
    /// Takes in a token, and tells whether it starts a top-level statement.
    #[inline]
    fn step(&mut self, kind: u8) -> bool {
        let previous = std::mem::replace(&mut self.previous, kind);
        match kind {
            b'(' | b'[' | b'{' | b'<' => {
                self.depth += 1;
                self.brackets.push((self.depth, kind == b'{'));
            }
            // Only a brace closes a brace, so that a stray bracket does not cut a block in two.
            b')' | b']' | b'>' => self.close(|is_brace| !is_brace),
            b'}' | b';' => {
                while self.brackets.last().is_some_and(|bracket| !bracket.1) {
                    self.close(|_| true);
                }
                self.close(|_| kind == b'}');
            }
            // A body without braces nests too, until a statement starts afresh.
            token::THEN | token::IN => self.depth += 1,
            _ if matches!(previous, b';' | b'}') && token::starts_statement(kind) => {
                self.depth = self.brackets.last().map_or(0, |bracket| bracket.0);
                return self.brackets.is_empty();
            }
            _ => {}
        }
        false
    }

    #[inline]
    fn close(&mut self, may_close: impl FnOnce(bool) -> bool) {
        if let Some((inside, _)) = self.brackets.pop_if(|bracket| may_close(bracket.1)) {
            self.depth = inside - 1;
        }
    }
}

struct Reader<'s, 'a> {
    source: &'s mut Preprocessor<'a>,
    most_tokens: usize,
    nesting: Nesting,
    known_defs: KnownDefs,
    /// The first token of the next batch.
    next: Option<Token>,
    words_sent: usize,
    is_done: bool,
}

impl Reader<'_, '_> {
    /// Appends the tokens of a batch, and records how deep they nest.
    fn fill(
        &mut self,
        tokens: &mut Vec<Token>,
        deepest: &mut u32,
        bad_tokens: &mut Vec<Option<Fault>>,
    ) -> Result<(), Fault> {
        tokens.extend(self.next.take());
        while let Some(token) = self
            .source
            .next()
            .or_else(|fault| invalid(fault, bad_tokens))?
        {
            if self.nesting.step(token.kind) && tokens.len() >= TOKENS_PER_BATCH {
                self.next = Some(token);
                break;
            }
            if tokens.len() >= self.most_tokens.saturating_add(TOKENS_PER_BATCH) {
                let message = format!("this statement has more than {} tokens", self.most_tokens);
                return Err(Fault::over(Limit::Length, message).or_at(token.span));
            }
            if self.nesting.depth > *deepest {
                if self.nesting.depth > limits::NESTING {
                    let message = format!(
                        "brackets and statements nest more than {} deep",
                        limits::NESTING
                    );
                    return Err(Fault::new(token.span, message));
                }
                *deepest = self.nesting.depth;
            }
            tokens.push(token);
        }
        Ok(())
    }
}

/// The token that stands for a lexer's error, unless nothing can be read after it.
#[cold]
fn invalid(fault: Fault, bad_tokens: &mut Vec<Option<Fault>>) -> Result<Option<Token>, Fault> {
    if fault.cause() != Cause::BadToken {
        return Err(fault);
    }
    // The file is no spec at all.
    if bad_tokens.len() >= MOST_BAD_TOKENS {
        return Err(fault.into_last());
    }
    let (span, payload) = (Span::at(fault.position()), bad_tokens.len() as i64);
    bad_tokens.push(Some(fault));
    Ok(Some(Token {
        kind: token::INVALID,
        span,
        payload,
    }))
}

impl Iterator for Reader<'_, '_> {
    type Item = Batch;

    fn next(&mut self) -> Option<Batch> {
        if self.is_done {
            return None;
        }
        let (mut tokens, mut deepest) = (Vec::with_capacity(TOKENS_PER_BATCH * 5 / 4), 0);
        let mut bad_tokens = Vec::new();
        let cut = self.fill(&mut tokens, &mut deepest, &mut bad_tokens).err();
        let Preprocessor { words, map, .. } = &*self.source;
        let input = Input {
            tokens,
            depth: deepest,
            bad_tokens,
            is_cut_short: cut.is_some(),
            wording: Wording {
                words,
                map,
                following: self.next,
            },
        };
        let parsed = recovery::parse(input, &mut self.known_defs);
        let mut batch = Batch {
            tree: parsed.tree,
            errors: parsed.errors,
            unclosed: parsed.unclosed,
            fatal: parsed.fatal.or(cut),
            ..Batch::default()
        };
        for number in self.words_sent..words.len() {
            let word = words.bytes(Symbol(number as u32));
            batch.word_bytes.extend_from_slice(word);
            batch.word_lengths.push(word.len());
        }
        self.words_sent = words.len();
        self.is_done = self.next.is_none() || batch.fatal.is_some();
        Some(batch)
    }
}
