//! Goes on after an error, so that one run reports every mistake, and each of them once.

use super::Elaborator;
use super::expand::Entry;
use crate::diagnostic::{Fault, nearest};
use crate::eval::reports::{Same, Trust};
use crate::eval::resolve::Current;
use crate::eval::{Layer, Outcome};
use crate::store::{Op, RecordId, Soundness, Type, Value};
use crate::symbols::Symbol;
use crate::syntax::ast::{Expr, Name, Reference};

impl Elaborator {
    /// The result of `step`, or nothing after an error, which is then reported. Fails only if evaluation must end.
    #[inline]
    pub(super) fn attempt<T>(
        &mut self,
        step: impl FnOnce(&mut Self) -> Outcome<T>,
    ) -> Outcome<Option<T>> {
        let mark = self.resolver.mark();
        match step(self) {
            Ok(result) => Ok(Some(result)),
            Err(fault) => {
                self.resolver.unwind(mark);
                self.resolver.report(fault).map(|()| None)
            }
        }
    }

    /// The result of `step`, or after an error a broken value of type `ty`.
    #[inline]
    pub(super) fn or_broken(
        &mut self,
        ty: Type,
        step: impl FnOnce(&mut Self) -> Outcome<Value>,
    ) -> Outcome<Value> {
        Ok((self.attempt(step)?).unwrap_or_else(|| self.build().broken(ty)))
    }

    /// Reports a failure in a record that `defm`s and loops may have made.
    #[cold]
    pub(super) fn report_in(&mut self, id: RecordId, fault: Fault, same: Same) -> Outcome<()> {
        let fault = self.explain().in_record(fault, id);
        self.resolver.report_unless(fault, same)
    }

    /// Fails silently for a value whose type or content an earlier error has spoilt.
    #[inline]
    pub(super) fn require_sound(&self, value: Value) -> Outcome<Value> {
        let store = self.store();
        if self.resolver.damage.count > 0 && (store.is_broken(value) || store.is_incomplete(value))
        {
            return Err(Fault::consequence());
        }
        Ok(value)
    }

    /// Looks for misspelt names in a value that has nowhere to go.
    pub(super) fn check_names(&mut self, written: Expr<'_>, current: Current) -> Outcome<()> {
        let outer = self.resolver.set_trust(Trust::UnknownNames);
        if outer > Trust::UnknownNames {
            self.resolver.set_trust(outer);
        }
        self.attempt(|this| this.value(written, current, Type::UNSET))?;
        self.resolver.set_trust(outer);
        Ok(())
    }

    pub(super) fn check_argument_names(
        &mut self,
        reference: &Reference<'_>,
        current: Current,
    ) -> Outcome<()> {
        (reference.arguments.clone())
            .try_for_each(|argument| self.check_names(argument.value, current))
    }

    pub(super) fn doubt(&mut self, name: Name) {
        let symbol = self.symbol(name.word);
        self.resolver.damage.doubt(symbol);
    }

    /// Fails silently if a broken statement may have been meant to declare `name`.
    pub(super) fn require_undoubted(&self, name: Symbol) -> Outcome<()> {
        if self.resolver.damage.doubts(name) {
            return Err(Fault::consequence());
        }
        Ok(())
    }

    /// The same, or if `name` may be a field of a parent that the record lacks.
    pub(super) fn require_no_lost_field(&mut self, id: RecordId, name: Symbol) -> Outcome<()> {
        self.require_undoubted(name)?;
        if self.store().records[id].soundness < Soundness::Incomplete {
            return Ok(());
        }
        if !self.names.class_fields.contains(&name) {
            let store = self.store();
            let has_field = |class| {
                store
                    .field_index(store.classes[class].record, name)
                    .is_some()
            };
            let (is_field, count) = (store.classes.ids().any(has_field), store.classes.len());
            self.build().spend(count)?;
            if !is_field {
                return Ok(());
            }
            self.names.class_fields.insert(name);
        }
        Err(Fault::consequence())
    }

    /// The error of a `let` that names no field. The field that was meant keeps a value that was not, so it is broken.
    #[cold]
    pub(super) fn stray_let(&mut self, id: RecordId, name: Symbol) -> Fault {
        self.resolver.degrade(id, Soundness::Flawed);
        let mut fault = || {
            self.require_no_lost_field(id, name)?;
            let store = self.store();
            let text = |name| str::from_utf8(store.symbols.bytes(name)).unwrap_or_default();
            let fields = store.fields(id).iter().map(|field| text(field.name));
            let meant =
                nearest(text(name), fields).and_then(|near| store.symbols.find(near.as_bytes()));
            let count = store.fields(id).len();
            self.build().spend(count * 16)?;
            meant.map_or(Ok(()), |meant| self.resolver.break_field(id, meant))?;
            Ok(self.explain().unknown_own_field(id, name))
        };
        fault().unwrap_or_else(|fault| fault)
    }

    /// A class that cannot be used as it was meant is forgotten, and then missed in silence.
    pub(super) fn abandon_class(&mut self, name: Name) {
        self.doubt(name);
        let (symbol, store) = (self.symbol(name.word), &mut self.resolver.build.store);
        if let Some(class) = store.class_names.remove(&symbol) {
            store.records[store.classes[class].record].soundness = Soundness::Incomplete;
        }
    }

    /// Stands for the defs that a `defm` of this name would have made.
    pub(super) fn lost_defm(&mut self, name: Value, position: u32) -> Outcome<Entry> {
        let build = self.build();
        let any = build.broken(Type::STRING);
        let start = build.node(Op::StrConcat, Type::STRING, &[any, name], position)?;
        (build.node(Op::StrConcat, Type::STRING, &[start, any], position)).map(Entry::Lost)
    }
}
