//! Tokens. Each kind is one ASCII character, so that a run of kinds is a string that can be parsed.
//! Punctuation stands for itself.

use crate::text::Span;

pub(crate) const NAME: u8 = b'a';
pub(crate) const INTEGER: u8 = b'0';
pub(crate) const BINARY: u8 = b'1';
pub(crate) const BOOLEAN: u8 = b't';
pub(crate) const STRING: u8 = b's';
pub(crate) const CODE: u8 = b'k';
/// `$name`
pub(crate) const LABEL: u8 = b'$';
/// `!name`
pub(crate) const OPERATOR: u8 = b'!';
pub(crate) const COND: u8 = b'Q';
pub(crate) const SWITCH: u8 = b'W';
/// Stands for characters that make no token. No rule of the grammar takes it.
pub(crate) const INVALID: u8 = b'*';
pub(crate) const ELLIPSIS: u8 = b'~';

pub(crate) const ASSERT: u8 = b'A';
pub(crate) const CLASS: u8 = b'C';
pub(crate) const DEF: u8 = b'D';
pub(crate) const DEFM: u8 = b'M';
pub(crate) const DEFSET: u8 = b'S';
pub(crate) const DEFTYPE: u8 = b'T';
pub(crate) const DEFVAR: u8 = b'V';
pub(crate) const DUMP: u8 = b'U';
pub(crate) const FOREACH: u8 = b'F';
pub(crate) const IF: u8 = b'I';
pub(crate) const LET: u8 = b'L';
pub(crate) const MULTICLASS: u8 = b'X';

pub(crate) const ELSE: u8 = b'E';
pub(crate) const FIELD: u8 = b'f';
pub(crate) const IN: u8 = b'N';
pub(crate) const THEN: u8 = b'H';

pub(crate) const BIT_TYPE: u8 = b'b';
pub(crate) const BITS_TYPE: u8 = b'B';
pub(crate) const CODE_TYPE: u8 = b'c';
pub(crate) const DAG_TYPE: u8 = b'g';
pub(crate) const INT_TYPE: u8 = b'i';
pub(crate) const LIST_TYPE: u8 = b'l';
pub(crate) const STRING_TYPE: u8 = b'r';

// These never reach the parser.
pub(crate) const INCLUDE: u8 = b'@';
pub(crate) const INCLUDED_NAME: u8 = b'"';
/// With the dead text after it, and the directive that ends that.
pub(crate) const DIRECTIVE: u8 = b'%';

/// The reserved words and their kinds.
pub(crate) const KEYWORDS: [(&str, u8); 26] = [
    ("false", BOOLEAN),
    ("true", BOOLEAN),
    ("assert", ASSERT),
    ("class", CLASS),
    ("def", DEF),
    ("defm", DEFM),
    ("defset", DEFSET),
    ("deftype", DEFTYPE),
    ("defvar", DEFVAR),
    ("dump", DUMP),
    ("foreach", FOREACH),
    ("if", IF),
    ("let", LET),
    ("multiclass", MULTICLASS),
    ("else", ELSE),
    ("field", FIELD),
    ("in", IN),
    ("then", THEN),
    ("bit", BIT_TYPE),
    ("bits", BITS_TYPE),
    ("code", CODE_TYPE),
    ("dag", DAG_TYPE),
    ("int", INT_TYPE),
    ("list", LIST_TYPE),
    ("string", STRING_TYPE),
    ("include", INCLUDE),
];

pub(crate) fn starts_statement(kind: u8) -> bool {
    matches!(
        kind,
        ASSERT
            | CLASS
            | DEF
            | DEFM
            | DEFSET
            | DEFTYPE
            | DEFVAR
            | DUMP
            | FOREACH
            | IF
            | LET
            | MULTICLASS
    )
}

#[derive(Clone, Copy)]
pub(crate) struct Token {
    pub(crate) kind: u8,
    pub(crate) span: Span,
    /// The value of a number or a boolean. For a name, label, operator or string, its symbol.
    pub(crate) payload: i64,
}
