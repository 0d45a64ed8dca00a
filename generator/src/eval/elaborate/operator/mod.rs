//! Checks the operands of a bang operator, and tells the type of its result.

mod binary;
mod binder;
mod cases;
mod ternary;
mod unary;

use std::ops::RangeInclusive;

use crate::diagnostic::Fault;
use crate::eval::pass::Current;
use crate::eval::store::{Op, Type, Value};
use crate::eval::{Evaluator, Outcome};
use crate::source::Span;
use crate::syntax::ast::{Expr, Exprs, Operator, TypeKind};

/// An operator whose operands are being read. Their number has been checked.
struct Call<'t> {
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

type Reader = fn(&mut Evaluator, Call<'_>) -> Outcome<Value>;

/// How many operands an operator takes, and what reads them.
fn form(op: Op) -> (RangeInclusive<usize>, Reader) {
    use Op::*;
    match op {
        Add | And | Or | Xor | Mul | Con | StrConcat | ListConcat => (2..=MANY, Evaluator::binary),
        Sub | Div | Shl | Sra | Srl | Eq | Ne | Lt | Le | Gt | Ge | ListSplat | ListRemove
        | Interleave | Match | GetDagArg | GetDagName | SetDagOp | SetDagOpName => {
            (2..=2, Evaluator::binary)
        }
        If => (3..=3, Evaluator::choice),
        MakeDag | Subst | SetDagArg | SetDagName => (3..=3, Evaluator::ternary),
        Substr | Find => (2..=3, Evaluator::search),
        Range => (1..=3, Evaluator::range),
        Foreach | Filter | Sort => (3..=3, Evaluator::mapping),
        Foldl => (5..=5, Evaluator::foldl),
        IsA | Exists => (1..=1, Evaluator::class_test),
        Instances => (0..=1, Evaluator::class_test),
        _ => (1..=1, Evaluator::unary),
    }
}

impl Evaluator {
    pub(super) fn operator(
        &mut self,
        Operator { name, ty, operands }: Operator<'_>,
        current: Current,
        hint: Type,
    ) -> Outcome<Value> {
        let (symbol, span) = (self.symbol(name.word), name.span);
        let Some(&op) = self.names.operators.get(&symbol) else {
            let written = format!("!{}", self.store.symbols.text(symbol));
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
            Some(ty) if needs_type || op == Op::GetDagOp => self.ty(ty)?,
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
        read(
            self,
            Call {
                op,
                span,
                type_argument,
                operands,
                current,
                hint,
            },
        )
    }

    #[inline]
    fn optional_operand<'t>(
        &mut self,
        call: &mut Call<'t>,
        hint: Type,
    ) -> Outcome<Option<Operand<'t>>> {
        let Some(written) = call.operands.next() else {
            return Ok(None);
        };
        let value = self.value(written, call.current, hint)?;
        Ok(Some(Operand {
            value,
            ty: self.store.type_of(value),
            written,
        }))
    }

    #[inline]
    fn operand<'t>(&mut self, call: &mut Call<'t>, hint: Type) -> Outcome<Operand<'t>> {
        self.optional_operand(call, hint)?
            .ok_or_else(|| Fault::new(call.span, "an operand is missing"))
    }

    /// Fails unless the operand `is_right`. `expected` says what would be.
    #[inline]
    fn require(
        &self,
        call: &Call<'_>,
        operand: Operand<'_>,
        is_right: bool,
        expected: &str,
    ) -> Outcome<()> {
        if is_right {
            Ok(())
        } else {
            Err(self.wrong_operand(call, operand, expected))
        }
    }

    #[cold]
    fn wrong_operand(&self, call: &Call<'_>, operand: Operand<'_>, expected: &str) -> Fault {
        let found = self.store.show_typed(operand.value);
        Fault::new(
            operand.written.span(),
            format!("`!{}` expected {expected}, found {found}", call.op.name()),
        )
    }

    /// Fails if a result of type `ty` is of no use where the operator stands.
    #[inline]
    fn require_result(&self, call: &Call<'_>, ty: Type) -> Outcome<()> {
        if call.hint == Type::UNSET || self.store.converts(ty, call.hint) {
            return Ok(());
        }
        let (expected, found) = (self.store.show_type(call.hint), self.store.show_type(ty));
        Err(Fault::new(
            call.span,
            format!(
                "expected {expected}, found `!{}` of type {found}",
                call.op.name()
            ),
        ))
    }

    fn is_list(&self, ty: Type) -> bool {
        self.store.types.element(ty).is_some()
    }

    #[inline]
    fn finish_call(&mut self, call: &Call<'_>, ty: Type, operands: &[Value]) -> Outcome<Value> {
        self.apply_at(call.op, ty, operands, call.span.start, call.current)
    }
}
