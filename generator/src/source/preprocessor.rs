//! Joins the tokens of many files, following `include`, `#define` and `#ifdef`.

use std::path::PathBuf;
use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::Loader;
use super::lexer::{self, Lexeme, Lexer, is_word_byte, starts_word};
use super::token::{self, Token};
use crate::diagnostic::{Cause, Fault};
use crate::limits;
use crate::symbols::{Symbol, Symbols};
use crate::text::{SourceFile, SourceMap, Span};

pub(crate) fn is_macro_name(name: &[u8]) -> bool {
    name.first().is_some_and(|&first| starts_word(first)) && name.iter().copied().all(is_word_byte)
}

#[derive(Clone, Copy, PartialEq)]
enum Directive {
    Define,
    IfDefined(bool),
    Else,
    EndIf,
}

/// An `#ifdef` or `#ifndef` that awaits its `#endif`.
struct Conditional {
    span: Span,
    is_taken: bool,
    has_else: bool,
    is_in_live_text: bool,
}

/// A file being read.
struct Reading {
    lexer: Lexer,
    conditionals: Vec<Conditional>,
}

/// The stream of tokens of a root file and all that it includes.
pub(crate) struct Preprocessor<'a> {
    loader: Loader<'a>,
    macros: FxHashSet<Vec<u8>>,
    current: Reading,
    includers: Vec<Reading>,
    pub(crate) map: SourceMap,
    /// The text of the names and strings in the tokens so far.
    pub(crate) words: Symbols,
    /// Why the root file cannot be read at all.
    pub(crate) refusal: Option<Fault>,
    /// If there is this list, no `include` is followed, and the text that gives no token is noted in it.
    pub(super) withheld: Option<Vec<(u8, Span)>>,
}

impl<'a> Preprocessor<'a> {
    pub(crate) fn new(root: SourceFile, loader: Loader<'a>, macros: &[String]) -> Self {
        let root = Arc::new(root);
        let mut map = SourceMap::default();
        Self {
            refusal: admit(&mut map, &root, None).err(),
            loader,
            macros: macros.iter().map(|name| name.as_bytes().to_vec()).collect(),
            current: Reading {
                lexer: Lexer::new(root, 0),
                conditionals: Vec::new(),
            },
            includers: Vec::new(),
            map,
            words: lexer::keyword_table(),
            withheld: None,
        }
    }

    /// The files that an `include` would have read, had they existed.
    pub(crate) fn absent_files(&self) -> Vec<PathBuf> {
        self.loader.absent.iter().cloned().collect()
    }

    #[inline]
    pub(crate) fn next(&mut self) -> Result<Option<Token>, Fault> {
        loop {
            match self.current.lexer.next(&mut self.words)? {
                Lexeme::Token(token) if token.kind == token::INCLUDE => self.include(token.span)?,
                Lexeme::Token(token) => return Ok(Some(token)),
                Lexeme::LeadingHash(token) => {
                    if !self.directive()? {
                        return Ok(Some(token));
                    }
                    self.skip_dead_text()?;
                    if let Some(withheld) = &mut self.withheld {
                        let span = self.current.lexer.span_from(token.span.start as usize);
                        withheld.push((token::DIRECTIVE, span));
                    }
                }
                Lexeme::End => {
                    if let Some(open) = self.current.conditionals.last() {
                        return Err(Fault::new(
                            open.span,
                            "this conditional has no `#endif` in its file",
                        ));
                    }
                    match self.includers.pop() {
                        Some(includer) => self.current = includer,
                        None => return Ok(None),
                    }
                }
            }
        }
    }

    fn include(&mut self, keyword: Span) -> Result<(), Fault> {
        let next = self.current.lexer.next(&mut self.words);
        let name = match next.map_err(|fault| fault.because(Cause::Fatal))? {
            Lexeme::Token(token) if token.kind == token::STRING => token,
            _ => {
                return Err(Fault::new(
                    keyword,
                    "expected a file name in quotes after `include`",
                ));
            }
        };
        if let Some(withheld) = &mut self.withheld {
            withheld.extend([(token::INCLUDE, keyword), (token::INCLUDED_NAME, name.span)]);
            return Ok(());
        }
        let readings = || std::iter::once(&self.current).chain(self.includers.iter().rev());
        let paths = readings().map(|reading| reading.lexer.file.path.as_path());
        let text = self.words.text(Symbol(name.payload as u32));
        let file = self.loader.include(&text, name.span, paths)?;
        // A file may include itself if a guard stops it the second time, so only depth tells.
        if self.includers.len() >= limits::INCLUDE_DEPTH {
            return Err(
                if readings().any(|reading| Arc::ptr_eq(&reading.lexer.file, &file)) {
                    Fault::new(
                        name.span,
                        format!("include cycle: `{text}` includes itself"),
                    )
                    .with_help("guard the file with `#ifndef`, `#define` and `#endif`")
                } else {
                    Fault::new(
                        name.span,
                        format!("includes nest more than {} deep", limits::INCLUDE_DEPTH),
                    )
                },
            );
        }
        let base = admit(&mut self.map, &file, Some(name.span))?;
        let included = Reading {
            lexer: Lexer::new(file, base),
            conditionals: Vec::new(),
        };
        self.includers
            .push(std::mem::replace(&mut self.current, included));
        Ok(())
    }

    fn is_live(&self) -> bool {
        self.current
            .conditionals
            .last()
            .is_none_or(|open| open.is_taken && open.is_in_live_text)
    }

    /// Dead text is skipped by lines, so it need not be made of tokens.
    fn skip_dead_text(&mut self) -> Result<(), Fault> {
        while !self.is_live() {
            let lexer = &mut self.current.lexer;
            lexer.skip_line();
            lexer.skip_trivia()?;
            match lexer.rest() {
                [] => break,
                [b'#', ..] => {
                    lexer.offset += 1;
                    self.directive()?;
                }
                _ => {}
            }
        }
        Ok(())
    }

    /// Obeys the directive after a leading `#`, or returns false if there is none.
    fn directive(&mut self) -> Result<bool, Fault> {
        let is_live = self.is_live();
        let Reading {
            lexer,
            conditionals,
        } = &mut self.current;
        let hash = lexer.offset - 1;
        let directive = match lexer.take_while(is_word_byte) {
            b"define" if is_live => Some(Directive::Define),
            b"ifdef" => Some(Directive::IfDefined(true)),
            b"ifndef" => Some(Directive::IfDefined(false)),
            b"else" => Some(Directive::Else),
            b"endif" => Some(Directive::EndIf),
            _ => None,
        };
        let stands_alone = matches!(
            lexer.rest(),
            [] | [b' ' | b'\t' | b'\n', ..] | [b'/', b'/' | b'*', ..]
        );
        let Some(directive) = directive.filter(|_| stands_alone) else {
            lexer.offset = hash + 1;
            return Ok(false);
        };
        let span = lexer.span_from(hash);
        match (directive, conditionals.last_mut()) {
            (Directive::Define, _) => {
                self.macros.insert(macro_name(lexer)?);
            }
            (Directive::IfDefined(wanted), _) => conditionals.push(Conditional {
                span,
                is_taken: self.macros.contains(&macro_name(lexer)?) == wanted,
                has_else: false,
                is_in_live_text: is_live,
            }),
            (Directive::Else, Some(open)) if open.has_else => {
                return Err(Fault::new(span, "a second `#else`")
                    .with_aside(open.span, "in this conditional"));
            }
            (Directive::Else, Some(open)) => {
                (open.is_taken, open.has_else) = (!open.is_taken, true)
            }
            (Directive::EndIf, Some(_)) => drop(conditionals.pop()),
            (Directive::Else, None) => {
                return Err(Fault::new(span, "`#else` without `#ifdef` or `#ifndef`"));
            }
            (Directive::EndIf, None) => {
                return Err(Fault::new(span, "`#endif` without `#ifdef` or `#ifndef`"));
            }
        }
        end_of_directive(lexer)?;
        Ok(true)
    }
}

/// Enters a file in the map, and returns the position of its first byte.
fn admit(
    map: &mut SourceMap,
    file: &Arc<SourceFile>,
    included_at: Option<Span>,
) -> Result<u32, Fault> {
    let Some(base) = map.add(Arc::clone(file), included_at) else {
        let (mebibytes, includes) = (limits::SOURCE_BYTES >> 20, limits::INCLUDES);
        let message = format!("the input is more than {mebibytes} MiB or {includes} includes");
        return Err(Fault::new(included_at.unwrap_or_default(), message));
    };
    match crate::text::wide_encoding(&file.text) {
        Some(encoding) => Err(Fault::new(
            Span::at(base),
            format!("this file is encoded as {encoding}"),
        )
        .with_help("save it as UTF-8")),
        None => Ok(base),
    }
}

fn macro_name(lexer: &mut Lexer) -> Result<Vec<u8>, Fault> {
    lexer.take_while(|byte| matches!(byte, b' ' | b'\t'));
    let start = lexer.offset;
    let name = lexer.take_while(is_word_byte).to_vec();
    if is_macro_name(&name) {
        Ok(name)
    } else {
        Err(lexer.fault(start, "expected a macro name"))
    }
}

fn end_of_directive(lexer: &mut Lexer) -> Result<(), Fault> {
    loop {
        match lexer.rest() {
            [] | [b'\n', ..] | [b'/', b'/', ..] => return Ok(()),
            [b' ' | b'\t', ..] => lexer.offset += 1,
            [b'/', b'*', ..] => lexer.skip_block_comment()?,
            _ => {
                return Err(lexer.fault(
                    lexer.offset,
                    "only a comment may follow a directive on its line",
                ));
            }
        }
    }
}
