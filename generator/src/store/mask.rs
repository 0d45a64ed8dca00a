//! What may change a value.

use std::ops::BitOr;

use crate::symbols::Symbol;

/// A summary of the variables in a value. A pass skips the values whose masks miss its own.
/// Variables may share a bit, which costs only time.
#[derive(Clone, Copy, PartialEq, Default)]
pub(crate) struct Mask(pub(super) u32);

impl Mask {
    pub(crate) const NONE: Self = Self(0);
    pub(crate) const ALL: Self = Self(u32::MAX);
    /// The last pass over a def may change it.
    pub(crate) const FINAL: Self = Self(1);
    /// Any pass changes it.
    pub(crate) const ANY_PASS: Self = Self(2);
    /// It depends on something whose error has been reported. No other variable has this bit.
    pub(crate) const BROKEN: Self = Self(1 << 31);

    pub(crate) fn of_multiclass(number: usize) -> Self {
        Self(1 << (2 + number % 4))
    }

    pub(crate) fn of_class(number: usize) -> Self {
        Self(1 << (6 + number % 9))
    }

    /// For a field, or the variable of a loop or an operator.
    pub(crate) fn of_name(name: Symbol) -> Self {
        Self(1 << (15 + name.0 % 16))
    }

    #[inline]
    pub(crate) fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }
}

impl BitOr for Mask {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}
