//! Walks the syntax tree: looks names up, checks types, and makes values, records and bodies.

mod arguments;
mod block;
mod definition;
mod expression;
mod multiclass;
mod names;
mod operator;
mod suffix;
mod types;

pub(super) use block::Blocks;
pub(super) use names::Names;

use super::expand::Entry;
use super::pass::{Current, Pass};
use super::store::{Check, Op, Origin, Type};
use super::{Evaluator, Outcome};
use crate::syntax::Batch;
use crate::syntax::ast::{self, Statement, StatementKind, Statements};

impl Evaluator {
    pub(super) fn batch(&mut self, batch: Batch) -> Outcome<()> {
        self.names.words.extend(
            batch
                .new_words()
                .map(|word| self.store.symbols.intern(word)),
        );
        self.statements(batch.statements())?;
        batch.fault.map_or(Ok(()), Err)
    }

    fn statements(&mut self, statements: Statements<'_>) -> Outcome<()> {
        for statement in statements {
            let keyword = statement.keyword;
            self.statement_start = keyword.start;
            self.deeper(|this| this.statement(statement))
                .map_err(|fault| fault.or_at(keyword))?;
        }
        Ok(())
    }

    fn statement(
        &mut self,
        Statement {
            keyword,
            extent,
            kind,
        }: Statement<'_>,
    ) -> Outcome<()> {
        match kind {
            StatementKind::Def {
                name,
                parents,
                body,
            } => self.def(keyword, name, parents, body),
            StatementKind::Defm { name, parents } => self.defm(keyword, name, parents),
            StatementKind::Class { header, body } => self.class(extent, header, body),
            StatementKind::Multiclass { header, body } => self.multiclass(header, body),
            StatementKind::Defset { ty, name, body } => self.defset(ty, name, body),
            StatementKind::Deftype { name, ty } => self.deftype(name, ty),
            StatementKind::Defvar(name, value) => self.defvar(name, value, Current::None),
            StatementKind::Foreach {
                variable,
                over,
                body,
            } => self.foreach(keyword, variable, over, body),
            StatementKind::If {
                condition,
                then,
                otherwise,
            } => self.if_then(condition, then, otherwise),
            StatementKind::Let { items, body } => self.let_in(items, body),
            StatementKind::Check(check) => {
                let mut check = self.check(check, Current::None)?;
                if check.condition.is_none() {
                    check.message = self.resolve(check.message, &Pass::nothing().into_final())?;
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
            message = self.apply_at(Op::Repr, Type::STRING, &[message], span.start, current)?;
        }
        Ok(Check {
            span,
            condition,
            message,
        })
    }
}
