//! The slips that people make in TableGen. It has a scanner of its own, so that it shares no fault with tdgen.

use std::ops::Range;

use fastrand::Rng;

pub(super) struct Slip {
    pub(super) what: &'static str,
    pub(super) line: usize,
    /// Slips with the same number are in one statement, or close to it.
    pub(super) statement: usize,
    bytes: Range<usize>,
    replacement: String,
}

const STATEMENTS: [&str; 6] = ["class", "def", "defm", "defset", "foreach", "multiclass"];
const TYPES: [&str; 6] = ["bit", "bits", "dag", "int", "list", "string"];

/// What the middle one of three tokens becomes, if the slip can be made there.
type Change = fn([&str; 3]) -> Option<String>;

fn is_name(token: &str) -> bool {
    token.starts_with(|first: char| first.is_ascii_alphabetic() || first == '_')
}

fn is_any(token: &str, marks: &str) -> bool {
    token.len() == 1 && marks.contains(token)
}

fn misspelt(word: &str) -> String {
    format!("{word}q")
}

/// Only uses are misspelt. The mistake of a misspelt declaration shows at its uses, so it has no one line.
#[rustfmt::skip]
const CHANGES: [(&str, Change); 16] = [
    ("a misspelt parent", |[before, word, _]| (before == ":" && is_name(word)).then(|| misspelt(word))),
    ("a misspelt value", |[before, word, after]| {
        (is_any(before, "<,[=") && is_name(word) && is_any(after, ",>]);.")).then(|| misspelt(word))
    }),
    ("a misspelt class of an instance", |[before, word, after]| {
        (is_any(before, "<,[=(") && is_name(word) && after == "<").then(|| misspelt(word))
    }),
    ("a misspelt field", |[before, word, _]| (matches!(before, "let" | ".") && is_name(word)).then(|| misspelt(word))),
    ("a misspelt type", |[_, word, _]| TYPES.contains(&word).then(|| misspelt(word))),
    ("a misspelt operator", |[_, word, _]| word.starts_with('!').then(|| misspelt(word))),
    ("a misspelt keyword", |[_, word, _]| (STATEMENTS.contains(&word) || word == "let").then(|| misspelt(word))),
    ("a value of the wrong type", |[before, word, after]| {
        let other = if word.starts_with('"') { "7" } else { "\"seven\"" };
        let is_literal = word.starts_with(|first: char| first == '"' || first.is_ascii_digit());
        (is_any(before, "<,") && is_literal && is_any(after, ",>")).then(|| other.to_owned())
    }),
    ("an argument too many", |[_, mark, after]| (mark == ">" && is_any(after, ";{")).then(|| ", 1>".to_owned())),
    ("a missing `;`", |[_, mark, _]| (mark == ";").then(String::new)),
    ("a missing `,` or `=`", |[_, mark, _]| is_any(mark, ",=").then(|| " ".to_owned())),
    ("a missing opening bracket", |[_, mark, _]| is_any(mark, "<([").then(|| " ".to_owned())),
    ("a missing closing bracket", |[_, mark, _]| is_any(mark, ">)]").then(|| " ".to_owned())),
    ("a doubled mark", |[_, mark, _]| is_any(mark, ",:=>)]").then(|| mark.repeat(2))),
    ("a stray character", |[_, word, _]| is_name(word).then(|| format!("{word} @"))),
    ("a missing quote", |[_, word, _]| word.strip_suffix('"').map(str::to_owned)),
];

/// The bytes of each token, without comments, directives and `include`s.
fn tokens(text: &str) -> Vec<Range<usize>> {
    let (mut tokens, mut start) = (Vec::new(), 0);
    while let Some(first) = text[start..].chars().next() {
        let rest = &text[start..];
        let through = |end: &str| {
            rest[1..]
                .find(end)
                .map_or(rest.len(), |at| 1 + at + end.len())
        };
        let is_line = ["//", "#if", "#e", "#define", "include \""]
            .iter()
            .any(|lead| rest.starts_with(lead));
        let (length, is_token) = match first {
            _ if is_line => (through("\n"), false),
            _ if rest.starts_with("/*") => (through("*/"), false),
            _ if rest.starts_with("[{") => (through("}]"), true),
            '"' => {
                let mut is_escaped = true;
                let ends = |next| {
                    let was_escaped = is_escaped;
                    is_escaped = !was_escaped && next == '\\';
                    !was_escaped && next == '"'
                };
                (rest.find(ends).map_or(rest.len(), |at| at + 1), true)
            }
            _ if first.is_ascii_alphanumeric() || "_!$".contains(first) => {
                let end = rest[1..].find(|next: char| !next.is_ascii_alphanumeric() && next != '_');
                (end.map_or(rest.len(), |at| at + 1), true)
            }
            _ => (first.len_utf8(), !first.is_whitespace()),
        };
        tokens.extend(is_token.then_some(start..start + length));
        start += length;
    }
    tokens
}

/// A slip of a random kind in a random place, unless the text has no place for that kind.
pub(super) fn draw(text: &str, rng: &mut Rng) -> Option<Slip> {
    let (tokens, (what, change)) = (tokens(text), rng.choice(CHANGES)?);
    let word = |index: usize| &text[tokens[index].clone()];
    let places = (1..tokens.len().saturating_sub(1))
        .filter_map(|index| Some((index, change([index - 1, index, index + 1].map(word))?)));
    let (index, replacement) = rng.choice(Vec::from_iter(places))?;
    let bytes = tokens[index].clone();
    Some(Slip {
        what,
        line: 1 + text[..bytes.start].matches('\n').count(),
        statement: (0..=index)
            .filter(|&index| STATEMENTS.contains(&word(index)))
            .count(),
        bytes,
        replacement,
    })
}

pub(super) fn apply(mut text: String, mut slips: Vec<&Slip>) -> String {
    slips.sort_by_key(|slip| std::cmp::Reverse(slip.bytes.start));
    for slip in slips {
        text.replace_range(slip.bytes.clone(), &slip.replacement);
    }
    text
}
