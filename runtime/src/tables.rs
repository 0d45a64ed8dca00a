//! Finds the rows of a table by the values of some of their fields.
//!
//! The slots are those of [`names`], and lead to the first row with each key. They are committed as
//! part of generated code, so the hash can never change.

use crate::names;

/// Sets the bit in which the two cases of an ASCII letter differ, in each byte of a word.
const EITHER_CASE: u64 = 0x2020_2020_2020_2020;

/// The value of one field of a key.
#[derive(Clone, Copy, Debug)]
pub enum Key<'k> {
    /// `?`, which no caller can ask for.
    Unset,
    /// A bit, an integer, or the number of a variant.
    Number(i128),
    /// A string.
    Text(&'k str),
    /// A string in which the case of ASCII letters does not count.
    Caseless(&'k str),
}

impl PartialEq for Key<'_> {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        match (*self, *other) {
            (Self::Number(a), Self::Number(b)) => a == b,
            (Self::Text(a), Self::Text(b)) => a == b,
            (Self::Caseless(a), Self::Caseless(b)) => a == b || a.eq_ignore_ascii_case(b),
            _ => false,
        }
    }
}

/// Enters the row at `position` into `slots`, which start as [`names::slot_count`] zeros.
pub fn enter(slots: &mut [u32], key: &[Key<'_>], position: u32) {
    if let Some(free) = names::probe(hash(key), slots.len()).find(|&slot| slots[slot] == 0) {
        slots[free] = position + 1;
    }
}

/// The first of `rows` that has `key`.
#[inline]
pub fn find<'r, 'k, R, K: AsRef<[Key<'k>]>>(
    slots: &[impl Copy + Into<u32>],
    rows: &'r [R],
    key: K,
    key_of: impl Fn(&R) -> K,
) -> Option<&'r R> {
    from_first(slots, rows, key.as_ref(), &key_of)?.first()
}

/// All of `rows` that have `key`, which must stand together.
#[inline]
pub fn find_all<'r, 'k, R, K: AsRef<[Key<'k>]>>(
    slots: &[impl Copy + Into<u32>],
    rows: &'r [R],
    key: K,
    key_of: impl Fn(&R) -> K,
) -> &'r [R] {
    let rest = from_first(slots, rows, key.as_ref(), &key_of).unwrap_or_default();
    let matching = rest
        .iter()
        .take_while(|row| key_of(row).as_ref() == key.as_ref());
    &rest[..matching.count()]
}

/// The first row with `key`, and all after it.
#[inline]
fn from_first<'r, 'k, R, K: AsRef<[Key<'k>]>>(
    slots: &[impl Copy + Into<u32>],
    rows: &'r [R],
    key: &[Key<'k>],
    key_of: impl Fn(&R) -> K,
) -> Option<&'r [R]> {
    for slot in names::probe(hash(key), slots.len()) {
        let rest = rows.get(slots[slot].into().checked_sub(1)? as usize..)?;
        if key_of(rest.first()?).as_ref() == key {
            return Some(rest);
        }
    }
    None
}

#[inline]
fn hash(key: &[Key<'_>]) -> u32 {
    let state = key.iter().fold(0x243f_6a88_85a3_08d3, |state, part| {
        let (low, high) = match *part {
            Key::Unset => (0, 0),
            Key::Number(number) => (number as u64, (number >> 64) as u64),
            Key::Text(text) => (names::hash(text.as_bytes(), 0).into(), 0),
            Key::Caseless(text) => (names::hash(text.as_bytes(), EITHER_CASE).into(), 0),
        };
        names::mix(state ^ low, high)
    });
    names::mix(state, 0) as u32
}

#[cfg(test)]
mod tests {
    extern crate std;
    use std::vec;

    use super::*;

    #[test]
    fn regular_keys_take_few_probes() {
        for shift in [0, 8, 20, 48, 64, 100] {
            let mut slots = vec![0; names::slot_count(1 << 14)];
            for row in 0..1 << 14 {
                let key = [row % 128, row / 128].map(|n| Key::Number(i128::from(n) << shift));
                enter(&mut slots, &key, row);
            }
            let longest_run = slots.split(|&entry| entry == 0).map(<[u32]>::len).max();
            assert!(longest_run < Some(64), "{longest_run:?} for {shift}");
        }
    }

    #[test]
    fn committed_tables_stay_valid() {
        let long = "A Name Of More Than Thirty-Two Bytes";
        let keys: [&[Key]; 4] = [
            &[Key::Number(-1)],
            &[Key::Number(7), Key::Text(long)],
            &[Key::Caseless(long)],
            &[Key::Caseless("Ab")],
        ];
        assert_eq!(
            keys.map(hash),
            [2421967014, 1383713926, 4184983197, 2747261739]
        );
    }
}
