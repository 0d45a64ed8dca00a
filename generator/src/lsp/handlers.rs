//! Which feature answers each method, and what it needs for that.

use lsp_server::ErrorCode;
use lsp_types::WorkspaceSymbolResponse;
use lsp_types::request::{self as method, Request as _};
use serde_json::Value;

use super::analysis::Analysis;
use super::features::{completion, fixes, formatting, hover, navigation, rename, symbols};
use super::survey::Survey;
use super::view::{Cursor, View};

/// The code and the message of an error.
pub(super) type Refusal = (ErrorCode, String);
pub(super) type Answer = Result<Value, Refusal>;

/// How a request is answered.
#[derive(Clone, Copy)]
pub(super) enum Handler {
    /// From the text alone.
    Text(fn(Cursor<'_>) -> Answer),
    /// From an analysis, which may be out of date.
    Local(Lateness, fn(&View<'_>, Cursor<'_>, Value) -> Answer),
    /// On another thread, starting from an analysis of the present text.
    Wide(fn(&Survey, &Analysis, Cursor<'_>, Value) -> Answer),
    /// On another thread, and about no file.
    Workspace(fn(&Survey, Value) -> Answer),
}

/// When an analysis that is out of date will do.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Lateness {
    Never,
    /// After a wait, if it has seen the text at the cursor.
    AfterWait,
    /// After a wait, or at once if it lacks only what is being typed.
    WhileTyping,
}

pub(super) fn handler(name: &str) -> Option<Handler> {
    use Handler::{Local, Text, Wide, Workspace};
    use Lateness::{AfterWait, Never, WhileTyping};
    Some(match name {
        method::Formatting::METHOD => {
            Text(|at| json::<method::Formatting>(formatting::edits(at.document)))
        }
        method::HoverRequest::METHOD => Local(AfterWait, |view, at, _| {
            json::<method::HoverRequest>(hover::hover(view, at))
        }),
        method::GotoDefinition::METHOD => Local(AfterWait, |view, at, _| {
            json::<method::GotoDefinition>(navigation::definition(view, at))
        }),
        method::Completion::METHOD => Local(WhileTyping, |view, at, _| {
            json::<method::Completion>(Some(completion::complete(view, at).into()))
        }),
        method::SignatureHelpRequest::METHOD => Local(WhileTyping, |view, at, _| {
            json::<method::SignatureHelpRequest>(completion::signature(view, at))
        }),
        method::DocumentSymbolRequest::METHOD => Local(Never, |view, at, _| {
            json::<method::DocumentSymbolRequest>(Some(symbols::outline(view, at).into()))
        }),
        method::CodeActionRequest::METHOD => Local(Never, |view, at, params| {
            let range = read::<method::CodeActionRequest>(params)?.range;
            json::<method::CodeActionRequest>(Some(fixes::actions(view, at.document, range)))
        }),
        method::PrepareRenameRequest::METHOD => Local(Never, |view, at, _| {
            json::<method::PrepareRenameRequest>(Some(rename::prepare(view, at)?))
        }),
        method::References::METHOD => Wide(|survey, analysis, at, params| {
            let with_declarations = params["context"]["includeDeclaration"] != false;
            json::<method::References>(navigation::references(
                survey,
                analysis,
                at,
                with_declarations,
            ))
        }),
        method::Rename::METHOD => Wide(|survey, analysis, at, params| {
            let name = read::<method::Rename>(params)?.new_name;
            json::<method::Rename>(Some(rename::rename(survey, analysis, at, &name)?))
        }),
        method::WorkspaceSymbolRequest::METHOD => Workspace(|survey, params| {
            let query = read::<method::WorkspaceSymbolRequest>(params)?.query;
            json::<method::WorkspaceSymbolRequest>(Some(WorkspaceSymbolResponse::Nested(
                symbols::search(survey, &query),
            )))
        }),
        _ => return None,
    })
}

fn read<R: method::Request>(params: Value) -> Result<R::Params, Refusal> {
    serde_json::from_value(params).map_err(|error| (ErrorCode::InvalidParams, error.to_string()))
}

fn json<R: method::Request>(result: R::Result) -> Answer {
    serde_json::to_value(result).map_err(|error| (ErrorCode::InternalError, error.to_string()))
}
