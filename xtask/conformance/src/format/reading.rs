//! Finds comments and blocks in valid TableGen without tdgen's front end, so that it can judge the formatter.

const STATEMENTS: &str =
    "assert class def defm defset deftype defvar dump foreach if let multiclass";
const TYPES: &str = "bit bits code dag field int list string";
const BEFORE_BODIES: &str = "in then else";

/// A word, a literal or one mark.
struct Token<'t> {
    text: &'t [u8],
    line: usize,
    /// Its column, if it starts its line.
    indent: Option<usize>,
}

impl Token<'_> {
    fn is_one_of(&self, words: &str) -> bool {
        words.split(' ').any(|word| word.as_bytes() == self.text)
    }

    fn is_name(&self) -> bool {
        is_word_byte(&self.text[0]) && !self.is_one_of(BEFORE_BODIES)
    }
}

#[derive(Default)]
pub(super) struct Reading<'t> {
    pub(super) comments: Vec<&'t [u8]>,
    tokens: Vec<Token<'t>>,
    /// The text, in parts that leave out the indentation outside comments and literals.
    parts: Vec<&'t [u8]>,
}

fn is_word_byte(byte: &u8) -> bool {
    byte.is_ascii_alphanumeric() || *byte == b'_'
}

/// The length of the comment, literal, word or mark with which `text` starts.
fn length_of_first(text: &[u8]) -> usize {
    let run = |belongs: fn(&u8) -> bool| text.iter().take_while(|byte| belongs(byte)).count();
    let (mut length, mut depth) = (1, 1);
    match text {
        [b'/', b'/', ..] => return run(|&byte| byte != b'\n'),
        [b'[', b'{', ..] => {
            return (text.windows(2).position(|end| end == b"}]")).map_or(text.len(), |at| at + 2);
        }
        [b' ' | b'\t', ..] => return run(|byte| b" \t".contains(byte)),
        [b'"' | b'/', ..] => length += usize::from(text[0] == b'/'),
        [b'!' | b'$', name @ ..] => return 1 + length_of_first(name),
        _ => return run(is_word_byte).max(1),
    }
    while depth > 0 && length < text.len() {
        let (step, change) = match (text[0], &text[length..]) {
            (b'"', [b'\\', _, ..]) => (2, 0),
            (b'"', [b'"', ..]) => (1, -1),
            (b'/', [b'/', b'*', ..]) => (2, 1),
            (b'/', [b'*', b'/', ..]) => (2, -1),
            _ => (1, 0),
        };
        (length, depth) = (length + step, depth + change);
    }
    length
}

impl<'t> Reading<'t> {
    pub(super) fn of(mut rest: &'t [u8]) -> Self {
        let (mut reading, mut line, mut indent) = (Self::default(), 1, Some(0));
        let mut is_directive = false;
        while !rest.is_empty() {
            let text;
            (text, rest) = rest.split_at(length_of_first(rest));
            let directives = ["define ", "ifdef ", "ifndef ", "else", "endif"];
            is_directive |= text == b"#"
                && indent.is_some()
                && directives
                    .iter()
                    .any(|word| rest.starts_with(word.as_bytes()));
            match text {
                [b' ' | b'\t', ..] if indent.is_some() => {
                    indent = Some(text.len());
                    continue;
                }
                [b'/', ..] => reading.comments.push(text),
                [first, ..] if first.is_ascii_whitespace() || is_directive => {}
                _ => reading.tokens.push(Token { text, line, indent }),
            }
            reading.parts.push(text);
            line += text.iter().filter(|&&byte| byte == b'\n').count();
            indent = (text == b"\n").then_some(0);
            is_directive &= indent.is_none();
        }
        reading
    }

    pub(super) fn words(&self) -> impl Iterator<Item = &'t [u8]> {
        self.tokens.iter().map(|token| token.text)
    }

    pub(super) fn without_indentation(&self) -> Vec<u8> {
        self.parts.concat()
    }

    fn starts_statement(&self, index: usize) -> bool {
        let Some(token) = self.tokens.get(index) else {
            return false;
        };
        let is_declaration = || {
            token.is_one_of(TYPES)
                || token.is_name() && self.tokens.get(index + 1).is_some_and(Token::is_name)
        };
        token.is_one_of(STATEMENTS)
            || token.text == b"include"
            || index > 0 && self.tokens[index - 1].is_one_of("; { }") && is_declaration()
    }

    /// The number of each line that starts with a statement or with the `}` of a body, and whether it is
    /// indented rightly: a statement two further than the line of the one that holds it, and a `}` as far.
    pub(super) fn structural_lines(&self) -> Vec<(usize, bool)> {
        // For each open brace of a body, the indentation of the statement that has it.
        let mut braces: Vec<Option<usize>> = Vec::new();
        let (mut lines, mut statement, mut conditions) = (Vec::new(), 0, Vec::new());
        for (index, token) in self.tokens.iter().enumerate() {
            let expected = match token.text {
                b"{" => {
                    braces.push(self.starts_statement(index + 1).then_some(statement));
                    continue;
                }
                b"}" => match braces.pop().flatten() {
                    Some(owner) => owner,
                    None => continue,
                },
                b"then" => {
                    conditions.push((braces.len(), statement));
                    continue;
                }
                // It belongs to the latest `if` in the same braces that has none.
                b"else" => {
                    let owner = std::iter::from_fn(|| conditions.pop())
                        .find(|owner| owner.0 == braces.len());
                    owner.map_or(0, |owner| owner.1)
                }
                _ if !self.starts_statement(index) => continue,
                _ if token.indent.is_none() => continue,
                _ if index > 0 && self.tokens[index - 1].is_one_of(BEFORE_BODIES) => statement + 2,
                _ => braces
                    .last()
                    .copied()
                    .flatten()
                    .map_or(0, |owner| owner + 2),
            };
            statement = expected;
            lines.extend(token.indent.map(|indent| (token.line, indent == expected)));
        }
        lines
    }
}
