//! Finds the next statement after a syntax error, so that one slip gives one finding.

use super::lexer::{Kind, Lexer, Token};
use super::parser::{Parser, Place};
use super::tree::{Names, Statement};
use crate::source::Span;

/// What has been passed of a broken statement.
#[derive(Default)]
struct Skipped {
    names: Vec<Names>,
    /// Those of them that have a colon, or a line of their own in place of it.
    labels: Vec<Names>,
    is_function: bool,
    open_braces: usize,
    /// The last token was one that no statement ends with.
    is_unfinished: bool,
}

impl Parser<'_> {
    /// Passes the statement that begins with `first`, which failed at the current token.
    pub(super) fn recover(&mut self, first: Token, place: Place) -> Statement {
        let failed_at = self.token.span.start;
        self.lexer = Lexer::new(self.source.0, first.span.end as usize);
        self.token = first;
        let mut skipped = Skipped::default();
        let opens_body = match self.text() {
            b".loc" | b".loc_intermediate" | b".file" | b".version" | b".target"
            | b".address_size" | b"#" => {
                self.skip_line(first.span);
                false
            }
            b"@" if place == Place::Module && self.peek() == Kind::Mark(b'@') => {
                self.skip_line(first.span);
                false
            }
            _ if place == Place::Module && first.kind != Kind::Dotted => {
                // Most likely a function ended early, and this is the rest of it.
                self.advance();
                while self.token.kind != Kind::End && !self.at_start_of_module_statement() {
                    self.advance();
                }
                false
            }
            _ => self.skip_statement(first, failed_at, place, &mut skipped),
        };
        let names = match first.kind {
            Kind::Dotted => skipped.names,
            _ => skipped.labels,
        };
        Statement::Broken { names, opens_body }
    }

    /// Passes the rest of the line that `start` is on, up to a closing brace.
    pub(super) fn skip_line(&mut self, start: Span) {
        if self.token.span == start {
            self.advance();
        }
        while self.token.kind != Kind::End && !self.starts_line() && !self.at(b'}') {
            self.advance();
        }
    }

    pub(super) fn at_start_of_module_statement(&self) -> bool {
        match self.text() {
            b".visible"
            | b".extern"
            | b".weak"
            | b".common"
            | b".entry"
            | b".func"
            | b".file"
            | b".section"
            | b".nv_intermediate_source_section"
            | b".alias"
            | b".version"
            | b".target"
            | b".address_size" => true,
            // These are modifiers too.
            b".global" | b".const" => self.starts_line(),
            _ => false,
        }
    }

    pub(super) fn at_start_of_body_statement(&self) -> bool {
        match self.token.kind {
            Kind::Name => matches!(self.peek(), Kind::Dotted | Kind::Mark(b':' | b';')),
            _ => matches!(
                self.text(),
                b".reg" | b".local" | b".shared" | b".loc" | b"@"
            ),
        }
    }

    /// Returns whether it stopped after the `{` of a function's body.
    fn skip_statement(
        &mut self,
        first: Token,
        failed_at: u32,
        place: Place,
        skipped: &mut Skipped,
    ) -> bool {
        loop {
            let Token { kind, span } = self.token;
            let is_late = span.start >= failed_at && span != first.span;
            match kind {
                Kind::End => return false,
                Kind::Mark(b';') if span.start >= failed_at => {
                    self.advance();
                    return false;
                }
                Kind::Mark(b'{') if skipped.is_function => {
                    self.advance();
                    return true;
                }
                Kind::Mark(b'{')
                    if place == Place::Body
                        && span != first.span
                        && !skipped.is_unfinished
                        && self.opens_block() =>
                {
                    return false;
                }
                Kind::Mark(b'{') => skipped.open_braces += 1,
                Kind::Mark(b'}') if skipped.open_braces > 0 => skipped.open_braces -= 1,
                Kind::Mark(b'}') if is_late && self.closes_block() => return false,
                _ if is_late && self.starts_next_statement(skipped) => return false,
                Kind::Dotted => skipped.is_function |= matches!(self.text(), b".func" | b".entry"),
                // Parameters show a function whose keyword is misspelt.
                Kind::Mark(b'(') if place == Place::Module && self.peek_is_parameter() => {
                    skipped.is_function = true
                }
                Kind::Name => self.note_name(span == first.span, skipped),
                _ => {}
            }
            skipped.is_unfinished = matches!(kind, Kind::Mark(b',' | b'(' | b'=' | b'{'));
            self.advance();
        }
    }

    fn peek_is_parameter(&self) -> bool {
        let next = self.peek_token();
        matches!(self.source.bytes(next.span), b".param" | b".reg" | b")")
    }

    fn note_name(&self, is_first: bool, skipped: &mut Skipped) {
        let (name, next) = (self.token.span, self.peek_token());
        let count = (next.kind == Kind::Mark(b'<')).then_some(u32::MAX);
        skipped.names.push(Names { name, count });
        let is_alone = is_first && self.source.has_line_break(name.end, next.span.start);
        if is_alone || next.kind == Kind::Mark(b':') {
            skipped.labels.push(Names { name, count });
        }
    }

    /// Whether the current `{` has statements behind it, and not the elements of a vector.
    fn opens_block(&self) -> bool {
        let mut lexer = self.lexer;
        let [first, second] = [lexer.next(), lexer.next()];
        match (first.kind, second.kind) {
            (Kind::Dotted | Kind::Mark(b'@'), _) | (Kind::Name, Kind::Mark(b':')) => true,
            (Kind::Name, Kind::Dotted) => second.span.range().len() > ".x".len(),
            _ => false,
        }
    }

    /// Whether the current `}` ends a block, and not a vector that lost its `{`.
    fn closes_block(&self) -> bool {
        !matches!(self.peek(), Kind::Mark(b',' | b';' | b']' | b'|'))
    }

    fn starts_next_statement(&self, skipped: &Skipped) -> bool {
        if !self.starts_line() {
            return false;
        }
        let could_be_statement = matches!(
            self.token.kind,
            Kind::Name | Kind::Dotted | Kind::Mark(b'@')
        );
        self.at_start_of_module_statement()
            || could_be_statement
                && !(skipped.is_function || skipped.is_unfinished || self.looks_like_operand())
    }
}
