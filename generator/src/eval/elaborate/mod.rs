//! The top layer. It walks the syntax tree: looks names up, checks types, and makes values, records and bodies.

mod arguments;
mod block;
mod body;
mod cases;
mod definition;
mod expand;
mod expression;
mod finish;
mod glossary;
mod loops;
mod lost_comma;
mod multiclass;
mod names;
mod operator;
mod parameters;
mod recovery;
mod skipped;
mod suffix;
mod types;
mod unknown;

use block::Blocks;
use expand::Entry;
use names::Names;

use super::build::Builder;
use super::explain::Explain;
use super::reports::Trust;
use super::resolve::{Current, Pass, Resolver};
use super::{Layer, Options, Outcome};
use crate::store::{Check, Op, Origin, Store, Type, Value};
use crate::syntax::Batch;
use crate::syntax::ast::{self, Statement, StatementKind, Statements};

pub(super) struct Elaborator {
    resolver: Resolver,
    names: Names,
    blocks: Blocks,
    notes: Option<Box<glossary::Notes>>,
    warns_of_unused_arguments: bool,
}

impl Layer for Elaborator {
    fn build(&mut self) -> &mut Builder {
        &mut self.resolver.build
    }
}

impl Elaborator {
    pub(super) fn new(mut resolver: Resolver, options: &Options) -> Self {
        Self {
            names: Names::new(&mut resolver.build.store),
            resolver,
            blocks: Blocks::default(),
            notes: options.keeps_glossary.then(Box::default),
            warns_of_unused_arguments: options.warns_of_unused_arguments,
        }
    }

    pub(super) fn into_resolver(mut self) -> Resolver {
        if let Some(notes) = self.notes {
            self.resolver.build.store.glossary = notes.into_glossary();
        }
        self.resolver
    }

    fn store(&self) -> &Store {
        &self.resolver.build.store
    }

    fn store_mut(&mut self) -> &mut Store {
        &mut self.resolver.build.store
    }

    #[inline]
    fn spend(&mut self, steps: usize) -> Outcome<()> {
        self.resolver.build.spend(steps)
    }

    fn stack(&self) -> &[Value] {
        &self.resolver.build.stack
    }

    fn push(&mut self, value: Value) {
        self.resolver.build.stack.push(value);
    }

    fn explain(&self) -> Explain<'_> {
        self.resolver.build.explain()
    }

    pub(super) fn batch(&mut self, mut batch: Batch) -> Outcome<()> {
        let symbols = &mut self.resolver.build.store.symbols;
        (self.names.words).extend(batch.new_words().map(|word| symbols.intern(word)));
        (batch.errors.drain(..)).try_for_each(|error| self.resolver.report(error))?;
        for statement in batch.statements() {
            if batch.unclosed == Some(statement.number) {
                self.resolver.set_trust(Trust::Nothing);
                self.resolver.damage.doubts_all = true;
            }
            self.recovering(statement)?;
        }
        batch.fatal.map_or(Ok(()), Err)
    }

    /// Fails only if evaluation must end, so that whatever holds statements can close what it opened.
    fn statements(&mut self, mut statements: Statements<'_>) -> Outcome<()> {
        statements.try_for_each(|statement| self.recovering(statement))
    }

    fn recovering(&mut self, statement: Statement<'_>) -> Outcome<()> {
        let keyword = statement.keyword;
        let step = |this: &mut Self| {
            this.deeper(|this| this.statement(statement))
                .map_err(|fault| fault.or_at(keyword))
        };
        self.attempt(step)
            .map(drop)
            .map_err(|fault| fault.or_at(keyword))
    }

    fn statement(
        &mut self,
        Statement {
            keyword,
            extent,
            kind,
            ..
        }: Statement<'_>,
    ) -> Outcome<()> {
        self.note_statement(keyword, extent, &kind);
        match kind {
            StatementKind::Def {
                name,
                parents,
                body,
            } => self.def(keyword, name, parents, body),
            StatementKind::Defm { name, parents } => self.defm(keyword, name, parents),
            StatementKind::Class { header, body } => self.class(extent, header, body),
            StatementKind::Multiclass { header, body } => self.multiclass(header, body),
            StatementKind::Defset { ty, name, body } => self.defset(keyword, ty, name, body),
            StatementKind::Deftype { name, ty } => self.deftype(name, ty),
            StatementKind::Defvar(name, value) => self.defvar(name, value, Current::None),
            StatementKind::Foreach {
                variable,
                over,
                body,
            } => self.foreach(keyword, extent, variable, over, body),
            StatementKind::If {
                condition,
                then,
                otherwise,
            } => self.if_then(condition, then, otherwise),
            StatementKind::Let { items, body } => self.let_in(items, body),
            StatementKind::Skipped(text, bodies) => self.skipped_statement(text, bodies),
            StatementKind::Check(check) => {
                let mut check = self.check(check, Current::None)?;
                if check.condition.is_none() {
                    check.message = self
                        .resolver
                        .resolve(check.message, &Pass::nothing().into_final())?;
                }
                self.emit(&[Entry::Check(check, Origin::default())])
            }
        }
    }

    fn check(
        &mut self,
        ast::Check { condition, message }: ast::Check<'_>,
        current: Current,
    ) -> Outcome<Check> {
        let span = condition.unwrap_or(message).span();
        let condition = condition
            .map(|condition| self.value(condition, current, Type::UNSET))
            .transpose()?;
        let mut message = self.value(message, current, Type::UNSET)?;
        if condition.is_none() && message.as_def().is_some() {
            message =
                self.resolver
                    .apply_at(Op::Repr, Type::STRING, &[message], span.start, current)?;
        }
        Ok(Check {
            span,
            condition,
            message,
        })
    }
}
