//! Finds the classes, fields and variables that the tokens before the cursor name.

use super::context::{Context, Frame, Holds};
use crate::lsp::view::{Cursor, View};
use crate::source::token;
use crate::store::glossary::{Entry, Role};
use crate::store::{ClassId, Declaration, RecordId, Store, Type};

/// Gives meaning to the names of a [`Context`].
pub(super) struct Reader<'a> {
    pub(super) view: &'a View<'a>,
    pub(super) context: &'a Context<'a>,
    pub(super) at: Cursor<'a>,
}

impl<'a> Reader<'a> {
    pub(super) fn store(&self) -> &'a Store {
        self.view.analysis.store()
    }

    /// The class or multiclass whose arguments `frame` holds, its parameters, and the index of the present one.
    pub(super) fn call(&self, frame: &Frame) -> Option<(&'a Entry, Vec<&'a Entry>, usize)> {
        let (context, store, glossary) =
            (self.context, self.store(), self.view.analysis.glossary());
        let symbol = |number| store.symbols.find(context.word(number));
        let name = frame.opener - 1;
        let class = || glossary.entry_at(store.classes[self.class(name)?].signature.position);
        let multiclass = || {
            let name = Some(symbol(name)?);
            (glossary.entries.iter())
                .find(|entry| entry.role == Role::Multiclass && entry.symbol == name)
        };
        let outer = context.frames.iter().rfind(|outer| outer.item <= name)?;
        let prefers_multiclass =
            matches!(context.kind(outer.head), token::DEFM | token::MULTICLASS);
        let template = match prefers_multiclass {
            true => multiclass().or_else(class)?,
            false => class()?,
        };
        let parameters = self.view.signature(template).1;
        let named = (context.kind(frame.item + 1) == b'=')
            .then(|| symbol(frame.item))
            .flatten();
        let by_name = parameters.iter().position(|each| each.symbol == named);
        Some((template, parameters, by_name.unwrap_or(frame.commas)))
    }

    pub(super) fn class(&self, name: usize) -> Option<ClassId> {
        let symbol = self.store().symbols.find(self.context.word(name))?;
        self.store().class_names.get(&symbol).copied()
    }

    pub(super) fn field(
        &self,
        owners: impl IntoIterator<Item = RecordId>,
        name: usize,
    ) -> Option<Declaration> {
        let (store, mut owners) = (self.store(), owners.into_iter());
        let symbol = store.symbols.find(self.context.word(name))?;
        owners.find_map(|id| Some(store.fields(id)[store.field_index(id, symbol)?]))
    }

    /// The record whose body the cursor is in, if the analysis has it, and its parents as they are written now.
    pub(super) fn enclosing_records(&self) -> Vec<RecordId> {
        let (context, store) = (self.context, self.store());
        let Some([outer, body]) =
            (context.frames.windows(2)).rfind(|pair| pair[1].holds == Holds::Members)
        else {
            return Vec::new();
        };
        let own = match context.kind(outer.head) {
            token::CLASS => self
                .class(outer.head + 1)
                .map(|class| store.classes[class].record),
            _ => self.def(outer.head + 1),
        };
        let mut depth = 0;
        let is_parent = |&number: &usize| {
            match context.kind(number) {
                b'<' | b'(' | b'[' | b'{' => depth += 1,
                b'>' | b')' | b']' | b'}' => depth -= 1,
                _ => {}
            }
            depth == 0 && matches!(context.kind_before(number, 1), b':' | b',')
        };
        let parents = (outer.head..body.opener)
            .filter(is_parent)
            .filter_map(|name| self.class(name));
        parents
            .map(|class| store.classes[class].record)
            .chain(own)
            .collect()
    }

    fn def(&self, name: usize) -> Option<RecordId> {
        self.store()
            .def(self.store().symbols.find(self.context.word(name))?)
    }

    /// The declaration whose name is this token, if the analysis has seen it.
    pub(super) fn entry(&self, name: usize) -> Option<&'a Entry> {
        let offset = self.context.tokens[name].span.start as usize;
        let mut positions = self.view.positions(Cursor { offset, ..self.at });
        positions.find_map(|position| self.view.analysis.glossary().entry_at(position))
    }

    /// The records whose fields the value that ends with the token `last` has.
    pub(super) fn owners_of(&self, mut last: usize) -> Vec<RecordId> {
        let (context, mut path) = (self.context, Vec::new());
        while context.kind(last) == token::NAME && context.kind_before(last, 1) == b'.' {
            path.push(last);
            last = last.wrapping_sub(2);
        }
        let start = self.owners_of_primary(last).unwrap_or_default();
        path.into_iter().rev().fold(start, |owners, name| {
            (self.field(owners, name)).map_or_else(Vec::new, |field| self.classes_of(field.ty))
        })
    }

    fn owners_of_primary(&self, last: usize) -> Option<Vec<RecordId>> {
        let (context, store) = (self.context, self.store());
        let of_class = |name| Some(vec![store.classes[self.class(name)?].record]);
        match context.kind(last) {
            b'>' => of_class(self.opener(last, b'<')?.wrapping_sub(1)),
            // `!cast<Class>(...)`
            b')' => of_class(self.opener(last, b'(')?.wrapping_sub(2)),
            b']' => {
                let list = self.type_of_name(self.opener(last, b'[')?.wrapping_sub(1))?;
                Some(self.classes_of(store.types.element(list)?))
            }
            _ => (self.type_of_name(last).map(|ty| self.classes_of(ty)))
                .or_else(|| Some(vec![self.def(last)?])),
        }
    }

    /// For a variable or a field.
    fn type_of_name(&self, name: usize) -> Option<Type> {
        let (context, store) = (self.context, self.store());
        let mut variables = context.variables.iter().copied();
        if let Some(declared) = variables.rfind(|&each| context.word(each) == context.word(name)) {
            let written = || Some(store.classes[self.class(declared - 1)?].ty);
            return written().or_else(|| Some(self.entry(declared)?.ty));
        }
        let (symbol, entries) = (
            store.symbols.find(context.word(name))?,
            &self.view.analysis.glossary().entries,
        );
        let global = || {
            entries
                .iter()
                .find(|entry| entry.role == Role::Global && entry.symbol == Some(symbol))
        };
        let field = self.field(self.enclosing_records(), name);
        field.map(|field| field.ty).or_else(|| Some(global()?.ty))
    }

    fn classes_of(&self, ty: Type) -> Vec<RecordId> {
        let classes = self.store().types.classes(ty).unwrap_or_default().iter();
        classes
            .map(|&class| self.store().classes[class].record)
            .collect()
    }

    fn opener(&self, closer: usize, kind: u8) -> Option<usize> {
        let mut depth = 0;
        (0..=closer).rev().find(|&number| {
            let own = self.context.kind(number);
            depth += i32::from(own == self.context.kind(closer)) - i32::from(own == kind);
            depth == 0
        })
    }
}
