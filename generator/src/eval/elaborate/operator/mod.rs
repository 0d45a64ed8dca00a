//! Checks the operands of a bang operator, and tells the type of its result.

mod binary;
mod binder;
mod ternary;
mod unary;

use std::ops::RangeInclusive;

use super::Elaborator;
use crate::diagnostic::Fault;
use crate::eval::Outcome;
use crate::eval::resolve::Current;
use crate::store::{Op, Store, Type, Value};
use crate::syntax::ast::{Expr, Exprs, Operator, TypeKind};
use crate::text::Span;

/// An operator whose operands are being read. Their number has been checked.
struct Call<'e, 't> {
    owner: &'e mut Elaborator,
    op: Op,
    span: Span,
    /// What is between `<` and `>`, or [`Type::UNSET`].
    type_argument: Type,
    operands: Exprs<'t>,
    current: Current,
    /// The type that the result's place calls for, or [`Type::UNSET`].
    hint: Type,
}

#[derive(Clone, Copy)]
struct Operand<'t> {
    value: Value,
    ty: Type,
    written: Expr<'t>,
}

const MANY: usize = usize::MAX;

type Reader<'e, 't> = fn(&mut Call<'e, 't>) -> Outcome<Value>;

/// How many operands an operator takes, and what reads them.
fn form<'e, 't>(op: Op) -> (RangeInclusive<usize>, Reader<'e, 't>) {
    use Op::*;
    match op {
        Add | And | Or | Xor | Mul | Con | StrConcat | ListConcat => (2..=MANY, Call::binary),
        Sub | Div | Shl | Sra | Srl | Eq | Ne | Lt | Le | Gt | Ge | ListSplat | ListRemove
        | Interleave | Match | GetDagArg | GetDagName | SetDagOp | SetDagOpName => {
            (2..=2, Call::binary)
        }
        If => (3..=3, Call::choice),
        MakeDag | Subst | SetDagArg | SetDagName => (3..=3, Call::ternary),
        Substr | Find => (2..=3, Call::search),
        Range => (1..=3, Call::range),
        Foreach | Filter | Sort => (3..=3, Call::mapping),
        Foldl => (5..=5, Call::foldl),
        IsA | Exists => (1..=1, Call::class_test),
        Instances => (0..=1, Call::class_test),
        _ => (1..=1, Call::unary),
    }
}

pub(super) fn read(
    owner: &mut Elaborator,
    Operator { name, ty, operands }: Operator<'_>,
    current: Current,
    hint: Type,
) -> Outcome<Value> {
    let (symbol, span) = (owner.symbol(name.word), name.span);
    let Some(&op) = owner.names.operators.get(&symbol) else {
        let written = format!("!{}", owner.store().symbols.text(symbol));
        let known: Vec<_> = Op::OPERATORS
            .iter()
            .map(|operator| format!("!{}", operator.1))
            .collect();
        let fault = Fault::new(span, format!("unknown operator `{written}`"));
        return Err(fault.with_suggestion(&written, known.iter().map(String::as_str)));
    };
    let needs_type = matches!(
        op,
        Op::Cast | Op::IsA | Op::Exists | Op::Instances | Op::GetDagArg
    );
    let type_argument = match ty {
        Some(ty) if matches!(ty.kind(), TypeKind::Code) => {
            return Err(Fault::new(
                ty.span(),
                "an operator takes the type `string`, not `code`",
            ));
        }
        Some(ty) if needs_type || op == Op::GetDagOp => owner.ty(ty)?,
        Some(ty) => {
            return Err(Fault::new(
                ty.span(),
                format!("`!{}` takes no type", op.name()),
            ));
        }
        None if needs_type => {
            return Err(Fault::new(
                span,
                format!("`!{0}` needs a type, as in `!{0}<T>(...)`", op.name()),
            ));
        }
        None => Type::UNSET,
    };
    let ((counts, read), count) = (form(op), operands.clone().count());
    if !counts.contains(&count) {
        let expected = match counts.into_inner() {
            (1, 1) => "1 operand".to_owned(),
            (least, MANY) => format!("{least} or more operands"),
            (least, most) if least == most => format!("{least} operands"),
            (least, most) => format!("{least} to {most} operands"),
        };
        return Err(Fault::new(
            span,
            format!("`!{}` takes {expected}, found {count}", op.name()),
        ));
    }
    if matches!(op, Op::Cast | Op::Exists) && owner.store().types.classes(type_argument).is_some() {
        owner.note_quoted_names(&operands);
    }
    read(&mut Call {
        owner,
        op,
        span,
        type_argument,
        operands,
        current,
        hint,
    })
}

impl<'t> Call<'_, 't> {
    fn store(&self) -> &Store {
        self.owner.store()
    }

    #[inline]
    fn finish(&mut self, ty: Type, operands: &[Value]) -> Outcome<Value> {
        (self.owner.resolver).apply_at(self.op, ty, operands, self.span.start, self.current)
    }

    #[inline]
    fn optional_operand(&mut self, hint: Type) -> Outcome<Option<Operand<'t>>> {
        let Some(written) = self.operands.next() else {
            return Ok(None);
        };
        let value = self.owner.value(written, self.current, hint)?;
        Ok(Some(Operand {
            value,
            ty: self.store().type_of(value),
            written,
        }))
    }

    #[inline]
    fn operand(&mut self, hint: Type) -> Outcome<Operand<'t>> {
        self.optional_operand(hint)?
            .ok_or_else(|| Fault::new(self.span, "an operand is missing"))
    }

    /// Fails unless the operand `is_right`. `expected` says what would be.
    #[inline]
    fn require(&self, operand: Operand<'_>, is_right: bool, expected: &str) -> Outcome<()> {
        if is_right {
            Ok(())
        } else {
            Err(self.wrong_operand(operand, expected))
        }
    }

    #[cold]
    fn wrong_operand(&self, operand: Operand<'_>, expected: &str) -> Fault {
        let found = self.store().show_typed(operand.value);
        Fault::new(
            operand.written.span(),
            format!("`!{}` expected {expected}, found {found}", self.op.name()),
        )
    }

    /// Fails if a result of type `ty` is of no use where the operator stands.
    #[inline]
    fn require_result(&self, ty: Type) -> Outcome<()> {
        if self.hint == Type::UNSET || self.store().converts(ty, self.hint) {
            return Ok(());
        }
        let (expected, found) = (
            self.store().show_type(self.hint),
            self.store().show_type(ty),
        );
        Err(Fault::new(
            self.span,
            format!(
                "expected {expected}, found `!{}` of type {found}",
                self.op.name()
            ),
        ))
    }

    fn is_list(&self, ty: Type) -> bool {
        self.store().types.element(ty).is_some()
    }
}
