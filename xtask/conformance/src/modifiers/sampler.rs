//! Draws opcodes, most of them on or near the border of what is legal.
//!
//! A uniform draw is nearly always wrong in several ways at once, which tests no single rule.

use std::collections::BTreeMap;

use fastrand::Rng;
use tdgen_nvptx::modifiers::Instruction;

use super::opcode::{HINTS, MEANINGS, MNEMONICS, Opcode, groups};

pub(super) struct Sampler {
    /// For each mnemonic and word, the forms without hints that have them and that some target may take.
    ///
    /// Drawing a list first gives a word with few forms, such as `.mmio`, its share.
    forms: Vec<Vec<Opcode>>,
}

impl Sampler {
    pub(super) fn new() -> Self {
        let mut forms = BTreeMap::<_, Vec<Opcode>>::new();
        for mnemonic in MNEMONICS {
            let mut opcode = Opcode {
                mnemonic,
                words: Vec::new(),
            };
            each_form(&mut opcode, MEANINGS, &mut |opcode| {
                let parsed = opcode.to_string().parse::<Instruction>();
                if parsed.is_ok_and(|instruction| instruction.verify().is_ok()) {
                    for &word in &opcode.words {
                        forms
                            .entry((mnemonic, word))
                            .or_default()
                            .push(opcode.clone());
                    }
                }
            });
        }
        Self {
            forms: forms.into_values().collect(),
        }
    }

    pub(super) fn draw(&self, rng: &mut Rng) -> Opcode {
        let mut opcode = if rng.u8(..10) == 0 {
            blind(rng)
        } else {
            self.near_legal(rng)
        };
        if rng.u8(..4) == 0 {
            rng.shuffle(&mut opcode.words);
        }
        opcode
    }

    fn near_legal(&self, rng: &mut Rng) -> Opcode {
        let forms = &self.forms[rng.usize(..self.forms.len())];
        let mut opcode = forms[rng.usize(..forms.len())].clone();
        add_some(&mut opcode, HINTS.iter().copied(), rng);
        for _ in 0..[0, 0, 1, 1, 1, 2][rng.usize(..6)] {
            edit(&mut opcode, rng);
        }
        opcode
    }
}

/// Visits every way to add at most one word from each of `groups`.
fn each_form(
    opcode: &mut Opcode,
    groups: &[&'static [&'static str]],
    visit: &mut impl FnMut(&Opcode),
) {
    let Some((&group, rest)) = groups.split_first() else {
        return visit(opcode);
    };
    each_form(opcode, rest, visit);
    if opcode.is_at_home(group) {
        for &word in group {
            opcode.words.push(word);
            each_form(opcode, rest, visit);
            opcode.words.pop();
        }
    }
}

/// Owes nothing to the spec, so it can find legal forms that are far from all that the spec knows.
fn blind(rng: &mut Rng) -> Opcode {
    let mut opcode = Opcode {
        mnemonic: pick(&MNEMONICS, rng),
        words: Vec::new(),
    };
    add_some(&mut opcode, groups(), rng);
    opcode
}

fn add_some(
    opcode: &mut Opcode,
    groups: impl Iterator<Item = &'static [&'static str]>,
    rng: &mut Rng,
) {
    let density = rng.f32() * 0.6;
    for group in groups {
        let is_mandatory = group.contains(&"b32") || group.contains(&"add");
        if opcode.is_at_home(group) && (is_mandatory || rng.f32() < density) {
            opcode.words.push(pick(group, rng));
        }
    }
}

/// Sets or clears one group, or now and then adds a word beside another of its group.
fn edit(opcode: &mut Opcode, rng: &mut Rng) {
    let is_any_group = rng.u8(..8) == 0;
    let choices: Vec<_> = groups()
        .filter(|group| is_any_group || opcode.is_at_home(group))
        .collect();
    let (group, action) = (pick(&choices, rng), rng.u8(..20));
    if action > 0 {
        opcode.words.retain(|word| !group.contains(word));
    }
    if action < 17 {
        opcode.words.push(pick(group, rng));
    }
}

fn pick<T: Copy>(choices: &[T], rng: &mut Rng) -> T {
    choices[rng.usize(..choices.len())]
}
