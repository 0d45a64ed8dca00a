//! `!cond`, and `!switch`, which is short for one.

use super::Elaborator;
use crate::diagnostic::Fault;
use crate::eval::fold::pop_cond;
use crate::eval::resolve::Current;
use crate::eval::{Layer, Outcome};
use crate::store::{Op, Type, Value};
use crate::syntax::ast::{Expr, Exprs};

impl Elaborator {
    pub(super) fn cond(
        &mut self,
        cases: Exprs<'_>,
        position: u32,
        current: Current,
        hint: Type,
    ) -> Outcome<Value> {
        let start = self.push_cases(cases.clone(), current, hint)?;
        self.pop_cases("`!cond`", start, cases.skip(1).step_by(2), position)
    }

    pub(super) fn switch(
        &mut self,
        parts: Exprs<'_>,
        position: u32,
        current: Current,
        hint: Type,
    ) -> Outcome<Value> {
        let parts = Vec::from_iter(parts);
        let [key, ref cases @ .., default] = parts[..] else {
            return Err(Fault::unplaced("an operand is missing"));
        };
        // The key stands where a case before the first would, so that one stride finds them all.
        let (bottom, value) = (self.stack().len(), self.value(key, current, Type::UNSET)?);
        self.build().stack.extend([value, Value::UNSET]);
        let start = self.push_cases(cases.iter().copied(), current, hint)?;
        // Unlike the other results, the default is read with no hint and then converted to it (`switch`).
        let otherwise = self.value(default, current, Type::UNSET)?;
        let otherwise = self.build().convert(otherwise, hint)?.unwrap_or(otherwise);

        let keys = [key].into_iter().chain(cases.iter().copied().step_by(2));
        self.type_in_common(bottom, 2, "`!switch`", keys)?;
        for place in (start..self.stack().len()).step_by(2) {
            let operands = [value, self.stack()[place]];
            self.build().stack[place] =
                self.resolver
                    .apply_at(Op::Eq, Type::BIT, &operands, position, current)?;
        }
        self.build().stack.drain(bottom..start);
        self.build().stack.extend([Value::small(1), otherwise]);
        let results = cases.iter().copied().skip(1).step_by(2).chain([default]);
        self.pop_cases("`!switch`", bottom, results, position)
    }

    /// Pushes tests and results in turn, and returns where they start.
    fn push_cases<'t>(
        &mut self,
        parts: impl Iterator<Item = Expr<'t>>,
        current: Current,
        hint: Type,
    ) -> Outcome<usize> {
        let start = self.stack().len();
        for (part, hint) in parts.zip([Type::UNSET, hint].into_iter().cycle()) {
            let value = self.value(part, current, hint)?;
            self.push(value);
        }
        Ok(start)
    }

    fn pop_cases<'t>(
        &mut self,
        what: &str,
        start: usize,
        results: impl Iterator<Item = Expr<'t>>,
        position: u32,
    ) -> Outcome<Value> {
        match self.type_in_common(start + 1, 2, what, results)? {
            Type::UNSET => Err(Fault::unplaced(format!(
                "{what} has no type, since all its results are `?`"
            ))),
            ty => pop_cond(&mut self.resolver.build, ty, start, position),
        }
    }
}
