//! Finds a name in a list through an open-addressing table that the generator builds.
//!
//! A slot holds a position in the list plus one, or 0 if it is free. Tables are committed as part of
//! generated code, so the hash and the probe order can never change.

/// The length of the table for `names` names: a power of two, so that at most half is in use.
pub const fn slot_count(names: usize) -> usize {
    (names * 2).next_power_of_two()
}

/// Enters `names` into `slots`, which must be [`slot_count`] zeros. Of equal names, the first is found.
pub fn fill(slots: &mut [u32], names: &[&str]) {
    for (entry, name) in (1..).zip(names) {
        if let Some(free) =
            probe(hash(name.as_bytes(), 0), slots.len()).find(|&slot| slots[slot] == 0)
        {
            slots[free] = entry;
        }
    }
}

/// The position of `name` in `names`, given the `slots` that [`fill`] made of them.
#[inline]
pub fn find<S: Copy + Into<u32>>(slots: &[S], names: &[&str], name: &str) -> Option<usize> {
    for slot in probe(hash(name.as_bytes(), 0), slots.len()) {
        let position = slots[slot].into().checked_sub(1)? as usize;
        if *names.get(position)? == name {
            return Some(position);
        }
    }
    None
}

/// Every slot once, from the one that `hash` leads to.
#[inline]
pub(crate) fn probe(hash: u32, slots: usize) -> impl Iterator<Item = usize> {
    let start = hash as usize;
    (0..slots).map(move |step| start.wrapping_add(step) & (slots - 1))
}

/// Takes 16 bytes for each multiplication. The last read overlaps the others, to need no byte loop.
/// The bits of `ignored` are set in each word.
#[inline]
pub(crate) fn hash(bytes: &[u8], ignored: u64) -> u32 {
    let mut state =
        0x243f_6a88_85a3_08d3 ^ (bytes.len() as u64).wrapping_mul(0x0101_0101_0101_0101);
    let mut rest = bytes;
    while rest.len() > 16 {
        state = mix(state ^ (word(rest) | ignored), word(&rest[8..]) | ignored);
        rest = &rest[16..];
    }
    let (low, high) = match bytes.len() {
        0..8 => (
            bytes
                .iter()
                .fold(0, |word, &byte| word << 8 | u64::from(byte)),
            0,
        ),
        len => (
            word(&bytes[len.saturating_sub(16)..]),
            word(&bytes[len - 8..]),
        ),
    };
    mix(mix(state ^ (low | ignored), high | ignored), 0) as u32
}

#[inline]
fn word(bytes: &[u8]) -> u64 {
    bytes
        .first_chunk()
        .map_or(0, |&word| u64::from_le_bytes(word))
}

#[inline]
pub(crate) fn mix(a: u64, b: u64) -> u64 {
    let product = u128::from(a) * u128::from(b ^ 0x9e37_79b9_7f4a_7c15);
    (product >> 64) as u64 ^ product as u64
}

#[cfg(test)]
mod tests {
    extern crate std;
    use std::{format, string::String, vec, vec::Vec};

    use super::*;

    fn table(names: &[&str]) -> Vec<u32> {
        let mut slots = vec![0; slot_count(names.len())];
        fill(&mut slots, names);
        slots
    }

    #[test]
    fn finds_every_name_and_no_other_in_few_probes() {
        for count in [0, 1, 2, 3, 64, 1000, 160_000] {
            let owned: Vec<String> = (0..count)
                .map(|n| format!("{}{n}", "x.".repeat(n % 23)))
                .collect();
            let names: Vec<&str> = owned.iter().map(String::as_str).collect();
            let slots = table(&names);
            for (position, name) in names.iter().enumerate() {
                assert_eq!(find(&slots, &names, name), Some(position));
                assert_eq!(find(&slots, &names, &format!("{name}.")), None);
            }
            assert_eq!(find(&slots, &names, ""), None);
            let longest_run = slots.split(|&entry| entry == 0).map(<[u32]>::len).max();
            assert!(longest_run < Some(64), "{longest_run:?} for {count} names");
        }
    }

    #[test]
    fn a_full_or_empty_table_ends_the_search() {
        assert_eq!(find::<u16>(&[], &[], "a"), None);
        assert_eq!(find(&[1u16, 1], &["b"], "a"), None);
    }

    #[test]
    fn committed_tables_stay_valid() {
        let names = [
            "",
            "a",
            "eight...",
            "sixteen.........",
            "a name of more than thirty-two bytes",
        ];
        assert_eq!(
            names.map(|name| hash(name.as_bytes(), 0)),
            [2164767587, 1871313829, 3936388906, 548613530, 3393421283]
        );
    }
}
