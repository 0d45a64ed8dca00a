//! Writes the rustdoc of groups and instructions, as Markdown.

use proc_macro2::Ident;
use tdgen_runtime::format2::modifiers::{Member, Slot, Written};

use crate::emit::doc;
use crate::model::modifiers::{Group, Instruction, Phrase, RuleText, Word};

pub(super) fn member(member: &Member) -> String {
    let spelling = modifier(member.name);
    match member.operand {
        Some(operand) => format!("{spelling}, which adds the {} operand", doc::text(operand)),
        None => spelling,
    }
}

pub(super) fn group(group: &Group) -> String {
    format!(
        "A modifier that gives {}.{}",
        doc::text(group.descriptor.description),
        hint_note(group)
    )
}

pub(in crate::emit) fn field(slot: &Slot, group: &Group) -> String {
    let taken: Vec<String> = slot.taken().map(member).collect();
    let lead = match (group.is_flag, slot.is_mandatory()) {
        (true, _) => "Whether it has",
        (false, true) => "One of",
        (false, false) => "At most one of",
    };
    let role = slot
        .group
        .role_of
        .map(|_| format!(", as {}", doc::text(slot.group.description)));
    format!(
        "{lead} {}{}.{}",
        taken.join(", "),
        role.unwrap_or_default(),
        hint_note(group)
    )
}

fn hint_note(group: &Group) -> &'static str {
    if group.preference.is_some() {
        " It is a hint, which `legalize` may drop."
    } else {
        ""
    }
}

pub(super) fn instruction(
    instruction: &Instruction,
    rules_of: Option<&Ident>,
    groups: &[Group],
) -> String {
    let shared =
        rules_of.map(|ty| format!("It has the rules and targets of [`{ty}`](struct@{ty})."));
    format!(
        "{}\n\n`Display` writes its modifiers in the order of the fields, and `FromStr` reads them in any order.{}",
        summary(instruction),
        sections(instruction, instruction, shared, groups)
    )
}

pub(in crate::emit) fn summary(instruction: &Instruction) -> String {
    let name = doc::code(instruction.descriptor.name);
    let text = format!(
        "The instruction {name}. {}",
        doc::paragraphs(instruction.summary)
    );
    text.trim_end().to_owned()
}

/// Each follows a blank line. The rules are `remark`, and those that `worded` has words for.
pub(in crate::emit) fn sections(
    instruction: &Instruction,
    worded: &Instruction,
    remark: Option<String>,
    groups: &[Group],
) -> String {
    let (mut rules, mut tables, mut gates) = (Vec::from_iter(remark), Vec::new(), Vec::new());
    for text in &worded.rule_texts {
        match text {
            RuleText::Excludes {
                first,
                second,
                reason,
            } => {
                rules.push(item(first, "cannot go with", &phrase(second), reason));
            }
            RuleText::Needs {
                when,
                needed,
                reason,
            } => rules.push(item(when, "needs", &phrase(needed), reason)),
            RuleText::Table {
                columns,
                rows,
                reason,
            } => tables.push(table(columns, rows, reason)),
            RuleText::Uniform { group, reason } => {
                rules.push(item(group, "must agree", "throughout a function", reason));
            }
            RuleText::Gate {
                when,
                targets,
                reason,
            } => {
                gates.push(item(
                    when,
                    "needs",
                    &doc::text(&targets.to_string()),
                    reason,
                ));
            }
        }
    }
    let terms = worded.terms.iter();
    let terms: Vec<String> = terms
        .map(|(term, meaning)| format!("- {}: {}", doc::text(term), phrase(meaning)))
        .collect();
    let hints: Vec<String> = (instruction.descriptor.hints.iter())
        .map(|&slot| &groups[instruction.groups[usize::from(slot)]])
        .map(|group| {
            let descriptor = group.descriptor;
            if group.is_flag {
                modifier(descriptor.members[0].name)
            } else {
                doc::text(descriptor.description)
            }
        })
        .collect();
    let hints = (!hints.is_empty()).then(|| {
        format!(
            "From the one that `legalize` gives up first: {}.",
            hints.join(", ")
        )
    });
    let sections = [
        ("Syntax", syntax(instruction)),
        ("Operands", operands(instruction)),
        (
            "Rules",
            format!("{}\n\n{}", rules.join("\n"), tables.join("\n\n")),
        ),
        ("Targets", gates.join("\n")),
        ("Terms", terms.join("\n")),
        ("Hints", hints.unwrap_or_default()),
    ];
    (sections
        .iter()
        .map(|(title, body)| doc::section(title, body)))
    .collect()
}

/// Braces mark what may be absent. A field's name stands for its modifiers, unless there is only one.
fn syntax(instruction: &Instruction) -> String {
    let mut text = instruction.descriptor.name.to_owned();
    for slot in instruction.descriptor.slots {
        let mut taken = slot.taken();
        let word = match (taken.next(), taken.next()) {
            (Some(only), None) => only.name,
            _ => slot.group.name,
        };
        text.extend(if slot.is_mandatory() {
            [".", word, ""]
        } else {
            ["{.", word, "}"]
        });
    }
    doc::code(&format!("{text} {}", instruction.operands.syntax))
}

/// What operands can be depends on the modifiers, so they are shown for one legal instruction.
fn operands(instruction: &Instruction) -> String {
    let conditions = instruction.operands.conditions.iter();
    let mut lines: Vec<String> = conditions
        .map(|(run, when)| format!("- {} only with {}", doc::code(run), phrase(when)))
        .collect();
    let mut example = Written::new(&instruction.descriptor);
    if let Some(values) = instruction.example {
        example.values = values;
        let longest = example
            .signatures()
            .max_by_key(|signature| signature.parameters().len());
        for (position, parameter) in longest
            .iter()
            .flat_map(|signature| signature.parameters())
            .enumerate()
        {
            if position == 0 {
                lines.push(format!("\nIn {}:\n", doc::code(&example.to_string())));
            }
            let access = match (parameter.is_read(), parameter.is_written()) {
                (true, true) => " (read and written)",
                (false, true) => " (written)",
                _ => "",
            };
            lines.push(format!(
                "- {}{access}: {}",
                doc::code(parameter.name()),
                doc::text(&parameter.kind().to_string())
            ));
        }
    }
    lines.join("\n")
}

fn item(subject: &Phrase, verb: &str, object: &str, reason: &str) -> String {
    let reason = if reason.is_empty() {
        String::new()
    } else {
        format!(": {}", doc::text(reason))
    };
    format!("- {} **{verb}** {object}{reason}", phrase(subject))
}

fn table(columns: &[Phrase], rows: &[Vec<Phrase>], reason: &str) -> String {
    let line = |cells: &[Phrase]| {
        // In a table, a bar ends the cell even inside a code span.
        let escape = |word: &Word| match word {
            Word::Modifier(name) => modifier(name).replace('|', "\\|"),
            word => self::word(word),
        };
        let cells: Vec<String> = cells
            .iter()
            .map(|cell| cell.0.iter().map(escape).collect())
            .collect();
        format!("| {} |", cells.join(" | "))
    };
    let mut lines = vec![
        format!(
            "The modifiers must match a row of this table. Otherwise, {}.\n",
            doc::text(reason)
        ),
        line(columns),
        format!("{}|", "|---".repeat(columns.len())),
    ];
    lines.extend(rows.iter().map(|row| line(row)));
    lines.join("\n")
}

fn phrase(phrase: &Phrase) -> String {
    phrase.0.iter().map(word).collect()
}

fn word(word: &Word) -> String {
    match word {
        Word::Glue(glue) => (*glue).to_owned(),
        Word::Prose(prose) => doc::text(prose),
        Word::Modifier(name) => modifier(name),
    }
}

fn modifier(name: &str) -> String {
    doc::code(&format!(".{name}"))
}
