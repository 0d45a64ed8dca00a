//! The operands that an instruction takes, as data.

use core::{fmt, ptr};

use super::{OperandKind, descriptor};
use crate::modifiers::ModifierSet;
use crate::modifiers::written::Written;
use crate::words::{write_alternatives, write_separated};

/// An iterator over the lists of operands that an instruction takes with its modifiers.
///
/// It displays as those that are left: `` `d, a` or `d, a, b` ``.
#[derive(Clone, PartialEq, Eq)]
pub struct Signatures<'a> {
    written: Written<'a>,
    next: usize,
}

impl<'a> Written<'a> {
    /// The lists of operands that it takes.
    pub fn signatures(self) -> Signatures<'a> {
        Signatures {
            written: self,
            next: 0,
        }
    }
}

impl<'a> Iterator for Signatures<'a> {
    type Item = Signature<'a>;

    fn next(&mut self) -> Option<Signature<'a>> {
        loop {
            let signature = self.written.instruction.signatures.get(self.next)?;
            self.next += 1;
            if self.written.holds(&signature.when) {
                return Some(Signature::new(self.written, signature));
            }
        }
    }
}

impl fmt::Display for Signatures<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // Lists that differ only in their kinds read the same.
        let distinct = self.clone().enumerate().filter(|&(index, signature)| {
            !self
                .clone()
                .take(index)
                .any(|earlier| earlier.names().eq(signature.names()))
        });
        write_alternatives(f, distinct.map(|(_, signature)| signature))
    }
}

impl fmt::Debug for Signatures<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.clone()).finish()
    }
}

/// One list of operands of an instruction with its modifiers. It displays as their names.
#[derive(Clone, Copy)]
pub struct Signature<'a> {
    written: Written<'a>,
    descriptor: &'a descriptor::Signature<'a>,
}

impl<'a> Signature<'a> {
    #[inline]
    pub(super) fn new(written: Written<'a>, descriptor: &'a descriptor::Signature<'a>) -> Self {
        Self {
            written,
            descriptor,
        }
    }

    /// The places, in the order of the text.
    pub fn parameters(self) -> impl ExactSizeIterator<Item = Parameter<'a>> + Clone {
        let parameters = self.descriptor.parameters.iter();
        parameters.map(move |parameter| Parameter::new(&self.written, parameter))
    }

    /// The position of the operand that the spec calls `name`, such as that of a dropped hint.
    pub fn position(&self, name: &str) -> Option<usize> {
        self.names().position(|each| each == name)
    }

    fn names(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        self.descriptor
            .parameters
            .iter()
            .map(|parameter| parameter.name)
    }
}

impl fmt::Display for Signature<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.descriptor.parameters.is_empty() {
            return f.write_str("no operands");
        }
        f.write_str("`")?;
        write_separated(f, self.names(), ", ")?;
        f.write_str("`")
    }
}

impl fmt::Debug for Signature<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.parameters()).finish()
    }
}

impl PartialEq for Signature<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.written == other.written && ptr::eq(self.descriptor, other.descriptor)
    }
}

impl Eq for Signature<'_> {}

/// One place in a [`Signature`].
#[derive(Clone, Copy)]
pub struct Parameter<'a> {
    /// All of them. Packed, they leave room in an error.
    modifiers: ModifierSet<'a>,
    descriptor: &'a descriptor::Parameter<'a>,
}

impl<'a> Parameter<'a> {
    pub(super) fn new(written: &Written<'a>, descriptor: &'a descriptor::Parameter<'a>) -> Self {
        Self {
            modifiers: written.select(u32::MAX),
            descriptor,
        }
    }

    /// What the spec calls it.
    pub const fn name(&self) -> &'a str {
        self.descriptor.name
    }

    /// Whether the instruction reads the operand.
    pub const fn is_read(&self) -> bool {
        self.descriptor.is_read
    }

    /// Whether the instruction writes the operand.
    pub const fn is_written(&self) -> bool {
        self.descriptor.is_written
    }

    /// The operands that fit.
    pub fn kind(&self) -> OperandKind<'a> {
        OperandKind::new(self.modifiers.unpacked(), self.descriptor.kind)
    }
}

impl fmt::Debug for Parameter<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.name(), self.kind())
    }
}

impl PartialEq for Parameter<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.modifiers == other.modifiers && ptr::eq(self.descriptor, other.descriptor)
    }
}

impl Eq for Parameter<'_> {}
