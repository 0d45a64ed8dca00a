//! Text that the parser skipped after a syntax error: guesses what it would have defined.

use super::Elaborator;
use super::expand::Entry;
use super::names::Owner;
use crate::eval::resolve::{Assignment, Current};
use crate::eval::{Layer, Outcome};
use crate::store::{Op, RecordId, Soundness, Type, Value};
use crate::syntax::ast::{Block, Blocks, Intent, Name, NamePart, Skipped};

impl Elaborator {
    pub(super) fn skipped_statement(
        &mut self,
        text: Skipped<'_>,
        bodies: Blocks<'_>,
    ) -> Outcome<()> {
        self.doubt_all(text);
        let (first, position) = (text.names().next(), text.position());
        match (text.intent(), first) {
            (Intent::Class, Some(name)) if self.is_undefined_class(name) => {
                self.abandon_class(name)
            }
            (Intent::Defvar, Some(name)) => self.declare_broken(name),
            (Intent::Def, _) if text.record_name().next().is_some() => {
                let name = self.guessed_name(text)?;
                self.emit(&[Entry::Lost(name)])?;
            }
            (Intent::Defm, _) if text.record_name().next().is_some() => {
                let name = self.guessed_name(text)?;
                let lost = self.lost_defm(name, position)?;
                self.emit(&[lost])?;
            }
            _ => {}
        }
        bodies
            .into_iter()
            .try_for_each(|body| self.orphaned_body(text, body))
    }

    /// The statements under a broken header are still checked.
    fn orphaned_body(&mut self, header: Skipped<'_>, body: Block<'_>) -> Outcome<()> {
        let unknown = self.build().broken(Type::UNSET);
        match header.intent() {
            Intent::Let => {
                let lets = header.assigned_names().map(|name| Assignment {
                    name: self.symbol(name.word),
                    name_span: name.span,
                    bits: Vec::new(),
                    addition: None,
                    value: unknown,
                    value_span: name.span,
                    is_declaration: false,
                });
                self.under_lets(lets.collect(), body)
            }
            Intent::Foreach | Intent::If => {
                let name = header
                    .names()
                    .next()
                    .filter(|_| header.intent() == Intent::Foreach);
                let variable = name.map(|name| (self.symbol(name.word), unknown));
                self.loop_over(unknown, variable, header.position(), body)
            }
            Intent::Multiclass => self.orphaned_multiclass(header, body),
            _ => self.statements(body.statements),
        }
    }

    fn orphaned_multiclass(&mut self, header: Skipped<'_>, body: Block<'_>) -> Outcome<()> {
        let Some(name) = header.names().next().filter(|_| self.blocks.is_top_level()) else {
            return Ok(());
        };
        let number = self.open_multiclass(name);
        self.in_scope(Owner::Multiclass(number), |this| {
            // Any word may have been a parameter, which hides a def of its name.
            (header.names().skip(1)).for_each(|word| this.declare_broken(word));
            this.statements(body.statements)
        })?;
        self.blocks.multiclass = None;
        Ok(())
    }

    pub(super) fn skipped_item(&mut self, id: RecordId, text: Skipped<'_>) -> Outcome<()> {
        self.doubt_all(text);
        self.resolver.degrade(id, Soundness::Flawed);
        if let (Intent::Defvar, Some(name)) = (text.intent(), text.names().next()) {
            self.declare_broken(name);
        }
        (text.names().take(1).chain(text.assigned_names()))
            .try_for_each(|name| self.resolver.break_field(id, self.symbol(name.word)))
    }

    fn doubt_all(&mut self, text: Skipped<'_>) {
        self.resolver.damage.count += 1;
        text.names().for_each(|name| self.doubt(name));
    }

    /// Whether it is at most declared ahead.
    fn is_undefined_class(&self, name: Name) -> bool {
        let class = self.store().class_names.get(&self.symbol(name.word));
        class.is_none_or(|&class| self.store().is_empty_class(class))
    }

    fn guessed_name(&mut self, text: Skipped<'_>) -> Outcome<Value> {
        let any = self.build().broken(Type::STRING);
        let mut name = self.build().store.string(b"");
        for part in text.record_name() {
            let part = match part {
                NamePart::Text(word) => Value::string(self.symbol(word)),
                NamePart::Name(word) => match self.local(self.symbol(word), Current::None)? {
                    Some(value) if self.store().type_of(value) == Type::STRING => value,
                    Some(_) => any,
                    None => Value::string(self.symbol(word)),
                },
                NamePart::Other => any,
            };
            name =
                (self.build()).node(Op::StrConcat, Type::STRING, &[name, part], text.position())?;
        }
        self.prefixed(name, text.position())
    }
}
