//! The parser that pest makes of `grammar.pest`, and the rules by which it marks a mistake.

mod generated {
    #[derive(pest_derive::Parser)]
    #[grammar = "syntax/grammar.pest"]
    pub(in crate::syntax) struct Parser;
}

pub(super) use generated::{Parser, Rule};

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
