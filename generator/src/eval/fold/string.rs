//! The operators on strings.

use memchr::memmem;

use super::{Folded, Pattern};
use crate::diagnostic::Fault;
use crate::eval::store::{Op, Printer, Type, Value, push_integer};
use crate::eval::{Evaluator, Outcome};
use crate::symbols::Symbol;

/// How many bytes a step searches.
const BYTES_PER_STEP: usize = 16;

impl Evaluator {
    /// Joins the strings on the stack from `start`. The result is code if any part is.
    pub(super) fn pop_joined_strings(&mut self, start: usize) -> Outcome<Value> {
        let symbol = |part: &Value| Symbol(part.payload());
        let length = self.stack[start..]
            .iter()
            .map(|part| self.store.symbols.range(symbol(part)).len() as u64)
            .sum();
        let (length, parts) = (self.allow_length(length, "bytes")?, &self.stack[start..]);
        let joined = Value::text(
            self.store
                .symbols
                .intern_joined(parts.iter().map(symbol), length),
            parts.iter().any(|part| part.is_code()),
        );
        self.stack.truncate(start);
        Ok(joined)
    }

    pub(super) fn fold_interleave(&mut self, list: Value, separator: Value) -> Folded {
        let store = &self.store;
        let (Some(elements), Some(separator)) = (store.elements(list), store.bytes(separator))
        else {
            return Ok(None);
        };
        let has_strings = store.types.element(store.heap.ty(list)) == Some(Type::STRING);
        let is_known = |&element: &Value| {
            if has_strings {
                element.as_symbol().is_some()
            } else {
                store.to_int(element).is_some()
            }
        };
        let count = elements.len();
        if !elements.iter().all(is_known) {
            return self.spend(count / 4).map(|()| None);
        }
        for (index, &element) in elements.iter().enumerate() {
            if self.text.len() > self.budget.longest() {
                break;
            }
            if index > 0 {
                self.text.extend_from_slice(separator);
            }
            match store.bytes(element) {
                Some(text) => self.text.extend_from_slice(text),
                None => push_integer(&mut self.text, store.to_int(element).unwrap_or_default()),
            }
        }
        // The first element does not make the result code, as in LLVM (`code_strings`).
        let is_code = elements.iter().skip(1).any(|element| element.is_code());
        self.spend(count)?;
        self.take_text(is_code).map(Some)
    }

    pub(super) fn fold_subst(
        &mut self,
        target: Value,
        replacement: Value,
        subject: Value,
        ty: Type,
    ) -> Folded {
        let (store, operands) = (&self.store, [target, replacement, subject]);
        if operands.iter().all(|operand| operand.as_def().is_some()) {
            return Ok(Some(if subject == target {
                replacement
            } else {
                subject
            }));
        }
        // Variables are replaced by name, before they have values, as in LLVM (`subst_variables`).
        if operands
            .iter()
            .all(|&operand| store.heap.is(operand, Op::Variable))
        {
            let name = |variable| Symbol(store.heap.child(variable, 0).payload());
            let chosen = if name(subject) == name(target) {
                replacement
            } else {
                subject
            };
            return Ok(Some(self.variable(
                name(chosen),
                ty,
                store.heap.mask(chosen),
                0,
            )));
        }
        let [Some(target), Some(replacement), Some(subject)] =
            operands.map(|operand| store.bytes(operand))
        else {
            return Ok(None);
        };
        if target.is_empty() {
            return Err(Fault::unplaced("`!subst` cannot replace the empty string"));
        }
        let (mut rest, work) = (subject, (subject.len() + target.len()) / 4);
        while let Some(found) =
            memmem::find(rest, target).filter(|_| self.text.len() <= self.budget.longest())
        {
            self.text.extend_from_slice(&rest[..found]);
            self.text.extend_from_slice(replacement);
            rest = &rest[found + target.len()..];
        }
        if rest.len() == subject.len() {
            return self
                .spend(work)
                .map(|()| operands[2].as_symbol().map(Value::string));
        }
        self.text.extend_from_slice(rest);
        self.spend(work)?;
        self.take_text(false).map(Some)
    }

    pub(super) fn fold_substr(&mut self, string: Value, start: Value, length: Value) -> Folded {
        let store = &self.store;
        let (Some(text), Some(start), Some(length)) = (
            store.bytes(string),
            store.as_int(start),
            store.as_int(length),
        ) else {
            return Ok(None);
        };
        let rest = rest_from(Op::Substr, text, start)?;
        if length < 0 {
            return Err(Fault::unplaced(format!(
                "`!substr` has the negative length {length}"
            )));
        }
        self.text
            .extend_from_slice(&rest[..length.min(rest.len() as i64) as usize]);
        self.take_text(string.is_code()).map(Some)
    }

    pub(super) fn fold_find(&mut self, string: Value, target: Value, start: Value) -> Folded {
        let store = &self.store;
        let (Some(text), Some(target), Some(start)) = (
            store.bytes(string),
            store.bytes(target),
            store.as_int(start),
        ) else {
            return Ok(None);
        };
        let found = memmem::find(rest_from(Op::Find, text, start)?, target);
        self.spend(found.map_or(text.len(), |offset| offset + target.len()) / BYTES_PER_STEP)?;
        Ok(Some(
            self.store
                .int(found.map_or(-1, |offset| start + offset as i64)),
        ))
    }

    pub(super) fn fold_case(&mut self, op: Op, string: Value) -> Folded {
        let Some(text) = self.store.bytes(string) else {
            return Ok(None);
        };
        self.text.extend_from_slice(text);
        if op == Op::ToLower {
            self.text.make_ascii_lowercase()
        } else {
            self.text.make_ascii_uppercase()
        }
        self.take_text(false).map(Some)
    }

    pub(super) fn fold_match(&mut self, string: Value, pattern: Value) -> Folded {
        let (Some(string), Some(pattern)) = (string.as_symbol(), pattern.as_symbol()) else {
            return Ok(None);
        };
        let mut pattern = self.compile_pattern(pattern)?;
        Ok(Some(Value::bit(self.matches(&mut pattern, string)?)))
    }

    pub(super) fn compile_pattern(&mut self, pattern: Symbol) -> Outcome<Pattern> {
        let compiled = Pattern::new(self.store.symbols.bytes(pattern)).map_err(|reason| {
            let shown = self.store.show(Value::string(pattern));
            Fault::unplaced(format!("invalid regular expression {shown}: {reason}"))
        })?;
        self.spend(compiled.len())?;
        Ok(compiled)
    }

    pub(super) fn matches(&mut self, pattern: &mut Pattern, string: Symbol) -> Outcome<bool> {
        let Some((is_match, steps)) = pattern.search(self.store.symbols.bytes(string)) else {
            return Err(Fault::unplaced(
                "this regular expression takes too long to match",
            ));
        };
        // Starting a search costs as much as several of its steps.
        self.spend(8 + steps)?;
        Ok(is_match)
    }

    pub(super) fn fold_repr(&mut self, value: Value) -> Folded {
        if value.is_open() {
            return Ok(None);
        }
        let mut printer = Printer::new(&self.store, self.budget.longest(), None);
        match value.as_def() {
            Some(def) => printer.record(def),
            None => printer.value(value),
        };
        self.text = printer.text;
        self.spend(self.text.len())?;
        self.take_text(false).map(Some)
    }
}

fn rest_from(op: Op, text: &[u8], start: i64) -> Outcome<&[u8]> {
    usize::try_from(start)
        .ok()
        .and_then(|start| text.get(start..))
        .ok_or_else(|| {
            Fault::unplaced(format!(
                "`!{}` starts at {start}, which is not from 0 to {}",
                op.name(),
                text.len()
            ))
        })
}
