//! Exact arithmetic on integer constants of any width.

/// The readings of an integer constant's bits.
#[derive(Clone, Copy)]
pub(super) struct Integer {
    pub(super) signed: i128,
    pub(super) unsigned: Number,
    /// Whichever of the two the caller wrote.
    pub(super) as_given: i128,
}

impl Integer {
    /// `given` is cut to `bits`, or extended with its sign.
    pub(super) fn new(bits: u32, given: i128) -> Self {
        let unused = 128 - bits.clamp(1, 128);
        let signed = given << unused >> unused;
        let unsigned = Number {
            power: if signed < 0 && unused == 0 { bits } else { 0 },
            rest: (given.cast_unsigned() << unused >> unused).cast_signed(),
        };
        let as_given = if given == unsigned.rest {
            given
        } else {
            signed
        };
        Self {
            signed,
            unsigned,
            as_given,
        }
    }
}

/// An `i128`, or the unsigned reading of a negative one at 128 bits or more. The fields are in the order of weight.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Number {
    /// Unless it is 0, the number is 2 to this power, plus a negative `rest`.
    power: u32,
    pub(super) rest: i128,
}

impl Number {
    pub(crate) fn new(value: impl Into<i128>) -> Self {
        Self {
            power: 0,
            rest: value.into(),
        }
    }

    pub(super) fn is_power_of_two(self) -> bool {
        (self.power == 128 || (self.power == 0 && self.rest > 0))
            && self.rest.cast_unsigned().is_power_of_two()
    }

    pub(super) fn is_multiple_of(self, factor: u64) -> bool {
        let Some(rest) = self.rest.checked_rem_euclid(factor.into()) else {
            return false;
        };
        if self.power == 0 {
            return rest == 0;
        }
        let factor = u128::from(factor);
        let power = (0..u32::BITS).rev().fold(1, |root, bit| {
            ((root * root % factor) << (self.power >> bit & 1)) % factor
        });
        (power + rest.cast_unsigned()) % factor == 0
    }

    pub(super) fn sum_is_at_most(self, other: Self, limit: i64) -> bool {
        let (sum, overflows) = self.rest.overflowing_add(other.rest);
        let is_within = sum <= limit.into();
        match self.power.saturating_add(other.power) {
            0 if overflows => self.rest < 0,
            0 => is_within,
            // Only a sum that wraps below `i128::MIN` brings 2^128 back into reach.
            128 => overflows && is_within,
            _ => false,
        }
    }
}
