//! Puts conditions on modifiers into words, for messages and for rustdoc.

use std::fmt;

use indexmap::IndexMap;

use super::Instruction;
use super::formula::{Form, Formula, Shared, Within};
use super::groups::Group;
use crate::model::Budget;
use crate::model::targets::Connective;

/// A named condition that is larger and deeper than this goes by its name, and is explained once.
const LARGEST_SPELLED_OUT: (usize, usize) = (256, 3);

/// Words in which the modifiers can still be told from the prose.
#[derive(Clone)]
pub(crate) struct Phrase<'a>(pub(crate) Vec<Word<'a>>);

#[derive(Clone, Copy)]
pub(crate) enum Word<'a> {
    /// Our own words and punctuation, with the spaces around them.
    Glue(&'static str),
    /// Text from the spec.
    Prose(&'a str),
    /// A spelling, without its dot.
    Modifier(&'a str),
}

impl Phrase<'_> {
    /// About what it takes, as words and then as text.
    pub(super) fn bytes(&self) -> usize {
        let length =
            |&(Word::Glue(text) | Word::Prose(text) | Word::Modifier(text)): &Word| text.len();
        size_of_val(&self.0[..]) + self.0.iter().map(length).sum::<usize>()
    }

    pub(super) fn any_form() -> Self {
        Self(vec![Word::Glue("any form")])
    }
}

impl fmt::Display for Phrase<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|word| match word {
            Word::Glue(text) => f.write_str(text),
            Word::Prose(text) => f.write_str(text),
            Word::Modifier(name) => write!(f, ".{name}"),
        })
    }
}

/// Describes formulas as they bear on one instruction: what it does not take is left out.
pub(super) struct Describer<'r, 'a> {
    pub(super) groups: &'r [Group<'a>],
    pub(super) instruction: &'r Instruction<'a>,
    pub(super) budget: &'r Budget<'r>,
    /// The meaning of each named condition that was used.
    pub(super) terms: IndexMap<&'a str, Phrase<'a>>,
}

/// Phrases that are yet to be joined by "and" or by "or".
struct List<'a> {
    is_all: bool,
    items: Vec<Vec<Word<'a>>>,
}

impl<'a> List<'a> {
    fn of(words: Vec<Word<'a>>) -> Self {
        Self {
            is_all: true,
            items: vec![words],
        }
    }

    fn words(self) -> Vec<Word<'a>> {
        let count = self.items.len();
        if count == 0 {
            return vec![Word::Glue(if self.is_all { "any form" } else { "nothing" })];
        }
        let mut words = Vec::new();
        for (index, item) in self.items.into_iter().enumerate() {
            if index + 1 == count && index > 0 {
                words.push(Word::Glue(if self.is_all { " and " } else { " or " }));
            } else if index > 0 {
                words.push(Word::Glue(", "));
            }
            words.extend(item);
        }
        words
    }

    fn bracketed(self) -> Vec<Word<'a>> {
        if self.items.len() < 2 {
            return self.words();
        }
        [vec![Word::Glue("(")], self.words(), vec![Word::Glue(")")]].concat()
    }
}

impl<'a> Describer<'_, 'a> {
    /// Any of `alternatives`.
    pub(super) fn phrase(&mut self, alternatives: &[Shared<'a>], within: Within) -> Phrase<'a> {
        if self.budget.is_spent() {
            return Phrase(Vec::new());
        }
        let words = self.joined(false, alternatives, within).words();
        self.kept(words)
    }

    /// A phrase that the budget has no room for is left empty, and the run fails with its error.
    fn kept(&self, words: Vec<Word<'a>>) -> Phrase<'a> {
        let phrase = Phrase(words);
        let kept = self.budget.keep(self.instruction.record, phrase.bytes());
        kept.map_or(Phrase(Vec::new()), |()| phrase)
    }

    fn list(&mut self, formula: &Formula<'a>, within: Within) -> List<'a> {
        let (size, depth) = LARGEST_SPELLED_OUT;
        let is_term =
            formula.size > size && formula.depth > depth && !formula.record.is_anonymous();
        let called = formula.called.or(is_term.then(|| formula.record.name()));
        if let Some(term) = called.filter(|term| is_term && self.terms.contains_key(term)) {
            return List::of(vec![Word::Prose(term)]);
        }
        let meaning = match &formula.form {
            Form::Leaf(subset) if !self.instruction.takes(*subset, within) => {
                return List {
                    is_all: false,
                    items: Vec::new(),
                };
            }
            Form::Leaf(subset) => {
                let group = &self.groups[subset.group];
                return List::of(vec![match subset.only.or(group.is_flag.then_some(1)) {
                    Some(value) => {
                        Word::Modifier(group.descriptor.members[usize::from(value) - 1].name)
                    }
                    None => Word::Prose(group.descriptor.description),
                }]);
            }
            Form::Confined(role, parts) => {
                let (inner, role) = (
                    self.joined(false, parts, Some(*role)),
                    self.groups[*role].descriptor,
                );
                if inner.items.is_empty() || role.role_of.is_none() {
                    inner
                } else {
                    List::of(
                        [
                            inner.words(),
                            vec![Word::Glue(" as "), Word::Prose(role.description)],
                        ]
                        .concat(),
                    )
                }
            }
            Form::Joined(Connective::Not, parts) => {
                let negated = self.joined(false, parts, within);
                if negated.items.is_empty() {
                    List {
                        is_all: !negated.is_all,
                        ..negated
                    }
                } else {
                    List::of([vec![Word::Glue("the absence of ")], negated.bracketed()].concat())
                }
            }
            Form::Joined(connective, parts) => {
                self.joined(*connective == Connective::All, parts, within)
            }
        };
        match called {
            Some(called) if !meaning.items.is_empty() => {
                if !self.terms.contains_key(called) {
                    self.terms.insert(called, self.kept(meaning.words()));
                }
                List::of(vec![Word::Prose(called)])
            }
            _ => meaning,
        }
    }

    fn joined(&mut self, is_all: bool, parts: &[Shared<'a>], within: Within) -> List<'a> {
        if let [only] = parts {
            return self.list(only, within);
        }
        let mut items = Vec::new();
        for part in parts {
            match self.list(part, within) {
                list if list.is_all == is_all => items.extend(list.items),
                list if list.items.is_empty() => return list,
                list => items.push(list.bracketed()),
            }
        }
        List { is_all, items }
    }
}
