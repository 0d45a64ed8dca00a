//! `tdgen FILE ACTION`.

use std::io::Write;
use std::path::Path;

use super::arguments::Arguments;
use super::{Console, Stop, depfile};
use crate::output::{self, Staged};
use crate::records::Records;
use crate::source::prelude;

impl Console<'_> {
    pub(super) fn act(&mut self, arguments: &Arguments) -> Result<(), Stop> {
        if let Some(dir) = &arguments.write_prelude {
            return Ok(prelude::write(dir)?);
        }
        let target = arguments
            .output
            .as_deref()
            .filter(|path| path.as_os_str() != "-");
        if target.is_none() && arguments.depfile.is_some() {
            return Err(Stop::BadUsage(
                "`-d` needs `-o` with the name of a file".to_owned(),
            ));
        }
        let mut config = arguments.reading.config();
        config.looks_beside = arguments.gen_rust;
        let records = self.read(&config, arguments.file.as_deref())?;
        refuse_to_overwrite(&records, arguments, target)?;
        let rust = arguments
            .gen_rust
            .then(|| config.generate_rust(&records))
            .transpose()?;
        self.report(rust.iter().flat_map(|rust| rust.warnings()));

        let write = |out: &mut dyn Write| match &rust {
            Some(rust) => out.write_all(rust.code().as_bytes()),
            None if arguments.null_backend => Ok(()),
            None if arguments.dump_json => records.write_json(out),
            None => records.write_text(out),
        };
        match target {
            None => write(self.stdout)?,
            Some(target) => {
                let stays = arguments.write_if_changed && output::holds(target, write);
                let staged = (!stays).then(|| Staged::new(target, write)).transpose()?;
                if let Some(depfile) = &arguments.depfile {
                    depfile::write(depfile, target, &records)?;
                }
                staged.map(Staged::commit).transpose()?;
            }
        }
        if self.ends_process {
            std::mem::forget(records);
        }
        Ok(())
    }
}

fn refuse_to_overwrite(
    records: &Records,
    arguments: &Arguments,
    target: Option<&Path>,
) -> Result<(), Stop> {
    let is_piped = (arguments.file.as_deref()).is_none_or(|file| file.as_os_str() == "-");
    let inputs = || (records.files()).chain(is_piped.then_some(Path::new("/dev/stdin")));
    let mut earlier = None;
    for path in target.into_iter().chain(arguments.depfile.as_deref()) {
        let file = output::destination(path);
        let reason = if path.exists() && !path.is_file() {
            continue;
        } else if inputs().any(|input| output::destination(input) == file) {
            "is a file of the spec, and would be overwritten"
        } else if earlier.replace(file.clone()) == Some(file) {
            "cannot be both the output and the depfile"
        } else {
            continue;
        };
        return Err(Stop::BadUsage(format!("`{}` {reason}", path.display())));
    }
    Ok(())
}
