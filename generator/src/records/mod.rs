//! A read-only view of the classes and defs of a spec, for writing your own back end.
//!
//! ```
//! let spec = "class Op<int n> { int Arity = n; } def Neg : Op<1>; def Add : Op<2>;";
//! let records = tdgen::Config::new().read_source("ops.td", spec)?;
//! let mut arities = Vec::new();
//! for op in records.defs_of("Op") {
//!     arities.push((op.name(), op.get::<i64>("Arity")?));
//! }
//! assert_eq!(arities, [("Neg", 1), ("Add", 2)]);
//! # Ok::<(), tdgen::Diagnostics>(())
//! ```

mod json;
mod origin;
#[cfg(feature = "cli")]
mod readable;
mod record;
mod text;
mod typed;
mod types;
mod value;

use std::fmt;
use std::path::{Path, PathBuf};

pub use origin::{Origin, OriginKind};
pub use record::{Field, Record, TemplateArgument};
use rustc_hash::FxHashMap;
pub use typed::FromValue;
pub use types::{ListType, Type};
pub use value::{Dag, List, Unresolved, Value};

use crate::diagnostic::{Diagnostic, Diagnostics, Severity};
use crate::store::{ClassId, RecordId, Store};
use crate::symbols::Symbol;
use crate::text::SourceMap;

/// How much of a dump is collected before it is written.
const CHUNK: usize = 1 << 16;

/// All the classes and defs of a spec. [`Config::read`](crate::Config::read) makes one.
pub struct Records {
    store: Store,
    map: SourceMap,
    absent_files: Vec<PathBuf>,
    warnings: Vec<Diagnostic>,
    errors: Option<Diagnostics>,
    /// A printable form of each def's name that is not ASCII, and so may not be UTF-8.
    repaired: FxHashMap<Symbol, String>,
}

impl Records {
    pub(crate) fn new(
        store: Store,
        map: SourceMap,
        absent_files: Vec<PathBuf>,
        messages: Result<Vec<Diagnostic>, Diagnostics>,
    ) -> Self {
        let (warnings, errors) = match messages {
            Ok(warnings) => (warnings, None),
            Err(errors) => {
                let others = errors
                    .iter()
                    .filter(|each| each.severity() != Severity::Error);
                (others.cloned().collect(), Some(errors))
            }
        };
        let repaired = (store.non_ascii_names.iter())
            .map(|&name| (name, store.symbols.text(name).into_owned()))
            .collect();
        Self {
            store,
            map,
            absent_files,
            warnings,
            errors,
            repaired,
        }
    }

    /// The defs, anonymous ones too, in order of definition.
    pub fn defs(&self) -> impl Iterator<Item = Record<'_>> {
        self.store.defs.iter().map(|&id| Record::new(self, id))
    }

    /// The defs that derive from `class`, in order of definition. There are none if there is no such class.
    pub fn defs_of(&self, class: &str) -> impl Iterator<Item = Record<'_>> + use<'_> {
        let (store, class) = (&self.store, self.class_id(class));
        let candidates = if class.is_some() {
            &store.defs[..]
        } else {
            &[]
        };
        let derives = move |&&id: &&RecordId| {
            class.is_some_and(|class| store.has_class(store.record_type(id), class))
        };
        candidates
            .iter()
            .filter(derives)
            .map(|&id| Record::new(self, id))
    }

    /// Like [`defs_of`](Self::defs_of), for a class that must exist.
    ///
    /// # Errors
    ///
    /// If there is no such class. The error suggests a near name.
    pub fn try_defs_of(
        &self,
        class: &str,
    ) -> Result<impl Iterator<Item = Record<'_>> + use<'_>, Diagnostic> {
        if self.class_id(class).is_some() {
            return Ok(self.defs_of(class));
        }
        let error = Diagnostic::unlocated(format!("no class is named `{class}`"));
        Err(error.with_suggestion(class, self.classes().map(Record::name)))
    }

    /// The name of each `defset` and its defs, in the order in which the `defset`s end.
    pub fn defsets(&self) -> impl Iterator<Item = (&str, Vec<Record<'_>>)> {
        self.store.defsets.iter().map(|&(name, list)| {
            let defs = self.store.elements(list).unwrap_or_default().iter();
            let defs = defs.filter_map(|def| Some(Record::new(self, def.as_def()?)));
            (self.text(name), defs.collect())
        })
    }

    /// The defs of the `defset` of this name, in order of definition.
    pub fn defset(&self, name: &str) -> Option<Vec<Record<'_>>> {
        Some(self.defsets().find(|defset| defset.0 == name)?.1)
    }

    /// The defs of a class that tdgen knows. Without `field`, a class of that name is someone else's.
    pub(crate) fn defs_with(
        &self,
        class: &str,
        field: &'static str,
    ) -> impl Iterator<Item = Record<'_>> + use<'_> {
        (self.defs_of(class)).filter(move |def| def.field(field).is_some())
    }

    /// The def of this name.
    pub fn def(&self, name: &str) -> Option<Record<'_>> {
        Some(Record::new(
            self,
            self.store.def(self.store.symbols.find(name.as_bytes())?)?,
        ))
    }

    /// The classes, in order of declaration.
    pub fn classes(&self) -> impl Iterator<Item = Record<'_>> {
        self.store
            .classes
            .ids()
            .map(|class| self.class_record(class))
    }

    /// The class of this name.
    pub fn class(&self, name: &str) -> Option<Record<'_>> {
        self.class_id(name).map(|class| self.class_record(class))
    }

    /// The warnings, and the output of `dump` statements, in order.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }

    /// All the messages of the run, if it had errors. The records are then partial: see
    /// [`Config::read_partial`](crate::Config::read_partial).
    pub fn errors(&self) -> Option<&Diagnostics> {
        self.errors.as_ref()
    }

    pub(crate) fn into_whole(mut self) -> Result<Self, Diagnostics> {
        self.errors.take().map_or(Ok(self), Err)
    }

    /// The files on disk that were read: the root first, then the included ones, sorted.
    pub fn files(&self) -> impl Iterator<Item = &Path> {
        let root = self.map.files().take(1).filter(|root| root.is_on_disk);
        root.map(|root| root.path.as_path())
            .chain(self.included_files())
    }

    pub(crate) fn included_files(&self) -> Vec<&Path> {
        let included = self.map.files().skip(1).filter(|file| file.is_on_disk);
        let mut paths: Vec<&Path> = included.map(|file| file.path.as_path()).collect();
        paths.sort_by_key(|path| path.as_os_str());
        paths.dedup_by_key(|path| path.as_os_str());
        paths
    }

    /// The files that an `include` would have read, had they existed.
    pub(crate) fn absent_files(&self) -> &[PathBuf] {
        &self.absent_files
    }

    #[cfg(feature = "lsp")]
    pub(crate) fn parts(&self) -> (&Store, &SourceMap) {
        (&self.store, &self.map)
    }

    /// The steps that evaluation took, and the bytes that it left.
    pub(crate) fn cost(&self) -> (u64, u64) {
        (self.store.steps, self.store.memory() as u64)
    }

    fn class_id(&self, name: &str) -> Option<ClassId> {
        self.store
            .class_names
            .get(&self.store.symbols.find(name.as_bytes())?)
            .copied()
    }

    fn class_record(&self, class: ClassId) -> Record<'_> {
        Record::new(self, self.store.classes[class].record)
    }

    /// With U+FFFD for what is not UTF-8.
    fn text(&self, name: Symbol) -> &str {
        let repaired = || self.repaired.get(&name).map_or("\u{FFFD}", String::as_str);
        str::from_utf8(self.store.symbols.bytes(name)).unwrap_or_else(|_| repaired())
    }

    /// Each record with its name, in the byte order of the names.
    fn sorted(&self, ids: impl Iterator<Item = RecordId>) -> Vec<(&[u8], RecordId)> {
        let mut named: Vec<_> = ids.map(|id| (self.store.name_of(id), id)).collect();
        named.sort_unstable_by_key(|named| named.0);
        named
    }
}

impl fmt::Debug for Records {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Records")
            .field("classes", &self.store.classes.len())
            .field("defs", &self.store.defs.len())
            .finish()
    }
}
