//! The operators that have variables of their own.

use super::{Call, Operand};
use crate::diagnostic::Fault;
use crate::eval::resolve::Current;
use crate::eval::{Layer, Outcome};
use crate::store::glossary::Role;
use crate::store::{Mask, Op, Type, Value};
use crate::syntax::ast::Name;

impl<'t> Call<'_, 't> {
    /// `!foreach`, `!filter` and `!sort`.
    pub(super) fn mapping(&mut self) -> Outcome<Value> {
        let name = self.variable_name()?;
        let over = self.operand(Type::UNSET)?;
        if self.op == Op::Foreach && over.ty == Type::DAG {
            self.require_result(Type::DAG)?;
            let body = self.body(&[(name, Type::DAG)], Type::UNSET)?;
            return self.finish(Type::DAG, &[self.text(name), over.value, body.value]);
        }
        let element = self
            .store()
            .types
            .element(over.ty)
            .ok_or_else(|| self.wrong_operand(over, "a list"))?;
        let hint = match self.store().types.element(self.hint) {
            Some(_) if self.op == Op::Filter => Type::INT,
            Some(_) if self.op == Op::Sort => Type::UNSET,
            Some(wanted) => wanted,
            None => self.require_result(over.ty).map(|()| Type::UNSET)?,
        };
        let body = self.body(&[(name, element)], hint)?;
        let ty = if self.op == Op::Foreach {
            self.require(body, body.ty != Type::UNSET, "a value")?;
            self.owner.store_mut().types.list(body.ty)
        } else {
            over.ty
        };
        self.finish(ty, &[self.text(name), over.value, body.value])
    }

    pub(super) fn foldl(&mut self) -> Outcome<Value> {
        let start = self.operand(Type::UNSET)?;
        self.require(start, start.ty != Type::UNSET, "a value")?;
        let list = self.operand(Type::UNSET)?;
        let element = self
            .store()
            .types
            .element(list.ty)
            .ok_or_else(|| self.wrong_operand(list, "a list"))?;
        let (total, name) = (self.variable_name()?, self.variable_name()?);
        let body = self.body(&[(name, element), (total, start.ty)], Type::UNSET)?;
        if body.ty != start.ty {
            return Err(self.wrong_operand(
                body,
                &format!("{}, like its start", self.store().show_type(start.ty)),
            ));
        }
        self.finish(
            start.ty,
            &[
                start.value,
                list.value,
                self.text(total),
                self.text(name),
                body.value,
            ],
        )
    }

    fn text(&self, name: Name) -> Value {
        Value::string(self.owner.symbol(name.word))
    }

    fn variable_name(&mut self) -> Outcome<Name> {
        let written = self.operands.next();
        let Some(name) = written.and_then(|written| written.as_name()) else {
            let span = written.map_or(self.span, |written| written.span());
            return Err(Fault::new(
                span,
                format!("`!{}` expected the name of a variable", self.op.name()),
            ));
        };
        let symbol = self.owner.symbol(name.word);
        let is_bound = self.current != Current::None
            && self.owner.names.bound.iter().any(|bound| bound.0 == symbol);
        if is_bound || self.owner.has_field(self.current, symbol) {
            Err(self.owner.name_taken(name))
        } else {
            Ok(name)
        }
    }

    fn body(&mut self, variables: &[(Name, Type)], hint: Type) -> Outcome<Operand<'t>> {
        let (outer_count, outer) = (self.owner.names.bound.len(), self.current);
        for &(written, ty) in variables {
            let name = self.owner.symbol(written.word);
            let variable = self
                .owner
                .build()
                .variable(name, ty, Mask::of_name(name), 0);
            (self.owner).note_variable(Role::Bound, written, written.span, variable);
            self.owner.names.bound.push((name, variable));
        }
        if outer == Current::None {
            self.current = Current::Placeholder;
        }
        let body = self.operand(hint);
        self.current = outer;
        self.owner.names.bound.truncate(outer_count);
        body
    }
}
