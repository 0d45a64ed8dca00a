//! Applies a pass to all of a record.

use super::Resolver;
use super::pass::{Pass, Progress};
use super::recovery::Mark;
use crate::diagnostic::Fault;
use crate::eval::Outcome;
use crate::store::{Check, Mask, RecordId, Type, Value};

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
        let (store, mask) = (&self.build.store, pass.mask.get());
        let record = &store.records[id];
        let (has_values, has_checks) = (record.mask.meets(mask), !record.checks.is_empty());
        if store.heap.mask(record.name).meets(mask) {
            self.resolve_name(id, pass)?;
        }
        if has_values {
            self.resolve_values(id, pass, memo)?;
        }
        if has_checks {
            self.resolve_checks(id, pass)?;
        }
        self.conclude(id)
    }

    #[inline(never)]
    fn resolve_name(&mut self, id: RecordId, pass: &Pass<'_>) -> Outcome<()> {
        let (mark, name) = (self.mark(), self.build.store.records[id].name);
        let name = (self.resolve(name, pass)).and_then(|name| self.record_name(name));
        self.build.store.records[id].name = name.or_else(|fault| {
            (self.absorb(fault, pass, mark)).map(|()| self.build.broken(Type::STRING))
        })?;
        Ok(())
    }

    #[inline]
    fn resolve_values(
        &mut self,
        id: RecordId,
        pass: &Pass<'_>,
        memo: Option<usize>,
    ) -> Outcome<()> {
        let (mark, unrepeatable_count) = (self.mark(), self.unrepeatable_count);
        let (count, mut mask) = (self.build.store.records[id].values.len(), Mask::NONE);
        for start in (0..count.div_ceil(64)).map(|run| run * 64) {
            let store = &self.build.store;
            let values = &store.records[id].values[start..];
            let mut open = (store.heap).changeable_among(values, pass.mask.get(), &mut mask);
            while open != 0 {
                let index = start + open.trailing_zeros() as usize;
                open &= open - 1;
                // Another field may have asked for it already.
                let known = (memo.map(|memo| self.bindings[memo + index]))
                    .filter(|known| known.progress == Progress::Done)
                    .filter(|_| self.unrepeatable_count == unrepeatable_count);
                let kept = match self.resolve_value(id, index, known.map(|known| known.value), pass)
                {
                    Ok(kept) => kept,
                    Err(fault) => self.give_up_field(id, index, fault, pass, mark)?,
                };
                mask = mask | self.build.store.heap.mask(kept);
            }
        }
        self.build.store.records[id].mask = mask;
        Ok(())
    }

    /// Returns the value as the field holds it. The record's mask is left to the caller.
    #[inline(always)]
    fn resolve_value(
        &mut self,
        id: RecordId,
        index: usize,
        known: Option<Value>,
        pass: &Pass<'_>,
    ) -> Outcome<Value> {
        let store = &self.build.store;
        let (old, field) = (store.records[id].values[index], store.fields(id)[index]);
        let new = match known {
            Some(known) => known,
            None => self.resolve(old, pass)?,
        };
        if new == old {
            return Ok(old);
        }
        let Some(value) = self.build.coerce(new, field.ty, field.position)? else {
            let fault = self.explain().field_mismatch(field.name, field.ty, new);
            return Err(fault.or_at_position(field.position));
        };
        self.build.store.records[id].values[index] = value;
        Ok(value)
    }

    #[cold]
    fn give_up_field(
        &mut self,
        id: RecordId,
        index: usize,
        fault: Fault,
        pass: &Pass<'_>,
        mark: Mark,
    ) -> Outcome<Value> {
        self.absorb(fault, pass, mark)?;
        self.break_at(id, index)?;
        Ok(self.build.store.records[id].values[index])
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
