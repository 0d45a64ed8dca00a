//! Skims a module for its calls to intrinsics, their declarations, and all that bears on them.
//!
//! It goes by tokens and not by lines, and passes over whatever else the module holds.

use rustc_hash::FxHashMap;

use super::keywords::{CASTS, INSTRUCTIONS, MODULE_ITEMS};
use super::parser::{Parsed, Parser};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    Call,
    Declaration,
    Definition,
    /// A name with operands, and no keyword before it.
    Stray,
}

/// A statement that is about a function named `llvm.*`.
pub(super) struct Site {
    pub(super) kind: Kind,
    pub(super) start: usize,
    /// The index of the attributes of the function that it is in.
    pub(super) function: Option<usize>,
}

/// Those of a function or of a group.
#[derive(Default)]
pub(super) struct Attributes<'a> {
    pub(super) cpu: Option<&'a str>,
    pub(super) features: Option<&'a str>,
    pub(super) groups: Vec<&'a str>,
}

#[derive(Default)]
pub(super) struct Outline<'a> {
    pub(super) sites: Vec<Site>,
    pub(super) attributes: Vec<Attributes<'a>>,
    /// The index of the attributes of each group, by its number.
    pub(super) groups: FxHashMap<&'a str, usize>,
    /// What is no LLVM IR, each with its offset.
    pub(super) faults: Vec<(usize, String)>,

    /// The start of the `%name =` or `tail` that came last.
    lead: Option<usize>,
    /// The statement whose function has not been named yet.
    pending: Option<(Kind, usize)>,
    /// The local that this line defines by what may be a cast, until its first operand comes.
    cast: Option<&'a str>,
    /// The tokens belong to the last of `attributes`.
    is_in_attributes: bool,
    parentheses: usize,
    open_braces: Vec<usize>,
}

impl<'a> Outline<'a> {
    pub(super) fn skim(parser: &mut Parser<'a>) -> Self {
        let mut outline = Self::default();
        if let Err(message) = outline.tokens(parser) {
            outline.faults.push((parser.offset(), message));
        }
        outline
    }

    /// Fails where nothing more can be read.
    fn tokens(&mut self, parser: &mut Parser<'a>) -> Parsed<()> {
        let word = parser.peek_word();
        if parser.is_at("//") || word == ".version" {
            return Err("this is no LLVM IR; if it is PTX, check it with `tdgen-ptx`".to_owned());
        }
        let is_module = parser.peek().is_none_or(|first| "%@!$^".contains(first))
            || MODULE_ITEMS.contains(word)
            || INSTRUCTIONS.contains(word);
        if !is_module {
            return parser.expected("a module of LLVM IR");
        }
        while let Some(next) = parser.peek() {
            parser.refuse_open_comment()?;
            if let Err(message) = self.token(next, parser) {
                self.faults.push((parser.offset(), message));
                parser.skip_line();
            }
        }
        match self.open_braces.first() {
            Some(&start) => {
                parser.fail_at(start, "the file ends before this `{` is closed".to_owned())
            }
            None => Ok(()),
        }
    }

    fn token(&mut self, next: char, parser: &mut Parser<'a>) -> Parsed<()> {
        let (start, lead) = (parser.offset(), self.lead.take());
        self.cast.take_if(|_| parser.starts_line());
        match next {
            '"' => return self.string(parser),
            '%' | '@' | '#' | '!' | '^' | '(' | ')' | '{' | '}' | '[' | ']' | '<' | '>' | ','
            | '=' | '*' | ':' | '|' | '\\' => parser.advance(1),
            _ if parser.peek_word().is_empty() => {
                return Err(format!(
                    "{next:?} cannot stand outside a string or a comment"
                ));
            }
            _ => return self.word(lead.unwrap_or(start), parser),
        };
        match next {
            '%' => {
                let name = parser.name()?;
                let is_assigned = parser.eat("=");
                if is_assigned && parser.eat_word("type") {
                    parser.definition(name);
                } else if is_assigned {
                    self.lead = Some(start);
                    self.cast = CASTS.contains(parser.peek_word()).then_some(name);
                } else if let Some(cast) = self.cast.take()
                    && parser.fixed_addresses.contains(&(parser.function, name))
                {
                    parser.fixed_addresses.insert((parser.function, cast));
                }
            }
            '@' => self.global(start, parser)?,
            '#' => {
                let number = parser.word();
                self.current()
                    .into_iter()
                    .for_each(|current| current.groups.push(number));
            }
            // The name of metadata is no keyword.
            '!' if parser.since(start).end == parser.offset() => _ = parser.word(),
            '(' => self.parentheses += 1,
            ')' => self.parentheses = self.parentheses.saturating_sub(1),
            '{' | '}' => {
                self.is_in_attributes &= self.parentheses > 0;
                if next == '{' {
                    self.open_braces.push(start);
                } else {
                    self.open_braces.pop();
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn word(&mut self, start: usize, parser: &mut Parser<'a>) -> Parsed<()> {
        let word = parser.word();
        match word {
            _ if parser.is_at(":") => {}
            "tail" | "musttail" | "notail" => self.lead = Some(start),
            "call" | "invoke" | "callbr" => self.pending = Some((Kind::Call, start)),
            "declare" => self.pending = Some((Kind::Declaration, start)),
            "define" => self.pending = Some((Kind::Definition, start)),
            "attributes" if parser.eat("#") => {
                self.groups.insert(parser.word(), self.attributes.len());
                self.begin_attributes();
                _ = parser.eat("=") && parser.eat("{");
            }
            "datalayout" if parser.eat("=") => {
                let layout = parser.quoted()?;
                parser.definitions.set_layout(layout);
            }
            _ => {}
        }
        Ok(())
    }

    fn global(&mut self, at: usize, parser: &mut Parser<'a>) -> Parsed<()> {
        let name = parser.name()?;
        let (kind, start) = self.pending.take().unwrap_or((Kind::Stray, at));
        if kind == Kind::Definition {
            parser.function = Some(self.attributes.len());
            self.begin_attributes();
        }
        if name.starts_with("llvm.") && parser.is_at("(") {
            let function = parser.function;
            self.sites.push(Site {
                kind,
                start,
                function,
            });
        } else if let Some(cast) = self.cast.take().filter(|_| !parser.is_at("(")) {
            parser.fixed_addresses.insert((parser.function, cast));
        }
        Ok(())
    }

    fn string(&mut self, parser: &mut Parser<'a>) -> Parsed<()> {
        let key = (parser.quoted()).map_err(|_| "this string is never closed")?;
        match (key, self.current()) {
            ("target-cpu", Some(current)) if parser.eat("=") => current.cpu = Some(parser.text()?),
            ("target-features", Some(current)) if parser.eat("=") => {
                current.features = Some(parser.text()?);
            }
            _ => {}
        }
        Ok(())
    }

    fn begin_attributes(&mut self) {
        self.attributes.push(Attributes::default());
        (self.is_in_attributes, self.parentheses) = (true, 0);
    }

    fn current(&mut self) -> Option<&mut Attributes<'a>> {
        self.attributes.last_mut().filter(|_| self.is_in_attributes)
    }
}
