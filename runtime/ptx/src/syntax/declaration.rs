//! Reads declarations of variables, with their initialisers.

use super::lexer::Kind;
use super::parser::{Failed, Parsed, Parser};
use super::tree::{
    Attributes, Class, Declarator, InitialValue, Initializer, Linkage, Names, Scalar, Space,
    Statement, Storage,
};
use crate::feature::Feature;
use crate::source::Span;

/// The fields of textures, samplers and surfaces.
const FIELDS: &str = "width height depth channel_data_type channel_order normalized_coords \
    force_unnormalized_coords filter_mode addr_mode_0 addr_mode_1 addr_mode_2 array_size \
    num_mipmap_levels num_samples memory_layout";
const FIELD_VALUES: &str = "nearest linear wrap mirror clamp_ogl clamp_to_edge clamp_to_border";

fn space(word: &[u8]) -> Option<Space> {
    Some(match word {
        b".reg" => Space::Reg,
        b".param" => Space::Param,
        b".local" => Space::Local,
        b".shared" => Space::Shared,
        b".global" => Space::Global,
        b".const" => Space::Const,
        _ => return None,
    })
}

/// The type that `word`, without its dot, names.
pub(crate) fn scalar_type(word: &[u8]) -> Option<Scalar> {
    let (class, bytes) = match word {
        b"pred" => (Class::Predicate, 1),
        b"b128" => (Class::Bits, 16),
        b"f16x2" => (Class::PackedFloats, 4),
        b"texref" => (Class::Texture, 0),
        b"samplerref" => (Class::Sampler, 0),
        b"surfref" => (Class::Surface, 0),
        [letter, bits @ ..] => {
            let class = match letter {
                b'b' => Class::Bits,
                b's' => Class::Signed,
                b'u' => Class::Unsigned,
                b'f' if bits != b"8" => Class::Float,
                _ => return None,
            };
            let sizes: [&[u8]; 4] = [b"8", b"16", b"32", b"64"];
            (class, 1 << sizes.iter().position(|size| *size == bits)?)
        }
        _ => return None,
    };
    Some(Scalar { class, bytes })
}

impl Parser<'_> {
    pub(super) fn variables(&mut self, linkage: Linkage) -> Parsed<Statement> {
        let storage = self.storage(linkage, "a directive")?;
        let declarators = self.list(Self::declarator)?;
        self.semicolon("`,` or `;`")?;
        Ok(Statement::Variables(storage, declarators))
    }

    /// Everything before the name. `what` is expected if not even a state space is there.
    pub(super) fn storage(&mut self, linkage: Linkage, what: &str) -> Parsed<Storage> {
        let (mut found_space, mut alignment, mut attributes) = (None, None, None);
        loop {
            match self.text() {
                b".align" => alignment = Some(self.alignment()?),
                b".attribute" => attributes = Some(self.attributes(true)?),
                word if found_space.is_none() && space(word).is_some() => {
                    found_space = space(word);
                    self.advance();
                }
                _ => break,
            }
        }
        let space = found_space.ok_or_else(|| self.expected(what))?;
        let lanes = match self.text() {
            b".v2" => 2,
            b".v4" => 4,
            _ => 1,
        };
        if lanes > 1 {
            self.advance();
        }
        let scalar = (self.text().strip_prefix(b".").and_then(scalar_type))
            .ok_or_else(|| self.expected_type())?;
        let type_word = self.advance();
        match (scalar.class, scalar.bytes) {
            (Class::PackedFloats, _) => self.needs(Feature::F16X2, type_word),
            (_, 16) => self.needs(Feature::B128, type_word),
            _ => {}
        }
        Ok(Storage {
            linkage,
            space,
            alignment,
            attributes,
            lanes,
            scalar,
            type_word,
        })
    }

    fn expected_type(&mut self) -> Failed {
        let failed = self.expected("a type that a variable can have, such as `.b32`");
        if let (Kind::Dotted, Some(fault)) = (self.token.kind, self.faults.last_mut()) {
            let help = "there are `.pred`, `.f16x2`, and `.b`, `.u`, `.s` or `.f` with a size; any other format is kept in the `.b` type of its size";
            fault.help = Some(help.to_owned());
        }
        failed
    }

    pub(super) fn alignment(&mut self) -> Parsed<u32> {
        self.advance();
        let bytes = self.small_count()?;
        if !bytes.is_power_of_two() {
            self.error(self.previous, "an alignment must be a power of two");
        }
        Ok(bytes.max(1))
    }

    pub(super) fn attributes(&mut self, of_variable: bool) -> Parsed<Attributes> {
        self.advance();
        let mut is_unified = false;
        self.expect(b'(')?;
        self.list(|parser| {
            let plain = if of_variable {
                ".managed"
            } else {
                ".unified_func_stub"
            };
            if parser.eat_word(plain).is_some() {
                return Ok(());
            }
            let unified = parser.eat_word(".unified");
            let unified = unified.ok_or_else(|| parser.expected("an attribute"))?;
            parser.needs(Feature::UNIFIED, unified);
            is_unified = true;
            parser.expect(b'(')?;
            parser.count()?;
            parser.expect(b',')?;
            parser.count()?;
            parser.expect(b')').map(drop)
        })?;
        self.expect(b')')?;
        Ok(Attributes { is_unified })
    }

    pub(super) fn names(&mut self) -> Parsed<Names> {
        let (name, mut count) = (self.name()?, None);
        if self.eat(b'<') {
            count = Some(self.small_count()?);
            self.expect(b'>')?;
        }
        Ok(Names { name, count })
    }

    /// The length between brackets, which is 0 if `may_be_empty` and they are.
    pub(super) fn dimension(&mut self, may_be_empty: bool) -> Parsed<Option<u64>> {
        if !self.eat(b'[') {
            return Ok(None);
        }
        let length = if may_be_empty && self.at(b']') {
            0
        } else {
            self.count()?.value
        };
        if length == 0 && !may_be_empty {
            self.error(self.previous, "only the first dimension may be empty");
        }
        self.expect(b']')?;
        Ok(Some(length))
    }

    fn declarator(&mut self) -> Parsed<Declarator> {
        let names = self.names()?;
        let (mut dimensions, mut initializer) = (Vec::new(), None);
        if names.count.is_none() {
            while let Some(length) = self.dimension(dimensions.is_empty())? {
                dimensions.push(length);
            }
            if self.eat(b'=') {
                initializer = Some(self.initializer()?);
            }
        }
        Ok(Declarator {
            names,
            dimensions,
            initializer,
        })
    }

    fn initializer(&mut self) -> Parsed<Initializer> {
        let start = self.token.span;
        let value = match self.token.kind {
            Kind::Mark(b'{') => self.nested(Self::initial_list)?,
            Kind::Name if self.peek() == Kind::Mark(b'=') => self.initial_field()?,
            Kind::Number if self.peek() == Kind::Mark(b'(') => self.masked()?,
            _ => self.initial_scalar(false)?,
        };
        let span = start.to(self.previous);
        Ok(Initializer { span, value })
    }

    fn initial_list(&mut self) -> Parsed<InitialValue> {
        self.advance();
        let elements = if self.at(b'}') {
            Vec::new()
        } else {
            self.list(Self::initializer)?
        };
        self.expect(b'}')?;
        Ok(InitialValue::List(elements))
    }

    fn initial_field(&mut self) -> Parsed<InitialValue> {
        self.one_of(FIELDS, "a field, such as `filter_mode`")?;
        self.advance();
        if self.token.kind == Kind::Name && self.named_constant().is_none() {
            self.one_of(FIELD_VALUES, "a mode, such as `nearest` or `wrap`")?;
        } else {
            self.expression()?;
        }
        Ok(InitialValue::Field)
    }

    fn one_of(&mut self, words: &str, what: &str) -> Parsed<Span> {
        let found = words.split(' ').find_map(|word| self.eat_word(word));
        found.ok_or_else(|| self.expected(what))
    }

    /// `0xff00(value)`, which is one byte of the value.
    fn masked(&mut self) -> Parsed<InitialValue> {
        let mask = self.count()?;
        if !(0..8).any(|byte| mask.value == 0xff << (8 * byte)) {
            self.error(
                mask.span,
                "a mask must pick one whole byte, as `0xff00` does",
            );
        }
        self.advance();
        let value = self.initial_scalar(true)?;
        let feature = match value {
            InitialValue::Constant(_) => Feature::MASKED_CONSTANT,
            _ => Feature::MASKED_ADDRESS,
        };
        self.needs(feature, mask.span);
        self.expect(b')')?;
        Ok(value)
    }

    fn initial_scalar(&mut self, is_masked: bool) -> Parsed<InitialValue> {
        if self.token.kind != Kind::Name || self.named_constant().is_some() {
            return self.expression().map(InitialValue::Constant);
        }
        let mut name = self.advance();
        let mut is_adjusted = self.source.bytes(name) == b"generic" && self.eat(b'(');
        if is_adjusted {
            name = self.name()?;
            self.expect(b')')?;
        }
        if self.eat(b'+') {
            is_adjusted |= self.integer_expression()? != 0;
        }
        Ok(InitialValue::Address {
            name,
            is_adjusted,
            is_masked,
        })
    }
}
