//! The language server.
//!
//! One thread reads messages (`transport`), and another answers them (`server`, `requests`, `handlers`) and never evaluates.
//! `workspace` finds the roots of the open `documents`, and `specs` keeps an `analysis` of each up to date,
//! on a thread of its own. The `features` read an analysis through a `view`, which speaks the editor's positions.
//! What must look at other roots too is a `survey`, on a thread again.

mod analysis;
mod documents;
mod features;
mod handlers;
mod inputs;
mod paths;
mod positions;
mod requests;
mod server;
mod specs;
mod survey;
mod transport;
mod view;
mod workspace;

use std::io::{Read, Write};
use std::panic::{self, AssertUnwindSafe};
use std::path::PathBuf;
use std::sync::{Arc, mpsc};
use std::thread;

use lsp_server::Response;

use crate::config::Config;

/// What the command line says.
pub(crate) struct Settings {
    /// Its include folders are absolute.
    pub(crate) config: Config,
    pub(crate) roots: Vec<PathBuf>,
    pub(crate) compile_commands: Vec<PathBuf>,
}

/// What the server's loop waits for.
enum Event {
    Received(transport::Incoming),
    EndOfInput,
    Planned(specs::Plan),
    Analysed(Arc<analysis::Analysis>),
    /// An analysis has more diagnostics.
    Amended,
    Surveyed(Response),
}

/// Serves until `exit` or the end of `input`, and tells whether `shutdown` came before.
pub(crate) fn serve(
    settings: Settings,
    input: &mut (dyn Read + Send),
    output: &mut dyn Write,
) -> bool {
    crate::pages::bound_freed();
    let (events, queue) = mpsc::channel();
    let server = server::Server::new(settings, events.clone(), output);
    thread::scope(|scope| {
        scope.spawn(move || {
            for incoming in transport::Reader::new(input) {
                let is_last = incoming.is_exit();
                if events.send(Event::Received(incoming)).is_err() || is_last {
                    break;
                }
            }
            _ = events.send(Event::EndOfInput);
        });
        server.run(&queue)
    })
}

/// Keeps a bug in `work` from ending the session, in a build whose panics unwind.
fn contained<T>(work: impl FnOnce() -> T) -> Option<T> {
    panic::catch_unwind(AssertUnwindSafe(work)).ok()
}

/// Starts `work`, and tells whether the system had a thread for it.
fn in_background(work: impl FnOnce() + Send + 'static) -> bool {
    thread::Builder::new().spawn(work).is_ok()
}

/// For work that leaves much memory free when it ends.
fn tidily(work: impl FnOnce()) -> impl FnOnce() {
    || {
        work();
        crate::pages::release_freed();
    }
}
