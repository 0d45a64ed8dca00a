//! Reads an instruction whose modifiers are in any order, and picks among the forms of its name.

use super::descriptor::{Instruction, Slot, Tolerance};
use super::written::Written;
use super::{Modifier, ParseError};
use crate::excerpt::Excerpt;

/// Reads `text` as `instruction`. No rule is checked.
pub fn parse<'a>(
    instruction: &'a Instruction<'a>,
    text: &str,
) -> Result<Written<'a>, ParseError<'a>> {
    match text.strip_prefix(instruction.name).and_then(words) {
        Some(words) => Attempt::new(instruction, words).finish(),
        None => Err(unknown(Some(instruction.name), text)),
    }
}

/// Reads `text` as one of `forms`, which are sorted by name, and gives that one's position too.
pub fn parse_any<'a>(
    forms: &[&'a Instruction<'a>],
    text: &str,
) -> Result<(usize, Written<'a>), ParseError<'a>> {
    let (start, named) = forms_of(forms, text);
    let words = named
        .first()
        .and_then(|form| words(&text[form.name.len()..]));
    let words = words.ok_or_else(|| unknown(None, text))?;
    let attempts = || {
        (start..)
            .zip(named)
            .map(|(at, form)| (at, Attempt::new(form, words.clone())))
    };
    let mut nearest: Option<(usize, Attempt)> = None;
    for (position, attempt) in attempts() {
        if attempt.distance == 0 && !attempt.dropped_a_word {
            return Ok((position, attempt.written));
        }
        if nearest
            .as_ref()
            .is_none_or(|best| attempt.rank() < best.1.rank())
        {
            nearest = Some((position, attempt));
        }
    }
    let (position, nearest) = nearest.ok_or_else(|| unknown(None, text))?;
    if named.len() > 1 && nearest.distance > 0 {
        let taken = |word| named.iter().find_map(|form| taken_by(form, word));
        let ignored = nearest.written.instruction.ignored;
        let words = words.clone().filter(|word| !ignored.contains(word));
        // A word that no form has is the fault, whatever else the nearest form lacks.
        if let Some(word) = words.clone().find(|word| taken(word).is_none()) {
            return Err(unknown_modifier(nearest.written.instruction, word));
        }
        let stray = words
            .clone()
            .find(|word| taken_by(nearest.written.instruction, word).is_none());
        if let Some(stray) = stray.and_then(taken) {
            let with_stray = attempts()
                .filter(|(_, each)| taken_by(each.written.instruction, stray.name()).is_some());
            let rival = with_stray.min_by_key(|(_, each)| each.distance);
            if let Some(other) = rival
                .and_then(|(_, rival)| rival.misfit)
                .and_then(taken)
                .filter(|other| other.name() != stray.name())
            {
                let instruction = nearest.written.instruction.name;
                return Err(ParseError::MixedForms {
                    instruction,
                    stray,
                    other,
                });
            }
        }
    }
    // A word that only a longer name takes is the fault, whatever else this one lacks.
    if let (Some(word), Some(ParseError::Missing { .. })) = (nearest.misfit, &nearest.error) {
        let own = nearest.written.instruction;
        let is_longer = |form: &&&Instruction| {
            (form.name.strip_prefix(own.name)).is_some_and(|rest| rest.starts_with('.'))
        };
        let mut longer = forms[start + named.len()..].iter().take_while(is_longer);
        if longer.any(|form| taken_by(form, word).is_some()) {
            return Err(unknown_modifier(own, word));
        }
    }
    Ok((position, nearest.finish()?))
}

/// The forms whose name `text` starts with, and the position of the first. The longest name wins.
fn forms_of<'f, 'a>(
    forms: &'f [&'a Instruction<'a>],
    text: &str,
) -> (usize, &'f [&'a Instruction<'a>]) {
    let mut found = (0, &forms[..0]);
    for end in text
        .match_indices('.')
        .map(|(at, _)| at)
        .chain([text.len()])
    {
        let name = &text[..end];
        let start = forms.partition_point(|form| form.name < name);
        let rest = &forms[start..];
        if !rest.first().is_some_and(|form| form.name.starts_with(name)) {
            break;
        }
        let count = rest.iter().take_while(|form| form.name == name).count();
        if count > 0 {
            found = (start, &rest[..count]);
        }
    }
    found
}

/// Every modifier that some form takes, of the instruction that `text` starts with.
pub fn modifiers_of<'f, 'a>(
    forms: &'f [&'a Instruction<'a>],
    text: &str,
) -> impl Iterator<Item = Modifier<'a>> + use<'f, 'a> {
    let slots = forms_of(forms, text).1.iter().flat_map(|form| form.slots);
    slots.flat_map(|slot| {
        slot.values
            .iter()
            .filter_map(|value| Modifier::new(slot.group, value))
    })
}

/// The words of what follows an instruction's name, if that starts with a dot or is empty.
fn words(rest: &str) -> Option<core::str::Split<'_, char>> {
    let mut words = rest.split('.');
    words.next()?.is_empty().then_some(words)
}

fn value_in(slot: &Slot, word: &str) -> Option<u16> {
    let index = slot
        .group
        .members
        .iter()
        .position(|member| member.name == word)?;
    Some(index as u16 + 1)
}

fn taken_by<'a>(instruction: &Instruction<'a>, word: &str) -> Option<Modifier<'a>> {
    instruction.slots.iter().find_map(|slot| {
        let value = value_in(slot, word).filter(|&value| slot.values.contains(value))?;
        Modifier::new(slot.group, value)
    })
}

/// Some words, read as one form.
struct Attempt<'a, 't> {
    written: Written<'a>,
    /// The slots that are filled, or that come before a filled role of their group.
    closed: u32,
    /// How badly the words fit; 0 if the form takes them all.
    distance: usize,
    dropped_a_word: bool,
    /// The first word that does not fit.
    misfit: Option<&'t str>,
    error: Option<ParseError<'a>>,
}

impl<'a, 't> Attempt<'a, 't> {
    /// A tolerance counts only if it makes all the words fit, so it changes no error.
    fn new(instruction: &'a Instruction<'a>, words: impl Iterator<Item = &'t str> + Clone) -> Self {
        let strict = Self::read(instruction, words.clone(), None);
        let tolerant = |tolerance: &Tolerance| {
            strict
                .misfit
                .filter(|word| tolerance.words.contains(word))?;
            let attempt = Self::read(instruction, words.clone(), Some(tolerance));
            (attempt.distance == 0 && attempt.written.holds(&tolerance.when)).then_some(attempt)
        };
        let mut tolerances = instruction.tolerances.iter();
        tolerances.find_map(tolerant).unwrap_or(strict)
    }

    fn read(
        instruction: &'a Instruction<'a>,
        words: impl Iterator<Item = &'t str>,
        tolerance: Option<&Tolerance>,
    ) -> Self {
        let mut attempt = Self {
            written: Written::new(instruction),
            closed: 0,
            distance: 0,
            dropped_a_word: false,
            misfit: None,
            error: None,
        };
        words.for_each(|word| attempt.add(word, tolerance));
        for (slot, value) in instruction.slots.iter().zip(attempt.written.values) {
            if value == 0 && slot.is_mandatory() {
                attempt.distance += 2;
                attempt.error.get_or_insert(ParseError::Missing {
                    instruction: instruction.name,
                    expected: slot.group.description,
                });
            }
        }
        attempt
    }

    fn rank(&self) -> (usize, bool) {
        (self.distance, self.dropped_a_word)
    }

    fn add(&mut self, word: &'t str, tolerance: Option<&Tolerance>) {
        let (instruction, place) = (self.written.instruction, self.place(word));
        if !matches!(place, Ok((slot, value)) if instruction.slots[slot].values.contains(value)) {
            let is_repeated = || {
                self.written
                    .modifiers()
                    .any(|earlier| earlier.name() == word)
            };
            let is_tolerated =
                |by: &Tolerance| by.words.contains(&word) && self.written.holds(&by.after);
            if instruction.ignored.contains(&word)
                || tolerance.is_some_and(is_tolerated)
                || instruction.repeatable.contains(&word) && is_repeated()
            {
                self.dropped_a_word = true;
                return;
            }
        }
        match place {
            Ok((position, value)) => {
                let slot = &self.written.instruction.slots[position];
                self.written.values[position] = value;
                self.closed |= 1 << position | slot.siblings & ((1 << position) - 1);
                if slot.values.contains(value) {
                    return;
                }
                // Mandatory groups, such as types, are what tells forms apart.
                self.distance += if slot.is_mandatory() { 3 } else { 1 };
            }
            Err(error) => {
                self.distance += 2;
                self.error.get_or_insert(error);
            }
        }
        self.misfit.get_or_insert(word);
    }

    /// A modifier that the instruction does not take is still placed, so that whatever `Display`
    /// writes can be read back. A slot that takes it comes first.
    fn place(&self, word: &str) -> Result<(usize, u16), ParseError<'a>> {
        let instruction = self.written.instruction;
        let (mut not_taken, mut full, mut waiting) = (None, None, 0);
        for (position, slot) in instruction.slots.iter().enumerate() {
            let Some(value) = value_in(slot, word).filter(|_| waiting >> position & 1 == 0) else {
                continue;
            };
            if self.closed >> position & 1 == 1 {
                full.get_or_insert((position, value));
            } else if slot.values.contains(value) {
                return Ok((position, value));
            } else if slot.is_mandatory() && slot.siblings != 0 {
                not_taken = Some((position, value));
                waiting |= slot.siblings;
            } else {
                not_taken.get_or_insert((position, value));
            }
        }
        let Some((position, value)) = full else {
            return not_taken.ok_or_else(|| unknown_modifier(instruction, word));
        };
        let slot = &instruction.slots[position];
        if let Some(place) = not_taken.filter(|(open, _)| slot.siblings >> open & 1 == 1) {
            return Ok(place);
        }
        let first = self
            .written
            .modifier(position)
            .filter(|_| slot.siblings == 0);
        Err(match (first, Modifier::new(slot.group, value)) {
            (Some(first), Some(second)) => ParseError::SameGroup { first, second },
            (None, Some(modifier)) => ParseError::Surplus {
                instruction: instruction.name,
                modifier,
            },
            (_, None) => unknown_modifier(instruction, word),
        })
    }

    fn finish(self) -> Result<Written<'a>, ParseError<'a>> {
        self.error.map_or(Ok(self.written), Err)
    }
}

fn unknown_modifier<'a>(instruction: &Instruction<'a>, word: &str) -> ParseError<'a> {
    ParseError::UnknownModifier {
        instruction: instruction.name,
        found: Excerpt::new(word),
    }
}

pub(crate) fn unknown<'a>(expected: Option<&'a str>, text: &str) -> ParseError<'a> {
    let word = text.split('.').next().filter(|word| !word.is_empty());
    ParseError::UnknownInstruction {
        expected,
        found: Excerpt::new(word.unwrap_or(text)),
    }
}
