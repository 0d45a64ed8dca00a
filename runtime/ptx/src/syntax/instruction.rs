//! Reads instructions with their operands, and labels.

use super::lexer::{Kind, is_word_byte};
use super::parser::{Parsed, Parser};
use super::tree::{Core, InstructionText, Parts, Statement, Term};
use crate::source::Span;

type ReadTerm<'s> = fn(&mut Parser<'s>, &mut InstructionText) -> Parsed<Term>;

impl<'s> Parser<'s> {
    pub(super) fn instruction_or_label(&mut self, text: &mut InstructionText) -> Parsed<Statement> {
        let start = self.token.span;
        text.guard = None;
        if self.eat(b'@') {
            self.eat(b'!');
            text.guard = Some(self.expect_kind(Kind::Name, "a predicate")?);
        }
        if self.token.kind != Kind::Name {
            return Err(self.expected("an instruction"));
        }
        let name = self.token.span;
        text.opcode = self.joined_words();
        if self.at(b':') && text.opcode == start {
            self.advance();
            return self.labelled(start);
        }
        text.spaced_opcode.clear();
        while self.at_spaced_modifier() {
            if text.spaced_opcode.is_empty() {
                text.spaced_opcode.push(text.opcode);
            }
            text.spaced_opcode.push(self.joined_words());
            text.opcode.end = self.previous.end;
        }

        let is_anchored_later = text.opcode.end == name.end && self.starts_line();
        text.anchor = if is_anchored_later {
            self.token.span
        } else {
            text.opcode
        };

        text.operands.clear();
        text.parts.clear();
        self.open_parts.clear();
        let after_call = self.source.bytes(text.opcode).strip_prefix(b"call");
        text.is_call =
            after_call.is_some_and(|rest| !rest.first().is_some_and(|&b| is_word_byte(b)));
        if !self.at(b';') {
            loop {
                let operand = if text.is_call && self.at(b'(') {
                    self.arguments(text)?
                } else {
                    self.operand(text)?
                };
                text.operands.push(operand);
                if !self.eat(b',') {
                    break;
                }
            }
        }
        self.semicolon("`,` or `;`")?;
        text.span = start.to(self.previous);
        Ok(Statement::Instruction)
    }

    /// Passes the current token and the dotted words that directly follow it.
    #[inline]
    fn joined_words(&mut self) -> Span {
        self.lexer.skip_joined_words();
        self.token.span.end = self.lexer.position as u32;
        self.advance()
    }

    fn at_spaced_modifier(&self) -> bool {
        match self.token.kind {
            Kind::Dotted => !matches!(
                self.text(),
                b".reg" | b".loc" | b".loc_intermediate" | b".pragma"
            ),
            // As in `.2d`.
            Kind::Number => matches!(self.text(), [b'.', .., b'a'..=b'z']),
            _ => false,
        }
    }

    fn term(&self, start: Span, core: Core) -> Term {
        Term {
            span: start.to(self.previous),
            prefix: None,
            core,
            offset: None,
            suffix: None,
        }
    }

    #[inline]
    fn at_name(&self) -> bool {
        self.token.kind == Kind::Name && self.named_constant().is_none()
    }

    #[inline]
    fn operand(&mut self, text: &mut InstructionText) -> Parsed<Term> {
        let start = self.token.span;
        let first = match self.token.kind {
            Kind::Name if self.at_name() => self.name_with_marks()?,
            Kind::Mark(b'[') => return self.address(text),
            Kind::Mark(b'{') => self.vector(text)?,
            Kind::Mark(prefix @ (b'!' | b'-')) => return self.prefixed(prefix),
            _ => self.plain()?,
        };
        // A `|` may only follow the first operand, which is for the spec to say.
        if !self.eat(b'|') {
            return Ok(first);
        }
        if !self.at_name() && !self.at(b'_') {
            return Err(self.expected("a name or `_`"));
        }
        let open = self.open_parts.len();
        let second = self.plain()?;
        self.open_parts.extend([first, second]);
        let parts = self.close_parts(open, text);
        Ok(self.term(start, Core::Pair(parts)))
    }

    /// A name, a constant or `_`.
    fn plain(&mut self) -> Parsed<Term> {
        let start = self.token.span;
        let core = match self.token.kind {
            _ if self.at_name() => Core::Name(self.advance()),
            Kind::Mark(b'_') => {
                self.advance();
                Core::Sink
            }
            Kind::Name | Kind::Number | Kind::Mark(b'(' | b'+' | b'-' | b'!' | b'~') => {
                Core::Constant(self.expression()?)
            }
            _ => return Err(self.expected("an operand")),
        };
        Ok(self.term(start, core))
    }

    fn prefixed(&mut self, prefix: u8) -> Parsed<Term> {
        let before = (self.lexer, self.token);
        let start = self.advance();
        if !self.at_name() {
            (self.lexer, self.token) = before;
            return self.plain();
        }
        let mut term = self.suffixed()?;
        (term.prefix, term.span.start) = (Some(prefix.into()), start.start);
        Ok(term)
    }

    #[inline]
    fn name_with_marks(&mut self) -> Parsed<Term> {
        let name = self.advance();
        let mut term = self.term(name, Core::Name(name));
        match self.token.kind {
            Kind::Mark(b'+') => self.offset(&mut term)?,
            Kind::Mark(b'[') => {
                self.advance();
                let index = self.at_name().then(|| self.advance());
                term.core = Core::Element { array: name, index };
                match index {
                    Some(_) => self.offset(&mut term)?,
                    None => term.offset = Some(self.integer_expression()?),
                }
                term.span.end = self.expect(b']')?.end;
            }
            _ => self.suffix(&mut term),
        }
        Ok(term)
    }

    fn offset(&mut self, term: &mut Term) -> Parsed<()> {
        if self.at(b'-') {
            let message = "an offset follows `+`, so a negative one is written `+-4`";
            return Err(self.fail(self.token.span, message));
        }
        if self.eat(b'+') {
            term.offset = Some(self.integer_expression()?);
            term.span.end = self.previous.end;
        }
        Ok(())
    }

    /// A dotted word on the next line is more likely a directive after a lost semicolon.
    #[inline]
    fn suffix(&mut self, term: &mut Term) {
        if self.token.kind == Kind::Dotted && !self.starts_line() {
            term.suffix = Some(self.advance());
            term.span.end = self.previous.end;
        }
    }

    fn suffixed(&mut self) -> Parsed<Term> {
        let mut term = self.plain()?;
        if matches!(term.core, Core::Name(_)) {
            self.suffix(&mut term);
        }
        Ok(term)
    }

    /// Reads terms that commas separate, and then `close`.
    fn terms(
        &mut self,
        read: ReadTerm<'s>,
        close: u8,
        text: &mut InstructionText,
    ) -> Parsed<Parts> {
        let open = self.open_parts.len();
        loop {
            let term = read(self, text)?;
            self.open_parts.push(term);
            if !self.eat(b',') {
                self.expect(close)?;
                return Ok(self.close_parts(open, text));
            }
        }
    }

    fn close_parts(&mut self, open: usize, text: &mut InstructionText) -> Parts {
        let start = text.parts.len() as u32;
        text.parts.extend_from_slice(&self.open_parts[open..]);
        self.open_parts.truncate(open);
        let end = text.parts.len() as u32;
        Parts { start, end }
    }

    fn vector(&mut self, text: &mut InstructionText) -> Parsed<Term> {
        let start = self.advance();
        let parts = self.terms(|parser, _| parser.suffixed(), b'}', text)?;
        Ok(self.term(start, Core::Vector(parts)))
    }

    fn arguments(&mut self, text: &mut InstructionText) -> Parsed<Term> {
        let start = self.advance();
        let parts = if self.eat(b')') {
            Parts { start: 0, end: 0 }
        } else {
            self.terms(|parser, _| parser.plain(), b')', text)?
        };
        Ok(self.term(start, Core::List(parts)))
    }

    fn address(&mut self, text: &mut InstructionText) -> Parsed<Term> {
        let start = self.advance();
        let parts = self.terms(Self::part_of_address, b']', text)?;
        let mut term = self.term(start, Core::Address(parts));
        self.suffix(&mut term);
        Ok(term)
    }

    fn part_of_address(&mut self, text: &mut InstructionText) -> Parsed<Term> {
        if self.at(b'{') {
            return self.vector(text);
        }
        let mut term = self.plain()?;
        if matches!(term.core, Core::Name(_)) {
            self.offset(&mut term)?;
        }
        Ok(term)
    }
}
