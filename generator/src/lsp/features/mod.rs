//! What the server does for an editor.

mod comments;
pub(super) mod completion;
pub(super) mod diagnostics;
pub(super) mod fixes;
pub(super) mod formatting;
pub(super) mod hover;
pub(super) mod navigation;
pub(super) mod rename;
pub(super) mod symbols;
mod uses;

use serde_json::{Value, json};

use crate::source::is_word_byte;

pub(super) fn capabilities() -> Value {
    json!({
        "positionEncoding": "utf-16",
        "textDocumentSync": {
            "openClose": true,
            "change": lsp_types::TextDocumentSyncKind::INCREMENTAL,
            "save": true,
        },
        "hoverProvider": true,
        "completionProvider": { "triggerCharacters": ["!", ".", "\"", "/"] },
        "signatureHelpProvider": { "triggerCharacters": ["<", ","] },
        "definitionProvider": true,
        "referencesProvider": true,
        "renameProvider": { "prepareProvider": true },
        "documentSymbolProvider": true,
        "workspaceSymbolProvider": true,
        "codeActionProvider": true,
        "documentFormattingProvider": true,
        "workspace": { "workspaceFolders": { "supported": true, "changeNotifications": true } },
    })
}

/// How well a name fits what has been typed. Less is better.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fit {
    Whole,
    Start,
    Inside,
}

impl Fit {
    /// Case does not count.
    fn of(name: &[u8], typed: &[u8]) -> Option<Self> {
        let Some(first) = typed.first() else {
            return Some(Self::Start);
        };
        let is_typed =
            |part: &[u8]| part[0].eq_ignore_ascii_case(first) && part.eq_ignore_ascii_case(typed);
        Some(match name.windows(typed.len()).position(is_typed)? {
            0 if name.len() == typed.len() => Self::Whole,
            0 => Self::Start,
            _ => Self::Inside,
        })
    }
}

/// Where `word` stands in `text`, other than as a part of a longer one.
fn find_word<'t>(text: &'t [u8], word: &'t [u8]) -> impl Iterator<Item = usize> + 't {
    let is_joined = |at: Option<usize>| {
        at.and_then(|at| text.get(at))
            .copied()
            .is_some_and(is_word_byte)
    };
    memchr::memmem::find_iter(text, word)
        .filter(move |&at| !is_joined(at.checked_sub(1)) && !is_joined(Some(at + word.len())))
}

fn markdown(value: String) -> lsp_types::MarkupContent {
    let kind = lsp_types::MarkupKind::Markdown;
    lsp_types::MarkupContent { kind, value }
}
