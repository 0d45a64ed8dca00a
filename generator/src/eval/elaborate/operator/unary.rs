//! The operators with one operand.

use super::{Call, Operand};
use crate::diagnostic::Fault;
use crate::eval::Outcome;
use crate::store::{Op, Type, Value};

impl Call<'_, '_> {
    pub(super) fn unary(&mut self) -> Outcome<Value> {
        let operand = self.operand(Type::UNSET)?;
        let ty = match self.op {
            Op::Cast => self.type_argument,
            Op::GetDagOp if self.type_argument == Type::UNSET => Type::RECORD,
            Op::GetDagOp if self.store().types.classes(self.type_argument).is_some() => {
                self.type_argument
            }
            Op::GetDagOp => {
                return Err(Fault::new(
                    self.span,
                    "the type of `!getdagop` must be a class",
                ));
            }
            Op::Repr | Op::ToLower | Op::ToUpper | Op::GetDagOpName => Type::STRING,
            Op::Size | Op::Empty => {
                let has_size =
                    matches!(operand.ty, Type::STRING | Type::DAG) || self.is_list(operand.ty);
                self.require(operand, has_size, "a list, a string or a dag")?;
                Type::INT
            }
            Op::Head | Op::Tail | Op::ListFlatten => {
                let element = self.leading_type(operand)?;
                let is_element =
                    self.op == Op::Head || (self.op == Op::ListFlatten && self.is_list(element));
                if is_element {
                    element
                } else {
                    self.owner.store_mut().types.list(element)
                }
            }
            _ => Type::INT,
        };
        self.finish(ty, &[operand.value])
    }

    /// The type of a list's first element if that is known, or else of its elements.
    fn leading_type(&self, list: Operand<'_>) -> Outcome<Type> {
        let element = self
            .store()
            .types
            .element(list.ty)
            .ok_or_else(|| self.wrong_operand(list, "a list"))?;
        match self.store().elements(list.value).and_then(<[_]>::first) {
            Some(&Value::UNSET) => {
                Err(self.wrong_operand(list, "a list that does not start with `?`"))
            }
            Some(&first) => Ok(self.store().type_of(first)),
            None => Ok(element),
        }
    }

    /// `!isa`, `!exists` and `!instances`, whose node has the type to test as a second child.
    pub(super) fn class_test(&mut self) -> Outcome<Value> {
        let operand = match self.optional_operand(Type::UNSET)? {
            Some(operand) => {
                self.require(
                    operand,
                    self.op == Op::IsA || operand.ty == Type::STRING,
                    "a string",
                )?;
                operand.value
            }
            None => self.owner.store_mut().string(b".*"),
        };
        let ty = if self.op == Op::Instances {
            self.owner.store_mut().types.list(self.type_argument)
        } else {
            Type::INT
        };
        self.finish(ty, &[operand, Value::small(self.type_argument.0)])
    }
}
