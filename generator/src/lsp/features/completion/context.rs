//! What is open at the cursor. A half-typed statement has no tree, so this is told from the tokens before it.

use crate::source::token::{self, Token};
use crate::source::written::tokens_so_far;

/// What a bracket holds.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Holds {
    /// So does the file itself.
    Statements,
    /// The body of a class or a def.
    Members,
    Parameters,
    /// Those of a class or a multiclass.
    Arguments,
    Type,
    Elements,
    /// Those of an operator or a dag.
    Operands,
    Bits,
}

/// A bracket that is not closed. Tokens go by their numbers.
pub(super) struct Frame {
    pub(super) holds: Holds,
    pub(super) opener: usize,
    /// The first token of the latest statement or member in it.
    pub(super) head: usize,
    /// The first token after that, or after the latest comma.
    pub(super) item: usize,
    pub(super) commas: usize,
    /// How many variables there were at the bracket, and at the end of the latest statement.
    outer_variables: usize,
    lasting_variables: usize,
}

impl Frame {
    fn is_block(&self) -> bool {
        matches!(self.holds, Holds::Statements | Holds::Members)
    }
}

pub(super) struct Context<'t> {
    text: &'t [u8],
    pub(super) tokens: Vec<Token>,
    /// From the file inwards.
    pub(super) frames: Vec<Frame>,
    /// The names that declare the variables, parameters and fields in sight.
    pub(super) variables: Vec<usize>,
}

impl<'t> Context<'t> {
    /// There is none inside a comment or a literal.
    pub(super) fn at_end_of(text: &'t [u8]) -> Option<Self> {
        let mut context = Self {
            text,
            tokens: tokens_so_far(text)?,
            frames: Vec::new(),
            variables: Vec::new(),
        };
        context.open(Holds::Statements, 0, 0);
        (0..context.tokens.len()).for_each(|number| context.step(number));
        Some(context)
    }

    /// Zero where there is no token.
    pub(super) fn kind(&self, number: usize) -> u8 {
        self.tokens.get(number).map_or(0, |token| token.kind)
    }

    /// The kind of the token `distance` before.
    pub(super) fn kind_before(&self, number: usize, distance: usize) -> u8 {
        self.kind(number.wrapping_sub(distance))
    }

    pub(super) fn word(&self, number: usize) -> &'t [u8] {
        let span = self
            .tokens
            .get(number)
            .map(|token| token.span)
            .unwrap_or_default();
        &self.text[span.start as usize..span.end as usize]
    }

    pub(super) fn innermost(&self) -> &Frame {
        &self.frames[self.frames.len() - 1]
    }

    fn innermost_mut(&mut self) -> &mut Frame {
        let last = self.frames.len() - 1;
        &mut self.frames[last]
    }

    fn step(&mut self, number: usize) {
        match self.kind(number) {
            opener @ (b'{' | b'<' | b'[' | b'(') => {
                self.open(self.held_by(opener, number), number, number + 1)
            }
            closer @ (b'}' | b'>' | b']' | b')') => self.close(closer, number),
            b',' => {
                let frame = self.innermost_mut();
                (frame.item, frame.commas) = (number + 1, frame.commas + 1);
            }
            b';' => {
                self.leave_values();
                self.end_statement(number);
            }
            token::STRING
                if self.kind_before(number, 1) == token::INCLUDE
                    && self.innermost().head + 1 == number =>
            {
                self.start_statement(number + 1);
            }
            token::IN | token::THEN | token::ELSE => {
                self.leave_values();
                self.start_statement(number + 1);
            }
            token::NAME if self.declares(number) => self.variables.push(number),
            keyword if token::starts_statement(keyword) => {
                self.leave_values();
                let is_member = matches!(
                    keyword,
                    token::LET | token::DEFVAR | token::ASSERT | token::DUMP
                );
                if self.innermost().holds == Holds::Members && !is_member {
                    self.close(b'}', number);
                }
                self.start_statement(number);
            }
            _ => {}
        }
    }

    fn held_by(&self, opener: u8, number: usize) -> Holds {
        let frame = self.innermost();
        let statement = Some(self.kind(frame.head)).filter(|_| frame.holds == Holds::Statements);
        match (opener, statement, self.kind_before(number, 1)) {
            (b'{', Some(token::CLASS | token::DEF), _) => Holds::Members,
            (b'{', Some(token::MULTICLASS | token::DEFSET | b'{'), _) => Holds::Statements,
            (b'{', ..) => Holds::Bits,
            (b'<', Some(token::CLASS | token::MULTICLASS), _) if number == frame.head + 2 => {
                Holds::Parameters
            }
            (b'<', _, token::NAME) => Holds::Arguments,
            (b'<', ..) => Holds::Type,
            (b'[', ..) => Holds::Elements,
            _ => Holds::Operands,
        }
    }

    fn open(&mut self, holds: Holds, opener: usize, first: usize) {
        self.frames.push(Frame {
            holds,
            opener,
            head: first,
            item: first,
            commas: 0,
            outer_variables: self.variables.len(),
            lasting_variables: self.variables.len(),
        });
    }

    fn close(&mut self, closer: u8, number: usize) {
        while self.frames.len() > 1 && (closer == b'}' || !self.innermost().is_block()) {
            let Some(frame) = self.frames.pop() else {
                return;
            };
            if frame.holds != Holds::Parameters {
                self.variables.truncate(frame.outer_variables);
            }
            if frame.is_block() {
                return self.end_statement(number);
            } else if closer != b'}' || frame.holds == Holds::Bits {
                return;
            }
        }
    }

    /// Closes the brackets that a broken statement has left open.
    fn leave_values(&mut self) {
        while !self.innermost().is_block() {
            self.frames.pop();
        }
    }

    fn start_statement(&mut self, first: usize) {
        let frame = self.innermost_mut();
        (frame.head, frame.item, frame.commas) = (first, first, 0);
    }

    /// Only a `defvar` or a field outlives its statement.
    fn end_statement(&mut self, last: usize) {
        let frame = self.innermost();
        let lasts = frame.holds == Holds::Members || self.kind(frame.head) == token::DEFVAR;
        let count = if lasts {
            self.variables.len()
        } else {
            frame.lasting_variables
        };
        self.variables.truncate(count);
        self.innermost_mut().lasting_variables = count;
        self.start_statement(last + 1);
    }

    fn declares(&self, number: usize) -> bool {
        let (frame, previous) = (self.innermost(), self.kind_before(number, 1));
        match frame.holds {
            _ if matches!(previous, token::DEFVAR | token::FOREACH) => true,
            Holds::Members | Holds::Parameters => self.follows_type(frame.item, number),
            Holds::Operands if number == frame.item => {
                match self.word(frame.opener.wrapping_sub(1)) {
                    b"!foreach" | b"!filter" | b"!sort" => frame.commas == 0,
                    b"!foldl" => matches!(frame.commas, 2 | 3),
                    _ => false,
                }
            }
            _ => false,
        }
    }

    /// Whether the tokens from `first` up to `number` are a type, so that a new name comes next.
    pub(super) fn follows_type(&self, first: usize, number: usize) -> bool {
        let first = first + usize::from(self.kind(first) == token::FIELD);
        match self.kind(first) {
            token::LIST_TYPE | token::BITS_TYPE => {
                self.kind_before(number, 1) == b'>'
                    && !(first..number).any(|each| self.kind(each) == b'=')
            }
            keyword => !token::starts_statement(keyword) && number == first + 1,
        }
    }
}
