//! The statements that are open, `let` and `defset` among them, and where a def goes.

use super::Elaborator;
use super::expand::Entry;
use super::multiclass::Multiclass;
use super::names::Owner;
use crate::diagnostic::Fault;
use crate::eval::reports::Same;
use crate::eval::resolve::{Assignment, Current};
use crate::eval::{Layer, Outcome};
use crate::store::{RecordId, Soundness, Type, Value};
use crate::syntax::ast::{self, Block, Lets, Name};
use crate::text::Span;

/// The statements that are open.
#[derive(Default)]
pub(super) struct Blocks {
    pub(super) multiclasses: Vec<Multiclass>,
    /// The one being defined.
    pub(super) multiclass: Option<usize>,
    /// The outermost open loop and what is in it so far, or nothing.
    pub(super) open_loop: Vec<Entry>,
    lets: Vec<Assignment>,
    defsets: Vec<Defset>,
}

struct Defset {
    span: Span,
    element_type: Type,
    elements: Vec<Value>,
}

impl Blocks {
    pub(super) fn is_top_level(&self) -> bool {
        self.multiclass.is_none() && self.open_loop.is_empty()
    }
}

impl Elaborator {
    pub(super) fn require_top_level(&self, what: &str) -> Outcome<()> {
        let around = if self.blocks.multiclass.is_some() {
            "a multiclass"
        } else {
            "a `foreach` or an `if`"
        };
        if self.blocks.is_top_level() {
            Ok(())
        } else {
            Err(Fault::unplaced(format!(
                "{what} cannot be defined inside {around}"
            )))
        }
    }

    /// Adds entries to the open loop or multiclass, or at the top level, carries them out.
    pub(super) fn emit(&mut self, mut entries: &[Entry]) -> Outcome<()> {
        if !self.blocks.open_loop.is_empty() {
            self.blocks.open_loop.extend_from_slice(entries);
            self.build().hold(size_of_val(entries));
            return self.spend(entries.len());
        }
        while let Some(&entry) = entries.first() {
            let length = if let Entry::Loop(header) = entry {
                1 + header.length
            } else {
                1
            };
            let whole = entries.split_off(..length).unwrap_or_default();
            match (entry, self.blocks.multiclass) {
                (Entry::Loop(_), _) => self.unroll(whole)?,
                (_, Some(number)) => self.extend_multiclass(number, whole)?,
                (_, None) => self.carry_out(entry)?,
            }
        }
        Ok(())
    }

    pub(super) fn let_in(&mut self, items: Lets<'_>, body: Block<'_>) -> Outcome<()> {
        let lets = items.map(|item| self.assignment(item, Current::None, Type::UNSET));
        let lets = lets.collect::<Outcome<_>>()?;
        self.under_lets(lets, body)
    }

    pub(super) fn under_lets(&mut self, lets: Vec<Assignment>, body: Block<'_>) -> Outcome<()> {
        let outer = self.blocks.lets.len();
        self.blocks.lets.extend(lets);
        if body.has_braces {
            self.in_scope(Owner::Block, |this| this.statements(body.statements))?;
        } else {
            self.statements(body.statements)?;
        }
        self.blocks.lets.truncate(outer);
        Ok(())
    }

    /// A wrong `let` is one mistake, however many records it is around.
    pub(super) fn apply_lets(&mut self, id: RecordId) -> Outcome<()> {
        let lets = std::mem::take(&mut self.blocks.lets);
        for assignment in &lets {
            if let Err(fault) = self.assign(id, assignment) {
                self.report_in(id, fault, Same::Always)?;
            }
        }
        self.blocks.lets = lets;
        Ok(())
    }

    pub(super) fn defset(
        &mut self,
        keyword: Span,
        written: ast::Type<'_>,
        name: Name,
        body: Block<'_>,
    ) -> Outcome<()> {
        let opened = self.attempt(|this| {
            if this.blocks.multiclass.is_some() {
                this.require_top_level("a `defset`")
                    .map_err(|fault| fault.or_at(keyword))?;
            }
            this.open_defset(written, name)
        })?;
        self.statements(body.statements)?;
        let Some((ty, defset)) = opened.and_then(|ty| Some((ty, self.blocks.defsets.pop()?)))
        else {
            self.doubt(name);
            return Ok(());
        };
        let (symbol, build) = (self.symbol(name.word), &mut self.resolver.build);
        let start = build.stack.len();
        build.stack.extend(defset.elements);
        let list = build.pop_list(ty, start)?;
        self.names.globals.entry(symbol).or_insert(list);
        build.store.defsets.push((symbol, list));
        Ok(())
    }

    /// Returns its type.
    fn open_defset(&mut self, written: ast::Type<'_>, name: Name) -> Outcome<Type> {
        let ty = self.ty(written)?;
        let Some(element_type) = self.store().types.element(ty) else {
            let found = self.store().show_type(ty);
            let message = format!("expected a list type for a `defset`, found {found}");
            return Err(Fault::new(written.span(), message));
        };
        if self.global(self.symbol(name.word)).is_some() {
            return Err(self.name_taken(name));
        }
        self.blocks.defsets.push(Defset {
            span: name.span,
            element_type,
            elements: Vec::new(),
        });
        Ok(ty)
    }

    pub(super) fn add_to_defsets(&mut self, id: RecordId) -> Outcome<()> {
        let ty = self.store().record_type(id);
        if let Some(defset) = self
            .blocks
            .defsets
            .iter()
            .find(|defset| !self.store().is_a(ty, defset.element_type))
        {
            if self.store().records[id].soundness == Soundness::Incomplete {
                return Ok(());
            }
            let fault = self.explain().mismatch(
                "a def in this `defset`",
                defset.element_type,
                Value::def(id),
            );
            return Err(fault.with_aside(defset.span, "the `defset` is here"));
        }
        self.blocks
            .defsets
            .iter_mut()
            .for_each(|defset| defset.elements.push(Value::def(id)));
        let count = self.blocks.defsets.len();
        self.build().hold(count * size_of::<Value>());
        self.spend(count)
    }
}
