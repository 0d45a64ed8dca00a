//! Turns operands as they are written into operands as the spec sees them.

use bumpalo::Bump;
use tdgen_nvptx::operands::{NamedRegister, Operand, RegisterType, SymbolKind};

use super::Checker;
use super::symbol::{Sort, Symbol};
use crate::fault::Fault;
use crate::source::Span;
use crate::syntax::{Class, Constant, Core, InstructionText, Scalar, Term};

/// Resolves the operands of one statement.
pub(super) struct Resolver<'a, 's> {
    pub(super) checker: &'a Checker<'s>,
    pub(super) text: &'a InstructionText,
    pub(super) remarks: Remarks,
}

/// What resolving has come across.
#[derive(Default)]
pub(super) struct Remarks {
    /// The names that are not declared so far. Each has been taken for a label.
    pub(super) undeclared: Vec<Span>,
    /// How many of those are in a vector that has a register, and so a type.
    pub(super) undeclared_among_registers: usize,
    /// What is wrong with elements of vectors. The spec sees others in their place.
    pub(super) of_elements: Vec<Fault>,
    /// A name is one whose declaration could not be read.
    pub(super) has_unknown: bool,
    /// An operand is `array[index]`.
    pub(super) has_element: bool,
    /// The first thing that is wrong whatever the instruction.
    pub(super) fault: Option<Box<Fault>>,
}

/// The element of a vector that a suffix picks.
fn lane(suffix: &[u8]) -> Option<char> {
    let [b'.', letter] = suffix else { return None };
    let index = b"xyzwrgba".iter().position(|each| each == letter)?;
    Some(['x', 'y', 'z', 'w'][index % 4])
}

impl<'a, 's> Resolver<'a, 's> {
    pub(super) fn new(checker: &'a Checker<'s>, text: &'a InstructionText) -> Self {
        Self {
            checker,
            text,
            remarks: Remarks::default(),
        }
    }

    pub(super) fn all<'o>(&mut self, terms: &[Term], arena: &'o Bump) -> &'o mut [Operand<'o>]
    where
        's: 'o,
    {
        arena.alloc_slice_fill_iter(terms.iter().map(|term| self.operand(term, arena)))
    }

    #[cold]
    pub(super) fn refuse(&mut self, span: Span, message: &str) {
        let fault = || Fault::error(span, message).into();
        self.remarks.fault.get_or_insert_with(fault);
    }

    fn operand<'o>(&mut self, term: &Term, arena: &'o Bump) -> Operand<'o>
    where
        's: 'o,
    {
        let mut suffix = term.suffix;
        let mut operand = match term.core {
            Core::Name(name) => self.name(name, &mut suffix),
            Core::Constant(Constant::Single(_)) => Operand::float(32),
            Core::Constant(constant) => constant
                .integer()
                .map_or(Operand::float(64), Operand::integer),
            Core::Sink => Operand::SINK,
            Core::Element { array, index } => self.element(array, index).with_offset(0),
            Core::Vector(parts) => Operand::vector(self.vector(term.span, parts, true, arena)),
            Core::List(parts) => Operand::list(self.all(self.text.parts(parts), arena)),
            Core::Pair(parts) => {
                let terms = self.text.parts(parts);
                Operand::pair(arena.alloc([0, 1].map(|index| self.operand(&terms[index], arena))))
            }
            Core::Address(parts) if suffix.is_some() && self.is_unified(self.text.parts(parts)) => {
                // The spec sees no attributes, and takes the suffix on any generic address.
                Operand::from(RegisterType::B64).in_brackets()
            }
            Core::Address(parts) => self.address(self.text.parts(parts), arena),
        };
        if let Some(offset) = term.offset {
            operand = operand.with_offset(offset);
        }
        if let Some(suffix) = suffix {
            operand = operand.with_suffix(&self.checker.source.word(suffix)[1..]);
        }
        term.prefix
            .map_or(operand, |prefix| operand.with_prefix(prefix))
    }

    /// Takes `suffix` away if it picks an element of a vector.
    #[inline]
    fn name(&mut self, name: Span, suffix: &mut Option<Span>) -> Operand<'static> {
        let Some(symbol) = self.checker.find(name) else {
            return self.unlisted_name(name, suffix);
        };
        match symbol.sort {
            Sort::Register(ty) if symbol.shape.lanes == 1 => ty.into(),
            Sort::Register(ty) => {
                match suffix.take_if(|suffix| lane(self.checker.source.bytes(*suffix)).is_some()) {
                    Some(_) => ty.into(),
                    None => ty.vector(symbol.shape.lanes.into()),
                }
            }
            Sort::Other(kind) => {
                if symbol.shape.scalar.class == Class::Predicate {
                    self.refuse(name, "a predicate cannot be in memory");
                }
                kind.into()
            }
            Sort::Unknown => {
                self.remarks.has_unknown = true;
                Operand::SINK
            }
        }
    }

    /// A special register, or else a label that is still to come.
    fn unlisted_name(&mut self, name: Span, suffix: &mut Option<Span>) -> Operand<'static> {
        let source = self.checker.source;
        if let Some(written) = *suffix {
            let respelled = || {
                let lane = lane(source.bytes(written))?;
                NamedRegister::from_name(&format!("{}.{lane}", source.word(name)))
            };
            if let Some(element) =
                NamedRegister::from_name(source.word(name.to(written))).or_else(respelled)
            {
                *suffix = None;
                return element.into();
            }
        }
        NamedRegister::from_name(source.word(name)).map_or_else(
            || {
                self.remarks.undeclared.push(name);
                SymbolKind::Label.into()
            },
            Operand::from,
        )
    }

    fn element(&mut self, array: Span, index: Option<Span>) -> Operand<'static> {
        self.remarks.has_element = true;
        let known = |name| {
            self.checker
                .find(name)
                .filter(|symbol| symbol.sort != Sort::Unknown)
        };
        let (found_array, found_index) = (known(array), index.and_then(known));
        if found_array.is_some_and(|symbol| symbol.shape.length.is_none()) {
            self.refuse(array, "only an array takes an index");
        }
        if let Some(index) = index {
            let is_integer = |symbol: &Symbol| {
                let Scalar { class, bytes } = symbol.shape.scalar;
                bytes > 0 && matches!(class, Class::Bits | Class::Signed | Class::Unsigned)
            };
            let undeclared = self.remarks.undeclared.len();
            self.name(index, &mut None);
            if self.remarks.undeclared.len() > undeclared
                || found_index.is_some_and(|found| !is_integer(found))
            {
                self.refuse(index, "an index is an integer");
            }
        }
        self.name(array, &mut None)
    }

    fn is_unified(&self, address: &[Term]) -> bool {
        matches!(address, [Term { core: Core::Name(name), .. }] if self.checker.find(*name).is_some_and(|symbol| symbol.is_unified))
    }

    fn address<'o>(&mut self, terms: &[Term], arena: &'o Bump) -> Operand<'o>
    where
        's: 'o,
    {
        let is = |term: &Term, kind| match term.core {
            Core::Name(name) => self
                .checker
                .find(name)
                .is_some_and(|symbol| symbol.is(kind)),
            _ => false,
        };
        match terms {
            [base] if self.text.guard.is_some() && is(base, SymbolKind::Param) => {
                self.refuse(
                    base.span,
                    "an access to the `.param` of a call cannot have a guard",
                );
            }
            [texture, _]
                if self.checker.header.has_independent_samplers()
                    && is(texture, SymbolKind::Texref) =>
            {
                self.refuse(
                    texture.span,
                    "with `texmode_independent`, a sampler must follow the texture",
                );
            }
            _ => {}
        }
        let mut part = |term: &Term| match term.core {
            // Coordinates may mix an integer index with floats.
            Core::Vector(parts) => Operand::vector(self.vector(term.span, parts, false, arena)),
            _ => self.operand(term, arena),
        };
        match terms {
            [only] => part(only).in_brackets(),
            _ => Operand::address(arena.alloc_slice_fill_iter(terms.iter().map(part))),
        }
    }
}
