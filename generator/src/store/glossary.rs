//! Where each name is declared and used, kept only for an editor.
#![cfg_attr(not(feature = "lsp"), allow(dead_code))]

use super::{Type, Value};
use crate::symbols::Symbol;
use crate::text::Span;

/// What declares a name.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Role {
    Class,
    Multiclass,
    Def,
    Defm,
    Defset,
    Deftype,
    /// A `defvar` outside all scopes.
    Global,
    /// Any other `defvar`.
    Local,
    /// A `foreach` and its variable.
    Loop,
    /// The variable of an operator.
    Bound,
    Field,
    Parameter,
}

/// One declaration, as it is written.
#[derive(Clone, Copy)]
pub(crate) struct Entry {
    pub(crate) role: Role,
    /// There is none for a def whose name is pasted or left out, and for a `defm`.
    pub(crate) symbol: Option<Symbol>,
    /// The name, or else the keyword.
    pub(crate) name: Span,
    pub(crate) extent: Span,
    /// [`Type::UNSET`] if it has none, or that is not known.
    pub(crate) ty: Type,
    /// Only a `defvar` has one.
    pub(crate) value: Value,
}

/// What a name stands for.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Target {
    /// A class may be declared twice, and many defs at one place.
    Class(Symbol),
    Def(Symbol),
    /// The entry whose name starts here.
    Declared(u32),
}

/// A name in the text, be it a use or a declaration. One name has several if it ties fields together:
/// that of a `let` around unlike records, or of a field that is declared again or meets its namesake in an heir.
#[derive(Clone, Copy)]
pub(crate) struct Mention {
    pub(crate) span: Span,
    pub(crate) target: Target,
}

/// Both lists are in the order of their names' positions, once evaluation has ended.
#[derive(Default)]
pub(crate) struct Glossary {
    pub(crate) entries: Vec<Entry>,
    pub(crate) mentions: Vec<Mention>,
}

impl Glossary {
    pub(crate) fn sort(&mut self) {
        self.entries.sort_by_key(|entry| entry.name.start);
        self.mentions.sort_by_key(|mention| mention.span.start);
    }

    /// The entries whose names start in `span`.
    pub(crate) fn entries_in(&self, span: Span) -> &[Entry] {
        let before = |position| (self.entries).partition_point(|entry| entry.name.start < position);
        &self.entries[before(span.start)..before(span.end.max(span.start))]
    }

    pub(crate) fn entry_at(&self, start: u32) -> Option<&Entry> {
        let end = start + 1;
        self.entries_in(Span { start, end }).first()
    }

    /// Those of the name that holds `position`, or ends there.
    pub(crate) fn mentions_at(&self, position: u32) -> &[Mention] {
        let end = (self.mentions).partition_point(|mention| mention.span.start <= position);
        let before = &self.mentions[..end];
        &before[before.partition_point(|mention| mention.span.end < position)..]
    }
}
