//! Parses a value of LLVM IR, and checks that it can have its type.

use tdgen_runtime::intrinsics::{Scalar, Type, Value};

use super::keywords::{CONSTANT_OPERATORS, OPERATOR_FLAGS};
use super::parser::{Parsed, Parser};

impl<'a> Parser<'a> {
    pub(super) fn value(&mut self, ty: Type<'a>) -> Parsed<Value> {
        let is_pointer = matches!(ty, Type::Scalar(Scalar::Pointer(_)));
        match ty {
            Type::Void => Err("a value cannot be void".to_owned()),
            Type::Metadata => self.metadata(),
            _ if self.eat("%") => self.local(),
            _ if is_pointer && self.eat("@") => self.name().map(|_| Value::OtherConstant),
            _ if is_pointer
                && (self.eat_word("no_cfi") || self.eat_word("dso_local_equivalent")) =>
            {
                self.expect("@")?;
                self.name().map(|_| Value::OtherConstant)
            }
            _ if CONSTANT_OPERATORS.contains(self.peek_word()) => self.expression(ty),
            _ if self.aggregate(ty)? => Ok(Value::OtherConstant),
            _ => {
                let Some(value) = self.literal(ty) else {
                    return self.expected(&format!("a value of type {ty}"));
                };
                self.word();
                Ok(value)
            }
        }
    }

    /// The constant that the next word spells.
    fn literal(&mut self, ty: Type) -> Option<Value> {
        match (ty, integer(self.peek_word())) {
            (Type::Scalar(Scalar::Int(_)), Some(number)) => Some(self.low_bits(number)),
            _ => other_literal(self.peek_word(), ty),
        }
    }

    fn low_bits(&mut self, (value, overflows): (i128, bool)) -> Value {
        self.has_lost_bits |= overflows;
        Value::Int(value)
    }

    fn local(&mut self) -> Parsed<Value> {
        let local = (self.function, self.name()?);
        Ok(if self.fixed_addresses.contains(&local) {
            Value::OtherConstant
        } else {
            Value::Variable
        })
    }

    /// LLVM folds arithmetic on integers as it reads, so that makes an immediate.
    fn expression(&mut self, ty: Type<'a>) -> Parsed<Value> {
        let operator = self.word();
        while OPERATOR_FLAGS.contains(self.peek_word()) {
            if self.word() == "inrange" {
                self.skip_brackets("(", ")")?;
            }
        }
        if !matches!(operator, "add" | "sub" | "xor" | "trunc") {
            return self.skip_brackets("(", ")").map(|()| Value::OtherConstant);
        }
        self.expect("(")?;
        let operands = self.list(")", |parser| {
            let own = parser.ty()?;
            let value = parser.value(own)?;
            let result = if operator == "trunc" {
                parser.expect_word("to").and_then(|()| parser.ty())?
            } else {
                own
            };
            match value {
                Value::Variable => Err("the operands of a constant must be constants".to_owned()),
                _ if result != ty => Err(format!("the constant is a {result}, not a {ty}")),
                _ => Ok(value),
            }
        })?;
        Ok(match (operator, &operands[..]) {
            ("add", &[Value::Int(a), Value::Int(b)]) => self.low_bits(a.overflowing_add(b)),
            ("sub", &[Value::Int(a), Value::Int(b)]) => self.low_bits(a.overflowing_sub(b)),
            ("xor", &[Value::Int(a), Value::Int(b)]) => Value::Int(a ^ b),
            ("trunc", &[only]) => only,
            _ => Value::OtherConstant,
        })
    }

    /// Reads a constant that lists its elements, if one comes next.
    fn aggregate(&mut self, ty: Type<'a>) -> Parsed<bool> {
        let all_are = |found: Vec<Type>, count: u64, element: Type| {
            found.len() as u64 == count && found.iter().all(|&ty| ty == element)
        };
        let is_right = match ty {
            Type::Vector(_, element) | Type::ScalableVector(_, element)
                if self.eat_word("splat") =>
            {
                self.expect("(")?;
                all_are(self.elements(")")?, 1, element.into())
            }
            Type::Vector(lanes, element) if self.eat("<") => {
                all_are(self.elements(">")?, lanes.into(), element.into())
            }
            Type::Array(length, &element) if self.eat("[") => {
                all_are(self.elements("]")?, length, element)
            }
            Type::Array(length, &Type::I8) if self.eat_word("c") => {
                self.string()?.len() as u64 == length
            }
            Type::Struct(members) if self.eat("{") => self.elements("}")? == members,
            Type::NamedStruct(_) if self.eat("{") => self.elements("}").map(|_| true)?,
            Type::PackedStruct(_) | Type::NamedStruct(_) if self.eat("<") => {
                self.expect("{")?;
                let found = self.enclosed(">", |parser| parser.elements("}"))?;
                (self.definitions.members(ty)).is_none_or(|members| found == members)
            }
            _ => return Ok(false),
        };
        if is_right {
            Ok(true)
        } else {
            Err(format!("the elements of the constant do not make a {ty}"))
        }
    }

    fn elements(&mut self, close: &str) -> Parsed<Vec<Type<'a>>> {
        self.list(close, |parser| {
            let ty = parser.ty()?;
            match parser.value(ty)? {
                Value::Variable => Err("the elements of a constant must be constants".to_owned()),
                _ => Ok(ty),
            }
        })
    }

    fn metadata(&mut self) -> Parsed<Value> {
        if self.is_at("!") {
            self.metadata_node()?;
        } else {
            match self.ty()? {
                Type::Metadata => return Err("metadata cannot wrap metadata".to_owned()),
                ty => self.value(ty)?,
            };
        }
        Ok(Value::Variable)
    }

    /// `!0`, `!"text"`, `!{..}` or `!DIExpression(..)`.
    pub(super) fn metadata_node(&mut self) -> Parsed<()> {
        self.expect("!")?;
        if self.is_at("{") {
            return self.skip_brackets("{", "}");
        }
        self.name()?;
        if self.is_at("(") {
            self.skip_brackets("(", ")")
        } else {
            Ok(())
        }
    }
}

fn other_literal(word: &str, ty: Type) -> Option<Value> {
    Some(match (word, ty) {
        (_, Type::Label) => return None,
        ("undef", _) => Value::Undef,
        ("poison", _) => Value::Poison,
        ("zeroinitializer", Type::Scalar(Scalar::Int(_))) | ("false", Type::I1) => Value::Int(0),
        ("true", Type::I1) => Value::Int(1),
        ("null" | "zeroinitializer", Type::Scalar(Scalar::Pointer(_))) | ("none", Type::Token) => {
            Value::OtherConstant
        }
        ("zeroinitializer", Type::Scalar(_)) => Value::Float,
        ("zeroinitializer", _) => Value::OtherConstant,
        (_, Type::Scalar(scalar)) if is_float(word, scalar) => Value::Float,
        _ => return None,
    })
}

/// The low 128 bits, and whether they are not the whole number. LLVM too drops what does not fit the type.
fn integer(word: &str) -> Option<(i128, bool)> {
    let (digits, radix) = match word.strip_prefix("u0x").or(word.strip_prefix("s0x")) {
        Some(digits) => (digits, 16),
        None => (word.strip_prefix('-').unwrap_or(word), 10),
    };
    let (mut magnitude, mut overflows) = (0u128, false);
    for digit in digits.chars() {
        let (high, first) = magnitude.overflowing_mul(radix.into());
        let (sum, second) = high.overflowing_add(digit.to_digit(radix)?.into());
        (magnitude, overflows) = (sum, overflows || first || second);
    }
    let (value, is_too_large) = match word.bytes().next().filter(|_| !digits.is_empty())? {
        b'-' => 0i128.overflowing_sub_unsigned(magnitude),
        // The highest bit that is set is the sign.
        b's' if magnitude != 0 && !overflows => {
            let unused = magnitude.leading_zeros();
            (magnitude.cast_signed() << unused >> unused, false)
        }
        _ => 0i128.overflowing_add_unsigned(magnitude),
    };
    Some((value, overflows || is_too_large))
}

/// Whether `word` spells a value that `scalar` holds exactly, as LLVM demands.
fn is_float(word: &str, scalar: Scalar) -> bool {
    let (own_prefix, longest) = match scalar {
        Scalar::F16 => ("0xH", 4),
        Scalar::BF16 => ("0xR", 4),
        Scalar::F80 => ("0xK", 20),
        Scalar::F128 => ("0xL", 32),
        Scalar::PpcF128 => ("0xM", 32),
        _ => ("", 0),
    };
    if let Some(digits) = word.strip_prefix(own_prefix).filter(|_| longest > 0) {
        return !digits.is_empty()
            && digits.bytes().all(|byte| byte.is_ascii_hexdigit())
            && digits.trim_start_matches('0').len() <= longest;
    }
    let double = match word.strip_prefix("0x") {
        Some(digits) => u64::from_str_radix(digits, 16).ok().map(f64::from_bits),
        None => word
            .parse()
            .ok()
            .filter(|_| word.contains('.') && !word.starts_with('.')),
    };
    double.is_some_and(|double| match scalar {
        Scalar::F16 => is_exact(double, 11, 15),
        Scalar::BF16 => is_exact(double, 8, 127),
        Scalar::F32 => is_exact(double, 24, 127),
        _ => scalar == Scalar::F64,
    })
}

/// Whether a binary format with this many significant bits and this greatest exponent holds `value`.
fn is_exact(value: f64, precision: i32, max_exponent: i32) -> bool {
    let exponent = (value.to_bits() >> 52 & 0x7ff) as i32 - 1023;
    let last_place = exponent.max(1 - max_exponent) - (precision - 1);
    !value.is_finite()
        || (exponent <= max_exponent && (value * 2f64.powi(-last_place)).fract() == 0.0)
}
