//! Copies the body of a loop or a multiclass, with values for its variables.

use super::Elaborator;
use crate::diagnostic::Fault;
use crate::eval::reports::Same;
use crate::eval::resolve::{Binding, Current, Pass, Resolver};
use crate::eval::{Layer, Outcome};
use crate::store::{
    Check, Choice, Context, Event, Mask, Op, Origin, RecordId, Step, Supplies, Type, Value,
};
use crate::symbols::Symbol;
use crate::text::Span;

/// A part of a body. Bodies are flat: a loop's own body is the entries that follow it.
#[derive(Clone, Copy)]
pub(super) enum Entry {
    Draft(RecordId),
    Check(Check, Origin),
    Loop(Loop),
    /// The name of a def that an error keeps from being made.
    Lost(Value),
}

/// A `foreach`, or without a variable, an arm of an `if`: a loop that runs once or not at all.
#[derive(Clone, Copy)]
pub(super) struct Loop {
    pub(super) position: u32,
    pub(super) variable: Option<Symbol>,
    pub(super) list: Value,
    /// The number of entries in its body.
    pub(super) length: usize,
}

pub(super) struct Expansion {
    pub(super) substitutions: Vec<Binding>,
    pub(super) mask: Mask,
    pub(super) context: Context,
    pub(super) supplies: Supplies,
    /// No enclosing loop or multiclass is left to tell the lists of loops.
    pub(super) is_final: bool,
    /// Where the copies go. Without one, each is finished at once.
    pub(super) output: Option<Vec<Entry>>,
}

impl Expansion {
    #[inline]
    fn with_pass<T>(
        &self,
        resolver: &mut Resolver,
        current: Current,
        resolve: impl FnOnce(&mut Resolver, Pass<'static>) -> Outcome<T>,
    ) -> Outcome<T> {
        resolver.with_bindings(&self.substitutions, self.mask, current, resolve)
    }
}

impl Elaborator {
    pub(super) fn expand(&mut self, mut body: &[Entry], expansion: &mut Expansion) -> Outcome<()> {
        while let Some(&entry) = body.split_off_first() {
            let copy = match entry {
                Entry::Loop(header) => {
                    let inner = body.split_off(..header.length).unwrap_or_default();
                    self.deeper(|this| this.expand_loop(header, inner, expansion))
                        .map_err(|fault| fault.or_at_position(header.position))?;
                    continue;
                }
                Entry::Draft(draft) => Entry::Draft(self.copy_draft(draft, expansion)?),
                Entry::Check(check, origin) => self.copy_check(check, origin, expansion)?,
                Entry::Lost(name) => self.copy_lost(name, expansion)?,
            };
            self.deliver(copy, expansion)?;
        }
        Ok(())
    }

    #[inline]
    fn deliver(&mut self, copy: Entry, expansion: &mut Expansion) -> Outcome<()> {
        let Some(output) = &mut expansion.output else {
            return self.carry_out(copy);
        };
        self.allow_entries(output.len())?;
        output.push(copy);
        Ok(())
    }

    fn copy_check(
        &mut self,
        check: Check,
        origin: Origin,
        expansion: &Expansion,
    ) -> Outcome<Entry> {
        let origin = self.build().store.origins.copied(origin, expansion.context);
        let copy = self.attempt(|this| {
            let resolve = |resolver: &mut Resolver, pass| resolver.resolve_check(check, &pass);
            (expansion.with_pass(&mut this.resolver, Current::None, resolve))
                .map_err(|fault| this.explain().in_origin(fault.or_at(check.span), origin))
        })?;
        Ok(Entry::Check(copy.unwrap_or(check.defused()), origin))
    }

    fn copy_lost(&mut self, name: Value, expansion: &Expansion) -> Outcome<Entry> {
        let copy = self.or_broken(Type::STRING, |this| {
            let resolve = |resolver: &mut Resolver, pass| resolver.resolve(name, &pass);
            (expansion.with_pass(&mut this.resolver, Current::Placeholder, resolve))
                .map_err(Fault::into_consequence)
        });
        copy.map(Entry::Lost)
    }

    /// For a loop whose list is broken.
    fn lose_all(&mut self, body: &[Entry], expansion: &mut Expansion) -> Outcome<()> {
        for &entry in body {
            let name = match entry {
                Entry::Draft(draft) => self.store().records[draft].name,
                Entry::Lost(name) => name,
                Entry::Check(..) | Entry::Loop(_) => continue,
            };
            let lost = self.copy_lost(name, expansion)?;
            self.deliver(lost, expansion)?;
        }
        Ok(())
    }

    /// Finishes a draft or runs a check.
    pub(super) fn carry_out(&mut self, entry: Entry) -> Outcome<()> {
        match entry {
            Entry::Draft(draft) => self.finish(draft),
            Entry::Check(check, origin) => match self.resolver.run_check(check)? {
                Some(failure) => self
                    .resolver
                    .report(self.explain().in_origin(failure, origin)),
                None => Ok(()),
            },
            Entry::Lost(name) => self.resolver.lose_def(name),
            Entry::Loop(_) => Ok(()),
        }
    }

    fn copy_draft(&mut self, draft: RecordId, expansion: &Expansion) -> Outcome<RecordId> {
        let store = &mut self.resolver.build.store;
        let mut record = store.records[draft].clone();
        // A copy loses its dumps, as in LLVM. Their instances would show in the output (`copied_dumps`).
        record.checks.retain(|check| check.condition.is_some());
        record.origin = store.origins.copied(record.origin, expansion.context);
        store.shapes.share(record.shape);
        let (size, copy) = (
            record.values.len() + 4 * record.checks.len(),
            store.records.add(record),
        );
        store.note(copy, || {
            Event::Expand(expansion.context, expansion.supplies)
        });
        let outcome = self.build().allow_record(size).and_then(|()| {
            let resolve =
                |resolver: &mut Resolver, pass| resolver.resolve_record(copy, &pass, None);
            expansion.with_pass(&mut self.resolver, Current::Record(copy), resolve)
        });
        if let Err(fault) = outcome {
            self.report_in(copy, fault, Same::Statement)?;
        }
        Ok(copy)
    }

    fn expand_loop(
        &mut self,
        header: Loop,
        body: &[Entry],
        expansion: &mut Expansion,
    ) -> Outcome<()> {
        let outer = expansion.context;
        let list = self.attempt(|this| {
            let resolve = |resolver: &mut Resolver, pass| {
                resolve_list(resolver, header, pass, expansion.is_final)
            };
            (expansion.with_pass(&mut this.resolver, Current::None, resolve)).map_err(|fault| {
                (this.explain()).in_context(fault.or_at_position(header.position), outer)
            })
        })?;
        let Some(list) = list else {
            return self.lose_all(body, expansion);
        };
        let Some(length) = self.store().elements(list).map(<[_]>::len) else {
            return self.postpone_loop(Loop { list, ..header }, body, expansion);
        };
        let Some(name) = header.variable else {
            return (0..length)
                .try_for_each(|_| self.expand_step(body, expansion, Step::Block, header.position));
        };
        let Expansion {
            substitutions,
            mask,
            ..
        } = expansion;
        let (outer_mask, outer_count) = (*mask, substitutions.len());
        *mask = *mask | Mask::of_name(name);
        // An inner loop may hide the variable of an outer one.
        let slot = substitutions
            .iter()
            .position(|binding| binding.name == name)
            .unwrap_or(outer_count);
        substitutions.resize(outer_count.max(slot + 1), Binding::new(name, Value::UNSET));
        let hidden = substitutions[slot];
        for index in 0..length {
            let element = self.store().heap.child(list, index);
            expansion.substitutions[slot].value = element;
            self.expand_step(
                body,
                expansion,
                Step::Iteration(name, element),
                header.position,
            )?;
        }
        (expansion.substitutions[slot], expansion.mask) = (hidden, outer_mask);
        expansion.substitutions.truncate(outer_count);
        Ok(())
    }

    pub(super) fn expand_step(
        &mut self,
        body: &[Entry],
        expansion: &mut Expansion,
        step: Step,
        position: u32,
    ) -> Outcome<()> {
        self.spend(1)?;
        let outer = expansion.context;
        expansion.context = self.store_mut().origins.enter(outer, step, position);
        self.expand(body, expansion)?;
        self.store_mut()
            .origins
            .leave(std::mem::replace(&mut expansion.context, outer));
        Ok(())
    }

    /// Copies a loop whose list is not known yet.
    fn postpone_loop(
        &mut self,
        header: Loop,
        body: &[Entry],
        expansion: &mut Expansion,
    ) -> Outcome<()> {
        let output = expansion.output.get_or_insert_default();
        let place = output.len();
        output.push(Entry::Loop(header));
        self.allow_entries(place)?;
        self.expand_step(body, expansion, Step::Block, header.position)?;
        let output = expansion.output.get_or_insert_default();
        output[place] = Entry::Loop(Loop {
            length: output.len() - place - 1,
            ..header
        });
        Ok(())
    }

    pub(super) fn allow_entries(&self, count: usize) -> Outcome<()> {
        if count > self.resolver.build.longest() {
            Err(self.resolver.build.too_long("statements"))
        } else {
            Ok(())
        }
    }
}

fn resolve_list(
    resolver: &mut Resolver,
    header: Loop,
    pass: Pass<'_>,
    is_final: bool,
) -> Outcome<Value> {
    let mut list = resolver.resolve(header.list, &pass)?;
    if resolver.build.store.is_broken(list) {
        return Err(Fault::consequence());
    }
    if !is_final {
        return Ok(list);
    }
    // The condition cannot wait for the defs that depend on it, so a def that it misses does not exist.
    if resolver.build.store.heap.is(list, Op::If) {
        let Choice {
            condition,
            then,
            otherwise,
        } = resolver.build.store.heap.choice(list);
        let condition = resolver.resolve(condition, &pass.into_final())?;
        let store = &resolver.build.store;
        let Some(truth) = store.to_int(condition) else {
            let message = format!(
                "this condition is not a known bit or number: {}",
                store.show_typed(condition)
            );
            return Err(Fault::new(Span::at(header.position), message));
        };
        list = if truth != 0 { then } else { otherwise };
    }
    if resolver.build.store.elements(list).is_none() {
        return Err((resolver.build.explain().unknown_list(list)).or_at_position(header.position));
    }
    Ok(list)
}
