//! `tdgen lsp`.

use std::path::{self, PathBuf};

use clap::Args;

use super::arguments::Reading;
use super::{Console, REJECTED, SUCCESS, Stop};
use crate::lsp::{self, Settings};

#[derive(Args)]
pub(super) struct Serving {
    /// Root files, for the files that they include [default: those that no other file includes]
    #[arg(value_name = "ROOT")]
    roots: Vec<PathBuf>,

    /// Take roots and their include folders from this tablegen_compile_commands.yml too
    #[arg(long, value_name = "FILE")]
    compile_commands: Vec<PathBuf>,

    /// Editors pass this to choose the only transport that there is
    #[arg(long, hide = true)]
    stdio: bool,

    #[command(flatten)]
    pub(super) reading: Reading,
}

impl Console<'_> {
    pub(super) fn serve(&mut self, arguments: &Serving) -> Result<u8, Stop> {
        let absolute = |paths: &[PathBuf]| {
            let each = paths
                .iter()
                .map(|path| path::absolute(path::Path::new(".").join(path)));
            (each.collect::<Result<Vec<_>, _>>())
                .map_err(|error| Stop::BadUsage(format!("cannot tell the current folder: {error}")))
        };
        let mut config = arguments.reading.config();
        config.include_dirs = absolute(&config.include_dirs)?;
        let settings = Settings {
            config,
            roots: absolute(&arguments.roots)?,
            compile_commands: absolute(&arguments.compile_commands)?,
        };
        let is_shut_down = lsp::serve(settings, self.stdin, self.stdout);
        Ok(if is_shut_down { SUCCESS } else { REJECTED })
    }
}
