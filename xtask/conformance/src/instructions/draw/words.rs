//! The words, names and opcodes that slips put into a statement.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;
use fastrand::Rng;
use tdgen::InstructionSet;
use tdgen_runtime::format2::modifiers::Written;

use super::pick;
use crate::instructions::assembler::{Assembler, Stage, Verdict};
use crate::instructions::outside::Outside;
use crate::instructions::statement::{Statement, Term, stem};
use crate::instructions::targets::Target;

/// One word in this many is any word at all, and the others occur near the instruction.
const FAR_WORD: u8 = 6;

pub(in crate::instructions) struct Vocabulary {
    words: Vec<String>,
    /// By the stem of an instruction.
    near: BTreeMap<String, Vec<String>>,
    names: Vec<String>,
    /// Those found outside the spec, by stem.
    opcodes: BTreeMap<String, Vec<String>>,
    pub(in crate::instructions) named_registers: Vec<String>,
    /// The words that ptxas passes over on instructions that they have nothing to do with.
    pub(in crate::instructions) ignored: BTreeSet<String>,
}

impl Vocabulary {
    /// Leaves out what ptxas has never heard of. Prose has much of that, and it would be easy to agree on.
    pub(in crate::instructions) fn new(
        set: &InstructionSet,
        outside: &Outside,
        assembler: &Assembler,
    ) -> Result<Self> {
        let mut near = outside.near.clone();
        let (mut words, mut names) = (outside.words.clone(), outside.names.clone());
        for form in &set.forms {
            let taken = form
                .slots
                .iter()
                .flat_map(|slot| slot.taken().map(|member| member.name));
            let own: Vec<String> = taken
                .chain(form.name.split('.').skip(1))
                .map(str::to_owned)
                .collect();
            words.extend(own.iter().cloned());
            near.entry(stem(form.name).to_owned())
                .or_default()
                .extend(own);
            names.insert(form.name.to_owned());
        }
        let mut registers = outside.named_registers.clone();
        registers.extend(set.named_registers.iter().map(|each| each.name.to_owned()));

        let target = Target::LAST;
        let front_end = Assembler {
            last_stage: Stage::FrontEnd,
            ..*assembler
        };
        let sift = |all: &BTreeSet<String>,
                    write: fn(&str) -> (String, Vec<Term>),
                    keep: fn(&Verdict) -> bool| {
            let written = all.iter().map(|each| write(each));
            let probes: Vec<Statement> = written
                .map(|(opcode, operands)| Statement {
                    target,
                    opcode,
                    operands,
                })
                .collect();
            let verdicts = front_end.verdicts(&Vec::from_iter(&probes))?;
            let kept = all
                .iter()
                .zip(verdicts)
                .filter(|(_, verdict)| keep(verdict));
            anyhow::Ok(
                kept.map(|(each, _)| each.clone())
                    .collect::<BTreeSet<String>>(),
            )
        };
        let on_barrier = |word: &str| (format!("bar.sync.{word}"), vec![Term::Integer(0)]);
        let on_logic = |word: &str| (format!("not.{word}.b32"), vec![Term::register("b32"); 2]);
        let moved = |name: &str| {
            (
                "mov.b32".to_owned(),
                vec![Term::register("b32"), Term::Named(name.to_owned())],
            )
        };
        let is_accepted = |verdict: &Verdict| *verdict == Verdict::Accepted;
        let words = sift(&words, on_logic, is_heard_of)?;
        let ignored = sift(
            &sift(&words, on_barrier, is_accepted)?,
            on_logic,
            is_accepted,
        )?;
        let named_registers = Vec::from_iter(sift(&registers, moved, is_heard_of)?);

        let known = |own: BTreeSet<String>| own.intersection(&words).cloned().collect();
        Ok(Self {
            near: near
                .into_iter()
                .map(|(stem, own)| (stem, known(own)))
                .collect(),
            words: Vec::from_iter(words),
            names: Vec::from_iter(names),
            opcodes: (outside.opcodes.iter())
                .map(|(stem, all)| (stem.clone(), all.iter().cloned().collect()))
                .collect(),
            named_registers,
            ignored,
        })
    }

    pub(in crate::instructions) fn word_count(&self) -> usize {
        self.words.len()
    }

    pub(super) fn word(&self, stem: &str, rng: &mut Rng) -> Option<&str> {
        let near = self.near.get(stem).filter(|_| rng.u8(..FAR_WORD) > 0);
        pick(near.unwrap_or(&self.words), rng).map(String::as_str)
    }

    /// Mostly one that stands near `old` in the alphabet, as its relatives do.
    pub(super) fn name(&self, old: &str, rng: &mut Rng) -> Option<&str> {
        let position = self.names.partition_point(|name| name.as_str() < old);
        let nearby = &self.names[position.saturating_sub(4)..self.names.len().min(position + 5)];
        pick(if rng.u8(..3) > 0 { nearby } else { &self.names }, rng).map(String::as_str)
    }

    pub(super) fn opcode(&self, stem: &str, rng: &mut Rng) -> Option<&str> {
        pick(self.opcodes.get(stem)?, rng).map(String::as_str)
    }
}

pub(in crate::instructions) fn is_heard_of(verdict: &Verdict) -> bool {
    let signs = [
        "Unknown modifier",
        "Unknown symbol",
        "Not a name of",
        "syntax error",
    ];
    !matches!(verdict, Verdict::Refused(message) if signs.iter().any(|sign| message.contains(sign)))
}

/// Another modifier of the group of `word`, whether or not the form takes it.
pub(super) fn sibling<'a>(written: &Written<'a>, word: &str, rng: &mut Rng) -> Option<&'a str> {
    let mut slots = written.instruction.slots.iter();
    let slot = slots.find(|slot| slot.taken().any(|member| member.name == word))?;
    let taken: Vec<_> = slot.taken().collect();
    let member = if rng.u8(..3) == 0 {
        *pick(&taken, rng)?
    } else {
        pick(slot.group.members, rng)?
    };
    Some(member.name)
}
