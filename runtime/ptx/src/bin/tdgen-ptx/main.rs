//! The `tdgen-ptx` command.

mod files;
mod printer;

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::error::ErrorKind;
use clap::{CommandFactory, Parser};
use tdgen_ptx::{Report, Severity, Target};

use printer::{Format, Printer};

/// Checks PTX modules as ptxas does, with no CUDA toolkit or GPU.
///
/// It prints nothing for a module that is legal. The exit status is 1 after an error, and 2 for bad usage.
#[derive(Parser)]
#[command(name = "tdgen-ptx", version)]
struct Arguments {
    /// The modules; `-` is standard input
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,

    /// Check for this processor or version in place of the module's own, such as `sm_80,ptx70`
    #[arg(long, value_name = "NAME,..", value_parser = possible_target, allow_hyphen_values = true)]
    target: Option<Target>,

    /// How findings are printed
    #[arg(long, value_name = "F", default_value = "human")]
    message_format: Format,

    /// Treat warnings as errors
    #[arg(long)]
    deny_warnings: bool,

    /// Print the first target for which the module is legal
    #[arg(long, conflicts_with_all = ["target", "legalize"])]
    lowest_target: bool,

    /// Print the module without the hints that make it illegal
    #[arg(long)]
    legalize: bool,

    /// Write the result of --legalize to this file, which is replaced in one step
    #[arg(short, value_name = "OUT", requires = "legalize")]
    output: Option<PathBuf>,
}

fn possible_target(text: &str) -> Result<Target, String> {
    let target = text.parse::<Target>().map_err(|error| error.to_string())?;
    target.verify().map_err(|error| error.to_string())?;
    Ok(target)
}

fn main() -> ExitCode {
    let arguments = Arguments::parse();
    if arguments.files.len() > 1 && (arguments.lowest_target || arguments.legalize) {
        let message = "--lowest-target and --legalize take one file";
        Arguments::command()
            .error(ErrorKind::TooManyValues, message)
            .exit();
    }
    let mut printer = Printer::new(arguments.message_format);
    let mut has_failed = false;
    for path in &arguments.files {
        let name = files::display_name(path);
        let passes = arguments
            .run(path, &name, &mut printer)
            .unwrap_or_else(|message| {
                printer.failure(&name, &message);
                false
            });
        has_failed |= !passes;
    }
    u8::from(has_failed).into()
}

impl Arguments {
    /// Returns whether the module has no error.
    fn run(&self, path: &Path, name: &str, printer: &mut Printer) -> Result<bool, String> {
        let module = files::read(path).map_err(|error| format!("cannot read `{name}`: {error}"))?;
        let target = self.target.unwrap_or(Target::ANY);
        let (output, mut report) = if self.lowest_target {
            match tdgen_ptx::lowest_target(&module) {
                Ok(lowest) => {
                    printer.bounds(name, &module, &lowest);
                    return self.write(format!("{lowest}\n").as_bytes()).map(|()| true);
                }
                Err(report) => (None, report),
            }
        } else if self.legalize {
            match tdgen_ptx::legalize_for(&module, target) {
                Ok(legalized) => (Some(legalized.module), legalized.report),
                Err(report) => (None, report),
            }
        } else {
            (None, tdgen_ptx::check_for(&module, target))
        };
        if self.deny_warnings {
            deny_warnings(&mut report);
        }
        printer.report(name, &module, &report);
        if let Some(output) = output.filter(|_| report.is_legal()) {
            self.write(&output)?;
        }
        Ok(report.is_legal())
    }

    fn write(&self, bytes: &[u8]) -> Result<(), String> {
        if let Some(path) = self
            .output
            .as_deref()
            .filter(|path| !files::is_standard_output(path))
        {
            let failure = |error| format!("cannot write `{}`: {error}", path.display());
            return files::replace(path, bytes).map_err(failure);
        }
        let mut stdout = io::stdout().lock();
        match stdout.write_all(bytes).and_then(|()| stdout.flush()) {
            Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
                Err(format!("cannot write to standard output: {error}"))
            }
            _ => Ok(()),
        }
    }
}

fn deny_warnings(report: &mut Report) {
    let findings = report.findings.iter_mut();
    for finding in findings.filter(|finding| finding.severity == Severity::Warning) {
        finding.severity = Severity::Error;
    }
}
