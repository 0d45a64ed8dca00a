//! Parses a type of LLVM IR.

use rustc_hash::FxHashMap;
use tdgen_runtime::intrinsics::{Scalar, TargetType, Type};

use super::parser::{Parsed, Parser};

const MAX_INT_BITS: u32 = 1 << 23;
const MAX_ADDRESS_SPACE: u32 = (1 << 24) - 1;

/// The most bytes of a named type, with the aliases in it spelled out. Without a bound, a few
/// aliases could make a type of any size or depth.
const LONGEST_DEFINITION: usize = 4096;

/// What a module says elsewhere of the types in its calls.
#[derive(Default)]
pub(super) struct Definitions<'a> {
    /// The names of types that are no structs, each with its length.
    aliases: FxHashMap<&'a str, (Type<'a>, usize)>,
    /// The lengths of the aliases that were used, added up.
    expanded: usize,
    structs: FxHashMap<&'a str, &'a [Type<'a>]>,
    /// The address spaces that the data layout gives to the `SPACE_NAMES`.
    spaces: [u32; 3],
}

const SPACE_NAMES: [&str; 3] = ["A", "G", "P"];

impl<'a> Definitions<'a> {
    /// The members of any sort of struct.
    pub(super) fn members(&self, ty: Type<'a>) -> Option<&'a [Type<'a>]> {
        match ty {
            Type::Struct(members) | Type::PackedStruct(members) => Some(members),
            Type::NamedStruct(name) => self.structs.get(name).copied(),
            _ => None,
        }
    }

    pub(super) fn set_layout(&mut self, layout: &str) {
        self.spaces = SPACE_NAMES.map(|name| {
            let mut parts = layout.split('-');
            parts
                .find_map(|part| part.strip_prefix(name)?.parse().ok())
                .unwrap_or(0)
        });
    }
}

impl<'a> Parser<'a> {
    /// What follows `%name = type`. One that cannot be read stays opaque, as few calls need more.
    pub(super) fn definition(&mut self, name: &'a str) {
        let start = self.offset();
        self.definitions.expanded = 0;
        let Ok(ty) = self.ty() else { return };
        let length = self
            .since(start)
            .len()
            .saturating_add(self.definitions.expanded);
        match ty {
            _ if length > LONGEST_DEFINITION => {}
            Type::Struct(members) | Type::PackedStruct(members) => {
                self.definitions.structs.insert(name, members);
            }
            _ => _ = self.definitions.aliases.insert(name, (ty, length)),
        }
    }

    pub(super) fn ty(&mut self) -> Parsed<Type<'a>> {
        let mut ty = if self.eat("<") {
            self.enclosed(">", Self::vector_or_packed_struct)?
        } else if self.eat("[") {
            self.enclosed("]", Self::array)?
        } else if self.eat("{") {
            Type::Struct(self.members()?)
        } else if self.eat("%") {
            let name = self.name()?;
            let alias = self.definitions.aliases.get(name).copied();
            let (ty, length) = alias.unwrap_or((Type::NamedStruct(name), 0));
            self.definitions.expanded = self.definitions.expanded.saturating_add(length);
            ty
        } else if self.eat_word("ptr") {
            let pointer = Type::pointer(self.address_space()?);
            if !self.is_at("(") {
                return Ok(pointer);
            }
            pointer
        } else if self.eat_word("target") {
            self.target_type()?
        } else {
            self.keyword_type()?
        };
        // LLVM still reads the typed pointers of old releases.
        while self.is_at_pointer() || self.eat_pointed_function() {
            ty = Type::pointer(self.address_space()?);
            self.expect("*")?;
        }
        Ok(ty)
    }

    fn is_at_pointer(&self) -> bool {
        self.is_at("*") || self.peek_word() == "addrspace"
    }

    /// The parameters of a function type, if a pointer to it is meant.
    fn eat_pointed_function(&mut self) -> bool {
        if !self.is_at("(") {
            return false;
        }
        let start = self.offset();
        let is_closed = self.skip_brackets("(", ")").is_ok();
        let is_pointed = is_closed && self.is_at_pointer();
        if is_closed && !is_pointed {
            self.rewind(start);
        }
        is_pointed
    }

    /// An optional `addrspace(N)`.
    pub(super) fn address_space(&mut self) -> Parsed<u32> {
        if !self.eat_word("addrspace") {
            return Ok(0);
        }
        self.expect("(")?;
        match self.enclosed(")", Self::space_number)? {
            space @ ..=MAX_ADDRESS_SPACE => Ok(space),
            space => Err(format!("the address space {space} does not fit in 24 bits")),
        }
    }

    fn space_number(&mut self) -> Parsed<u32> {
        let named = SPACE_NAMES
            .iter()
            .position(|name| self.eat(&format!("\"{name}\"")));
        match named {
            Some(index) => Ok(self.definitions.spaces[index]),
            None => self.number("an address space"),
        }
    }

    fn keyword_type(&mut self) -> Parsed<Type<'a>> {
        // A sign starts the value, as in `i8-1`.
        let word = self.peek_word().split(['-', '+']).next().unwrap_or("");
        let ty = match word {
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
            word => match word.strip_prefix('i').map(str::parse) {
                Some(Ok(bits @ 1..=MAX_INT_BITS)) => Type::int(bits),
                _ => return self.expected("a type"),
            },
        };
        self.advance(word.len());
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
