//! Fills the [`Glossary`]. In a run without one, each `note_` method is one test.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Elaborator;
use super::names::Owner;
use super::parameters::Template;
use super::suffix::Mode;
use crate::eval::resolve::Current;
use crate::store::glossary::{Entry, Glossary, Mention, Role, Target};
use crate::store::{ClassId, RecordId, ShapeId, Type, Value};
use crate::symbols::Symbol;
use crate::syntax::ast::{Declaration, Expr, Exprs, Name, Primary, Reference, StatementKind};
use crate::text::Span;

/// Where a variable lives. The latest of its name there is the one that can be seen.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Home {
    /// Inside this many scopes.
    Scope(usize),
    Operator,
    Types,
}

#[derive(Default)]
pub(super) struct Notes {
    glossary: Glossary,
    variables: FxHashMap<(Symbol, Home), u32>,
    /// The positions of a name and of a field, if they are tied already. Each def would tie them again.
    ties: FxHashSet<(u32, u32)>,
    merges: FxHashSet<(ShapeId, ClassId)>,
}

impl Notes {
    pub(super) fn into_glossary(mut self) -> Glossary {
        self.glossary.sort();
        self.glossary
    }

    fn mention(&mut self, span: Span, target: Target) {
        self.glossary.mentions.push(Mention { span, target });
    }

    fn tie(&mut self, span: Span, field: u32) {
        if span.start != field && self.ties.insert((span.start, field)) {
            self.mention(span, Target::Declared(field));
        }
    }
}

impl Elaborator {
    #[inline(always)]
    fn note(&mut self, write: impl FnOnce(&Self, &mut Notes)) {
        #[cold]
        #[inline(never)]
        fn take_note(this: &mut Elaborator, write: impl FnOnce(&Elaborator, &mut Notes)) {
            if let Some(mut notes) = this.notes.take() {
                write(this, &mut notes);
                this.notes = Some(notes);
            }
        }
        if self.notes.is_some() {
            take_note(self, write);
        }
    }

    fn entry(&self, role: Role, name: Name, extent: Span, ty: Type) -> Entry {
        Entry {
            role,
            symbol: Some(self.symbol(name.word)),
            name: name.span,
            extent,
            ty,
            value: Value::UNSET,
        }
    }

    fn enter(&self, notes: &mut Notes, entry: Entry) {
        notes.glossary.entries.push(entry);
        let Some(symbol) = entry.symbol else { return };
        let (depth, position) = (self.names.scopes.len(), entry.name.start);
        let home = match entry.role {
            Role::Class => return notes.mention(entry.name, Target::Class(symbol)),
            Role::Def => return notes.mention(entry.name, Target::Def(symbol)),
            Role::Global | Role::Defset => Some(Home::Scope(0)),
            Role::Local => Some(Home::Scope(depth)),
            Role::Loop => Some(Home::Scope(depth + 1)),
            Role::Bound => Some(Home::Operator),
            Role::Deftype => Some(Home::Types),
            Role::Multiclass | Role::Defm | Role::Field | Role::Parameter => None,
        };
        (notes.variables).extend(home.map(|home| ((symbol, home), position)));
        notes.mention(entry.name, Target::Declared(position));
    }

    /// Comes before the statement is read, so that it is in the outline even if it has an error.
    #[inline]
    pub(super) fn note_statement(&mut self, keyword: Span, extent: Span, kind: &StatementKind<'_>) {
        self.note(|this, notes| {
            let named = |role, name| this.entry(role, name, extent, Type::UNSET);
            let pasted = |role, name: Option<Expr<'_>>| Entry {
                role,
                symbol: None,
                name: name.map_or(keyword, Expr::span),
                extent,
                ty: Type::UNSET,
                value: Value::UNSET,
            };
            let is_plain = |name: &Name| {
                let symbol = this.symbol(name.word);
                this.blocks.multiclass.is_none()
                    && this.local_target(notes, symbol, Current::None).is_none()
            };
            let entry = match *kind {
                StatementKind::Class { ref header, .. } => named(Role::Class, header.name),
                StatementKind::Multiclass { ref header, .. } => {
                    named(Role::Multiclass, header.name)
                }
                StatementKind::Def { name, .. } => {
                    let plain = name.and_then(Expr::as_name).filter(is_plain);
                    plain.map_or(pasted(Role::Def, name), |name| named(Role::Def, name))
                }
                StatementKind::Defm { name, .. } => pasted(Role::Defm, name),
                StatementKind::Defset { name, .. } => named(Role::Defset, name),
                StatementKind::Deftype { name, .. } => named(Role::Deftype, name),
                _ => return,
            };
            this.enter(notes, entry);
        });
    }

    /// A field or a parameter, once it is declared.
    #[inline]
    pub(super) fn note_member(&mut self, role: Role, written: &Declaration<'_>, ty: Type) {
        self.note(|this, notes| {
            let last = written.value.map_or(written.name.span, Expr::span);
            this.enter(
                notes,
                this.entry(role, written.name, written.ty.span().to(last), ty),
            );
        });
    }

    /// Comes just before the variable can be seen.
    #[inline]
    pub(super) fn note_variable(&mut self, role: Role, name: Name, extent: Span, value: Value) {
        self.note(|this, notes| {
            let entry = this.entry(role, name, extent, this.store().type_of(value));
            let is_defvar = matches!(role, Role::Global | Role::Local);
            let value = if is_defvar { value } else { Value::UNSET };
            this.enter(notes, Entry { value, ..entry });
        });
    }

    /// A name in a value.
    #[inline]
    pub(super) fn note_name(&mut self, name: Name, current: Current, mode: Mode) {
        self.note(|this, notes| {
            let symbol = this.symbol(name.word);
            let is_own = |id| this.store().records[id].name == Value::string(symbol);
            let global = || match current {
                _ if mode == Mode::Name => None,
                _ if this.store().def(symbol).is_some() => Some(Target::Def(symbol)),
                Current::Record(id) if is_own(id) && this.global(symbol).is_none() => {
                    Some(Target::Def(symbol))
                }
                _ => variable(notes, symbol, Home::Scope(0)),
            };
            if let Some(target) = this.local_target(notes, symbol, current).or_else(global) {
                notes.mention(name.span, target);
            }
        });
    }

    /// Searches in the order of [`Elaborator::local`].
    fn local_target(&self, notes: &Notes, name: Symbol, current: Current) -> Option<Target> {
        let member = |id| {
            let parameter = || self.parameter_target(self.template_of(id)?, name);
            (self.field_position(id, name).map(Target::Declared)).or_else(parameter)
        };
        if self.names.bound.iter().any(|bound| bound.0 == name) {
            return variable(notes, name, Home::Operator);
        }
        let first = match current {
            Current::Record(id) if !self.names.bound.is_empty() => member(id),
            _ => None,
        };
        let mut scopes = self.names.scopes.iter().enumerate().rev();
        first.or_else(|| {
            scopes.find_map(|(index, scope)| {
                let own = || variable(notes, name, Home::Scope(index + 1));
                match scope.owner {
                    _ if scope.locals.contains_key(&name) => own(),
                    Owner::Loop(variable, _) if variable == name => own(),
                    Owner::Loop(..) | Owner::Block => None,
                    Owner::Record(id) => member(id),
                    Owner::Multiclass(number) => {
                        self.parameter_target(Template::Multiclass(number), name)
                    }
                }
            })
        })
    }

    fn template_of(&self, id: RecordId) -> Option<Template> {
        self.store().records[id].class.map(Template::Class)
    }

    fn field_position(&self, id: RecordId, name: Symbol) -> Option<u32> {
        Some(self.store().fields(id)[self.store().field_index(id, name)?].position)
    }

    fn parameter_target(&self, template: Template, name: Symbol) -> Option<Target> {
        let mut parameters = self.signature(template).parameters.iter();
        let parameter = parameters.find(|parameter| parameter.name == name)?;
        Some(Target::Declared(parameter.span.start))
    }

    /// A class or a multiclass that is given arguments, and the parameters that these name.
    #[inline]
    pub(super) fn note_reference(&mut self, template: Template, reference: &Reference<'_>) {
        self.note(|this, notes| {
            let signature = this.signature(template);
            let target = match template {
                Template::Class(_) => Target::Class(signature.owner),
                Template::Multiclass(_) => Target::Declared(signature.position),
            };
            notes.mention(reference.name.span, target);
            for name in (reference.arguments.clone()).filter_map(|each| each.name?.as_name()) {
                if let Some(target) = this.parameter_target(template, this.symbol(name.word)) {
                    notes.mention(name.span, target);
                }
            }
        });
    }

    /// A name that has been found to be a type.
    #[inline]
    pub(super) fn note_type(&mut self, name: Name) {
        self.note(|this, notes| {
            let symbol = this.symbol(name.word);
            let alias = variable(notes, symbol, Home::Types)
                .filter(|_| this.names.type_aliases.contains_key(&symbol));
            notes.mention(name.span, alias.unwrap_or(Target::Class(symbol)));
        });
    }

    /// A `let` or a declaration that sets a field of the record.
    #[inline]
    pub(super) fn note_field(&mut self, id: RecordId, name: Symbol, span: Span) {
        self.note(|this, notes| {
            if let Some(field) = this.field_position(id, name) {
                notes.tie(span, field);
            }
        });
    }

    /// `record.name`
    #[inline]
    pub(super) fn note_access(&mut self, record: Value, name: Name) {
        self.note(|this, notes| {
            let (store, symbol) = (this.store(), this.symbol(name.word));
            let classes = store
                .types
                .classes(store.type_of(record))
                .unwrap_or_default();
            let classes = classes.iter().map(|&class| store.classes[class].record);
            let mut owners = record.as_def().into_iter().chain(classes);
            if let Some(field) = owners.find_map(|id| this.field_position(id, symbol)) {
                notes.tie(name.span, field);
            }
        });
    }

    /// Comes before the record inherits from `class`. Their fields of one name become one.
    #[inline]
    pub(super) fn note_parent(&mut self, id: RecordId, class: ClassId) {
        self.note(|this, notes| {
            let store = this.store();
            if !notes.merges.insert((store.records[id].shape, class)) {
                return;
            }
            for field in store.fields(store.classes[class].record) {
                if let Some(own) = this.field_position(id, field.name) {
                    let start = field.position;
                    let end = start + store.symbols.bytes(field.name).len() as u32;
                    notes.tie(Span { start, end }, own);
                }
            }
        });
    }

    /// The operand of `!cast` or `!exists` to a class, which may spell the name of a def.
    #[inline]
    pub(super) fn note_quoted_names(&mut self, operands: &Exprs<'_>) {
        self.note(|this, notes| {
            if let Some(written) = operands.clone().next()
                && let Primary::Strings(strings) = written.primary()
                && let Some(symbol) = strings.words().next().map(|word| this.symbol(word))
            {
                let (start, end) = (written.start() + 1, written.span().end - 1);
                if start < end && (end - start) as usize == this.store().symbols.bytes(symbol).len()
                {
                    notes.mention(Span { start, end }, Target::Def(symbol));
                }
            }
        });
    }
}

fn variable(notes: &Notes, name: Symbol, home: Home) -> Option<Target> {
    (notes.variables.get(&(name, home))).map(|&position| Target::Declared(position))
}
