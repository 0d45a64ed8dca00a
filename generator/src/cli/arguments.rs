//! The command line's flags.

use std::ffi::OsString;
use std::path::PathBuf;

use clap::error::{ContextKind, ErrorKind};
use clap::{ArgAction, Args, CommandFactory, Parser, Subcommand};

use super::format::Formatting;
use super::messages::Reporting;
use super::response_files;
use super::show::{Listing, Showing};
use crate::config::Config;
use crate::diagnostic::nearest;
use crate::limits::Limit;
use crate::source::is_macro_name;

const EXAMPLES: &str = "\
Examples:
  tdgen gpu.td --gen-rust -o src/gpu.rs
  tdgen gpu.td -I include --dump-json
  tdgen check gpu.td 'call void @llvm.gpu.sleep(i32 12)'
  tdgen check gpu.td --file kernel.ll
  tdgen list gpu.td Intrinsic
  tdgen show gpu.td int_gpu_sleep
  tdgen fmt gpu.td
  tdgen --write-prelude include

Flags take one dash or two, and @FILE stands for the arguments in FILE.
Exit status: 0 for success, 1 for a bad spec, query or module, 2 for bad usage.";

const QUERY_EXAMPLES: &str = "\
Examples:
  tdgen check gpu.td 'call void @llvm.gpu.sleep(i32 12)'
  tdgen check gpu.td 'GpuISD::LOAD (ch, i64) -> (f32, ch) mem'
  tdgen check gpu.td --target chip2 --legalize ld.global.stream.b32
  tdgen check gpu.td < queries.txt
  tdgen check gpu.td --file kernel.ll

Each query gets one line: `ok CANONICAL` or `error: MESSAGE`. Findings in a file go to standard error.";

const ACTIONS: [&str; 4] = ["print_records", "dump_json", "null_backend", "gen_rust"];

/// LLVM's build passes these to every run. They are about C++, or about back ends that tdgen lacks.
const IGNORED_FLAGS: [&str; 4] = [
    "long-string-literals",
    "omit-comments",
    "instrument-gisel-coverage",
    "gisel-coverage-file",
];

/// A TableGen compiler that generates Rust.
#[derive(Parser)]
#[command(name = "tdgen", bin_name = "tdgen", version, after_help = EXAMPLES)]
#[command(
    args_conflicts_with_subcommands = true,
    args_override_self = true,
    disable_help_subcommand = true
)]
pub(super) struct Arguments {
    #[command(subcommand)]
    pub(super) command: Option<Command>,

    /// The spec [default: standard input]
    pub(super) file: Option<PathBuf>,

    /// Write to this file instead of standard output
    #[arg(short = 'o', value_name = "OUT")]
    pub(super) output: Option<PathBuf>,

    /// Write a make rule that lists the files of the spec
    #[arg(short = 'd', value_name = "DEPFILE", requires = "output")]
    pub(super) depfile: Option<PathBuf>,

    /// Leave OUT and its time alone if it would not change
    #[arg(long)]
    pub(super) write_if_changed: bool,

    #[command(flatten)]
    pub(super) reading: Reading,

    /// Print all classes and defs (the default)
    #[arg(long, help_heading = "Actions", overrides_with_all = ACTIONS)]
    print_records: bool,

    /// Print all defs as JSON
    #[arg(long, help_heading = "Actions", overrides_with_all = ACTIONS)]
    pub(super) dump_json: bool,

    /// Read the spec and print nothing
    #[arg(long, help_heading = "Actions", overrides_with_all = ACTIONS)]
    pub(super) null_backend: bool,

    /// Generate enums, name tables and verifiers
    #[arg(long, help_heading = "Actions", overrides_with_all = ACTIONS)]
    pub(super) gen_rust: bool,

    /// Write the prelude to DIR/tdgen, for editors and llvm-tblgen
    #[arg(long, help_heading = "Actions", value_name = "DIR", exclusive = true)]
    pub(super) write_prelude: Option<PathBuf>,
}

#[derive(Subcommand)]
pub(super) enum Command {
    /// Try calls, nodes, instructions and modules of LLVM IR against a spec
    #[command(after_help = QUERY_EXAMPLES, args_override_self = true)]
    Check(Queries),
    /// Print the names of the defs of a class
    #[command(args_override_self = true)]
    List(Listing),
    /// Print a def, a class or one field, and a def's rules in words
    #[command(args_override_self = true)]
    Show(Showing),
    /// Indent and space .td files in LLVM's usual style
    #[command(args_override_self = true)]
    Fmt(Formatting),
    /// Serve an editor, over standard input and output
    #[cfg(feature = "lsp")]
    #[command(args_override_self = true)]
    Lsp(super::lsp::Serving),
    /// Print a script with which a shell completes tdgen's commands and flags
    Completions { shell: clap_complete::Shell },
}

#[derive(Args)]
pub(super) struct Queries {
    /// The spec
    pub(super) file: PathBuf,

    /// What to check [default: each line of standard input]
    #[arg(value_name = "QUERY")]
    pub(super) queries: Vec<OsString>,

    /// Check the intrinsics in these modules of LLVM IR; `-` is standard input
    #[arg(long = "file", value_name = "FILE.ll", num_args = 1.., conflicts_with_all = ["queries", "legalize"])]
    pub(super) modules: Vec<PathBuf>,

    /// Check availability too, on a processor, a version, +feature and -feature
    #[arg(long, value_name = "NAME,..", allow_hyphen_values = true)]
    pub(super) target: Vec<String>,

    /// Drop hints until an instruction is legal
    #[arg(long)]
    pub(super) legalize: bool,

    #[command(flatten)]
    pub(super) reading: Reading,
}

#[derive(Args)]
pub(super) struct Reading {
    /// Search this folder for included files
    #[arg(short = 'I', value_name = "DIR", value_parser = any_path())]
    include_dirs: Vec<PathBuf>,

    /// Define a macro for #ifdef
    #[arg(short = 'D', value_name = "NAME", value_parser = macro_name)]
    macros: Vec<String>,

    /// Treat warnings as errors
    #[arg(long)]
    pub(super) deny_warnings: bool,

    #[command(flatten)]
    reporting: Reporting,

    /// Do not warn of unused template arguments
    #[arg(long)]
    no_warn_on_unused_template_args: bool,

    /// Take only the intrinsics with this TargetPrefix, or "" for the generic ones; repeatable
    #[arg(long, value_name = "P")]
    intrinsic_prefix: Vec<String>,

    /// Take only the nodes of this namespace; repeatable [default: all but ISD]
    #[arg(long, value_name = "NS")]
    sdnode_namespace: Vec<String>,

    /// The most defs
    #[arg(long, help_heading = "Limits", value_name = "N", default_value_t = Limit::Defs.default_value())]
    max_defs: u64,

    /// The most elements, bits or bytes in one value
    #[arg(long, help_heading = "Limits", value_name = "N", default_value_t = Limit::Length.default_value())]
    max_length: u64,

    /// The most memory for values and records
    #[arg(long, help_heading = "Limits", value_name = "MIB", default_value_t = Limit::Memory.default_value())]
    max_memory: u64,

    /// The most steps of evaluation
    #[arg(long, help_heading = "Limits", value_name = "MILLIONS", default_value_t = Limit::Steps.default_value())]
    max_steps: u64,
}

/// Build files pass `-I ""`, which clap refuses for a path.
fn any_path() -> impl clap::builder::TypedValueParser<Value = PathBuf> {
    clap::builder::TypedValueParser::map(clap::builder::OsStringValueParser::new(), PathBuf::from)
}

fn macro_name(name: &str) -> Result<String, &'static str> {
    if is_macro_name(name.as_bytes()) {
        Ok(name.to_owned())
    } else {
        Err("a macro has only a name, of letters, digits and `_`")
    }
}

impl Reading {
    pub(super) fn config(&self) -> Config {
        let config = self
            .include_dirs
            .iter()
            .fold(Config::new(), Config::include_dir);
        let config = self.macros.iter().fold(config, Config::define);
        let config = self
            .intrinsic_prefix
            .iter()
            .fold(config, Config::intrinsic_prefix);
        let config = self
            .sdnode_namespace
            .iter()
            .fold(config, Config::sdnode_namespace);
        config
            .deny_warnings(self.deny_warnings)
            .warn_on_unused_template_args(!self.no_warn_on_unused_template_args)
            .limit(Limit::Defs, self.max_defs)
            .limit(Limit::Length, self.max_length)
            .limit(Limit::Memory, self.max_memory)
            .limit(Limit::Steps, self.max_steps)
    }
}

impl Arguments {
    /// Reads flags as LLVM spells them: any with one dash or two, and a switch also as `=true` or `=false`.
    pub(super) fn read(arguments: impl IntoIterator<Item = OsString>) -> Result<Self, clap::Error> {
        let mut command = Self::command();
        command.build();
        let flags: Vec<_> = command
            .get_subcommands()
            .chain([&command])
            .flat_map(clap::Command::get_arguments)
            .collect();
        let arguments = response_files::expand(arguments)
            .map_err(|message| clap::Error::raw(ErrorKind::Io, message))?;
        let (mut are_flags, mut is_target) = (true, false);
        let respell = |argument: OsString| {
            // In `--target -name`, the dash takes a feature away.
            if std::mem::take(&mut is_target) {
                return Some(argument);
            }
            is_target = are_flags && (argument == "--target" || argument == "-target");
            are_flags &= argument != "--";
            let Some(text) = argument
                .to_str()
                .and_then(|text| text.strip_prefix('-'))
                .filter(|_| are_flags)
            else {
                return Some(argument);
            };
            let text = text.strip_prefix('-').unwrap_or(text);
            let (name, value) = text.split_once('=').unwrap_or((text, "true"));
            let is_short = |flag: &&clap::Arg| {
                flag.get_short()
                    .is_some_and(|short| name.chars().eq([short]))
            };
            match flags
                .iter()
                .find(|flag| flag.get_long() == Some(name))
                .map(|flag| (flag.get_action(), value))
            {
                Some((ArgAction::SetTrue, "true" | "1")) => Some(format!("--{name}").into()),
                Some((ArgAction::SetTrue, "false" | "0")) => None,
                Some(_) => Some(format!("--{text}").into()),
                None if IGNORED_FLAGS.contains(&name) => None,
                None if flags.iter().any(is_short) => Some(format!("-{text}").into()),
                // Otherwise clap would take `-dump-jsno` for `-d ump-jsno`.
                None if !text.starts_with(['I', 'D']) && name.contains('-') => {
                    Some(format!("--{text}").into())
                }
                None => Some(argument),
            }
        };
        Self::try_parse_from(
            std::iter::once("tdgen".into()).chain(arguments.into_iter().filter_map(respell)),
        )
        .map_err(explained)
    }

    pub(super) fn reporting(&self) -> &Reporting {
        match &self.command {
            Some(Command::Check(queries)) => &queries.reading.reporting,
            Some(Command::List(listing)) => &listing.reading.reporting,
            Some(Command::Show(showing)) => &showing.reading.reporting,
            Some(Command::Fmt(formatting)) => &formatting.reporting,
            #[cfg(feature = "lsp")]
            Some(Command::Lsp(serving)) => &serving.reading.reporting,
            Some(Command::Completions { .. }) | None => &self.reading.reporting,
        }
    }
}

/// Puts the cause in place of clap's guess.
fn explained(error: clap::Error) -> clap::Error {
    let word = |kind| error.get(kind).map(ToString::to_string);
    let is_back_end = |flag: &String| flag.starts_with("--gen-") || flag.starts_with("--print-");
    let is_misspelt = |flag: &String| nearest(&flag[2..], ["gen-rust", "print-records"]).is_some();
    let message = match (
        error.kind(),
        word(ContextKind::InvalidArg),
        word(ContextKind::InvalidSubcommand),
    ) {
        (ErrorKind::UnknownArgument, Some(flag), _)
            if is_back_end(&flag) && !is_misspelt(&flag) =>
        {
            format!(
                "tdgen has no back end `{flag}`; it has `--gen-rust`, `--print-records`, `--dump-json` and `--null-backend`"
            )
        }
        (ErrorKind::ArgumentConflict, _, Some(command)) if Command::has_subcommand(&command) => {
            format!("`{command}` must be the first argument")
        }
        (ErrorKind::ArgumentConflict | ErrorKind::InvalidSubcommand, _, Some(file)) => {
            format!(
                "tdgen reads one file only, and `{file}` is a second; write a file that includes both"
            )
        }
        _ => return error,
    };
    clap::Error::raw(error.kind(), message)
}
