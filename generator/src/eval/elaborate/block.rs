//! The statements that hold others (`foreach`, `if`, `let`, `defset`), and where a def goes.

use super::Elaborator;
use super::expand::{Entry, Expansion, Loop};
use super::multiclass::{Multiclass, drafts};
use super::names::Owner;
use crate::diagnostic::Fault;
use crate::eval::Outcome;
use crate::eval::resolve::Assignment;
use crate::eval::resolve::Current;
use crate::store::{Context, Mask, Op, RecordId, Type, Value};
use crate::symbols::Symbol;
use crate::syntax::ast::{self, Block, Expr, Iteration, Lets, Name};
use crate::text::Span;

/// The statements that are open.
#[derive(Default)]
pub(super) struct Blocks {
    pub(super) multiclasses: Vec<Multiclass>,
    /// The one being defined.
    pub(super) multiclass: Option<usize>,
    /// The outermost open loop and what is in it so far, or nothing.
    open_loop: Vec<Entry>,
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
            self.resolver.build.hold(size_of_val(entries));
            return self.resolver.build.spend(entries.len());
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

    fn unroll(&mut self, whole_loop: &[Entry]) -> Outcome<()> {
        let multiclass = self.blocks.multiclass;
        let mut expansion = Expansion {
            substitutions: Vec::new(),
            mask: Mask::NONE,
            context: Context::default(),
            is_final: multiclass.is_none(),
            output: multiclass.map(|_| Vec::new()),
        };
        self.expand(whole_loop, &mut expansion)?;
        drafts(whole_loop).for_each(|draft| self.resolver.build.store.records.discard(draft));
        multiclass
            .zip(expansion.output)
            .map_or(Ok(()), |(number, entries)| {
                self.extend_multiclass(number, &entries)
            })
    }

    fn loop_over(
        &mut self,
        list: Value,
        variable: Option<(Symbol, Value)>,
        position: u32,
        body: Block<'_>,
    ) -> Outcome<()> {
        let header = Loop {
            position,
            variable: variable.map(|variable| variable.0),
            list,
            length: 0,
        };
        let place = self.blocks.open_loop.len();
        self.blocks.open_loop.push(Entry::Loop(header));
        self.resolver.build.hold(size_of::<Entry>());
        let owner = variable.map_or(Owner::Block, |(name, variable)| Owner::Loop(name, variable));
        self.in_scope(owner, |this| this.statements(body.statements))?;
        let open_loop = &mut self.blocks.open_loop;
        open_loop[place] = Entry::Loop(Loop {
            length: open_loop.len() - place - 1,
            ..header
        });
        if place > 0 {
            return Ok(());
        }
        let whole_loop = std::mem::take(open_loop);
        self.resolver.build.release(size_of_val(&whole_loop[..]));
        self.unroll(&whole_loop)
    }

    pub(super) fn foreach(
        &mut self,
        keyword: Span,
        name: Name,
        over: Iteration<'_>,
        body: Block<'_>,
    ) -> Outcome<()> {
        let mut numbers = Vec::new();
        let mut list = None;
        match over {
            Iteration::Ranges(ranges) => ranges
                .into_iter()
                .try_for_each(|range| self.push_range(&range, None, &mut numbers))?,
            Iteration::Single(range) => {
                let first = self.value(range.start, Current::None, Type::UNSET)?;
                let element = self
                    .store()
                    .types
                    .element(self.store().type_of(first))
                    .filter(|_| range.end.is_none());
                list = element.map(|element| (first, element));
                if list.is_none() {
                    self.push_range(&range, Some(first), &mut numbers)?;
                }
            }
        }
        let (list, element_type) = match list {
            Some(list) => list,
            None => {
                let start = self.stack().len();
                self.resolver.build.stack.extend(
                    numbers
                        .into_iter()
                        .map(|number| self.resolver.build.store.int(number.into())),
                );
                (
                    self.resolver.build.pop_list_of(Type::INT, start)?,
                    Type::INT,
                )
            }
        };
        let name = self.symbol(name.word);
        let variable = self
            .resolver
            .build
            .variable(name, element_type, Mask::of_name(name), 0);
        self.loop_over(list, Some((name, variable)), keyword.start, body)
    }

    pub(super) fn if_then(
        &mut self,
        written: Expr<'_>,
        then: Block<'_>,
        otherwise: Option<Block<'_>>,
    ) -> Outcome<()> {
        let (condition, position) = (
            self.value(written, Current::None, Type::UNSET)?,
            written.start(),
        );
        let (start, ty) = (
            self.stack().len(),
            self.resolver.build.store.types.list(Type::BIT),
        );
        let never = self.resolver.build.pop_list(ty, start)?;
        self.push(Value::bit(true));
        let once = self.resolver.build.pop_list(ty, start)?;
        for (arm, lists) in [(Some(then), [once, never]), (otherwise, [never, once])] {
            let Some(arm) = arm else { continue };
            let list = self.resolver.apply_at(
                Op::If,
                ty,
                &[condition, lists[0], lists[1]],
                position,
                Current::None,
            )?;
            self.loop_over(list, None, position, arm)?;
        }
        Ok(())
    }

    pub(super) fn let_in(&mut self, items: Lets<'_>, body: Block<'_>) -> Outcome<()> {
        let outer = self.blocks.lets.len();
        for item in items {
            let assignment = self.assignment(item, Current::None, Type::UNSET)?;
            self.blocks.lets.push(assignment);
        }
        if body.has_braces {
            self.in_scope(Owner::Block, |this| this.statements(body.statements))?;
        } else {
            self.statements(body.statements)?;
        }
        self.blocks.lets.truncate(outer);
        Ok(())
    }

    pub(super) fn apply_lets(&mut self, id: RecordId) -> Outcome<()> {
        let lets = std::mem::take(&mut self.blocks.lets);
        let outcome = lets
            .iter()
            .try_for_each(|assignment| self.resolver.assign(id, assignment));
        self.blocks.lets = lets;
        outcome.map_err(|fault| self.explain().in_record(fault, id))
    }

    pub(super) fn defset(
        &mut self,
        written: ast::Type<'_>,
        name: Name,
        body: Block<'_>,
    ) -> Outcome<()> {
        if self.blocks.multiclass.is_some() {
            self.require_top_level("a `defset`")?;
        }
        let (ty, symbol) = (self.ty(written)?, self.symbol(name.word));
        let Some(element_type) = self.store().types.element(ty) else {
            return Err(Fault::new(
                written.span(),
                format!(
                    "expected a list type for a `defset`, found {}",
                    self.store().show_type(ty)
                ),
            ));
        };
        if self.global(symbol).is_some() {
            return Err(self.name_taken(name));
        }
        self.blocks.defsets.push(Defset {
            span: name.span,
            element_type,
            elements: Vec::new(),
        });
        self.statements(body.statements)?;
        let start = self.stack().len();
        self.resolver.build.stack.extend(
            self.blocks
                .defsets
                .pop()
                .into_iter()
                .flat_map(|defset| defset.elements),
        );
        let list = self.resolver.build.pop_list(ty, start)?;
        self.names.globals.entry(symbol).or_insert(list);
        self.resolver.build.store.defsets.push((symbol, list));
        Ok(())
    }

    pub(super) fn add_to_defsets(&mut self, id: RecordId) -> Outcome<()> {
        let ty = self.store().record_type(id);
        if let Some(defset) = self
            .blocks
            .defsets
            .iter()
            .find(|defset| !self.store().is_a(ty, defset.element_type))
        {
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
        self.resolver.build.hold(count * size_of::<Value>());
        self.resolver.build.spend(count)
    }
}
