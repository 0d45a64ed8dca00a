//! Checks that the spec has all that the files outside it have.
//!
//! Each function prints its figure, and returns what is lacking.

use anyhow::Result;
use tdgen::InstructionSet;

use super::Options;
use super::assembler::{Assembler, Verdict};
use super::draw::is_heard_of;
use super::outside::Outside;
use super::statement::{Statement, Term, stem};
use super::targets::Target;
use super::verifier::Verifier;

pub(super) struct Coverage<'c> {
    pub(super) options: &'c Options,
    pub(super) outside: &'c Outside,
    pub(super) verifier: &'c dyn Verifier,
    pub(super) assembler: &'c Assembler<'c>,
}

impl Coverage<'_> {
    /// A name such as `ld.global.nc` is there if one form has all its words.
    pub(super) fn manual(&self, set: &InstructionSet) -> Vec<String> {
        let names: Vec<&String> = self
            .outside
            .names
            .iter()
            .filter(|name| self.options.wants(name))
            .collect();
        let is_described = |name: &str| {
            set.forms
                .iter()
                .filter(|form| stem(form.name) == stem(name))
                .any(|form| {
                    let taken = form
                        .slots
                        .iter()
                        .flat_map(|slot| slot.taken().map(|member| member.name));
                    let words: Vec<&str> = taken.chain(form.name.split('.')).collect();
                    let has = |word| {
                        words
                            .iter()
                            .any(|own| *own == word || own.split("::").next() == Some(word))
                    };
                    name.split('.').all(has)
                })
        };
        let lacking = names.iter().filter(|name| !is_described(name));
        let lacking: Vec<String> = lacking
            .map(|name| format!("the manual has {name}"))
            .collect();
        println!(
            "the manual: the spec lacks {} of {} instruction names",
            lacking.len(),
            names.len()
        );
        lacking
    }

    /// An opcode that we refuse is excused only if ptxas refuses every module that has it.
    pub(super) fn modules(&self) -> Result<Vec<String>> {
        let (mut count, mut excused, mut lacking) = (0, 0, Vec::new());
        let used = self.outside.used.iter();
        for ((target, opcode), paths) in used.filter(|(key, _)| self.options.wants(&key.1)) {
            let verdict = self.verifier.check(opcode, None, *target);
            if verdict.is_err() && !self.is_instruction(opcode)? {
                continue;
            }
            count += 1;
            let Err(why) = verdict else { continue };
            let mut witness = None;
            for path in paths {
                if witness.is_none() && self.assembler.takes_module(path, *target)? {
                    witness = Some(path.display());
                }
            }
            match witness {
                Some(path) => {
                    lacking.push(format!("{path} has {opcode} for {target}: {}", why.message));
                }
                None => excused += 1,
            }
        }
        println!(
            "{} real modules: the spec refuses {} of {count} pairs of opcode and target, \
             and {excused} more that only modules have which ptxas refuses",
            self.outside.modules,
            lacking.len()
        );
        Ok(lacking)
    }

    /// A line of a statement that spans several can start with the name of a function.
    fn is_instruction(&self, opcode: &str) -> Result<bool> {
        let bare = Statement {
            target: Target::LAST,
            opcode: opcode.to_owned(),
            operands: Vec::new(),
        };
        Ok(opcode.contains('.') || is_heard_of(&self.assembler.verdicts(&[&bare])?[0]))
    }

    /// The statements of the headers and a read of each named register, as far as ptxas accepts them.
    pub(super) fn declared(
        &self,
        named_registers: &[String],
    ) -> Result<(Vec<Statement>, Vec<String>)> {
        let mut statements = self.outside.declared.clone();
        let target = Target::LAST;
        for name in named_registers {
            statements.extend(["pred", "b32", "b64"].map(|ty| Statement {
                target,
                opcode: format!("mov.{ty}"),
                operands: vec![Term::register(ty), Term::Named(name.clone())],
            }));
        }
        let mut seen = std::collections::HashSet::new();
        statements.retain(|statement| {
            self.options.wants(&statement.opcode) && seen.insert(statement.clone())
        });
        let mut verdicts = self
            .assembler
            .verdicts(&Vec::from_iter(&statements))?
            .into_iter();
        statements.retain(|_| verdicts.next() == Some(Verdict::Accepted));
        let lacking = statements.iter().filter_map(|statement| {
            let why = self.verifier.verdict(statement).err()?.message;
            Some(format!(
                "ptxas takes {statement} for {}: {why}",
                statement.target
            ))
        });
        let unread = self
            .outside
            .unread
            .iter()
            .map(|text| format!("cannot read `{text}` of a header"));
        let lacking: Vec<String> = lacking.chain(unread).collect();
        println!(
            "the headers and named registers: the spec refuses {} of the {} statements that ptxas accepts, of {}",
            lacking.len(),
            statements.len(),
            seen.len()
        );
        Ok((statements, lacking))
    }
}
