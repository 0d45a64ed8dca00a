//! The operators that have variables of their own.

use super::{Call, Operand};
use crate::diagnostic::Fault;
use crate::eval::pass::Current;
use crate::eval::store::{Mask, Op, Type, Value};
use crate::eval::{Evaluator, Outcome};
use crate::symbols::Symbol;

impl Evaluator {
    /// `!foreach`, `!filter` and `!sort`.
    pub(super) fn mapping(&mut self, mut call: Call<'_>) -> Outcome<Value> {
        let name = self.variable_name(&mut call)?;
        let over = self.operand(&mut call, Type::UNSET)?;
        if call.op == Op::Foreach && over.ty == Type::DAG {
            self.require_result(&call, Type::DAG)?;
            let body = self.body(&mut call, &[(name, Type::DAG)], Type::UNSET)?;
            return self.finish_call(
                &call,
                Type::DAG,
                &[Value::string(name), over.value, body.value],
            );
        }
        let element = self
            .store
            .types
            .element(over.ty)
            .ok_or_else(|| self.wrong_operand(&call, over, "a list"))?;
        let hint = match self.store.types.element(call.hint) {
            Some(_) if call.op == Op::Filter => Type::INT,
            Some(_) if call.op == Op::Sort => Type::UNSET,
            Some(wanted) => wanted,
            None => self.require_result(&call, over.ty).map(|()| Type::UNSET)?,
        };
        let body = self.body(&mut call, &[(name, element)], hint)?;
        let ty = if call.op == Op::Foreach {
            self.require(&call, body, body.ty != Type::UNSET, "a value")?;
            self.store.types.list(body.ty)
        } else {
            over.ty
        };
        self.finish_call(&call, ty, &[Value::string(name), over.value, body.value])
    }

    pub(super) fn foldl(&mut self, mut call: Call<'_>) -> Outcome<Value> {
        let start = self.operand(&mut call, Type::UNSET)?;
        self.require(&call, start, start.ty != Type::UNSET, "a value")?;
        let list = self.operand(&mut call, Type::UNSET)?;
        let element = self
            .store
            .types
            .element(list.ty)
            .ok_or_else(|| self.wrong_operand(&call, list, "a list"))?;
        let (total, name) = (
            self.variable_name(&mut call)?,
            self.variable_name(&mut call)?,
        );
        let body = self.body(
            &mut call,
            &[(name, element), (total, start.ty)],
            Type::UNSET,
        )?;
        if body.ty != start.ty {
            return Err(self.wrong_operand(
                &call,
                body,
                &format!("{}, like its start", self.store.show_type(start.ty)),
            ));
        }
        self.finish_call(
            &call,
            start.ty,
            &[
                start.value,
                list.value,
                Value::string(total),
                Value::string(name),
                body.value,
            ],
        )
    }

    fn variable_name(&self, call: &mut Call<'_>) -> Outcome<Symbol> {
        let written = call.operands.next();
        let Some(name) = written.and_then(|written| written.as_name()) else {
            let span = written.map_or(call.span, |written| written.span());
            return Err(Fault::new(
                span,
                format!("`!{}` expected the name of a variable", call.op.name()),
            ));
        };
        let symbol = self.symbol(name.word);
        let is_bound =
            call.current != Current::None && self.names.bound.iter().any(|bound| bound.0 == symbol);
        if is_bound || self.has_field(call.current, symbol) {
            Err(self.name_taken(name))
        } else {
            Ok(symbol)
        }
    }

    fn body<'t>(
        &mut self,
        call: &mut Call<'t>,
        variables: &[(Symbol, Type)],
        hint: Type,
    ) -> Outcome<Operand<'t>> {
        let (outer_count, outer) = (self.names.bound.len(), call.current);
        for &(name, ty) in variables {
            let variable = self.variable(name, ty, Mask::of_name(name), 0);
            self.names.bound.push((name, variable));
        }
        if outer == Current::None {
            call.current = Current::Placeholder;
        }
        let body = self.operand(call, hint);
        call.current = outer;
        self.names.bound.truncate(outer_count);
        body
    }
}
