//! Paths and URIs. A file is known by its real path, in which no part is a link.

use std::hash::BuildHasher;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::time::SystemTime;
use std::{env, fs};

use percent_encoding::{
    AsciiSet, CONTROLS, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode,
};
use rustc_hash::FxBuildHasher;

use crate::source::prelude;

const ESCAPED_IN_PATH: &AsciiSet = &(NON_ALPHANUMERIC.remove(b'/').remove(b':'))
    .remove(b'-')
    .remove(b'.')
    .remove(b'_')
    .remove(b'~');
const NEVER_IN_URI: &AsciiSet = &(CONTROLS.add(b' ').add(b'"').add(b'<').add(b'>').add(b'\\'))
    .add(b'[')
    .add(b']')
    .add(b'^')
    .add(b'`')
    .add(b'{')
    .add(b'|')
    .add(b'}');

/// Escapes what some editors leave bare, and `lsp_types` refuses.
pub(super) fn strict(uri: &str) -> String {
    utf8_percent_encode(uri, NEVER_IN_URI).to_string()
}

/// A URI that names no file, such as that of a new buffer, gives a relative path.
pub(super) fn from_uri(uri: &str) -> PathBuf {
    let Some(rest) = uri.strip_prefix("file:") else {
        return uri.into();
    };
    let local = (rest.strip_prefix("//localhost/").map(|_| &rest[11..]))
        .or_else(|| rest.strip_prefix("///").map(|_| &rest[2..]));
    let path = percent_decode_str(local.unwrap_or(rest)).decode_utf8_lossy();
    let has_drive = cfg!(windows) && path.as_bytes().get(2) == Some(&b':');
    path.get(usize::from(has_drive)..).unwrap_or(&path).into()
}

pub(super) fn to_uri(path: &Path) -> String {
    let mut text = path.to_string_lossy().into_owned();
    if cfg!(windows) {
        text = format!("/{}", text.trim_start_matches(r"\\?\").replace('\\', "/"));
    }
    format!("file://{}", utf8_percent_encode(&text, ESCAPED_IN_PATH))
}

/// The file need not exist.
pub(super) fn real(path: &Path) -> PathBuf {
    let mut folders = path.ancestors().filter(|folder| folder.is_absolute());
    let resolved = folders.find_map(|folder| {
        let (known, rest) = (folder.canonicalize().ok()?, path.strip_prefix(folder).ok()?);
        Some(known.components().chain(rest.components()).collect())
    });
    resolved.unwrap_or_else(|| path.to_owned())
}

/// How many leading parts two paths share.
pub(super) fn nearness(a: &Path, b: &Path) -> usize {
    a.iter().zip(b).take_while(|(a, b)| a == b).count()
}

/// What changes when a file does.
pub(super) type Stamp = (Option<SystemTime>, u64);

/// Only a regular file has one.
pub(super) fn stamp(path: &Path) -> Option<Stamp> {
    let metadata = fs::metadata(path).ok().filter(fs::Metadata::is_file)?;
    Some((metadata.modified().ok(), metadata.len()))
}

/// Where the prelude is written once an editor is sent there. Each prelude has a folder of its own.
pub(super) static PRELUDE_FOLDER: LazyLock<PathBuf> = LazyLock::new(|| {
    let named = |variable| env::var_os(variable).map(PathBuf::from);
    let caches = [
        named("XDG_CACHE_HOME"),
        named("LOCALAPPDATA"),
        env::home_dir().map(|home| home.join(".cache")),
    ];
    let mut folders = (caches.into_iter().flatten()).map(|cache| cache.join("tdgen"));
    let folder = folders.find(|folder| folder.is_absolute() && fs::create_dir_all(folder).is_ok());
    let name = format!("prelude-{:016x}", FxBuildHasher.hash_one(prelude::FILES));
    real(&folder.unwrap_or_else(env::temp_dir).join(name))
});
