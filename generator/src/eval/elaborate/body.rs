//! The parents and the body of a class or a def.

use super::Elaborator;
use super::parameters::Template;
use crate::diagnostic::Fault;
use crate::eval::resolve::{Addition, Assignment, Current};
use crate::eval::{Layer, Outcome};
use crate::store::glossary::Role;
use crate::store::{self, RecordId, Soundness, Type};
use crate::syntax::ast::{BodyItem, BodyItems, Declaration, Let, Name, References};

impl Elaborator {
    /// Each parent and each item stands or falls alone.
    pub(super) fn record_body(
        &mut self,
        id: RecordId,
        parents: References<'_>,
        body: BodyItems<'_>,
    ) -> Outcome<()> {
        let current = Current::Record(id);
        for parent in parents {
            let Some(class) = self.attempt(|this| this.class_named(parent.name))? else {
                self.resolver.degrade(id, Soundness::Incomplete);
                self.check_argument_names(&parent, current)?;
                continue;
            };
            let arguments = self.arguments(Template::Class(class), &parent, current)?;
            self.note_parent(id, class);
            self.attempt(|this| {
                this.resolver
                    .inherit(id, class, &arguments, parent.name.span)
            })?;
        }
        self.apply_lets(id)?;
        for item in body {
            self.attempt(|this| match item {
                BodyItem::Field(declaration) => this.field(id, declaration),
                BodyItem::Let(item) => this.let_field(id, item),
                BodyItem::Defvar(name, value) => this.defvar(name, value, current),
                BodyItem::Check(check) => {
                    (this.check(check, current)).map(|check| this.resolver.add_check(id, check))
                }
                BodyItem::Skipped(text) => this.skipped_item(id, text),
            })?;
        }
        Ok(())
    }

    fn field(&mut self, id: RecordId, declaration: Declaration<'_>) -> Outcome<()> {
        let Declaration { name, value, .. } = declaration;
        let Some(ty) = self.attempt(|this| this.declare_field(id, &declaration))? else {
            self.doubt(name);
            self.resolver.break_field(id, self.symbol(name.word))?;
            return value.map_or(Ok(()), |value| self.check_names(value, Current::Record(id)));
        };
        let Some(value) = value else { return Ok(()) };
        let item = Let {
            mode: None,
            name,
            bits: None,
            value,
        };
        let assignment = Assignment {
            is_declaration: true,
            ..self.assignment(item, Current::Record(id), ty)?
        };
        self.assign(id, &assignment)
    }

    /// Returns its type.
    fn declare_field(&mut self, id: RecordId, written: &Declaration<'_>) -> Outcome<Type> {
        let (ty, name) = (self.ty(written.ty)?, self.declared_name(written.name)?);
        if self.names.is_local(name) {
            return Err(self.name_taken(written.name));
        }
        let field = store::Declaration {
            name,
            ty,
            position: written.name.span.start,
            may_stay_open: written.has_field_keyword,
        };
        self.note_member(Role::Field, written, ty);
        self.note_field(id, name, written.name.span);
        self.resolver.declare_field(id, field).map(|()| ty)
    }

    fn let_field(&mut self, id: RecordId, item: Let<'_>) -> Outcome<()> {
        let (symbol, current) = (self.symbol(item.name.word), Current::Record(id));
        let Some(ty) = self.store().field_type(id, symbol) else {
            let fault = self.stray_let(id, symbol).or_at(item.name.span);
            self.resolver.report(fault)?;
            return self.check_names(item.value, current);
        };
        let assignment = self.assignment(item, current, ty)?;
        self.assign(id, &assignment)
    }

    /// If this fails, the field is broken.
    #[inline]
    pub(super) fn assign(&mut self, id: RecordId, assignment: &Assignment) -> Outcome<()> {
        let (name, mark) = (assignment.name, self.resolver.mark());
        let Some(index) = self.store().field_index(id, name) else {
            return Err(self.stray_let(id, name).or_at(assignment.name_span));
        };
        self.note_field(id, name, assignment.name_span);
        if self.store().is_broken(assignment.value) {
            return self.resolver.break_field(id, name);
        }
        self.resolver
            .assign(id, index, assignment)
            .or_else(|fault| {
                self.resolver.unwind(mark);
                self.resolver.break_field(id, name).and(Err(fault))
            })
    }

    /// `hint` is the type of the whole field, if that is known. After an error the value is broken.
    pub(super) fn assignment(
        &mut self,
        item: Let<'_>,
        current: Current,
        mut hint: Type,
    ) -> Outcome<Assignment> {
        let Let {
            mode,
            name,
            bits: ranges,
            value: written,
        } = item;
        let (mut addition, mut bits) = (None, Vec::new());
        let value = self.or_broken(Type::UNSET, |this| {
            addition = (mode.map(|mode| this.addition(mode, ranges.is_some()))).transpose()?;
            bits = this
                .bit_indices(ranges)
                .map_err(|fault| fault.or_at(name.span))?;
            if !bits.is_empty() && this.store().types.width(hint).is_some() {
                hint = this.build().store.types.bits(bits.len());
            }
            this.value(written, current, hint)
        })?;
        Ok(Assignment {
            name: self.symbol(name.word),
            name_span: name.span,
            bits,
            addition,
            value,
            value_span: written.span(),
            is_declaration: false,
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
