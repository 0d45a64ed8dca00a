//! The names that meet an expectation.

use std::borrow::Cow;

use lsp_types::CompletionItemKind as Kind;
use rustc_hash::FxHashSet;

use super::MOST_ITEMS;
use super::context::Holds;
use super::expectation::{Expectation, Wanted};
use super::reader::Reader;
use crate::lsp::features::Fit;
use crate::source::token::{self, KEYWORDS};
use crate::store::glossary::{Entry, Role};
use crate::store::{RecordId, Type};

const TYPES: [u8; 7] = [
    token::BIT_TYPE,
    token::BITS_TYPE,
    token::CODE_TYPE,
    token::DAG_TYPE,
    token::INT_TYPE,
    token::LIST_TYPE,
    token::STRING_TYPE,
];

/// What is shown beside a name. It is put in words only for those that are sent.
#[derive(Clone, Copy)]
pub(super) enum Detail<'a> {
    None,
    Type(Type),
    Template(&'a Entry),
}

pub(super) struct Offer<'a> {
    pub(super) fit: Fit,
    pub(super) name: Cow<'a, [u8]>,
    pub(super) kind: Kind,
    pub(super) detail: Detail<'a>,
}

/// Those that fit what has been typed, the nearest in scope first.
pub(super) struct Offers<'a> {
    pub(super) typed: &'a [u8],
    pub(super) all: Vec<Offer<'a>>,
}

impl<'a> Offers<'a> {
    pub(super) fn add(&mut self, name: impl Into<Cow<'a, [u8]>>, kind: Kind, detail: Detail<'a>) {
        let name = name.into();
        if let Some(fit) = Fit::of(&name, self.typed) {
            self.all.push(Offer {
                fit,
                name,
                kind,
                detail,
            });
        }
    }

    /// With nothing typed, all fit alike, so no later one would be sent. Some names come twice.
    fn is_full(&self) -> bool {
        self.typed.is_empty() && self.all.len() > 2 * MOST_ITEMS
    }

    pub(super) fn meet(&mut self, reader: &Reader<'a>) {
        let is_type = |role| matches!(role, Role::Class | Role::Deftype);
        match reader.expectation() {
            Expectation::Nothing => {}
            Expectation::Statement => {
                self.keywords(|kind| {
                    token::starts_statement(kind) || matches!(kind, token::INCLUDE | token::ELSE)
                });
            }
            Expectation::Member => {
                let starts = [
                    token::LET,
                    token::DEFVAR,
                    token::ASSERT,
                    token::DUMP,
                    token::FIELD,
                ];
                self.keywords(|kind| starts.contains(&kind) || TYPES.contains(&kind));
                self.entries(reader, |entry| is_type(entry.role));
            }
            Expectation::Type => {
                self.keywords(|kind| TYPES.contains(&kind));
                self.entries(reader, |entry| is_type(entry.role));
            }
            Expectation::Class => self.entries(reader, |entry| entry.role == Role::Class),
            Expectation::Multiclass => self.entries(reader, |entry| entry.role == Role::Multiclass),
            Expectation::Template => {
                self.entries(reader, |entry| {
                    matches!(entry.role, Role::Class | Role::Multiclass)
                });
            }
            Expectation::Field(owners) => self.fields(reader, owners),
            Expectation::Value(wanted) => self.values(reader, wanted),
        }
    }

    fn keywords(&mut self, is_wanted: impl Fn(u8) -> bool) {
        for (word, _) in KEYWORDS.iter().filter(|keyword| is_wanted(keyword.1)) {
            self.add(word.as_bytes(), Kind::KEYWORD, Detail::None);
        }
    }

    fn entries(&mut self, reader: &Reader<'a>, is_wanted: impl Fn(&Entry) -> bool) {
        let store = reader.store();
        for entry in store
            .glossary
            .entries
            .iter()
            .filter(|entry| is_wanted(entry))
        {
            let (kind, detail) = match entry.role {
                Role::Class => (Kind::CLASS, Detail::Template(entry)),
                Role::Multiclass => (Kind::MODULE, Detail::Template(entry)),
                Role::Deftype => (Kind::TYPE_PARAMETER, Detail::None),
                _ => (Kind::VARIABLE, Detail::Type(entry.ty)),
            };
            if let Some(symbol) = entry.symbol {
                self.add(store.symbols.bytes(symbol), kind, detail);
            }
        }
    }

    fn fields(&mut self, reader: &Reader<'a>, owners: Vec<RecordId>) {
        let (store, mut shapes, mut names) =
            (reader.store(), FxHashSet::default(), FxHashSet::default());
        let owners = owners
            .into_iter()
            .filter(|&id| shapes.insert(store.records[id].shape));
        for field in owners
            .flat_map(|id| store.fields(id))
            .filter(|field| names.insert(field.name))
        {
            self.add(
                store.symbols.bytes(field.name),
                Kind::FIELD,
                Detail::Type(field.ty),
            );
        }
    }

    fn values(&mut self, reader: &Reader<'a>, wanted: Option<Wanted>) {
        let (context, store, frame) = (reader.context, reader.store(), reader.context.innermost());
        // The file's own `defvar`s come with the other globals.
        for &name in context.variables.iter().rev() {
            let entry = reader.entry(name);
            if entry.is_none_or(|entry| entry.role != Role::Global) {
                let ty = entry.map_or(Type::UNSET, |entry| entry.ty);
                self.add(context.word(name), Kind::VARIABLE, Detail::Type(ty));
            }
        }
        self.fields(reader, reader.enclosing_records());
        if frame.holds == Holds::Arguments && frame.item == context.tokens.len() {
            for parameter in reader
                .call(frame)
                .into_iter()
                .flat_map(|call| call.1)
                .skip(frame.commas)
            {
                let named = format!("{} = ", reader.view.name(parameter));
                self.add(
                    named.into_bytes(),
                    Kind::PROPERTY,
                    Detail::Type(parameter.ty),
                );
            }
        }
        let is_record = |ty| store.types.classes(ty).is_some();
        let fits = |mut ty: Type| {
            wanted.is_none_or(|Wanted { innermost, lists }| {
                for _ in 0..lists {
                    ty = store.types.element(ty).unwrap_or(Type::UNSET);
                }
                store.converts(ty, innermost)
                    || !is_record(innermost) && ty != Type::UNSET && !is_record(ty)
            })
        };
        self.entries(reader, |entry| {
            entry.role == Role::Global && fits(entry.ty)
                || entry.role == Role::Defset && wanted.is_none_or(|wanted| wanted.lists == 1)
        });
        let mut fitting = vec![None; store.classes.list_count()];
        for &id in &store.defs {
            if self.is_full() {
                return;
            }
            let (def, ty) = (&store.records[id], store.record_type(id));
            if !def.is_anonymous && *fitting[def.parents.0 as usize].get_or_insert_with(|| fits(ty))
            {
                self.add(store.name_of(id), Kind::CONSTANT, Detail::Type(ty));
            }
        }
        self.entries(reader, |entry| {
            let class = entry.symbol.filter(|_| entry.role == Role::Class);
            let class = class.and_then(|name| store.class_names.get(&name));
            class.is_some_and(|&class| fits(store.classes[class].ty))
        });
        self.keywords(|kind| kind == token::BOOLEAN && fits(Type::BIT));
    }
}
