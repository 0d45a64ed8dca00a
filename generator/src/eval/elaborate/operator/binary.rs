//! The operators with two operands, and those that nest more to the right.

use super::{Call, Operand};
use crate::eval::store::{Op, Type, Value};
use crate::eval::{Evaluator, Outcome};

impl Evaluator {
    pub(super) fn binary(&mut self, mut call: Call<'_>) -> Outcome<Value> {
        use Op::*;
        // Either is unset where the operands tell it.
        let (mut result, mut expected) = match call.op {
            Eq | Ne | Lt | Le | Gt | Ge => (Type::BIT, Type::UNSET),
            Match => (Type::BIT, Type::STRING),
            StrConcat => (Type::STRING, Type::STRING),
            Interleave => (Type::STRING, Type::UNSET),
            ListConcat | ListRemove => (Type::UNSET, call.hint),
            ListSplat => (Type::UNSET, Type::UNSET),
            Con | SetDagOp | SetDagOpName => (Type::DAG, Type::DAG),
            GetDagArg => (call.type_argument, Type::DAG),
            GetDagName => (Type::STRING, Type::DAG),
            _ => (Type::INT, Type::INT),
        };
        if result != Type::UNSET {
            self.require_result(&call, result)?;
        }
        let (start, is_arithmetic) = (
            self.stack.len(),
            expected == Type::INT && result == Type::INT,
        );
        while let Some(operand) = self.optional_operand(&mut call, expected)? {
            self.require(&call, operand, operand.ty != Type::UNSET, "a value")?;
            let common = if expected == Type::UNSET {
                self.check_free_operand(&call, operand, self.stack.len() == start)?;
                operand.ty
            } else {
                let common = self.store.common_type(expected, operand.ty);
                common.ok_or_else(|| {
                    self.wrong_operand(&call, operand, &self.store.show_type(expected))
                })?
            };
            self.stack.push(operand.value);
            expected = match call.op {
                ListSplat | Interleave | GetDagArg => Type::UNSET,
                SetDagOp => Type::RECORD,
                SetDagOpName => Type::STRING,
                GetDagName => Type::INT,
                _ if is_arithmetic => Type::INT,
                _ => common,
            };
        }
        match call.op {
            ListSplat => result = self.store.types.list(self.store.type_of(self.stack[start])),
            ListConcat | ListRemove => result = expected,
            _ => {}
        }
        if matches!(call.op, StrConcat | ListConcat) {
            return self.pop_concatenation(call.op, Some(result), start, call.span.start);
        }
        let mut value = self.stack.pop().unwrap_or_default();
        for place in (start..self.stack.len()).rev() {
            value = self.finish_call(&call, result, &[self.stack[place], value])?;
        }
        self.stack.truncate(start);
        Ok(value)
    }

    /// Checks an operand whose type nothing before it tells.
    fn check_free_operand(
        &mut self,
        call: &Call<'_>,
        operand: Operand<'_>,
        is_first: bool,
    ) -> Outcome<()> {
        let ty = operand.ty;
        let is_scalar = ty == Type::STRING || self.store.converts(ty, Type::INT);
        let (is_right, expected) = match call.op {
            Op::ListSplat if is_first => {
                let list = self.store.types.list(ty);
                return self.require_result(call, list);
            }
            Op::ListSplat => (ty == Type::INT, "an `int`"),
            Op::Interleave if is_first => {
                let is_printable =
                    |element| element == Type::STRING || self.store.converts(element, Type::INT);
                (
                    self.store.types.element(ty).is_some_and(is_printable),
                    "a list of strings or of numbers",
                )
            }
            Op::Interleave => (ty == Type::STRING, "a string"),
            Op::ListConcat | Op::ListRemove => (self.is_list(ty), "a list"),
            Op::Eq | Op::Ne => (
                is_scalar || self.store.types.classes(ty).is_some(),
                "a number, a string or a record",
            ),
            _ => (is_scalar, "a number or a string"),
        };
        self.require(call, operand, is_right, expected)
    }
}
