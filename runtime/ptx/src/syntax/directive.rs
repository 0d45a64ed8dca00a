//! Tells directives apart, and reads the short ones.

use super::lexer::Kind;
use super::parser::{Parsed, Parser, Place};
use super::tree::{Inlining, Linkage, Position, Statement};
use crate::feature::Feature;
use crate::source::Span;

impl Parser<'_> {
    pub(super) fn directive(&mut self, place: Place) -> Parsed<Statement> {
        let read = match (self.text(), place) {
            (b".loc", Place::Body) => Self::loc,
            (b".loc_intermediate", Place::Body) => |parser: &mut Self| {
                parser.needs(Feature::INTERMEDIATE_LINE, parser.previous);
                parser.position().map(|_| Statement::Annotation)
            },
            (b".version", Place::Module) => Self::version,
            (b".target", _) => |parser: &mut Self| parser.list(Self::name).map(Statement::Target),
            (b".address_size", Place::Module) => {
                |parser: &mut Self| parser.count().map(Statement::AddressSize)
            }
            (b".file", Place::Module) => Self::file,
            (b".section", Place::Module) => Self::section,
            (b".nv_intermediate_source_section", Place::Module) => Self::intermediate_sources,
            (b".pragma", _) => |parser: &mut Self| parser.pragmas().map(Statement::Pragma),
            (b".alias", _) => Self::alias,
            (b".loc" | b".loc_intermediate", Place::Module) => {
                return self.misplaced("in a function");
            }
            (b".version" | b".address_size" | b".file" | b".section", Place::Body) => {
                return self.misplaced("outside functions");
            }
            (b".branchtargets" | b".calltargets" | b".callprototype", _) => {
                return self.misplaced("after a label in a function");
            }
            _ => return self.declaration(place),
        };
        self.advance();
        read(self)
    }

    fn misplaced(&mut self, place: &str) -> Parsed<Statement> {
        let span = self.token.span;
        Err(self.fail(
            span,
            format!("`{}` belongs {place}", self.source.word(span)),
        ))
    }

    fn declaration(&mut self, place: Place) -> Parsed<Statement> {
        let start = self.token.span;
        let linkage = match self.text() {
            b".extern" => Linkage::Extern,
            b".visible" => Linkage::Visible,
            b".weak" => Linkage::Weak,
            b".common" => Linkage::Common,
            _ => Linkage::Internal,
        };
        if linkage != Linkage::Internal {
            self.advance();
        }
        if linkage == Linkage::Common {
            self.needs(Feature::COMMON, start);
        } else if matches!(self.text(), b".func" | b".entry") {
            return self.function(linkage);
        }
        if place == Place::Body && linkage != Linkage::Internal {
            let linkage = self.source.word(start);
            self.error(
                start,
                format!("a `{linkage}` variable belongs outside functions"),
            );
        }
        self.variables(linkage)
    }

    fn version(&mut self) -> Parsed<Statement> {
        self.expect_kind(Kind::Number, "a version such as `8.0`")
            .map(Statement::Version)
    }

    fn file(&mut self) -> Parsed<Statement> {
        let index = self.count()?;
        let name = self.expect_kind(Kind::Text, "a file name in quotes")?;
        // Its time and its size.
        for _ in 0..2 {
            if self.eat(b',') {
                self.count()?;
            }
        }
        Ok(Statement::File { index, name })
    }

    fn position(&mut self) -> Parsed<Position> {
        Ok(Position {
            file: self.small_count()?,
            line: self.small_count()?,
            column: self.small_count()?,
        })
    }

    /// Takes a `.loc` of three plain numbers, which may be every other line, without making tokens of them.
    #[inline]
    pub(crate) fn plain_loc(&mut self) -> Option<Position> {
        let mut lexer = Some(self.lexer).filter(|_| self.text() == b".loc")?;
        let position = Position {
            file: lexer.plain_number()?,
            line: lexer.plain_number()?,
            column: lexer.plain_number()?,
        };
        let (end, next) = (lexer.position, lexer.next());
        if next.kind == Kind::Mark(b',') {
            return None;
        }
        (self.previous, self.token, self.lexer) = (Span::new(end - 1, end), next, lexer);
        Some(position)
    }

    fn loc(&mut self) -> Parsed<Statement> {
        let (position, mut inlining) = (self.position()?, None);
        if self.eat(b',') {
            let keyword = self.keyword("function_name")?;
            self.needs(Feature::INLINED_AT, keyword);
            let function_name = self.debug_label()?;
            if self.eat(b'+') {
                self.count()?;
            }
            self.expect(b',')?;
            let start = self.keyword("inlined_at")?;
            inlining = Some(Inlining {
                function_name,
                call: self.position()?,
                call_span: start.to(self.previous),
            });
        }
        Ok(Statement::Loc { position, inlining })
    }

    pub(super) fn keyword(&mut self, word: &str) -> Parsed<Span> {
        self.eat_word(word)
            .ok_or_else(|| self.expected(&format!("`{word}`")))
    }

    /// The strings of a `.pragma`, with their quotes.
    pub(super) fn pragmas(&mut self) -> Parsed<Vec<Span>> {
        let strings = self.list(|parser| parser.expect_kind(Kind::Text, "a string"))?;
        self.semicolon("`,` or `;`")?;
        Ok(strings)
    }

    fn alias(&mut self) -> Parsed<Statement> {
        self.needs(Feature::ALIAS, self.previous);
        let alias = self.name()?;
        self.expect(b',')?;
        let function = self.name()?;
        self.semicolon("`;`")?;
        Ok(Statement::Alias { alias, function })
    }

    /// What follows the colon of `label`.
    pub(super) fn labelled(&mut self, label: Span) -> Parsed<Statement> {
        let statement = if let Some(directive) = self.eat_word(".branchtargets") {
            self.needs(Feature::BRANCH_TARGETS, directive);
            Statement::BranchTargets(label, self.list(Self::names)?)
        } else if self.eat_word(".calltargets").is_some() {
            Statement::CallTargets(label, self.list(Self::name)?)
        } else if self.eat_word(".callprototype").is_some() {
            Statement::CallPrototype(label, Box::new(self.call_prototype()?))
        } else {
            return Ok(Statement::Label(label));
        };
        self.semicolon("`;`")?;
        Ok(statement)
    }
}
