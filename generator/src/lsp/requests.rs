//! Sends each request to its feature, once there is an analysis that is good enough for it.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::Sender;
use std::time::{Duration, Instant};

use lsp_server::{ErrorCode, Request, RequestId, Response};
use lsp_types::Position;

use super::analysis::Analysis;
use super::documents::Documents;
use super::features::completion;
use super::handlers::{Answer, Handler, Lateness, handler};
use super::specs::{Cancellation, Specs};
use super::survey::Survey;
use super::view::{Cursor, View};
use super::{Event, contained, in_background, tidily};

/// After this long, a request is answered from the last analysis if it can be.
const PATIENCE: Duration = Duration::from_millis(500);

fn refuse(id: RequestId, code: ErrorCode, why: &str) -> Response {
    Response::new_err(id, code as i32, why.to_owned())
}

fn respond(id: RequestId, answer: impl FnOnce() -> Answer) -> Response {
    match contained(answer) {
        Some(Ok(result)) => Response {
            id,
            response_result: Ok(result),
        },
        Some(Err((code, why))) => refuse(id, code, &why),
        None => refuse(id, ErrorCode::InternalError, "this is a bug in tdgen"),
    }
}

/// A request about an open file.
struct Waiting {
    request: Request,
    handler: Handler,
    path: PathBuf,
    offset: usize,
    since: Instant,
}

impl Waiting {
    /// The analysis to answer from, if there is one yet.
    fn analysis<'s>(
        &self,
        specs: &'s Specs,
        documents: &Documents,
        is_urgent: bool,
    ) -> Option<&'s Arc<Analysis>> {
        let (analysis, is_fresh) = specs.of(&self.path)?;
        let lateness = match self.handler {
            _ if is_fresh => return Some(analysis),
            Handler::Local(lateness, _) => lateness,
            _ => Lateness::Never,
        };
        let (document, offset) = (documents.get(&self.path)?, self.offset);
        let (view, at) = (View::new(analysis, documents), Cursor { document, offset });
        let is_due = is_urgent || self.since.elapsed() >= PATIENCE;
        let will_do = match lateness {
            Lateness::Never => false,
            Lateness::AfterWait => is_due && view.positions(at).next().is_some(),
            Lateness::WhileTyping => is_due || completion::lacks_only_typing(&view, at),
        };
        will_do.then_some(analysis)
    }
}

pub(super) struct Requests {
    events: Sender<Event>,
    waiting: Vec<Waiting>,
    surveys: Vec<(RequestId, Cancellation)>,
}

impl Requests {
    pub(super) fn new(events: Sender<Event>) -> Self {
        Self {
            events,
            waiting: Vec::new(),
            surveys: Vec::new(),
        }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.waiting.is_empty() && self.surveys.is_empty()
    }

    /// Returns the answer, if it is known at once.
    pub(super) fn receive(
        &mut self,
        request: Request,
        specs: &Specs,
        documents: &Documents,
    ) -> Option<Response> {
        let (id, params) = (request.id.clone(), &request.params);
        let handler = match handler(&request.method) {
            Some(Handler::Workspace(answer)) => {
                return self.survey(id, specs, documents, move |survey| {
                    answer(survey, request.params)
                });
            }
            Some(handler) => handler,
            None => {
                return Some(refuse(
                    id,
                    ErrorCode::MethodNotFound,
                    "tdgen lacks this method",
                ));
            }
        };
        let position = (params.get("position").cloned()).map(serde_json::from_value::<Position>);
        let (Some(uri), Ok(position)) =
            (params["textDocument"]["uri"].as_str(), position.transpose())
        else {
            return Some(refuse(
                id,
                ErrorCode::InvalidParams,
                "expected a document and a position",
            ));
        };
        let path = documents.path(uri);
        let Some(document) = documents.get(&path) else {
            return Some(Response::new_ok(id, ()));
        };
        let offset = position.map_or(0, |position| document.offset(position));
        if let Handler::Text(answer) = handler {
            return Some(respond(id, || answer(Cursor { document, offset })));
        }
        self.waiting.push(Waiting {
            request,
            handler,
            path,
            offset,
            since: Instant::now(),
        });
        None
    }

    pub(super) fn answer_ready(&mut self, specs: &Specs, documents: &Documents) -> Vec<Response> {
        self.answer(None, specs, documents)
    }

    /// Leaves no request about the file waiting.
    pub(super) fn answer_now(
        &mut self,
        path: &Path,
        specs: &Specs,
        documents: &Documents,
    ) -> Vec<Response> {
        self.answer(Some(path), specs, documents)
    }

    fn answer(
        &mut self,
        urgent: Option<&Path>,
        specs: &Specs,
        documents: &Documents,
    ) -> Vec<Response> {
        let mut answers = Vec::new();
        for waiting in std::mem::take(&mut self.waiting) {
            let is_urgent = urgent == Some(&waiting.path);
            let analysis = waiting.analysis(specs, documents, is_urgent);
            let Some((analysis, document)) = analysis.zip(documents.get(&waiting.path)) else {
                if is_urgent {
                    answers.push(refuse(
                        waiting.request.id,
                        ErrorCode::ContentModified,
                        "the text has changed",
                    ));
                } else {
                    self.waiting.push(waiting);
                }
                continue;
            };
            let (Request { id, params, .. }, offset) = (waiting.request, waiting.offset);
            answers.extend(match waiting.handler {
                Handler::Local(_, answer) => Some(respond(id, || {
                    answer(
                        &View::new(analysis, documents),
                        Cursor { document, offset },
                        params,
                    )
                })),
                Handler::Wide(answer) => {
                    let (analysis, document) = (Arc::clone(analysis), Arc::clone(document));
                    self.survey(id, specs, documents, move |survey| {
                        answer(
                            survey,
                            &analysis,
                            Cursor {
                                document: &document,
                                offset,
                            },
                            params,
                        )
                    })
                }
                Handler::Text(_) | Handler::Workspace(_) => None,
            });
        }
        answers
    }

    fn survey(
        &mut self,
        id: RequestId,
        specs: &Specs,
        documents: &Documents,
        answer: impl FnOnce(&Survey) -> Answer + Send + 'static,
    ) -> Option<Response> {
        let (cancellation, events, own) =
            (Cancellation::default(), self.events.clone(), id.clone());
        let survey = Survey::new(specs, documents, &cancellation.0);
        let work = move || _ = events.send(Event::Surveyed(respond(own, || answer(&survey))));
        if !in_background(tidily(work)) {
            return Some(refuse(
                id,
                ErrorCode::InternalError,
                "cannot start a thread",
            ));
        }
        self.surveys.push((id, cancellation));
        None
    }

    /// Gives the answer back, unless its request has been cancelled.
    pub(super) fn surveyed(&mut self, answer: Response) -> Option<Response> {
        let index = self.surveys.iter().position(|each| each.0 == answer.id)?;
        self.surveys.remove(index);
        Some(answer)
    }

    pub(super) fn cancel(&mut self, is_meant: impl Fn(&RequestId) -> bool) -> Vec<Response> {
        let waiting = self
            .waiting
            .extract_if(.., |each| is_meant(&each.request.id));
        let surveys = self.surveys.extract_if(.., |each| is_meant(&each.0));
        let ids = (waiting.map(|each| each.request.id)).chain(surveys.map(|each| each.0));
        Vec::from_iter(ids.map(|id| refuse(id, ErrorCode::RequestCanceled, "it is cancelled")))
    }
}
