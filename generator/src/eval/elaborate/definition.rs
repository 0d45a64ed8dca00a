//! `class` and `def`.

use super::Elaborator;
use super::arguments::Template;
use super::expand::Entry;
use super::names::Owner;
use super::suffix::Mode;
use crate::diagnostic::Fault;
use crate::eval::Outcome;
use crate::eval::resolve::Current;
use crate::eval::resolve::{Addition, Assignment};
use crate::store::{self, ClassId, Record, RecordId, Type, Value};
use crate::syntax::ast::{BodyItem, BodyItems, Declaration, Expr, Header, Let, Name, References};
use crate::text::Span;

impl Elaborator {
    pub(super) fn class(
        &mut self,
        extent: Span,
        header: Header<'_>,
        body: BodyItems<'_>,
    ) -> Outcome<()> {
        self.require_top_level("a class")?;
        let class = self.declare_class(header.name)?;
        self.resolver.build.store.classes[class].extent = extent;
        let id = self.store().classes[class].record;
        self.in_scope(Owner::Record(id), |this| {
            this.parameters(
                Template::Class(class),
                header.parameters,
                Current::Record(id),
            )?;
            this.record_body(id, header.parents, body)
        })?;
        self.warn_of_unused_parameters(Template::Class(class))
    }

    /// A class that is still empty may be defined again, which is how one is declared ahead.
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
            let id = self.resolver.build.store.records.add(Record {
                name: Value::string(symbol),
                position,
                ..Record::default()
            });
            self.resolver.build.spend(64)?;
            return Ok(self.resolver.build.store.add_class(id, signature));
        };
        let store::Class {
            record, signature, ..
        } = &mut self.resolver.build.store.classes[class];
        let record = &mut self.resolver.build.store.records[*record];
        let earlier = Span::at(record.position);
        if !(record.values.is_empty()
            && record.parents == store::Parents::default()
            && signature.parameters.is_empty())
        {
            let fault = Fault::new(
                name.span,
                format!("the class {} is already defined", self.show_word(name)),
            );
            return Err(fault
                .with_aside(earlier, "it is first defined here")
                .into_redefinition());
        }
        (record.position, signature.position) = (position, position);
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
                name: self
                    .resolver
                    .record_name(name)
                    .map_err(|fault| fault.or_at(written.span()))?,
                position: if written.starts_with_name() {
                    written.start()
                } else {
                    keyword.start
                },
                ..Record::default()
            },
            None => {
                let name = self.resolver.build.anonymous_name(keyword.start)?;
                Record {
                    name,
                    position: keyword.start,
                    is_anonymous: true,
                    ..Record::default()
                }
            }
        };
        self.resolver.build.allow_record(0)?;
        let id = self.resolver.build.store.records.add(record);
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
        let name = self.value_in_mode(written, current, Type::STRING, Mode::Name)?;
        let name = self.prefixed(name, written.start())?;
        Ok((!name.is_unset()).then_some(name))
    }

    fn record_body(
        &mut self,
        id: RecordId,
        parents: References<'_>,
        body: BodyItems<'_>,
    ) -> Outcome<()> {
        let current = Current::Record(id);
        for parent in parents {
            let class = self.class_named(parent.name)?;
            let arguments = self.arguments(Template::Class(class), &parent, current)?;
            self.resolver
                .inherit(id, class, &arguments, parent.name.span)?;
        }
        self.apply_lets(id)?;
        for item in body {
            match item {
                BodyItem::Field(declaration) => self.field(id, declaration)?,
                BodyItem::Let(item) => self.let_field(id, item)?,
                BodyItem::Defvar(name, value) => self.defvar(name, value, current)?,
                BodyItem::Check(check) => {
                    let check = self.check(check, current)?;
                    self.resolver.add_check(id, check);
                }
            }
        }
        Ok(())
    }

    fn field(
        &mut self,
        id: RecordId,
        Declaration {
            has_field_keyword,
            ty,
            name,
            value,
        }: Declaration<'_>,
    ) -> Outcome<()> {
        let (ty, symbol) = (self.ty(ty)?, self.declared_name(name)?);
        if self.names.is_local(symbol) {
            return Err(self.name_taken(name));
        }
        self.resolver.declare_field(
            id,
            store::Declaration {
                name: symbol,
                ty,
                position: name.span.start,
                may_stay_open: has_field_keyword,
            },
        )?;
        let Some(value) = value else { return Ok(()) };
        let item = Let {
            mode: None,
            name,
            bits: None,
            value,
        };
        let assignment = self.assignment(item, Current::Record(id), ty)?;
        self.resolver.assign(id, &assignment)
    }

    fn let_field(&mut self, id: RecordId, item: Let<'_>) -> Outcome<()> {
        let symbol = self.symbol(item.name.word);
        let ty = self.store().field_type(id, symbol).ok_or_else(|| {
            self.explain()
                .unknown_own_field(id, symbol)
                .or_at(item.name.span)
        })?;
        let assignment = self.assignment(item, Current::Record(id), ty)?;
        self.resolver.assign(id, &assignment)
    }

    /// `hint` is the type of the whole field, if that is known.
    pub(super) fn assignment(
        &mut self,
        Let {
            mode,
            name,
            bits,
            value,
        }: Let<'_>,
        current: Current,
        mut hint: Type,
    ) -> Outcome<Assignment> {
        let addition = mode
            .map(|mode| self.addition(mode, bits.is_some()))
            .transpose()?;
        let bits = self.bit_indices(bits)?;
        if !bits.is_empty() && self.store().types.width(hint).is_some() {
            hint = self.resolver.build.store.types.bits(bits.len());
        }
        Ok(Assignment {
            name: self.symbol(name.word),
            name_span: name.span,
            bits,
            addition,
            value: self.value(value, current, hint)?,
            value_span: value.span(),
        })
    }

    fn addition(&self, mode: Name, has_bits: bool) -> Outcome<Addition> {
        let word = self.store().symbols.text(self.symbol(mode.word));
        let addition = match &*word {
            "append" => Addition::Append,
            "prepend" => Addition::Prepend,
            _ => {
                let message =
                    format!("expected `append` or `prepend` before a field's name, found `{word}`");
                return Err(Fault::new(mode.span, message));
            }
        };
        if has_bits {
            return Err(Fault::new(
                mode.span,
                format!("`let {word}` takes no range of bits"),
            ));
        }
        Ok(addition)
    }
}
