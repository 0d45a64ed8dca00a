//! Writes the rule that tells make and ninja which files an output is made from.

use std::fs;
use std::path::{self, Path, PathBuf};

use crate::diagnostic::Diagnostic;
use crate::output::{self, Staged};
use crate::records::Records;

pub(super) fn write(depfile: &Path, target: &Path, records: &Records) -> Result<(), Diagnostic> {
    let mut links = depfile.as_os_str().to_owned();
    links.push(".links");
    let links = PathBuf::from(links);

    let mut words = Vec::new();
    for (number, file) in records.files().enumerate() {
        words.push(
            if is_spellable(file) || !is_spellable(&links) || !cfg!(unix) {
                escaped(file)
            } else {
                let link = links.join(number.to_string());
                fs::create_dir_all(&links)
                    .and_then(|()| output::replace_link(&link, &path::absolute(file)?))
                    .map_err(|error| output::cannot_write(&link, &error))?;
                escaped(&link)
            },
        );
    }
    let mut rules = [escaped(target), b":".into()].concat();
    for word in &words {
        rules.extend([b" ", &word[..]].concat());
    }
    rules.push(b'\n');
    // Without a rule of its own, a file that is deleted would stop make.
    for word in &words[words.len() - records.included_files().len()..] {
        rules.extend([&word[..], b":\n"].concat());
    }
    Staged::new(depfile, |out| out.write_all(&rules))?.commit()
}

/// Whether both tools read the path back. They have no escape in common for `=`, `;`, `%` and others,
/// but both follow a link.
fn is_spellable(path: &Path) -> bool {
    let bytes = path.as_os_str().as_encoded_bytes();
    let is_common = |byte: &u8| {
        byte.is_ascii_alphanumeric() || !byte.is_ascii() || b"/._-+,@~!(){} #$:".contains(byte)
    };
    // To make, `~a` is a home folder and `a(b)` a member of an archive.
    bytes.iter().all(is_common) && !matches!(bytes, [b'~', ..] | [.., b')' | b':' | b' '])
}

fn escaped(path: &Path) -> Vec<u8> {
    let mut text = Vec::new();
    for &byte in path.as_os_str().as_encoded_bytes() {
        match byte {
            b' ' | b'#' => text.extend([b'\\', byte]),
            // Both know the colon of a drive.
            b':' if !cfg!(windows) => text.extend(b"\\:"),
            b'$' => text.extend(b"$$"),
            _ => text.push(byte),
        }
    }
    text
}
