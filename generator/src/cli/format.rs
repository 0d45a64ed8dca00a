//! `tdgen fmt`.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use clap::Args;

use super::messages::Reporting;
use super::{Console, REJECTED, SUCCESS, Stop, unreadable_input};
use crate::diagnostic::{Diagnostic, Location, Severity};
use crate::format::format;
use crate::output;
use crate::source::read_bounded;
use crate::text::SourceFile;

#[derive(Args)]
pub(super) struct Formatting {
    /// The files to replace; `-` is standard input, which goes to standard output
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,

    /// Write nothing, and fail if a file would change
    #[arg(long)]
    check: bool,

    #[command(flatten)]
    pub(super) reporting: Reporting,
}

impl Console<'_> {
    pub(super) fn format(&mut self, arguments: &Formatting) -> Result<u8, Stop> {
        super::read_input_once(&arguments.files)?;
        let mut status = SUCCESS;
        for path in &arguments.files {
            match self.format_file(path, arguments.check) {
                Ok(()) | Err(Stop::ClosedPipe) => {}
                Err(Stop::Failed(diagnostics)) => {
                    self.report(diagnostics.iter());
                    status = REJECTED;
                }
                Err(stop) => return Err(stop),
            }
        }
        Ok(status)
    }

    fn format_file(&mut self, path: &Path, only_checks: bool) -> Result<(), Stop> {
        let is_piped = path.as_os_str() == "-";
        let (path, original) = if is_piped {
            let text = read_bounded(&mut self.stdin, 0).map_err(unreadable_input)?;
            (Path::new("<stdin>"), text)
        } else {
            (path, read(path, only_checks)?)
        };
        let formatted = format(path, &original)?;
        match (only_checks, is_piped) {
            (false, true) => Ok(self.stdout.write_all(&formatted)?),
            _ if formatted == original => Ok(()),
            (false, false) => Ok(output::write_if_changed(path, &formatted)?),
            (true, _) => Err(unformatted(path, original, formatted).into()),
        }
    }
}

fn read(path: &Path, only_checks: bool) -> Result<Vec<u8>, Diagnostic> {
    let name = path.display();
    let refusal = |help| Diagnostic::unlocated(format!("`{name}` is not a file")).with_help(help);
    if path.is_dir() {
        Err(refusal("name the `.td` files in it"))
    } else if path.exists() && !path.is_file() && !only_checks {
        Err(refusal("`-` formats standard input"))
    } else {
        (File::open(path).and_then(|file| read_bounded(file, 0)))
            .map_err(|error| Diagnostic::unlocated(format!("cannot read `{name}`: {error}")))
    }
}

/// Points at the first change. The two texts have the same lines.
fn unformatted(path: &Path, original: Vec<u8>, formatted: Vec<u8>) -> Diagnostic {
    let [old, new] =
        [original, formatted].map(|text| SourceFile::new(path.to_owned(), text, false));
    let [old_lines, new_lines] = [&old, &new].map(|file| file.text.split(|&byte| byte == b'\n'));
    let message = match old_lines
        .zip(new_lines)
        .filter(|(old, new)| old != new)
        .count()
    {
        1 => "this line is not formatted".to_owned(),
        count => format!("{count} lines are not formatted, of which this is the first"),
    };
    let same = old
        .text
        .iter()
        .zip(&new.text)
        .take_while(|(old, new)| old == new)
        .count();
    Diagnostic::new(
        Severity::Error,
        Some(Location::new(Arc::new(old), same..same)),
        message,
    )
    .with_help("run `tdgen fmt` without `--check`")
}
