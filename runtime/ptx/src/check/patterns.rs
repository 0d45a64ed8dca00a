//! Passes an instruction that is a legal one but for its names, as most of a compiler's are.
//!
//! The pattern of a statement is its text, with what each name stands for in the place of the name.
//! So two statements of one pattern parse alike, and give the spec the same operands.

use foldhash::HashSet;

use super::Checker;
use super::symbol::{Sort, Symbol};
use crate::source::Span;
use crate::syntax::{WARP_SIZE, is_word_byte};

/// Bytes that are not ASCII, and so are in no pattern's text.
const REGISTER: u8 = 0x80;
const OTHER_SYMBOL: u8 = 0x81;
const LATER_LABEL: u8 = 0x82;

#[derive(Default)]
pub(super) struct Patterns {
    legal: HashSet<Box<[u8]>>,
    /// That of the last statement that was skimmed.
    current: Vec<u8>,
    /// Its names that are not declared so far.
    later_labels: Vec<Span>,
    /// No byte is skimmed twice, or statements without semicolons would each be read to the end.
    reach: usize,
}

impl Patterns {
    /// Notes that the last statement is legal, if a full reading has found as many later labels.
    pub(super) fn remember(&mut self, later_labels: usize) {
        if later_labels == self.later_labels.len() {
            self.legal.insert(self.current.as_slice().into());
        }
    }

    /// What was legal on one target need not be on the next.
    pub(super) fn forget(&mut self) {
        self.legal = HashSet::default();
    }

    /// Returns `None` if it is not known what the name stands for.
    #[inline]
    fn add_symbol(&mut self, symbol: &Symbol) -> Option<()> {
        let shape = symbol.shape;
        match symbol.sort {
            Sort::Register(ty) => self.current.extend([REGISTER, ty as u8, shape.lanes]),
            Sort::Other(kind) => self.current.extend([
                OTHER_SYMBOL,
                kind as u8,
                shape.scalar.class as u8,
                shape.scalar.bytes,
                shape.length.is_some().into(),
                symbol.is_unified.into(),
            ]),
            Sort::Unknown => return None,
        }
        Some(())
    }
}

/// How a statement compares with those before it.
pub(super) enum Skimmed {
    /// Its pattern is legal, and it ends here.
    Legal(usize),
    /// Its pattern is new, and it ends here if it is an instruction.
    New(usize),
    Unfit,
}

impl Checker<'_> {
    /// Looks at the statement of a function that starts at `start`. A legal one is done with.
    #[inline]
    pub(super) fn skim(&mut self, start: usize, patterns: &mut Patterns) -> Skimmed {
        if start < patterns.reach {
            return Skimmed::Unfit;
        }
        let mut length = 0;
        let is_fit = self.make_pattern(start, &mut length, patterns).is_some();
        let end = start + length;
        patterns.reach = end;
        if !is_fit {
            return Skimmed::Unfit;
        }
        if !patterns.legal.contains(patterns.current.as_slice()) {
            return Skimmed::New(end);
        }
        self.ledger.instructions += 1;
        for &label in &patterns.later_labels {
            self.refer(label, None);
        }
        Skimmed::Legal(end)
    }

    /// Returns `None` if the statement is no plain instruction. `at` counts the bytes that are read.
    #[inline]
    fn make_pattern(&self, start: usize, at: &mut usize, patterns: &mut Patterns) -> Option<()> {
        let text = &self.source.0[start..];

        let end_of_word = |from: usize| {
            from + text[from..]
                .iter()
                .take_while(|&&byte| is_word_byte(byte))
                .count()
        };
        let mut words_before_operands = match text.first()? {
            b'@' => 2,
            b'a'..=b'z' => 1,
            _ => return None,
        };
        patterns.current.clear();
        patterns.later_labels.clear();
        let mut copied = 0;
        loop {
            match *text.get(*at)? {
                b' ' | b',' | b'\t' => *at += 1,
                b';' => break,
                b'.' | b'0'..=b'9' => *at = end_of_word(*at + 1),
                b':' if text.get(*at + 1) == Some(&b':') => *at = end_of_word(*at + 2),
                b'a'..=b'z' | b'A'..=b'Z' | b'%' | b'$' | b'_' => {
                    let word = *at..end_of_word(*at + 1);
                    *at = word.end;
                    let is_opcode = words_before_operands == 1;
                    words_before_operands -= usize::from(words_before_operands > 0);
                    if is_opcode {
                        continue;
                    }
                    let name = Span::new(start + word.start, start + word.end);
                    let symbol = self.find(name);
                    match &text[word.clone()] {
                        // These are no names, or mean the same throughout a module.
                        [b'_' | b'$'] | WARP_SIZE => continue,
                        [b'%', ..] if symbol.is_none() => continue,
                        _ => {}
                    }
                    patterns
                        .current
                        .extend_from_slice(&text[copied..word.start]);
                    copied = word.end;
                    if let Some(symbol) = symbol {
                        patterns.add_symbol(symbol)?;
                    } else {
                        patterns.current.push(LATER_LABEL);
                        patterns.later_labels.push(name);
                    }
                }
                b'[' | b']' | b'{' | b'}' | b'+' | b'-' | b'|' | b'!' | b'@' | b'\n' | b'\r' => {
                    *at += 1
                }
                _ => return None,
            }
        }
        patterns.current.extend_from_slice(&text[copied..*at]);
        *at += 1;
        Some(())
    }
}
