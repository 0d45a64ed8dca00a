//! Asks ptxas about many statements in few runs.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use tempfile::TempDir;

use super::kernel;
use super::statement::{Statement, Term, stem};
use super::targets::Target;
use crate::parallel;
use crate::targets::{header, host_for};

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Verdict {
    Accepted,
    /// With every message about the statement.
    Refused(String),
    /// ptxas died, did not finish, or reported an error of its own.
    Crashed(String),
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Stage {
    FrontEnd,
    BackEnd,
}

/// A syntax error ends a run, and the rest of its file is written again.
const FRONT_END_BATCH: usize = 1_000;
/// A fault in the back end has no line, so its file is halved.
const BACK_END_BATCH: usize = 250;
/// A crash of the front end is nearly always this close after the last message.
const NEAR: usize = 8;
const FILE: &str = "statements.ptx";
const HEADER_LINES: usize = 3;

pub(super) struct Assembler<'p> {
    pub(super) ptxas: &'p Path,
    /// A statement is accepted only if it was in a file that passed this stage without an error.
    pub(super) last_stage: Stage,
}

impl Assembler<'_> {
    /// The verdict on each statement, in their order.
    pub(super) fn verdicts(&self, statements: &[&Statement]) -> Result<Vec<Verdict>> {
        let mut verdicts = vec![Verdict::Accepted; statements.len()];
        self.judge(
            statements,
            (0..statements.len()).collect(),
            "",
            &mut verdicts,
        )?;
        // The texturing mode is a module's choice, so a statement is legal if either mode takes it.
        let mut textured: Vec<usize> = (0..statements.len()).collect();
        textured.retain(|&index| {
            verdicts[index] != Verdict::Accepted && depends_on_texturing(statements[index])
        });
        self.judge(statements, textured, ", texmode_independent", &mut verdicts)?;
        Ok(verdicts)
    }

    /// Whether ptxas compiles a whole file.
    pub(super) fn takes_module(&self, path: &Path, target: Target) -> Result<bool> {
        let dir = TempDir::new()?;
        let mut command = command(self.ptxas, Stage::BackEnd, target);
        command.arg("-o").arg(dir.path().join("module.o")).arg(path);
        let output = command.output().context("cannot run ptxas")?;
        Ok(output.status.success())
    }

    fn judge(
        &self,
        statements: &[&Statement],
        mut chosen: Vec<usize>,
        mode: &str,
        verdicts: &mut [Verdict],
    ) -> Result<()> {
        // Halving costs least when the statements that may fail without a line stand together.
        chosen.sort_by_cached_key(|&index| is_unusual(statements[index]));
        let mut by_target = BTreeMap::<Target, Vec<usize>>::new();
        for index in chosen {
            (by_target.entry(statements[index].target).or_default()).push(index);
        }
        let batches = by_target.values();
        let batches: Vec<&[usize]> = batches
            .flat_map(|all| all.chunks(FRONT_END_BATCH))
            .collect();
        let results = parallel::map(&batches, |batch| {
            let lines = batch
                .iter()
                .map(|&index| kernel::line(statements[index], index));
            let target = statements[batch[0]].target;
            Job::new(self.ptxas, target, mode, lines.collect())?.finish(self.last_stage)
        });
        for (batch, result) in batches.iter().zip(results) {
            for (&index, verdict) in batch.iter().zip(result?) {
                if mode.is_empty() || verdict == Verdict::Accepted {
                    verdicts[index] = verdict;
                }
            }
        }
        Ok(())
    }
}

fn is_unusual(statement: &Statement) -> bool {
    statement.has(|term| matches!(term, Term::Named(_) | Term::Symbol(_)))
        || statement
            .operands
            .iter()
            .any(|term| matches!(term, Term::Displaced(..)))
}

fn depends_on_texturing(statement: &Statement) -> bool {
    statement.has_symbol("samplerref")
        || stem(&statement.opcode) == "txq"
        || statement.has(|term| matches!(term, Term::Address(parts) if parts.len() > 2))
}

/// Some statements for one target.
struct Job<'j> {
    ptxas: &'j Path,
    target: Target,
    header: String,
    lines: Vec<String>,
    verdicts: Vec<Verdict>,
    dir: TempDir,
}

/// What a run said that failed, or that warned of what may fail alone.
struct Failure {
    /// By position in the run's file.
    blamed: BTreeMap<usize, Vec<String>>,
    /// Whether ptxas may not have read past the last of those.
    ended_early: bool,
    /// The positions that a warning names, which may be those of the culprits.
    suspects: Vec<usize>,
    /// The verdict, if the file has just one statement and no line is blamed.
    overall: Verdict,
}

impl<'j> Job<'j> {
    fn new(ptxas: &'j Path, target: Target, mode: &str, lines: Vec<String>) -> Result<Self> {
        let header = header(target.processor, target.version);
        Ok(Self {
            ptxas,
            target,
            header: header.replace("\n.address_size", &format!("{mode}\n.address_size")),
            verdicts: vec![Verdict::Accepted; lines.len()],
            lines,
            dir: TempDir::new()?,
        })
    }

    fn finish(mut self, last_stage: Stage) -> Result<Vec<Verdict>> {
        let mut unconfirmed = self.sift(Stage::FrontEnd, (0..self.lines.len()).collect())?;
        if last_stage == Stage::BackEnd {
            unconfirmed = (0..self.lines.len()).collect();
            unconfirmed.retain(|&index| self.verdicts[index] == Verdict::Accepted);
        }
        while !unconfirmed.is_empty() {
            let size = match last_stage {
                Stage::FrontEnd => FRONT_END_BATCH,
                Stage::BackEnd => BACK_END_BATCH,
            };
            for batch in std::mem::take(&mut unconfirmed).chunks(size) {
                unconfirmed.extend(self.sift(last_stage, batch.to_vec())?);
            }
        }
        Ok(self.verdicts)
    }

    /// Has ptxas read each of `batch` once. Returns those that it did not blame, but that shared a
    /// file with an error, which may have kept a later check from running.
    fn sift(&mut self, stage: Stage, batch: Vec<usize>) -> Result<Vec<usize>> {
        let (mut unread, mut unconfirmed) = (vec![batch], Vec::new());
        while let Some(mut batch) = unread.pop() {
            if batch.is_empty() {
                continue;
            }
            let Some(failure) = self.run(stage, &batch)? else {
                continue;
            };
            let Some((&last, _)) = failure.blamed.last_key_value() else {
                if let [only] = batch[..] {
                    self.verdicts[only] = failure.overall;
                } else if !failure.suspects.is_empty() {
                    let suspects = failure.suspects.iter().rev();
                    unread.extend(suspects.map(|&position| vec![batch.remove(position)]));
                    unread.push(batch);
                } else {
                    unread.extend([batch.split_off(batch.len() / 2), batch]);
                }
                continue;
            };
            if failure.ended_early {
                let mut rest = batch.split_off(last + 1);
                if matches!(failure.overall, Verdict::Crashed(_)) {
                    unread.push(rest.split_off(NEAR.min(rest.len())));
                }
                unread.push(rest);
            }
            for (position, index) in batch.into_iter().enumerate() {
                match failure.blamed.get(&position) {
                    Some(messages) => self.verdicts[index] = verdict(messages.join("; ")),
                    None => unconfirmed.push(index),
                }
            }
        }
        Ok(unconfirmed)
    }

    fn run(&self, stage: Stage, batch: &[usize]) -> Result<Option<Failure>> {
        let source = self.dir.path().join(FILE);
        let mut text = self.header.clone();
        text.extend(batch.iter().map(|&index| self.lines[index].as_str()));
        fs::write(&source, text)?;
        let mut command = command(self.ptxas, stage, self.target);
        command
            .arg("-o")
            .arg(source.with_extension("o"))
            .arg(&source);
        limit_time(&mut command, batch.len());
        let output = command.output().context("cannot run ptxas")?;
        let log = String::from_utf8_lossy(&output.stderr);
        let warned = log
            .split("32-bit address on line '")
            .skip(1)
            .filter_map(|rest| rest.split('\'').next()?.parse().ok());
        let warned: BTreeSet<usize> = warned.collect();
        // A later statement can make ptxas forget such an address, so it is tried alone.
        let is_settled = warned.is_empty() || batch.len() == 1 || stage == Stage::FrontEnd;
        if output.status.success() && is_settled {
            return Ok(None);
        }
        let mut failure = Failure {
            suspects: Vec::from_iter(
                (0..batch.len()).filter(|at| warned.contains(&(at + HEADER_LINES + 1))),
            ),
            blamed: BTreeMap::new(),
            ended_early: output.status.code().is_none(),
            overall: Verdict::Crashed(match output.status.signal() {
                Some(libc::SIGPROF) => "it does not finish".to_owned(),
                _ => output.status.to_string().replace(" (core dumped)", ""),
            }),
        };
        let mut unlocated = None;
        for (line, is_fatal, message) in log.lines().filter_map(complaint) {
            let position = line.map(|line| line.checked_sub(HEADER_LINES + 1));
            ensure!(
                position != Some(None),
                "ptxas refuses the target {}: {message}",
                self.target
            );
            match position.flatten().filter(|&at| at < batch.len()) {
                Some(at) => {
                    failure.ended_early |= is_fatal;
                    let messages = failure.blamed.entry(at).or_default();
                    if !messages.iter().any(|earlier| earlier == message) {
                        messages.push(message.to_owned());
                    }
                }
                None => unlocated = unlocated.or(Some(message)),
            }
        }
        if let Some(message) = unlocated.filter(|_| output.status.code().is_some()) {
            failure.overall = verdict(message.to_owned());
        }
        Ok(Some(failure))
    }
}

fn command(ptxas: &Path, stage: Stage, target: Target) -> Command {
    let architecture = host_for(target.processor).name().trim_start_matches("sm_");
    let mut command = Command::new(ptxas);
    match stage {
        Stage::FrontEnd => command.args([&format!("-arch=compute_{architecture}"), "-c"]),
        Stage::BackEnd => command.args([&format!("-arch=sm_{architecture}"), "-O0", "-c"]),
    };
    command
}

/// ptxas loops for ever on a few statements. The limit is on CPU time, so a busy machine changes no
/// verdict, and it is tight for a file that can still be halved.
fn limit_time(command: &mut Command, statements: usize) {
    let milliseconds = if statements == 1 {
        1_500
    } else {
        150 + 6 * statements as i64
    };
    let time = |milliseconds: i64| libc::timeval {
        tv_sec: milliseconds / 1_000,
        tv_usec: (milliseconds % 1_000 * 1_000) as _,
    };
    let timer = libc::itimerval {
        it_interval: time(0),
        it_value: time(milliseconds),
    };
    // SAFETY: between fork and exec, this makes one system call, which reads only `timer`.
    unsafe {
        command.pre_exec(move || {
            libc::setitimer(libc::ITIMER_PROF, &timer, std::ptr::null_mut());
            Ok(())
        });
    }
}

/// Reads `ptxas FILE, line 12; error   : MESSAGE`, which may be `fatal`. It may also have no place,
/// or one in the code that ptxas expands an instruction to.
fn complaint(log_line: &str) -> Option<(Option<usize>, bool, &str)> {
    let (head, message) = log_line.split_once(": ")?;
    let (place, severity) = head.trim_end().rsplit_once(' ')?;
    let line = [FILE, "ptx input"]
        .iter()
        .find_map(|file| place.split_once(&format!("{file}, line ")));
    let line = line.and_then(|(_, line)| line.trim_end_matches(';').parse().ok());
    matches!(severity, "error" | "fatal").then_some((line, severity == "fatal", message))
}

fn verdict(message: String) -> Verdict {
    if message.to_lowercase().contains("internal") {
        Verdict::Crashed(message)
    } else {
        Verdict::Refused(message)
    }
}
