//! The results and operands that an intrinsic declares.

use core::fmt;

use super::{Position, TypePattern};

/// The results and operands of an intrinsic. It displays as `(operands) -> (results)`.
#[derive(Clone, Copy)]
pub struct Signature<'a> {
    pub(super) patterns: &'a [TypePattern<'a>],
    /// Indices into `patterns`.
    pub(super) results: &'a [u32],
    pub(super) operands: &'a [u32],
    pub(super) variadic: bool,
}

impl<'a> Signature<'a> {
    /// The results. LLVM IR wraps two or more in a struct.
    pub fn results(self) -> impl ExactSizeIterator<Item = TypePattern<'a>> + Clone {
        self.results
            .iter()
            .map(move |&index| self.patterns[index as usize])
    }

    /// The operands that every call has.
    pub fn operands(self) -> impl ExactSizeIterator<Item = TypePattern<'a>> + Clone {
        self.operands
            .iter()
            .map(move |&index| self.patterns[index as usize])
    }

    /// Whether a call may have further operands, of any type.
    pub fn is_variadic(self) -> bool {
        self.variadic
    }

    /// How many types a call chooses, and its mangled name spells.
    pub fn overload_count(self) -> usize {
        self.overloads().count()
    }

    /// The results, and then the operands.
    pub(super) fn all(self) -> impl Iterator<Item = (Position, TypePattern<'a>)> {
        let results = self
            .results()
            .enumerate()
            .map(|(index, ty)| (Position::Result(index), ty));
        let operands = self
            .operands()
            .enumerate()
            .map(|(index, ty)| (Position::Operand(index), ty));
        results.chain(operands)
    }

    pub(super) fn overloads(self) -> impl Iterator<Item = (Position, TypePattern<'a>)> {
        self.all().filter(|(_, pattern)| pattern.is_overload())
    }

    /// Where a call chooses the overload with this number.
    pub(super) fn position_of(self, overload: usize) -> Position {
        self.overloads()
            .nth(overload)
            .map_or(Position::Result(0), |(position, _)| position)
    }
}

impl fmt::Display for Signature<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let separator = |index: usize| if index == 0 { "" } else { ", " };
        f.write_str("(")?;
        for (index, ty) in self.operands().enumerate() {
            write!(f, "{}{ty}", separator(index))?;
        }
        if self.variadic {
            write!(f, "{}...", separator(self.operands.len()))?;
        }
        f.write_str(") -> (")?;
        for (index, ty) in self.results().enumerate() {
            write!(f, "{}{ty}", separator(index))?;
        }
        f.write_str(")")
    }
}

impl fmt::Debug for Signature<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
