//! What a name evaluates to, and what a statement makes.

use std::fmt::Write;

use indexmap::IndexSet;
use lsp_types::{Hover, HoverContents};

use super::{comments, markdown};
use crate::lsp::view::{Cursor, View};
use crate::records::{Field, OriginKind, Record, Value};
use crate::store::glossary::{Entry, Role, Target};
use crate::store::{RecordId, Step};
use crate::text::{Location, Span};

const LONGEST_VALUE: usize = 240;
const MOST_FIELDS: usize = 400;
const MOST_DEFS: usize = 100;

pub(in crate::lsp) fn hover(view: &View<'_>, at: Cursor<'_>) -> Option<Hover> {
    let (span, sections) = match view.mention(at) {
        Some(mention) => (
            mention.span,
            about_name(view, mention.target, mention.span)?,
        ),
        None => {
            let entry = view.heading(at)?;
            (entry.extent.to(entry.name), about_statement(view, entry)?)
        }
    };
    let text = Vec::from_iter(sections.into_iter().flatten()).join("\n\n");
    Some(Hover {
        contents: HoverContents::Markup(markdown(text)),
        range: Some(view.span_range(span)),
    })
}

type Sections = Vec<Option<String>>;

fn about_name(view: &View<'_>, target: Target, span: Span) -> Option<Sections> {
    let store = view.analysis.store();
    let record = match target {
        Target::Def(name) => store.def(name),
        Target::Class(name) => store
            .class_names
            .get(&name)
            .map(|&class| store.classes[class].record),
        Target::Declared(_) => None,
    };
    if let Some(id) = record {
        return Some(about_record(view, id));
    }
    let entry = view
        .analysis
        .glossary()
        .entry_at(view.declaration(target)?)?;
    let (name, ty) = (view.name(entry), view.type_name(entry.ty));
    let typed = format!("{} {name}", ty.unwrap_or_default());
    let declaration = match entry.role {
        Role::Multiclass => format!("multiclass {}", view.signature(entry).0),
        Role::Global | Role::Local => {
            let value = spelled(Value::new(&view.analysis.records, entry.value));
            format!(
                "defvar {name} = {value};  // {}",
                view.type_name(entry.ty).unwrap_or_default()
            )
        }
        Role::Loop | Role::Bound => typed,
        Role::Field | Role::Parameter | Role::Deftype => view.quote(entry.extent),
        Role::Class | Role::Def | Role::Defm | Role::Defset => {
            view.quote(entry.extent.to(entry.name))
        }
    };
    // The comment above a line with a parameter or a variable is about the statement.
    let place = view.locate(entry.extent);
    let starts_line = view.analysis.map().indentation(entry.extent).is_some();
    let has_comment =
        starts_line || !matches!(entry.role, Role::Parameter | Role::Bound | Role::Field);
    let more = match entry.role {
        Role::Field => field_here(view, &name, span),
        Role::Loop | Role::Defset if entry.name == span => Some(list(view, &made_by(view, entry))),
        _ => None,
    };
    Some(vec![
        Some(code(&declaration)),
        comments::about(&place).filter(|_| has_comment),
        more,
    ])
}

fn about_statement(view: &View<'_>, entry: &Entry) -> Option<Sections> {
    if !matches!(
        entry.role,
        Role::Def | Role::Defm | Role::Loop | Role::Defset
    ) {
        return None;
    }
    Some(match made_by(view, entry)[..] {
        [only] if entry.role == Role::Def => about_record(view, only),
        ref defs => vec![
            comments::about(&view.locate(entry.extent)),
            Some(list(view, defs)),
        ],
    })
}

/// The defs that come of a statement, without the instances in their values.
fn made_by(view: &View<'_>, entry: &Entry) -> Vec<RecordId> {
    let store = view.analysis.store();
    let is_inside = |position| entry.extent.contains(Span::at(position));
    let is_own = |position| position == entry.extent.start || position == entry.name.start;
    let is_made = |&id: &RecordId| {
        let record = &store.records[id];
        let contexts = store.origins.latest_contexts(record.origin);
        let mut steps = contexts.flat_map(|context| store.origins.steps(context));
        match entry.role {
            Role::Def => is_own(record.position),
            Role::Defset if !record.is_anonymous && is_inside(record.position) => true,
            _ => steps.any(|(step, position)| !matches!(step, Step::Block) && is_inside(position)),
        }
    };
    store.defs.iter().copied().filter(is_made).collect()
}

fn list(view: &View<'_>, defs: &[RecordId]) -> String {
    let mut text = match defs.len() {
        0 => return "Makes no def.".to_owned(),
        1 => "Makes 1 def:\n".to_owned(),
        count => format!("Makes {count} defs:\n"),
    };
    for &id in defs.iter().take(MOST_DEFS) {
        let def = Value::Record(Record::new(&view.analysis.records, id));
        _ = write!(text, "\n- `{}`", spelled(def));
    }
    text.extend(
        (defs.len() > MOST_DEFS).then(|| format!("\n- and {} more", defs.len() - MOST_DEFS)),
    );
    text
}

fn about_record(view: &View<'_>, id: RecordId) -> Sections {
    let record = Record::new(&view.analysis.records, id);
    let entry = view
        .analysis
        .glossary()
        .entry_at(view.analysis.store().records[id].position);
    let mut heading = match entry.filter(|_| record.is_class()) {
        Some(entry) => format!("class {}", view.signature(entry).0),
        None => format!("def {}", record.name()),
    };
    let classes: IndexSet<&str> = record.superclasses().map(Record::name).collect();
    if !classes.is_empty() {
        _ = write!(heading, " : {}", Vec::from_iter(classes).join(", "));
    }
    let mut lines = Vec::from_iter(record.fields().take(MOST_FIELDS).map(|field| {
        let set_at = set_at(field).map(|place| format!("  // {place}"));
        format!("{}{}", declaration(field), set_at.unwrap_or_default())
    }));
    lines.extend(
        record
            .fields()
            .nth(MOST_FIELDS)
            .map(|_| "// ...".to_owned()),
    );
    let words = view.analysis.describe(record).map(|description| {
        format!(
            "In Rust: `{}`\n\n{}",
            description.rust_path,
            description.markdown.trim()
        )
    });
    vec![
        Some(code(&heading)),
        comments::about(&record.location()),
        words,
        (!lines.is_empty()).then(|| code(&lines.join("\n"))),
    ]
}

/// The `let` or the declaration that set the field last, and the last argument that went into its value.
fn set_at(field: Field<'_>) -> Option<String> {
    let origins = field.origins();
    let last = |kinds: &[OriginKind]| origins.iter().rfind(|origin| kinds.contains(&origin.kind));
    let setting = last(&[OriginKind::Declaration, OriginKind::Let])?;
    let verb = if setting.kind == OriginKind::Let {
        "set"
    } else {
        "declared"
    };
    let mut text = format!("{verb} at {}", short(&setting.location));
    if let Some(argument) = last(&[OriginKind::Argument]) {
        _ = write!(
            text,
            ", from {} at {}",
            argument.name,
            short(&argument.location)
        );
    }
    Some(text)
}

/// The value of a field in the def or the class that `span` is in, and its whole way there.
fn field_here(view: &View<'_>, name: &str, span: Span) -> Option<String> {
    let (records, place) = (&view.analysis.records, view.locate(span));
    // After a dot, it is a field of something else.
    let is_access = place.file().text[..place.bytes().start].ends_with(b".");
    let owner = view.statement_around(&place).filter(|_| !is_access)?;
    let record = match owner.role {
        Role::Class => records.class(&view.name(owner))?,
        Role::Def => Record::new(records, *made_by(view, owner).first()?),
        _ => return None,
    };
    let field = record.field(name)?;
    let mut text = format!("In `{}`:\n\n{}\n", record.name(), code(&declaration(field)));
    for origin in field.origins() {
        _ = write!(text, "\n- {}: {origin}", short(&origin.location));
    }
    Some(text)
}

fn declaration(field: Field<'_>) -> String {
    format!(
        "{} {} = {};",
        field.ty(),
        field.name(),
        spelled(field.value())
    )
}

fn spelled(value: Value<'_>) -> String {
    let mut text = value.readable_within(LONGEST_VALUE).replace('\n', " ");
    if let Some((cut, _)) = text.char_indices().nth(LONGEST_VALUE) {
        text.replace_range(cut.., "...");
    }
    text
}

fn short(place: &Location) -> String {
    let name = place.path().file_name().unwrap_or_default();
    format!("{}:{}", name.display(), place.line())
}

fn code(text: &str) -> String {
    format!("```tablegen\n{text}\n```")
}
