//! Reads sections of debug data.

use super::lexer::Kind;
use super::parser::{Parsed, Parser};
use super::tree::Statement;
use crate::feature::Feature;
use crate::source::Span;

impl Parser<'_> {
    pub(super) fn section(&mut self) -> Parsed<Statement> {
        let name = self.expect_kind(Kind::Dotted, "a name such as `.debug_info`")?;
        self.expect(b'{')?;
        let mut labels = Vec::new();
        while !self.eat(b'}') {
            let start = self.token.span;
            if self.line_of_section(&mut labels).is_err() {
                if self.token.kind == Kind::End || self.at_start_of_module_statement() {
                    break;
                }
                self.skip_line(start);
            }
        }
        Ok(Statement::Section(name, labels))
    }

    /// The texts, in other languages, that `.loc_intermediate` points into.
    pub(super) fn intermediate_sources(&mut self) -> Parsed<Statement> {
        self.needs(Feature::INTERMEDIATE_SOURCES, self.previous);
        self.expect(b'{')?;
        while self.eat_word(".code_block").is_some() {
            self.expect(b'{')?;
            self.keyword(".ir_name")?;
            self.expect(b':')?;
            self.expect_kind(Kind::Text, "a name in quotes")?;
            self.keyword(".sourceFileName")?;
            self.expect(b':')?;
            self.count()?;
            if self.text() == b".source_begin" && !self.lexer.skip_to(b".source_end") {
                let start = self.advance();
                self.error(start, "this text has no `.source_end`");
                return Ok(Statement::Annotation);
            }
            self.keyword(".source_begin")?;
            self.keyword(".source_end")?;
            self.expect(b'}')?;
        }
        self.expect(b'}')?;
        Ok(Statement::Annotation)
    }

    fn line_of_section(&mut self, labels: &mut Vec<Span>) -> Parsed<()> {
        if self.token.kind == Kind::Name && self.peek() == Kind::Mark(b':') {
            labels.push(self.advance());
            self.needs(Feature::SECTION_LABEL, self.previous);
            self.advance();
            return Ok(());
        }
        let bits = match self.text() {
            b".b8" => 8,
            b".b16" => 16,
            b".b32" => 32,
            b".b64" => 64,
            _ => return Err(self.expected("`.b8`, `.b16`, `.b32`, `.b64`, a label or `}`")),
        };
        self.advance();
        if matches!(self.token.kind, Kind::Name | Kind::Dotted) {
            return self.debug_address(bits);
        }
        self.debug_number(bits)?;
        while self.eat(b',') {
            self.debug_number(bits)?;
        }
        Ok(())
    }

    /// A label, or the name of a section.
    pub(super) fn debug_label(&mut self) -> Parsed<Span> {
        match self.token.kind {
            Kind::Dotted if !matches!(self.text(), b".b8" | b".b16" | b".b32" | b".b64") => {
                Ok(self.advance())
            }
            _ => self.expect_kind(Kind::Name, "a label"),
        }
    }

    fn debug_address(&mut self, bits: u32) -> Parsed<()> {
        let label = self.debug_label()?;
        if bits < 32 {
            self.error(label, "an address needs `.b32` or `.b64`");
        }
        if self.eat(b'+') {
            self.count()?;
        } else if self.eat(b'-') {
            let second = self.debug_label()?;
            self.needs(Feature::LABEL_DIFFERENCE, label.to(second));
        }
        Ok(())
    }

    fn debug_number(&mut self, bits: u32) -> Parsed<()> {
        let start = self.token.span;
        let is_negative = self.eat(b'-');
        let magnitude = self.count()?.value;
        let span = start.to(self.previous);
        let fits = if is_negative {
            self.needs(Feature::NEGATIVE_DATA, span);
            magnitude <= 1 << (bits - 1)
        } else {
            // ptxas cuts a larger value down to 32 bits.
            bits >= 32 || magnitude < 1 << bits
        };
        if !fits {
            self.error(span, format!("this number does not fit in {bits} bits"));
        }
        Ok(())
    }
}
