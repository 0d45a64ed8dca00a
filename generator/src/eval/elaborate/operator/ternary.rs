//! The operators with three operands, some of which may be left out.

use super::Call;
use crate::diagnostic::Fault;
use crate::eval::store::{Op, Type, Value};
use crate::eval::{Evaluator, Outcome};

impl Evaluator {
    pub(super) fn choice(&mut self, mut call: Call<'_>) -> Outcome<Value> {
        let hint = call.hint;
        let condition = self.operand(&mut call, Type::UNSET)?;
        let (then, otherwise) = (
            self.operand(&mut call, hint)?,
            self.operand(&mut call, hint)?,
        );
        let ty = match (then.ty, otherwise.ty) {
            (Type::UNSET, Type::UNSET) => {
                return Err(Fault::new(
                    call.span,
                    "`!if` has no type, since both its arms are `?`",
                ));
            }
            (ty, Type::UNSET) | (Type::UNSET, ty) => ty,
            (first, second) => self.store.common_type(first, second).ok_or_else(|| {
                self.wrong_operand(
                    &call,
                    otherwise,
                    &format!("{}, as in its other arm", self.store.show_type(first)),
                )
            })?,
        };
        self.finish_call(&call, ty, &[condition.value, then.value, otherwise.value])
    }

    pub(super) fn ternary(&mut self, mut call: Call<'_>) -> Outcome<Value> {
        let hint = if call.op == Op::Subst {
            call.hint
        } else {
            Type::UNSET
        };
        let first = self.operand(&mut call, Type::UNSET)?;
        let (second, third) = (
            self.operand(&mut call, hint)?,
            self.operand(&mut call, hint)?,
        );
        match call.op {
            Op::Subst => self.require(&call, third, third.ty != Type::UNSET, "a value")?,
            Op::MakeDag => {
                self.require(
                    &call,
                    second,
                    second.ty == Type::UNSET || self.is_list(second.ty),
                    "a list or `?`",
                )?;
                let has_names = self.store.types.element(third.ty) == Some(Type::STRING);
                let is_right = has_names || (third.ty == Type::UNSET && second.ty != Type::UNSET);
                self.require(&call, third, is_right, "a list of strings")?;
            }
            _ => {
                self.require(
                    &call,
                    second,
                    matches!(second.ty, Type::INT | Type::STRING),
                    "an `int` or a string",
                )?;
                let is_right =
                    call.op == Op::SetDagArg || matches!(third.ty, Type::STRING | Type::UNSET);
                self.require(&call, third, is_right, "a string or `?`")?;
            }
        }
        let ty = if call.op == Op::Subst {
            third.ty
        } else {
            Type::DAG
        };
        self.finish_call(&call, ty, &[first.value, second.value, third.value])
    }

    /// `!substr` and `!find`.
    pub(super) fn search(&mut self, mut call: Call<'_>) -> Outcome<Value> {
        let (result, second, default) = match call.op {
            Op::Substr => (Type::STRING, Type::INT, i64::MAX),
            _ => (Type::INT, Type::STRING, 0),
        };
        self.require_result(&call, result)?;
        let mut operands = [self.store.int(default); 3];
        for (slot, ty) in operands.iter_mut().zip([Type::STRING, second, Type::INT]) {
            let Some(operand) = self.optional_operand(&mut call, Type::UNSET)? else {
                break;
            };
            if operand.ty != ty && operand.ty != Type::UNSET {
                return Err(self.wrong_operand(&call, operand, &self.store.show_type(ty)));
            }
            *slot = operand.value;
        }
        self.finish_call(&call, result, &operands)
    }

    pub(super) fn range(&mut self, mut call: Call<'_>) -> Outcome<Value> {
        let first = self.operand(&mut call, Type::UNSET)?;
        let mut operands = [Value::small(0), first.value, Value::small(1)];
        if call.operands.is_empty() && self.is_list(first.ty) {
            operands[1] = self.apply_at(
                Op::Size,
                Type::INT,
                &[first.value],
                call.span.start,
                call.current,
            )?;
        } else {
            self.require(
                &call,
                first,
                first.ty == Type::INT,
                "an `int`, or a list and nothing more",
            )?;
        }
        for index in 1..3 {
            let Some(operand) = self.optional_operand(&mut call, Type::UNSET)? else {
                break;
            };
            self.require(&call, operand, operand.ty == Type::INT, "an `int`")?;
            (operands[0], operands[index]) = (first.value, operand.value);
        }
        let ty = self.store.types.list(Type::INT);
        self.finish_call(&call, ty, &operands)
    }
}
