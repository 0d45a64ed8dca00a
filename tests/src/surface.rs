//! What the prelude and the command offer, as facts that a later release must keep.
//!
//! A line of a record is a subject and its facts, with tabs between.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Context, Result};

use crate::{files_in, repository, tdgen};

#[derive(Default)]
struct Facts(BTreeMap<String, BTreeSet<String>>);

/// The facts of today.
pub fn record() -> Result<String> {
    let mut includes = Vec::new();
    for file in files_in(&repository().join("generator/prelude/tdgen"), "td")? {
        let name = file.file_name().unwrap_or_default().display();
        includes.push(format!("include \"tdgen/{name}\""));
    }
    let mut facts = Facts::of_command("tdgen");
    for include in &includes {
        // Some files add to another, which comes first.
        let after_another = includes.iter().map(|first| format!("{first} {include}"));
        let mut specs = [include.clone()].into_iter().chain(after_another);
        (specs.find(|spec| facts.add_spec(spec))).with_context(|| format!("`{include}` fails"))?;
    }
    let line = |(subject, facts): (String, BTreeSet<String>)| {
        format!("{subject}\t{}\n", Vec::from_iter(facts).join("\t"))
    };
    Ok(facts.0.into_iter().map(line).collect())
}

/// The facts of `recorded` that no longer hold.
pub fn lost_since(recorded: &str) -> Vec<String> {
    let lines = recorded.lines().filter_map(|line| line.split_once('\t'));
    let mut facts = Facts::of_command("tdgen");
    for (spec, _) in lines.clone().filter(|line| line.0.starts_with("include")) {
        facts.add_spec(spec);
    }
    let holds = |subject, fact| facts.0.get(subject).is_some_and(|all| all.contains(fact));
    lines
        .flat_map(|(subject, facts)| facts.split('\t').map(move |fact| (subject, fact)))
        .filter(|&(subject, fact)| !holds(subject, fact))
        .map(|(subject, fact)| format!("{subject}: {fact}"))
        .collect()
}

impl Facts {
    fn add(&mut self, subject: &str, fact: impl Into<String>) {
        self.0
            .entry(subject.into())
            .or_default()
            .insert(fact.into());
    }

    /// The flags of `command` and of its subcommands, with `=` after those that take a value.
    fn of_command(command: &str) -> Self {
        let arguments = Vec::from_iter(command.split(' ').skip(1).chain(["-h"]));
        let (help, mut facts) = (tdgen(&arguments, "").stdout, Self::default());
        for section in help.split("\n\n") {
            for entry in section.lines().skip(1).map(str::trim) {
                let usage = entry.split("  ").next().unwrap_or(entry);
                if section.starts_with("Commands:") && usage != "help" {
                    facts
                        .0
                        .extend(Self::of_command(&format!("{command} {usage}")).0);
                }
                let value = if usage.contains('<') { "=" } else { "" };
                for flag in usage.split([' ', ',']).filter(|word| word.starts_with('-')) {
                    if usage.starts_with('-') {
                        facts.add(command, [flag, value].concat());
                    }
                }
            }
        }
        facts
    }

    /// Adds the classes and named defs of `spec`, and tells whether it is valid.
    fn add_spec(&mut self, spec: &str) -> bool {
        let (run, mut class) = (tdgen(&[], spec), None);
        for line in run.stdout.lines() {
            let (head, superclasses) = line.split_once(" {").unwrap_or((line, ""));
            let superclasses = superclasses.split_whitespace().skip(1);
            if let Some(head) = head.strip_prefix("class ") {
                let (name, arguments) = head.split_once('<').unwrap_or((head, ""));
                let subject = class.insert(format!("class {name}"));
                self.add(spec, name);
                self.add_arguments(subject, name, arguments);
                superclasses.for_each(|superclass| self.add(subject, format!(": {superclass}")));
            } else if let Some(name) = head.strip_prefix("def ") {
                class = None;
                if !name.starts_with("anonymous_") {
                    self.add(spec, name);
                    superclasses.for_each(|class| self.add(&format!("defs of {class}"), name));
                }
            } else if let Some((class, (field, _))) = class.as_ref().zip(line.split_once(" = ")) {
                self.add(class, field.trim());
            }
        }
        run.status == 0
    }

    /// `arguments` is like `int C:a = ?, string C:b = "">`.
    fn add_arguments(&mut self, subject: &str, class: &str, arguments: &str) {
        let (mut count, mut required) = (0, 0);
        for (at, owner) in arguments.match_indices(&format!(" {class}:")) {
            let (name, default) = arguments[at + owner.len()..]
                .split_once(" = ")
                .unwrap_or_default();
            // Otherwise a default mentions an earlier argument.
            if name.chars().all(|c| c.is_alphanumeric() || c == '_') && !name.is_empty() {
                let ty = arguments[..at].rsplit(' ').next().unwrap_or_default();
                self.add(subject, format!("#{count} {ty} {name}"));
                count += 1;
                if default.starts_with('?') {
                    required = count;
                }
            }
        }
        (required..=count).for_each(|count| self.add(subject, format!("takes {count}")));
    }
}
