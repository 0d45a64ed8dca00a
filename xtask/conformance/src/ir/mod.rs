//! Holds `tdgen check --file` against `opt`, on LLVM's own tests and on what LLVM upgrades.

mod slips;
mod upgrades;

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use fastrand::Rng;
use serde_json::Value;
use tdgen_tests::{files_in, repository, tdgen};

use crate::{Options, optional, parallel, tools};

const SAMPLED_TESTS: usize = 500;
const SHOWN_DIFFERENCES: usize = 20;

pub(crate) fn run(options: &Options) -> Result<()> {
    let opt = Opt(tools::llvm_tool("opt")?);
    let include_dir = tools::llvm_include_dir(tools::LLVM)?;
    let path = |path: PathBuf| path.display().to_string();
    let nvptx = Spec {
        arguments: vec![path(repository().join("spec/nvptx.td"))],
        prefix: "@llvm.nvvm.",
    };
    let llvm = Spec {
        arguments: vec![
            path(include_dir.join("llvm/IR/Intrinsics.td")),
            "-I".into(),
            path(include_dir.clone()),
        ],
        prefix: "@llvm.",
    };
    upgrades::retired_names(&opt)?;
    upgrades::old_declarations(&opt, &llvm)?;
    syntax(&opt, &nvptx, &include_dir)?;
    let tests = |source: &Path| {
        let mut rng = Rng::with_seed(options.seed);
        let mut all = files_in(&source.join("test"), "ll")?;
        rng.shuffle(&mut all);
        let has_intrinsics = |path: &PathBuf| read(path).is_ok_and(|text| text.contains("@llvm."));
        let (own, others): (Vec<_>, Vec<_>) =
            (all.into_iter()).partition(|path| path.starts_with(source.join("test/CodeGen/NVPTX")));
        let wanted = if options.full {
            usize::MAX
        } else {
            SAMPLED_TESTS
        };
        let others: Vec<_> = others
            .into_iter()
            .filter(has_intrinsics)
            .take(wanted)
            .collect();
        ensure!(
            own.len() > 100 && others.len() >= SAMPLED_TESTS,
            "{} lacks tests",
            source.display()
        );
        for (name, spec, tests) in [("NVPTX", &nvptx, own), ("other", &llvm, others)] {
            let findings = no_false_errors(&opt, spec, name, &tests)?;
            slips::run(&opt, spec, &tests, &findings, options.full, &mut rng)?;
        }
        Ok(())
    };
    optional("LLVM 21's tests", options.llvm_source().and_then(tests))
}

struct Opt(PathBuf);

impl Opt {
    /// The module as LLVM prints it, or the message with which it refuses it.
    fn read(&self, module: &Path) -> Result<Result<String, String>> {
        let output = Command::new(&self.0)
            .args(["-passes=verify", "-S"])
            .arg(module)
            .output()?;
        let text = |bytes| String::from_utf8_lossy(bytes).into_owned();
        Ok(if output.status.success() {
            Ok(text(&output.stdout))
        } else {
            Err(text(&output.stderr))
        })
    }

    fn read_all(&self, modules: &[PathBuf]) -> Result<Vec<Result<String, String>>> {
        parallel::map(modules, |module| self.read(module))
            .into_iter()
            .collect()
    }
}

struct Spec {
    arguments: Vec<String>,
    /// What starts the names that it describes.
    prefix: &'static str,
}

struct Finding {
    line: usize,
    severity: String,
    message: String,
}

/// By file.
#[derive(Default)]
struct Findings(BTreeMap<PathBuf, Vec<Finding>>);

impl Findings {
    fn of(&self, module: &Path) -> &[Finding] {
        self.0.get(module).map_or(&[], Vec::as_slice)
    }

    fn errors(&self, module: &Path) -> impl Iterator<Item = &Finding> {
        self.of(module)
            .iter()
            .filter(|finding| finding.severity == "error")
    }
}

impl Spec {
    fn check(&self, modules: &[PathBuf]) -> Result<Findings> {
        let mut arguments = vec!["check"];
        arguments.extend(self.arguments.iter().map(String::as_str));
        arguments.extend(["--message-format", "json", "--file"]);
        arguments.extend(modules.iter().filter_map(|module| module.to_str()));
        let mut findings = Findings::default();
        for line in tdgen(&arguments, "").stderr.lines() {
            let object: Value = serde_json::from_str(line).with_context(|| line.to_owned())?;
            let text = |key: &str| {
                object[key]
                    .as_str()
                    .map(str::to_owned)
                    .with_context(|| line.to_owned())
            };
            let file = PathBuf::from(text("file")?);
            ensure!(
                file.extension().is_some_and(|extension| extension == "ll"),
                "{line}"
            );
            findings.0.entry(file).or_default().push(Finding {
                line: serde_json::from_value(object["line"].clone())?,
                severity: text("severity")?,
                message: text("message")?,
            });
        }
        Ok(findings)
    }
}

fn no_false_errors(opt: &Opt, spec: &Spec, name: &str, tests: &[PathBuf]) -> Result<Findings> {
    let findings = spec.check(tests)?;
    let has_error = |test: &&PathBuf| findings.errors(test).next().is_some();
    let rejected: Vec<PathBuf> = tests.iter().filter(has_error).cloned().collect();
    let mut differences = Vec::new();
    for (test, verdict) in rejected.iter().zip(opt.read_all(&rejected)?) {
        let first = findings.errors(test).next().filter(|_| verdict.is_ok());
        differences.extend(
            first.map(|error| format!("{}:{}: {}", test.display(), error.line, error.message)),
        );
    }
    let warnings = findings
        .0
        .values()
        .flatten()
        .filter(|finding| finding.severity == "warning");
    println!(
        "{:>8} {name} tests, with {} warnings",
        tests.len(),
        warnings.count()
    );
    println!("{:>8} of them with errors", rejected.len());
    expect_none("of those that opt accepts", &differences)?;
    Ok(findings)
}

/// The verdicts that `cargo test` pins must be `opt`'s, and so must those on each attribute that LLVM declares.
fn syntax(opt: &Opt, spec: &Spec, include_dir: &Path) -> Result<()> {
    let pinned = fs::read_to_string(repository().join("tests/specs/intrinsics/modules/calls.txt"))?;
    let mut calls: Vec<String> = pinned.lines().step_by(2).map(str::to_owned).collect();
    let attributes = tdgen::Config::new().read(include_dir.join("llvm/IR/Attributes.td"))?;
    for attribute in attributes.defs_of("EnumAttr") {
        let name: &str = attribute.get("AttrString")?;
        let kinds: Vec<tdgen::records::Record> = attribute.get("Properties")?;
        if kinds.iter().any(|kind| kind.name() == "FnAttr") {
            calls.push(format!("call i32 @llvm.nvvm.read.ptx.sreg.tid.x() {name}"));
        }
    }
    let folder = tempfile::tempdir()?;
    let wrap = |call| format!("define void @f(ptr %p) {{\n{call}\nret void\n}}");
    let modules = write_all(folder.path(), calls.iter().map(wrap))?;
    let findings = spec.check(&modules)?;
    let mut differences = Vec::new();
    for ((call, module), verdict) in calls.iter().zip(&modules).zip(opt.read_all(&modules)?) {
        // The verifier has rules on attributes, which are no matter of intrinsics.
        let is_parsed =
            (verdict.err()).is_none_or(|message| message.contains("input module is broken"));
        if is_parsed != findings.errors(module).next().is_none() {
            differences.push(call.clone());
        }
    }
    println!("{:>8} spellings of a call", calls.len());
    expect_none("that only one of the two reads", &differences)
}

fn read(path: &Path) -> Result<String> {
    Ok(String::from_utf8_lossy(&fs::read(path)?).into_owned())
}

fn write_all(
    folder: &Path,
    modules: impl IntoIterator<Item = impl AsRef<[u8]>>,
) -> Result<Vec<PathBuf>> {
    let write = |(index, module)| {
        let path = folder.join(format!("{index}.ll"));
        Ok(fs::write(&path, module).map(|()| path)?)
    };
    modules.into_iter().enumerate().map(write).collect()
}

fn expect_none(what: &str, differences: &[String]) -> Result<()> {
    println!("{:>8} {what}", differences.len());
    let shown = &differences[..differences.len().min(SHOWN_DIFFERENCES)];
    ensure!(
        differences.is_empty(),
        "tdgen differs from opt:\n{}",
        shown.join("\n")
    );
    Ok(())
}

/// The items of a list, where commas in brackets separate nothing.
fn split_list(list: &str) -> Vec<&str> {
    let mut depth = 0;
    let items = list.split(|next| {
        depth += i32::from("<([{".contains(next)) - i32::from(">)]}".contains(next));
        next == ',' && depth == 0
    });
    items
        .map(str::trim)
        .filter(|item| !item.is_empty())
        .collect()
}
