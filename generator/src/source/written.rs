//! One file as it is written: with its comments, directives and `include`s, and without other files.

use std::sync::Arc;

use super::lexer::Lexer;
use super::token::{self, Token};
use super::{Loader, Preprocessor};
use crate::diagnostic::{Diagnostic, Fault};
use crate::text::{SourceFile, Span};

/// Also a form feed, which some people write between pages.
pub(crate) const COMMENT: u8 = b'/';

impl Preprocessor<'_> {
    /// Reads `file` as if each file that it includes were empty, and no macro were defined.
    pub(crate) fn alone(file: SourceFile) -> Self {
        let mut source = Self::new(file, Loader::new(&[], false), &[]);
        source.withheld = Some(Vec::new());
        source
    }
}

/// Whether the parser gets what has this kind.
pub(crate) fn is_parsed(kind: u8) -> bool {
    !matches!(
        kind,
        COMMENT | token::DIRECTIVE | token::INCLUDE | token::INCLUDED_NAME
    )
}

/// The kind and the span of all in `file` that is not a space, a tab or a newline, in order.
pub(crate) fn contents(file: &Arc<SourceFile>) -> Result<Vec<(u8, Span)>, Diagnostic> {
    let mut source = Preprocessor::alone(SourceFile::clone(file));
    collect(&mut source, Lexer::new(Arc::clone(file), 0)).map_err(|fault| fault.locate(&source.map))
}

fn collect(source: &mut Preprocessor<'_>, mut between: Lexer) -> Result<Vec<(u8, Span)>, Fault> {
    source.refusal.take().map_or(Ok(()), Err)?;
    let mut all = Vec::new();
    loop {
        let next = source.next()?;
        let withheld = source.withheld.iter_mut().flat_map(|list| list.drain(..));
        for (kind, span) in withheld.chain(next.map(|Token { kind, span, .. }| (kind, span))) {
            push_comments(&mut between, &mut all)?;
            between.offset = span.end as usize;
            all.push((kind, span));
        }
        if next.is_none() {
            return push_comments(&mut between, &mut all).map(|()| all);
        }
    }
}

fn push_comments(lexer: &mut Lexer, all: &mut Vec<(u8, Span)>) -> Result<(), Fault> {
    loop {
        lexer.take_while(|byte| matches!(byte, b' ' | b'\t' | b'\n'));
        let start = lexer.offset;
        match lexer.rest() {
            [b'/', b'/', ..] => lexer.skip_line(),
            [b'/', b'*', ..] => lexer.skip_block_comment()?,
            [b'\x0C', ..] => lexer.offset += 1,
            _ => return Ok(()),
        }
        all.push((COMMENT, lexer.span_from(start)));
    }
}

/// The tokens of text that may stop anywhere, unless it stops in a comment or a literal. A directive's
/// line gives none, and neither do characters that make no token.
#[cfg(feature = "lsp")]
pub(crate) fn tokens_so_far(text: &[u8]) -> Option<Vec<Token>> {
    use super::lexer::{Lexeme, keyword_table};

    let file = SourceFile::new(Default::default(), text.to_vec(), false);
    let (mut lexer, mut words) = (Lexer::new(Arc::new(file), 0), keyword_table());
    let last_line = memchr::memrchr(b'\n', text).map_or(0, |newline| newline + 1);
    let mut tokens = Vec::new();
    loop {
        let start = lexer.offset;
        match lexer.next(&mut words) {
            Ok(Lexeme::LeadingHash(_))
                if lexer.rest().first().is_some_and(u8::is_ascii_lowercase) =>
            {
                lexer.skip_line();
            }
            Ok(Lexeme::Token(token) | Lexeme::LeadingHash(token)) => tokens.push(token),
            Ok(Lexeme::End) => {
                let gap = &text[start.max(last_line)..];
                return memchr::memmem::find(gap, b"//").is_none().then_some(tokens);
            }
            Err(fault) => {
                let at = fault.position() as usize;
                let is_in_string = at >= last_line && text.get(at) == Some(&b'"');
                if is_in_string || fault.cause() != crate::diagnostic::Cause::BadToken {
                    return None;
                }
            }
        }
    }
}
