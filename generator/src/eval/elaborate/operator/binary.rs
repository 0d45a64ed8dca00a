//! The operators with two operands, and those that nest more to the right.

use super::{Call, Operand};
use crate::eval::{Layer, Outcome};
use crate::store::{Op, Type, Value};

impl Call<'_, '_> {
    pub(super) fn binary(&mut self) -> Outcome<Value> {
        use Op::*;
        // Either is unset where the operands tell it.
        let (mut result, mut expected) = match self.op {
            Eq | Ne | Lt | Le | Gt | Ge => (Type::BIT, Type::UNSET),
            Match => (Type::BIT, Type::STRING),
            StrConcat => (Type::STRING, Type::STRING),
            Interleave => (Type::STRING, Type::UNSET),
            ListConcat | ListRemove => (Type::UNSET, self.hint),
            ListSplat => (Type::UNSET, Type::UNSET),
            Con | SetDagOp | SetDagOpName => (Type::DAG, Type::DAG),
            GetDagArg => (self.type_argument, Type::DAG),
            GetDagName => (Type::STRING, Type::DAG),
            _ => (Type::INT, Type::INT),
        };
        if result != Type::UNSET {
            self.require_result(result)?;
        }
        let (start, is_arithmetic) = (
            self.owner.stack().len(),
            expected == Type::INT && result == Type::INT,
        );
        while let Some(operand) = self.optional_operand(expected)? {
            self.require(operand, operand.ty != Type::UNSET, "a value")?;
            let common = if expected == Type::UNSET {
                self.check_free_operand(operand, self.owner.stack().len() == start)?;
                operand.ty
            } else {
                let common = self.owner.store_mut().common_type(expected, operand.ty);
                common
                    .ok_or_else(|| self.wrong_operand(operand, &self.store().show_type(expected)))?
            };
            self.owner.push(operand.value);
            expected = match self.op {
                ListSplat | Interleave | GetDagArg => Type::UNSET,
                SetDagOp => Type::RECORD,
                SetDagOpName => Type::STRING,
                GetDagName => Type::INT,
                _ if is_arithmetic => Type::INT,
                _ => common,
            };
        }
        match self.op {
            ListSplat => {
                result = self
                    .owner
                    .resolver
                    .build
                    .store
                    .types
                    .list(self.store().type_of(self.owner.stack()[start]))
            }
            ListConcat | ListRemove => result = expected,
            _ => {}
        }
        if matches!(self.op, StrConcat | ListConcat) {
            return self.owner.build().pop_concatenation(
                self.op,
                Some(result),
                start,
                self.span.start,
            );
        }
        let mut value = self.owner.build().stack.pop().unwrap_or_default();
        for place in (start..self.owner.stack().len()).rev() {
            value = self.finish(result, &[self.owner.stack()[place], value])?;
        }
        self.owner.build().stack.truncate(start);
        Ok(value)
    }

    /// Checks an operand whose type nothing before it tells.
    fn check_free_operand(&mut self, operand: Operand<'_>, is_first: bool) -> Outcome<()> {
        let ty = operand.ty;
        let is_scalar = ty == Type::STRING || self.store().converts(ty, Type::INT);
        let (is_right, expected) = match self.op {
            Op::ListSplat if is_first => {
                let list = self.owner.store_mut().types.list(ty);
                return self.require_result(list);
            }
            Op::ListSplat => (ty == Type::INT, "an `int`"),
            Op::Interleave if is_first => {
                let is_printable =
                    |element| element == Type::STRING || self.store().converts(element, Type::INT);
                (
                    self.store().types.element(ty).is_some_and(is_printable),
                    "a list of strings or of numbers",
                )
            }
            Op::Interleave => (ty == Type::STRING, "a string"),
            Op::ListConcat | Op::ListRemove => (self.is_list(ty), "a list"),
            Op::Eq | Op::Ne => (
                is_scalar || self.store().types.classes(ty).is_some(),
                "a number, a string or a record",
            ),
            _ => (is_scalar, "a number or a string"),
        };
        self.require(operand, is_right, expected)
    }
}
