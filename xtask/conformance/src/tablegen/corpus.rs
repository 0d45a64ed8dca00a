//! The files that exist: LLVM's and MLIR's, LLVM's language tests, and our own.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use tdgen_tests::{files_in, repository};

use super::compare::{BOTH_DUMPS, Case, Judges, Verdict, newest_judges, summarize};
use crate::{Options, llvm_source, optional, parallel, tools};

const OLDER_LLVM: u32 = 19;

/// `llvm-tblgen` does not end on these, or writes past the end of an array.
const REFUSED_ON_PURPOSE: [&str; 2] = [
    r#"defvar x = !subst("", "a", "b");"#,
    "def a { bits<2> x; let x{2} = 1; }",
];

/// The one judge for the files of LLVM `version`.
fn judge_of(version: u32) -> Result<Judges> {
    Ok(vec![match version {
        tools::NEWEST_LLVM => tools::newest_tblgen()?,
        _ => tools::llvm_tool("llvm-tblgen")?,
    }])
}

fn compare_all(
    what: &str,
    judges: &Judges,
    cases: &[Case],
    actions: &[&str],
) -> Result<Vec<Verdict>> {
    let verdicts = parallel::map(cases, |case| case.compare(judges, actions));
    let verdicts = verdicts.into_iter().collect::<Result<Vec<_>>>()?;
    summarize(what, &verdicts)?;
    Ok(verdicts)
}

fn compare_folder(what: &str, judges: &Judges, dir: &Path, include_dir: &Path) -> Result<()> {
    let cases: Vec<_> = files_in(dir, "td")?
        .iter()
        .map(|file| Case::file(file, &[include_dir]))
        .collect();
    compare_all(what, judges, &cases, BOTH_DUMPS).map(drop)
}

/// Every `.td` file that LLVM and MLIR install.
pub(crate) fn headers(_: &Options) -> Result<()> {
    for (version, project) in [
        (OLDER_LLVM, "llvm"),
        (tools::LLVM, "llvm"),
        (tools::LLVM, "mlir"),
        (tools::NEWEST_LLVM, "llvm"),
    ] {
        let include_dir = tools::llvm_include_dir(version)?;
        compare_folder(
            &format!("files of {project} {version}"),
            &judge_of(version)?,
            &include_dir.join(project),
            &include_dir,
        )?;
    }
    Ok(())
}

/// Small files that each test a part of the language.
pub(crate) fn language(options: &Options) -> Result<()> {
    let own = repository().join("generator/tests/language");
    let judges = newest_judges()?;
    compare_folder("language tests of ours", &judges, &own, &own)?;
    let mut mistakes = Vec::new();
    for file in files_in(&repository().join("generator/tests/diagnostics"), "txt")? {
        let text = fs::read_to_string(file)?;
        let specs = text.lines().filter_map(|line| line.strip_prefix("> "));
        let specs = specs.filter(|spec| !REFUSED_ON_PURPOSE.contains(spec));
        mistakes.extend(specs.map(|spec| Case {
            stdin: spec.replace('⏎', "\n"),
            ..Case::default()
        }));
    }
    compare_all(
        "mistakes that our tests pin",
        &judges,
        &mistakes,
        BOTH_DUMPS,
    )?;
    let probes = options.shared("tablegen/probes");
    optional(
        "probes",
        probes.and_then(|probes| compare_folder("probes", &judges, &probes, &probes)),
    )?;
    optional("LLVM's language tests", llvm_tests(options))
}

fn llvm_tests(options: &Options) -> Result<()> {
    let tests = options.shared("tablegen/llvm-tests")?;
    let (mut cases, mut are_accepted) = (Vec::new(), Vec::new());
    for row in fs::read_to_string(tests.join("runs.tsv"))?.lines().skip(1) {
        let [file, flags, verdict] = row.split('\t').collect::<Vec<_>>()[..] else {
            anyhow::bail!("a row of runs.tsv does not have three columns: {row}");
        };
        let mut case = Case::file(&tests.join(file), &[&tests]);
        case.arguments
            .extend(flags.split_whitespace().map(str::to_owned));
        cases.push(case);
        are_accepted.push(verdict == "accept");
    }
    let verdicts = compare_all(
        "runs of LLVM's language tests",
        &newest_judges()?,
        &cases,
        BOTH_DUMPS,
    )?;
    for ((case, verdict), is_accepted) in cases.iter().zip(verdicts).zip(are_accepted) {
        ensure!(
            (verdict == Verdict::Identical) == is_accepted,
            "runs.tsv has another verdict for {:?}",
            case.arguments
        );
    }
    Ok(())
}

/// Whole back ends, as text only: LLVM builds its JSON in memory, at many times the size of the text.
pub(crate) fn back_ends(options: &Options) -> Result<()> {
    let source = options.llvm_source()?;
    let case = |root: &PathBuf| {
        let [own, shared] = llvm_source::include_dirs(source, root);
        Case::file(root, &[&own, &shared])
    };
    let cases = Vec::from_iter(llvm_source::roots(source)?.iter().map(case));
    let verdicts = compare_all(
        "back ends",
        &judge_of(tools::LLVM)?,
        &cases,
        &BOTH_DUMPS[..1],
    )?;
    ensure!(
        verdicts
            .iter()
            .all(|verdict| *verdict == Verdict::Identical),
        "a back end is refused"
    );
    Ok(())
}
