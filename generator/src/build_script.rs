//! Generates Rust from a `build.rs`.

use std::env;
use std::io::{self, Write};
use std::path::Path;

use crate::config::Config;
use crate::diagnostic::{Diagnostic, Diagnostics};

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
    /// If the spec has an error, or the output cannot be written. Return the error from `main`, and
    /// cargo shows it with its excerpts.
    pub fn compile(&self, spec: impl AsRef<Path>) -> Result<(), Diagnostics> {
        let spec = spec.as_ref();
        let Some(out_dir) = env::var_os("OUT_DIR") else {
            let error = Diagnostic::unlocated("`OUT_DIR` is not set");
            return Err(error
                .with_help("outside a `build.rs`, use `read` and `generate_rust`")
                .into());
        };
        let records = self.read(spec)?;
        for file in records.files() {
            tell_cargo("rerun-if-changed", &file.to_string_lossy())?;
        }
        pass_on(records.warnings())?;
        let rust = self.generate_rust(&records)?;
        pass_on(rust.warnings())?;
        let mut name = spec.file_stem().unwrap_or_default().to_owned();
        name.push(".rs");
        Ok(rust.write(Path::new(&out_dir).join(name))?)
    }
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
