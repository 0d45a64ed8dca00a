//! Small caches, in which a new entry takes the place of whatever has its hash.

use super::Options;
use crate::store::Value;

const SLOT_BITS: u32 = 11;

/// From `N` words to a value. No key is all zeros.
pub(super) struct Recall<const N: usize> {
    slots: Box<[([u32; N], Value); 1 << SLOT_BITS]>,
    is_on: bool,
}

impl<const N: usize> Recall<N> {
    const VACANT: ([u32; N], Value) = ([0; N], Value::small(0));

    pub(super) fn new(options: &Options) -> Self {
        Self {
            slots: Box::new([Self::VACANT; _]),
            is_on: options.uses_caches,
        }
    }

    #[inline(always)]
    fn slot(key: [u32; N]) -> usize {
        let mix = |hash: u32, word: u32| (hash.rotate_left(15) ^ word).wrapping_mul(0x9E37_79B1);
        (key.into_iter().fold(0, mix) >> (u32::BITS - SLOT_BITS)) as usize
    }

    #[inline(always)]
    pub(super) fn get(&self, key: [u32; N]) -> Option<Value> {
        debug_assert!(key != Self::VACANT.0);
        let (known, value) = self.slots[Self::slot(key)];
        (known == key).then_some(value)
    }

    #[inline]
    pub(super) fn put(&mut self, key: [u32; N], value: Value) {
        if self.is_on {
            self.slots[Self::slot(key)] = (key, value);
        }
    }

    pub(super) fn clear(&mut self) {
        self.slots.fill(Self::VACANT);
    }
}
