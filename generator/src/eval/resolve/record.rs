//! The operators that look at records, or find them by name.

use std::cmp::Ordering;

use super::Resolver;
use super::apply::Site;
use super::pass::Current;
use crate::diagnostic::Fault;
use crate::eval::Outcome;
use crate::eval::fold::{self, Folded};
use crate::store::{RecordId, Type, Value, push_integer};
use crate::symbols::Symbol;

impl Resolver {
    /// The type of `record.name`, if there is such a field.
    pub(in crate::eval) fn accessed_type(&self, record: Value, name: Symbol) -> Option<Type> {
        let store = &self.build.store;
        if let Some(def) = record.as_def() {
            return store.field_type(def, name);
        }
        let mut classes = store.types.classes(store.type_of(record))?.iter();
        classes.find_map(|&class| store.field_type(store.classes[class].record, name))
    }

    /// `record.name`, if nothing stands in the way.
    #[inline(always)]
    pub(super) fn known_field(
        &mut self,
        record: Value,
        name: Symbol,
        current: Current,
    ) -> Option<Value> {
        let def = record
            .as_def()
            .filter(|&def| current != Current::Record(def))?;
        let record = &self.build.store.records[def];
        let key = [record.shape.0, Value::string(name).word()];
        let index = match self.field_indices.get(key) {
            Some(index) => index.payload(),
            None => {
                let index = self.build.store.shapes[record.shape].find(name)? as u32;
                self.field_indices.put(key, Value::small(index));
                index
            }
        };
        Some(record.values[index as usize]).filter(|value| !value.is_open())
    }

    pub(super) fn fold_field(&mut self, record: Value, name: Symbol, site: Site) -> Folded {
        let Some(def) = record.as_def() else {
            return Ok(None);
        };
        let store = &self.build.store;
        if site.current == Current::Record(def) {
            let (def, name) = (store.show(record), store.show_symbol(name));
            let fault =
                Fault::unplaced(format!("{def} reads its own field {name} through its name"));
            return Err(fault.with_help(format!("write just {name}")));
        }
        if store.field_index(def, name).is_none() {
            if store.is_incomplete(record) || self.damage.doubts(name) {
                return Err(Fault::consequence());
            }
            // The error comes with a search for a near name.
            self.build.spend(store.fields(def).len() * 16)?;
            return Err(self.explain().unknown_field(record, name));
        }
        let value = self.known_field(record, name, site.current);
        self.unrepeatable_count += u64::from(value.is_none());
        if value.is_none() && self.damage.count > 0 {
            let store = &self.build.store;
            let index = store.field_index(def, name).unwrap_or_default();
            if store.is_broken(store.records[def].values[index]) {
                return Err(Fault::consequence());
            }
        }
        Ok(value)
    }

    /// A def finds itself only in its last pass, when all its classes are known (`self_reference`).
    fn find_def(&self, name: Value, site: Site) -> Option<RecordId> {
        self.build
            .store
            .def(name.as_symbol()?)
            .or(match site.current {
                Current::Record(own)
                    if site.is_final && self.build.store.records[own].name == name =>
                {
                    Some(own)
                }
                _ => None,
            })
    }

    #[inline]
    pub(super) fn fold_cast(&mut self, value: Value, ty: Type, site: Site) -> Folded {
        let store = &self.build.store;
        if ty == Type::STRING {
            if let Some(name) = value
                .as_def()
                .and_then(|def| store.records[def].name.as_symbol())
            {
                return Ok(Some(Value::string(name)));
            }
            if let Some(number) = store.to_int(value) {
                push_integer(&mut self.build.text, number);
                return self.build.take_text(false).map(Some);
            }
        } else if let Some(name) = value
            .as_symbol()
            .filter(|_| store.types.classes(ty).is_some())
        {
            return match self.find_def(value, site).map(Value::def) {
                Some(def) if store.is_a(store.type_of(def), ty) => Ok(Some(def)),
                Some(def) if store.is_incomplete(def) => Err(Fault::consequence()),
                Some(def) => {
                    let (expected, found) = (store.show_type(ty), store.show_typed(def));
                    Err(Fault::unplaced(format!(
                        "`!cast` expected {expected}, found {found}"
                    )))
                }
                None if site.is_final => {
                    self.require_not_lost(name)?;
                    Err(self.explain().unknown_def(name))
                }
                None => {
                    self.unrepeatable_count += 1;
                    Ok(None)
                }
            };
        }
        self.build.convert(value, ty)
    }

    pub(super) fn is_of_type(&self, value: Value, tested: Type) -> Option<bool> {
        let store = &self.build.store;
        let ty = store.type_of(value);
        if value.is_unset() {
            None
        } else if store.converts(ty, tested) {
            Some(true)
        } else {
            // A value that is not known yet may turn out to be a def of more classes.
            let is_settled = store.types.classes(tested).is_none()
                || value.as_def().is_some()
                || (!value.is_open() && !store.converts(tested, ty));
            is_settled.then_some(false)
        }
    }

    pub(super) fn exists(
        &mut self,
        name: Value,
        tested: Type,
        site: Site,
    ) -> Outcome<Option<bool>> {
        let store = &self.build.store;
        if let Some(def) = self.find_def(name, site) {
            let is_of_type = store.is_a(store.record_type(def), tested);
            if !is_of_type && store.is_incomplete(Value::def(def)) {
                return Err(Fault::consequence());
            }
            return Ok(Some(is_of_type));
        }
        self.unrepeatable_count += 1;
        let name = name.as_symbol().filter(|_| site.is_final);
        (name.map(|name| self.require_not_lost(name).map(|()| false))).transpose()
    }

    #[inline(never)]
    pub(super) fn fold_instances(&mut self, pattern: Value, ty: Type, site: Site) -> Folded {
        self.unrepeatable_count += 1;
        let Some(pattern) = pattern
            .as_symbol()
            .filter(|_| site.is_final || site.current == Current::None)
        else {
            return Ok(None);
        };
        let mut pattern = fold::compile_pattern(&mut self.build, pattern)?;
        let element = self.build.store.types.element(ty).unwrap_or(Type::UNSET);
        let (seen, mut defs) = self.instances.remove(&element).unwrap_or_default();
        let store = &self.build.store;
        let (count, mut is_wanted) = (store.defs.len(), vec![None; store.classes.list_count()]);
        for &def in &store.defs[seen..] {
            let is_wanted = &mut is_wanted[store.records[def].parents.0 as usize];
            if *is_wanted.get_or_insert_with(|| store.is_a(store.record_type(def), element)) {
                defs.push(def);
            }
        }
        self.build.spend(count - seen + is_wanted.len() / 16)?;
        let start = self.build.stack.len();
        for &def in &defs {
            let name = Symbol(self.build.store.records[def].name.payload());
            if fold::matches(&mut self.build, &mut pattern, name)? {
                self.build.stack.push(Value::def(def));
            }
        }
        self.instances.insert(element, (count, defs));
        let name = |def: &Value| {
            def.as_def()
                .map(|def| self.build.store.name_of(def))
                .unwrap_or_default()
        };
        self.build.stack[start..].sort_by(|a, b| natural_order(name(a), name(b)));
        self.build.spend((self.build.stack.len() - start) * 16)?;
        self.build.pop_list(ty, start).map(Some)
    }
}

/// Byte order, except that of two runs of digits in the same place the shorter comes first.
fn natural_order(mut a: &[u8], mut b: &[u8]) -> Ordering {
    let digits = |text: &[u8]| text.iter().take_while(|byte| byte.is_ascii_digit()).count();
    while !a.is_empty() && !b.is_empty() {
        let (length, order) = match (digits(a), digits(b)) {
            (0, _) | (_, 0) => (1, a[0].cmp(&b[0])),
            (in_a, in_b) => (
                in_a,
                in_a.cmp(&in_b).then_with(|| a[..in_a].cmp(&b[..in_b])),
            ),
        };
        if order.is_ne() {
            return order;
        }
        (a, b) = (&a[length..], &b[length..]);
    }
    a.len().cmp(&b.len())
}
