//! `class` and `def`.

use super::Elaborator;
use super::expand::Entry;
use super::names::Owner;
use super::parameters::Template;
use super::suffix::Mode;
use crate::diagnostic::{Cause, Fault};
use crate::eval::resolve::Current;
use crate::eval::{Layer, Outcome};
use crate::store::{ClassId, Record, Type, Value};
use crate::syntax::ast::{BodyItems, Expr, Header, Name, References};
use crate::text::Span;

impl Elaborator {
    pub(super) fn class(
        &mut self,
        extent: Span,
        header: Header<'_>,
        body: BodyItems<'_>,
    ) -> Outcome<()> {
        let (name, errors) = (header.name, self.resolver.damage.count);
        let declared = (self.require_top_level("a class")).and_then(|()| self.declare_class(name));
        let class = declared.inspect_err(|_| self.doubt(name))?;
        self.build().store.classes[class].extent = extent;
        let (id, template) = (self.store().classes[class].record, Template::Class(class));
        let is_callable = self.in_scope(Owner::Record(id), |this| {
            let is_callable = this.parameters(template, header.parameters, Current::Record(id))?;
            this.record_body(id, header.parents, body)
                .map(|()| is_callable)
        })?;
        if self.store().classes[class].has_subclasses {
            self.resolver.forget_results()?;
        }
        if !is_callable {
            self.abandon_class(name);
        }
        self.warn_of_unused_parameters(template, errors)
    }

    fn declare_class(&mut self, name: Name) -> Outcome<ClassId> {
        let (symbol, position) = (self.symbol(name.word), name.span.start);
        if self.names.type_aliases.contains_key(&symbol) {
            return Err(self.name_taken(name));
        }
        let Some(&class) = self.store().class_names.get(&symbol) else {
            let signature = self.empty_signature(
                Template::Class(ClassId(self.store().classes.len() as u32)),
                name,
            );
            let id = self.store_mut().records.add(Record {
                name: Value::string(symbol),
                position,
                ..Record::default()
            });
            self.spend(64)?;
            return Ok(self.store_mut().add_class(id, signature));
        };
        let id = self.store().classes[class].record;
        let earlier = Span::at(self.store().records[id].position);
        if !self.store().is_empty_class(class) {
            let fault = Fault::new(
                name.span,
                format!("the class {} is already defined", self.show_word(name)),
            );
            return Err(fault
                .with_aside(earlier, "it is first defined here")
                .because(Cause::Redefinition));
        }
        let store = &mut self.resolver.build.store;
        (
            store.records[id].position,
            store.classes[class].signature.position,
        ) = (position, position);
        self.resolver.forget_results()?;
        Ok(class)
    }

    pub(super) fn def(
        &mut self,
        keyword: Span,
        name: Option<Expr<'_>>,
        parents: References<'_>,
        body: BodyItems<'_>,
    ) -> Outcome<()> {
        let record = match self.object_name(name)?.zip(name) {
            Some((name, written)) => Record {
                name: self.or_broken(Type::STRING, |this| {
                    this.resolver
                        .record_name(name)
                        .map_err(|fault| fault.or_at(written.span()))
                })?,
                position: if written.starts_with_name() {
                    written.start()
                } else {
                    keyword.start
                },
                ..Record::default()
            },
            None => {
                let name = self.build().anonymous_name(keyword.start)?;
                Record {
                    name,
                    position: keyword.start,
                    is_anonymous: true,
                    ..Record::default()
                }
            }
        };
        self.build().allow_record(0)?;
        let id = self.store_mut().records.add(record);
        self.in_scope(Owner::Record(id), |this| {
            this.record_body(id, parents, body)
        })?;
        self.emit(&[Entry::Draft(id)])
    }

    /// The name of a `def` or a `defm`, unless it is anonymous.
    pub(super) fn object_name(&mut self, written: Option<Expr<'_>>) -> Outcome<Option<Value>> {
        let Some(written) = written else {
            return Ok(None);
        };
        let current = if self.blocks.multiclass.is_some() {
            Current::Placeholder
        } else {
            Current::None
        };
        let name = self.or_broken(Type::STRING, |this| {
            this.value_in_mode(written, current, Type::STRING, Mode::Name)
        })?;
        let name = self.prefixed(name, written.start())?;
        Ok((!name.is_unset()).then_some(name))
    }
}
