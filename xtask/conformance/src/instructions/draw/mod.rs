//! Draws statements that are legal or one slip away.
//!
//! The spec says where to start. It has no say in which slips are kept.

mod modifiers;
mod operand_slips;
mod operands;
mod words;

use std::collections::HashSet;

use fastrand::Rng;

use super::kernel;
use super::statement::{Statement, Term, stem};
use super::targets::{BoundsByNeeds, Target};
use super::verifier::Interpreted;
use operands::Fitter;
pub(super) use words::{Vocabulary, is_heard_of};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Slip {
    None,
    AddedWord,
    DroppedWord,
    ReplacedWord,
    SwappedWords,
    OtherName,
    OutsideOpcode,
    OperandType,
    OperandShape,
    OperandCount,
    OperandValue,
    Target,
}

/// The share of the draws that each gets. One that has no place in its statement is drawn again.
const SHARES: &[(u32, Slip)] = &[
    (30, Slip::None),
    (10, Slip::AddedWord),
    (6, Slip::DroppedWord),
    (13, Slip::ReplacedWord),
    (4, Slip::SwappedWords),
    (2, Slip::OtherName),
    (2, Slip::OutsideOpcode),
    (10, Slip::OperandType),
    (5, Slip::OperandShape),
    (3, Slip::OperandCount),
    (6, Slip::OperandValue),
    (10, Slip::Target),
];
/// Before the random draws, each form gets this many without a slip.
const LEGAL_FOR_EACH_FORM: usize = 4;
/// One draw in this many starts from a statement that was found outside the spec.
const OUTSIDE_START: u8 = 12;
/// How many opcodes of a form are drawn to see how varied it is, which sets its share.
const SOUNDINGS: usize = 60;
/// A few small forms have fewer statements than may be asked for.
const DRAWS_FOR_EACH_STATEMENT: usize = 20;

pub(super) fn pick<'c, T>(choices: &'c [T], rng: &mut Rng) -> Option<&'c T> {
    choices.get(rng.usize(..choices.len().max(1)))
}

fn pick_weighted<'c, T>(choices: &'c [(u32, T)], rng: &mut Rng) -> Option<&'c T> {
    let total: u32 = choices.iter().map(|choice| choice.0).sum();
    let mut left = rng.u32(..total.max(1));
    let is_reached =
        |choice: &&(u32, T)| left.checked_sub(choice.0).map(|rest| left = rest).is_none();
    Some(&choices.iter().find(is_reached)?.1)
}

pub(super) struct Sampler<'s, 'a> {
    spec: &'s Interpreted<'s, 'a>,
    vocabulary: &'s Vocabulary,
    bounds: BoundsByNeeds<'a>,
    /// Numbers at the bounds of the integers of the statement in hand.
    edges: Vec<i64>,
    rng: Rng,
}

impl<'s, 'a> Sampler<'s, 'a> {
    pub(super) fn new(
        spec: &'s Interpreted<'s, 'a>,
        vocabulary: &'s Vocabulary,
        seed: u64,
    ) -> Self {
        Self {
            spec,
            vocabulary,
            bounds: BoundsByNeeds::default(),
            edges: Vec::new(),
            rng: Rng::with_seed(seed),
        }
    }

    /// `count` different statements, which start from `forms` or from the statements of `outside`.
    pub(super) fn draw(
        &mut self,
        forms: &[usize],
        outside: &[Statement],
        count: usize,
    ) -> Vec<(Statement, Slip)> {
        let shares: Vec<(u32, usize)> =
            forms.iter().map(|&form| (self.share(form), form)).collect();
        let mut first = forms.iter().cycle().take(forms.len() * LEGAL_FOR_EACH_FORM);
        let (mut seen, mut drawn) = (HashSet::new(), Vec::new());
        for _ in 0..first.clone().count() + count * DRAWS_FOR_EACH_STATEMENT {
            self.edges.clear();
            let next = match first.next() {
                Some(&form) => self.legal(form).map(|statement| (statement, Slip::None)),
                None if drawn.len() < count => self.random(&shares, outside),
                None => break,
            };
            drawn.extend(next.filter(|(statement, _)| seen.insert(statement.clone())));
        }
        drawn
    }

    /// Statements that are legal but for their hints, which are drawn with no regard to rules or target.
    pub(super) fn overhinted(&mut self, forms: &[usize], count: usize) -> Vec<Statement> {
        let mut hinted: Vec<_> = forms.iter().map(|&form| self.spec.0.forms[form]).collect();
        hinted.retain(|form| !form.hints.is_empty());
        let mut draw = || {
            let form = *pick(&hinted, &mut self.rng)?;
            let mut written = modifiers::legal(form, &mut self.rng)?;
            let mut bare = written;
            for slot in form.hints.iter().map(|&slot| usize::from(slot)) {
                bare.values[slot] = 0;
                if self.rng.bool() {
                    let values: Vec<u16> = form.slots[slot].values.iter().collect();
                    written.values[slot] = *pick(&values, &mut self.rng)?;
                }
            }
            let target = self
                .bounds
                .get(bare.needs().collect())
                .within(&mut self.rng)?;
            self.with_plain_operands(written.to_string(), target)
        };
        (0..count).filter_map(|_| draw()).collect()
    }

    /// `legalize` changes an opcode, so it is tried with operands that are beyond doubt.
    pub(super) fn with_plain_operands(
        &mut self,
        opcode: String,
        target: Target,
    ) -> Option<Statement> {
        let operands = self.operands(&opcode, true)?;
        Some(Statement {
            target,
            opcode,
            operands,
        })
        .filter(kernel::can_hold)
    }

    fn share(&mut self, form: usize) -> u32 {
        let form = self.spec.0.forms[form];
        let opcodes = (0..SOUNDINGS).map_while(|_| modifiers::legal(form, &mut self.rng));
        let distinct: HashSet<_> = opcodes.map(|written| written.values).collect();
        12 + distinct.len() as u32
    }

    fn random(
        &mut self,
        shares: &[(u32, usize)],
        outside: &[Statement],
    ) -> Option<(Statement, Slip)> {
        let slip = *pick_weighted(SHARES, &mut self.rng)?;
        let mut statement = match pick(outside, &mut self.rng) {
            Some(start) if self.rng.u8(..OUTSIDE_START) == 0 => start.clone(),
            _ => {
                let form = *pick_weighted(shares, &mut self.rng)?;
                self.legal(form)?
            }
        };
        let before = statement.clone();
        self.make(slip, &mut statement)?;
        let is_sound =
            kernel::can_hold(&statement) && !statement.operands.iter().any(Term::is_misread);
        (is_sound && (slip == Slip::None || statement != before)).then_some((statement, slip))
    }

    fn legal(&mut self, form: usize) -> Option<Statement> {
        (0..20).find_map(|_| {
            let opcode = modifiers::legal(self.spec.0.forms[form], &mut self.rng)?.to_string();
            let operands = self.fitting_operands(&opcode)?;
            let bounds = self.bounds.get(self.spec.needs(&opcode, &operands)?);
            let target = bounds.within(&mut self.rng)?;
            Some(Statement {
                target,
                opcode,
                operands,
            })
            .filter(kernel::can_hold)
        })
    }

    fn fitting_operands(&mut self, opcode: &str) -> Option<Vec<Term>> {
        self.operands(opcode, false)
    }

    fn operands(&mut self, opcode: &str, is_plain: bool) -> Option<Vec<Term>> {
        let spec = self.spec;
        let mut fitter = Fitter {
            written: spec.parse(opcode)?.1,
            rng: &mut self.rng,
            is_plain,
            edges: &mut self.edges,
        };
        // The fitter does not heed what a vector must contain.
        let written = fitter.written;
        (0..8).find_map(|_| fitter.operands().filter(|terms| spec.fits(&written, terms)))
    }

    fn make(&mut self, slip: Slip, statement: &mut Statement) -> Option<()> {
        let needs = self.spec.needs(&statement.opcode, &statement.operands);
        let (operands, rng) = (&mut statement.operands, &mut self.rng);
        match slip {
            Slip::None => return Some(()),
            Slip::Target => {
                statement.target = self.bounds.get(needs?).beyond(rng)?;
                return Some(());
            }
            Slip::OperandType => {
                operand_slips::retype(operands, &self.vocabulary.named_registers, rng)?
            }
            Slip::OperandShape => operand_slips::reshape(operands, rng)?,
            Slip::OperandCount => operand_slips::recount(operands, rng)?,
            Slip::OperandValue => operand_slips::revalue(operands, &self.edges, rng)?,
            _ => self.reword(slip, statement)?,
        }
        // On the old target, many a slip would be refused only for being newer.
        if self.rng.u8(..3) > 0 {
            let target = match self.spec.needs(&statement.opcode, &statement.operands) {
                Some(needs) => self.bounds.get(needs).within(&mut self.rng),
                None => self
                    .bounds
                    .get(needs.unwrap_or_default())
                    .rich(&mut self.rng),
            };
            statement.target = target.unwrap_or(statement.target);
        }
        Some(())
    }

    /// Changes the opcode, and then makes the operands as right for it as can be guessed.
    fn reword(&mut self, slip: Slip, statement: &mut Statement) -> Option<()> {
        let (old, rng) = (statement.opcode.clone(), &mut self.rng);
        let written = self.spec.parse(&old).map(|(_, written)| written);
        let mut words: Vec<&str> = old.split('.').collect();
        let modifier = |rng: &mut Rng| rng.choice(1..old.split('.').count());
        let mut sizes = None;
        match slip {
            Slip::AddedWord => {
                let name_length =
                    written.map_or(1, |each| each.instruction.name.split('.').count());
                let position = rng.usize(name_length..=words.len());
                words.insert(position, self.vocabulary.word(words[0], rng)?);
            }
            Slip::DroppedWord => drop(words.remove(modifier(rng)?)),
            Slip::SwappedWords => words.swap(modifier(rng)?, modifier(rng)?),
            Slip::ReplacedWord => {
                let position = modifier(rng)?;
                let sibling =
                    written.and_then(|written| words::sibling(&written, words[position], rng));
                let word = sibling
                    .filter(|_| rng.bool())
                    .or(self.vocabulary.word(words[0], rng))?;
                sizes = operand_slips::register_bits(words[position])
                    .zip(operand_slips::register_bits(word));
                words[position] = word;
            }
            Slip::OtherName => {
                let name = written.map_or(stem(&old), |written| written.instruction.name);
                words.splice(
                    ..name.split('.').count(),
                    [self.vocabulary.name(name, rng)?],
                );
            }
            _ => words = vec![self.vocabulary.opcode(words[0], rng)?],
        }
        statement.opcode = words.join(".");
        // Keeping them finds the operands that a change does not call for.
        if slip == Slip::SwappedWords && self.rng.bool() || self.rng.u8(..8) == 0 {
            return Some(());
        }
        if let Some(operands) = self.fitting_operands(&statement.opcode) {
            statement.operands = operands;
        } else if let Some((old, new)) = sizes {
            operand_slips::resize(&mut statement.operands, old, new);
        } else if slip == Slip::AddedWord && self.rng.u8(..6) == 0 {
            operand_slips::append(&mut statement.operands, &mut self.rng)?;
        }
        Some(())
    }
}
