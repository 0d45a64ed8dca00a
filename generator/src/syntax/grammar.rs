//! The parser that pest makes of `grammar.pest`, and the rules by which it marks a mistake.

mod generated {
    #[derive(pest_derive::Parser)]
    #[grammar = "syntax/grammar.pest"]
    pub(in crate::syntax) struct Parser;
}

pub(super) use generated::{Parser, Rule};

use crate::source::token::{self, Token};

// In the grammar's input: the first token of a skipped statement or item, that of a skipped header, and the others.
pub(super) const SKIPPED: u8 = b'%';
pub(super) const SKIPPED_HEADER: u8 = b'^';
pub(super) const SKIPPED_REST: u8 = b'_';
/// Stands for a whole `def` or `defm` whose tree is known.
pub(super) const KNOWN_DEF: u8 = b'&';

/// The string that the grammar reads, with a character for each token.
pub(super) fn input(tokens: &[Token]) -> Vec<u8> {
    let mut kinds: Vec<u8> = tokens.iter().map(|token| token.kind).collect();
    for index in 1..kinds.len() {
        let is_last = matches!(kinds[index], b',' | b';' | b'>' | b']' | b')');
        kinds[index - 1] = match kinds[index - 1] {
            token::NAME if is_last => b'x',
            token::INTEGER if is_last => b'y',
            token::STRING if is_last => b'z',
            kind => kind,
        };
    }
    kinds
}

/// What should have stood where `rule` matched, if `rule` marks an error.
pub(super) fn expectation(rule: Rule) -> Option<&'static str> {
    Some(match rule {
        Rule::missing_statement | Rule::stray_semicolon => "a statement",
        Rule::missing_block_end => "a statement or `}`",
        Rule::missing_body => "`;` or `{`",
        Rule::missing_body_end => "a field, `let` or `}`",
        Rule::missing_name => "a name",
        Rule::missing_class => "the name of a class",
        Rule::missing_label => "a `$name`",
        Rule::missing_type => "a type",
        Rule::missing_width => "a number of bits",
        Rule::missing_value => "a value",
        Rule::missing_in => "`in`",
        Rule::missing_then => "`then`",
        Rule::missing_colon => "`:`",
        Rule::missing_comma => "`,`",
        Rule::missing_equals => "`=`",
        Rule::missing_semicolon => "`;`",
        Rule::missing_open_angle => "`<`",
        Rule::missing_open_brace => "`{`",
        Rule::missing_open_paren => "`(`",
        Rule::missing_close_angle => "`>`",
        Rule::missing_angle_end => "`,` or `>`",
        Rule::missing_bits_end => "`,` or `}`",
        Rule::missing_list_end => "`,` or `]`",
        Rule::missing_paren_end => "`,` or `)`",
        _ => return None,
    })
}
