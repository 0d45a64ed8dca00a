//! The loop: the life of a session, and what the editor tells it.

use std::io::Write;
use std::sync::mpsc::{Receiver, Sender};
use std::time::{Duration, Instant};

use lsp_server::{ErrorCode, Message, Notification, Request, RequestId, Response};
use lsp_types::notification::{self as notice, Notification as _};
use lsp_types::request::{Initialize, Request as _, Shutdown};
use serde_json::{Value, json};

use super::documents::Documents;
use super::features::{self, diagnostics::Board};
use super::requests::Requests;
use super::specs::Specs;
use super::transport::{self, Incoming};
use super::{Event, Settings, paths};

/// Not every editor watches files, so the server looks at them this often.
const BETWEEN_POLLS: Duration = Duration::from_secs(1);
/// How often waiting requests are looked at.
const TICK: Duration = Duration::from_millis(50);
/// How long `shutdown` waits for the answers to earlier requests.
const LAST_WAIT: Duration = Duration::from_secs(2);

enum Stage {
    New,
    Serving,
    /// With the request, and when it is answered at the latest.
    ShuttingDown(RequestId, Instant),
    ShutDown,
}

pub(super) struct Server<'o> {
    output: &'o mut dyn Write,
    stage: Stage,
    has_input: bool,
    documents: Documents,
    specs: Specs,
    requests: Requests,
    board: Board,
}

impl<'o> Server<'o> {
    pub(super) fn new(
        settings: Settings,
        events: Sender<Event>,
        output: &'o mut dyn Write,
    ) -> Self {
        Self {
            output,
            stage: Stage::New,
            has_input: true,
            documents: Documents::default(),
            specs: Specs::new(settings, events.clone()),
            requests: Requests::new(events),
            board: Board::default(),
        }
    }

    /// Tells whether the session was shut down before it ended.
    pub(super) fn run(mut self, queue: &Receiver<Event>) -> bool {
        let mut next_poll = Instant::now() + BETWEEN_POLLS;
        while self.has_input || matches!(self.stage, Stage::ShuttingDown(..)) {
            let is_idle = self.requests.is_empty();
            let first = queue.recv_timeout(if is_idle { BETWEEN_POLLS } else { TICK });
            // A burst of edits starts one run.
            (first.into_iter().chain(queue.try_iter())).for_each(|event| self.handle(event));
            if next_poll <= Instant::now() && self.documents.iter().next().is_some() {
                next_poll = Instant::now() + BETWEEN_POLLS;
                self.specs.check_disk(&self.documents);
                self.specs.replan(&self.documents);
            }
            self.catch_up();
        }
        matches!(self.stage, Stage::ShutDown)
    }

    fn catch_up(&mut self) {
        if matches!(self.stage, Stage::New | Stage::ShutDown) {
            return;
        }
        self.specs.update(&self.documents);
        for params in self.board.changes(&self.specs, &self.documents) {
            self.send(Notification::new(
                notice::PublishDiagnostics::METHOD.to_owned(),
                params,
            ));
        }
        let answers = self.requests.answer_ready(&self.specs, &self.documents);
        self.send_all(answers);
        if let Stage::ShuttingDown(id, deadline) = &self.stage
            && (self.requests.is_empty() || *deadline <= Instant::now())
        {
            let mut answers = self.requests.cancel(|_| true);
            answers.push(Response::new_ok(id.clone(), ()));
            self.send_all(answers);
            self.stage = Stage::ShutDown;
            self.specs.stop();
        }
    }

    /// If the editor is gone, the input ends too.
    fn send(&mut self, message: impl Into<Message>) {
        _ = message.into().write(&mut self.output);
    }

    fn send_all(&mut self, answers: impl IntoIterator<Item = Response>) {
        answers.into_iter().for_each(|answer| self.send(answer));
    }

    fn handle(&mut self, event: Event) {
        match event {
            Event::Received(Incoming::Message(Message::Request(request))) => self.request(request),
            Event::Received(Incoming::Message(Message::Notification(notification))) => {
                if matches!(self.stage, Stage::Serving) {
                    self.notification(notification);
                }
            }
            Event::Received(Incoming::Message(Message::Response(_))) => {}
            Event::Received(Incoming::Malformed(refusal)) => {
                _ = transport::write_raw(self.output, &refusal);
            }
            Event::EndOfInput => self.has_input = false,
            Event::Planned(plan) => self.specs.adopt(plan),
            Event::Analysed(analysis) => self.specs.accept(analysis),
            Event::Amended => {}
            Event::Surveyed(answer) => {
                let answer = self.requests.surveyed(answer);
                self.send_all(answer);
            }
        }
    }

    fn request(&mut self, mut request: Request) {
        let id = request.id.clone();
        let refusal = |code: ErrorCode, why: &str| {
            Some(Response::new_err(id.clone(), code as i32, why.to_owned()))
        };
        let answer = match (&self.stage, request.method.as_str()) {
            (Stage::New, Initialize::METHOD) => Some(Response::new_ok(
                request.id,
                self.initialize(&request.params),
            )),
            (Stage::New, _) => refusal(ErrorCode::ServerNotInitialized, "`initialize` comes first"),
            (Stage::Serving, Initialize::METHOD) => {
                refusal(ErrorCode::InvalidRequest, "`initialize` comes only once")
            }
            (Stage::Serving, Shutdown::METHOD) => {
                self.stage = Stage::ShuttingDown(request.id, Instant::now() + LAST_WAIT);
                return self.catch_up();
            }
            (Stage::Serving, _) => {
                mend_uri(&mut request.params);
                self.specs.check_disk(&self.documents);
                self.specs.update(&self.documents);
                self.requests.receive(request, &self.specs, &self.documents)
            }
            _ => refusal(ErrorCode::InvalidRequest, "the server is shut down"),
        };
        self.send_all(answer);
    }

    /// Reads only what it needs, so that no odd capability of an editor can make it fail.
    fn initialize(&mut self, params: &Value) -> Value {
        self.stage = Stage::Serving;
        let folders = params["workspaceFolders"].as_array().into_iter().flatten();
        (folders
            .map(|folder| &folder["uri"])
            .chain([&params["rootUri"]]))
        .filter_map(Value::as_str)
        .for_each(|uri| self.documents.add_folder(uri));
        json!({
            "capabilities": features::capabilities(),
            "serverInfo": { "name": "tdgen", "version": env!("CARGO_PKG_VERSION") },
        })
    }

    /// One that is unknown or malformed is dropped, since there is no way to answer it.
    fn notification(&mut self, Notification { method, mut params }: Notification) -> Option<()> {
        if let Some(path) = mend_uri(&mut params).map(|uri| self.documents.path(uri))
            && method != notice::DidSaveTextDocument::METHOD
        {
            // The positions of waiting requests are in the text that is about to go.
            let answers = (self.requests).answer_now(&path, &self.specs, &self.documents);
            self.send_all(answers);
        }
        match method.as_str() {
            notice::DidOpenTextDocument::METHOD => {
                let item = read::<notice::DidOpenTextDocument>(params)?.text_document;
                (self.board).forget_version(&self.documents.path(item.uri.as_str()));
                (self.documents).open(&item.uri, item.version, item.text.into_bytes());
            }
            notice::DidChangeTextDocument::METHOD => {
                let params = read::<notice::DidChangeTextDocument>(params)?;
                let item = params.text_document;
                (self.documents).change(&item.uri, item.version, params.content_changes);
            }
            notice::DidCloseTextDocument::METHOD => {
                let item = read::<notice::DidCloseTextDocument>(params)?.text_document;
                self.documents.close(&item.uri);
            }
            notice::DidSaveTextDocument::METHOD => self.specs.check_disk(&self.documents),
            notice::DidChangeWatchedFiles::METHOD => {
                self.specs.check_disk(&self.documents);
                self.specs.note_disk_change();
            }
            notice::DidChangeWorkspaceFolders::METHOD => {
                let event = read::<notice::DidChangeWorkspaceFolders>(params)?.event;
                for folder in event.removed {
                    let path = self.documents.path(folder.uri.as_str());
                    self.documents.folders.remove(&path);
                }
                (event.added.iter())
                    .for_each(|folder| self.documents.add_folder(folder.uri.as_str()));
                self.specs.note_disk_change();
            }
            notice::Cancel::METHOD => {
                let id: RequestId = serde_json::from_value(params.get("id")?.clone()).ok()?;
                let answers = self.requests.cancel(|own| *own == id);
                self.send_all(answers);
            }
            _ => {}
        }
        Some(())
    }
}

fn read<N: notice::Notification>(params: Value) -> Option<N::Params> {
    serde_json::from_value(params).ok()
}

/// Returns the URI of the document that `params` are about.
fn mend_uri(params: &mut Value) -> Option<&str> {
    let uri = params.pointer_mut("/textDocument/uri")?;
    *uri = paths::strict(uri.as_str()?).into();
    uri.as_str()
}
