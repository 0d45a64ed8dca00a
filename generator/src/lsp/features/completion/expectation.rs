//! What may come at the cursor, and of which type.

use super::context::{Frame, Holds};
use super::reader::Reader;
use crate::source::token;
use crate::store::{RecordId, Type};

pub(super) enum Expectation {
    Nothing,
    Statement,
    Member,
    Type,
    Class,
    Multiclass,
    /// After the first multiclass of a `defm`.
    Template,
    Field(Vec<RecordId>),
    Value(Option<Wanted>),
}

/// A type, inside this many `list<...>`.
#[derive(Clone, Copy)]
pub(super) struct Wanted {
    pub(super) innermost: Type,
    pub(super) lists: usize,
}

impl Reader<'_> {
    pub(super) fn expectation(&self) -> Expectation {
        let (context, frame) = (self.context, self.context.innermost());
        let end = context.tokens.len();
        let (head, previous) = (context.kind(frame.head), context.kind_before(end, 1));
        let has = |kind| (frame.item..end).any(|number| context.kind(number) == kind);
        let is_new_item = frame.item == end;
        match (frame.holds, head) {
            _ if previous == b'.' => Expectation::Field(self.owners_of(end.wrapping_sub(2))),
            (Holds::Type, _) => Expectation::Type,
            (Holds::Parameters, _) if is_new_item => Expectation::Type,
            (Holds::Statements, _) if frame.head == end => Expectation::Statement,
            (Holds::Members, _) if frame.head == end => Expectation::Member,
            (Holds::Members, token::FIELD) | (Holds::Statements, token::DEFSET)
                if frame.head + 1 == end =>
            {
                Expectation::Type
            }
            (Holds::Statements, token::DEFTYPE) if previous == b'=' => Expectation::Type,
            (Holds::Members, token::LET) if !has(b'=') => {
                Expectation::Field(self.enclosing_records())
            }
            (Holds::Statements, token::LET) if !has(b'=') => {
                let classes = self.store().classes.ids();
                Expectation::Field(
                    classes
                        .map(|class| self.store().classes[class].record)
                        .collect(),
                )
            }
            (Holds::Statements, token::CLASS | token::DEF | token::DEFM | token::MULTICLASS) => {
                match (head, previous) {
                    (token::CLASS | token::DEF, b':' | b',') => Expectation::Class,
                    (token::DEFM, b',') => Expectation::Template,
                    (_, b':' | b',') => Expectation::Multiclass,
                    (_, b'#') => Expectation::Value(self.wanted(Type::STRING)),
                    _ => Expectation::Nothing,
                }
            }
            (Holds::Statements | Holds::Members, token::ASSERT | token::DUMP | token::IF) => {
                Expectation::Value(None)
            }
            (Holds::Statements | Holds::Members | Holds::Parameters, _) if !has(b'=') => {
                Expectation::Nothing
            }
            _ => Expectation::Value(self.wanted_in(&context.frames, end)),
        }
    }

    fn wanted(&self, mut innermost: Type) -> Option<Wanted> {
        let mut lists = 0;
        while let Some(element) = self.store().types.element(innermost) {
            (innermost, lists) = (element, lists + 1);
        }
        (innermost != Type::UNSET).then_some(Wanted { innermost, lists })
    }

    /// The type of a value that starts at the token `end`, in the last of `frames`.
    fn wanted_in(&self, mut frames: &[Frame], mut end: usize) -> Option<Wanted> {
        let (context, mut brackets) = (self.context, 0);
        let whole = loop {
            let frame = frames.split_off_last()?;
            match frame.holds {
                Holds::Elements => brackets += 1,
                Holds::Operands => match context.word(frame.opener.wrapping_sub(1)) {
                    b"!listconcat" | b"!listremove" | b"!tail" => {}
                    b"!if" if frame.commas > 0 => {}
                    b"!foreach" if frame.commas == 2 => brackets += 1,
                    _ => return None,
                },
                Holds::Arguments => {
                    let (_, parameters, current) = self.call(frame)?;
                    break self.wanted(parameters.get(current)?.ty)?;
                }
                Holds::Type | Holds::Bits => return None,
                Holds::Statements | Holds::Members | Holds::Parameters => {
                    break self.assigned(frame, end)?;
                }
            }
            end = frame.opener;
        };
        let lists = whole.lists.checked_sub(brackets)?;
        Some(Wanted { lists, ..whole })
    }

    /// The type of what is on the left of the `=` of a `let` or a declaration.
    fn assigned(&self, frame: &Frame, end: usize) -> Option<Wanted> {
        let (context, store) = (self.context, self.store());
        let name = (frame.item..end)
            .find(|&number| context.kind(number) == b'=')?
            .checked_sub(1)?;
        match (frame.holds, context.kind(frame.head)) {
            (Holds::Members, token::LET) => {
                self.wanted(self.field(self.enclosing_records(), name)?.ty)
            }
            (Holds::Statements, token::LET) => {
                let classes = store.classes.ids().map(|class| store.classes[class].record);
                self.wanted(self.field(classes, name)?.ty)
            }
            (Holds::Statements, _) | (_, token::DEFVAR) => None,
            _ => {
                let mut written = frame.item..name;
                let lists = written
                    .clone()
                    .filter(|&each| context.kind(each) == token::LIST_TYPE)
                    .count();
                let class = written.find_map(|number| self.class(number));
                let innermost = class.map_or(Type::INT, |class| store.classes[class].ty);
                Some(Wanted { innermost, lists })
            }
        }
    }
}
