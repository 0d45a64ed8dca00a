//! Writes the rustdoc of groups and instructions, as Markdown.

use tdgen_runtime::format1::modifiers::{Member, Slot};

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

pub(super) fn field(slot: &Slot, group: &Group) -> String {
    let taken: Vec<String> = slot.taken().map(member).collect();
    let lead = match (group.is_flag, group.is_mandatory) {
        (true, _) => "Whether it has",
        (false, true) => "One of",
        (false, false) => "At most one of",
    };
    format!("{lead} {}.{}", taken.join(", "), hint_note(group))
}

fn hint_note(group: &Group) -> &'static str {
    if group.preference.is_some() {
        " It is a hint, which `legalize` may drop."
    } else {
        ""
    }
}

pub(super) fn instruction(instruction: &Instruction, groups: &[Group]) -> String {
    let name = doc::code(instruction.descriptor.name);
    let mut blocks = vec![
        format!("The instruction {name}. {}", doc::paragraphs(instruction.summary)).trim_end().to_owned(),
        "`Display` writes its modifiers in the order of the fields, and `FromStr` reads them in any order."
            .to_owned(),
    ];
    let (mut rules, mut tables, mut gates) = (Vec::new(), Vec::new(), Vec::new());
    for text in &instruction.rule_texts {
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
    let terms = instruction.terms.iter();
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
        (
            "Rules",
            format!("{}\n\n{}", rules.join("\n"), tables.join("\n\n")),
        ),
        ("Targets", gates.join("\n")),
        ("Terms", terms.join("\n")),
        ("Hints", hints.unwrap_or_default()),
    ];
    for (title, body) in sections.iter().filter(|(_, body)| !body.trim().is_empty()) {
        blocks.push(format!("# {title}\n\n{}", body.trim()));
    }
    blocks.join("\n\n")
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
