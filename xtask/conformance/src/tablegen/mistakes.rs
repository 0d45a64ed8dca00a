//! Seeds mistakes into real files. One run must report each on its line, and nothing else.

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use fastrand::Rng;
use tdgen::records::Records;
use tdgen::{Config, Severity};
use tdgen_tests::{Scratch, repository};

use super::slips::{self, Slip};
use crate::{Options, llvm_source, parallel, tools};

const SAMPLE: usize = 60;
const FULL: usize = 1000;
const MOST_IN_A_CASE: usize = 5;
const SHARE_THAT_MAY_FAIL: f64 = 0.05;
/// The cases of a root draw on this many slips for each of them.
const SLIPS_FOR_EACH_CASE: usize = 2;

const HEADERS: [&str; 5] = [
    "mlir/Dialect/Arith/IR/ArithOps.td",
    "mlir/Dialect/GPU/IR/GPUOps.td",
    "mlir/Dialect/LLVMIR/NVVMOps.td",
    "llvm/Frontend/OpenMP/OMP.td",
    "llvm/IR/Intrinsics.td",
];
const BACK_ENDS: [&str; 5] = ["ARM", "AVR", "Mips", "NVPTX", "Sparc"];

struct Root {
    file: PathBuf,
    include_dirs: Vec<PathBuf>,
}

/// A slip, and the file that it is in, as `include` names it.
type Mistake = (PathBuf, Slip);

pub(crate) fn run(options: &Options) -> Result<()> {
    let roots = roots(options)?;
    let each = if options.full { FULL } else { SAMPLE }.div_ceil(roots.len());
    let jobs = Vec::from_iter(roots.iter().zip(options.seed << 8..));
    let outcomes = parallel::map(&jobs, |&(root, seed)| {
        root.try_cases(each, Rng::with_seed(seed))
    });
    let failures = outcomes.into_iter().collect::<Result<Vec<_>>>()?.concat();
    failures.iter().for_each(|failure| println!("{failure}"));

    let count = each * roots.len();
    let right = count - failures.len();
    println!(
        "{right} of {count} cases in {} roots report their mistakes and nothing else",
        roots.len()
    );
    let mut allowed = count as f64 * SHARE_THAT_MAY_FAIL;
    if !options.full {
        // Four standard deviations more, so that a sample does not fail by chance.
        allowed += 4.0 * allowed.sqrt();
    }
    ensure!(failures.len() as f64 <= allowed, "too many cases fail");
    Ok(())
}

fn roots(options: &Options) -> Result<Vec<Root>> {
    let (headers, spec) = (
        tools::llvm_include_dir(tools::LLVM)?,
        repository().join("spec"),
    );
    let root = |dir: &PathBuf, file| Root {
        file: dir.join(file),
        include_dirs: vec![dir.clone()],
    };
    let mut roots = Vec::from_iter(HEADERS.map(|file| root(&headers, file)));
    roots.push(root(&spec, "nvptx.td"));
    if let Some(source) = &options.llvm_source {
        roots.extend(BACK_ENDS.map(|name| {
            let file = source.join(format!("lib/Target/{name}/{name}.td"));
            let include_dirs = llvm_source::include_dirs(source, &file).to_vec();
            Root { file, include_dirs }
        }));
    }
    Ok(roots)
}

impl Root {
    /// Returns a description of each case that fails.
    fn try_cases(&self, count: usize, mut rng: Rng) -> Result<Vec<String>> {
        let clean = self.read(&[])?.0;
        ensure!(
            clean.errors().is_none(),
            "{} has errors",
            self.file.display()
        );
        let pool = self.draw_mistakes(&clean, count * SLIPS_FOR_EACH_CASE, &mut rng)?;
        let mut failures = Vec::new();
        for _ in 0..count {
            let mut case = Vec::<&Mistake>::new();
            let size = rng.usize(1..=MOST_IN_A_CASE);
            for mistake in rng.choose_multiple(&pool, size) {
                let shares_statement = |other: &&Mistake| {
                    other.0 == mistake.0 && other.1.statement == mistake.1.statement
                };
                if !case.iter().any(shares_statement) {
                    case.push(mistake);
                }
            }
            failures.extend(self.judge(&case, clean.warnings().len())?);
        }
        Ok(failures)
    }

    /// A slip is a mistake if the spec is refused with it alone, wherever the error is. One in dead text is none.
    fn draw_mistakes(&self, clean: &Records, count: usize, rng: &mut Rng) -> Result<Vec<Mistake>> {
        let mut files = Vec::new();
        for path in clean.files() {
            files.push((self.included_name(path), fs::read_to_string(path)?));
        }
        let mut pool = Vec::new();
        while pool.len() < count {
            let (name, text) = &files[rng.usize(..files.len())];
            let Some(slip) = slips::draw(text, rng) else {
                continue;
            };
            let mistake = (name.clone(), slip);
            if self.read(&[&mistake])?.0.errors().is_some() {
                pool.push(mistake);
            }
        }
        Ok(pool)
    }

    fn included_name(&self, path: &std::path::Path) -> PathBuf {
        let mut names = (self.include_dirs.iter()).filter_map(|dir| path.strip_prefix(dir).ok());
        names.next().unwrap_or(path).to_owned()
    }

    /// The changed files lie in a folder that is searched first.
    fn read(&self, mistakes: &[&Mistake]) -> Result<(Records, Scratch)> {
        let (scratch, mut by_file) = (Scratch::new()?, BTreeMap::<_, Vec<&Slip>>::new());
        for (name, slip) in mistakes {
            by_file.entry(name).or_default().push(slip);
        }
        for (name, slips) in by_file {
            let mut originals = self.include_dirs.iter().map(|dir| dir.join(name));
            let text =
                fs::read_to_string(originals.find(|path| path.exists()).unwrap_or_default())?;
            let path = scratch.path().join(name);
            fs::create_dir_all(path.parent().unwrap_or(&path))?;
            fs::write(path, slips::apply(text, slips))?;
        }
        let changed_root =
            Some(scratch.path().join(self.included_name(&self.file))).filter(|root| root.exists());
        let config = Config::new().include_dir(scratch.path());
        let config = self.include_dirs.iter().fold(config, Config::include_dir);
        Ok((
            config.read_partial(changed_root.as_ref().unwrap_or(&self.file)),
            scratch,
        ))
    }

    fn judge(&self, case: &[&Mistake], old_warnings: usize) -> Result<Option<String>> {
        let (records, scratch) = self.read(case)?;
        let all = records
            .errors()
            .into_iter()
            .flat_map(|errors| errors.iter());
        let errors = Vec::from_iter(all.filter(|each| each.severity() == Severity::Error));
        let is_at = |error: &tdgen::Diagnostic, (name, slip): &Mistake| {
            (error.location())
                .is_some_and(|at| at.path() == scratch.path().join(name) && at.line() == slip.line)
        };
        let missed = case
            .iter()
            .filter(|mistake| !errors.iter().any(|error| is_at(error, mistake)));
        let mut report = String::from_iter(missed.map(|(name, slip)| {
            format!(
                "  missed: {}:{}: {}\n",
                name.display(),
                slip.line,
                slip.what
            )
        }));
        if report.is_empty()
            && errors.len() == case.len()
            && records.warnings().len() <= old_warnings
        {
            return Ok(None);
        }
        for error in errors
            .iter()
            .filter(|error| !case.iter().any(|mistake| is_at(error, mistake)))
            .take(3)
        {
            let place = error
                .location()
                .map(ToString::to_string)
                .unwrap_or_default();
            report += &format!("  besides: {place}: {}\n", error.message());
        }
        let seeded = case
            .iter()
            .map(|(name, slip)| format!("{}:{} ({})", name.display(), slip.line, slip.what));
        Ok(Some(format!(
            "{} errors for {}\n{}",
            errors.len(),
            Vec::from_iter(seeded).join(", "),
            report.trim_end()
        )))
    }
}
