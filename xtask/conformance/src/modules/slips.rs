//! Makes one slip in a module, with words from all the modules. It shares no code with the reader.

use std::collections::BTreeSet;
use std::ops::Range;

use fastrand::Rng;
use tdgen_nvptx::targets::{Processor, Version};

const LITERALS: [&str; 9] = ["0", "1", "-1", "3", "64", "1000", "0f3F800000", "1.5", "_"];
const TYPES: [&str; 11] = [
    "pred", "b16", "b32", "b64", "u16", "u32", "u64", "s32", "f16", "f32", "f64",
];

/// What to put in the place of a part of a line.
type Edit = (Range<usize>, String);

pub(super) struct Slips<'m> {
    names: Vec<&'m str>,
    modifiers: Vec<&'m str>,
}

fn code(line: &str) -> &str {
    line.split("//").next().unwrap_or_default()
}

/// The runs of characters in `text[within]` that are none of `separators` and no blanks.
fn words(text: &str, within: Range<usize>, separators: &str) -> Vec<Range<usize>> {
    let parts = text[within].split(|c: char| c.is_whitespace() || separators.contains(c));
    let range = |part: &str| {
        let start = part.as_ptr().addr() - text.as_ptr().addr();
        start..start + part.len()
    };
    parts.filter(|part| !part.is_empty()).map(range).collect()
}

/// The opcode of the instruction that starts a line.
fn opcode(line: &str) -> Option<Range<usize>> {
    let mut words = words(line, 0..line.len(), ";").into_iter();
    let word = words.find(|word| !line[word.clone()].starts_with('@'))?;
    let text = &line[word.clone()];
    let is_opcode = |c: char| c.is_ascii_alphanumeric() || "._:".contains(c);
    let is_statement = line.contains(';') || text.starts_with("call");
    (is_statement
        && text.starts_with(char::is_lowercase)
        && text.chars().all(is_opcode)
        && !text.ends_with(':'))
    .then_some(word)
}

/// `module` with another first word after `directive`.
fn with_header(module: &str, directive: &str, value: &str) -> String {
    let mut lines: Vec<_> = module.split('\n').map(str::to_owned).collect();
    if let Some(line) = lines
        .iter_mut()
        .find(|line| line.trim_start().starts_with(directive))
    {
        let word = words(line, 0..line.len(), ",").swap_remove(1);
        line.replace_range(word, value);
    }
    lines.join("\n")
}

pub(super) fn with_processor(module: &str, processor: Processor) -> String {
    with_header(module, ".target", processor.name())
}

pub(super) fn with_version(module: &str, version: Version) -> String {
    let number = version.number();
    with_header(
        module,
        ".version",
        &format!("{}.{}", number / 10, number % 10),
    )
}

impl<'m> Slips<'m> {
    pub(super) fn new(modules: impl Iterator<Item = &'m str>) -> Self {
        let (mut names, mut modifiers) = (BTreeSet::new(), BTreeSet::new());
        for line in modules.flat_map(str::lines).map(code) {
            let mut words = opcode(line)
                .into_iter()
                .flat_map(|opcode| line[opcode].split('.'));
            names.extend(words.next());
            modifiers.extend(words);
        }
        Self {
            names: Vec::from_iter(names),
            modifiers: Vec::from_iter(modifiers),
        }
    }

    /// The changed module, and the change in words.
    pub(super) fn make(&self, module: &str, rng: &mut Rng) -> (String, String) {
        let lines: Vec<_> = module.split('\n').collect();
        loop {
            let (text, change) = match rng.u8(..20) {
                0 => {
                    let processor = Processor::ALL[rng.usize(..Processor::ALL.len())];
                    (
                        with_processor(module, processor),
                        format!(" for {processor}"),
                    )
                }
                1 => {
                    let version = Version::ALL[rng.usize(..Version::ALL.len())];
                    (with_version(module, version), format!(" for {version}"))
                }
                kind => {
                    // Most lines of some modules are comments or data.
                    let mut attempts = (0..lines.len()).map(|_| {
                        let index = rng.usize(..lines.len());
                        Some((index, self.edit(kind, &lines, index, rng)?))
                    });
                    let Some((index, (range, new))) = attempts.find_map(|attempt| attempt) else {
                        continue;
                    };
                    let (mut lines, mut line) = (lines.clone(), lines[index].to_owned());
                    line.replace_range(range, &new);
                    let change = format!(
                        "{}: `{}` for `{}`",
                        index + 1,
                        line.trim(),
                        lines[index].trim()
                    );
                    lines[index] = &line;
                    (lines.join("\n"), change)
                }
            };
            if text != module {
                return (text, change);
            }
        }
    }

    fn edit(&self, kind: u8, lines: &[&str], index: usize, rng: &mut Rng) -> Option<Edit> {
        let line = code(lines[index]);
        match kind {
            2..10 => self.in_opcode(line, opcode(line)?, rng),
            10..16 => {
                let near = index
                    .saturating_add_signed(rng.isize(-8..=8))
                    .min(lines.len() - 1);
                in_operands(line, opcode(line)?.end, code(lines[near]), rng)
            }
            16 => {
                let marks: Vec<_> = line.match_indices([';', ',', '[', ']']).collect();
                let &(at, _) = rng.choice(&marks).filter(|_| opcode(line).is_some())?;
                Some((at..at + 1, String::new()))
            }
            _ => in_declaration(line, rng),
        }
    }

    fn in_opcode(&self, line: &str, opcode: Range<usize>, rng: &mut Rng) -> Option<Edit> {
        let mut words: Vec<_> = line[opcode.clone()].split('.').collect();
        let (count, other) = (words.len(), *rng.choice(&self.modifiers)?);
        let some_modifier = rng.choice(1..count);
        match rng.u8(..7) {
            0 => words[0] = rng.choice(&self.names)?,
            1 => _ = words.remove(some_modifier?),
            2 => words.swap(some_modifier?, rng.usize(1..count)),
            3 => words[some_modifier?] = other,
            4 => words[rng.choice(count.max(2) - 1..count)?] = rng.choice(&TYPES)?,
            _ => words.insert(rng.usize(1..=count), other),
        }
        Some((opcode, words.join(".")))
    }
}

/// The names and literals from `start` on.
fn operands(line: &str, start: usize) -> Vec<Range<usize>> {
    words(line, start..line.len(), ",;[]{}()+|!")
}

fn in_operands(line: &str, start: usize, neighbour: &str, rng: &mut Rng) -> Option<Edit> {
    let all = operands(line, start);
    let operand = rng.choice(&all)?.clone();
    let written = &line[operand.clone()];
    let new = match rng.u8(..8) {
        0 => format!("{written}, {written}"),
        1 => {
            let comma = line[..operand.start].trim_end().strip_suffix(',')?.len();
            return Some((comma..operand.end, String::new()));
        }
        2 => format!("{written}9"),
        3 | 4 => (*rng.choice(&LITERALS)?).to_owned(),
        _ => neighbour[rng.choice(operands(neighbour, opcode(neighbour)?.end))?].to_owned(),
    };
    Some((operand, new))
}

/// In the declaration of a variable, a parameter or a label.
fn in_declaration(line: &str, rng: &mut Rng) -> Option<Edit> {
    let all = words(line, 0..line.len(), ".,;<>[]()=");
    let is = |word: &Range<usize>, among: &[&str]| among.contains(&&line[word.clone()]);
    let is_label = line.trim_end().ends_with(':');
    let has_space = all.iter().any(|word| {
        is(
            word,
            &["reg", "param", "shared", "global", "const", "local"],
        )
    });
    if !(is_label || has_space && line.trim_start().starts_with('.')) {
        return None;
    }
    let is_whole = is_label || line.trim_end().ends_with(';');
    match rng.u8(..4) {
        0 if is_whole => Some((0..line.len(), String::new())),
        1 if is_whole => Some((0..0, line.trim_end().to_owned())),
        2 => {
            let number = all
                .iter()
                .rfind(|&word| line[word.clone()].parse::<u32>().is_ok())?;
            let half = line[number.clone()].parse::<u32>().ok()? / 2;
            Some((number.clone(), half.to_string()))
        }
        _ => {
            let written = all
                .iter()
                .find(|word| is(word, &TYPES) || is(word, &["b8", "u8"]))?;
            Some((written.clone(), (*rng.choice(&TYPES)?).to_owned()))
        }
    }
}
