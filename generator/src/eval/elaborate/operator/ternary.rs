//! The operators with three operands, some of which may be left out.

use super::Call;
use crate::diagnostic::Fault;
use crate::eval::Outcome;
use crate::store::{Op, Type, Value};

impl Call<'_, '_> {
    pub(super) fn choice(&mut self) -> Outcome<Value> {
        let hint = self.hint;
        let condition = self.operand(Type::UNSET)?;
        let (then, otherwise) = (self.operand(hint)?, self.operand(hint)?);
        let ty = match (then.ty, otherwise.ty) {
            (Type::UNSET, Type::UNSET) => {
                return Err(Fault::new(
                    self.span,
                    "`!if` has no type, since both its arms are `?`",
                ));
            }
            (ty, Type::UNSET) | (Type::UNSET, ty) => ty,
            (first, second) => self
                .owner
                .store_mut()
                .common_type(first, second)
                .ok_or_else(|| {
                    self.wrong_operand(
                        otherwise,
                        &format!("{}, as in its other arm", self.store().show_type(first)),
                    )
                })?,
        };
        self.finish(ty, &[condition.value, then.value, otherwise.value])
    }

    pub(super) fn ternary(&mut self) -> Outcome<Value> {
        let hint = if self.op == Op::Subst {
            self.hint
        } else {
            Type::UNSET
        };
        let first = self.operand(Type::UNSET)?;
        let (second, third) = (self.operand(hint)?, self.operand(hint)?);
        match self.op {
            Op::Subst => self.require(third, third.ty != Type::UNSET, "a value")?,
            Op::MakeDag => {
                self.require(
                    second,
                    second.ty == Type::UNSET || self.is_list(second.ty),
                    "a list or `?`",
                )?;
                let has_names = self.store().types.element(third.ty) == Some(Type::STRING);
                let is_right = has_names || (third.ty == Type::UNSET && second.ty != Type::UNSET);
                self.require(third, is_right, "a list of strings")?;
            }
            _ => {
                self.require(
                    second,
                    matches!(second.ty, Type::INT | Type::STRING),
                    "an `int` or a string",
                )?;
                let is_right =
                    self.op == Op::SetDagArg || matches!(third.ty, Type::STRING | Type::UNSET);
                self.require(third, is_right, "a string or `?`")?;
            }
        }
        let ty = if self.op == Op::Subst {
            third.ty
        } else {
            Type::DAG
        };
        self.finish(ty, &[first.value, second.value, third.value])
    }

    /// `!substr` and `!find`.
    pub(super) fn search(&mut self) -> Outcome<Value> {
        let (result, second, default) = match self.op {
            Op::Substr => (Type::STRING, Type::INT, i64::MAX),
            _ => (Type::INT, Type::STRING, 0),
        };
        self.require_result(result)?;
        let mut operands = [self.owner.store_mut().int(default); 3];
        for (slot, ty) in operands.iter_mut().zip([Type::STRING, second, Type::INT]) {
            let Some(operand) = self.optional_operand(Type::UNSET)? else {
                break;
            };
            if operand.ty != ty && operand.ty != Type::UNSET {
                return Err(self.wrong_operand(operand, &self.store().show_type(ty)));
            }
            *slot = operand.value;
        }
        self.finish(result, &operands)
    }

    pub(super) fn range(&mut self) -> Outcome<Value> {
        let first = self.operand(Type::UNSET)?;
        let mut operands = [Value::small(0), first.value, Value::small(1)];
        if self.operands.is_empty() && self.is_list(first.ty) {
            operands[1] = self.owner.resolver.apply_at(
                Op::Size,
                Type::INT,
                &[first.value],
                self.span.start,
                self.current,
            )?;
        } else {
            self.require(
                first,
                first.ty == Type::INT,
                "an `int`, or a list and nothing more",
            )?;
        }
        for index in 1..3 {
            let Some(operand) = self.optional_operand(Type::UNSET)? else {
                break;
            };
            self.require(operand, operand.ty == Type::INT, "an `int`")?;
            (operands[0], operands[index]) = (first.value, operand.value);
        }
        let ty = self.owner.store_mut().types.list(Type::INT);
        self.finish(ty, &operands)
    }
}
