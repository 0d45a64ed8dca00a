//! Replaces an argument `@FILE` with the arguments in that file, as LLVM's tools do.

use std::ffi::OsString;
use std::fs;
use std::path::Path;

/// Files may name one another, in a cycle too.
const MOST_FILES: usize = 100;

/// An argument that names no file stays, since a query may start with `@`. The error is a usage message.
pub(super) fn expand(
    arguments: impl IntoIterator<Item = OsString>,
) -> Result<Vec<OsString>, String> {
    let (mut expanded, mut files) = (Vec::new(), 0);
    let mut rest = Vec::from_iter(arguments);
    rest.reverse();
    while let Some(argument) = rest.pop() {
        let file = argument.to_str().and_then(|text| text.strip_prefix('@'));
        let Some(file) = file.filter(|file| Path::new(file).is_file()) else {
            expanded.push(argument);
            continue;
        };
        files += 1;
        if files > MOST_FILES {
            return Err(format!("`@{file}` names itself, or too many other files"));
        }
        let text =
            fs::read_to_string(file).map_err(|error| format!("cannot read `{file}`: {error}"))?;
        let text = text.trim_start_matches('\u{FEFF}').replace('\r', "\n");
        let words = shlex::split(&text).ok_or(format!("a quote in `{file}` is not closed"))?;
        rest.extend(words.into_iter().rev().map(OsString::from));
    }
    Ok(expanded)
}
