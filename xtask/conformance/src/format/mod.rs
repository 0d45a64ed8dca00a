//! Runs `tdgen fmt` on copies of LLVM's and MLIR's files.

mod reading;

use std::fs;
use std::hash::{DefaultHasher, Hasher};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use tdgen::Config;
use tdgen_tests::files_in;

use crate::{Options, llvm_source, optional, parallel, tools};
use reading::Reading;

/// The share of lines that must not be reached.
const MOST_CHANGED: f64 = 0.1;

pub(crate) fn run(options: &Options) -> Result<()> {
    let (headers, copy) = (tools::llvm_include_dir(tools::LLVM)?, tempfile::tempdir()?);
    // MLIR's files include LLVM's, so those are copied first.
    for project in ["llvm", "mlir"] {
        let files = format_copies(
            &headers,
            project,
            copy.path(),
            &format!("{project} {}", tools::LLVM),
        )?;
        compare_records(&files, &headers, copy.path(), |base, _| {
            vec![base.to_owned()]
        })?;
    }
    optional("formatted back ends", back_ends(options))
}

fn back_ends(options: &Options) -> Result<()> {
    let (source, copy) = (options.llvm_source()?, tempfile::tempdir()?);
    format_copies(source, "include", copy.path(), "what the back ends include")?;
    format_copies(source, "lib/Target", copy.path(), "the back ends")?;
    let roots = llvm_source::roots(source)?;
    let include_dirs = |base: &Path, root: &Path| llvm_source::include_dirs(base, root).into();
    let evaluated = compare_records(&roots, source, copy.path(), include_dirs)?;
    ensure!(evaluated == roots.len(), "a back end is refused");
    Ok(())
}

/// Counts for one file, or for many.
#[derive(Default)]
struct Tally {
    lines: usize,
    changed_lines: usize,
    /// No line of the file is indented, as in some that LLVM generates.
    is_flat: bool,
    comments: usize,
    /// The lines whose indentation the structure decides.
    structural_lines: usize,
    /// Those of them that are wrong once all indentation is removed.
    misplaced_lines: usize,
}

/// Writes each file under `base/folder`, formatted, to its place under `copy`. Returns the originals.
fn format_copies(base: &Path, folder: &str, copy: &Path, what: &str) -> Result<Vec<PathBuf>> {
    let files = files_in(&base.join(folder), "td")?;
    let tallies = parallel::map(&files, |file| {
        format_copy(file, &copy.join(file.strip_prefix(base)?))
            .with_context(|| file.display().to_string())
    });
    let tallies = tallies.into_iter().collect::<Result<Vec<_>>>()?;
    let sum = |count: fn(&Tally) -> usize| tallies.iter().map(count).sum::<usize>();
    let (changed, lines) = (sum(|tally| tally.changed_lines), sum(|tally| tally.lines));
    let (misplaced, share) = (
        sum(|tally| tally.misplaced_lines),
        changed as f64 / lines as f64,
    );
    println!(
        "{what}: {} files; {changed} of {lines} lines change ({:.1}%), and none in a second run; {} comments are kept",
        files.len(),
        100.0 * share,
        sum(|tally| tally.comments),
    );
    println!(
        "  without indentation, {misplaced} of {} statements and closing braces are misplaced, and none once formatted",
        sum(|tally| tally.structural_lines),
    );
    // A file without indentation is to get it back, so it cannot also be spared.
    let indented = || tallies.iter().filter(|tally| !tally.is_flat);
    let (changed, lines) = indented().fold((0, 0), |sum, tally| {
        (sum.0 + tally.changed_lines, sum.1 + tally.lines)
    });
    let bounded_share = changed as f64 / lines as f64;
    println!(
        "  {:.1}% of the lines change in the {} files that have any indentation",
        100.0 * bounded_share,
        indented().count()
    );
    ensure!(bounded_share < MOST_CHANGED, "too many lines change");
    ensure!(misplaced > 0, "the check of the structure sees nothing");
    Ok(files)
}

fn format_copy(file: &Path, copy: &Path) -> Result<Tally> {
    let original = fs::read(file)?;
    let formatted = format(&original)?;
    ensure!(format(&formatted)? == formatted, "a second run changes it");
    let reading = Reading::of(&original);
    let reread = Reading::of(&formatted);
    ensure!(reread.comments == reading.comments, "a comment changes");
    // This covers the files that no root includes, too.
    ensure!(reread.words().eq(reading.words()), "a token changes");
    fs::create_dir_all(copy.parent().context("no folder")?)?;
    fs::write(copy, &formatted)?;

    let unindented = reading.without_indentation();
    let restored = Reading::of(&format(&unindented)?).structural_lines();
    if let Some((line, _)) = restored.iter().find(|(_, is_right)| !is_right) {
        anyhow::bail!("without its indentation, line {line} is not restored");
    }
    let before = Reading::of(&unindented).structural_lines();
    let [old_lines, new_lines] = [&original, &formatted]
        .map(|text| Vec::from_iter(text.split_inclusive(|&byte| byte == b'\n')));
    ensure!(
        old_lines.len() == new_lines.len(),
        "the number of lines changes"
    );
    Ok(Tally {
        lines: old_lines.len(),
        changed_lines: old_lines
            .iter()
            .zip(&new_lines)
            .filter(|(old, new)| old != new)
            .count(),
        is_flat: unindented == original,
        comments: reading.comments.len(),
        structural_lines: restored.len(),
        misplaced_lines: before.iter().filter(|(_, is_right)| !is_right).count(),
    })
}

fn format(mut text: &[u8]) -> Result<Vec<u8>> {
    let (mut stdout, mut stderr) = (Vec::new(), Vec::new());
    let status = tdgen::cli::run(
        ["fmt".into(), "-".into()],
        &mut text,
        &mut stdout,
        &mut stderr,
    );
    ensure!(status == 0, "{}", String::from_utf8_lossy(&stderr));
    Ok(stdout)
}

/// Evaluates each of `roots` under `base` and under `copy`, and returns how many can be evaluated.
fn compare_records(
    roots: &[PathBuf],
    base: &Path,
    copy: &Path,
    include_dirs: impl Fn(&Path, &Path) -> Vec<PathBuf> + Sync,
) -> Result<usize> {
    let digest = |base: &Path, relative: &Path| -> Result<Option<u64>> {
        let root = base.join(relative);
        let config =
            (include_dirs(base, &root).into_iter()).fold(Config::new(), Config::include_dir);
        let Ok(records) = config.read(&root) else {
            return Ok(None);
        };
        ensure!(
            records.files().all(|file| file.starts_with(base)),
            "{} reads another tree",
            root.display()
        );
        let mut digest = Digest::default();
        records.write_text(&mut digest)?;
        Ok(Some(digest.0.finish()))
    };
    let outcomes = parallel::map(roots, |root| {
        let relative = root.strip_prefix(base)?;
        let records = digest(base, relative)?;
        ensure!(
            digest(copy, relative)? == records,
            "the records of {} change",
            root.display()
        );
        Ok(usize::from(records.is_some()))
    });
    let evaluated: usize = outcomes.into_iter().sum::<Result<_>>()?;
    println!(
        "  {evaluated} roots have the same records; {} files cannot be evaluated alone, before or after",
        roots.len() - evaluated
    );
    ensure!(evaluated > 0, "no file can be evaluated");
    Ok(evaluated)
}

/// The records of a back end are hundreds of megabytes of text.
#[derive(Default)]
struct Digest(DefaultHasher);

impl Write for Digest {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
