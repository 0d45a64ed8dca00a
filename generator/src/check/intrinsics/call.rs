//! Parses a `call` instruction.

use tdgen_runtime::intrinsics::{Operand, Type};

use super::keywords::{
    CALL_ATTRIBUTES, FAST_MATH_FLAGS, Keywords, VALUE_ATTRIBUTES, is_calling_convention,
};
use super::parser::{Parsed, Parser};

pub(super) struct Call<'a> {
    pub(super) callee: &'a str,
    pub(super) result: Type<'a>,
    pub(super) operands: Vec<Operand<'a>>,
    /// If the call spells a function type with `...`, the number of operands before that.
    pub(super) variadic_after: Option<usize>,
}

/// The operands that a function type lists.
struct Parameters<'a> {
    fixed: Vec<Type<'a>>,
    variadic: bool,
}

impl<'a> Parser<'a> {
    pub(super) fn call(&mut self) -> Parsed<Call<'a>> {
        let is_named = self.head()?;
        let result = self.ty()?;
        if matches!(result, Type::Metadata | Type::Label) {
            return Err(format!("a call cannot yield {result}"));
        }
        if is_named && result == Type::Void {
            return Err("a call that yields void cannot have a name".to_owned());
        }
        let parameters = if self.eat("(") {
            Some(self.parameters()?)
        } else {
            None
        };
        if !self.eat("@") {
            return self.expected("`@` and the name of an intrinsic");
        }
        let callee = self.name()?;
        self.expect("(")?;
        let mut index = 0;
        let operands = self.list(")", |parser| {
            index += 1;
            parser
                .operand()
                .map_err(|why| format!("operand #{}: {why}", index - 1))
        })?;
        self.tail()?;
        if let Some(parameters) = &parameters {
            parameters.check(&operands)?;
        }
        let variadic_after = parameters
            .filter(|all| all.variadic)
            .map(|all| all.fixed.len());
        Ok(Call {
            callee,
            result,
            operands,
            variadic_after,
        })
    }

    /// All that stands before the type. It says whether the result has a name.
    fn head(&mut self) -> Parsed<bool> {
        let is_named = self.eat("%");
        if is_named {
            self.name()?;
            self.expect("=")?;
        }
        if matches!(self.peek_word(), "tail" | "musttail" | "notail") {
            self.word();
        }
        self.expect_word("call")?;
        self.skip_attributes(&FAST_MATH_FLAGS)?;
        if self.eat_word("cc") {
            self.number::<u32>("the number of a calling convention")?;
        } else if is_calling_convention(self.peek_word()) {
            self.word();
        }
        self.skip_attributes(&VALUE_ATTRIBUTES)?;
        self.address_space()?;
        Ok(is_named)
    }

    /// Attributes, operand bundles and attached metadata.
    fn tail(&mut self) -> Parsed<()> {
        self.skip_attributes(&CALL_ATTRIBUTES)?;
        while self.eat("#") {
            self.number::<u32>("the number of an attribute group")?;
            self.skip_attributes(&CALL_ATTRIBUTES)?;
        }
        if self.is_at("[") {
            self.skip_brackets("[", "]")?;
        }
        while self.eat(",") {
            self.expect("!")?;
            self.name()?;
            self.metadata_node()?;
        }
        if self.is_at_end() {
            Ok(())
        } else {
            self.expected("the end of the call")
        }
    }

    fn parameters(&mut self) -> Parsed<Parameters<'a>> {
        let mut variadic = false;
        let listed = self.list(")", |parser| {
            if variadic {
                return Err("`...` must end the function type".to_owned());
            }
            variadic = parser.eat("...");
            if variadic {
                Ok(None)
            } else {
                parser.ty().map(Some)
            }
        })?;
        Ok(Parameters {
            fixed: listed.into_iter().flatten().collect(),
            variadic,
        })
    }

    fn operand(&mut self) -> Parsed<Operand<'a>> {
        let ty = self.ty()?;
        self.skip_attributes(&VALUE_ATTRIBUTES)?;
        Ok(Operand::new(ty, self.value(ty)?))
    }

    pub(super) fn skip_attributes(&mut self, known: &Keywords) -> Parsed<()> {
        loop {
            if self.is_at("\"") {
                self.string()?;
                if self.eat("=") {
                    self.string()?;
                }
            } else if !known.contains(self.peek_word()) {
                return Ok(());
            } else if self.word() == "align" && !self.is_at("(") {
                self.number::<u64>("an alignment")?;
            } else if self.is_at("(") {
                self.skip_brackets("(", ")")?;
            }
        }
    }
}

impl Parameters<'_> {
    fn check(&self, operands: &[Operand]) -> Parsed<()> {
        let (expected, found) = (self.fixed.len(), operands.len());
        if found < expected || (found > expected && !self.variadic) {
            return Err(format!(
                "invalid number of operands for the function type; expected {expected}, got {found}"
            ));
        }
        for (index, (&expected, operand)) in self.fixed.iter().zip(operands).enumerate() {
            if operand.ty != expected {
                return Err(format!(
                    "operand #{index}: expected {expected}, as the function type says, got {}",
                    operand.ty
                ));
            }
        }
        Ok(())
    }
}
