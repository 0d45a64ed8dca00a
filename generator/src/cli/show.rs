//! `tdgen list` and `tdgen show`.

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use clap::Args;
use indexmap::IndexSet;

use super::arguments::Reading;
use super::{Console, Stop};
use crate::diagnostic::{Diagnostic, Fault, nearest};
use crate::emit::describe::{Describer, may_describe};
use crate::records::{Field, Record, Records};

#[derive(Args)]
pub(super) struct Listing {
    /// The root file; `-` is standard input
    spec: PathBuf,

    /// The class, which defs may derive from directly or not
    class: String,

    #[command(flatten)]
    pub(super) reading: Reading,
}

#[derive(Args)]
pub(super) struct Showing {
    /// The root file; `-` is standard input
    spec: PathBuf,

    /// A def, a class or a node's opcode, and perhaps one of its fields
    #[arg(value_name = "NAME[.FIELD]")]
    name: String,

    #[command(flatten)]
    pub(super) reading: Reading,
}

impl Console<'_> {
    pub(super) fn list(&mut self, arguments: &Listing) -> Result<(), Stop> {
        let records = self.read(&arguments.reading.config(), Some(&arguments.spec))?;
        let mut out = BufWriter::new(&mut self.stdout);
        for def in records.try_defs_of(&arguments.class)? {
            writeln!(out, "{}", def.name())?;
        }
        Ok(out.flush()?)
    }

    pub(super) fn show(&mut self, arguments: &Showing) -> Result<(), Stop> {
        let config = arguments.reading.config().track_origins(true);
        let records = self.read(&config, Some(&arguments.spec))?;
        let mut out = BufWriter::new(&mut self.stdout);
        let named = named(&records, &arguments.name);
        if named.is_empty() {
            write_field(&mut out, "", find_field(&records, &arguments.name)?)?;
        }
        for &record in &named {
            write_record(&mut out, record)?;
        }
        // The fields stand even if the model has errors.
        out.flush()?;
        if let Some(def) = named.into_iter().find(|&def| may_describe(def))
            && let Some(description) =
                config.with_model(&records, |model, _| Describer::new(model).describe(def))?
        {
            writeln!(out, "\nIn Rust: {}\n", description.rust_path)?;
            (description.lines()).try_for_each(|line| writeln!(out, "{line}"))?;
        }
        Ok(out.flush()?)
    }
}

/// A class and a def may share a name. A node is often anonymous, so its opcode names it too.
fn named<'r>(records: &'r Records, name: &str) -> Vec<Record<'r>> {
    let mut named = Vec::from_iter(records.class(name).into_iter().chain(records.def(name)));
    if named.is_empty() {
        named.extend(
            records
                .defs_of("SDNode")
                .filter(|&def| opcode(def) == Some(name)),
        );
    }
    named
}

fn opcode(node: Record<'_>) -> Option<&str> {
    node.get("Opcode").ok()
}

/// The name of a def may hold dots, but that of a field cannot.
fn find_field<'r>(records: &'r Records, path: &str) -> Result<Field<'r>, Diagnostic> {
    let (owner, name) = path.rsplit_once('.').unwrap_or((path, ""));
    let Some(record) = named(records, owner).pop() else {
        let names = || {
            (records.defs().chain(records.classes()).map(Record::name))
                .chain(records.defs_of("SDNode").filter_map(opcode))
        };
        let (unknown, near) = match (nearest(path, names()), nearest(owner, names())) {
            (None, None) => (path, None),
            (whole @ Some(near), of_owner) if near.contains('.') || of_owner.is_none() => {
                (path, whole)
            }
            (_, of_owner) => (owner, of_owner),
        };
        let error = Diagnostic::unlocated(format!("no def or class is named `{unknown}`"));
        return Err(match near {
            Some(near) => error.with_help(format!("did you mean `{near}`?")),
            None => error,
        });
    };
    record.field(name).ok_or_else(|| {
        let fault = Fault::unplaced(format!("`{owner}` has no field `{name}`"));
        let dotted = records
            .defs()
            .map(Record::name)
            .filter(|def| def.contains('.'));
        record.locate(
            (fault.with_suggestion(path, dotted))
                .with_suggestion(name, record.fields().map(Field::name)),
        )
    })
}

fn write_record(out: &mut impl Write, record: Record) -> io::Result<()> {
    let keyword = if record.is_class() { "class" } else { "def" };
    write!(out, "// {}\n{keyword} {}", record.location(), record.name())?;
    let parameters = Vec::from_iter(record.template_arguments().map(|argument| {
        let default = (argument.default).map(|value| format!(" = {}", value.readable()));
        format!(
            "{} {}{}",
            argument.ty,
            argument.name,
            default.unwrap_or_default()
        )
    }));
    if !parameters.is_empty() {
        write!(out, "<{}>", parameters.join(", "))?;
    }
    let classes: IndexSet<&str> = record.superclasses().map(Record::name).collect();
    if !classes.is_empty() {
        write!(out, " : {}", Vec::from_iter(classes).join(", "))?;
    }
    writeln!(out, " {{")?;
    (record.fields()).try_for_each(|field| write_field(out, "  ", field))?;
    writeln!(out, "}}")
}

fn write_field(out: &mut impl Write, indent: &str, field: Field) -> io::Result<()> {
    let (ty, name, value) = (field.ty(), field.name(), field.value().readable());
    writeln!(out, "{indent}{ty} {name} = {value};")?;
    (field.origins().iter())
        .try_for_each(|origin| writeln!(out, "{indent}  // {}: {origin}", origin.location))
}
