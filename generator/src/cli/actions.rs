//! `tdgen FILE ACTION`.

use std::fs;
use std::io::{self, Write};
use std::path::Path;

use super::arguments::Arguments;
use super::{Console, Stop};
use crate::output::{self, Staged};
use crate::records::Records;
use crate::source::prelude;

impl Console<'_> {
    pub(super) fn act(&mut self, arguments: &Arguments) -> Result<(), Stop> {
        if let Some(dir) = &arguments.write_prelude {
            return write_prelude(dir);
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
        refuse_to_overwrite(
            &records,
            target.into_iter().chain(arguments.depfile.as_deref()),
        )?;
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
                let staged = Staged::new(target, write)?;
                if let Some(depfile) = &arguments.depfile {
                    Staged::new(depfile, |out| write_rule(out, target, &records))?.commit(false)?;
                }
                staged.commit(arguments.write_if_changed)?;
            }
        }
        if self.ends_process {
            std::mem::forget(records);
        }
        Ok(())
    }
}

fn refuse_to_overwrite<'p>(
    records: &Records,
    mut outputs: impl Iterator<Item = &'p Path>,
) -> Result<(), Stop> {
    let is_input = |output: &&Path| {
        let real = fs::canonicalize(output).ok().filter(|real| real.is_file());
        real.is_some()
            && records
                .files()
                .any(|input| fs::canonicalize(input).ok() == real)
    };
    match outputs.find(is_input) {
        Some(path) => Err(Stop::BadUsage(format!(
            "`{}` is a file of the spec, and would be overwritten",
            path.display()
        ))),
        None => Ok(()),
    }
}

/// A rule in make's syntax, which ninja reads too.
fn write_rule(out: &mut dyn Write, target: &Path, records: &Records) -> io::Result<()> {
    let escaped = |path: &Path| {
        let mut text = Vec::new();
        for &byte in path.as_os_str().as_encoded_bytes() {
            match byte {
                b' ' | b'#' => text.extend([b'\\', byte]),
                b'$' => text.extend(b"$$"),
                _ => text.push(byte),
            }
        }
        text
    };
    let mut words = vec![[escaped(target), b":".into()].concat()];
    words.extend(records.included_files().into_iter().map(escaped));
    out.write_all(&[words.join(&b' '), b"\n".into()].concat())
}

fn write_prelude(dir: &Path) -> Result<(), Stop> {
    for (name, text) in prelude::FILES {
        let path = dir.join(name);
        fs::create_dir_all(path.parent().unwrap_or(dir))
            .map_err(|error| output::cannot_write(&path, &error))?;
        output::write_if_changed(&path, text.as_bytes())?;
    }
    Ok(())
}
