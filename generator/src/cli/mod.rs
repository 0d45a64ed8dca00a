//! The command line. It is public only so that the binary and the repository's tests can reach it.

mod actions;
mod arguments;
mod depfile;
mod format;
#[cfg(feature = "lsp")]
mod lsp;
mod messages;
mod modules;
mod queries;
mod response_files;
mod show;

use std::env;
use std::ffi::OsString;
use std::io::{self, IsTerminal, Read, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use arguments::{Arguments, Command};
use clap::CommandFactory;
use messages::MessageFormat;
pub use modules::check_module;

use crate::config::Config;
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::records::Records;
use crate::source::read_bounded;

const SUCCESS: u8 = 0;
const REJECTED: u8 = 1;
const BAD_USAGE: u8 = 2;

/// Why a run ends early.
enum Stop {
    Failed(Diagnostics),
    BadUsage(String),
    /// Nobody reads the output any more.
    ClosedPipe,
}

struct Console<'a> {
    stdin: &'a mut (dyn Read + Send),
    stdout: &'a mut dyn Write,
    stderr: &'a mut dyn Write,
    has_colour: bool,
    message_format: MessageFormat,
    /// The process ends with the run, so freeing memory would only take time.
    ends_process: bool,
}

/// Runs the command line of this process.
pub fn main() -> ExitCode {
    if env::args_os().nth(1).is_none_or(|command| command != "lsp") {
        crate::pages::use_huge_pages();
    }
    let is_allowed = env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
        && env::var_os("TERM").is_none_or(|term| term != "dumb");
    let has_colour = is_allowed && io::stderr().is_terminal();
    let (stdin, stdout, stderr) = (
        &mut io::stdin(),
        &mut *unbuffered_stdout(),
        &mut io::stderr().lock(),
    );
    Console {
        stdin,
        stdout,
        stderr,
        has_colour,
        message_format: MessageFormat::default(),
        ends_process: true,
    }
    .run(env::args_os().skip(1))
    .into()
}

/// Output comes in large pieces, which the standard library would search for a last newline.
fn unbuffered_stdout() -> Box<dyn Write> {
    #[cfg(unix)]
    if let Ok(descriptor) = std::os::fd::AsFd::as_fd(&io::stdout()).try_clone_to_owned() {
        return Box::new(std::fs::File::from(descriptor));
    }
    Box::new(io::stdout().lock())
}

/// Runs a command line, given without the program's name, and returns the exit status.
pub fn run(
    arguments: impl IntoIterator<Item = OsString>,
    stdin: &mut (dyn Read + Send),
    stdout: &mut dyn Write,
    stderr: &mut dyn Write,
) -> u8 {
    Console {
        stdin,
        stdout,
        stderr,
        has_colour: false,
        message_format: MessageFormat::default(),
        ends_process: false,
    }
    .run(arguments)
}

impl Console<'_> {
    fn run(&mut self, arguments: impl IntoIterator<Item = OsString>) -> u8 {
        let arguments = Arguments::read(arguments);
        if let Ok(reporting) = arguments.as_ref().map(Arguments::reporting) {
            self.has_colour = reporting.color.unwrap_or(self.has_colour);
            self.message_format = reporting.message_format;
        }
        let outcome = match arguments {
            Ok(arguments) => match &arguments.command {
                Some(Command::Check(queries)) => self.check(queries),
                Some(Command::List(listing)) => self.list(listing).map(|()| SUCCESS),
                Some(Command::Show(showing)) => self.show(showing).map(|()| SUCCESS),
                Some(Command::Fmt(formatting)) => self.format(formatting),
                #[cfg(feature = "lsp")]
                Some(Command::Lsp(serving)) => self.serve(serving),
                Some(Command::Completions { shell }) => self.complete(*shell).map(|()| SUCCESS),
                None => self.act(&arguments).map(|()| SUCCESS),
            },
            Err(error) if error.use_stderr() => {
                let text = error.render().to_string();
                Err(Stop::BadUsage(
                    text.strip_prefix("error: ")
                        .unwrap_or(&text)
                        .trim_end()
                        .to_owned(),
                ))
            }
            Err(help) => write!(self.stdout, "{help}")
                .map(|()| SUCCESS)
                .map_err(Stop::from),
        };
        let flush = |status| match self.stdout.flush().map_err(Stop::from) {
            Ok(()) | Err(Stop::ClosedPipe) => Ok(status),
            Err(stop) => Err(stop),
        };
        match outcome.and_then(flush) {
            Ok(status) => status,
            Err(Stop::ClosedPipe) => SUCCESS,
            Err(Stop::Failed(diagnostics)) => {
                self.report(diagnostics.iter());
                REJECTED
            }
            Err(Stop::BadUsage(message)) => {
                _ = writeln!(self.stderr, "error: {message}");
                BAD_USAGE
            }
        }
    }

    fn complete(&mut self, shell: clap_complete::Shell) -> Result<(), Stop> {
        // The generator would panic if its writer failed.
        let mut script = Vec::new();
        clap_complete::generate(shell, &mut Arguments::command(), "tdgen", &mut script);
        Ok(self.stdout.write_all(&script)?)
    }

    /// Reads a spec from a file, or from standard input if there is none or it is `-`.
    fn read(&mut self, config: &Config, file: Option<&Path>) -> Result<Records, Stop> {
        let records = match file.filter(|file| file.as_os_str() != "-") {
            Some(file) => config.read(file)?,
            None => config.read_source(
                "<stdin>",
                read_bounded(&mut self.stdin, 0).map_err(unreadable_input)?,
            )?,
        };
        self.report(records.warnings());
        Ok(records)
    }
}

fn read_input_once<'p>(inputs: impl IntoIterator<Item = &'p PathBuf>) -> Result<(), Stop> {
    match inputs
        .into_iter()
        .filter(|path| path.as_os_str() == "-")
        .count()
    {
        0 | 1 => Ok(()),
        _ => Err(Stop::BadUsage(
            "standard input, `-`, can be read only once".to_owned(),
        )),
    }
}

fn unreadable_input(error: io::Error) -> Diagnostic {
    Diagnostic::unlocated(format!("cannot read standard input: {error}"))
}

impl From<Diagnostics> for Stop {
    fn from(diagnostics: Diagnostics) -> Self {
        Self::Failed(diagnostics)
    }
}

impl From<Diagnostic> for Stop {
    fn from(diagnostic: Diagnostic) -> Self {
        Self::Failed(diagnostic.into())
    }
}

/// A failure of standard output.
impl From<io::Error> for Stop {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Self::ClosedPipe,
            _ => Diagnostic::unlocated(format!("cannot write to standard output: {error}")).into(),
        }
    }
}
