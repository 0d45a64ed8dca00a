//! Parses a type of LLVM IR.

use tdgen_runtime::intrinsics::{Scalar, TargetType, Type};

use super::parser::{Parsed, Parser};

const MAX_INT_BITS: u32 = 1 << 23;
const MAX_ADDRESS_SPACE: u32 = (1 << 24) - 1;

impl<'a> Parser<'a> {
    pub(super) fn ty(&mut self) -> Parsed<Type<'a>> {
        let mut ty = if self.eat("<") {
            self.enclosed(">", Self::vector_or_packed_struct)?
        } else if self.eat("[") {
            self.enclosed("]", Self::array)?
        } else if self.eat("{") {
            Type::Struct(self.members()?)
        } else if self.eat("%") {
            Type::NamedStruct(self.name()?)
        } else if self.eat_word("ptr") {
            return Ok(Type::pointer(self.address_space()?));
        } else if self.eat_word("target") {
            self.target_type()?
        } else {
            self.keyword_type()?
        };
        // LLVM still reads the typed pointers of old releases.
        while self.is_at("*") || self.peek_word() == "addrspace" {
            ty = Type::pointer(self.address_space()?);
            self.expect("*")?;
        }
        Ok(ty)
    }

    /// An optional `addrspace(N)`.
    pub(super) fn address_space(&mut self) -> Parsed<u32> {
        if !self.eat_word("addrspace") {
            return Ok(0);
        }
        self.expect("(")?;
        match self.enclosed(")", |parser| parser.number("an address space"))? {
            space @ ..=MAX_ADDRESS_SPACE => Ok(space),
            space => Err(format!("the address space {space} does not fit in 24 bits")),
        }
    }

    fn keyword_type(&mut self) -> Parsed<Type<'a>> {
        let ty = match self.peek_word() {
            "half" => Type::F16,
            "bfloat" => Type::BF16,
            "float" => Type::F32,
            "double" => Type::F64,
            "x86_fp80" => Scalar::F80.into(),
            "fp128" => Scalar::F128.into(),
            "ppc_fp128" => Scalar::PpcF128.into(),
            "void" => Type::Void,
            "token" => Type::Token,
            "metadata" => Type::Metadata,
            "label" => Type::Label,
            "x86_amx" => Type::X86Amx,
            "x86_mmx" => Type::X86Mmx,
            word => match word
                .strip_prefix('i')
                .filter(|bits| !bits.starts_with('+'))
                .map(str::parse)
            {
                Some(Ok(bits @ 1..=MAX_INT_BITS)) => Type::int(bits),
                _ => return self.expected("a type"),
            },
        };
        self.word();
        Ok(ty)
    }

    fn vector_or_packed_struct(&mut self) -> Parsed<Type<'a>> {
        if self.eat("{") {
            return Ok(Type::PackedStruct(self.members()?));
        }
        let is_scalable = self.eat_word("vscale");
        if is_scalable {
            self.expect_word("x")?;
        }
        let lanes = self.number("the length of a vector")?;
        self.expect_word("x")?;
        match self.ty()? {
            _ if lanes == 0 => Err("a vector cannot be empty".to_owned()),
            Type::Scalar(element) if is_scalable => Ok(Type::ScalableVector(lanes, element)),
            Type::Scalar(element) => Ok(Type::Vector(lanes, element)),
            element => Err(format!("a vector cannot hold {element}")),
        }
    }

    fn array(&mut self) -> Parsed<Type<'a>> {
        let length = self.number("the length of an array")?;
        self.expect_word("x")?;
        Ok(Type::Array(length, self.arena.alloc(self.member()?)))
    }

    fn members(&mut self) -> Parsed<&'a [Type<'a>]> {
        Ok(self.arena.alloc_slice_copy(&self.list("}", Self::member)?))
    }

    fn member(&mut self) -> Parsed<Type<'a>> {
        match self.ty()? {
            ty @ (Type::Void | Type::Token | Type::Metadata | Type::Label) => {
                Err(format!("an array or a struct cannot hold {ty}"))
            }
            ty => Ok(ty),
        }
    }

    fn target_type(&mut self) -> Parsed<Type<'a>> {
        self.expect("(")?;
        let (mut name, mut types, mut numbers) = (None, Vec::new(), Vec::new());
        self.list(")", |parser| {
            if name.is_none() {
                name = Some(parser.text()?);
            } else if !numbers.is_empty()
                || parser.peek_word().starts_with(|c: char| c.is_ascii_digit())
            {
                numbers.push(parser.number("a number")?);
            } else {
                types.push(parser.ty()?);
            }
            Ok(())
        })?;
        Ok(Type::Target(self.arena.alloc(TargetType {
            name: name.ok_or("a target type needs a name")?,
            types: self.arena.alloc_slice_copy(&types),
            numbers: self.arena.alloc_slice_copy(&numbers),
        })))
    }
}
