//! Finds the word or the operand that an error of the spec is about, and what would be legal.

use std::borrow::Cow;
use std::cmp::Reverse;

use tdgen_nvptx::modifiers::{Instruction, Modifier, ParseError, VerifyError};
use tdgen_nvptx::operands::Operand;
use tdgen_nvptx::targets::Target;

use super::spelling::{closeness, nearest};
use crate::fault::Fault;
use crate::source::{LONGEST_QUOTE, Source, Span};
use crate::syntax::InstructionText;

const MOST_COMPLETIONS: usize = 6;

pub(super) struct Explainer<'a> {
    pub(super) source: Source<'a>,
    pub(super) text: &'a InstructionText,
    pub(super) target: Target,
    pub(super) gives_help: bool,
}

impl<'a> Explainer<'a> {
    /// The opcode without any blanks in it.
    pub(super) fn opcode(&self) -> Cow<'a, str> {
        match &self.text.spaced_opcode[..] {
            [] => self.source.word(self.text.opcode).into(),
            pieces => pieces
                .iter()
                .map(|&piece| self.source.word(piece))
                .collect(),
        }
    }

    /// The words of the opcode after the first, each with a span that includes its dot.
    fn words(&self) -> impl Iterator<Item = (&'a str, Span)> {
        let (source, text) = (self.source, self.text);
        let pieces = match &text.spaced_opcode[..] {
            [] => std::slice::from_ref(&text.opcode),
            pieces => pieces,
        };
        pieces.iter().flat_map(move |&piece| {
            let mut words = source.word(piece).split('.');
            let mut end = piece.start as usize + words.next().map_or(0, str::len);
            words.map(move |word| {
                let start = end;
                end += 1 + word.len();
                (word, Span::new(start, end))
            })
        })
    }

    /// From the first of `modifiers` to the last, or else the whole opcode.
    pub(super) fn span_of<'m>(&self, modifiers: impl IntoIterator<Item = Modifier<'m>>) -> Span {
        let names: Vec<_> = modifiers.into_iter().map(Modifier::name).collect();
        let mut spans: Vec<_> = (self.words().filter(|(word, _)| names.contains(word)))
            .map(|(_, span)| span)
            .collect();
        // A word that comes twice is at fault the second time.
        spans.drain(..spans.len().saturating_sub(names.len()));
        spans
            .into_iter()
            .reduce(Span::to)
            .unwrap_or(self.text.opcode)
    }

    fn help(&self, find: impl FnOnce() -> Option<String>) -> Option<String> {
        self.gives_help.then(find).flatten()
    }

    pub(super) fn parse_error(&self, error: &ParseError, operands: &[Operand<'_>]) -> Fault {
        let mut fault = Fault::error(self.text.opcode, error.to_string());
        match error {
            ParseError::UnknownInstruction { .. } => {
                fault.is_unknown_word = true;
                fault.help = self.help(|| nearest_instruction(&self.opcode()));
            }
            ParseError::UnknownModifier { found, .. } => {
                fault.is_unknown_word = true;
                // The error has only the start of a long word.
                let exact = self
                    .words()
                    .filter(|(word, _)| *word == found.as_str())
                    .last();
                let long = || {
                    self.words()
                        .find(|(word, _)| word.starts_with(found.as_str()))
                };
                if let Some((word, span)) = exact.or_else(long) {
                    fault.span = span;
                    fault.help = self.help(|| {
                        let names = Instruction::modifiers_of(&self.opcode()).map(Modifier::name);
                        Some(format!("did you mean `.{}`?", nearest(word, names)?))
                    });
                }
            }
            ParseError::SameGroup { second: word, .. }
            | ParseError::Surplus { modifier: word, .. }
            | ParseError::MixedForms { stray: word, .. } => fault.span = self.span_of([*word]),
            _ => {}
        }
        fault.help = self.help(|| self.completions(operands)).or(fault.help);
        fault
    }

    fn is_legal(&self, opcode: &str, operands: &[Operand<'_>]) -> bool {
        let fits = |legal: Instruction| {
            legal
                .verify_operands_for(operands.iter().copied(), self.target)
                .is_ok()
        };
        opcode.parse().is_ok_and(fits)
    }

    /// Says which word, of a longer name or as a modifier, would make the statement legal.
    fn completions(&self, operands: &[Operand<'_>]) -> Option<String> {
        let opcode = self.opcode();
        if opcode.len() > LONGEST_QUOTE {
            return None;
        }
        let (name, modifiers) = opcode.split_at(opcode.find('.').unwrap_or(opcode.len()));
        let longer_names = Instruction::names().filter(|longer| {
            longer
                .strip_prefix(name)
                .is_some_and(|rest| rest.starts_with('.'))
        });
        let longer_names = longer_names.map(|longer| format!("{longer}{modifiers}"));
        let additions =
            Instruction::modifiers_of(&opcode).map(|modifier| format!("{opcode}{modifier}"));
        let legal = longer_names
            .chain(additions)
            .filter(|opcode| self.is_legal(opcode, operands));
        let mut spellings = Vec::new();

        for instruction in legal.filter_map(|opcode| opcode.parse::<Instruction>().ok()) {
            let spelling = format!("`{instruction}`");
            if !spellings.contains(&spelling) && spellings.len() < MOST_COMPLETIONS {
                spellings.push(spelling);
            }
        }
        let last = spellings.pop()?;
        let or = if spellings.is_empty() { "" } else { " or " };
        Some(format!("{}{or}{last} would be legal", spellings.join(", ")))
    }

    pub(super) fn modifier_error(
        &self,
        instruction: Instruction,
        operands: &[Operand<'_>],
        error: &VerifyError,
    ) -> Fault {
        let span = match error {
            VerifyError::NotTaken { modifier, .. } => self.span_of([*modifier]),
            VerifyError::Excluded { first, second, .. } => {
                // The side with fewer words is the likelier slip, and otherwise the later one.
                let sides =
                    [first, second].map(|side| (side.iter().count(), self.span_of(side.iter())));
                let likelier = sides
                    .into_iter()
                    .min_by_key(|&(words, span)| (words, Reverse(span.start)));
                likelier.map_or(self.text.opcode, |(_, span)| span)
            }
            VerifyError::Lacking { modifiers, .. } | VerifyError::NotInTable { modifiers, .. } => {
                self.span_of(modifiers.iter())
            }
            VerifyError::Unavailable { needs, .. } => {
                self.span_of(needs.clone().take(1).flat_map(|need| need.modifiers.iter()))
            }
            _ => self.text.opcode,
        };
        let help = self.help(|| match instruction.legalize_for(self.target) {
            Ok((legal, hints)) if !hints.is_empty() => Some(format!(
                "`{legal}` is legal and means the same; `--legalize` writes it"
            )),
            // A gate is better met by another target than by a change of meaning.
            _ if matches!(error, VerifyError::Unavailable { .. }) => None,
            _ => self
                .removal(span, operands)
                .or_else(|| Some(instruction.suggestion(self.target)?.to_string())),
        });
        let fault = Fault::error(span, error.to_string()).with_help(help);
        fault.anchored(self.text.anchor, self.source)
    }

    /// Says which word within `span` the statement is legal without.
    fn removal(&self, span: Span, operands: &[Operand<'_>]) -> Option<String> {
        let name = self.opcode().split('.').next()?.to_owned();
        let (word, _) = self.words().find(|&(_, removed)| {
            if !span.range().contains(&removed.range().start) {
                return false;
            }
            let kept = self.words().filter(|&(_, each)| each != removed);
            let opcode = kept.fold(name.clone(), |opcode, (word, _)| opcode + "." + word);
            self.is_legal(&opcode, operands)
        })?;
        Some(format!("it is legal without .{word}"))
    }

    /// The fault, if `error` is about the operands. The spec did not see those at the positions in `removed`.
    pub(super) fn operand_error(&self, error: &VerifyError, removed: &[usize]) -> Option<Fault> {
        let operands = &self.text.operands;
        let span = match *error {
            VerifyError::OperandMismatch { position, .. }
            | VerifyError::OperandUnavailable { position, .. } => {
                let mut seen = (0..operands.len()).filter(|index| !removed.contains(index));
                operands[seen.nth(position)?].span
            }
            VerifyError::OperandCount { .. } => {
                let all = operands.iter().map(|term| term.span).reduce(Span::to);
                all.unwrap_or(self.text.opcode)
            }
            _ => return None,
        };
        Some(Fault::error(span, error.to_string()))
    }
}

fn nearest_instruction(opcode: &str) -> Option<String> {
    let candidates = Instruction::names().filter_map(|name| {
        let end = opcode.match_indices('.').nth(name.matches('.').count());
        closeness(&opcode[..end.map_or(opcode.len(), |(end, _)| end)], name)
    });
    let (_, name) = candidates.min_by_key(|&(edits, name)| (edits, Reverse(name.len())))?;
    Some(format!("did you mean `{name}`?"))
}
