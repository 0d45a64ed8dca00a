//! Generates Rust from a `build.rs`.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::env;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{self, Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::time::SystemTime;

use crate::config::Config;
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::output;

/// The spec of each file that this process has generated.
static OUTPUTS: Mutex<BTreeMap<PathBuf, PathBuf>> = Mutex::new(BTreeMap::new());

impl Config {
    /// For a `build.rs`: generates `$OUT_DIR/NAME.rs` from the spec `NAME.td`, tells cargo to run the
    /// script again when any file of the spec changes, and passes warnings on to cargo.
    ///
    /// ```ignore
    /// include!(concat!(env!("OUT_DIR"), "/NAME.rs"));
    /// ```
    ///
    /// # Errors
    ///
    /// If the spec has an error, the output cannot be written, or this script has already put other
    /// code there. Return the error from `main`, and cargo shows it with its excerpts.
    pub fn compile(&self, spec: impl AsRef<Path>) -> Result<(), Diagnostics> {
        let mut name = spec.as_ref().file_stem().unwrap_or_default().to_owned();
        name.push(".rs");
        self.compile_to(spec, name)
    }

    /// Like [`compile`](Self::compile), into the file `output` of `$OUT_DIR`.
    ///
    /// # Errors
    ///
    /// Those of `compile`.
    pub fn compile_to(
        &self,
        spec: impl AsRef<Path>,
        output: impl AsRef<Path>,
    ) -> Result<(), Diagnostics> {
        let Some(out_dir) = env::var_os("OUT_DIR") else {
            let error = Diagnostic::unlocated("`OUT_DIR` is not set");
            return Err(error
                .with_help("outside a `build.rs`, use `read` and `generate_rust`")
                .into());
        };
        let (spec, output) = (spec.as_ref(), Path::new(&out_dir).join(output));
        let records = self.read(spec)?;
        for file in records.files() {
            tell_cargo("rerun-if-changed", &file.to_string_lossy())?;
        }
        pass_on(records.warnings())?;
        let rust = self.generate_rust(&records)?;
        pass_on(rust.warnings())?;

        fs::create_dir_all(output.parent().unwrap_or(&output))
            .map_err(|error| output::cannot_write(&output, &error))?;
        claim(&output, spec, rust.code())?;
        watch_for(records.absent_files(), &output)?;
        Ok(rust.write(output)?)
    }
}

/// Refuses to put `code` over other code that this process has generated.
fn claim(output: &Path, spec: &Path, code: &str) -> Result<(), Diagnostic> {
    let mut outputs = OUTPUTS.lock().unwrap_or_else(PoisonError::into_inner);
    match outputs.entry(output::destination(output)) {
        Entry::Vacant(free) => _ = free.insert(spec.to_owned()),
        Entry::Occupied(_) if output::holds(output, |out| out.write_all(code.as_bytes())) => {}
        Entry::Occupied(taken) => {
            let (first, second) = (taken.get().display(), spec.display());
            let name = output.file_name().unwrap_or_default().display();
            let message = format!("both `{first}` and `{second}` generate `{name}`");
            return Err(Diagnostic::unlocated(message)
                .with_help("give one another name with `Config::compile_to`"));
        }
    }
    Ok(())
}

/// Has cargo run the script again when one of the `absent` files appears, and hides an included one.
///
/// Told of an absent file, or of a folder that holds `target`, cargo would run it for ever. But in a
/// folder that it watches, it passes over a link until the link leads somewhere.
fn watch_for(absent: &[PathBuf], output: &Path) -> Result<(), Diagnostic> {
    if absent.is_empty() || !cfg!(unix) {
        return Ok(());
    }
    let folder = output.with_extension("absent-includes");
    let make_links = || {
        if folder.exists() {
            fs::remove_dir_all(&folder)?;
        }
        fs::create_dir(&folder)?;
        for (number, file) in absent.iter().enumerate() {
            output::replace_link(&folder.join(number.to_string()), &path::absolute(file)?)?;
        }
        File::open(&folder)?.set_modified(SystemTime::UNIX_EPOCH)
    };
    make_links().map_err(|error| output::cannot_write(&folder, &error))?;
    tell_cargo("rerun-if-changed", &folder.to_string_lossy())
}

fn pass_on(warnings: &[Diagnostic]) -> Result<(), Diagnostic> {
    warnings.iter().try_for_each(|warning| {
        let text = warning.to_string();
        tell_cargo("warning", text.strip_prefix("warning: ").unwrap_or(&text))
    })
}

/// Each line gets the key, so that no text from a spec is taken for an instruction.
fn tell_cargo(key: &str, text: &str) -> Result<(), Diagnostic> {
    text.lines()
        .try_for_each(|line| writeln!(io::stdout(), "cargo::{key}={line}"))
        .map_err(|error| Diagnostic::unlocated(format!("cannot write to cargo: {error}")))
}
