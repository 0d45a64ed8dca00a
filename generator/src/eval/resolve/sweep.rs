//! Applies a pass to all of a record.

use super::Resolver;
use super::pass::{Pass, Progress};
use crate::eval::Outcome;
use crate::store::{Check, RecordId, Type, Value};

impl Resolver {
    /// Applies a pass to the name, the fields and the checks. `memo` is that of a pass of the record's own fields.
    ///
    /// After an error the record is whole, with what failed broken, unless it is an instance.
    pub(in crate::eval) fn resolve_record(
        &mut self,
        id: RecordId,
        pass: &Pass<'_>,
        memo: Option<usize>,
    ) -> Outcome<()> {
        let (mark, name) = (self.mark(), self.build.store.records[id].name);
        if name.is_open() {
            let name = (self.resolve(name, pass)).and_then(|name| self.record_name(name));
            self.build.store.records[id].name = name.or_else(|fault| {
                self.absorb(fault, pass, mark)
                    .map(|()| self.build.broken(Type::STRING))
            })?;
        }

        let unrepeatable_count = self.unrepeatable_count;
        for start in (0..self.build.store.records[id].values.len()).step_by(u64::BITS as usize) {
            let store = &self.build.store;
            let mut open =
                (store.heap).changeable_among(&store.records[id].values[start..], pass.mask.get());
            while open != 0 {
                let index = start + open.trailing_zeros() as usize;
                open &= open - 1;
                let old = self.build.store.records[id].values[index];
                let new = match memo.map(|memo| self.bindings[memo + index]) {
                    Some(known)
                        if known.progress == Progress::Done
                            && self.unrepeatable_count == unrepeatable_count =>
                    {
                        Ok(known.value)
                    }
                    _ => self.resolve(old, pass),
                };
                let outcome = match new {
                    Ok(new) if new == old => continue,
                    new => new.and_then(|new| self.update_field(id, index, new)),
                };
                if let Err(fault) = outcome {
                    self.absorb(fault, pass, mark)?;
                    self.break_at(id, index)?;
                }
            }
        }

        if !self.build.store.records[id].checks.is_empty() {
            self.resolve_checks(id, pass)?;
        }
        self.conclude(id)
    }

    #[inline(never)]
    fn resolve_checks(&mut self, id: RecordId, pass: &Pass<'_>) -> Outcome<()> {
        let mark = self.mark();
        for is_assertion in [true, false] {
            for index in 0..self.build.store.records[id].checks.len() {
                let check = self.build.store.records[id].checks[index];
                if check.condition.is_some() == is_assertion {
                    self.build.store.records[id].checks[index] =
                        self.resolve_check(check, pass).or_else(|fault| {
                            self.absorb(fault, pass, mark).map(|()| check.defused())
                        })?;
                }
            }
        }
        Ok(())
    }

    #[inline]
    fn update_field(&mut self, id: RecordId, index: usize, value: Value) -> Outcome<()> {
        let field = self.build.store.fields(id)[index];
        let Some(value) = self.build.coerce(value, field.ty, field.position)? else {
            let what = format!("the field {}", self.build.store.show_symbol(field.name));
            return Err(self
                .explain()
                .mismatch(&what, field.ty, value)
                .or_at_position(field.position));
        };
        self.build.store.records[id].values[index] = value;
        Ok(())
    }

    pub(in crate::eval) fn resolve_check(
        &mut self,
        check: Check,
        pass: &Pass<'_>,
    ) -> Outcome<Check> {
        let condition = check
            .condition
            .map(|condition| self.resolve(condition, pass))
            .transpose()?;
        Ok(Check {
            condition,
            message: self.resolve(check.message, pass)?,
            ..check
        })
    }

    #[inline]
    pub(in crate::eval) fn record_name(&self, name: Value) -> Outcome<Value> {
        if self.build.store.type_of(name) == Type::STRING {
            Ok(name)
        } else {
            Err(self
                .explain()
                .mismatch("a record's name", Type::STRING, name))
        }
    }
}
