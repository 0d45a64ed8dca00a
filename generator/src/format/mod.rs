//! The formatter. It changes only spaces and tabs, so all it decides is the column of each piece of text.
//!
//! `page` cuts the file into pieces and rows. `blocks` indents statements, `continuation` ties the other
//! rows to what they stand under, and `columns` places every piece, with the gaps that `spacing` asks for,
//! or more where `cells` finds a table.
//!
//! Each rule leaves alone what it would itself have written, which is why a second run changes nothing.

mod blocks;
mod cells;
mod columns;
mod continuation;
mod page;
mod print;
mod spacing;

use std::path::Path;
use std::sync::Arc;

use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::source::written;
use crate::syntax::outline::Outline;
use crate::text::{SourceFile, Span};
use page::Page;

/// Bounds memory, and keeps columns within 32 bits. LLVM's longest file has under a tenth of this.
const LONGEST_FILE: usize = 16 << 20;

/// Formats the bytes of one file, which diagnostics call `path`. It reads no other file.
///
/// The result has the same lines, with the same ends, and differs only in spaces and tabs between tokens.
pub(crate) fn format(path: &Path, original: &[u8]) -> Result<Vec<u8>, Diagnostics> {
    let refusal =
        |why: &str| Diagnostic::unlocated(format!("cannot format `{}`: {why}", path.display()));
    let too_long = |verb| refusal(&format!("it {verb} longer than {} MiB", LONGEST_FILE >> 20));
    if original.len() > LONGEST_FILE {
        return Err(too_long("is").into());
    }
    let read = |text: &[u8]| Arc::new(SourceFile::new(path.to_owned(), text.to_vec(), false));
    let file = read(original);
    let outline = Outline::of(SourceFile::clone(&file))?;
    let contents = written::contents(&file)?;

    let mut page = Page::new(&file, &contents, &outline.roles);
    let places = blocks::places(&page, &outline.bodies);
    let margins = continuation::margins(&mut page, &places);
    let columns = columns::place(&page, &places, &margins);
    let formatted = print::print(&page, &columns, original, LONGEST_FILE)
        .ok_or_else(|| too_long("would be"))?;

    if formatted != original && !has_contents(&read(&formatted), texts(&file, &contents)) {
        return Err(refusal("that would change its tokens").into());
    }
    Ok(formatted)
}

fn texts<'f>(
    file: &'f SourceFile,
    contents: &'f [(u8, Span)],
) -> impl Iterator<Item = (u8, &'f [u8])> {
    (contents.iter())
        .map(|&(kind, span)| (kind, &file.text[span.start as usize..span.end as usize]))
}

fn has_contents<'f>(
    file: &Arc<SourceFile>,
    mut expected: impl Iterator<Item = (u8, &'f [u8])>,
) -> bool {
    written::contents(file).is_ok_and(|contents| {
        texts(file, &contents).all(|own| expected.next() == Some(own)) && expected.next().is_none()
    })
}
