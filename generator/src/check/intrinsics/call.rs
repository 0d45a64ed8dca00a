//! Parses a call or a declaration.

use std::ops::Range;

use tdgen_runtime::intrinsics::{Operand, Position, Scalar, Type, TypeKind};

use super::keywords::{
    CALL_ATTRIBUTES, CALLING_CONVENTIONS, FAST_MATH_FLAGS, Keywords, LINKAGES, OPERAND_ATTRIBUTES,
    RESULT_ATTRIBUTES,
};
use super::parser::{Parsed, Parser};

/// A `call`, `invoke` or `callbr`; or a declaration, whose operands are all variables.
pub(super) struct Call<'a> {
    pub(super) callee: &'a str,
    pub(super) result: Type<'a>,
    /// Those of the result, if it is a struct.
    pub(super) members: Option<&'a [Type<'a>]>,
    pub(super) operands: Vec<Operand<'a>>,
    /// If the call spells a function type with `...`, the number of operands before that.
    pub(super) variadic_after: Option<usize>,
    /// The operands that are integers beyond `i128`, in order.
    pub(super) oversized: Vec<usize>,
    callee_span: Range<usize>,
    result_span: Range<usize>,
    operand_spans: Vec<Range<usize>>,
}

impl<'a> Call<'a> {
    /// Where a result or an operand stands in the text, or else the name.
    pub(super) fn span(&self, position: Option<Position>) -> Range<usize> {
        let span = position.and_then(|position| match position {
            Position::Result(_) => Some(&self.result_span),
            Position::Operand(index) => self.operand_spans.get(index),
        });
        span.unwrap_or(&self.callee_span).clone()
    }

    /// Whether the two have the same function type.
    pub(super) fn has_type_of(&self, other: &Self) -> bool {
        (self.result, self.variadic_after) == (other.result, other.variadic_after)
            && self.fixed_types().eq(other.fixed_types())
    }

    fn fixed_types(&self) -> impl Iterator<Item = Type<'a>> {
        let fixed = self.variadic_after.unwrap_or(self.operands.len());
        self.operands[..fixed].iter().map(|operand| operand.ty)
    }
}

/// The operands that a function type or a declaration lists.
struct Parameters<'a> {
    fixed: Vec<Type<'a>>,
    spans: Vec<Range<usize>>,
    variadic: bool,
}

impl<'a> Parser<'a> {
    pub(super) fn call(&mut self) -> Parsed<Call<'a>> {
        let start = self.offset();
        let is_named = self.eat("%");
        if is_named {
            self.name()?;
            self.expect("=")?;
        }
        if matches!(self.peek_word(), "tail" | "musttail" | "notail") {
            self.word();
        }
        let has_successors = self.eat_word("invoke") || self.eat_word("callbr");
        if !has_successors {
            self.expect_word("call")?;
        }
        let flags = self.offset();
        self.skip_words(&FAST_MATH_FLAGS);
        let has_flags = self.offset() > flags;
        let (result, result_span) = self.result()?;
        if is_named && result == Type::Void {
            return self.fail_at(
                start,
                "a call that yields void cannot have a name".to_owned(),
            );
        }
        if has_flags && !takes_fast_math_flags(result) {
            let message = format!("fast-math flags need a floating-point result, not {result}");
            return self.fail_at(flags, message);
        }
        let parameters = (self.eat("(").then(|| self.parameters(|_| Ok(())))).transpose()?;
        let mut call = self.callee(result, result_span)?;
        self.list(")", |parser| parser.operand(&mut call))?;
        self.tail(has_successors)?;
        if let Some(parameters) = parameters {
            if let Err((position, message)) = parameters.check(&call.operands) {
                return self.fail_at(call.span(position).start, message);
            }
            call.variadic_after = parameters.variadic.then_some(parameters.fixed.len());
        }
        Ok(call)
    }

    /// Reads up to the end of the parameters.
    pub(super) fn declaration(&mut self) -> Parsed<Call<'a>> {
        self.expect_word("declare")?;
        while self.is_at("!") {
            self.attachment()?;
        }
        self.skip_words(&LINKAGES);
        let (result, result_span) = self.result()?;
        let declared = self.callee(result, result_span)?;
        let parameters = self.parameters(|parser| {
            parser.skip_attributes(&OPERAND_ATTRIBUTES)?;
            if parser.eat("%") {
                parser.name()?;
            }
            Ok(())
        })?;
        Ok(Call {
            variadic_after: parameters.variadic.then_some(parameters.fixed.len()),
            operands: parameters
                .fixed
                .into_iter()
                .map(Operand::variable)
                .collect(),
            operand_spans: parameters.spans,
            ..declared
        })
    }

    /// The type of the result, after the calling convention and the attributes.
    fn result(&mut self) -> Parsed<(Type<'a>, Range<usize>)> {
        let is_number = |text: &str| text.bytes().all(|byte| byte.is_ascii_digit());
        if self.peek_word().strip_prefix("cc").is_some_and(is_number) {
            self.eat("cc");
            self.number::<u32>("the number of a calling convention")?;
        } else if CALLING_CONVENTIONS.contains(self.peek_word()) {
            self.keyword_with_arguments()?;
        }
        self.skip_attributes(&RESULT_ATTRIBUTES)?;
        self.address_space()?;
        let start = self.offset();
        match self.ty()? {
            ty @ (Type::Metadata | Type::Label) => {
                self.fail_at(start, format!("a call cannot yield {ty}"))
            }
            ty => Ok((ty, self.since(start))),
        }
    }

    /// The name, and the bracket after it.
    fn callee(&mut self, result: Type<'a>, result_span: Range<usize>) -> Parsed<Call<'a>> {
        let start = self.offset();
        if !self.eat("@") {
            return self.expected("`@` and the name of an intrinsic");
        }
        let call = Call {
            callee: self.name()?,
            callee_span: self.since(start),
            result,
            result_span,
            members: self.definitions.members(result),
            operands: Vec::new(),
            operand_spans: Vec::new(),
            variadic_after: None,
            oversized: Vec::new(),
        };
        self.expect("(").map(|()| call)
    }

    fn operand(&mut self, call: &mut Call<'a>) -> Parsed<()> {
        // A `musttail` call passes on the further operands of its caller.
        if self.eat("...") {
            return Ok(());
        }
        let start = self.offset();
        self.has_lost_bits = false;
        let operand = self.ty().and_then(|ty| {
            self.skip_attributes(&OPERAND_ATTRIBUTES)?;
            Ok(Operand::new(ty, self.value(ty)?))
        });
        let index = call.operands.len();
        let operand =
            operand.or_else(|why| self.fail_at(start, format!("operand #{index}: {why}")))?;
        if self.has_lost_bits && matches!(operand.ty, Type::Scalar(Scalar::Int(129..))) {
            call.oversized.push(index);
        }
        call.operands.push(operand);
        call.operand_spans.push(self.since(start));
        Ok(())
    }

    /// Attributes, operand bundles, the blocks that come next, and attached metadata.
    fn tail(&mut self, has_successors: bool) -> Parsed<()> {
        self.skip_attributes(&CALL_ATTRIBUTES)?;
        while !self.is_at("#dbg_") && self.eat("#") {
            self.number::<u32>("the number of an attribute group")?;
            self.skip_attributes(&CALL_ATTRIBUTES)?;
        }
        if self.is_at("[") {
            self.skip_brackets("[", "]")?;
        }
        if has_successors {
            self.successor("to")?;
            if self.is_at("[") {
                self.skip_brackets("[", "]")?;
            } else {
                self.successor("unwind")?;
            }
        }
        while self.eat(",") {
            self.attachment()?;
        }
        Ok(())
    }

    fn successor(&mut self, keyword: &str) -> Parsed<()> {
        self.expect_word(keyword)?;
        self.expect_word("label")?;
        self.value(Type::Label).map(drop)
    }

    fn attachment(&mut self) -> Parsed<()> {
        self.expect("!")?;
        self.name()?;
        self.metadata_node()
    }

    /// `after_type` reads the rest of each.
    fn parameters(
        &mut self,
        after_type: impl Fn(&mut Self) -> Parsed<()>,
    ) -> Parsed<Parameters<'a>> {
        let mut all = Parameters {
            fixed: Vec::new(),
            spans: Vec::new(),
            variadic: false,
        };
        self.list(")", |parser| {
            if all.variadic {
                return Err("`...` must end the function type".to_owned());
            }
            all.variadic = parser.eat("...");
            if !all.variadic {
                let start = parser.offset();
                all.fixed.push(parser.ty()?);
                after_type(parser)?;
                all.spans.push(parser.since(start));
            }
            Ok(())
        })?;
        Ok(all)
    }

    fn skip_words(&mut self, known: &Keywords) {
        while known.contains(self.peek_word()) {
            self.word();
        }
    }

    fn skip_attributes(&mut self, known: &Keywords) -> Parsed<()> {
        while !self.is_at_label() {
            if self.is_at("\"") {
                self.quoted()?;
                if self.eat("=") {
                    self.quoted()?;
                }
            } else if known.contains(self.peek_word()) {
                self.keyword_with_arguments()?;
            } else {
                break;
            }
        }
        Ok(())
    }

    fn keyword_with_arguments(&mut self) -> Parsed<()> {
        if self.word() == "align" && !self.is_at("(") {
            self.number::<u64>("an alignment")?;
        } else if self.is_at("(") {
            self.skip_brackets("(", ")")?;
        }
        Ok(())
    }
}

/// Floats, vectors and arrays of them, and structs of one such type.
fn takes_fast_math_flags(ty: Type) -> bool {
    match ty {
        Type::Array(_, &element) => {
            !matches!(element, Type::Struct(_)) && takes_fast_math_flags(element)
        }
        Type::Struct(members @ [first, ..]) => {
            TypeKind::Float.contains(*first) && members.iter().all(|member| member == first)
        }
        _ => TypeKind::Float.contains(ty),
    }
}

impl Parameters<'_> {
    fn check(&self, operands: &[Operand]) -> Result<(), (Option<Position>, String)> {
        let (expected, found) = (self.fixed.len(), operands.len());
        if found < expected || (found > expected && !self.variadic) {
            let message = format!(
                "invalid number of operands for the function type; expected {expected}, got {found}"
            );
            return Err((None, message));
        }
        for (index, (&expected, operand)) in self.fixed.iter().zip(operands).enumerate() {
            if operand.ty != expected {
                let message = format!(
                    "operand #{index}: expected {expected}, as the function type says, got {}",
                    operand.ty
                );
                return Err((Some(Position::Operand(index)), message));
            }
        }
        Ok(())
    }
}
