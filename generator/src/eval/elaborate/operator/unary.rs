//! The operators with one operand.

use super::{Call, Operand};
use crate::diagnostic::Fault;
use crate::eval::store::{Op, Type, Value};
use crate::eval::{Evaluator, Outcome};

impl Evaluator {
    pub(super) fn unary(&mut self, mut call: Call<'_>) -> Outcome<Value> {
        let operand = self.operand(&mut call, Type::UNSET)?;
        let ty = match call.op {
            Op::Cast => call.type_argument,
            Op::GetDagOp if call.type_argument == Type::UNSET => Type::RECORD,
            Op::GetDagOp if self.store.types.classes(call.type_argument).is_some() => {
                call.type_argument
            }
            Op::GetDagOp => {
                return Err(Fault::new(
                    call.span,
                    "the type of `!getdagop` must be a class",
                ));
            }
            Op::Repr | Op::ToLower | Op::ToUpper | Op::GetDagOpName => Type::STRING,
            Op::Size | Op::Empty => {
                let has_size =
                    matches!(operand.ty, Type::STRING | Type::DAG) || self.is_list(operand.ty);
                self.require(&call, operand, has_size, "a list, a string or a dag")?;
                Type::INT
            }
            Op::Head | Op::Tail | Op::ListFlatten => {
                let element = self.leading_type(&call, operand)?;
                let is_element =
                    call.op == Op::Head || (call.op == Op::ListFlatten && self.is_list(element));
                if is_element {
                    element
                } else {
                    self.store.types.list(element)
                }
            }
            _ => Type::INT,
        };
        self.finish_call(&call, ty, &[operand.value])
    }

    /// The type of a list's first element if that is known, or else of its elements.
    fn leading_type(&self, call: &Call<'_>, list: Operand<'_>) -> Outcome<Type> {
        let element = self
            .store
            .types
            .element(list.ty)
            .ok_or_else(|| self.wrong_operand(call, list, "a list"))?;
        match self.store.elements(list.value).and_then(<[_]>::first) {
            Some(&Value::UNSET) => {
                Err(self.wrong_operand(call, list, "a list that does not start with `?`"))
            }
            Some(&first) => Ok(self.store.type_of(first)),
            None => Ok(element),
        }
    }

    /// `!isa`, `!exists` and `!instances`, whose node has the type to test as a second child.
    pub(super) fn class_test(&mut self, mut call: Call<'_>) -> Outcome<Value> {
        let operand = match self.optional_operand(&mut call, Type::UNSET)? {
            Some(operand) => {
                self.require(
                    &call,
                    operand,
                    call.op == Op::IsA || operand.ty == Type::STRING,
                    "a string",
                )?;
                operand.value
            }
            None => self.store.string(b".*"),
        };
        let ty = if call.op == Op::Instances {
            self.store.types.list(call.type_argument)
        } else {
            Type::INT
        };
        self.finish_call(&call, ty, &[operand, Value::small(call.type_argument.0)])
    }
}
