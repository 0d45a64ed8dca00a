//! The cursor over tokens, and the choice between kinds of statement.

use super::lexer::{Kind, Lexer, Token};
use super::number;
use super::tree::{Count, InstructionText, Statement, Term};
use crate::fault::Fault;
use crate::feature::Feature;
use crate::source::{Source, Span};

/// The one constant that has a name.
pub(crate) const WARP_SIZE: &[u8] = b"WARP_SZ";

/// A syntax error, which [`Parser::faults`] already holds.
pub(super) struct Failed;

pub(super) type Parsed<T> = Result<T, Failed>;

/// Where a statement stands.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Place {
    Module,
    Body,
}

pub(crate) struct Parser<'s> {
    pub(super) source: Source<'s>,
    /// Stands after `token`.
    pub(super) lexer: Lexer<'s>,
    pub(super) token: Token,
    pub(super) previous: Span,
    /// How deep the current expression or initialiser is.
    pub(super) depth: u32,
    /// The parts of the operands that are still open.
    pub(super) open_parts: Vec<Term>,
    /// Names that stand for integers.
    pub(super) constants: Vec<(&'s [u8], i64)>,
    /// What is wrong with the last statement. The caller takes these out.
    pub(crate) faults: Vec<Fault>,
    /// What its syntax needs of the target. The caller takes these out too.
    pub(crate) features: Vec<(Feature, Span)>,
}

impl<'s> Parser<'s> {
    pub(crate) fn new(source: Source<'s>) -> Self {
        let start = source.start();
        let mut lexer = Lexer::new(source.0, start);
        Self {
            source,
            token: lexer.next(),
            lexer,
            previous: Span::new(start, start),
            depth: 0,
            open_parts: Vec::new(),
            constants: vec![(WARP_SIZE, 32)],
            faults: Vec::new(),
            features: Vec::new(),
        }
    }

    pub(crate) fn define_constant(&mut self, name: &'s [u8], value: i64) {
        self.constants.push((name, value));
    }

    /// The first token of the next statement, which is empty at the end of the text.
    pub(crate) fn upcoming(&self) -> Span {
        self.token.span
    }

    /// Goes on after the semicolon that ends at `end`.
    #[inline]
    pub(crate) fn resume(&mut self, end: usize) {
        (self.lexer.position, self.token.span) = (end, Span::new(end - 1, end));
        self.advance();
    }

    /// Reads a statement. If it is an instruction, `text` gets its parts.
    pub(crate) fn next(&mut self, place: Place, text: &mut InstructionText) -> Option<Statement> {
        let first = self.token;
        let statement = match (first.kind, place) {
            (Kind::End, _) => return None,
            (Kind::Name | Kind::Mark(b'@'), Place::Body) => self.instruction_or_label(text),
            (Kind::Dotted, _) => self.directive(place),
            (Kind::Mark(b'{'), Place::Body) => Ok(self.single(Statement::Open)),
            (Kind::Mark(b'}'), Place::Body) => Ok(self.single(Statement::Close)),
            (Kind::Mark(b'#'), _) => {
                Err(self.fail(first.span, "PTX has no preprocessor; run `cpp` on it first"))
            }
            (Kind::Mark(b'@'), Place::Module) if self.peek() == Kind::Mark(b'@') => {
                Err(self.fail(first.span, "`.section` has taken the place of `@@DWARF`"))
            }
            (_, Place::Body) => Err(self.expected("a statement")),
            (_, Place::Module) => Err(self.expected("a directive, since no function is open")),
        };
        Some(statement.unwrap_or_else(|Failed| self.recover(first, place)))
    }

    fn single(&mut self, statement: Statement) -> Statement {
        self.advance();
        statement
    }

    /// Passes the current token, and gives its span.
    #[inline]
    pub(super) fn advance(&mut self) -> Span {
        self.previous = self.token.span;
        self.token = self.lexer.next();
        self.previous
    }

    /// The token after the current one.
    pub(super) fn peek_token(&self) -> Token {
        let mut lexer = self.lexer;
        lexer.next()
    }

    pub(super) fn peek(&self) -> Kind {
        self.peek_token().kind
    }

    pub(super) fn text(&self) -> &'s [u8] {
        self.source.bytes(self.token.span)
    }

    pub(super) fn starts_line(&self) -> bool {
        self.source
            .has_line_break(self.previous.end, self.token.span.start)
    }

    #[inline]
    pub(super) fn at(&self, mark: u8) -> bool {
        matches!(self.token.kind, Kind::Mark(found) if found == mark)
    }

    #[inline]
    pub(super) fn eat(&mut self, mark: u8) -> bool {
        let is_there = self.at(mark);
        if is_there {
            self.advance();
        }
        is_there
    }

    /// Passes a name or a dotted word, if it is `word`.
    pub(super) fn eat_word(&mut self, word: &str) -> Option<Span> {
        (self.text() == word.as_bytes()).then(|| self.advance())
    }

    pub(super) fn expect(&mut self, mark: u8) -> Parsed<Span> {
        if self.at(mark) {
            return Ok(self.advance());
        }
        Err(self.expected(&format!("`{}`", char::from(mark))))
    }

    pub(super) fn expect_kind(&mut self, kind: Kind, what: &str) -> Parsed<Span> {
        if self.token.kind == kind {
            return Ok(self.advance());
        }
        Err(self.expected(what))
    }

    /// Ends a statement. One that only lacks its semicolon at the end of a line still counts.
    #[inline]
    pub(super) fn semicolon(&mut self, expected: &str) -> Parsed<()> {
        if self.eat(b';') {
            return Ok(());
        }
        let failed = self.expected(expected);
        let could_start_statement = matches!(
            self.token.kind,
            Kind::Name | Kind::Dotted | Kind::Mark(b'@' | b'}') | Kind::End
        );
        if !(could_start_statement && self.starts_line()) || self.looks_like_operand() {
            return Err(failed);
        }
        if let Some(fault) = self.faults.last_mut() {
            fault.is_unknown_word = false;
            fault
                .related
                .push((self.previous, "the statement before it ends here"));
        }
        Ok(())
    }

    /// Whether the current token more likely follows a lost comma than a lost semicolon.
    pub(super) fn looks_like_operand(&self) -> bool {
        self.token.kind == Kind::Name && matches!(self.peek(), Kind::Mark(b',' | b')'))
    }

    /// A name that a module can declare.
    pub(super) fn name(&mut self) -> Parsed<Span> {
        if matches!(self.text(), WARP_SIZE | b"function_name" | b"inlined_at") {
            return Err(self.expected("a name that is not reserved"));
        }
        self.expect_kind(Kind::Name, "a name")
    }

    pub(super) fn count(&mut self) -> Parsed<Count> {
        let value = match self.token.kind {
            Kind::Number => number::value(self.text()).map(|constant| constant.integer()),
            _ => Ok(self.named_constant()),
        };
        match value {
            Ok(Some(value)) => Ok(Count {
                value: value.cast_unsigned(),
                span: self.advance(),
            }),
            Ok(None) => Err(self.expected("an integer")),
            Err(message) => Err(self.fail(self.token.span, message)),
        }
    }

    pub(super) fn small_count(&mut self) -> Parsed<u32> {
        let count = self.count()?;
        u32::try_from(count.value)
            .map_err(|_| self.fail(count.span, "this number does not fit in 32 bits"))
    }

    #[inline]
    pub(super) fn named_constant(&self) -> Option<i64> {
        let text = self.text();
        let constant = self.constants.iter().find(|(name, _)| *name == text);
        constant.map(|&(_, value)| value)
    }

    /// One or more of `item`, which commas separate.
    pub(super) fn list<T>(
        &mut self,
        mut item: impl FnMut(&mut Self) -> Parsed<T>,
    ) -> Parsed<Vec<T>> {
        let mut items = vec![item(self)?];
        while self.eat(b',') {
            items.push(item(self)?);
        }
        Ok(items)
    }

    pub(super) fn needs(&mut self, feature: Feature, span: Span) {
        self.features.push((feature, span));
    }

    /// Reports an error after which the statement can still be read.
    pub(super) fn error(&mut self, span: Span, message: impl Into<String>) {
        self.faults.push(Fault::error(span, message));
    }

    #[cold]
    pub(super) fn fail(&mut self, span: Span, message: impl Into<String>) -> Failed {
        self.error(span, message);
        Failed
    }

    #[cold]
    pub(super) fn expected(&mut self, what: &str) -> Failed {
        let Token { kind, span } = self.token;
        let message = match kind {
            Kind::Invalid(flaw) => flaw.message().to_owned(),
            Kind::End => format!("expected {what}, but the text ends"),
            _ => format!("expected {what}, found `{}`", self.source.quote(span)),
        };
        let mut fault = Fault::error(span, message);
        fault.is_unknown_word = kind == Kind::Dotted;
        self.faults.push(fault);
        Failed
    }
}
