//! Reads the Rust names that a spec fixes. Whether one is legal where it lands is for `emit` to say.

use std::cell::{Cell, OnceCell};

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use crate::diagnostic::Diagnostic;
use crate::records::{Record, Records};

/// The fixed names of a spec.
#[derive(Default)]
pub(crate) struct RustNames<'a>(IndexMap<Subject<'a>, Fixed<'a>, FxBuildHasher>);

/// What has a Rust name.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Subject<'a> {
    /// By its name.
    Def(&'a str),
    /// By its opcode, since several defs may describe one node.
    Node(&'a str),
    Namespace(&'a str),
    /// By the name of its `ImmEnum` and its own, since equal values of two enums are one def.
    Value(&'a str, &'a str),
    /// By the name of its `EnumOf` and its own.
    Field(&'a str, &'a str),
}

/// A name of the spec, on its way to an identifier.
#[derive(Clone, Copy)]
pub(crate) struct Name<'n> {
    /// What the identifier is made from, unless it is fixed.
    pub(crate) text: &'n str,
    pub(crate) fixed: Option<&'n Fixed<'n>>,
}

pub(crate) struct Fixed<'a> {
    pub(crate) identifier: &'a str,
    /// The def that fixes it.
    pub(crate) source: Record<'a>,
    is_used: Cell<bool>,
    /// Kept here, so that emitters need no error paths.
    refusal: OnceCell<Diagnostic>,
}

impl<'a> RustNames<'a> {
    pub(crate) fn build(records: &'a Records, diagnostics: &mut Vec<Diagnostic>) -> Self {
        type Reader<'a> = fn(&'a Records, Record<'a>) -> Result<Subject<'a>, Diagnostic>;
        let readers: [(&str, Reader<'a>); 5] = [
            ("RustName", |_, def| Ok(def.into())),
            ("RustNameOf", |records, overlay| {
                named_def(records, overlay).map(Subject::from)
            }),
            ("RustNameOfValue", named_value),
            ("RustNameOfField", |records, overlay| {
                Ok(Subject::Field(
                    named_def(records, overlay)?.name(),
                    overlay.get("FieldName")?,
                ))
            }),
            ("RustNameOfNamespace", named_namespace),
        ];
        let mut names = Self::default();
        for (class, read) in readers {
            for source in records.defs_with(class, "RustIdentifier") {
                let fixed = read(records, source).and_then(|subject| names.fix(subject, source));
                diagnostics.extend(fixed.err());
            }
        }
        if !names.0.is_empty() {
            for owner in records.defs_of("ImmEnum") {
                diagnostics.extend(names.move_to_values_of(owner).err());
            }
        }
        names
    }

    fn fix(&mut self, subject: Subject<'a>, source: Record<'a>) -> Result<(), Diagnostic> {
        let identifier = source.get("RustIdentifier")?;
        let first = self.0.entry(subject).or_insert_with(|| Fixed {
            identifier,
            source,
            is_used: Cell::new(false),
            refusal: OnceCell::new(),
        });
        if first.identifier == identifier {
            return Ok(());
        }
        let message = format!(
            "the Rust name is fixed twice, as {:?} and as {identifier:?}",
            first.identifier
        );
        Err(source
            .error(message)
            .with_related(first.source.location(), "first fixed here"))
    }

    /// A name that is fixed on an `ImmValue` def holds in each enum that has it.
    fn move_to_values_of(&mut self, owner: Record<'a>) -> Result<(), Diagnostic> {
        for (value, name) in values(owner) {
            if let Some(fixed) = self.0.get(&Subject::Def(value.name())) {
                fixed.is_used.set(true);
                self.fix(Subject::Value(owner.name(), name), fixed.source)?;
            }
        }
        Ok(())
    }

    /// The name of `subject`, whose identifier is made from `text` unless the spec fixes it.
    pub(crate) fn of<'n>(&'n self, subject: impl Into<Subject<'n>>, text: &'n str) -> Name<'n> {
        let all: &'n IndexMap<Subject<'n>, Fixed<'n>, _> = &self.0;
        let fixed = (!all.is_empty()).then(|| all.get(&subject.into()));
        let fixed = fixed.flatten().inspect(|fixed| fixed.is_used.set(true));
        Name { text, fixed }
    }

    /// Once the Rust is made: what was refused, and if the Rust `is_whole`, what names nothing in it.
    pub(crate) fn findings(&self, is_whole: bool) -> impl Iterator<Item = Diagnostic> {
        self.0.values().filter_map(move |fixed| {
            if is_whole && !fixed.is_used.get() {
                let message = format!("no generated item takes the name {:?}", fixed.identifier);
                return Some(fixed.source.warning(message));
            }
            fixed.refusal.get().cloned()
        })
    }
}

impl Fixed<'_> {
    /// Fails the run with `error`.
    pub(crate) fn refuse(&self, error: Diagnostic) {
        self.refusal.get_or_init(|| error);
    }
}

impl<'a> From<Record<'a>> for Subject<'a> {
    fn from(def: Record<'a>) -> Self {
        match def.is_a("SDNode").then(|| def.get("Opcode")) {
            Some(Ok(opcode)) => Self::Node(opcode),
            _ => Self::Def(def.name()),
        }
    }
}

impl<'n> From<&'n str> for Name<'n> {
    fn from(text: &'n str) -> Self {
        Self { text, fixed: None }
    }
}

fn named_def<'a>(records: &'a Records, overlay: Record<'a>) -> Result<Record<'a>, Diagnostic> {
    let name = overlay.get("DefName")?;
    let known = records.defs().map(Record::name);
    (records.def(name)).ok_or_else(|| unknown(overlay, "no def is named", name, known))
}

fn named_value<'a>(records: &'a Records, overlay: Record<'a>) -> Result<Subject<'a>, Diagnostic> {
    let (owner, name) = (named_def(records, overlay)?, overlay.get("ValueName")?);
    let known = || values(owner).map(|(_, name)| name);
    if known().any(|known| known == name) {
        return Ok(Subject::Value(owner.name(), name));
    }
    let lack = format!("`{}` has no value named", owner.name());
    Err(unknown(overlay, &lack, name, known()))
}

fn named_namespace<'a>(
    records: &'a Records,
    overlay: Record<'a>,
) -> Result<Subject<'a>, Diagnostic> {
    let name = overlay.get("Namespace")?;
    let namespace = |node: Record<'a>| Some(node.get::<&str>("Opcode").ok()?.split_once("::")?.0);
    let known = || records.defs_of("SDNode").filter_map(namespace);
    if known().any(|known| known == name) {
        return Ok(Subject::Namespace(name));
    }
    Err(unknown(
        overlay,
        "no node is in the namespace",
        name,
        known(),
    ))
}

/// The reader of `ImmEnum`s reports those that are malformed.
fn values(owner: Record<'_>) -> impl Iterator<Item = (Record<'_>, &str)> {
    let values: Vec<Record> = owner.get("Values").unwrap_or_default();
    (values.into_iter()).filter_map(|value| Some((value, value.get("Name").ok()?)))
}

fn unknown<'a>(
    overlay: Record,
    lack: &str,
    name: &str,
    known: impl Iterator<Item = &'a str>,
) -> Diagnostic {
    let error = overlay.error(format!("{lack} `{}`", name.escape_debug()));
    error.with_suggestion(name, known)
}
