//! One class or def, and its fields.

use std::cmp::Ordering;
use std::fmt;
use std::hash::{Hash, Hasher};

use super::{FromValue, Origin, Records, Type, Value};
use crate::diagnostic::{Diagnostic, Fault, Location, Severity};
use crate::store::{self, RecordId};
use crate::symbols::Symbol;
use crate::text::Span;

/// A class or a def. Records are ordered as they were defined, classes first.
#[derive(Clone, Copy)]
pub struct Record<'r> {
    records: &'r Records,
    id: RecordId,
}

/// A field of a record.
#[derive(Clone, Copy)]
pub struct Field<'r> {
    record: Record<'r>,
    index: usize,
}

/// What a class declares between `<` and `>`.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct TemplateArgument<'r> {
    /// Its name, without that of the class.
    pub name: &'r str,
    /// Its declared type.
    pub ty: Type<'r>,
    /// Its default, unless it must be given.
    pub default: Option<Value<'r>>,
}

impl<'r> Record<'r> {
    pub(crate) fn new(records: &'r Records, id: RecordId) -> Self {
        Self { records, id }
    }

    fn data(self) -> &'r store::Record {
        &self.records.store.records[self.id]
    }

    /// Its name, which for an anonymous def is like `anonymous_7`.
    pub fn name(self) -> &'r str {
        self.records.text(Symbol(self.data().name.payload()))
    }

    /// Whether it is a def without a name of its own, or an instance such as `Class<1>`.
    pub fn is_anonymous(self) -> bool {
        self.data().is_anonymous
    }

    pub(crate) fn is_class(self) -> bool {
        self.data().class.is_some()
    }

    /// Whether it derives, directly or not, from the class of this name.
    pub fn is_a(self, class: &str) -> bool {
        self.records
            .class(class)
            .is_some_and(|class| self.derives_from(class))
    }

    /// Whether it derives, directly or not, from `class`.
    pub fn derives_from(self, class: Record<'_>) -> bool {
        let store = &self.records.store;
        let class = class
            .data()
            .class
            .filter(|_| std::ptr::eq(self.records, class.records));
        class.is_some_and(|class| store.has_class(store.record_type(self.id), class))
    }

    /// All its superclasses, each after its own. One that is reached by two paths comes twice.
    pub fn superclasses(self) -> impl DoubleEndedIterator<Item = Record<'r>> {
        self.records
            .store
            .superclasses(self.id)
            .into_iter()
            .map(|class| self.records.class_record(class))
    }

    /// The template arguments of a class, in order. A def has none.
    pub fn template_arguments(self) -> impl Iterator<Item = TemplateArgument<'r>> {
        let (records, class) = (self.records, self.data().class.into_iter());
        let parameters = class.flat_map(|class| &records.store.classes[class].signature.parameters);
        parameters.map(|parameter| TemplateArgument {
            name: records.text(parameter.name),
            ty: Type::new(records, parameter.ty),
            default: (!parameter.is_required).then(|| Value::new(records, parameter.default)),
        })
    }

    /// Its fields, inherited ones first.
    pub fn fields(self) -> impl Iterator<Item = Field<'r>> {
        (0..self.data().values.len()).map(move |index| Field {
            record: self,
            index,
        })
    }

    /// The field of this name.
    pub fn field(self, name: &str) -> Option<Field<'r>> {
        let store = &self.records.store;
        Some(Field {
            record: self,
            index: store.field_index(self.id, store.symbols.find(name.as_bytes())?)?,
        })
    }

    /// The value of a field, as one of the types that [`FromValue`] lists.
    ///
    /// # Errors
    ///
    /// If the field is missing, unset or of another type. Ask for an `Option` to allow the first two.
    pub fn get<T: FromValue<'r>>(self, name: &str) -> Result<T, Diagnostic> {
        let Some(field) = self.field(name) else {
            return T::missing().ok_or_else(|| {
                let fault = Fault::unplaced(format!("`{}` has no field `{name}`", self.name()));
                self.locate(fault.with_suggestion(name, self.fields().map(Field::name)))
            });
        };
        T::from_value(field.value()).ok_or_else(|| {
            let found = self
                .records
                .store
                .show_typed(self.data().values[field.index]);
            field.error(format!(
                "expected {} in the field `{name}` of `{}`, found {found}",
                T::expected(),
                self.name()
            ))
        })
    }

    /// Where it is defined. For a def of a multiclass, that is inside the multiclass.
    pub fn location(self) -> Location {
        self.records.map.locate(Span::at(self.data().position))
    }

    /// An error at this record, with the `defm`s and loops that made it.
    pub fn error(self, message: impl Into<String>) -> Diagnostic {
        self.locate(Fault::unplaced(message))
    }

    /// A warning at this record, with the `defm`s and loops that made it.
    pub fn warning(self, message: impl Into<String>) -> Diagnostic {
        self.locate(Fault::unplaced(message).with_severity(Severity::Warning))
    }

    /// Whether it is an anonymous def that was first written in the text of the def `user`.
    pub(crate) fn is_written_in(self, user: Self) -> bool {
        let (store, own, other) = (&self.records.store, self.data(), user.data());
        let since = store.defs.get(own.order as usize..other.order as usize);
        own.position > other.position
            && since.is_some_and(|defs| {
                defs.iter()
                    .rev()
                    .all(|&def| store.records[def].is_anonymous)
            })
    }

    pub(crate) fn locate(self, fault: Fault) -> Diagnostic {
        let store = &self.records.store;
        let steps = store
            .origins
            .contexts(self.data().origin)
            .flat_map(|context| store.describe_context(context));
        let fault = fault.or_at_position(self.data().position);
        steps
            .fold(fault, |fault, (span, text)| fault.with_frame(span, text))
            .locate(&self.records.map)
    }

    fn key(self) -> (bool, u32, u32) {
        let data = self.data();
        (
            data.class.is_none(),
            data.class.map_or(data.order, |class| class.0),
            self.id.number(),
        )
    }
}

impl<'r> Field<'r> {
    fn declaration(self) -> store::Declaration {
        self.record.records.store.fields(self.record.id)[self.index]
    }

    /// Its name.
    pub fn name(self) -> &'r str {
        self.record.records.text(self.declaration().name)
    }

    /// The type that it is declared with.
    pub fn ty(self) -> Type<'r> {
        Type::new(self.record.records, self.declaration().ty)
    }

    /// Its value in this record.
    pub fn value(self) -> Value<'r> {
        Value::new(self.record.records, self.record.data().values[self.index])
    }

    #[cfg(feature = "cli")]
    pub(super) fn has_value_of(self, other: Self) -> bool {
        let [a, b] = [self, other].map(|field| field.record.data().values[field.index]);
        a == b || (a.is_node() && format!("{self:?}") == format!("{other:?}"))
    }

    /// Where it is declared, which is often in a superclass.
    pub fn location(self) -> Location {
        self.record
            .records
            .map
            .locate(Span::at(self.declaration().position))
    }

    /// Where its value came from: the declaration or the `let` that set it, and then each class and
    /// `defm` that it went through, with the arguments, defaults and loop variables that it depends on.
    /// A `let` of some bits, or one that appends, comes after what set the rest.
    ///
    /// This is empty without [`Config::track_origins`](crate::Config::track_origins).
    pub fn origins(self) -> Vec<Origin<'r>> {
        super::origin::of(self.record.records, self.record.id, self.declaration().name)
    }

    /// An error at the record, which also shows where the field is declared.
    pub fn error(self, message: impl Into<String>) -> Diagnostic {
        self.record.error(message).with_related(
            self.location(),
            format!("`{}` is declared here", self.name()),
        )
    }
}

impl PartialEq for Record<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id && std::ptr::eq(self.records, other.records)
    }
}

impl Eq for Record<'_> {}

impl Hash for Record<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.id.hash(state);
    }
}

impl PartialOrd for Record<'_> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Ord for Record<'_> {
    fn cmp(&self, other: &Self) -> Ordering {
        let owner = |record: &Self| std::ptr::from_ref(record.records);
        (self.key(), owner(self)).cmp(&(other.key(), owner(other)))
    }
}

impl fmt::Debug for Record<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl fmt::Debug for Field<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} = {:?}", self.name(), self.value())
    }
}
