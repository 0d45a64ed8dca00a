//! Names and literals.

use super::Elaborator;
use super::operator;
use super::suffix::Mode;
use crate::diagnostic::Fault;
use crate::eval::resolve::Current;
use crate::eval::{Layer, Outcome};
use crate::store::{Op, Type, Value};
use crate::syntax::ast::{self, DagItem, DagItems, Expr, Exprs, Name, Primary};

impl Elaborator {
    /// `hint` is the type that the value's place calls for, or [`Type::UNSET`]. It types an empty list.
    #[inline]
    pub(super) fn value(
        &mut self,
        written: Expr<'_>,
        current: Current,
        hint: Type,
    ) -> Outcome<Value> {
        self.value_in_mode(written, current, hint, Mode::Value)
    }

    /// The value without its suffixes.
    #[inline]
    pub(super) fn primary(
        &mut self,
        written: Expr<'_>,
        current: Current,
        hint: Type,
        mode: Mode,
    ) -> Outcome<Value> {
        match written.primary() {
            Primary::Name(name) => self.name(name, current, mode),
            Primary::Unset => Ok(Value::UNSET),
            Primary::Integer(number) => Ok(self.store_mut().int(number)),
            Primary::Code(word) => Ok(Value::text(self.symbol(word), true)),
            Primary::Strings(strings) => {
                let start = self.stack().len();
                self.resolver.build.stack.extend(
                    strings
                        .words()
                        .map(|word| Value::string(self.names.words[word.0 as usize])),
                );
                self.build().pop_constant_end(Op::StrConcat, start)
            }
            compound => self.deeper(|this| this.compound(compound, written, current, hint)),
        }
    }

    fn compound(
        &mut self,
        primary: Primary<'_>,
        written: Expr<'_>,
        current: Current,
        hint: Type,
    ) -> Outcome<Value> {
        match primary {
            Primary::Instance(reference) => self.instance(&reference, current),
            Primary::List {
                elements,
                element_type,
            } => self.list(elements, element_type, current, hint),
            Primary::Dag(items) => self.dag(items, current),
            Primary::Operator(call) => operator::read(self, call, current, hint),
            Primary::Cond(cases) => self.cond(cases, written.start(), current, hint),
            Primary::Switch(parts) => self.switch(parts, written.start(), current, hint),
            Primary::Bits(parts) => self.bits(parts, current),
            Primary::Binary { value, width } => {
                let (start, number) = (self.stack().len(), self.store_mut().int(value));
                let width = self.build().allow_length(width.into(), "bits")?;
                self.build().push_bits(number, 0..width)?;
                self.build().pop_bits(start)
            }
            _ => self.primary(written, current, hint, Mode::Value),
        }
    }

    #[inline]
    fn name(&mut self, name: Name, current: Current, mode: Mode) -> Outcome<Value> {
        self.note_name(name, current, mode);
        let symbol = self.symbol(name.word);
        if let Some(value) = self.local(symbol, current)? {
            // The known parts of a name tell which defs are lost.
            let is_gap = mode == Mode::Name && self.store().is_broken(value);
            return Ok(if is_gap {
                self.build().broken(Type::STRING)
            } else {
                value
            });
        }
        let text = Value::string(symbol);
        match (mode, current) {
            (Mode::Name, _) => Ok(text),
            _ => match (self.global(symbol), current) {
                (Some(value), _) => Ok(value),
                // A def may name itself, which takes effect when it is finished.
                (None, Current::Record(id))
                    if self.store().records[id].name == text
                        && self.store().records[id].class.is_none() =>
                {
                    self.resolver.build.node(
                        Op::Cast,
                        self.store().record_type(id),
                        &[text],
                        name.span.start,
                    )
                }
                _ => Err(self.unknown_name(name, current)),
            },
        }
    }

    fn list(
        &mut self,
        elements: Exprs<'_>,
        written_type: Option<ast::Type<'_>>,
        current: Current,
        hint: Type,
    ) -> Outcome<Value> {
        let expected = self.store().types.element(hint);
        if expected.is_none() && hint != Type::UNSET {
            return Err(Fault::unplaced(format!(
                "expected {}, found a list",
                self.store().show_type(hint)
            )));
        }
        let start = self.stack().len();
        let mut is_whole = true;
        for element in elements.clone() {
            is_whole &= self.push_part(element, current, expected.unwrap_or(Type::UNSET))?;
        }
        if !is_whole {
            return Err(Fault::consequence());
        }
        let mut ty = self.type_in_common(start, 1, "list", elements.clone())?;
        let declared = written_type.map(|written| self.ty(written)).transpose()?;
        if let Some(declared) = declared {
            self.require_elements(start, ty, declared, elements.clone())?;
            ty = declared;
        }
        if let Some(expected) = expected {
            self.require_elements(start, ty, expected, elements)?;
        }
        match Some(ty).filter(|&ty| ty != Type::UNSET).or(expected) {
            Some(ty) => self.build().pop_list_of(ty, start),
            None => Err(Fault::unplaced("the type of this list is not known")
                .with_help("write it after the list, as in `[]<int>`")),
        }
    }

    /// Pushes a part of a list or a dag, unless it has an error. The other parts are checked all the same.
    #[inline]
    fn push_part(&mut self, written: Expr<'_>, current: Current, hint: Type) -> Outcome<bool> {
        let value = self.attempt(|this| this.value(written, current, hint))?;
        self.push(value.unwrap_or_default());
        Ok(value.is_some())
    }

    /// The type that every `stride`th value on the stack from `start` converts to. `written` are these values.
    pub(super) fn type_in_common<'t>(
        &mut self,
        start: usize,
        stride: usize,
        what: &str,
        mut written: impl Iterator<Item = Expr<'t>>,
    ) -> Outcome<Type> {
        let mut common = Type::UNSET;
        for (index, place) in (start..self.stack().len()).step_by(stride).enumerate() {
            let value = self.stack()[place];
            let ty = self.store().type_of(value);
            if common == Type::UNSET {
                common = ty;
            } else if ty != Type::UNSET {
                common = self.store_mut().common_type(common, ty).ok_or_else(|| {
                    let fault = self.explain().mismatch(
                        &format!("this part of the {what}, like those before it"),
                        common,
                        value,
                    );
                    written
                        .nth(index)
                        .map(Expr::span)
                        .into_iter()
                        .fold(fault, Fault::or_at)
                })?;
            }
        }
        Ok(common)
    }

    fn require_elements(
        &self,
        start: usize,
        ty: Type,
        expected: Type,
        written: Exprs<'_>,
    ) -> Outcome<()> {
        let store = self.store();
        if ty == Type::UNSET || store.converts(ty, expected) {
            return Ok(());
        }
        let is_wrong = |&(&value, _): &(&Value, _)| {
            !value.is_unset() && !store.converts(store.type_of(value), expected)
        };
        Err(
            match self.stack()[start..].iter().zip(written).find(is_wrong) {
                Some((&value, written)) => self
                    .explain()
                    .mismatch("an element of this list", expected, value)
                    .or_at(written.span()),
                None => Fault::unplaced(format!(
                    "expected a list of {}, found a list of {}",
                    store.show_type(expected),
                    store.show_type(ty)
                )),
            },
        )
    }

    fn bits(&mut self, parts: Exprs<'_>, current: Current) -> Outcome<Value> {
        let start = self.stack().len();
        for part in parts {
            let value = self.value(part, current, Type::UNSET)?;
            let heap = &self.store().heap;
            // Other values of a `bits` type count as one bit, as in LLVM (`bits_literal`).
            let is_spliced = heap.is(value, Op::Bits) || heap.is(value, Op::Variable);
            if let Some(width) = self
                .store()
                .types
                .width(self.store().type_of(value))
                .filter(|_| is_spliced)
            {
                self.resolver
                    .build
                    .allow_length((self.stack().len() - start + width) as u64, "bits")?;
                self.build().push_bits(value, (0..width).rev())?;
            } else {
                let bit = self.build().cast(value, Type::BIT, part.start())?;
                let bit = bit.ok_or_else(|| {
                    self.explain()
                        .mismatch("a part of `{...}`", Type::BIT, value)
                        .or_at(part.span())
                })?;
                self.push(bit);
            }
        }
        self.build().stack[start..].reverse();
        self.build().pop_bits(start)
    }

    fn dag(&mut self, items: DagItems<'_>, current: Current) -> Outcome<Value> {
        let (start, mut is_whole) = (self.stack().len(), true);
        for DagItem { value, label } in items {
            if let Some(operator) = value
                .filter(|&operator| self.stack().len() == start && !self.may_head_dag(operator))
            {
                return Err(Fault::new(
                    operator.span(),
                    "expected a name, `?`, `!cast` or `!getdagop` as the operator of a dag",
                ));
            }
            match value {
                Some(value) => is_whole &= self.push_part(value, current, Type::UNSET)?,
                None => self.push(Value::UNSET),
            }
            self.push(label.map_or(Value::UNSET, |label| Value::string(self.symbol(label.word))));
        }
        if !is_whole {
            return Err(Fault::consequence());
        }
        self.build().pop_dag(start)
    }

    fn may_head_dag(&self, operator: Expr<'_>) -> bool {
        operator.starts_with_name()
            || match operator.primary() {
                Primary::Unset | Primary::List { .. } => true,
                Primary::Operator(call) => {
                    matches!(
                        self.names.operators.get(&self.symbol(call.name.word)),
                        Some(Op::Cast | Op::GetDagOp)
                    )
                }
                _ => false,
            }
    }
}
