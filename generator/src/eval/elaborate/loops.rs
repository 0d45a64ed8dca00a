//! `foreach` and `if`, which is a loop that runs once or not at all.

use super::Elaborator;
use super::expand::{Entry, Expansion, Loop};
use super::multiclass::drafts;
use super::names::Owner;
use crate::eval::resolve::Current;
use crate::eval::{Layer, Outcome};
use crate::store::glossary::Role;
use crate::store::{Context, Mask, Op, Supplies, Type, Value};
use crate::symbols::Symbol;
use crate::syntax::ast::{Block, Expr, Iteration, Name};
use crate::text::Span;

impl Elaborator {
    pub(super) fn foreach(
        &mut self,
        keyword: Span,
        extent: Span,
        written: Name,
        over: Iteration<'_>,
        body: Block<'_>,
    ) -> Outcome<()> {
        let list = self.or_broken(Type::UNSET, |this| {
            this.loop_list(over).map_err(|fault| fault.or_at(keyword))
        })?;
        let name = self.symbol(written.word);
        let variable = match self.store().types.element(self.store().type_of(list)) {
            Some(ty) => self.build().variable(name, ty, Mask::of_name(name), 0),
            None => list,
        };
        self.note_variable(Role::Loop, written, extent, variable);
        self.loop_over(list, Some((name, variable)), keyword.start, body)
    }

    fn loop_list(&mut self, over: Iteration<'_>) -> Outcome<Value> {
        let mut numbers = Vec::new();
        match over {
            Iteration::Ranges(mut ranges) => {
                ranges.try_for_each(|range| self.push_range(&range, None, &mut numbers))?
            }
            Iteration::Single(range) => {
                let first = self.value(range.start, Current::None, Type::UNSET)?;
                let element = self.store().types.element(self.store().type_of(first));
                if element.is_some() && range.end.is_none() {
                    return Ok(first);
                }
                self.push_range(&range, Some(first), &mut numbers)?;
            }
        }
        let build = self.build();
        let start = build.stack.len();
        (build.stack).extend(
            numbers
                .into_iter()
                .map(|number| build.store.int(number.into())),
        );
        build.pop_list_of(Type::INT, start)
    }

    pub(super) fn if_then(
        &mut self,
        written: Expr<'_>,
        then: Block<'_>,
        otherwise: Option<Block<'_>>,
    ) -> Outcome<()> {
        let condition = self.or_broken(Type::BIT, |this| {
            this.value(written, Current::None, Type::UNSET)
        })?;
        let (build, position) = (self.build(), written.start());
        let (start, ty) = (build.stack.len(), build.store.types.list(Type::BIT));
        let never = build.pop_list(ty, start)?;
        build.stack.push(Value::bit(true));
        let once = build.pop_list(ty, start)?;
        for (arm, lists) in [(Some(then), [once, never]), (otherwise, [never, once])] {
            let Some(arm) = arm else { continue };
            let operands = [condition, lists[0], lists[1]];
            let list = (self.resolver).apply_at(Op::If, ty, &operands, position, Current::None)?;
            self.loop_over(list, None, position, arm)?;
        }
        Ok(())
    }

    pub(super) fn unroll(&mut self, whole_loop: &[Entry]) -> Outcome<()> {
        let multiclass = self.blocks.multiclass;
        let mut expansion = Expansion {
            substitutions: Vec::new(),
            mask: Mask::NONE,
            context: Context::default(),
            supplies: Supplies::default(),
            is_final: multiclass.is_none(),
            output: multiclass.map(|_| Vec::new()),
        };
        self.expand(whole_loop, &mut expansion)?;
        drafts(whole_loop).for_each(|draft| self.store_mut().records.discard(draft));
        multiclass
            .zip(expansion.output)
            .map_or(Ok(()), |(number, entries)| {
                self.extend_multiclass(number, &entries)
            })
    }

    pub(super) fn loop_over(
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
        self.build().hold(size_of::<Entry>());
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
        self.build().release(size_of_val(&whole_loop[..]));
        self.unroll(&whole_loop)
    }
}
