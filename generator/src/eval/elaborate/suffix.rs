//! What follows a value: `.field`, `[slice]`, `{bits}` and `#`.

use super::Elaborator;
use crate::diagnostic::Fault;
use crate::eval::resolve::Current;
use crate::eval::{Layer, Outcome};
use crate::store::{Op, Type, Value};
use crate::syntax::ast::{Expr, Range, RangeEnd, Ranges, Suffix, SuffixKind, Suffixes};
use crate::text::Span;

/// What a name that is not a variable stands for.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Mode {
    /// A def or a global.
    Value,
    /// Its own text, as in the name of a def and after the `#` of a string (`paste`).
    Name,
}

impl Elaborator {
    #[inline]
    pub(super) fn value_in_mode(
        &mut self,
        written: Expr<'_>,
        current: Current,
        hint: Type,
        mode: Mode,
    ) -> Outcome<Value> {
        let mut outcome = self.primary(written, current, hint, mode);
        if mode == Mode::Value {
            outcome = outcome.and_then(|value| self.require_sound(value));
        }
        if !written.suffixes().is_empty() {
            outcome = outcome.and_then(|value| {
                self.deeper(|this| this.suffixes(value, written.suffixes(), current, hint))
            });
        }
        outcome.map_err(|fault| fault.or_at(written.span()))
    }

    fn suffixes(
        &mut self,
        mut value: Value,
        mut suffixes: Suffixes<'_>,
        current: Current,
        hint: Type,
    ) -> Outcome<Value> {
        while let Some(Suffix { span, kind }) = suffixes.next() {
            // Only in a name can it be unsound, and there it leaves a gap.
            if !matches!(kind, SuffixKind::Paste(_)) && self.require_sound(value).is_err() {
                value = self.build().broken(Type::STRING);
                continue;
            }
            value = match kind {
                SuffixKind::Field(name) => {
                    self.note_access(value, name);
                    let symbol = self.symbol(name.word);
                    let field = Value::string(symbol);
                    let ty = self.resolver.accessed_type(value, symbol).ok_or_else(|| {
                        let unknown =
                            || self.explain().unknown_field(value, symbol).or_at(name.span);
                        // After `#`, the name of a lost field is read as text.
                        let mut names = value.as_symbol().into_iter().chain([symbol]);
                        let doubt = names.find_map(|name| self.require_undoubted(name).err());
                        doubt.unwrap_or_else(unknown)
                    })?;
                    let value = (self.resolver).apply_at(
                        Op::Field,
                        ty,
                        &[value, field],
                        name.span.start,
                        current,
                    )?;
                    self.require_sound(value)?
                }
                SuffixKind::Slice { ranges, has_comma } => {
                    self.slice(value, ranges, has_comma, span, current)?
                }
                SuffixKind::Bits(ranges) => self
                    .select_bits(value, ranges)
                    .map_err(|fault| fault.or_at(span))?,
                SuffixKind::Paste(operand) => {
                    let later = suffixes.filter_map(|suffix| match suffix.kind {
                        SuffixKind::Paste(operand) => Some((suffix.span, operand)),
                        _ => None,
                    });
                    return self.pastes(
                        value,
                        std::iter::once((span, operand)).chain(later),
                        current,
                        hint,
                    );
                }
            };
        }
        Ok(value)
    }

    /// `#` nests to the right, and joins lists or strings as its left operand has it.
    fn pastes<'t>(
        &mut self,
        mut value: Value,
        pastes: impl Iterator<Item = (Span, Option<Expr<'t>>)>,
        current: Current,
        mut hint: Type,
    ) -> Outcome<Value> {
        // Each run of one kind of paste: its kind, its start on the stack, and its position.
        let mut runs: Vec<(Op, usize, u32)> = Vec::new();
        for (span, operand) in pastes {
            let is_list = self
                .store()
                .types
                .element(self.store().type_of(value))
                .is_some();
            if is_list && operand.is_none() {
                continue;
            }
            let (op, mode) = if is_list {
                (Op::ListConcat, Mode::Value)
            } else {
                (Op::StrConcat, Mode::Name)
            };
            if !is_list {
                (value, hint) = (self.pasted_text(value, span.start, current)?, Type::UNSET);
            }
            if runs.last().is_none_or(|run| run.0 != op) {
                runs.push((op, self.stack().len(), span.start));
            }
            self.push(value);
            value = match operand {
                Some(operand) => self.value_in_mode(operand, current, hint, mode)?,
                None => self.store_mut().string(b""),
            };
        }
        for (op, start, position) in runs.into_iter().rev() {
            if op == Op::StrConcat {
                value = self.pasted_text(value, position, current)?;
            }
            self.push(value);
            value = self.build().pop_concatenation(op, None, start, position)?;
        }
        Ok(value)
    }

    fn pasted_text(&mut self, value: Value, position: u32, current: Current) -> Outcome<Value> {
        match self.store().type_of(value) {
            Type::STRING => Ok(value),
            Type::UNSET => Err(Fault::new(Span::at(position), "`?` cannot be pasted")),
            _ => self
                .resolver
                .apply_at(Op::Cast, Type::STRING, &[value], position, current),
        }
    }

    fn slice(
        &mut self,
        list: Value,
        ranges: Ranges<'_>,
        has_comma: bool,
        span: Span,
        current: Current,
    ) -> Outcome<Value> {
        let (list_type, indices_type) = (
            self.store().type_of(list),
            self.store_mut().types.list(Type::INT),
        );
        let Some(element_type) = self.store().types.element(list_type) else {
            return Err(Fault::new(
                span,
                format!(
                    "expected a list before `[`, found {}",
                    self.store().show_typed(list)
                ),
            ));
        };
        // Single indices wait on the stack to become a list.
        let (start, mut indices) = (self.stack().len(), None);
        let mut append = |this: &mut Self, more: Option<Value>| -> Outcome<Option<Value>> {
            let singles = (this.stack().len() > start)
                .then(|| this.build().pop_list(indices_type, start))
                .transpose()?;
            for part in singles.into_iter().chain(more) {
                this.build().stack.extend(indices.into_iter().chain([part]));
                indices = Some(this.build().pop_concatenation(
                    Op::ListConcat,
                    None,
                    start,
                    span.start,
                )?);
            }
            Ok(indices)
        };
        for range in ranges {
            let part = self.slice_part(&range, indices_type, current)?;
            match self.store().type_of(part) {
                Type::INT if !has_comma => {
                    return self.resolver.apply_at(
                        Op::Element,
                        element_type,
                        &[list, part],
                        span.start,
                        current,
                    );
                }
                Type::INT => self.push(part),
                ty if ty == indices_type => _ = append(self, Some(part))?,
                _ => {
                    return Err(self
                        .explain()
                        .mismatch("an index", Type::INT, part)
                        .or_at(range.span));
                }
            }
        }
        let indices = append(self, None)?.unwrap_or_default();
        self.resolver
            .apply_at(Op::Slice, list_type, &[list, indices], span.start, current)
    }

    fn slice_part(
        &mut self,
        range: &Range<'_>,
        indices_type: Type,
        current: Current,
    ) -> Outcome<Value> {
        let first = self.value(range.start, current, Type::UNSET)?;
        let last = match range.end {
            None => return Ok(first),
            Some(RangeEnd::Expr(last)) => self.value(last, current, Type::UNSET)?,
            Some(RangeEnd::Literal(..0)) => return Err(negative_range(range)),
            Some(RangeEnd::Literal(last)) => self.store_mut().int(last),
        };
        if let Some(wrong) = [first, last]
            .into_iter()
            .find(|&end| self.store().type_of(end) != Type::INT)
        {
            return Err(self
                .explain()
                .mismatch("the end of a range", Type::INT, wrong)
                .or_at(range.span));
        }
        self.resolver.apply_at(
            Op::Interval,
            indices_type,
            &[first, last],
            range.span.start,
            current,
        )
    }

    fn select_bits(&mut self, value: Value, ranges: Ranges<'_>) -> Outcome<Value> {
        let indices = self.bit_indices(Some(ranges))?;
        let store = self.store();
        let Some(width) = store
            .as_int(value)
            .map(|_| 64)
            .or(store.types.width(store.type_of(value)))
        else {
            return Err(Fault::unplaced(format!(
                "expected bits or a known number before `{{`, found {}",
                store.show_typed(value)
            )));
        };
        if let Some(index) = indices.iter().find(|&&index| index as usize >= width) {
            return Err(Fault::unplaced(format!(
                "{} has {width} bits, so it has no bit {index}",
                store.show(value)
            )));
        }
        let start = self.stack().len();
        self.build()
            .push_bits(value, indices.into_iter().map(|index| index as usize))?;
        self.build().pop_bits(start)
    }

    /// The last one written comes first, since it is for the lowest bit.
    pub(super) fn bit_indices(&mut self, ranges: Option<Ranges<'_>>) -> Outcome<Vec<u32>> {
        let mut indices = Vec::new();
        ranges
            .into_iter()
            .flatten()
            .try_for_each(|range| self.push_range(&range, None, &mut indices))?;
        indices.reverse();
        Ok(indices)
    }

    /// Appends the numbers of a range whose ends must be known. `first` is its start, if that has been read.
    pub(super) fn push_range(
        &mut self,
        range: &Range<'_>,
        first: Option<Value>,
        numbers: &mut Vec<u32>,
    ) -> Outcome<()> {
        let mut known = |written: Expr<'_>, value: Option<Value>| {
            let value =
                value.map_or_else(|| self.value(written, Current::None, Type::UNSET), Ok)?;
            self.store().as_int(value).ok_or_else(|| {
                Fault::new(
                    written.span(),
                    format!(
                        "expected a known `int` in this range, found {}",
                        self.store().show_typed(value)
                    ),
                )
            })
        };
        let first = known(range.start, first)?;
        let last = match range.end {
            None => first,
            Some(RangeEnd::Literal(last)) => last,
            Some(RangeEnd::Expr(last)) => known(last, None)?,
        };
        if first < 0 || last < 0 {
            return Err(negative_range(range));
        }
        let count = first.abs_diff(last) + 1;
        if count + numbers.len() as u64 > self.build().longest() as u64 {
            return Err(self.build().too_long("elements").or_at(range.span));
        }
        // Such numbers are cut to 32 bits, as in LLVM (`ranges`).
        numbers.extend(
            (0..count as i64).map(|offset| (first + offset * (last - first).signum()) as u32),
        );
        self.spend(count as usize)
    }
}

fn negative_range(range: &Range<'_>) -> Fault {
    Fault::new(range.span, "a range cannot have a negative end")
}
